"""The facts in MEMORY.md and the topic files: entries, each with whatever cannot be parted from it."""

import os
import re
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from memorise.notes.entries.parsing import TOPIC_BREAK, Entry, Note, is_label
from memorise.notes.entries.wording import fingerprint
from memorise.notes.notebook import CURATED, DEMOTED, INDEX_NOTE, Notebook

POINTER = re.compile(  # a link to a note, or a [[name]]
    r"[*_]{0,3}(?:\[[^\[\]\n]*\]\((?!\w+:)<?([^()#>\n]+\.md)[^()\n]*\)|\[\[([^\[\]\n]+)\]\])"
)
_TITLED_LINK = re.compile(r"\[([^\[\]\n]{1,80})\]\(([^()\n]+)\)")
_OPENING_LABEL = re.compile(r"[*_]*([^:*_\n]{1,20})[*_]*:")
TYPES = ("user", "feedback", "project", "reference")
_WHOLE_SECTIONS = ("user", "feedback")  # in these types of note, a section is one instruction and its reasons


class Fact(NamedTuple):
    note: Note
    entries: list[Entry]
    text: str
    topic: str  # the headings above it
    sha256: str

    @property
    def start(self) -> int:
        return self.entries[0].start

    @property
    def end(self) -> int:
        return self.entries[-1].end


def fact_notes(book: Notebook) -> list[Note]:
    """MEMORY.md first, then the topic files. Daily notes tell what happened, and are no source of facts."""
    notes = [book.parse(name, data) for name, data in book.files(_may_hold_facts)]
    return sorted(notes, key=lambda note: note.name != INDEX_NOTE)


def facts_of(notes: Iterable[Note], continuations: Collection[str]) -> list[Fact]:
    facts = []
    linked: dict[str, str] = {}  # a topic file -> its title in MEMORY.md, which comes first
    for note in notes:
        if note.name == INDEX_NOTE:
            linked = {name: title for title, name in _TITLED_LINK.findall("\n".join(note.lines))}
        for _, section in groupby(note.entries, key=lambda entry: entry.headings):
            groups: list[list[Entry]] = []
            for entry in section:
                if groups and _continues(groups[-1], entry, note, continuations):
                    groups[-1].append(entry)
                else:
                    groups.append([entry])
            for group in groups:
                text = "\n".join(note.lines[group[0].start : group[-1].end]).rstrip()
                if not (is_pointer(group[-1]) or is_label(text)) and any(map(str.isalnum, text)):
                    facts.append(Fact(note, group, text, _topic(note, group[0], linked), fingerprint(text)))
    return facts


def is_pointer(entry: Entry) -> bool:
    """A line of the index, which only leads to another note."""
    return bool(POINTER.match(entry.body))


def opening_label(entry: Entry) -> str:
    """Such as "why", for an entry that opens with **Why:**."""
    label = _OPENING_LABEL.match(entry.body)
    return label[1].lower() if label else ""


def _may_hold_facts(name: str) -> bool:
    return name != DEMOTED and os.path.basename(name) not in CURATED and not Note(name, b"").day


def _continues(group: list[Entry], entry: Entry, note: Note, continuations: Collection[str]) -> bool:
    first, last = group[0], group[-1]
    if any(note.lines[at].strip() for at in range(last.end, entry.start)):  # a rule or a comment parts them
        return False
    if is_pointer(entry) != is_pointer(last) and not is_label(last.text):
        return False
    if first.kind == "paragraph" and note.fields.get("type") in _WHOLE_SECTIONS:
        return True
    if entry.kind in ("code", "table", "quote") or (last.kind == "paragraph" and is_label(last.text)):
        return True
    if opening_label(entry) in continuations:
        return True
    opening = entry.body.partition(" ")[0]
    if not opening.isupper() and f"{opening.lower()} ..." in continuations:
        return True
    if entry.kind == "paragraph":
        return False
    if last.kind == "paragraph":
        return entry.start == last.end
    return entry.kind == last.kind == "step" or first.kind == "paragraph"


def _topic(note: Note, entry: Entry, linked: dict[str, str]) -> str:
    """The headings above an entry. MEMORY.md's own title says nothing, and a topic file's name does."""
    titles = entry.titles
    titled = bool(entry.headings) and entry.headings[0].level == 1
    if note.name == INDEX_NOTE:
        titles = titles[1:] if titled and entry.headings[0] == note.headings[0] else titles
    elif not titled:
        name = re.split(r"[-_ ]+", os.path.splitext(os.path.basename(note.name))[0])
        title = " ".join(name[1:] if name[0] in TYPES and name[1:] else name)
        title = linked[note.name] if " " in linked.get(note.name, "") else title
        if not titles or title.lower() not in titles[0].lower():
            titles = [title[:1].upper() + title[1:], *titles]
    return TOPIC_BREAK.join(titles)
