"""What every command shares: how it is declared, and how its result is printed."""

import argparse
import json
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

T = TypeVar("T")
Arguments: TypeAlias = argparse.Namespace
if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction

DONE, INCOMPLETE = 0, 3  # exit codes; errors carry their own
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[Arguments], int],
    summary: str,
    example: str,
    *,
    project: bool = True,
) -> argparse.ArgumentParser:
    """Declare a command. `run` returns its exit code, and imports what it needs only when called."""
    summary = summary[0].upper() + summary[1:].rstrip(".")
    parser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary}.",
        epilog="example:\n" + "\n".join(f"  {line}" for line in example.splitlines()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")
    if project:
        parser.add_argument("--project", default="default", metavar="NAME", help="default: %(default)s")
    parser.set_defaults(run=run)
    return parser


def show(arguments: Arguments, result: T, describe: Callable[[T], str]) -> None:
    """Print a result as JSON or for a person."""
    text = json.dumps(result, ensure_ascii=False) if arguments.json else printable(describe(result))
    print(text, flush=True)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Documents and file names must not be able to steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)
