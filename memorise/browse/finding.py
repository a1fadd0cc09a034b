"""Every document that holds a wording."""

from bisect import bisect
from collections.abc import Sequence
from typing import NotRequired

import numpy as np

from memorise.browse.documents import name_order
from memorise.browse.matching import Matcher, Wording, parse_wordings
from memorise.browse.opened import excerpt
from memorise.query import hits
from memorise.query.arrays import distinct
from memorise.query.filters import Filters
from memorise.query.gaps import Gaps, gaps_of
from memorise.query.index import SearchIndex
from memorise.query.paging import Paged, paged
from memorise.store.freshness import Freshness, add_freshness
from memorise.store.memory import Memory
from stages.common.errors import UsageError
from stages.common.text.words import words
from stages.index.tables import FURNITURE, HEADING, ROW, Array, firsts


class Found(Freshness):
    doc: str
    source: str
    count: int  # of its passages that match; the other keys quote one of them
    id: str
    text: str
    page: int | None
    locator: str | None
    project: NotRequired[str]  # when several were asked


class Findings(Paged, Gaps):
    searched: int
    documents: list[Found]


def find_all(
    opened: dict[SearchIndex, Memory], texts: Sequence[str], filters: Filters, offset: int, limit: int | None
) -> Findings:
    """The documents with most matches come first."""
    for text in texts:
        if not parse_wordings(text):
            raise UsageError(f"{text!r} has no words to find. Give letters or figures.")
    wordings = [wording for text in texts for wording in parse_wordings(text)]
    searched, found = 0, list[tuple[Matcher, int, Array, list[Array]]]()
    for index in opened:
        allowed = filters.allowed(index)
        searched += index.slots if allowed is None else int(allowed.sum())
        if index.size:
            matcher = Matcher(index)
            matches = [matcher.passages(each, allowed) for each in wordings]
            passages = distinct(np.concatenate(matches))
            slots = index.places.slot[passages]
            starts = firsts(slots)
            runs = zip(slots[starts].tolist(), np.split(passages, starts)[1:], strict=True)
            found += [(matcher, slot, run, matches) for slot, run in runs]
    found.sort(key=lambda each: (-len(each[2]), name_order(each[0].index, each[1])))
    shown, paging = paged(
        found, offset, limit, lambda each: _quoted(each[0], each[2], each[3], wordings, len(opened) > 1)
    )
    add_freshness(shown, opened.values())
    return {"searched": searched, "documents": shown, **paging, **gaps_of(opened, filters)}


def _quoted(
    matcher: Matcher, passages: Array, matches: list[Array], wordings: list[Wording], name_project: bool
) -> Found:
    """Prose is quoted before a row or a running header, and a section's opening before a mere mention.

    A match of the first wording comes before all that, since the other wordings may be looser.
    """
    index, flags = matcher.index, matcher.index.units.flags[passages]
    worth = (flags & HEADING != 0).astype(int) - (flags & (ROW | FURNITURE) != 0)
    worth += 2 * (np.isin(passages, matches[0]) & (flags & FURNITURE == 0))
    best = int(passages[worth.argmax()])
    halves = [best]
    if not any(matcher.locate(wording, matcher.text(halves)) for wording in wordings):
        halves = matcher.halves.get(best, halves)
    elif (after := matcher.after_heading(best)) is not None:
        halves.append(after)
    text = matcher.text(halves)
    text, before = next(filter(None, (matcher.locate(each, text) for each in wordings)), (text, 0))
    at = bisect(range(len(text)), before, key=lambda end: len(words(text[:end])))
    hit = hits.cite(hits.Passage(index, halves[0], matcher.units(halves[-1])[-1]), 1)
    found: Found = {
        "doc": hit["doc"],
        "source": hit["source"],
        "count": len(passages),
        "id": hit["id"],
        "text": excerpt(text, at, index.settings["browse"]["excerpt"]),
        "page": hit["page"],
        "locator": hit["locator"],
    }
    if name_project:
        found["project"] = index.project
    return found
