"""A question about one year must not take another year's figure for its answer."""

import re
from typing import NamedTuple

import numpy as np

from memorise.query.cautions.advice import advise
from memorise.query.hits import Passage
from memorise.query.reply import Hit, Reply
from memorise.query.terms.query_term import QueryTerm
from memorise.query.terms.question import Question
from stages.common.text.words import fold

_YEAR = r"(?<![\d$£€#])(?<!\d[.,])((?:19|20)\d\d)(?![\d%]|[.,]\d{3})"
_SPAN = _YEAR + r"(?: ?(?:[-–/]|to|through|until) ?((?:19|20)?\d\d)(?![\d/-]))?"
_FISCAL = r"\bfy ?['’]?(\d\d)\b"


class _Period(NamedTuple):
    """What a hit is of."""

    years: set[int]  # those that it names, or else its document's
    asked: set[int]  # the question's years that it may be about


def check_years(reply: Reply, cited: list[tuple[Hit, Passage]], question: Question) -> None:
    """Lower the score of rows of other years, and say so if the best hits miss a year that was asked about.

    `cited` are the hits from the memory that `question` was resolved in, the best first.
    """
    settings = cited[0][1].index.settings["years"]
    if not (asked := _asked_years(question, " ".join(settings["open_ended"]).split())):
        return
    named = _named_slots(question)
    cited = [(hit, passage) for hit, passage in cited if passage.slot in named] or cited
    subject = _subject(question, " ".join(settings["period_words"]).split())
    cited = [(hit, passage) for hit, passage in cited if _speaks_of(subject, passage)] or cited
    periods = [_period(hit, passage, asked, question) for hit, passage in cited]
    least = settings["leading"] * cited[0][0]["score"]
    leading = [period for period, (hit, _) in zip(periods, cited, strict=True) if hit["score"] >= least]
    is_answered = any(period.asked for period in leading)
    missing = asked.difference(*(period.asked for period in periods)) if is_answered else asked
    others = sorted(set().union(*(period.years for period in leading)) - asked)
    if missing and others:
        reply["missing_years"] = list(map(str, sorted(missing)))
        found = f"{others[0]} to {others[-1]}" if others[3:] else ", ".join(map(str, others))
        years = " or ".join(reply["missing_years"])
        advise(reply, f"The best passages are not about {years}, but {found}. Do not give them for {years}.")
    if is_answered:
        doubtful = [hit for period, (hit, _) in zip(periods, cited, strict=True) if not period.asked]
        doubtful = [hit for hit in doubtful if _column_years(hit)]
    elif doubtful := reply["hits"] if others else []:
        reply["low_confidence"] = True
    for hit in doubtful:
        hit["score"] = round(hit["score"] * settings["other_year"], 2)


def _asked_years(question: Question, open_ended: list[str]) -> set[int]:
    found = question.words
    asked = [word for before, word in zip(["", *found], found, strict=False) if before not in open_ended]
    return _years_in(", ".join(word for word in asked if not word.isalpha()))


def _named_slots(question: Question) -> set[int]:
    """The documents that have one of the question's names, such as a company's, in their title or path."""
    names = (term for term in question.terms if (term.proper or not term.place) and term.word.isalpha())
    return {slot for term in names for slot in term.named.tolist()}


def _subject(question: Question, period_words: list[str]) -> list[QueryTerm]:
    """The terms that say what is asked, rather than of whom or for when."""
    return [
        term
        for term in question.terms
        if not term.asked or (term.place >= 0 and term.emphasis == 1 and not term.proper)
        if term.word not in period_words and not _years_in(term.word)
    ]


def _speaks_of(subject: list[QueryTerm], passage: Passage) -> bool:
    """Whether a term is in it, beside it or in its heading. A mere mention of the year answers nothing."""
    heading = passage.first - passage.index.units.value("heading", passage.first)
    units = np.array([heading, *range(passage.first - 1, passage.last + 2)])
    return any(np.isin(units, term.units).any() for term in subject if passage.slot not in term.named)


def _period(hit: Hit, passage: Passage, asked: set[int], question: Question) -> _Period:
    """A row is of the years that its table names. Prose is also of those on its page, or its document's."""
    own = _years_in(hit["text"])
    if columns := _column_years(hit):
        return _Period(columns, asked & (columns | own))
    index = passage.index
    dated = _years_in(index.dates[passage.slot][:4])
    part = index.places.part[passage.first]
    around = [term.word for term in question.terms if part in term.parts or passage.slot in term.named]
    nearby = _years_in(", ".join([*around, hit["heading"], hit["locator"] or ""]))
    return _Period(own or dated, asked & (own | dated | nearby))


def _column_years(hit: Hit) -> set[int]:
    """A passage that starts at the top of its table has the header as its first line."""
    top = hit["text"].partition("\n")[0] if "|" in hit["text"] and "\n" in hit["text"] else ""
    return _years_in(hit.get("header", top)) or _years_in(hit.get("caption", ""))


def _years_in(text: str) -> set[int]:
    """With FY23 as 2023, and all the years of 2019-2021 or 2022/23."""
    if not any(map(str.isdigit, text)):
        return set()
    text = fold(text)
    years = {2000 + int(short) for short in re.findall(_FISCAL, text)}
    for first, last in re.findall(_SPAN, text):
        end = int(first[: -len(last)] + last) if last else 0
        is_span = len(last) == len(first) or end == int(first) + 1  # 2003-09 is a month
        years.update([int(first), *([end, *range(int(first), end)] if is_span else ())])
    return years
