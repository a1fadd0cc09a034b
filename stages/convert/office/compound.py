"""Writes an OLE compound file, which olefile cannot. It makes a file of a document embedded as a folder."""

import struct
from collections.abc import Mapping

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_SECTOR = 4096
_FREE, _END, _TABLE = -1, -2, -3  # marks in the table of sectors
_STREAM, _ROOT = 2, 5
_HEADER_SLOTS = 109  # for sectors of that table, which is enough for 450 MB


def compound_file(streams: Mapping[str, bytes]) -> bytes:
    """Streams are padded to whole sectors, which spares a second table for the small ones."""
    table: list[int] = []
    sectors: list[bytes] = []

    def store(data: bytes) -> tuple[int, int]:
        start, count = len(table), max(-(-len(data) // _SECTOR), 1)
        table.extend([*range(start + 1, start + count), _END])
        sectors.append(data.ljust(count * _SECTOR, b"\0"))
        return start, max(len(data), _SECTOR)

    names = sorted(streams, key=lambda name: (len(name), name.upper()))
    entries = [_entry("Root Entry", _ROOT, _FREE, 1, _END, 0)]
    for index, name in enumerate(names, 1):
        following = index + 1 if index < len(names) else _FREE
        entries.append(_entry(name, _STREAM, following, _FREE, *store(streams[name])))
    directory, size = store(b"".join(entries))
    first, count = len(table), len(table) // (_SECTOR // 4 - 1) + 1
    table += [_TABLE] * count
    slots = [*range(first, first + count), *[_FREE] * (_HEADER_SLOTS - count)]
    header = struct.pack(
        f"<8s16x5H6x9i{len(slots)}i",
        *(OLE_SIGNATURE, 0x3E, 4, 0xFFFE, 12, 6),  # version 4, byte order, and the sizes of sectors
        *(-(-size // _SECTOR), count, directory, 0, _SECTOR, _END, 0, _END, 0),
        *slots,
    )
    packed_table = struct.pack(f"<{len(table)}i", *table).ljust(count * _SECTOR, b"\xff")
    return b"".join([header.ljust(_SECTOR, b"\0"), *sectors, packed_table])


def _entry(name: str, kind: int, following: int, first_child: int, start: int, size: int) -> bytes:
    encoded = name.encode("utf-16-le")[:62]
    return struct.pack(
        "<64sHBB3i36xiQ", encoded, len(encoded) + 2, kind, 1, _FREE, following, first_child, start, size
    )
