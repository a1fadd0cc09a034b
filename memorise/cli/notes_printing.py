"""What the printed results of `memorise notes` share: short lists and clipped texts, unless --verbose."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from memorise.cli.command import Arguments

Result = dict[str, Any]
Lines = Iterator[str]
WIDTH = 160  # characters of a text
LISTED = 15  # items of a list


class Printer:
    """A subclass has a method for each of its subcommands, which turns a result into lines."""

    def __init__(self, arguments: Arguments) -> None:
        self.arguments, self.verbose = arguments, arguments.verbose

    def describe(self, result: Result) -> str:
        lines = list(getattr(self, self.arguments.operation)(result))
        if result.get("change") is not None:
            lines.append(f"To take it back: {self.command('undo', result.get('folder'))} {result['change']}")
        if result.get("dry_run"):
            lines.append("This was a dry run: nothing was written.")
        return "\n".join(lines).strip("\n")

    def text(self, text: str, width: int = WIDTH) -> str:
        return text.removeprefix("- ").replace("\n", "\n    ") if self.verbose else clipped(text, width)

    def quote(self, entry: Result, width: int = WIDTH) -> str:
        return f"{place(entry)}  {self.text(entry['text'], width)}"

    def some(self, rows: Sequence[str], most: int = LISTED) -> Sequence[str]:
        if self.verbose or len(rows) <= most:
            return rows
        return [*rows[:most], f"  … and {len(rows) - most:,} more; --verbose shows them"]

    def command(self, name: str, folder: str | None = None) -> str:
        folder = self.arguments.folder or folder
        return f"memorise notes {name}" + (f" --dir {shlex.quote(folder)}" if folder else "")


def clipped(text: str, width: int = WIDTH) -> str:
    text = " ".join(text.removeprefix("- ").split())
    return text if len(text) <= width else text[: width - 1] + "…"


def place(entry: Result) -> str:
    return f"{entry['file']}:{entry['line']}"
