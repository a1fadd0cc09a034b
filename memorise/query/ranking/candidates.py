"""First-pass retrieval: a quick walk over the postings picks the units that are then reranked."""

import numpy as np

from memorise.query.arrays import best, distinct, near, rank_within
from memorise.query.index import SearchIndex
from memorise.query.terms.question import Question
from stages.index.tables import LEADS_ON, QUOTED, Array

_FRONT_MATTER = 8  # the most units of title and labels that are skipped at a document's start
_COPIES = 4  # of one text are kept as candidates, since their contexts may differ
_QUOTED = 0.6  # what quoted mail counts for, so that its copies do not push out the original
_PROPER = 3  # how much more a name counts than another word, in a document's title or path


def candidates(question: Question, index: SearchIndex, allowed: Array | None, count: int) -> Array:
    """The units that match best, counting their part and document too, and their neighbours."""
    places = index.places
    of_unit, of_part = np.zeros(index.size, np.float32), np.zeros(len(places.part_starts))
    of_slot, of_name = np.zeros((2, index.slots))
    for term in question.terms:
        gains = term.weight * np.minimum(term.counts, 1)
        if len(term.named):  # a word in a document's name says little about which unit is best
            gains[near(places.slot[term.units], term.named)] /= 3
        labelled = (term.offsets < index.units.label[term.units]).nonzero()[0]
        gains[labelled] *= 1 + 3 / np.maximum(index.units.label_words[term.units[labelled]], 2)
        of_unit[term.units] += gains
        of_part[term.parts] += term.weight * term.part_presence
        of_slot[term.slots] += term.document_weight / 2
        of_name[term.named] += term.name_weight * (_PROPER if term.proper else 1)
    touched = (of_unit > 0).nonzero()[0]
    if allowed is not None:
        touched = touched[allowed[places.slot[touched]]]
        of_name *= allowed
    scores = of_unit[touched] + of_part[places.part[touched]] + (of_slot + of_name)[places.slot[touched]]
    scores[index.units.flags[touched] & QUOTED > 0] *= _QUOTED
    top = _unrepeated(touched, scores, index.units.wording, count * 10)
    crowded = rank_within(places.part[top]) >= count // 25
    top = top[np.argsort(crowded, kind="stable")[:count]]
    named = best(of_name * (np.diff(places.slot_starts) > 0), count // 10)
    beside = [neighbours(top[:2], 8, index), neighbours(top[: count // 3], 2, index)]
    return distinct(np.concatenate([top, *beside, openings(named, index)]))


def _unrepeated(units: Array, scores: Array, wording: Array, count: int) -> Array:
    """The best units, with only a few copies of each text: boilerplate must not crowd out the rest."""
    top = units[best(scores, count)]
    kept = rank_within(wording[top]) < _COPIES
    if kept.sum() * 2 < len(top) < len(units):
        ranked = units[best(scores, len(units))]
        top, kept = ranked, rank_within(wording[ranked]) < _COPIES
    few: Array = top[kept][:count]
    return few


def neighbours(units: Array, reach: int, index: SearchIndex) -> Array:
    """These units and those within reach in the same document."""
    beside = np.clip(units[:, None] + np.arange(-reach, reach + 1), 0, index.size - 1)
    kept: Array = beside[index.places.slot[beside] == index.places.slot[units, None]]
    return kept


def openings(slots: Array, index: SearchIndex) -> Array:
    """The first unit of each of these documents after its title and labels. None of them may be empty."""
    first, stop = index.places.slot_starts[slots], index.places.slot_starts[slots + 1]
    early = np.minimum(first[:, None] + np.arange(_FRONT_MATTER), stop[:, None] - 1)
    opening: Array = first + (index.units.flags[early] & LEADS_ON).argmin(1)
    return opening
