"""A question in, a small cited slice out."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from memorise.query.broad import is_broad, outline
from memorise.query.cautions.advice import NO_MATCH, add_advice
from memorise.query.cautions.latest import rank_latest
from memorise.query.cautions.marking import add_cautions
from memorise.query.filters import Filters
from memorise.query.hits import Passage, cite, size_of
from memorise.query.index import SearchIndex
from memorise.query.ranking.candidates import candidates
from memorise.query.ranking.confidence import confidence
from memorise.query.ranking.diversify import Diversifier
from memorise.query.ranking.pack import ScoredUnit, pack
from memorise.query.ranking.scoring import score_units
from memorise.query.reply import Hit, Reply
from memorise.query.terms.parsing import Query, parse_query
from memorise.query.terms.question import Question, resolve_question
from stages.common.errors import require_positive
from stages.common.text.words import is_unspaced
from stages.index.tables import Array

Scope = tuple[SearchIndex, Array | None]  # a memory, and which of its slots pass the filters


class Ranking(NamedTuple):
    """One memory's ranked units for a question. It has no picks if it declines."""

    question: Question
    confidence: float
    picks: Sequence[ScoredUnit] = ()  # the best unit, then one from each other place worth quoting
    ranked: Sequence[ScoredUnit] = ()  # best first; the best scores 0
    versions: Sequence[int] = ()  # the slots of the best unit's document and its versions, the latest first


