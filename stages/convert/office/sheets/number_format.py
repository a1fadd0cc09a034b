"""Spreadsheet number formats: from a code such as `#,##0.00;(#,##0.00)` and a number to what a cell shows."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from stages.convert.office.sheets.date_format import date_formatter, is_date_code

Formatter: TypeAlias = Callable[[float], str]

_LONGEST_CODE = 255  # Excel's own limit
_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].?|\[[^\]]*\]|general|am/pm|a/p|e[+-]|([ymdhsebg])\1*|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
    "<>": operator.ne,
}  # fmt: skip
_SYSTEM_FORMATS = {"[$-f800]": "dddd, mmmm d, yyyy", "[$-x-sysdate]": "dddd, mmmm d, yyyy"}
_COLOUR = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=2000, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    show: Formatter
    condition: Callable[[float], bool] | None
    is_calendar: bool = False  # so a negative number is a day before 1900
    needs_sign: bool = False  # only its colour tells it from the section for positive numbers


def general(value: float) -> str:
    """The format "General", in a column wide enough for it."""
    if abs(value) < 1e15 and value == int(value):
        return str(int(value))
    return f"{value:.{15 if abs(value) >= 1e6 else 11}g}".upper()


@lru_cache(maxsize=1024)
def formatter(code: str, from_1904: bool = False) -> Formatter:
    """The function that shows numbers in this format. `from_1904` is the workbook's date system."""
    code = _SYSTEM_FORMATS.get(code.lower().partition("]")[0] + "]", code)
    if code.lower() in ("", "general", "@") or len(code) > _LONGEST_CODE:
        return _finite(general)
    groups = [tokens for tokens in _groups(code)[:3] if "@" not in tokens]
    sections = [_section(tokens, from_1904) for tokens in groups]
    if len(groups) > 1 and _COLOUR.search(code):
        for own, other in ((0, 1), (1, 0)):  # with a condition, either may be the one for negative numbers
            sections[own] = sections[own]._replace(
                needs_sign=_wording(groups[own]) <= _wording(groups[other])
            )
    return _finite(partial(_show, sections) if sections else general)


@lru_cache(maxsize=1024)
def around_text(code: str) -> tuple[str, str]:
    """What a format such as `"Room "@` shows before and after a cell's text."""
    tokens = _groups(code[:_LONGEST_CODE])[-1]
    if "@" not in tokens:
        return "", ""
    place = tokens.index("@")
    return "".join(map(_literal, tokens[:place])).lstrip(), "".join(
        map(_literal, tokens[place + 1 :])
    ).rstrip()


@lru_cache(maxsize=1024)
def shows_date(code: str) -> bool:
    return any(is_date_code(token) for tokens in _groups(code[:_LONGEST_CODE]) for token in tokens)


def _groups(code: str) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.finditer(code):
        if token[0] == ";":
            groups.append([])
        else:
            groups[-1].append(token[0])
    return groups


def _wording(tokens: list[str]) -> set[str]:
    """The characters that a section shows beside its number, less the currency."""
    shown = "".join(_literal(token) for token in tokens if token.lower() != "general")
    return {mark for mark in shown if mark not in "0#?., " and unicodedata.category(mark) != "Sc"}


def _finite(show: Formatter) -> Formatter:
    return lambda value: show(value) if math.isfinite(value) else "#NUM!"


def _show(sections: list[_Section], value: float) -> str:
    if sections[0].condition:
        chosen = next((each for each in sections if not each.condition or each.condition(value)), None)
        if chosen is None:
            return general(value)
        signed = chosen.condition is None or chosen.condition(0)
    else:
        index = 1 if value < 0 else 2 if value == 0 else 0
        chosen, signed = (sections[index], False) if index < len(sections) else (sections[0], True)
    text = " ".join(chosen.show(value if chosen.is_calendar else abs(value)).split())
    signed = (signed or chosen.needs_sign) and not chosen.is_calendar
    return f"-{text}" if signed and value < 0 and re.search("[1-9]", text) else text


def _section(tokens: list[str], from_1904: bool) -> _Section:
    condition = None
    for token in tokens:
        if match := _CONDITION.fullmatch(token):
            condition = partial(_compare, _COMPARISONS[match[1]], float(match[2]))
    if any(token.lower() == "general" for token in tokens):
        return _Section(partial(_general_among, tokens), condition)
    if any(map(is_date_code, tokens)):
        show = date_formatter(tokens, _literal, from_1904)
        is_calendar = any(token[0] in "yYdD" for token in tokens)
        return _Section(lambda value: show(value) or general(value), condition, is_calendar)
    return _Section(_number_formatter(tokens), condition)


def _compare(comparison: Callable[[float, float], bool], limit: float, value: float) -> bool:
    return comparison(value, limit)


def _general_among(tokens: list[str], value: float) -> str:
    return "".join(general(value) if token.lower() == "general" else _literal(token) for token in tokens)


