"""The cached piece of the index stage: a few documents become units and a stream of terms.

Units are handled in batches, and words by their distinct spellings, so that few steps run for each word.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, compress, count, islice, repeat
from zlib import adler32, crc32

import numpy as np
from msgspec import Raw, Struct

from stages.common.chunks import Chunk
from stages.common.codec import decode, encode
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates
from stages.common.text.languages import ENGLISH, stop_words
from stages.common.text.words import fold, words
from stages.index import tables
from stages.index.tables import Array, Units
from stages.index.terms import split_years, terms_of
from stages.index.units import PLACE_FIELDS, units_of

_WIDTHS = {"sentence": "<i2", "words": "<i2", "flags": "<i2", "label": "u1", "label_words": "u1"}
_WIDTHS |= {"byte": "<i8", "text_hash": "<i8"}
UNIT_TYPE = np.dtype([(name, _WIDTHS.get(name, "<i4")) for name in (*Units._fields, "tokens", "text_hash")])
_YEAR = re.compile(r"\d(?<!\d\d)(?<![03-9])\d{3}(?!\d)")
_BATCH = 2048  # units
_LONGEST_SPELLING = 48
_OPENING = 300  # characters, in which a document's own date is looked for


class About(Struct, array_like=True):
    units: int
    title: str
    format: str
    language: str
    date: str


class Shard(Struct):
    documents: list[About]
    terms: str  # a line each
    spellings: str
    tokens: memoryview  # for each word of each unit, the number of its term
    units: memoryview  # of UNIT_TYPE


class _LazySegments(Struct):
    """`Segments`, with the chunks left undecoded."""

    chunks: list[Raw]
    title: str
    format: str
    language: str


def index_shard(artifacts: list[bytes], rules: Rules) -> bytes:
    writer = ShardWriter(rules)
    for artifact in artifacts:
        writer.add_document(artifact)
    return encode(writer.finish())


def joined(units: list[Array]) -> Array:
    """Concatenate unit arrays as raw bytes, since numpy would copy them field by field."""
    return np.frombuffer(bytearray().join(each.data for each in units), UNIT_TYPE)


class ShardWriter:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.documents: list[About] = []
        self.tokens = [np.zeros(0, np.int32)]
        self.units = [np.zeros(0, UNIT_TYPE)]
        # By language and word: a number for each distinct pair.
        self.numbers: dict[str, dict[str, int]] = defaultdict(partial(defaultdict, count().__next__))

    def add_document(self, artifact: bytes) -> None:
        segments = decode(artifact, _LazySegments)
        language, total, opening = segments.language or ENGLISH, 0, ""
        pending = units_of(artifact, segments.chunks, self.rules["recall"]["units"])
        while batch := list(islice(pending, _BATCH)):
            texts, places, chunks = zip(*batch, strict=True)
            units = self.add_texts(texts, language)
            columns = np.fromiter(chain.from_iterable(places), np.int64).reshape(len(batch), -1).T
            for field, column in zip(PLACE_FIELDS, columns, strict=True):
                units[field] = column
            self._add_roles(units, chunks, language)
            opening = opening or "\n".join(texts[:20])[:_OPENING]
            total += len(batch)
        dates = find_dates(segments.title, years=False) or find_dates(opening, years=False)
        date = dates[0].iso if dates else ""
        self.documents.append(About(total, segments.title, segments.format, language, date))

    def add_texts(self, texts: Sequence[str], language: str) -> Array:
        """Add a unit for each text, and return them for the caller to fill in their places."""
        number = self.numbers[language].__getitem__
        found = list(map(words, texts))
        dated = {}
        for at in compress(count(), map(_YEAR.search, texts)):
            found[at] = split_years(found[at])
            dated[at] = [self.numbers[tables.DATE][date.iso] for date in find_dates(texts[at], years=False)]
        tokens = np.fromiter(map(number, chain.from_iterable(found)), np.int32)
        sizes = np.fromiter(map(len, found), np.int32)
        if any(dated.values()):
            owners = [at for at, dates in dated.items() for _ in dates]
            tokens = np.insert(tokens, sizes.cumsum()[owners], list(chain.from_iterable(dated.values())))
            np.add.at(sizes, owners, 1)
        units = np.zeros(len(texts), UNIT_TYPE)
        units["tokens"], units["speaker"], units["text_hash"] = sizes, -1, _hashes(texts)
        self.tokens.append(tokens)
        self.units.append(units)
        return units

    def finish(self) -> Shard:
        facts = np.full(
            (3, sum(map(len, self.numbers.values())) + 1), -1, "<i4"
        )  # the last is for no speaker
        numbers: dict[str, int] = defaultdict(count().__next__)
        spellings: dict[str, str] = {}
        for language, known in self.numbers.items():
            found = list(known)
            terms, content, cues = _describe(found, language, self.rules)
            facts[:, list(known.values())] = list(map(numbers.__getitem__, terms)), content, cues
            spellings = dict(zip(reversed(terms), reversed(found), strict=True)) | spellings
        term_of_word, content_of_word, cues_of_word = facts
        tokens, units = np.concatenate(self.tokens), joined(self.units)
        units["speaker"] = term_of_word[units["speaker"]]
        units["words"] = _per_unit(np.add, content_of_word, tokens, units["tokens"])
        units["flags"] |= _per_unit(np.bitwise_or, cues_of_word, tokens, units["tokens"])
        return Shard(
            self.documents,
            "\n".join([*numbers, ""]),
            "\n".join([*(spellings[term][:_LONGEST_SPELLING] for term in numbers), ""]),
            memoryview(term_of_word[tokens].tobytes()),
            memoryview(units.tobytes()),
        )

    def _add_roles(self, units: Array, chunks: Sequence[Chunk], language: str) -> None:
        """The speakers of turns, and the labels of rows."""
        stop = stop_words(language, self.rules)
        for at, chunk in enumerate(chunks):
            if chunk.speaker:
                units["speaker"][at] = next(
                    (self.numbers[language][word] for word in words(chunk.speaker)), -1
                )
            elif chunk.kind == "row" and not units["start"][at]:
                label = words(chunk.text.partition("|")[0])[: tables.LAST_OFFSET]
                units["label"][at] = len(label)
                units["label_words"][at] = len(label) - sum(map(stop.__contains__, label))


def _hashes(texts: Sequence[str]) -> Array:
    """Two checksums of each text without its spacing, so that a change of line breaks hides no copy."""
    bare = list(map(bytes.translate, map(str.encode, texts), repeat(None), repeat(b" \t\n")))
    high, low = (np.fromiter(map(checksum, bare), np.int64) for checksum in (crc32, adler32))
    hashes: Array = high << 32 | low
    return hashes


def _per_unit(join: np.ufunc, of_word: Array, tokens: Array, sizes: Array) -> Array:
    values = np.append(of_word.astype(np.int16)[tokens], np.int16(0))
    return np.where(sizes > 0, join.reduceat(values, tables.starts_of(sizes)[:-1], dtype=np.int16), 0)


def _describe(found: list[str], language: str, rules: Rules) -> tuple[list[str], list[bool], list[int]]:
    """Each word's term, whether it carries content, and its cues."""
    if language == tables.DATE:
        return [f"{language} {date}" for date in found], [False] * len(found), [tables.TIME] * len(found)
    stop, cues = stop_words(language, rules), _cue_words(rules)
    return (
        terms_of(found, language, rules),
        [word not in stop for word in found],
        [_figure_cue(word) if word < ":" else cues.get(word, 0) for word in found],  # digits sort before ":"
    )


def _figure_cue(word: str) -> int:
    return tables.TIME if len(word.rstrip("s")) == 4 and "1000" <= word < "2100" else tables.NUMBER


@cache
def _cue_words(rules: Rules) -> dict[str, int]:
    flags: dict[str, int] = defaultdict(int)
    for name, cue in rules["recall"]["cues"].items():
        for word in fold(" ".join(cue["words"])).split():
            flags[word] |= tables.CUES[name]
    return flags