def search(
    indexes: Sequence[SearchIndex],
    text: str,
    k: int | None = None,
    budget: int | None = None,
    filters: Filters | None = None,
    also: Sequence[str] = (),
) -> Reply:
    """At most `k` hits and `budget` characters, from all these memories; the first gives the defaults."""
    settings = indexes[0].settings
    budget = require_positive("budget", settings["reply"]["budget"] if budget is None else budget)
    k = require_positive("k", max(5, budget // settings["reply"]["budget_per_hit"]) if k is None else k)
    filled = [(index, (filters or Filters()).allowed(index)) for index in indexes if index.size]
    scopes = [(index, allowed) for index, allowed in filled if allowed is None or allowed.any()]
    if not scopes:
        return _declined(
            "no document passes the filters" if filled else "the memory holds no text", [], indexes
        )
    query = parse_query(text, also)
    if not query.also and is_broad(query, scopes[0][0]):
        return _outlined(scopes, k, budget, len(indexes) > 1)
    rankings = [rank_latest(partial(rank, k=k), query, index, allowed) for index, allowed in scopes]
    rankings.sort(key=lambda ranking: -ranking.confidence)
    surest = rankings[0]
    if not surest.picks:
        reason = NO_MATCH if query.words else "the question has no words"
        return _declined(reason, rankings, indexes)
    ranked = [scored for ranking in rankings if ranking.picks for scored in ranking.ranked]
    passages = pack(_in_turn([ranking.picks for ranking in rankings]), ranked, k, budget, settings["packing"])
    set_scores(passages, ranked, surest.confidence)
    reply: Reply = {"declined": False, "hits": _cited(passages, budget, len(indexes) > 1)}
    if surest.confidence < settings["verdict"]["doubt_below"]:
        reply["low_confidence"] = True
    add_cautions(reply, passages, rankings)
    return _explained(reply, rankings, indexes)


def rank(query: Query, index: SearchIndex, allowed: Array | None, k: int) -> Ranking:
    """Rank one memory's units for a question that wants `k` hits."""
    settings, question = index.settings, resolve_question(query, index)
    units = candidates(question, index, allowed, max(settings["candidates"], 3 * k))
    if not len(units):
        return Ranking(question, 0)
    features, scores, order, ranked = score_units(question, index, units)
    sure = confidence(question, index, features, order)
    relative_scores = {scored.unit: scored.score for scored in ranked}
    if sure < settings["verdict"]["decline_below"]:
        return Ranking(question, sure, (), ranked)
    picked = Diversifier(question, index, features, scores, allowed).pick(min(k, settings["trail"]["places"]))
    floor = -settings["packing"]["margin"]
    picks = [ScoredUnit(max(relative_scores.get(unit, floor), floor), index, unit) for unit in picked]
    return Ranking(question, sure, picks, ranked)


def set_scores(passages: list[Passage], ranked: Sequence[ScoredUnit], sure: float) -> None:
    """Each passage gets its share of all the candidates' odds, in which copies of a text count once."""
    odds: dict[tuple[SearchIndex, int], float] = {}
    for scored in ranked:
        odds.setdefault((scored.index, scored.index.units.wording.item(scored.unit)), math.exp(scored.score))
    total = sum(odds.values())
    for passage in passages:
        held = set(passage.index.units.wording[passage.first : passage.last + 1].tolist())
        passage.score = sure * sum(odds.get((passage.index, wording), 0) for wording in held) / total


def _outlined(scopes: list[Scope], k: int, budget: int, several: bool) -> Reply:
    settings = scopes[0][0].settings
    k = min(k, settings["broad"]["quotes"])
    synopses, themes, quotes = zip(*(outline(index, allowed, k) for index, allowed in scopes), strict=True)
    passages = pack(_in_turn(quotes), [], k, budget, settings["packing"])
    for passage in passages:
        passage.score = 1
    reply: Reply = {"declined": False, "hits": _cited(passages, budget, several)}
    if any(synopses):
        names = [f"{index.project}: " if several else "" for index, _ in scopes]
        reply["synopsis"] = "\n".join(name + synopsis for name, synopsis in zip(names, synopses, strict=True))
        reply["themes"] = [
            name + label for name, labels in zip(names, themes, strict=True) for label in labels
        ]
    return reply


def _in_turn(queues: Sequence[Sequence[ScoredUnit]]) -> list[ScoredUnit]:
    return [scored for turn in zip_longest(*queues) for scored in turn if scored]


def _cited(passages: list[Passage], room: int, several: bool) -> list[Hit]:
    hits: dict[tuple[str, str], Hit] = {}
    for passage in passages:
        if room <= 0:
            break
        hit = cite(passage, room, name_project=several)
        earlier = hits.setdefault((hit["text"], hit.get("header", "")), hit)
        if earlier is hit:
            room -= size_of(hit)
        elif earlier.get("project") != hit.get("project"):
            earlier.setdefault("also", []).append(f"{hit['project']}: {hit['doc']}")
    return list(hits.values())


def _declined(reason: str, rankings: list[Ranking], indexes: Sequence[SearchIndex]) -> Reply:
    return _explained({"declined": True, "hits": [], "reason": reason}, rankings, indexes)


def _explained(reply: Reply, rankings: list[Ranking], indexes: Sequence[SearchIndex]) -> Reply:
    """Add the words that no memory holds and, where the answer is in doubt, the files that were not read."""
    most = indexes[0].settings["reply"]["names"]
    # A translation stands in for a foreign question, whose own words the memory is not expected to hold.
    questions = [r.question for r in rankings if not (r.question.foreign and r.question.wordings > 1)]
    terms = [
        term for question in questions for term in question.terms if term.place >= 0 and not term.wording
    ]
    held = {term.word for term in terms if len(term.exact) or term.explained}
    lacking = [
        term for term in terms if term.word not in held and term.emphasis == 1 and not is_unspaced(term.word)
    ]
    missing = list(dict.fromkeys(term.word[:40] for term in lacking))[: 2 * most]
    if missing:
        reply["missing"] = missing
    if spellings := {term.word: term.meant for term in lacking if term.meant and term.word in missing}:
        reply["spellings"] = spellings
    unread = [name for index in indexes for name in index.unread]
    if unread and (reply["declined"] or "low_confidence" in reply):
        reply["unread"] = unread[:most]
        if len(unread) > most:
            reply["unread_count"] = len(unread)
    add_advice(reply, [ranking.question for ranking in rankings], indexes)
    return reply
