"""The overview: as much of the summary as fits a few hundred tokens."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NotRequired, TypedDict

from memorise.store.memory import Memory
from stages.graph.files import words_in
from stages.summarize.model import Quote, Summary, ThemeSummary

_PIECES = re.compile(r"[A-Z]{1,2}(?![a-z])|[A-Za-z][a-z]{0,4}|\d{1,2}|[\x80-\u1fff]{1,2}|[^ ]")
_FIRST_THEMES, _MOST_THEMES = 5, 24
_DIVIDED_THEMES = 3  # these show their subthemes even if smaller themes must then be left out
_SUBJECTS, _FILES, _SUBTHEMES = 6, 3, 3  # for one theme, at most


class BriefQuote(TypedDict):
    text: str
    doc: str


class BriefSubtheme(TypedDict):
    label: str
    documents: int


class BriefTheme(TypedDict):
    label: str
    documents: int
    subjects: list[str]
    subthemes: NotRequired[list[BriefSubtheme]]  # in a large pile: its largest ones
    docs: NotRequired[list[str]]  # its most typical ones
    quote: NotRequired[BriefQuote]


class Overview(TypedDict):
    documents: int
    synopsis: str
    quotes: list[BriefQuote]
    themes: list[BriefTheme]
    more_themes: int  # those left out; an export has them all


Addition = Callable[[Overview], None]


def overview_of(memory: Memory) -> Overview:
    """As much of the overview as fits the token budget when written as JSON."""
    return _fitted(memory, "json", partial(json.dumps, ensure_ascii=False))


def overview_text(memory: Memory) -> str:
    """The overview as text. More fits than in JSON, whose keys and quotation marks cost tokens."""
    return _describe(_fitted(memory, "text", _describe))


def _fitted(memory: Memory, form: str, write: Callable[[Overview], str]) -> Overview:
    summary = memory.output("summarize/summary", Summary)
    budget = memory.rules["summarize"]["overview_tokens"][form]
    overview = Overview(
        documents=len(memory.docs), synopsis="", quotes=[], themes=[], more_themes=len(summary.themes)
    )
    kept = json.dumps(overview)
    for add in _additions(memory, summary):
        add(overview)
        if estimate_tokens(write(overview)) <= budget:
            kept = json.dumps(overview)
        else:
            overview = json.loads(kept)
    return overview


def _describe(overview: Overview) -> str:
    lines = [overview["synopsis"], *(f"“{quote['text']}” ({quote['doc']})" for quote in overview["quotes"])]
    several = overview["documents"] > 1
    if overview["themes"]:
        lines += ["", "Themes (documents):" if several else "Themes:"]
    for theme in overview["themes"]:
        line = f"- {theme['label']}" + (f" ({theme['documents']})" if several else "")
        line += f": {', '.join(theme['subjects'])}" if theme["subjects"] else ""
        lines.append(line + (f" [{', '.join(theme['docs'])}]" if "docs" in theme else ""))
        if subthemes := theme.get("subthemes"):
            lines.append(
                "  Includes " + "; ".join(f"{each['label']} ({each['documents']})" for each in subthemes)
            )
        if quote := theme.get("quote"):
            lines.append(f"  “{quote['text']}” ({quote['doc']})")
    if overview["more_themes"]:
        lines.append(f"And {overview['more_themes']} smaller; an export has them all.")
    return "\n".join(lines)


def estimate_tokens(text: str) -> int:
    """A slight overestimate of a multilingual tokenizer's count: word pieces and punctuation."""
    return len(_PIECES.findall(text))


def _additions(memory: Memory, summary: Summary) -> Iterator[Addition]:
    """Everything that might be shown, the most needed first."""
    themes = list(enumerate(summary.by_share()[:_MOST_THEMES]))
    small = len(memory.docs) <= memory.rules["summarize"]["name_files_up_to"]

    def subjects(depth: int, among: list[tuple[int, ThemeSummary]]) -> Iterator[Addition]:
        for number, theme in among:
            yield from (
                partial(_extend, number, "subjects", each) for each in theme.subjects[depth : depth + 1]
            )

    def subthemes(depth: int, among: list[tuple[int, ThemeSummary]]) -> Iterator[Addition]:
        for number, theme in among:
            yield from (
                partial(_add_subtheme, number, depth, each) for each in theme.subthemes[depth : depth + 1]
            )

    def files(depth: int) -> Iterator[Addition]:
        for number, theme in themes if small and len(memory.docs) > 1 else ():
            said = theme.label.lower()
            docs = [
                doc
                for doc in map(memory.docs.__getitem__, theme.documents)
                if any(word.lower() not in said for word in words_in(doc))
            ]
            yield from (partial(_extend, number, "docs", doc) for doc in docs[depth : depth + 1])

    yield from (partial(_add_fact, fact) for fact in summary.facts[:2])
    yield from (partial(_add_theme, *each) for each in themes[:_FIRST_THEMES])
    yield from (partial(_add_fact, fact) for fact in summary.facts[2:])
    of_themes = [quote for theme in summary.themes for quote in theme.quotes[:1]]
    yield from (
        partial(_add_quote, _brief(memory, each)) for each in summary.quotes[:1] if each not in of_themes
    )
    for each in themes:
        if each[0] >= _FIRST_THEMES:
            yield partial(_add_theme, *each)
        if each[1].subthemes and each[0] < _DIVIDED_THEMES:
            yield from (*subthemes(0, [each]), *subthemes(1, [each]))
        elif not small and not each[1].subthemes:
            yield from (*subjects(0, [each]), *subjects(1, [each]))
    if small:
        yield from (*files(0), *subjects(0, themes), *subjects(1, themes))
    divided = [each for each in themes if each[1].subthemes]
    yield from (addition for depth in range(_SUBTHEMES) for addition in subthemes(depth, divided))
    yield from (*subjects(0, divided), *subjects(1, divided))
    yield from (*files(1), *subjects(2, themes), *subjects(3, themes))
    yield from (addition for depth in range(2, _FILES) for addition in files(depth))
    for number, theme in themes:
        yield from (partial(_add_theme_quote, number, _brief(memory, quote)) for quote in theme.quotes[:1])
    yield from (addition for depth in range(4, _SUBJECTS) for addition in subjects(depth, themes))


def _brief(memory: Memory, quote: Quote) -> BriefQuote:
    return {"text": quote.text, "doc": memory.docs[quote.document]}


def _add_fact(fact: str, overview: Overview) -> None:
    overview["synopsis"] = f"{overview['synopsis']} {fact}".lstrip()


def _add_quote(quote: BriefQuote, overview: Overview) -> None:
    overview["quotes"].append(quote)


def _add_theme(number: int, theme: ThemeSummary, overview: Overview) -> None:
    if len(overview["themes"]) == number:
        overview["themes"].append({"label": theme.label, "documents": len(theme.documents), "subjects": []})
        overview["more_themes"] -= 1


def _extend(number: int, key: Literal["subjects", "docs"], item: str, overview: Overview) -> None:
    if number < len(overview["themes"]):
        overview["themes"][number].setdefault(key, []).append(item)


def _add_subtheme(number: int, depth: int, subtheme: ThemeSummary, overview: Overview) -> None:
    if number < len(overview["themes"]) and len(overview["themes"][number].get("subthemes", ())) == depth:
        brief = BriefSubtheme(label=subtheme.label, documents=len(subtheme.documents))
        overview["themes"][number].setdefault("subthemes", []).append(brief)


def _add_theme_quote(number: int, quote: BriefQuote, overview: Overview) -> None:
    if number < len(overview["themes"]):
        overview["themes"][number]["quote"] = quote
