"""What the tests of notes share."""

import json
import os
import signal
import sqlite3
from contextlib import contextmanager

import pytest
from support import write_files

from memorise import notes_snapshot, notes_synthesize
from memorise.cli import main
from memorise.notes.journal import swapping

needs_links = pytest.mark.skipif(os.name == "nt", reason="links and file modes are POSIX's")


def contents(folder):
    """Every file but memorise's own state and reports: so a stray temporary file shows too."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    files = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in files.items() if ".memory-" not in name}


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_of(folder):
    return b"\n".join(contents(folder).values()).decode(errors="replace")


def cli(capsys, *arguments, expect=0):
    """The command line, in this process. With --json, the parsed result."""
    capsys.readouterr()
    assert main(["notes", *map(str, arguments)]) == expect
    printed = capsys.readouterr()
    return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err


def stabilise(where, sessions="abc"):
    for session in sessions:
        notes_snapshot(session=session, **where)


def place(project):
    return {"folder": project / "memory", "project_root": project, "now": "2026-01-01"}


def stable(where, *facts, **files):
    """Make these the stable facts of MEMORY.md, and give each candidate by its text."""
    write_files(where["folder"], {"MEMORY.md": "".join(f"{fact}\n" for fact in facts)})
    write_files(where["project_root"], {f"{name}.md": text for name, text in files.items()})
    stabilise(where)
    return {candidate["text"]: candidate for candidate in notes_synthesize(**where)["candidates"]}


def read(where, name):
    return (where["project_root"] / name).read_text("utf-8")


@contextmanager
def at_step(number, action, *, exchange=True):
    """Call `action` just before the numbered write to a file system or the store. Yields the steps taken."""
    steps = []

    def step(name):
        steps.append(name)
        if len(steps) == number + 1:
            action()

    def counted(name, function):
        return lambda *arguments, **options: (step(name), function(*arguments, **options))[1]

    def connect(*arguments, **options):
        db = real_connect(*arguments, **options)
        db.set_trace_callback(lambda sql: sql == "COMMIT" and step("commit"))
        return db

    real_connect, swap = sqlite3.connect, swapping._exchange()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "link", "unlink"):
            patch.setattr(os, name, counted(name, getattr(os, name)))
        patch.setattr(os, "fsync", lambda _: step("fsync"))
        patch.setattr(sqlite3, "connect", connect)
        patch.setattr(swapping, "_exchange", lambda: exchange and swap and counted("exchange", swap))
        yield steps


def killed_at(number, operation, *, exchange=True):
    """Run it in a child that gets SIGKILL at that step. False once it has too few steps for that."""
    if not hasattr(os, "fork"):
        pytest.skip("this system cannot fork")
    child = os.fork()
    if not child:
        status = 1
        try:
            with at_step(number, lambda: os.kill(os.getpid(), signal.SIGKILL), exchange=exchange):
                operation()
            status = 0
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0
