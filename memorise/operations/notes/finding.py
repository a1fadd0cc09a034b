"""`memorise notes index`, `search`, `entities` and `timeline`."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import TypedDict

from memorise.notes.entries.dating import also_noted, named_days
from memorise.notes.entries.wording import entry_key
from memorise.notes.finding.entities import Entity, Names
from memorise.notes.finding.indexing import Index, Placed, placed_entries, with_index
from memorise.notes.finding.narrowing import Narrowing
from memorise.notes.finding.reports import Report
from memorise.notes.finding.searching import Hit, Verdict, search
from memorise.notes.finding.tagging import Tagger
from memorise.notes.notebook import FromFolder, Problem, Quoted
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath, find_notes, find_project
from stages.common.errors import UsageError


class Indexing(FromFolder):
    files: int
    entries: int
    added: int
    updated: int
    unchanged: int
    removed: int
    dry_run: bool
    problems: list[Problem]


class Search(FromFolder, Verdict):
    hits: list[Hit]
    problems: list[Problem]


class EntityCount(TypedDict):
    name: str
    type: str  # person, project, tool, company, place or other
    count: int  # entries that name it, merged ones included
    first: str | None
    last: str | None
    files: list[str]


class Entities(FromFolder):
    entities: list[EntityCount]
    dry_run: bool
    problems: list[Problem]


class KeyEvent(Quoted):
    date: str
    importance: str
    categories: list[str]


class Timeline(FromFolder):
    since: str | None
    events: list[KeyEvent]
    latest: str | None  # the last date of any entry, within these days or not
    problems: list[Problem]


def notes_index(
    *,
    folder: StrPath | None = None,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Indexing:
    """Index the notes that have changed, and write each note's headings, key phrases, dates and entities."""

    def describe(index: Index) -> dict[str, dict[str, object]]:
        index.searchable()
        names = Names(index)
        return {name: _described(index, document, names) for document, name in enumerate(index.files)}

    with open_notebook(folder, config, now, dry_run=dry_run) as book:
        report = Report(book, "index")
        before = {name: file.get("sha256") for name, file in report.files().items()}
        files = with_index(book, describe)
        report.write({"files": files})
        unchanged = sum(before.get(name) == file["sha256"] for name, file in files.items())
        return {
            "folder": book.path,
            "files": len(files),
            "entries": sum(int(str(file["entries"])) for file in files.values()),
            "added": len(files.keys() - before.keys()),
            "updated": len(files.keys() & before.keys()) - unchanged,
            "unchanged": unchanged,
            "removed": len(before.keys() - files.keys()),
            "dry_run": dry_run,
            "problems": book.problems,
        }


