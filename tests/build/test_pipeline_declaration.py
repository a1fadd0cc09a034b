"""A stage reruns when its code or rules change only if pipeline.yaml lists all that it really uses."""

import ast
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from support import ROOT

from memorise.build.config import Config
from memorise.build.pipeline import load_pipeline

STAGES = list(load_pipeline(Config()).values())
RULE_FILES = {path.stem for path in (ROOT / "rules").glob("*.yaml")}
# These only carry data, in formats that their versions do not change.
NEUTRAL_LIBRARIES = {"msgspec", "yaml", "psutil"}


def imports_of(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [*package[: len(package) - node.level + 1]] if node.level else []
            module = ".".join([*base, *filter(None, [node.module])])
            yield from [module, *(f"{module}.{alias.name}" for alias in node.names)]


def file_of(module):
    base = ROOT.joinpath(*module.split("."))
    return next((path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file()), None)


def rules_read(source):
    uses = re.findall(r"""rules\[(["']\w+["'])\]|rules\[\w+\] for \w+ in \((.*?)\)""", source)
    return set(re.findall(r"\w+", " ".join(map(" ".join, uses)))) & RULE_FILES


def used_files(stage):
    """Its own package, since readers are imported by name, and all that this imports."""
    pending = list(file_of(stage.function.partition(":")[0]).parent.rglob("*.py"))
    used = set()
    while pending:
        if (path := pending.pop()) not in used:
            used.add(path)
            pending += filter(
                None, (file_of(name) for name in imports_of(path) if name.startswith("stages."))
            )
    return used


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_declared_code_covers_the_imports(stage):
    declared = set(map(Path, stage.code))
    assert all(path.is_file() for path in declared)
    assert sorted(str(path.relative_to(ROOT)) for path in used_files(stage) - declared) == []


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_declared_rules_cover_those_read(stage):
    source = "".join(
        path.read_text(encoding="utf-8") for path in used_files(stage) if path.name != "rulebook.py"
    )
    read = rules_read(source)
    declared = {name.partition(".")[0] for name in stage.rules}
    assert declared <= RULE_FILES
    assert sorted(read - declared) == []


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_declared_packages_cover_the_libraries(stage):
    modules = {name.partition(".")[0] for path in used_files(stage) for name in imports_of(path)}
    modules -= {"stages", *sys.stdlib_module_names, *NEUTRAL_LIBRARIES}
    providers = packages_distributions()
    packages = {name.lower().replace("_", "-") for module in modules for name in providers.get(module, ())}
    assert sorted(packages - set(stage.packages)) == []
