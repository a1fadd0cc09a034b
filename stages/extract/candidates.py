"""Tally a document's mentions by key, with what the words around them say of each one's type."""

import re
from dataclasses import dataclass, field
from functools import cache

from stages.common.rulebook import Rules, compile_rule
from stages.extract.capitals import Name
from stages.extract.lexicon import Lexicon, lexicon_of
from stages.extract.model import CERTAIN, NAME_TYPES, POSSIBLE, SURE, WEAK, Term
from stages.extract.sentences import Sentence

# How much each kind of evidence says about a name's type.
GUESS, CUE, _SHAPE, _LEGAL_FORM, _DECREE = 1, 2, 5, 50, 10_000
_CUED_MENTIONS = 3  # the words around a name are read for its first mentions only
_CUE_REACH, _LONG_FORM_REACH = 24, 120  # characters
_HABIT = 20  # a word capitalised this often, not after an article, is certainly a name
_BRACKET_OPENS, _BRACKET_CLOSES = re.compile(r"\((?:the |or )?[\"“]?$"), (")", '")', "”)", '," ', "”,")
_BRACKET_REACH = len(' (the "')
_ARTICLES = ("the ", "The ", " a ", " an ")
_ONE_OF_MANY = (" any ", "Any ", " each ", "Each ", " such ", " all ")
_QUOTES = ('"', "”")
_PHRASE_END = re.compile(r"[.,;:)]| (?:or|and|of|in|to|for|that|which|is|has|shall|will|may|under|by|with)\b")
_MEANS = re.compile(r"[\"”],? (?:shall )?(?:means?|refers? to|ha(?:s|ve) the meaning)\b")
_NAMELIKE = ("", *NAME_TYPES)


@dataclass(slots=True)
class Candidate:
    """All the mentions that share a key."""

    name: Name
    certainty: int = WEAK
    count: int = 0
    marked: int = 0  # mentions whose capital is not merely that of a heading
    articles: int = 0  # those of them after "the" or "a"
    forms: dict[str, int] = field(default_factory=dict)
    votes: dict[str, int] = field(default_factory=dict)
    acronym: str = ""
    acts: bool = False  # whether it stands where someone who acts would; assumed outside English
    incorporated: bool = False  # whether it ever has a legal form
    defined: bool = False  # whether the document gives it a meaning of its own: (the "Goods")
    counted: bool = False  # whether there may be several: "each Order"

    @property
    def type(self) -> str:
        return max(self.votes, key=self.votes.__getitem__) if self.votes else ""

    def vote(self, kind: str, strength: int) -> None:
        self.votes[kind] = self.votes.get(kind, 0) + strength

    def absorb(self, other: "Candidate") -> None:
        self.certainty = max(self.certainty, other.certainty)
        self.count += other.count
        self.acronym = self.acronym or other.acronym
        self.incorporated |= other.incorporated
        for form, count in other.forms.items():
            self.forms[form] = self.forms.get(form, 0) + count
        for kind, strength in other.votes.items():
            self.vote(kind, strength)

    def is_worth_keeping(self, lexicon: Lexicon) -> bool:
        """False for "the Company", and for an everyday word that is capitalised only once."""
        name = self.name
        if name.key in lexicon.common and lexicon.heads.get(name.key.title()) == "organization":
            return name.decreed
        if not name.ordinary or " " in name.key:
            return True
        habitual = self.marked - self.articles > max(1, self.articles) and name.key not in lexicon.general
        return habitual or self.certainty == CERTAIN

    def is_generic(self) -> bool:
        """Whether it names a role or a kind of thing, as "the Licensee" and "any Product" do."""
        if self.incorporated or self.name.decreed or self.type in ("person", "place"):
            return False
        if self.type == "organization":
            return self.name.ordinary and self.counted
        role = self.name.text.istitle() and " " not in self.name.key and 2 * self.articles > self.marked > 1
        return self.name.ordinary or self.defined or self.counted or role

    def term(self, key: str, lexicon: Lexicon) -> Term:
        kind, best = self.type, self.name.text
        if kind == "place" and self.votes[kind] < (
            _SHAPE if self.defined else min(self.marked, _CUED_MENTIONS)
        ):
            kind = ""  # too few cues
        if kind == "organization" and self.is_generic():
            kind = ""
        if kind == "person" and self.votes[kind] == GUESS and not self.acts and len(self.forms) == 1:
            kind = ""  # only its capitals speak for it, and a product has those too
        if len(self.forms) > 1 and kind in _NAMELIKE and not self.name.decreed:
            own = [form for form in self.forms if lexicon.name_key(form) == key]
            best = max(own, key=lambda form: (not form.isupper(), self.forms[form]), default=best)
        if kind == "person" and " " in best and best.isupper():
            best = best.title()
        best = lexicon.same.get(best, best)
        aliases = sorted(self.forms.keys() - {best})
        certainty = self._weigh_doubt(key, kind) if self.certainty == POSSIBLE else self.certainty
        topical = best not in lexicon.peoples
        return Term(
            key, best, kind or "other", certainty, self.votes.get(kind, 0), 0, aliases, self.acronym, topical
        )

    def _weigh_doubt(self, key: str, kind: str) -> int:
        if kind and self.votes[kind] >= CUE and not self.name.ordinary:
            return SURE
        if self.marked - self.articles >= _HABIT and " " not in key:
            return CERTAIN
        plural = self.count == 1 and not kind and key.endswith("s")
        return WEAK if plural else POSSIBLE


