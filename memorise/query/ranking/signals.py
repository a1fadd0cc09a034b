"""Reranking: the signals of each candidate unit. `rules/recall.yaml` describes and weights them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from memorise.query.arrays import distinct, near, relative
from memorise.query.index import SearchIndex
from memorise.query.ranking.candidates import openings
from memorise.query.terms.question import Question
from memorise.query.terms.vocabulary import vocabulary
from stages.index import tables
from stages.index.tables import OFFSET_BITS, Array

_K1, _B = 1.2, 0.6  # BM25's saturation and length normalisation
_CLOSE = 4  # words
_NEAR = 2  # units
_HEADER_ROW = tables.ROW | tables.LEADS_ON
_NAMED = 0.7  # how much less a pair counts when the document's name holds one of its words
Spans = dict[str, tuple[Array, Array]]  # for each candidate, the first unit and the one after the last


class Features(NamedTuple):
    """The candidates' signals. Each matrix has a row per term and a column per unit, from 0 to 1."""

    units: Array
    signals: dict[str, Array]
    own: Array  # the term is in the unit
    around: Array  # the term is in the unit, its neighbours, its headings or its document's name
    named: Array  # the term is in its document's name
    scale: float  # the highest sum of term weights `around` any unit; matches are divided by it


def features_of(question: Question, index: SearchIndex, units: Array) -> Features:
    places, terms = index.places, question.terms
    spans = _spans(index, units)
    edges = {name: _positions(np.array(span), index) for name, span in spans.items()}
    edges["label"] = edges["unit"][0] + np.outer((0, 1), index.units.label[units]).astype(edges["unit"].dtype)
    counts = _counts(question, edges)
    holds = {name: np.minimum(count, 1) for name, count in counts.items()}
    weight, document_weight, name_weight, proper = np.array(
        [(term.weight, term.document_weight, term.name_weight, term.proper) for term in terms]
    ).T

    def bm25(name: str, many: int) -> Array:
        start, stop = spans[name]
        length = (
            (places.words_before[stop] - places.words_before[start]) * many / (places.words_before[-1] + 1)
        )
        saturated: Array = counts[name] * (_K1 + 1) / (counts[name] + _K1 * (1 - _B + _B * length))
        return saturated

    own, named = holds["unit"], holds["name"]
    headed = np.maximum(holds["heading"], holds["higher"])
    context = np.maximum(named, headed)
    around = np.maximum(holds["near"], context)
    # A word that the document's name holds, or that runs all through it, does not choose among its units.
    first, stop = spans["document"]
    rare_here = np.log1p((stop - first) / (counts["document"] + 0.5))
    choosing = own * (1 - named)
    figure = np.array([term.word.isdigit() for term in terms])
    everyday = np.array([term.word in vocabulary(index.rules).everyday for term in terms])
    prompted = index.units.flags[spans["before"][0]] & (tables.ASKS | tables.LEADS_ON) > 0
    phrase, close = _pairs(question, named, np.array([edges["near"], edges["part"]]))
    once = _first_uses(question)  # so that a word that two wordings use is not counted as two

    def whole(name: str, words: Array, sizes: Array | int = 1) -> Array:
        """The terms in each title, heading or label, if they cover all its words."""
        covering: Array = holds[name] * ((holds[name] * sizes)[once].sum(0) >= words)
        return covering

    title, file = (whole(name, index.names.words[spans[name][0] - index.size]) for name in ("title", "file"))
    sizes = np.array([[1 if term.asked else term.word.count(" ") + 1] for term in terms])
    matches = {
        "with_context": weight @ np.maximum(own, context),
        "many_words": weight.mean() * own.sum(0),
        "subject": weight @ (choosing * rare_here) / np.log1p(2 * (stop - first)),
        "special": (weight * ~(everyday | figure)) @ choosing,
        "figure_words": (weight * figure) @ own,
        "headings": weight @ (headed * (1 - named)),
        "whole_heading": weight @ whole("heading", index.units.words[spans["heading"][0]]),
        "whole_label": weight @ (whole("label", index.units.label_words[units], sizes) * (1 - named)),
        "before": weight @ np.maximum(holds["before"] - own, 0),
        "replies": weight @ holds["before"] * prompted,
        "dense": weight @ bm25("near", index.size // (2 * _NEAR + 1) + 1),
        "part": weight @ (bm25("part", len(places.part_starts) - 1) * rare_here) / np.log1p(index.size),
        "document": document_weight @ bm25("document", index.slots),
        "phrase_part": phrase[1],
        "close": close[0],
    }
    scale = max(float((weight @ around).max()), 1e-6)
    mentions = np.log1p(counts["document"])
    signals: dict[str, Array] = {
        **{name: match / scale for name, match in matches.items()},
        **_by_wording(question, weight, own, around),
        "aside": _aside((weight * [term.place >= 0 for term in terms]) @ own, index.units.flags[units]),
        "name": relative(name_weight @ named),
        "proper_name": relative((name_weight * proper) @ named),
        "whole_title": title.sum(0) > 0,
        "defines": np.maximum(title, file).all(0) & (units == openings(places.slot[units], index)),
        "about": relative((weight * proper) @ (mentions / (mentions.max(1, keepdims=True) + 0.5))),
    }
    return Features(units, signals | _kinds(question, index, units), own, around, named, scale)


def _aside(match: Array, flags: Array) -> Array:
    """1 for a header, an envelope or the like, but less if it matches words that no other unit does."""
    aside = flags & (tables.ASIDE | tables.FURNITURE) > 0
    rivalled: Array = aside * np.minimum(1, (match[~aside].max(initial=0) + 1e-6) / (match + 1e-6))
    return rivalled


def _first_uses(question: Question) -> list[int]:
    """The rows of the terms, less those that repeat an earlier one."""
    rows: dict[object, int] = {}
    for row, term in enumerate(question.terms):
        rows.setdefault(tuple(term.keys) or term.word, row)
    return list(rows.values())


def _by_wording(question: Question, weight: Array, own: Array, around: Array) -> dict[str, Array]:
    """The signals that keep the other wordings apart. Without any they are 0."""
    shares = weight * (np.arange(1, question.wordings)[:, None] == [term.wording for term in question.terms])
    shares /= shares.sum(1, keepdims=True) + 1e-9
    return {
        "wording": (shares @ own).max(0, initial=0),
        "wording_around": (shares @ around).max(0, initial=0),
    }


def _spans(index: SearchIndex, units: Array) -> Spans:
    places = index.places
    slot, part = places.slot[units], places.part[units]
    first, stop = places.slot_starts[slot], places.slot_starts[slot + 1]
    above = units - index.units.heading[units]
    higher = above - index.units.heading[above]
    title = index.size + tables.NAME_UNITS * slot
    return {
        "unit": (units, units + 1),
        "before": (np.maximum(units - 1, first), units),
        "near": (np.maximum(units - _NEAR, first), np.minimum(units + _NEAR + 1, stop)),
        "part": (places.part_starts[part], places.part_starts[part + 1]),
        "document": (first, stop),
        "heading": (above, above + (above < units)),
        "higher": (higher, higher + (higher < above)),
        "title": (title, title + 1),
        "file": (title + 1, title + 2),
        "name": (title, title + tables.NAME_UNITS),
    }


def _counts(question: Question, edges: dict[str, Array]) -> dict[str, Array]:
    """For each kind of span, how often each term occurs in each candidate's span."""
    ends = np.array(list(edges.values()))
    marks = distinct(ends)
    at = marks.searchsorted(ends)
    running = np.array([term.running[term.positions.searchsorted(marks)] for term in question.terms])
    counts = (running.take(at[:, 1], 1) - running.take(at[:, 0], 1)).round(6)
    return dict(zip(edges, counts.swapaxes(0, 1), strict=True))


def _pairs(question: Question, named: Array, edges: Array) -> tuple[Array, Array]:
    """Per span, the weight of adjacent query terms found as a phrase, and found close together."""
    phrase, close = np.zeros((2, len(edges), edges.shape[2]))
    for (row, left), (_, right) in pairwise(each for each in enumerate(question.terms) if each[1].place >= 0):
        if left.wording != right.wording:
            continue
        rare, common = sorted((left, right), key=lambda term: len(term.exact))
        together = rare.exact[near(rare.exact, common.exact, _CLOSE)]
        if len(together):
            in_order = together[near(together + (common.place - rare.place), common.exact)]
            weight = min(left.weight, right.weight) * (1 - named[row : row + 2].max(0) * _NAMED)
            for found, sums in ((together, close), (in_order, phrase)):
                at = found.searchsorted(edges)
                sums += weight * (at[:, 1] > at[:, 0])
    return phrase, close


def _kinds(question: Question, index: SearchIndex, units: Array) -> dict[str, Array]:
    """The signals that come from what a unit is, rather than from the question's words."""
    flags, speaker = index.units.flags[units], index.units.speaker[units]
    speakers = set(speaker.tolist())
    asked = (tables.speaker_hash(key) for term in question.terms for key in term.keys)
    turns = [speaker == name for name in asked if name in speakers]
    turns = turns or [np.zeros(len(units), bool)]
    header = flags & _HEADER_ROW == _HEADER_ROW
    return {
        "speaker": np.any(turns, 0),
        "first_speaker": turns[0],
        "first_person": flags & question.cues & tables.PERSONAL > 0,
        "time": flags & question.cues & tables.TIME > 0,
        "number": flags & question.cues & tables.NUMBER > 0,
        "figures": flags & question.cues & tables.ROW > 0,
        "row": flags & tables.ROW > 0,
        "header": header,
        "header_time": header & bool(question.cues & tables.TIME),
        "signpost": flags & tables.LEADS_ON > 0,
        "opens_paragraph": index.units.start[units] == 0,
        "late": np.log10(1 + units - index.places.slot_starts[index.places.slot[units]]),
        "quoted": flags & tables.QUOTED > 0,
        "struck": flags & tables.STRUCK > 0,
    }


def _positions(units: Array, index: SearchIndex) -> Array:
    """Each unit's first position, in the postings' dtype: for another, numpy would copy them all."""
    return (units << OFFSET_BITS).astype(index.lexicon.position_type)
