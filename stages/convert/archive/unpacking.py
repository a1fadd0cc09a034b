"""What all archive readers share: the size limits and the error messages."""

import io
from collections.abc import Iterable, Iterator
from typing import IO

from stages.common.errors import UnreadableError
from stages.common.text.decoding import guess_encoding
from stages.convert.limits import exceeded
from stages.convert.reading import Reading

_CHUNK = 1 << 20
_NAMES_SHOWN = 3


class Unpacking:
    """Adds an archive's members to the document, and enforces the limits on their number and size."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._limits = reading.rules["limits"]
        self._members = self._bytes = 0

    def expect(self, sizes: list[int]) -> None:
        """Refuse at once what the container's own listing shows to be too much."""
        self._check(len(sizes), sum(sizes))

    def admits(self, name: str, size: int) -> bool:
        """Whether a member of this declared size may be unpacked. If not, that is reported."""
        if size > self._limits["file_bytes"]:
            self.report(exceeded("file_bytes", f"The member {name}", self.reading.rules))
            self._bytes += size  # it still counts: a solid archive unpacks it to reach the next member
            self._check(self._members, self._bytes)
        return bool(size <= self._limits["file_bytes"])

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        """Add a member to the document. A listed size can be false, so the bytes are counted as they come."""
        content = io.BytesIO()
        for chunk in chunks:
            content.write(chunk)
            self._check(self._members + 1, self._bytes + content.tell())
            if content.tell() > self._limits["file_bytes"]:
                raise exceeded("file_bytes", "A member of the file", self.reading.rules)
        self._members += 1
        self._bytes += content.tell()
        self._check(self._members, self._bytes)
        self.reading.member(name, content.getvalue())

    def report(self, error: UnreadableError) -> None:
        self.reading.problem(error.cause, error.remedy, error.code)

    def _check(self, members: int, size: int) -> None:
        if members > self._limits["members"]:
            raise exceeded("members", "The number of files inside", self.reading.rules)
        if size > self._limits["expanded_bytes"]:
            raise exceeded("expanded_bytes", "Unpacked, the file", self.reading.rules)


def chunks_of(stream: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    while chunk := stream.read(_CHUNK):
        yield chunk


def damaged(subject: str = "The archive") -> UnreadableError:
    return UnreadableError(f"{subject} is damaged or cut short", "Get another copy, with all its parts")


def some_members(names: list[str], total: int) -> str:
    """How an error message names these members: "The archive", or "Part of the archive (a, b)"."""
    if len(names) == total:
        return "The archive"
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return f"Part of the archive ({', '.join(names[:_NAMES_SHOWN])}{more})"


def decode_names(names: list[bytes], usual: str) -> list[str]:
    """Decode names that may not be UTF-8. One guess is made from all of them, since each alone is short."""
    legacy = [name for name in names if name.decode(errors="ignore").encode() != name]
    encoding = guess_encoding(b"\n".join(legacy), usual) if legacy else "utf-8"
    unlike_utf8 = set(legacy)
    return [name.decode(encoding if name in unlike_utf8 else "utf-8", "replace") for name in names]
