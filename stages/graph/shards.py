"""Every document's terms in a few long tables. They are gathered by shard, so an edit redoes little."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np
from msgspec import Struct

from stages.common.codec import decode, encode
from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.extract.model import TYPES, Extraction
from stages.graph.model import Profile
from stages.graph.tables import Array, pack, unpack

# The columns of `terms`. RANK counts a document's concepts, the best first.
DOCUMENT, TYPE, CERTAINTY, SUPPORT, WEIGHT, TOPICAL, RANK, IS_SUBJECT = range(8)
# The columns of `mentions`.
TERM, CHUNK, SENTENCE, WORTH, CHECKSUM = range(5)
_CODES = {kind: code for code, kind in enumerate(TYPES)}


class Shard(Struct):
    """Documents and terms are numbered within the shard."""

    profiles: list[Profile]
    keys: list[str]
    names: list[str]
    terms: memoryview
    mentions: memoryview
    aliases: list[tuple[int, str]]
    acronyms: list[tuple[int, str]]
    relations: list[tuple[int, str, int, int, int]]
    lower_case: list[str]
    lower_case_counts: memoryview  # how many documents have each word in lower case


@dataclass
class Gathered:
    """The tables of all shards, joined. A row of `terms` is one term of one document."""

    profiles: list[Profile]
    keys: dict[str, int]  # numbered as they are met; the words in lower case are among them
    key: Array  # each term's, by its number
    names: list[str]  # each term's
    terms: Array
    mentions: Array  # each document's are together, in reading order
    aliases: list[tuple[int, str]]
    acronyms: list[tuple[int, str]]
    relations: list[tuple[int, str, int, int, int]]  # subject, type, object, chunk, sentence
    lower_case: Array  # for each key, how many documents have it as a word in lower case


def gather_shard(artifacts: list[bytes], rules: Rules) -> bytes:
    shard = Shard([], [], [], memoryview(b""), memoryview(b""), [], [], [], [], memoryview(b""))
    terms: list[int] = []
    mentions = []
    lower_case: Counter[str] = Counter()
    for document, artifact in enumerate(artifacts):
        found, first, rank = decode(artifact, Extraction), len(shard.keys), 0
        shard.profiles.append(Profile(found.title, found.format, found.language, found.words, found.sections))
        for row, term in enumerate(found.terms, first):
            shard.keys.append(term.key)
            shard.names.append(term.name)
            terms += (document, _CODES[term.type], term.certainty, term.support, term.weight, term.topical)
            terms += (rank, row - first == found.subject)
            rank += term.type == "concept"
            if term.aliases:
                shard.aliases += [(row, alias) for alias in term.aliases]
            if term.acronym:
                shard.acronyms.append((row, term.acronym))
        table = np.array(found.mentions, "<i4").reshape(-1, CHECKSUM + 1)
        table[:, TERM] += first
        mentions.append(table)
        shard.relations += [
            (r.subject + first, r.type, r.object + first, r.chunk, r.sentence) for r in found.relations
        ]
        lower_case.update(found.lower_case.split())
    shard.terms, shard.mentions = memoryview(pack(terms)), memoryview(pack(np.concatenate(mentions)))
    shard.lower_case, shard.lower_case_counts = list(lower_case), memoryview(pack(list(lower_case.values())))
    return encode(shard)


def gather(corpus: Corpus, rules: Rules) -> Gathered:
    groups = corpus.shards("extract", rules["graph"]["shard"])
    hashes = corpus.artifacts["extract"]
    pieces = corpus.map(gather_shard, [[hashes[document] for document in group] for group in groups], rules)
    terms, mentions = [np.zeros((0, IS_SUBJECT + 1), "<i4")], [np.zeros((0, CHECKSUM + 1), "<i4")]
    none = np.zeros(0, np.int64)
    numbers: dict[str, int] = defaultdict(count().__next__)
    whole = Gathered([], numbers, none, [], terms[0], mentions[0], [], [], [], none)
    profiles: dict[int, Profile] = {}
    keys, words, word_counts = [none], [none], [none]
    for group, piece in zip(groups, pieces, strict=True):
        shard, first = decode(corpus.blobs.get(piece), Shard), len(whole.names)
        profiles.update(zip(group, shard.profiles, strict=True))
        whole.names += shard.names
        keys.append(_numbered(numbers, shard.keys))
        words.append(_numbered(numbers, shard.lower_case))
        word_counts.append(unpack(shard.lower_case_counts, 1)[:, 0].copy())
        terms.append(unpack(shard.terms, IS_SUBJECT + 1).copy())
        terms[-1][:, DOCUMENT] = np.array(group)[terms[-1][:, DOCUMENT]]
        mentions.append(unpack(shard.mentions, CHECKSUM + 1).copy())
        mentions[-1][:, TERM] += first
        whole.aliases += [(row + first, alias) for row, alias in shard.aliases]
        whole.acronyms += [(row + first, acronym) for row, acronym in shard.acronyms]
        whole.relations += [(s + first, kind, o + first, c, n) for s, kind, o, c, n in shard.relations]
    whole.profiles = [profiles[document] for document in range(len(hashes))]
    whole.terms, whole.mentions = np.concatenate(terms), np.concatenate(mentions)
    whole.key = np.concatenate(keys)
    whole.lower_case = np.bincount(np.concatenate(words), np.concatenate(word_counts), len(numbers))
    return whole


def _numbered(numbers: dict[str, int], strings: list[str]) -> Array:
    return np.fromiter(map(numbers.__getitem__, strings), np.int64, len(strings))
