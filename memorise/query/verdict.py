"""How likely it is that the memory speaks of what a question asks."""

import math

import numpy as np

from memorise.query.clue import Clue
from memorise.query.question import Question
from memorise.query.shelf import Shelf
from memorise.query.signals import Weighed
from memorise.query.vocabulary import vocabulary
from stages.common.text.languages import ENGLISH, stem
from stages.common.text.words import is_unspaced

_JUDGED = 10  # of the best units
_SMALL, _LARGE = 7, 9  # logarithms of a number of units; chance matches grow fastest between the two


def confidence(question: Question, shelf: Shelf, weighed: Weighed, order: np.ndarray) -> float:
    """From 0 to 1. `order` ranks the weighed units."""
    signs = evidence(question, shelf, weighed, order)
    odds = sum(weight * signs[name] for name, weight in shelf.settings["verdict"]["weights"].items())
    return round((1 + math.tanh(odds / 2)) / 2, 4)


def evidence(question: Question, shelf: Shelf, weighed: Weighed, order: np.ndarray) -> dict[str, float]:
    """The signs that `rules/recall.yaml` describes."""
    clues, top = question.clues, order[:_JUDGED]
    # A variant counts for more here than in the ranking, where it competes with the word itself.
    around, own, named = np.sqrt([weighed.around[:, top], weighed.own[:, top], weighed.named[:, top]])
    asked = np.array([clue.asked for clue in clues])
    worth = np.array([_worth(clue) for clue in clues])
    count = worth * [clue.emphasis for clue in clues]
    weight = worth * [clue.weight for clue in clues]
    special = np.array([_speciality(clue, question, shelf) for clue in clues])
    telling = weight * (0.4 + 0.6 * special)
    lacked = np.array([0 if len(c.exact) or c.explained else 0.5 if len(c.positions) else 1 for c in clues])
    recurrence = np.log([(len(clue.exact) + 1) / (len(clue.slots) + 1) for clue in clues]).clip(0, 2)
    size = math.log(shelf.size + 2)
    return {
        "base": 1,
        "around": min(1, (telling @ around).max() / (telling @ asked)),
        "own": min(1, (weight @ own).max() / (weight @ asked)),
        "all": (around[asked] >= 0.7).all(0).any(),
        "named": min(1, (weight @ named).max() / (weight @ asked)),
        "whole_title": weighed.signals["whole_title"][top].max(),
        "speaker": weighed.signals["speaker"][top].max(),
        "matched": math.log1p((count @ around).max()),
        "matched_special": math.log1p((count * special @ around).max()),
        "close": min(1, weighed.signals["close"][top].max() * weighed.scale * worth.mean() / size),
        "recurring": count * asked @ recurrence / (count @ asked),
        "subject": ((count * special * recurrence)[:, None] * around).max(),
        "lacking": min(2, count * asked * special @ lacked),
        "small": max(_SMALL - size, 0),
        "large": min(max(size, _SMALL), _LARGE) - _SMALL,
    }


def _worth(clue: Clue) -> float:
    """In words. A script without spaces gives several clues for each."""
    if is_unspaced(clue.word):
        return 0.1 if len(clue.word) == 1 else 0.4 if clue.word > "\u3000" else 0.2
    return 0.3 if clue.explained and not len(clue.positions) else 1


def _speciality(clue: Clue, question: Question, shelf: Shelf) -> float:
    """0 for an everyday word and 1 for any other; in between in languages that have no such list."""
    if clue.word.isascii() and question.language == ENGLISH:
        return vocabulary(shelf.rules).everyday.isdisjoint((clue.word, stem(clue.word, ENGLISH, shelf.rules)))
    return 0.6
