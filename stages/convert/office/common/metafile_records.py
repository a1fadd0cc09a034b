"""What the records of a metafile draw: EMF and WMF, after [MS-EMF] and [MS-WMF], and LibreOffice's SVM."""

import heapq
import struct
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_OPAQUE_OR_CLIPPED, _GLYPH_NUMBERS, _NO_RECTANGLE, _ONE_BYTE = 0x6, 0x10, 0x100, 0x200  # options of a text


class Font(NamedTuple):
    name: str = ""
    encoding: str = "cp1252"
    height: int = 0


class Text(NamedTuple):
    text: str | None  # None where only the numbers of a font's glyphs are stored
    font: Font = Font()
    x: float = 0
    y: float = 0
    width: float = 0  # 0 where it is not known


Drawn = Text | bytes  # the bytes are a bitmap without its file header


def emf(data: bytes, charsets: Mapping[int, str]) -> Iterator[Drawn]:
    fonts: dict[int, Font] = {}
    font, position, has_text = Font(), 0, False
    newer: list[Text] = []  # EMF+ records, which most files repeat as plain ones
    while position < len(data):
        kind, size = struct.unpack_from("<II", data, position)
        record = _record(data, position, size, 8)
        position += size
        if kind == 14:  # EOF
            break
        if kind == 82:  # EXTCREATEFONTINDIRECTW
            slot, height, charset, name = struct.unpack_from("<8xIi19xB4x64s", record)
            fonts[slot] = _font(name.decode("utf-16-le", "replace"), charset, height, charsets)
        elif kind == 40:  # DELETEOBJECT
            fonts.pop(struct.unpack_from("<8xI", record)[0], None)
        elif kind == 37:  # SELECTOBJECT
            font = fonts.get(struct.unpack_from("<8xI", record)[0], font)
        elif kind in (83, 84, 108):  # EXTTEXTOUTA, EXTTEXTOUTW, SMALLTEXTOUT
            has_text = True
            yield _small_text(record, font) if kind == 108 else _emf_text(record, font, wide=kind == 84)
        elif kind in (76, 77, 80, 81):  # BITBLT, STRETCHBLT, SETDIBITSTODEVICE, STRETCHDIBITS
            head, head_size, bits, bits_size = struct.unpack_from("<4I", record, 84 if kind < 80 else 48)
            yield record[head : head + head_size] + record[bits : bits + bits_size]
        elif kind == 70 and record[12:16] == b"EMF+":  # COMMENT
            newer += _emf_plus(record)
    if not has_text:
        yield from newer


def _emf_text(record: bytes, font: Font, wide: bool) -> Text:
    x, y, count, start, options, advances = struct.unpack_from("<36xiiIII16xI", record)
    if options & _GLYPH_NUMBERS:
        return Text(None if count > 1 else "")
    text = record[start : start + (count << wide)].decode("utf-16-le" if wide else font.encoding, "replace")
    return Text(text, font, x, y, _total(record[advances : advances + 4 * count], "<i") if advances else 0)


def _small_text(record: bytes, font: Font) -> Text:
    x, y, count, options = struct.unpack_from("<8xiiII", record)
    start, wide = 36 if options & _NO_RECTANGLE else 52, not options & _ONE_BYTE
    text = record[start : start + (count << wide)].decode("utf-16-le" if wide else "latin-1", "replace")
    return Text(None if options & _GLYPH_NUMBERS else text, font, x, y)


def _emf_plus(comment: bytes) -> Iterator[Text]:
    position = 16
    while position + 12 <= len(comment):
        kind, size = struct.unpack_from("<H2xI", comment, position)
        record = comment[position : position + size]
        position += max(size, 12)
        if kind == 0x401C:  # DrawString
            count, x, y = struct.unpack_from("<20xIff", record)
            yield Text(record[40 : 40 + 2 * count].decode("utf-16-le", "replace"), Font(), x, y)
        elif kind == 0x4036:  # DrawDriverString
            options, count = struct.unpack_from("<16xI4xI", record)
            yield Text(record[28 : 28 + 2 * count].decode("utf-16-le", "replace") if options & 1 else None)


