"""`memorise notes log` and `undo`."""

import sqlite3
from datetime import datetime
from typing import TypedDict, cast

from memorise.notes.graduation.ledger import Ledger
from memorise.notes.journal.changes import Journal, Step, reverse
from memorise.notes.notebook import STATE, FromFolder, Quoted
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath
from stages.common.errors import MemoriseError, UsageError


class ChangedFile(TypedDict):
    file: str
    original: str | None  # its archived copy, relative to the notes folder; None if the change made it


class MovedEntry(Quoted):
    id: str
    reason: str
    to: str


class Change(TypedDict):
    id: int
    at: str
    command: str
    summary: str
    state: str  # "done", "undone" or "rolled back"
    files: list[ChangedFile]
    entries: list[MovedEntry]


class Log(FromFolder):
    changes: list[Change]  # the latest first
    total: int


class Undoing(FromFolder):
    undone: int | None  # None if there was nothing to undo
    summary: str
    dry_run: bool
    restored: list[str]  # byte for byte
    merged: list[str]  # edited since, and the edits were kept


def notes_log(
    *,
    folder: StrPath | None = None,
    limit: int = 20,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Log:
    """What the latest `limit` changes did, and why."""
    if limit < 1:
        raise UsageError(f"--limit must be 1 or more, not {limit}.")
    with open_notebook(folder, config, now, dry_run=True) as book:
        rows = book.db.execute("SELECT * FROM changes ORDER BY id DESC").fetchall()
        return {
            "folder": book.path,
            "changes": [_change(book.db, row) for row in rows[:limit]],
            "total": len(rows),
        }


def notes_undo(
    change: int | None = None,
    *,
    folder: StrPath | None = None,
    force: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Undoing:
    """Take back a change, by default the latest that stands.

    A file that nobody has edited since gets its old bytes. Later edits are kept. If one touched the very
    lines that the change wrote, it is refused; with `force`, both versions of those lines stay.
    """
    with open_notebook(folder, config, now, dry_run=dry_run) as book:
        standing = book.db.execute(
            "SELECT id, command, summary FROM changes WHERE state = 'done' AND command <> 'undo'"
        )
        summaries = {row["id"]: f"{row['command']}: {row['summary']}" for row in standing}
        if change is None and not summaries:
            return {
                "folder": book.path,
                "undone": None,
                "summary": "",
                "dry_run": dry_run,
                "restored": [],
                "merged": [],
            }
        number = max(summaries) if change is None else change
        if number not in summaries:
            raise UsageError(f"There is no change {number} to undo. `memorise notes log` lists them.")
        journal, steps, clashes = Journal(book), [], []
        result = Undoing(
            folder=book.path,
            undone=number,
            summary=summaries[number],
            dry_run=dry_run,
            restored=[],
            merged=[],
        )
        for step in reversed(journal.steps(number)):
            current = book.read(step.file)
            data, clean = reverse(step, current)
            steps.append(Step(step.file, current, data))
            result["restored" if data == step.before else "merged"].append(step.file)
            clashes += [] if clean else [step.file]
        if clashes and not force:
            raise MemoriseError(
                f"What change {number} wrote in {', '.join(clashes[:10])} was edited or deleted since, so "
                "nothing was undone. Undo the later changes first, or pass --force to keep both versions."
            )

        def record(_: int) -> None:
            book.db.execute("UPDATE changes SET state = 'undone' WHERE id = ?", (number,))
            Ledger(book).take_back(number)

        journal.commit("undo", f"took back change {number}", steps, record=record)
        return result


def _change(db: sqlite3.Connection, row: sqlite3.Row) -> Change:
    steps = db.execute("SELECT * FROM steps WHERE change = ? ORDER BY position", (row["id"],)).fetchall()
    columns = 'id, reason, file, line, text, to_file AS "to"'
    moves = db.execute(f"SELECT {columns} FROM moves WHERE change = ? ORDER BY rowid", (row["id"],))
    return Change(
        id=row["id"],
        at=row["at"],
        command=row["command"],
        summary=row["summary"],
        state=row["state"],
        files=[
            {"file": s["file"], "original": s["before"] and f"{STATE}/archive/{s['before']}"} for s in steps
        ],
        entries=[cast(MovedEntry, dict(move)) for move in moves],
    )
