"""Listing, outlining, reading, finding and comparing, through the public functions."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import memorise
from memorise import Block, Document, Span
from memorise.operations import browsing, opening
from memorise.store.memory import Memory, Notice
from stages.common.codec import encode
from stages.common.corpus import Corpus, LooseBlobs
from stages.common.rulebook import Rules
from stages.convert import convert
from stages.convert.names import hint_for
from stages.index import build_index
from stages.segment import segment

RULES = Rules()


class Held(Corpus):
    """A memory of {name: text or Document} that has only its index, as an early one does."""

    project, rules, pending = "default", RULES, None
    number_of = Memory.number_of

    def __init__(self, files):
        blobs = LooseBlobs()
        documents = [
            file
            if isinstance(file, Document)
            else convert(file.encode(), hint_for(name, RULES), RULES, blobs.put)
            for name, file in files.items()
        ]
        super().__init__(
            list(files), {"segment": [blobs.put(encode(segment(d, RULES))) for d in documents]}, {}, blobs
        )
        self.outputs |= {
            f"index/{name}": self.stored(data) for name, data in build_index(self, RULES).items()
        }
        self.sources, self.problems, self.made = ["docs"] * len(files), [], {}

    def path(self, document):
        return None

    def derived(self, make):
        return self.made[make] if make in self.made else self.made.setdefault(make, make(self))


@pytest.fixture(scope="module")
def hold():
    with pytest.MonkeyPatch.context() as patch:

        def hold(files):
            memory = Held(files)
            for module in (browsing, opening):
                patch.setattr(module, "read_memory", lambda project, use, **_: use(memory))
            return memory

        yield hold


def pdf(*pages):
    """Each page is a list of paragraphs, or of (kind, text)."""
    blocks = [
        Block(kind, [Span(text)], page=number)
        for number, page in enumerate(pages, 1)
        for kind, text in (each if isinstance(each, tuple) else ("paragraph", each) for each in page)
    ]
    return Document(blocks, format="pdf")


def mail(number, subject, answers="", attachment=""):
    head = f"From: Ana <ana@example.org>\nTo: bo@example.org\nSubject: {subject}\nMessage-ID: <{number}@x>\n"
    head += f"Date: {number} Mar 2025 09:30 +0000\n" + f"In-Reply-To: <{answers}@x>\n" * bool(answers)
    if not attachment:
        return f"{head}\nMail {number}.\n"
    return (
        f"{head}Content-Type: multipart/mixed; boundary=b\n\n--b\n\nMail {number}.\n--b\n"
        f"Content-Disposition: attachment; filename={attachment}\n\nTides.\n--b--\n"
    )


def found(query, **options):
    return [each["doc"] for each in memorise.find(query, **options)["documents"]]


def read_all(target, **options):
    replies = [memorise.read(target, **options)]
    while replies[-1]["next"]:
        replies.append(memorise.read(replies[-1]["next"]))
    return [reply["text"] for reply in replies]


def changes(hold, old, new, suffix="md"):
    hold({f"old.{suffix}": old, f"new.{suffix}": new})
    return memorise.compare("old", "new")["changes"]


def test_mails_show_their_sender_attachments_and_thread(hold):
    hold(
        {
            "a.eml": mail(1, "Party on 9 May 2030"),
            "b.eml": mail(2, "Re", 1, "t.txt"),
            "c.eml": mail(3, "Re", 2),
            "d.eml": mail(4, "Other"),
        }
    )
    assert [each["doc"] for each in memorise.documents(sort="date")["documents"]] == [
        "d.eml",
        "c.eml",
        "b.eml",
        "a.eml",
    ]
    [only] = memorise.documents(attachments=True)["documents"]
    assert (only["doc"], only["attachments"], only["sender"]) == ("b.eml", ["t.txt"], "Ana <ana@example.org>")
    assert [each["doc"] for each in memorise.outline("a.eml")["thread"]] == ["a.eml", "b.eml", "c.eml"]


def test_a_reply_without_headers_joins_the_mails_of_its_subject(hold):
    subjects = ["Roof", "RE: Re: roof", "Invoice", "Invoice"]
    hold({f"{number}.eml": mail(number, subject) for number, subject in enumerate(subjects, 1)})
    outline = memorise.outline("1.eml")
    assert [each["doc"] for each in outline["thread"]] == ["1.eml", "2.eml"]
    assert outline["thread_by_subject"]
    assert "thread" not in memorise.outline("3.eml")


def test_a_title_is_no_label_and_no_clause(hold):
    clauses = "Section 1. Rent. It is paid monthly.\n\nSection 2. Term. It lasts a year.\n"
    hold({"a.md": "# Exhibit 4.1\n\n# Boat hire\n\nText.", "b.txt": f"DRAFT\n\nMOORING LEASE\n\n{clauses}"})
    assert [each["title"] for each in memorise.documents()["documents"]] == ["Boat hire", "MOORING LEASE"]
    assert [each["doc"] for each in memorise.documents(doc="B")["documents"]] == ["b.txt"]


def test_find_quotes_the_query_before_a_looser_wording(hold):
    hold({"a.txt": "This copy is confidential.\n\nEach party guards the trade secrets of the other."})
    [only] = memorise.find("trade secrets", also="confidential")["documents"]
    assert (only["count"], only["text"]) == (2, "Each party guards the trade secrets of the other.")


def test_a_section_speaks_for_itself(hold):
    hold({"a.md": "# Rent\n\nIt is low.\n\n# Insurance\n\n## Cover\n\nThe hirer covers fire."})
    assert "The hirer covers fire." in memorise.find("insurance")["documents"][0]["text"]
    assert memorise.outline(memorise.outline("a")["sections"][1]["id"])["summary"] == "The hirer covers fire."


def test_versions_share_most_of_their_text_and_the_latest_is_first(hold):
    terms = "".join(f"Rule {number} of the harbour binds every tenant.\n\n" for number in range(9))
    leases = {f"lease-{year}.txt": f"{terms}The rent is {year} pounds." for year in (2021, 2023, 2022)}
    hold(leases | {"extract.txt": terms[:45]})
    versions = [each.get("versions") for each in memorise.documents(limit=2)["documents"]]
    assert versions == [None, ["lease-2023.txt", "lease-2022.txt"]]


def test_replies_say_what_is_missing(hold):
    memory = hold(
        {"a.pdf": pdf(["Tides rise."], [], ["They fall."]), "b.pdf": pdf(["Boats."]), "c.txt": "Nets."}
    )
    memory.pending, memory.problems = (
        "2 scans",
        [Notice("docs", "b.pdf", "partly read", "OCR is off.", False)],
    )
    for reply in (memorise.documents(), memorise.find("tides")):
        assert (reply["unread"], reply["pending"]) == (["b.pdf"], "2 scans")
    for reply in (
        memorise.outline("b.pdf"),
        memorise.read("b.pdf"),
        memorise.compare("a.pdf", "b.pdf")["new"],
    ):
        assert (reply["partly_read"], reply["pending"]) == ("OCR is off.", "2 scans")
    memory.problems.append(Notice("docs", "scan.png", "skipped", "OCR is off.", True))
    assert memorise.documents()["skipped"] == 1
    with pytest.raises(memorise.MemoriseError, match=r"has not been read\. OCR is off"):
        memorise.read("scan.png")
    assert memorise.documents(since="2020")["undated"] == 3
    for doc, page, cause in [
        ("a", 2, "blank"),
        ("a", 4, "ends on page 3"),
        ("b", 2, "OCR is off"),
        ("c", 1, "no pages"),
    ]:
        with pytest.raises(memorise.MemoriseError, match=cause):
            memorise.read(doc, page=page)


def test_a_long_outline_is_folded_and_opens_by_id(hold):
    parts = (
        f"# Part {a}\n\n" + "".join(f"## Topic {a}-{b}\n\nText.\n\n" for b in range(20)) for a in range(9)
    )
    hold({"report.md": "".join(parts)})
    reply = memorise.outline("report")
    assert (reply["next"], [each["level"] for each in reply["sections"]].count(1)) == (None, 9)
    assert reply["total"] + sum(each.get("folded", 0) for each in reply["sections"]) == 189
    assert memorise.outline(reply["sections"][-1]["id"])["total"] == 21
    assert memorise.outline("report", depth=2)["total"] == 189


def test_slides_and_text_without_headings_have_an_outline(hold):
    deck = Document([Block(spans=[Span(text)], slide=n) for n, text in enumerate(["Aims", "Costs"], 1)])
    hold({"deck.pptx": deck, "log.txt": ("The tide rose. " * 70 + "\n\n") * 10})
    assert [(s["heading"], s["page"]) for s in memorise.outline("deck")["sections"]] == [
        ("Aims", 1),
        ("Costs", 2),
    ]
    assert memorise.read("deck", page=2)["text"] == "Costs"
    assert memorise.outline("log")["total"] == 3


@pytest.mark.parametrize(("name", "mark"), [("hire.txt", ""), ("hire.md", "## ")])
def test_a_clause_stands_under_its_own_number(hold, name, mark):
    clauses = [
        "5.2 Fees. The hirer shall pay\neach month.",
        f"{mark}5.3 Reports and Payment",
        "Reports are due in May.",
        "6.1 The owner shall insure the boat.",
        "6.2 Notices. They shall be in writing.",
    ]
    hold({name: "\n\n".join(clauses)})
    sections = {each["heading"]: each["id"] for each in memorise.outline(name)["sections"]}
    assert re.fullmatch(r"# 5.2 Fees\s+The hirer shall pay\seach month.", read_all(sections["5.2 Fees"])[0])
    assert read_all(sections["5.3 Reports and Payment"])[0].endswith("due in May.")
    assert read_all(sections["6.2 Notices"])[0].endswith("in writing.")


@given(
    st.lists(
        st.tuples(st.sampled_from(["paragraph", "heading", "row", "note"]), st.integers(1, 900)),
        min_size=1,
        max_size=6,
    ),
    st.integers(200, 4000),
)
def test_reading_on_gives_each_word_once_and_in_order(hold, shapes, room):
    texts = [" ".join(f"w{number}x{word}" for word in range(size)) for number, (_, size) in enumerate(shapes)]
    memory = hold({"a.pdf": pdf([(kind, text) for (kind, _), text in zip(shapes, texts, strict=True)])})
    index = memory.derived(opening.search_index)
    index.settings = index.settings | {"browse": index.settings["browse"] | {"read": room}}
    replies = read_all("a.pdf", page=1)
    assert max(map(len, replies)) <= room
    assert re.findall(r"\w+", " ".join(replies)) == " ".join(texts).split()


def test_each_reply_from_a_table_has_its_header_and_a_hit_is_read_in_its_place(hold):
    hold({"sales.csv": "Boat,Price\n" + "".join(f"Skiff {number},{number}\n" for number in range(600))})
    replies = read_all("sales")
    assert len(replies) > 1
    assert Counter(reply.splitlines()[0] for reply in replies) == {"Boat | Price": len(replies)}
    reply = memorise.read(memorise.find('"skiff 222"')["documents"][0]["id"])
    assert "Skiff 222 |" in reply["text"]
    assert memorise.read(reply["earlier"])["text"].startswith("Boat | Price\nSkiff 0 |")


def test_a_phrase_is_found_across_every_kind_of_break(hold):
    holding = {
        "line.txt": "It will automatically\nrenew each year.",
        "hyphen.txt": "It will auto-\nmatically renew each year.",
        "ending.txt": "It AUTOMATICALLY RENEWS.",
        "page.pdf": pdf(
            ["It will automatically", ("note", "1 See above."), "7"], [("furniture", "Lease"), "renew."]
        ),
        "split.pdf": pdf(["It will automatically re-"], ["new each year."]),
        "long.txt": "a " * 300 + "automatically renew",
    }
    lacking = {
        "order.txt": "To renew automatically, write.",
        "apart.txt": "It ends automatically.\n\nRenew it in May.",
        "far.txt": "a " * 300 + "automatically or not renew",
    }
    hold(holding | lacking)
    assert set(found('"automatically renew"')) == set(holding)
    assert set(found("renew automatically")) == {*holding, "order.txt", "far.txt"}


def test_a_passage_is_a_paragraph_and_its_match_is_quoted(hold):
    filler = "The harbour is calm in summer and the boats lie at their moorings. " * 9
    hold(
        {
            "one.txt": f"Dogs bark. {filler}A non-exclusive licence is due.",
            "two.txt": "Dogs bark.\n\nA nonexclusive licence.",
        }
    )
    assert found("dogs licence") == ["one.txt"]
    assert found("cats", also="non-exclusive") == ["one.txt", "two.txt"]
    reply = memorise.find("licence", doc="one.txt")
    assert (reply["searched"], reply["documents"][0]["text"][-15:]) == (1, "licence is due.")
    with pytest.raises(memorise.UsageError):
        memorise.find("?")


def test_changes_moves_and_rows_are_told_apart(hold):
    a, b, c, d = (
        "Dogs are welcome.",
        "The hirer insures the boat.",
        "Fuel is extra at cost.",
        "Keys stay at the office.",
    )
    table = "| Boat | Price |\n| - | - |\n| Skiff | 20 |\n| Launch | {} |"
    old, new = [a, b, c, d, table.format(90), "No fires."], [b, c, d, a, table.format(95)]
    moved, row, removed = changes(hold, "\n\n".join(old), "\n\n".join(new))
    assert (moved["kind"], moved["old_at"]["locator"], moved["new_at"]["locator"]) == (
        "moved",
        "line 1",
        "line 7",
    )
    assert (row["words"], row["header"]) == ([["90", "95"]], "Boat | Price")
    assert (removed["old"], removed["new"]) == ("No fires.", None)
    assert memorise.read(removed["old_at"]["id"])["text"] == "No fires."


def test_new_page_breaks_are_no_change_but_a_new_figure_is(hold):
    old = pdf(
        ["Rent is due. The tenant pays for main-", "1"], [("furniture", "Draft 1"), "tenance.", "12", "End."]
    )
    new = pdf(["Rent is due.", "1"], ["The tenant pays\nfor maintenance.", "13", "End."])
    assert [(each["old"], each["new"]) for each in changes(hold, old, new, "pdf")] in (
        [("12", "13")],
        [("12", None), (None, "13")],
    )


def test_clauses_nest_by_their_numbers_and_page_matter_is_no_section(hold):
    titles = [
        "Exhibit 10.4",
        "1.0 SCOPE",
        "1.1 Boats. All are hired.",
        "2 Harbour",
        "1.2 Nets. None are hired.",
        "2.0 FEES",
        "2.1 Rent. It is due.",
    ]
    hold({"hire.txt": "\n\n".join(titles)})
    sections = [(each["level"], each["heading"]) for each in memorise.outline("hire")["sections"][1:]]
    assert sections == [(1, "1.0 SCOPE"), (2, "1.1 Boats"), (2, "1.2 Nets"), (1, "2.0 FEES"), (2, "2.1 Rent")]


def test_a_sentence_that_only_one_side_parts_is_no_change(hold):
    old, new = "It is moored in\n\nPoole Harbour. Rent is 5.", "It is moored in Poole Harbour. Rent is 6."
    assert [each["words"] for each in changes(hold, old, new)] == [[["5.", "6."]]]


def test_a_hit_stands_under_all_of_its_heading(hold):
    amendments = ("heading", "9.3 Amendments"), "Changes to this lease follow the law", "Harbour Street 4"
    law = ("heading", "9.4 Governing Law"), "The law of Norway governs this lease."
    document = pdf([*amendments, *law])
    for block in document.blocks:
        block.level = int(block.kind == "heading")
    hold({"lease.pdf": document})
    hits = memorise.recall("Which law governs the lease?")["hits"]
    assert any("Norway" in hit["text"] for hit in hits)
    assert not any("Norway" in hit["text"] and "Harbour" in hit["text"] for hit in hits)
    around = memorise.expand(memorise.find("Harbour")["documents"][0]["id"], budget=110)
    assert "Governing" in around["text"] and around["heading"] == ""


def test_each_is_unsure_of_a_word_that_stands_all_over_a_document(hold):
    duties = "\n\n".join(
        f"# {thing}\n\nEach party shall keep {thing} dry." for thing in ("rope", "tar", "sails", "oars")
    )
    hold({"a.md": f"{duties}\n\n# Law\n\nThe law of Norway governs."})
    assert memorise.recall_each("Who are the parties?")["hits"][0]["score"] < 0.5
    assert memorise.recall_each("Which law governs?")["hits"][0]["score"] > 0.8


def test_a_columns_name_does_not_match_every_row(hold):
    hold({"a.csv": "Boat,Net profit,Remark\nTern,1,calm\nAuk,2,net profit fell\nSkua,3,gale\n"})
    counts = [
        memorise.find(words)["documents"][0]["count"] for words in ('"net profit"', "boat", "skua profit")
    ]
    assert counts == [2, 1, 1]


def test_a_phrase_crosses_a_worded_footer_in_plain_text(hold):
    text = "This lease shall automatically\n\n{}\n\n{} for one year."
    hold(
        {
            "a.txt": text.format("Harbour Board, Confidential\n\nSource: lease of 2019", "renew"),
            "b.txt": text.format("Harbour Board lease, page 3 of 9", "Renew"),
            "c.txt": text.format("Rent is due monthly.", "Renew"),
        }
    )
    found = memorise.find('"automatically renew"')["documents"]
    assert [each["doc"] for each in found] == ["a.txt", "b.txt"]
    assert all("automatically renew" in each["text"].lower() for each in found)


def test_expand_and_locate_take_a_sections_id(hold):
    hold({"a.md": "# Rent\n\nIt is due monthly.\n\n# Repairs\n\nThe tenant mends the roof.\n\n# End"})
    section = memorise.outline("a.md")["sections"][1]["id"]
    assert memorise.expand(section, budget=36)["text"] == "Repairs\nThe tenant mends the roof."
    assert memorise.locate(section)["locator"] == "line 5"
    with pytest.raises(memorise.MemoriseError, match="changed or gone"):
        memorise.locate(section.partition(":")[0] + ":c90-99")