def wmf(data: bytes, charsets: Mapping[int, str]) -> Iterator[Drawn]:
    objects: dict[int, Font | None] = {}  # fonts, pens and brushes each take the lowest free slot
    free: list[int] = []
    font, position = Font(), 18 if data[1] == 0 else 40  # a header for placing it may come first
    while position < len(data):
        words, kind = struct.unpack_from("<IH", data, position)
        if not kind:
            break
        record = _record(data, position, 2 * words, 6)[6:]
        position += 2 * words
        if kind == 0x2FB:  # CREATEFONTINDIRECT
            height, charset = struct.unpack_from("<h11xB", record)
            created = _font(record[18:50].decode("latin-1"), charset, height, charsets)
            objects[heapq.heappop(free) if free else len(objects)] = created
        elif kind in (0xF7, 0x142, 0x1F9, 0x2FA, 0x2FC, 0x6FF):  # the other CREATE records
            objects[heapq.heappop(free) if free else len(objects)] = None
        elif kind == 0x1F0 and (slot := int.from_bytes(record[:2], "little")) in objects:  # DELETEOBJECT
            heapq.heappush(free, slot)
        elif kind == 0x12D:  # SELECTOBJECT
            font = objects.get(int.from_bytes(record[:2], "little")) or font
        elif kind in (0x521, 0xA32):  # TEXTOUT, EXTTEXTOUT
            yield _wmf_text(record, font, extended=kind == 0xA32)
        elif start := {0x940: 16, 0xB41: 20, 0xD33: 18, 0xF43: 22}.get(kind):  # the DIB records
            yield record[start:]


def _wmf_text(record: bytes, font: Font, extended: bool) -> Text:
    if extended:
        y, x, count, options = struct.unpack_from("<hhHH", record)
        start = 16 if options & _OPAQUE_OR_CLIPPED else 8
        width = _total(record[start + count + count % 2 :][: 2 * count], "<h")
    else:
        (count,), start, width = struct.unpack_from("<H", record), 2, 0
        y, x = struct.unpack_from("<hh", record, start + count + count % 2)
    return Text(record[start : start + count].decode(font.encoding, "replace"), font, x, y, width)


def svm(data: bytes, charsets: Mapping[int, str]) -> Iterator[Drawn]:
    font, position = Font(), 12 + struct.unpack_from("<8xI", data)[0]
    while position < len(data):
        kind, version, size = struct.unpack_from("<HHI", data, position)
        record = _record(data, position, size + 8, 8)[8:]
        position += size + 8
        if kind == 138:  # FONT
            font = Font(record[8 : 8 + struct.unpack_from("<6xH", record)[0]].decode("latin-1"))
        elif kind in (112, 113, 114) and version > 1:  # TEXT, TEXTARRAY, STRETCHTEXT
            yield _svm_text(record, font, kind)
        elif 116 <= kind <= 121 and record.startswith(b"BM"):  # the BMP actions
            yield record[14:]


def _svm_text(record: bytes, font: Font, kind: int) -> Text:
    """A place, the text in some encoding, the part of it that is drawn, and the text in Unicode."""
    x, y, count = struct.unpack_from("<iiH", record)
    is_wide = record[10:12] == b"\0\0"  # then its count has four bytes
    position = (12 + 2 * count if is_wide else 10 + count) + 4 * (kind == 114)
    start, length = struct.unpack_from("<HH", record, position)
    position += 4
    if kind == 113:
        position += 4 + 4 * struct.unpack_from("<I", record, position)[0]
    units = record[position + 2 :][: 2 * struct.unpack_from("<H", record, position)[0]]
    return Text(units[2 * start : 2 * (start + length)].decode("utf-16-le", "replace"), font, x, y)


def _record(data: bytes, position: int, size: int, smallest: int) -> bytes:
    if not smallest <= size <= len(data) - position:
        raise struct.error("a record of an impossible size")
    return data[position : position + size]


def _font(name: str, charset: int, height: int, charsets: Mapping[int, str]) -> Font:
    return Font(name.partition("\0")[0], charsets.get(charset, "cp1252"), abs(height))


def _total(numbers: bytes, layout: str) -> int:
    whole = numbers[: len(numbers) - len(numbers) % struct.calcsize(layout)]
    return sum(number for (number,) in struct.iter_unpack(layout, whole))
