"""What a file's name says before the file is opened. A digest asks these of every file."""

import re
from fnmatch import translate
from functools import cache

from stages.rulebook import Rules


def hint_for(name: str, rules: Rules) -> str:
    """What the extension adds to the content: "" wherever content can decide."""
    return ""


def is_digestible(name: str, rules: Rules) -> bool:
    """False only for an extension that surely holds no text."""
    return name.rpartition(".")[2].lower() not in rules["formats"]["no_text"]


def withheld(name: str, rules: Rules) -> str:
    """Why one component of a path is left out: "hidden", "credential", or "" when it is not."""
    for reason, pattern in _withholding(rules):
        if pattern.match(name):
            return reason
    return ""


@cache
def _withholding(rules: Rules) -> list[tuple[str, re.Pattern[str]]]:
    formats = rules["formats"]
    return [
        (reason, re.compile("|".join(map(translate, formats[reason])), re.IGNORECASE))
        for reason in ("credential", "hidden")
        if formats["withhold"][reason] and formats[reason]
    ]
