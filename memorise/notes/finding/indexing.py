"""The notes as a corpus: the same stages as for documents, on the entries of each file.

Every command reads and hashes every note, so no answer ever comes from a stale index.
"""

import os
import re
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from memorise.build.inline import InlineCache, InlineCorpus
from memorise.notes.entries import parsing, wording
from memorise.notes.entries.dating import date_of, day_in, written_on
from memorise.notes.entries.parsing import SUPERSEDED, Entry, Heading, Note
from memorise.notes.entries.wording import outline, unadorned
from memorise.notes.graduation.citations import Project
from memorise.notes.graduation.curated import Curated
from memorise.notes.journal.changes import Journal
from memorise.notes.notebook import DEMOTED, Notebook
from memorise.notes.places import find_project
from stages.common.chunks import Chunk, Segments
from stages.common.codec import content_hash, decode, encode
from stages.common.corpus import Corpus
from stages.common.document import Block, Document, Span
from stages.common.errors import DamagedError
from stages.common.text import commonmark

T = TypeVar("T")
Place = tuple[int, int]  # the numbers of a document, and of an entry in it
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\(([^()\s]*)\)")


class Placed(NamedTuple):
    """An entry with its line and dates. For an archived entry, the line is where it used to be."""

    entry: Entry
    line: int
    date: str | None  # the day that it speaks of
    written: str | None
    archived: bool
    kind: str = ""  # the `type` in its note's front matter

    @property
    def stands(self) -> bool:
        return not (self.archived or self.entry.file == DEMOTED or SUPERSEDED.search(self.entry.text))


class Index:
    """Its documents are the live notes, what has been archived from each file, and the curated files."""

    def __init__(self, book: Notebook, project: str | None = None, embeddings: bool = False) -> None:
        """The curated files are those of `project`, by default the current one."""
        self.book, self.embeddings = book, embeddings or book.settings["embeddings"]["enabled"]
        code = [__file__, *(str(module.__file__) for module in (parsing, wording, commonmark))]
        self.cache = InlineCache(os.path.join(book.state, "cache"), book.rules, code, book.dry_run)
        curated = _curated_files(book, project or find_project())
        self.files = dict(book.files(lambda name: book.path_of(name) not in curated))
        self._archive: dict[str, list[sqlite3.Row]] = defaultdict(list)
        for row in Journal(book).rows("moves"):
            if row["key"] and DEMOTED not in (row["file"], row["to_file"]):
                self._archive[row["file"]].append(row)
        self.names = [*self.files, *sorted(self._archive), *(note.name for note in curated.values())]
        self.curated = range(len(self.names) - len(curated), len(self.names))
        self.own = range(self.curated.start)  # the other documents
        self._live = dict(enumerate(self.files.values()))
        self._live |= zip(self.curated, (note.data for note in curated.values()), strict=True)
        self._entries: dict[int, list[Placed]] = {}

    def note(self, document: int) -> Note:
        return Note(self.names[document], self._live[document], day_first=self.book.day_first)

    def entries(self, document: int) -> list[Placed]:
        if document not in self._entries:
            if document in self._live:
                self._entries[document] = placed_entries(self.note(document))
            else:
                self._entries[document] = list(
                    _archived(self._archive[self.names[document]], self.book.day_first)
                )
        return self._entries[document]

    def places(self) -> Iterator[Place]:
        for document in range(len(self.names)):
            yield from ((document, number) for number in range(len(self.entries(document))))

    def at(self, place: Place) -> Placed:
        return self.entries(place[0])[place[1]]

    def number_at(self, document: int, chunk: Chunk) -> int:
        """Of the entry that holds a chunk; for a heading, of the first entry under it."""
        line = int((chunk.locator or "1").split()[-1])
        return bisect_left(self.entries(document), line, key=lambda placed: placed.entry.end)

    def entry_at(self, document: int, chunk: Chunk) -> Placed | None:
        entries, at = self.entries(document), self.number_at(document, chunk)
        return entries[at] if at < len(entries) else None

    def searchable(self) -> Corpus:
        from stages.index import build_index

        segments = self._segments()
        for name in segments:
            self.cache.find("extract", name)  # or the cache would drop these once any note is edited
        corpus = InlineCorpus(self.names, {"segment": segments}, self.cache, "index")
        outputs = build_index(corpus, self.book.rules).items()
        corpus.outputs = {f"index/{name}": corpus.stored(output) for name, output in outputs}
        return corpus

    def linked(self) -> Corpus:
        """With the entities that the graph stage has joined across the notes."""
        from stages.graph import build_graph

        names, segments = self.names[: len(self.own)], self._segments()[: len(self.own)]
        extracts = [self.cache.name("extract", name, partial(self._extract, name)) for name in segments]
        artifacts = {"segment": segments, "extract": extracts}
        corpus = InlineCorpus(names, artifacts, self.cache, "graph")
        key = repr((names, artifacts))
        links = self.cache.name("graph.links", key, lambda: build_graph(corpus, self.book.rules)["links"])
        corpus.outputs = {"graph/links": links}
        return corpus

    def _segments(self) -> list[str]:
        def content(document: int) -> bytes:
            if document in self._live:
                return self._live[document]
            return repr(list(map(tuple, self._archive[self.names[document]]))).encode()

        return [
            self.cache.name("segment", content_hash(content(document)), partial(self._segment, document))
            for document in range(len(self.names))
        ]

    def _segment(self, document: int) -> bytes:
        from stages.segment import segment

        if document in self._live:
            note = self.note(document)
            entries, title = note.entries, note.fields.get("description") or note.fields.get("title", "")
        else:
            entries, title = [placed.entry for placed in self.entries(document)], ""
        return encode(segment(Document(list(_blocks(entries)), title, "markdown"), self.book.rules))

    def _extract(self, segments: str) -> bytes:
        from stages.extract import extract

        return encode(extract(decode(self.cache.get(segments), Segments), self.book.rules))


