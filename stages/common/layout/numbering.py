"""The numbers of sections and clauses, such as "ARTICLE IV", "Item 7A." and "5.3", and their order."""

import re
from functools import cache

from stages.common.layout.model import Measures, Number

ROMAN, LETTER = "I", "A"  # the series of "IV." and of "B."; that of "4." and "4.1" is ""
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_FIGURES = r"\d{1,2}(?:\.\d{1,3}){0,4}"
_WORD_STARTS = r"(?=[^\W\d_]|[\[“\"‘'])"


@cache
def _pattern(words: tuple[str, ...], spelt: tuple[str, ...]) -> re.Pattern[str]:
    value = rf"{_FIGURES}[A-D]?|[IVXL]{{1,7}}|[A-Z]|(?i:{'|'.join(spelt)})"
    named = rf"((?i:{'|'.join(words)})) ?\b({value})(?:\.?$|(?: ?[.:–—]| -)? +|[.:–—])"
    bare = rf"({_FIGURES}(?:\.? +|\.(?=[A-Z][a-z]))|(?:[IVX]{{1,6}}|[A-Z])\. +){_WORD_STARTS}"
    return re.compile(f"{named}|{bare}")


def number_of(text: str, measures: Measures) -> Number | None:
    """The number that `text` starts with, unless it only refers to one: "Section 2 of the lease"."""
    if text[:1].islower():
        return None
    match = _pattern(measures.section_words, measures.spelt_numbers).match(text)
    if not match or text[match.end() : match.end() + 1].islower():
        return None
    word, value = (match[1] or "").lower(), match[2] or match[3].rstrip(". ")
    if word and text.startswith(("(", *"0123456789"), match.end()):
        return None
    if value[0].isdigit():
        parts: list[float] = [int(part) for part in value.rstrip("ABCD").split(".")]
        parts[-1] += _place(value[-1]) / 100 if value[-1].isalpha() else 0
        return Number(word, tuple(parts), match.end())
    if value.lower() in measures.spelt_numbers:
        return Number(word, (measures.spelt_numbers.index(value.lower()) + 1,), match.end())
    if value[0] in "IVX" or len(value) > 1:
        digits = [_ROMAN[digit] for digit in value]
        total = sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))
        return Number(word or ROMAN, (total,), match.end())
    return Number(word or LETTER, (_place(value),), match.end())


def _place(letter: str) -> int:
    return ord(letter) - ord("A") + 1


def is_clause(number: Number | None) -> bool:
    """Whether it could not be the number of an item in a plain list."""
    return number is not None and (len(number.parts) > 1 or number.series not in ("", ROMAN, LETTER))


def are_related(one: Number, other: Number, measures: Measures) -> bool:
    """Whether they count the same thing, as "ARTICLE V" and "Section 5.1" do."""
    if len(one.parts) == len(other.parts) == 1:
        return one.series == other.series
    return one.series == other.series or all(
        number.series in ("", ROMAN, *measures.clause_words) for number in (one, other)
    )


def holds(outer: Number, inner: Number) -> bool:
    return len(outer.parts) < len(inner.parts) and inner.parts[: len(outer.parts)] == outer.parts


def comes_next(before: Number, after: Number) -> bool:
    """Whether `after` may follow `before`, as 5.3.1, 5.4 and 6.1 follow 5.3. One may be missing."""
    for depth, (old, new) in enumerate(zip((*before.parts, 0), after.parts, strict=False)):
        if old != new:
            return 0 < new - old <= 2 and all(part <= 1 for part in after.parts[depth + 1 :])
    return False
