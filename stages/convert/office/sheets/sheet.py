"""One sheet of a workbook, whatever its format: collects the cells, and finds the tables among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from stages.common.document import Block, Span, plain
from stages.common.tables.headers import (
    SAMPLE_ROWS,
    header_tiers,
    heads_figures,
    joined_tiers,
    names_columns,
)
from stages.convert.limits import exceeded
from stages.convert.links import with_addresses
from stages.convert.office.common import content
from stages.convert.office.common.content import Piece
from stages.convert.office.common.writer import Writer

SHARED_CELLS = 20_000  # equal cells are one object, which keeps a long sheet small
_SPARSEST = 50  # blanks per filled cell, above which a large table's rows are not padded into columns
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.)', re.DOTALL)


class Line(NamedTuple):
    """The filled cells of one row. Rows count from 1, and columns from 0."""

    number: int
    columns: tuple[int, ...]
    cells: list[list[Span]]


class Area(NamedTuple):
    """Merged cells, both ends included."""

    top: int
    left: int
    bottom: int
    right: int


class Workbook:
    """What the sheets of one file share."""

    def __init__(self, writer: Writer) -> None:
        self.reading, self.writer = writer.reading, writer
        self._room: int = writer.rules["office"]["cells"]
        self.cell = lru_cache(SHARED_CELLS)(_plain_cell)

    def rich_cell(self, runs: Iterable[tuple[str, str]], font: str) -> list[Span]:
        """A cell of several runs, where one without a font takes the cell's."""
        return content.to_spans([(text, own or font) for text, own in runs], self.reading.rules)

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
        self.drawn: list[Piece] = []  # text boxes, charts and pictures
        self._printed: list[Piece] = []
        self._notes: list[tuple[int, list[Piece]]] = []
        self._links: dict[int, dict[int, str]] = {}  # by row and column
        self._lines: list[Line] = []
        self._wide: dict[int, list[Area]] = {}  # the areas of several columns, by their top rows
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

    def add_link(self, row: int, column: int, target: str) -> None:
        self._links.setdefault(row, {})[column] = target

    def add_printed(self, code: str) -> None:
        """Add a header or footer in Excel's notation, such as `&L&"Arial,Bold"Draft&RPage &P`."""
        paragraph, position, font = content.Paragraph(kind="furniture"), 0, ""
        self._printed.append(paragraph)
        for match in _PRINT_CODE.finditer(code):
            paragraph.add(code[position : match.start()] + "&" * (match[0] == "&&"), font)
            position = match.end()
            if match[0] in ("&L", "&C", "&R"):
                paragraph, font = content.Paragraph(kind="furniture"), ""
                self._printed.append(paragraph)
            elif match[0].startswith('&"'):
                font = match[0][2:-1].partition(",")[0].strip("-")
        paragraph.add(code[position:], font)

    def write(self) -> bool:
        """Write the sheet under a heading with its name, and say whether it held anything."""
        writer, blocks = self.workbook.writer, self.workbook.reading.blocks
        writer.sheet = self.name
        blocks.append(Block("heading", [Span(self.name)], level=1, sheet=self.name))
        before = len(blocks), len(writer.reading.document.scans)
        self._lines.sort(key=lambda line: line.number)
        self._add_addresses()
        self._repeat_merged()
        for area in self.merged:
            if area.right > area.left:
                self._wide.setdefault(area.top, []).append(area)
        for lines in self._regions():
            self._write_region(lines)
        for row, pieces in sorted(self._notes, key=lambda note: note[0]):
            writer.write(pieces, row)
        writer.write(self.drawn + self._printed)
        if before == (len(blocks), len(writer.reading.document.scans)):
            blocks.pop()
            return False
        return True

    def _add_addresses(self) -> None:
        for line in self._lines if self._links else ():
            for column, target in self._links.pop(line.number, {}).items():
                index = bisect_left(line.columns, column)
                if line.columns[index : index + 1] == (column,):
                    line.cells[index] = with_addresses(line.cells[index], [target], self._rules)

    def _repeat_merged(self) -> None:
        """Repeat a cell in each row that it is merged over, so that every row can be read alone."""
        lines = self._lines
        numbers = [line.number for line in lines] if self.merged else []
        for area in self.merged:
            first, end = bisect_left(numbers, area.top), bisect_right(numbers, area.bottom)
            if end - first > 1 and numbers[first] == area.top:
                cell = _cell_at(lines[first], area.left)
                if cell and len(plain(cell)) <= self._rules["office"]["merged_repeat_characters"]:
                    self.workbook.count(end - first)
                    for index in range(first + 1, end):
                        lines[index] = _with_cell(lines[index], [area.left], cell)

    def _regions(self) -> Iterator[list[Line]]:
        """The lines, cut where a new table starts. An empty row alone does not end one."""
        region: list[Line] = []
        columns: set[int] = set()
        position = 0
        for group in _between_gaps(self._lines):
            start = next((index for index, line in enumerate(group) if len(line.cells) > 1), None)
            if start is not None:
                if columns and self._starts_table(
                    self._lines[position + start : position + start + SAMPLE_ROWS], columns
                ):
                    captions = _trailing_singles(region)
                    yield region[: len(region) - len(captions)]
                    region, columns = captions, set()
                columns.update(group[start].columns, group[-1].columns)
            region += group
            position += len(group)
        yield region

    def _starts_table(self, lines: list[Line], columns_so_far: set[int]) -> bool:
        if columns_so_far.isdisjoint(lines[0].columns):
            return True
        texts, tiers = _texts(lines), self._header_tiers(lines)
        return tiers > 0 and heads_figures(texts[tiers - 1], texts[tiers:])

    def _write_region(self, lines: list[Line]) -> None:
        """Write one table, with its titles above and its remarks below as paragraphs."""
        end = len(lines) - len(_trailing_singles(lines))
        while 0 < end < len(lines) and lines[end].number == lines[end - 1].number + 1:
            end += 1
        start = self._table_start(lines[:end])
        self._write_paragraphs(lines[:start])
        if start < end:
            self._write_table(lines[start:end])
        self._write_paragraphs(lines[end:])

    def _table_start(self, lines: list[Line]) -> int:
        """The first line that is about as wide as the table, or that groups the columns of the next."""
        first = next((index for index, line in enumerate(lines) if len(line.cells) > 1), len(lines))
        window = lines[first : first + self._rules["office"]["title_rows"]]
        widest = max((len(line.cells) for line in window), default=0)
        for index, line in enumerate(window):
            if 2 * len(line.cells) > widest:
                texts = _texts(window[index:] if len(window) > index + 1 else [line])
                if not names_columns(texts[0], texts[1:], self._rules, stands_out=True):
                    break
                grouped = index > 0 and self._groups(window[index - 1], line)
                return first + index - grouped
        return first

    def _groups(self, upper: Line, lower: Line) -> bool:
        """Whether `upper` is a tier of the header: it has cells merged over some columns of `lower`."""
        areas = [area for area in self._wide.get(upper.number, ()) if area.left in upper.columns]
        return lower.number == upper.number + 1 and any(
            1 < len(_under(area, lower)) < len(lower.cells) for area in areas
        )

    def _write_paragraphs(self, lines: list[Line]) -> None:
        for line in lines:
            spans = list(line.cells[0])
            for cell in line.cells[1:]:
                spans += [Span(" " if spans[-1].text.endswith(":") else "; "), *cell]
            self.workbook.reading.blocks.append(Block(spans=spans, sheet=self.name, row=line.number))

    def _write_table(self, lines: list[Line]) -> None:
        reading = self.workbook.reading
        tiers = self._header_tiers(lines[:SAMPLE_ROWS])
        if tiers > 1:
            lines = [self._joined(lines[:tiers]), *lines[tiers:]]
        used = tuple(sorted({column for shape in {line.columns for line in lines} for column in shape}))
        area_size = len(used) * len(lines)
        aligned = area_size < 100_000 or area_size < _SPARSEST * sum(len(line.cells) for line in lines)
        table = reading.new_table()
        for index, line in enumerate(lines):
            cells = _spread(line, used) if aligned else line.cells
            header = aligned and tiers > 0 and index == 0
            reading.blocks.append(
                Block("row", cells=cells, table=table, header=header, sheet=self.name, row=line.number)
            )

    def _header_tiers(self, lines: list[Line]) -> int:
        grouped = len(lines) > 1 and self._groups(lines[0], lines[1])
        return header_tiers(_texts(lines), self._rules, stands_out=True, grouped=grouped)

    def _joined(self, tiers: list[Line]) -> Line:
        for index, line in enumerate(tiers[:-1]):
            for area in self._wide.get(line.number, ()):
                tiers[index] = _with_cell(tiers[index], _under(area, tiers[-1]), _cell_at(line, area.left))
        columns = tuple(sorted({column for line in tiers for column in line.columns}))
        return Line(tiers[0].number, columns, joined_tiers([_spread(line, columns) for line in tiers]))


