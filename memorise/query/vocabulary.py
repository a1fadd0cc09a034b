"""Query expansion by `rules/vocabulary.yaml`: synonyms, similar words and related ones."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from stages.common.rulebook import Rules
from stages.common.text.languages import ENGLISH, stem
from stages.common.text.words import fold, words

_KEY = 3  # phrases are grouped by this many first letters, so that only a few need stemming
_KEYS_REMEMBERED = 4096


class Expansion(NamedTuple):
    same: list[str]
    similar: list[str]
    related: list[str]


class Vocabulary:
    def __init__(self, rules: Rules) -> None:
        self.rules, settings = rules, rules["vocabulary"]
        self.framing = frozenset(fold(" ".join(settings["framing"])).split())
        self.everyday = frozenset(" ".join(settings["everyday"]).split())
        self._lines = [
            (kind, line, line.lower())
            for kind, name in enumerate(Expansion._fields)
            for line in settings[name]
        ]
        self._filed = lru_cache(_KEYS_REMEMBERED)(self._phrases_under)
        self._stems: dict[str, list[str]] = {}

    def expansions_in(self, found: list[str], stems: list[str]) -> Iterator[tuple[range, Expansion]]:
        """The longest known phrases among a question's words, and what is known of each."""
        start = 0
        while start < len(found):
            expansions: dict[int, Expansion] = defaultdict(lambda: Expansion([], [], []))
            keys = (found[start], stems[start], " ".join(found[start : start + 2]))
            for key in dict.fromkeys(key[:_KEY].strip() for key in keys):
                for phrase, kind, others in self._filed(key):
                    wanted = self._stemmed(phrase)
                    if stems[start : start + len(wanted)] == wanted:
                        expansions[len(wanted)][kind].extend(other for other in others if other != phrase)
            longest = max(expansions, default=0)
            if longest:
                yield range(start, start + longest), expansions[longest]
            start += longest or 1

    def _phrases_under(self, key: str) -> list[tuple[str, int, list[str]]]:
        """Each phrase with these first letters, its kind and its expansions. Most lines are never split."""
        filed = []
        for kind, line in [(kind, line) for kind, line, lower in self._lines if key in lower]:
            left, arrow, right = line.partition(" > ")
            phrases = left.split(", ")
            others = right.split(", ") if arrow else phrases
            filed += [(phrase, kind, others) for phrase in phrases if phrase[:_KEY].lower().strip() == key]
        return filed

    def _stemmed(self, phrase: str) -> list[str]:
        if phrase not in self._stems:
            self._stems[phrase] = [stem(word, ENGLISH, self.rules) for word in words(phrase)]
        return self._stems[phrase]


vocabulary = cache(Vocabulary)
