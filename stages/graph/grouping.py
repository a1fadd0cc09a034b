"""Group texts by their words: tie each to those most like it, and divide that network by Leiden's algorithm.

Vectors hold whole numbers, whose products add up to the same on any processor and in any order.
"""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from stages.graph.tables import Array, best_of_each, distinct, pair, steady_log, unpair

_LENGTH = 2000  # of a vector; the product of two stays below 2 ** 24, so it is exact in a float32
_EDGE_SCALE = 1000
_FEW = 4  # below this many texts, no word is ubiquitous
_FINER = 8  # a few texts are divided more finely, since more of their nearest neighbours are strangers
_BLOCK = 512  # words that are multiplied at a time, to bound the memory
_LONGEST_SHARE = 8  # one place in so many of a sample goes to the longest texts


class Bags(NamedTuple):
    """A row for each text and word in it. Both are numbered from 0."""

    text: Array
    word: Array
    weight: Array
    is_hint: Array  # such as a folder: its weight is a pull, against 1 for all of the text's words

    def of(self, texts: Array, count: int) -> "Bags":
        """The rows of some of the `count` texts, which are numbered anew."""
        numbers = np.full(count, -1, np.int32)
        numbers[texts] = np.arange(len(texts))
        rows = np.flatnonzero((numbers >= 0)[self.text])
        return Bags(numbers[self.text[rows]], self.word[rows], self.weight[rows], self.is_hint[rows])


