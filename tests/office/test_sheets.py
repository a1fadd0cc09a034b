import struct
from datetime import date

import openpyxl
import pytest
import xlwt
from office_files import (
    KEPT,
    biff,
    fonts,
    links,
    one_sheet_xls,
    outline,
    packager_object,
    read,
    saved,
    texts,
    unzipped,
    zipped,
)
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from stages.common.errors import UnreadableError
from stages.convert.compound import compound_file
from stages.convert.office.common.embedded import Storage

TABLE = [["Item", "Count"], ["Tea", 3], ["Rice", 4]]
VALUES = [
    (date(2024, 3, 1), "d mmm yyyy"),
    (0.125, "0.0%"),
    (1500, '"$"#,##0.00'),
    (42, "00000"),
    (True, "General"),
]
SHOWN = "1 Mar 2024 | 12.5% | $1,500.00 | 00042 | TRUE"


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def layout(book):
    """Each block after the sheet's heading, as its role and text."""
    return [("header" if block.header else block.kind, block.text) for block in read(saved(book)).blocks[1:]]


def test_xlsx_values_sheets_and_places():
    book = workbook([[], [value for value, _ in VALUES]])
    for cell, (_, code) in zip(book.active[2], VALUES, strict=True):
        cell.number_format = code
    book.create_sheet("Empty")
    book.create_sheet("Hidden").sheet_state = "hidden"
    book["Hidden"]["C7"] = "=SUM(A1:A2)"
    assert [(block.text, block.sheet, block.row) for block in read(saved(book)).blocks] == [
        ("Sheet", "Sheet", None),
        (SHOWN, "Sheet", 2),
        ("Hidden", "Hidden", None),
        ("=SUM(A1:A2)", "Hidden", 7),
    ]


def test_titles_and_empty_rows_leave_the_table_as_it_is():
    messy = [["Stock"], [], TABLE[0], [], TABLE[1], [], [], TABLE[2], [], ["Counted in May"]]
    clean = layout(workbook(TABLE))
    assert clean == [("header", "Item | Count"), ("row", "Tea | 3"), ("row", "Rice | 4")]
    assert layout(workbook(messy)) == [("paragraph", "Stock"), *clean, ("paragraph", "Counted in May")]


def test_a_second_table_gets_its_own_header():
    rows = [*TABLE, [], ["Prices"], ["Town", 2023, 2024], ["Porto", 5, 6]]
    assert layout(workbook(rows))[3:] == [
        ("paragraph", "Prices"),
        ("header", "Town | 2023 | 2024"),
        ("row", "Porto | 5 | 6"),
    ]


def test_merged_cells_name_every_row_and_column():
    book = workbook([["Region", "Sales"], [None, "Tea", "Rice"], ["North", 1, 2], [None, 3, 4]])
    for area in ("A1:A2", "B1:C1", "A3:A4"):
        book.active.merge_cells(area)
    assert [text for _, text in layout(book)] == [
        "Region | Sales Tea | Sales Rice",
        "North | 1 | 2",
        "North | 3 | 4",
    ]


def test_xlsx_fonts_belong_to_cells_and_runs():
    book = workbook([["Avg", "Avg", CellRichText("Rvg ", TextBlock(InlineFont(rFont="Arial"), "jam"))]])
    book.active["A1"].font = book.active["C1"].font = Font(name="SutonnyMJ")
    book.active["B1"].font = Font(name="Arial")
    assert fonts(read(saved(book)))[1:] == [
        ("Avg", "SutonnyMJ"),
        ("Avg", "Arial"),
        ("Rvg ", "SutonnyMJ"),
        ("jam", "Arial"),
    ]


def test_comments_and_printed_margins():
    book = workbook(TABLE)
    book.active["B2"].comment = Comment("Ana:\nRecount", "Ana")
    book.active.oddFooter.left.text = "R&&D"
    book.active.oddFooter.right.text = "Page &P of &N"
    assert outline(read(saved(book)))[4:] == [
        ("note", "Comment on B2 by Ana", "Recount"),
        ("furniture", "", "R&D"),
    ]


