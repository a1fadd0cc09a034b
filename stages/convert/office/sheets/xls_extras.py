"""What xlrd skips in an xls file: text boxes, the titles in charts, headers, footers and pictures."""

import struct
from collections.abc import Iterator
from typing import Any

from stages.common.document import Look
from stages.convert.office.sheets.excel import ExcelBook, Text, paragraph_of
from stages.convert.office.sheets.sheet import BOXES, Sheet

# Record types, after [MS-XLS] 2.3. Each version of Excel has its own for the beginning of a sheet.
_BEGIN, _END, _CONTINUE = (0x809, 0x409, 0x209, 0x09), 0x0A, 0x3C
_PASSWORD, _SHEET, _PICTURES = 0x2F, 0x85, 0xEB
_HEADER, _FOOTER, _OBJECT, _OBJECT_TEXT, _CHART_TEXT = 0x14, 0x15, 0x5D, 0x1B6, 0x100D
_WORKSHEET, _MACRO_MODULE = 0, 6  # kinds of sheet
_TEXT_BOX, _BUTTON, _CHECK_BOX, _OPTION, _COMMENT = 6, 7, 11, 12, 25  # kinds of object
_BOX_STATES = (0x0A, 0x12)  # parts of an object. LibreOffice fills in the first, and Excel the second
_EXCEL_5, _EXCEL_97 = 50, 80  # as xlrd numbers the versions


class Extras:
    def __init__(self, stream: bytes) -> None:
        self.stream = stream
        self.is_encrypted = False
        self.drawings = b""
        self._sheets: list[bytes] = []
        for kind, parts in _records(stream, 0):
            if kind == _PASSWORD:
                self.is_encrypted = True
            elif kind == _SHEET:
                self._sheets.append(parts[0])
            elif kind == _PICTURES:
                self.drawings += b"".join(parts)

    def sheets(self, source: Any) -> list[tuple[str, int, bool]]:
        """Each sheet's name, position in the stream, and whether it has cells. `source` is xlrd's book."""
        if source.biff_version < _EXCEL_5:
            return [(name, 0, True) for name in source.sheet_names()]
        return [
            (_string(record[6:], 1, source), int.from_bytes(record[:4], "little"), record[5] == _WORKSHEET)
            for record in self._sheets
            if record[5] != _MACRO_MODULE
        ]

    def add_to(self, sheet: Sheet, position: int, book: ExcelBook, source: Any) -> None:
        texts: list[Text] = []
        chart_texts: list[Text] = []
        is_comment = False  # whether the last object was one; an object's text follows it
        box: list[tuple[str, Look | None]] = []  # if it was a check box: its state, and then its caption
        for kind, (data, *continued) in _records(self.stream, position):
            if kind in (_HEADER, _FOOTER) and len(data) > 1:
                sheet.add_printed(_string(data, 2 if source.biff_version >= _EXCEL_97 else 1, source))
            elif kind == _CHART_TEXT and (title := _string(data[2:], 1, source)) not in chart_texts:
                chart_texts.append(title)
            elif kind == _OBJECT and source.biff_version < _EXCEL_97:
                texts.append(_old_text_box(data, source))
            elif kind == _OBJECT:
                is_comment = data[4] == _COMMENT
                box = _box(data)
                texts.append(box)
            elif kind == _OBJECT_TEXT and not is_comment:
                text = book.runs(*_object_text(data, continued))
                if box:
                    box += paragraph_of(text).runs
                else:
                    texts.append(text)
        for text in filter(None, texts + chart_texts):
            sheet.drawn.append(paragraph_of(text))


def _records(stream: bytes, position: int) -> Iterator[tuple[int, list[bytes]]]:
    """The records of the sheet that begins here, its charts included: type, then data and continuations."""
    depth, kind = 0, 0
    parts: list[bytes] = []
    while position + 4 <= len(stream):
        next_kind, size = struct.unpack_from("<HH", stream, position)
        if next_kind != _CONTINUE:
            if parts:
                yield kind, parts
            kind, parts = next_kind, []
            depth += (kind in _BEGIN) - (kind == _END)
            if depth <= 0:
                return
        parts.append(stream[position + 4 : position + 4 + size])
        position += 4 + size


def _string(data: bytes, length_size: int, source: Any) -> str:
    """A string that starts with its length, which takes `length_size` bytes."""
    length, rest = int.from_bytes(data[:length_size], "little"), data[length_size:]
    if source.biff_version >= _EXCEL_97:
        return _characters(rest, length)
    return rest[:length].decode(source.encoding, "replace")


def _characters(data: bytes, most: int) -> str:
    """From Excel 97 on, a first byte says whether each character takes one byte or two."""
    if data and data[0] & 1:
        return data[1 : 1 + 2 * most].decode("utf-16-le", "replace")
    return data[1 : 1 + most].decode("latin-1")


def _object_text(data: bytes, continued: list[bytes]) -> tuple[str, list[tuple[int, int]]]:
    """A text box's text and the places where its font changes. Both are in the record's continuations."""
    length, changes_size = struct.unpack_from("<10xHH", data)
    text, parts = "", iter(continued)
    while (missing := length - len(text.encode("utf-16-le")) // 2) and (part := next(parts, None)):
        text += _characters(part, missing)
    changes = b"".join(parts)[: max(changes_size - 8, 0)]  # the last entry only marks the end
    return text, list(struct.iter_unpack("<HH4x", changes))


def _box(data: bytes) -> list[tuple[str, Look | None]]:
    """The state of an object that is a check box or an option button."""
    if data[4] not in (_CHECK_BOX, _OPTION):
        return []
    position, ticked = 0, False
    while position + 6 <= len(data):
        kind, size, state = struct.unpack_from("<3H", data, position)
        ticked = state == 1 if kind in _BOX_STATES else ticked
        position += 4 + size
    return [(f"{BOXES[ticked]} ", None)]


def _old_text_box(data: bytes, source: Any) -> str:
    """Up to Excel 95 the text is in the object itself, after a name and a macro, each padded to even size."""
    kind, macro_size, has_name = struct.unpack_from("<4xH20xH2xH", data)
    if kind not in (_TEXT_BOX, _BUTTON):
        return ""
    is_excel_5 = source.biff_version >= _EXCEL_5
    (length,) = struct.unpack_from("<H", data, 44 if is_excel_5 else 40)
    start = 70 if is_excel_5 else 62
    if has_name and is_excel_5:
        start += 1 + data[start]
    start += start % 2 + macro_size + macro_size % 2
    return data[start : start + length].decode(source.encoding, "replace")
