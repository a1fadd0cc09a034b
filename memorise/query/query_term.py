"""A clue is one thing to look for: a word of a question or a date in it, together with its variants."""

import math
from dataclasses import dataclass, field

import numpy as np

from memorise.query.index import SearchIndex
from stages.index.tables import LAST_OFFSET, NAME_UNITS, OFFSET_BITS, Array, firsts


@dataclass
class QueryTerm:
    word: str
    place: int  # among the question's words, or -1
    exact: Array  # the positions of the word's own forms
    emphasis: float = 1.0
    asked: bool = True  # it stands in the question, rather than being related to something that does
    proper: bool = False  # it is capitalised as a name is
    term_ids: list[int] = field(default_factory=list)
    variants: list[tuple[Array, float]] = field(default_factory=list)  # positions, and what each counts for
    meant: list[str] = field(default_factory=list)  # near spellings, for a word that the memory lacks
    explained: bool = False  # the memory holds it in other words

    def compute_statistics(self, index: SearchIndex) -> None:
        """Once the variants are known, work out where the clue stands and what it weighs."""
        self.positions, self.running = self._merged(index.size)
        units = self.positions >> OFFSET_BITS
        real = units.searchsorted(units.dtype.type(index.size))
        starts = firsts(units[:real])
        self.units = units[starts].astype(np.intp)
        self.counts = (
            self.running[np.append(starts, real)[1:]] - self.running[starts]
        )  # in each of those units
        self.offsets = self.positions[starts] & LAST_OFFSET  # where in each it first stands
        presence = np.minimum(self.counts, 1)
        self.parts, self.part_presence = _grouped(index.places.part[self.units], presence)
        self.slots, slot_presence = _grouped(index.places.slot[self.units], presence)
        named = (units[real:] - index.size) // NAME_UNITS
        self.named = named[firsts(named)]  # the slots whose title or path holds it

        self.weight = self.emphasis * _rarity(presence.sum(), index.size)
        self.document_weight = self.emphasis * _rarity(slot_presence.sum(), index.slots)
        self.name_weight = self.emphasis * _rarity(len(self.named), index.slots)

    def _merged(self, total: int) -> tuple[Array, Array]:
        """All the positions in order, and the sum of what those before each count for."""
        kinds = [(self.exact, 1.0), *(variant for variant in self.variants if len(variant[0]))]
        if len(kinds) == 1:
            return self.exact, np.arange(len(self.exact) + 1.0)
        if len(self.exact):  # a much commoner variant says less than the word itself
            own = _rarity(min(len(self.exact), total), total)
            kinds = [(at, share * min(1, _rarity(min(len(at), total), total) / own)) for at, share in kinds]
        kinds.sort(key=lambda kind: -kind[1])
        positions = np.concatenate([positions for positions, _ in kinds])
        shares = np.repeat([share for _, share in kinds], [len(positions) for positions, _ in kinds])
        order = np.argsort(positions, kind="stable")
        order = order[firsts(positions[order])]
        return positions[order], np.append(0, np.cumsum(shares[order]))


def _grouped(groups: Array, values: Array) -> tuple[Array, Array]:
    """The distinct groups, and the greatest value in each."""
    starts = firsts(groups)
    return groups[starts], np.maximum.reduceat(values, starts)


def _rarity(holders: float, total: int) -> float:
    """BM25's inverse document frequency. What nothing holds is taken to be as rare as what one holds."""
    holders = max(holders, 1)
    return math.log(1 + (total - holders + 0.5) / (holders + 0.5))
