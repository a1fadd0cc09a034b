"""OLE compound files, and the files that Office wraps in them."""

import io
import ntpath
import struct
from typing import Any, NamedTuple

from stages.convert.office.errors import damaged
from stages.errors import UnreadableError

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"

_DOCUMENT_STREAMS = {
    "WordDocument": "doc",
    "Workbook": "xls",
    "Book": "xls",
    "PowerPoint Document": "ppt",
    "__properties_version1.0": "msg",
    "EncryptedPackage": "bin",
}
_FILE_STREAMS = ("Package", "package_stream", "EmbeddedOdf", "CONTENTS")


class File(NamedTuple):
    name: str
    data: bytes


class Storage:
    """The streams at the top of an OLE compound file."""

    def __init__(self, data: bytes) -> None:
        import olefile

        try:
            self._ole: Any = olefile.OleFileIO(io.BytesIO(data))
        except Exception as error:  # olefile raises many kinds
            raise damaged("Its OLE container is damaged or cut short") from error

    def __contains__(self, name: str) -> bool:
        return bool(self._ole.exists(name))

    def read(self, name: str) -> bytes:
        """A stream's bytes; none where it is missing or damaged."""
        try:
            return bytes(self._ole.openstream(name).read())
        except Exception:
            return b""


def unwrap(name: str, data: bytes) -> File | None:
    """The file in an embedded object. None for a control or a drawing, which is some program's own state."""
    if not data.startswith(OLE_SIGNATURE):
        return File(name, data) if data else None
    try:
        storage = Storage(data)
    except UnreadableError:
        return File(name, data)  # to be reported under its own name
    stem = ntpath.splitext(name)[0]
    for stream, suffix in _DOCUMENT_STREAMS.items():
        if stream in storage:
            return File(f"{stem}.{suffix}", data)
    if native := storage.read("\x01Ole10Native"):
        return packaged(native[4:])
    for stream in _FILE_STREAMS:
        inner = storage.read(stream)
        if inner.startswith((b"%PDF", b"PK")):
            return File(f"{stem}.pdf" if inner.startswith(b"%PDF") else stem, inner)
    return None


def packaged(native: bytes) -> File | None:
    """The file in an object of Windows' Packager: a label, two paths, and then its bytes."""
    try:
        label, path, rest = native[2:].split(b"\0", 2)
        _, kind, path_size = struct.unpack_from("<HHI", rest)
        (size,) = struct.unpack_from("<I", rest, 8 + path_size)
    except (ValueError, struct.error):
        return None
    if native[:2] != b"\2\0" or kind != 3 or not size:  # 3 is a file, as against a link to one
        return None
    start = 12 + path_size
    return File(ntpath.basename((path or label).decode("cp1252", "replace")), rest[start : start + size])
