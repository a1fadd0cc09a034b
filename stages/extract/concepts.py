"""Key concepts: the short noun phrases that a document repeats, or puts in its headings.

There is no tagger. Function words, verbs, names and punctuation become breaks ("|"), and what is left
between the breaks is counted.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from stages.extract.bengali import is_everyday
from stages.extract.lexicon import key_of, lexicon_of, singular, words_of
from stages.rulebook import Rules
from stages.text.languages import stem, stop_words
from stages.text.words import fold

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0971-\u09e3\u0a01-\u0df3\u0e31-\u0e4e\u200c\u200d])"
_TOKEN = re.compile(
    rf"([(\[\"'“‘«¿*]*)({_LETTERS}{{2,30}}(?:-{_LETTERS}{{2,20}}){{0,2}})((?:['’]s)?[)\]\"'”’».,;:!?।*]*)"
)
_IDEOGRAPHS = re.compile(r"([\u4e00-\u9fff]|[\u30a1-\u30fc]{2,})|[^\u4e00-\u9fff\u30a1-\u30fc]+|.")
_HAS_IDEOGRAPH = re.compile(r"[\u30a1-\u30fc\u4e00-\u9fff]")
_LONGEST_IDEOGRAPHS = 4
_CACHED_TOKENS = 60_000
_SAMPLE = 20_000  # sentences; enough to tell what even a huge document repeats
_WORTH = (0, 1.0, 2.6, 3.2, 3.6)  # of one mention, by the number of words
_CONTAINED = 0.7  # a phrase gives way to a longer one that holds this share of its mentions


class Concept(NamedTuple):
    key: str
    spellings: list[str]  # the commonest first; ideographs have spaces between them


class Concepts(dict[str, str]):
    """Maps a token, with its punctuation, to its word and breaks. Misses are worked out and kept."""

    def __init__(self, rules: Rules, language: str) -> None:
        self.rules, self.language = rules, language or "en"
        self.lexicon = lexicon = lexicon_of(rules)
        self.settings = settings = rules["entities"]["concepts"]
        self.breaks = stop_words(language, rules).union(
            lexicon.function_words,
            lexicon.verbs,
            lexicon.vague,
            (word.lower() for word in lexicon.calendar | lexicon.honorifics),
            map(fold, words_of(settings["breaks"])),
        )

    def __missing__(self, token: str) -> str:
        if not token.isascii() and _HAS_IDEOGRAPH.search(token):
            pieces = _IDEOGRAPHS.findall(token)
            return " ".join(["|" if not piece or piece in self.breaks else piece for piece in pieces])
        if len(self) > _CACHED_TOKENS:
            self.clear()
        reduced = "|"
        if match := _TOKEN.fullmatch(token):
            before, word, after = match.groups()
            word = word.lower()
            if not self._is_break(word):
                reduced = f"{'| ' if before else ''}{word}{' |' if after else ''}"
        self[token] = reduced
        return reduced

    def reduce(self, tokens: list[str]) -> str:
        return f" {' '.join(map(self.__getitem__, tokens))} "

    def choose(self, sentences: Sequence[str], headings: Sequence[str], words: int) -> list[Concept]:
        """The best concepts of reduced sentences. Those of `headings` count once more."""
        settings = self.settings
        wanted = min(settings["most"], settings["least"] + int(words * settings["per_100_words"] / 100))
        text = "|".join([*sentences[:: len(sentences) // _SAMPLE + 1], *headings[:_SAMPLE]])
        counts = Counter(text.replace("|", "").split())
        scores = {
            word: float(count) for word, count in counts.most_common(4 * wanted) if self._stands_alone(word)
        }
        phrases: dict[str, int] = {}
        for run, count in Counter(text.split("|")).items():
            if run.count(" ") > 2:
                for phrase in self._phrases(run.split()):
                    phrases[phrase] = phrases.get(phrase, 0) + count
        for phrase, count in phrases.items():
            size = phrase.count(" ") + 1
            if count > 1:
                scores[phrase] = count * _WORTH[min(size, 4)]
            elif not _is_ideograph(phrase[0]):
                scores[phrase] = 1.5 if size == 2 else 1.2
        counts.update(phrases)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: 2 * wanted]  # ties stay in text order
        chosen: dict[str, list[str]] = {}
        for phrase in _uncontained(best, counts):
            key = self.key(phrase)
            if key in chosen or len(chosen) < wanted:
                chosen.setdefault(key, []).append(phrase)
        for word in sorted(counts.keys() & self.lexicon.famous.keys()):
            chosen.setdefault(word, [word])
        return [Concept(*item) for item in chosen.items()]

    def key(self, phrase: str) -> str:
        if _is_ideograph(phrase[0]):
            return phrase.replace(" ", "")
        rest, space, last = phrase.rpartition(" ")
        if self.language != "en" and not last.isascii():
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

    def _phrases(self, words: list[str]) -> Iterator[str]:
        lexicon = self.lexicon
        longest = _LONGEST_IDEOGRAPHS if _is_ideograph(words[0][0]) else self.settings["longest"]
        for end in range(1, len(words)):
            head = words[end]
            if head in lexicon.gerunds or lexicon.is_modifier(head) or head == words[end - 1]:
                continue
            for start in range(max(0, end + 1 - longest), end):
                if words[start] not in lexicon.gerunds:
                    yield " ".join(words[start : end + 1])


@cache
def concepts_of(rules: Rules, language: str) -> Concepts:
    return Concepts(rules, language)


def written(spelling: str) -> str:
    return spelling.replace(" ", "") if _is_ideograph(spelling[0]) else spelling


def _is_bengali(word: str) -> bool:
    return "\u0980" <= word[0] <= "\u09ff"


def _is_ideograph(character: str) -> bool:
    return "\u30a1" <= character <= "\u9fff"


def _uncontained(phrases: list[str], counts: Counter[str]) -> list[str]:
    """Without "boundary", if that nearly always stands in "boundary layer"."""
    contained = set()
    for phrase in phrases:
        if " " in phrase and counts[phrase] > 1:
            words = phrase.split()
            for part in (*words, " ".join(words[1:]), " ".join(words[:-1])):
                if counts[phrase] >= _CONTAINED * counts[part]:
                    contained.add(part)
    return [phrase for phrase in phrases if phrase not in contained]
