"""A project's blobs: its packs, and the catalog that says where each blob lies.

The catalog is a checksum, a line of JSON (`_Head`), and the places in the order of their names, so a
reader finds one without decoding the rest. It only spares work: it can be made again from the packs.
"""

import contextlib
import mmap
import os
import sys
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from weakref import WeakValueDictionary

import msgspec

from memorise.store.files import Stamp, erase, remove, stamp_at, write_atomically
from memorise.store.home import Project, make_private_folder
from memorise.store.packs import PLACE, SUFFIX, SUSPECT, Packs, Place, mapped_blob, place_of
from memorise.store.records import FORMAT

_NAME_BYTES = 20
_CHECK_BYTES = 4
_MAPPED_BYTES = 16_000  # a smaller blob is read and checked
_SMALL_PACK_BYTES = 100_000  # each digest leaves a few small packs, which are joined
_MOST_SMALL_PACKS = 16  # when there are more than this many
_MANY_MAPS = 128


class _Head(msgspec.Struct):
    format: int = FORMAT
    packs: dict[int, Stamp] = {}  # taken when each was known to be sound
    losses: str = ""  # changes whenever a blob turns out to be lost
    pruned: bool = False  # nothing has been added since


class Store(Packs):
    """Anyone may read. Only the holder of the project's lock may write, after `open`."""

    def __init__(self, project: Project) -> None:
        super().__init__(project.packs)
        self._path = project.catalog
        self._head, self._data, self._start = self._read()
        self._is_open = self._changed = False
        self._maps: WeakValueDictionary[int, mmap.mmap] = WeakValueDictionary()

    @property
    def losses(self) -> str:
        return self._head.losses

    @property
    def is_pruned(self) -> bool:
        return self._head.pruned and not self.added

    def find(self, name: str) -> bytes | None:
        if not self._data or name in self.places:
            return self.places.get(name)
        data, wanted, starts = self._data, bytes.fromhex(name), self._starts()
        number = bisect_left(starts, wanted, key=lambda at: data[at : at + _NAME_BYTES])
        at = starts.start + number * PLACE.size
        return data[at : at + PLACE.size] if number < len(starts) and data.startswith(wanted, at) else None

    def load(self) -> dict[str, bytes]:
        """Decode every place, which pays when many are to be looked up."""
        if self._data:
            data, size = self._data, PLACE.size
            known = {data[at : at + _NAME_BYTES].hex(): data[at : at + size] for at in self._starts()}
            self.places.update(known | self.places)
            self._data = b""
        return self.places

    def size(self, name: str) -> int:
        return place_of(packed).size if (packed := self.find(name)) else 0

    def disk_bytes(self, names: Iterable[str]) -> int:
        return sum(place_of(packed).span for packed in map(self.load().get, names) if packed)

    def view(self, name: str) -> memoryview:
        """The blob's bytes. While its pack is as it was written, a large one is mapped, not read."""
        place = self._place(name)
        blob = None
        if place.size >= _MAPPED_BYTES and self._is_trusted(place.pack):
            pack = self._maps.get(place.pack)
            if pack is None or len(pack) < place.offset + place.span:
                pack = self._maps[place.pack] = self._map(place.pack)
            blob = mapped_blob(pack, place)
        return memoryview(self.get(name)) if blob is None else blob

    def is_unchanged(self) -> bool:
        """Whether what is mapped can still be relied on."""
        return all(map(self._is_trusted, list(self._maps)))

    def open(self, check_all: bool = False) -> None:
        """Check the packs that changed or that a killed digest left, and forget the blobs that are lost."""
        self._head, self._data, self._start = self._read()  # another digest may have run since
        self.places.clear()
        if self._data[:_CHECK_BYTES] != _check(memoryview(self._data)[_CHECK_BYTES:]):
            self._head, self._data, self._changed = _Head(losses=os.urandom(8).hex()), b"", True
        stamps, suspects = self._stamps(), self._listed(SUSPECT)
        doubtful = {
            pack
            for pack in stamps.keys() | self._head.packs.keys() | suspects
            if check_all or pack in suspects or stamps.get(pack) != self._head.packs.get(pack)
        }
        self._is_open = True
        if doubtful:
            before = self.load()
            self.places = {name: at for name, at in before.items() if place_of(at).pack not in doubtful}
            for pack in doubtful & stamps.keys():
                self.places |= {packed[:_NAME_BYTES].hex(): packed for packed in self._sound_places(pack)}
            losses = os.urandom(8).hex() if before.keys() - self.places.keys() else self.losses
            self._head, self._changed = _Head(packs=stamps, losses=losses), True
        self.save()
        for pack in suspects:
            remove(self.path(pack, SUSPECT))

    def note(self, places: list[bytes]) -> None:
        """Take in the blobs that a worker wrote."""
        self.added += places
        for packed in places:
            self.places[packed[:_NAME_BYTES].hex()] = packed

    def save(self, *, durable: bool = False, pruned: bool = False) -> None:
        """Let readers find what was added. With `durable`, that survives a power cut."""
        if not (self._changed or self.added or pruned):
            return
        self.seal()
        for pack in {PLACE.unpack(packed)[1] for packed in self.added}:
            if durable:
                with open(self.path(pack), "ab") as file:
                    os.fsync(file.fileno())
            if stamp := stamp_at(self.path(pack)):
                self._head.packs[pack] = stamp
        self._head.pruned = pruned
        data = b"".join([msgspec.json.encode(self._head), b"\n", *sorted(self.load().values())])
        make_private_folder(self.folder)
        write_atomically(self._path, _check(data) + data)
        self.added, self._changed = [], False

    def unprune(self) -> None:
        """Save, noting that blobs are falling out of use, in case the digest is killed before `prune`."""
        self._changed |= self._head.pruned
        self.save()

    def prune(self, keep: Iterable[str]) -> None:
        """Take every other blob off the disk, by copying the rest of its pack to a new one."""
        self.save()
        for name in self.load().keys() - keep:
            del self.places[name]
        places = list(PLACE.iter_unpack(b"".join(self.places.values())))
        used: defaultdict[int, int] = defaultdict(int)
        for _, pack, _, span, _ in places:
            used[pack] += span
        sizes = {pack: stamp[0] for pack, stamp in self._stamps().items()}
        going = {pack for pack, size in sizes.items() if used[pack] != size or not size}
        small = {pack for pack, size in sizes.items() if size < _SMALL_PACK_BYTES}
        going |= small if len(small) > _MOST_SMALL_PACKS else set()
        self.copy(sorted((Place._make(place) for place in places if place[1] in going), key=itemgetter(1, 2)))
        for pack in going:
            self._head.packs.pop(pack, None)
        self.save(durable=True, pruned=True)  # a pack that is not listed is checked and pruned again
        for pack in going:
            erase(self.path(pack))

    def _read(self) -> tuple[_Head, bytes, int]:
        """The catalog's head, its bytes, and where the places start in them."""
        with contextlib.suppress(FileNotFoundError, ValueError), open(self._path, "rb") as file:
            data = file.read()
            start = data.index(b"\n", _CHECK_BYTES) + 1
            return msgspec.json.decode(data[_CHECK_BYTES:start], type=_Head), data, start
        return _Head(), b"", 0

    def _starts(self) -> range:
        return range(self._start, len(self._data) - PLACE.size + 1, PLACE.size)

    def _is_trusted(self, pack: int) -> bool:
        if self._is_open and pack not in self._head.packs:  # this digest wrote it
            return True
        return pack in self._head.packs and stamp_at(self.path(pack)) == self._head.packs[pack]

    def _map(self, pack: int) -> mmap.mmap:
        if len(self._maps) == _MANY_MAPS and sys.platform != "win32":
            import resource

            # Each map holds a file open, and the usual allowance is as low as 256.
            allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            with contextlib.suppress(ValueError, OSError):
                wanted = 10_000 if most == resource.RLIM_INFINITY else most
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
        with open(self.path(pack), "rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def _listed(self, suffix: str) -> set[int]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return {int(name[:8], 16) for name in names if name[8:] == suffix}

    def _stamps(self) -> dict[int, Stamp]:
        return {pack: stamp for pack in self._listed(SUFFIX) if (stamp := stamp_at(self.path(pack)))}


def _check(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)
