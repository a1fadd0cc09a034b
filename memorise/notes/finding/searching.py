"""Ranked entries for a query, by recall's own ranking."""

import math

from memorise.notes.entries.parsing import SUPERSEDED, TOPIC_BREAK
from memorise.notes.entries.wording import entry_key
from memorise.notes.finding.indexing import Index
from memorise.notes.journal.superseded import successors
from memorise.notes.notebook import Quoted

_UNITS_PER_HIT = 8  # search results fetched for each hit, since several may lie in one entry


class Hit(Quoted):
    id: str  # what `remember --replaces` takes
    date: str | None
    heading: str
    score: float  # 1 for the best
    archived: bool  # compaction or promotion took it from this place
    superseded_by: str | None  # the id of the entry that corrected it


def search(index: Index, query: str, top: int) -> list[Hit]:
    """Entries that hold a word of the query, or whose heading does. An archived text counts once."""
    from memorise.query.index import SearchIndex  # these bring numpy, which most commands do without
    from memorise.query.parsing import parse_query
    from memorise.query.search import rank

    searchable = SearchIndex(index.searchable())
    if not searchable.size:
        return []
    ranking = rank(parse_query(query), searchable, None, top * _UNITS_PER_HIT)
    matching = {unit for term in ranking.question.terms for unit in term.units.tolist()}
    latest = successors(index.book)
    hits: dict[object, Hit] = {}
    for scored in (scored for scored in ranking.ranked if scored.unit in matching):
        for unit in (scored.unit, *searchable.duplicates(scored.unit)):
            placed = index.entry_at(searchable.document(unit), searchable.chunk(unit))
            if placed and (unit == scored.unit or not placed.archived):
                entry = placed.entry
                key, marked = entry_key(entry.text), SUPERSEDED.search(entry.text)
                successor = marked[1] if marked else latest.get(key) if placed.archived else None
                hit = Hit(
                    id=key,
                    file=entry.file,
                    line=placed.line,
                    date=placed.date,
                    heading=TOPIC_BREAK.join(entry.titles),
                    text=entry.text,
                    score=round(math.exp(scored.score / searchable.settings["packing"]["margin"]), 3),
                    archived=placed.archived,
                    superseded_by=successor,
                )
                hits.setdefault(key if placed.archived else entry[:2], hit)
            if len(hits) > 2 * top:
                break
        if sum(not hit["superseded_by"] for hit in hits.values()) >= top:
            break
    return sorted(
        hits.values(), key=lambda hit: (bool(hit["superseded_by"]), -hit["score"], hit["archived"])
    )[:top]
