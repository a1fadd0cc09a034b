"""Running the tasks with doit, from inside this process, or asking it what it would run."""

import json
from collections.abc import Iterator
from typing import TypedDict

from memorise.build.session import Build
from memorise.build.tasks import StageTask
from memorise.store.home import Project
from memorise.store.records import read_if_sound
from stages.common.errors import MemoriseError


class Planned(TypedDict):
    stage: str
    why: list[str]


def state_path(project: Project) -> str:
    return project.build_file("doit.json")


def run_stages(build: Build, last: str | None = None) -> None:
    """Bring every stage up to date, or `last` and those that it needs."""
    if not any(task.reasons for task in _checked(build)):
        return  # importing doit would take a quarter of such a digest
    build.workers.start_one()

    from doit.control import TaskControl
    from doit.dependency import Dependency
    from doit.runner import Runner
    from doit.task import dict_to_task

    from memorise.build.doit_parts import SilentReporter, StateFile, checker_for

    stage_tasks = [StageTask(build, stage) for stage in build.plan.pipeline.values()]
    control = TaskControl([dict_to_task(task.as_dict()) for task in stage_tasks])
    state = Dependency(StateFile, state_path(build.storage.project), checker_for(build.plan.hashes))
    control.process([last] if last else list(build.plan.pipeline))
    reporter = SilentReporter()
    if Runner(state, reporter).run_all(control.task_dispatcher()):
        errors = [task.error for task in stage_tasks if task.error]
        raise errors[0] if errors else MemoriseError(reporter.failure)


def stages_to_run(build: Build) -> list[Planned]:
    """The stages that would run, and why. Nothing is written."""
    planned: list[Planned] = []
    for task in _checked(build):
        name, why = task.stage.name, task.why()
        upstream = [earlier["stage"] for earlier in planned if earlier["stage"] in task.stage.needs]
        if upstream and not why:
            why = [f"only if the output of {' or '.join(upstream)} changes"]
        if why:
            planned.append({"stage": name, "why": why})
    return planned


def _checked(build: Build) -> Iterator[StageTask]:
    """Each stage's task with its `reasons` to run, as doit would find them from the values that it saved."""
    saved = json.loads(read_if_sound(state_path(build.storage.project), str) or "{}")
    for name, stage in build.plan.pipeline.items():
        task = StageTask(build, stage)
        task(None, saved.get(name, {}).get("_values_:", {}))
        yield task
