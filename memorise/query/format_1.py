"""A memory of format 1 has one merged index. It is read as a single shard, until a digest replaces it."""

import numpy as np
from msgspec import Struct

from stages.common.corpus import Corpus
from stages.index.tables import BLOCK, Array, Layout, Packed, Shard, Strings, speaker_hashes, tallies_of

_TABLES = (
    "units places terms spellings postings stream formats dates "
    "entities names mentions subjects aliases alias_owners"
)
_UNITS = "chunk sentence start size words flags heading speaker label label_words byte bytes"


class _Catalog(Struct):
    arrays: list[Layout]
    languages: list[str]  # the commonest first


class _Held(Shard, kw_only=True):
    """A shard whose tables are arrays already."""

    tables: dict[str, list[Array]]

    def table(self, name: str) -> list[Array]:
        return self.tables[name]

    def column(self, name: str) -> Array:
        return self.tables[name][0]


def open_merged(corpus: Corpus) -> tuple[Array, Shard, Shard, Packed]:
    """Each slot's document, the shard of text, the shard of names, and the tables for hops."""
    catalog = corpus.output("index/catalog", _Catalog)
    layout = dict(zip(_TABLES.split(), catalog.arrays, strict=True))
    merged = Packed(layout, corpus.blobs.view(corpus.outputs["index/arrays"]))
    units = dict(zip(_UNITS.split(), merged.table("units"), strict=True))
    _, _, wording, slot_starts, part_starts, _, documents, name_words = merged.table("places")
    terms, spellings = Strings(*merged.table("terms")), Strings(*merged.table("spellings"))
    texts, postings = terms.texts(range(len(terms.starts) - 1)), merged.table("postings")
    tallies = tallies_of(texts, postings[0])
    stream_starts, stream = merged.table("stream")
    columns = units | {
        "wording": wording,
        "speaker": speaker_hashes(tallies, units["speaker"]),
        "tallies": tallies,
        "slot_sizes": np.diff(slot_starts),
        "part_sizes": np.diff(part_starts),
    }
    tables = {name: [column] for name, column in columns.items()} | {
        "terms": list(terms.in_blocks()),
        "spellings": list(spellings.in_blocks()),
        "postings": postings,  # those of the names too
        "stream": [stream_starts[part_starts], stream],
    }
    heads = "\n".join([*texts[::BLOCK], ""])
    shares = {code: -rank for rank, code in enumerate(catalog.languages)}
    text = _Held({}, merged.data, len(wording), heads, catalog.languages, shares, tables=tables)

    none = np.zeros(0, np.int64)
    no_terms: list[Array] = [np.zeros(1, np.int64), np.zeros(0, np.uint8)]
    tables = {"words": [name_words], "tallies": [none], "part_sizes": [none]}
    tables |= {"terms": no_terms, "spellings": no_terms, "postings": no_terms}
    tables |= {name: merged.table(name) for name in ("formats", "dates")}
    return documents, text, _Held({}, merged.data, len(name_words), tables=tables), merged
