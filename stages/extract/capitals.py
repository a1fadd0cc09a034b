"""Names in scripts with capital letters: find each run of capitalised words, and cut it into names."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from stages.extract.lexicon import lexicon_of
from stages.extract.model import CERTAIN, POSSIBLE, SURE, WEAK
from stages.rulebook import Rules
from stages.text.languages import stop_words

INSIDE, OPENING, HEADLINE = range(3)  # where a run stands: capitals mean less and less
_CAPITALS = "".join(filter(str.isupper, map(chr, [*range(0x41, 0x530), *range(0x1E00, 0x1F00)])))
_POSSESSIVE = ("'s", "’s")
_CONTRACTION = re.compile(r"['’](?:s|S|m|d|ll|re|ve|t)$")
_JOINERS = ("of", "for", "and", "the")
_CACHED_RUNS = 20_000


class Name(NamedTuple):
    text: str
    key: str
    type: str  # "" when its words do not tell
    certainty: int
    honorific: str = ""
    ordinary: bool = False  # all its words are everyday ones
    decreed: bool = False  # one of the user's own names


Placed = tuple[int, int, Name]


class Capitals:
    def __init__(self, rules: Rules, language: str) -> None:
        self.lexicon = lexicon = lexicon_of(rules)
        self.longest = rules["entities"]["longest_name"]
        self.nouns_capitalised = language in rules["entities"]["capitalised_nouns"]
        self.function_words = lexicon.function_words
        if language not in ("en", ""):
            self.function_words |= stop_words(language, rules)
        self.runs = _run_pattern(rules)
        self.cut = lru_cache(_CACHED_RUNS)(self._cut)

    def find(self, sentence: str, headline: bool) -> list[Placed]:
        found = []
        for run in self.runs.finditer(sentence):
            start = run.start()
            if start and sentence[start - 1] in "ie":  # iPhone, eBay
                start -= 1
            if headline:
                position = HEADLINE
            else:
                before = sentence[max(0, start - 4) : start].rstrip(" (\"“‘'*`[")
                position = INSIDE if before and (before[-1].isalnum() or before[-1] in ",&/") else OPENING
            for first, last, name in self.cut(sentence[start : run.end()], position):
                found.append((start + first, start + last, name))
        return found

    def _cut(self, run: str, position: int) -> tuple[Placed, ...]:
        words = run.split(" ")
        starts = [0]
        for word in words:
            starts.append(starts[-1] + len(word) + 1)
        found = []
        for first, last in self._phrases(words):
            for begin, end, title in self._names(words, first, last, position != INSIDE and first == 0):
                place = INSIDE if position == OPENING and begin else position
                if name := self._name(words[begin:end], place, title):
                    found.append((starts[begin], starts[begin] + len(name.text), name))
        return tuple(found)

    def _phrases(self, words: list[str]) -> Iterator[tuple[int, int]]:
        """Cut at each "of", "and" or possessive that does not belong to a name."""
        first = at = 0
        while at < len(words):
            after = at
            while words[after] in _JOINERS:
                after += 1
            if after > at and not self._joins(words, first, at, after):
                yield first, at
                first = after
            at = after + 1
            if at < len(words) and self._ends_name(words, first, after):
                yield first, at
                first = at
        yield first, len(words)

    def _joins(self, words: list[str], first: int, at: int, after: int) -> bool:
        if at == first or at - first > self.longest:
            return False
        lexicon, joiner, left = self.lexicon, words[at], words[at - 1]
        right = []
        for word in words[after : after + self.longest]:
            if word in _JOINERS:
                break
            right.append(word)
        plain = left.lower() in lexicon.common and left.lower() not in self.function_words
        if joiner == "of":
            if left in lexicon.heads_before_of:
                return True
            lone = at - first == 1 or words[at - 2] == "The"
            return lone and left not in lexicon.titles and (plain or left in lexicon.given_names)
        if joiner == "for":
            return lexicon.heads.get(left) == "organization" and right[0].lower() in lexicon.common
        if joiner == "the":
            return left in lexicon.given_names and len(right) == 1
        if left in lexicon.heads or not plain or right[0].lower() not in lexicon.common:
            return False
        return "of" in words[first:at] or (len(right) > 1 and right[-1] in lexicon.heads)

    def _ends_name(self, words: list[str], first: int, at: int) -> bool:
        word, lexicon = words[at], self.lexicon
        if word.endswith(_POSSESSIVE):
            saint = at > first and words[at - 1] in ("St", "St.", "Saint")
            return not (saint or words[at + 1] in lexicon.heads or word[:-2].lower() in lexicon.common)
        ended = word.rstrip(".") in lexicon.legal_forms and at > first
        return ended and words[at + 1].rstrip(".") not in lexicon.legal_forms

    def _names(
        self, words: list[str], first: int, last: int, opening: bool
    ) -> Iterator[tuple[int, int, str]]:
        """The names in a phrase, less the words that merely lead up to them, each with its title."""
        lexicon = self.lexicon
        while first < last and self._is_lead_in(words[first:last][:2], opening):
            first, opening = first + 1, False
        while first < last and self._is_tail(words[last - 1], words[last - 2] if last - first > 1 else ""):
            last -= 1
        if not 0 < last - first <= self.longest:
            return
        if words[last - 1] not in lexicon.heads and "of" not in words[first:last]:
            for at in range(last - 1, first, -1):
                before, word = words[at - 1].rstrip("."), words[at]
                personal = word in lexicon.given_names or word.lower() not in lexicon.common
                if before in lexicon.honorifics or (
                    before in lexicon.titles and personal and word[0].isupper()
                ):
                    yield from self._names(words, first, self._before_titles(words, first, at), opening)
                    yield at, last, words[at - 1]
                    return
            if (
                last - first > 1
                and words[first] in lexicon.peoples
                and words[first + 1] in lexicon.given_names
            ):
                yield first, first + 1, ""
                first += 1
        yield first, last, ""

    def _before_titles(self, words: list[str], first: int, at: int) -> int:
        """Where "Vice President" begins in "Acme Vice President Ana Lee"."""
        lexicon = self.lexicon
        while at > first and (
            words[at - 1].rstrip(".") in lexicon.titles
            or (words[at - 1].lower() in lexicon.common and words[at - 1] not in lexicon.heads)
        ):
            at -= 1
        return at

    def _is_lead_in(self, words: list[str], opening: bool) -> bool:
        word, lexicon = words[0], self.lexicon
        if word in lexicon.same or (word in lexicon.given_names and len(words) > 1):
            return False
        low = _CONTRACTION.sub("", word).lower()
        if low in self.function_words:
            return not (word.isupper() and len(word) == 2 and word[1] == ".") and (
                opening or low in ("the", "i", "a") or len(words) == 1
            )
        if word.islower() or word == "&" or word in lexicon.calendar:
            return True
        if not opening or len(words) == 1 or word in lexicon.titles or word in lexicon.place_openers:
            return False
        if low in lexicon.verbs or low in lexicon.gerunds or (low.endswith("ly") and len(low) > 6):
            return words[1] not in lexicon.heads and words[1].lower() not in lexicon.common
        return low in lexicon.common and (words[1] in lexicon.given_names or words[1] in lexicon.peoples)

    def _is_tail(self, word: str, before: str) -> bool:
        if word in self.lexicon.calendar:
            return before not in self.lexicon.given_names and before.lower() not in self.lexicon.common
        if word == "I":
            return before not in self.lexicon.given_names and before not in self.lexicon.heads
        return word.islower() or word == "&" or word.startswith(("I'", "I’")) or word in ("The", "A")

    def _name(self, words: list[str], position: int, title: str) -> Name | None:
        lexicon = self.lexicon
        text = _CONTRACTION.sub("", " ".join(words))
        words = text.split(" ")
        single, bare = len(words) == 1, text.rstrip(".")
        if len(bare) < 2 or "_" in text or (single and self._is_no_name(bare)):
            return None
        key = lexicon.name_key(text)
        if title:
            honorific = title if title.rstrip(".") in lexicon.honorifics else ""
            return Name(text, key, "person", CERTAIN, honorific)
        plain = [word.lower() in lexicon.common for word in (text.replace("-", " ").split())]
        if key in lexicon.famous or text in lexicon.same:
            return Name(text, key, lexicon.famous.get(key, "organization"), CERTAIN)
        if text in lexicon.peoples:
            return Name(text, key, "other", CERTAIN)
        kind = self._type([word.title() for word in words] if text.isupper() and not single else words)
        if words[-1].rstrip(".").title() in lexicon.legal_forms and not single:
            return Name(text, key, "organization", CERTAIN)
        return Name(text, key, kind, self._certainty(text, plain, kind, position), "", all(plain))

    def _is_no_name(self, word: str) -> bool:
        lexicon = self.lexicon
        return (
            word in lexicon.calendar
            or word.removesuffix("s") in lexicon.plain_abbreviations
            or word in lexicon.titles
            or word in lexicon.legal_forms
            or word in lexicon.name_suffixes
            or (len(word) < 4 and word[1:].isdigit())
        )

    def _type(self, words: list[str]) -> str:
        lexicon = self.lexicon
        if len(words) == 1:
            return "person" if words[0] in lexicon.given_names else ""
        head = next((words[at - 1] for at, word in enumerate(words) if word in ("of", "for")), words[-1])
        named = words[0] in lexicon.given_names
        if head in lexicon.heads and not (named and len(words) == 2 and lexicon.heads[head] == "place"):
            return lexicon.heads[head]
        initialled = any(len(word) == 2 and word[1] == "." for word in words[:-1])
        if named or initialled:
            return "person" if len(words) <= 4 else ""
        return "place" if words[0].rstrip(".") in lexicon.place_openers and len(words) == 2 else ""

    def _certainty(self, text: str, plain: list[bool], kind: str, position: int) -> int:
        if " " in text:
            if position == HEADLINE and (any(plain) or text.isupper()):
                return SURE if kind == "person" or (kind and not all(plain) and len(plain) < 6) else WEAK
            return POSSIBLE if all(plain) and (position == OPENING or text.isupper()) else SURE
        if all(plain):
            return POSSIBLE if position == INSIDE and not text.isupper() else WEAK
        if kind or not text[1:].islower():
            return POSSIBLE if position == HEADLINE and text.isupper() and len(text) > 5 else SURE
        if self.nouns_capitalised:
            return WEAK
        if position == INSIDE:
            return SURE
        return WEAK if text.endswith(self.lexicon.ordinary_endings) else POSSIBLE


@cache
def capitals_of(rules: Rules, language: str) -> Capitals:
    return Capitals(rules, language)


@cache
def _run_pattern(rules: Rules) -> re.Pattern[str]:
    lexicon = lexicon_of(rules)
    capital = f"[{_CAPITALS}]"

    def either(words: frozenset[str]) -> str:
        return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))

    dotted = "|".join(f"(?<={re.escape(word)})" for word in sorted(lexicon.abbreviations))
    rest = (
        rf"(?:(?:\.{capital})++(?!\w)\.?|\.(?= ?{capital})(?:{capital}\w++)?"  # U.S., J.
        rf"|\w*+(?:(?:[-&](?={capital}|\d)|['’](?=\w)|\.(?=com\b))\w++)*+(?:\+\+|(?=\.)(?:{dotted})\.)?)"
    )
    joiner = rf"(?:(?:of|for)(?: the)?|and|the|&|(?:{either(lexicon.particles)})(?: (?:la|der|den))?) "
    more = rf" (?:{joiner})?(?:al-|el-|d['’])?{capital}{rest}|, (?:{either(lexicon.legal_forms)})\b\.?| \d\d?-[A-Z]\b"
    # Not in a path, an address or a call.
    opening = rf"{capital}(?:(?<![\w@\\#$%=].)(?<!\w[._].)(?<![a-z]/.)|(?<=\b[ie].)(?=[a-z]))"
    return re.compile(rf"{opening}{rest}(?:{more}){{0,40}}+(?![(@=]|\.[a-z]|://)")
