"""The stages of one build: those of `rules/pipeline.yaml`, with a user's own among them."""

import os
import sys
from dataclasses import dataclass, field, replace
from importlib.machinery import PathFinder
from typing import Any, Literal

from memorise.build.config import Config, OwnStage
from stages.common.errors import UsageError
from stages.common.rulebook import Rules

_RESERVED = ("digest", "reset", "verify", "test", "document")


@dataclass(frozen=True)
class Stage:
    """`rules/pipeline.yaml` explains the fields."""

    name: str
    doc: str
    per: str
    function: str
    needs: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # the code and data of a user's own stage
    options: dict[str, Any] | None = None  # set for a user's own stage, and only then
    takes: Literal["document", "segments"] = "document"
    merge: str = ""
    keyed_on: list[str] = field(default_factory=list)
    revision: int = 0

    @property
    def package(self) -> str:
        return self.function.partition(":")[0]


class Pipeline(dict[str, Stage]):
    """The stages by name, in order."""

    def __init__(self, stages: list[Stage], own_stages_before: str, searchable_after: str) -> None:
        super().__init__((stage.name, stage) for stage in stages)
        names = list(self)
        self.text_stages = names[: names.index(own_stages_before)]  # each of these gives a Document
        self.first, self.last_text_stage = self.text_stages[0], self.text_stages[-1]
        self.searchable = names[: names.index(searchable_after) + 1]
        self.per_document = [stage.name for stage in stages if stage.per != "corpus"]


def load_pipeline(config: Config) -> Pipeline:
    declared = Rules()["pipeline"]
    pipeline: list[Stage] = []
    for name, keys in declared["stages"].items():
        stage = Stage(name, **keys)
        if name == declared["own_stages_before"]:
            for own in config.stages:
                if own.name in (*_RESERVED, *declared["stages"], *(known.name for known in pipeline)):
                    raise UsageError(f"{config.path}: stages: the name {own.name!r} is taken; give a `name`")
                pipeline.append(_own_stage(own, config, after=pipeline[-1].name))
            stage = replace(stage, needs=[pipeline[-1].name])
        pipeline.append(stage)
    return Pipeline(pipeline, declared["own_stages_before"], declared["searchable_after"])


def _own_stage(own: OwnStage, config: Config, after: str) -> Stage:
    module = own.function.partition(":")[0].partition(".")[0]
    spec = PathFinder.find_spec(module, [config.folder, *sys.path])
    if not spec:
        raise UsageError(
            f"{config.path}: stages: no module {module!r}; expected {module}.py beside it, or installed"
        )
    code = [file for folder in spec.submodule_search_locations or [] for file in python_files(folder)]
    code = (code or [str(spec.origin)]) + own.files
    return Stage(own.name, f"Run {own.function}", "document", own.function, [after], [], code, own.options)


def python_files(folder: str) -> list[str]:
    found = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        found += [os.path.join(parent, name) for name in names if name.endswith(".py")]
    return sorted(found)
