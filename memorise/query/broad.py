"""A question about the pile as a whole gets the synopsis and the themes, with the quotes behind them."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

import numpy as np

from memorise.query.index import SearchIndex
from memorise.query.ranking.candidates import openings
from memorise.query.ranking.pack import ScoredUnit
from memorise.query.terms.lookup import TermLookup
from memorise.query.terms.parsing import Query
from stages.common.rulebook import Rules
from stages.common.text.languages import ENGLISH, stop_words
from stages.common.text.words import words
from stages.index.tables import Array


def is_broad(query: Query, index: SearchIndex) -> bool:
    """Whether it asks for an outline, and names no subject."""
    found = set(query.words)
    asks, fillers = (_listed(name, index.rules, query.is_ascii) for name in ("asks", "fillers"))
    return (
        "summarize/summary" in index.corpus.outputs
        and bool(found & asks)
        and any(
            found - asks - fillers <= stop_words(code, index.rules) for code in (ENGLISH, *index.languages)
        )
        and not (found & asks <= _listed("vague", index.rules) and _names_subject(query, index))
    )


def _names_subject(query: Query, index: SearchIndex) -> bool:
    """Whether a word that could stand for the pile is one that the pile speaks of."""
    subjects, before, fillers = (_listed(n, index.rules) for n in ("subjects", "before_subject", "fillers"))
    found, lookup = query.words, TermLookup(index, ENGLISH)
    return any(
        word in subjects and previous in before and following not in fillers and lookup.terms(word)
        for previous, word, following in zip(found, found[1:], [*found[2:], ""], strict=False)
        if following != "about"  # "What is the project about?"
    )


def outline(index: SearchIndex, allowed: Array | None, most: int) -> tuple[str, list[str], list[ScoredUnit]]:
    """The synopsis, the themes and the passages to quote. With filters, only the documents' openings."""
    from stages.summarize.model import Summary

    if allowed is not None:
        slots = np.flatnonzero(allowed & (np.diff(index.places.slot_starts) > 0))[:most]
        return "", [], [ScoredUnit(0, index, unit) for unit in openings(slots, index).tolist()]
    summary = index.corpus.output("summarize/summary", Summary)
    themes = summary.themes[: index.settings["broad"]["themes"]]
    turns = zip_longest(*(theme.quotes for theme in themes))
    quotes = [*summary.quotes, *(quote for turn in turns for quote in turn if quote)][:most]
    units = (
        unit for quote in quotes for unit in _unit_of(index, quote.document, quote.chunk, quote.sentence)
    )
    return summary.synopsis, [theme.label for theme in themes], [ScoredUnit(0, index, unit) for unit in units]


def _unit_of(index: SearchIndex, document: int, chunk: int, sentence: int) -> Iterator[int]:
    slot = int((index.places.document == document).argmax())
    start, stop = index.places.slot_starts[slot : slot + 2].tolist()
    begun = (index.units.chunk[start:stop] == chunk) & (index.units.sentence[start:stop] <= sentence)
    yield from (start + np.flatnonzero(begun)[-1:]).tolist()


@cache
def _listed(name: str, rules: Rules, ascii_only: bool = False) -> frozenset[str]:
    lines = rules["recall"]["broad"][name]
    return frozenset(word for line in lines if line.isascii() or not ascii_only for word in words(line))