def notes_search(
    query: str = "",
    *,
    folder: StrPath | None = None,
    top: int = 10,
    also: str | Sequence[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    tag: str | Sequence[str] | None = None,
    project_root: StrPath | None = None,
    embeddings: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Search:
    """The best `top` entries of the notes, their archive and the project's curated files; or a refusal.

    `also` gives other wordings. `since`, `until` and `tag` choose entries; without a query, those are listed.
    With `dry_run`, the index is not saved, and nothing else is written either.
    """
    from memorise.operations.opening import listed

    narrowing = Narrowing(since, until, [name for names in listed(tag) for name in names.split(",") if name])
    if top < 1:
        raise UsageError(f"--top must be 1 or more, not {top}.")
    if not (query.strip() or any(narrowing)):
        raise UsageError("The query is empty. Give some words with --query, or --since, --until or --tag.")
    root = find_project(project_root)
    with open_notebook(find_notes(folder, root), config, now, reading=True, untouched=dry_run) as book:
        found = with_index(
            book, lambda index: search(index, query, listed(also), narrowing, top), root, embeddings
        )
        return {"folder": book.path, **found.verdict, "hits": found.hits, "problems": book.problems}


def notes_entities(
    *,
    folder: StrPath | None = None,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Entities:
    """The people, projects, tools and companies in the notes, with counts and first and last dates."""
    with open_notebook(folder, config, now, dry_run=dry_run) as book:
        report = Report(book, "entities")
        entities = with_index(book, _counted)
        report.write({"entities": entities})
        return {"folder": book.path, "entities": entities, "dry_run": dry_run, "problems": book.problems}


def notes_timeline(
    *,
    folder: StrPath | None = None,
    days: int | None = None,
    everything: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Timeline:
    """Key events in order, from `days` days ago on. With `everything`, every dated entry."""
    if days is not None and days < 0:
        raise UsageError(f"--days must be 0 or more, not {days}.")
    with open_notebook(folder, config, now, dry_run=True) as book:
        since = None if days is None else date.fromordinal(max(1, book.now.toordinal() - days)).isoformat()
        tagger, latest = Tagger(book), None
        events: dict[object, KeyEvent] = {}
        for placed in (placed for note in book.notes() for placed in placed_entries(note) if placed.date):
            entry, tags = placed.entry, tagger.tags(placed.entry, placed.kind)
            # A merged entry counts on each day that it was written, unless its text names a date.
            for day in [str(placed.date), *(also_noted(entry) if placed.date == placed.written else ())]:
                latest = max(latest or day, day)
                if (everything or tagger.is_key_event(tags)) and day >= (since or ""):
                    event = KeyEvent(
                        date=day,
                        file=entry.file,
                        line=entry.line,
                        text=entry.text,
                        importance=tags.importance,
                        categories=tags.categories,
                    )
                    events.setdefault((day, entry.lead, *entry.titles[-1:], entry_key(entry.text)), event)
        ordered = sorted(events.values(), key=lambda event: event["date"])
        return {
            "folder": book.path,
            "since": since,
            "events": ordered,
            "latest": latest,
            "problems": book.problems,
        }


def _described(index: Index, document: int, names: Names) -> dict[str, object]:
    note, entries = index.note(document), index.entries(document)
    entities = Counter(entity.name for placed in entries for entity in names.of(document, placed))
    return {
        "sha256": hashlib.sha256(note.data).hexdigest(),
        "date": note.day,
        "entries": len(entries),
        "headings": [heading.title for heading in note.headings],
        "key_phrases": _key_phrases(names.phrases[document], index.book.rules["notes_tags"]["key_phrases"]),
        "dates": sorted({day for placed in entries for day in _days_of(placed, index.book.day_first)}),
        "entities": [name for name, _ in entities.most_common()],
    }


def _days_of(placed: Placed, day_first: bool) -> list[str]:
    return [
        *filter(None, [placed.written]),
        *also_noted(placed.entry),
        *named_days(placed.entry, placed.written, day_first),
    ]


def _key_phrases(counts: Counter[str], most: int) -> list[str]:
    """The most used and the longest first, leaving out any that shares a word with an earlier one."""
    chosen: list[str] = []
    for phrase in sorted(counts, key=lambda phrase: (-counts[phrase] * len(phrase.split()), phrase)):
        if len(chosen) < most and set(phrase.split()).isdisjoint(" ".join(chosen).split()):
            chosen.append(phrase)
    return chosen


def _counted(index: Index) -> list[EntityCount]:
    names = Names(index)
    places: dict[Entity, list[Placed]] = defaultdict(list)
    for document in index.own:
        for placed in index.entries(document):
            for entity in names.of(document, placed):
                places[entity].append(placed)
    counts = []
    for (name, kind), found in places.items():
        days = [day for placed in found if (day := placed.written or placed.date)]
        first, last = min(days, default=None), max(days, default=None)
        files = sorted({placed.entry.file for placed in found})
        counts.append(
            EntityCount(name=name, type=kind, count=len(found), first=first, last=last, files=files)
        )
    return sorted(counts, key=lambda entity: (-entity["count"], entity["name"], entity["type"]))
