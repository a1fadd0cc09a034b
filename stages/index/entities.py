"""The graph's links, renumbered to units so that recall can walk them."""

import numpy as np

from stages.common.corpus import Corpus
from stages.common.links import Links
from stages.common.text.words import words
from stages.index.tables import Array, Places, Ragged, Strings, Units, ragged, strings

_NAME_TYPES = frozenset({"person", "organization", "place", "other"})
_SENTENCE_BITS = 16


def link_tables(
    corpus: Corpus, units: Units, places: Places
) -> tuple[Strings, Ragged, Ragged, Ragged, Strings, Ragged]:
    """The last six of `Tables`. They are empty for a pile without a graph."""
    links = (
        corpus.output("graph/links", Links) if "graph/links" in corpus.outputs else Links([], [], b"", b"")
    )
    is_name = np.fromiter(map(_NAME_TYPES.__contains__, links.types), bool)
    slots = np.argsort(places.document)
    mentions = np.frombuffer(links.mentions, "<i4").reshape(-1, 4)
    entity, document, chunk, sentence = mentions[is_name[mentions[:, 0]]].T
    unit = _units_at(slots[document], chunk, sentence, units, places)
    subjects = np.frombuffer(links.subjects, "<i4").reshape(-1, 2)
    return (
        strings([names[0].replace("\n", " ") for names in links.names]),
        ragged(unit, entity, len(units.chunk)),
        ragged(entity, unit, len(is_name)),
        ragged(subjects[:, 0], slots[subjects[:, 1]], len(is_name)),
        *_aliases(links, is_name),
    )


def _units_at(slot: Array, chunk: Array, sentence: Array, units: Units, places: Places) -> Array:
    def key(slot: Array, chunk: Array, sentence: Array) -> Array:
        keys: Array = (places.slot_starts[slot] + chunk) << _SENTENCE_BITS | sentence
        return keys

    return (
        np.searchsorted(key(places.slot, units.chunk, units.sentence), key(slot, chunk, sentence), "right")
        - 1
    )


def _aliases(links: Links, is_name: Array) -> tuple[Strings, Ragged]:
    pairs = [
        (" ".join(words(name)), entity)
        for entity in np.flatnonzero(is_name).tolist()
        if len(links.names[entity]) > 1
        for name in links.names[entity]
    ]
    numbers = {alias: number for number, alias in enumerate(sorted({alias for alias, _ in pairs}))}
    rows = np.array([(numbers[alias], entity) for alias, entity in pairs], np.int64).reshape(-1, 2)
    return strings(list(numbers)), ragged(rows[:, 0], rows[:, 1], len(numbers))
