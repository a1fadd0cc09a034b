"""The stored graph, opened for questions: an entity's sentences, its relations and its neighbours."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from stages.common.chunks import Segments
from stages.common.corpus import Corpus
from stages.common.links import Links
from stages.graph.model import Graph, identifier
from stages.graph.tables import Array, among, best_of_each, distinct, pair, run_starts, unpack, unpair

ENTITY, DOCUMENT, CHUNK, SENTENCE = range(4)  # the columns of `mentions`
_OPEN_DOCUMENTS = 8
_AT_HOME = 40  # the bonus for a sentence in a document that is about the entity


class Place(NamedTuple):
    document: int
    chunk: int
    sentence: int


class Network:
    def __init__(self, corpus: Corpus) -> None:
        links, self.graph = corpus.output("graph/links", Links), corpus.output("graph/graph", Graph)
        self.docs, self.names, self.types = corpus.docs, links.names, links.types
        self.mentions, self.subjects = unpack(links.mentions, 4), unpack(links.subjects, 2)
        self.worths = np.frombuffer(self.graph.worths, np.uint8)
        self.relations = unpack(self.graph.relations, 6)
        self.entity_themes = unpack(self.graph.entity_themes, 1)[:, 0]
        self.document_themes = unpack(self.graph.document_themes, 1)[:, 0]
        self.starts = np.searchsorted(self.mentions[:, ENTITY], np.arange(len(self.names) + 1))
        self.segments = lru_cache(_OPEN_DOCUMENTS)(
            lambda number: corpus.artifact("segment", number, Segments)
        )

    def name(self, entity: int) -> str:
        return self.names[entity][0]

    def id(self, entity: int) -> str:
        return identifier("e", self.graph.keys[entity])

    def text(self, place: Place) -> str:
        """The sentence on one line."""
        return " ".join(self.segments(place.document).chunks[place.chunk].sentence(place.sentence).split())

    def place(self, mention: int) -> Place:
        return Place(*self.mentions[mention, DOCUMENT:].tolist())

    def rows(self, entity: int) -> Array:
        """The positions of its mentions."""
        return np.arange(self.starts[entity], self.starts[entity + 1])

    def documents(self, entity: int) -> list[int]:
        documents: list[int] = distinct(self.mentions[self.rows(entity), DOCUMENT]).tolist()
        return documents

    def leading(self, document: int) -> list[int]:
        owners, entities = self._leading
        found: list[int] = entities[slice(*np.searchsorted(owners, [document, document + 1]))].tolist()
        return found

    def facts(self, rows: Array, count: int) -> Array:
        """Of these mentions, each entity's best sentences: a second from one document counts for less."""
        has_original = np.bincount(self.mentions[rows, ENTITY], self.worths[rows]) > 0
        rows = rows[(self.worths[rows] > 0) | ~has_original[self.mentions[rows, ENTITY]]]
        entity, document = self.mentions[rows, ENTITY], self.mentions[rows, DOCUMENT]
        owner = pair(entity, document)
        worth = self.worths[rows] + _AT_HOME * among(owner, pair(*self.subjects.T))
        # A document that dwells on an entity says more of it than one that names it in passing.
        group = np.cumsum(run_starts(owner)) - 1
        worth = worth + 2 * np.minimum(np.bincount(group), 10)[group]
        order = best_of_each(owner, worth, count)
        worth = worth[order] - 15 * ~run_starts(owner[order])
        return rows[order[best_of_each(entity[order], worth, count)]]  # type: ignore[no-any-return]

    def sentence_mates(self, rows: Array, crowd: int) -> tuple[Array, Array]:
        """For these mentions, the others in the same sentences: (position in `rows`, the other mention)."""
        order, sentence, starts = self.by_sentence
        first, size = starts[sentence[rows]], np.diff(starts)[sentence[rows]]
        size = np.where(size > crowd, 0, size)
        source = np.repeat(np.arange(len(rows)), size)
        mate = order[first[source] + np.arange(len(source)) - (np.cumsum(size) - size)[source]]
        other = mate != rows[source]
        return source[other], mate[other]

    def cooccurrences(self, crowd: int) -> tuple[Array, Array, Array]:
        """Every two entities that share a sentence, the lower first, and how many sentences they share."""
        order, sentence, starts = self.by_sentence
        order = order[np.diff(starts)[sentence[order]] <= crowd]
        entity, sentence = self.mentions[order, ENTITY], sentence[order]
        pairs = [np.zeros(0, np.int64)]
        for step in range(1, crowd):
            together = sentence[step:] == sentence[:-step]
            pairs.append(pair(entity[:-step][together], entity[step:][together]))
        found, weights = np.unique(np.concatenate(pairs), return_counts=True)
        return (*unpair(found), weights)

    @cached_property
    def caveat(self) -> str:
        """What the graph passed by, as a sentence; or ""."""
        unread = [
            (p.unread_rows, doc)
            for p, doc in zip(self.graph.profiles, self.docs, strict=True)
            if p.unread_rows
        ]
        if not unread:
            return ""
        where = unread[0][1] if len(unread) == 1 else f"{len(unread):,} documents"
        return (
            f"{sum(rows for rows, _ in unread):,} table rows of {where} are searchable but not in the graph."
        )

    @cached_property
    def spread(self) -> Array:
        """How many documents each entity stands in, not counting sentences that an earlier one has too."""
        return np.bincount(self.holders(self.worths > 0)[0], minlength=len(self.names))

    def holders(self, chosen: Array) -> tuple[Array, Array]:
        """The distinct pairs of an entity and a document among the chosen mentions."""
        entity, document = self.mentions[:, ENTITY][chosen], self.mentions[:, DOCUMENT][chosen]
        first = run_starts(entity) | run_starts(document)
        return entity[first], document[first]

    @cached_property
    def by_sentence(self) -> tuple[Array, Array, Array]:
        """The mentions in reading order; each mention's sentence, by number; where each sentence starts."""
        _, document, chunk, sentence = self.mentions.T
        chunks, sentences = int(chunk.max(initial=0)) + 1, int(sentence.max(initial=0)) + 1
        place = (document.astype(np.int64) * chunks + chunk) * sentences + sentence
        order = np.argsort(place, kind="stable")
        first = run_starts(place[order])
        numbers = np.empty(len(order), np.int64)
        numbers[order] = np.cumsum(first) - 1
        return order, numbers, np.append(np.flatnonzero(first), len(order))

    @cached_property
    def _leading(self) -> Array:
        return np.ascontiguousarray(unpack(self.graph.leading, 2).T, np.int64)
