"""Opening a notes folder: take its lock, and recover from any command that was killed."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import datetime

from filelock import FileLock, Timeout

from memorise.notes.journal import store
from memorise.notes.journal.changes import Journal
from memorise.notes.notebook import STATE, Notebook, make_state, moment, rules_of
from memorise.notes.places import StrPath, find_notes
from stages.common.errors import BusyError


@contextmanager
def open_notebook(
    folder: StrPath | None,
    config: StrPath | None = None,
    now: str | datetime | None = None,
    *,
    dry_run: bool = False,
    reading: bool = False,
    untouched: bool = False,
    may_be_absent: bool = False,
    wait: float | None = None,
) -> Iterator[Notebook]:
    """With `reading`, a folder that cannot be written to is opened as for a dry run.

    A dry run still takes the lock and recovers. With `untouched`, not even that is written.
    """
    path = os.fspath(folder) if folder and may_be_absent else find_notes(folder)
    rules, time = rules_of(path, config), moment(now)
    wait = rules["notes"]["lock_seconds"] if wait is None else wait
    state = os.path.join(path, STATE)
    can_write = os.access(state, os.W_OK) if os.path.isdir(state) else os.access(path, os.W_OK)
    can_write = can_write and not untouched
    dry_run = dry_run or untouched or (reading and not can_write)
    with ExitStack() as stack:
        if not dry_run or (can_write and os.path.isfile(os.path.join(state, store.FILE))):
            stack.enter_context(_lock(make_state(path), wait))
            db = stack.enter_context(store.connect(state, scratch=False, wait=wait))
            Journal(Notebook(path, db, rules, time, dry_run=False)).recover()
        if dry_run:
            db = stack.enter_context(store.connect(state, scratch=True, wait=wait))
        yield Notebook(path, db, rules, time, dry_run)


def _lock(state: str, wait: float) -> AbstractContextManager[object]:
    try:
        return FileLock(os.path.join(state, "lock"), timeout=wait).acquire()
    except Timeout:
        raise BusyError(
            f"Another `memorise notes` has been working on {os.path.dirname(state)} for over {wait} seconds. "
            "Try again when it has finished."
        ) from None