def group(bags: Bags, sizes: Array, lots: Array, most: int, settings: dict[str, Any]) -> Array:
    """Each text's group, or -1 if it is like no other.

    Only a sample of `most` is divided: the longest by `sizes`, and those with the lowest `lots`. Each of the
    rest joins the group that it is most like.
    """
    count = len(sizes)
    vectors = _vectors(bags, count, settings["ubiquitous"])
    if count <= most:
        return _divide(_likeness(vectors, count), settings)
    lots = lots.copy()
    lots[np.lexsort((lots, -sizes))[: most // _LONGEST_SHARE]] = -1
    chosen = np.sort(np.argsort(lots, kind="stable")[:most])
    sample = vectors.of(chosen, count)
    groups = _divide(_likeness(sample, most), settings)
    nearest = _nearest(vectors, count, sample, groups, settings["least_likeness"])
    nearest[chosen[groups >= 0]] = groups[groups >= 0]
    return nearest


def _vectors(bags: Bags, count: int, ubiquitous: float) -> Bags:
    """TF-IDF. A word that only one text has adds to the length of its vector, and is then left out."""
    text, word, weight, is_hint = bags
    spread = np.bincount(word)
    is_telling = (spread <= ubiquitous * count) | (count < _FEW)
    rarity = steady_log((count + 1) / np.maximum(spread, 1)) * np.where(is_telling, 1, 0.1)
    value = rarity[word]
    value *= weight
    value[is_hint] = 0
    value /= np.maximum(np.sqrt(np.bincount(text, value * value, count)), 1e-9)[text]
    value[is_hint] = weight[is_hint] * is_telling[word[is_hint]]
    value *= (_LENGTH / np.maximum(np.sqrt(np.bincount(text, value * value, count)), 1))[text]
    rows = np.flatnonzero((spread > 1)[word] & (value >= 1))
    return Bags(text[rows], word[rows], np.round(value[rows]).astype(np.float32), is_hint[rows])


def _likeness(vectors: Bags, count: int) -> Array:
    """The cosine of every two texts, and 0 for a text with itself."""
    is_shared = np.bincount(vectors.word) > 1
    rows = np.flatnonzero(is_shared[vectors.word])
    block, column = np.divmod((np.cumsum(is_shared) - 1)[vectors.word[rows]], _BLOCK)
    products = np.zeros((count, count), np.float32)
    for number in range(block.max(initial=-1) + 1):
        inside = np.flatnonzero(block == number)
        dense = np.zeros((count, _BLOCK), np.float32)
        dense[vectors.text[rows[inside]], column[inside]] = vectors.weight[rows[inside]]
        products += dense @ dense.T
    np.fill_diagonal(products, 0)
    products /= _LENGTH**2
    return products


def _divide(likeness: Array, settings: dict[str, Any]) -> Array:
    count = len(likeness)
    groups = np.full(count, -1)
    ends, weights = _ties(likeness, settings)
    if len(weights):
        from graspologic_native import leiden

        nodes = list(map(str, range(count)))
        first, second = (map(nodes.__getitem__, end.tolist()) for end in ends)
        edges = list(zip(first, second, weights.tolist(), strict=True))
        resolution = settings["resolution"] * (1 + _FINER / max(count, 2 * _FINER))
        _, found = leiden(edges, resolution=resolution, iterations=2, seed=settings["seed"])
        groups[:] = [found.get(node, -1) for node in nodes]
        groups = _rejoin(by_size(groups, 1), likeness, settings["same_subject"])
    return by_size(groups, 2)


def _ties(likeness: Array, settings: dict[str, Any]) -> tuple[tuple[Array, Array], Array]:
    """From each text to its nearest neighbours, with whole numbers as weights."""
    count = len(likeness)
    if count < 2:
        return unpair(np.zeros(0, np.int64)), np.zeros(0)
    wanted = min(isqrt(count) + 1, settings["terms"], count - 1)
    # Not `argpartition`, which breaks ties differently on different processors.
    least = np.maximum(np.partition(likeness, -wanted)[:, -wanted], 1e-6)
    text, other = np.nonzero(likeness >= least[:, None])
    nearest = best_of_each(text, likeness[text, other], wanted)
    text, other = text[nearest], other[nearest]
    cosine = likeness[text, other].astype(float)
    # A tie is weighed against its ends' other ties, or terse texts would count for less than formulaic ones.
    usual = np.sqrt(np.maximum(np.bincount(text, cosine, count) / wanted, settings["least_likeness"]) + 1e-9)
    weight = cosine / usual[text] / usual[other]
    kept = cosine > settings["least_likeness"]
    ties, tie = np.unique(pair(np.minimum(text, other), np.maximum(text, other))[kept], return_inverse=True)
    return unpair(ties), np.ceil(np.bincount(tie, weight[kept]) * _EDGE_SCALE)


def _rejoin(groups: Array, likeness: Array, same: float) -> Array:
    """Leiden divides even texts that are all alike. Join groups nearly as like each other as themselves."""
    tied = np.flatnonzero(groups >= 0)
    sizes = np.bincount(groups[tied])
    sums = np.zeros((len(sizes), len(likeness)))
    for text in tied.tolist():
        sums[groups[text]] += likeness[text]
    between = np.array([np.bincount(groups[tied], row[tied]) for row in sums])
    within = between.diagonal() / np.maximum(sizes * (sizes - 1), 1)
    lone = tied[sizes[groups[tied]] == 1]
    within[groups[lone]] = likeness[lone].max(axis=1, initial=0)
    closeness = between / np.outer(sizes, sizes) / np.maximum(np.sqrt(np.outer(within, within)), 1e-9)
    joined = np.arange(len(sizes))
    for each in range(1, len(sizes)):
        leaders = distinct(joined[:each])
        best = leaders[closeness[each, leaders].argmax()]
        if closeness[each, best] >= same:
            joined[each] = best
    return np.where(groups >= 0, joined[groups], -1)


def _nearest(vectors: Bags, count: int, sample: Bags, groups: Array, least: float) -> Array:
    """For each text, the group of the sample whose centre it is most like, or -1."""
    nearest, best = np.full(count, -1), np.full(count, least * _LENGTH)
    # Only the words that the sample repeats matter. Numbered anew, they make short centres.
    is_known = np.bincount(sample.word, minlength=vectors.word.max(initial=0) + 1) > 1
    group_of_row = np.where(is_known[sample.word], groups[sample.text], -1)
    number, rows = np.cumsum(is_known) - 1, is_known[vectors.word]
    text, word, weight = vectors.text[rows].astype(np.intp), number[vectors.word[rows]], vectors.weight[rows]
    for each in range(groups.max(initial=-1) + 1):
        own = np.flatnonzero(group_of_row == each)
        centre = np.bincount(number[sample.word[own]], sample.weight[own], number[-1] + 1)
        products = np.bincount(text, centre.take(word) * weight, count) / np.sqrt(centre @ centre)
        nearest[products > best] = each
        np.maximum(best, products, out=best)
    return nearest


def by_size(groups: Array, least: int) -> Array:
    """Numbered from the largest down, and among equals by their first member; -1 if smaller than `least`."""
    found, firsts, inverse, sizes = np.unique(groups, True, True, True)
    sizes[(found < 0) | (sizes < least)] = 0
    numbers = np.argsort(np.lexsort((firsts, -sizes)))
    return np.where(sizes > 0, numbers, -1)[inverse]
