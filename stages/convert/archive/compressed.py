"""gzip, bzip2 and xz: one file, which is often a tar."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from itertools import accumulate

from stages.convert.archive import tar
from stages.convert.archive.unpacking import Unpacking, damaged
from stages.convert.limits import exceeded
from stages.convert.reading import Reading

_CHUNK = 1 << 20
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError)
_OPENERS: dict[str, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    "gzip": lambda source: gzip.GzipFile(fileobj=source),
    "bzip2": bz2.BZ2File,
    "xz": lzma.LZMAFile,
}


def read(data: bytes, reading: Reading) -> None:
    opener = _OPENERS[reading.document.format]
    unpacking = Unpacking(reading)
    try:
        if tar.is_tar(opener(io.BytesIO(data)).read(512)):
            reading.document.format = "tar"
            tar.read_stream(opener(io.BytesIO(data)), reading)
            return
    except _DAMAGE:
        raise damaged() from None
    # These formats list no size, so the file is measured before memory is spent on it.
    for size in accumulate(map(len, _sound_chunks(opener(io.BytesIO(data)), unpacking))):
        if size > reading.rules["limits"]["file_bytes"]:
            raise exceeded("file_bytes", "Unpacked, the file", reading.rules)
    unpacking.add("", _sound_chunks(opener(io.BytesIO(data)), unpacking))


def _sound_chunks(stream: io.BufferedIOBase, unpacking: Unpacking) -> Iterator[bytes]:
    """The chunks up to any damage, so that a log that is still being written can be read."""
    try:
        while chunk := stream.read1(_CHUNK):
            yield chunk
    except _DAMAGE:
        unpacking.report(damaged())
