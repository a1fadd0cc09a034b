"""One text, one workbook and one deck, saved by LibreOffice in each format, must say the same in all."""

from functools import cache
from unittest.mock import ANY

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from office_files import OOXML, odf, read, saved, texts
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from pptx import Presentation
from pptx.util import Cm
from support import needs

from stages.common.markdown import to_markdown
from stages.common.programs import libreoffice

pytestmark = needs("soffice")

MARKED = "Holds 10^6 litres of H2O since the 1st, for ~~500~~750 pounds."
RUNS = [
    ("Holds 10", ""), ("6", "superscript"), (" litres of H", ""), ("2", "subscript"), ("O since the 1", ""),
    ("st", "superscript"), (", for ", ""), ("500", "strike"), ("750 pounds.", ""),
]  # fmt: skip


def converted(data, suffix, target):
    return read(
        data if suffix == target else libreoffice.convert(libreoffice.find(), data, suffix, target, 200)
    )


@cache
def text():
    document = docx.Document()
    paragraph = document.add_paragraph()
    for words, effect in RUNS:
        run = paragraph.add_run(words)
        if effect:
            setattr(run.font, effect, True)
    document.add_paragraph().add_run("Twice over.").font.double_strike = True
    document.styles.add_style("Void", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    document.add_paragraph("Pets are allowed.", "Void")
    paragraph = document.add_paragraph("Notice is ")
    deleted = '<w:r><w:delText xml:space="preserve">ninety </w:delText></w:r>'
    paragraph._p.append(parse_xml(f'<w:del {OOXML} w:id="1" w:author="A">{deleted}</w:del>'))
    paragraph.add_run("thirty days.")

    def level(index, style, label, more=""):
        inside = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/>{more}<w:lvlText w:val="{label}"/>'
        return f'<w:lvl w:ilvl="{index}">{inside}</w:lvl>'

    levels = level(0, "upperRoman", "Article %1") + level(1, "decimalZero", "Section %1.%2", "<w:isLgl/>")
    levels += level(2, "bullet", "☑") + level(3, "bullet", "☐")
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {OOXML} w:abstractNumId="90">{levels}</w:abstractNum>'))
    key = numbering.add_num(90).numId
    for depth, words in [(0, "Terms"), (0, "Rent"), (1, "Monthly"), (2, "Paid"), (3, "Signed")]:
        number = document.add_paragraph(words)._p.get_or_add_pPr().get_or_add_numPr()
        number.get_or_add_ilvl().val, number.get_or_add_numId().val = depth, key
    table = document.add_table(4, 3)
    for row, cells in enumerate(
        [["Area", "Sales", ""], ["", "Tea", "Jam"], ["North", "1", "2"], ["", "3", "4"]]
    ):
        for column, words in enumerate(cells):
            table.cell(row, column).text = words
    for first, last in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))]:
        table.cell(*first).merge(table.cell(*last))
    document.add_paragraph("The end.")
    return saved(document)


@pytest.mark.parametrize("target", ["docx", "doc", "odt", "rtf", "html", "epub"])
def test_a_text_says_the_same(target):
    markdown = to_markdown(converted(text(), "docx", target))
    assert f"{MARKED}\n\n~~Twice over.~~\n\n~~Pets are allowed.~~" in markdown
    assert (
        "| Area | Sales Tea | Sales Jam |\n| --- | --- | --- |\n| North | 1 | 2 |\n| North | 3 | 4 |"
        in markdown
    )
    if target not in ("html", "epub"):  # LibreOffice writes neither these labels nor tracked changes there
        assert "Notice is thirty days." in markdown
        assert "☑ Paid" in markdown
        assert "☐ Signed" in markdown
    if target in ("docx", "doc", "odt"):
        assert "Section 2.01 Monthly" in markdown


@cache
def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    fonts = {"strike": InlineFont(strike=True)} | {
        key: InlineFont(vertAlign=key) for key in ("superscript", "subscript")
    }
    rich = CellRichText([TextBlock(fonts[effect], words) if effect else words for words, effect in RUNS])
    for row in [
        ["Payable", None, None, "Receivable"],
        ["Supplier", "Owed", None, "Customer", "Due"],
        ["Mill", -820, None, "Cafe", 310],
        ["Dairy", 145, None, "Kiosk", 95],
        [None, None, None, "Inn", 12],
        [],
        ["Staff"],
        ["Name", "Role"],
        ["Ana", rich],
    ]:
        sheet.append(row)
    sheet["B3"].number_format = "#,##0;[Red]#,##0"
    sheet["A4"].font = sheet["B4"].font = Font(strike=True)
    return saved(book)


