import random

import pytest
from pdf_samples import PROSE, STORE, Sheet, by_hand, read, stream, texts
from reportlab.lib.pdfencrypt import StandardEncryption

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules
from stages.convert import pdf
from stages.convert.reading import Reading

HELLO = b"BT /F 10 Tf 72 700 Td (Harbour fees) Tj ET"
FILE = b"<</Type/Filespec/F(fees.csv)/UF(fees.csv)/EF<</F 7 0 R>>>>"


def locked(password):
    return Sheet(encrypt=StandardEncryption(password, "owner", canCopy=0)).put(72, 100, "Harbour fees").done()


def form():
    sheet = Sheet().put(72, 100, "Home port").put(92, 160, "Insured")
    sheet.acroForm.textfield(name="Text1", value="Varn", x=130, y=688, height=16)
    sheet.acroForm.textfield(name="a", tooltip="Boat's name", value="Tern", x=130, y=660, height=16)
    sheet.acroForm.textfield(name="Empty", x=130, y=500)
    sheet.acroForm.checkbox(name="Check1", checked=True, x=72, y=630, size=12)
    sheet.acroForm.checkbox(name="Paid", checked=False, x=72, y=600)
    sheet.acroForm.choice(name="Hull", value="w", options=[("Wood", "w"), ("Steel", "s")], x=72, y=400)
    return sheet.done()


def test_an_owner_password_alone_is_no_obstacle():
    assert texts(read(locked(""))) == ["Harbour fees"]


def test_a_user_password_is_asked_for_and_never_repeated():
    assert texts(read(locked("tide"), passwords=["wrong", "tide"])) == ["Harbour fees"]
    for passwords in ([], ["wrong"]):
        with pytest.raises(UnreadableError, match="--password-file") as raised:
            read(locked("tide"), passwords=passwords)
        assert raised.value.code == "password"
        assert "wrong" not in str(raised.value)


def test_filled_fields_are_named_by_tooltip_name_or_caption():
    assert texts(read(form()), "item") == [
        "Home port: Varn",
        "Boat's name: Tern",
        "Insured: Yes",
        "Paid: not ticked",
        "Hull: Wood",
    ]


def test_comments_are_notes():
    comment = b"<</Type/Annot/Subtype/Text/Rect[0 0 9 9]/T(Ona)/Contents(Too high)>>"
    note = read(by_hand(HELLO, more=[comment], page=b"/Annots[6 0 R]")).blocks[-1]
    assert (note.kind, note.label, note.text, note.page) == ("note", "Comment by Ona", "Too high", 1)


@pytest.mark.parametrize(
    "where",
    [
        {"catalog": b"/Names<</EmbeddedFiles<</Names[(fees.csv) 6 0 R]>>>>/Collection<<>>"},
        {"page": b"/Annots[<</Type/Annot/Subtype/FileAttachment/Rect[0 0 9 9]/FS 6 0 R>>]"},
    ],
)
def test_attachments_are_members(where):
    [member] = read(by_hand(HELLO, more=[FILE, stream(b"boat,fee")], **where)).members
    assert (member.name, STORE[member.content]) == ("fees.csv", b"boat,fee")


def test_a_dynamic_xfa_form_gives_its_words_and_values():
    xml = b"""<xdp xmlns:d="urn:data"><template><draw><value><text>Mooring permit</text></value></draw>
        <field name="n"><caption><value><text>Boat</text></value></caption></field></template>
        <d:datasets><d:data><form><n>Tern</n></form></d:data></d:datasets></xdp>"""
    data = by_hand(HELLO, more=[stream(xml)], catalog=b"/NeedsRendering true/AcroForm<</Fields[]/XFA 6 0 R>>")
    assert texts(read(data))[1:] == ["Mooring permit", "Boat", "Boat: Tern"]


@pytest.mark.parametrize(
    ("written", "kept"),
    [("Harbour Ledger", "Harbour Ledger"), ("Fee Scale", ""), ("Microsoft Word - a.doc", "")],
)
def test_made_up_titles_are_dropped(written, kept):
    sheet = Sheet().lines(72, 100, PROSE)
    sheet.setTitle(written)
    assert read(sheet.done()).title == kept


def test_a_wrong_table_of_objects_costs_nothing():
    document = read(by_hand(HELLO).replace(b"%PDF-1.7\n", b"%PDF-1.7\n% shifted\n"))
    assert (texts(document), document.problems) == (["Harbour fees"], [])


def test_a_file_cut_short_gives_what_is_left_and_says_so():
    document = read(by_hand(HELLO).partition(b"xref")[0])
    assert texts(document) == ["Harbour fees"]
    assert "cut short" in document.problems[0].cause


def test_a_missing_page_is_named():
    document = read(by_hand(HELLO).replace(b"[3 0 R]/Count 1", b"[3 0 R 9 0 R]/Count 2"))
    assert [problem.cause for problem in document.problems] == ["Page 2 is damaged"]


@pytest.mark.parametrize(("data", "code"), [(b"%PDF-1.4\nnothing", "damaged"), (by_hand(b""), "empty")])
def test_nothing_readable_is_no_success(data, code):
    with pytest.raises(UnreadableError) as raised:
        read(data)
    assert raised.value.code == code


def test_batches_do_not_show_in_the_result():
    sheet = Sheet()
    for number in range(9):
        sheet.put(72, 40, "Harbour Report").lines(72, 120, [*PROSE, f"Entry {number}."]).showPage()
    data = sheet.done()
    assert read(data, Rules({"pdf": {"batch": 3}})) == read(data)


def test_garbled_files_give_a_result_or_a_clear_error():
    chance, rules, outcomes = random.Random(1), Rules(), set()
    for sample in (form(), Sheet().lines(72, 100, PROSE).done()):
        for _ in range(100):
            data = bytearray(sample)
            for _ in range(chance.choice([2, 20, 200])):
                data[chance.randrange(len(data))] = chance.choice(b"0123456789-. /<>()[]\xff")
            try:
                pdf.read(bytes(data), Reading(rules, lambda content: "hash"))
                outcomes.add("read")
            except UnreadableError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
