"""What runs at the start of a session: a snapshot, and a nudge if MEMORY.md has grown long.

It takes no lock and changes no note, so it never waits for a compaction. It imports little.
"""

import contextlib
import hashlib
import json
import os
import zlib
from collections.abc import Callable
from typing import Any

from memorise.notes.entries import parsing
from memorise.notes.entries.parsing import Note, Part
from memorise.notes.graduation.facts import fact_notes, facts_of
from memorise.notes.graduation.ledger import Ledger
from memorise.notes.journal import store
from memorise.notes.notebook import (
    INDEX_NOTE,
    SETTINGS,
    STATE,
    Notebook,
    loaded_size,
    make_state,
    moment,
    rules_of,
)
from memorise.notes.places import auto_memory, find_notes, find_project, repository_of
from memorise.store.files import write_atomically
from stages.common.rulebook import Rules, path_of

_WAIT = 2  # seconds, for another writer of the store


class _RememberedRules(Rules):
    """The thresholds, from a copy in JSON while their files are unchanged: YAML is slow to import."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        stamps = _stamps(path_of("notes"), os.path.join(folder, SETTINGS))
        self._merged["notes"] = _remembered(
            folder, "hook.json", stamps, lambda: rules_of(folder, None)["notes"]
        )


def _parse_if_changed(folder: str, notes: list[Note]) -> None:
    """Give the notes their parts from the last session, if none has changed: the parser is slow to import."""
    key = [_stamps(parsing.__file__), [hashlib.sha256(note.data).hexdigest() for note in notes]]
    parsed = _remembered(folder, "hook-parts.json", key, lambda: [note.parts for note in notes])
    for note, parts in zip(notes, parsed, strict=True):
        note.parts = [Part(*part) for part in parts]


def _stamps(*paths: str) -> list[list[int]]:
    found = map(os.stat, filter(os.path.exists, paths))
    return [[status.st_size, status.st_mtime_ns, status.st_ctime_ns] for status in found]


def _remembered(folder: str, name: str, key: object, make: Callable[[], Any]) -> Any:
    """What `make` gives, from a JSON file in the state folder if that was written for the same key."""
    path = os.path.join(folder, STATE, name)
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError), open(path, "rb") as file:
        copy = json.load(file)
        if copy["key"] == key and copy["check"] == zlib.crc32(json.dumps(copy["value"]).encode()):
            return copy["value"]
    value = make()
    copy = {
        "format": store.FORMAT,
        "key": key,
        "check": zlib.crc32(json.dumps(value).encode()),
        "value": value,
    }
    write_atomically(path, json.dumps(copy).encode())
    return value


def session_start(
    event: str, folder: str | None, project_root: str | None, config: str | None, now: str | None
) -> str:
    """`event` is the JSON that Claude Code sends. Gives the nudge, or ""."""
    sent = json.loads(event) if event.strip() else {}
    if folder is None:
        working = None if project_root or os.environ.get("CLAUDE_PROJECT_DIR") else sent.get("cwd")
        folder = auto_memory(repository_of(working) if working else find_project(project_root))
        if os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") == "1" or not os.path.isdir(folder):
            return ""
    path = find_notes(folder)
    with store.connect(make_state(path), scratch=False, wait=_WAIT, check=False) as db:
        rules = rules_of(path, config) if config else _RememberedRules(path)
        book = Notebook(path, db, rules, moment(now), dry_run=False)
        notes = fact_notes(book)
        if not db.execute("SELECT 1 FROM changes WHERE state = 'pending'").fetchone():
            _parse_if_changed(path, notes)
            facts = facts_of(notes, book.settings["continuations"])
            with db:
                Ledger(book).sight(facts, str(sent.get("session_id") or book.today))
        elif _mend(path, config, now):
            return session_start(event, path, project_root, config, now)
    limits = book.settings["index_note"]
    lines = loaded_size(notes[0])[0] if notes and notes[0].name == INDEX_NOTE else 0
    if lines <= limits["nudge_lines"]:
        return ""
    return (
        f"memorise: {INDEX_NOTE} has {lines} lines, and only the first {limits['loaded_lines']} are loaded; "
        "/memorise:synthesize promotes its stable facts, and /memorise:tidy shortens it."
    )


def _mend(path: str, config: str | None, now: str | None) -> bool:
    """Roll back the change of a killed command. False if its command is still at work."""
    from memorise.notes.opening import open_notebook
    from stages.common.errors import BusyError

    try:
        with open_notebook(path, config, now, wait=0):
            return True
    except BusyError:
        return False
