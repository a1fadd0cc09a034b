"""A question's text is parsed here, once. Nothing in the result depends on which memory is asked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stages.common.errors import UsageError
from stages.common.text.dates import find_dates, find_days
from stages.common.text.words import words
from stages.index.terms import split_years

_MOST_WORDINGS = 16


class Query(NamedTuple):
    words: list[str]  # folded, in order
    proper: set[str]  # the words that are capitalised as names are
    not_stop_words: set[str]  # acronyms, and names that look like stop words: "the WHO", "in May"
    phrases: list[list[str]]  # the whole query, what is quoted, and what is joined as in Signed-off-by
    dates: dict[bool, list[tuple[str, list[str]]]]  # by `day_first`: in ISO form, with their words
    is_ascii: bool
    also: Sequence["Query"] = ()  # other wordings of it, or translations


def parse_query(text: str, also: Sequence[str] = ()) -> Query:
    if len(also) > _MOST_WORDINGS:
        raise UsageError(
            f"also: {len(also)} wordings are too many. Give {_MOST_WORDINGS} at most; three do well."
        )
    others = [other for other in map(parse_query, dict.fromkeys(also)) if other.words]
    found = split_years(words(text))
    runs = [*re.findall(r'["“][^"“”]{1,200}["”]', text), *(run for run in text.split() if not run.isalnum())]
    phrases = [found, *(words(run) for run in runs if re.search(r"\w[-_./ ]\w", run))]
    spelt = {day_first: _dates(text, day_first) for day_first in (True, False)}
    return Query(found, _proper(text), _not_stop_words(text), phrases, spelt, text.isascii(), others)


def _dates(text: str, day_first: bool) -> list[tuple[str, list[str]]]:
    if not any(map(str.isdigit, text)):
        return []
    dates = find_dates(text, years=False, day_first=day_first) + find_days(text)
    return [(date.iso, words(text[date.start : date.end])) for date in dates]


def _proper(text: str) -> set[str]:
    if text.isupper() or text.istitle():
        return set()
    names = [word for word in re.findall(r"(?<=[^.?!] )\w+", text) if word[0].isupper()]
    return set(
        words(" ".join(names + re.findall(r"\b[A-Z]+[a-z]+[A-Z][A-Za-z]*", text)))
    )  # also as in PagePal


def _not_stop_words(text: str) -> set[str]:
    names = [] if text.isupper() else re.findall(r"\b[A-Z]{2,}\b|(?<=\w )(?:May|Will)\b", text)
    return {name.lower() for name in names} - {"and", "or", "not"}
