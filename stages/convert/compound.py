"""Writes an OLE compound file, which olefile cannot do.

A document embedded in such a file is a folder there. Written out as a file, it can be read like any other.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeAlias

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_SECTOR, _SMALL_SECTOR = 512, 64
_SLOTS = _SECTOR // 4
_SMALLEST_STREAM = 4096  # shorter streams go into small sectors (the format's "mini stream")
_FREE, _END, _TABLE, _INDEX = -1, -2, -3, -4  # special values in the sector table (the "FAT")
_FOLDER, _STREAM, _ROOT = 1, 2, 5
_HEADER_SLOTS = 109  # how much of the index of the table's sectors (the "DIFAT") fits in the header

Tree: TypeAlias = Mapping[str, "bytes | Tree"]


def tree_of(file: Any, path: list[str]) -> dict[str, bytes | Tree]:
    """All that lies in one folder of an `olefile.OleFileIO`."""
    folder = file.root
    for name in path:
        folder = folder.kids_dict[name.lower()]
    return {
        entry.name: bytes(file.openstream([*path, entry.name]).read())
        if entry.entry_type == _STREAM
        else tree_of(file, [*path, entry.name])
        for entry in folder.kids
    }


class _Sectors:
    """Sectors of one size, and the table that links each sector to the next of its stream."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.table: list[int] = []
        self.contents: list[bytes] = []

    def store(self, data: bytes) -> int:
        start, count = len(self.table), ceil(len(data) / self._size)
        if not count:
            return _END
        self.table += [*range(start + 1, start + count), _END]
        self.contents.append(data.ljust(count * self._size, b"\0"))
        return start


@dataclass
class _Entry:
    name: str
    kind: int
    left: int = _FREE
    right: int = _FREE
    child: int = _FREE
    start: int = 0
    size: int = 0

    def packed(self) -> bytes:
        name = self.name.encode("utf-16-le")[:62]
        links = self.left, self.right, self.child
        return struct.pack("<64sHBB3i36xiQ", name, len(name) + 2, self.kind, 1, *links, self.start, self.size)


def compound_file(tree: Tree) -> bytes:
    large, small = _Sectors(_SECTOR), _Sectors(_SMALL_SECTOR)
    entries = [root := _Entry("Root Entry", _ROOT)]

    def add_folder(folder: Tree) -> int:
        return add_entries(folder, sorted(folder, key=lambda name: (len(name), name.upper())))

    def add_entries(folder: Tree, names: list[str]) -> int:
        """Add the entries as a binary search tree, and return the number of its root."""
        if not names:
            return _FREE
        middle, number = len(names) // 2, len(entries)
        entries.append(entry := _Entry(names[middle], _FOLDER))
        if isinstance(content := folder[entry.name], bytes):
            entry.kind, entry.size = _STREAM, len(content)
            entry.start = (small if entry.size < _SMALLEST_STREAM else large).store(content)
        else:
            entry.child = add_folder(content)
        entry.left = add_entries(folder, names[:middle])
        entry.right = add_entries(folder, names[middle + 1 :])
        return number

    root.child = add_folder(tree)
    root.start, root.size = large.store(b"".join(small.contents)), len(small.table) * _SMALL_SECTOR
    small_count = ceil(len(small.table) / _SLOTS)
    small_table = large.store(_slots(small.table, small_count * _SLOTS))
    directory = large.store(b"".join(entry.packed() for entry in entries))
    return _assembled(large, [directory, 0, _SMALLEST_STREAM, small_table, small_count])


def _assembled(large: _Sectors, places: list[int]) -> bytes:
    """The whole file: header, sectors, sector table and the table's index.

    `places` are the header's fields that locate the directory and the table of small sectors.
    """
    table, sectors = large.table, large.contents
    count = len(table) // (_SLOTS - 2) + 1  # with room to list itself and its index
    index = list(range(len(table), len(table) + count))
    table += [_TABLE] * count
    rest = [index[start : start + _SLOTS - 1] for start in range(_HEADER_SLOTS, count, _SLOTS - 1)]
    chain = [*range(len(table), len(table) + len(rest)), _END]
    sectors.append(_slots(table + [_INDEX] * len(rest), count * _SLOTS))
    sectors += [
        _slots(part, _SLOTS - 1) + _slots([after], 1) for part, after in zip(rest, chain[1:], strict=True)
    ]

    version = struct.pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)  # with the byte order and the sizes of sectors
    header = _slots([count, *places, chain[0], len(rest)], 8)
    return b"".join([OLE_SIGNATURE, version, header, _slots(index[:_HEADER_SLOTS], _HEADER_SLOTS), *sectors])


def _slots(numbers: list[int], count: int) -> bytes:
    return struct.pack(f"<{count}i", *numbers, *[_FREE] * (count - len(numbers)))
