"""Names in scripts with capital letters: find each run of capitalised words, and cut it into names."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from stages.common.rulebook import Rules
from stages.common.text.languages import stop_words
from stages.extract.lexicon import either, lexicon_of
from stages.extract.model import CERTAIN, POSSIBLE, SURE, WEAK
from stages.extract.runs import CONTRACTION, Run, is_initial

INSIDE, OPENING, HEADLINE = range(3)  # where a run stands: capitals mean less and less
_CAPITALS = "".join(filter(str.isupper, map(chr, [*range(0x41, 0x530), *range(0x1E00, 0x1F00)])))
_PREFIX = re.compile(r"\b(?:[ie]|(?:a[lnsz]|el)-|\d{1,3}(?:st|nd|rd|th) )$")  # iPhone, al-Rashid, 5th Avenue
_PREFIX_ENDS = ("i", "e", "-", "st ", "nd ", "rd ", "th ")
_QUOTED = re.compile(r"(?<!\w)[\"“]([A-Z][\w'’ &-]{3,70}\w)[,.!?]?[\"”]")
_MARK = re.compile(r"[A-Z]\d\d?|[A-Z]\.[A-Z]|[IVX]+|[A-Z]\+\+(?<!C\+\+)|0X\w+")  # a label or a numeral
_LIST_LETTER = re.compile(r"[A-I]\. (?=(\w\w+))")  # later letters are more often initials
_LONGEST_WEAK = 4  # words; a longer run in a heading is just the heading
_ADVERB_ENDINGS = ("ntly", "ally", "ely", "ully", "sly", "edly", "ngly", "rly", "ily", "bly", "ctly")
_CACHED_RUNS = 30_000


class Name(NamedTuple):
    text: str
    key: str
    type: str  # "" when its words do not tell
    certainty: int
    honorific: str = ""
    ordinary: bool = False  # all its words are everyday ones
    decreed: bool = False  # one of the user's own names
    incorporated: bool = False  # it ends in a legal form


Placed = tuple[int, int, Name]


class Capitals:
    def __init__(self, rules: Rules, language: str) -> None:
        self.lexicon = lexicon = lexicon_of(rules)
        self.longest = rules["entities"]["longest_name"]
        self.nouns_capitalised = language in rules["entities"]["capitalised_nouns"]
        self.function_words = lexicon.function_words
        if language != "en":
            self.function_words |= stop_words(language, rules)
        # These are skipped when they stand alone where any word is capitalised, as at a sentence's start.
        self.everyday = _capitalised(lexicon.common, rules) | _capitalised(self.function_words, rules)
        self.no_names = lexicon.calendar | lexicon.titles | lexicon.legal_forms | lexicon.name_suffixes
        self.runs = _run_pattern(rules)
        self.cut = lru_cache(_CACHED_RUNS)(self._cut)

    def find(self, sentence: str, headline: bool) -> list[Placed]:
        found = []
        letter = _LIST_LETTER.match(sentence)
        opening = letter.end() if letter and letter[1] not in self.lexicon.given_names else 0
        for run in self.runs.finditer(sentence, opening):
            start, text = run.start(), run[0]
            if ((headline or start == opening) and text in self.everyday) or (
                "_" in text and " " not in text
            ):
                continue
            if sentence.endswith(_PREFIX_ENDS, 0, start) and (
                prefix := _PREFIX.search(sentence, max(0, start - 6), start)
            ):
                start, text = prefix.start(), prefix[0] + text
            if headline or start == opening:
                position = HEADLINE if headline else OPENING
            else:
                before = sentence[max(0, start - 4) : start].rstrip(" (\"“‘'*`[")
                position = INSIDE if before and (before[-1].isalnum() or before[-1] in ",&/") else OPENING
            for first, last, name in self.cut(text, position):
                found.append((start + first, start + last, name))
        return self._with_quoted(sentence, found) if '"' in sentence or "“" in sentence else found

    def _cut(self, run: str, position: int) -> tuple[Placed, ...]:
        if " " not in run:
            word = run if run.isalnum() else CONTRACTION.sub("", run)
            idle = (
                word.lower() in self.function_words
                and word not in self.lexicon.same
                and not word[1:].isupper()
            )
            name = None if idle else self._name([word], position, "")
            return ((0, len(word), name),) if name and not (name.ordinary and name.certainty == WEAK) else ()
        words = run.split(" ")
        starts = [0]
        for word in words:
            starts.append(starts[-1] + len(word) + 1)
        found = []
        for begin, end, title in Run(words, self.lexicon, self.function_words, self.longest).names(
            position != INSIDE
        ):
            place = INSIDE if position == OPENING and begin else position
            name = self._name(words[begin:end], place, title)
            if name and (name.certainty > WEAK or end - begin <= _LONGEST_WEAK):
                found.append((starts[begin], starts[begin] + len(name.text), name))
        return tuple(found)

    def _with_quoted(self, sentence: str, found: list[Placed]) -> list[Placed]:
        """A title in quotation marks is one name, whatever its small words: "Time to Wake Up"."""
        for quoted in _QUOTED.finditer(sentence):
            text, (start, end) = quoted[1], quoted.span(1)
            words = text.split()
            titled = all(not word[0].islower() or word in self.lexicon.small_words for word in words)
            inside = [placed for placed in found if placed[0] < end and placed[1] > start]
            whole = any(
                first == start and last == end and name.certainty >= SURE for first, last, name in inside
            )
            if (
                titled
                and 1 < len(words) <= self.longest
                and not (whole or text.isupper() or words[-1].islower())
            ):
                name = Name(text, self.lexicon.name_key(text), "", SURE)
                found = sorted([*(placed for placed in found if placed not in inside), (start, end, name)])
        return found

    def _name(self, words: list[str], position: int, title: str) -> Name | None:
        lexicon = self.lexicon
        text = " ".join(words)
        if "'" in text or "’" in text:
            text = CONTRACTION.sub("", text)
            words = text.split(" ")
        single, bare = len(words) == 1, text.rstrip(".")
        if len(bare) < 2 or "_" in text or (self._is_no_name(bare) if single else _are_letters(words)):
            return None
        key = lexicon.name_key(text)
        if title:
            honorific = title if title.rstrip(".") in lexicon.honorifics else ""
            return Name(text, key, "person", CERTAIN, honorific)
        plain = [word.lower() in lexicon.common for word in (text.replace("-", " ").split())]
        if self._is_plain_speech(words, plain, position):
            return None
        if key in lexicon.famous or text in lexicon.same:
            return Name(text, key, lexicon.famous.get(key, "organization"), CERTAIN)
        if text in lexicon.peoples:
            return Name(text, key, "other", CERTAIN)
        kind = self._type([word.title() for word in words] if text.isupper() and not single else words)
        if key in lexicon.companies:
            kind = "organization"
        elif position == HEADLINE and kind == "organization" and lexicon.code_name.search(text):
            kind = ""  # a heading such as "TaskRunner Services"
        if not single and lexicon.is_legal_form(words[-1]):
            return Name(text, key, "organization", CERTAIN, incorporated=True)
        return Name(text, key, kind, self._certainty(text, plain, kind, position), "", all(plain))

    def _is_plain_speech(self, words: list[str], plain: list[bool], position: int) -> bool:
        """Such as "Currently", "Almost Never", "Vice President" or the German "Teil der Stadt"."""
        lexicon, first, last = self.lexicon, words[0], words[-1]
        adverb = first.endswith(_ADVERB_ENDINGS) and len(first) > 5 and first not in lexicon.given_names
        if len(words) == 1:
            return adverb and position != INSIDE
        if len(words) == 2 and last.lower() in self.function_words and (plain[0] or adverb):
            return True
        if self.nouns_capitalised and first not in lexicon.given_names and lexicon.particles & set(words):
            return True
        return last in lexicon.titles and all(plain)

    def _is_no_name(self, word: str) -> bool:
        lexicon = self.lexicon
        return (
            word in self.no_names
            or word.removesuffix("s") in lexicon.plain_abbreviations
            or bool(_MARK.fullmatch(word) and word not in lexicon.same)
        )

    def _type(self, words: list[str]) -> str:
        lexicon = self.lexicon
        if len(words) == 1:
            return "person" if words[0] in lexicon.given_names else ""
        head = next((words[at - 1] for at, word in enumerate(words) if word in ("of", "for")), words[-1])
        if len(words) == 2 and head in lexicon.weak_heads:
            return "other"
        if lexicon.no_organization.search(" ".join(words)):
            return ""
        named = words[0] in lexicon.given_names
        if head in lexicon.heads and not (named and len(words) == 2 and lexicon.heads[head] == "place"):
            return lexicon.heads[head]
        initialled = any(map(is_initial, words[:-1]))
        if named or (initialled and words[0].lower() not in lexicon.common):
            return "person" if len(words) <= 4 and "&" not in words else ""
        opens_place = len(words) == 2 and words[0].rstrip(".") in lexicon.place_openers
        return "place" if opens_place and words[1] not in lexicon.peoples else ""

    def _certainty(self, text: str, plain: list[bool], kind: str, position: int) -> int:
        if " " in text:
            if position == HEADLINE and (any(plain) or text.isupper()):
                return SURE if kind == "person" or (kind and not all(plain) and len(plain) < 6) else WEAK
            if all(plain) and (position == OPENING or text.isupper()):
                return POSSIBLE if kind and not text.isupper() else WEAK
            return SURE
        if all(plain):
            return POSSIBLE if position == INSIDE and not text.isupper() else WEAK
        if kind or not text[1:].islower():
            return POSSIBLE if position == HEADLINE and text.isupper() and len(text) > 5 else SURE
        if self.nouns_capitalised:
            return WEAK
        if position == INSIDE:
            return SURE
        return WEAK if len(text) < 4 or text.endswith(self.lexicon.ordinary_endings) else POSSIBLE


def _are_letters(words: list[str]) -> bool:
    return all(len(word) < 2 or is_initial(word) for word in words)


@cache
def capitals_of(rules: Rules, language: str) -> Capitals:
    return Capitals(rules, language)


@cache
def _capitalised(words: frozenset[str], rules: Rules) -> frozenset[str]:
    """The words capitalised, except those that are also names."""
    lexicon = lexicon_of(rules)
    return frozenset(map(str.title, words)).difference(lexicon.given_names, map(str.title, lexicon.famous))


@cache
def _run_pattern(rules: Rules) -> re.Pattern[str]:
    lexicon = lexicon_of(rules)
    capital = f"[{_CAPITALS}]"

    dotted = "|".join(f"(?<={re.escape(word)})" for word in sorted(lexicon.abbreviations))
    rest = (
        rf"(?:(?:\.{capital})++(?!\w)\.?|\.(?= ?{capital})(?:{capital}\w++)?"  # U.S., J.
        rf"|\w*+(?:(?:[-&](?={capital}|\d)|['’](?=\w)|\.(?=com\b))\w++)*+(?:\+\+|(?=\.)(?:{dotted})\.)?)"
    )
    joiner = rf"(?:(?:of|for)(?: the)?|and|the|&|(?:{either(lexicon.particles)})(?: (?:la|der|den))?) "
    nickname = rf'["“]{capital}\w++["”] '
    next_word = rf" (?:{joiner}|{nickname})?(?:al-|el-|d['’])?{capital}{rest}"
    forms = lexicon.legal_forms.union(
        map(str.upper, lexicon.legal_forms),
        (".".join(form) for form in lexicon.legal_forms if form.isupper()),
    ) - {"CO"}  # after a comma, that is Colorado
    more = rf"{next_word}|, (?:{either(forms)})\b\.?| plc\b| \d\d?-[A-Z]\b"  # or ", Inc.", or "10-K"
    # Not in a path, an address or a call.
    opening = rf"{capital}(?:(?<![\w@\\#$%=].)(?<!\w[._].)(?<![a-z]/.)|(?<=\b[ie].)(?=[a-z]))"
    return re.compile(rf"{opening}{rest}(?:{more}){{0,40}}+(?![(@=]|\.[a-z]|://)")
