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
from memorise.notes.entries.parsing import Entry, Heading, Note
from memorise.notes.entries.wording import outline, unadorned
from memorise.notes.journal.changes import Journal
from memorise.notes.notebook import DEMOTED, Notebook
from stages.common.chunks import Chunk, Segments
from stages.common.codec import content_hash, decode, encode
from stages.common.corpus import Corpus
from stages.common.document import Block, Document, Span
from stages.common.errors import DamagedError
from stages.common.text import commonmark

T = TypeVar("T")
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\(([^()\s]*)\)")


class Placed(NamedTuple):
    """An entry with its line and dates. For an archived entry, the line is where it used to be."""

    entry: Entry
    line: int
    date: str | None  # the day that it speaks of
    written: str | None
    archived: bool


class Index:
    """Its documents are the live notes, followed by what has been archived from each file."""

    def __init__(self, book: Notebook) -> None:
        self.book = book
        code = [__file__, *(str(module.__file__) for module in (parsing, wording, commonmark))]
        self.cache = InlineCache(os.path.join(book.state, "cache"), book.rules, code, book.dry_run)
        self.files = dict(book.files())
        self._archive: dict[str, list[sqlite3.Row]] = defaultdict(list)
        for row in Journal(book).rows("moves"):
            if row["key"] and DEMOTED not in (row["file"], row["to_file"]):
                self._archive[row["file"]].append(row)
        self.names = [*self.files, *sorted(self._archive)]
        self._entries: dict[int, list[Placed]] = {}

    def note(self, document: int) -> Note:
        return Note(self.names[document], self.files[self.names[document]])

    def entries(self, document: int) -> list[Placed]:
        if document not in self._entries:
            if document < len(self.files):
                self._entries[document] = placed_entries(self.note(document))
            else:
                self._entries[document] = list(_archived(self._archive[self.names[document]]))
        return self._entries[document]

    def entry_at(self, document: int, chunk: Chunk) -> Placed | None:
        """The entry that holds a chunk; for a heading, the first entry under it."""
        entries, line = self.entries(document), int((chunk.locator or "1").split()[-1])
        at = bisect_left(entries, line, key=lambda placed: placed.entry.end)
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

        segments = self._segments()
        extracts = [self.cache.name("extract", name, partial(self._extract, name)) for name in segments]
        artifacts = {"segment": segments, "extract": extracts}
        corpus = InlineCorpus(self.names, artifacts, self.cache, "graph")
        key = repr((self.names, artifacts))
        links = self.cache.name("graph.links", key, lambda: build_graph(corpus, self.book.rules)["links"])
        corpus.outputs = {"graph/links": links}
        return corpus

    def _segments(self) -> list[str]:
        archives = [
            repr(list(map(tuple, self._archive[name]))).encode() for name in self.names[len(self.files) :]
        ]
        return [
            self.cache.name("segment", content_hash(data), partial(self._segment, document))
            for document, data in enumerate([*self.files.values(), *archives])
        ]

    def _segment(self, document: int) -> bytes:
        from stages.segment import segment

        if document < len(self.files):
            note = self.note(document)
            entries, title = note.entries, note.fields.get("description") or note.fields.get("title", "")
        else:
            entries, title = [placed.entry for placed in self.entries(document)], ""
        return encode(segment(Document(list(_blocks(entries)), title, "markdown"), self.book.rules))

    def _extract(self, segments: str) -> bytes:
        from stages.extract import extract

        return encode(extract(decode(self.cache.get(segments), Segments), self.book.rules))


def with_index(book: Notebook, use: Callable[[Index], T]) -> T:
    """A damaged cache is made afresh, since the notes hold all that it was made from."""
    index = Index(book)
    try:
        result = use(index)
    except DamagedError:
        index.cache.close()
        index = Index(book)
        index.cache.distrust()
        result = use(index)
    finally:
        index.cache.close()
    index.cache.save()
    return result


def placed_entries(note: Note) -> list[Placed]:
    stated = day_in(note.fields.get("date", ""))
    days = (written_on(entry, note) or stated for entry in note.entries)
    return [Placed(e, e.line, date_of(e, day), day, False) for e, day in zip(note.entries, days, strict=True)]


def _archived(rows: Iterable[sqlite3.Row]) -> Iterator[Placed]:
    """The entries one after another, as if they stood in a file of their own."""
    start = 0
    for row in rows:
        end = start + row["text"].count("\n") + 1
        headings = (Heading(start, start, 1, row["heading"]),) if row["heading"] else ()
        entry = Entry(row["file"], start, end, "bullet", row["text"], headings, (), True)
        yield Placed(entry, row["line"], date_of(entry, row["date"]), row["date"], True)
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
