"""A corpus's search index, opened for questions."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby

import msgspec
import numpy as np

from memorise.query.lexicon import Lexicon
from stages.common.chunks import Chunk
from stages.common.codec import decode
from stages.common.corpus import Corpus
from stages.common.errors import DamagedError
from stages.common.mail import Mail
from stages.common.rulebook import Rules
from stages.index.carried import carried_rules
from stages.index.joined import Places, Units, open_index, term_totals
from stages.index.tables import Array, HopTables, Packed, Shard, Strings

_OPEN_ARTIFACTS = 16
_read_chunk = msgspec.msgpack.Decoder(Chunk).decode


class _Envelope(msgspec.Struct):
    """`Segments` without its text."""

    mail: Mail | None = None


class SearchIndex:
    """The shards as one index, and the way from a unit to its text. Keep it between questions.

    `sources` names each document's source. `unread` lists the files that could not be read in full.
    `rules` serve when those that the index carries are from another version of memorise.
    """

    def __init__(
        self,
        corpus: Corpus,
        project: str = "",
        sources: Sequence[str] = (),
        unread: Sequence[str] = (),
        rules: Rules | None = None,
    ) -> None:
        # A copy: the memory caches this index, and a reference cycle would keep its files mapped.
        self.corpus = Corpus(corpus.docs, corpus.artifacts, corpus.outputs, corpus.blobs)
        self.project, self.sources, self.unread = project, sources, unread
        self._hops: Packed | None = None
        try:
            documents, texts, names, carried = self._open()
            self.units, self.names = Units(texts), Units(names)  # the units of names come after the others
            summed = self._hops and "term_totals" in self._hops.layout and self._hops.table("term_totals")
            self.lexicon = Lexicon([*texts, *names], summed or term_totals([*texts, *names]))
            self.places = Places(self.units, documents)
        except (ValueError, TypeError) as error:
            raise DamagedError(f"The index cannot be read ({error}). Run `memorise digest`.") from error
        self.rules = carried or rules or Rules()
        self.settings = self.rules["recall"]
        self.languages = _languages([*texts, *names])
        self.size = self.units.starts[-1]  # in units
        self.slots = len(documents)
        self._view = lru_cache(_OPEN_ARTIFACTS)(corpus.blobs.view)

    def _open(self) -> tuple[Array, list[Shard], list[Shard], Rules | None]:
        """Each slot's document, the shards of text and of names, and the carried rules."""
        if "index/arrays" in self.corpus.outputs:
            from memorise.query.format_1 import open_merged

            documents, text, name, self._hops = open_merged(self.corpus)
            return documents, [text], [name], None
        catalog, texts, names = open_index(self.corpus)
        if "graph/hops" in self.corpus.outputs:
            self._hops = self.corpus.output("graph/hops", Packed)
        return np.frombuffer(catalog.documents, "<i4"), texts, names, carried_rules(catalog.rules)

    @cached_property
    def hops(self) -> HopTables | None:
        """None until the graph has been made."""
        if not self._hops:
            return None
        return HopTables(*(kind(*self._hops.table(name)) for name, kind in HopTables.__annotations__.items()))

    @cached_property
    def formats(self) -> list[str]:
        """Of each slot."""
        return self._of_slots("formats")

    @cached_property
    def dates(self) -> list[str]:
        """Of each slot: ISO 8601 down to the year, month or day, or "". An attachment's may be its mail's."""
        dates = self._of_slots("dates")
        if all(dates) or set(self.formats).isdisjoint(self.settings["browse"]["mail_formats"]):
            return dates
        names = [(self.source(number), self.corpus.docs[number]) for number in self.places.document.tolist()]
        sent = {
            name: date
            for name, date, format in zip(names, dates, self.formats, strict=True)
            if format in self.settings["browse"]["mail_formats"]
        }
        for slot, (source, doc) in enumerate(names):
            while not dates[slot] and (doc := doc.rpartition("/")[0]):
                dates[slot] = sent.get((source, doc), "")
        return dates

    def is_mail(self, slot: int) -> bool:
        """Quicker than `formats`, for a few slots."""
        for shard in self.names.shards:
            table = Strings(*shard.table("formats"))
            if slot < len(table.starts) - 1:
                return table.texts(range(slot, slot + 1))[0] in self.settings["browse"]["mail_formats"]
            slot -= len(table.starts) - 1
        return False

    def mail(self, slot: int) -> Mail | None:
        """What a mail says about itself. Format 1 did not keep that."""
        return decode(self._view(self.artifact(slot)), _Envelope).mail if self.is_mail(slot) else None

    def _of_slots(self, name: str) -> list[str]:
        tables = (Strings(*shard.table(name)) for shard in self.names.shards)
        return [text for table in tables for text in table.texts(range(len(table.starts) - 1))]

    def document(self, unit: int) -> int:
        """The number in the corpus of the document that holds a unit."""
        return int(self.places.document[self.places.slot[unit]])

    def source(self, document: int) -> str:
        return self.sources[document] if self.sources else ""

    def artifact(self, slot: int) -> str:
        """The hash of a slot's segments. Slots are in the order of these."""
        return self.corpus.artifacts["segment"][int(self.places.document[slot])]

    def chunk(self, unit: int) -> Chunk:
        start = self.units.value("byte", unit)
        data = self._view(self.artifact(self.places.slot[unit]))
        try:
            return _read_chunk(data[start : start + self.units.value("bytes", unit)])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise DamagedError(
                f"A stored passage cannot be read ({error}). Run `memorise digest`."
            ) from error

    def text(self, first: int, last: int) -> str:
        """The words of the units from `first` to `last`, with a line break between chunks."""
        value, pieces = self.units.value, []
        for _, run in groupby(range(first, last + 1), lambda unit: value("chunk", unit)):
            units = list(run)
            end = value("start", units[-1]) + value("size", units[-1])
            pieces.append(self.chunk(units[0]).text[value("start", units[0]) : end].strip())
        return "\n".join(pieces)

    def duplicates(self, unit: int) -> Array:
        """The other units with the same text."""
        same = np.flatnonzero(self.units.wording == self.units.wording[unit])
        others: Array = same[same != unit]
        return others


def _languages(shards: list[Shard]) -> list[str]:
    """The languages of the terms, the commonest first."""
    shares: Counter[str] = Counter()
    for shard in shards:
        shares.update(shard.shares)
    found = {code for shard in shards for code in shard.languages}
    return sorted(found, key=lambda code: (-shares[code], code))
