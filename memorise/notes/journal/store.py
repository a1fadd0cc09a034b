"""The SQLite file that holds the journal, decisions, hand tags and the life of each fact."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from stages.common.errors import BusyError, DamagedError, MemoriseError, NewerFormatError

FORMAT = 1  # of everything in the state folder
FILE = "state.db"

# Rows that belong to a change count only while it is 'done', so undoing it takes them back too.
_SCHEMA = """
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    command TEXT NOT NULL,
    summary TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'done', 'undone', 'rolled back')),
    settled INTEGER NOT NULL DEFAULT 0 CHECK (settled IN (0, 1))  -- no file of ours is left among the notes
);
CREATE TABLE steps (
    change INTEGER NOT NULL REFERENCES changes,
    position INTEGER NOT NULL,
    file TEXT NOT NULL,
    before TEXT CHECK (length(before) = 40),  -- names in the archive; NULL where there is no file
    after TEXT CHECK (length(after) = 40),
    PRIMARY KEY (change, position)
);
CREATE TABLE moves (
    change INTEGER NOT NULL REFERENCES changes,
    id TEXT NOT NULL,
    reason TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL CHECK (line >= 1),
    date TEXT,
    heading TEXT NOT NULL,
    text TEXT NOT NULL,
    key TEXT NOT NULL,
    to_file TEXT NOT NULL,
    to_key TEXT NOT NULL
);
CREATE INDEX moves_by_change ON moves (change);
CREATE TABLE decisions (
    change INTEGER NOT NULL REFERENCES changes,
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    same INTEGER NOT NULL CHECK (same IN (0, 1))
);
CREATE TABLE hand_tags (
    change INTEGER NOT NULL REFERENCES changes,
    file TEXT NOT NULL,
    key TEXT NOT NULL,  -- of one entry, or '' for the whole file
    tag TEXT NOT NULL CHECK (tag <> ''),
    given INTEGER NOT NULL CHECK (given IN (0, 1))  -- 0 takes it away
);
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE CHECK (name <> ''),
    at TEXT NOT NULL
);
CREATE TABLE facts (
    id TEXT PRIMARY KEY,
    sha256 TEXT NOT NULL CHECK (length(sha256) = 64),
    text TEXT NOT NULL,
    file TEXT NOT NULL,
    topic TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('active', 'rejected', 'promoted', 'demoted')),
    target TEXT CHECK (state <> 'promoted' OR target IS NOT NULL),
    confirmed TEXT NOT NULL,
    stale_sweeps INTEGER NOT NULL DEFAULT 0 CHECK (stale_sweeps >= 0),
    sessions INTEGER NOT NULL DEFAULT 0 CHECK (sessions >= 0)  -- its sightings, counted by a trigger
);
CREATE TABLE sightings (
    session INTEGER NOT NULL REFERENCES sessions,  -- in the key's order, or SQLite 3.40 calls it damaged
    fact TEXT NOT NULL REFERENCES facts,
    PRIMARY KEY (session, fact)
) WITHOUT ROWID;
CREATE TRIGGER count_sightings AFTER INSERT ON sightings
BEGIN UPDATE facts SET sessions = sessions + 1 WHERE id = new.fact; END;
CREATE TABLE events (
    fact TEXT NOT NULL REFERENCES facts,
    at TEXT NOT NULL,
    event TEXT NOT NULL,
    detail TEXT NOT NULL,
    change INTEGER REFERENCES changes,
    previous TEXT CHECK (previous IN ('active', 'rejected', 'promoted', 'demoted'))  -- the state, for undo
);
CREATE INDEX events_by_fact ON events (fact);
"""


@contextmanager
def connect(folder: str, *, scratch: bool, wait: float, check: bool = True) -> Iterator[sqlite3.Connection]:
    """Open the store in a state folder. With `scratch`, a copy in memory, so that nothing is written."""
    path = os.path.join(folder, FILE)
    exists = os.path.isfile(path) and os.path.getsize(path) > 0
    try:
        with closing(sqlite3.connect(":memory:" if scratch else path, timeout=wait)) as db:
            if scratch and exists:
                with closing(sqlite3.connect(path, timeout=wait)) as stored:
                    stored.execute("PRAGMA schema_version")  # waits for a writer, but not for ever
                    stored.backup(db)
            _prepare(db, folder, check)
            yield db
    except sqlite3.DatabaseError as error:
        raise _explain(error, folder) from error


def damaged(folder: str, cause: str) -> DamagedError:
    return DamagedError(
        f"{os.path.join(folder, FILE)} is damaged ({cause}). It holds the journal, hand tags and the history "
        f"of facts; the notes are untouched. Restore it from a backup, or rename {folder} to start afresh: "
        "the archived originals in it are plain text."
    )


def _prepare(db: sqlite3.Connection, folder: str, check: bool) -> None:
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerFormatError(f"{folder} is in format {version}, from a later memorise. Upgrade memorise.")
    if version < FORMAT:
        if os.path.isdir(os.path.join(folder, "archive")):
            raise damaged(folder, "it is missing or empty")
        # Two first sessions may get here at once.
        tolerant = re.sub(r"CREATE \w+", r"\g<0> IF NOT EXISTS", _SCHEMA)
        db.executescript(f"BEGIN IMMEDIATE; {tolerant} PRAGMA user_version = {FORMAT}; COMMIT;")
    elif check and (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(folder, " ".join(verdict.split()))


def _explain(error: sqlite3.DatabaseError, folder: str) -> MemoriseError:
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return BusyError(f"Another memorise is using {folder}. Try again when it has finished.")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return MemoriseError(f"Cannot write in {folder} ({error}). Check its permissions and the free space.")
    return damaged(folder, str(error))
