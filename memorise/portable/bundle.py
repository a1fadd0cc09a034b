"""memory.jsonl, the part of an export that `import` reads: a header line, then a line for each document.

It holds the converted documents and nothing derived from them, so any later version can digest it afresh.
"""

import codecs
import os
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from stages.common.document import Document
from stages.common.errors import DamagedError, NewerFormatError, UsageError

FILE = "memory.jsonl"
FORMAT = 1
_DEEPEST = 10_000  # a level becomes indentation, so it must not be boundless

Sources = dict[str, dict[str, Document]]  # source -> doc -> its content


class _Header(msgspec.Struct):
    format: int
    documents: int = -1  # so that a file cut at the end of a line is noticed


class BundledDocument(msgspec.Struct):
    source: str
    doc: str
    content: Document


def write_bundle(entries: Iterable[BundledDocument], count: int) -> bytes:
    encoder = msgspec.json.Encoder()
    data = bytearray(encoder.encode(_Header(FORMAT, count)) + b"\n")
    for entry in entries:
        encoder.encode_into(_standalone(entry), data, -1)
        data += b"\n"
    return bytes(data)


def read_bundle(export: str) -> Sources:
    """The documents of an export's folder or bundle. It may come from anyone, so all of it is checked."""
    path = os.path.join(export, FILE) if os.path.isdir(export) else export
    if not os.path.isfile(path):
        raise UsageError(
            f"There is no {path}. Name a folder that `memorise export` wrote with its text part."
        )
    with open(path, "rb") as file:
        return by_source(_entries((line.removeprefix(codecs.BOM_UTF8) for line in file), path))


def by_source(entries: Iterable[BundledDocument]) -> Sources:
    sources: Sources = {}
    for entry in entries:
        sources.setdefault(entry.source, {})[entry.doc] = entry.content
    return sources


def _entries(lines: Iterator[bytes], path: str) -> Iterator[BundledDocument]:
    number = 1
    seen: set[tuple[str, str]] = set()
    decoder = msgspec.json.Decoder(BundledDocument)
    try:
        header = msgspec.json.decode(next(lines, b""), type=_Header)
        if header.format > FORMAT:
            raise NewerFormatError(f"{path} is in format {header.format}, from a later memorise. Upgrade it.")
        for line in lines:
            number += 1
            if line.strip():
                entry = decoder.decode(line)
                _check(entry, seen)
                seen.add((entry.source, entry.doc))
                yield _standalone(entry)
        if len(seen) != header.documents:
            raise ValueError(f"it holds {len(seen)} documents, but its first line says {header.documents}")
    except (ValueError, RecursionError) as error:  # msgspec's and Unicode's errors are ValueErrors
        raise DamagedError(
            f"{path} is damaged at line {number}: {error}. Copy the export again, or make a new one."
        ) from error


def _check(entry: BundledDocument, seen: set[tuple[str, str]]) -> None:
    if "\0" in entry.doc or {"", ".", ".."} & set(entry.doc.split("/")):
        raise ValueError(f"{entry.doc!r} is not a plain relative path")
    if "\0" in entry.source or not entry.source or ".." in entry.source.split("/"):
        raise ValueError(f"{entry.source!r} is not the name of a source")
    if (entry.source, entry.doc) in seen:
        raise ValueError(f"{entry.doc!r} stands in it twice")
    for block in entry.content.blocks:
        places = (block.page, block.slide, block.row, block.line, block.table)
        if not 0 <= block.level <= _DEEPEST or not all(0 <= (place or 0) < 2**31 for place in places):
            raise ValueError(f"a block of {entry.doc!r} has an impossible level or place")


def _standalone(entry: BundledDocument) -> BundledDocument:
    """Scans and members point into a project's cache, and what they held is in the documents already."""
    return replace(entry, content=replace(entry.content, scans=[], members=[]))
