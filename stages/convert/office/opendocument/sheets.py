"""The sheets of an OpenDocument spreadsheet, read row by row. Its cells store the text that they show."""

from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress

from stages.common.document import Span, plain
from stages.convert.links import with_addresses
from stages.convert.office.common import content
from stages.convert.office.common.content import Paragraph, Piece
from stages.convert.office.common.markup import Element, attribute, attributes, child, discard, integer, local
from stages.convert.office.opendocument.styles import TextLook
from stages.convert.office.opendocument.text import TextReader, repeat_cost
from stages.convert.office.sheets.lines import Area
from stages.convert.office.sheets.sheet import BOXES, Sheet, Workbook, with_value
from stages.convert.signs import with_sign

STREAMED = ("font-face-decls", "styles", "automatic-styles", "table", "table-column", "table-row", "shapes")

_VALUES = ("string-value", "date-value", "time-value", "boolean-value", "value")


def read_sheets(elements: Iterable[Element], text: TextReader) -> list[str]:
    """Write the sheets among the STREAMED elements, and return the styles of those that are not empty."""
    workbook = Workbook(text.writer)
    current: _SheetReader | None = None
    styles = []
    for element in elements:
        name = local(element.tag)
        if next(element.iterancestors("{*}frame", "{*}dde-link"), None) is not None:
            continue  # part of an embedded object, which is read with its frame
        if name in STREAMED[:3]:
            text.styles.load(element)
            continue
        table = element if name == "table" else next(element.iterancestors("{*}table"), None)
        if table is None:
            continue
        current = current or _SheetReader(Sheet(workbook, attribute(table, "name")), text)
        if name == "table":
            if current.sheet.write():
                styles.append(attribute(table, "style-name"))
            current = None
        else:
            current.add(name, element)
        discard(element)
    if current:  # the file was cut short
        current.sheet.write()
    return styles


class _SheetReader:
    def __init__(self, sheet: Sheet, text: TextReader) -> None:
        self.sheet, self.text = sheet, text
        self._default = text.styles.default("table-cell", "paragraph")
        self._row = 1
        self._column_ends: list[int] = []  # columns come in stretches of one style
        self._column_styles: list[str] = []

    def add(self, name: str, element: Element) -> None:
        settings = attributes(element)
        if name == "shapes":
            self.sheet.drawn += self.text.pieces(element, self._default)
        elif name == "table-column":
            start = self._column_ends[-1] if self._column_ends else 0
            self._column_ends.append(start + max(integer(settings.get("number-columns-repeated")), 1))
            self._column_styles.append(settings.get("default-cell-style-name", ""))
        else:
            cells = self._cells(element, settings.get("default-cell-style-name", ""))
            repeats = max(integer(settings.get("number-rows-repeated", "1")), 1)
            if repeats > 1:
                self.sheet.workbook.require_room(
                    repeats * sum(repeat_cost(len(plain(cell))) for cell in cells.values())
                )
            for row in range(self._row, self._row + repeats) if cells else ():
                self.sheet.add_row(row, cells)
            self._row += repeats

    def _cells(self, row: Element, row_style: str) -> dict[int, list[Span]]:
        cells: dict[int, list[Span]] = {}
        column = 0
        for element in row:
            settings = attributes(element)
            repeats = max(integer(settings.get("number-columns-repeated", "1")), 1)
            if len(element) or "value-type" in settings:
                style = settings.get("style-name") or row_style or self._column_style(column) or "Default"
                if cell := self._cell(
                    element, settings, column, self.text.styles.look("table-cell", style, self._default)
                ):
                    self.sheet.workbook.require_room(len(cells) + repeats * repeat_cost(len(plain(cell))))
                    if "value" in settings:  # a date has another attribute
                        with suppress(ValueError):
                            cell = with_value(cell, float(settings["value"]))
                    cells.update(dict.fromkeys(range(column, column + repeats), cell))
            if "number-rows-spanned" in settings or "number-columns-spanned" in settings:
                down, across = (
                    integer(settings.get(f"number-{way}-spanned"), 1) for way in ("rows", "columns")
                )
                self.sheet.merged.append(Area(self._row, column, self._row + down - 1, column + across - 1))
            column += repeats
        return cells

    def _column_style(self, column: int) -> str:
        index = bisect_right(self._column_ends, column)
        return self._column_styles[index] if index < len(self._column_styles) else ""

    def _cell(self, element: Element, settings: dict[str, str], column: int, look: TextLook) -> list[Span]:
        workbook = self.sheet.workbook
        if len(element) == 1 and local(element[0].tag) == "p" and not len(element[0]):
            return workbook.cell(with_sign(element[0].text or "", settings.get("value", "")), look.for_span)
        own: list[Piece] = []
        for item in element:
            name = local(item.tag)
            if name == "annotation":
                author = child(item, "creator").text or ""
                self.sheet.add_comment(self._row, column, author, self.text.pieces(item, look))
            elif name in ("p", "h", "list"):
                own += self.text.piece(item, look)
            else:
                for piece in self.text.piece(item, self._default):
                    if name == "control" and isinstance(piece, Paragraph) and piece.text.strip() in BOXES:
                        self.sheet.add_box(self._row, column, piece.text.strip() == BOXES[True])
                    else:
                        self.sheet.drawn.append(piece)
        shown: Paragraph = content.join(content.paragraphs(own), "\n")
        if own:
            rules = workbook.reading.rules
            return with_addresses(content.to_spans(shown.runs, rules), shown.links, rules)
        return workbook.cell(next((settings[key] for key in _VALUES if key in settings), ""), look.for_span)
