"""A stage's cache: job key -> result. Each result is appended as it arrives, so a killed run resumes."""

import contextlib
import zlib
from collections.abc import Iterable
from typing import IO

import msgspec

from memorise.build.jobs import Result
from memorise.store.files import write_atomically
from memorise.store.records import pack, unpack
from stages.common.errors import DamagedError

_FORMAT = 1  # notes keep such files too, and every release reads those
_LINE = msgspec.json.Decoder(tuple[str, Result])


class ResultCache:
    """The file's first line holds the last finished run's results; each later line, one added since."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._results: dict[str, Result] = {}
        self._used: dict[str, Result] = {}
        self._file: IO[bytes] | None = None
        with contextlib.suppress(FileNotFoundError), open(path, "rb") as lines:
            with contextlib.suppress(DamagedError):
                self._results = unpack(lines.readline(), dict[str, Result], path)
            for line in lines:
                check, _, data = line.rstrip(b"\n").partition(b" ")
                if data and check == b"%d" % zlib.crc32(data):
                    key, result = _LINE.decode(data)
                    self._results[key] = result

    @property
    def artifacts(self) -> set[str]:
        return {result.artifact for result in self._results.values()}

    @property
    def used(self) -> Iterable[Result]:
        return self._used.values()

    @property
    def has_unused(self) -> bool:
        return len(self._used) < len(self._results)

    def get(self, key: str) -> Result | None:
        if result := self._results.get(key):
            self._used[key] = result
        return result

    def use(self, key: str, result: Result) -> None:
        """Like `add`, but nothing is written before `compact`."""
        self._results[key] = self._used[key] = result

    def use_all(self) -> None:
        self._used.update(self._results)

    def add(self, key: str, result: Result) -> None:
        self.use(key, result)
        if not self._file:
            self._file = open(self._path, "ab", buffering=0)  # noqa: SIM115 - closed by `close`
            # Ends a line that a killed run left half written.
            self._file.write(b"\n" if self._file.tell() else pack({}, _FORMAT))
        data = msgspec.json.encode((key, result))
        self._file.write(b"%d %s\n" % (zlib.crc32(data), data))

    def compact(self, retained: set[str]) -> None:
        """Drop what this run did not use, except the `retained` artifacts, whose originals may return."""
        self.close()
        kept = self._used
        if retained:
            kept = {k: r for k, r in self._results.items() if (r.earlier or r).artifact in retained} | kept
        write_atomically(self._path, pack(kept, _FORMAT))

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
