"""The quick pass over the postings, which picks the units that are worth weighing closely."""

import numpy as np

from memorise.query.arrays import best, distinct, near, rank_within
from memorise.query.question import Question
from memorise.query.shelf import Shelf
from stages.index.tables import LEADS_ON, Array

_FRONT_MATTER = 8  # units at most
_COPIES = 4  # their surroundings may differ
_PROPER = 3  # how much more a name counts than another word, in a document's title or path


def candidates(question: Question, shelf: Shelf, allowed: Array | None, count: int) -> Array:
    """The units that hold most of the question, with their part and document, and their neighbours."""
    places = shelf.places
    of_unit, of_part = np.zeros(shelf.size, np.float32), np.zeros(len(places.part_starts))
    of_slot, of_name = np.zeros((2, shelf.slots))
    for clue in question.clues:
        gains = clue.weight * np.minimum(clue.counts, 1)
        if len(clue.named):  # a word of the document's name tells its units apart less
            gains[near(places.slot[clue.units], clue.named)] /= 3
        labelled = (clue.offsets < shelf.units.label[clue.units]).nonzero()[0]
        gains[labelled] *= 1 + 3 / np.maximum(shelf.units.label_words[clue.units[labelled]], 2)
        of_unit[clue.units] += gains
        of_part[clue.parts] += clue.weight * clue.part_presence
        of_slot[clue.slots] += clue.document_weight / 2
        of_name[clue.named] += clue.name_weight * (_PROPER if clue.proper else 1)
    touched = (of_unit > 0).nonzero()[0]
    if allowed is not None:
        touched = touched[allowed[places.slot[touched]]]
        of_name *= allowed
    scores = of_unit[touched] + of_part[places.part[touched]] + (of_slot + of_name)[places.slot[touched]]
    top = _unrepeated(touched, scores, places.wording, count * 10)
    crowded = rank_within(places.part[top]) >= count // 25
    top = top[np.argsort(crowded, kind="stable")[:count]]
    named = best(of_name * (np.diff(places.slot_starts) > 0), count // 10)
    beside = [neighbours(top[:2], 8, shelf), neighbours(top[: count // 3], 2, shelf)]
    return distinct(np.concatenate([top, *beside, openings(named, shelf)]))


def _unrepeated(units: Array, scores: Array, wording: Array, count: int) -> Array:
    """The best units, with only a few copies of each text: boilerplate must not crowd out the rest."""
    top = units[best(scores, count)]
    kept = rank_within(wording[top]) < _COPIES
    if kept.sum() * 2 < len(top) < len(units):
        ranked = units[best(scores, len(units))]
        top, kept = ranked, rank_within(wording[ranked]) < _COPIES
    few: Array = top[kept][:count]
    return few


def neighbours(units: Array, reach: int, shelf: Shelf) -> Array:
    """These units and those within reach in the same document."""
    beside = np.clip(units[:, None] + np.arange(-reach, reach + 1), 0, shelf.size - 1)
    kept: Array = beside[shelf.places.slot[beside] == shelf.places.slot[units, None]]
    return kept


def openings(slots: Array, shelf: Shelf) -> Array:
    """The first unit of each of these documents after its title and labels. None of them may be empty."""
    first, stop = shelf.places.slot_starts[slots], shelf.places.slot_starts[slots + 1]
    early = np.minimum(first[:, None] + np.arange(_FRONT_MATTER), stop[:, None] - 1)
    opening: Array = first + (shelf.units.flags[early] & LEADS_ON).argmin(1)
    return opening
