"""The list of a memory's tables, or of those that hold some words."""

from bisect import bisect
from typing import NotRequired, TypedDict

import numpy as np

from memorise.browse.tables.shelf import Origin, Shelf, Summary, Table
from memorise.query.filters import Filters
from memorise.query.gaps import Gaps, gaps_of
from memorise.query.lookup import TermLookup
from memorise.query.paging import Paged, paged
from stages.common.errors import UsageError
from stages.common.text.languages import ENGLISH
from stages.common.text.words import fold, words
from stages.index.tables import OFFSET_BITS, Array
from stages.index.terms import split_years

Summaries = dict[int, list[Summary]]


class ListedColumn(TypedDict):
    name: str
    type: str  # "number", "date" or "text"
    unit: NotRequired[str]


class Listed(Origin):
    columns: list[ListedColumn]


class Tables(Paged, Gaps):
    tables: list[Listed]


def list_tables(shelf: Shelf, search: str | None, filters: Filters, offset: int, limit: int | None) -> Tables:
    allowed, docs = filters.allowed(shelf.index), shelf.memory.docs
    documents = [document for document, slot in shelf.slots.items() if allowed is None or allowed[slot]]
    summaries = shelf.summaries(sorted(documents, key=lambda document: (fold(docs[document]), document)))
    found = [Table(document, at + 1) for document, each in summaries.items() for at in range(len(each))]
    if search and search.strip():
        found = _search(shelf, search, found, summaries)
    shown, paging = paged(found, offset, limit, lambda table: _listed(shelf, table))
    return {"tables": shown, **paging, **gaps_of({shelf.index: shelf.memory}, filters)}


def _listed(shelf: Shelf, table: Table) -> Listed:
    facts, columns = shelf.facts(table), list[ListedColumn]()
    for column in facts.columns:
        columns.append({"name": column.name, "type": column.type})
        if column.unit:
            columns[-1]["unit"] = column.unit
    return {**shelf.origin(table, facts), "columns": columns}


def _search(shelf: Shelf, search: str, tables: list[Table], summaries: Summaries) -> list[Table]:
    """The tables that have every word. Those that the words describe lead, then those with a row of all."""
    wanted = list(dict.fromkeys(split_years(words(search))))
    if not wanted:
        raise UsageError(f"{search!r} has no words to search for. Give letters or figures.")
    lookup = TermLookup(shelf.index, ENGLISH)
    units = [
        np.intersect1d(lookup.positions(lookup.terms(word)) >> OFFSET_BITS, shelf.row_units)
        for word in wanted
    ]
    holders = [_tables_at(shelf, each, summaries) for each in units]
    together = units[0]
    for each in units[1:]:
        together = np.intersect1d(together, each)
    in_one_row = _tables_at(shelf, together, summaries)
    stems = [{word, *(key.partition(" ")[2] for key in lookup.keys(word))} for word in wanted]
    ranks = {}
    for table in tables:
        summary = summaries[table.document][table.number - 1]
        about = fold(
            f"{shelf.memory.docs[table.document]} {summary.caption} {summary.about} {summary.locator}"
        )
        described = [_begins_a_word(each, about) for each in stems]
        if all(is_about or table in holder for is_about, holder in zip(described, holders, strict=True)):
            ranks[table] = (not all(described), table not in in_one_row, -sum(described))
    if not ranks:  # it may be a table's name
        return [table for table in tables if table.document in shelf.names.find(search.strip())]
    return sorted(ranks, key=ranks.__getitem__)


def _begins_a_word(stems: set[str], text: str) -> bool:
    present = tuple(stem for stem in stems if stem in text)
    return bool(present) and any(word.startswith(present) for word in split_years(words(text)))


def _tables_at(shelf: Shelf, units: Array, summaries: Summaries) -> set[Table]:
    """The tables that these units of rows stand in, found by counting the chunks of rows before each."""
    places, rows = shelf.index.places, shelf.row_units
    chunks = rows[shelf.index.units.start[rows] == 0]
    slots = places.slot_starts.searchsorted(units, "right") - 1
    counts = chunks.searchsorted(units, "right") - 1 - chunks.searchsorted(places.slot_starts[slots])
    return {
        Table(document, bisect(summaries[document], before, key=lambda summary: summary.first_chunk))
        for document, before in zip(places.document[slots].tolist(), counts.tolist(), strict=True)
        if document in summaries
    }
