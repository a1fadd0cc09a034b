"""A corpus's search index, opened for questions."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import msgspec
import numpy as np

from stages.common.chunks import Chunk
from stages.common.corpus import Corpus
from stages.common.errors import DamagedError
from stages.common.rulebook import Rules
from stages.index.tables import Array, Catalog, HopTables, Packed, unpack

_OPEN_ARTIFACTS = 16
_read_chunk = msgspec.msgpack.Decoder(Chunk).decode


class CarriedRules(Rules):
    """The rules that an index was made with. No YAML is read for them."""

    def __init__(self, carried: bytes) -> None:
        super().__init__()
        self._merged = msgspec.msgpack.decode(carried)


_rules_from = cache(CarriedRules)  # cached, so that what is compiled from the rules survives a new digest


class SearchIndex:
    """The index's arrays, and the way from a unit to its text. Keep it between questions.

    `sources` names each document's source. `unread` lists the files that could not be read in full.
    """

    def __init__(
        self, corpus: Corpus, project: str = "", sources: Sequence[str] = (), unread: Sequence[str] = ()
    ) -> None:
        catalog = corpus.output("index/catalog", Catalog)
        # A copy: the memory caches this index, and a reference cycle would keep its files mapped.
        self.corpus = Corpus(corpus.docs, corpus.artifacts, corpus.outputs, corpus.blobs)
        self.project, self.sources, self.unread = project, sources, unread
        self.languages = catalog.languages
        self.rules: Rules = _rules_from(bytes(catalog.rules))
        self.settings = self.rules["recall"]
        try:
            self.tables = unpack(catalog, corpus.blobs.view(corpus.outputs["index/arrays"]))
        except (ValueError, TypeError) as error:
            raise DamagedError(f"The index cannot be read ({error}). Run `memorise digest`.") from error
        self.units, self.places = self.tables.units, self.tables.places
        self.size = len(self.units.chunk)  # in units
        self.slots = len(self.places.document)
        self._view = lru_cache(_OPEN_ARTIFACTS)(corpus.blobs.view)

    @cached_property
    def hops(self) -> HopTables | None:
        """None until the graph has been made."""
        if "graph/hops" not in self.corpus.outputs:
            return None
        packed = self.corpus.output("graph/hops", Packed)
        return HopTables(*(kind(*packed.table(name)) for name, kind in HopTables.__annotations__.items()))

    @cached_property
    def formats(self) -> list[str]:
        return self.tables.formats.texts(range(self.slots))

    @cached_property
    def dates(self) -> list[str]:
        return self.tables.dates.texts(range(self.slots))

    def document(self, unit: int) -> int:
        """The number in the corpus of the document that holds a unit."""
        return int(self.places.document[self.places.slot[unit]])

    def source(self, document: int) -> str:
        return self.sources[document] if self.sources else ""

    def artifact(self, slot: int) -> str:
        """The hash of a slot's segments. Slots are in the order of these."""
        return self.corpus.artifacts["segment"][int(self.places.document[slot])]

    def chunk(self, unit: int) -> Chunk:
        start = int(self.units.byte[unit])
        data = self._view(self.artifact(self.places.slot[unit]))
        try:
            return _read_chunk(data[start : start + int(self.units.bytes[unit])])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise DamagedError(
                f"A stored passage cannot be read ({error}). Run `memorise digest`."
            ) from error

    def text(self, first: int, last: int) -> str:
        """The words of the units from `first` to `last`, with a line break between chunks."""
        units, pieces, unit = self.units, [], first
        while unit <= last:
            end = unit
            while end < last and units.chunk[end + 1] == units.chunk[unit]:
                end += 1
            pieces.append(
                self.chunk(unit).text[units.start[unit] : units.start[end] + units.size[end]].strip()
            )
            unit = end + 1
        return "\n".join(pieces)

    def duplicates(self, unit: int) -> Array:
        """The other units with the same text."""
        wording = self.places.wording
        same = np.flatnonzero(wording == wording[unit]) if wording[unit] >= 0 else np.zeros(0, np.intp)
        others: Array = same[same != unit]
        return others
