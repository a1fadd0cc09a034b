"""The steps of the graph stage."""

from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np

from stages.common.codec import encode
from stages.common.corpus import Corpus
from stages.common.links import Links
from stages.common.rulebook import Rules
from stages.extract.lexicon import singular
from stages.extract.model import TYPES
from stages.graph.entities import CONCEPT, Entities, resolve
from stages.graph.files import words_in
from stages.graph.hops import hop_tables
from stages.graph.model import Graph, Part
from stages.graph.shards import (
    CHECKSUM,
    CHUNK,
    DOCUMENT,
    IS_SUBJECT,
    NUMBER,
    SENTENCE,
    TERM,
    TYPE,
    WEIGHT,
    Gathered,
    gather,
)
from stages.graph.tables import Array, among, notable, pack, pair, run_starts, shares
from stages.graph.themes import Usage, entity_themes, find_themes, usage_of, with_file_names
from stages.graph.wording import asides, word_bags

_LEADING = 10  # entities kept for each document's note
_NEGLIGIBLE = 0.02  # of the best salience
_BEST_WORTH = 255  # a byte
_DWELT_ON = 0.35  # the least `Usage.focus` of an entity that is more than mentioned
_THROUGHOUT = 40  # entities kept for the synopsis


def assemble(corpus: Corpus, rules: Rules) -> dict[str, bytes]:
    settings = rules["graph"]
    whole = gather(corpus, rules)
    entities = resolve(whole, rules)
    del whole.strings  # they are large, and the entities have what is needed of them
    whole.mentions = whole.mentions.compress((entities.of_term >= 0)[whole.mentions[:, TERM]], axis=0)
    documents = len(corpus.docs)
    has_index = "index/catalog" in corpus.outputs
    is_own = np.ones(len(whole.sentences), bool)
    if has_index:
        is_own = ~among(pair(whole.sentences[:, DOCUMENT], whole.sentences[:, CHUNK]), asides(corpus))
    copies, is_first = _copies(whole.sentences, is_own, corpus.artifacts["extract"])
    weight = _mention_weights(whole, copies, settings["boilerplate_documents"])
    weight *= is_own[whole.mentions[:, SENTENCE]]
    kind_weights = _kind_weights(entities, settings["themes"]["weights"])

    by_document = usage = _document_usage(whole, entities, weight, kind_weights, corpus.docs)
    parts = [Part(number) for number in range(documents)]
    if by_section := 0 < documents <= settings["themes"]["by_section_up_to"]:
        parts = _sections(whole)
        usage = _section_usage(whole, entities, weight, kind_weights, parts)
    del weight, copies  # each large table goes as soon as it has served, to keep the peak of memory low
    table, worths = _mention_table(whole, entities, is_first)
    relation_types, relations = _relation_table(whole, entities)
    profiles, subjects = whole.profiles, _subjects(whole, entities)
    del whole

    if has_index and not by_section:
        bags = with_file_names(word_bags(corpus, rules), corpus.docs, settings["themes"])
    else:
        bags = usage.bags()
    sizes = np.array([profiles[part.document].words for part in parts], int)
    # Drawn by content, so that a sample stays much the same as documents come and go.
    lots = np.array([int(corpus.artifacts["segment"][part.document][:8], 16) for part in parts], np.int64)
    themes, theme_of_part = find_themes(parts, bags, sizes, lots, usage, settings["themes"])
    del bags
    leading = notable(by_document.part, by_document.salience, _LEADING, _NEGLIGIBLE)
    graph = Graph(
        entities.keys,
        profiles,
        worths.data,
        relation_types,
        pack(relations),
        pack(np.column_stack([by_document.part[leading], by_document.entity[leading]])),
        pack(entity_themes(theme_of_part, usage, len(entities.keys))),
        pack(_document_themes(parts, theme_of_part, documents)),
        themes,
        _throughout(usage, shares(sizes)),
    )
    types = [TYPES[code] for code in entities.types.tolist()]
    links = Links(entities.names, types, table, pack(subjects))
    del entities, usage, by_document
    hops = {"hops": hop_tables(corpus, links)} if has_index else {}
    return {"links": encode(links), "graph": encode(graph), **hops}


def _mention_weights(whole: Gathered, copies: Array, boilerplate: int) -> Array:
    """Each mention's share of its term's weight, which is less in a sentence that has many copies."""
    term = whole.mentions[:, TERM]
    share = whole.terms[:, WEIGHT] / np.maximum(np.bincount(term, minlength=len(whole.terms)), 1)
    weight: Array = share[term]
    weight *= np.where(copies >= boilerplate, 1 / copies**2, 1)[whole.mentions[:, SENTENCE]]
    return weight


