"""Of several versions of a document, the latest answers, unless the question names another."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from memorise.query.hits import Passage, holders_of, names_beside
from memorise.query.index import SearchIndex
from memorise.query.ranking.pack import ScoredUnit
from memorise.query.reply import Hit
from memorise.query.terms.parsing import Query
from memorise.query.terms.question import Question
from memorise.query.versions import has_shared_text, is_later, latest_first, versions_of
from stages.index.tables import Array

if TYPE_CHECKING:
    from memorise.query.search import Ranking


def rank_latest(
    rank: Callable[[Query, SearchIndex, Array | None], "Ranking"],
    query: Query,
    index: SearchIndex,
    allowed: Array | None,
) -> "Ranking":
    """`rank` and, if the best passage's document has versions, again without the outdated ones."""
    ranking = rank(query, index, allowed)
    choosing = _listed(index, "earliest", "latest").intersection(query.words)
    best = ranking.picks or (ranking.ranked if choosing else ())
    if not best or not (versions := _with_versions(index, int(index.places.slot[best[0].unit]))):
        return ranking
    # "The original rent" chooses a version. "The first payment" does not, if the versions speak of one.
    choosing -= {term.word for term in ranking.question.terms if np.isin(term.slots, versions).any()}
    passing = [slot for slot in versions if allowed is None or allowed[slot]]
    wants_earliest = bool(choosing & _listed(index, "earliest"))
    if outdated := _outdated(ranking.question, index, passing, wants_earliest):
        narrowed = np.ones(index.slots, bool) if allowed is None else allowed.copy()
        narrowed[list(outdated)] = False
        subject = query._replace(words=[word for word in query.words if word not in choosing])
        if (again := rank(subject, index, narrowed)).picks:
            # Where there are only a few versions, what the others say is worth showing too.
            floor = -index.settings["packing"]["margin"]
            few = ranking.picks if len(versions) <= index.settings["reply"]["names"] else ()
            older = [ScoredUnit(floor, index, p.unit) for p in few if index.places.slot[p.unit] in outdated]
            ranking = again._replace(picks=[*again.picks, *older])
    return ranking._replace(versions=versions)


def _with_versions(index: SearchIndex, slot: int) -> list[int]:
    """The slot and its versions, the latest first, or none. A reply that quotes a mail is no version."""
    others = [] if index.is_mail(slot) or not has_shared_text(index, slot) else versions_of(index, slot)
    differ = any(index.artifact(other) != index.artifact(slot) for other in others)
    return latest_first(index, [slot, *others]) if differ else []


def _listed(index: SearchIndex, *names: str) -> set[str]:
    return {word for name in names for line in index.settings["versions"][name] for word in line.split()}


def _outdated(question: Question, index: SearchIndex, versions: list[int], wants_earliest: bool) -> set[int]:
    """Those that another version beats: it has more of the question's words, or the same and is later."""
    if _listed(index, "several").intersection(question.words):
        return set()
    terms = [term for term in question.terms if term.place >= 0 and term.emphasis == 1 and not term.wording]
    holders = [set(slots.tolist()) for term in terms for slots in (term.slots, term.named)]
    holders += [_dated(index, versions, term.word) for term in question.terms if term.word[:4].isdigit()]
    groups: dict[frozenset[int], list[int]] = {}
    for slot in reversed(versions) if wants_earliest else versions:
        groups.setdefault(frozenset(at for at, held in enumerate(holders) if slot in held), []).append(slot)
    outdated: set[int] = set()
    for held, (best, *rest) in groups.items():
        if any(held < other for other in groups):
            outdated.update([best, *rest])
        else:
            pairs = ((slot, (slot, best) if wants_earliest else (best, slot)) for slot in rest)
            outdated.update(slot for slot, pair in pairs if is_later(index, *pair))
    return outdated


def _dated(index: SearchIndex, versions: list[int], period: str) -> set[int]:
    return {slot for slot in versions if index.dates[slot].startswith(period)}


def mark_versions(cited: list[tuple[Hit, Passage]], versions: list[int]) -> None:
    """Tell each hit from one of these `versions`, the latest first, which of the others differ from it."""
    for hit, passage in cited:
        if passage.slot in versions:
            agreeing = holders_of(passage) | {passage.slot}
            if differing := [slot for slot in versions if slot not in agreeing]:
                names = names_beside(passage, differing[: passage.index.settings["reply"]["names"]])
                hit["differs_in"] = names
                if len(differing) > len(names):
                    hit["differs_count"] = len(differing)
                if differing[0] == versions[0] and is_later(passage.index, versions[0], passage.slot):
                    hit["superseded_by"] = names[0]
