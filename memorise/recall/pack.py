"""Filling the budget: which of the ranked units go into the reply, and in what order."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from memorise.recall.hits import Passage
from memorise.recall.shelf import Shelf
from stages.index import tables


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
        self.taken: set[tuple[Shelf, int]] = set()  # with their twins

    def add(self, offer: Offer, *, cut: bool = False) -> bool:
        """Take the unit if it is new and there is room. With `cut`, room for its beginning is enough."""
        score, shelf, unit = offer
        size = int(shelf.units.size[unit]) + 1
        if (shelf, unit) in self.taken or (size > self.room and not cut):
            return False
        joined = [p for p in self.passages if p.shelf is shelf and _adjoins(p, unit)]
        if not joined:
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
        self.taken.update((shelf, same) for same in (unit, *shelf.twins(unit)))
        return True


def pack(
    leads: Sequence[Offer], offers: Sequence[Offer], most: int, budget: int, settings: dict[str, Any]
) -> list[Passage]:
    """The reply opens with the leads, in their order, and fills up with the offers that are worth their length."""
    chosen = Slice(most, budget)
    for lead in leads:
        chosen.add(lead, cut=not chosen.passages or chosen.room >= settings["shortest_cut"])

    def worth(offer: Offer) -> float:
        return float(offer.score - settings["brevity"] * math.log(offer.shelf.units.size[offer.unit] + 40))

    for offer in sorted(
        (offer for offer in offers if offer.score >= -settings["margin"]), key=worth, reverse=True
    ):
        chosen.add(offer)
    return chosen.passages


def _adjoins(passage: Passage, unit: int) -> bool:
    part = passage.shelf.places.part
    return unit in (passage.first - 1, passage.last + 1) and bool(part[unit] == part[passage.first])
