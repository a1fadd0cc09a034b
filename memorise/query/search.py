"""A question in, a small cited slice out."""

import math
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from memorise.query.arrays import weighted_sum
from memorise.query.broad import is_broad, outline
from memorise.query.candidates import candidates
from memorise.query.filters import Filters
from memorise.query.hits import Passage, cite, size_of
from memorise.query.pack import Offer, pack
from memorise.query.question import Question, read_question
from memorise.query.reply import Hit, Reply
from memorise.query.shelf import Shelf
from memorise.query.signals import weigh
from memorise.query.trail import Trail
from memorise.query.verdict import confidence
from stages.common.errors import UsageError
from stages.common.text.words import is_unspaced
from stages.index.tables import Array

Scope = tuple[Shelf, Array | None]  # a memory, and which of its slots pass the filters


class Finding(NamedTuple):
    """What one memory has for a question. It has no leads if it declines."""

    question: Question
    confidence: float
    leads: Sequence[Offer] = ()  # the best unit, and one from each further place that the answer may need
    offers: Sequence[Offer] = ()  # best first; the best scores 0


def search(
    shelves: Sequence[Shelf],
    query: str,
    k: int | None = None,
    budget: int | None = None,
    filters: Filters | None = None,
) -> Reply:
    """At most `k` hits and `budget` characters, from all these memories; the first gives the defaults."""
    settings = shelves[0].settings
    budget = positive("budget", settings["reply"]["budget"] if budget is None else budget)
    k = positive("k", max(5, budget // settings["reply"]["budget_per_hit"]) if k is None else k)
    filled = [(shelf, (filters or Filters()).allowed(shelf)) for shelf in shelves if shelf.size]
    scopes = [(shelf, allowed) for shelf, allowed in filled if allowed is None or allowed.any()]
    if not scopes:
        return _declined(
            "no document passes the filters" if filled else "the memory holds no text", [], shelves
        )
    if is_broad(query, scopes[0][0]):
        return _outlined(scopes, k, budget, len(shelves) > 1)
    findings = [find(query, shelf, allowed, k) for shelf, allowed in scopes]
    findings.sort(key=lambda finding: -finding.confidence)
    surest = findings[0]
    if not surest.leads:
        reason = (
            "nothing in the memory speaks of this" if surest.question.words else "the question has no words"
        )
        return _declined(reason, findings, shelves)
    offers = [offer for finding in findings if finding.leads for offer in finding.offers]
    passages = pack(_in_turn([finding.leads for finding in findings]), offers, k, budget, settings["packing"])
    for passage in passages:
        passage.score = surest.confidence * math.exp(passage.score / settings["packing"]["margin"])
    reply: Reply = {"declined": False, "hits": _cited(passages, budget, len(shelves) > 1)}
    if surest.confidence < settings["verdict"]["doubt_below"]:
        reply["low_confidence"] = True
    return _explained(reply, findings, shelves)


def find(query: str, shelf: Shelf, allowed: Array | None, k: int) -> Finding:
    """Rank one memory's units for a question that wants `k` hits."""
    settings, question = shelf.settings, read_question(query, shelf)
    units = candidates(question, shelf, allowed, max(settings["candidates"], 3 * k))
    if not len(units):
        return Finding(question, 0)
    weighed = weigh(question, shelf, units)
    scores = weighted_sum(weighed.signals, settings["weights"])
    order = np.argsort(-scores, kind="stable")
    sure = confidence(question, shelf, weighed, order)
    ranked = dict(zip(units[order].tolist(), (scores[order] - scores.max()).tolist(), strict=True))
    offers = [Offer(score, shelf, unit) for unit, score in ranked.items()]
    if sure < settings["verdict"]["decline_below"]:
        return Finding(question, sure, (), offers)
    trail = Trail(question, shelf, weighed, scores, allowed).follow(min(k, settings["trail"]["places"]))
    floor = -settings["packing"]["margin"]
    leads = [Offer(max(ranked.get(unit, floor), floor), shelf, unit) for unit in trail]
    return Finding(question, sure, leads, offers)


def positive(name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise UsageError(f"{name}: expected a whole number of 1 or more, not {value!r}.")
    return value


def _outlined(scopes: list[Scope], k: int, budget: int, several: bool) -> Reply:
    settings = scopes[0][0].settings
    k = min(k, settings["broad"]["quotes"])
    synopses, themes, quotes = zip(*(outline(shelf, allowed, k) for shelf, allowed in scopes), strict=True)
    passages = pack(_in_turn(quotes), [], k, budget, settings["packing"])
    for passage in passages:
        passage.score = 1
    reply: Reply = {"declined": False, "hits": _cited(passages, budget, several)}
    if any(synopses):
        names = [f"{shelf.project}: " if several else "" for shelf, _ in scopes]
        reply["synopsis"] = "\n".join(name + synopsis for name, synopsis in zip(names, synopses, strict=True))
        reply["themes"] = [
            name + label for name, labels in zip(names, themes, strict=True) for label in labels
        ]
    return reply


def _in_turn(queues: Sequence[Sequence[Offer]]) -> list[Offer]:
    return [offer for turn in zip_longest(*queues) for offer in turn if offer]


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


def _declined(reason: str, findings: list[Finding], shelves: Sequence[Shelf]) -> Reply:
    return _explained({"declined": True, "hits": [], "reason": reason}, findings, shelves)


def _explained(reply: Reply, findings: list[Finding], shelves: Sequence[Shelf]) -> Reply:
    """Add the words that no memory holds and, where the answer is in doubt, the files that were not read."""
    most = shelves[0].settings["reply"]["names"]
    clues = [clue for finding in findings for clue in finding.question.clues if clue.place >= 0]
    held = {clue.word for clue in clues if len(clue.exact) or clue.explained}
    lacking = [
        clue for clue in clues if clue.word not in held and clue.emphasis == 1 and not is_unspaced(clue.word)
    ]
    missing = list(dict.fromkeys(clue.word[:40] for clue in lacking))[: 2 * most]
    if missing:
        reply["missing"] = missing
    if spellings := {clue.word: clue.meant for clue in lacking if clue.meant and clue.word in missing}:
        reply["spellings"] = spellings
    unread = [name for shelf in shelves for name in shelf.unread]
    if unread and (reply["declined"] or "low_confidence" in reply):
        reply["unread"] = unread[:most]
        if len(unread) > most:
            reply["unread_count"] = len(unread)
    return reply
