"""Excel workbooks from version 3 to 2003. No library gives their fonts, text boxes and charts together."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator

from stages.common.document import Span
from stages.convert.compound import OLE_SIGNATURE
from stages.convert.office import encrypted
from stages.convert.office.common import content
from stages.convert.office.common.codepages import encoding_of
from stages.convert.office.common.embedded import Storage, pictures_in
from stages.convert.office.common.errors import RESAVE, damaged
from stages.convert.office.sheets.biff import Record, records
from stages.convert.office.sheets.excel import ExcelBook, Text, packed_number
from stages.convert.office.sheets.sheet import Area, Sheet
from stages.convert.reading import Reading

# Record types, after [MS-XLS] 2.3. Where there are several, the others are those of older versions.
_BEGIN = {0x809: 5, 0x409: 4, 0x209: 3}  # with the version that each belongs to
_END, _PASSWORD, _CODE_PAGE, _DATE_SYSTEM = 0x0A, 0x2F, 0x42, 0x22
_SHEET, _STRINGS, _PICTURES = 0x85, 0xFC, 0xEB
_FONT, _FORMAT, _STYLE = (0x31, 0x231), (0x41E, 0x1E), (0xE0, 0x443, 0x243)
_SHARED, _NUMBER, _PACKED, _PACKED_RUN, _TRUTH_OR_ERROR, _RESULT = 0xFD, 0x203, 0x27E, 0xBD, 0x205, 0x207
_LABEL, _RICH_LABEL, _FORMULA = 0x204, 0xD6, (0x06, 0x406, 0x206)
_CELLS = frozenset({_SHARED, _NUMBER, _PACKED, _TRUTH_OR_ERROR, _LABEL, _RICH_LABEL, *_FORMULA})
_MERGES, _PRINTED, _NOTE, _OBJECT, _OBJECT_TEXT, _CHART_TEXT = 0xE5, (0x14, 0x15), 0x1C, 0x5D, 0x1B6, 0x100D
_LINK = 0x1B8
_CHART_SHEET, _MACRO_MODULE = 2, 6  # kinds of sheet
_TEXT_BOX, _BUTTON = 6, 7  # kinds of object
# In a link: the class of web addresses, a size, and the address in UTF-16.
_WEB_ADDRESS = re.compile(rb"\xe0\xc9\xea\x79.{16}((?:..)+?)\0\0", re.DOTALL)


def read(data: bytes, reading: Reading) -> None:
    storage = Storage(data) if data.startswith(OLE_SIGNATURE) else None
    stream = storage.read("Workbook") or storage.read("Book") if storage else data
    book = _Book(stream, reading)
    if book.is_encrypted:
        storage = Storage(encrypted.decrypt(data, reading))
        stream = storage.read("Workbook")
        book = _Book(stream, reading)
    for name, position, is_chart in book.sheets:
        _SheetReader(book, name).read(stream, position, is_chart)
    book.writer.sheet = None
    book.writer.write(pictures_in(book.drawings, reading.rules["limits"]["file_bytes"]))
    if storage:
        book.writer.title(storage.title())
        book.writer.embed_objects(storage, "MBD")


class _Book(ExcelBook):
    """The records that come before the sheets."""

    def __init__(self, stream: bytes, reading: Reading) -> None:
        super().__init__(reading, from_1904=False)
        kind = int.from_bytes(stream[:2], "little")
        if kind not in _BEGIN:
            raise damaged("It holds no workbook of Excel 3 or later")
        self.version = 8 if stream[4:6] == b"\0\6" else _BEGIN[kind]
        self.is_encrypted = False
        self.sheets: list[tuple[str, int, bool]] = []
        self.drawings = b""
        self.encoding = "cp1252"
        self._codes: dict[int, str] = {}
        self._formats: list[tuple[int, int]] = []
        for record in records(stream):
            self.is_encrypted = record.kind == _PASSWORD
            if record.kind in (_END, _PASSWORD):
                break
            try:
                self._read(record)
            except struct.error:
                reading.problem("The workbook's strings or styles are damaged", RESAVE)
        self.set_styles(self._codes, self._formats)
        self.sheets = self.sheets or [("Sheet1", 0, False)]

    def _read(self, record: Record) -> None:
        kind = record.kind
        if kind == _CODE_PAGE:
            self.encoding = encoding_of(record.unpack("<H")[0])
        elif kind == _DATE_SYSTEM:
            self.from_1904 = bool(record.unpack("<H")[0])
        elif kind in _FONT:
            record.take(14 if self.version >= 5 else 6)
            self.fonts[len(self.fonts) + (len(self.fonts) >= 4)] = self.string(record, "<B")  # there is no 4
        elif kind in _FORMAT:
            key = record.unpack("<H")[0] if self.version >= 4 else 0
            code = self.string(record, "<H" if self.version == 8 else "<B")
            self._codes[key if self.version >= 5 else len(self._codes)] = code
        elif kind in _STYLE:
            self._formats.append(record.unpack("<HH" if self.version >= 5 else "<BB"))
        elif kind == _SHEET and self.version >= 5:
            position, _, sheet_kind = record.unpack("<IBB")
            if sheet_kind != _MACRO_MODULE:
                self.sheets.append((self.string(record, "<B"), position, sheet_kind == _CHART_SHEET))
        elif kind == _PICTURES:
            self.drawings += record.data
        elif kind == _STRINGS:
            record.take(8)
            while record.position < len(record.data):
                self.strings.append(self.runs(*record.unicode(record.unpack("<H")[0])))

    def string(self, record: Record, length_layout: str) -> str:
        (length,) = record.unpack(length_layout)
        if self.version == 8:
            return record.unicode(length)[0]
        return record.take(length).decode(self.encoding, "replace")


class _SheetReader:
    def __init__(self, book: _Book, name: str) -> None:
        self.book = book
        self.sheet = Sheet(book, name)
        self._rows: defaultdict[int, dict[int, list[Span]]] = defaultdict(dict)
        self._formula = (0, 0, 0)  # the last one, whose result follows it if that is text
        self._object = 0  # the last one, whose text follows it
        self._texts: dict[int, Text] = {}
        self._chart_texts: dict[str, None] = {}

    def read(self, stream: bytes, position: int, is_chart: bool) -> None:
        for record, depth in self._own_records(stream, position):
            try:
                if record.kind not in _CELLS and record.kind != _PACKED_RUN:
                    self._other(record)
                elif depth == 1 and not is_chart:  # a chart's cells only repeat those of some sheet
                    self._cells(record)
            except struct.error:
                self._report()
        for row, cells in self._rows.items():
            self.sheet.add_row(row + 1, cells)
        for text in [*self._texts.values(), *self._chart_texts]:
            self.sheet.drawn.append(content.Paragraph([(text, "")] if isinstance(text, str) else text))
        self.sheet.write()

    def _own_records(self, stream: bytes, position: int) -> Iterator[tuple[Record, int]]:
        """The sheet's records, each with its depth: 2 is inside a chart."""
        depth = 0
        for record in records(stream, position):
            depth += (record.kind in _BEGIN) - (record.kind == _END)
            if depth <= 0:
                if record.kind == _END:
                    return
                break
            yield record, depth
        self._report()

    def _report(self) -> None:
        self.book.reading.problem(f"The sheet {self.sheet.name} is damaged or cut short", RESAVE)

    def _cells(self, record: Record) -> None:
        if record.kind == _PACKED_RUN:
            row, first = record.unpack("<HH")
            for column, (style, packed) in enumerate(struct.iter_unpack("<H4s", record.data[4:-2]), first):
                self._rows[row][column] = self.book.number_cell(packed_number(packed), style)
            return
        row, column, style = record.unpack("<HHH")
        if record.kind in _FORMULA:
            self._formula = (row, column, style)
        self._rows[row][column] = self._cell(record, style)

    def _cell(self, record: Record, style: int) -> list[Span]:
        book, kind = self.book, record.kind
        if kind == _SHARED:
            return book.shared_cell(record.unpack("<I")[0], style)
        if kind == _PACKED:
            return book.number_cell(packed_number(record.take(4)), style)
        if kind in (_LABEL, _RICH_LABEL):
            text = book.string(record, "<H")
            count, pair = ("<H", "<HH") if book.version == 8 else ("<B", "<BB")
            changes = [
                record.unpack(pair) for _ in range(record.unpack(count)[0] if kind == _RICH_LABEL else 0)
            ]
            return book.text_cell(book.runs(text, changes), style)
        if kind == _TRUTH_OR_ERROR:
            value, is_error = record.unpack("<BB")
            return book.error_cell(value) if is_error else book.truth_cell(bool(value))
        if kind in _FORMULA and record.data[12:14] == b"\xff\xff":  # its result is no number
            result, value = record.unpack("<BxB")
            return {1: book.truth_cell(bool(value)), 2: book.error_cell(value)}.get(result, [])
        return book.number_cell(record.unpack("<d")[0], style)

    def _other(self, record: Record) -> None:
        book, kind = self.book, record.kind
        if kind == _RESULT:
            row, column, style = self._formula
            self._rows[row][column] = book.text_cell(book.string(record, "<H"), style)
        elif kind == _MERGES:
            for _ in range(record.unpack("<H")[0]):
                top, bottom, left, right = record.unpack("<4H")
                self.sheet.merged.append(Area(top + 1, left, bottom + 1, right))
        elif kind in _PRINTED and len(record.data) > 1:
            self.sheet.add_printed(book.string(record, "<H" if book.version == 8 else "<B"))
        elif kind == _CHART_TEXT:
            record.take(2)
            self._chart_texts[book.string(record, "<B")] = None
        elif kind == _NOTE:
            self._note(record)
        elif kind == _LINK and (address := _WEB_ADDRESS.search(record.data)):
            row, column = record.unpack("<H2xH")
            self.sheet.add_link(row + 1, column, address[1].decode("utf-16-le", "replace"))
        elif kind == _OBJECT and book.version == 8:
            self._object = record.unpack("<6xH")[0]
        elif kind == _OBJECT:
            self._old_text_box(record)
        elif kind == _OBJECT_TEXT and record.seams:
            length, runs_size = record.unpack("<10xHH")
            record.position = record.seams[0]
            text = record.characters(length, wide=False)
            changes = [record.unpack("<HH4x") for _ in range(runs_size // 8 - 1)]
            key = -1 - len(self._texts) if self._object in self._texts else self._object
            self._texts[key] = book.runs(text, changes)

    def _old_text_box(self, record: Record) -> None:
        """Up to Excel 95 the text stands in the object, after its name and macro, each of an even size."""
        kind, macro_size, has_name = record.unpack("<4xH20xH2xH")
        if kind in (_TEXT_BOX, _BUTTON):
            record.position = 44 if self.book.version == 5 else 40
            (length,) = record.unpack("<H24x" if self.book.version == 5 else "<H20x")
            if has_name and self.book.version == 5:
                self.book.string(record, "<B")
            record.take(record.position % 2 + macro_size + macro_size % 2)
            self._texts[len(self._texts)] = record.take(length).decode(self.book.encoding, "replace")

    def _note(self, record: Record) -> None:
        row, column = record.unpack("<HH")
        if self.book.version == 8:
            text = self._texts.pop(record.unpack("<2xH")[0], "")
            self.book.comment(self.sheet, row + 1, column, self.book.string(record, "<H"), text)
        else:
            self.book.comment(self.sheet, row + 1, column, "", self.book.string(record, "<H"))
