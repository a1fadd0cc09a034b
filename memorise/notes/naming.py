"""The entities and key phrases of each entry: the graph's, typed as notes need them."""

import struct
from collections import Counter, defaultdict
from typing import NamedTuple

from memorise.notes.entries import Entry
from memorise.notes.indexing import Index, Placed
from memorise.notes.tiers import any_of
from memorise.notes.tools import Tools
from memorise.notes.wording import unadorned
from stages.chunks import Segments
from stages.extract.lexicon import key_of
from stages.extract.lexicon import lexicon_of as english_of
from stages.extract.model import NAME_TYPES
from stages.links import Links

TYPES = ("person", "project", "tool", "company", "place", "other")
_CUE_TRIES = 20  # entries of a name that are searched for a cue to its type


class Entity(NamedTuple):
    name: str
    type: str


class Names:
    """Entries are keyed by (document, first line)."""

    def __init__(self, index: Index) -> None:
        self._index, self._settings = index, index.book.rules["notes_tags"]
        self._tools = Tools(index.book.rules)
        self.phrases: dict[int, Counter[str]] = defaultdict(Counter)
        self.entities: dict[tuple[int, int], set[Entity]] = defaultdict(set)
        for (name, kind), places in self._mentions().items():
            if entity := self._typed(name, kind, [placed.entry for _, placed in places[:_CUE_TRIES]]):
                for document, placed in places:
                    self.entities[document, placed.entry.start].add(entity)
        for document in range(len(index.names)):
            for placed in index.entries(document):
                tools = {Entity(name, "tool") for name in self._tools.named_in(placed.entry.text)}
                self.entities[document, placed.entry.start] |= tools

    def of(self, document: int, placed: Placed) -> list[Entity]:
        return sorted(self.entities[document, placed.entry.start])

    def _mentions(self) -> dict[tuple[str, str], list[tuple[int, Placed]]]:
        """Each of the graph's names with the entries that hold it. Its concepts go to `phrases`."""
        index, found = self._index, defaultdict(list)
        if not index.names:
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
        """None for a tool, since those are found by their own list."""
        if self._tools.has(name):
            return None
        english = english_of(self._index.book.rules)
        if key_of(name) not in english.known:
            text = "\n".join(unadorned(entry.text) for entry in entries)
            if name.startswith("Project ") or self._is_cued("project_cues", name, text):
                return Entity(name.removeprefix("Project "), "project")
            # Notes are full of capitalised features and products, which the stage can take for anything.
            parts = name.split()
            ordinary = any(part.lower() in english.common or self._tools.has(part) for part in parts)
            plausible = all(part.istitle() for part in parts) and not ordinary
            if parts[0] in english.given_names or (plausible and self._is_cued("person_cues", name, text)):
                kind = "person" if kind in ("person", "other") else kind
            elif (kind == "person" and not plausible) or (
                kind == "place" and key_of(name) not in english.famous
            ):
                kind = "other"
        return Entity(name, "company" if kind == "organization" else kind)

    def _is_cued(self, cues: str, name: str, text: str) -> bool:
        """The name is masked, so that the patterns are compiled once and not for each name."""
        pattern = any_of([cue.replace("{}", "\0(?!\\w)") for cue in self._settings[cues]], 0)
        return bool(pattern.search(text.replace(name, "\0")))
