"""The records of an xls file, and the fields in one."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

_CONTINUE = 0x3C
_HEADER = struct.Struct("<HH")


class Record:
    """A record joined with its continuations, and read from left to right."""

    __slots__ = ("data", "kind", "position", "seams")

    def __init__(self, kind: int, data: bytes, seams: list[int]) -> None:
        self.kind, self.data, self.position = kind, data, 0
        self.seams = seams  # where each continuation starts

    def unpack(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self.data, self.position)
        self.position += struct.calcsize(layout)
        return values

    def take(self, size: int) -> bytes:
        self.position += size
        return self.data[self.position - size : self.position]

    def unicode(self, length: int) -> tuple[str, list[tuple[int, int]]]:
        """A string of Excel 97 and later, and the places at which its font changes."""
        if not length and self.position == len(self.data):
            return "", []
        (flags,) = self.unpack("<B")
        runs = self.unpack("<H")[0] if flags & 8 else 0
        phonetic = self.unpack("<I")[0] if flags & 4 else 0
        text = self.characters(length, wide=bool(flags & 1))
        changes = [self.unpack("<HH") for _ in range(runs)]
        self.position += phonetic
        return text, changes

    def characters(self, length: int, wide: bool) -> str:
        """Characters of one byte or two. At a seam, a byte says which kind follows."""
        units = []
        while length:
            index = bisect_right(self.seams, self.position - 1)
            if index < len(self.seams) and self.seams[index] == self.position:
                wide = bool(self.unpack("<B")[0] & 1)
                index += 1
            end = self.seams[index] if index < len(self.seams) else len(self.data)
            count = min(length, (end - self.position) >> wide)
            if count <= 0 and (end == len(self.data) or end != self.position):
                break
            chunk = self.take(count << wide)
            units.append(chunk if wide else chunk.decode("latin-1").encode("utf-16-le"))
            length -= count
        return b"".join(units).decode("utf-16-le", "replace")


def records(stream: bytes, position: int = 0) -> Iterator[Record]:
    last = len(stream) - _HEADER.size
    while position <= last:
        kind, size = _HEADER.unpack_from(stream, position)
        parts = [stream[position + 4 : position + 4 + size]]
        position += 4 + size
        seams: list[int] = []
        joined = size
        while position <= last and stream[position] == _CONTINUE and not stream[position + 1]:
            size = _HEADER.unpack_from(stream, position)[1]
            parts.append(stream[position + 4 : position + 4 + size])
            position += 4 + size
            if size:
                seams.append(joined)
            joined += size
        yield Record(kind, b"".join(parts), seams)
