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
_MOST_PIECES = 2  # of a long sentence, on either side of the piece that matches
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
        """Take a unit, and as much as fits of what completes it."""
        score, index, unit = scored.score, scored.index, scored.unit
        run = _run_of(index, unit)
        if self._take(scored, cut):
            for side in (range(unit + 1, run.stop), range(unit - 1, run.start - 1, -1)):
                all(self._take(ScoredUnit(score, index, other), False) for other in side)

    def would_dangle(self, scored: ScoredUnit) -> bool:
        """Whether the unit is a heading or a short label that would come without what it introduces."""
        index, unit = scored.index, scored.unit
        if not index.units.flags[unit] & tables.LEADS_ON or (index, unit + 1) in self.taken:
            return False
        run = _run_of(index, unit)
        if run.stop == unit + 1:
            return bool(
                index.units.flags[unit] & tables.HEADING or index.units.words[unit] < 2 * _FEWEST_WORDS
            )
        return _size(index, run) > self.room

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

    likely = [scored for scored in ranked if scored.score >= -settings["margin"]]
    odds = {(scored.index, scored.unit): math.exp(scored.score) for scored in ranked}

    def worth(scored: ScoredUnit) -> float:
        index, run = scored.index, _run_of(scored.index, scored.unit)
        value = sum(odds.get((index, unit), 0) for unit in run)
        return float(value / (_size(index, run) + _OVERHEAD) ** settings["brevity"])

    likely.sort(key=worth, reverse=True)
    for scored in likely + likely[:_SECOND_CHANCES]:
        if chosen.room < _OVERHEAD:
            break
        if not chosen.would_dangle(scored):
            chosen.add(scored)
    return _new_places_first(chosen.passages, settings["places_first"])


def _new_places_first(passages: list[Passage], most: int) -> list[Passage]:
    """The best passage of each of the first few documents or pages, and then the others."""
    leading: dict[object, Passage] = {}
    for passage in passages:
        index, unit = passage.index, passage.first
        page = index.places.part[unit] if index.units.flags[unit] & tables.PAGED else None
        leading.setdefault((index, passage.slot, page), passage)
    first = list(leading.values())[:most]
    return first + [passage for passage in passages if passage not in first]


def _run_of(index: SearchIndex, unit: int) -> range:
    """The unit with the rest of its sentence and, if it is a heading or a label, what it introduces."""
    flags, first, last = index.units.flags.item, unit, unit
    while first > max(0, unit - _MOST_PIECES) and flags(first - 1) & tables.RUNS_ON:
        first -= 1
    while (
        flags(last) & tables.LEADS_ON
        and last + 1 < min(index.size, unit + _MOST_FOLLOWING)
        and _belong_together(index, last, last + 1)
    ):
        last += 1
    while last < unit + _MOST_PIECES and flags(last) & tables.RUNS_ON:
        last += 1
    return range(first, last + 1)


def _size(index: SearchIndex, run: range) -> int:
    return sum(map(index.units.size.item, run)) + len(run)


def _adjoins(passage: Passage, unit: int) -> bool:
    if unit == passage.first - 1:
        return _belong_together(passage.index, unit, passage.first)
    return unit == passage.last + 1 and _belong_together(passage.index, passage.last, unit)


def _belong_together(index: SearchIndex, one: int, other: int) -> bool:
    """Whether a unit and the next may be one passage.

    A section starts its own. Rows stay apart from prose, so that they keep their header, and running
    headers from both.
    """
    part, flags = index.places.part, index.units.flags
    if flags[other] & ~flags[one] & tables.HEADING:
        return False
    return bool(
        part[one] == part[other] and not (flags[one] ^ flags[other]) & (tables.ROW | tables.FURNITURE)
    )