def _document_usage(
    whole: Gathered, entities: Entities, weight: Array, kind_weights: Array, docs: Sequence[str]
) -> Usage:
    term = whole.mentions[:, TERM]
    used = np.flatnonzero(np.bincount(term))
    used = used[kind_weights[entities.of_term[used]] > 0]
    document, entity, named = (
        whole.terms[used, DOCUMENT],
        entities.of_term[used],
        _named_after(docs, entities),
    )
    return usage_of(document, entity, np.bincount(term, weight)[used], len(docs), kind_weights, named)


def _section_usage(
    whole: Gathered, entities: Entities, weight: Array, kind_weights: Array, parts: list[Part]
) -> Usage:
    counted = kind_weights[entities.of_term[whole.mentions[:, TERM]]] > 0
    term, chunk = whole.mentions[counted, TERM], whole.sentences[whole.mentions[counted, SENTENCE], CHUNK]
    starts = np.array([part.document << 32 | part.start for part in parts])
    section = np.searchsorted(starts, pair(whole.terms[term, DOCUMENT], chunk), "right") - 1
    return usage_of(section, entities.of_term[term], weight[counted], len(parts), kind_weights, starts[:0])


def _copies(sentences: Array, is_own: Array, hashes: Sequence[str]) -> tuple[Array, Array]:
    """For each sentence: how many different documents say it, and whether its own is the first.

    To quote a sentence is not to say it.
    """
    first: dict[str, int] = {}
    original = np.array([first.setdefault(each, number) for number, each in enumerate(hashes)], np.int32)
    document = sentences[is_own, DOCUMENT]
    holders, holder = np.unique(pair(sentences[is_own, CHECKSUM], original[document]), return_inverse=True)
    starts = run_starts(holders >> 32)
    text = np.cumsum(starts) - 1
    copies, is_first = np.ones(len(sentences), int), np.zeros(len(sentences), bool)
    copies[is_own] = np.bincount(text)[text[holder]]
    is_first[is_own] = starts[holder] & (original[document] == document)
    return copies, is_first


def _named_after(docs: Sequence[str], entities: Entities) -> Array:
    """Pairs of a document and an entity that its file is called after: Best Buy for BESTBUY_2023.pdf."""
    called: dict[str, list[int]] = {}
    for document, doc in enumerate(docs):
        words = list(map(str.lower, words_in(doc)))
        for word in (*words, *map(singular, words), *map("".join, pairwise(words))):
            called.setdefault(word, []).append(document)
    squeezed = "\0".join(entities.keys).replace("concept:", "").replace(" ", "").split("\0")
    found = compress(range(len(entities.keys)), map(called.__contains__, squeezed))
    return np.array([each << 32 | entity for entity in found for each in called[squeezed[entity]]], np.int64)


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


def _mention_table(whole: Gathered, entities: Entities, is_first: Array) -> tuple[memoryview, Array]:
    """`Links.mentions`, and their worths. Each row is folded into one number, which sorts in place."""
    term, sentence, worth = whole.mentions.T
    reading_order = np.argsort(whole.sentences[:, DOCUMENT], kind="stable")
    count = len(reading_order)
    position = np.empty(count, np.int32)
    position[reading_order] = np.arange(count)
    rows = entities.of_term[term]
    rows *= count
    rows += position[sentence]
    rows <<= 8
    rows |= _BEST_WORTH - np.minimum(worth * is_first[sentence], _BEST_WORTH)
    rows.sort()
    rows = rows[run_starts(rows >> 8)]  # two terms of one sentence may have turned out to be one entity
    worths = _BEST_WORTH - rows.astype(np.uint8)
    rows >>= 8
    places = whole.sentences.take(reading_order, axis=0).take([DOCUMENT, DOCUMENT, CHUNK, NUMBER], axis=1)
    table = places.take(rows % count, axis=0)
    table[:, 0] = np.floor_divide(rows, count, out=rows)  # the entity, in the spare first column
    return pack(table), worths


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


def _throughout(usage: Usage, share: Array) -> list[int]:
    """The entities that much of the pile dwells on. `share` is each part's share of the pile."""
    dwelt = usage.focus >= _DWELT_ON
    entity, say = usage.entity[dwelt], share[usage.part[dwelt]]
    is_shared = np.bincount(entity) >= min(len(share), max(2, min(len(share) // 4 + 1, 5)))
    use = np.bincount(entity, say * usage.focus[dwelt]) * is_shared
    return [entity for entity in np.argsort(-use, kind="stable")[:_THROUGHOUT].tolist() if use[entity]]