def _plain_cell(text: str, font: str) -> list[Span]:
    """A cell in one font; empty if it shows nothing."""
    text = text.strip()
    return [Span(text, font)] if text else []


def _between_gaps(lines: list[Line]) -> Iterator[list[Line]]:
    for _, group in groupby(enumerate(lines), lambda each: each[1].number - each[0]):
        yield [line for _, line in group]


def _trailing_singles(lines: list[Line]) -> list[Line]:
    end = len(lines)
    while end and len(lines[end - 1].cells) == 1:
        end -= 1
    return lines[end:]


def _spread(line: Line, columns: tuple[int, ...]) -> list[list[Span]]:
    if line.columns == columns:
        return line.cells
    cells = dict(zip(line.columns, line.cells, strict=True))
    blank: list[Span] = []
    return [cells.get(column, blank) for column in columns]


def _texts(lines: Sequence[Line]) -> list[list[str]]:
    columns = tuple(sorted({column for line in lines for column in line.columns}))
    return [list(map(plain, _spread(line, columns))) for line in lines]


def _cell_at(line: Line, column: int) -> list[Span]:
    return line.cells[line.columns.index(column)] if column in line.columns else []


def _under(area: Area, line: Line) -> list[int]:
    return [column for column in line.columns if area.left <= column <= area.right]


def _with_cell(line: Line, columns: list[int], cell: list[Span]) -> Line:
    cells = dict.fromkeys(columns, cell) | dict(zip(line.columns, line.cells, strict=True))
    ordered = tuple(sorted(cells))
    return Line(line.number, ordered, [cells[column] for column in ordered])


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
