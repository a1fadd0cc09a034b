"""Which entries a question is put to: by their dates and tags, and by a day that the question names."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from memorise.notes.entries.dating import also_noted
from memorise.notes.finding.indexing import Index, Place, Placed
from memorise.notes.finding.tagging import Tagger
from memorise.notes.matching.word_lists import any_of, word_set
from memorise.notes.notebook import Notebook
from stages.common.text.dates import find_dates, find_days
from stages.common.text.languages import ENGLISH, stop_words
from stages.common.text.words import words


class Narrowing(NamedTuple):
    """An entry must lie in the period, and have one of the tags."""

    since: str | None = None
    until: str | None = None
    tags: Sequence[str] = ()

    def places(self, index: Index, named: Callable[[str], bool] | None = None) -> list[Place] | None:
        """The entries that pass, on a day that is also `named`. None if nothing is filtered."""
        from memorise.query.filters import Filters

        if not (any(self) or named):
            return None
        period, tagger = Filters(since=self.since, until=self.until), Tagger(index.book)
        wanted = {tag.strip().lstrip("#").casefold() for tag in self.tags}

        def passes(placed: Placed) -> bool:
            days = [*filter(None, (placed.date, placed.written)), *also_noted(placed.entry)] or [""]
            if not any(period.in_period(day) and (not named or named(day)) for day in days):
                return False
            return not wanted or not wanted.isdisjoint(tagger.tags(placed.entry, placed.kind).names)

        return [place for place in index.places() if passes(index.at(place))]


class Period(NamedTuple):
    holds: Callable[[str], bool]  # of a day
    rest: str  # the question without it
    is_all_it_asks: bool  # as in "What did we do on March 8?"


def named_period(query: str, book: Notebook) -> Period | None:
    """The days or months in a question, or its "yesterday" or the like. "March 8" is that day of any year."""
    settings, rest = book.settings["search"], query
    dates = find_dates(query, years=False) or find_days(query)
    days = [date.iso for date in dates]
    for date in dates:
        rest = rest.replace(query[date.start : date.end], " ")
    for phrase, (first, last) in settings["days_ago"].items():
        rest, said = any_of([rf"\b{phrase}\b"]).subn(" ", rest)
        if said:
            days += [str(book.now.date() - timedelta(ago)) for ago in range(last, first + 1)]
    if not days:
        return None

    def holds(day: str) -> bool:
        return any(day.startswith(named) or (named[0] == "-" and day[4:] == named[1:]) for named in days)

    idle = stop_words(ENGLISH, book.rules) | word_set(settings["asks_for_a_day"])
    return Period(holds, rest, idle.issuperset(words(rest)))
