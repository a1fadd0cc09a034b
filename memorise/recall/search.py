"""A question in, a small cited slice out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memorise.recall.filters import Filters
from memorise.recall.hits import Passage, cite, size_of
from memorise.recall.pack import Offer, pack
from memorise.recall.question import Question, read_question
from memorise.recall.rank import candidates, score, weigh
from memorise.recall.reply import Hit, Reply
from memorise.recall.shelf import Shelf
from memorise.recall.verdict import confidence
from stages.errors import UsageError
from stages.index.tables import Array
from stages.text.words import is_unspaced


class Finding(NamedTuple):
    """What one memory has for a question."""

    question: Question
    confidence: float
    offers: list[Offer]  # best first; the best scores 0


def search(
    shelves: Sequence[Shelf],
    query: str,
    k: int | None = None,
    budget: int | None = None,
    filters: Filters | None = None,
) -> Reply:
    """At most `k` hits and `budget` characters, from all these memories. The first one's rules give the defaults."""
    settings = shelves[0].settings
    budget = positive("budget", settings["reply"]["budget"] if budget is None else budget)
    k = positive("k", math.ceil(budget / settings["reply"]["budget_per_hit"]) + 1 if k is None else k)
    masks = [(shelf, (filters or Filters()).allowed(shelf)) for shelf in shelves]
    masks = [
        (shelf, allowed) for shelf, allowed in masks if shelf.size and (allowed is None or allowed.any())
    ]
    if not masks:
        reason = (
            "no document passes the filters"
            if any(shelf.size for shelf in shelves)
            else "the memory holds no text"
        )
        return _explained({"declined": True, "hits": [], "reason": reason}, [], shelves)
    findings = [_find(query, shelf, allowed, k) for shelf, allowed in masks]
    surest = max(finding.confidence for finding in findings)
    if surest < settings["verdict"]["decline_below"]:
        reason = (
            "the memory does not speak of this" if findings[0].question.words else "the question has no words"
        )
        return _explained({"declined": True, "hits": [], "reason": reason}, findings, shelves)
    offers = [
        offer._replace(score=offer.score + settings["verdict"]["project_gap"] * (finding.confidence - surest))
        for finding in findings
        if finding.confidence >= settings["verdict"]["decline_below"]
        for offer in finding.offers
    ]
    passages = pack(sorted(offers, key=lambda offer: -offer.score), k, budget, settings["packing"])
    for passage in passages:
        passage.score = surest * math.exp(passage.score / settings["packing"]["margin"])
    reply: Reply = {"declined": False, "hits": _cited(passages, budget, len(shelves) > 1)}
    if surest < settings["verdict"]["doubt_below"]:
        reply["low_confidence"] = True
    return _explained(reply, findings, shelves)


def positive(name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise UsageError(f"{name}: expected a whole number of 1 or more, not {value!r}.")
    return value


def _find(query: str, shelf: Shelf, allowed: Array | None, k: int) -> Finding:
    question = read_question(query, shelf)
    units = candidates(question, shelf, allowed, max(shelf.settings["candidates"], 3 * k))
    if not len(units):
        return Finding(question, 0, [])
    weighed = weigh(question, shelf, units)
    scores = score(weighed, shelf.settings["weights"])
    order = np.argsort(-scores, kind="stable")
    ranked = zip((scores[order] - scores.max()).tolist(), units[order].tolist(), strict=True)
    return Finding(
        question, confidence(question, weighed), [Offer(value, shelf, unit) for value, unit in ranked]
    )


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


def _explained(reply: Reply, findings: list[Finding], shelves: Sequence[Shelf]) -> Reply:
    """Add the words that no memory holds and, where the answer is in doubt, the files that were not read."""
    most = shelves[0].settings["reply"]["names"]
    clues = [clue for finding in findings for clue in finding.question.clues if clue.place >= 0]
    held = {clue.word for clue in clues if len(clue.exact)}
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