def test_scattered_cells_make_no_huge_grid():
    book = workbook([])
    for number in range(1, 2001):
        book.active.cell(number, 1, "a")
        book.active.cell(number, 8 * number, "b")
    assert sum(len(block.cells) for block in read(saved(book)).blocks) == 4000


def test_the_limit_on_cells_is_named():
    data = saved(workbook(TABLE))
    assert len(read(data, cells=6).blocks) == 4
    with pytest.raises(UnreadableError, match="limit cells"):
        read(data, cells=5)


def test_a_damaged_sheet_keeps_the_rows_before_the_damage():
    parts = unzipped(saved(workbook(TABLE)))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].partition(b'<row r="3"')[0]
    document = read(zipped(parts))
    assert texts(document)[-1] == "Tea | 3"
    assert sheet in document.problems[0].cause


def test_xls_values_and_fonts():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Old")
    for column, (value, code) in enumerate(VALUES):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str=code))
    sheet.write(1, 0, "Avg", xlwt.easyxf("font: name SutonnyMJ"))
    sheet.write_rich_text(1, 1, ["jam ", ("Rvg", xlwt.easyfont("name RinkiyMJ"))])
    document = read(saved(book))
    assert texts(document)[:2] == ["Old", SHOWN]
    assert fonts(document)[-3:] == [("Avg", "SutonnyMJ"), ("jam ", "Arial"), ("Rvg", "RinkiyMJ")]


def test_xls_strings_that_run_over_several_records():
    strings = [f"{number} {'আমa'[number % 3] * 1500}" for number in range(40)]
    book = xlwt.Workbook()
    sheet = book.add_sheet("Long")
    for row, text in enumerate(strings):
        sheet.write(row, 0, text)
    assert texts(read(saved(book)))[1:] == strings


def test_excel_95_with_a_code_page_and_a_note():
    def book(position):
        return biff(
            (0x809, struct.pack("<4H", 0x500, 5, 0, 0)),
            (0x42, struct.pack("<H", 1251)),
            (0x85, struct.pack("<IH", position, 0) + b"\4" + "Лист".encode("cp1251")),
            (0x0A, b""),
        )

    sheet = biff(
        (0x809, struct.pack("<4H", 0x500, 16, 0, 0)),
        (0x204, struct.pack("<4H", 0, 0, 0, 3) + "чай".encode("cp1251")),
        (0x06, struct.pack("<3H", 0, 1, 0) + bytes(6) + b"\xff\xff" + bytes(8)),
        (0x207, b"\4\0text"),
        (0x1C, struct.pack("<3H", 0, 1, 4) + b"Why?"),
        (0x0A, b""),
    )
    assert texts(read(book(len(book(0))) + sheet)) == ["Лист", "чай | text", "Why?"]


def test_xls_text_boxes_chart_titles_and_footers():
    box = (0x5D, struct.pack("<4H14x", 0x15, 18, 6, 1))
    text = [(0x1B6, struct.pack("<10xHH4x", 5, 16)), (0x3C, b"\0Sh"), (0x3C, b"\1u\0t\0!\0")]
    chart = [(0x809, b"\0\6\x20\0"), (0x100D, b"\0\0\5\0Tides"), (0x0A, b"")]
    fonts_at = (0x3C, struct.pack("<HH4xHH4x", 0, 0, 5, 0))
    stream = one_sheet_xls(0x600, box, *text, fonts_at, *chart, (0x15, b"\5\0\0Draft"))
    assert texts(read(stream)) == ["Sheet1", "Shut!", "Tides", "Draft"]


def test_a_damaged_xls_sheet_is_named_and_the_others_are_read():
    book = xlwt.Workbook()
    for name in ("First", "Second"):
        book.add_sheet(name).write(0, 0, f"{name} text")
    document = read(book.get_biff_data()[:-10])
    assert texts(document) == ["First", "First text"]
    assert "Second is damaged" in document.problems[0].cause


