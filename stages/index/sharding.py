"""Which documents share a shard, and the catalog that lists the shards."""

from itertools import chain, groupby

import numpy as np

from stages.common.codec import encode
from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.index.carried import carry
from stages.index.names import index_names
from stages.index.shard import index_shard
from stages.index.tables import Catalog

# An edit indexes two shards again, and a question visits them all. So a pile has 64 shards (6 bits of the
# hash) until they grow past `_MOST_DOCUMENTS`. Names are short, so they need fewer.
_TEXT_BITS, _NAME_BITS = 6, 4
_MOST_DOCUMENTS = 400


def index_outputs(corpus: Corpus, rules: Rules) -> dict[str, bytes | str]:
    hashes = corpus.artifacts["segment"]
    groups = _groups(corpus, _TEXT_BITS, _MOST_DOCUMENTS)
    texts = corpus.map(index_shard, [[hashes[document] for document in group] for group in groups], rules)

    opened_by = {group[0]: shard for group, shard in zip(groups, texts, strict=True)}
    named = [
        [
            corpus.blobs.put(encode([corpus.docs[document] for document in group])),
            *(opened_by[document] for document in group if document in opened_by),
        ]
        for group in _groups(corpus, _NAME_BITS, _MOST_DOCUMENTS << _TEXT_BITS - _NAME_BITS)
    ]
    names = corpus.map(index_names, named, rules)

    documents = np.fromiter(chain.from_iterable(groups), "<i4").tobytes()
    shards = {f"shard.{number}": shard for number, shard in enumerate([*texts, *names])}
    return {"catalog": encode(Catalog(texts, names, documents, carry(rules))), **shards}


def _groups(corpus: Corpus, bits: int, size: int) -> list[list[int]]:
    """The corpus's shards of this size, cut further where the first `bits` of the hashes differ."""
    hashes = corpus.artifacts["segment"]
    return [
        list(run)
        for group in corpus.shards("segment", size)
        for _, run in groupby(group, lambda document: int(hashes[document][:2], 16) >> 8 - bits)
    ]
