"""Excel's binary workbooks: the package of an xlsx file, with records in place of XML."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from stages.common.document import Span
from stages.convert.office.common.package import Package
from stages.convert.office.sheets.drawings import add_drawings, workbook_theme
from stages.convert.office.sheets.excel import ExcelBook, Text, packed_number
from stages.convert.office.sheets.sheet import Area, Sheet
from stages.convert.reading import Reading

# Record types, after [MS-XLSB] 2.3.
_ROW, _BLANK, _PACKED, _ERROR, _TRUTH, _REAL, _STRING, _SHARED = range(8)
_FORMULA_RESULTS = {8: _STRING, 9: _REAL, 10: _TRUTH, 11: _ERROR}
_SHORT_CELLS = range(12, 19)  # like _BLANK to _SHARED, less the column: they follow the cell before
_SHARED_ITEM, _FONT, _FORMAT, _STYLE, _RICH = 19, 43, 44, 47, 62
_PROPERTIES, _SHEET, _MERGE, _PRINTED = 153, 156, 176, 479
_CELL_STYLES, _AUTHOR, _COMMENT, _COMMENT_TEXT = 617, 632, 635, 637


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
    book = _Book(package, part, from_1904)
    book.writer.title(package.title())
    theme = workbook_theme(package, part)
    for name, sheet_part in sheets:
        if package.require(sheet_part, f"The sheet {name}"):
            sheet = Sheet(book, name)
            book.read_cells(sheet_part, sheet)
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
                    self.fonts[len(self.fonts)] = _string(body, 21)[0]
                elif kind == _FORMAT:
                    codes[int.from_bytes(body[:2], "little")] = _string(body, 2)[0]
                elif kind == _CELL_STYLES:
                    styles.clear()  # those so far were named styles, which cells do not refer to
                elif kind == _STYLE:
                    code, font = struct.unpack_from("<HH", body, 2)
                    styles.append((font, code))
        self.set_styles(codes, styles)
        with _records(package, package.first(part, "sharedStrings")) as records:
            self.strings.extend(self._rich(body) for kind, body in records if kind == _SHARED_ITEM)

    def _rich(self, body: bytes) -> Text:
        text, end = _string(body, 1)
        count = struct.unpack_from("<I", body, end)[0] if body[0] & 1 else 0
        return self.runs(text, list(struct.iter_unpack("<HH", body[end + 4 : end + 4 + 4 * count])))

    def read_cells(self, part: str, sheet: Sheet) -> None:
        number, column = 0, -1
        cells: dict[int, list[Span]] = {}
        with _records(self.package, part) as records:
            for kind, body in records:
                if kind == _ROW:
                    sheet.add_row(number, cells)
                    number, column, cells = struct.unpack_from("<I", body)[0] + 1, -1, {}
                elif kind in _SHORT_CELLS:
                    column += 1
                    cells[column] = self._cell(kind - _SHORT_CELLS[0] + _BLANK, body)
                elif kind < _SHORT_CELLS[0] or kind == _RICH:
                    (column,) = struct.unpack_from("<H", body)
                    cells[column] = self._cell(_FORMULA_RESULTS.get(kind, kind), body[4:])
                elif kind == _MERGE:
                    top, bottom, left, right = struct.unpack_from("<4I", body)
                    sheet.merged.append(Area(top + 1, left, bottom + 1, right))
                elif kind == _PRINTED:
                    end = 2
                    while end < len(body):
                        code, end = _string(body, end)
                        sheet.add_printed(code)
        sheet.add_row(number, cells)

    def _cell(self, kind: int, body: bytes) -> list[Span]:
        style = int.from_bytes(body[:3], "little")
        if kind == _SHARED:
            return self.shared_cell(struct.unpack_from("<I", body, 4)[0], style)
        if kind == _PACKED:
            return self.number_cell(packed_number(body[4:8]), style)
        if kind == _REAL:
            return self.number_cell(struct.unpack_from("<d", body, 4)[0], style)
        if kind in (_STRING, _RICH):
            return self.text_cell(self._rich(body[4:]) if kind == _RICH else _string(body, 4)[0], style)
        if kind == _TRUTH:
            return self.truth_cell(bool(body[4]))
        return self.error_cell(body[4]) if kind == _ERROR else []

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
    except (struct.error, IndexError):
        package.report(part)


def _split(data: bytes) -> Iterator[tuple[int, bytes]]:
    position = 0
    while position < len(data):
        kind, position = _varying(data, position)
        size, position = _varying(data, position)
        if position + size > len(data):
            raise IndexError("the last record is cut short")
        yield kind, data[position : position + size]
        position += size


def _varying(data: bytes, position: int) -> tuple[int, int]:
    """A number of up to four bytes, seven bits in each, and where it ends."""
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
