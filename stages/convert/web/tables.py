"""A page's tables of data, as rows. Tables that only lay out the page are read as ordinary text."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from stages.common.document import Block, Span
from stages.common.rulebook import Rules
from stages.common.tables import GridCell, GridRow, table_blocks
from stages.convert.reading import Reading
from stages.convert.signs import with_sign
from stages.convert.web.inline import spans_within
from stages.convert.web.page import Element, text_length
from stages.convert.web.styles import Looks

_WIDEST_SPAN = 100
_LONGEST_CELL = 1500  # characters; a longer cell shows that its table only lays out the page


def lift_tables(root: Element, looks: Looks, reading: Reading) -> dict[Element, list[Block]]:
    """The rows of each table of data. Its cells are emptied in the tree, so that they are read only once."""
    lifted: dict[Element, list[Block]] = {}
    within_cells: set[Element] = set()
    for table in list(root.iter("table")):
        rows = [(row, [cell for cell in row if cell.tag in ("td", "th")]) for row in _rows(table)]
        if table not in within_cells and _holds_data(table, [cells for _, cells in rows]):
            grid = list(_grid(rows, looks, reading.rules))
            is_sheet = any(_value(cell) for _, cells in rows for cell in cells)
            blocks = (
                _as_sheet(grid, reading)
                if is_sheet
                else table_blocks(grid, reading.new_table(), reading.rules)
            )
            lifted[table] = [*_captions(table, looks), *blocks]
            for cell in (cell for _, cells in rows for cell in cells):
                within_cells.update(cell.iter("table"))
                cell.clear(keep_tail=True)  # type: ignore[call-arg]
    return lifted


def _rows(table: Element) -> Iterator[Element]:
    for child in sorted(table, key=lambda child: child.tag == "tfoot"):  # old pages have it before the body
        if child.tag == "tr":
            yield child
        elif child.tag != "table":
            yield from child.iterchildren("tr")


def _captions(table: Any, looks: Looks) -> Iterator[Block]:
    for caption in table.iterchildren("caption"):
        if spans := spans_within(caption, looks):
            yield Block(spans=spans, line=caption.sourceline, caption=True)
        caption.clear(keep_tail=True)


def _holds_data(table: Element, rows: list[list[Element]]) -> bool:
    if table.get("role") == "presentation" or all(len(cells) < 2 for cells in rows):
        return False
    if len(rows) > 1 and any(cell.tag == "th" for cells in rows for cell in cells):
        return True
    return next(table.iterdescendants("table", "h1", "h2", "pre"), None) is None and all(
        text_length(cell) <= _LONGEST_CELL for cells in rows for cell in cells
    )


def _grid(rows: list[tuple[Any, list[Element]]], looks: Looks, rules: Rules) -> Iterator[GridRow]:
    """A merged cell is padded with empty ones, so that the other cells stay in their columns."""
    covered: dict[
        int, tuple[int, bool]
    ] = {}  # by column: the row below a rowspan, and if it spans from the left
    is_header = True
    for number, (row, cells) in enumerate(rows):
        if number and row.getparent() is not rows[number - 1][0].getparent():
            covered.clear()  # a rowspan ends with its <thead> or <tbody>
        grid: list[GridCell] = []
        for cell in [*cells, None]:
            while (above := covered.get(len(grid))) and above[0] > number:
                grid.append(GridCell(continues=True, spanned=above[1]))
            if cell is not None:
                across, down = min(_span(cell, "colspan"), _WIDEST_SPAN), _span(cell, "rowspan")
                if cell.get("rowspan") == "0":
                    down = len(rows)
                if down > 1:
                    covered |= {len(grid) + step: (number + down, step > 0) for step in range(across)}
                grid += [
                    GridCell(_text(cell, looks, rules)),
                    *(GridCell(spanned=True) for _ in range(across - 1)),
                ]
        is_header = is_header and _names_columns(row, cells)
        yield GridRow(grid, is_header, line=row.sourceline)


def _text(cell: Element, looks: Looks, rules: Rules) -> list[Span]:
    spans = spans_within(cell, looks, rules)
    if len(spans) == 1:
        spans[0].text = with_sign(spans[0].text, _value(cell))
    return spans


def _value(cell: Element) -> str:
    """The number behind a cell of a spreadsheet that was saved as a page."""
    return cell.get("sdval") or cell.get("x:num", "")


def _as_sheet(grid: list[GridRow], reading: Reading) -> Iterator[Block]:
    """A spreadsheet that was saved as a page has all its tables in one <table>."""
    from stages.convert.office.common.writer import Writer
    from stages.convert.office.sheets.lines import Area
    from stages.convert.office.sheets.sheet import Sheet, Workbook

    sheet = Sheet(Workbook(Writer(reading)), "")
    for number, row in enumerate(grid):
        left = 0
        for column, cell in enumerate(row.cells):
            if cell.spanned and not cell.continues:
                sheet.merged.append(Area(number, left, number, column))
            elif cell.continues and not cell.spanned:
                sheet.merged.append(Area(number - 1, column, number, column))
            left = left if cell.spanned else column
        sheet.add_row(number, {column: cell.spans for column, cell in enumerate(row.cells)})
    for block in sheet.cell_blocks():
        yield replace(block, sheet=None, row=None, line=grid[block.row or 0].line)


def _names_columns(row: Element, cells: list[Element]) -> bool:
    return next(row.iterancestors()).tag == "thead" or all(
        cell.tag == "th"
        or not cell.xpath(".//text()[normalize-space()][not(ancestor::b or ancestor::strong)]")
        for cell in cells
    )


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(attribute, ""))
    return max(int(digits[1]), 1) if digits else 1