class Tally:
    def __init__(self, rules: Rules, language: str) -> None:
        self.is_english = language in ("en", "")
        self.lexicon = lexicon_of(rules)
        self.before, self.after = _cues(rules)
        self.candidates: dict[str, Candidate] = {}
        self.short_forms: list[tuple[str, str]] = []  # the keys of a short form and of its long form

    def add(self, sentence: Sentence) -> None:
        text = sentence.text
        for at, (start, end, name) in enumerate(sentence.names):
            written = text[start:end] or name.text
            if name.honorific:
                written = f"{name.honorific} {name.text}"
                if " " not in name.key:  # Mr Lee is not Mrs Lee
                    name = name._replace(key=self.lexicon.name_key(written))
                    sentence.names[at] = start, end, name
            candidate = self.candidates.get(name.key)
            if candidate is None:
                candidate = self.candidates[name.key] = Candidate(name, acts=not self.is_english)
            candidate.count += 1
            candidate.forms[written] = candidate.forms.get(written, 0) + 1
            if name.text != written:
                candidate.forms.setdefault(name.text, 0)
            if name.certainty > candidate.certainty:
                candidate.certainty, candidate.name = name.certainty, name
            if name.incorporated and not candidate.incorporated:
                candidate.incorporated = True
                candidate.vote(name.type, _LEGAL_FORM)
            elif name.type and candidate.count <= _CUED_MENTIONS:
                candidate.vote(name.type, _DECREE if name.decreed else _SHAPE)
            if name.certainty > WEAK and name.type in _NAMELIKE:
                candidate.marked += 1
                candidate.articles += text.endswith(_ARTICLES, 0, start)
                candidate.counted |= text.endswith(_ONE_OF_MANY, 0, start) and not _goes_on(text, end)
                if candidate.marked <= _CUED_MENTIONS and not name.type and not name.text.isupper():
                    self._read_cues(candidate, sentence, at)
            if text.startswith(_BRACKET_CLOSES, end):
                self._read_acronym(sentence, at)
            if text.startswith(_QUOTES, end) and (text.startswith(")", end + 1) or _MEANS.match(text, end)):
                candidate.defined = True
                self._read_party(sentence, at)

    def _read_party(self, sentence: Sentence, at: int) -> None:
        """As in: Voltara Shipping Ltd, a company of Leeds ("Voltara")."""
        short = sentence.names[at][2]
        for _, _, full in reversed(sentence.names[:at]):
            begins = full.key.startswith(short.key + " ")
            if full.incorporated and (begins or _abbreviates(short.text, full.text)):
                self.short_forms.append((short.key, full.key))
                return

    def _read_cues(self, candidate: Candidate, sentence: Sentence, at: int) -> None:
        (start, end, name), text = sentence.names[at], sentence.text
        before = self.before.search(text, max(0, start - _CUE_REACH), start) if start else None
        if before and before.lastgroup and before.lastgroup not in ("place", "actor"):
            candidate.vote(before.lastgroup, CUE)
        elif before and before.lastgroup == "place" and name.text.istitle() and not name.ordinary:
            candidate.vote("place", GUESS)  # much else stands after "in"
        after = self.after.match(text, end)
        kind = after.lastgroup if after else None
        if kind and kind != "actor" and not (kind == "person" and name.ordinary):
            candidate.vote(kind, CUE)
        candidate.acts |= "actor" in (kind, before and before.lastgroup)
        for following, _, region in sentence.names[at + 1 : at + 2]:
            if region.key in self.lexicon.regions and text[end:following] == ", ":
                candidate.vote("place", CUE)

    def _read_acronym(self, sentence: Sentence, at: int) -> None:
        """As in: Harbour Board (HB); HB (Harbour Board); read-copy update (RCU)."""
        start, _, name = sentence.names[at]
        bracket = _BRACKET_OPENS.search(sentence.text, max(0, start - _BRACKET_REACH), start)
        if not bracket:
            return
        if at and start - sentence.names[at - 1][1] <= _BRACKET_REACH:
            short, full = sorted((name, sentence.names[at - 1][2]), key=lambda each: len(each.text))
            if _abbreviates(short.text, full.text):
                self.candidates[full.key].acronym = short.key
                self.short_forms.append((short.key, full.key))
                return
        letters = name.text.removesuffix("s").lower()
        if name.text[:2].isupper() and letters.isalpha() and len(letters) > 2:
            before = sentence.text[max(0, start - _LONG_FORM_REACH) : bracket.start()].rstrip()
            words = list(re.finditer(r"[^\W\d]+", before))[-len(letters) :]
            if "".join(word[0][0] for word in words).lower() == letters:
                self.candidates[name.key].forms.setdefault(before[words[0].start() :], 0)


def _goes_on(text: str, end: int) -> bool:
    """Whether the name that ends here may only describe the next word: "any Acme product"."""
    return not _PHRASE_END.match(text, end)


def _abbreviates(short: str, full: str) -> bool:
    """Whether the capitals of `short` are initials in `full`, give or take a letter from within a word."""
    letters = [letter.lower() for letter in short if letter.isupper()]
    initials = [word[0] for word in full.lower().replace("-", " ").split()]
    if len(letters) < 2 or len(initials) < 2 or " " in short or letters[0] != initials[0]:
        return False
    rest = iter(full.lower())
    return all(letter in rest for letter in letters) and sum(letter not in initials for letter in letters) < 2


@cache
def _cues(rules: Rules) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the text before a name and that after it. The group that matches names the type."""
    before, after = (
        compile_rule("|".join(f"(?P<{kind}>{cue})" for kind, cue in cues.items()), f"entities.cues.{side}")
        for side, cues in rules["entities"]["cues"].items()
    )
    return before, after
