"""Filling the budget: which of the ranked units go into the reply, and in what order."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from memorise.query.hits import Passage
from memorise.query.index import SearchIndex
from stages.index import tables

_FEWEST_WORDS = 3  # a shorter unit stands alone only if it scores near the best
_NEAR_BEST = -2
_MOST_FOLLOWING = 6  # units
_SECOND_CHANCES = 20  # this many units are tried twice: one too short alone may by then adjoin a passage
_LAST_RESORT = tables.FURNITURE | tables.ASIDE  # quoted only if nothing answers better
_OVERHEAD = 40  # the fixed cost of a unit, added to its length when comparing value for size


class ScoredUnit(Struct):
    """A unit, and the logarithm of the odds that it is wanted."""

    score: float
    index: SearchIndex
    unit: int


class Slice:
    """The passages chosen so far. Neighbouring units join into one."""

    def __init__(self, most: int, budget: int) -> None:
        self.most, self.room = most, budget
        self.passages: list[Passage] = []
        self.taken: set[tuple[SearchIndex, int]] = set()
        self.wordings: set[tuple[SearchIndex, int]] = set()

    def add(self, scored: ScoredUnit, *, cut: bool = False) -> None:
        """Take a unit. After a heading, a label or a colon, also take the text that it introduces."""
        score, index, unit = scored.score, scored.index, scored.unit
        flags = index.units.flags
        while self._take(ScoredUnit(score, index, unit), cut) and flags[unit] & tables.LEADS_ON:
            unit, cut = unit + 1, False
            if unit in (index.size, scored.unit + _MOST_FOLLOWING) or not _belong_together(
                index, unit - 1, unit
            ):
                break

    def _take(self, scored: ScoredUnit, cut: bool) -> bool:
        """Take the unit if it is new and there is room. With `cut`, room for its beginning is enough."""
        score, index, unit = scored.score, scored.index, scored.unit
        size = index.units.size.item(unit) + 1
        if (index, unit) in self.taken or (size > self.room and not cut):
            return False
        if score < 0 and index.units.flags[unit] & _LAST_RESORT:
            return False
        wording = index, index.units.wording.item(unit)
        joined = [p for p in self.passages if p.index is index and _adjoins(p, unit)]
        if not joined:
            if wording in self.wordings or (score < _NEAR_BEST and index.units.words[unit] < _FEWEST_WORDS):
                return False
            if index.units.flags[unit] & tables.ROW:
                size += len(index.chunk(unit).header)
            if len(self.passages) == self.most or (size > self.room and not cut):
                return False
            self.passages.append(Passage(index, unit, unit, score))
        else:
            kept = joined[0]
            kept.first, kept.last = (
                min(unit, *(p.first for p in joined)),
                max(unit, *(p.last for p in joined)),
            )
            self.passages = [p for p in self.passages if p is kept or all(p is not other for other in joined)]
        self.room -= size
        self.taken.add((index, unit))
        self.wordings.add(wording)
        return True


def pack(
    picks: Sequence[ScoredUnit],
    ranked: Sequence[ScoredUnit],
    most: int,
    budget: int,
    settings: dict[str, Any],
) -> list[Passage]:
    """The picks come first, in order. The rest of the budget goes to the best scores for their length."""
    chosen = Slice(most, budget)
    for pick in picks:
        chosen.add(pick, cut=not chosen.passages or chosen.room >= settings["shortest_cut"])

    worths = [
        (
            settings["brevity"] * math.log(scored.index.units.size.item(scored.unit) + _OVERHEAD)
            - scored.score,
            rank,
        )
        for rank, scored in enumerate(ranked)
        if scored.score >= -settings["margin"]
    ]
    ranks = [rank for _, rank in sorted(worths)]
    for rank in ranks + ranks[:_SECOND_CHANCES]:
        if chosen.room < _OVERHEAD:
            break
        chosen.add(ranked[rank])
    return chosen.passages


def _adjoins(passage: Passage, unit: int) -> bool:
    return unit in (passage.first - 1, passage.last + 1) and _belong_together(
        passage.index, unit, passage.first
    )


def _belong_together(index: SearchIndex, one: int, other: int) -> bool:
    """Rows stay apart from prose, so that they keep their header, and running headers from both."""
    part, flags = index.places.part, index.units.flags
    return bool(
        part[one] == part[other] and not (flags[one] ^ flags[other]) & (tables.ROW | tables.FURNITURE)
    )
