"""When an entry was written, and what day it speaks of."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from memorise.notes.entries.parsing import ALSO, SUPERSEDED, Entry, Note
from memorise.notes.entries.wording import own_text
from stages.common.text.dates import find_dates, find_days

_PATH_OR_CODE = re.compile(r"`[^`\n]*`|(?<!\S)(?=\S*[/\\])(?=\S*[A-Za-z])\S+")
_DEADLINE = re.compile(r"\b(?:by|until|till|before|due|deadline)\b(?:\W+(?:is|on|the))?\W*$", re.IGNORECASE)
_SHORT_LIST = 60  # characters
_YEAR = re.compile(r"\d{4}|\d/\d\d?/\d")
# A month needs its capital, so that "may 5 times" is no date.
_YEARLESS = re.compile(r"\b[A-Z][a-z]{2,8}\.? \d|\d(?:st|nd|rd|th)?(?: of)? [A-Z]")


def written_on(entry: Entry, note: Note) -> str | None:
    """The day in its nearest dated heading, or else in its file's name."""
    days = (day_in(heading.title, note.day_first) for heading in reversed(entry.headings))
    return next(filter(None, days), None) or note.day


def date_of(entry: Entry, written: str | None, day_first: bool) -> str | None:
    """The first day that the entry names, unless as a deadline; or else the day on which it was written."""
    return next(iter(named_days(entry, written, day_first, deadlines=not written)), written)


def named_days(entry: Entry, written: str | None, day_first: bool, *, deadlines: bool = True) -> list[str]:
    """The days that its prose names, outside paths and code. "Feb 2" takes the year nearest to `written`."""
    yearless = written and _YEARLESS.search(entry.text)
    if entry.kind == "code" or not (yearless or _YEAR.search(entry.text)):
        return []
    prose = _PATH_OR_CODE.sub(" ", ALSO.sub("", SUPERSEDED.sub("", own_text(entry.text))))
    found = _days(prose, day_first)
    if written and yearless:
        found += [(day.start, _nearest(day.iso, written)) for day in find_days(prose)]
    return [
        day
        for at, day in sorted(found)
        if day and (deadlines or not _DEADLINE.search(prose, max(0, at - 20), at))
    ]


def also_noted(entry: Entry) -> list[str]:
    """The days on which the entries that compaction merged into this one were written."""
    days: list[str] = []
    for listed, _ in ALSO.findall(entry.text):
        for joint, written in re.findall(r"( to )?([\d-]+)", listed):
            day = written if "-" in written else days[-1][:8] + written
            if joint and day_in(days[-1]) and day_in(day):
                first, last = (date.fromisoformat(end).toordinal() for end in (days[-1], day))
                days += [date.fromordinal(between).isoformat() for between in range(first + 1, last)]
            days.append(day)
    return days


def as_ranges(days: Iterable[str]) -> str:
    """Exactly these days, as in "2026-03-01 to 2026-03-05, 2026-03-09". A long list names each month once."""
    runs: list[list[str]] = []
    for day in sorted(days):
        if runs and _are_adjacent(runs[-1][-1], day):
            runs[-1].append(day)
        else:
            runs.append([day])
    listed = ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in runs)
    if len(listed) <= _SHORT_LIST:
        return listed
    for month in set(re.findall(r"\d{4}-\d\d-", listed)):
        before, _, after = listed.partition(month)
        listed = before + month + after.replace(month, "")
    return listed


def _are_adjacent(day: str, later: str) -> bool:
    return (
        bool(day_in(day) and day_in(later))
        and (date.fromisoformat(later) - date.fromisoformat(day)).days == 1
    )


@lru_cache(maxsize=1024)
def day_in(title: str, day_first: bool = True) -> str | None:
    return next((day for _, day in _days(title, day_first)), None)


def _days(text: str, day_first: bool) -> list[tuple[int, str]]:
    found = find_dates(text, years=False, day_first=day_first)
    return [(day.start, day.iso) for day in found if day.iso.count("-") == 2]


def _nearest(yearless: str, written: str) -> str:
    """Give a day such as "--02-02" the year that puts it nearest to `written`; "" if no near year has it."""
    near = date.fromisoformat(written)
    days = filter(None, (day_in(f"{near.year + offset}{yearless[1:]}") for offset in (0, -1, 1)))
    return min(days, key=lambda day: abs(date.fromisoformat(day) - near), default="")
