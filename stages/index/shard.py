"""The cached piece of the index stage: a few documents become units and a stream of terms."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from hashlib import blake2b
from itertools import count

import msgspec
import numpy as np
from msgspec import Raw, Struct

from stages.chunks import Chunk
from stages.codec import decode, encode
from stages.index import tables
from stages.index.tables import Array, Units
from stages.index.terms import split_years, term_of
from stages.rulebook import Rules
from stages.text.dates import find_dates
from stages.text.languages import ENGLISH, stop_words
from stages.text.words import fold, words

_FIELDS = (*Units._fields, "tokens", "text_hash")
_WIDTHS = {
    "sentence": "<i2",
    "words": "<i2",
    "flags": "<i2",
    "label": "u1",
    "label_words": "u1",
    "byte": "<i8",
    "text_hash": "<i8",
}
UNIT_TYPE = np.dtype([(field, _WIDTHS.get(field, "<i4")) for field in _FIELDS])
_KIND_FLAGS = {
    "heading": tables.HEADING,
    "header": tables.ROW,
    "row": tables.ROW,
    "furniture": tables.FURNITURE,
}
_STOPS = frozenset(".!।。！")
_YEAR = re.compile(r"\d\d\d\d")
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


class ShardWriter:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.settings = rules["recall"]["units"]
        self.documents: list[About] = []
        self.tokens = array("i")
        self.rows = array("q")  # the fields of UNIT_TYPE, unit after unit
        self.count = 0
        # By language and word: a number for each distinct pair, so that each is stemmed only once.
        self.numbers: dict[str, dict[str, int]] = defaultdict(partial(defaultdict, count().__next__))

    def add_document(self, artifact: bytes) -> None:
        segments = decode(artifact, _LazySegments)
        language, first = segments.language or ENGLISH, self.count
        read = msgspec.msgpack.Decoder(Chunk).decode
        headings: list[int] = []  # the unit of each heading on the current path
        byte, opening, place, filled = 0, "", None, 0
        for number, raw in enumerate(segments.chunks):
            chunk, byte = read(raw), artifact.find(raw, byte)
            if len(opening) < _OPENING:
                opening += chunk.text[:_OPENING] + "\n"
            del headings[len(chunk.heading) :]
            flags = _KIND_FLAGS.get(chunk.kind, 0)
            previous, place = place, _page_or_slide(chunk)
            full = filled > self.settings["longest_page" if place else "part"]
            if place != previous or full or (flags == tables.HEADING and not place):
                flags, filled = flags | tables.OPENS_PART, 0
            filled += len(chunk.text)
            flags |= tables.PAGED if place else 0
            speaker = next((self.numbers[language][word] for word in words(chunk.speaker)), -1)
            for sentence, start, end in self._spans(chunk):
                text = chunk.text[start:end].strip()
                context = chunk.header or (chunk.speaker if start else "")
                above = self.count - headings[-1] if headings else 0
                ending = self._ending(text, chunk)
                label = self._label(text, language) if chunk.kind == "row" and not start else (0, 0)
                self.rows.extend(
                    (number, sentence, start, end - start, 0, flags | ending, above, speaker, *label)
                )
                self._add_words(f"{text} {context}" if context else text, language, byte, len(raw))
                flags &= ~tables.OPENS_PART
            if chunk.kind == "heading":
                headings.append(self.count - 1)
            byte += len(raw)
        dates = find_dates(segments.title, years=False) or find_dates(opening[:_OPENING], years=False)
        date = dates[0].iso if dates else ""
        self.documents.append(About(self.count - first, segments.title, segments.format, language, date))

    def add_name(self, text: str, language: str) -> None:
        """A unit that stands in no chunk."""
        self.rows.extend((0, 0, 0, 0, 0, 0, 0, -1, 0, 0))
        self._add_words(text, language, 0, 0)

    def finish(self) -> Shard:
        terms: dict[str, int] = {}
        spellings = []
        facts = np.full(
            (sum(map(len, self.numbers.values())) + 1, 3), -1, "<i4"
        )  # the last is for no speaker
        for language, known in self.numbers.items():
            rows: list[int] = []
            for word in known:
                term, content, cues = _describe(word, language, self.rules)
                if term not in terms:
                    terms[term] = len(terms)
                    spellings.append(word[:_LONGEST_SPELLING])
                rows += terms[term], content, cues
            facts[list(known.values())] = np.array(rows).reshape(-1, 3)
        term_of_word, content_of_word, cues_of_word = facts.T
        tokens, units = np.frombuffer(self.tokens, np.intc), np.zeros(self.count, UNIT_TYPE)
        for field, column in zip(
            _FIELDS, np.frombuffer(self.rows, np.int64).reshape(-1, len(_FIELDS)).T, strict=True
        ):
            units[field] = column
        units["speaker"] = term_of_word[units["speaker"]]
        units["words"] = _per_unit(np.add, content_of_word, tokens, units["tokens"])
        units["flags"] |= _per_unit(np.bitwise_or, cues_of_word, tokens, units["tokens"])
        return Shard(
            self.documents,
            "\n".join([*terms, ""]),
            "\n".join([*spellings, ""]),
            memoryview(term_of_word[tokens].tobytes()),
            memoryview(units.tobytes()),
        )

    def _add_words(self, text: str, language: str, byte: int, size: int) -> None:
        before, found, dates = len(self.tokens), words(text), []
        if _YEAR.search(text):
            found = split_years(found)
            dates = find_dates(text, years=False)
        self.tokens.extend(map(self.numbers[language].__getitem__, found))
        if dates:
            self.tokens.extend([self.numbers[tables.DATE][date.iso] for date in dates])
        digest = blake2b(" ".join(text.split()).encode(), digest_size=8).digest()
        self.rows.extend((byte, size, len(self.tokens) - before, int.from_bytes(digest, signed=True)))
        self.count += 1

    def _label(self, row: str, language: str) -> tuple[int, int]:
        found = words(row.partition("|")[0])[: tables.LAST_OFFSET]
        return len(found), len(found) - sum(map(stop_words(language, self.rules).__contains__, found))

    def _ending(self, text: str, chunk: Chunk) -> int:
        """Flags for a unit that asks something, and for one that says little without the next."""
        asks = text.endswith(("?", "？", "؟"))
        label = (
            chunk.kind == "paragraph"
            and len(text) < self.settings["shortest"]
            and _STOPS.isdisjoint(text[-2:])
        )
        leads_on = not chunk.speaker and (
            label or chunk.kind in ("heading", "header") or text.endswith((":", "："))
        )
        return asks * tables.ASKS | leads_on * tables.LEADS_ON

    def _spans(self, chunk: Chunk) -> Iterator[tuple[int, int, int]]:
        """Each unit's first sentence, start and end. Short sentences share a unit."""
        size, shortest = len(chunk.text), self.settings["shortest"]
        first = start = 0
        if size > self.settings["whole_turn" if chunk.speaker else "whole_chunk"]:
            for number, end in enumerate(chunk.sentences, 1):
                if end - start >= shortest and size - end >= shortest // 2:
                    yield first, start, end
                    first, start = number, end
        yield first, start, size