@lru_cache(maxsize=1024)
def _literal(token: str) -> str:
    """What a token shows when it is no placeholder: quoted text, a currency, or nothing for a colour."""
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token.strip('"'), "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _number_formatter(tokens: list[str]) -> Formatter:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        text = "".join(map(_literal, tokens))
        return lambda _: text
    if "/" in tokens[places[0] :]:
        return partial(_fraction, tokens)
    for index, token in enumerate(tokens):
        if token.lower() in ("e+", "e-"):
            return partial(_scientific, _Decimal(tokens[:index]), token, tokens[index + 1 :])
    return _Decimal(tokens).show


class _Decimal:
    """Digits around a decimal point, with any text among them."""

    def __init__(self, tokens: list[str]) -> None:
        self.shift = 2 * tokens.count("%")
        self.grouped = False
        kept: list[str] = []
        for index, token in enumerate(tokens):
            if token != "," or not kept or kept[-1] not in (*_DIGITS, "."):
                kept.append(token)
            elif tokens[index + 1 : index + 2] and tokens[index + 1] in _DIGITS:
                self.grouped = True
            else:
                self.shift -= 3  # a comma after the digits means thousands
        point = kept.index(".") if "." in kept else len(kept)
        self.whole, self.fraction = kept[:point], kept[point + 1 :]
        self.width = sum(token in _DIGITS for token in self.whole)
        self.step = Decimal(1).scaleb(-sum(token in _DIGITS for token in self.fraction))
        # Most formats are one unbroken number, which Python can show by itself.
        shape = "".join(token if token in (*_DIGITS, ".") else " " for token in kept)
        plain = re.fullmatch(r"( *)#*0(?:\.0+)?( *)", shape)
        self.is_plain = bool(plain)
        self.before = "".join(map(_literal, kept[: plain.end(1)])) if plain else ""
        self.after = "".join(map(_literal, kept[plain.start(2) :])) if plain else ""

    def rounded(self, value: float) -> Decimal:
        return Decimal(f"{value:.15g}").scaleb(self.shift).quantize(self.step, context=_EXACT)

    def show(self, value: float) -> str:
        if self.is_plain:
            return self.before + format(self.rounded(value), ",f" if self.grouped else "f") + self.after
        whole, _, fraction = f"{self.rounded(value):f}".partition(".")
        text = _fill_leftwards(self.whole, whole.lstrip("0"), self.grouped)
        digits = iter(fraction.rstrip("0"))
        after = "".join(
            next(digits, "0" * (token == "0")) if token in _DIGITS else _literal(token)
            for token in self.fraction
        )
        return f"{text}.{after}" if fraction.strip("0") or "0" in self.fraction else text + after


def _fill_leftwards(tokens: list[str], digits: str, grouped: bool = False) -> str:
    """Put digits into the placeholders from the right. The leftmost takes all that remain."""
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    parts = ["" if token in _DIGITS else _literal(token) for token in tokens]
    if not places:
        return "".join(parts) + digits
    digits = digits.zfill(sum(tokens[index] == "0" for index in places))
    if grouped:
        digits = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
    else:
        for index in reversed(places[1:]):
            digits, parts[index] = digits[:-1], digits[-1:]
    parts[places[0]] = digits
    return "".join(parts)


def _scientific(mantissa: _Decimal, sign: str, tokens: list[str], value: float) -> str:
    step = max(mantissa.width, 1)
    exact = Decimal(f"{value:.15g}")
    exponent = exact.adjusted() // step * step if value else 0
    if mantissa.rounded(float(exact.scaleb(-exponent))) >= 10**step:
        exponent += step
    shown_sign = "-" if exponent < 0 else sign[1].strip("-")
    digits = _fill_leftwards(tokens, str(abs(exponent)))
    return mantissa.show(float(exact.scaleb(-exponent))) + sign[0] + shown_sign + digits


def _fraction(tokens: list[str], value: float) -> str:
    shape = "".join(token if len(token) == 1 else " " for token in tokens)  # a character for each token
    match = re.search(r"([#0?][#0?,]*[^#0?/]+)?[#0?]+ */ *([1-9][0-9]*|[#0?]+)", shape)
    if not match:
        return general(value)
    if match[2][0] in _DIGITS:
        nearest = Fraction(value).limit_denominator(10 ** len(match[2]) - 1)
        numerator, denominator = nearest.numerator, nearest.denominator
    else:
        denominator = int(match[2])
        numerator = round(Fraction(value) * denominator)
    whole, numerator = divmod(numerator, denominator) if match[1] else (0, numerator)
    text = f"{whole or ''} {numerator}/{denominator}".strip() if numerator else str(whole)
    before, after = tokens[: match.start()], tokens[match.end() :]
    return "".join(map(_literal, before)) + text + "".join(map(_literal, after))
