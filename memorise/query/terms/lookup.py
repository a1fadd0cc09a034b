"""Looking words up in the index: their forms, phrases, near spellings, aliases and dates."""

from collections.abc import Iterator

import numpy as np

from memorise.query.arrays import near
from memorise.query.index import SearchIndex
from memorise.query.lexicon import Term
from stages.common.text.languages import stop_words, word_language
from stages.common.text.words import without_accents, words
from stages.index.tables import DATE, LAST_OFFSET, OFFSET_BITS, Array, term_hashes
from stages.index.terms import term_of

_LONGEST_ALIAS = 6  # words
_LONGEST_COMPOUND = 30  # letters


class TermLookup:
    """Made for one question; it caches what it has looked up."""

    def __init__(self, index: SearchIndex, language: str) -> None:
        self.lexicon, self.hops, self.rules = index.lexicon, index.hops, index.rules
        self.positions = index.lexicon.positions
        self.languages = sorted(index.languages or [language], key=lambda code: code != language)
        self.settings = index.settings["spelling"]
        self._keys: dict[str, list[str]] = {}
        self._terms: dict[str, list[Term]] = {}
        self._phrases: dict[str, Array] = {}

    def keys(self, word: str) -> list[str]:
        """A word's term in each language of the pile that it could be in, whether the index has it or not."""
        if word not in self._keys:
            self._keys[word] = [
                term_of(word, code, self.rules)
                for code in dict.fromkeys(word_language(word, code, self.rules) for code in self.languages)
            ]
        return self._keys[word]

    def terms(self, word: str) -> list[Term]:
        if word not in self._terms:
            self._terms[word] = list(filter(None, map(self.lexicon.find, self.keys(word)))) or self._accented(
                word
            )
        return self._terms[word]

    def _accented(self, word: str) -> list[Term]:
        """An accent can keep the stemmer from cutting an ending, so that résumé and resume get two terms."""
        language, bare = self.keys(word)[0].partition(" ")[0], without_accents(word)
        if bare != word:
            return list(filter(None, [self.lexicon.find(term_of(bare, language, self.rules))]))
        term = self.lexicon.find(f"{language} {word}")
        return (
            [term] if term and without_accents(self.lexicon.spellings(term.text)[term.text]) == word else []
        )

    def initials(self, acronym: str) -> Array:
        """Where a run of words, none of them a stop word, has these initials."""
        language = self.languages[0]
        stop, starts = stop_words(language, self.rules), self.positions([])
        for place, letter in enumerate(acronym):
            spellings = self.lexicon.spellings(f"{language} {letter}")
            terms = self.lexicon.prefixed(f"{language} {letter}")
            positions = self.positions(term for term in terms if spellings[term.text] not in stop)
            starts = starts[near(starts + place, positions)] if place else positions
        return starts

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

    def kindred(self, word: str) -> list[Term]:
        """Terms that differ from the word's only in an ending that the stemmer missed: painter, painting."""
        shortest, ending = self.settings["shortest_root"], self.settings["longest_ending"]
        key = self.keys(word)[0]
        start = key.index(" ") + 1
        root = key[: max(start + shortest, len(key) - ending)]
        if len(key) < start + shortest:
            return []
        return [
            term
            for term in self.lexicon.prefixed(root)
            if term.text != key
            and len(term.text) <= len(key) + ending
            and _akin(term.text[start:], key[start:], shortest, ending)
        ]

    def compounds(self, word: str) -> list[Term]:
        """Terms that hold the word's own, in a language that joins words or fixes particles to them."""
        language, _, root = self.keys(word)[0].partition(" ")
        if len(root) < self.settings["joining"].get(language, len(root) + 1):
            return []
        return self.lexicon.containing(language, root)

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

    def near_spellings(self, word: str) -> list[tuple[str, Term, bool]]:
        """Similar words with the same first letter: (spelling, term, whether it is one typo away)."""
        if len(word) < self.settings["shortest_word"]:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = self.keys(word)[0]
        spellings = self.lexicon.spellings(key[: key.index(" ") + 2])
        edits = 2 if len(word) > self.settings["shortest_slip"] else 1
        close = process.extract(word, spellings, scorer=OSA.distance, score_cutoff=edits, limit=None)
        found = {text: distance for _, distance, text in close}
        if len(key) - 3 >= self.settings["shortest_slip"]:  # the index may know the word in another form
            stems = process.extract(key, list(spellings), scorer=OSA.distance, score_cutoff=1, limit=None)
            found |= {text: 1 for text, _, _ in stems}
        texts = sorted(found)
        uses = dict(zip(texts, self.lexicon.uses(term_hashes(texts)).tolist(), strict=True))
        best = sorted(texts, key=lambda text: (found[text], -uses[text]))[: self.settings["offers"]]
        long_enough = len(without_accents(word)) >= self.settings["shortest_slip"]
        return [
            (spellings[term.text], term, long_enough and found[term.text] <= 1)
            for term in filter(None, map(self.lexicon.find, best))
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
                    positions = units.astype(self.lexicon.position_type) << OFFSET_BITS | LAST_OFFSET
                    yield range(start, stop), entities, positions
                    taken = stop
                    break

    def dated(self, iso: str, days_after: int) -> tuple[Array, Array]:
        """The postings of dates within this period, and those of the `days_after` days that follow it."""
        if iso.startswith("--"):  # a day of any year
            days = [term for term in self.lexicon.prefixed(f"{DATE} ") if term.text[-6:] == iso[1:]]
            return self.positions(days), self.positions([])
        day = str((np.datetime64(iso) + 1).astype("datetime64[D]") + days_after)
        first, limit, years = f"{DATE} {iso}", f"{DATE} {day}", range(int(iso[:4]), int(day[:4]) + 1)
        dates = [term for year in years for term in self.lexicon.prefixed(f"{DATE} {year}")]
        within = [term for term in dates if term.text.startswith(first)]
        after = [term for term in dates if first < term.text < limit and not term.text.startswith(first)]
        return self.positions(within), self.positions(after)


def _akin(one: str, other: str, shortest: int, ending: int) -> bool:
    common = next(
        (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    tails = len(one) - common, len(other) - common
    return max(tails) <= ending and common >= shortest + min(tails) + (max(tails) > 2)
