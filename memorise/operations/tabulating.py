"""Operations on the tables in documents: list them, and query them with SQL."""

from memorise.browse.opened import search_index
from memorise.browse.tables.listing import Tables, list_tables
from memorise.browse.tables.querying import Answer, Query
from memorise.browse.tables.shelf import Shelf
from memorise.operations.opening import Names, filters_of
from memorise.store.memory import Memory, read_memory


def tables(
    search: str | None = None,
    *,
    project: str = "default",
    doc: Names = None,
    folder: Names = None,
    type: Names = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Tables:
    """The tables of the documents that pass recall's filters, with their names and columns for `sql`.

    With `search`, only those that have all its words: in their file's name, caption, heading or cells.
    """
    filters = filters_of(doc, folder, type, since, until)
    return read_memory(project, lambda memory: list_tables(_shelf(memory), search, filters, offset, limit))


def sql(query: str, *, project: str = "default", offset: int = 0, limit: int | None = None) -> Answer:
    """Run one SELECT, in SQLite's dialect, over tables that `tables` names.

    Select `_place` to cite a row. The reply's `warnings` say what was left out, assumed or doubted.
    """
    return read_memory(project, lambda memory: Query(_shelf(memory), query).run(offset, limit))


def _shelf(memory: Memory) -> Shelf:
    return Shelf(memory.derived(search_index), memory)
