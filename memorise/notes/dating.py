"""When an entry was written, and what day it speaks of."""

import re
from functools import lru_cache

from memorise.notes.entries import ALSO, Entry, Note
from memorise.notes.wording import own_text
from stages.text.dates import find_dates

_DIGITS = re.compile(r"\d{4}|\d/\d\d?/\d")
_PATH_OR_CODE = re.compile(r"`[^`\n]*`|(?<!\S)(?=\S*[/\\])(?=\S*[A-Za-z])\S+")


def written_on(entry: Entry, note: Note) -> str | None:
    """The day in its nearest dated heading, or else in its file's name."""
    days = (heading_day(heading.title) for heading in reversed(entry.headings))
    return next(filter(None, days), None) or note.day


def date_of(entry: Entry, note: Note) -> str | None:
    """The first day that the entry names, or else the day on which it was written."""
    return first_named_day(entry) or written_on(entry, note) or first_day(note.fields.get("date", ""))


def first_named_day(entry: Entry) -> str | None:
    return next(iter(named_days(entry)), None)


def named_days(entry: Entry) -> list[str]:
    """Those in its prose: a date in a path or in code is part of a name."""
    if entry.kind == "code" or not _DIGITS.search(entry.text):
        return []
    return _days(_PATH_OR_CODE.sub(" ", ALSO.sub("", own_text(entry.text))))


def also_noted(entry: Entry) -> list[str]:
    """The days on which the entries that compaction merged into this one were written."""
    return [day for days in ALSO.findall(entry.text) for day in _days(days)]


def first_day(text: str) -> str | None:
    return next(iter(_days(text)), None)


def _days(text: str) -> list[str]:
    return [date.iso for date in find_dates(text, years=False) if len(date.iso) == len("2026-03-01")]


heading_day = lru_cache(maxsize=1024)(first_day)
