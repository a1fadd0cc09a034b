"""A query term: a word, phrase or date of a question, with its postings and those of its variants."""

import math

import numpy as np
from msgspec import Struct, field

from memorise.query.index import SearchIndex
from stages.index.tables import LAST_OFFSET, NAME_UNITS, OFFSET_BITS, Array, firsts


class QueryTerm(Struct, dict=True):
    word: str
    place: int  # its position among the question's words; -1 for a phrase, a date or an expansion
    exact: Array  # the postings of the word itself, in any inflection
    emphasis: float = 1.0
    asked: bool = True  # it stands in the question, rather than being related to something that does
    wording: int = 0  # 0 for the question itself, or the number of the other wording that it comes from
    proper: bool = False  # it is capitalised as a name is
    keys: list[str] = field(default_factory=list)  # the index's terms for the word
    # Other postings, each list with its weight.
    variants: list[tuple[Array, float]] = field(default_factory=list)
    meant: list[str] = field(default_factory=list)  # near spellings, for a word that the memory lacks
    explained: bool = False  # the memory holds it in other words

    def compute_statistics(self, index: SearchIndex, share: float) -> None:
        """Once the variants are known, find the term's units, parts and documents, and its weights.

        `share` is what its wording counts for.
        """
        self.positions, self.running = self._merged(index.size)
        units = self.positions >> OFFSET_BITS
        real = units.searchsorted(units.dtype.type(index.size))
        starts = firsts(units[:real])
        self.units = units[starts].astype(np.intp)
        self.counts = self.running[np.append(starts, real)[1:]] - self.running[starts]  # per unit
        self.offsets = self.positions[starts] & LAST_OFFSET  # of its first occurrence in each unit
        presence = np.minimum(self.counts, 1)
        self.parts, self.part_presence = _grouped(index.places.part[self.units], presence)
        self.slots, slot_presence = _grouped(index.places.slot[self.units], presence)
        named = (units[real:] - index.size) // NAME_UNITS
        self.named = named[firsts(named)]  # the slots whose title or path holds it

        self.stress = share * self.emphasis
        self.weight = self.stress * _rarity(presence.sum(), index.size)
        self.document_weight = self.stress * _rarity(slot_presence.sum(), index.slots)
        self.name_weight = self.stress * _rarity(len(self.named), index.slots)

    def _merged(self, total: int) -> tuple[Array, Array]:
        """The postings of the word and its variants in order, and the running sum of their weights."""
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
    """BM25's inverse document frequency. A term that is absent counts as occurring once."""
    holders = max(holders, 1)
    return math.log(1 + (total - holders + 0.5) / (holders + 0.5))
