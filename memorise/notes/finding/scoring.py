"""From recall's ranked sentences to scored entries, each with whatever cannot be read without it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from memorise.notes.entries.parsing import SUPERSEDED, is_label
from memorise.notes.finding.indexing import Index, Place, Placed
from memorise.notes.finding.meaning import likeness_to
from memorise.notes.graduation.facts import is_pointer, opening_label
from memorise.notes.matching.word_lists import any_of
from memorise.query.index import SearchIndex
from memorise.query.search import Ranking, rank
from memorise.query.terms.parsing import parse_query
from memorise.query.terms.question import Question
from stages.common.rulebook import Rules
from stages.common.text.words import is_unspaced

_UNITS_PER_HIT = 8  # sentences that are ranked for each hit, since several may lie in one entry


@dataclass(eq=False)
class Match:
    """The entries of one document from `place` to the number `last`."""

    place: Place
    last: int
    score: float = 0
    excerpt: str = ""
    own: set[int] = field(default_factory=set)  # the numbers of the question's terms that it holds
    held: set[int] = field(default_factory=set)  # those, and the ones in its headings or its note's name


class Matches(NamedTuple):
    found: list[Match]  # none if the question is declined
    doubtful: bool = False
    missing: list[str] | None = None


def matches_of(
    index: Index, query: str, also: Sequence[str], places: list[Place] | None, top: int
) -> Matches:
    """`places` are the entries that pass the filters, if there are any filters."""
    parsed, searchable = parse_query(query, also), SearchIndex(index.searchable())
    if not searchable.size:
        return Matches([])
    searchable.rules = _with_software_words(index.book.rules)
    settings, allowed, units = index.book.settings["search"], None, top * _UNITS_PER_HIT
    if places is not None:  # recall filters whole documents, so all their sentences are ranked
        allowed, units = np.isin(searchable.places.document, [at[0] for at in places]), searchable.size
    ranking = rank(parsed, searchable, allowed, units)
    entries = _by_entry(index, searchable, ranking)
    likeness = likeness_to([query, *also], index)
    floor = -settings["margin"]
    for place in (place for place, cosine in likeness.items() if cosine >= settings["meaning"]["least"]):
        entries.setdefault(place, Match(place, place[1], floor))
    if places is not None:
        entries = {place: entries[place] for place in places if place in entries}
    found = _joined(index, entries)
    shares = [_share(match, ranking.question, settings["context"]) for match in found]
    cosines = [
        max(likeness.get((match.place[0], at), 0) for at in range(match.place[1], match.last + 1))
        for match in found
    ]
    for match, share, cosine in zip(found, shares, cosines, strict=True):
        placed = index.at(match.place)
        match.score = max(match.score, floor) + settings["coverage"] * share
        match.score += settings["meaning"]["weight"] * cosine
        match.score += settings["reason"] * ("why" in parsed.words and _gives_reason(index, match))
        match.score -= settings["second_hand"] * (is_pointer(placed.entry) or not placed.stands)
    answered = ranking.picks or max(cosines, default=0) >= settings["meaning"]["answers"]
    answered = answered or max(shares, default=0) >= settings["answers"]
    doubtful = ranking.confidence < searchable.settings["verdict"]["doubt_below"]
    doubtful = doubtful or (places is not None and max(shares, default=0) < settings["answers"])
    asked = (term for term in ranking.question.terms if term.place >= 0 and not term.wording)
    missing = [
        term.word
        for term in asked
        if term.emphasis == 1 and not (len(term.positions) or is_unspaced(term.word))
    ]
    return Matches(found if answered else [], doubtful, missing[: settings["missing"]])


@cache
def _with_software_words(rules: Rules) -> Rules:
    own = rules["vocabulary"]
    lists = {name: [*own[name], *added] for name, added in rules["notes_words"]["vocabulary"].items()}
    return Rules(rules.overrides | {"vocabulary": own | lists})


def _by_entry(index: Index, searchable: SearchIndex, ranking: Ranking) -> dict[Place, Match]:
    """The entries that hold a term, or whose heading does; and the first one of a note whose name does."""
    in_unit, in_name = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for number, term in enumerate(ranking.question.terms):
        for unit in term.units.tolist():
            in_unit[unit].add(number)
        for slot in term.named.tolist():
            in_name[int(searchable.places.document[slot])].add(number)
    scores = {scored.unit: scored.score for scored in ranking.ranked}
    for unit in [unit for unit in scores if unit in in_unit]:  # recall keeps only a few copies of a text
        for copy in searchable.duplicates(unit).tolist():
            scores.setdefault(copy, scores[unit])
    entries: dict[Place, Match] = {}
    for unit, score in sorted(scores.items(), key=lambda pair: -pair[1]):
        document, chunk = searchable.document(unit), searchable.chunk(unit)
        number = index.number_at(document, chunk)
        if number == len(index.entries(document)):
            continue
        headed = set[int]().union(*(in_unit.get(above, ()) for above in _headings(searchable, unit)))
        if in_unit.get(unit) or headed or (in_name[document] and not number):
            match = entries.setdefault((document, number), Match((document, number), number, score))
            match.held |= in_unit[unit] | headed | in_name[document]
            if chunk.kind != "heading":
                match.own |= in_unit[unit]
                match.excerpt = match.excerpt or searchable.text(unit, unit)
    return entries


def _headings(searchable: SearchIndex, unit: int) -> Iterator[int]:
    while distance := int(searchable.units.heading[unit]):
        unit -= distance
        yield unit


def _joined(index: Index, entries: dict[Place, Match]) -> list[Match]:
    """A label that matches brings its list, and a statement comes with its reasons and its code."""
    joined: dict[Place, Match] = {}
    for document in dict.fromkeys(document for document, _ in entries):
        placed, start = index.entries(document), 0
        for end in range(1, len(placed) + 1):
            opener = entries.get((document, start))
            if end < len(placed) and _belongs(index, placed, start, end, bool(opener and opener.own)):
                continue
            if parts := [entries[document, at] for at in range(start, end) if (document, at) in entries]:
                best = max(parts, key=lambda part: part.score)
                own, held = (
                    set[int]().union(*sets) for sets in zip(*((p.own, p.held) for p in parts), strict=True)
                )
                joined[document, start] = Match(
                    (document, start), end - 1, best.score, best.excerpt, own, held
                )
            start = end
    # A label that only stands under a matching heading says nothing without its list.
    return [
        m
        for m in joined.values()
        if m.own or m.last > m.place[1] or not is_label(index.at(m.place).entry.text)
    ]


def _belongs(index: Index, placed: list[Placed], start: int, at: int, opener_matches: bool) -> bool:
    """Whether the entry `at` is quoted together with those from `start` on."""
    first, last, entry = placed[start].entry, placed[at - 1].entry, placed[at].entry
    if placed[at].archived or entry.headings != first.headings or SUPERSEDED.search(entry.text):
        return False
    if opening_label(entry) in index.book.settings["continuations"] or entry.kind == "code":
        return True
    if at == start + 1 and not opener_matches:
        return False
    if last.kind == "paragraph":
        return is_label(last.text) and not is_label(entry.text)
    return entry.kind == last.kind and any(is_label(each.entry.text) for each in placed[start : at - 1])


def _gives_reason(index: Index, match: Match) -> bool:
    reason = any_of(index.book.rules["notes_facts"]["value"]["signs"]["reason"]["patterns"])
    entries = index.entries(match.place[0])[match.place[1] : match.last + 1]
    return any(reason.search(placed.entry.text) for placed in entries)


def _share(match: Match, question: Question, context: float) -> float:
    """How much of the question it holds, by the words' rarity. One in a heading counts as `context`."""
    terms = [(number, term.weight) for number, term in enumerate(question.terms) if term.place >= 0]
    held = sum(weight * (1 if at in match.own else context) for at, weight in terms if at in match.held)
    return held / (sum(weight for _, weight in terms) or 1)