def test_the_bare_xls_that_web_sites_export():
    label = (0x204, struct.pack("<4H", 0, 0, 0, 3) + b"Tea")
    number = (0x203, struct.pack("<3Hd", 0, 1, 0, 2.5))
    stream = biff((0x809, struct.pack("<4H", 0, 16, 0, 0)), label, number, (0x0A, b""))
    assert texts(read(stream))[1:] == ["Tea | 2.5"]


def test_xlsb():
    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    def records(*pairs):
        kinds = (bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) for kind, _ in pairs)
        return b"".join(
            kind + bytes([len(body)]) + body for kind, (_, body) in zip(kinds, pairs, strict=True)
        )

    def cell(kind, column, style, value):
        return kind, struct.pack("<II", column, style) + value

    styles = [(47, struct.pack("<3H10x", 0, code, 0)) for code in (9, 15, 20)]
    cells = [
        cell(7, 1, 0, bytes(4)),
        cell(5, 2, 0, struct.pack("<d", 0.25)),
        cell(5, 3, 1, struct.pack("<d", 45352)),
        cell(5, 4, 2, struct.pack("<d", 0.75)),
        cell(3, 5, 0, b"\7"),
        (16, bytes(12)),
    ]
    sheets = records((156, bytes(8) + wide("worksheet") + wide("Binary")), (144, b""), (132, b""))
    parts = {
        "xl/workbook.bin": sheets,
        "xl/_rels/workbook.bin.rels": links(worksheet="worksheets/1.bin", styles="styles.bin"),
        "xl/styles.bin": records(
            (43, bytes(21) + wide("SutonnyMJ")),
            (43, struct.pack("<4H13x", 0, 8, 0, 1) + wide("Arial")),
            (617, b"\3\0\0\0"),
            *styles,
        ),
        "xl/sharedStrings.bin": records(
            (159, struct.pack("<II", 1, 1)), (19, b"\1" + wide("Avg2") + struct.pack("<IHH", 1, 3, 1))
        ),
        "xl/worksheets/1.bin": records(
            (148, bytes(16)), (145, b""), (0, struct.pack("<I", 4)), *cells, (146, b"")
        ),
    }
    document = read(zipped(parts))
    assert texts(document) == ["Binary", "Avg~~^2~~ | 25% | 1-Mar-24 | 18:00 | #DIV/0!"]
    assert fonts(document)[1:4] == [("Avg", "SutonnyMJ"), ("2", "Arial"), ("25%", "SutonnyMJ")]
    assert document.blocks[1].row == 5
    assert "not read" in document.problems[0].cause


def test_excel_2003_xml():
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    document = read(
        f'<Workbook xmlns="{space}" xmlns:ss="{space}"><Styles>'
        '<Style ss:ID="d"><NumberFormat ss:Format="Short Date"/>'
        '</Style></Styles><Worksheet ss:Name="Export"><Table>'
        '<Row ss:Index="3"><Cell><Data ss:Type="String">Due</Data>'
        '</Cell><Cell ss:StyleID="d">'
        '<Data ss:Type="DateTime">2024-03-01T00:00:00.000</Data></Cell></Row></Table>'
        "</Worksheet></Workbook>"
    )
    assert [(block.text, block.row) for block in document.blocks] == [
        ("Export", None),
        ("Due | 2024-03-01", 3),
    ]


def test_files_embedded_in_ole_objects_become_members():
    old = xlwt.Workbook()
    old.add_sheet("Inner").write(0, 0, "Nested")
    native = packager_object(b"list.txt", b"Tea")
    parts = unzipped(saved(workbook(TABLE))) | {
        "xl/worksheets/_rels/sheet1.xml.rels": links(oleObject="a.bin", package="b.bin"),
        "xl/worksheets/a.bin": compound_file({"\1Ole10Native": struct.pack("<I", len(native)) + native}),
        "xl/worksheets/b.bin": Storage(saved(old)).as_file(),
    }
    members = {member.name: KEPT[member.content] for member in read(zipped(parts)).members}
    assert members["list.txt"] == b"Tea"
    assert texts(read(members["b.xls"])) == ["Inner", "Nested"]
