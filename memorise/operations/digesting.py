"""Building and changing a project's memory."""

import contextlib
import dataclasses
import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from memorise.build.inputs.amending import confirm_deleted, follow_moves
from memorise.build.inputs.request import Paths, as_list, read_passwords, updated
from memorise.build.inputs.sources import parse_source, source_names
from memorise.build.plan import Plan
from memorise.build.report import DigestReport, dry_run_report, publish_and_report
from memorise.build.schedule import run_stages
from memorise.build.session import Build
from memorise.build.workers.dispatch import Options, Progress
from memorise.store.catalog import Store
from memorise.store.files import StrPath, is_within, text_to_path
from memorise.store.home import Project
from memorise.store.lock import locked
from memorise.store.memory import load_published, load_settings
from memorise.store.settings import Settings
from stages.common.codec import encode
from stages.common.document import Document
from stages.common.errors import CancelledError, DamagedError, UsageError

log = logging.getLogger("memorise")


def digest(
    paths: Paths = (),
    *,
    project: str = "default",
    reset: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    ocr: str | None = None,
    ocr_lang: str | None = None,
    bijoy: str | None = None,
    password_file: StrPath | None = None,
    retry_failed: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    wait: bool = True,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
) -> DigestReport:
    """Add files, folders and globs to the project's sources, and bring its memory up to date with them all.

    `config`, `ocr`, `ocr_lang` and `bijoy` are remembered; `config=""` drops the configuration file.
    `progress(stage, done, total)` is called as work ends. Setting `cancel` raises CancelledError.
    While another digest of the project runs this one waits, or without `wait` raises BusyError.
    """
    place, paths = Project(project), as_list(paths)
    options = Options(workers, read_passwords(password_file), retry_failed, scheduler, progress, cancel)

    def change(settings: Settings) -> Settings:
        modes = {"ocr.mode": ocr, "ocr.languages": ocr_lang, "bijoy.mode": bijoy}
        return updated(settings, paths, config, modes, password_file)

    if dry_run or not place.exists():  # a mistake in the arguments must not leave an empty project behind
        build = Build(place, change(load_settings(place)), options)
        if not build.plan.sources and not place.exists():
            raise UsageError(
                f"Project {place.name!r} has no sources yet. Name some: memorise digest PATH{place.flag}"
            )
        if dry_run:
            return dry_run_report(_after_moves(build, write=False), reset)
    return rebuild(place, change, options, reset=reset, wait=wait)


def remove(
    paths: Paths,
    *,
    project: str = "default",
    deleted: bool = False,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
) -> DigestReport:
    """Drop sources, by path or by name, and digest, so that none of their text stays in the project.

    With `deleted` the sources stay, and only the text goes that was kept for gone or empty files at `paths`.
    """
    place, paths, options = Project(project), as_list(paths), Options(progress=progress, cancel=cancel)
    if deleted and place.exists():
        return rebuild(place, lambda settings: confirm_deleted(place, settings, paths), options)

    def change(settings: Settings) -> Settings:
        for path in paths:
            settings = _without(settings, path, place)
        return settings

    before = load_settings(place)
    dropped = set(before.sources) - set(change(before).sources)
    report = rebuild(place, change, options)
    report["warnings"] += sorted(
        f"{gone.path} is still read as part of the source {other.path}. Remove that too, or exclude it."
        for other in load_settings(place).all_sources
        for gone in dropped
        if is_within(gone.path, other.path)
    )
    return report


def adopt(
    documents: Mapping[str, Mapping[str, Document]],
    *,
    project: str = "default",
    progress: Progress | None = None,
) -> DigestReport:
    """Take in {source name: {doc: Document}} as retained documents, and digest."""
    place = Project(project)

    def change(settings: Settings) -> Settings:
        blobs, imports = Store(place), dict(settings.imports)
        blobs.open(check_all=True)  # a damaged copy must not pass for the document that is imported again
        for name, docs in documents.items():
            added = {
                doc: blobs.put(encode(replace(text, scans=[], members=[])), compress=True)
                for doc, text in docs.items()
            }
            imports[name] = dict(sorted((imports.get(name, {}) | added).items()))
        blobs.save(durable=True)
        return replace(settings, imports=dict(sorted(imports.items())))

    return rebuild(place, change, Options(progress=progress))


def sources_of(project: str = "default") -> list[str]:
    """The paths and globs that a digest of the project reads, those of its configuration included."""
    place = Project(project)
    return [text_to_path(source.path) for source in Plan(place, load_settings(place)).sources]


def rebuild(
    project: Project,
    change: Callable[[Settings], Settings],
    options: Options,
    *,
    reset: bool = False,
    wait: bool = True,
) -> DigestReport:
    """Take the project's lock, change its settings, and digest."""
    options = dataclasses.replace(options, early=True)
    with _turn(project, options.cancel, wait):
        load_published(project)  # refuses a newer format before anything is written
        settings = change(load_settings(project))
        damage: set[str] = set()
        while True:
            build = _after_moves(Build(project, settings, options))
            settings = build.plan.settings
            try:
                with build.running():
                    if reset and not damage:
                        build.storage.reset()
                    run_stages(build)
                    return publish_and_report(build)
            except DamagedError as error:  # its pack is now suspect, so another pass makes the blob again
                if str(error) in damage:
                    raise
                damage.add(str(error))


def _after_moves(build: Build, write: bool = True) -> Build:
    while settings := follow_moves(build, write=write):
        warnings, build = (
            build.workers.warnings,
            Build(build.storage.project, settings, build.workers.options),
        )
        build.workers.warnings += warnings
        if warnings:  # else a source was only spelt anew, and another may have moved
            break
    return build


@contextlib.contextmanager
def _turn(project: Project, cancel: threading.Event | None, wait: bool) -> Iterator[None]:
    said: set[str] = set()

    def waiting(holder: str) -> None:
        if cancel and cancel.is_set():
            raise CancelledError("Cancelled while waiting for another digest.")
        if not said:
            said.add(holder)
            log.warning("%s; waiting for it.", holder)

    with locked(project, waiting if wait else None):
        yield


def _without(settings: Settings, written: StrPath, project: Project) -> Settings:
    path, name = parse_source(written).path, os.fspath(written).removesuffix(" (imported)")
    names = source_names(source.folder for source in settings.sources)
    if any(path in (source.path, source.folder) for source in settings.sources):
        return replace(settings, sources=[s for s in settings.sources if path not in (s.path, s.folder)])
    if name in settings.imports:
        return replace(settings, imports={key: docs for key, docs in settings.imports.items() if key != name})
    if name in names.values():
        return replace(settings, sources=[s for s in settings.sources if names[s.folder] != name])
    known = [source.path for source in settings.all_sources] + list(settings.imports)
    declared = f" Sources that {settings.config} declares are removed there." if settings.config else ""
    raise UsageError(
        f"{os.fspath(written)} is not a source of project {project.name!r}, which has "
        f"{', '.join(known[:10]) or 'none'}. To drop part of a source, use a .memoriseignore.{declared}"
    )
