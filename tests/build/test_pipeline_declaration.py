"""A stage reruns when its code or rules change only if its recipe holds all that it really uses."""

import ast
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from memorise.build.config import Config
from memorise.build.pipeline import load_pipeline
from memorise.build.recipes import Recipes
from memorise.build.recipes.code import Code, without_remarks
from stages.common.rulebook import Rules

PIPELINE = load_pipeline(Config())
CODE = Code()


def source_of(name):
    return Path(CODE.paths[name]).read_text(encoding="utf-8")


def test_scanning_agrees_with_the_parser():
    for name in CODE.paths:
        nodes = list(ast.walk(ast.parse(source := source_of(name))))
        imports = {
            f"{'.' * getattr(node, 'level', 0)}{getattr(node, 'module', '')}.{alias.name}".removeprefix(".")
            for node in nodes
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        }
        assert imports <= set(CODE.module(name).imports), name
        assert not any(getattr(node, "level", 0) for node in nodes), f"{name} has a relative import"
        # Nothing but a docstring is lost: every name and every other string is still there.
        kept, lines = without_remarks(source), source.encode().splitlines()
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Name | ast.Constant) and node not in docstrings:
                written = lines[node.lineno - 1][node.col_offset :]
                if node.lineno == node.end_lineno:
                    assert written[: node.end_col_offset - node.col_offset].decode() in kept, name


def test_only_remarks_are_left_out():
    plain = 'def f(a):\n    return g(\n        """x # y\n\n        z""",\n        "#",\n    )'
    remarked = '"""About."""\n\n# why\n' + plain.replace("):\n", '):  # so\n    """Does."""\n\n    # how\n')
    assert without_remarks(remarked + "  # end\n") == without_remarks(plain) == plain


@pytest.mark.parametrize("stage", PIPELINE.values(), ids=lambda stage: stage.name)
def test_rules_read_under_a_computed_name_are_declared(stage):
    ingredients = Recipes(Rules()).ingredients(stage)
    source = "".join(source_of(name) for name in ingredients if name in CODE.paths)
    for names in re.findall(r"rules\[\w+\] for \w+ in \((.*?)\)", source):
        assert {f"rules.{name}" for name in re.findall(r"\w+", names)} <= set(ingredients)


def test_each_imported_library_is_known_by_its_package():
    imported = {name.partition(".")[0] for module in CODE.paths for name in CODE.module(module).imports}
    listed, providers = Rules()["pipeline"]["libraries"], packages_distributions()
    for name in imported - {"stages", *sys.stdlib_module_names, *listed}:
        packages = {package.lower().replace("-", "_") for package in providers.get(name, [name])}
        assert name.lower() in packages, f"add {name}: {sorted(packages)} to `libraries` in pipeline.yaml"


def test_a_reader_depends_only_on_what_it_uses():
    def recipes(overrides):
        made = Recipes(Rules(overrides))
        readers = ("stages.convert.text.markdown", "stages.convert.pdf")
        return [*(made.of(PIPELINE["convert"], [name]) for name in readers), made.of(PIPELINE["ocr"])]

    def changed_by(overrides):
        return [old != new for old, new in zip(recipes({}), recipes(overrides), strict=True)]

    assert changed_by({"limits": {"seconds": 1200}}) == [False, False, False]
    assert changed_by({"ocr": {"mode": "force"}}) == [False, True, False]
    assert changed_by({"ocr": {"languages": "ben"}}) == [False, False, True]
