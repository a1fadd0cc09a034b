"""A file for each blob, named by its content hash: how format 1 kept them, and how the notes' cache does."""

import mmap
import os
from collections.abc import Collection, Iterable, Iterator, Mapping

from memorise.store.files import Stamp, remove, stamp_at, write_atomically
from memorise.store.home import make_private_folder
from stages.common.codec import content_hash
from stages.common.errors import DamagedError


class BlobFolder:
    def __init__(self, folder: str, trusted: Mapping[str, Stamp] | None = None) -> None:
        self.folder = folder
        self._trusted = trusted or {}  # blobs known to be sound while they keep these stamps
        self._mapped: set[str] = set()

    def path(self, name: str) -> str:
        return f"{self.folder}{os.sep}{name[:2]}{os.sep}{name}"

    def __contains__(self, name: str) -> bool:
        return os.path.exists(self.path(name))

    def names(self) -> list[str]:
        return [entry.name for entry in self._entries() if not entry.name.startswith(".")]

    def disk_bytes(self, names: Iterable[str]) -> int:
        return sum((stamp_at(self.path(name)) or (0,))[0] for name in names)

    def put(self, data: bytes) -> str:
        name = content_hash(data)
        if name not in self:
            try:
                write_atomically(self.path(name), data)
            except FileNotFoundError:
                make_private_folder(os.path.dirname(self.path(name)))
                write_atomically(self.path(name), data)
        return name

    def get(self, name: str) -> bytes:
        try:
            with open(self.path(name), "rb", buffering=0) as file:
                data = file.readall()
        except FileNotFoundError:
            raise self._damaged(name, "missing") from None
        if content_hash(data) != name:
            remove(self.path(name))  # so that the gap is seen and filled
            raise self._damaged(name, "damaged")
        return data

    def view(self, name: str) -> memoryview:
        """The blob's bytes. A trusted one is memory-mapped, so recall need not read the whole index."""
        if not self._is_trusted(name):
            return memoryview(self.get(name))
        self._mapped.add(name)
        with open(self.path(name), "rb") as file:
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    def is_unchanged(self) -> bool:
        """Whether what is mapped can still be relied on."""
        return all(map(self._is_trusted, list(self._mapped)))

    def prune(self, keep: Collection[str]) -> None:
        """Delete every other blob, and what killed writers left behind."""
        for entry in self._entries():
            if entry.name not in keep:
                remove(entry.path)

    def _is_trusted(self, name: str) -> bool:
        stamp = self._trusted.get(name)
        return bool(stamp and stamp[0] and stamp == stamp_at(self.path(name)))

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        if os.path.isdir(self.folder):
            for shelf in list(os.scandir(self.folder)):
                if shelf.is_dir():
                    yield from list(os.scandir(shelf.path))

    def _damaged(self, name: str, state: str) -> DamagedError:
        return DamagedError(f"{self.path(name)} is {state}. Run `memorise digest` to restore it.")
