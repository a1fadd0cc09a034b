"""Telling a project what became of its files: they have moved, or were deleted on purpose.

This rewrites what the previous digest noted of its inputs, for the next one to go by, so it needs the lock.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from msgspec.structs import replace

from memorise.build.inputs import moves
from memorise.build.inputs.absence import is_gone
from memorise.build.inputs.moves import Move
from memorise.build.inputs.sources import is_present, parse_source
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.session import Build
from memorise.build.workers.dispatch import Options
from memorise.store.files import StrPath, is_within, text_to_path
from memorise.store.home import Project
from memorise.store.settings import Settings, Source
from stages.common.errors import UsageError


def follow_moves(build: Build, *, write: bool = True) -> Settings | None:
    """The settings after the moves that can be noticed, or None if there are none. Warnings tell of them."""
    project, warnings = build.storage.project, build.workers.warnings
    settings = before = build.plan.settings
    made = [(move, moved_sources(settings, move)) for move in moves.respelt(settings.sources)[:1]]
    if not made:
        sources = settings.sources
        for source, move, sure in moves.noticed(build.plan, build.storage.earlier_entries):
            if not sure:
                warnings.append(
                    f"Some files of {move.old} are now in {move.new}. "
                    f"If it has moved there, say so: memorise move OLD NEW{project.flag}"
                )
                continue
            warnings.append(f"{move.old} has moved to {move.new}.")
            if not is_present(source):  # an emptied folder, such as an inbox, may well fill again
                sources = [other for other in sources if other != source]
            made.append((move, sources))
    for move, sources in made:
        settings = apply_move(project, settings, move, sources, write=write)
    return None if settings is before else settings


def moved_sources(settings: Settings, move: Move) -> list[Source]:
    moved = (moves.moved_source(source, move) for source in settings.sources)
    return sorted({source.path: source for source in moved}.values(), key=lambda source: source.path)


def apply_move(
    project: Project, settings: Settings, move: Move, sources: list[Source], *, write: bool = True
) -> Settings:
    """The settings after the move, which leaves the project with these `sources`."""
    after = replace(moves.with_moved_files(settings, move), sources=sources)
    if write:
        # Until the entries are rewritten both places are sources, so a kill at any moment loses nothing.
        both = replace(after, sources=list({s.path: s for s in settings.sources + sources}.values()))
        owners = Build(project, after, Options()).plan.sources
        _amend(project, both, partial(moves.moved_entries, move=move, sources=owners))
    return after


def confirm_deleted(project: Project, settings: Settings, paths: list[StrPath]) -> Settings:
    """Give up the documents whose files are gone or empty, at paths or at names as a report prints them."""

    def without_them(entries: list[ManifestEntry]) -> list[ManifestEntry]:
        dropped: set[int] = set()
        for written in paths:
            path, name = parse_source(written).path, PurePath(written).as_posix() + "/"
            absent = {
                number
                for number, entry in enumerate(entries)
                if entry.origin
                and (is_within(entry.origin.path, path) or f"{entry.source}/{entry.doc}/".startswith(name))
                and _is_absent(entry)
            }
            if not absent:
                raise UsageError(
                    f"Project {project.name!r} keeps no text for a gone or empty file "
                    f"at {os.fspath(written)}. "
                    f"See what it keeps with: memorise status --project {project.name}"
                )
            dropped |= absent
        return [entry for number, entry in enumerate(entries) if number not in dropped]

    _amend(project, settings, without_them)
    return settings


def _is_absent(entry: ManifestEntry) -> bool:
    path = text_to_path(entry.origin.path) if entry.origin else ""
    return bool(path) and (is_gone(path) or (os.path.isfile(path) and not os.path.getsize(path)))


def _amend(
    project: Project, settings: Settings, change: Callable[[list[ManifestEntry]], list[ManifestEntry]]
) -> None:
    build = Build(project, settings, Options())
    with build.running():
        entries = change(build.storage.earlier_entries())
        build.storage.save_manifest(build.plan.pipeline.first, Manifest(entries))
