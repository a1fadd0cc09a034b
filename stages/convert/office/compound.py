"""Writes an OLE compound file, which olefile cannot. It makes a file of a document embedded as a folder."""

import struct
from collections.abc import Mapping
from math import ceil

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_SECTOR = 512
_SLOTS = _SECTOR // 4
_SMALLEST_STREAM = 4096  # shorter ones would belong in a second system of sectors, so they are padded
_FREE, _END, _TABLE, _INDEX = -1, -2, -3, -4  # marks in the table of sectors
_STREAM, _ROOT = 2, 5
_HEADER_SLOTS = 109  # the index of the table's own sectors starts in the header


def compound_file(streams: Mapping[str, bytes]) -> bytes:
    table: list[int] = []
    sectors: list[bytes] = []

    def store(data: bytes) -> int:
        start, count = len(table), ceil(len(data) / _SECTOR)
        table.extend([*range(start + 1, start + count), _END])
        sectors.append(data.ljust(count * _SECTOR, b"\0"))
        return start

    entries = [_entry("Root Entry", _ROOT, _FREE, 1, _END, 0)]
    for number, name in enumerate(sorted(streams, key=lambda name: (len(name), name.upper())), 1):
        data = streams[name].ljust(_SMALLEST_STREAM, b"\0")
        following = number + 1 if number < len(streams) else _FREE
        entries.append(_entry(name, _STREAM, following, _FREE, store(data), len(data)))
    directory = store(b"".join(entries))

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
    places = _slots([count, directory, 0, _SMALLEST_STREAM, _END, 0, chain[0], len(rest)], 8)
    return b"".join([OLE_SIGNATURE, version, places, _slots(index[:_HEADER_SLOTS], _HEADER_SLOTS), *sectors])


def _slots(numbers: list[int], count: int) -> bytes:
    return struct.pack(f"<{count}i", *numbers, *[_FREE] * (count - len(numbers)))


def _entry(name: str, kind: int, following: int, first_child: int, start: int, size: int) -> bytes:
    encoded = name.encode("utf-16-le")[:62]
    return struct.pack(
        "<64sHBB3i36xiQ", encoded, len(encoded) + 2, kind, 1, _FREE, following, first_child, start, size
    )
