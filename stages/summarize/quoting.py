"""Choose the sentences that say most about some entities."""

from collections.abc import Iterable, Sequence

import numpy as np

from stages.graph.model import Part
from stages.graph.network import CHUNK, DOCUMENT, ENTITY, SENTENCE, Network, Place
from stages.graph.tables import Array, pair, run_starts
from stages.summarize.model import Quote

_CANDIDATES = 4  # sentences read for each one wanted
_READABLE = 40  # the least worth of a sentence that is quoted while there is a choice
_OVERLAP = 0.5  # the share of its words that a sentence may have in common with one already chosen
_EARLY_CHUNKS = 4


def best_quotes(
    network: Network, entities: Sequence[int], parts: Sequence[Part], count: int, longest: int
) -> list[Quote]:
    """From `parts`, or from anywhere if there are none. Earlier entities and earlier parts count for more."""
    if not entities:
        return []
    of_each = list(map(network.rows, entities))
    rows = np.concatenate(of_each)
    weight = np.repeat(1 / (np.arange(len(entities)) + 3), list(map(len, of_each)))
    weight = weight * _standing(network.mentions[rows], parts)
    rows, weight = rows[weight > 0], weight[weight > 0]
    mentions, worth = network.mentions[rows], network.worths[rows] / 100
    order = np.lexsort(
        (mentions[:, ENTITY], pair(mentions[:, CHUNK], mentions[:, SENTENCE]), mentions[:, DOCUMENT])
    )
    first = run_starts(mentions[order, DOCUMENT]) | run_starts(
        pair(mentions[:, CHUNK], mentions[:, SENTENCE])[order]
    )
    if not len(order):
        return []
    starts = np.flatnonzero(first)
    best = np.maximum.reduceat(worth[order], starts)
    # The root keeps a bare list of entities from beating a sentence that explains one.
    score = np.sqrt(np.bincount(np.cumsum(first) - 1, weight[order])) * best * best
    score *= 1 + (mentions[order[starts], CHUNK] < _EARLY_CHUNKS) / 2
    ranked = np.argsort(-score, kind="stable")[: count * _CANDIDATES]
    readable = ranked[best[ranked] * 100 >= _READABLE]
    places = map(network.place, rows[order[starts[readable if len(readable) else ranked]]].tolist())
    return varied(network, places, count, longest)


def varied(network: Network, places: Iterable[Place], count: int, longest: int) -> list[Quote]:
    """The first sentences that do not repeat each other."""
    quotes: list[Quote] = []
    said: list[set[str]] = []
    for place in places:
        text = network.text(place)
        words = set(text.lower().split())
        if words and all(len(words & other) <= _OVERLAP * len(words) for other in said):
            said.append(words)
            quotes.append(Quote(*place, shorten(text, longest)))
            if len(quotes) == count:
                break
    return quotes


def opening(network: Network, document: int) -> list[Place]:
    """Its first sentence of real prose, if that comes early."""
    for number, chunk in enumerate(network.segments(document).chunks[: 2 * _EARLY_CHUNKS]):
        text = chunk.sentence(0)
        if chunk.kind == "paragraph" and len(text) > 30 and text.endswith((".", "।", "。")):
            return [Place(document, number, 0)]
    return []


def shorten(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    cut = text[:longest].rpartition(" ")[0]
    return (cut if len(cut) > longest // 2 else text[: longest - 1]).rstrip(" ,;:") + "…"


def _standing(mentions: Array, parts: Sequence[Part]) -> Array:
    """For each mention, from 1 in the first part down to a half in the last; 0 outside them all."""
    if not parts:
        return np.ones(len(mentions))
    starts = np.array([part.document << 32 | part.start for part in parts])
    ends = np.array([part.document << 32 | (part.end or 0x7FFFFFFF) for part in parts])
    order, place = np.argsort(starts), pair(mentions[:, DOCUMENT], mentions[:, CHUNK])
    part = order[np.searchsorted(starts[order], place, "right") - 1]
    return ((starts[part] <= place) & (place < ends[part])) * (1 - part / len(parts) / 2)
