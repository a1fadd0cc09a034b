"""What `rules/vocabulary.yaml` and `rules/glossaries/` know of words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from stages.common.rulebook import Rules
from stages.common.text.languages import ENGLISH, stem
from stages.common.text.words import fold, words

_KEY = 3  # phrases are grouped by this many first letters, so that only a few need stemming
_KEYS_REMEMBERED = 4096
_BESIDE_A_YEAR = 4  # words


class Expansion(NamedTuple):
    same: list[str]
    similar: list[str]
    related: list[str]


class Vocabulary:
    def __init__(self, rules: Rules) -> None:
        settings = rules["vocabulary"]
        self.framing = frozenset(fold(" ".join(settings["framing"])).split())
        self.everyday = frozenset(" ".join(settings["everyday"]).split())
        self._periods, self._documents = (
            " ".join(settings[name]).split() for name in ("periods", "documents")
        )
        self.general = Thesaurus(settings, rules)
        self.glossaries = [Thesaurus(rules[f"glossaries/{name}"], rules) for name in settings["glossaries"]]

    def framing_in(self, found: list[str]) -> set[int]:
        """The places of the words that frame a question, or only say which document or year is meant."""
        years = [place for place, word in enumerate(found) if len(word) == 4 and "1900" < word < "2100"]
        return {
            place
            for place, word in enumerate(found)
            if word in self.framing
            or (word in self._documents and found[place - 1 : place] == ["this"])
            or (word in self._periods and any(abs(place - year) <= _BESIDE_A_YEAR for year in years))
        }


class Thesaurus:
    """The lists `same`, `similar` and `related` of one rule file."""

    def __init__(self, settings: dict[str, list[str]], rules: Rules) -> None:
        self.rules = rules
        self.marks = " ".join(settings.get("marks", ())).split()  # words that show a glossary's field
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
