"""The pile's keys, spellings and words, by number.

They are matched by their hashes, which each shard has ready, and only those that are asked for become
Python strings: a dict of them all would cost a third of the stage's time and memory.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct

from stages.graph.tables import Array, pack, unpack

_SIZE, _IS_PHRASE, _LOWER_CASE = range(3)


class ShardStrings(Struct):
    text: bytes
    hashes: bytes
    facts: memoryview  # rows of (size in bytes, whether it has a space, documents with it in lower case)


def pack_strings(strings: Iterable[str], lower_case: Sequence[int]) -> ShardStrings:
    """`lower_case` counts the documents that have each of the first strings as a word in lower case."""
    encoded = list(map(str.encode, strings))
    text, facts = b"".join(encoded), np.zeros((len(encoded), 3), np.int32)
    facts[:, _SIZE] = sizes = np.fromiter(map(len, encoded), np.int64, len(encoded))
    facts[:, _IS_PHRASE] = _sums(np.frombuffer(text, np.uint8) == ord(" "), sizes) > 0
    facts[: len(lower_case), _LOWER_CASE] = lower_case
    return ShardStrings(text, _hashes(text, sizes).astype("<u8").tobytes(), pack(facts))


class Strings:
    """The distinct strings of all shards."""

    def __init__(self, shards: Sequence[ShardStrings]) -> None:
        every = np.frombuffer(b"".join([shard.hashes for shard in shards]), "<u8")
        self._hashes, number = np.unique(every, return_inverse=True)
        self.of_shard = np.split(number.astype(np.int32), np.cumsum([len(s.hashes) // 8 for s in shards]))
        facts = unpack(b"".join([shard.facts for shard in shards]), 3)
        copy = np.empty(len(self), np.int64)  # any one of each string's copies
        copy[number] = np.arange(len(number))
        self._text = b"".join([shard.text for shard in shards])
        self._ends, self._sizes = np.cumsum(facts[:, _SIZE])[copy], facts[copy, _SIZE]
        self.is_phrase = facts[copy, _IS_PHRASE] > 0
        # How many documents have it as a word in lower case.
        self.lower_case = np.bincount(number, facts[:, _LOWER_CASE], len(self))

    def __len__(self) -> int:
        return len(self._hashes)

    def texts(self, numbers: Array) -> list[str]:
        text, ends = self._text, self._ends[numbers]
        spans = zip((ends - self._sizes[numbers]).tolist(), ends.tolist(), strict=True)
        return [text[start:end].decode() for start, end in spans]

    def sorted(self, numbers: Array) -> Array:
        """The numbers in the order of their strings."""
        return numbers[sorted(range(len(numbers)), key=self.texts(numbers).__getitem__)]

    def numbers(self, texts: Iterable[str]) -> Array:
        """-1 for a string that the pile lacks."""
        encoded = list(map(str.encode, texts))
        hashes = _hashes(b"".join(encoded), np.fromiter(map(len, encoded), np.int64))
        at = np.searchsorted(self._hashes[:-1], hashes)
        return np.where(self._hashes[at] == hashes, at, -1)


def _hashes(text: bytes, sizes: Array) -> Array:
    """Zobrist hashes: the sum of 64 bits for each byte and its offset, which SplitMix64 gives.

    Among ten million strings, two are confused in one pile of 300,000.
    """
    offsets = np.arange(len(text)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    bits = ((offsets + 1) << 8 | np.frombuffer(text, np.uint8)).astype(np.uint64)
    for factor, shift in ((0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31)):
        bits *= np.uint64(factor)
        bits ^= bits >> np.uint64(shift)
    return _sums(bits, sizes)


def _sums(values: Array, sizes: Array) -> Array:
    """Of each string's values, modulo 2 to the 64."""
    running = np.append(np.uint64(0), np.cumsum(values, dtype=np.uint64))
    sums: Array = np.diff(running[np.append(0, np.cumsum(sizes))])
    return sums
