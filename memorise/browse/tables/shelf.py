"""A memory's tables: which documents have some, and each one's summary, facts and database."""

from contextlib import suppress
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple, NotRequired

import numpy as np
from msgspec import Struct

from memorise import __version__
from memorise.browse.tables.grids import Grid, grids_of, place_of
from memorise.browse.tables.names import Names
from memorise.browse.tables.typed import Facts, TypedTable
from memorise.query.index import SearchIndex
from memorise.store.files import Stamp, stamp_at, write_atomically
from memorise.store.freshness import Freshness, add_freshness
from memorise.store.memory import Memory
from memorise.store.records import write_record
from memorise.store.table_cache import CATALOG, TableCache
from stages.common.codec import content_hash, encode
from stages.common.document import Block, Document, decode_document
from stages.common.errors import MemoriseError
from stages.index.tables import ROW, Array

_FORMAT = 5  # of the cache; raise it when tables are found or typed differently


class Summary(Struct, array_like=True, gc=False):
    """What is known of a table without typing it."""

    caption: str
    about: str  # its heading and its columns' names
    page: int | None
    locator: str
    first_chunk: int  # how many of the document's chunks of rows come before its own


class Table(NamedTuple):
    document: int
    number: int  # in its document, from 1


class Origin(Freshness):
    name: str
    doc: str
    source: str
    caption: str | None
    page: int | None  # where it begins
    locator: str | None
    rows: int
    unit: NotRequired[str]  # such as "in thousands"; the figures are as printed
    totals: NotRequired[int]  # rows of totals, which `rows` does not count
    partly_read: NotRequired[str]  # why some of its document is missing


class _Kept(Struct):
    facts: Facts
    stamp: Stamp | None  # of the database beside it


