"""The route of a pile through the graph stage."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from stages.codec import encode
from stages.extract.lexicon import singular
from stages.extract.model import TYPES
from stages.graph.entities import CONCEPT, Entities, resolve
from stages.graph.files import words_in
from stages.graph.model import Graph, Part
from stages.graph.shards import (
    CHECKSUM,
    CHUNK,
    DOCUMENT,
    IS_SUBJECT,
    SENTENCE,
    TERM,
    TYPE,
    WEIGHT,
    WORTH,
    Gathered,
    gather,
)
from stages.graph.tables import Array, notable, pack, pair, run_starts
from stages.graph.themes import Usage, find_themes, usage_of
from stages.links import Links
from stages.pile import Pile
from stages.rulebook import Rules

_LEADING = 10  # entities kept for each document's note
_NEGLIGIBLE = 0.02  # of the best salience
_THROUGHOUT = 40  # entities kept for the synopsis


def assemble(pile: Pile, rules: Rules) -> dict[str, bytes]:
    settings = rules["graph"]
    whole = gather(pile, rules)
    entities = resolve(whole, rules)
    mentions = whole.mentions = whole.mentions.compress(
        entities.of_term[whole.mentions[:, TERM]] >= 0, axis=0
    )
    entity, document = entities.of_term[mentions[:, TERM]], whole.terms[mentions[:, TERM], DOCUMENT]
    hashes = pile.artifacts["extract"]
    copies, is_first = _copies(mentions[:, CHECKSUM], document, hashes)
    originality = np.where(copies < settings["boilerplate_documents"], 1, 1 / copies**2)

    kind_weights = _kind_weights(entities, settings["themes"]["weights"])
    counted = np.flatnonzero(kind_weights[entity] > 0)
    per_mention = whole.terms[:, WEIGHT] / np.maximum(
        np.bincount(mentions[:, TERM], minlength=len(whole.terms)), 1
    )
    weight = (per_mention[mentions[:, TERM]] * originality)[counted]
    named = _named_after(pile.docs, entities)
    term = mentions[counted, TERM]
    used = np.flatnonzero(np.bincount(term))
    by_document = usage = usage_of(
        whole.terms[used, DOCUMENT],
        entities.of_term[used],
        np.bincount(term, weight)[used],
        len(hashes),
        kind_weights,
        named,
    )
    parts, docs = [Part(number) for number in range(len(hashes))], pile.docs
    if 0 < len(hashes) <= settings["themes"]["by_section_up_to"]:
        parts, docs = _sections(whole), []
        starts = np.array([part.document << 32 | part.start for part in parts])
        section = np.searchsorted(starts, pair(document, mentions[:, CHUNK])[counted], "right") - 1
        usage = usage_of(section, entity[counted], weight, len(parts), kind_weights, named[:0])
    themes, theme_of_part, theme_of_entity = find_themes(
        parts, docs, usage, len(entities.keys), settings["themes"]
    )

    table, worths = _mention_table(entity, document, mentions, is_first)
    relation_types, relations = _relation_table(whole, entities)
    leading = notable(by_document.part, by_document.salience, _LEADING, _NEGLIGIBLE)
    graph = Graph(
        entities.keys,
        whole.profiles,
        memoryview(worths.tobytes()),
        relation_types,
        memoryview(pack(relations)),
        memoryview(pack(np.column_stack([by_document.part[leading], by_document.entity[leading]]))),
        memoryview(pack(theme_of_entity)),
        memoryview(pack(_document_themes(parts, theme_of_part, len(hashes)))),
        themes,
        _throughout(usage, len(parts)),
    )
    types = [TYPES[code] for code in entities.types.tolist()]
    links = Links(entities.names, types, pack(table), pack(_subjects(whole, entities)))
    return {"links": encode(links), "graph": encode(graph)}


def _copies(checksum: Array, document: Array, hashes: Sequence[str]) -> tuple[Array, Array]:
    """For each mention: how many different documents have its sentence, and whether its own is the first."""
    first: dict[str, int] = {}
    original = np.array([first.setdefault(each, number) for number, each in enumerate(hashes)], np.int64)
    # A sentence's mentions stand together, so one of them can speak for the rest.
    leads = run_starts(pair(checksum, document))
    holders, holder = np.unique(pair(checksum[leads], original[document[leads]]), return_inverse=True)
    starts = run_starts(holders >> 32)
    sentence = np.cumsum(starts) - 1
    holder = holder[np.cumsum(leads) - 1]
    return np.bincount(sentence)[sentence[holder]], starts[holder] & (original[document] == document)


def _named_after(docs: Sequence[str], entities: Entities) -> Array:
    """Pairs of a document and an entity that its file is called after: Best Buy for BESTBUY_2023.pdf."""
    called: dict[str, list[int]] = {}
    for document, doc in enumerate(docs):
        words = list(map(str.lower, words_in(doc)))
        for word in (*words, *map(singular, words), *map("".join, pairwise(words))):
            called.setdefault(word, []).append(document)
    return np.array(
        [
            document << 32 | entity
            for entity, key in enumerate(entities.keys)
            for document in called.get(key.removeprefix("concept:").replace(" ", ""), ())
        ],
        np.int64,
    )


def _kind_weights(entities: Entities, weights: dict[str, float]) -> Array:
    by_type = np.array([weights.get(kind, 0) for kind in TYPES], float)[entities.types]
    phrase = (entities.types == CONCEPT) & entities.is_phrase
    return np.where(phrase, weights["phrase"], by_type) * entities.topical


def _sections(whole: Gathered) -> list[Part]:
    return [
        Part(document, start, end)
        for document, profile in enumerate(whole.profiles)
        for start, end in zip(profile.sections, [*profile.sections[1:], None], strict=True)
    ]


def _document_themes(parts: list[Part], theme_of_part: Array, documents: int) -> list[int]:
    """A document whose sections lie in several themes belongs to the largest."""
    themes = [-1] * documents
    for part, theme in zip(parts, theme_of_part.tolist(), strict=True):
        if theme >= 0 and not 0 <= themes[part.document] < theme:
            themes[part.document] = theme
    return themes


def _mention_table(entity: Array, document: Array, mentions: Array, is_first: Array) -> tuple[Array, Array]:
    owner = pair(entity, document)
    order = np.argsort(owner, kind="stable")
    # Two terms of one sentence may have turned out to be one entity.
    order = order[
        run_starts(owner[order]) | run_starts(pair(mentions[:, CHUNK], mentions[:, SENTENCE])[order])
    ]
    table = np.empty((len(order), 4), "<i4")
    for column, values in enumerate((entity, document, mentions[:, CHUNK], mentions[:, SENTENCE])):
        table[:, column] = values[order]
    worths = mentions[:, WORTH] * is_first
    return table, np.minimum(worths[order], 255).astype(np.uint8)


def _relation_table(whole: Gathered, entities: Entities) -> tuple[list[str], list[tuple[int, ...]]]:
    types = sorted({kind for _, kind, _, _, _ in whole.relations})
    of_term, rows = entities.of_term, set()
    for subject, kind, target, chunk, sentence in whole.relations:
        ends = int(of_term[subject]), int(of_term[target])
        demoted = any(
            entities.types[of_term[row]] == CONCEPT != whole.terms[row, TYPE] for row in (subject, target)
        )
        if min(ends) >= 0 and ends[0] != ends[1] and not demoted:
            rows.add(
                (ends[0], types.index(kind), ends[1], int(whole.terms[subject, DOCUMENT]), chunk, sentence)
            )
    return types, sorted(rows)


def _subjects(whole: Gathered, entities: Entities) -> list[tuple[int, int]]:
    rows = np.flatnonzero((whole.terms[:, IS_SUBJECT] > 0) & (entities.of_term >= 0))
    return sorted(zip(entities.of_term[rows].tolist(), whole.terms[rows, DOCUMENT].tolist(), strict=True))


def _throughout(usage: Usage, parts: int) -> list[int]:
    shared = usage.spread >= min(parts, max(2, min(parts // 4 + 1, 5)))
    # Each part has the same say, however long it is.
    say = usage.strength / np.maximum(np.sqrt(np.bincount(usage.part, usage.strength**2)), 1e-9)[usage.part]
    use = np.bincount(usage.entity[shared], (say * np.sqrt(usage.spread))[shared])
    return [entity for entity in np.argsort(-use, kind="stable")[:_THROUGHOUT].tolist() if use[entity]]
