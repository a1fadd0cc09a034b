"""`memorise notes tag`."""

import os
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from memorise.notes.entries.wording import entry_key
from memorise.notes.finding.entities import Names
from memorise.notes.finding.indexing import Index, with_index
from memorise.notes.finding.reports import Report
from memorise.notes.finding.tagging import IMPORTANCE, Tagger
from memorise.notes.journal.changes import Journal
from memorise.notes.notebook import FromFolder, Notebook, Problem
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath
from stages.common.errors import UsageError


class TaggedEntry(TypedDict):
    key: str
    line: int
    text: str  # its beginning
    importance: str
    categories: list[str]
    entities: list[str]
    tags: list[str]  # given by hand, or written in it as #tags


class TaggedFile(TypedDict):
    tags: list[str]
    entries: list[TaggedEntry]


class Tagging(FromFolder):
    change: int | None
    dry_run: bool
    entries: int
    newly_tagged: int
    importance: dict[str, int]
    categories: dict[str, int]
    files: dict[str, TaggedFile]  # all of them; or, when tagging by hand, that one
    problems: list[Problem]


_EXCERPT = 160  # characters


def notes_tag(
    *,
    folder: StrPath | None = None,
    auto: bool = False,
    file: str | None = None,
    tags: Sequence[str] = (),
    line: int | None = None,
    remove: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Tagging:
    """With `auto`, tag every entry by the rules. With `file` and `tags`, tag a note, or its entry at `line`.

    Hand tags survive reindexing and compaction; `remove` takes them away again.
    """
    tags = [tag.strip() for tag in ([tags] if isinstance(tags, str) else tags) if tag.strip()]
    if bool(file) != bool(tags) or not (auto or file) or not all(map(str.isprintable, tags)):
        raise UsageError(
            "Give --auto, or both --file and --tags, such as --file 2026-03-01.md --tags billing,q1."
        )
    with open_notebook(folder, config, now, dry_run=dry_run) as book:
        report, change, name = Report(book, "tags"), None, None
        if file:
            name, key = _addressed(book, file, line)

            def record(change: int) -> None:
                rows = [(change, name, key, tag, not remove) for tag in tags]
                book.db.executemany("INSERT INTO hand_tags VALUES (?, ?, ?, ?, ?)", rows)

            summary = f"{'removed' if remove else 'added'} {', '.join(tags)} on {name}" + f":{line}" * bool(
                line
            )
            change = Journal(book).commit("tag", summary, record=record)
        before = report.files()
        files = with_index(book, _tagged)
        report.write({"files": files})
        known = {
            (n, e.get("key"))
            for n, old in before.items()
            for e in old.get("entries", ())
            if isinstance(e, dict)
        }
        entries = [(n, entry) for n, tagged in files.items() for entry in tagged["entries"]]
        importance = Counter(entry["importance"] for _, entry in entries)
        return {
            "folder": book.path,
            "change": change,
            "dry_run": dry_run,
            "entries": len(entries),
            "newly_tagged": sum((n, entry["key"]) not in known for n, entry in entries),
            "importance": {level: importance[level] for level in IMPORTANCE},
            "categories": dict(Counter(c for _, entry in entries for c in entry["categories"]).most_common()),
            "files": {name: files[name]} if name and not auto else files,
            "problems": book.problems,
        }


def _addressed(book: Notebook, file: str, line: int | None) -> tuple[str, str]:
    """The note's name, and the entry's key or "". The file may be named from the folder, or from here."""
    notes = {book.path_of(name): (name, data) for name, data in book.files()}
    found = notes.get(book.path_of(file)) or notes.get(os.path.realpath(file))
    if found is None:
        raise UsageError(f"{file} is no note in {book.path}. Name a Markdown file in that folder.")
    if line is None:
        return found[0], ""
    for entry in book.parse(*found).entries:
        if entry.start < line <= entry.end:
            return entry.file, entry_key(entry.text)
    raise UsageError(f"No entry stands on line {line} of {found[0]}. `memorise notes search` gives lines.")


def _tagged(index: Index) -> dict[str, TaggedFile]:
    tagger, names, files = Tagger(index.book), Names(index), {}
    for document, name in enumerate(index.files):
        entries = []
        for placed in index.entries(document):
            importance, categories, by_hand = tagger.tags(placed.entry, placed.kind)
            entries.append(
                TaggedEntry(
                    key=entry_key(placed.entry.text),
                    line=placed.line,
                    text=" ".join(placed.entry.body[:_EXCERPT].split()),
                    importance=importance,
                    categories=categories,
                    entities=[entity.name for entity in names.of(document, placed)],
                    tags=by_hand,
                )
            )
        files[name] = TaggedFile(tags=tagger.hand.of_file(name), entries=entries)
    return files
