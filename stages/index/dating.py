"""A document's date: its own where it gives one, or else the one in its name."""

import re

from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates

_DIGITS = re.compile(r"\d\d")
_YEAR = len("2000")


def date_of(path: str, title: str, opening: str, rules: Rules) -> str:
    """A day or month in its path, else the date of its `opening`, else a year in its path or title."""
    named = max(reversed(dates_in_name(path, rules)), key=len, default="")
    if len(named) > _YEAR:
        return named
    return opening or named or next(iter(dates_in_name(title, rules)), "")


def dates_in_name(name: str, rules: Rules) -> list[str]:
    """The dates in a path or title, less the numbers that only look like years."""
    if not _DIGITS.search(name):
        return []
    settings = rules["recall"]["dating"]
    first, last = settings["years"]
    numbered = rf"(?i)\b(?:{'|'.join(' '.join(settings['numbered']).split())})[\s.#:-]*$"
    return [
        date.iso
        for date in find_dates(name, day_first=rules["entities"]["day_first"])
        if first <= int(date.iso[:_YEAR]) <= last
        and (len(date.iso) > _YEAR or not re.search(numbered, name[: date.start]))
    ]
