"""memorise's tasks for a `dodo.py`: `from memorise.tasks import *`.

On the command line, `paths=A,B`, `project=NAME` and `config=FILE` choose what is built, `expect=FINGERPRINT`
is for `verify`, and `dir=FOLDER` for the notes tasks.
"""

import atexit
import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import doit
from doit.exceptions import InvalidDodoFile, TaskFailed

from memorise import cli
from memorise.build.config import load_config
from memorise.build.doit_parts import checker_for
from memorise.build.inputs.request import config_in, updated
from memorise.build.report import publish_and_report
from memorise.build.schedule import state_path
from memorise.build.session import Build
from memorise.build.tasks import QUIET, StageTask, Task
from memorise.build.workers.dispatch import Options
from memorise.cli.command import DONE, INCOMPLETE, printable, warn
from memorise.cli.progress import progress_bar
from memorise.cli.reports import describe_digest
from memorise.store.home import Project
from memorise.store.lock import locked
from memorise.store.memory import load_published, load_settings
from stages.common.errors import BusyError, MemoriseError, UsageError

__all__ = ["DOIT_CONFIG", "set_defaults", "task_memorise"]

# doit's process runner hangs when a worker dies, so -n sizes our own pool instead.
DOIT_CONFIG: dict[str, Any] = {"default_tasks": ["digest"], "backend": "memorise", "par_type": "thread"}
_BEGIN = "_begin"
_NOTES_TASKS = {
    "index": "Index the notes in memory/, or in dir=FOLDER",
    "health": "Report on the health of the notes",
    "compact": "Merge what older notes repeat",
}


class _Run:
    """One invocation of doit."""

    def __init__(self, paths: Sequence[str], project: str, question: str) -> None:
        self.project = Project(_variable("project") or project)
        self.remembered = load_settings(self.project)
        config = _resolve(_variable("config")) if _variable("config") else None
        if given := _variable("paths"):
            paths = [
                _resolve(path) for path in ([given] if os.path.exists(_resolve(given)) else given.split(","))
            ]
        elif (self.project.name != project and self.project.exists()) or (
            config and load_config(config).sources
        ):
            paths = []  # the default paths must not slip into a memory that has sources of its own
        self.question = question if paths and not given else "What is this about?"
        if not config:
            config, message = config_in(os.getcwd(), paths, self.remembered)
            if message and not config:
                warn(message.replace("--config ", "config="))
        self.held = contextlib.ExitStack()
        options = Options(workers=_workers(), progress=self.held.enter_context(progress_bar()))
        self.build = Build(self.project, updated(self.remembered, paths, config, {}), options)

    def begin(self) -> None:
        """Take the lock, and keep it until doit has saved its state."""
        if not self.build.plan.sources and not self.project.exists():
            raise UsageError("There are no sources. Pass paths=..., or list `sources` in memorise.yaml.")
        atexit.register(self.held.close)
        self.held.enter_context(locked(self.project))
        load_published(self.project)
        if load_settings(self.project) != self.remembered:
            raise BusyError("Another digest changed the project just now. Run doit again.")
        self.held.enter_context(self.build.running())

    def publish(self) -> None:
        report = publish_and_report(self.build)
        self.build.finish()
        print(printable(describe_digest(report)))
        print(f"\nTry:\n  {_command()} recall {shlex.quote(self.question)}{self.project.flag}", flush=True)

    def verify(self) -> bool:
        expect = ["--expect", _variable("expect")] if _variable("expect") else []
        return cli.main(["verify", "--project", self.project.name, *expect]) == 0

    def tasks(self) -> Iterator[Task]:
        yield _task(_BEGIN, "", self.begin)
        # With -n, doit would run the tasks of `doit reset digest` side by side.
        first = "reset" if "reset" in [word for word in sys.argv if "=" not in word][:-1] else _BEGIN
        for stage in self.build.plan.pipeline.values():
            task = StageTask(self.build, stage).as_dict()
            task["basename"] = task.pop("name")
            yield task | {"task_dep": [first]}
        stages = list(self.build.plan.pipeline)
        yield _task("digest", "Run every stage and publish the memory", self.publish, stages)
        yield _task(
            "reset", "Clear the targets and the cache, never a source", self.build.storage.reset, [_BEGIN]
        )
        yield _task(
            "verify", "Digest, then check that a fresh build gives the same bytes", self.verify, ["digest"]
        )


_run: _Run | Exception


def set_defaults(
    *, paths: Sequence[str] = (), project: str = "default", question: str = "What is this about?"
) -> None:
    """What to build when the command line does not say, and the question that `digest` then suggests."""
    global _run
    try:
        _run = _Run(paths, project, question)
    except (MemoriseError, OSError) as error:
        _run = error  # raised when the tasks load, where doit shows it without a traceback
    else:
        DOIT_CONFIG.update(
            dep_file=state_path(_run.project), check_file_uptodate=checker_for(_run.build.plan.hashes)
        )


def task_memorise() -> Iterator[Task]:
    """The stages, digest, reset, verify, and the notes tasks."""
    if isinstance(_run, Exception):
        raise InvalidDodoFile(str(_run))
    try:
        yield from _run.tasks()
    except MemoriseError as error:
        raise InvalidDodoFile(str(error)) from None
    for name, doc in _NOTES_TASKS.items():
        arguments = ["notes", name, *(["--dir", _resolve(_variable("dir"))] if _variable("dir") else [])]
        yield _task(f"notes-{name}", doc, partial(_succeeds, arguments))


def _task(name: str, doc: str, action: Callable[[], bool | None], after: Sequence[str] = ()) -> Task:
    def reporting() -> Any:
        try:
            return action()
        except (MemoriseError, OSError) as error:
            return TaskFailed(str(error))

    return QUIET | {"basename": name, "doc": doc, "actions": [reporting], "task_dep": list(after)}


def _succeeds(arguments: list[str]) -> bool:
    return cli.main(arguments) in (DONE, INCOMPLETE)


def _variable(name: str) -> str:
    return str(doit.get_var(name) or "")


def _resolve(path: str) -> str:
    """Against where doit was started, since it moves to the folder of dodo.py."""
    return os.path.join(doit.get_initial_workdir() or os.getcwd(), os.path.expanduser(path))


def _workers() -> int | None:
    """doit's own -n, which it shows to no task."""
    found = re.search(r"(?:^| )(?:-n|--process)[ =]?(\d+)", " ".join(sys.argv[1:]))
    return int(found[1]) or None if found else None


def _command() -> str:
    """`memorise`, with its folder if this environment is not the active one."""
    here = shutil.which("memorise", path=os.path.dirname(sys.executable))
    if not here or here == shutil.which("memorise"):
        return "memorise"
    start = doit.get_initial_workdir() or os.getcwd()
    return os.path.relpath(here, start) if here.startswith(start + os.sep) else here


set_defaults()
