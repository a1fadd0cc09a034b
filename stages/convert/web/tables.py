"""A page's tables of data, as rows. Tables that only lay out the page are read as ordinary text."""

import re
from collections.abc import Iterator

from stages.common.document import Block, Span
from stages.convert.reading import Reading
from stages.convert.web.inline import spans_within
from stages.convert.web.page import Element, text_length

_WIDEST_SPAN = 100
_LONGEST_CELL = 1500  # characters; a longer cell shows that its table only lays out the page


def lift_tables(root: Element, fonts: dict[Element, str], reading: Reading) -> dict[Element, list[Block]]:
    """The rows of each table of data. Its cells are emptied in the tree, so that they are read only once."""
    lifted: dict[Element, list[Block]] = {}
    within_cells: set[Element] = set()
    for table in list(root.iter("table")):
        rows = [(row, [cell for cell in row if cell.tag in ("td", "th")]) for row in _rows(table)]
        if table not in within_cells and _holds_data(table, [cells for _, cells in rows]):
            lifted[table] = list(_blocks(rows, fonts, reading))
            for cell in (cell for _, cells in rows for cell in cells):
                within_cells.update(cell.iter("table"))
                cell.clear(keep_tail=True)  # type: ignore[call-arg]
    return lifted


def _rows(table: Element) -> Iterator[Element]:
    for child in table:
        if child.tag == "tr":
            yield child
        elif child.tag != "table":
            yield from child.iterchildren("tr")


def _holds_data(table: Element, rows: list[list[Element]]) -> bool:
    if table.get("role") == "presentation" or all(len(cells) < 2 for cells in rows):
        return False
    if len(rows) > 1 and any(cell.tag == "th" for cells in rows for cell in cells):
        return True
    return next(table.iterdescendants("table", "h1", "h2", "pre"), None) is None and all(
        text_length(cell) <= _LONGEST_CELL for cells in rows for cell in cells
    )


def _blocks(
    rows: list[tuple[Element, list[Element]]], fonts: dict[Element, str], reading: Reading
) -> Iterator[Block]:
    """A merged cell is padded with empty ones, so that the other cells stay in their columns."""
    covered_until: dict[int, int] = {}  # for each column, the first row that no rowspan covers
    table, is_header = reading.new_table(), True
    for number, (row, cells) in enumerate(rows):
        grid: list[list[Span]] = []
        for cell in cells:
            while covered_until.get(len(grid), 0) > number:
                grid.append([])
            across, down = min(_span(cell, "colspan"), _WIDEST_SPAN), _span(cell, "rowspan")
            if down > 1:
                covered_until.update(dict.fromkeys(range(len(grid), len(grid) + across), number + down))
            grid += [spans_within(cell, fonts, reading.rules), *([] for _ in range(across - 1))]
        if any(grid):
            is_header = is_header and _names_columns(row, cells)
            yield Block("row", cells=grid, table=table, header=is_header, line=row.sourceline)  # type: ignore[arg-type]


def _names_columns(row: Element, cells: list[Element]) -> bool:
    return next(row.iterancestors()).tag == "thead" or all(
        cell.tag == "th"
        or not cell.xpath(".//text()[normalize-space()][not(ancestor::b or ancestor::strong)]")
        for cell in cells
    )


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(attribute, ""))
    return max(int(digits[1]), 1) if digits else 1
