"""The tools for an agent's notes. The rest of `memorise notes` is left to the skills, which use the CLI."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

import memorise
from memorise.server.tool import Call, Tool, tool

if TYPE_CHECKING:
    from memorise.operations.notes.recalling import NotesPlace


@tool(read_only=True, quotes=True, more="Lower `top`.")
def notes_search(
    call: Call,
    query: str,
    dir: str | None = None,
    top: int = 5,
    also: list[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    tag: str | None = None,
) -> Mapping[str, object]:
    """Search an agent's notes and AGENTS.md. Send also. dir: default memory/ or the auto-memory."""
    folder = _folder(call, dir)
    result = memorise.notes_search(
        query,
        folder=folder,
        top=top,
        also=also,
        since=since,
        until=until,
        tag=tag,
        project_root=_project(call),
        dry_run=True,
    )
    for hit in result["hits"]:  # a note may be a link to somewhere else
        if not hit["curated"]:
            call.roots.confine(os.path.join(folder, hit["file"]))
    return result


@tool(quotes=True)
def notes_remember(
    call: Call, text: str, type: str | None = None, replaces: str | None = None, dir: str | None = None
) -> Mapping[str, object]:
    """Note a fact. type: user, feedback, project or reference. replaces: the id of a hit that it corrects."""
    folder = _folder(call, dir)
    result = memorise.notes_remember(
        text, type=type, replaces=replaces, folder=folder, project_root=_project(call)
    )
    for quoted in (result["conflicts"], result["replaced"]):  # a note may be a link to somewhere else
        quoted[:] = [each for each in quoted if call.roots.holds(os.path.join(folder, each["file"]))]
    return result


@tool(read_only=True, more="Run `memorise notes health`.")
def notes_health(call: Call, dir: str | None = None) -> Mapping[str, object]:
    """Sizes, gaps, duplicates and growth of the notes, and what to do."""
    return memorise.notes_health(folder=_folder(call, dir))


@tool(destructive=True, quotes=True, more="Run `memorise notes compact --dry-run --verbose`.")
def notes_compact(
    call: Call,
    dir: str | None = None,
    older_than: int | None = None,
    accept: list[str] | None = None,
    reject: list[str] | None = None,
    dry_run: bool = False,
) -> Mapping[str, object]:
    """Merge repeats in old notes, losing nothing. Lists looser matches: accept or reject them by id."""
    return memorise.notes_compact(
        folder=_folder(call, dir),
        older_than=older_than,
        accept=accept or (),
        reject=reject or (),
        dry_run=dry_run,
    )


def notes_place(call: Call, notes: bool | str) -> "NotesPlace":
    """Where the recall tool's `notes` are."""
    from memorise.operations.notes.recalling import NotesPlace

    named = call.roots.confine(notes) if isinstance(notes, str) else None
    return NotesPlace(named, _project(call), call.roots.holds)


def _project(call: Call) -> str:
    """The repository that the server works in, or as much of it as is in reach."""
    from memorise.notes.places import repository_of

    base = os.path.realpath(call.roots.confine("."))
    return top if call.roots.holds(top := repository_of(base)) else base


def _folder(call: Call, named: str | None) -> str:
    from memorise.notes.places import default_notes

    return call.roots.confine(named or default_notes(_project(call)))


TOOLS: list[Tool] = [notes_search, notes_remember, notes_health, notes_compact]