def with_index(
    book: Notebook, use: Callable[[Index], T], project: str | None = None, embeddings: bool = False
) -> T:
    """A damaged cache is made afresh, since the notes hold all that it was made from."""
    index = Index(book, project, embeddings)
    try:
        result = use(index)
    except DamagedError:
        index.cache.close()
        index = Index(book, project, embeddings)
        index.cache.distrust()
        result = use(index)
    finally:
        index.cache.close()
    index.cache.save()
    return result


def _curated_files(book: Notebook, root: str) -> dict[str | None, Note]:
    """By their real paths."""
    project = Project(root, book)
    return {project.resolve(note.name): note for note in Curated(project, book).everything() if note.data}


def placed_entries(note: Note) -> list[Placed]:
    fields = (note.fields.get(name, "") for name in ("date", "modified", "updated", "created"))
    given = (day_in(re.sub(r"(?<=\d)T.*", "", field), note.day_first) for field in fields)
    stated = next(filter(None, given), None)
    days = (written_on(entry, note) or stated for entry in note.entries)
    return [
        Placed(e, e.line, date_of(e, day, note.day_first), day, False, note.type)
        for e, day in zip(note.entries, days, strict=True)
    ]


def _archived(rows: Iterable[sqlite3.Row], day_first: bool) -> Iterator[Placed]:
    """The entries one after another, as if they stood in a file of their own."""
    start = 0
    for row in rows:
        end = start + row["text"].count("\n") + 1
        headings = (Heading(start, start, 1, row["heading"]),) if row["heading"] else ()
        entry = Entry(row["file"], start, end, "bullet", row["text"], headings, (), True)
        yield Placed(entry, row["line"], date_of(entry, row["date"], day_first), row["date"], True)
        start = end


def _blocks(entries: Iterable[Entry]) -> Iterator[Block]:
    """A block for each entry, and before it one for each heading that is new."""
    above: list[str] = []
    for entry in entries:
        for depth, heading in enumerate(entry.headings):
            if entry.titles[: depth + 1] != above[: depth + 1]:
                yield Block("heading", [Span(_plain(heading.title))], level=heading.level, line=entry.line)
        above = entry.titles
        if entry.kind in ("code", "table"):
            yield Block("code", [Span(entry.text)], line=entry.line)
        else:
            text = "\n".join(_plain(statement) for _, statement in outline(entry.text))
            yield Block(
                "item" if entry.kind in ("bullet", "step") else "paragraph", [Span(text)], line=entry.line
            )


def _plain(text: str) -> str:
    return _LINK.sub(r"\1 (\2)", unadorned(text))
