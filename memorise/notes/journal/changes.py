"""The write-ahead journal: every change to a note happens wholly or not at all, and can be undone.

1. Both versions of each file go into the archive, and the change is recorded as pending.
2. The files are swapped in, those that gain text before those that lose it.
3. One transaction marks the change as done, together with all that it means for the store.
4. The displaced files are checked for late writes, and moved out of the way.

A command that finds a change pending rolls it back. One that finds it done but unsettled finishes step 4.
"""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from memorise.notes.journal import swapping
from memorise.notes.journal.merging import merge, only_grew
from memorise.notes.journal.store import damaged
from memorise.notes.notebook import CURATED, Notebook, is_inside
from memorise.store.files import PARTIAL, write_atomically
from stages.common.codec import content_hash
from stages.common.errors import BusyError, DamagedError

_HOLD_SECONDS = 7 * 24 * 3600  # how long a displaced file is watched, in case a writer still has it open
_ROUNDS = 20  # how often late writes are merged in; each merge replaces the file again
_UNSETTLE_LAST = "UPDATE changes SET settled = 0 WHERE id = (SELECT max(change) FROM steps WHERE file = ?)"


class Step(NamedTuple):
    """One file's bytes before and after; None means no file. If they are equal, it is only checked."""

    file: str  # relative to the notes folder
    before: bytes | None
    after: bytes | None


class Move(NamedTuple):
    """The audit trail of one entry that left its place."""

    id: str
    reason: str
    file: str
    line: int
    text: str
    to_file: str
    heading: str = ""
    key: str = ""  # its fingerprint
    to_key: str = ""
    date: str | None = None


_INSERT_MOVE = f"INSERT INTO moves (change, {', '.join(Move._fields)}) VALUES (?{', ?' * len(Move._fields)})"


class OvertakenError(BusyError):
    """A file was edited between planning a change and making it."""