def _page_or_slide(chunk: Chunk) -> int | str:
    return chunk.page or (chunk.locator if chunk.locator and chunk.locator.startswith("slide") else "")


def _per_unit(join: np.ufunc, of_word: Array, tokens: Array, sizes: Array) -> Array:
    values = np.append(of_word.astype(np.int16)[tokens], np.int16(0))
    return np.where(sizes > 0, join.reduceat(values, tables.starts_of(sizes)[:-1], dtype=np.int16), 0)


@lru_cache(maxsize=1 << 15)
def _describe(word: str, language: str, rules: Rules) -> tuple[str, int, int]:
    """A word's term, whether it carries content, and its cues."""
    if language == tables.DATE:
        return f"{language} {word}", 0, tables.TIME
    cues = _cue_words(rules).get(word, 0)
    if word[0].isdigit():
        cues |= tables.TIME if len(word.rstrip("s")) == 4 and "1000" <= word < "2100" else tables.NUMBER
    return term_of(word, language, rules), word not in stop_words(language, rules), cues


@cache
def _cue_words(rules: Rules) -> dict[str, int]:
    flags: dict[str, int] = defaultdict(int)
    for name, cue in rules["recall"]["cues"].items():
        for word in fold(" ".join(cue["words"])).split():
            flags[word] |= tables.CUES[name]
    return flags
