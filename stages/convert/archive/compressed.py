"""gzip, bzip2 and xz: one file, which is often a tar."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from itertools import chain

from stages.convert.archive import tar
from stages.convert.archive.unpacking import Unpacking, chunks_of, damaged
from stages.convert.limits import exceeded
from stages.convert.reading import Reading

_LARGE = 1 << 26
_OPENERS: dict[str, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    "gzip": lambda source: gzip.GzipFile(fileobj=source),
    "bzip2": bz2.BZ2File,
    "xz": lzma.LZMAFile,
}


def read(data: bytes, reading: Reading) -> None:
    try:
        with _OPENERS[reading.document.format](io.BytesIO(data)) as stream:
            is_tar = tar.is_tar(stream.read(512))
            stream.seek(0)
            if is_tar:
                reading.document.format = "tar"
                tar.read_stream(stream, reading)
                stream.read(1 << 20)  # on to the checksum, which comes after the tar's padding
            else:
                _read_single(stream, reading)
    except (EOFError, OSError, zlib.error, lzma.LZMAError):
        raise damaged() from None


def _read_single(stream: io.BufferedIOBase, reading: Reading) -> None:
    """These formats do not list a size, so a large file is measured before memory is spent on it."""
    head = stream.read(_LARGE)
    if len(head) == _LARGE:
        for _ in chunks_of(stream):
            if stream.tell() > reading.rules["limits"]["file_bytes"]:
                raise exceeded("file_bytes", "Unpacked, the file", reading.rules)
        stream.seek(_LARGE)
    Unpacking(reading).add("", chain([head], chunks_of(stream)))
