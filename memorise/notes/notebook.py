"""A notes folder, opened: its notes, rules, clock and store."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any, TypedDict

from memorise.notes.entries.parsing import Note
from memorise.store.files import write_atomically
from stages.common.errors import UsageError
from stages.common.rulebook import Rules, load_yaml

STATE = ".memory-state"
SETTINGS = ".memorise.yaml"
INDEX_NOTE = "MEMORY.md"
DEMOTED = "demoted.md"
CURATED = ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md")  # kept by people, so never compacted
_BLOCK_COMMENT = re.compile(rb"^ {0,3}<!--(?:(?!<!--).)*?-->[ \t]*\r?\n?", re.DOTALL | re.MULTILINE)
_known_rules: dict[str, Rules] = {}  # so that a server compiles the same rules only once


class Quoted(TypedDict):
    file: str
    line: int
    text: str


class FromFolder(TypedDict):
    folder: str  # the notes that the command worked on


class Problem(TypedDict):
    file: str
    reason: str


class Notebook:
    def __init__(self, path: str, db: sqlite3.Connection, rules: Rules, now: datetime, dry_run: bool) -> None:
        self.path, self.db, self.rules, self.now, self.dry_run = path, db, rules, now, dry_run
        self.state = os.path.join(path, STATE)
        self.problems: list[Problem] = []
        self.in_reach: Callable[[str], bool] = bool  # of the path that a note links to; a server narrows it

    @property
    def settings(self) -> dict[str, Any]:
        return self.rules["notes"]

    @property
    def day_first(self) -> bool:
        return bool(self.rules["entities"]["day_first"])

    @property
    def timestamp(self) -> str:
        return self.now.isoformat(timespec="seconds")

    @property
    def today(self) -> str:
        return self.now.date().isoformat()

    def name_of(self, path: str) -> str:
        """Relative to the notes folder, so that the journal still holds when both are moved."""
        try:
            return os.path.relpath(path, self.path).replace(os.sep, "/")
        except ValueError:  # on another drive
            return path

    def path_of(self, name: str) -> str:
        """The real file behind a name, so that a link is written through and stays a link."""
        return os.path.realpath(os.path.join(self.path, name))

    def read(self, name: str) -> bytes | None:
        try:
            with open(self.path_of(name), "rb") as file:
                return file.read()
        except FileNotFoundError:
            return None

    def notes(self) -> list[Note]:
        return [self.parse(name, data) for name, data in self.files()]

    def parse(self, name: str, data: bytes) -> Note:
        """A note is left unchanged if it is read-only, or a link to somewhere else."""
        path = self.path_of(name)
        writable = is_inside(path, self.path) and path.lower().endswith(".md")
        if writable and os.path.exists(path):
            writable = bool(os.stat(path).st_mode & 0o200) and os.access(os.path.dirname(path), os.W_OK)
        return Note(name, data, writable=writable, day_first=self.day_first)

    def files(self, wanted: Callable[[str], object] = bool) -> Iterator[tuple[str, bytes]]:
        """Each Markdown file outside dot folders, once, however many links lead to it."""
        names: dict[str, str] = {}
        listed = filter(wanted, self._names())
        for name in sorted(listed, key=lambda name: os.path.islink(os.path.join(self.path, name))):
            names.setdefault(self.path_of(name), name)
        for path, name in sorted(names.items(), key=lambda item: item[1]):
            data = self._load(name, path)
            if data is not None:
                yield name, data

    def report(self, name: str, reason: str) -> None:
        problem = Problem(file=name.encode(errors="replace").decode(), reason=reason)
        if problem not in self.problems:
            self.problems.append(problem)

    def _names(self) -> Iterator[str]:
        def unlisted(error: OSError) -> None:
            self.report(self.name_of(error.filename), f"{error.strerror}. Make the folder readable.")

        for folder, folders, files in (
            os.walk(self.path, onerror=unlisted) if os.path.exists(self.path) else ()
        ):
            folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
            for name in sorted(files):
                if name[0] != "." and name.lower().endswith(".md"):
                    yield self.name_of(os.path.join(folder, name))

    def _load(self, name: str, path: str) -> bytes | None:
        limit = self.settings["max_note_mb"]
        try:
            name.encode()
            if not os.path.isfile(path):
                reason = "It is a broken link, or no regular file. Remove it."
            elif not self.in_reach(path):
                reason = "It links to a file that is out of reach. Copy that file here."
            elif not path.lower().endswith(".md") and not is_inside(path, self.path):
                reason = "It links to a file outside the folder that is not Markdown. Copy that file here."
            elif os.path.getsize(path) > limit * 2**20:
                reason = f"It is over {limit} MB. Split it, or raise the rule notes.max_note_mb."
            elif (data := self.read(name)) and b"\0" in data and data[:2] not in (b"\xff\xfe", b"\xfe\xff"):
                reason = "It is not text. Save it as UTF-8."
            else:
                return data
        except UnicodeEncodeError:
            reason = "Its name is not UTF-8. Rename it."
        except OSError as error:
            reason = f"{error.strerror}. Make it readable."
        self.report(name, reason)
        return None


def is_inside(path: str, folder: str) -> bool:
    """Both paths must have their links resolved."""
    return os.path.normcase(os.path.join(path, "")).startswith(os.path.normcase(os.path.join(folder, "")))


def make_state(folder: str) -> str:
    """The state folder: private, and ignored by git, since it quotes the notes."""
    state = os.path.join(folder, STATE)
    ignore = os.path.join(state, ".gitignore")
    if not os.path.isfile(ignore):
        os.makedirs(state, mode=0o700, exist_ok=True)
        write_atomically(ignore, b"*\n")
    return state


def loaded_size(note: Note) -> tuple[int, int]:
    """Lines and bytes, as Claude Code counts them: without front matter and comments."""
    body = _BLOCK_COMMENT.sub(b"", b"".join(note.raw[note.body_start :]))
    return len(body.splitlines()), len(body)


def rules_of(folder: str, config: str | os.PathLike[str] | None) -> Rules:
    """The shipped rules, with the overrides in a memorise.yaml, or else in the folder's settings file."""
    if config:
        from memorise.build.config import load_config

        rules = load_config(config).rules
    else:
        path = os.path.join(folder, SETTINGS)
        rules = _read_settings(path) if os.path.isfile(path) else Rules()
    return _known_rules.setdefault(repr(rules.overrides), rules)


def _read_settings(path: str) -> Rules:
    from yaml import YAMLError

    try:
        with open(path, "rb") as file:
            settings = load_yaml(file.read()) or {}
        overrides = (settings.get("rules") or {}) if isinstance(settings, dict) else None
        if not isinstance(overrides, dict) or settings.keys() - {"rules"}:
            raise UsageError("expected the single key `rules`, holding a mapping")
        rules = Rules(overrides)
        rules.check()
    except (YAMLError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from error
    return rules


def moment(now: str | datetime | None) -> datetime:
    """The time in UTC. One that names no zone is taken as UTC, so the machine's zone never matters."""
    try:
        time = datetime.fromisoformat(now) if isinstance(now, str) else now or datetime.now(UTC)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise UsageError(f"{now!r} is no time. Write it like 2026-03-01 or 2026-03-01T09:30+01:00.") from None