class Shelf:
    """Made for one request."""

    def __init__(self, index: SearchIndex, memory: Memory) -> None:
        self.index, self.memory, self.rules = index, memory, memory.rules
        self._cache = TableCache(memory)
        self._summaries: dict[int, list[Summary]] = {}
        self._last: tuple[int, list[Grid]] = (-1, [])
        borrowed = [self.rules["entities"][key] for key in ("currencies", "scales", "day_first")]
        borrowed.append(self.rules["segment"]["captions"]["unit"])
        self._version = content_hash(encode([_FORMAT, __version__, self.rules["tables"], borrowed]))[:12]

    @cached_property
    def row_units(self) -> Array:
        return np.flatnonzero(self.index.units.flags & ROW)

    @cached_property
    def row_chunks(self) -> Array:
        """The first unit of each."""
        firsts: Array = self.row_units[self.index.units.start[self.row_units] == 0]
        return firsts

    @cached_property
    def slots(self) -> dict[int, int]:
        """Of the documents that have tables."""
        slots = np.flatnonzero(np.diff(self.row_units.searchsorted(self.index.places.slot_starts)))
        return dict(zip(self.index.places.document[slots].tolist(), slots.tolist(), strict=True))

    @cached_property
    def names(self) -> Names:
        paths = {each: f"{self.index.source(each)}/{self.memory.docs[each]}" for each in sorted(self.slots)}
        return Names(paths, self.rules["tables"]["name"])

    def summaries(self, documents: list[int]) -> dict[int, list[Summary]]:
        if wanted := [document for document in documents if document not in self._summaries]:
            catalog, known = self._catalog, len(self._catalog)
            for document in wanted:
                if (key := self._key(document)) not in catalog:
                    catalog[key] = self._summarise(self._grids(document))
                self._summaries[document] = catalog[key]
            if len(catalog) > known:
                self._cache.write(CATALOG, partial(write_record, value=catalog))
        return {document: self._summaries[document] for document in documents}

    def tables_of(self, document: int) -> list[Table]:
        return [Table(document, at + 1) for at in range(len(self.summaries([document])[document]))]

    def name(self, table: Table) -> str:
        return self.names.of_table(*table, len(self.summaries([table.document])[table.document]))

    def origin(self, table: Table, facts: Facts) -> Origin:
        summary = self.summaries([table.document])[table.document][table.number - 1]
        doc, source = self.memory.docs[table.document], self.index.source(table.document)
        origin: Origin = {
            "name": self.name(table),
            "doc": doc,
            "source": source,
            "caption": summary.caption or None,
            "page": summary.page,
            "locator": summary.locator or None,
            "rows": facts.rows,
        }
        if facts.unit:
            origin["unit"] = facts.unit
        if facts.left_out:
            origin["totals"] = facts.left_out
        add_freshness([origin], [self.memory])
        for problem in self.memory.problems:
            if (problem.doc, problem.source) == (doc, source) and problem.status != "retained":
                origin["partly_read"] = problem.reason
        return origin

    def facts(self, table: Table) -> Facts:
        if kept := self._kept(table):
            return kept[0]
        grid = self._grids(table.document)[table.number - 1]
        if self._is_large(grid):
            with suppress(MemoriseError):  # one that is too wide for SQLite is still listed
                return self.database(table)[0]
        return TypedTable(grid, self.rules).facts()

    def database(self, table: Table, *, anew: bool = False) -> tuple[Facts, str | bytes]:
        """The table's facts, and its database as a path or as bytes."""
        if not anew and (kept := self._kept(table)):
            return kept
        grid = self._grids(table.document)[table.number - 1]
        typed = TypedTable(grid, self.rules)
        facts, image, name = typed.facts(), typed.image(), self._file(table)
        if self._is_large(grid) and self._cache.write(
            f"{name}.sqlite", partial(write_atomically, data=image)
        ):
            record = _Kept(facts, stamp_at(self._cache.path(f"{name}.sqlite")))
            self._cache.write(f"{name}.json", partial(write_record, value=record))
        return facts, image

    @cached_property
    def _catalog(self) -> dict[str, list[Summary]]:
        stored = self._cache.read(CATALOG, dict[str, list[Summary]]) or {}
        return {key: tables for key, tables in stored.items() if key.endswith(self._version)}

    def _kept(self, table: Table) -> tuple[Facts, str] | None:
        kept = self._cache.read(f"{self._file(table)}.json", _Kept)
        path = self._cache.path(f"{self._file(table)}.sqlite")
        return (kept.facts, path) if kept and kept.stamp and kept.stamp == stamp_at(path) else None

    def _is_large(self, grid: Grid) -> bool:
        return bool(len(grid.blocks) >= self.rules["tables"]["cached_from"])

    def _key(self, document: int) -> str:
        return f"{self.memory.artifacts['document'][document]}.{self._version}"

    def _file(self, table: Table) -> str:
        return f"{self._key(table.document)}.{table.number}"

    def _grids(self, document: int) -> list[Grid]:
        if self._last[0] != document:
            blocks = decode_document(
                self.memory.blobs.get(self.memory.artifacts["document"][document])
            ).blocks
            self._last = document, list(grids_of(blocks, self.rules))
        return self._last[1]

    def _summarise(self, grids: list[Grid]) -> list[Summary]:
        sizes = (sum(map(self._chunks, grid.blocks)) for grid in grids[:-1])
        summaries = []
        for grid, start in zip(grids, accumulate(sizes, initial=0), strict=False):
            first = grid.blocks[0]
            about = " ".join([grid.heading, *grid.header])
            locator = place_of(first).removeprefix(f"page {first.page}").lstrip(", ")
            summaries.append(Summary(grid.caption, about, first.page, locator, start))
        return summaries

    def _chunks(self, row: Block) -> int:
        """How many chunks the index has of a row: none of an empty one, and several of a very long one."""
        text = row.text
        if len(text) <= self.rules["segment"]["longest_chunk"]:
            return int(bool(text.strip("| ")))
        from stages.segment import segment

        return len(segment(Document([row]), self.rules).chunks)
