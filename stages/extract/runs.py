"""Cut a run of capitalised words, such as "When Vice President Ana Lee of Acme", into its names."""

import re
from collections.abc import Iterator

from stages.extract.lexicon import Lexicon

CONTRACTION = re.compile(r"['’](?:s|S|m|d|ll|re|ve|t)$")
_POSSESSIVE = ("'s", "’s")
_JOINERS = ("of", "for", "and", "the")

Piece = tuple[int, int, str]  # the first word, the one after the last, and the title before them


def is_initial(word: str) -> bool:
    return len(word) == 2 and word[1] == "."


class Run:
    def __init__(
        self, words: list[str], lexicon: Lexicon, function_words: frozenset[str], longest: int
    ) -> None:
        self.words, self.lexicon, self.longest = words, lexicon, longest
        lower = [(word if word.isalnum() else CONTRACTION.sub("", word)).lower() for word in words]
        self.plain = [word in lexicon.common for word in lower]
        self.given = [word in lexicon.given_names for word in words]
        # "May" and "Will" can be names, and "US" and "WHO" are no pronouns unless the whole run shouts.
        shouts = len(words) > 1 and all(map(str.isupper, words))
        self.functional = [
            low in function_words and word not in lexicon.same and (shouts or not word[1:].isupper())
            for word, low in zip(words, lower, strict=True)
        ]

    def names(self, opening: bool) -> Iterator[Piece]:
        """`opening` says that the first word would have its capital anyway."""
        for first, last in self._phrases():
            yield from self._names(first, last, opening and first == 0)

    def _phrases(self) -> Iterator[tuple[int, int]]:
        """Cut at each "of", "and" or possessive that does not belong to a name."""
        words, first, at = self.words, 0, 0
        while at < len(words):
            after = at
            while words[after] in _JOINERS:
                after += 1
            if after > at and not self._joins(first, at, after):
                yield first, at
                first = after
            at = after + 1
            if at < len(words) and self._ends_name(first, after):
                yield first, at
                first = at
        yield first, len(words)

    def _joins(self, first: int, at: int, after: int) -> bool:
        if at == first or self.functional[at - 1] or self.functional[after]:
            return False
        words, lexicon, left = self.words, self.lexicon, self.words[at - 1]
        if words[at] == "of":
            lone = at - first == 1 or words[at - 2] == "The"
            common = self.plain[at - 1] and not self.given[after]
            named = lone and left not in lexicon.titles and (common or self.given[at - 1])
            return (named and not lexicon.is_legal_form(words[-1])) or left in lexicon.heads_before_of
        if words[at] == "for":
            return lexicon.heads.get(left) == "organization" and (
                self.plain[after] or words[after] in lexicon.peoples
            )
        end = next((end for end in range(after, len(words)) if words[end] in _JOINERS), len(words))
        if words[at] == "the":
            return self.given[at - 1] and end - after == 1
        if left in lexicon.heads or not (self.plain[at - 1] and self.plain[after]):
            return False
        return (
            "of" in words[first:at]
            or "for" in words[first:at]
            or (end - after > 1 and words[end - 1] in lexicon.heads)
        )

    def _ends_name(self, first: int, at: int) -> bool:
        """Whether a new name, or a new sentence, begins after this word."""
        words, lexicon = self.words, self.lexicon
        word, following = words[at], words[at + 1]
        if word.endswith(_POSSESSIVE):
            saint = at > first and words[at - 1] in ("St", "St.", "Saint")
            everyday = self.plain[at] and at == first and word[:-2] not in lexicon.heads
            return not (saint or everyday or following in lexicon.heads)
        if following in _JOINERS:
            return False
        if at > first and lexicon.is_legal_form(word):
            adjective = word.title() == "Limited" and self.plain[at + 1]  # "Limited Warranty"
            return not (adjective or lexicon.is_legal_form(following))
        if is_initial(word) and at > first and words[at - 1].title() in lexicon.lettered:
            return True
        if is_initial(word) and self.functional[at + 1] and not self.given[at + 1] and len(following) > 2:
            return True
        if following in lexicon.sentence_openers or (following == word and not self.plain[at]):
            return True
        # A given name and a surname, then another given name: two people.
        whole = (
            0 < at - first <= 1 + (len(words[first + 1]) < 3)
            and self.given[first]
            and not self.given[at]
            and len(word) > 2
        )
        goes_on = at + 2 < len(words) and words[at + 2][0].isupper() and words[-1] not in lexicon.heads
        return whole and word[0].isupper() and following[0].isupper() and (self.given[at + 1] or goes_on)

    def _names(self, first: int, last: int, opening: bool) -> Iterator[Piece]:
        """The names in a phrase, less the words that merely lead up to them."""
        words, lexicon = self.words, self.lexicon
        while first < last and self._is_lead_in(first, last - first == 1, opening):
            first, opening = first + 1, False
        while first < last and self._is_tail(last - 1, last - first == 1):
            last -= 1
        if not 0 < last - first <= self.longest:
            return
        headed = words[last - 1] in lexicon.heads or lexicon.is_legal_form(words[last - 1])
        for at in () if headed else range(last - 1, first, -1):
            titled = self._is_title(at - 1)
            if titled or (at < last - 1 and self._describes_person(at - 1)):
                yield from self._names(first, self._before_titles(first, at), opening)
                yield at, last, words[at - 1] if titled else ""
                return
        yield first, last, ""

    def _is_title(self, at: int) -> bool:
        """As in "General Patton", but not in "General Motors"."""
        word = self.words[at].rstrip(".")
        following = self.words[at + 1]
        acronym = following.isupper() and not (word.isupper() or is_initial(following))
        unusual = following[0].isupper() and not (acronym or any(self.plain[at + 1 : at + 3]))
        personal = self.given[at + 1] or unusual
        return word in self.lexicon.honorifics or (word in self.lexicon.titles and personal)

    def _describes_person(self, at: int) -> bool:
        """As in "Engineer Ana Lee"."""
        word = self.words[at]
        descriptive = (self.plain[at] and word not in _JOINERS) or word in self.lexicon.peoples
        return descriptive and self.given[at + 1] and not self.given[at]

    def _before_titles(self, first: int, at: int) -> int:
        """Where "Vice President" begins in "Acme Vice President Ana Lee"."""
        words, lexicon = self.words, self.lexicon
        while (
            at > first
            and words[at - 1] not in lexicon.heads
            and (self.plain[at - 1] or words[at - 1].rstrip(".") in lexicon.titles)
        ):
            at -= 1
        return at

    def _is_lead_in(self, at: int, alone: bool, opening: bool) -> bool:
        word, lexicon = self.words[at], self.lexicon
        if self.given[at] and not alone:
            return False
        if word == "The" and at == 0 and not (opening or alone):  # in mid-sentence it belongs to the name
            return False
        if self.functional[at]:
            return (
                opening or alone or word in lexicon.sentence_openers or word in ("A", "The") or word.islower()
            )
        if (word.islower() and not word[0].isdigit()) or word == "&":
            return True
        if word in lexicon.calendar:
            return alone or opening or word.isupper() or not self.plain[at + 1]
        if alone or not opening or word in lexicon.titles or word in lexicon.place_openers:
            return False
        low, following = word.lower(), self.words[at + 1]
        is_verb = low in lexicon.verbs or (self.plain[at] and low.endswith("ed") and len(low) > 3)
        if is_verb or low in lexicon.gerunds or (low.endswith("ly") and len(low) > 6):
            return following not in lexicon.heads and not self.plain[at + 1]
        praise = low in lexicon.vague and low not in lexicon.name_adjectives and not self.plain[at + 1]
        return praise or (self.plain[at] and (self.given[at + 1] or following in lexicon.peoples))

    def _is_tail(self, at: int, alone: bool) -> bool:
        word = self.words[at]
        after_name = not alone and self.given[at - 1]
        if word in self.lexicon.calendar:
            return not after_name and (alone or not self.plain[at - 1])
        if word == "I":
            return not after_name and self.words[at - 1] not in self.lexicon.heads
        if self.lexicon.is_legal_form(word):
            return False
        return word.islower() or word in ("&", "The", "A") or word.startswith(("I'", "I’"))
