"""Themes: the communities of a network in which documents are tied to their telling entities and folders."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from stages.graph.files import folders_of, words_in
from stages.graph.model import Part, Theme
from stages.graph.tables import Array, among, best_of_each, notable, pair, steady_log, totals, unpair

_EDGE_SCALE = 1000  # Leiden gets whole numbers, whose sums are the same in any order
_FEW = 4  # below this many parts, no entity is ubiquitous
# An entity found in only one part has this weight, which shrinks beyond this many parts.
_OWN, _OWN_UP_TO = 0.8, 20
_NEGLIGIBLE = 0.01  # of the best score: what boilerplate gets
_ASIDE = 3  # the weight taken off an entity that only one part mentions


@dataclass
class Usage:
    """A row for each part and entity in it."""

    part: Array
    entity: Array
    strength: Array  # grows with the square root of the entity's mentions in the part
    salience: Array  # strength times rarity, as in TF-IDF
    spread: Array  # how many parts have the entity


def usage_of(
    part: Array, entity: Array, weight: Array, parts: int, kind_weights: Array, named: Array
) -> Usage:
    """`named` holds the pairs of part and entity in which the file is called after the entity."""
    found, weight = totals(pair(part, entity), weight)
    part, entity = unpair(found)
    spread = np.bincount(entity)[entity]
    # What one part says once or twice, and no other part at all, is an aside.
    strength = np.sqrt(np.maximum(weight - _ASIDE * (spread == 1), weight / 8)) * kind_weights[entity]
    rarity = steady_log((parts + 1) / spread)
    most = np.zeros(parts)
    np.maximum.at(most, part, strength * rarity)
    salience = strength * rarity + among(found, named) * most[part] * (spread <= parts / 2 + 1)
    return Usage(part, entity, strength, salience, spread)


def find_themes(
    parts: list[Part], docs: Sequence[str], usage: Usage, entities: int, settings: dict[str, Any]
) -> tuple[list[Theme], Array, Array]:
    """The themes, the largest first; then each part's theme and each entity's, or -1.

    `docs` are the parts' paths, if they are whole documents.
    """
    count = len(parts)
    telling = (usage.spread <= settings["ubiquitous"] * count) | (count < _FEW)
    salience = usage.salience * np.where(usage.spread == 1, min(_OWN, _OWN_UP_TO / max(count, 1)), 1)
    salience = np.where(telling, salience, salience / 100)
    # Each part has the same influence, however long it is.
    ties = best_of_each(usage.part, salience, settings["terms"])
    share = salience / np.maximum(np.bincount(usage.part[ties], salience[ties], count), 1e-9)[usage.part]

    edges = [
        (usage.part[ties], count + usage.entity[ties], share[ties]),
        _file_edges(docs, count + entities, settings),
    ]
    community = _communities([np.concatenate(column) for column in zip(*edges, strict=True)], count, settings)
    theme_of_part = _by_size(community, least=1 if count <= settings["lone_up_to"] else 2)

    inside = np.flatnonzero(theme_of_part[usage.part] >= 0)
    cells, cell = np.unique(
        pair(theme_of_part[usage.part[inside]], usage.entity[inside]), return_inverse=True
    )
    theme, entity = unpair(cells)
    held = np.bincount(cell, share[inside], len(cells))
    # Much used within the theme, by many of its parts, and little used outside it.
    score = held * np.sqrt(
        np.bincount(cell, minlength=len(cells))
        * held
        / np.maximum(np.bincount(usage.entity, share)[entity], 1e-9)
    )
    theme_of_entity = np.full(entities, -1)
    home = best_of_each(entity, held, 1)
    theme_of_entity[entity[home]] = theme[home]

    themes = [Theme([], []) for _ in range(int(theme_of_part.max(initial=-1)) + 1)]
    for position in notable(theme, score, settings["entities"], _NEGLIGIBLE).tolist():
        themes[theme[position]].entities.append(int(entity[position]))
    typical = np.bincount(usage.part[inside], score[cell] * share[inside], count)
    for position in best_of_each(theme_of_part, typical, count).tolist():
        if theme_of_part[position] >= 0:
            themes[theme_of_part[position]].parts.append(parts[position])
    return themes, theme_of_part, theme_of_entity


def _file_edges(docs: Sequence[str], first: int, settings: dict[str, Any]) -> tuple[Array, Array, Array]:
    """From each document to its folders, and to the words of its name. Those are numbered from `first`."""
    numbers: dict[str, int] = {}
    edges = []
    words = [list(dict.fromkeys(map(str.lower, words_in(doc)))) for doc in docs]
    uses = Counter(word for each in words for word in each)
    for part, (folders, own) in enumerate(zip(folders_of(docs), words, strict=True)):
        pulls = [(f"{folder}/", pull) for folder, pull in zip(folders, settings["folders"], strict=False)]
        # Only the first shared word: names tend to go from the subject to the kind and the date.
        shared = [word for word in own if 1 < uses[word] <= settings["ubiquitous"] * len(docs)]
        pulls += [(word, settings["file_words"]) for word in shared[:1] if not folders]
        edges += [(part, numbers.setdefault(name, first + len(numbers)), pull) for name, pull in pulls]
    table = np.array(edges, float).reshape(-1, 3)
    return table[:, 0].astype(np.int64), table[:, 1].astype(np.int64), table[:, 2]


def _communities(edges: list[Array], count: int, settings: dict[str, Any]) -> Array:
    """Each part's community, or -1 if nothing ties it."""
    (parts, others, weights), community = edges, np.full(count, -1)
    if len(parts):
        from graspologic_native import leiden

        # What only one part is tied to follows that part, so one node can stand for it all.
        others = np.where(np.bincount(others)[others] == 1, others.max() + 1 + parts, others)
        ties, weights = totals(pair(parts, others), weights)
        parts, others = unpair(ties)
        whole = np.maximum(np.round(weights * _EDGE_SCALE), 1)
        node = cache(str)  # one string for each, however many edges it has
        named = list(zip(map(node, parts.tolist()), map(node, others.tolist()), whole.tolist(), strict=True))
        _, found = leiden(
            named, resolution=float(settings["resolution"]), iterations=1, seed=settings["seed"]
        )
        community[:] = [found.get(str(part), -1) for part in range(count)]
    return community


def _by_size(community: Array, least: int) -> Array:
    """Renumbered from the largest down, and among equals by their first part."""
    members = community.tolist()
    ranked = [each for each, size in Counter(members).most_common() if each >= 0 and size >= least]
    numbers = {each: number for number, each in enumerate(ranked)}
    return np.array([numbers.get(each, -1) for each in members], np.int64)
