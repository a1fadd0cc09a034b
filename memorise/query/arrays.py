"""Small array tools. Each gives the same result on any machine: of equals, the earlier comes first."""

import numpy as np

from stages.index.tables import Array, firsts


def best(scores: Array, count: int) -> Array:
    """The indices of the highest positive scores, best first."""
    floor = np.partition(scores, -count)[-count] if len(scores) > count else 0
    kept = np.flatnonzero(scores >= max(floor, 1e-9))
    return kept[np.argsort(-scores[kept], kind="stable")[:count]]


def distinct(values: Array) -> Array:
    ordered = np.sort(values, axis=None)
    kept: Array = ordered[firsts(ordered)]
    return kept


def rank_within(groups: Array) -> Array:
    """For each item, how many earlier ones are in the same group."""
    order = np.argsort(groups, kind="stable")
    ordered = groups[order]
    ranks = np.empty(len(groups), np.intp)
    ranks[order] = np.arange(len(groups)) - ordered.searchsorted(ordered)
    return ranks


def near(values: Array, others: Array, reach: int = 0) -> Array:
    """Which of the values have one of the sorted others within `reach`."""
    if not len(others):
        return np.zeros(len(values), bool)
    following = others.take(others.searchsorted(values - reach), mode="clip")
    close: Array = np.abs(following - values) <= reach
    return close


def relative(values: Array) -> Array:
    """The values divided by their maximum."""
    shares: Array = values / max(values.max(initial=0), 1e-9)
    return shares


def weighted_sum(signals: dict[str, Array], weights: dict[str, float]) -> Array:
    """The weighted sum, rounded so that floating-point differences cannot change an order."""
    sums: Array = np.array(list(weights.values())) @ np.array([signals[name] for name in weights])
    return sums.round(3)
