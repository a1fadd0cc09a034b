"""Reading a cell as a date, perhaps with a time of day."""

import re
from functools import lru_cache

from memorise.browse.tables.figures import ascii_digits
from stages.common.text.dates import MONTHS, find_dates, iso_date

_ISO = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d))?")
_TIME = re.compile(
    r"(?:T|,? )(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(?:([AaPp])\.?[Mm]\.?)? ?(Z|UTC|[-+]\d\d:\d\d)?$"
)
_SHORT_YEAR = re.compile(r"(\d\d?)[- ]([^\W\d]{3,9})[- ](\d\d)|(\d\d)[-.](\d\d)[-.](\d\d)")
_WEEKDAY = re.compile(r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?,? ")
_LONGEST = 48  # characters


def read_date(text: str) -> tuple[str, str] | None:
    """The cell in ISO 8601, read with the day first and with the month first; "" where one cannot be."""
    if len(text) > _LONGEST:
        return None
    text, clock = ascii_digits(text), ""
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] in "Pp") if time[4] else int(time[1])
        if hour > 23 or int(time[2]) > 59:
            return None
        zone = (time[5] or "").replace("UTC", "Z")
        text, clock = text[: time.start()], f" {hour:02}:{time[2]}{time[3] or ''}{zone}"
    days = _read_day(text)
    return (days[0] and days[0] + clock, days[1] and days[1] + clock) if days else None


def is_season(text: str) -> bool:
    """Such as 2010-11."""
    iso = _ISO.fullmatch(text)
    return bool(iso and not iso[3] and int(iso[2]) == (int(iso[1]) + 1) % 100)


@lru_cache(4096)
def _read_day(text: str) -> tuple[str, str] | None:
    if iso := _ISO.fullmatch(text):
        day = iso_date(int(iso[1]), int(iso[2]), int(iso[3]) if iso[3] else None)
        return (day, day) if day else None
    if weekday := _WEEKDAY.match(text):
        text = text[weekday.end() :]
    if short := _SHORT_YEAR.fullmatch(text):
        if short[1]:
            day = _whole(f"{short[1]}/{MONTHS.get(short[2].lower(), 0)}/{short[3]}", True)
            return (day, day) if day else None
        text = "/".join(short.groups()[3:])
    day_first, month_first = _whole(text, True), _whole(text, False)
    if not day_first:
        return None
    if day_first == month_first and (numeric := re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", text)):
        first, second = int(numeric[1]), int(numeric[2])
        return day_first * (second <= 12), day_first * (first <= 12)
    return day_first, month_first


def _whole(text: str, day_first: bool) -> str:
    dates = find_dates(text, years=False, day_first=day_first)
    return dates[0].iso if dates and (dates[0].start, dates[0].end) == (0, len(text)) else ""
