"""A question's text is parsed here, once. Nothing in the result depends on which memory is asked."""

import re
from typing import NamedTuple

from stages.common.text.dates import find_dates, find_days
from stages.common.text.words import words
from stages.index.terms import split_years


class Query(NamedTuple):
    words: list[str]  # folded, in order
    proper: set[str]  # the words that are capitalised as names are
    not_stop_words: set[str]  # names that look like stop words: "the WHO", "IT staff", "in May"
    phrases: list[list[str]]  # the whole query, what is quoted, and what is joined as in Signed-off-by
    dates: list[tuple[str, list[str]]]  # each in ISO form, with the words that spell it
    is_ascii: bool


def parse_query(text: str) -> Query:
    found = split_years(words(text))
    runs = [*re.findall(r'["“][^"“”]{1,200}["”]', text), *(run for run in text.split() if not run.isalnum())]
    phrases = [found, *(words(run) for run in runs if re.search(r"\w[-_./ ]\w", run))]
    dates = find_dates(text, years=False) + find_days(text) if any(map(str.isdigit, text)) else []
    spelt = [(date.iso, words(text[date.start : date.end])) for date in dates]
    return Query(found, _proper(text), _not_stop_words(text), phrases, spelt, text.isascii())


def _proper(text: str) -> set[str]:
    if text.isupper() or text.istitle():
        return set()
    return set(words(" ".join(word for word in re.findall(r"(?<=[^.?!] )\w+", text) if word[0].isupper())))


def _not_stop_words(text: str) -> set[str]:
    names = [] if text.isupper() else re.findall(r"\b[A-Z]{2,}\b|(?<=\w )(?:May|Will)\b", text)
    return {name.lower() for name in names} - {"and", "or", "not"}
