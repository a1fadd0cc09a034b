"""Finding dates in text, and writing them the ISO way: "2023", "2023-05" or "2023-05-08".

A less exact date is a prefix of the dates within it, so `startswith` tests containment.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

# English, Bengali, then Spanish, German, French, Italian, Portuguese and Russian.
_MONTH_NAMES = (
    "january jan জানুয়ারি জানুয়ারী enero januar janvier gennaio janeiro января",
    "february feb ফেব্রুয়ারি ফেব্রুয়ারী febrero februar février febbraio fevereiro февраля",
    "march mar মার্চ marzo märz mars março марта",
    "april apr এপ্রিল abril avril aprile апреля",
    "may মে mayo mai maggio maio мая",
    "june jun জুন junio juni juin giugno junho июня",
    "july jul জুলাই julio juli juillet luglio julho июля",
    "august aug আগস্ট আগষ্ট agosto août августа",
    "september sep sept সেপ্টেম্বর septiembre septembre settembre setembro сентября",
    "october oct অক্টোবর octubre oktober octobre ottobre outubro октября",
    "november nov নভেম্বর noviembre novembre novembro ноября",
    "december dec ডিসেম্বর diciembre dezember décembre dicembre dezembro декабря",
)
MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    # Bengali "ya" is written as one code point or as two.
    for spelling in (name.replace("\u09df", "\u09af\u09bc"), name.replace("\u09af\u09bc", "\u09df"))
}
_DAYS_IN = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_LOOK_BACK = 32  # characters; enough for "28th day of September, "
_CACHED_DAYS = 10_000  # a table repeats its dates
_PIVOT = 50  # a two-digit year below this is in the 2000s

_WORD = r"([^\W\d_][^\s!-@\[-`{-~“”‘’।০-৯]{1,11})\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th|er|লা|রা|ঠা|ই|শে)?"
_BENGALI_MONTHS = "|".join(name for name in MONTHS if name > "ঀ")
_PATTERNS = {
    "year": r"[^\D03-9](?=\d{3})(?<![\dA-Za-z_$£€#+]\d)(?<!\d[.,:]\d)\d{3}(?!\d)",
    "year_first": r"([-/.])(\d\d?)\1(\d\d?)(?!\d)|-(\d\d)(?![\d-])| ?年 ?(?:(\d\d?) ?月(?: ?(\d\d?) ?日)?)?",
    "year_first_bengali": rf" সালের (?:{_DAY} )?({_BENGALI_MONTHS})(?:র|ের|তে|ে)?(?![ঀ-৿])",
    "day_month": rf"(?<![\w.,:]){_DAY}\.?(?:\s+(?:(?:day\s+)?of|de))?[\s-]+{_WORD}(?:\s+de)?[\s,-]+$",
    "month_day": rf"(?<!\w){_WORD}\s+{_DAY}(?:\s?,\s*|\s+)$",
    "month": rf"(?<!\w){_WORD}(?:\s+(?:of|de))?[\s,-]+$",
    "numeric_clue": r"[./-]\d\d?(?:/\d\d|[.-]\d{4})",  # much quicker to rule out than the whole date
    "numeric": r"\d(?<![\w./-]\d)(\d?)(?:/(\d\d?)/(\d{4}|\d\d)|([.-])(\d\d?)\4(\d{4}))(?![\w/]|[.-]\d)",
    "not_a_year": r"[^\W年년]|[.,:/]\d|\s?%",
    "yearless": rf"(?<![\w.,:]){_DAY}(?:\s+of)?\s+{_WORD}|(?<!\w){_WORD}\s+{_DAY}(?!\w|[.,:]\d)",
}


class Date(NamedTuple):
    start: int
    end: int
    iso: str


def find_dates(text: str, *, years: bool = True, day_first: bool = True) -> list[Date]:
    """The dates that name their year, in order. Digits of any script will do.

    With `years`, a lone number from 1000 to 2099 counts. `day_first` settles 03/04/2021; 25/04/2021 and
    04/25/2021 settle themselves.
    """
    found, taken = [], set()
    for match in _pattern("numeric").finditer(text) if _pattern("numeric_clue").search(text) else ():
        if date := _numeric(match, day_first):
            found.append(date)
            taken.add(date.end)
    for match in _pattern("year").finditer(text):
        if match.end() not in taken and 1000 <= int(match[0]) < 2100:
            date = _after_year(text, match) or _before_year(text, match)
            if not date and years and not _pattern("not_a_year").match(text, match.end()):
                date = Date(*match.span(), iso_date(int(match[0])))
            if date:
                found.append(date)
    return sorted(found)


def find_days(text: str) -> list[Date]:
    """Days without a year, such as "8 May" or "May 8th", written "--05-08"."""
    dated = {place for date in find_dates(text, years=False) for place in range(date.start, date.end)}
    found, position = [], 0
    while match := _pattern("yearless").search(text, position):
        month = MONTHS.get((match[2] or match[3]).lower())
        iso = iso_date(2000, month, int(match[1] or match[4])) if month else ""
        if iso and match.start() not in dated:
            found.append(Date(match.start(), match.end(2) if match[2] else match.end(), f"-{iso[4:]}"))
        position = match.end() if iso else match.start() + 1
    return found


def _numeric(match: re.Match[str], day_first: bool) -> Date | None:
    first, second = int(match[0][0] + match[1]), int(match[2] or match[5])
    year = int(match[3] or match[6])
    if len(match[3] or match[6]) == 2:
        year += 2000 if year < _PIVOT else 1900
    day, month = (first, second) if day_first else (second, first)
    iso = iso_date(year, month, day) or iso_date(year, day, month)
    return Date(*match.span(), iso) if iso and 1000 <= year < 2100 else None


def _after_year(text: str, year: re.Match[str]) -> Date | None:
    if text.startswith(" সা", year.end()) and (
        match := _pattern("year_first_bengali").match(text, year.end())
    ):
        iso = iso_date(int(year[0]), MONTHS[match[2]], int(match[1]) if match[1] else None)
        return Date(year.start(), match.end(), iso) if iso else None
    match = _pattern("year_first").match(text, year.end())
    if not match:
        return None
    month, day = match[2] or match[4] or match[5], match[3] or match[6]
    if match[4] and int(match[4]) == int(year[0]) % 100 + 1:  # 2010-11 is a season
        return None
    iso = iso_date(int(year[0]), int(month) if month else None, int(day) if day else None)
    return Date(year.start(), match.end(), iso) if iso else None


def _before_year(text: str, year: re.Match[str]) -> Date | None:
    start = max(0, year.start() - _LOOK_BACK)
    for name, month_group, day_group in (("day_month", 2, 1), ("month_day", 1, 2), ("month", 1, 0)):
        match = _pattern(name).search(text, start, year.start())
        if match and (month := MONTHS.get(match[month_group].lower())):
            iso = iso_date(int(year[0]), month, int(match[day_group]) if day_group else None)
            if iso:
                return Date(match.start(), year.end(), iso)
    return None


@lru_cache(_CACHED_DAYS)
def iso_date(year: int, month: int | None = None, day: int | None = None) -> str:
    """The date's ISO form, or "" if the calendar has no such day."""
    if month is None:
        return f"{year:04}"
    if not 1 <= month <= 12:
        return ""
    if day is None:
        return f"{year:04}-{month:02}"
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    last = _DAYS_IN[month - 1] - (month == 2 and not leap)
    return f"{year:04}-{month:02}-{day:02}" if 1 <= day <= last else ""


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Compiled on first use: most questions hold no date."""
    return re.compile(_PATTERNS[name])
