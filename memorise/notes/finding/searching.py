"""Ranked entries for a query, by recall's own ranking."""

import math
from typing import TypedDict

from memorise.notes.entries.parsing import TOPIC_BREAK
from memorise.notes.entries.wording import entry_key
from memorise.notes.finding.indexing import Index

_UNITS_PER_HIT = 8  # an entry has several units, and repeats in the archive have many


class Hit(TypedDict):
    file: str
    line: int
    date: str | None
    heading: str
    text: str
    score: float  # 1 for the best
    archived: bool  # compaction or promotion took it from this place


def search(index: Index, query: str, top: int) -> list[Hit]:
    """Entries that hold a word of the query, or whose heading does. An archived text counts once."""
    from memorise.query.search import find
    from memorise.query.shelf import Shelf  # these bring numpy, which most commands do without

    shelf = Shelf(index.searchable())
    if not shelf.size:
        return []
    finding = find(query, shelf, None, top * _UNITS_PER_HIT)
    matching = {unit for clue in finding.question.clues for unit in clue.units.tolist()}
    hits: dict[object, Hit] = {}
    for offer in (offer for offer in finding.offers if offer.unit in matching):
        for unit in (offer.unit, *shelf.twins(offer.unit)):
            placed = index.entry_at(shelf.document(unit), shelf.chunk(unit))
            if placed and (unit == offer.unit or not placed.archived):
                entry = placed.entry
                hit = Hit(
                    file=entry.file,
                    line=placed.line,
                    date=placed.date,
                    heading=TOPIC_BREAK.join(entry.titles),
                    text=entry.text,
                    score=round(math.exp(offer.score / shelf.settings["packing"]["margin"]), 3),
                    archived=placed.archived,
                )
                hits.setdefault(entry_key(entry.text) if placed.archived else entry[:2], hit)
            if len(hits) > 2 * top:
                break
        if len(hits) >= top:
            break
    return sorted(hits.values(), key=lambda hit: (-hit["score"], hit["archived"]))[:top]