@pytest.mark.parametrize("target", ["xlsx", "xls", "ods", "html"])
def test_a_workbook_says_the_same(target):
    blocks = converted(workbook(), "xlsx", target).blocks
    assert [block.text for block in blocks if block.caption] == ["Payable", "Receivable", "Staff"]
    assert [(block.table, block.header, block.text) for block in blocks if block.kind == "row"] == [
        (1, True, "Supplier | Owed"),
        (1, False, "Mill | -820"),
        (1, False, "~~Dairy~~ | ~~145~~"),
        (2, True, "Customer | Due"),
        (2, False, "Cafe | 310"),
        (2, False, "Kiosk | 95"),
        (2, False, "Inn | 12"),
        (3, True, "Name | Role"),
        (3, False, ANY if target == "html" else f"Ana | {MARKED}"),  # LibreOffice writes no runs there
    ]


@pytest.mark.parametrize("target", ["xlsx", "xls"])
def test_check_boxes_on_a_sheet_keep_their_state(target):
    boxes = "".join(
        f'<form:checkbox xml:id="{name}" form:id="{name}" form:label="{name}" form:current-state="{state}"/>'
        for name, state in [("Packed", "checked"), ("Sent", "unchecked")]
    )
    rows = "".join(
        '<table:table-row><table:table-cell><draw:control svg:width="2cm" svg:height="4mm" '
        f'draw:control="{name}"/></table:table-cell></table:table-row>'
        for name in ("Packed", "Sent")
    )
    space = 'xmlns:form="urn:oasis:names:tc:opendocument:xmlns:form:1.0"'
    forms = f"<office:forms {space}><form:form>{boxes}</form:form></office:forms>"
    sheet = odf("spreadsheet", f'<table:table table:name="S">{forms}{rows}</table:table>', flat=True)
    assert texts(converted(sheet, "fods", target)) == ["S", "☒ Packed", "☐ Sent"]


CARDS = [["Bronze", "Swimming", "19 euros"], ["Silver", "Sauna too", "34 euros"], ["Gold", "All", "52 euros"]]
FACTS = [["Opens", "At 7 on weekdays"], ["Closes", "At 22"]]


@cache
def deck():
    slides = (presentation := Presentation()).slides

    def box(slide, left, top, width):
        frame = slide.shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(1.5)).text_frame
        frame.word_wrap = True
        return frame

    slide = slides.add_slide(presentation.slide_layouts[6])
    for row in range(3):
        for column, card in enumerate(CARDS):
            box(slide, 1 + 8 * column, 4 + 2 * row, 7).text = card[row]
    paragraph = box(slide, 1, 1, 23).paragraphs[0]
    for words, effect in RUNS:
        run = paragraph.add_run()
        run.text = words
        attributes = {
            "strike": {"strike": "dblStrike"},
            "superscript": {"baseline": "30000"},
            "subscript": {"baseline": "-25000"},
        }
        run.font._rPr.attrib.update(attributes.get(effect, {}))
    box(slide, 1, 16, 6).text = "Prices include tax."
    slide = slides.add_slide(presentation.slide_layouts[6])
    for row, (label, value) in enumerate(FACTS):
        box(slide, 1, 4 + 2 * row, 10).text, box(slide, 12, 4 + 2 * row, 10).text = label, value
    return saved(presentation)


@pytest.mark.parametrize("target", ["pptx", "ppt", "odp"])
def test_a_deck_says_the_same(target):
    document = converted(deck(), "pptx", target)
    cards, facts = ([words for group in groups for words in group] for groups in (CARDS, FACTS))
    shown = [block.text for block in document.blocks if block.kind == "paragraph"]
    marked = MARKED.replace("~~", "") if target == "ppt" else MARKED  # ppt cannot store a line through text
    assert shown == [marked, *cards, "Prices include tax.", *facts]
    assert not document.problems
