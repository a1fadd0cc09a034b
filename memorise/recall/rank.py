"""Ranking: a quick pass over the postings picks candidates, and each is then weighed by many signals."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from memorise.recall.lexicon import near
from memorise.recall.question import Question, rarity
from memorise.recall.shelf import Shelf
from stages.index import tables
from stages.index.tables import OFFSET_BITS, Array, firsts

_K1, _B = 1.2, 0.6  # BM25's saturation and length normalisation
_NEIGHBOURS = np.arange(-2, 3)
_CLOSE = 4  # words


class Weighed(NamedTuple):
    """Units, and how they meet a question. The matrices have a row for each clue and a column for each unit."""

    units: Array
    signals: dict[str, Array]
    own: Array  # whether the unit holds the clue, from 0 to 1
    around: Array  # whether its surroundings, headings or document's name do
    anywhere: Array


def best(scores: Array, count: int) -> Array:
    """The indices of the highest positive scores, best first. Of equals, the earlier comes first."""
    floor = np.partition(scores, -count)[-count] if len(scores) > count else 0
    kept = np.flatnonzero(scores >= max(floor, 1e-9))
    return kept[np.argsort(-scores[kept], kind="stable")[:count]]


def distinct(values: Array) -> Array:
    ordered = np.sort(values, axis=None)
    kept: Array = ordered[firsts(ordered)]
    return kept


def candidates(question: Question, shelf: Shelf, allowed: Array | None, count: int) -> Array:
    """The units that hold most of the question, counting their part and document, and their neighbours."""
    places = shelf.places
    of_unit, of_part, of_slot = (
        np.zeros(shelf.size, np.float32),
        np.zeros(len(places.part_starts)),
        np.zeros(shelf.slots),
    )
    of_name = np.zeros(shelf.slots)
    for clue in question.clues:
        weight = clue.rarity * clue.emphasis
        gains = weight * np.minimum(clue.counts, 1)
        of_unit[clue.units] += gains
        of_part[places.part[clue.units]] += gains / 2
        of_slot[clue.slots] += clue.document_rarity * clue.emphasis / 2
        names = clue.positions[
            clue.positions.searchsorted(clue.positions.dtype.type(shelf.size << OFFSET_BITS)) :
        ]
        of_name[((names >> OFFSET_BITS) - shelf.size) // 2] += max(
            weight, clue.document_rarity * clue.emphasis
        )
    of_name[np.diff(places.slot_starts) == 0] = 0
    if allowed is not None:
        of_name *= allowed
    touched = (of_unit > 0).nonzero()[0]
    slots = places.slot[touched]
    scores = of_unit[touched] + of_part[places.part[touched]] + (of_slot + of_name)[slots]
    if allowed is not None:
        scores *= allowed[slots]
    top = touched[best(scores, count * 10)]
    crowded = _rank_within(places.part[top]) >= count // 10
    top = top[np.argsort(crowded, kind="stable")[:count]]
    leading = top[: count // 3, None]
    beside = np.clip(leading + _NEIGHBOURS, 0, shelf.size - 1)
    beside = beside[places.slot[beside] == places.slot[leading]]
    return distinct(np.concatenate([top, beside, openings(best(of_name, count // 10), shelf)]))


def openings(slots: Array, shelf: Shelf) -> Array:
    """The first unit of each of these documents, or the second after a title."""
    first, stop = shelf.places.slot_starts[slots], shelf.places.slot_starts[slots + 1]
    first, stop = first[first < stop], stop[first < stop]
    opening: Array = np.minimum(first + (shelf.units.flags[first] & tables.HEADING), stop - 1)
    return opening


def _rank_within(groups: Array) -> Array:
    """How many earlier items are in the same group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.intp)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def weigh(question: Question, shelf: Shelf, units: Array) -> Weighed:
    places, clues = shelf.places, question.clues
    slot, part = places.slot[units], places.part[units]
    first, stop = places.slot_starts[slot], places.slot_starts[slot + 1]
    above = units - shelf.units.heading[units]
    higher = above - shelf.units.heading[above]
    title = shelf.size + 2 * slot
    reach = np.clip(units[:, None] + np.arange(-6, 7), 0, shelf.size - 1)
    same = (shelf.units.chunk[reach] == shelf.units.chunk[units, None]) & (
        places.slot[reach] == slot[:, None]
    )
    spans = {
        "unit": (units, units + 1),
        "before": (np.maximum(units - 1, first), units),
        "after": (units + 1, np.minimum(units + 2, stop)),
        "near": (np.maximum(units - 2, first), np.minimum(units + 3, stop)),
        "wide": (np.maximum(units - 5, first), np.minimum(units + 6, stop)),
        "chunk": (
            np.maximum(units - same[:, :6].sum(1), first),
            np.minimum(units + same[:, 6:].sum(1), stop),
        ),
        "part": (places.part_starts[part], places.part_starts[part + 1]),
        "document": (first, stop),
        "heading": (above, above + (above < units)),
        "higher": (higher, higher + (higher < above)),
        "title": (title, title + 1),
        "path": (title + 1, title + 2),
    }
    edges = np.array(list(spans.values()))
    marks = distinct(edges)
    at = marks.searchsorted(edges)
    keys = (marks << OFFSET_BITS).astype(shelf.tables.postings.values.dtype)
    running = np.array([clue.running[clue.positions.searchsorted(keys)] for clue in clues], np.float32)
    counts = dict(zip(spans, (running[:, at[:, 1]] - running[:, at[:, 0]]).swapaxes(0, 1), strict=True))
    holds = {name: np.minimum(count, 1) for name, count in counts.items()}

    weight = np.array([clue.rarity * clue.emphasis for clue in clues], np.float32)
    document_weight = np.array([clue.document_rarity * clue.emphasis for clue in clues], np.float32)
    total = max(int(places.words_before[-1]), 1)

    def bm25(name: str, average: float) -> Array:
        start, end = spans[name]
        length = (places.words_before[end] - places.words_before[start]) / average
        saturated: Array = (
            counts[name] * (_K1 + 1) / (counts[name] + (_K1 * (1 - _B + _B * length)).astype(np.float32))
        )
        return saturated

    named = np.maximum(holds["title"], holds["path"])
    headed = np.maximum(holds["heading"], holds["higher"])
    context = np.maximum(named, headed)
    own = holds["unit"]
    around = np.maximum(holds["near"], context)
    flags = shelf.units.flags[units]
    asked_before = (shelf.units.flags[spans["before"][0]] & tables.ASKS) > 0
    local = np.log1p((stop - first) / (counts["document"] + 0.5)) / np.log1p(shelf.size)
    title_share = np.minimum(1, holds["title"].sum(0) / np.maximum(places.title_words[slot], 1))
    phrase, close = _pairs(question, shelf, np.array([spans["unit"], spans["near"], spans["part"]]))
    unit = bm25("unit", total / shelf.size)
    matches = {
        "unit": weight @ unit,
        "own": weight @ own,
        "own_flat": weight.mean() * own.sum(0),
        "local": weight @ (own * local),
        "own_named": weight @ (own * named),
        "own_or_context": weight @ np.maximum(own, context),
        "before": weight @ np.maximum(holds["before"] - own, 0),
        "asked": weight @ holds["before"] * asked_before,
        "after": weight @ np.maximum(holds["after"] - own, 0),
        "near": weight @ bm25("near", 5 * total / shelf.size),
        "around": weight @ around,
        "wide": weight @ bm25("wide", 11 * total / shelf.size),
        "chunk": weight @ np.maximum(holds["chunk"], context),
        "part": weight @ bm25("part", total / (len(places.part_starts) - 1)),
        "part_holds": weight @ np.maximum(holds["part"], context),
        "document": document_weight @ bm25("document", total / shelf.slots),
        "document_holds": weight @ np.maximum(holds["document"], named),
        "headed": weight @ (headed * (1 - named)),
        "named": weight @ named,
        "path": weight @ np.maximum(holds["path"] - holds["title"], 0),
        "titled": weight @ holds["title"] * title_share**2,
        "phrase": phrase[0],
        "phrase_near": phrase[1],
        "phrase_part": phrase[2],
        "close": close[0],
        "close_near": close[1],
    }
    scale = max(float((weight @ around).max()), 1e-6)
    speaker = shelf.units.speaker[units]
    speakers = [clue.terms for clue in clues if any((speaker == term).any() for term in clue.terms)]
    speaks = np.isin(speaker, [term for terms in speakers for term in terms])
    signals = {name: match / scale for name, match in matches.items()} | {
        "speaker": speaks,
        "first_speaker": np.isin(speaker, speakers[0] if speakers else []),
        "personal": (speaker >= 0) & (flags & tables.PERSONAL > 0),
        "told_time": (speaker >= 0) & (flags & tables.TIME > 0),
        "time": flags & question.cues & tables.TIME > 0,
        "number": flags & question.cues & tables.NUMBER > 0,
        "asks": flags & tables.ASKS > 0,
        "replies": asked_before,
        "heading_kind": flags & (tables.HEADING | tables.FURNITURE) > 0,
        "row": flags & tables.ROW > 0,
        "opening": units == openings(slot, shelf),
        "early": 1 / np.sqrt(units - first + 1),
        "length": np.log1p(np.minimum(shelf.units.words[units], 40)),
        "whole_title": title_share >= 1,
    }
    return Weighed(units, signals, own, around, np.maximum(holds["document"], named))


def score(weighed: Weighed, weights: dict[str, float]) -> Array:
    return np.round(sum(weight * weighed.signals[name] for name, weight in weights.items()), 4)


def _pairs(question: Question, shelf: Shelf, spans: Array) -> tuple[Array, Array]:
    """The weight of the question's neighbouring words that stand the same way in each span, or close together."""
    keys = (spans << OFFSET_BITS).astype(shelf.tables.postings.values.dtype)
    phrase, close = np.zeros((2, len(spans), spans.shape[2]))
    for left, right in pairwise(clue for clue in question.clues if clue.place >= 0):
        rare, common = sorted((left, right), key=lambda clue: len(clue.exact))
        together = rare.exact[near(rare.exact, common.exact, _CLOSE)]
        if len(together):
            weight = min(left.rarity * left.emphasis, right.rarity * right.emphasis)
            in_order = together[near(together + (common.place - rare.place), common.exact, 0)]
            for found, sums in ((together, close), (in_order, phrase)):
                at = found.searchsorted(keys)
                sums += weight * (at[:, 1] > at[:, 0])
    return phrase, close
