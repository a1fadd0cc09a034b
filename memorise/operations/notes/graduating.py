"""`memorise notes snapshot`, `validate`, `sweep` and `query`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypedDict

from memorise.notes.graduation.citations import Citation
from memorise.notes.graduation.standing import Standing, Survey
from memorise.notes.graduation.sweeping import sweep
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import DEMOTED, FromFolder, Problem
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath, find_notes, find_project
from stages.common.errors import UsageError
from stages.common.text.words import fold

STATES = ("seen", "stable", "rejected", "promoted", "demoted")


class FactState(TypedDict):
    id: str
    sha256: str
    text: str
    state: str  # one of STATES
    file: str | None  # the note or curated file in which it stands; None if it stands in none
    line: int | None
    edited: bool  # somebody changed it after its promotion, so it is never touched again
    sessions: int
    confidence: float
    stale: bool
    citations: list[Citation]


class Event(TypedDict):
    at: str
    event: str
    detail: str


class FactHistory(FactState):
    tier: str | None  # while it stands in the notes
    history: list[Event]


class Snapshot(FromFolder):
    session: str
    new_session: bool
    dry_run: bool
    facts: int
    new: int
    stable: int
    reactivated: list[str]
    problems: list[Problem]


class Validation(FromFolder):
    project_root: str
    facts: list[FactState]
    stale: int
    problems: list[Problem]


class Sweeping(FromFolder):
    change: int | None
    dry_run: bool
    checked: int
    stale: list[FactState]
    moved: list[FactState]  # they cite a file that has moved; each citation gives its `moved_to`
    demoted: list[FactState]
    reactivated: list[FactState]
    problems: list[Problem]


class Facts(FromFolder):
    facts: list[FactHistory]


@contextmanager
def surveyed(
    folder: StrPath | None,
    project_root: StrPath | None,
    config: StrPath | None,
    now: str | datetime | None,
    dry_run: bool,
) -> Iterator[Survey]:
    root = find_project(project_root)
    with open_notebook(find_notes(folder, root), config, now, dry_run=dry_run) as book:
        yield Survey(book, root)


def notes_snapshot(
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    session: str | None = None,
    embeddings: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Snapshot:
    """Record which facts stand in the notes during a session. Without `session`, each day (UTC) is one."""
    if session is not None and not (session.strip() and session.isprintable()):
        raise UsageError("--session needs a printable name. Leave it out to count one session a day.")
    with surveyed(folder, project_root, config, now, dry_run) as survey:
        book, session = survey.book, session or survey.book.today
        matcher = Matcher(book.rules, embeddings)
        with book.db:
            sighting = survey.ledger.sight(survey.facts, session)
        survey.follow_rewordings(matcher)
        records = {record for record, _ in survey.ledger.identify(survey.facts)}
        return {
            "folder": survey.book.path,
            "session": session,
            "new_session": sighting.new_session,
            "dry_run": dry_run,
            "facts": len(records),
            "new": len(sighting.new),
            "stable": sum(record.sessions >= book.settings["life"]["stable_sessions"] for record in records),
            "reactivated": sighting.reactivated,
            "problems": book.problems,
        }


def notes_validate(
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Validation:
    """Check the paths and modules that the facts name, promoted ones too. It writes nothing."""
    with surveyed(folder, project_root, config, now, dry_run=True) as survey:
        facts = [state_of(s) for s in survey.standings if s.facts or s.record.state == "promoted"]
        return {
            "folder": survey.book.path,
            "project_root": survey.project.root,
            "facts": facts,
            "stale": sum(fact["stale"] and fact["file"] is not None for fact in facts),
            "problems": survey.book.problems,
        }


def notes_sweep(
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Sweeping:
    """Apply decay, demote promoted facts that are stale on two days, and reactivate those that hold again."""
    with surveyed(folder, project_root, config, now, dry_run) as survey:
        done = sweep(survey)
        return {
            "folder": survey.book.path,
            "change": done.change,
            "dry_run": dry_run,
            "checked": len(done.checked),
            "stale": [state_of(standing) for standing in done.stale],
            "moved": [state_of(s) for s in done.checked if s.moves and (s.found or s.facts)],
            "demoted": [state_of(standing, "demoted") for standing in done.demoted],
            "reactivated": [state_of(standing, "active") for standing in done.reactivated],
            "problems": survey.book.problems,
        }


def notes_query(
    text: str = "",
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    state: str | None = None,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Facts:
    """The state and history of the facts whose id begins with `text`, or that hold all its words."""
    if state is not None and state not in STATES:
        raise UsageError(f"--state must be one of {', '.join(STATES)}, not {state!r}.")
    with surveyed(folder, project_root, config, now, dry_run=True) as survey:
        sorter, wanted = survey.sorter, fold(text).split()
        facts: list[FactHistory] = []
        for standing in survey.standings:
            record, now_state = standing.record, state_of(standing)
            named = record.id.startswith(text) or record.sha256 == text
            if state in (None, now_state["state"]) and (named or all(w in fold(record.text) for w in wanted)):
                events = survey.book.db.execute(
                    "SELECT * FROM events WHERE fact = ? ORDER BY rowid", (record.id,)
                )
                history = [Event(at=row["at"], event=row["event"], detail=row["detail"]) for row in events]
                tier = sorter.tier(standing.facts[0]) if standing.facts else None
                facts.append({**now_state, "tier": tier, "history": history})
        return {"folder": survey.book.path, "facts": facts}


def state_of(standing: Standing, state: str | None = None) -> FactState:
    """A fact as it is reported. `state` overrides its recorded state, for a change about to be made."""
    record, found = standing.record, standing.found
    state = state or record.state
    file, line = None, None
    if found:
        file, line = record.target, found.start + 1
    elif standing.facts:
        file, line = standing.facts[0].note.name, standing.facts[0].start + 1
    elif standing.shelved:
        file, line = DEMOTED, standing.shelved.start + 1
    return {
        "id": record.id,
        "sha256": record.sha256,
        "text": record.text,
        "state": state if state != "active" else "stable" if standing.stable else "seen",
        "file": file,
        "line": line,
        "edited": bool(found and not found.intact),
        "sessions": record.sessions,
        "confidence": standing.points / 10,
        "stale": standing.stale,
        "citations": standing.citations,
    }
