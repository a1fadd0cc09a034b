"""Pack files: blobs laid end to end, each after a header with its name. A finished pack never changes.

Every process appends to packs of its own, so writers need no lock. The headers make each pack describe
itself: whatever is lost or damaged, the blobs that are still sound can be found again.
"""

import contextlib
import mmap
import os
import struct
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from memorise.store.home import make_private_folder
from stages.common.codec import content_hash
from stages.common.errors import DamagedError

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

SUFFIX = ".pack"
SUSPECT = ".suspect"  # beside a pack in which a bad blob was met, so that the next digest checks it
_MAGIC = b"\x89mb"
_HEADER = struct.Struct("<3s?20sQ")  # magic, whether compressed, name, stored length
_ALIGNMENT = 8  # so that mapped arrays can be used where they lie
# Deleting a blob rewrites its pack, so packs are small, and a large blob has one to itself.
_PACK_BYTES = 1_000_000
_LARGE_BYTES = 500_000
PLACE = struct.Struct("<20sIIQQ")


class Place(NamedTuple):
    """Where a blob lies. It is kept, and sent between processes, packed by PLACE."""

    name: bytes
    pack: int
    offset: int
    span: int  # the bytes that it takes there, with its header
    size: int  # its own length


def place_of(packed: bytes) -> Place:
    return Place._make(PLACE.unpack(packed))


class Packs:
    """Reads the blobs whose `places` it is told, and adds new ones. `get` checks what it reads."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.places: dict[str, bytes] = {}
        self.added: list[bytes] = []  # the places of the blobs that this object wrote
        self._pack, self._end = 0, 0

    def path(self, pack: int, suffix: str = SUFFIX) -> str:
        return f"{self.folder}{os.sep}{pack:08x}{suffix}"

    def find(self, name: str) -> bytes | None:
        return self.places.get(name)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def get(self, name: str) -> bytes:
        place = self._place(name)
        try:
            record = self._record(place)
        except FileNotFoundError:
            raise self._damaged(f"{self.path(place.pack)} is missing") from None
        data = _checked(*record)
        if data is None or not record[0].startswith(place.name, len(_MAGIC) + 1):
            with contextlib.suppress(OSError):
                open(self.path(place.pack, SUSPECT), "wb").close()
            raise self._damaged(f"{self.path(place.pack)} is damaged")
        return data

    def put(self, data: bytes, compress: bool = False) -> str:
        """A compressed blob cannot be mapped."""
        name = content_hash(data)
        if name not in self:
            smaller = zstd.compress(data, 1) if compress else data
            stored = smaller if len(smaller) < 0.9 * len(data) else data
            header = _HEADER.pack(_MAGIC, stored is not data, bytes.fromhex(name), len(stored))
            self._append(
                [(bytes.fromhex(name), len(data), [header, stored, bytes(-len(stored) % _ALIGNMENT)])]
            )
        return name

    def copy(self, places: list[Place]) -> None:
        """Move blobs, as they are, to new packs. This is quick if they come pack by pack."""
        self.seal()
        for pack, group in groupby(places, lambda place: place.pack):
            with open(self.path(pack), "rb") as file:
                whole = file.read()
            self._append(
                [(p.name, p.size, [whole[p.offset : p.offset + p.span].ljust(p.span)]) for p in group]
            )

    def seal(self) -> None:
        """Write no more to the present pack."""
        self._end = 0

    def _place(self, name: str) -> Place:
        if packed := self.find(name):
            return place_of(packed)
        raise self._damaged(f"{name} is missing from {self.folder}")

    def _record(self, place: Place) -> tuple[bytes, bytes]:
        """A blob's header and stored bytes, unchecked."""
        with open(self.path(place.pack), "rb") as file:
            file.seek(place.offset)
            header = file.read(_HEADER.size).ljust(_HEADER.size)
            most = os.fstat(file.fileno()).st_size  # a garbled length must not ask for all memory
            return header, file.read(min(_HEADER.unpack(header)[3], most))

    def _append(self, blobs: list[tuple[bytes, int, list[bytes]]]) -> None:
        """Each blob is its name, its size, and what is written for it."""
        spans = [sum(map(len, parts)) for _, _, parts in blobs]
        is_large = max(spans) >= _LARGE_BYTES
        offset = 0 if is_large or self._end + sum(spans) > _PACK_BYTES else self._end
        if not offset:
            make_private_folder(self.folder)
            self._pack = self._unused_number()
        self.seal()  # should the write fail halfway
        try:
            with open(self.path(self._pack), "ab" if offset else "xb", opener=_private) as file:
                file.writelines(part for _, _, parts in blobs for part in parts)
        except OSError as error:
            error.filename = self.path(self._pack)
            raise
        for (name, size, _), span in zip(blobs, spans, strict=True):
            packed = self.places[name.hex()] = PLACE.pack(name, self._pack, offset, span, size)
            self.added.append(packed)
            offset += span
        self._end = 0 if is_large else offset

    def _unused_number(self) -> int:
        while os.path.exists(self.path(number := int.from_bytes(os.urandom(4)))):
            pass
        return number

    def _sound_places(self, pack: int) -> Iterator[bytes]:
        """Those of the undamaged blobs in a pack."""
        with open(self.path(pack), "rb") as file:
            whole = file.read()
        at = whole.find(_MAGIC)
        while 0 <= at <= len(whole) - _HEADER.size:
            header, start = whole[at : at + _HEADER.size], at + _HEADER.size
            _, _, name, length = _HEADER.unpack(header)
            data = _checked(header, whole[start : start + length])
            if data is not None:
                yield PLACE.pack(name, pack, at, _span(length), len(data))
            at = whole.find(_MAGIC, at + 1 if data is None else start + length)

    def _damaged(self, what: str) -> DamagedError:
        return DamagedError(f"{what}. Run `memorise digest` to restore it.")


def mapped_blob(pack: mmap.mmap, place: Place) -> memoryview | None:
    """The blob where it lies, if the header there says that it is that blob, uncompressed."""
    start = place.offset + _HEADER.size
    if pack[place.offset : start] != _HEADER.pack(_MAGIC, False, place.name, place.size):
        return None
    return memoryview(pack)[start : start + place.size] if start + place.size <= len(pack) else None


def _checked(header: bytes, stored: bytes) -> bytes | None:
    magic, is_compressed, name, _ = _HEADER.unpack(header)
    try:
        data: bytes = zstd.decompress(stored) if is_compressed else stored
    except zstd.ZstdError:
        return None
    return data if magic == _MAGIC and content_hash(data) == name.hex() else None


def _span(length: int) -> int:
    return _HEADER.size + length + -length % _ALIGNMENT


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
