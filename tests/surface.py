"""What a program can rely on, as lists of plain facts, read from whichever memorise is installed.

Run with a release's own Python, this records that release, once:
`RELEASE/.venv/bin/python -P tests/surface.py > tests/fixtures/surface-VERSION.yaml`
"""

import argparse
import asyncio
import contextlib
import inspect
import io
import json
import os
import tempfile
import typing
from pathlib import Path

import yaml
from mcp import Client

import memorise
from memorise.cli import build_parser, main
from memorise.server.app import Service

FILES = {
    "pile/audit.md": "# Audit\n\nAmara Okafor audited the Harbour Board in March 2019. It paid her $400.\n",
    "pile/bridge.md": "# Bridge\n\nThe Harbour Board hired Tomas Reyes to paint the Quillon Bridge green.\n",
    "pile/broken.pdf": "%PDF-1.7 and no more",
    "memory/MEMORY.md": "# Memory\n\n- We decided to deploy on Fridays with Docker.\n",
    "memory/2020-01-06.md": "# Monday\n\n- Met Amara Okafor, and decided to move the ledger to Postgres.\n",
}
COMMANDS = (
    "digest pile --workers 1; digest --dry-run; recall audited; recall zeppelin; expand HIT; locate HIT; "
    "overview; entity Okafor; path Okafor Reyes; status; status --project default; list pile; export site; "
    "diff site; view map.html; setup cursor --dry-run --file mcp.json; notes index; notes search -q ledger; "
    "notes entities; notes timeline; notes health; notes compact --dry-run; notes snapshot; notes log"
)
CALLS = {
    "recall": {"query": "audited"},
    "memory_overview": {},
    "memory_status": {},
    "list_digestible": {"directory": "pile"},
    "export_memory": {"dest": "site"},
    "digest": {"paths": ["pile"]},
    "notes_search": {"query": "ledger"},
    "notes_health": {},
    "forget": {},
}


def python_names():
    """Each function's arguments and the keys that it declares to return; each class's bases and members."""
    found = {}
    for name in memorise.__all__:
        thing = getattr(memorise, name)
        if inspect.isfunction(thing):
            returned = _declared_keys(thing.__annotations__["return"], "->")
            found[name] = [*_arguments(thing), *returned]
            continue
        found[name] = [f"is a {base.__name__}" for base in thing.__mro__[1:]]
        found[name] += [f".{member}" for member in dir(thing) if not member.startswith("_")]
        if not issubclass(thing, Exception):
            found[name] += _arguments(thing)
    return found


def _arguments(function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        needed = argument.default is argument.empty
        yield f"needs {argument.name}" if needed else f"{argument.name}={argument.default!r}"
        if argument.kind is not argument.KEYWORD_ONLY:
            yield f"{argument.name} at {place}"


def _declared_keys(kind, path):
    for inner in typing.get_args(kind):
        yield from _declared_keys(inner, path)
    if typing.is_typeddict(kind):
        for key, inner in kind.__annotations__.items():
            yield f"{path}.{key}"
            yield from _declared_keys(inner, f"{path}.{key}")


def commands(parser=None, name="memorise"):
    found = {name: []}
    for action in (parser or build_parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, child in action.choices.items():
                found |= commands(child, f"{name} {word}")
            continue
        place = sum(fact.startswith("place") and fact.endswith("one") for fact in found[name])
        for flag in action.option_strings or [f"place {place}"]:
            counts = {0: ["none"], "?": ["none", "one"], "*": ["none", "one", "many"], "+": ["one", "many"]}
            found[name] += [f"{flag} takes {count}" for count in counts.get(action.nargs, ["one"])]
            found[name] += [f"{flag} takes {choice!r}" for choice in action.choices or ()]
            found[name] += [f"{flag}={action.default!r}"] * bool(action.default and action.nargs != 0)
            found[name] += [f"needs {flag}"] * (action.required and action.nargs != "*")
    return found


def tools():
    async def declared():
        async with Client(Service().server) as client:
            return (await client.list_tools()).tools

    found = {}
    for tool in asyncio.run(declared()):
        facts = found[tool.name] = [f"needs {name}" for name in tool.input_schema.get("required", ())]
        for name, schema in tool.input_schema["properties"].items():
            for option in schema.get("anyOf", [schema]):
                kinds = option["type"] if isinstance(option["type"], list) else [option["type"]]
                facts += [f"{name} takes {kind}" for kind in (*kinds, *option.get("enum", ()))]
    return found


def replies():
    """The keys of real replies, from the commands and the tools. Works in the current folder."""
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    found, hit = {}, ""
    for command in COMMANDS.split("; "):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            assert main([*command.replace("HIT", hit).split(), "--json"]) in (0, 3), command
        reply = json.loads(printed.getvalue())
        hit = reply["hits"][0]["id"] if command == "recall audited" else hit
        found[f"memorise {command}"] = list(_keys(reply))

    async def call_tools():
        async with Client(Service().server) as client:
            for name, arguments in CALLS.items():
                reply = await client.call_tool(name, arguments)
                assert not reply.is_error, reply.content
                found[name] = list(_keys(json.loads(reply.content[0].text)))

    asyncio.run(call_tools())
    return found


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(inner, f"{path}.{key}")


def rule_samples():
    """Every rule key, with enough of its value to make an override of it."""

    def sample(value, key=""):
        if isinstance(value, dict):
            return {key: sample(inner, key) for key, inner in value.items()}
        return value[:1] if isinstance(value, list) and key != "extensible" else value

    files = sorted((Path(memorise.__file__).parent.parent / "rules").glob("*.yaml"))
    fixed = ("pipeline", "retired")  # not for a configuration to override
    return {file.stem: sample(yaml.safe_load(file.read_bytes())) for file in files if file.stem not in fixed}


PARTS = (python_names, commands, tools, replies)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["MEMORISE_HOME"] = os.path.join(scratch, "home")
        surface = {
            part.__name__: {name: "; ".join(dict.fromkeys(facts)) for name, facts in part().items()}
            for part in PARTS
        }
    print(yaml.safe_dump(surface, width=110, sort_keys=False), end="")
    rules = {"rules": rule_samples()}
    print(
        yaml.safe_dump(rules, width=110, sort_keys=False, allow_unicode=True, default_flow_style=None), end=""
    )
