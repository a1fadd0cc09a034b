"""`memorise notes remember`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from tempfile import TemporaryDirectory

from memorise.notes.entries.parsing import Note
from memorise.notes.entries.wording import entry_key
from memorise.notes.graduation.facts import TYPES
from memorise.notes.graduation.privacy import Privacy
from memorise.notes.graduation.secrets import secret_in
from memorise.notes.graduation.standing import Survey
from memorise.notes.journal.changes import Journal, Move
from memorise.notes.journal.superseded import REMEMBERED, REPLACED
from memorise.notes.notebook import FromFolder, Notebook, Problem, Quoted
from memorise.notes.places import StrPath, default_notes, find_project
from memorise.notes.remembering.drafting import Draft, is_history, is_marked_in_place
from memorise.notes.remembering.known import Known, Said
from memorise.operations.notes.graduating import surveyed
from stages.common.errors import MemoriseError, UsageError


class Identified(Quoted):
    id: str


class Remembrance(FromFolder):
    id: str
    file: str  # a note; or the curated file, if that says so already
    line: int
    added: bool  # False if it was noted already
    replaced: list[Identified]
    to_correct: list[str]  # curated files, which the next `synthesize` corrects
    conflicts: list[Identified]  # what it may contradict
    withheld: str | None  # why it will never be promoted
    change: int | None
    dry_run: bool
    problems: list[Problem]


def notes_remember(
    text: str,
    *,
    type: str | None = None,
    replaces: str | None = None,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Remembrance:
    """Write a fact into today's log, or a topic file with its index line, unless it is noted already.

    `type` is user, feedback, project or reference. `replaces` is the id of an entry that it supersedes.
    """
    bullet, kind = _as_bullet(text), type.strip().lower() if type else None
    if kind and kind not in TYPES:
        raise UsageError(f"--type must be one of {', '.join(TYPES)}, not {type!r}.")
    path = (
        os.path.realpath(os.path.expanduser(folder)) if folder else default_notes(find_project(project_root))
    )
    with _started(path, dry_run) as started, surveyed(started, project_root, config, now, dry_run) as survey:
        if len(text) > (most := survey.book.settings["remember"]["max_characters"]):
            raise UsageError(
                f"The text has {len(text):,} characters, and a fact at most {most:,}. Split it up."
            )
        return {**_remember(survey, bullet, kind, replaces), "folder": path}


def _remember(survey: Survey, bullet: str, kind: str | None, replaces: str | None) -> Remembrance:
    book, known = survey.book, Known(survey)
    repeats = known.repeats(bullet)
    old = [said for said in known.named(replaces) if said not in repeats] if replaces is not None else []
    promotable = any(not is_history(said) for said in old)
    if old:  # an old day's entry does not say that the fact holds again now
        repeats = [s for s in repeats if not is_history(s) or (s.note.day == book.today and not promotable)]
    key, withheld = repeats[0].id if repeats else entry_key(bullet), _why_withheld(bullet, book)
    draft = Draft(book, known.notes)
    name = draft.retire(old, key, None if repeats else bullet, kind) if old else None
    if repeats:
        name, line = repeats[0].note.name, repeats[0].start + 1
    else:
        kind = kind or next((said.note.type for said in old if said.note.type), "project")
        name = name or draft.add(bullet, kind, promotable=promotable, discreet=bool(withheld))
        line = _line_of(key, draft.notes[name])
    change = None
    if old or not repeats:
        moves = [
            *(_move(said, name, key) for said in old),
            Move(key, REMEMBERED, name, line, bullet, name, to_key=key),
        ]
        summary = f"noted {key}" + (f", superseding {old[0].id}" if old else "")
        change = Journal(book).commit("remember", summary, draft.steps(name), moves)
    with book.db:
        for record in (said.record for said in repeats if said.record):
            survey.ledger.confirm(record.id)
    gone = [(said.note, range(said.start, said.end)) for said in old]
    conflicts = [
        s for s in known.conflicts(bullet) if not any(s.note is n and s.start in lines for n, lines in gone)
    ]
    return {
        "folder": book.path,
        "id": key,
        "file": name,
        "line": line,
        "added": not repeats,
        "replaced": list(map(_identified, old)),
        "to_correct": sorted({said.note.name for said in old if said.curated}),
        "conflicts": list(map(_identified, conflicts[: book.settings["remember"]["conflicts"]])),
        "withheld": withheld,
        "change": change,
        "dry_run": book.dry_run,
        "problems": book.problems,
    }


@contextmanager
def _started(folder: str, dry_run: bool) -> Iterator[str]:
    """The first fact makes the folder. A dry run has an empty one elsewhere stand in for it."""
    if dry_run and not os.path.lexists(folder):
        with TemporaryDirectory() as empty:
            yield empty
        return
    if not os.path.lexists(folder):
        os.makedirs(folder, exist_ok=True)
    yield folder


def _as_bullet(text: str) -> str:
    """As one bullet, any text is one entry, whatever Markdown it holds."""
    if re.search("[\0\ud800-\udfff]", text) or not any(map(str.isalnum, text)):
        raise UsageError("The text is empty, or not valid UTF-8. Give the fact in a sentence or two.")
    first, *rest = re.sub(r"\A[-*+] +", "", text.strip()).splitlines()
    return "\n".join([f"- {first.rstrip()}", *(f"  {line}".rstrip() for line in rest)])


def _why_withheld(bullet: str, book: Notebook) -> str | None:
    if secret := secret_in(bullet, book.rules):
        return f"seems to hold {secret}"
    note = Note("", bullet.encode())
    return "is marked as private" if Privacy(book.rules).is_marked(note, 0, len(note.lines), "") else None


def _line_of(key: str, note: Note) -> int:
    for entry in reversed(note.entries):
        if entry_key(entry.text) == key:
            return entry.line
    raise MemoriseError(
        f"The fact would not stand as an entry of its own in {note.name}, so nothing was changed. "
        "Close any code block or comment that is left open there, or in the text."
    )


def _move(said: Said, to_file: str, to_key: str) -> Move:
    """An entry that is marked where it stands needs no key, which would put it into the archive as well."""
    key = "" if is_marked_in_place(said) else said.id
    fact = said.record.id if said.record else said.id
    return Move(
        fact,
        REPLACED,
        said.note.name,
        said.start + 1,
        said.text,
        to_file,
        said.topic,
        key,
        to_key,
        said.note.day,
    )


def _identified(said: Said) -> Identified:
    return {"id": said.id, "file": said.note.name, "line": said.start + 1, "text": said.text}
