"""What must never be summarised away: dates, numbers, names, paths and URLs."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from memorise.notes.matching.word_lists import WordLists
from stages.common.text.dates import MONTHS, find_dates, find_days
from stages.common.text.words import fold, words

URL = re.compile(r"\b(?:https?|ftp|ssh|file)://[^\s<>`\"')\]]+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_PATH = re.compile(r"(?<![\w@~./\\-])[\w@~.-]*[./\\][\w@~./\\-]*")
_NUMBER = re.compile(r"(?:(?<![\w)%-])[-+−<>≤≥$€£¥₹৳])?(?<![^\W_a-zA-Z\u0e00-\U0003ffff])\d+(?:[.,:]\d+)*")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_WORD = re.compile(r"`[^`\n]+`|[^\W\d_]\w*(?:\+\+|#)?|[.!?:\n]")


class Details(NamedTuple):
    """A text's details, normalised so that "Feb 10, 2026" is "2026-02-10", and "1,000" is "1000"."""

    dates: frozenset[str]
    numbers: frozenset[str]
    paths: frozenset[str]  # and URLs
    names: frozenset[str]
    openers: frozenset[str]  # capitalised at the start of a sentence: perhaps names
    words: frozenset[str]  # every word, since a name may stand elsewhere without its capital

    def missing_from(self, other: "Details") -> list[str]:
        return self.less(other).values()

    @property
    def is_empty(self) -> bool:
        return not (self.dates or self.numbers or self.paths or self.names or self.openers)

    def values(self) -> list[str]:
        return sorted(self.dates | self.numbers | self.paths | self.names | self.openers)

    def less(self, other: "Details") -> "Details":
        """What `other` does not hold."""
        numbers = self.missing_numbers(other)
        return self._replace(
            dates=self.dates & numbers,
            numbers=self.numbers & numbers,
            paths=self.paths - other.paths,
            names=self.names - other.words,
            openers=self.openers - other.words,
        )

    def missing_numbers(self, other: "Details") -> set[str]:
        """The numbers and dates that `other` lacks. 2026-02-10 covers February 2026 and "10 February"."""
        dates, numbers = self.dates - other.dates, self.numbers - other.numbers
        if not (dates or numbers):
            return set()
        implied = {part for date in other.dates for part in (date[:4], date[:7], f"-{date[4:]}")}
        return set((dates | numbers) - implied)


def details_of(text: str, lists: WordLists) -> Details:
    prose, paths = without_paths(text, lists)
    spoken = words(prose)  # a word within a path stands for no name
    dates: set[str] = set()
    numbers: set[str] = set()
    if _NUMBER.search(prose):
        prose, dates = _without_dates(prose, lists.day_first)
        numbers = {_THOUSANDS.sub("", fold(number)) for number in _NUMBER.findall(prose)}
    numbers.update(lists.numbers[word] for word in lists.numbers.keys() & words(prose))
    names, openers = _names(prose, lists)
    every = names.union(openers, spoken)  # "8Ball" is one word, and holds the name "Ball"
    return Details(frozenset(dates), frozenset(numbers), frozenset(paths), names, openers, every)


def without_paths(text: str, lists: WordLists) -> tuple[str, set[str]]:
    """The prose; and the paths, URLs and mail addresses."""
    paths = {url.rstrip(".,;:!?") for url in URL.findall(text)} if "://" in text or "@" in text else set()

    def take_path(match: re.Match[str]) -> str:
        path = match[0].rstrip(".")
        if not _is_path(match, lists):
            return match[0]
        paths.add(path)
        return match[0][len(path) :] or " "

    return _PATH.sub(take_path, URL.sub(" ", text) if paths else text), paths


def _is_path(match: re.Match[str], lists: WordLists) -> bool:
    """Whether a token of prose is surely a path, unlike "and/or" or "10.3"."""
    token = match[0].rstrip(".")
    stem, _, ending = token.rpartition(".")
    if stem and ending in lists.file_endings:
        return True
    rooted = token.startswith(("/", "./", "../", "~/", "\\\\")) or token.endswith("/")
    quoted = "/" in token and match.string[match.start() - 1 : match.start()] == "`"
    return (rooted or quoted) and any(map(str.isalpha, token))


def joined(parts: Iterable[Details]) -> Details:
    fields: list[set[str]] = [set() for _ in Details._fields]
    for part in parts:
        for field, values in zip(fields, part, strict=True):
            field |= values
    return Details(*map(frozenset, fields))


def _without_dates(text: str, day_first: bool) -> tuple[str, set[str]]:
    found = find_dates(text, years=False, day_first=day_first)
    if not MONTHS.keys().isdisjoint(words(text)):
        found = sorted(found + find_days(text))
    pieces, position = [], 0
    for date in found:
        pieces.append(text[position : date.start])
        position = max(position, date.end)
    return " ".join([*pieces, text[position:]]), {date.iso for date in found}


def _names(text: str, lists: WordLists) -> tuple[frozenset[str], frozenset[str]]:
    names: set[str] = set()
    openers: set[str] = set()
    opening = True
    for token in _WORD.findall(text):
        if token[0] == "`" or "_" in token or any(map(str.isupper, token[1:])):
            names.update(word for word in words(token) if not word.isdigit())
        elif token[0].isupper() and (word := fold(token).rstrip("+#")) not in lists.stop:
            if word in lists.titles:
                continue
            if not opening:
                names.update(words(word))
            elif not lists.is_ordinary(word):
                openers.update(words(word))
        opening = token in ".!?:\n"
    return frozenset(names), frozenset(openers)
