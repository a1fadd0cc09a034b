"""The rules' lists of words and patterns, compiled once."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from stages.common.errors import UsageError
from stages.common.rulebook import Rules
from stages.common.text.languages import stem, stop_words
from stages.common.text.words import fold

if TYPE_CHECKING:
    from stages.extract.lexicon import Lexicon


def word_set(lines: Iterable[str]) -> frozenset[str]:
    return frozenset(fold(" ".join(lines)).split())


def any_of(patterns: Iterable[str], flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """One pattern for a list of the rules. An empty list matches nothing."""
    try:
        return re.compile("|".join(patterns) or "(?!)", flags)
    except (re.error, TypeError) as error:
        raise UsageError(
            f"A pattern in the rules for notes is no regular expression ({error}). Mend it."
        ) from None


class WordLists:
    """The words by which a rewording is told from a change of meaning: negations, opposites and so on."""

    def __init__(self, rules: Rules) -> None:
        lists = rules["notes_words"]
        self._rules = rules
        self._stems: dict[str, str] = {}
        self.day_first: bool = rules["entities"]["day_first"]
        self.stop = stop_words("", rules)
        self.abbreviations = word_set(rules["languages"]["abbreviations"]) | word_set(lists["abbreviations"])
        self.negations = word_set(lists["negations"])
        self.negating_marks = (*lists["negating_characters"], *lists["negating_endings"])
        self.negating_prefixes = tuple(lists["negating_prefixes"])
        self.numbers = {word: str(number) for word, number in lists["numbers"].items()}
        self.anaphors = word_set(lists["anaphors"])
        self.pronouns = word_set(lists["pronouns"])
        self.reporting = frozenset(map(self.stem, word_set(lists["reporting"])))
        self.titles = word_set(lists["titles"])
        self.diary_words = word_set(lists["diary_words"])
        self.file_endings = word_set(lists["file_endings"])
        self.transaction = any_of(lists["transactions"])
        self.opposites: dict[str, set[str]] = {}
        for group in ",".join(lists["opposites"]).split(","):
            sides = [{self.stem(word) for word in side.split()} for side in group.split("/")]
            for side in sides:
                for word in side:
                    self.opposites.setdefault(word, set()).update(*(s for s in sides if s is not side))

    def is_ordinary(self, word: str) -> bool:
        """Whether a capital on this word, at the start of a sentence, is no reason to take it for a name."""
        english = self._english
        known = word in english.common or word.endswith(english.ordinary_endings)
        return (known or self.stem(word) in self.reporting) and word.title() not in english.given_names

    @cached_property
    def _english(self) -> "Lexicon":
        from stages.extract.lexicon import lexicon_of  # slow to import, and the hook seldom needs it

        return lexicon_of(self._rules)

    def stem(self, word: str) -> str:
        if word not in self._stems:
            self._stems[word] = stem(word, "", self._rules)
        return self._stems[word]


@cache
def word_lists_of(rules: Rules) -> WordLists:
    return WordLists(rules)
