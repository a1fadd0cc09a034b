"""One document of a memory, opened: its chunks, and the ids of runs of them."""

import re
from functools import cached_property
from typing import NamedTuple, NotRequired

from memorise.query import hits
from memorise.query.index import SearchIndex
from memorise.query.naming import find_document
from memorise.store.freshness import Freshness, add_freshness
from memorise.store.memory import Memory
from stages.common.chunks import Chunk, Segments
from stages.common.errors import MemoriseError

_PLACE = re.compile(r"slide \d+|sheet .*?(?=, row \d+$|$)")


class Run(NamedTuple):
    """The chunks from `first` up to `stop`, less the first `skip` characters."""

    first: int
    stop: int
    skip: int = 0


class Named(Freshness):
    doc: str
    source: str
    partly_read: NotRequired[str]  # why some of its text is missing
    pending: NotRequired[str]


class OpenDocument:
    def __init__(self, index: SearchIndex, memory: Memory, slot: int) -> None:
        self.index, self.memory, self.slot = index, memory, slot
        self.number = int(index.places.document[slot])
        self.doc, self.source = index.corpus.docs[self.number], index.source(self.number)
        self.settings = index.settings["browse"]

    @cached_property
    def segments(self) -> Segments:
        return self.index.corpus.artifact("segment", self.number, Segments)

    @property
    def chunks(self) -> list[Chunk]:
        return self.segments.chunks

    @cached_property
    def unread(self) -> str:
        """Why some of it was not read, or ""."""
        return " ".join(
            problem.reason
            for problem in self.memory.problems
            if (problem.doc, problem.source) == (self.doc, self.source) and problem.status != "retained"
        )

    def named(self) -> Named:
        """The keys that every reply about one document has."""
        named: Named = {"doc": self.doc, "source": self.source}
        self.add_cautions(named)
        return named

    def add_cautions(self, reply: Named) -> None:
        add_freshness([reply], [self.memory])
        if self.unread:
            reply["partly_read"] = self.unread
        if self.memory.pending:
            reply["pending"] = self.memory.pending

    def id_of(self, run: Run) -> str:
        skip = f".{run.skip}" if run.skip else ""
        return f"{hits.id_prefix(self.index, self.slot)}:c{run.first}{skip}-{run.stop}"


def search_index(memory: Memory) -> SearchIndex:
    unread = [
        problem.doc for problem in memory.problems if not problem.expected and problem.status != "retained"
    ]
    return SearchIndex(memory, memory.project, memory.sources, list(dict.fromkeys(unread)), memory.rules)


def open_document(index: SearchIndex, memory: Memory, number: int) -> OpenDocument:
    return OpenDocument(index, memory, int((index.places.document == number).argmax()))


def open_target(index: SearchIndex, memory: Memory, target: str) -> tuple[OpenDocument, Run | int | None]:
    """The document that a name or an id means, with the id's run or the number of a hit's first chunk."""
    if run_id := hits.RUN_ID.fullmatch(target.strip()):
        run = Run(int(run_id[2]), int(run_id[4]), int(run_id[3] or 0))
        if slots := hits.slots_of(index, run_id[1]):
            document = OpenDocument(index, memory, slots[0])
            chunks = document.chunks
            if run.first < run.stop <= len(chunks) and run.skip < len(chunks[run.first].text):
                return document, run
        raise MemoriseError(
            f"There is no text {target.strip()}: its document has changed or gone, or is in another project. "
            "Ask for the outline or the page again."
        )
    if hits.HIT_ID.fullmatch(target.strip()):
        passage = hits.find(target, [index])[0]
        return OpenDocument(index, memory, passage.slot), index.units.value("chunk", passage.first)
    for problem in memory.problems:
        if problem.doc == target and target not in memory.docs:
            raise MemoriseError(f"{target} has not been read. {problem.reason}")
    return open_document(index, memory, find_document(index, target)), None


def place_of(chunk: Chunk) -> str:
    """Such as "page 3", "slide 3" or "sheet Costs"; "" in a document that has none of these."""
    found = _PLACE.match(chunk.locator or "")
    return found[0] if found else f"page {chunk.page}" if chunk.page else ""


def page_of(chunk: Chunk) -> int | None:
    """The number of its page or slide."""
    kind, _, number = place_of(chunk).partition(" ")
    return int(number) if kind in ("page", "slide") else None


def shortened(text: str, longest: int) -> str:
    """On one line, ending in "…" if it was cut."""
    text = " ".join(text.split())
    return text if len(text) <= longest else (text[:longest].rpartition(" ")[0] or text[: longest - 1]) + "…"


def excerpt(text: str, at: int, longest: int) -> str:
    """The part of a text around the character `at`, with "…" where it was cut."""
    start = min(at - longest // 3, len(text) - longest + 1)
    if start <= 0 or len(text) <= longest:
        return shortened(text, longest)
    return "…" + shortened(text[max(start, text.find(" ", start, at)) :], longest - 1)
