"""Tables of whole numbers: how they are stored, and the few ways in which they are grouped."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]


def pack(rows: ArrayLike) -> memoryview:
    return np.ascontiguousarray(rows, "<i4").reshape(-1).view(np.uint8).data


def unpack(data: bytes | memoryview, columns: int) -> Array:
    return np.frombuffer(data, "<i4").reshape(-1, columns)


def pair(major: Array, minor: Array) -> Array:
    """One number that sorts as the two do."""
    pairs = major.astype(np.int64)
    pairs <<= 32
    pairs |= minor
    return pairs


def unpair(pairs: Array) -> tuple[Array, Array]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def run_starts(values: Array) -> Array:
    """True wherever a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def distinct(values: Array) -> Array:
    """Sorted. Several times faster than `np.unique`, which hashes whole numbers first."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def among(values: Array, few: Array) -> Array:
    """Like `np.isin`, but it sorts only the few."""
    if not len(few):
        return np.zeros(len(values), bool)
    few = np.sort(few)
    found: Array = few[np.searchsorted(few[:-1], values)] == values
    return found


def totals(groups: Array, values: Array) -> tuple[Array, Array]:
    """The distinct groups, sorted, and the sum of each one's values."""
    found, inverse = np.unique(groups, return_inverse=True)
    return found, np.bincount(inverse, values, len(found))


def best_of_each(groups: Array, scores: Array, count: int) -> Array:
    """The positions of each group's highest scores, by group and then best first. Ties go to the earlier."""
    # The bits of a float that is not negative sort as it does. One sort is much faster than `np.lexsort`.
    order = np.argsort(pair(groups, 0x7FFFFFFF - _bits(scores - scores.min(initial=0))), kind="stable")
    positions = np.arange(len(order))
    first = np.maximum.accumulate(np.where(run_starts(groups[order]), positions, 0))
    return order[positions - first < count]


def _bits(scores: Array) -> Array:
    return scores.astype(np.float32).view(np.int32)


def notable(groups: Array, scores: Array, count: int, share: float) -> Array:
    """Like `best_of_each`, without those that score less than `share` of their group's best."""
    best = best_of_each(groups, scores, count)
    first = run_starts(groups[best])
    return best[scores[best] > share * scores[best[first]][np.cumsum(first) - 1]]  # type: ignore[no-any-return]


def steady_log(values: Array) -> Array:
    """Rounded, because the last digits of a logarithm differ between processors."""
    return np.round(np.log(values), 6)


def shares(words: Array) -> Array:
    """Each document's share of a pile: half by their number, and half by their words."""
    found: Array = (1 / max(len(words), 1) + words / max(words.sum(), 1)) / 2
    return found
