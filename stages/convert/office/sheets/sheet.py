"""One sheet of a workbook, whatever its format: collects the cells, and writes them as tables."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import isfinite

from stages.common.document import Block, Look, Span, plain
from stages.convert.limits import exceeded
from stages.convert.links import with_addresses
from stages.convert.office.common import content
from stages.convert.office.common.content import PLAIN, Piece
from stages.convert.office.common.writer import Writer
from stages.convert.office.sheets.lines import Area, Line, used_columns
from stages.convert.office.sheets.regions import Regions

BOXES = ("☐", "☒")  # by whether it is ticked
SHARED_CELLS = 20_000  # equal cells are one object, which keeps a long sheet small
_SPARSEST = 50  # blanks per filled cell, above which a large table's rows are not padded into columns
_CAPTION_LINES = 3
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.)', re.DOTALL)
_CLEAR_NUMBER = re.compile(r"\D*(\d+|[\d,]+\.\d\d?)\D*")  # unlike 1,200 or 1.200, it has only one reading


class _NumberCell(list[Span]):
    """A cell whose text does not give its value exactly."""

    __slots__ = ("value",)
    value: float


def with_value(cell: list[Span], value: float) -> list[Span]:
    """The cell of a number. It keeps the number too, if a sum of what it shows could be wrong."""
    shown = _CLEAR_NUMBER.fullmatch(cell[0].text) if cell else None
    if not cell or not isfinite(value) or (shown and float(shown[1].replace(",", "")) == abs(value)):
        return cell
    kept = _NumberCell(cell)
    kept.value = value
    return kept


class Workbook:
    """What the sheets of one file share."""

    def __init__(self, writer: Writer) -> None:
        self.reading, self.writer = writer.reading, writer
        self._room: int = writer.rules["office"]["cells"]
        self.cell = lru_cache(SHARED_CELLS)(_plain_cell)

    def rich_cell(self, runs: Iterable[tuple[str, Look | None]], look: Look) -> list[Span]:
        """A cell of several runs. One without a look, or without a font, takes the cell's."""
        filled = [(text, own._replace(font=own.font or look.font) if own else look) for text, own in runs]
        return content.to_spans(filled, self.reading.rules)

    def count(self, cells: int) -> None:
        self.require_room(cells)
        self._room -= cells

    def require_room(self, cells: int) -> None:
        if cells > self._room:
            raise exceeded("cells", "The workbook", self.reading.rules)


