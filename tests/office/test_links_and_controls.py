import struct

import openpyxl
import pptx
import pytest
from office_files import docx, odf, one_sheet_xls, paragraph, png, read, run, saved, texts, unzipped, zipped

PORTAL = "https://hr.example.org/leave"
LINKED = f"Use the portal today. ({PORTAL})"


def with_external(data, rels, kind):
    parts = unzipped(data)
    link = f'<Relationship Id="out" Type="x/{kind}" Target="{PORTAL}" TargetMode="External"/></Relationships>'
    parts[rels] = parts[rels].replace(b"</Relationships>", link.encode())
    return zipped(parts)


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


@pytest.mark.parametrize(
    "link",
    [
        f'<w:hyperlink r:id="out">{run("portal")}</w:hyperlink>',
        f"""<w:fldSimple w:instr=' HYPERLINK "{PORTAL}"'>{run("portal")}</w:fldSimple>""",
        f'{field("begin")}<w:r><w:instrText>HYPERLINK "{PORTAL}"</w:instrText></w:r>'
        + field("separate")
        + run("portal")
        + field("end"),
    ],
)
def test_word(link):
    text = paragraph(run("Use the ") + link + run(" today."))
    table = f"<w:tbl><w:tr><w:tc>{paragraph('Leave')}</w:tc><w:tc>{text}</w:tc></w:tr></w:tbl>"
    data = with_external(docx(text + table), "word/_rels/document.xml.rels", "hyperlink")
    assert texts(read(data)) == [LINKED, f"Leave | {LINKED}"]


def test_rtf_and_opendocument():
    rtf = rf'{{\rtf1 Use the {{\field{{\*\fldinst HYPERLINK "{PORTAL}"}}{{\fldrslt portal}}}} today.}}'
    text = f'<text:p>Use the <text:a xlink:href="{PORTAL}">portal</text:a> today.</text:p>'
    cell = f"<table:table-cell>{text}</table:table-cell>"
    sheet = f"<table:table><table:table-row>{cell}</table:table-row></table:table>"
    for data in (rtf, odf("text", text), odf("spreadsheet", sheet)):
        assert texts(read(data))[-1] == LINKED


def test_slides_with_a_link_and_a_background_picture():
    deck = pptx.Presentation()
    title = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text_frame.paragraphs[0].add_run()
    title.text, title.hyperlink.address = "Use the portal today.", PORTAL
    parts = unzipped(saved(deck)) | {"ppt/back.png": png()}
    slide, rels = "ppt/slides/slide1.xml", "ppt/slides/_rels/slide1.xml.rels"
    parts[slide] = parts[slide].replace(b"<p:cSld>", b'<p:cSld><p:bg><a:blip r:embed="b"/></p:bg>')
    parts[rels] = parts[rels].replace(b"</Rel", b'<Relationship Id="b" Target="../back.png"/></Rel')
    document = read(zipped(parts))
    assert (texts(document), [scan.slide for scan in document.scans]) == ([LINKED], [1])


def test_workbooks():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["A2"] = "Portal"
    book.active["A1"].hyperlink = PORTAL
    book.active["A2"].number_format = '0;0;0;"Old "@'
    assert texts(read(saved(book)))[1:] == [f"Portal ({PORTAL})", "Old Portal"]
    address = f"{PORTAL}\0".encode("utf-16-le")
    link = bytes(8) + bytes.fromhex("d0c9ea79f9bace118c8200aa004ba90b 02000000 03000000")
    link += bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b") + struct.pack("<I", len(address)) + address
    stream = one_sheet_xls(0x600, (0x204, struct.pack("<6xHB", 6, 0) + b"Portal"), (0x1B8, link))
    assert texts(read(stream))[1:] == [f"Portal ({PORTAL})"]


def test_the_controls_of_a_sheet():
    shapes = "".join(
        f'<v:shape><v:textbox><div>{text}</div></v:textbox><x:ClientData ObjectType="{kind}">{state}'
        "</x:ClientData></v:shape>"
        for text, kind, state in [
            ("Paid<br>up", "Checkbox", "<x:Checked>1</x:Checked>"),
            ("Twice", "Note", ""),
        ]
    )
    rels = '<Relationships><Relationship Id="v" Type="x/vmlDrawing" Target="v.vml"/></Relationships>'
    parts = unzipped(saved(openpyxl.Workbook())) | {
        "xl/worksheets/_rels/sheet1.xml.rels": rels,
        "xl/worksheets/v.vml": f'<xml xmlns:v="v" xmlns:x="x">{shapes}</xml>',
    }
    assert texts(read(zipped(parts)))[1:] == ["☒ Paid up"]


def test_a_filled_opendocument_form():
    forms = (
        '<office:forms xmlns:form="form"><form:form><form:text form:id="a" form:current-value="Ana Silva"/>'
        '<form:checkbox form:id="b" form:label="Member" form:current-state="checked"/>'
        '<form:listbox form:id="c"><form:option form:label="North"/>'
        '<form:option form:label="South" form:current-selected="true"/></form:listbox>'
        '<form:password form:id="d" form:value="secret"/></form:form></office:forms>'
    )
    controls = "".join(f'<draw:control draw:control="{key}"/>' for key in "abcd")
    document = read(odf("text", f"{forms}<text:p>Name:{controls}</text:p>"))
    assert texts(document) == ["Name:", "Ana Silva", "☒ Member", "South"]


def test_a_filled_rtf_form():
    def field(settings):
        return rf"{{\field{{\*\fldinst {{FORM}}{{\*\formfield{{{settings}}}}}}}{{\fldrslt}}}}"

    ticked, untouched = field(r"\fftype1\ffres1"), field(r"\fftype1\ffres25\ffdefres0")
    choice = field(r"\fftype2\ffres1{\*\ffl North}{\*\ffl South}")
    assert texts(read(rf"{{\rtf1 {ticked} Yes {untouched} No, {choice}}}")) == ["☒ Yes ☐ No, South"]


def test_words_form_fields_as_libreoffice_stores_them():
    def mark(kind, *settings):
        inside = "".join(f'<f:param f:name="{name}" f:value="{value}"/>' for name, value in settings)
        return f'<f:fieldmark xmlns:f="f" f:type="vnd.oasis.opendocument.field.{kind}">{inside}</f:fieldmark>'

    entries = [("Dropdown_ListEntry", "North"), ("Dropdown_ListEntry", "South"), ("Dropdown_Selected", 1)]
    ticked = mark("FORMCHECKBOX", ("Checkbox_Checked", "true"))
    body = f"<text:p>{ticked} Yes {mark('FORMCHECKBOX')} No, {mark('FORMDROPDOWN', *entries)}</text:p>"
    assert texts(read(odf("text", body))) == ["☒ Yes ☐ No, South"]
