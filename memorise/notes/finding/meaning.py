"""How near in meaning each entry is to a question, where the embeddings are switched on."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from memorise.notes.entries.wording import unadorned
from memorise.notes.finding.indexing import Index, Place
from memorise.notes.matching.embeddings import embedder_of
from stages.common.codec import content_hash


def likeness_to(wordings: Sequence[str], index: Index) -> dict[Place, float]:
    """Each entry's cosine with the nearest wording. A note's vectors are cached until it changes."""
    if not index.embeddings:
        return {}
    model = index.book.settings["embeddings"]["model"]
    embedder = embedder_of(model)
    asked = np.array([embedder.vector(wording) for wording in wordings], np.float32)

    def embed(texts: list[str]) -> bytes:
        return np.array([embedder.vector(text) for text in texts], np.float32).tobytes()

    likeness: dict[Place, float] = {}
    for document in range(len(index.names)):
        entries = (placed.entry for placed in index.entries(document))
        if texts := [unadorned(": ".join([*entry.titles[-1:], entry.body])) for entry in entries]:
            key = content_hash(repr((model, texts)).encode())
            stored = index.cache.get(index.cache.name("segment.vectors", key, partial(embed, texts)))
            cosines = (np.frombuffer(stored, np.float32).reshape(len(texts), -1) @ asked.T).max(1)
            likeness |= {(document, number): cosine for number, cosine in enumerate(cosines.tolist())}
    return likeness
