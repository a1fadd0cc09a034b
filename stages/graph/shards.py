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
from stages.graph.strings import ShardStrings, Strings, pack_strings
from stages.graph.tables import Array, pair, run_starts

# The columns of `terms`. KEY and NAME number strings. RANK counts a document's concepts, the best first.
DOCUMENT, KEY, NAME, TYPE, CERTAINTY, SUPPORT, WEIGHT, TOPICAL, RANK, IS_SUBJECT = range(10)
# The columns of `sentences`, after DOCUMENT.
CHUNK, NUMBER, CHECKSUM = range(1, 4)
# The columns of `mentions`. TERM and SENTENCE are rows of those tables.
TERM, SENTENCE, WORTH = range(3)
ALIAS = 1  # the column of `aliases` after TERM: a string
_CODES = {kind: code for code, kind in enumerate(TYPES)}
_WIDTHS = {"terms": IS_SUBJECT + 1, "sentences": CHECKSUM + 1, "mentions": WORTH + 1, "aliases": ALIAS + 1}

Relation = tuple[int, str, int, int, int]  # subject, type, object, chunk, sentence


class Shard(Struct):
    """Like `Gathered`, but documents, strings and rows are numbered within the shard."""

    profiles: list[Profile]
    strings: ShardStrings
    tables: dict[str, tuple[str, memoryview]]  # the type of its numbers, and its rows
    acronyms: list[tuple[int, str]]
    relations: list[Relation]


@dataclass
class Gathered:
    """The tables of all shards, joined."""

    profiles: list[Profile]
    strings: Strings
    acronyms: list[tuple[int, str]]  # a term, and the key of its short form
    relations: list[Relation]
    terms: Array  # a row is one term of one document
    sentences: Array  # those that mention a term; each document's are together, in reading order
    mentions: Array
    aliases: Array


def gather_shard(artifacts: list[bytes], rules: Rules) -> bytes:
    documents = [decode(artifact, Extraction) for artifact in artifacts]
    every_term = [term for found in documents for term in found.terms]
    lower_case = Counter(" ".join([found.lower_case for found in documents]).split())
    numbers = defaultdict(count(len(lower_case)).__next__, zip(lower_case, count()))
    terms: list[int] = []
    relations: list[Relation] = []
    for document, found in enumerate(documents):
        first, rank = len(terms) // _WIDTHS["terms"], 0
        for row, term in enumerate(found.terms):
            terms += (document, numbers[term.key], numbers[term.name], _CODES[term.type], term.certainty)
            terms += (term.support, term.weight, term.topical, rank, row == found.subject)
            rank += term.type == "concept"
        relations += [
            (r.subject + first, r.type, r.object + first, r.chunk, r.sentence) for r in found.relations
        ]
    aliases = [(row, numbers[alias]) for row, term in enumerate(every_term) for alias in term.aliases]
    sentences, mentions = _sentences_and_mentions(documents)
    tables: dict[str, Array] = {
        "terms": np.fromiter(terms, np.int32, len(terms)),
        "sentences": sentences,
        "mentions": mentions,
        "aliases": np.array(aliases),
    }
    shard = Shard(
        [Profile(d.title, d.format, d.language, d.words, d.sections, d.unread_rows) for d in documents],
        pack_strings(numbers, list(lower_case.values())),
        {name: _narrowed(rows) for name, rows in tables.items()},
        [(row, term.acronym) for row, term in enumerate(every_term) if term.acronym],
        relations,
    )
    return encode(shard)


def _narrowed(table: Array) -> tuple[str, memoryview]:
    kind = "<u2" if table.max(initial=0) <= 0xFFFF else "<i4"
    return kind, table.astype(kind).reshape(-1).view(np.uint8).data


def _sentences_and_mentions(documents: list[Extraction]) -> tuple[Array, Array]:
    rows = [np.fromiter(found.mentions, np.int32, len(found.mentions)).reshape(-1, 5) for found in documents]
    term, chunk, number, worth, checksum = np.concatenate(rows).T
    document = np.repeat(np.arange(len(documents)), list(map(len, rows)))
    first_term = np.cumsum([0, *(len(found.terms) for found in documents)])
    opens = run_starts(document) | run_starts(pair(chunk, number))
    return (
        np.column_stack([document, chunk, number, checksum])[opens],
        np.column_stack([first_term[document] + term, np.cumsum(opens) - 1, worth]),
    )


def gather(corpus: Corpus, rules: Rules) -> Gathered:
    groups = corpus.shards("extract", rules["graph"]["shard"])
    hashes = corpus.artifacts["extract"]
    pieces = corpus.map(gather_shard, [[hashes[document] for document in group] for group in groups], rules)
    shards = [decode(corpus.blobs.get(piece), Shard) for piece in pieces]
    strings = Strings([shard.strings for shard in shards])
    whole = Gathered([], strings, [], [], **{name: _joined(shards, name) for name in _WIDTHS})
    profiles: dict[int, Profile] = {}
    first = dict.fromkeys(_WIDTHS, 0)  # the shard's first row in each table
    for group, shard, numbers in zip(groups, shards, strings.of_shard, strict=False):
        profiles.update(zip(group, shard.profiles, strict=True))
        ends = {name: first[name] + len(_table(shard, name)) for name in _WIDTHS}
        terms, sentences, mentions, aliases = (
            getattr(whole, name)[first[name] : ends[name]] for name in ends
        )
        for table in (terms, sentences):
            table[:, DOCUMENT] = np.take(group, table[:, DOCUMENT])
        for column in (terms[:, KEY], terms[:, NAME], aliases[:, ALIAS]):
            column[:] = numbers[column]
        term = first["terms"]
        aliases[:, TERM] += term
        mentions[:, TERM] += term
        mentions[:, SENTENCE] += first["sentences"]
        whole.acronyms += [(row + term, acronym) for row, acronym in shard.acronyms]
        whole.relations += [(s + term, kind, o + term, c, n) for s, kind, o, c, n in shard.relations]
        first = ends
    whole.profiles = [profiles[document] for document in range(len(hashes))]
    return whole


def _joined(shards: list[Shard], name: str) -> Array:
    return np.concatenate(
        [np.zeros((0, _WIDTHS[name]), np.int32), *(_table(shard, name) for shard in shards)]
    )


def _table(shard: Shard, name: str) -> Array:
    kind, rows = shard.tables[name]
    return np.frombuffer(rows, kind).reshape(-1, _WIDTHS[name])
