"""Keeping a project fresh while its files change."""

import os
import threading
import time
from collections.abc import Iterator

from memorise.build.report import DigestReport
from memorise.build.request import Paths
from memorise.build.session import Build, Options, Progress
from memorise.operations.digesting import digest
from memorise.store.files import StrPath, is_within, text_to_path
from memorise.store.home import Project, home_folder
from memorise.store.memory import load_settings

_WAKE_MS = 200


def watch(
    paths: Paths = (),
    *,
    project: str = "default",
    config: StrPath | None = None,
    password_file: StrPath | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> Iterator[DigestReport]:
    """Digest, and again after each change, until `stop` is set. Yields each report with news in it."""
    last = digest(
        paths, project=project, config=config, password_file=password_file, workers=workers, progress=progress
    )
    yield last
    while not (stop and stop.is_set()):
        for _ in _changes(Project(project), stop):
            report = digest(project=project, password_file=password_file, workers=workers, progress=progress)
            if (report["fingerprint"], report["problems"]) != (last["fingerprint"], last["problems"]):
                yield report
            last = report


def _changes(project: Project, stop: threading.Event | None) -> Iterator[None]:
    """Once when watching has begun, to miss nothing, and then for each burst. Ends if the folders change."""
    import watchfiles

    tuning, home = (
        Build(project, load_settings(project), Options()).rules["build"],
        os.path.realpath(home_folder()),
    )
    folders = _folders(project)
    checked = None
    for changed in watchfiles.watch(
        *folders or [project.folder],
        watch_filter=lambda _, path: not is_within(path, home),
        step=tuning["watch_quiet_ms"],
        debounce=tuning["watch_longest_ms"],
        rust_timeout=_WAKE_MS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    ):
        if changed or checked is None or time.monotonic() - checked > tuning["watch_recheck_seconds"]:
            yield None
            checked = time.monotonic()
            if _folders(project) != folders:
                return


def _folders(project: Project) -> dict[str, tuple[int, int]]:
    """What to watch, each with its identity: a folder that was replaced needs watching anew."""
    sources = Build(project, load_settings(project), Options()).sources
    present = filter(os.path.isdir, {text_to_path(source.folder) for source in sources})
    return {folder: (os.stat(folder).st_dev, os.stat(folder).st_ino) for folder in present}
