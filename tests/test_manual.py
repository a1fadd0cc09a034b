"""The manual matches the product."""

import argparse
import ast
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import ROOT, run

import memorise
from memorise.cli import MODULES, build_parser

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = {path: path.read_text(encoding="utf-8") for path in sorted((ROOT / "docs").glob("*.md"))}
COMMANDS_PAGE = PAGES[ROOT / "docs" / "commands.md"]


def commands(parser, words=()):
    groups = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    if not groups:
        yield " ".join(words), parser
    for group in groups:
        for name, child in group.choices.items():
            yield from commands(child, (*words, name))


COMMANDS = dict(commands(build_parser()))


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_an_example_that_parses_and_a_place_in_the_manual(name):
    parser = COMMANDS[name]
    assert parser.description
    assert f"`memorise {name}" in COMMANDS_PAGE
    assert "--json" in parser.format_help()
    example = re.search(rf"memorise ({name}\b[^\n|<>#$)]*)", parser.epilog)[1]
    build_parser().parse_args(shlex.split(re.sub(r"--expect\s*$", "", example)))


def test_each_option_is_in_the_manual():
    manual = "".join(PAGES.values())
    missing = {
        f"{name} {action.option_strings[-1]}"
        for name, parser in COMMANDS.items()
        for action in parser._actions
        if action.option_strings and not any(o in manual for o in action.option_strings if o.startswith("--"))
        if action.option_strings != ["-k"]
    }
    assert missing == set()


def test_each_command_is_found_without_loading_the_others():
    assert {name.split()[0] for name in COMMANDS} == {name for names in MODULES.values() for name in names}


def test_a_mistyped_command_gets_a_suggestion():
    assert "did you mean 'digest'" in run("digets", expect=(2,)).stderr


def test_each_public_name_is_documented_typed_and_there():
    stub = ast.parse((ROOT / "memorise" / "__init__.pyi").read_text())
    assert ast.literal_eval(stub.body[-1].value) == memorise.__all__
    for name in memorise.__all__:
        assert getattr(memorise, name).__doc__, name
        assert f"`{name}`" in COMMANDS_PAGE


def test_the_readme_lists_every_page_and_every_link_leads_somewhere():
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in README] == []
    for page, text in {ROOT / "README.md": README, **PAGES}.items():
        prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", text, flags=re.S | re.M)
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readmes_examples_run_and_print_what_it_shows(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "doit", "--file", ROOT / "dodo.py", "digest"], check=True, cwd=tmp_path
    )
    shutil.copytree(ROOT / "corpus", tmp_path / "corpus")
    examples = [example for block in blocks(README, "console") for example in block.split("$ ")[1:]]
    assert len(examples) > 3
    for example in examples:
        command, _, shown = example.partition("\n")
        printed = run(*shlex.split(command, comments=True)[1:], cwd=tmp_path, expect=(0, 3)).stdout
        without_ids = re.sub(r"\[\w{8}:[\d-]+\]", "", printed)
        assert re.sub(r"\[\w{8}:[\d-]+\]", "", shown).strip() in without_ids


def test_the_python_example_runs():
    code = blocks(COMMANDS_PAGE, "python")[0]
    assert "board-minutes.docx" in subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_shell_completion_completes():
    script = """
        eval "$(memorise completion bash)"
        COMP_LINE='memorise digest --dry' COMP_POINT=21 COMP_TYPE=9
        _python_argcomplete memorise 2>/dev/null; echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    assert subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path}).split() == [
        b"--dry-run"
    ]
