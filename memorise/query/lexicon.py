"""The terms of all the shards as one vocabulary, with pile-wide postings and counts."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any

import numpy as np
from msgspec import Struct

from stages.index.tables import (
    BLOCK,
    COUNT_BITS,
    OFFSET_BITS,
    Array,
    Ragged,
    Shard,
    Strings,
    term_hashes,
)

_LAST = "\U0010ffff"  # sorts after any letter
_REMEMBERED = 4096  # look-ups of each kind
_REMEMBERED_LETTERS = 32


class Term(Struct, gc=False):
    text: str  # "LANGUAGE STEM"
    entries: list[tuple[int, int]]  # the shards that hold it, and its number in each


class Lexicon:
    """`shards` are those of text and then those of names, in the order of their units.

    `totals` are their `term_totals`.
    """

    def __init__(self, shards: list[Shard], totals: list[Array]) -> None:
        self._hashes = np.require(totals[0], requirements="A")  # aligned, or each search would copy them
        self._counts = totals[1]
        self._postings: dict[str, Array] = {}
        self._shards = [_ShardTerms(shard) for shard in shards]
        starts = [0, *accumulate(shard.units for shard in shards)]
        self.position_type: Any = np.int32 if starts[-1] + 1 << OFFSET_BITS < 1 << 31 else np.int64
        self._first_positions = np.array([start << OFFSET_BITS for start in starts], self.position_type)
        # These caches hold no reference to self: a cycle would keep the shards' files mapped.
        self._find = lru_cache(_REMEMBERED)(partial(_find, self._shards))
        self.prefixed = lru_cache(_REMEMBERED)(partial(_prefixed, self._shards))
        self.spellings = lru_cache(_REMEMBERED_LETTERS)(partial(_spellings, self._shards))

    def find(self, text: str) -> Term | None:
        known, wanted = self._hashes, term_hashes([text])[0]
        at = known.searchsorted(wanted)
        return self._find(text) if at < len(known) and known[at] == wanted else None

    def containing(self, language: str, part: str) -> list[Term]:
        """The terms of this language that have `part` anywhere in them."""
        return _gathered(shard.containing(f"{language} ", part) for shard in self._shards)

    def positions(self, terms: Iterable[Term]) -> Array:
        """The postings of these terms, in order."""
        rows = list(map(self._postings_of, terms)) or [np.zeros(0, self.position_type)]
        return rows[0] if len(rows) == 1 else np.sort(np.concatenate(rows))

    def _postings_of(self, term: Term) -> Array:
        positions = self._postings.get(term.text)
        if positions is None:
            rows = [self._shards[shard].postings(number) for shard, number in term.entries]
            positions = np.concatenate(rows, dtype=self.position_type)
            offsets = self._first_positions[[shard for shard, _ in term.entries]]
            positions += offsets.repeat(list(map(len, rows)))
            if len(self._postings) >= _REMEMBERED:
                self._postings.clear()
            self._postings[term.text] = positions
        return positions

    def uses(self, hashes: Array) -> Array:
        """How often each of these terms of the pile occurs in it."""
        found: Array = self._counts[self._hashes.searchsorted(hashes)]
        return found

    def terms_in(self, parts: Array) -> tuple[Array, Array]:
        """The hash of the term of each word in these parts, and which of the parts it is in."""
        rows = []
        for part in parts.tolist():
            shard = bisect(self._first_parts, part) - 1
            rows.append(self._shards[shard].tallies_in(part - self._first_parts[shard]))
        return np.concatenate(rows) >> COUNT_BITS, np.arange(len(rows)).repeat(list(map(len, rows)))

    @cached_property
    def _first_parts(self) -> list[int]:
        return [0, *accumulate(len(each.shard.column("part_sizes")) for each in self._shards)]


class _ShardTerms:
    """One shard's sorted terms. They lie in blocks, so that a look-up decodes only one or two."""

    def __init__(self, shard: Shard) -> None:
        self.shard, self.heads = shard, shard.heads.split("\n")[:-1]
        starts, text = shard.table("terms")
        self._starts, self._text = starts.tolist(), text.data
        starts, self._positions = shard.table("postings")
        self._posting_start = starts.item

    def postings(self, number: int) -> Array:
        return self._positions[self._posting_start(number) : self._posting_start(number + 1)]

    def tallies_in(self, part: int) -> Array:
        found: Array = self.shard.column("tallies")[Ragged(*self.shard.table("stream")).row(part)]
        return found

    def find(self, text: str, line: bytes) -> int | None:
        """A term's number. `line` is the term between two line breaks."""
        block = bisect(self.heads, text) - 1
        if block < 0:
            return None
        lines = b"\n" + self._text[self._starts[block] : self._starts[block + 1]]
        at = lines.find(line)
        return block * BLOCK + lines.count(b"\n", 0, at) if at >= 0 else None

    def prefixed(self, prefix: str) -> tuple[int, list[str]]:
        """The terms with this prefix, after the number of the first."""
        first, stop = self._blocks(prefix)
        terms = str(self._text[self._starts[first] : self._starts[stop]], "utf-8").split("\n")[:-1]
        low = bisect_left(terms, prefix)
        return first * BLOCK + low, terms[low : bisect_left(terms, prefix + _LAST, low)]

    def spellings(self, prefix: str) -> Iterable[tuple[str, str]]:
        (number, terms), (first, stop) = self.prefixed(prefix), self._blocks(prefix)
        spellings = Strings(*self.shard.table("spellings")).texts(range(first, stop))
        return zip(terms, spellings[number - first * BLOCK :], strict=False)

    def containing(self, prefix: str, part: str) -> Iterator[tuple[int, str]]:
        first, stop = self._blocks(prefix)
        lines, wanted = bytes(self._text[self._starts[first] : self._starts[stop]]), part.encode()
        number, end = first * BLOCK, 0
        while (at := lines.find(wanted, end)) >= 0:
            number += lines.count(b"\n", end, at)
            end = lines.index(b"\n", at)
            if (term := lines[lines.rfind(b"\n", 0, at) + 1 : end].decode()).startswith(prefix):
                yield number, term

    def _blocks(self, prefix: str) -> tuple[int, int]:
        """The first block that may hold terms with this prefix, and the one after the last."""
        return max(bisect(self.heads, prefix) - 1, 0), bisect(self.heads, prefix + _LAST)


def _find(shards: list[_ShardTerms], text: str) -> Term | None:
    line = f"\n{text}\n".encode()
    numbers = enumerate(shard.find(text, line) for shard in shards)
    entries = [(shard, number) for shard, number in numbers if number is not None]
    return Term(text, entries) if entries else None


def _prefixed(shards: list[_ShardTerms], prefix: str) -> list[Term]:
    runs = (shard.prefixed(prefix) for shard in shards)
    return _gathered(enumerate(terms, first) for first, terms in runs)


def _spellings(shards: list[_ShardTerms], prefix: str) -> dict[str, str]:
    """For each term with this prefix, the first word in the pile that it stands for."""
    spellings: dict[str, str] = {}
    for shard in reversed(shards):
        spellings.update(shard.spellings(prefix))
    return spellings


def _gathered(found: Iterable[Iterable[tuple[int, str]]]) -> list[Term]:
    """Each shard's numbered terms, as one sorted list."""
    entries: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for shard, terms in enumerate(found):
        for number, text in terms:
            entries[text].append((shard, number))
    return [Term(text, entries[text]) for text in sorted(entries)]
