"""What a file's name says before the file is opened. A digest asks these of every file."""

import re
from fnmatch import translate
from functools import cache

from stages.common.rulebook import Rules


def hint_for(name: str, rules: Rules) -> str:
    """What the extension adds to the content: "" wherever content can decide."""
    return _hints(rules).get(_extension(name), "")


def is_digestible(name: str, rules: Rules) -> bool:
    """False only for an extension that surely holds no text."""
    return _extension(name) not in rules["formats"]["no_text"]


def withheld(name: str, rules: Rules) -> str:
    """Why one component of a path is left out: "hidden", "credential", or "" when it is not."""
    for reason, pattern in _withholding(rules):
        if pattern.match(name):
            return reason
    return ""


def _extension(name: str) -> str:
    _, dot, extension = name.rpartition(".")
    return extension.lower() if dot else ""


@cache
def _hints(rules: Rules) -> dict[str, str]:
    hints = rules["formats"]["hints"]
    return {extension: hint for hint, extensions in hints.items() for extension in extensions}


@cache
def _withholding(rules: Rules) -> list[tuple[str, re.Pattern[str]]]:
    formats = rules["formats"]
    return [
        (reason, re.compile("|".join(map(translate, formats[reason])), re.IGNORECASE))
        for reason in ("credential", "hidden")
        if formats["withhold"][reason] and formats[reason]
    ]
