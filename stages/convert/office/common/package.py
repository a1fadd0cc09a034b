"""The zip container of OOXML and OpenDocument files, and the relationships between its parts."""

import io
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from stages.convert.limits import exceeded
from stages.convert.office.common import markup
from stages.convert.office.common.errors import RESAVE, damaged, report_unread_parts
from stages.convert.office.common.markup import NOTHING, Element
from stages.convert.reading import Reading

# zipfile raises RuntimeError for an encrypted entry, and its subclass for an unknown compression.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Link(NamedTuple):
    kind: str  # the last word of the relationship's type, such as "styles"
    part: str


class Package:
    """Part names match in any case and with either slash. A damaged part is reported, and reads as empty."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        self.reading = reading
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            self._zip = _salvage(data, reading.rules["office"]["xml_bytes"])
            reading.problem("The file is damaged or cut short", RESAVE)
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}
        self._links: dict[str, dict[str, Link]] = {}
        self._addresses: dict[str, dict[str, str]] = {}
        self._expanded = 0
        report_unread_parts(self._entries, reading)

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._entries

    def read(self, part: str) -> bytes:
        entry = self._entry(part)
        if entry is None:
            return b""
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)  # never more than was declared
        except _ZIP_ERRORS:
            self.report(part)
            return b""

    def xml(self, part: str) -> Element:
        if part in self and self._entries[_key(part)].file_size > self.reading.rules["office"]["xml_bytes"]:
            raise exceeded("xml_bytes", f"The part {part}", self.reading.rules)
        data = self.read(part)
        if not data.strip():
            return NOTHING
        try:
            return markup.parse(data)
        except etree.XMLSyntaxError:
            self.report(part)
        try:
            return markup.parse(data, recover=True)
        except etree.XMLSyntaxError:
            return NOTHING

    def stream(self, part: str, names: Sequence[str]) -> Iterator[Element]:
        """The elements with these local names, up to any damage."""
        entry = self._entry(part)
        if entry is None:
            return
        try:
            with self._zip.open(entry) as file:
                yield from markup.stream(file, names)
        except (etree.XMLSyntaxError, *_ZIP_ERRORS):
            self.report(part)

    def links(self, part: str) -> dict[str, Link]:
        """A part's relationships by their ids, less those that lead out of the package."""
        if part not in self._links:
            folder, name = posixpath.split(part)
            listed = self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
            self._addresses[part] = {
                link.get("Id", ""): link.get("Target", "")
                for link in listed
                if link.get("TargetMode") == "External"
            }
            self._links[part] = {
                link.get("Id", ""): Link(
                    link.get("Type", "").rpartition("/")[2], _resolve(folder, link.get("Target", ""))
                )
                for link in listed
                if link.get("TargetMode") != "External"
            }
        return self._links[part]

    def target(self, part: str, link_id: str) -> str:
        link = self.links(part).get(link_id)
        return link.part if link else ""

    def address(self, part: str, link: Element) -> str:
        """Where an element of `part` leads, outside the package."""
        self.links(part)
        return self._addresses[part].get(markup.relationship_id(link), "")

    def related(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind == kind]

    def first(self, part: str, kind: str) -> str:
        return next(iter(self.related(part, kind)), "")

    def main_part(self, usual: str) -> str:
        for part in (self.first("", "officeDocument"), usual):
            if part in self:
                return part
        raise damaged(f"Its main part, {usual}, is missing")

    def require(self, part: str, what: str) -> bool:
        """Whether a part that holds content is there. Its absence is reported."""
        if part not in self:
            self.reading.problem(f"{what} is missing from the file", RESAVE)
        return part in self

    def title(self) -> str:
        properties = self.xml(self.first("", "core-properties") or "docProps/core.xml")
        return (markup.child(properties, "title").text or "").strip()

    def report(self, part: str) -> None:
        self.reading.problem(f"The part {part} is damaged", RESAVE)

    def _entry(self, part: str) -> zipfile.ZipInfo | None:
        entry = self._entries.get(_key(part)) if part else None
        self._expanded += entry.file_size if entry else 0
        if self._expanded > self.reading.rules["limits"]["expanded_bytes"]:
            raise exceeded("expanded_bytes", "Its unpacked content", self.reading.rules)
        return entry


def _salvage(data: bytes, room: int) -> zipfile.ZipFile:
    """A zip file without its listing, rebuilt from the headers of its entries, up to `room` bytes."""
    rebuilt, position = io.BytesIO(), 0
    with zipfile.ZipFile(rebuilt, "w") as archive:
        while room > 0 and data.startswith(b"PK\3\4", position) and len(data) > position + 30:
            method, size, name_size, extra_size = struct.unpack_from("<8xH8xI4xHH", data, position)
            name = data[position + 30 : position + 30 + name_size].decode(errors="replace")
            position += 30 + name_size + extra_size
            part = data[position : position + size] if size or not method else data[position:]
            if method:
                inflater = zlib.decompressobj(-zlib.MAX_WBITS)
                try:
                    packed, part = part, inflater.decompress(part, room)
                except zlib.error:
                    break
                size = len(packed) - len(inflater.unused_data)
            if name.strip("\0") and name not in archive.NameToInfo:
                archive.writestr(zipfile.ZipInfo(name), part)
            room -= len(part)
            position = data.find(b"PK\3\4", position + size) % len(data)
    return zipfile.ZipFile(rebuilt)


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").removeprefix("./").strip("/").lower()


def _resolve(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
