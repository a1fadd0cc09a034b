"""Key concepts: the short noun phrases that a document repeats, or puts in its headings.

There is no tagger. Function words, verbs, names and punctuation become breaks (""), and what is left
between the breaks is counted.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, compress
from sys import intern
from typing import NamedTuple

from stages.common.rulebook import Rules
from stages.common.text.languages import stem, stop_words, word_language
from stages.common.text.words import fold
from stages.extract.bengali import is_everyday
from stages.extract.lexicon import key_of, lexicon_of, singular, words_of

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0971-\u09e3\u0a01-\u0df3\u0e31-\u0e4e\u200c\u200d])"
_TOKEN, _ASCII_TOKEN = (
    re.compile(
        rf"([(\[\"'“‘«¿*]*+)({letter}{{2,30}}+(?:-{letter}{{2,20}}+){{0,2}})((?:['’]s)?[)\]\"'”’».,;:!?।*]*+)"
    )
    for letter in (_LETTERS, "[A-Za-z]")
)
_IDEOGRAPHS = re.compile(r"([\u4e00-\u9fff]|[\u30a1-\u30fc]{2,})|[^\u4e00-\u9fff\u30a1-\u30fc]+|.")
_HAS_IDEOGRAPH = re.compile(r"[\u30a1-\u30fc\u4e00-\u9fff]")
_BENGALI_CASES = ("ে", "ের")  # a word that is only ever inflected is an adverb or a verb
_LONGEST_IDEOGRAPHS = 6
_CACHED_TOKENS, _CACHED_WORDS = 120_000, 20_000
_SHORT = 400  # words; in a longer document a phrase must stand twice
_SAMPLE = 20_000  # sentences; enough to tell what even a huge document repeats
_WORTH, _WORTH_ONCE = (1.0, 2.6, 3.2, 3.6), (1.0, 1.5, 1.2)  # a mention's score, by phrase length
_CONTAINED = 0.7  # a phrase gives way to a longer one that holds this share of its mentions

Words = tuple[str, ...]  # in lower case, with "" for a break
_BREAK: Words = ("",)


class Concept(NamedTuple):
    key: str
    spellings: list[str]  # the commonest first; ideographs have spaces between them


class Concepts(dict[str, Words]):
    """Maps a token, with its punctuation, to its word and breaks. Misses are worked out and kept."""

    def __init__(self, rules: Rules, language: str) -> None:
        self.rules, self.language = rules, language
        self.lexicon = lexicon = lexicon_of(rules)
        self.settings = settings = rules["entities"]["concepts"]
        self.key = lru_cache(_CACHED_WORDS)(self._key)
        self.stands_alone = lru_cache(_CACHED_WORDS)(self._stands_alone)
        self.nouns_capitalised = language in rules["entities"]["capitalised_nouns"]
        self.weak = lexicon.general | lexicon.adjectives
        self.breaks = stop_words(language, rules).union(
            lexicon.function_words,
            lexicon.verbs,
            lexicon.vague,
            (word.lower() for word in lexicon.calendar | lexicon.honorifics),
            map(fold, words_of(settings["breaks"])),
        )
        self.blanks = dict.fromkeys(self.breaks, "")

    def __missing__(self, token: str) -> Words:
        if token.isascii():
            match = _ASCII_TOKEN.fullmatch(token)
        elif _HAS_IDEOGRAPH.search(token):
            pieces = _IDEOGRAPHS.findall(token)
            return tuple(map(self.blanks.get, pieces, pieces))
        else:
            match = _TOKEN.fullmatch(token)
        if len(self) > _CACHED_TOKENS:
            self.clear()
        reduced = _BREAK
        if match:
            before, word, after = match.groups()
            if before or after:
                reduced = _BREAK * bool(before) + self[word] + _BREAK * bool(after)
            elif (word[0].isupper() or not self.nouns_capitalised) and not self._is_break(word.lower()):
                reduced = (intern(word.lower()),)
        self[token] = reduced = reduced if any(reduced) else _BREAK
        return reduced

    def choose(
        self, sentences: Sequence[Words], headings: Sequence[Words], words: int
    ) -> tuple[list[Concept], Counter[str]]:
        """The best concepts of reduced sentences, and the count of each word. `headings` count once more.

        Each sentence ends in a break.
        """
        settings = self.settings
        wanted = min(settings["most"], settings["least"] + int(words * settings["per_100_words"] / 100))
        # A sentence that is repeated, such as a form's answer, counts once.
        sample = dict.fromkeys(sentences[:: len(sentences) // _SAMPLE + 1])
        text = list(chain(*sample, *headings[:_SAMPLE]))
        counts = Counter(filter(None, text))
        commonest = sorted(counts, key=counts.__getitem__, reverse=True)[: 3 * wanted]
        scores: dict[str, float] = {word: counts[word] for word in filter(self.stands_alone, commonest)}
        phrases = self._phrases(text, counts, least=1 if words < _SHORT else 2)
        for phrase, count in phrases.items():
            size = phrase.count(" ")
            if count > 1 or not _is_ideograph(phrase[0]):
                scores[phrase] = count * _WORTH[min(size, 3)] if count > 1 else _WORTH_ONCE[min(size, 2)]
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: 2 * wanted]  # ties stay in text order
        chosen: dict[str, list[str]] = {}
        for phrase in _uncontained(best, counts, phrases):
            chosen.setdefault(self.key(phrase), []).append(phrase)
            if len(chosen) == wanted:
                break
        for word in sorted(filter(self.lexicon.famous.__contains__, counts)):
            chosen.setdefault(word, [word])
        concepts = [Concept(key, _uninflected_first(spellings)) for key, spellings in chosen.items()]
        return [concept for concept in concepts if not concept.spellings[0].endswith(_BENGALI_CASES)], counts

    def _key(self, phrase: str) -> str:
        if _is_ideograph(phrase[0]):
            return phrase.replace(" ", "")
        rest, space, last = phrase.rpartition(" ")
        if self.language != "en" and word_language(last, self.language, self.rules) != "en":
            return key_of(rest + space + stem(fold(last), self.language, self.rules))
        return key_of(phrase if phrase in self.lexicon.famous else rest + space + singular(last))

    def _is_break(self, word: str) -> bool:
        if word.isascii():
            adverb = word.endswith("ly") and self.lexicon.is_modifier(word)
            return len(word) < 3 or adverb or word in self.breaks
        return fold(word) in self.breaks or (_is_bengali(word) and is_everyday(word, self.rules))

    def _stands_alone(self, word: str) -> bool:
        lexicon = self.lexicon
        return not (
            len(word) < 3
            or word in lexicon.general
            or word in lexicon.gerunds
            or lexicon.is_modifier(word)
            or (len(word) == 3 and word not in lexicon.common)
        )

    def _phrases(self, text: list[str], words: Counter[str], least: int) -> dict[str, int]:
        """The noun phrases of several words that stand `least` times or more. `text` ends in a break."""
        vocabulary = "".join(words)
        ideographs = not vocabulary.isascii() and _HAS_IDEOGRAPH.search(vocabulary)
        found = {}
        # Phrases grow a word at a time, and only those that stand often enough grow further.
        starts, phrases = list(compress(range(len(text)), text)), list(filter(None, text))
        for size in range(1, _LONGEST_IDEOGRAPHS if ideographs else self.settings["longest"]):
            following = list(map(text[size:].__getitem__, starts))
            starts = list(compress(starts, following))
            phrases = list(map(" ".join, compress(zip(phrases, following, strict=True), following)))
            repeated = {phrase: count for phrase, count in Counter(phrases).items() if count >= least}
            for phrase in filter(self._is_noun_phrase, repeated):
                found[phrase] = repeated[phrase]
            grows = list(map(repeated.__contains__, phrases))
            starts, phrases = list(compress(starts, grows)), list(compress(phrases, grows))
        return found

    def _is_noun_phrase(self, phrase: str) -> bool:
        words = phrase.split()
        first, head, gerunds = words[0], words[-1], self.lexicon.gerunds
        if _is_ideograph(first[0]) or _is_ideograph(head[0]):
            return all(_is_ideograph(word[0]) for word in words)
        if len(words) > self.settings["longest"] or first in gerunds or head in gerunds or head == words[-2]:
            return False
        return not (self.lexicon.is_modifier(head) or self.weak.issuperset(words))  # as "long time" is


@cache
def concepts_of(rules: Rules, language: str) -> Concepts:
    return Concepts(rules, language)


def written(spelling: str) -> str:
    return spelling.replace(" ", "") if _is_ideograph(spelling[0]) else spelling


def _uninflected_first(spellings: list[str]) -> list[str]:
    return sorted(spellings, key=len) if _is_bengali(spellings[0]) else spellings


def _is_bengali(word: str) -> bool:
    return "\u0980" <= word[0] <= "\u09ff"


def _is_ideograph(character: str) -> bool:
    return "\u30a1" <= character <= "\u9fff"


def _uncontained(phrases: list[str], counts: Counter[str], repeats: dict[str, int]) -> list[str]:
    """Drop a phrase that nearly always occurs inside a longer one: "boundary" in "boundary layer"."""
    contained = set()
    for phrase in phrases:
        if repeats.get(phrase, 0) > 1:
            words = phrase.split()
            for part in (*words, " ".join(words[1:]), " ".join(words[:-1])):
                if repeats[phrase] >= _CONTAINED * (repeats.get(part) or counts[part]):
                    contained.add(part)
    return [phrase for phrase in phrases if phrase not in contained]
