"""The overview: as much of the summary as fits a few hundred tokens."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NotRequired, TypedDict

from memorise.store.memory import Memory
from stages.summarize.model import Quote, Summary, ThemeSummary

_PIECES = re.compile(r"[A-Z]{1,3}(?![a-z])|[A-Za-z][a-z]{0,6}|\d{1,3}|[!-/:-@\[-`{-~]{1,2}|[^\0-\x7f]")
_FIRST_SUBJECTS = 2  # a theme is shown with these at least
_FIRST_THEMES = 6


class BriefQuote(TypedDict):
    text: str
    doc: str


class BriefTheme(TypedDict):
    label: str
    documents: int
    subjects: list[str]
    quote: NotRequired[BriefQuote]


class Overview(TypedDict):
    documents: int
    synopsis: str
    quotes: list[BriefQuote]
    themes: list[BriefTheme]
    more_themes: int  # those left out; an export has them all


def overview_of(memory: Memory) -> Overview:
    summary, budget = (
        memory.output("summarize/summary", Summary),
        memory.rules["summarize"]["overview_tokens"],
    )
    overview: Overview = {
        "documents": len(memory.docs),
        "synopsis": "",
        "quotes": [],
        "themes": [],
        "more_themes": len(summary.themes),
    }
    kept = json.dumps(overview, ensure_ascii=False)
    for add in _additions(memory, summary):
        add(overview)
        grown = json.dumps(overview, ensure_ascii=False)
        if estimate_tokens(grown) <= budget:
            kept = grown
        else:
            overview = json.loads(kept)
    return overview


def estimate_tokens(text: str) -> int:
    """On the high side: short pieces of ASCII count one each, and so does every other character."""
    return len(_PIECES.findall(text))


def _additions(memory: Memory, summary: Summary) -> Iterator[Callable[[Overview], None]]:
    """Everything that might be shown, the most needed first."""
    themes = summary.themes[:24]
    quotes = [_brief(memory, quote) for quote in summary.quotes]
    yield from (partial(_add_fact, fact) for fact in summary.facts[:2])
    yield from (partial(_add_theme, theme, number) for number, theme in enumerate(themes[:_FIRST_THEMES]))
    yield from (partial(_add_fact, fact) for fact in summary.facts[2:])
    yield from (partial(_add_quote, quote) for quote in quotes[:1])
    for number, theme in list(enumerate(themes))[_FIRST_THEMES:]:
        yield partial(_add_theme, theme, number)
    for depth in range(_FIRST_SUBJECTS, 6):
        for number, theme in enumerate(themes):
            yield from (
                partial(_add_subject, subject, number) for subject in theme.subjects[depth : depth + 1]
            )
    for number, theme in enumerate(themes):
        yield from (partial(_add_theme_quote, _brief(memory, quote), number) for quote in theme.quotes[:1])


def _brief(memory: Memory, quote: Quote) -> BriefQuote:
    return {"text": quote.text, "doc": memory.docs[quote.document]}


def _add_fact(fact: str, overview: Overview) -> None:
    overview["synopsis"] = f"{overview['synopsis']} {fact}".lstrip()


def _add_quote(quote: BriefQuote, overview: Overview) -> None:
    overview["quotes"].append(quote)


def _add_theme(theme: ThemeSummary, number: int, overview: Overview) -> None:
    if len(overview["themes"]) == number:
        subjects = theme.subjects[:_FIRST_SUBJECTS]
        overview["themes"].append(
            {"label": theme.label, "documents": len(theme.documents), "subjects": subjects}
        )
        overview["more_themes"] -= 1


def _add_subject(subject: str, number: int, overview: Overview) -> None:
    if number < len(overview["themes"]):
        overview["themes"][number]["subjects"].append(subject)


def _add_theme_quote(quote: BriefQuote, number: int, overview: Overview) -> None:
    if number < len(overview["themes"]) and quote not in overview["quotes"]:
        overview["themes"][number]["quote"] = quote
