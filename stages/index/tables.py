"""What the index holds: a small catalog, and shards of flat arrays that recall maps without copying.

A *unit* is what gets ranked: a sentence or two, a turn, a row. A *part* is a page, a slide or a stretch of
one section. Documents stand in the order of their content hashes, and a document's place in that order is
its *slot*. A shard holds a run of slots, and numbers its own units and terms from 0. The shards of names
follow those of text, with three units for each slot: its title, its file's name and its folders.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias
from zlib import adler32, crc32

import numpy as np
from msgspec import Struct

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Layout: TypeAlias = list[tuple[str, int, int]]  # the type, offset and length of each of a table's arrays

BLOCK = 32  # terms
COUNT_BITS = 24  # a tally is `a term's hash << COUNT_BITS | how often the shard has it`
MOST_COUNTED = (1 << COUNT_BITS) - 1
OFFSET_BITS = 8  # a position is `unit << OFFSET_BITS | the word's place in the unit`
LAST_OFFSET = (1 << OFFSET_BITS) - 1
NAME_UNITS = 3
DATE = "date"  # in place of a language, in the terms for normalised dates

# A unit's flags.
HEADING, ROW, FURNITURE, ASKS, LEADS_ON, OPENS_PART, PAGED, TIME, NUMBER, PERSONAL = (
    1 << bit for bit in range(10)
)
# ASIDE is a mail's envelope or signature, or a list of references. RUNS_ON is a piece of a long sentence that
# goes on in the next unit. Format 1 has none of these five.
ASIDE, QUOTED, STRUCK, CORRECTS, RUNS_ON = (1 << bit for bit in range(10, 15))
CUES = {"time": TIME, "number": NUMBER, "personal": PERSONAL, "correction": CORRECTS}

# What is known of each unit, and its type when read. A shard stores each column as narrowly as it can.
COLUMNS = {
    "chunk": "i4",  # its number in the document
    "sentence": "i4",  # the number in the chunk of the unit's first sentence
    "start": "i4",  # in the chunk's text
    "size": "i4",  # in characters
    "words": "i2",  # how many, less stop words
    "flags": "i2",
    "heading": "i4",  # how many units back the heading above it is; 0 for none
    "speaker": "i4",  # `speaker_hash` of the term of its speaker's name, or -1
    "label": "i2",  # for a row: the words in its first cell
    "label_words": "i2",  # the same, without stop words
    "byte": "i8",  # where the chunk stands in the segment artifact, so that recall decodes that alone
    "bytes": "i4",
    "wording": "i8",  # a hash that units with the same text share
}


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
    """Lines of UTF-8. `prefixed` needs them sorted."""

    def text(self, number: int) -> str:
        return self.row(number)[:-1].tobytes().decode()

    def texts(self, numbers: range) -> list[str]:
        return self.rows(numbers.start, numbers.stop).tobytes().decode().split("\n")[:-1]

    def in_blocks(self) -> "Strings":
        """The same lines, with `BLOCK` of them in each row."""
        return Strings(np.append(self.starts[:-1:BLOCK], self.starts[-1]), self.values)

    def prefixed(self, prefix: str) -> range:
        return range(self._rank(prefix), self._rank(prefix + "\U0010ffff"))

    def _rank(self, text: str) -> int:
        start, values = self.starts.item, self.values.data
        return bisect_left(
            range(len(self.starts) - 1),
            text.encode(),
            key=lambda at: bytes(values[start(at) : start(at + 1)]),
        )


class HopTables(NamedTuple):
    """The output "graph/hops"."""

    entities: Strings  # each one's name
    names: Ragged  # unit -> the entities that it names
    mentions: Ragged  # entity -> units
    subjects: Ragged  # entity -> the slots that are about it
    aliases: Strings  # folded, sorted
    alias_owners: Ragged  # alias -> entities


class Packed(Struct):
    """Named tables, each of one array or more, in one run of bytes."""

    layout: dict[str, Layout]
    data: memoryview

    def table(self, name: str) -> list[Array]:
        return [np.frombuffer(self.data, kind, size, at) for kind, at, size in self.layout[name]]

    def column(self, name: str) -> Array:
        kind, at, size = self.layout[name][0]
        return np.frombuffer(self.data, kind, size, at)


class Shard(Packed):
    """Its tables are the `COLUMNS` and these:

    terms, spellings        `Strings` in blocks: each "LANGUAGE STEM", sorted, and a word that it stands for
    tallies                 one for each term; summed over the shards, they give the pile's counts
    postings                `Ragged`, term -> positions
    stream                  `Ragged`, part -> the terms of its words
    slot_sizes, part_sizes  in units
    formats, dates          in a shard of names, `Strings` for each slot; a date is ISO 8601, or ""
    """

    units: int
    heads: str = ""  # the first term of each block, a line each
    languages: Sequence[str] = ()  # of its terms
    shares: Mapping[str, int] = {}  # the units of its documents in each language
    abouts: memoryview = memoryview(b"")  # an encoded `About` for each document


class Catalog(Struct):
    """The output "index/catalog"."""

    texts: list[str]  # the hashes of the shards of text
    names: list[str]  # and of the shards of names
    documents: bytes  # little-endian int32: each slot's number in the corpus
    rules: bytes  # see `carried.py`


def term_hashes(terms: Iterable[str]) -> Array:
    """39 bits each. They only count terms and rule them out; postings are found by a term's text."""
    encoded = list(map(str.encode, terms))
    high, low = (np.fromiter(map(checksum, encoded), np.int64) for checksum in (crc32, adler32))
    hashes: Array = high << 7 | low & 127
    return hashes


def tallies_of(terms: Iterable[str], posting_starts: Array) -> Array:
    tallies: Array = term_hashes(terms) << COUNT_BITS | np.minimum(np.diff(posting_starts), MOST_COUNTED)
    return tallies


def speaker_hash(term: str) -> int:
    return crc32(term.encode()) >> 1


def speaker_hashes(tallies: Array, terms: Array) -> Array:
    """`speaker_hash` for terms that are given by number. It is the top of a tally; -1 stays -1."""
    hashes: Array = np.append(tallies >> 32, -1)[terms]
    return hashes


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


def pack(tables: Mapping[str, Iterable[Array]]) -> Packed:
    layout: dict[str, Layout] = {name: [] for name in tables}
    pieces, offset = [], 0
    for name, table in tables.items():
        for array in table:
            stored = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
            layout[name].append((stored.dtype.str, offset, len(stored)))
            pieces.append(stored.data)
            offset += stored.nbytes
    return Packed(layout, memoryview(b"".join(pieces)))
