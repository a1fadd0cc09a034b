"""The content hashes of files, read again only when a file's size, times or inode have changed."""

import os

from memorise.store.files import Stamp, hash_file, is_settled, path_to_text, stamp_of, write_atomically
from memorise.store.records import compressed, pack, read_if_sound


class FileHashes:
    """A file is hashed once in a digest, so every step agrees on its content even if it is edited."""

    def __init__(self, cache: str | None = None) -> None:
        self._cache = cache
        self._stored = (cache and read_if_sound(cache, dict[str, tuple[Stamp, str]])) or {}
        self._settled: dict[str, tuple[Stamp, str]] = {}
        self._seen: dict[str, str] = {}
        self.errors: dict[str, OSError] = {}
        self.stamps: dict[str, Stamp] = {}  # those that the listing took, which spare a second stat
        self.sizes: dict[str, int] = {}

    def of(self, path: str, largest: float = float("inf")) -> str:
        """The hash, or "" with the cause in `errors`. A file over `largest` bytes is not read."""
        if path not in self._seen:
            try:
                self._seen[path] = self._look(path, largest)
            except OSError as error:
                self.fail(path, error)
        return self._seen[path]

    def correct(self, path: str, content: str) -> None:
        """The file turned out to have other content when it was read, or has just been written."""
        self._seen[path] = content
        self._settled.pop(path_to_text(path), None)

    def fail(self, path: str, error: OSError) -> None:
        self.correct(path, "")
        self.errors[path] = error

    def forget(self) -> None:
        self._stored, self._settled, self._seen = {}, {}, {}

    def save(self) -> None:
        if self._cache and self._settled != self._stored:
            write_atomically(self._cache, compressed(pack(self._settled)))

    def _look(self, path: str, largest: float) -> str:
        stamp, key = self.stamps.get(path) or stamp_of(os.stat(path)), path_to_text(path)
        self.sizes[path] = stamp[0]
        if stamp[0] > largest:
            return f"{stamp[0]} bytes"
        known = self._stored.get(key)
        if known and known[0] == stamp:
            self._settled[key] = known
            return known[1]
        settled, content = is_settled(stamp), hash_file(path)
        if settled:
            self._settled[key] = stamp, content
        return content