class Journal:
    def __init__(self, book: Notebook) -> None:
        self.book, self.db = book, book.db
        self.archive, self.held = Path(book.state, "archive"), Path(book.state, "held")

    def commit(
        self,
        command: str,
        summary: str,
        steps: Sequence[Step] = (),
        moves: Iterable[Move] = (),
        record: Callable[[int], None] | None = None,
    ) -> int | None:
        """Make a change, and give its number; in a dry run, None. `record` writes its rows to the store."""
        if self.book.dry_run:
            if record:  # a dry run has a copy of the store, so it can record the change there
                change = self._begin(command, summary, [])
                record(change)
                self.db.execute("UPDATE changes SET state = 'done' WHERE id = ?", (change,))
            return None
        writes = [step for step in steps if step.before != step.after]
        for step in steps:
            self._rebased(step)
        change = self._begin(command, summary, writes)
        try:
            for step in writes:
                self._write(step.file, *self._rebased(step))
            self._flush(writes)
            with self.db:
                rows = [(change, *move) for move in moves]
                self.db.executemany(_INSERT_MOVE, rows)
                if record:
                    record(change)
                self.db.execute("UPDATE changes SET state = 'done' WHERE id = ?", (change,))
        except BaseException:
            with contextlib.suppress(OSError, sqlite3.Error):  # else the next command does it
                self._settle(change)
            raise
        self._settle(change)
        return change

    def recover(self) -> None:
        """Roll back or finish any change that a killed command left."""
        for row in self.db.execute("SELECT id FROM changes WHERE NOT settled ORDER BY id DESC").fetchall():
            self._settle(row["id"])
        self._watch_held()

    def decide(self, change: int, decisions: Iterable[tuple[str, str, bool]]) -> None:
        """Remember that two texts were judged to say the same, or not to."""
        rows = [(change, *decision) for decision in decisions]
        self.db.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?)", rows)

    def rows(self, table: Literal["moves", "decisions", "hand_tags", "steps"]) -> list[sqlite3.Row]:
        """A table's rows from the changes that were made and not undone, oldest first."""
        query = f"SELECT t.* FROM {table} t JOIN changes ON change = changes.id WHERE state = 'done'"
        return self.db.execute(f"{query} ORDER BY t.rowid").fetchall()

    def steps(self, change: int) -> list[Step]:
        rows = self.db.execute("SELECT * FROM steps WHERE change = ? ORDER BY position", (change,)).fetchall()
        return [Step(row["file"], self._load(row["before"]), self._load(row["after"])) for row in rows]

    def _begin(self, command: str, summary: str, steps: list[Step]) -> int:
        rows = [(step.file, self._keep(step.before), self._keep(step.after)) for step in steps]
        swapping.flush(self.archive)
        with self.db:
            change = self.db.execute(
                "INSERT INTO changes (at, command, summary, state) VALUES (?, ?, ?, 'pending')",
                (self.book.timestamp, command, summary),
            ).lastrowid
            numbered = [(change, position, *row) for position, row in enumerate(rows)]
            self.db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", numbered)
        assert change
        return change

    def _rebased(self, step: Step) -> tuple[bytes | None, bytes | None]:
        """What the file holds now, and what it should hold, given what the agent has added since."""
        current = self.book.read(step.file)
        if current == step.before:
            return current, step.after
        if current is None or step.before is None or not only_grew(step.before, current):
            raise OvertakenError(f"{step.file} was edited meanwhile, so nothing was changed. Run it again.")
        return current, merge(step.before, step.after or b"", current).data

    def _write(self, name: str, current: bytes | None, wanted: bytes | None) -> None:
        path, tag = self._path(name), swapping.tag_of(name)
        if current == wanted:
            return
        if current is not None:
            self._keep(current)
            swapping.replace(path, tag, current, wanted)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        if not swapping.create(path, tag, wanted or b""):
            self._add(name, b"", wanted or b"")

    def _add(self, name: str, base: bytes, grown: bytes) -> None:
        """Add to a file the lines that `grown` has and `base` lacks."""
        current = self.book.read(name)
        self._write(name, current, merge(base, grown, current or b"", only_add=True).data or current)

    def _settle(self, change: int) -> None:
        steps = self.steps(change)
        names = {swapping.tag_of(step.file): step.file for step in steps}
        if self.db.execute("SELECT state FROM changes WHERE id = ?", (change,)).fetchone()[0] == "pending":
            swapped = {left.tag for left in self._leftovers(names) if not self._is_staged(left)}
            for step in reversed(steps):
                if step.before is None or swapping.tag_of(step.file) in swapped:
                    self._take_back(step)
            self._flush(steps)
            with self.db:
                self.db.execute("UPDATE changes SET state = 'rolled back' WHERE id = ?", (change,))
        self._clear_away(names)
        with self.db:
            self.db.execute("UPDATE changes SET settled = 1 WHERE id = ?", (change,))

    def _take_back(self, step: Step) -> None:
        current = self.book.read(step.file)
        self._write(step.file, current, reverse(step, current)[0])

    def _clear_away(self, names: dict[str, str]) -> None:
        """Carry over what was written to the displaced files, and take them out of the notes' folders."""
        for _ in range(_ROUNDS):
            found = self._leftovers(names)
            for leftover in found:
                if self._is_staged(leftover):
                    leftover.path.unlink()
                else:
                    self._hold(leftover, names[leftover.tag])
            if not found:
                break
        for tag, name in names.items():
            swapping.unfinished(self._path(name), tag).unlink(missing_ok=True)
        for partial in self.archive.glob(f".*{PARTIAL}"):
            partial.unlink()

    def _hold(self, leftover: swapping.Leftover, name: str) -> None:
        shared = leftover.path.stat().st_nlink > 1  # then it lives on under another name, and may change
        data = leftover.path.read_bytes()
        if content_hash(data) != leftover.expected:
            self._keep(data)
            self._add(name, self._load(leftover.expected) or b"", data)
        if not shared:
            with contextlib.suppress(OSError):  # on another disk, it cannot be watched any longer
                self.held.mkdir(exist_ok=True)
                os.replace(leftover.path, leftover.expecting(content_hash(data), self.held))
        leftover.path.unlink(missing_ok=True)

    def _watch_held(self) -> None:
        """A writer that opened a note before it was swapped goes on writing to the displaced file."""
        for leftover in swapping.leftovers(self.held):
            status, original = leftover.path.stat(), self.archive / leftover.expected
            if original.is_file() and status.st_size != original.stat().st_size:
                files = self.db.execute("SELECT DISTINCT file FROM steps").fetchall()
                for name in (row[0] for row in files if swapping.tag_of(row[0]) == leftover.tag):
                    with self.db:  # so that a crash from here on is cleared away too
                        self.db.execute(_UNSETTLE_LAST, (name,))
                    self._hold(leftover, name)
                    self._settle(self.db.execute("SELECT id FROM changes WHERE NOT settled").fetchone()[0])
            elif time.time() - status.st_ctime > _HOLD_SECONDS:
                leftover.path.unlink()

    def _leftovers(self, names: dict[str, str]) -> list[swapping.Leftover]:
        folders = sorted({self._path(name).parent for name in names.values()})
        return [left for folder in folders for left in swapping.leftovers(folder) if left.tag in names]

    def _is_staged(self, leftover: swapping.Leftover) -> bool:
        return content_hash(leftover.path.read_bytes()) == leftover.staged

    def _flush(self, steps: Iterable[Step]) -> None:
        for folder in {self._path(step.file).parent for step in steps}:
            swapping.flush(folder)

    def _path(self, name: str) -> Path:
        """The real path of a note or curated file. Any other is refused, in case the store is damaged."""
        path = self.book.path_of(name)
        ours = is_inside(path, self.book.path) or os.path.basename(name) in CURATED
        if not ours or not path.lower().endswith(".md"):
            raise damaged(self.book.state, f"it would have {name} changed, which is no note")
        return Path(path)

    def _keep(self, data: bytes | None) -> str | None:
        if data is None:
            return None
        path = self.archive / content_hash(data)
        if not path.is_file() or path.read_bytes() != data:
            self.archive.mkdir(exist_ok=True)
            write_atomically(path, data, durable=True)
        return path.name

    def _load(self, name: str | None) -> bytes | None:
        if name is None:
            return None
        path = self.archive / name
        data = path.read_bytes() if path.is_file() else None
        if data is None or content_hash(data) != name:
            raise DamagedError(
                f"The archived note {path} is missing or damaged, so its change cannot be taken back. "
                f"Restore it from a backup, or rename {self.book.state} to start afresh."
            )
        return data


def reverse(step: Step, current: bytes | None) -> tuple[bytes | None, bool]:
    """The file without this step but with all later edits, and whether they kept clear of its lines."""
    if current in (step.after, step.before):
        return step.before, True
    if current is None:
        return step.before, False
    data, clean = merge(step.after or b"", step.before or b"", current)
    return (None if step.before is None and not data.strip() else data), clean
