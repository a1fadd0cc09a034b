"""`memorise recall --notes`: one reply, within one budget, from the documents and from an agent's notes."""

import os
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from memorise.notes.finding.indexing import with_index
from memorise.notes.finding.narrowing import Narrowing
from memorise.notes.finding.searching import Found, search
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath, default_notes, find_project
from memorise.query.hits import size_of
from memorise.query.reply import Hit, Reply
from stages.common.errors import NoMemoryError, require_positive
from stages.common.rulebook import Rules
from stages.common.text.sentences import cut_short

_SHORTEST_CUT = 80  # characters; with less room than this, a further entry is left out
_LEAST_SCORE = 0.4  # of an entry, where the best has 1; the caller pays for each hit


class NotesPlace(NamedTuple):
    folder: StrPath | None = None  # None for the default one, which need not exist
    project_root: str | None = None
    in_reach: Callable[[str], bool] = bool  # of a path; notes elsewhere are not read


def recall_with_notes(
    documents: Callable[..., Reply],
    query: str,
    also: Sequence[str],
    place: NotesPlace,
    k: int | None = None,
    budget: int | None = None,
    since: str | None = None,
    until: str | None = None,
) -> Reply:
    """`documents(k=, budget=, since=, until=)` puts the question to the documents. Nothing is written.

    Where both sides answer, the notes get half of the room at most, and the documents all that is left.
    """
    settings = Rules()["recall"]["reply"]
    budget = require_positive("budget", settings["budget"] if budget is None else budget)
    k = require_positive("k", max(5, budget // settings["budget_per_hit"]) if k is None else k)
    root, unsearched = find_project(place.project_root), list[str]()
    found = _ask_notes(query, also, place, root, Narrowing(since, until), k, unsearched)

    def ask(hits: int, room: int) -> Reply:
        reply = documents(k=hits, budget=room, since=since, until=until)
        for hit in reply["hits"]:
            hit["origin"] = "document"
        return reply

    try:
        reply = ask(k, budget)
    except NoMemoryError as error:
        reply = {"declined": True, "hits": [], "reason": "there is no memory of documents"}
        unsearched.append(f"documents: {str(error).partition('. ')[0].rstrip('.')}")
    if unsearched:
        reply["unsearched"] = unsearched
    if not found.hits:
        if reply["declined"]:
            reply["reason"] = f"{reply['reason']}; no note matched either"
        return _with_missing(reply, found)
    sure = "low_confidence" not in found.verdict
    documents_lead = bool(reply["hits"]) and not (sure and reply.get("low_confidence"))
    if not reply["hits"] or (k == 1 and not documents_lead):
        noted, reply["hits"] = _quoted(found, k, budget), []
    else:
        noted = _quoted(found, k // 2 if sure or reply.get("low_confidence") else min(1, k // 2), budget // 2)
        reply["hits"] = ask(k - len(noted), budget - sum(map(size_of, noted)))["hits"]
    if not reply["hits"]:  # what was said of the documents' reply no longer holds
        reply.pop("advice", None), reply.pop("languages", None), reply.pop("missing_years", None)
    if sure and reply["declined"]:  # what to try next is beside the point
        reply.pop("advice", None)
        reply.pop("languages", None)
    if sure and noted:
        reply.pop("low_confidence", None)
    elif reply["declined"]:
        reply["low_confidence"] = True
    sides = (reply["hits"], noted) if documents_lead else (noted, reply["hits"])
    reply["hits"], reply["declined"] = [hit for turn in zip_longest(*sides) for hit in turn if hit], False
    reply.pop("reason", None)
    return _with_missing(reply, found)


def _ask_notes(
    query: str,
    also: Sequence[str],
    place: NotesPlace,
    root: str,
    narrowing: Narrowing,
    k: int,
    unsearched: list[str],
) -> Found:
    folder = default_notes(root) if place.folder is None else place.folder
    if not place.in_reach(os.fspath(folder)):
        unsearched.append("notes: their folder is out of this server's reach")
        return Found({"declined": True}, [], [])
    with open_notebook(folder, untouched=True, may_be_absent=place.folder is None) as book:
        book.in_reach = place.in_reach
        found = with_index(book, lambda index: search(index, query, also, narrowing, k), root)
        unsearched += [f"{problem['file']}: {problem['reason']}" for problem in book.problems]
        if not os.path.isdir(book.path):
            unsearched.append("notes: there are none yet")
    return found


def _quoted(found: Found, most: int, room: int) -> list[Hit]:
    """The entries as recall's hits. One that does not fit is cut, from the sentence that matched."""
    hits: list[Hit] = []
    trust = 0.5 if "low_confidence" in found.verdict else 0.9  # an entry's own score is only relative
    for entry, excerpt in list(zip(found.hits, found.excerpts, strict=True))[:most]:
        if room < (_SHORTEST_CUT if hits else 1):
            break
        if hits and entry["score"] < _LEAST_SCORE:
            continue
        fits = len(entry["text"]) <= room
        hit = Hit(
            id=entry["id"],
            text=entry["text"] if fits else cut_short(excerpt or entry["text"], room),
            doc=entry["file"],
            source="project" if entry["curated"] else "notes",
            page=None,
            locator=f"line {entry['line']}",
            heading=entry["heading"],
            score=round(trust * entry["score"], 3),
            origin="curated" if entry["curated"] else "note",
        )
        if not fits:
            hit["truncated"] = True
        if entry["date"]:
            hit["date"] = entry["date"]
        if entry["superseded_by"]:
            hit["superseded_by"] = entry["superseded_by"]
        if entry["archived"]:
            hit["archived"] = True
        hits.append(hit)
        room -= size_of(hit)
    return hits


def _with_missing(reply: Reply, found: Found) -> Reply:
    """A word is missing only if the notes lack it too."""
    lacking = found.verdict.get("missing", [])
    if not (found.hits or lacking):
        return reply
    without_documents = any(name.startswith("documents:") for name in reply.get("unsearched", ()))
    theirs = reply.pop("missing", lacking if without_documents else [])
    if missing := [word for word in theirs if word in lacking]:
        reply["missing"] = missing
    spellings = {word: near for word, near in reply.pop("spellings", {}).items() if word in missing}
    if spellings:
        reply["spellings"] = spellings
    return reply
