"""Makes a page's tables fit for Markdown, which has no merged cells and no tables within tables."""

import re

from lxml import etree

Element = etree._Element

_WIDEST_SPAN = 100
_LONGEST_CELL = 1500  # characters; a cell with more is a page's column


def straighten_tables(root: Element) -> None:
    """Tables that only arrange the page become plain boxes, and the others become regular grids."""
    tables = [(table, _rows(table)) for table in root.iter("table")]
    data = [(table, rows) for table, rows in tables if _holds_data(table, rows)]
    kept = {
        element for table, rows in data for element in (table, *rows, *(c for r in rows for c in _cells(r)))
    }
    for element in list(root.iter("table", "tr", "td", "th")):
        if element not in kept:
            element.tag = "div"
    for table, rows in data:
        for caption in table.findall("caption"):
            table.addprevious(caption)
        _make_regular(rows)


def _rows(table: Element) -> list[Element]:
    return table.xpath("tr | *[not(self::table or self::tr or self::td)]/tr")  # type: ignore[return-value]


def _cells(row: Element) -> list[Element]:
    return [cell for cell in row if cell.tag in ("td", "th")]


def _holds_data(table: Element, rows: list[Element]) -> bool:
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    if not any(len(_cells(row)) > 1 for row in rows):
        return False
    return table.find(".//th") is not None or not (
        table.xpath(".//h1 | .//h2 | .//pre")
        or table.xpath(f".//td[string-length(normalize-space()) > {_LONGEST_CELL}]")
    )


def _make_regular(rows: list[Element]) -> None:
    """Add empty cells where merged ones reach, and mark a first row that is the header in all but name."""
    reaches: dict[int, int] = {}  # the last row that each column is covered to, from above
    for number, row in enumerate(rows):
        column = 0
        for cell in _cells(row):
            while reaches.get(column, -1) >= number:
                cell.addprevious(etree.Element("td"))
                column += 1
            across, down = _span(cell, "colspan"), _span(cell, "rowspan")
            for _ in range(across - 1):
                cell.addnext(etree.Element(cell.tag))
            if down > 1:
                reaches.update(dict.fromkeys(range(column, column + across), number + down - 1))
            column += across
    first = _cells(rows[0])
    in_head = next(rows[0].iterancestors()).tag == "thead"
    if in_head or all(cell.tag == "th" or _is_bold_or_empty(cell) for cell in first):
        for cell in first:
            cell.tag = "th"


def _is_bold_or_empty(cell: Element) -> bool:
    return not cell.xpath(".//text()[normalize-space()][not(ancestor::b or ancestor::strong)]")


def _span(cell: Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(attribute, ""))
    span = max(int(digits[1]), 1) if digits else 1
    return min(span, _WIDEST_SPAN) if attribute == "colspan" else span
