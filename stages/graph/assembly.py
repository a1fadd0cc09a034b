"""The route of a pile through the graph stage."""

from collections.abc import Sequence

import numpy as np

from stages.codec import encode
from stages.extract.model import TYPES
from stages.graph.entities import CONCEPT, Entities, resolve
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
from stages.graph.tables import Array, best_of_each, distinct, pack, pair, run_starts
from stages.graph.themes import Usage, find_themes, folders_of, usage_of
from stages.links import Links
from stages.pile import Pile
from stages.rulebook import Rules

_LEADING = 10  # entities kept for each document's note
_THROUGHOUT = 40  # and for the synopsis


def assemble(pile: Pile, rules: Rules) -> dict[str, bytes]:
    settings = rules["graph"]
    whole = gather(pile, rules)
    entities = resolve(whole, rules)
    mentions = whole.mentions = whole.mentions[entities.of_term[whole.mentions[:, TERM]] >= 0]
    entity, document = entities.of_term[mentions[:, TERM]], whole.terms[mentions[:, TERM], DOCUMENT]
    hashes = pile.artifacts["extract"]
    originality = _originality(mentions[:, CHECKSUM], document, hashes, settings["boilerplate_documents"])

    kind_weights = _kind_weights(entities, settings["themes"]["weights"])
    counted = np.flatnonzero(kind_weights[entity] > 0)
    per_mention = whole.terms[:, WEIGHT] / np.maximum(
        np.bincount(mentions[:, TERM], minlength=len(whole.terms)), 1
    )
    weight = (per_mention[mentions[:, TERM]] * originality)[counted]
    by_document = usage = usage_of(document[counted], entity[counted], weight, len(hashes), kind_weights)
    parts, folders = [Part(number) for number in range(len(hashes))], folders_of(pile.docs)
    if 0 < len(hashes) <= settings["themes"]["by_section_up_to"]:
        parts, folders = _sections(whole), []
        starts = np.array([part.document << 32 | part.start for part in parts])
        section = np.searchsorted(starts, pair(document, mentions[:, CHUNK])[counted], "right") - 1
        usage = usage_of(section, entity[counted], weight, len(parts), kind_weights)
    themes, theme_of_part, theme_of_entity = find_themes(
        parts, folders, usage, len(entities.keys), settings["themes"]
    )

    table, worths = _mention_table(entity, document, mentions, originality)
    relation_types, relations = _relation_table(whole, entities)
    leading = best_of_each(by_document.part, by_document.salience, _LEADING)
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


def _originality(checksum: Array, document: Array, hashes: Sequence[str], least: int) -> Array:
    """For each mention, 1; or in a sentence that many documents share, 1 over their number."""
    first: dict[str, int] = {}
    original = np.array([first.setdefault(each, number) for number, each in enumerate(hashes)], np.int64)
    sentences, copies = np.unique(distinct(pair(checksum, original[document])) >> 32, return_counts=True)
    sentences, copies = np.append(sentences[copies >= least], 1 << 32), np.append(copies[copies >= least], 1)
    place = np.searchsorted(sentences, checksum)
    return np.where(sentences[place] == checksum, 1 / copies[place], 1)


def _kind_weights(entities: Entities, weights: dict[str, float]) -> Array:
    by_type = np.array([weights.get(kind, 0) for kind in TYPES], float)[entities.types]
    phrase = (entities.types == CONCEPT) & np.array([" " in key for key in entities.keys], bool)
    return np.where(phrase, weights["phrase"], by_type) * entities.topical  # type: ignore[no-any-return]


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


def _mention_table(
    entity: Array, document: Array, mentions: Array, originality: Array
) -> tuple[Array, Array]:
    owner = pair(entity, document)
    order = np.argsort(owner, kind="stable")
    # Two terms of one sentence may have turned out to be one entity.
    order = order[
        run_starts(owner[order]) | run_starts(pair(mentions[:, CHUNK], mentions[:, SENTENCE])[order])
    ]
    table = np.empty((len(order), 4), "<i4")
    for column, values in enumerate((entity, document, mentions[:, CHUNK], mentions[:, SENTENCE])):
        table[:, column] = values[order]
    worths = np.where(originality < 1, mentions[:, WORTH] // 2, mentions[:, WORTH])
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
    shared = usage.spread >= min(2, parts)
    use = np.bincount(usage.entity[shared], usage.strength[shared])
    return [entity for entity in np.argsort(-use, kind="stable")[:_THROUGHOUT].tolist() if use[entity]]
