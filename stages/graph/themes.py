"""Themes: the communities of a network in which documents are tied to their telling entities and folders."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stages.graph.model import Part, Theme
from stages.graph.tables import Array, best_of_each, pair, steady_log, totals, unpair

_EDGE_SCALE = 1000  # Leiden gets whole numbers, whose sums are the same in any order
_FEW = 4  # below this many parts, no entity is ubiquitous
_OWN_UP_TO = 20  # beyond this many parts, an entity that only one has says ever less about any theme


@dataclass
class Usage:
    """A row for each part and entity in it."""

    part: Array
    entity: Array
    strength: Array  # grows with the logarithm of its mentions
    salience: Array  # and falls with the number of parts that have it
    spread: Array  # that number


def usage_of(part: Array, entity: Array, weight: Array, parts: int, kind_weights: Array) -> Usage:
    found, weight = totals(pair(part, entity), weight)
    part, entity = unpair(found)
    spread = np.bincount(entity)[entity]
    strength = steady_log(1 + weight) * kind_weights[entity]
    return Usage(part, entity, strength, strength * steady_log((parts + 1) / spread), spread)


def find_themes(
    parts: list[Part], folders: Sequence[Sequence[str]], usage: Usage, entities: int, settings: dict[str, Any]
) -> tuple[list[Theme], Array, Array]:
    """The themes, the largest first; then each part's theme and each entity's, or -1."""
    count = len(parts)
    telling = (usage.spread <= settings["ubiquitous"] * count) | (count < _FEW)
    salience = usage.salience * np.where(usage.spread == 1, min(1, _OWN_UP_TO / max(count, 1)), 1)
    salience = np.where(telling, salience, salience / 100)
    # Each part has the same say, however long it is.
    ties = best_of_each(usage.part, salience, settings["terms"])
    share = salience / np.maximum(np.bincount(usage.part[ties], salience[ties], count), 1e-9)[usage.part]

    edges = [
        (usage.part[ties], count + usage.entity[ties], share[ties]),
        _folder_edges(folders, count + entities, settings),
    ]
    community = _communities(*map(np.concatenate, zip(*edges, strict=True)), count, settings)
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
    for position in best_of_each(theme, score, settings["entities"]).tolist():
        themes[theme[position]].entities.append(int(entity[position]))
    typical = np.bincount(usage.part[inside], score[cell] * share[inside], count)
    for position in best_of_each(theme_of_part, typical, count).tolist():
        if theme_of_part[position] >= 0:
            themes[theme_of_part[position]].parts.append(parts[position])
    return themes, theme_of_part, theme_of_entity


def folders_of(docs: Sequence[str]) -> list[list[str]]:
    """The folders and containers above each document that set it apart, as paths, the outermost first."""
    above = []
    for doc in docs:
        names = doc.split("/")[:-1]
        above.append(
            ["/".join(names[: depth + 1]) for depth, name in enumerate(names) if any(map(str.isalpha, name))]
        )
    sizes = Counter(folder for folders in above for folder in folders)
    return [[folder for folder in folders if 1 < sizes[folder] <= 0.8 * len(docs)] for folders in above]


def _folder_edges(
    folders: Sequence[Sequence[str]], first: int, settings: dict[str, Any]
) -> tuple[Array, Array, Array]:
    numbers: dict[str, int] = {}
    edges = [
        (part, numbers.setdefault(folder, first + len(numbers)), pull)
        for part, above in enumerate(folders)
        for folder, pull in zip(above, settings["folders"], strict=False)
    ]
    table = np.array(edges, float).reshape(-1, 3)
    return table[:, 0].astype(np.int64), table[:, 1].astype(np.int64), table[:, 2]


def _communities(parts: Array, others: Array, weights: Array, count: int, settings: dict[str, Any]) -> Array:
    """Each part's community, or -1 if nothing ties it."""
    community = np.full(count, -1)
    if len(parts):
        from graspologic_native import leiden

        whole = np.maximum(np.round(weights * _EDGE_SCALE), 1)
        edges = list(zip(map(str, parts.tolist()), map(str, others.tolist()), whole.tolist(), strict=True))
        _, found = leiden(
            edges, resolution=float(settings["resolution"]), iterations=2, seed=settings["seed"]
        )
        community[:] = [found.get(str(part), -1) for part in range(count)]
    return community


def _by_size(community: Array, least: int) -> Array:
    """Renumbered from the largest down, and among equals by their first part."""
    members = community.tolist()
    ranked = [each for each, size in Counter(members).most_common() if each >= 0 and size >= least]
    numbers = {each: number for number, each in enumerate(ranked)}
    return np.array([numbers.get(each, -1) for each in members], np.int64)
