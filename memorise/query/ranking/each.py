"""`recall --each`: the best passage of every document, and the names of those that have none."""

from collections.abc import Sequence
from typing import NotRequired

import numpy as np
from msgspec import Struct

from memorise.query.arrays import best, distinct
from memorise.query.filters import Filters
from memorise.query.gaps import Gaps, describe_gaps
from memorise.query.hits import cite
from memorise.query.index import SearchIndex
from memorise.query.paging import Paged, describe_paging, paged
from memorise.query.ranking.candidates import neighbours
from memorise.query.ranking.pack import pack
from memorise.query.ranking.scoring import score_units
from memorise.query.reply import Hit, describe_hit
from memorise.query.search import set_scores
from memorise.query.terms.parsing import Query
from memorise.query.terms.query_term import QueryTerm
from memorise.query.terms.question import Question, resolve_question
from stages.common.errors import require_positive
from stages.index.tables import Array


class EachReply(Paged, Gaps):
    hits: list[Hit]  # a score is the share of a wording that is matched, less if other passages rival it
    doubtful: NotRequired[list[str]]  # the documents among these hits whose score is low
    searched: int  # the documents that pass the filters
    nothing: NotRequired[list[str]]  # those in which no passage matches enough of the words
    nothing_count: NotRequired[int]


class _Found(Struct):
    share: float
    slot: int
    question: Question
    index: SearchIndex
    matches: Array  # of each unit of the index


def search_each(
    indexes: Sequence[SearchIndex],
    query: Query,
    filters: Filters,
    budget: int | None,
    offset: int,
    limit: int | None,
) -> EachReply:
    """The best matched documents come first. Only those on the page that is asked for are reranked."""
    settings, several = indexes[0].settings["each"], len(indexes) > 1
    room = require_positive("budget", settings["budget"] if budget is None else budget)
    found, nothing = [], []
    for index in indexes:
        question = resolve_question(query, index)
        matches, shares = _coverage(question, index)
        for slot in filters.slots(index):
            if shares[slot] >= settings["least_share"]:
                found.append(_Found(shares[slot], slot, question, index, matches))
            else:
                nothing.append(f"{index.project}: " * several + _name(index, slot))
    found.sort(key=lambda each: (-each.share, _name(each.index, each.slot)))
    hits, paging = paged(found, offset, limit, lambda each: _best_hit(each, room, several))
    reply: EachReply = {
        "hits": hits,
        "total": paging["total"],
        "next": paging["next"],
        "searched": len(found) + len(nothing),
    }
    if doubtful := [hit["doc"] for hit in hits if hit["score"] < settings["doubt_below"]]:
        reply["doubtful"] = doubtful
    if nothing:
        reply["nothing"], reply["nothing_count"] = sorted(nothing)[: settings["names"]], len(nothing)
    return reply


def _name(index: SearchIndex, slot: int) -> str:
    return index.corpus.docs[int(index.places.document[slot])]


def _coverage(question: Question, index: SearchIndex) -> tuple[Array, list[float]]:
    """How well each unit matches all the wordings; for each slot, the most of one that a unit holds."""
    matches, shares = np.zeros(index.size, np.float32), np.zeros(index.slots)
    for wording in range(question.wordings):
        terms = [term for term in question.terms if term.wording == wording and term.place >= 0]
        share = _share(terms, index)
        matches += share
        touched = share.nonzero()[0]
        np.maximum.at(shares, index.places.slot[touched], share[touched].astype(float))
    return matches, shares.round(2).tolist()


def _share(terms: list[QueryTerm], index: SearchIndex) -> Array:
    """Each unit's share of the terms' weight. A term in the unit before, often a heading, counts half."""
    held = np.zeros(index.size + 1, np.float32)
    for term in terms:
        gains = term.weight * np.minimum(term.counts, 1)
        held[term.units] += gains
        lends = np.diff(term.units, append=-1) != 1
        lends &= index.places.slot.take(term.units + 1, mode="clip") == index.places.slot[term.units]
        held[term.units[lends] + 1] += gains[lends] / 2
    return held[:-1] / (sum(term.weight for term in terms) or 1)


def _best_hit(found: _Found, room: int, several: bool) -> Hit:
    index = found.index
    start, stop = index.places.slot_starts[found.slot : found.slot + 2]
    top = start + best(found.matches[start:stop], index.settings["each"]["candidates"])
    ranked = score_units(found.question, index, distinct(neighbours(top, 1, index))).ranked
    passage = pack(ranked[:1], ranked, 1, room, index.settings["packing"])[0]
    set_scores([passage], ranked, found.share)  # words that stand all over a document single nothing out
    return cite(passage, room, name_project=several)


def describe_each(reply: EachReply) -> str:
    lines = [describe_paging(reply, len(reply["hits"]), "matching document")]
    if "doubtful" in reply:
        lines.append(f"No passage stood out, so these may not answer: {', '.join(reply['doubtful'])}.")
    if "nothing" in reply:
        count, names = reply["nothing_count"], reply["nothing"]
        more = f" and {count - len(names):,} more" * (count > len(names))
        lines.append(
            f"No passage matched these words in {count:,} of {reply['searched']:,}: "
            f"{', '.join(names)}{more}. They may say it in other words: add some with --also."
        )
    return "\n\n".join([*map(describe_hit, reply["hits"]), "\n".join(lines + describe_gaps(reply))])
