"""Keeping a project fresh while its files change."""

import contextlib
import os
import threading
import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from memorise.build.inputs.request import Paths
from memorise.build.plan import Plan
from memorise.build.report import DigestReport
from memorise.build.workers.dispatch import Progress
from memorise.operations.digesting import digest, log
from memorise.store.files import Stamp, StrPath, is_within, stamp_of, text_to_path
from memorise.store.home import Project, home_folder
from memorise.store.memory import load_settings
from memorise.store.settings import Settings
from stages.common.errors import CancelledError, UsageError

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
    place, stop = Project(project), stop or threading.Event()
    again = partial(
        digest, project=project, password_file=password_file, workers=workers, progress=progress, cancel=stop
    )
    with contextlib.suppress(CancelledError):
        last, mistake = again(paths, config=config), ""
        tuning = Plan(place, load_settings(place)).rules["build"]
        yield last
        for _ in _changes(place, tuning, stop):
            try:
                report = again()
            except UsageError as error:  # such as a configuration that is being edited
                if not place.exists():
                    raise
                if str(error) != mistake:
                    log.warning("%s (still watching)", error)
                mistake = str(error)
                continue
            if mistake or (report["fingerprint"], report["problems"]) != (
                last["fingerprint"],
                last["problems"],
            ):
                yield report
            last, mistake = report, ""


def _changes(project: Project, tuning: Mapping[str, Any], stop: threading.Event) -> Iterator[None]:
    while not stop.is_set():
        try:
            yield from _reported_changes(project, tuning, stop)
        except (OSError, RuntimeError, UnicodeError):  # too many folders, or a name that is not UTF-8
            if not stop.wait(tuning["watch_poll_seconds"]):
                yield None


def _reported_changes(project: Project, tuning: Mapping[str, Any], stop: threading.Event) -> Iterator[None]:
    """Yields once at the start, to miss nothing, then per burst of changes. Ends if sources change."""
    import watchfiles

    settings, home = load_settings(project), os.path.realpath(home_folder())
    folders, config = _folders(settings), _config_stamp(settings)
    checked = None
    for changed in watchfiles.watch(
        *folders or [project.folder],
        recursive=not all(source.file for source in settings.all_sources),
        watch_filter=lambda _, path: not is_within(path, home),
        step=tuning["watch_quiet_ms"],
        debounce=tuning["watch_longest_ms"],
        rust_timeout=_WAKE_MS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    ):
        is_due = checked is None or time.monotonic() - checked > tuning["watch_recheck_seconds"]
        if changed or is_due or _config_stamp(settings) != config:
            config = _config_stamp(settings)
            yield None
            checked, settings = time.monotonic(), load_settings(project)
            if _folders(settings) != folders:
                return


def _config_stamp(settings: Settings) -> Stamp | None:
    try:
        return stamp_of(os.stat(text_to_path(settings.config)))
    except OSError:
        return None


def _folders(settings: Settings) -> dict[str, tuple[int, int]]:
    """What to watch, each with its identity: a folder that was replaced needs watching anew."""
    present = filter(os.path.isdir, {text_to_path(source.folder) for source in settings.all_sources})
    return {folder: (os.stat(folder).st_dev, os.stat(folder).st_ino) for folder in present}
