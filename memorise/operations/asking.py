"""Questions to a memory: recall, expand and locate."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NotRequired, TypedDict

from memorise.operations.opening import filters_of, listed, with_indexes
from memorise.query import hits
from memorise.query.index import SearchIndex
from memorise.query.reply import Hit, Reply
from memorise.query.search import search
from memorise.query.terms.parsing import parse_query
from memorise.store.freshness import add_freshness
from memorise.store.memory import Memory
from stages.common.errors import MemoriseError, require_positive

if TYPE_CHECKING:
    from memorise.query.ranking.each import EachReply


class Location(TypedDict):
    path: str | None  # of the file, or of the archive or mail that holds it; None if it came from an import
    exists: bool
    doc: str
    source: str
    page: int | None
    locator: str | None
    copies: NotRequired[list[str]]  # the paths of other files with the same content


def recall(
    query: str,
    *,
    also: str | Sequence[str] | None = None,
    project: str | Sequence[str] = "default",
    k: int | None = None,
    budget: int | None = None,
    doc: str | Sequence[str] | None = None,
    folder: str | Sequence[str] | None = None,
    type: str | Sequence[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    notes: bool | str | os.PathLike[str] = False,
) -> Reply:
    """Answer a question with cited quotations from one project or several, or decline it.

    `also` gives other wordings: the words that the document probably uses, or a translation.
    There are `k` hits at most, and `budget` characters in all (2,000 unless told). The other options
    choose documents: by name or glob, by folder, by format or suffix, and by their own date, written
    as 2023, 2023-05 or 2023-05-08. `notes` (True, or their folder) asks an agent's notes too.
    """
    if notes:
        from memorise.operations.notes.recalling import NotesPlace, recall_with_notes

        chosen = partial(recall, query, also=also, project=project, doc=doc, folder=folder, type=type)
        place = NotesPlace(None if notes is True else notes)
        return recall_with_notes(chosen, query, listed(also), place, k, budget, since, until)
    filters = filters_of(doc, folder, type, since, until)

    def ask(opened: dict[SearchIndex, Memory]) -> Reply:
        reply = search(list(opened), query, k, budget, filters, listed(also))
        add_freshness(reply["hits"], opened.values())
        if near := filters.near_docs(list(opened)):
            reply["near_docs"] = near
        return reply

    def answer(opened: dict[SearchIndex, Memory]) -> Reply:
        reply, unfinished = ask(opened), [memory for memory in opened.values() if memory.pending]
        if not unfinished:
            return reply
        # The last finished memory has its graph and summaries, and so may answer what the new text cannot.
        if (reply["declined"] or reply.get("low_confidence")) and all(
            m.published.contents for m in unfinished
        ):
            before = with_indexes(project, ask, finished=True)
            before["hits"] = [hit for hit in before["hits"] if _is_in(hit, list(opened))]
            if before["hits"] and (reply["declined"] or not before.get("low_confidence")):
                reply = before
        reply["pending"] = "; ".join(
            f"{memory.project}: " * (len(opened) > 1) + str(memory.pending) for memory in unfinished
        )
        return reply

    return with_indexes(project, answer)


def recall_each(
    query: str,
    *,
    also: str | Sequence[str] | None = None,
    project: str | Sequence[str] = "default",
    budget: int | None = None,
    doc: str | Sequence[str] | None = None,
    folder: str | Sequence[str] | None = None,
    type: str | Sequence[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> "EachReply":
    """Put a question to each document: a list of their best passages, and the names of those that have none.

    Each passage has `budget` characters at most (500 unless told). The other options are those of `recall`.
    """
    from memorise.query.gaps import gaps_of
    from memorise.query.ranking.each import search_each

    filters, parsed = filters_of(doc, folder, type, since, until), parse_query(query, listed(also))

    def ask(opened: dict[SearchIndex, Memory]) -> "EachReply":
        reply = search_each(list(opened), parsed, filters, budget, offset, limit)
        add_freshness(reply["hits"], opened.values())
        return {**reply, **gaps_of(opened, filters)}

    return with_indexes(project, ask)


def expand(hit: str, *, project: str | Sequence[str] = "default", budget: int | None = None) -> Hit:
    """The hit with this id and the text around it on its page, in `budget` characters (default 2,000)."""

    def widened(opened: dict[SearchIndex, Memory]) -> Hit:
        passage = hits.find(hit, list(opened))[0]
        room = require_positive(
            "budget", passage.index.settings["reply"]["budget"] if budget is None else budget
        )
        cited = hits.cite(hits.widen(passage, room), room, name_project=len(opened) > 1)
        add_freshness([cited], opened.values())
        return cited

    return with_indexes(project, widened)


def locate(hit: str, *, project: str | Sequence[str] = "default") -> Location:
    """The real path of the file that the hit with this id comes from."""

    def located(opened: dict[SearchIndex, Memory]) -> Location:
        passages = hits.find(hit, list(opened))
        path, *others = (opened[each.index].path(each.index.document(each.first)) for each in passages)
        cited = hits.cite(passages[0], 1)
        location: Location = {
            "path": path,
            "exists": path is not None and os.path.exists(path),
            "doc": cited["doc"],
            "source": cited["source"],
            "page": cited["page"],
            "locator": cited["locator"],
        }
        if copies := [other for other in dict.fromkeys(others) if other and other != path]:
            location["copies"] = copies
        return location

    return with_indexes(project, located)


def _is_in(hit: Hit, indexes: list[SearchIndex]) -> bool:
    try:
        passages = hits.find(hit["id"], indexes)
    except MemoriseError:
        return False
    return any(hits.cite(passage, 1)["doc"] == hit["doc"] for passage in passages)
