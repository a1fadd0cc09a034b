"""Looking words up in the index: their forms, phrases, near spellings, aliases and dates."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from memorise.query.arrays import near
from memorise.query.index import SearchIndex
from stages.common.text.languages import word_language
from stages.common.text.words import without_accents, words
from stages.index.tables import DATE, LAST_OFFSET, OFFSET_BITS, Array
from stages.index.terms import term_of

_LONGEST_ALIAS = 6  # words
_LONGEST_COMPOUND = 30  # letters


class TermLookup:
    """Made for one question; it caches what it has looked up."""

    def __init__(self, index: SearchIndex, language: str) -> None:
        self.tables, self.hops, self.rules = index.tables, index.hops, index.rules
        self.languages = sorted(index.languages or [language], key=lambda code: code != language)
        self.settings = index.settings["spelling"]
        self._keys: dict[str, list[str]] = {}
        self._terms: dict[str, list[int]] = {}
        self._phrases: dict[str, Array] = {}

    def keys(self, word: str) -> list[str]:
        """A word's term in each language of the pile that it could be in, whether the index has it or not."""
        if word not in self._keys:
            self._keys[word] = [
                term_of(word, code, self.rules)
                for code in dict.fromkeys(word_language(word, code, self.rules) for code in self.languages)
            ]
        return self._keys[word]

    def terms(self, word: str) -> list[int]:
        if word not in self._terms:
            self._terms[word] = [
                term for term in map(self.tables.terms.find, self.keys(word)) if term is not None
            ]
        return self._terms[word]

    def positions(self, terms: Iterable[int]) -> Array:
        postings = self.tables.postings
        rows = [postings.row(term) for term in terms] or [postings.values[:0]]
        return rows[0] if len(rows) == 1 else np.sort(np.concatenate(rows))

    def phrase(self, phrase: str) -> Array:
        """The positions at which these words occur consecutively."""
        if phrase not in self._phrases:
            rows = [(self.positions(self.terms(word)), place) for place, word in enumerate(words(phrase))]
            rows.sort(key=lambda row: len(row[0]))
            starts = rows[0][0] - rows[0][1] if rows else self.positions([])
            for positions, place in rows[1:]:
                starts = starts[near(starts + place, positions)]
            self._phrases[phrase] = starts
        return self._phrases[phrase]

    def kindred(self, word: str) -> list[int]:
        """Terms that differ from the word's only in an ending that the stemmer missed: painter, painting."""
        shortest, ending = self.settings["shortest_root"], self.settings["longest_ending"]
        terms, key = self.tables.terms, self.keys(word)[0]
        start = key.index(" ") + 1
        root = key[: max(start + shortest, len(key) - ending)]
        if len(key) < start + shortest:
            return []
        numbers = terms.prefixed(root)
        return [
            number
            for number, term in zip(numbers, terms.texts(numbers), strict=True)
            if term != key
            and len(term) <= len(key) + ending
            and _akin(term[start:], key[start:], shortest, ending)
        ]

    def compounds(self, word: str) -> list[int]:
        """Terms that hold the word's own, in a language that joins words or fixes particles to them."""
        terms, key = self.tables.terms, self.keys(word)[0]
        language, _, root = key.partition(" ")
        if len(root) < self.settings["joining"].get(language, len(root) + 1):
            return []
        numbers = terms.prefixed(f"{language} ")
        found = re.finditer(re.escape(root.encode()), terms.rows(numbers.start, numbers.stop).data)
        offsets = np.fromiter((match.start() for match in found), np.int64) + terms.starts[numbers.start]
        return sorted(set((terms.starts.searchsorted(offsets, "right") - 1).tolist()))

    def halves(self, word: str) -> Array:
        """Postings for an unknown word split in two: as a phrase or, in compounding languages, each half."""
        joins = self.settings["joining"].get(self.keys(word)[0].partition(" ")[0])
        shortest = joins or self.settings["shortest_root"] - 1
        cuts = range(shortest, min(len(word), _LONGEST_COMPOUND) - shortest + 1)
        if joins:
            head = next((word[:cut] for cut in reversed(cuts) if self.terms(word[:cut])), "")
            tail = next((word[cut:] for cut in range(1, cuts.stop) if self.terms(word[cut:])), "")
            return self.positions(term for half in (head, tail) if half for term in self.terms(half))
        phrases = (self.phrase(f"{word[:cut]} {word[cut:]}") for cut in cuts if self.terms(word[:cut]))
        return max(phrases, key=len, default=self.positions([]))

    def near_spellings(self, word: str) -> list[tuple[str, int, bool]]:
        """Similar words with the same first letter: (spelling, term id, whether it is one typo away)."""
        if len(word) < self.settings["shortest_word"]:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = self.keys(word)[0]
        numbers = self.tables.terms.prefixed(key[: key.index(" ") + 2])
        spellings = self.tables.spellings.texts(numbers)
        edits = 2 if len(word) > self.settings["shortest_slip"] else 1
        found = {
            at: distance
            for _, distance, at in process.extract(
                word, spellings, scorer=OSA.distance, score_cutoff=edits, limit=None
            )
        }
        if len(key) - 3 >= self.settings["shortest_slip"]:  # the index may know the word in another form
            stems = self.tables.terms.texts(numbers)
            found |= {
                at: 1
                for _, _, at in process.extract(key, stems, scorer=OSA.distance, score_cutoff=1, limit=None)
            }
        best = sorted(found, key=lambda at: (found[at], -len(self.tables.postings.row(numbers[at])), at))
        long_enough = len(without_accents(word)) >= self.settings["shortest_slip"]
        return [
            (spellings[at], numbers[at], long_enough and found[at] <= 1)
            for at in best[: self.settings["offers"]]
        ]

    def aliases_in(self, found: list[str], starts: list[int]) -> Iterator[tuple[range, list[int], Array]]:
        """The longest runs of words that name entities with several names; those, and their mentions."""
        if not self.hops:
            return
        aliases, taken = self.hops.aliases, 0
        for start in starts:
            if start < taken:
                continue
            numbers = aliases.prefixed(found[start])
            known = dict(zip(aliases.texts(numbers), numbers, strict=True))
            for stop in range(min(len(found), start + _LONGEST_ALIAS), start, -1):
                if (alias := known.get(" ".join(found[start:stop]))) is not None:
                    entities = self.hops.alias_owners.row(alias).tolist()
                    units = np.sort(np.concatenate([self.hops.mentions.row(entity) for entity in entities]))
                    positions = units.astype(self.tables.postings.values.dtype) << OFFSET_BITS | LAST_OFFSET
                    yield range(start, stop), entities, positions
                    taken = stop
                    break

    def dated(self, iso: str, days_after: int) -> tuple[Array, Array]:
        """The postings of dates within this period, and those of the `days_after` days that follow it."""
        terms = self.tables.terms
        if iso.startswith("--"):  # a day of any year
            numbers = terms.prefixed(f"{DATE} ")
            days = [n for n, term in zip(numbers, terms.texts(numbers), strict=True) if term[-6:] == iso[1:]]
            return self.positions(days), self.positions([])
        within = terms.prefixed(f"{DATE} {iso}")
        limit = (np.datetime64(iso) + 1).astype("datetime64[D]") + days_after
        after = range(within.stop, terms.prefixed(f"{DATE} {limit}").start)
        return self.positions(within), self.positions(after)


def _akin(one: str, other: str, shortest: int, ending: int) -> bool:
    common = next(
        (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    tails = len(one) - common, len(other) - common
    return max(tails) <= ending and common >= shortest + min(tails) + (max(tails) > 2)
