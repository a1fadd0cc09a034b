"""How likely it is that the memory can answer. The rules are under `verdict` in `rules/recall.yaml`."""

import math

import numpy as np

from memorise.query.index import SearchIndex
from memorise.query.ranking.signals import Features
from memorise.query.terms.query_term import QueryTerm
from memorise.query.terms.question import Question
from memorise.query.terms.vocabulary import vocabulary
from stages.common.text.languages import ENGLISH, stem
from stages.common.text.words import is_unspaced

_JUDGED = 10  # how many of the best units are examined
_SMALL, _LARGE = 7, 9  # logarithms of a number of units; chance matches grow fastest between the two


def confidence(question: Question, index: SearchIndex, features: Features, order: np.ndarray) -> float:
    """A probability. `order` sorts the candidates, best first.

    A translation is judged as the question would be. Another wording may match for reasons of its own, so it
    can only lift a declined question to a doubtful one, and cannot stand in for a name that the memory lacks.
    """
    verdict = index.settings["verdict"]
    own, *others = (
        _probability(evidence(question, index, features, order, wording), verdict["weights"])
        for wording in range(question.wordings)
    )
    if question.foreign or not others:
        return max([own, *others])
    names = [term for term in question.terms if term.proper]
    if any(not (term.wording or len(term.positions)) for term in names) and not any(
        term.wording and len(term.exact) for term in names
    ):
        return own
    return (
        max(own, min(max(others), verdict["by_wording_alone"]))
        if max(others) >= verdict["doubt_below"]
        else own
    )


def _probability(signs: dict[str, float], weights: dict[str, float]) -> float:
    odds = sum(weight * signs[name] for name, weight in weights.items())
    return round((1 + math.tanh(odds / 2)) / 2, 4)


def evidence(
    question: Question, index: SearchIndex, features: Features, order: np.ndarray, wording: int = 0
) -> dict[str, float]:
    """The regression's inputs for one wording, which `rules/recall.yaml` describes."""
    rows = [row for row, term in enumerate(question.terms) if term.wording == wording]
    if not rows:  # a question without words, whose other wordings have some
        return dict.fromkeys(index.settings["verdict"]["weights"], 0) | {"base": 1}
    terms, top = [question.terms[row] for row in rows], order[:_JUDGED]
    # A variant counts for more here than in the ranking, where it competes with the word itself.
    around, own, named = np.sqrt([features.around[:, top], features.own[:, top], features.named[:, top]])[
        :, rows
    ]
    asked = np.array([term.asked for term in terms])
    worth = np.array([_worth(term) for term in terms])
    count = worth * [term.emphasis for term in terms]
    weight = worth * [term.weight for term in terms]
    special = np.array([_speciality(term, question, index) for term in terms])
    telling = weight * (0.4 + 0.6 * special)
    lacked = np.array([0 if len(c.exact) or c.explained else 0.5 if len(c.positions) else 1 for c in terms])
    recurrence = np.log([(len(term.exact) + 1) / (len(term.slots) + 1) for term in terms]).clip(0, 2)
    names = np.array([term.proper for term in terms])
    latin = [term.word.isascii() and term.word.isalpha() for term in terms]
    pairs = [is_unspaced(term.word) and len(term.word) > 1 for term in terms]
    size = math.log(index.size + 2)
    return {
        "base": 1,
        "around": min(1, (telling @ around).max() / (telling @ asked)),
        "own": min(1, (weight @ own).max() / (weight @ asked)),
        "all": (around[asked] >= 0.7).all(0).any(),
        "named": min(1, (weight @ named).max() / (weight @ asked)),
        "whole_title": features.signals["whole_title"][top].max(),
        "speaker": features.signals["speaker"][top].max(),
        "matched": math.log1p((count @ around).max()),
        "matched_special": math.log1p((count * special @ around).max()),
        "close": min(1, features.signals["close"][top].max() * features.scale * worth.mean() / size),
        "recurring": count * asked @ recurrence / (count @ asked),
        "subject": ((count * special * recurrence)[:, None] * around).max(),
        "lacking": min(2, count * asked * special @ lacked),
        "borrowed": (own[latin].any(0) & own[pairs].any(0)).any(),
        "lacks_name": (names * lacked).max(),
        "small": max(_SMALL - size, 0),
        "large": min(max(size, _SMALL), _LARGE) - _SMALL,
    }


def _worth(term: QueryTerm) -> float:
    """How many words the term counts for. A script without spaces gives several terms per word."""
    if is_unspaced(term.word):
        return 0.1 if len(term.word) == 1 else 0.4 if term.word > "\u3000" else 0.2
    return 0.3 if term.explained and not len(term.positions) else 1


def _speciality(term: QueryTerm, question: Question, index: SearchIndex) -> float:
    """0 for an everyday word and 1 for any other; in between in languages that have no such list."""
    if term.word.isascii() and question.language == ENGLISH:
        return vocabulary(index.rules).everyday.isdisjoint((term.word, stem(term.word, ENGLISH, index.rules)))
    return 0.6
