"""Ranked entries for a question: recall ranks the sentences, and the notes' own signs order the entries."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, NotRequired, TypedDict

from memorise.notes.entries.parsing import SUPERSEDED, TOPIC_BREAK, is_label
from memorise.notes.entries.wording import entry_key, unadorned
from memorise.notes.finding.indexing import Index, Place
from memorise.notes.finding.narrowing import Narrowing, named_period
from memorise.notes.graduation.wikilinks import unlinked
from memorise.notes.journal.superseded import successors
from memorise.notes.matching.word_lists import any_of
from memorise.notes.notebook import Quoted
from stages.common.text.languages import ENGLISH, stop_words
from stages.common.text.words import words

if TYPE_CHECKING:  # these bring numpy, which most commands do without
    from memorise.notes.finding.scoring import Match, Matches


class Hit(Quoted):
    id: str  # what `remember --replaces` takes
    date: str | None
    heading: str
    score: float  # 1 for the best
    archived: bool  # compaction or promotion took it from this place
    curated: bool  # `file` is one of the project's, such as AGENTS.md
    superseded_by: str | None  # the id of the entry that corrected it


class Verdict(TypedDict):
    declined: bool
    reason: NotRequired[str]
    low_confidence: NotRequired[bool]
    missing: NotRequired[list[str]]  # words of the question that the notes lack
    total: NotRequired[int]  # of the entries, where a period or tags were listed and not searched


class Found(NamedTuple):
    verdict: Verdict
    hits: list[Hit]
    excerpts: list[str]  # of each hit, the sentence that matched best


def search(index: Index, query: str, also: Sequence[str], narrowing: Narrowing, top: int) -> Found:
    """A question that names a day is put to that day's entries first, and then to all."""
    if period := named_period(query, index.book):
        places = narrowing.places(index, period.holds)
        if period.is_all_it_asks:
            return _listed(index, places or [], top)
        found = _ranked(index, period.rest, also, places, top)
        if found.hits and "low_confidence" not in found.verdict:
            return found
    places = narrowing.places(index)
    return _ranked(index, query, also, places, top) if query.strip() else _listed(index, places or [], top)


def _listed(index: Index, places: list[Place], top: int) -> Found:
    """The latest day first, and each day in its own order."""
    from memorise.notes.finding.scoring import Match

    shown = [at for at in places if not (index.at(at).archived or is_label(index.at(at).entry.text))]
    shown.sort(key=lambda place: index.at(place).written or "", reverse=True)
    verdict: Verdict = {"declined": False, "total": len(shown)}
    if not shown:
        verdict = {"declined": True, "reason": "no entry has that date or those tags"}
    return _found(index, verdict, [Match(place, place[1]) for place in shown], top)


def _ranked(index: Index, query: str, also: Sequence[str], places: list[Place] | None, top: int) -> Found:
    from memorise.notes.finding.scoring import matches_of

    if places == []:
        return _listed(index, [], top)
    matches = matches_of(index, query, also, places, top)
    ordered = sorted(matches.found, key=lambda match: -match.score)
    if not any_of(index.book.settings["search"]["asks_for_the_past"]).search(query):
        _put_latest_first(index, query, ordered)
    return _found(index, _verdict(matches), ordered, top)


def _verdict(matches: "Matches") -> Verdict:
    verdict: Verdict = {"declined": not matches.found}
    if not matches.found:
        verdict["reason"] = "no entry matched these words; with `also`, try the notes' own words and language"
    elif matches.doubtful:
        verdict["low_confidence"] = True
    if matches.missing:
        verdict["missing"] = matches.missing
    return verdict


def _put_latest_first(index: Index, query: str, ordered: list["Match"]) -> None:
    """The best match gives way to one that answers as fully and still stands, or was written later."""
    if not ordered:
        return
    best, settings = ordered[0], index.book.settings["search"]
    asks_for_now = any_of(settings["asks_for_now"]).search(query)
    dated = bool(index.at(best.place).written)

    def recency(match: "Match") -> tuple[bool, bool, str]:
        placed = index.at(match.place)
        return placed.stands, not placed.archived, (placed.written or "") * dated

    def is_rival(match: "Match") -> bool:
        if not (match.own >= best.own and match.held >= best.held):
            return False
        restates = asks_for_now or _are_alike(index, best.place, match.place)
        return bool(best.score - match.score <= settings["rival_margin" if restates else "tie"])

    latest = max(filter(is_rival, ordered), key=recency) if best.held else best
    latest.score = best.score
    ordered.insert(0, ordered.pop(ordered.index(latest)))


def _are_alike(index: Index, *places: Place) -> bool:
    """Whether two entries open with the same word, or share many."""
    stop = stop_words(ENGLISH, index.book.rules)
    a, b = ([word for word in words(index.at(place).entry.body) if word not in stop] for place in places)
    least: float = index.book.settings["search"]["alike"] * max(len(set(a)), len(set(b)))
    return a[:1] == b[:1] or len(set(a) & set(b)) >= least


def _found(index: Index, verdict: Verdict, ordered: list["Match"], top: int) -> Found:
    """What is superseded comes last. An archived text counts once, and not at all beside its curated line."""
    latest = successors(index.book)
    pairs = [(_hit(index, match, ordered[0].score, latest), match.excerpt) for match in ordered]
    curated = {entry_key(hit["text"]) for hit, _ in pairs if hit["curated"]}
    kept: dict[object, tuple[Hit, str]] = {}
    for hit, excerpt in pairs:
        if not (hit["archived"] and entry_key(unlinked(hit["text"])) in curated):
            key = hit["id"] if hit["archived"] else (hit["curated"], hit["file"], hit["line"])
            kept.setdefault(key, (hit, excerpt))
    best = sorted(kept.values(), key=lambda pair: bool(pair[0]["superseded_by"]))[:top]
    return Found(verdict, [hit for hit, _ in best], [excerpt for _, excerpt in best])


def _hit(index: Index, match: "Match", best: float, latest: dict[str, str]) -> Hit:
    document, first = match.place
    placed, curated = index.at(match.place), document in index.curated
    entries = [each.entry for each in index.entries(document)[first : match.last + 1]]
    entry, text = entries[0], entries[0].text
    if entries[1:]:
        text = "\n".join(index.note(document).lines[entry.start : entries[-1].end])
    named = entries[1] if len(entries) == 2 and is_label(entry.text) else entry
    key, marked = entry_key(named.text), SUPERSEDED.search(named.text)
    labels = [unadorned(lead).rstrip(":：") for lead in entry.lead if is_label(lead)]
    return Hit(
        id=key,
        file=entry.file,
        line=placed.line,
        date=placed.date,
        heading=TOPIC_BREAK.join([*entry.titles, *labels]),
        text=text,
        score=round(math.exp((match.score - best) / index.book.settings["search"]["margin"]), 3),
        archived=placed.archived,
        curated=curated,
        superseded_by=marked[1] if marked else latest.get(key) if placed.archived or curated else None,
    )
