"""From shards to one index, with exact statistics."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import count, groupby

import msgspec
import numpy as np

from stages.common.codec import decode, encode
from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates
from stages.index import tables
from stages.index.shard import UNIT_TYPE, About, Shard, ShardWriter, index_shard, joined
from stages.index.tables import Array, Catalog, Places, Ragged, Tables, Units, starts_of, strings

_SHARD_SIZE = 48  # documents
_QUALIFIER = re.compile(r"\s\([^()]*\)$")  # as in "Mercury (planet)"
_DIGITS = re.compile(r"\d\d")
_SUFFIX = re.compile(r"(?:\.[^\W\d]\w{0,4}){1,2}(?=/|$)")


def merge(corpus: Corpus, rules: Rules) -> dict[str, bytes]:
    groups = corpus.shards("segment", _SHARD_SIZE)
    hashes = corpus.artifacts["segment"]
    pieces = corpus.map(index_shard, [[hashes[document] for document in group] for group in groups], rules)
    shards = [decode(corpus.blobs.view(piece), Shard) for piece in pieces]
    documents = np.array([document for group in groups for document in group], np.int32)
    abouts = [about for shard in shards for about in shard.documents]
    paths = [_SUFFIX.sub("", corpus.docs[document]).replace("_", " ") for document in documents.tolist()]
    shards.append(_names(abouts, paths, rules))

    terms, spellings, renumberings = _vocabulary(shards)
    columns = [np.frombuffer(bytearray(shard.units), UNIT_TYPE) for shard in shards]
    for column, renumbered in zip(columns, renumberings, strict=True):
        column["speaker"] = renumbered[column["speaker"]]
    streams = [
        numbers[np.frombuffer(s.tokens, "<i4")] for s, numbers in zip(shards, renumberings, strict=True)
    ]
    postings = _postings(streams, columns, len(terms))
    stream = np.concatenate(streams)
    del shards, streams
    name_words = columns.pop()["words"]
    rows = joined(columns)
    del columns
    units = Units(*(rows[field] for field in Units._fields))
    places = _places(rows, abouts, documents, name_words)
    layout, data = tables.pack(
        Tables(
            units,
            places,
            strings(terms),
            strings(spellings),
            postings,
            Ragged(starts_of(rows["tokens"]), stream),
            strings([about.format for about in abouts]),
            strings([_date(about, path) for about, path in zip(abouts, paths, strict=True)]),
        )
    )
    return {"catalog": encode(Catalog(layout, _languages(terms, abouts), _carried(rules))), "arrays": data}


def _names(abouts: list[About], paths: list[str], rules: Rules) -> Shard:
    """Titles and paths are indexed here, not in the shards, so that a rename spoils no shard."""
    writer = ShardWriter(rules)
    for language, run in groupby(zip(abouts, paths, strict=True), key=lambda named: named[0].language):
        texts: list[str] = []
        for about, path in run:
            folders, _, name = path.rpartition("/")
            texts += _QUALIFIER.sub("", about.title), name, folders
        writer.add_texts(texts, language)
    return writer.finish()


def _vocabulary(shards: list[Shard]) -> tuple[list[str], list[str], list[Array]]:
    """The sorted terms, a spelling of each, and for each shard the new numbers of its terms, then -1."""
    first_seen: dict[str, int] = {}
    counter = count()
    seen = [
        np.fromiter(map(first_seen.setdefault, shard.terms.split("\n")[:-1], counter), np.int64)
        for shard in shards
    ]
    terms = sorted(first_seen)
    origins = np.fromiter(map(first_seen.__getitem__, terms), np.int64, len(terms))
    rank = np.full(next(counter) + 1, -1, np.int32)
    rank[origins] = np.arange(len(terms))
    spellings = np.empty(len(terms), object)
    start = 0
    for shard, numbers in zip(shards, seen, strict=True):
        new = np.flatnonzero(numbers >= start)
        spellings[rank[numbers[new]]] = np.array(shard.spellings.split("\n"), object)[new]
        start += len(numbers)
    return terms, spellings.tolist(), [rank[np.append(numbers, -1)] for numbers in seen]


def _postings(streams: list[Array], columns: list[Array], terms: int) -> Ragged:
    """One sort of (term, position) pairs, each packed in an integer."""
    bits = (sum(map(len, columns)) + 1).bit_length() + tables.OFFSET_BITS
    keys = np.empty(sum(map(len, streams)), np.int64)
    unit = filled = 0
    for stream, column in zip(streams, columns, strict=True):
        sizes, block = column["tokens"], keys[filled : filled + len(stream)]
        block[:] = np.arange(len(stream))
        block -= np.repeat(starts_of(sizes)[:-1], sizes)
        np.minimum(block, tables.LAST_OFFSET, out=block)
        block |= np.repeat(np.arange(unit, unit + len(sizes)) << tables.OFFSET_BITS, sizes)
        block |= stream.astype(np.int64) << bits
        unit, filled = unit + len(sizes), filled + len(stream)
    keys.sort()
    starts = np.searchsorted(keys, np.arange(terms + 1) << bits)
    keys &= (1 << bits) - 1
    return Ragged(starts, keys.astype(np.int32) if bits < 32 else keys)


def _places(rows: Array, abouts: list[About], documents: Array, name_words: Array) -> Places:
    sizes = np.array([about.units for about in abouts], np.int64)
    opens = (rows["flags"] & tables.OPENS_PART) > 0
    return Places(
        slot=np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),
        part=np.cumsum(opens, dtype=np.int32) - 1,
        wording=_wordings(rows["text_hash"]),
        slot_starts=starts_of(sizes),
        part_starts=np.append(np.flatnonzero(opens), len(rows)),
        words_before=starts_of(rows["words"]),
        document=documents,
        name_words=name_words,
    )


def _wordings(hashes: Array) -> Array:
    _, numbers, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    return np.where(counts[numbers] > 1, numbers, ~numbers).astype(np.int32)


def _date(about: About, path: str) -> str:
    """The date in its path, else the one that it opens with, else a year in its title."""
    found = find_dates(path) if _DIGITS.search(path) else []
    named = sorted((date.iso for date in reversed(found) if date.iso > "19"), key=len, reverse=True)
    if named and (len(named[0]) > len("2000") or not about.date.startswith(named[0])):
        return named[0]
    if about.date or not _DIGITS.search(about.title):
        return about.date
    return next((date.iso for date in find_dates(about.title)), "")


def _languages(terms: list[str], abouts: list[About]) -> list[str]:
    sizes: Counter[str] = Counter()
    for about in abouts:
        sizes[about.language] += about.units
    found, at = set(), 0
    while at < len(terms):
        found.add(language := terms[at].partition(" ")[0])
        at = bisect_left(terms, language + "!")  # the character after the space
    return sorted(found - {tables.DATE}, key=lambda code: (-sizes[code], code))


def _carried(rules: Rules) -> bytes:
    return msgspec.msgpack.encode(
        {name: rules[name] for name in ("bengali", "languages", "recall", "vocabulary")}
    )
