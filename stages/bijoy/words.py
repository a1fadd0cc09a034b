"""How much likelier one word is as Bijoy than as anything else written in Latin letters."""

import math
import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from stages.bijoy.glyphs import converter
from stages.common.rulebook import Rules

_EDGE = " "
_LONGEST_WORD = 40
_SLIP = -5.0  # log chance of a sign that is doubled or has no letter
_ANY_LETTER, _ANY_KEY, _ACCENT, _MARK = -3.4, -4.3, -7.0, -5.0  # log chances of one character
_SYMBOL = -13.0  # of a sign such as ½ or † inside a word
_ACRONYM, _CODE, _NEW_PART = -3.5, -6.0, -3.0  # log chances of a kind of word
_LATIN_PARTS = re.compile(r"[A-Z]?[a-zß-öø-ÿœš]+|[A-Z]+(?![a-z])|.")
_CHANGE_OF_CASE = re.compile(r"[a-zß-ÿ][A-ZÀ-Þ]|[A-Z](?=[A-ZÀ-Þ][a-z]|[À-Þ])")
_PUNCTUATION = "‘’“”–—…•„‚«»"


class Language:
    """The chance of a word: from a list of words, and from the letter triples in them (Witten-Bell)."""

    def __init__(self, lists: dict[str, str]) -> None:
        frequent, other = (unicodedata.normalize("NFC", lists[key]).split() for key in ("frequent", "other"))
        self.known = dict.fromkeys(other, 0.25 / len(other)) | dict.fromkeys(frequent, 0.35 / len(frequent))
        padded = [f"{_EDGE * 2}{word}{_EDGE}" for word in self.known]
        self._grams = Counter(
            word[end - size : end] for word in padded for end in range(3, len(word) + 1) for size in (1, 2, 3)
        )
        self._totals: Counter[str] = Counter()
        self._kinds = Counter(gram[:-1] for gram in self._grams)
        for gram, count in self._grams.items():
            self._totals[gram[:-1]] += count
        self._last_letter = lru_cache(maxsize=50_000)(self._log_chance_of_last)

    def log_chance(self, word: str) -> float:
        padded = f"{_EDGE * 2}{word}{_EDGE}"
        triples = map("".join, zip(padded, padded[1:], padded[2:], strict=False))
        spelled = math.log(0.4) + sum(map(self._last_letter, triples))
        return math.log(self.known[word] + math.exp(spelled)) if word in self.known else spelled

    def _log_chance_of_last(self, triple: str) -> float:
        chance = 0.01
        for gram in (triple[2:], triple[1:], triple):
            if kinds := self._kinds.get(before := gram[:-1]):
                weight = 2 * kinds  # the lists are short, so trust them less than usual
                chance = (self._grams.get(gram, 0) + weight * chance) / (self._totals[before] + weight)
        return math.log(chance)


class Judge:
    """Scores are natural logs of odds: above zero speaks for Bijoy."""

    def __init__(self, rules: Rules) -> None:
        self._converter = converter(rules)
        self._bengali = Language(rules["bijoy_words"]["bengali"])
        self._english = Language(rules["bijoy_words"]["english"])
        self._limit = float(rules["bijoy"]["content"]["word_limit"])
        self._slips = self._converter.pattern(
            "^(?:<post>|<second>|<reph>)|<pre>(?!<first>|<letter>|[•”])|<first>$|(?<=[v-z])[vx-z]|ss|tt|uu"
            "|(?<=[B-J])[vx-z]|(?<=A)[x-z]|w<letter>[vx-z]"
        )
        self._part = lru_cache(maxsize=50_000)(self._as_latin_part)
        self.score = lru_cache(maxsize=100_000)(self._score)

    def _score(self, word: str) -> float:
        if len(word) > _LONGEST_WORD or not self._converter.word_slots.issuperset(word):
            return -self._limit
        as_code = _CODE + _ANY_KEY * len(word) if word.isascii() else -math.inf
        odds = self._as_bijoy(word) - max(self._as_latin(word), as_code)
        return max(-self._limit, min(self._limit, odds))

    def is_bengali_word(self, word: str) -> bool:
        return self._converter.convert(word) in self._bengali.known

    def is_english_word(self, word: str) -> bool:
        return word.lower() in self._english.known and (word[1:].islower() or word.isupper())

    def looks_english(self, word: str) -> bool:
        """Whether it is spelled more like English than like letters drawn at random."""
        letters = word.strip(_PUNCTUATION).lower()
        return len(letters) > 3 and self._english.log_chance(letters) > _ANY_LETTER * (len(letters) + 1)

    def _as_bijoy(self, word: str) -> float:
        bengali = self._converter.convert(word).replace("\u200d", "")
        letters = bengali.strip(_PUNCTUATION)
        marks = len(bengali) - len(letters)
        return self._bengali.log_chance(letters) + _SLIP * len(self._slips.findall(word)) + _MARK * marks

    def _as_latin(self, word: str) -> float:
        """As English, a neighbouring language, an acronym, or a name made of such parts."""
        parts = _LATIN_PARTS.findall(word)
        joins = len(_CHANGE_OF_CASE.findall(word))
        return _NEW_PART * joins + sum(map(self._part, parts))

    def _as_latin_part(self, part: str) -> float:
        if not part.isalpha() or part in "ªºˆƒµ":
            return _MARK if part in _PUNCTUATION + "_`&" else _SYMBOL
        plain = unicodedata.normalize("NFD", part.lower()).encode("ascii", "ignore").decode()
        accents = _ACCENT * sum(not letter.isascii() for letter in part)
        as_word = self._english.log_chance(plain) - (0 if part.islower() else 1.5)
        as_letters = _ACRONYM - (0 if part.isupper() else 2.5) + _ANY_LETTER * len(part)
        return accents + max(as_word, as_letters)


@cache
def judge(rules: Rules) -> Judge:
    return Judge(rules)
