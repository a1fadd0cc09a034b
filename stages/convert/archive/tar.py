"""Tar files, read as a stream so that a compressed one is never held whole."""

import io
import tarfile
from typing import IO, Any, cast

from stages.convert.archive.unpacking import Unpacking, chunks_of, damaged, decode_names
from stages.convert.reading import Reading

_PADDING = 1 << 20  # more than any writer adds, so that a compressed stream is read up to its checksum


def is_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head[: tarfile.BLOCKSIZE], "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def read(data: bytes, reading: Reading) -> None:
    read_stream(io.BytesIO(data), reading)


def read_stream(stream: io.BufferedIOBase, reading: Reading) -> None:
    unpacking = Unpacking(reading)
    try:
        with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r|", encoding="utf-8") as archive:
            for entry in archive:
                content = archive.extractfile(entry) if entry.isfile() else None  # never a link or a device
                if content and unpacking.admits(entry.name, entry.size):
                    unpacking.add(entry.name, chunks_of(content))
            _check_end(archive)
    except tarfile.TarError:
        raise damaged() from None
    finally:
        members = reading.document.members
        raw = [member.name.encode("utf-8", "surrogateescape") for member in members]
        for member, name in zip(members, decode_names(raw, "cp1252"), strict=True):
            member.name = name


def _check_end(archive: Any) -> None:
    """`tarfile` takes a cut or garbled header for the end of the archive, and says nothing."""
    if archive.fileobj.tell() % tarfile.BLOCKSIZE or archive.fileobj.read(_PADDING).strip(b"\0"):
        raise damaged()
