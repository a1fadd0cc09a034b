"""A progress bar on stderr, for a terminal, once the work has gone on long enough to want one."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

_PATIENCE_SECONDS = 0.5


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    bar = _Bar()
    try:
        yield bar.update
    finally:
        bar.close()


class _Bar:
    def __init__(self) -> None:
        self._began = time.monotonic()
        self._display: Any = None
        self._stage = ""
        self._task: Any = None

    def update(self, stage: str, done: int, total: int) -> None:
        if not self._display:
            if time.monotonic() - self._began < _PATIENCE_SECONDS and (
                done or stage not in ("convert", "ocr")
            ):
                return
            self._open()
        if stage != self._stage:
            if self._task is not None:
                self._display.remove_task(self._task)
            self._stage, self._task = stage, self._display.add_task(stage)
        self._display.update(self._task, completed=done, total=total)

    def close(self) -> None:
        if self._display:
            self._display.stop()

    def _open(self) -> None:
        from rich import progress
        from rich.console import Console

        self._display = progress.Progress(
            progress.TextColumn("{task.description:<9}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._display.start()
