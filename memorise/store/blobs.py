"""A folder of files named by their content hash. Every read is checked against the name."""

import mmap
import os
from collections.abc import Collection, Iterator, Mapping

from memorise.store.files import Stamp, remove, stamp_of, write_atomically
from memorise.store.home import make_private_folder
from stages.common.codec import content_hash
from stages.common.errors import DamagedError


class BlobFolder:
    def __init__(self, folder: str, trusted: Mapping[str, Stamp] | None = None) -> None:
        self.folder = folder
        self._trusted = trusted or {}  # blobs known to be sound while they keep these stamps

    def path(self, name: str) -> str:
        return f"{self.folder}{os.sep}{name[:2]}{os.sep}{name}"

    def __contains__(self, name: str) -> bool:
        return os.path.exists(self.path(name))

    def stamp(self, name: str) -> Stamp | None:
        try:
            return stamp_of(os.stat(self.path(name)))
        except FileNotFoundError:
            return None

    def size(self, name: str) -> int:
        return (self.stamp(name) or (0,))[0]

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
            remove(self.path(name))  # so that the next digest sees the gap and fills it
            raise self._damaged(name, "damaged")
        return data

    def view(self, name: str) -> memoryview:
        """The blob's bytes. A trusted one is memory-mapped, so recall need not read the whole index."""
        stamp = self._trusted.get(name)
        if not stamp or not stamp[0] or stamp != self.stamp(name):
            return memoryview(self.get(name))
        try:
            with open(self.path(name), "rb") as file:
                return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except FileNotFoundError:
            raise self._damaged(name, "missing") from None

    def sweep(self, sound_until_ns: int) -> set[str]:
        """The names of the undamaged blobs. Those changed since that time are checked; bad ones go."""
        sound = set()
        for entry in self._entries():
            try:
                stat = entry.stat()
                if entry.name.startswith("."):
                    continue
                if max(stat.st_ctime_ns, stat.st_mtime_ns) >= sound_until_ns or not stat.st_size:
                    self.get(entry.name)
                sound.add(entry.name)
            except (DamagedError, FileNotFoundError):
                continue
        return sound

    def prune(self, keep: Collection[str]) -> None:
        """Delete every other blob, and what killed writers left behind."""
        for entry in self._entries():
            if entry.name not in keep:
                remove(entry.path)

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        if os.path.isdir(self.folder):
            for shelf in list(os.scandir(self.folder)):
                if shelf.is_dir():
                    yield from list(os.scandir(shelf.path))

    def _damaged(self, name: str, state: str) -> DamagedError:
        return DamagedError(f"{self.path(name)} is {state}. Run `memorise digest` to restore it.")
