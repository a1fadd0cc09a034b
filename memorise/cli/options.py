"""Options that several commands take. Each is a keyword argument of the same name in their functions."""

import argparse
from typing import Any

from memorise.cli.command import Arguments

FILTERS = ("doc", "folder", "type", "since", "until")
PAGING = ("offset", "limit")


def add_filters(parser: argparse.ArgumentParser) -> None:
    chosen = parser.add_argument_group("filters (the first three may be repeated)")
    chosen.add_argument(
        "--doc", action="append", metavar="NAME", help="only this document, or those of a glob"
    )
    chosen.add_argument("--folder", action="append", metavar="NAME", help="only documents under this folder")
    chosen.add_argument("--type", action="append", help="only this format or suffix, such as pdf")
    chosen.add_argument(
        "--since", metavar="DATE", help="only documents dated from 2023, 2023-05 or 2023-05-08"
    )
    chosen.add_argument("--until", metavar="DATE", help="only documents dated up to the end of this")


def add_paging(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="skip so many: a reply's `next`")
    parser.add_argument("--limit", type=int, metavar="N", help="list so many at most")


def add_projects(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--project", action="append", metavar="NAME", help="default: default; may be repeated"
    )


def projects(arguments: Arguments) -> list[str]:
    return arguments.project or ["default"]


def given(arguments: Arguments, *names: str) -> dict[str, Any]:
    """These options, as keyword arguments."""
    return {name: getattr(arguments, name) for name in names}
