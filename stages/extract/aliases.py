"""Gather a document's mentions into terms: weigh their types, and join short forms to full names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from stages.extract.capitals import Name
from stages.extract.lexicon import compile_rule, lexicon_of
from stages.extract.model import CERTAIN, NAME_TYPES, POSSIBLE, SURE, WEAK, Term
from stages.extract.sentences import Sentence
from stages.rulebook import Rules

# How much each kind of evidence says about a name's type.
_GUESS, _CUE, _SHAPE, _DECREE = 1, 2, 5, 10_000
_CUED_MENTIONS = 3  # the words around a name are read for its first mentions only
_HABIT = 20  # an everyday word with a capital within so many sentences is a name, as Square is
_CUE_REACH = 24  # characters
_BRACKETED = re.compile(r" ?\((?:the |or )?[\"“]?$")
_ARTICLES = ("the ", "The ", " a ", " an ")
_MEN, _WOMEN = {"mr"}, {"mrs", "ms", "miss"}


@dataclass(slots=True)
class Candidate:
    """All the mentions that share a key."""

    name: Name
    certainty: int = WEAK
    count: int = 0
    inside: int = 0  # mentions within a sentence
    articles: int = 0  # mentions after "the" or "a"
    forms: dict[str, int] = field(default_factory=dict)
    votes: dict[str, int] = field(default_factory=dict)
    acronym: str = ""

    @property
    def type(self) -> str:
        return max(self.votes, key=self.votes.__getitem__, default="")

    def vote(self, kind: str, strength: int) -> None:
        self.votes[kind] = self.votes.get(kind, 0) + strength

    def absorb(self, other: "Candidate") -> None:
        self.certainty = max(self.certainty, other.certainty)
        self.count += other.count
        self.acronym = self.acronym or other.acronym
        for form, count in other.forms.items():
            self.forms[form] = self.forms.get(form, 0) + count
        for kind, strength in other.votes.items():
            self.vote(kind, strength)


class Names:
    def __init__(self, rules: Rules) -> None:
        self.lexicon = lexicon_of(rules)
        self.before, self.after = _cues(rules)
        self.candidates: dict[str, Candidate] = {}
        self.joined: dict[str, str] = {}  # a short form's key -> the full name's
        self.acronyms: list[tuple[str, str]] = []  # to be joined, once every mention is counted

    def add(self, sentence: Sentence) -> None:
        text = sentence.text
        for at, (start, end, name) in enumerate(sentence.names):
            written = text[start:end] or name.text
            if name.honorific:
                written = f"{name.honorific} {name.text}"
                if " " not in name.key:
                    name = name._replace(key=self.lexicon.name_key(written))
                    sentence.names[at] = start, end, name
            candidate = self.candidates.get(name.key)
            if candidate is None:
                candidate = self.candidates[name.key] = Candidate(name)
            candidate.count += 1
            candidate.forms[written] = candidate.forms.get(written, 0) + 1
            if name.certainty > candidate.certainty:
                candidate.certainty, candidate.name = name.certainty, name
            if name.honorific or name.text != written:
                candidate.forms.setdefault(name.text, 0)
            if name.type and candidate.count <= _CUED_MENTIONS:
                candidate.vote(name.type, _DECREE if name.decreed else _SHAPE)
            if name.certainty > WEAK and name.type in ("", *NAME_TYPES):
                candidate.inside += 1
                candidate.articles += text.endswith(_ARTICLES, 0, start)
                if not name.type and candidate.inside <= _CUED_MENTIONS:
                    self._read_cues(candidate, sentence, at)
            if text.startswith((")", '")', "”)", '," ', "”,"), end) and _BRACKETED.search(
                text, max(0, start - 7), start
            ):
                self._read_acronym(sentence, at)

    def join(self, short: str, full: str) -> None:
        short, full = self.final(short), self.final(full)
        if short != full and short in self.candidates and full in self.candidates:
            if not self.candidates[short].name.decreed:
                self.candidates[full].absorb(self.candidates.pop(short))
                self.joined[short] = full

    def final(self, key: str) -> str:
        while key in self.joined:
            key = self.joined[key]
        return key

    def resolve(self, subject: str) -> dict[str, Term]:
        """The terms by key, in order of first mention."""
        for short, full in self.acronyms:
            if short not in self.joined:
                self.join(short, full)
        for candidate in self.candidates.values():
            if not candidate.votes and self._looks_personal(candidate):
                candidate.vote("person", _GUESS)
        self._join_middle_names()
        self._join_short_forms(self.final(subject))
        return {
            key: self._term(key, candidate)
            for key, candidate in self.candidates.items()
            if key not in self.lexicon.ignored
            and (key == self.final(subject) or self._is_worth_keeping(candidate))
        }

    def _read_cues(self, candidate: Candidate, sentence: Sentence, at: int) -> None:
        start, end, _ = sentence.names[at]
        text = sentence.text
        before = self.before.search(text, max(0, start - _CUE_REACH), start)
        for cue in (before, self.after.match(text, end)):
            if cue and cue.lastgroup:
                weak = cue.lastgroup == "place" and cue is before
                if not (weak and (candidate.name.ordinary or not candidate.name.text[-1].islower())):
                    candidate.vote(cue.lastgroup, _GUESS if weak else _CUE)
        for following, _, name in sentence.names[at + 1 : at + 2]:
            if name.key in self.lexicon.regions and text[end:following] == ", ":
                candidate.vote("place", _CUE)

    def _read_acronym(self, sentence: Sentence, at: int) -> None:
        """ "Harbour Board (HB)", "HB (Harbour Board)" and "harbour board (HB)"."""
        start, _, name = sentence.names[at]
        if at and start - sentence.names[at - 1][1] <= len(' (the "'):
            other = sentence.names[at - 1][2]
            short, full = sorted((name, other), key=lambda each: len(each.text))
            if _abbreviates(short.text, full.text):
                self.candidates[self.final(full.key)].acronym = short.key
                self.acronyms.append((short.key, full.key))
                return
        letters = name.text.removesuffix("s").lower()
        if name.text[:2].isupper() and letters.isalpha() and len(letters) > 2:
            before = sentence.text[: sentence.text.rindex("(", 0, start)].rstrip()
            words = list(re.finditer(r"[^\W\d]+", before[-120:]))[-len(letters) :]
            if "".join(word[0][0] for word in words).lower() == letters:
                self.candidates[name.key].forms.setdefault(before[-120:][words[0].start() :], 0)

    def _looks_personal(self, candidate: Candidate) -> bool:
        words = candidate.name.text.split()
        return (
            1 < len(words) < 4
            and not candidate.articles
            and words[0] not in self.lexicon.peoples
            and not words[-1].endswith(self.lexicon.ordinary_endings)
            and words[-1].lower() not in self.lexicon.famous
            and all(
                word in self.lexicon.particles
                or (
                    word.istitle()
                    and word.replace("-", "").isalpha()
                    and word.lower() not in self.lexicon.common
                )
                for word in words
            )
        )

    def _people(self) -> Iterable[tuple[str, list[str]]]:
        return [
            (key, key.split())
            for key, each in self.candidates.items()
            if " " in key and each.type == "person"
        ]

    def _join_middle_names(self) -> None:
        """ "Ana Maria Lee" is "Ana Lee" and so is "A. Lee", as long as no second Lee would fit as well."""
        longer: dict[str, list[str]] = {}
        for key, words in self._people():
            if len(words) > 2:
                longer.setdefault(f"{words[0]} {words[-1]}", []).append(key)
        for plain, keys in longer.items():
            if len(keys) == 1:
                self.join(keys[0], plain)
        initials: dict[str, list[str]] = {}
        for key, words in self._people():
            if len(words[0]) > 1:
                initials.setdefault(f"{key[0]} {words[-1]}", []).append(key)
        for short, keys in initials.items():
            if len(keys) == 1:
                self.join(short, keys[0])

    def _join_short_forms(self, subject: str) -> None:
        """A surname, a given name or a company's first word stands for the one full name that has it."""
        lexicon = self.lexicon
        honorifics = {title.lower() for title in lexicon.honorifics}
        owners: dict[str, list[str]] = {}
        addressed: dict[str, list[str]] = {}
        for key, candidate in self.candidates.items():
            words = key.split()
            if len(words) < 2 or candidate.certainty < SURE:
                continue
            if words[0] in honorifics:
                addressed.setdefault(words[-1], []).append(key)
            elif candidate.type == "person":
                surname = words[-2] if words[-1] in ("jr", "sr") else words[-1]
                for part in dict.fromkeys([words[0], surname]):
                    owners.setdefault(part, []).append(key)
            elif candidate.type == "organization" and words[0] not in lexicon.common and "of" not in words:
                if words[-1].title() not in lexicon.named_after_places:
                    owners.setdefault(words[0], []).append(key)
        self._find_addressed(addressed, owners)
        for surname, keys in addressed.items():
            titles = {key.split()[0] for key in keys}
            if len(owners.get(surname, ())) == 1 and not (titles & _MEN and titles & _WOMEN):
                for key in keys:
                    self.join(key, owners[surname][0])
            else:
                owners.setdefault(surname, []).extend(keys)
        for short, keys in owners.items():
            candidate = self.candidates.get(short)
            if not candidate or short in lexicon.famous or candidate.name.text in lexicon.peoples:
                continue
            if candidate.name.ordinary and (candidate.certainty == WEAK or candidate.articles):
                continue
            if len(keys) == 1:
                self.join(short, keys[0])
            elif subject in keys and subject.endswith(short):
                self.join(short, subject)

    def _find_addressed(self, addressed: dict[str, list[str]], owners: dict[str, list[str]]) -> None:
        """ "Ms Varga" shows that "Ilona Varga" is a person, if nothing else did."""
        for key, candidate in self.candidates.items() if addressed else ():
            first, *_, last = key.split()[:1] + key.split()
            unknown = not candidate.votes and 0 < key.count(" ") < 3 and first not in self.lexicon.common
            if unknown and last in addressed:
                candidate.vote("person", _CUE)
                candidate.certainty = CERTAIN
                owners.setdefault(last, []).append(key)

    def _is_worth_keeping(self, candidate: Candidate) -> bool:
        name = candidate.name
        if self.lexicon.heads.get(name.key.title()) == "organization" and name.ordinary:
            return False
        if not name.ordinary or " " in name.key or candidate.certainty == CERTAIN:
            return True
        # "the Company" is no name, and one capital on an everyday word is too little to go by.
        if name.key in self.lexicon.general:
            return False
        return candidate.inside - candidate.articles > 1 and candidate.articles * 2 < candidate.inside

    def _term(self, key: str, candidate: Candidate) -> Term:
        name, kind = candidate.name, candidate.type
        own = (
            [form for form in candidate.forms if self.lexicon.name_key(form) == key]
            if len(candidate.forms) > 1
            else []
        )
        best = name.text
        if own and not name.decreed and kind in ("", *NAME_TYPES):
            best = max(own, key=lambda form: (not form.isupper(), candidate.forms[form]))
        best = self.lexicon.same.get(
            best, best.title() if kind == "person" and " " in best and best.isupper() else best
        )
        aliases = sorted(candidate.forms.keys() - {best})
        certainty = candidate.certainty
        if certainty == POSSIBLE and kind and candidate.votes[kind] >= _CUE and not name.ordinary:
            certainty = SURE
        elif certainty == POSSIBLE and candidate.inside - candidate.articles >= _HABIT and " " not in key:
            certainty = CERTAIN
        elif certainty == POSSIBLE and candidate.count == 1 and not kind and key.endswith("s"):
            certainty = WEAK  # more often a plural
        topical = name.text not in self.lexicon.peoples
        support = candidate.votes.get(kind, 0)
        return Term(key, best, kind or "other", certainty, support, 0, aliases, candidate.acronym, topical)


def _abbreviates(short: str, full: str) -> bool:
    """Whether the capitals of `short` are initials in `full`, give or take a letter from within a word."""
    letters = [letter.lower() for letter in short if letter.isupper()]
    if (
        len(letters) < 2
        or " " in short
        or not any(gap in full for gap in " -")
        or letters[0] != full[0].lower()
    ):
        return False
    rest = iter(full.lower())
    initials = {word[0] for word in re.split(r"[ -]+", full.lower()) if word}
    return (
        all(letter in rest for letter in letters) and sum(letter not in initials for letter in letters) <= 1
    )


@cache
def _cues(rules: Rules) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the text before a name and that after it. The group that matches names the type."""
    before, after = (
        compile_rule("|".join(f"(?P<{kind}>{cue})" for kind, cue in cues.items()), f"entities.cues.{side}")
        for side, cues in rules["entities"]["cues"].items()
    )
    return before, after
