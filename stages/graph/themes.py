"""Themes: groups of documents that use the same words, each with the entities that set it apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stages.graph.files import folders_of, words_in
from stages.graph.grouping import Bags, by_size, group
from stages.graph.model import Part, Theme
from stages.graph.tables import Array, among, best_of_each, notable, pair, steady_log, totals, unpair

_FEW = 4  # below this many parts, no entity is ubiquitous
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
    focus: Array  # strength, as a share of the part's greatest

    def bags(self) -> Bags:
        return Bags(self.part, self.entity, self.strength, np.zeros(len(self.part), bool))


def usage_of(
    part: Array, entity: Array, weight: Array, parts: int, kind_weights: Array, named: Array
) -> Usage:
    """`named` holds the pairs of part and entity in which the file is called after the entity."""
    found, weight = totals(pair(part, entity), weight)
    found, weight = found[weight > 0], weight[weight > 0]
    part, entity = unpair(found)
    spread = np.bincount(entity)[entity]
    # What one part says once or twice, and no other part at all, is an aside.
    strength = np.sqrt(np.maximum(weight - _ASIDE * (spread == 1), weight / 8)) * kind_weights[entity]
    rarity = steady_log((parts + 1) / spread)
    is_named = among(found, named) & (spread <= parts / 2 + 1)
    salience = strength * rarity
    salience += is_named * _greatest(part, salience, parts)
    focus = np.where(is_named, 1, strength / _greatest(part, strength, parts))
    return Usage(part, entity, strength, salience, spread, focus)


def _greatest(part: Array, values: Array, parts: int) -> Array:
    """For each row, the greatest value in its part."""
    most = np.full(parts, 1e-9)
    np.maximum.at(most, part, values)
    return most[part]


def find_themes(
    parts: list[Part], bags: Bags, sizes: Array, lots: Array, usage: Usage, settings: dict[str, Any]
) -> tuple[list[Theme], Array]:
    """The themes, the largest first, and each part's theme or -1. `sizes` and `lots` are as for `group`."""
    count, second = len(parts), settings["subthemes"]
    groups = group(bags, sizes, lots, settings["sample"], settings)
    if count <= settings["lone_up_to"]:
        lone = (groups < 0) & (np.bincount(usage.part, minlength=count) > 0)
        groups[lone] = count + np.flatnonzero(lone)
    theme_of_part = by_size(groups, 1)
    themes = _described(parts, theme_of_part, usage, settings)

    subtheme_of_part = np.full(count, -1)
    owners: list[Theme] = []
    for number, theme in enumerate(themes if count >= second["pile"] else ()):
        if len(theme.parts) >= second["theme"]:
            inside = np.flatnonzero(theme_of_part == number)
            found = group(bags.of(inside, count), sizes[inside], lots[inside], second["sample"], settings)
            found = by_size(found, second["least"])
            if found.max() > 0:
                subtheme_of_part[inside] = np.where(found >= 0, found + len(owners), -1)
                owners += [theme] * (found.max() + 1)
    for owner, subtheme in zip(owners, _described(parts, subtheme_of_part, usage, settings), strict=True):
        owner.subthemes.append(subtheme)
    return themes, theme_of_part


def _described(
    parts: list[Part], theme_of_part: Array, usage: Usage, settings: dict[str, Any]
) -> list[Theme]:
    """Each group with its key entities, and its parts from the most typical down."""
    count, sizes = len(parts), np.bincount(theme_of_part + 1)[1:]
    inside = np.flatnonzero(theme_of_part[usage.part] >= 0)
    part, focus = usage.part[inside], usage.focus[inside]
    cells, cell = np.unique(pair(theme_of_part[part], usage.entity[inside]), return_inverse=True)
    theme, entity = unpair(cells)
    held, holders = np.bincount(cell, focus, len(cells)), np.bincount(cell, minlength=len(cells))
    # Dwelt on by many of the theme's parts, and by few outside it.
    score = held * np.sqrt(holders) * held / np.maximum(np.bincount(usage.entity, usage.focus)[entity], 1e-9)
    spread = np.bincount(usage.entity)[entity]
    score[(spread > settings["ubiquitous"] * count) & (spread > holders) & (count >= _FEW)] /= 1000
    score[(holders == 1) & (sizes[theme] > 1)] /= 4

    themes = [Theme([], []) for _ in sizes]
    for position in notable(theme, score, settings["entities"], _NEGLIGIBLE).tolist():
        themes[theme[position]].entities.append(int(entity[position]))
    length = np.sqrt(np.bincount(part, focus * focus, count))
    typical = np.bincount(part, score[cell] * focus, count) / np.maximum(length, 1)
    order = best_of_each(theme_of_part, typical, count)
    for position, number in zip(order.tolist(), theme_of_part[order].tolist(), strict=True):
        if number >= 0:
            themes[number].parts.append(parts[position])
    return themes


def entity_themes(theme_of_part: Array, usage: Usage, entities: int) -> Array:
    """For each entity, the theme that dwells on it most, or -1."""
    inside = theme_of_part[usage.part] >= 0
    cells, held = totals(pair(theme_of_part[usage.part[inside]], usage.entity[inside]), usage.focus[inside])
    theme, entity = unpair(cells)
    home = best_of_each(entity, held, 1)
    found = np.full(entities, -1)
    found[entity[home]] = theme[home]
    return found


def with_file_names(bags: Bags, docs: Sequence[str], settings: dict[str, Any]) -> Bags:
    """Add each document's folders, or a word of its name, as hints."""
    numbers: dict[str, int] = {}
    first, rows = int(bags.word.max(initial=0)) + 1, []
    words = [list(dict.fromkeys(map(str.lower, words_in(doc)))) for doc in docs]
    uses = Counter(word for each in words for word in each)
    for part, (folders, own) in enumerate(zip(folders_of(docs), words, strict=True)):
        pulls = [(f"{folder}/", pull) for folder, pull in zip(folders, settings["folders"], strict=False)]
        # Only the first shared word: names tend to go from the subject to the kind and the date.
        shared = [word for word in own if 1 < uses[word] <= len(docs) / 2]
        pulls += [(word, settings["file_words"]) for word in shared[:1] if not folders]
        rows += [(part, numbers.setdefault(name, first + len(numbers)), pull, 1) for name, pull in pulls]
    hints = np.array(rows, float).reshape(-1, 4).T
    return Bags(*(np.append(old, new.astype(old.dtype)) for old, new in zip(bags, hints, strict=True)))
