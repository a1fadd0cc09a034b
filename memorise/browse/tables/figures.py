"""Reading a cell as a number, as people write one."""

import re
import unicodedata
from functools import cache
from math import isfinite
from typing import NamedTuple

from stages.common.rulebook import Rules

_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,14})")
_PARTS = re.compile(
    r"(?P<before>[^\d]{0,12}?)(?P<digits>[.,]?\d(?:[\d.,'’ ]{0,40}\d)?)"
    r"(?P<power>[eE][-+]?\d{1,3})?(?P<after>.{0,24})"
)
_SIGNS = str.maketrans("−–‒﹣－٫．٬，％（）", "-----..,,%()")
_AROUND = re.compile(r"([-+(]?) ?([^-+()]*?) ?([-+(]?)")
_BEHIND = re.compile(r"(?:[.,]-|\.)? ?(\)?) ?([^-()]*?) ?([-)]?)")  # "12.-" and "12." are 12
# Groups are of three digits or, in South Asia, of two before the last.
_WRITTEN = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0}'’ ]\d{{3}})+|[1-9]\d?(?:[{0}]\d\d)+[{0}]\d{{3}})(?:[{1}]\d+)?"
_WITH_POINT, _WITH_COMMA = re.compile(_WRITTEN.format(",", ".")), re.compile(_WRITTEN.format(".", ","))
_UNGROUP = str.maketrans("", "", ",'’ ")
_COMMA_TO_POINT = str.maketrans(",", ".", ".'’ ")


class Number(NamedTuple):
    """A cell's value under each convention; None under one that it breaks."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""
    is_identifier: bool = False  # it has leading zeros, or more digits than arithmetic keeps


class NumberReader:
    def __init__(self, rules: Rules) -> None:
        self._currencies, self._scales = rules["entities"]["currencies"], rules["entities"]["scales"]
        self._units, self._longest = set(rules["tables"]["units"]), rules["tables"]["longest_number"]
        self._money = {*self._currencies, *rules["tables"]["currencies"]}
        self._affixes = cache(self._read_affixes)

    def read(self, text: str) -> Number | None:
        if _PLAIN.fullmatch(text):
            return Number(value := float(text), value)
        parts = _PARTS.fullmatch(text if text.isascii() else ascii_digits(text).translate(_SIGNS))
        if not parts:
            return None
        before, digits, power, after = parts.groups("")
        if digits[0] == "." and before[-1:].isalpha():  # "Rs.500"
            digits = digits[1:]
        if not (affixes := self._affixes(before, after)):
            return None
        sign, scale, unit = affixes
        exponent = f"e{int(power[1:] or 0) + scale}"
        point = sign * float(digits.translate(_UNGROUP) + exponent) if _WITH_POINT.fullmatch(digits) else None
        comma = None
        if _WITH_COMMA.fullmatch(digits):
            comma = sign * float(digits.translate(_COMMA_TO_POINT) + exponent)
        if (point is None and comma is None) or not isfinite(point or comma or 0):
            return None
        is_code = digits.isdigit() and ((digits[0] == "0" and len(digits) > 1) or len(digits) > self._longest)
        return Number(point, comma, unit, is_code and not unit)

    def same_unit(self, unit: str) -> str:
        """One spelling for "$" and "USD"."""
        return str(self._currencies.get(unit, unit))

    def _read_affixes(self, before: str, after: str) -> tuple[int, int, str] | None:
        """The sign, the power of ten and the unit that stand around the digits."""
        left, right = _AROUND.fullmatch(before.strip()), _BEHIND.fullmatch(after.strip())
        if not left or not right:
            return None
        marks = left[1] + left[3] + right[1] + right[3]
        prefix, suffix, scale = left[2].rstrip("."), right[2].rstrip("."), 0
        first, _, rest = suffix.partition(" ")
        if first in self._scales and (prefix or rest or len(first) > 1):  # alone, "5m" may be metres
            scale, suffix = self._scales[first], rest
        if marks not in ("", "+", "-", "()") or (prefix and not self._is_currency(prefix)):
            return None
        if suffix and not (suffix in self._units or self._is_currency(suffix)):
            return None
        return -1 if marks in ("-", "()") else 1, scale, suffix or prefix

    def _is_currency(self, unit: str) -> bool:
        return unit in self._money or (len(unit) == 1 and unicodedata.category(unit) == "Sc")


def ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)
