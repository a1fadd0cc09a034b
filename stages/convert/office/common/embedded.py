"""OLE compound files, and the files and pictures that Office wraps in them."""

import io
import ntpath
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from stages.common.errors import UnreadableError
from stages.convert.compound import OLE_SIGNATURE, compound_file, tree_of
from stages.convert.office.common.codepages import encoding_of
from stages.convert.office.common.content import Picture
from stages.convert.office.common.errors import damaged

_DOCUMENT_STREAMS = {
    "WordDocument": "doc",
    "Workbook": "xls",
    "Book": "xls",
    "PowerPoint Document": "ppt",
    "__properties_version1.0": "msg",
    "EncryptedPackage": "bin",
}
_FILE_STREAMS = ("Package", "package_stream", "EmbeddedOdf", "CONTENTS")
# An object with one of these is read from elsewhere: a bitmap, a chart, an equation or a control.
_SHOWN_STREAMS = ("\x01Ole10Native", "package_stream", "Equation Native", "\x03OCXNAME")
_READ_IN_PLACE = re.compile(rb"opendocument\.(formula|chart)")
_CODE_PAGE, _TITLE = 1, 2  # among the summary's properties
# A picture record: its type and size, one or two ids, then a tag and a JPEG or PNG file, or else
# the measures of a metafile and its packed bytes.
_PICTURE_RECORD = re.compile(
    rb"[\x1d\x1e\x2a]\xf0(....)(.{17}|.{33})(?=\x89PNG|\xff\xd8\xff)"
    rb"|[\x1a\x1b]\xf0(....)(.{48}|.{64})\0\xfe(?=[\x08-\x78])",
    re.DOTALL,
)


class File(NamedTuple):
    name: str
    data: bytes


class Storage:
    """One folder of an OLE compound file; at first, the top one."""

    def __init__(self, data: bytes) -> None:
        import olefile

        self._path = ""
        try:
            self._ole: Any = olefile.OleFileIO(io.BytesIO(data))
        except Exception as error:  # olefile raises many kinds
            raise damaged("Its OLE container is damaged or cut short") from error

    def __contains__(self, name: str) -> bool:
        return bool(self._ole.exists(self._path + name))

    def read(self, name: str) -> bytes:
        """A stream's bytes; none where it is missing or damaged."""
        try:
            return bytes(self._ole.openstream(self._path + name).read())
        except Exception:
            return b""

    def names(self) -> list[str]:
        """The paths of all the file's streams."""
        return ["/".join(path) for path in self._ole.listdir()]

    def folders(self, prefix: str) -> Iterator[tuple[str, "Storage"]]:
        """The folders whose paths start so, such as "MBD" or "ObjectPool/", with their names."""
        depth = prefix.count("/") + 1
        paths = {"/".join(path[:depth]) for path in self._ole.listdir() if len(path) > depth}
        for path in sorted(path for path in paths if path.startswith(prefix)):
            folder = copy(self)
            folder._path = f"{path}/"
            yield path.rpartition("/")[2], folder

    def title(self) -> str:
        """The document's title. olefile's own reader parses every property, and can hang on a damaged one."""
        summary = self.read("\x05SummaryInformation")
        try:
            section = summary[struct.unpack_from("<I", summary, 44)[0] :]
            (count,) = struct.unpack_from("<I", section, 4)
            places = dict(struct.iter_unpack("<II", section[8 : 8 + 8 * count]))
            (code_page,) = struct.unpack_from("<4xH", section, places[_CODE_PAGE])
            (size,) = struct.unpack_from("<4xI", section, places[_TITLE])
        except (struct.error, KeyError):
            return ""
        encoding = "utf-16-le" if code_page == 1200 else encoding_of(code_page)
        return section[places[_TITLE] + 8 :][:size].decode(encoding, "replace").partition("\0")[0]

    def as_file(self) -> bytes:
        """This folder as a compound file of its own."""
        return compound_file(tree_of(self._ole, self._path.split("/")[:-1]))

    def document_suffix(self) -> str:
        """The kind of document that this folder is, or ""."""
        return next((suffix for stream, suffix in _DOCUMENT_STREAMS.items() if stream in self), "")

    def is_foreign(self) -> bool:
        """Whether this folder, which wraps no file, holds the data of some other program, such as Visio."""
        own = [name.removeprefix(self._path) for name in self.names() if name.startswith(self._path)]
        return not any(stream in self for stream in _SHOWN_STREAMS) and any(
            name[:1].isalnum() for name in own
        )

    def wrapped_file(self, stem: str) -> File | None:
        """The file that this folder wraps, or None if it holds only the state of a control or a drawing."""
        if native := self.read("\x01Ole10Native"):
            return packaged(native[4:])
        for stream in _FILE_STREAMS:
            inner = self.read(stream)
            if inner.startswith((b"%PDF", b"PK")) and not _READ_IN_PLACE.search(inner, 0, 100):
                return File(f"{stem}.pdf" if inner.startswith(b"%PDF") else stem, inner)
        return None


def unwrap(name: str, data: bytes) -> File | None:
    """The file in an embedded object."""
    if not data.startswith(OLE_SIGNATURE):
        return File(name, data) if data else None
    try:
        storage = Storage(data)
    except UnreadableError:
        return File(name, data)  # to be reported under its own name
    stem, suffix = ntpath.splitext(name)[0], storage.document_suffix()
    return File(f"{stem}.{suffix}", data) if suffix else storage.wrapped_file(stem)


def packaged(native: bytes) -> File | None:
    """The file in an object of Windows' Packager: a label, two paths, and then its bytes."""
    try:
        label, path, rest = native[2:].split(b"\0", 2)
        _, kind, path_size = struct.unpack_from("<HHI", rest)
        (size,) = struct.unpack_from("<I", rest, 8 + path_size)
    except (ValueError, struct.error):
        return None
    if native[:2] != b"\2\0" or kind != 3 or not size:  # kind 3 is an embedded file; others are links
        return None
    start = 12 + path_size
    return File(ntpath.basename((path or label).decode("cp1252", "replace")), rest[start : start + size])


def from_ole1(name: str, data: bytes) -> File | None:
    """The file in an object as RTF wraps it: a version and a kind, three names, and then its bytes."""
    fields, position = [], 8
    for _ in range(4):
        start = position + 4
        position = start + int.from_bytes(data[position:start], "little")
        fields.append(data[start:position])
    if fields[0].rstrip(b"\0").lower() == b"package":
        return packaged(fields[3])
    return File(name, fields[3]) if fields[3].startswith(OLE_SIGNATURE) else None


def pictures_in(stream: bytes, room: int) -> Iterator[Picture]:
    """The pictures among the drawing records of Office 97 to 2003, unpacked to at most `room` bytes."""
    position = 0
    while match := _PICTURE_RECORD.search(stream, position):
        position = max(match.start() + 6 + int.from_bytes(match[1] or match[3], "little"), match.end())
        data = stream[match.end() : position]
        with suppress(zlib.error):  # it only looked like a record
            yield Picture(data if match[1] else zlib.decompressobj().decompress(data, room))