class Sheet:
    def __init__(self, workbook: Workbook, name: str) -> None:
        self.workbook, self.name = workbook, name
        self.merged: list[Area] = []
        self.declared: list[Area] = []  # the ranges that the file names as tables with a header
        self.ticked: list[bool] = []  # for each check box, where the file keeps that apart from its drawing
        self.drawn: list[Piece] = []  # text boxes, charts and pictures
        self._printed: list[Piece] = []
        self._notes: list[tuple[int, list[Piece]]] = []
        self._links: dict[int, dict[int, str]] = {}  # by row and column
        self._lines: list[Line] = []
        self._boxes: list[tuple[int, int, bool]] = []
        self._shapes: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._rules = workbook.reading.rules

    def add_row(self, number: int, cells: dict[int, list[Span]]) -> None:
        """Add a row's cells, by their columns."""
        columns = tuple(sorted([column for column, cell in cells.items() if cell]))
        if columns:
            self.workbook.count(len(columns))
            columns = self._shapes.setdefault(columns, columns)
            self._lines.append(
                Line(number, columns, [cells[column] for column in columns].copy())
            )  # copying frees the list's spare capacity

    def add_comment(self, row: int, column: int, author: str, pieces: list[Piece]) -> None:
        by = f" by {author.strip()}" if author.strip() else ""
        self._notes.append((row, content.recast(pieces, "note", f"Comment on {_letters(column)}{row}{by}")))

    def add_box(self, row: int, column: int, ticked: bool) -> None:
        """Add a check box that has no caption, and so belongs to the row that it stands in."""
        self._boxes.append((row, column, ticked))

    def add_link(self, row: int, column: int, target: str) -> None:
        self._links.setdefault(row, {})[column] = target

    def add_printed(self, code: str) -> None:
        """Add a header or footer in Excel's notation, such as `&L&"Arial,Bold"Draft&RPage &P`."""
        paragraph, position, font = content.Paragraph(kind="furniture"), 0, ""
        self._printed.append(paragraph)
        for match in _PRINT_CODE.finditer(code):
            paragraph.add(code[position : match.start()] + "&" * (match[0] == "&&"), Look(font))
            position = match.end()
            if match[0] in ("&L", "&C", "&R"):
                paragraph, font = content.Paragraph(kind="furniture"), ""
                self._printed.append(paragraph)
            elif match[0].startswith('&"'):
                font = match[0][2:-1].partition(",")[0].strip("-")
        paragraph.add(code[position:], Look(font))

    def write(self) -> bool:
        """Write the sheet under a heading with its name, and say whether it held anything."""
        writer, blocks = self.workbook.writer, self.workbook.reading.blocks
        writer.sheet = self.name
        blocks.append(Block("heading", [Span(self.name)], level=1, sheet=self.name))
        before = len(blocks), len(writer.reading.document.scans)
        blocks += self.cell_blocks()
        for row, pieces in sorted(self._notes, key=lambda note: note[0]):
            writer.write(pieces, row)
        writer.write(self.drawn + self._printed)
        if before == (len(blocks), len(writer.reading.document.scans)):
            blocks.pop()
            return False
        return True

    def cell_blocks(self) -> Iterator[Block]:
        """The tables among the cells, and the text around them."""
        self._lines.sort(key=lambda line: line.number)
        self._add_addresses()
        self._add_boxes()
        self._repeat_merged()
        regions = Regions(self.merged, self.declared, self._rules)
        for lines in regions.split(self._lines):
            start, end = regions.table_range(lines)
            captions = _caption_rows(lines, start) if start < end else range(0)
            yield from (self._paragraph(line, line.number in captions) for line in lines[:start])
            if start < end:
                yield from self._rows(*regions.headed(lines[start:end]))
            yield from map(self._paragraph, lines[end:])

    def _add_addresses(self) -> None:
        for line in self._lines if self._links else ():
            for column, target in self._links.pop(line.number, {}).items():
                index = bisect_left(line.columns, column)
                if line.columns[index : index + 1] == (column,):
                    line.cells[index] = with_addresses(line.cells[index], [target], self._rules)

    def _add_boxes(self) -> None:
        for row, column, ticked in self._boxes:
            index = bisect_left(self._lines, row, key=lambda line: line.number)
            if index == len(self._lines) or self._lines[index].number != row:
                self._lines.insert(index, Line(row, (), []))
            line = self._lines[index] = self._lines[index].with_cell([column], [])
            cell = line.cell_at(column)
            line.cells[line.columns.index(column)] = [Span(BOXES[ticked] + " " * bool(cell)), *cell]

    def _repeat_merged(self) -> None:
        """Repeat a cell in each row that it is merged over, so that every row can be read alone."""
        lines = self._lines
        numbers = [line.number for line in lines] if self.merged else []
        for area in self.merged:
            first, end = bisect_left(numbers, area.top), bisect_right(numbers, area.bottom)
            if end - first > 1 and numbers[first] == area.top:
                cell = lines[first].cell_at(area.left)
                if cell and len(plain(cell)) <= self._rules["office"]["merged_repeat_characters"]:
                    self.workbook.count(end - first)
                    for index in range(first + 1, end):
                        lines[index] = lines[index].with_cell([area.left], cell)

    def _paragraph(self, line: Line, is_caption: bool = False) -> Block:
        spans = list(line.cells[0])
        for cell in line.cells[1:]:
            spans += [Span(" " if spans[-1].text.endswith(":") else "; "), *cell]
        return Block(spans=spans, sheet=self.name, row=line.number, caption=is_caption)

    def _rows(self, lines: list[Line], has_header: bool) -> Iterator[Block]:
        used = used_columns(lines)
        area_size = len(used) * len(lines)
        aligned = area_size < 100_000 or area_size < _SPARSEST * sum(len(line.cells) for line in lines)
        table = self.workbook.reading.new_table()
        for index, line in enumerate(lines):
            cells = line.spread(used) if aligned else line.cells
            header = aligned and has_header and index == 0
            row = Block("row", cells=cells, table=table, header=header, sheet=self.name, row=line.number)
            if stored := [(at, cell.value) for at, cell in enumerate(cells) if type(cell) is _NumberCell]:
                row.stored = tuple(stored)
            yield row


def _plain_cell(text: str, look: Look = PLAIN) -> list[Span]:
    """A cell of one look; empty if it shows nothing."""
    text = text.strip()
    return [Span(text, *look)] if text else []


def _caption_rows(lines: list[Line], start: int) -> range:
    """The rows of the title over the table that starts at `start`. One empty row may lie between them."""
    top = lines[start].number
    for index, line in enumerate(reversed(lines[max(start - _CAPTION_LINES, 0) : start])):
        if len(line.cells) > 1 or top - line.number > (1 if index else 2):
            break
        top = line.number
    return range(top, lines[start].number)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
