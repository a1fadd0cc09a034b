"""Where a sheet's tables begin and end. A sheet is drawn with "|" between its cells."""

import openpyxl
import pytest
from office_files import read, saved
from openpyxl.worksheet.table import Table


def tables(drawing, merged=(), declared=()):
    """Each table's caption, header and number of other rows."""
    book = openpyxl.Workbook()
    for row in drawing.split("\n"):
        book.active.append([cell or None for cell in row.split("|")])
    for area in merged:
        book.active.merge_cells(area)
    for number, area in enumerate(declared):
        book.active.add_table(Table(displayName=f"T{number}x", ref=area))
    found, caption = {}, ""
    for block in read(saved(book)).blocks:
        if block.kind == "row":
            table = found.setdefault(block.table, [caption, "", 0])
            table[1 if block.header else 2] += block.text.replace(" | ", "|") if block.header else 1
        caption = block.text if block.caption else ""
    return [tuple(table) for table in found.values()]


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        (
            "Year|Sales||Year|Cost\n2023|5||2023|7\n2024|6||2024|8",
            [("", "Year|Sales", 2), ("", "Year|Cost", 2)],
        ),
        ("Item|Qty||Order|Sum\nTea|5||17|7\n|||18|8\n|||19|9", [("", "Item|Qty", 1), ("", "Order|Sum", 3)]),
        (
            "Item|Qty||Who|Age\nTea|5||Ana|30\n|||Bo|31\nSpare|||Cy|32\nPart|Cost||Di|33\nCog|2||Ed|34",
            [("", "Item|Qty", 1), ("Spare", "Part|Cost", 1), ("", "Who|Age", 5)],
        ),
        (
            "A\nItem|Qty\nTea|5\n\nB\n\nPart|Cost\nCog|2\n\nC\nWho|Age\nAna|30",
            [("A", "Item|Qty", 1), ("B", "Part|Cost", 1), ("C", "Who|Age", 1)],
        ),
        (
            "North\nItem|Qty\nTea|5\nSouth\nItem|Qty\nJam|6",
            [("North", "Item|Qty", 1), ("South", "Item|Qty", 1)],
        ),
        ("Item|Qty\nTea|5\nJam|6\n\nWho|Role\nAna|Cook", [("", "Item|Qty", 2), ("", "Who|Role", 1)]),
        (
            "Who|Role\nAna|Cook\n\nTown|Land|Sea\nBergen|Norway|North",
            [("", "Who|Role", 1), ("", "Town|Land|Sea", 1)],
        ),
        (
            "Who|Role\nAna|Cook\n\nPlaces\nTown|Land\nBergen|Norway",
            [("", "Who|Role", 1), ("Places", "Town|Land", 1)],
        ),
        ("Item|Qty\nTea|5\nSource: us\n\nPart|Cost\nCog|2", [("", "Item|Qty", 2), ("", "Part|Cost", 1)]),
    ],
)
def test_tables_that_share_a_sheet_are_parted(drawing, expected):
    assert tables(drawing) == expected


@pytest.mark.parametrize(
    ("drawing", "header", "rows"),
    [
        ("Item|Note||Last|This\nCash|a||5|6\nDebt|b||7|8", "Item|Note|Last|This", 2),
        ("Item||Last||This\nCash||5||6\n\nDebt||7||8\nTax||1||2", "Item|Last|This", 3),
        ("Who|Role\nKitchen\nAna|Cook\nBo|Help\n\nHall\nCy|Host\nDi|Bar", "Who|Role", 6),
        ("Who|Role\nAna|Cook\nBo|Help\n\nCy|Host\nDi|Bar", "Who|Role", 4),
        ("Who|Role|Town\nAna|Cook|Oslo\nBo|Help|Rome\n\nCy|Host", "Who|Role|Town", 3),
        ("Item|Qty\nTea|5\nJam|6\n\nOil|n/a\nRye|7\nOat|8", "Item|Qty", 5),
        ("Item|Qty|Cost\nTea|5|1\n\nOil|none|2\nRye|7|3", "Item|Qty|Cost", 3),
    ],
)
def test_spacers_and_sections_do_not_part_a_table(drawing, header, rows):
    assert tables(drawing) == [("", header, rows)]


def test_merged_cells_are_no_gap_and_head_their_columns():
    drawing = "Who|Role||Town|Land\nAna|Cook||Oslo|Norway"
    assert tables(drawing, merged=["B1:C1", "B2:C2"]) == [("", "Who|Role|Town|Land", 1)]
    assert tables("|Sales\nArea|Tea|Jam\nNorth|1|2", merged=["B1:C1"]) == [
        ("", "Area|Sales Tea|Sales Jam", 1)
    ]


def test_tables_that_the_file_declares_need_no_gap():
    drawing = "Who|Role|Town|Land\nAna|Cook|Oslo|Norway\nPet|Kind|Rome|Italy\nRex|Dog|Bern|Swiss"
    assert tables(drawing, declared=["A1:B2", "A3:B4", "C1:D4"]) == [
        ("", "Who|Role", 1),
        ("", "Pet|Kind", 1),
        ("", "Town|Land", 3),
    ]
