"""The output "graph/hops": the graph's names, by the index's units, so that recall can map and walk them."""

from collections.abc import Sequence

import numpy as np

from stages.common.codec import encode
from stages.common.corpus import Corpus
from stages.common.links import Links
from stages.common.text.words import words
from stages.index.joined import Places, Units, open_index, term_totals
from stages.index.tables import Array, Ragged, Strings, pack, ragged, strings

_NAME_TYPES = frozenset({"person", "organization", "place", "other"})
_SENTENCE_BITS = 16


def hop_tables(corpus: Corpus, links: Links) -> bytes:
    """The `HopTables`, and the "term_totals" that recall would otherwise sum each time that it starts."""
    catalog, shards, name_shards = open_index(corpus)
    units = Units(shards)
    places = Places(units, np.frombuffer(catalog.documents, "<i4"))

    def key(slot: Array, chunk: Array, sentence: Array) -> Array:
        keys: Array = (places.slot_starts[slot] + chunk) << _SENTENCE_BITS | sentence
        return keys

    is_name = np.fromiter(map(_NAME_TYPES.__contains__, links.types), bool)
    slots = np.argsort(places.document)
    mentions = np.frombuffer(links.mentions, "<i4").reshape(-1, 4)
    entity, document, chunk, sentence = mentions[is_name[mentions[:, 0]]].T
    unit_keys = key(places.slot, units.chunk, units.sentence)
    unit = unit_keys.searchsorted(key(slots[document], chunk, sentence), "right") - 1
    subjects = np.frombuffer(links.subjects, "<i4").reshape(-1, 2)
    aliases, alias_owners = _aliases(links, is_name)
    tables: dict[str, Sequence[Array]] = {
        "entities": strings([names[0].replace("\n", " ") for names in links.names]),
        "names": ragged(unit, entity, len(unit_keys)),
        "mentions": ragged(entity, unit, len(is_name)),
        "subjects": ragged(subjects[:, 0], slots[subjects[:, 1]], len(is_name)),
        "aliases": aliases,
        "alias_owners": alias_owners,
        "term_totals": term_totals([*shards, *name_shards]),
    }
    return encode(pack(tables))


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
