"""The list of a memory's documents."""

from typing import NotRequired

from memorise.browse.about import MailFacts, add_mail_facts, date_of, kind_of, mail_of, title_of
from memorise.browse.opened import OpenDocument, page_of
from memorise.query.filters import Filters
from memorise.query.gaps import Gaps, gaps_of
from memorise.query.index import SearchIndex
from memorise.query.naming import full_name
from memorise.query.paging import Paged, paged
from memorise.query.versions import versions_of
from memorise.store.freshness import Freshness, add_freshness
from memorise.store.memory import Memory
from stages.common.errors import UsageError


class Listed(MailFacts, Freshness):
    doc: str
    source: str
    title: str | None
    kind: str | None
    type: str
    date: str | None
    pages: int | None  # the last page or slide that has text
    versions: NotRequired[list[str]]  # documents with mostly the same text, the latest first
    versions_count: NotRequired[int]  # how many, when there are more than those listed
    partly_read: NotRequired[str]
    project: NotRequired[str]  # when several were asked


class Documents(Paged, Gaps):
    documents: list[Listed]


def list_documents(
    opened: dict[SearchIndex, Memory],
    filters: Filters,
    sort: str,
    attachments: bool,
    offset: int,
    limit: int | None,
) -> Documents:
    if sort not in ("name", "date"):
        raise UsageError(f"sort: expected name or date, not {sort!r}.")
    found = [(index, slot) for index in opened for slot in filters.slots(index)]
    if attachments:
        mails = (mail_of(OpenDocument(index, opened[index], slot)) for index, slot in found)
        found = [each for each, mail in zip(found, mails, strict=True) if mail and mail.attachments]
    found.sort(key=lambda each: name_order(*each))
    if sort == "date":
        found.sort(key=lambda each: each[0].dates[each[1]], reverse=True)

    def present(each: tuple[SearchIndex, int]) -> Listed:
        listed = _listed(OpenDocument(each[0], opened[each[0]], each[1]))
        if len(opened) > 1:
            listed["project"] = each[0].project
        return listed

    shown, paging = paged(found, offset, limit, present)
    add_freshness(shown, opened.values())
    return {"documents": shown, **paging, **gaps_of(opened, filters)}


def name_order(index: SearchIndex, slot: int) -> tuple[str, int]:
    document = int(index.places.document[slot])
    return index.corpus.docs[document].casefold(), document


def _listed(document: OpenDocument) -> Listed:
    index, mail = document.index, mail_of(document)
    listed: Listed = {
        "doc": document.doc,
        "source": document.source,
        "title": title_of(document),
        "kind": kind_of(document),
        "type": document.segments.format,
        "date": date_of(document),
        "pages": max(filter(None, map(page_of, document.chunks)), default=None),
    }
    add_mail_facts(listed, mail)
    if not mail and (versions := versions_of(index, document.slot)):  # a reply that quotes is no version
        shown = index.places.document[versions[: index.settings["reply"]["names"]]].tolist()
        listed["versions"] = [full_name(index, number) for number in shown]
        if len(versions) > len(shown):
            listed["versions_count"] = len(versions)
    if document.unread:
        listed["partly_read"] = document.unread
    return listed
