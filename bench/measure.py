"""Timing whole processes, with the peak memory of all that they start."""

import contextlib
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

MEMORISE = str(Path(sys.executable).with_name("memorise"))


class Run(NamedTuple):
    seconds: float
    megabytes: float  # 0 unless it was watched
    output: str


def run(command: Sequence[object], environment: Mapping[str, str], *, watch_memory: bool = False) -> Run:
    peak, done = [0], threading.Event()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env={**os.environ, **environment}, stdout=subprocess.PIPE, stderr=errors
        )
        if watch_memory:
            threading.Thread(target=_watch, args=(process.pid, peak, done), daemon=True).start()
        output = process.communicate()[0].decode()
        seconds = time.perf_counter() - began
        done.set()
        if process.returncode not in (0, 3):
            errors.seek(0)
            sys.exit(f"{command} exited {process.returncode}: {errors.read()[-500:]}")
    return Run(seconds, peak[0] / 1e6, output)


def median_seconds(action: Callable[[], Run], times: int) -> float:
    return statistics.median(action().seconds for _ in range(times))


def report(measure: str, **figures: object) -> None:
    rounded = {name: float(f"{v:.3g}") if isinstance(v, float) else v for name, v in figures.items()}
    print(json.dumps({"measure": measure} | rounded), flush=True)


def report_hardware() -> None:
    memory = round(psutil.virtual_memory().total / 2**30)
    report(
        "hardware",
        cores=os.cpu_count(),
        gibibytes=memory,
        machine=platform.machine(),
        python=platform.python_version(),
    )


def _watch(pid: int, peak: list[int], done: threading.Event) -> None:
    """The sum of resident sizes, so shared libraries count once for each process."""
    while not done.wait(0.1):
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(pid)
            peak[0] = max(
                peak[0], sum(each.memory_info().rss for each in [root, *root.children(recursive=True)])
            )
