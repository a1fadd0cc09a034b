"""The note on a document, as `outline`, the export and the map show it."""

from typing import NotRequired, TypedDict

from msgspec.structs import replace

from memorise.browse.about import date_of, kind_of, mail_of, title_of
from memorise.browse.gist.authors import find_authors
from memorise.browse.gist.contracts import find_parties
from memorise.browse.gist.passages import Passage, Passages
from memorise.browse.opened import OpenDocument, Run
from memorise.browse.threads import answered_thread


class Quoted(TypedDict):
    about: str  # "abstract", "term", "last reply", ...
    text: str
    doc: str  # another document's, if it is from a mail's thread
    source: str
    page: int | None
    locator: str | None


class People(TypedDict):
    authors: NotRequired[list[str]]
    parties: NotRequired[list[str]]


class Note(People):
    title: str | None
    kind: str | None
    date: str | None
    quotes: list[Quoted]  # the first is its summary


def note_of(document: OpenDocument, within: Run | None = None) -> Note:
    """With `within`, only the opening of that section is quoted."""
    segments, rules, kind = document.segments, document.memory.rules, kind_of(document)
    if within:
        section = replace(segments, chunks=segments.chunks[within.first : within.stop])
        passages = list(filter(None, [Passages(section, rules).opening()]))
    else:
        passages = Passages(segments, rules).pick(kind)
    quotes = [_cited(document, passage) for passage in passages]
    if quotes and not within:
        quotes += _question_and_outcome(document)
    note: Note = {"title": title_of(document), "kind": kind, "date": date_of(document), "quotes": quotes}
    if kind == "contract":
        if parties := find_parties(segments, rules):
            note["parties"] = parties
    elif mail := mail_of(document):
        if mail.sender:
            note["authors"] = [mail.sender]
    elif authors := find_authors(segments, kind, rules):
        note["authors"] = authors
    return note


def _question_and_outcome(document: OpenDocument) -> list[Quoted]:
    """From the first and the last mail of its thread, unless it is that mail itself."""
    thread = answered_thread(document)
    ends = [(thread[0], "question"), (thread[-1], "last reply")] if thread else []
    return [
        _cited(mail, passage)
        for mail, about in ends
        if mail.number != document.number
        and (passage := Passages(mail.segments, mail.memory.rules).message(about))
    ]


def _cited(document: OpenDocument, passage: Passage) -> Quoted:
    return {
        "about": passage.about,
        "text": passage.text,
        "doc": document.doc,
        "source": document.source,
        "page": passage.page,
        "locator": passage.locator,
    }
