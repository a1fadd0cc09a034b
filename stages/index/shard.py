"""The cached piece of the index stage: a few documents become units, terms and postings.

Units are handled in batches, and words by their distinct spellings, so that few steps run for each word.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import chain, compress, count, filterfalse, islice, repeat
from zlib import adler32, crc32

import numpy as np
from msgspec import Raw, Struct

from stages.common.chunks import Chunk
from stages.common.codec import decode, encode
from stages.common.mail import Mail
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates
from stages.common.text.languages import ENGLISH, stop_words
from stages.common.text.words import fold, words
from stages.index import tables
from stages.index.tables import COLUMNS, Array, Ragged, Shard, Strings, starts_of, strings
from stages.index.terms import split_years, terms_of
from stages.index.units import PLACE_FIELDS, units_of

_UNIT_TYPE = np.dtype([*COLUMNS.items(), ("tokens", "i4")])
_YEAR = re.compile(r"[^\D03-9](?<!\d\d)\d{3}(?!\d)")
_BATCH = 2048  # units
_REMEMBERED_WORDS = 200_000  # in each language and process
_REMEMBERED_DATES = 20_000  # a table repeats them
_LONGEST_SPELLING = 48
_OPENING = 300  # characters, in which a document's own date is looked for


class About(Struct, array_like=True):
    units: int
    title: str
    format: str
    language: str
    date: str  # the day on which a mail was sent, or else the date that the document opens with
    is_sent: bool = False


class _LazySegments(Struct):
    """`Segments`, with the chunks left undecoded."""

    chunks: list[Raw]
    title: str
    format: str
    language: str
    mail: Mail | None = None
    date: str | None = None


def index_shard(artifacts: list[bytes], rules: Rules) -> bytes:
    writer = ShardWriter(rules)
    for artifact in artifacts:
        writer.add_document(artifact)
    return encode(writer.finish())


class ShardWriter:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.find_dates = lru_cache(_REMEMBERED_DATES)(
            partial(find_dates, years=False, day_first=rules["entities"]["day_first"])
        )
        self.documents: list[About] = []
        self.tokens = [np.zeros(0, np.int32)]
        self.units = [np.zeros(0, _UNIT_TYPE)]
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
        dates = self.find_dates(segments.title) or self.find_dates(opening)
        sent = segments.mail.date[:10] if segments.mail else ""  # a subject may name any other day
        date = (sent or (dates[0].iso if dates else "")) if segments.date is None else segments.date
        self.documents.append(About(total, segments.title, segments.format, language, date, bool(sent)))

    def add_texts(self, texts: Sequence[str], language: str) -> Array:
        """Add a unit for each text, and return them for the caller to fill in their places."""
        number = self.numbers[language].__getitem__
        found = list(map(words, texts))
        dated = {}
        for at in compress(count(), map(_YEAR.search, texts)):
            found[at] = split_years(found[at])
            cells = filter(_YEAR.search, texts[at].split(" | "))  # no date crosses a cell's edge
            dated[at] = [self.numbers[tables.DATE][d.iso] for cell in cells for d in self.find_dates(cell)]
        tokens = np.fromiter(map(number, chain.from_iterable(found)), np.int32)
        sizes = np.fromiter(map(len, found), np.int32)
        if any(dated.values()):
            owners = [at for at, dates in dated.items() for _ in dates]
            tokens = np.insert(tokens, sizes.cumsum()[owners], list(chain.from_iterable(dated.values())))
            np.add.at(sizes, owners, 1)
        units = np.zeros(len(texts), _UNIT_TYPE)
        units["tokens"], units["speaker"], units["wording"] = sizes, -1, _hashes(texts)
        self.tokens.append(tokens)
        self.units.append(units)
        return units

    def finish(self, **more: Ragged) -> Shard:
        """The shard, with `more` among its tables. The writer is used up."""
        terms, spellings, (term_of_word, content_of_word, cues_of_word) = self._vocabulary()
        tokens = np.concatenate(self.tokens)
        # As raw bytes, since numpy would copy them field by field.
        units = np.frombuffer(bytearray().join(each.data for each in self.units), _UNIT_TYPE)
        self.tokens, self.units = [], []
        units["words"] = _per_unit(np.add, content_of_word, tokens, units["tokens"])
        units["flags"] |= _per_unit(np.bitwise_or, cues_of_word, tokens, units["tokens"])
        stream = term_of_word[tokens]
        del tokens
        postings = _postings(stream, units["tokens"], len(terms))
        tallies = tables.tallies_of(terms, postings.starts)
        units["speaker"] = tables.speaker_hashes(tallies, term_of_word[units["speaker"]])
        part_starts = np.append(np.flatnonzero(units["flags"] & tables.OPENS_PART), len(units))
        made: dict[str, Sequence[Array]] = {
            **{name: [units[name]] for name in COLUMNS},
            "slot_sizes": [np.array([about.units for about in self.documents], np.int64)],
            "part_sizes": [np.diff(part_starts)],
            "terms": strings(terms).in_blocks(),
            "postings": postings,
            "stream": Ragged(starts_of(units["tokens"])[part_starts], stream),
            "spellings": spellings.in_blocks(),
            **more,
        }
        packed = tables.pack({"tallies": [tallies]} | {name: map(_narrow, made[name]) for name in made})
        shares: Counter[str] = Counter()
        for about in self.documents:
            shares[about.language] += about.units
        heads, abouts = "\n".join([*terms[:: tables.BLOCK], ""]), memoryview(encode(self.documents))
        return Shard(packed.layout, packed.data, len(units), heads, _languages(terms), shares, abouts)

    def _vocabulary(self) -> tuple[list[str], Strings, Array]:
        """The sorted terms and the first spelling of each. For each word its term, content and cues.

        The last word is none: it stands for no speaker.
        """
        size = sum(map(len, self.numbers.values()))
        spelt, termed = np.empty((2, size), object)
        facts = np.full((3, size + 1), -1, np.int32)
        while self.numbers:
            language, known = self.numbers.popitem()
            found, numbers = list(known), np.fromiter(known.values(), np.intp)
            del known
            spelt[numbers], termed[numbers] = found, _terms(found, language, self.rules)
            facts[1, numbers], facts[2, numbers] = _traits(found, language, self.rules)
        order = np.array(sorted(range(size), key=termed.tolist().__getitem__), np.intp)
        starts = tables.firsts(termed[order])
        facts[0, order] = np.arange(len(starts)).repeat(np.diff(starts, append=size))
        spellings = [word[:_LONGEST_SPELLING] for word in spelt[order[starts]].tolist()]
        return termed[order[starts]].tolist(), strings(spellings), facts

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
    return np.where(sizes > 0, join.reduceat(values, starts_of(sizes)[:-1], dtype=np.int16), 0)


def _postings(stream: Array, sizes: Array, terms: int) -> Ragged:
    """One sort of (term, position) pairs, each packed in an integer."""
    bits = len(sizes).bit_length() + tables.OFFSET_BITS
    keys = np.arange(len(stream), dtype=np.int64)
    keys -= starts_of(sizes)[:-1].repeat(sizes)
    np.minimum(keys, tables.LAST_OFFSET, out=keys)
    keys |= (np.arange(len(sizes), dtype=np.int64) << tables.OFFSET_BITS).repeat(sizes)
    keys |= np.left_shift(stream, bits, dtype=np.int64)
    keys.sort()
    starts = keys.searchsorted(np.arange(terms + 1, dtype=np.int64) << bits)
    keys &= (1 << bits) - 1
    return Ragged(starts, keys)


def _narrow(array: Array) -> Array:
    """In the smallest signed type that holds its values. Text stays as it is."""
    if array.dtype == np.uint8:
        return array
    return array.astype(np.min_scalar_type(min(int(array.min(initial=0)), -1 - int(array.max(initial=0)))))


def _languages(terms: list[str]) -> list[str]:
    found, at = [], 0
    while at < len(terms):
        found.append(terms[at].partition(" ")[0])
        at = bisect_left(terms, found[-1] + "!")  # the character after the space
    return [language for language in found if language != tables.DATE]


def _terms(found: list[str], language: str, rules: Rules) -> list[str]:
    """Shards share most of their words, so a process remembers those that it has stemmed."""
    if language == tables.DATE:
        return [f"{language} {date}" for date in found]
    if len(found) > _REMEMBERED_WORDS:
        return terms_of(found, language, rules)
    known = _stemmed(language, rules)
    if len(known) > _REMEMBERED_WORDS:
        _stemmed.cache_clear()  # and not `known`, which another thread may be using
    new = list(filterfalse(known.__contains__, found))
    known.update(zip(new, terms_of(new, language, rules), strict=True))
    return list(map(known.__getitem__, found))


@lru_cache(8)
def _stemmed(language: str, rules: Rules) -> dict[str, str]:
    return {}


def _traits(found: list[str], language: str, rules: Rules) -> tuple[Array | int, Array | int]:
    """Whether each word carries content, and its cues."""
    if language == tables.DATE:
        return 0, tables.TIME
    stop, cues = stop_words(language, rules), _cue_words(rules)
    flags = [_figure_cue(word) if word < ":" else cues.get(word, 0) for word in found]  # digits sort first
    return ~np.fromiter(map(stop.__contains__, found), bool), np.array(flags, np.int32)


def _figure_cue(word: str) -> int:
    return tables.TIME if len(word.rstrip("s")) == 4 and "1000" <= word < "2100" else tables.NUMBER


@cache
def _cue_words(rules: Rules) -> dict[str, int]:
    flags: dict[str, int] = defaultdict(int)
    for name, cue in rules["recall"]["cues"].items():
        for word in fold(" ".join(cue["words"])).split():
            flags[word] |= tables.CUES[name]
    return flags
