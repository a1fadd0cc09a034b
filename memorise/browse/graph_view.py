"""A memory's entity graph and summary, opened for reading, with citations for their sentences."""

from collections.abc import Iterable
from typing import TypedDict

from memorise.store.memory import Memory
from stages.graph.network import Network, Place
from stages.summarize.labels import Labels
from stages.summarize.model import Quote, Summary
from stages.summarize.quoting import shorten


class Citation(TypedDict):
    text: str
    doc: str
    source: str
    page: int | None
    locator: str | None


class EntityName(TypedDict):
    id: str
    name: str
    type: str


class GraphView:
    """One memory's graph and summary, opened."""

    def __init__(self, memory: Memory) -> None:
        self.network, self.summary = Network(memory), memory.output("summarize/summary", Summary)
        self.sources, self.settings = memory.sources, memory.rules["summarize"]
        self.crowd: int = memory.rules["graph"]["crowd"]
        self.day_first: bool = memory.rules["entities"]["day_first"]
        self.labels = Labels(self.network, memory.rules)

    def cite(self, place: Place) -> Citation:
        network = self.network
        chunk = network.segments(place.document).chunks[place.chunk]
        start = chunk.sentences[place.sentence - 1] if place.sentence else 0
        rest = chunk.text[start : chunk.sentences[place.sentence]]
        start += len(rest) - len(rest.lstrip())
        return {
            "text": shorten(network.text(place), self.settings["longest_quote"]),
            "doc": network.docs[place.document],
            "source": self.sources[place.document],
            "page": chunk.page,
            "locator": chunk.locator_after(chunk.text.count("\n", 0, start)),
        }

    def cite_quotes(self, quotes: Iterable[Quote]) -> list[Citation]:
        return [self.cite(Place(quote.document, quote.chunk, quote.sentence)) for quote in quotes]

    def name(self, entity: int) -> EntityName:
        network = self.network
        return {"id": network.id(entity), "name": network.name(entity), "type": network.types[entity]}

    def theme_id(self, theme: int) -> str | None:
        return self.summary.themes[theme].id if theme >= 0 else None
