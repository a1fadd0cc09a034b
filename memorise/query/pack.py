"""Filling the budget: which of the ranked units go into the reply, and in what order."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from memorise.query.hits import Passage
from memorise.query.shelf import Shelf
from stages.index import tables

_FEWEST_WORDS = 3  # a shorter unit stands alone only if it scores near the best
_NEAR_BEST = -2
_LONGEST_LEAD = 6  # units
_SECOND_CHANCES = 20  # a unit that could not stand alone may by then adjoin a passage
_OVERHEAD = 40  # characters; what a unit costs the reader beside its own


class Offer(NamedTuple):
    """A unit, and the logarithm of the odds that it is wanted."""

    score: float
    shelf: Shelf
    unit: int


class Slice:
    """The passages chosen so far. Neighbouring units join into one."""

    def __init__(self, most: int, budget: int) -> None:
        self.most, self.room = most, budget
        self.passages: list[Passage] = []
        self.taken: set[tuple[Shelf, int]] = set()
        self.wordings: set[tuple[Shelf, int]] = set()

    def add(self, offer: Offer, *, cut: bool = False) -> None:
        """Take a unit, and after a heading, a label or a colon what it leads on to."""
        score, shelf, unit = offer
        flags = shelf.units.flags
        while self._take(Offer(score, shelf, unit), cut) and flags[unit] & tables.LEADS_ON:
            unit, cut = unit + 1, False
            if unit in (shelf.size, offer.unit + _LONGEST_LEAD) or not _belong_together(
                shelf, unit - 1, unit
            ):
                break

    def _take(self, offer: Offer, cut: bool) -> bool:
        """Take the unit if it is new and there is room. With `cut`, room for its beginning is enough."""
        score, shelf, unit = offer
        size = shelf.units.size.item(unit) + 1
        if (shelf, unit) in self.taken or (size > self.room and not cut):
            return False
        if score < 0 and shelf.units.flags[unit] & tables.FURNITURE:  # quoted only if nothing answers better
            return False
        wording = shelf, shelf.places.wording.item(unit)
        joined = [p for p in self.passages if p.shelf is shelf and _adjoins(p, unit)]
        if not joined:
            if wording in self.wordings or (score < _NEAR_BEST and shelf.units.words[unit] < _FEWEST_WORDS):
                return False
            if shelf.units.flags[unit] & tables.ROW:
                size += len(shelf.chunk(unit).header)
            if len(self.passages) == self.most or (size > self.room and not cut):
                return False
            self.passages.append(Passage(shelf, unit, unit, score))
        else:
            kept = joined[0]
            kept.first, kept.last = (
                min(unit, *(p.first for p in joined)),
                max(unit, *(p.last for p in joined)),
            )
            self.passages = [p for p in self.passages if p is kept or all(p is not other for other in joined)]
        self.room -= size
        self.taken.add((shelf, unit))
        self.wordings.add(wording)
        return True


def pack(
    leads: Sequence[Offer], offers: Sequence[Offer], most: int, budget: int, settings: dict[str, Any]
) -> list[Passage]:
    """The leads come first, in their order. Then come the offers that are most worth their length."""
    chosen = Slice(most, budget)
    for lead in leads:
        chosen.add(lead, cut=not chosen.passages or chosen.room >= settings["shortest_cut"])

    worths = [
        (
            settings["brevity"] * math.log(offer.shelf.units.size.item(offer.unit) + _OVERHEAD) - offer.score,
            rank,
        )
        for rank, offer in enumerate(offers)
        if offer.score >= -settings["margin"]
    ]
    ranks = [rank for _, rank in sorted(worths)]
    for rank in ranks + ranks[:_SECOND_CHANCES]:
        if chosen.room < _OVERHEAD:
            break
        chosen.add(offers[rank])
    return chosen.passages


def _adjoins(passage: Passage, unit: int) -> bool:
    return unit in (passage.first - 1, passage.last + 1) and _belong_together(
        passage.shelf, unit, passage.first
    )


def _belong_together(shelf: Shelf, one: int, other: int) -> bool:
    """Rows stay apart from prose, so that they keep their header, and running headers from both."""
    part, flags = shelf.places.part, shelf.units.flags
    return bool(
        part[one] == part[other] and not (flags[one] ^ flags[other]) & (tables.ROW | tables.FURNITURE)
    )
