"""Running the tasks with doit, from inside this process, or asking it what it would run."""

from typing import Any, TypedDict

from doit.control import TaskControl
from doit.dependency import Dependency
from doit.runner import Runner
from doit.task import dict_to_task

from memorise.build.doit_parts import SilentReporter, StateFile, checker_for
from memorise.build.session import Build
from memorise.build.tasks import StageTask
from memorise.store.home import Project
from stages.common.errors import MemoriseError


class Planned(TypedDict):
    stage: str
    why: list[str]


def state_path(project: Project) -> str:
    return project.build_file("doit.json")


def run_stages(build: Build, last: str | None = None) -> None:
    """Bring every stage up to date, or `last` and those that it needs."""
    stage_tasks, control, state = _load(build)
    control.process([last] if last else list(build.plan.pipeline))
    reporter = SilentReporter()
    if Runner(state, reporter).run_all(control.task_dispatcher()):
        errors = [task.error for task in stage_tasks if task.error]
        raise errors[0] if errors else MemoriseError(reporter.failure)


def stages_to_run(build: Build) -> list[Planned]:
    """The stages that would run, and why. Nothing is written."""
    stage_tasks, control, state = _load(build)
    planned: list[Planned] = []
    for task in stage_tasks:
        name = task.stage.name
        status = state.get_status(control.tasks[name], control.tasks, get_log=True)
        why = task.why() or ["its input changed"] * bool(status.reasons["changed_file_dep"])
        upstream = [earlier["stage"] for earlier in planned if earlier["stage"] in task.stage.needs]
        if upstream and not why:
            why = [f"only if the output of {' or '.join(upstream)} changes"]
        if why:
            planned.append({"stage": name, "why": why})
    return planned


def _load(build: Build) -> tuple[list[StageTask], Any, Any]:
    stage_tasks = [StageTask(build, stage) for stage in build.plan.pipeline.values()]
    control = TaskControl([dict_to_task(task.as_dict()) for task in stage_tasks])
    return (
        stage_tasks,
        control,
        Dependency(StateFile, state_path(build.storage.project), checker_for(build.plan.hashes)),
    )
