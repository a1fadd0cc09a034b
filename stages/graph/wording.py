"""What each document says in its own words, read from the index: no headers, signatures or references."""

from functools import cache

import numpy as np

from stages.common.codec import decode, encode
from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.common.text.languages import stop_words
from stages.graph.grouping import Bags
from stages.graph.tables import Array, among, best_of_each, distinct, pair, run_starts
from stages.index.joined import open_index
from stages.index.tables import ASIDE, COUNT_BITS, FURNITURE, OFFSET_BITS, QUOTED, Shard, term_hashes
from stages.index.terms import terms_of

_ONCE = 8  # the count of a word that is said once; in boilerplate it counts 1
_NOT_ITS_OWN = ASIDE | QUOTED | FURNITURE
_SLOT_BITS = 20


def asides(corpus: Corpus) -> Array:
    """The pairs of a document and a chunk that is not the document's own text."""
    found = [np.zeros(0, np.int64)]
    for _, shard, documents in _shards(corpus):
        aside = ~_is_own(shard)
        found.append(pair(documents[_slots(shard)[aside]], shard.column("chunk")[aside]))
    return distinct(np.concatenate(found))


def word_bags(corpus: Corpus, rules: Rules) -> Bags:
    """The commonest words of each document."""
    settings, shards = rules["graph"], _shards(corpus)
    most = next(words for up_to, words in settings["themes"]["words"] if len(corpus.docs) <= up_to)
    boilerplate = _boilerplate([shard for _, shard, _ in shards], settings["boilerplate_documents"])
    groups = [
        [name, corpus.blobs.put(encode((most, np.packbits(among(_wordings(shard), boilerplate)).tobytes())))]
        for name, shard, _ in shards
    ]
    columns = [(np.zeros(0, np.int32), np.zeros(0, np.uint32), np.zeros(0, np.uint16))]
    for (_, _, documents), piece in zip(shards, corpus.map(count_words, groups, rules), strict=True):
        sizes, hashes, counts = decode(corpus.blobs.get(piece), tuple[list[int], bytes, bytes])
        columns.append((documents.repeat(sizes), np.frombuffer(hashes, "<u4"), np.frombuffer(counts, "<u2")))
    document, word, count = map(np.concatenate, zip(*columns, strict=True))
    times = count / np.float32(_ONCE)
    weight = np.minimum(times, np.sqrt(times * np.sqrt(times)))  # each repetition adds a little less
    return Bags(document, _numbered(word), weight, np.zeros(len(word), bool))


def count_words(artifacts: list[bytes], rules: Rules) -> bytes:
    """For one shard: how many words are kept of each document, their hashes, and their counts.

    The second artifact has the most words to keep, and a bit for each unit that is boilerplate.
    """
    shard = decode(artifacts[0], Shard)
    most, copied = decode(artifacts[1], tuple[int, bytes])
    worth = np.where(np.unpackbits(np.frombuffer(copied, np.uint8), count=shard.units), 1, _ONCE) * _is_own(
        shard
    )
    hashes = shard.column("tallies") >> COUNT_BITS
    starts, positions = shard.table("postings")
    term = np.repeat(np.arange(len(hashes), dtype=np.int32), np.diff(starts))
    kept = _is_content(shard, hashes, rules)[term]
    term, unit = term[kept], positions[kept].astype(np.int64) >> OFFSET_BITS
    slot = _slots(shard)[unit]
    first = run_starts(term) | run_starts(slot)
    count = np.bincount(np.cumsum(first) - 1, worth[unit])
    term, slot = term[first], slot[first]
    word = hashes[term] >> 7
    # Ties go by the hash, or the start of the alphabet would always win.
    best = best_of_each(slot, count + word / 2**32, most)
    best = best[count[best] > 0]
    sizes = np.bincount(slot[best], minlength=len(shard.column("slot_sizes")))
    counts = np.minimum(count[best], 0xFFFF).astype("<u2")
    return encode((sizes.tolist(), word[best].astype("<u4").tobytes(), counts.tobytes()))


def _shards(corpus: Corpus) -> list[tuple[str, Shard, Array]]:
    """Each shard of text, with its blob's name and its documents."""
    catalog, shards, _ = open_index(corpus)
    ends = np.cumsum([len(shard.column("slot_sizes")) for shard in shards], dtype=int)
    return list(
        zip(catalog.texts, shards, np.split(np.frombuffer(catalog.documents, "<i4"), ends), strict=False)
    )


def _numbered(hashes: Array) -> Array:
    """Equal hashes get one number, from 0 up. One sort in place needs less memory than `np.unique`."""
    keys = pair(hashes >> 1, np.arange(len(hashes), dtype=np.int32))
    keys.sort()
    numbers = np.empty(len(keys), np.int32)
    numbers[keys.astype(np.int32)] = np.cumsum(run_starts(keys >> 32), dtype=np.int32) - 1
    return numbers


def _is_own(shard: Shard) -> Array:
    return shard.column("flags").astype(np.int32) & _NOT_ITS_OWN == 0  # type: ignore[no-any-return]


def _slots(shard: Shard) -> Array:
    """Of each unit."""
    sizes = shard.column("slot_sizes")
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)


def _boilerplate(shards: list[Shard], least: int) -> Array:
    """The wordings of the units that at least this many documents have."""
    held = [np.zeros(0, np.int64)]
    for shard in shards:
        held.append(distinct(_wordings(shard) << _SLOT_BITS | _slots(shard)) >> _SLOT_BITS)
    every = np.concatenate(held)
    every.sort()
    later = every[least - 1 :]
    return distinct(later[later == every[: len(later)]])


def _wordings(shard: Shard) -> Array:
    """A hash of each unit's text, short enough to pair with its slot."""
    return shard.column("wording").astype(np.int64) >> _SLOT_BITS


def _is_content(shard: Shard, hashes: Array, rules: Rules) -> Array:
    """For each term, whether it is a word that could name a subject: no number, letter or stop word."""
    text = shard.table("terms")[1]
    ends, spaces = np.flatnonzero(text == ord("\n")), np.flatnonzero(text == ord(" "))
    stems = spaces[np.searchsorted(spaces, np.append(0, ends[:-1]))[: len(ends)]] + 1
    content: Array = (text[stems] > ord("9")) & (ends - stems > 1)
    for language in shard.languages:
        content &= ~among(hashes, _stop_hashes(language, rules))
    return content


@cache
def _stop_hashes(language: str, rules: Rules) -> Array:
    return term_hashes(terms_of(sorted(stop_words(language, rules)), language, rules))
