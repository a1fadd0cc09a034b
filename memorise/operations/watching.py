"""Keeping a project fresh while its files change."""

import contextlib
import errno
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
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
from stages.common.errors import CancelledError, DamagedError, UsageError
from stages.common.rulebook import Rules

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
        last = _persist(partial(again, paths, config=config), Rules()["build"], stop, _is_lack_of_room)
        tuning, mistake = Plan(place, load_settings(place)).rules["build"], ""
        yield last
        for _ in _changes(place, tuning, stop):
            try:
                report = _persist(again, tuning, stop, _may_pass)
            except UsageError as error:  # such as a configuration that is being edited
                if not place.exists():
                    raise
                if str(error) != mistake:
                    log.warning("%s (still watching)", error)
                mistake = str(error)
                continue
            if mistake or any(report.get(key) != last.get(key) for key in ("fingerprint", "problems")):
                yield report
            last, mistake = report, ""


def _persist(
    attempt: Callable[[], DigestReport],
    tuning: Mapping[str, Any],
    stop: threading.Event,
    is_borne: Callable[[Exception], bool],
) -> DigestReport:
    """Try until it works, at growing intervals, and tell of each trouble once."""
    pause, said = tuning["watch_poll_seconds"], ""
    while True:
        try:
            return attempt()
        except Exception as error:
            if not is_borne(error):
                raise
            trouble = getattr(error, "strerror", None) or str(error) or "Memory ran out"
            if trouble != said:
                log.warning("The digest failed: %s (still watching, and trying again)", said := trouble)
        if stop.wait(pause):
            raise CancelledError("Stopped.")
        pause = min(2 * pause, tuning["watch_recheck_seconds"])


def _is_lack_of_room(error: Exception) -> bool:
    """All that the first digest bears: any other trouble at the start is likelier a mistake to be told of."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _may_pass(error: Exception) -> bool:
    return isinstance(error, OSError | MemoryError | DamagedError)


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
