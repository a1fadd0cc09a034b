"""The dates, times and durations among spreadsheet number formats. Names are in English."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

_MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December",
)  # fmt: skip
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DATE_CODE = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p", re.IGNORECASE)
_DAY_ZERO = datetime(1899, 12, 30)
_DAYS_TO_1904 = 1462
_FIRST_DAY, _LAST_DAY = -693593, 2958465  # of the years 1 and 9999
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def is_date_code(token: str) -> bool:
    return bool(_DATE_CODE.fullmatch(token))


def serial(moment: datetime, from_1904: bool) -> float:
    """The number that a workbook stores for a date."""
    days = (moment.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
    return days - _DAYS_TO_1904 if from_1904 else days - (1 <= days < 61)


def date_formatter(
    tokens: list[str], literal: Callable[[str], str], from_1904: bool
) -> Callable[[float], str]:
    """The function that shows a number of days in this format, or "" when it is past the calendar."""
    codes = _codes(tokens)
    twelve_hours = "am/pm" in codes or "a/p" in codes
    decimals = min(codes.count("0"), 3)

    def show(days: float) -> str:
        # Excel takes 1900 for a leap year, so its first two months are a day off.
        offset = _DAYS_TO_1904 if from_1904 else int(0 <= days < 60)
        if not _FIRST_DAY <= days + offset < _LAST_DAY + 0.99999:
            return ""
        seconds, fraction = divmod(round(days * 86400 * 10**decimals), 10**decimals)
        moment = _DAY_ZERO + timedelta(days=offset, seconds=seconds)
        digits = iter(str(fraction).zfill(decimals))
        parts = []
        for token, code in zip(tokens, codes, strict=True):
            if code == "0":
                parts.append(next(digits, "0"))
            elif code.startswith("["):
                parts.append(str(seconds // _SECONDS[code[1]]).zfill(len(code) - 2))
            elif token.strip("gG"):  # the name of a Japanese era is left out, as the year is the common one
                parts.append(_part(code, moment, twelve_hours) if code else literal(token))
        return "".join(parts)

    return show


def _codes(tokens: list[str]) -> list[str]:
    """Each token in lower case, or "" for text. An "m" that means minutes becomes "n"."""
    codes = [token.lower() if is_date_code(token) or token in ("0", "e", "ee") else "" for token in tokens]
    places = [index for index, code in enumerate(codes) if code]
    units = ["", *(codes[index].lstrip("[")[0] for index in places), ""]
    for index, before, after in zip(places, units, units[2:], strict=False):
        if codes[index] in ("m", "mm") and (before == "h" or after == "s"):
            codes[index] = codes[index].replace("m", "n")
    return codes


def _part(code: str, moment: datetime, twelve_hours: bool) -> str:
    unit, length = code[0], len(code)
    if unit == "a":
        return code.upper().split("/")[moment.hour >= 12]
    if unit in "ye":
        return f"{moment.year % 100:02}" if code in ("y", "yy") else str(moment.year)
    if unit in "md" and length > 2:
        name = _MONTHS[moment.month - 1] if unit == "m" else _DAYS[moment.weekday()]
        return name[:3] if length == 3 else name[0] if code == "mmmmm" else name
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    value = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}[unit]
    return str(value).zfill(min(length, 2))
