"""The list of a memory's tables, or of those that hold some words."""

from functools import reduce
from typing import NotRequired, TypedDict

import numpy as np

from memorise.browse.tables.shelf import Origin, Shelf, Summary, Table
from memorise.query.arrays import near
from memorise.query.filters import Filters
from memorise.query.gaps import Gaps, gaps_of
from memorise.query.paging import Paged, paged
from memorise.query.terms.lookup import TermLookup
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
    """The tables that have every word. Those that have them in order lead, and a caption beats a cell."""
    wanted = list(dict.fromkeys(split_years(words(search))))
    if not wanted:
        raise UsageError(f"{search!r} has no words to search for. Give letters or figures.")
    lookup = TermLookup(shelf.index, ENGLISH)
    units = [_rows_at(shelf, lookup.positions(lookup.terms(word))) for word in wanted]
    holders = [_tables_at(shelf, each, summaries) for each in units]
    in_one_row = _tables_at(shelf, reduce(lambda kept, each: kept[near(kept, each)], units), summaries)
    in_order = _rows_at(shelf, lookup.phrase(search))
    quoting, phrase = _tables_at(shelf, in_order, summaries), " ".join(fold(search).split())
    stems = [{word, *(key.partition(" ")[2] for key in lookup.keys(word))} for word in wanted]
    ranks = {}
    for table in tables:
        summary = summaries[table.document][table.number - 1]
        about = fold(
            f"{shelf.memory.docs[table.document]} {summary.caption} {summary.about} {summary.locator}"
        )
        described = [_begins_a_word(each, about) for each in stems]
        if all(is_about or table in holder for is_about, holder in zip(described, holders, strict=True)):
            signs = phrase in fold(summary.caption), phrase in about, table in quoting, all(described)
            ranks[table] = (*signs, table in in_one_row)
    if not ranks:  # it may be a table's name
        return [table for table in tables if table.document in shelf.names.find(search.strip())]
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def _begins_a_word(stems: set[str], text: str) -> bool:
    present = tuple(stem for stem in stems if stem in text)
    return bool(present) and any(word.startswith(present) for word in split_years(words(text)))


def _rows_at(shelf: Shelf, positions: Array) -> Array:
    """The units of rows among these postings, in order."""
    units = positions >> OFFSET_BITS
    rows: Array = units[near(units, shelf.row_units)]
    return rows


def _tables_at(shelf: Shelf, units: Array, summaries: Summaries) -> set[Table]:
    """The tables that these units of rows stand in, found by counting the chunks of rows before each."""
    places, chunks, found = shelf.index.places, shelf.row_chunks, set[Table]()
    numbers, edges = chunks.searchsorted(units, "right") - 1, units.searchsorted(places.slot_starts)
    for slot in np.flatnonzero(np.diff(edges)).tolist():
        if tables := summaries.get(document := int(places.document[slot])):
            within = numbers[edges[slot] : edges[slot + 1]] - chunks.searchsorted(places.slot_starts[slot])
            holders = np.searchsorted([table.first_chunk for table in tables], within, "right")
            found.update(Table(document, number) for number in set(holders.tolist()))
    return found
