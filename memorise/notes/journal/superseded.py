"""Which entries `remember --replaces` has superseded. The journal is the record, so undo covers it."""

import sqlite3

from memorise.notes.journal.changes import Journal
from memorise.notes.notebook import Notebook

REMEMBERED, REPLACED = "remembered", "superseded"  # the reasons of those moves


def superseded(book: Notebook) -> list[sqlite3.Row]:
    """The moves from an old `key` to a new `to_key`, less those whose old text was remembered again since."""
    rows: list[sqlite3.Row] = []
    for row in Journal(book).rows("moves"):
        if row["reason"] == REMEMBERED:
            rows = [earlier for earlier in rows if earlier["key"] != row["to_key"]]
        elif row["reason"] == REPLACED and row["key"]:
            rows.append(row)
    return rows


def successors(book: Notebook) -> dict[str, str]:
    """The id of each superseded entry -> that of the entry which holds in its place now."""
    latest: dict[str, str] = {}
    for row in reversed(superseded(book)):
        latest.setdefault(row["key"], latest.get(row["to_key"], row["to_key"]))
    return latest
