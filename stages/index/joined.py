"""The shards read as one index, with units, parts and slots numbered through the pile.

A column is joined when it is first used. Nothing here is stored.
"""

from bisect import bisect
from functools import cached_property
from itertools import accumulate

import numpy as np

from stages.common.codec import decode
from stages.common.corpus import Corpus
from stages.index.tables import COLUMNS, COUNT_BITS, MOST_COUNTED, Array, Catalog, Shard, firsts, starts_of


class Units:
    """The `COLUMNS` as attributes, each with a value for every unit."""

    def __init__(self, shards: list[Shard]) -> None:
        self.shards = shards
        self.starts = [0, *accumulate(shard.units for shard in shards)]  # each shard's first unit

    def __getattr__(self, name: str) -> Array:
        if name not in COLUMNS:
            raise AttributeError(name)
        column = self.__dict__[name] = _joined(self.shards, name, COLUMNS[name])
        return column

    def value(self, name: str, unit: int) -> int:
        """One unit's value, without joining the column."""
        shard = bisect(self.starts, unit) - 1
        return int(self.shards[shard].column(name)[unit - self.starts[shard]])


class Places:
    """How units group into parts and documents."""

    def __init__(self, units: Units, documents: Array) -> None:
        self._units = units
        self.document = documents  # of each slot: its number in the corpus
        self.slot_starts = starts_of(_joined(units.shards, "slot_sizes", "i8"))
        self.part_starts = starts_of(_joined(units.shards, "part_sizes", "i8"))

    @cached_property
    def slot(self) -> Array:
        """Of each unit."""
        return _owners(self.slot_starts)

    @cached_property
    def part(self) -> Array:
        """Of each unit."""
        return _owners(self.part_starts)

    @cached_property
    def words_before(self) -> Array:
        """For each unit, the words in all units before it."""
        return starts_of(self._units.words)


def open_index(corpus: Corpus) -> tuple[Catalog, list[Shard], list[Shard]]:
    """The catalog, the shards of text and the shards of names."""
    catalog = corpus.output("index/catalog", Catalog)
    texts, names = (
        [decode(corpus.blobs.view(shard), Shard) for shard in shards]
        for shards in (catalog.texts, catalog.names)
    )
    return catalog, texts, names


def term_totals(shards: list[Shard]) -> list[Array]:
    """The sorted hashes of all terms, and the sum of each one's counts in the shards."""
    tallies = _joined(shards, "tallies", "i8")
    tallies.sort()
    counts = tallies.astype(np.int32) & MOST_COUNTED
    tallies >>= COUNT_BITS
    starts = firsts(tallies)
    return [tallies[starts], np.add.reduceat(counts, starts, dtype=np.int32)]


def _joined(shards: list[Shard], name: str, kind: str) -> Array:
    return np.concatenate([np.zeros(0, kind), *(shard.column(name) for shard in shards)], dtype=kind)


def _owners(starts: Array) -> Array:
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
