"""The entities and key phrases of each entry, from the graph stage, with projects and tools told apart."""

import struct
from collections import Counter, defaultdict
from typing import NamedTuple

from memorise.notes.entries.parsing import Entry
from memorise.notes.entries.wording import unadorned
from memorise.notes.finding.indexing import Index, Placed
from memorise.notes.finding.tools import Tools
from memorise.notes.matching.word_lists import any_of
from stages.common.chunks import Segments
from stages.common.links import Links
from stages.extract.lexicon import key_of
from stages.extract.lexicon import lexicon_of as english_of
from stages.extract.model import NAME_TYPES

TYPES = ("person", "project", "tool", "company", "place", "other")
_CUE_TRIES = 20  # entries of a name that are searched for a cue to its type


class Entity(NamedTuple):
    name: str
    type: str


class Names:
    """Each entry's entities, keyed by (document, first line), and each document's phrases."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._tools = Tools(index.book.rules)
        self._english = english_of(index.book.rules)
        self._cues = {
            kind: any_of([cue.replace("{}", "\0(?!\\w)") for cue in cues], 0)
            for kind, cues in index.book.rules["notes_tags"]["cues"].items()
        }
        self.phrases: dict[int, Counter[str]] = defaultdict(Counter)
        self.entities: dict[tuple[int, int], set[Entity]] = defaultdict(set)
        for (name, kind), places in self._mentions().items():
            if entity := self._typed(name, kind, [placed.entry for _, placed in places[:_CUE_TRIES]]):
                for document, placed in places:
                    self.entities[document, placed.entry.start].add(entity)
        for document in index.own:
            for placed in index.entries(document):
                tools = {Entity(name, "tool") for name in self._tools.named_in(placed.entry.text)}
                self.entities[document, placed.entry.start] |= tools

    def of(self, document: int, placed: Placed) -> list[Entity]:
        return sorted(self.entities[document, placed.entry.start])

    def _mentions(self) -> dict[tuple[str, str], list[tuple[int, Placed]]]:
        """Each of the graph's names with the entries that hold it. Its concepts go to `phrases`."""
        index, found = self._index, defaultdict(list)
        if not index.own:
            return {}
        pile = index.linked()
        links = pile.output("graph/links", Links)
        opened, chunks = -1, []
        for entity, document, chunk, _ in sorted(
            struct.iter_unpack("<4i", links.mentions), key=lambda row: row[1]
        ):
            name, kind = links.names[entity][0], links.types[entity]
            if kind == "concept":
                self.phrases[document][name] += 1
            elif kind in NAME_TYPES:
                if document != opened:
                    opened, chunks = document, pile.artifact("segment", document, Segments).chunks
                if placed := index.entry_at(document, chunks[chunk]):
                    found[name, kind].append((document, placed))
        return found

    def _typed(self, name: str, kind: str, entries: list[Entry]) -> Entity | None:
        """A tool, a project, or else what extract took it for. None for a tool that `Tools` finds."""
        if self._tools.has(name):
            return None
        if key_of(name) not in self._english.known:
            # The name is masked, so that the cues are compiled once and not for each name.
            text = "\n".join(unadorned(entry.text) for entry in entries).replace(name, "\0")
            if self._cues["tool"].search(text) or name.endswith((" SDK", " CLI")):
                return Entity(name, "tool")
            if name.startswith("Project ") or self._cues["project"].search(text):
                return Entity(name.removeprefix("Project "), "project")
        return Entity(name, "company" if kind == "organization" else kind)
