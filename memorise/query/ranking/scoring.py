"""Candidate units in their final order: by their weighted signals, then by what overrules what."""

from typing import NamedTuple

import numpy as np

from memorise.query.arrays import weighted_sum
from memorise.query.index import SearchIndex
from memorise.query.ranking.pack import ScoredUnit
from memorise.query.ranking.signals import Features, features_of
from memorise.query.terms.question import Question
from stages.index.tables import CORRECTS, QUOTED, STRUCK, Array

_STEP = 0.1  # by how much a unit is put before or behind another


class Scored(NamedTuple):
    features: Features
    scores: Array  # the logarithm of each candidate's odds; the best has 0
    order: Array  # of the candidates, best first
    ranked: list[ScoredUnit]


def score_units(question: Question, index: SearchIndex, units: Array) -> Scored:
    features = features_of(question, index, units)
    scores = weighted_sum(features.signals, index.settings["weights"] | index.settings["penalties"])
    _put_quotations_behind(index, units, scores)
    _put_correction_first(question, index, features, scores)
    scores -= scores.max()
    order = np.argsort(-scores, kind="stable")
    pairs = zip(scores[order].tolist(), units[order].tolist(), strict=True)
    return Scored(features, scores, order, [ScoredUnit(score, index, unit) for score, unit in pairs])


def _put_quotations_behind(index: SearchIndex, units: Array, scores: Array) -> None:
    """An original takes the score of a mail that quotes it, if the reply's other words lifted that higher."""
    quoted = index.units.flags[units] & QUOTED > 0
    if quoted.any():
        wording = index.units.wording[units]
        copies = np.where(wording[~quoted, None] == wording[quoted], scores[quoted] + _STEP, -np.inf)
        scores[~quoted] = np.maximum(scores[~quoted], copies.max(1))


def _put_correction_first(question: Question, index: SearchIndex, features: Features, scores: Array) -> None:
    """The latest correction that is dated after the best unit, and shares its subject, goes before it."""
    units, top = features.units, scores.argmax()
    corrects = index.units.flags[units] & (CORRECTS | QUOTED | STRUCK) == CORRECTS
    if not corrects.any():
        return
    subject = np.array([term.weight for term in question.terms]) * features.own[:, top]
    shared = subject @ features.own > index.settings["correction_shares"] * subject.sum()
    dates = {
        at: index.dates[index.places.slot[units[at]]] for at in [top, *np.flatnonzero(corrects & shared)]
    }
    if dates[top] and not dates[latest := max(dates, key=dates.__getitem__)].startswith(dates[top]):
        scores[latest] = scores[top] + _STEP
