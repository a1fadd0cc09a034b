"""What the index holds: a small catalog, and flat arrays that recall maps from disk without copying.

A *unit* is what gets ranked: a sentence or two, a turn, a row. Units are numbered through the corpus, with
documents in the order of their content hashes; a document's place in that order is its *slot*. After the
last real unit come three more for each slot, with the words of its title, its file's name and its folders.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

OFFSET_BITS = 8  # a position is `unit << OFFSET_BITS | the word's place in the unit`
LAST_OFFSET = (1 << OFFSET_BITS) - 1
NAME_UNITS = 3
DATE = "date"  # in place of a language, in the terms for normalised dates

# A unit's flags.
HEADING, ROW, FURNITURE, ASKS, LEADS_ON, OPENS_PART, PAGED, TIME, NUMBER, PERSONAL = (
    1 << bit for bit in range(10)
)
CUES = {"time": TIME, "number": NUMBER, "personal": PERSONAL}


class Ragged(NamedTuple):
    """Rows of unequal length."""

    starts: Array
    values: Array

    def row(self, number: int) -> Array:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def rows(self, first: int, stop: int) -> Array:
        return self.values[self.starts[first] : self.starts[stop]]

    def gather(self, firsts: Array, stops: Array) -> tuple[Array, Array]:
        """The values of each of these runs of rows, and for each value the number of its run."""
        begins = self.starts[firsts]
        sizes = self.starts[stops] - begins
        runs = np.repeat(np.arange(len(sizes)), sizes)
        return self.values[np.arange(len(runs)) + (begins - starts_of(sizes)[:-1])[runs]], runs


class Strings(Ragged):
    """Lines of UTF-8. `find` and `prefixed` need them sorted."""

    def text(self, number: int) -> str:
        return self.row(number)[:-1].tobytes().decode()

    def texts(self, numbers: range) -> list[str]:
        return self.rows(numbers.start, numbers.stop).tobytes().decode().split("\n")[:-1]

    def find(self, text: str) -> int | None:
        at = self._rank(text + "\n")
        return at if at < len(self.starts) - 1 and self.text(at) == text else None

    def prefixed(self, prefix: str) -> range:
        return range(self._rank(prefix), self._rank(prefix + "\U0010ffff"))

    def _rank(self, text: str) -> int:
        start, values = self.starts.item, self.values.data
        return bisect_left(
            range(len(self.starts) - 1),
            text.encode(),
            key=lambda at: bytes(values[start(at) : start(at + 1)]),
        )


class Units(NamedTuple):
    """Columns, with a value for each unit."""

    chunk: Array  # its number in the document
    sentence: Array  # the number in the chunk of the unit's first sentence
    start: Array  # in the chunk's text
    size: Array  # in characters
    words: Array  # how many, less stop words
    flags: Array
    heading: Array  # how many units back the heading above it is; 0 for none
    speaker: Array  # the term of its speaker's name, or -1
    label: Array  # for a row: the words in its first cell
    label_words: Array  # the same, without stop words
    byte: Array  # where the chunk stands in the segment artifact, so that recall decodes that alone
    bytes: Array


class Places(NamedTuple):
    """How units group. A *part* is a page, a slide or a stretch of one section."""

    slot: Array  # of each unit
    part: Array  # of each unit
    wording: Array  # of each unit: a number that units with the same text share; negative if it is unique
    slot_starts: Array
    part_starts: Array
    words_before: Array  # for each unit, the words in all units before it
    document: Array  # of each slot: its number in the corpus
    name_words: Array  # `Units.words` for the units after the real ones


class Tables(NamedTuple):
    units: Units
    places: Places
    terms: Strings  # "LANGUAGE STEM", sorted
    spellings: Strings  # for each term, a word that it stands for
    postings: Ragged  # term -> positions
    stream: Ragged  # unit -> the terms of its words
    formats: Strings  # of each slot
    dates: Strings  # of each slot: ISO 8601 down to the year, month or day, or ""


class HopTables(NamedTuple):
    """The output "graph/hops"."""

    entities: Strings  # each one's name
    names: Ragged  # unit -> the entities that it names
    mentions: Ragged  # entity -> units
    subjects: Ragged  # entity -> the slots that are about it
    aliases: Strings  # folded, sorted
    alias_owners: Ragged  # alias -> entities


class Packed(Struct):
    """Named arrays in one run of bytes."""

    layout: dict[str, list[tuple[str, int, int]]]  # each array's type, offset and length
    data: memoryview

    def table(self, name: str) -> list[Array]:
        return [np.frombuffer(self.data, kind, size, at) for kind, at, size in self.layout[name]]


def pack_named(tables: dict[str, Ragged]) -> Packed:
    layout, data = pack(tables.values())
    return Packed(dict(zip(tables, layout, strict=True)), memoryview(data))


class Catalog(Struct):
    """The output "index/catalog". It says where each array lies in the output "index/arrays"."""

    arrays: list[list[tuple[str, int, int]]]  # for each table, each column's type, offset and length
    languages: list[str]  # of the terms, the commonest first
    rules: bytes  # those that the index was made with, so that a question is read the same way


def ragged(rows: Array, values: Array, count: int) -> Ragged:
    """The distinct values of each of `count` rows, in order."""
    keys = np.sort(rows.astype(np.int64) << 32 | values)
    keys = keys[firsts(keys)]
    return Ragged(starts_of(np.bincount(keys >> 32, minlength=count)), keys.astype(np.int32))


def strings(texts: Sequence[str]) -> Strings:
    values = np.frombuffer("\n".join([*texts, ""]).encode(), np.uint8)
    return Strings(np.append(0, np.flatnonzero(values == ord("\n")) + 1), values)


def starts_of(sizes: Array) -> Array:
    """Where each of these runs starts, and where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=starts[1:])
    return starts


def firsts(ordered: Array) -> Array:
    """The index of the first of each run of equal values."""
    changes = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return changes.nonzero()[0]


def pack(tables: Iterable[Iterable[Array]]) -> tuple[list[list[tuple[str, int, int]]], bytes]:
    """Little-endian, and aligned: numpy copies a whole array to search one that is not."""
    layout: list[list[tuple[str, int, int]]] = []
    pieces: list[Any] = []
    offset = 0
    for table in tables:
        layout.append([])
        for column in table:
            stored = np.ascontiguousarray(column, column.dtype.newbyteorder("<"))
            layout[-1].append((stored.dtype.str, offset, len(stored)))
            pieces += [stored.data, bytes(-stored.nbytes % 8)]
            offset += stored.nbytes + len(pieces[-1])
    return layout, b"".join(pieces)


def unpack(catalog: Catalog, data: memoryview) -> Tables:
    kinds = Tables.__annotations__.values()
    columns = ([np.frombuffer(data, kind, size, at) for kind, at, size in table] for table in catalog.arrays)
    return Tables(*(kind(*table) for kind, table in zip(kinds, columns, strict=False)))
