"""Excel's binary workbooks: the package of an xlsx file, with records in place of XML.

python-calamine reads the cells' values. The records are read here for what it does not give: rich text,
fonts, number formats, error values, merged cells, comments, headers and footers.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from stages.common.document import Look, Span
from stages.convert.office.common.errors import damaged
from stages.convert.office.common.package import Package
from stages.convert.office.sheets.date_format import serial
from stages.convert.office.sheets.drawings import add_drawings, workbook_theme
from stages.convert.office.sheets.excel import SHIFTS, ExcelBook, Text
from stages.convert.office.sheets.lines import Area
from stages.convert.office.sheets.sheet import Sheet
from stages.convert.reading import Reading

# Record types, after [MS-XLSB] 2.3.
_ROW, _ERRORS, _FILLED_CELLS = 0, (3, 11), range(2, 12)
_UNREAD_CELLS = (*range(13, 19), 62)  # forms of a cell that Excel does not write, and calamine skips
_SHARED_CELL, _SHARED_STRING, _FONT, _FORMAT, _STYLE = 7, 19, 43, 44, 47
_PROPERTIES, _SHEET, _MERGE, _PRINTED = 153, 156, 176, 479
_CELL_STYLES, _AUTHOR, _COMMENT, _COMMENT_TEXT = 617, 632, 635, 637
_STRUCK = 8  # among a font's flags


def read(data: bytes, reading: Reading) -> None:
    package = Package(data, reading)
    part = package.main_part("xl/workbook.bin")
    from_1904, sheets = False, []
    with _records(package, part) as records:
        for kind, body in records:
            if kind == _PROPERTIES:
                from_1904 = bool(body[0] & 1)
            elif kind == _SHEET:
                link, end = _string(body, 8)
                sheets.append((_string(body, end)[0], package.target(part, link)))
    try:
        values = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        raise damaged("The workbook is damaged or cut short") from error
    book = _Book(package, part, from_1904)
    book.writer.title(package.title())
    theme = workbook_theme(package, part)
    for name, sheet_part in sheets:
        if package.require(sheet_part, f"The sheet {name}"):
            sheet = Sheet(book, name)
            book.read_cells(sheet_part, sheet, values)
            book.read_comments(package.first(sheet_part, "comments"), sheet)
            add_drawings(package, sheet_part, theme, sheet)
            sheet.write()


class _Book(ExcelBook):
    def __init__(self, package: Package, part: str, from_1904: bool) -> None:
        super().__init__(package.reading, from_1904)
        self.package = package
        codes = {}
        styles: list[tuple[int, int]] = []
        with _records(package, package.first(part, "styles")) as records:
            for kind, body in records:
                if kind == _FONT:
                    flags, shift = struct.unpack_from("<2xH2xH", body)
                    self.fonts[len(self.fonts)] = Look(
                        _string(body, 21)[0], bool(flags & _STRUCK), SHIFTS.get(shift, 0)
                    )
                elif kind == _FORMAT:
                    codes[int.from_bytes(body[:2], "little")] = _string(body, 2)[0]
                elif kind == _CELL_STYLES:
                    styles.clear()  # those so far were named styles, which cells do not refer to
                elif kind == _STYLE:
                    code, font = struct.unpack_from("<HH", body, 2)
                    styles.append((font, code))
        self.set_styles(codes, styles)
        with _records(package, package.first(part, "sharedStrings") or "xl/sharedStrings.bin") as records:
            self.strings += (self._rich(body) for kind, body in records if kind == _SHARED_STRING)

    def _rich(self, body: bytes) -> Text:
        text, end = _string(body, 1)
        count = struct.unpack_from("<I", body, end)[0] if body[0] & 1 else 0
        return self.runs(text, list(struct.iter_unpack("<HH", body[end + 4 : end + 4 + 4 * count])))

    def read_cells(self, part: str, sheet: Sheet, values: CalamineWorkbook) -> None:
        grid: list[list[Any]] = []
        number = 0
        cells: dict[int, list[Span]] = {}
        with _records(self.package, part) as records:
            for kind, body in records:
                if kind == _ROW:
                    sheet.add_row(number, cells)
                    number, cells = struct.unpack_from("<I", body)[0] + 1, {}
                elif kind in _ERRORS:
                    cells[struct.unpack_from("<H", body)[0]] = self.error_cell(body[8])
                elif kind == _SHARED_CELL:  # calamine would join a raised note mark to its number
                    column, style, index = struct.unpack_from("<H2xH2xI", body)
                    cells[column] = self.shared_cell(index, style)
                elif kind in _FILLED_CELLS:
                    grid = grid or self._grid(part, sheet.name, values)
                    column, style = struct.unpack_from("<H2xH", body)
                    cells[column] = self._cell(grid[number - 1][column], style)
                elif kind in _UNREAD_CELLS:
                    cause = f"Some cells of the sheet {sheet.name} are stored in a form that is not read"
                    self.reading.problem(cause, "Save the workbook as xlsx", "unsupported")
                elif kind == _MERGE:
                    top, bottom, left, right = struct.unpack_from("<4I", body)
                    sheet.merged.append(Area(top + 1, left, bottom + 1, right))
                elif kind == _PRINTED:
                    end = 2
                    while end < len(body):
                        code, end = _string(body, end)
                        sheet.add_printed(code)
        sheet.add_row(number, cells)

    def _grid(self, part: str, name: str, values: CalamineWorkbook) -> list[list[Any]]:
        """The sheet's values. calamine fills a whole rectangle, so its size is checked first."""
        row = height = width = 0
        for kind, body in _split(self.package.read(part)):
            if kind == _ROW:
                (row,) = struct.unpack_from("<I", body)
            elif kind in _FILLED_CELLS:
                height, width = max(height, row + 1), max(width, struct.unpack_from("<I", body)[0] + 1)
        self.require_room(height * width)
        return values.get_sheet_by_name(name).to_python(skip_empty_area=False)

    def _cell(self, value: str | float | date | time | timedelta, style: int) -> list[Span]:
        if isinstance(value, str):
            return self.text_cell(value, style)
        if isinstance(value, bool):
            return self.truth_cell(value)
        # calamine turns a number in a date format into a date, and the cell's format needs the number back.
        if isinstance(value, time):
            value = datetime.combine(date.min, value) - datetime.min
        if isinstance(value, timedelta):
            value /= timedelta(days=1)
        elif isinstance(value, date):
            value = serial(datetime.fromisoformat(value.isoformat()), self.from_1904)
        return self.number_cell(value, style)

    def read_comments(self, part: str, sheet: Sheet) -> None:
        authors: dict[int, str] = {}
        author = row = column = 0
        with _records(self.package, part) as records:
            for kind, body in records:
                if kind == _AUTHOR:
                    authors[len(authors)] = _string(body, 0)[0]
                elif kind == _COMMENT:
                    author, row, _, column = struct.unpack_from("<4I", body)
                elif kind == _COMMENT_TEXT:
                    self.comment(sheet, row + 1, column, authors.get(author, ""), self._rich(body))


@contextmanager
def _records(package: Package, part: str) -> Iterator[Iterator[tuple[int, bytes]]]:
    """A part's records. One that is too short for its kind ends the part, and is reported."""
    try:
        yield _split(package.read(part))
    except (struct.error, IndexError, CalamineError):
        package.report(part)


def _split(data: bytes) -> Iterator[tuple[int, bytes]]:
    position = 0
    while position < len(data):
        kind, position = _varint(data, position)
        size, position = _varint(data, position)
        if position + size > len(data):
            raise IndexError("the last record is cut short")
        yield kind, data[position : position + size]
        position += size


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """A variable-length integer (up to four bytes, seven bits in each), and the position after it."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = data[position]
        position += 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number, position


def _string(body: bytes, position: int) -> tuple[str, int]:
    length = max(struct.unpack_from("<i", body, position)[0], 0)  # -1 stands for no string
    end = position + 4 + 2 * length
    return body[position + 4 : end].decode("utf-16-le", "replace"), end
