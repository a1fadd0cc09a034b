"""Telling a project that a source has moved."""

import os
import threading

from msgspec.structs import replace

from memorise.build.inputs import moves
from memorise.build.inputs.amending import apply_move, moved_sources
from memorise.build.inputs.moves import Move
from memorise.build.inputs.request import as_list
from memorise.build.inputs.sources import is_present, parse_source, source_names
from memorise.build.plan import Plan
from memorise.build.report import DigestReport
from memorise.build.session import Build
from memorise.build.workers.dispatch import Options, Progress
from memorise.operations.digesting import rebuild
from memorise.store.files import StrPath, is_within, path_to_text, text_to_path
from memorise.store.home import Project
from memorise.store.memory import load_settings
from memorise.store.settings import Settings
from stages.common.errors import UsageError


def move(
    old: StrPath,
    new: StrPath,
    *,
    project: str = "default",
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
) -> DigestReport:
    """Say that a source, or a folder with sources in it, is now at `new`, and digest. No work is redone.

    `old` is a path, or a source's name. No file is moved.
    """
    place = Project(project)
    as_list([old, new])  # refuses an empty path

    def change(settings: Settings) -> Settings:
        found = _checked(place, settings, old, new)
        return apply_move(place, settings, found, moved_sources(settings, found))

    if not place.exists():  # a mistake must not leave an empty project behind
        _old_place(place, load_settings(place), old)
    return rebuild(place, change, Options(progress=progress, cancel=cancel))


def sources_after_move(old: StrPath, new: StrPath, project: str) -> list[str]:
    """The paths and globs that `move` would read, those of a configuration that moves along included."""
    place = Project(project)
    settings = load_settings(place)
    found = Move(_old_place(place, settings, old), moves.place_of(parse_source(new)))
    after = replace(moves.with_moved_files(settings, found), sources=moved_sources(settings, found))
    return [text_to_path(source.path) for source in Plan(place, after).sources]


def _checked(project: Project, settings: Settings, old: StrPath, new: StrPath) -> Move:
    target = parse_source(new)
    found = Move(_old_place(project, settings, old), moves.place_of(target))
    if not is_present(target):
        raise UsageError(
            f"{os.fspath(new)}: no such file or folder. Move it yourself first; this only says so."
        )
    if found.old == found.new:
        raise UsageError(f"{os.fspath(old)} and {os.fspath(new)} are the same place. Name where it is now.")
    was_file = any(source.file and source.path == found.old for source in settings.all_sources)
    if was_file != bool(target.file):
        kind = "file" if was_file else "folder"
        raise UsageError(f"{found.old} was a {kind}, and {found.new} is not. Name the {kind} itself.")
    settings = moves.with_moved_files(settings, found)
    if not is_within(settings.config, found.new) and any(
        is_within(moves.place_of(source), found.old) for source in settings.declared.values()
    ):
        raise UsageError(f"{settings.config} declares {found.old} as a source. Change its path there.")
    _refuse_stranger(project, settings, found)
    return found


def _old_place(project: Project, settings: Settings, written: StrPath) -> str:
    sources = settings.all_sources
    named = [f for f, name in source_names(s.folder for s in sources).items() if name == os.fspath(written)]
    # As it was typed too, since a link may now lead from the old place to the new.
    paths = [
        path_to_text(os.path.abspath(os.path.expanduser(written))),
        moves.place_of(parse_source(written)),
    ]
    for path in paths + named:
        if any(is_within(moves.place_of(source), path) for source in sources):
            return path
    if outer := [source.path for source in sources if is_within(paths[1], source.path)]:
        raise UsageError(
            f"{os.fspath(written)} is only a part of the source {outer[0]}. A digest follows what moves "
            "within a source; if it has left the source, digest its new path."
        )
    known = ", ".join(source.path for source in sources[:10]) or "none"
    raise UsageError(f"{os.fspath(written)} is not a source of project {project.name!r}, which has {known}.")


def _refuse_stranger(project: Project, settings: Settings, found: Move) -> None:
    """A slip in the new path would cost all the text of the old one."""
    build = Build(project, replace(settings, sources=moved_sources(settings, found)), Options())
    entries, listing = build.storage.earlier_entries(), build.plan.listing
    before = {
        path: content
        for source in settings.all_sources
        if is_within(moves.place_of(source), found.old)
        for path, content in moves.files_of(source, entries).items()
    }
    names = {path_to_text(file.path) for file in listing.files + listing.left_out}
    if not before or not names.isdisjoint(map(found.of, before)):
        return
    there = (file for file in listing.files if is_within(path_to_text(file.path), found.new))
    if not moves.likeness(found, before, moves.contents_of(there, build.plan)).unchanged:
        raise UsageError(
            f"{found.new} holds none of the files of {found.old}. Check the path. "
            "To replace one source by another, remove the first and digest the second."
        )
