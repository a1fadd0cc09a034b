"""A document's outline, folded to fit one reply."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from memorise.browse.about import MailFacts, add_mail_facts, mail_of
from memorise.browse.gist.note import Note, People, Quoted, note_of
from memorise.browse.opened import Named, OpenDocument, Run, page_of, shortened
from memorise.browse.sections import Section, sections_of
from memorise.browse.threads import Thread, add_thread
from memorise.query.paging import Paged, paged

_TOO_FEW = 3  # so few sections tell nothing, so they are opened even if that takes several replies


class Entry(TypedDict):
    id: str
    heading: str
    level: int
    page: int | None  # or slide
    characters: int  # with its subsections
    folded: NotRequired[int]  # subsections that are not listed; the outline of this id has them


class Outline(Named, Paged, MailFacts, People, Thread):
    title: str | None
    kind: str | None
    date: str | None
    summary: str
    summary_from: NotRequired[str]  # such as "abstract, page 1"
    quotes: NotRequired[list[Quoted]]  # beside the summary
    sections: list[Entry]


def outline_of(
    document: OpenDocument, within: Run | None, depth: int | None, offset: int, limit: int | None
) -> Outline:
    """The sections of the whole document or of one section, `depth` levels deep or else as deep as fits."""
    sections, most = sections_of(document), document.settings["sections"]
    if within:
        sections = [section for section in _all(sections) if section.first == within.first]
    unfolded = _unfolded(sections, depth, most)

    def listed(sections: list[Section]) -> Iterator[Section]:
        for section in sections:
            yield section
            if section.first in unfolded:
                yield from listed(section.parts)

    def present(section: Section) -> Entry:
        chunks = document.chunks[section.first : section.stop]
        entry: Entry = {
            "id": document.id_of(section.run),
            "heading": shortened(section.heading, document.settings["label"]),
            "level": section.level,
            "page": page_of(chunks[0]),
            "characters": sum(len(chunk.text) for chunk in chunks),
        }
        if section.parts and section.first not in unfolded:
            entry["folded"] = len(list(_all(section.parts)))
        return entry

    shown, paging = paged(list(listed(sections)), offset, limit, present, most)
    note = note_of(document, within)
    outline: Outline = {
        "doc": document.doc,
        "source": document.source,
        "title": note["title"],
        "kind": note["kind"],
        "date": note["date"],
        "summary": note["quotes"][0]["text"] if note["quotes"] else "",
        "sections": shown,
        "total": paging["total"],
        "next": paging["next"],
    }
    _add_note(outline, note)
    document.add_cautions(outline)
    add_mail_facts(outline, mail_of(document))
    add_thread(outline, document)
    return outline


def _add_note(outline: Outline, note: Note) -> None:
    for lead in note["quotes"][:1]:
        page = f"page {lead['page']}" if lead["page"] else None
        outline["summary_from"] = ", ".join(filter(None, (lead["about"], page, lead["locator"])))
    if more := note["quotes"][1:]:
        outline["quotes"] = more
    if "parties" in note:
        outline["parties"] = note["parties"]
    if "authors" in note and note["kind"] != "mail":  # a mail has its sender
        outline["authors"] = note["authors"]


def _all(sections: list[Section]) -> Iterator[Section]:
    for section in sections:
        yield section
        yield from _all(section.parts)


def _unfolded(level: list[Section], depth: int | None, most: int) -> set[int]:
    """The first chunks of the sections to open: level by level, and within a level the longest first."""
    unfolded, count, reached = set(), len(level), 1
    while level and reached != depth:
        below = []
        for section in sorted(level, key=lambda section: section.first - section.stop):
            if depth or count <= _TOO_FEW or count + len(section.parts) <= most:
                unfolded.add(section.first)
                count += len(section.parts)
                below += section.parts
        level, reached = below, reached + 1
    return unfolded
