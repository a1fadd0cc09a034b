"""gzip, bzip2 and xz: one file, which is often a tar."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable

from stages.convert.archive import tar
from stages.convert.archive.unpacking import Unpacking, chunks_of, damaged
from stages.convert.reading import Reading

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
                Unpacking(reading).add("", chunks_of(stream))
    except (EOFError, OSError, zlib.error, lzma.LZMAError):
        raise damaged() from None
