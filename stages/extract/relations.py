"""Typed relations, from the words that stand between two entities of a sentence."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from stages.common.document import STRIKE
from stages.common.errors import UsageError
from stages.common.rulebook import Rules, compile_rule
from stages.extract.lexicon import lexicon_of
from stages.extract.model import NAME_TYPES, TYPES, Relation, Term
from stages.extract.sentences import Sentence

_ASIDE = re.compile(r" ?\([^()]*\)")
_PRONOUN = re.compile(r"(?:He|She|It|The company)(?= )")
_STRUCK = re.compile(f"{STRIKE}.+?{STRIKE}")
_LIST_GOES_ON = re.compile(r"(?:, (?:the )?[A-Z][\w ]{1,25}?){0,8},? (?:and|or) (?:the )?[A-Z]")
_NEXT_WORD = re.compile(r"['’]s\b|(?<=s)['’] |-\w| ([a-z]+)\b")
_ABOUT_THE_LAST = re.compile(r",? who |, (?:an?|the) |['’]s ")
_AND_A_VERB = re.compile(r",? and (?!his |her )")
_PARTICIPLE = re.compile(r", (?:\w+ed|born|written)\b")
_AUXILIARIES = ("is", "was", "has", "had", "will", "shall")
_OPENING = len("The ")
_PREPOSITION_REACH = 16  # characters
_LIST_GAPS = (", ", " and ", ", and ", " & ")
_ARTICLES = ("the", "a", "an")
_KEYS = {"subject", "object", "forward", "backward", "then", "strict", "name"}

Span = tuple[int, int, int]  # start, end, term


class Pattern(NamedTuple):
    relation: str
    first: frozenset[str]  # the types of the entity that stands first
    second: frozenset[str]
    backward: bool
    strict: bool
    between: re.Pattern[str]
    then: re.Pattern[str] | None


class Relations:
    def __init__(self, rules: Rules) -> None:
        settings = rules["relations"]
        self.longest_gap = settings["longest_gap"]
        self.lead = compile_rule(settings["lead"], "relations.lead")
        self.unasserted = compile_rule(settings["unasserted"], "relations.unasserted")
        self.condition = compile_rule(settings["condition"], "relations.condition")
        self.preposition = compile_rule(settings["preposition"], "relations.preposition")
        self.lexicon = lexicon_of(rules)
        self.patterns = [
            pattern for name, entry in settings["relations"].items() for pattern in _patterns(name, entry)
        ]
        self.fitting = cache(self._fitting)
        self.matching = lru_cache(10_000)(self._matching)

    def find(
        self, sentence: Sentence, spans: list[Span], terms: list[Term], about: int | None
    ) -> Iterator[Relation]:
        """A term of unknown type takes the one that its relation implies."""
        text = sentence.text
        if STRIKE in text:
            text, spans = _without_struck(text, spans)
        if not spans:
            return
        pronoun = _PRONOUN.match(text)
        if (
            pronoun
            and about is not None
            and spans[0][0] > pronoun.end()
            and _may_mean(pronoun[0], terms[about])
        ):
            spans = [(0, pronoun.end(), about), *spans]
        last: tuple[Pattern, int] | None = None  # what tied the previous span, and to which term
        for before, (start, end, term) in pairwise(spans):
            gap, previous = text[before[1] : start], before[2]
            tied, last = last, None
            if gap == ", " and self._lies_in(terms[previous], terms[term]):
                if not _LIST_GOES_ON.match(text, end):
                    yield Relation(previous, "located_in", term, sentence.chunk, sentence.number)
            elif gap in _LIST_GAPS:
                listed = tied and not tied[0].strict and _kind(terms[previous]) in (_kind(terms[term]), "")
                last = tied if listed and not self._opens_clause(text, end) else None
            else:
                for first, between in self._readings(text, spans[0], before, start, bool(tied)):
                    if terms[first[2]].type == "place" and _ends_address(text, first[0]):
                        continue
                    pattern = self._match(terms[first[2]], between, terms[term], text, end)
                    if pattern and (pattern.then or self._is_stated(text, first[0], between, end)):
                        last = pattern, first[2]
                        break
            if last and last[1] != term and not self._describes_next(terms[term], text, end):
                pattern, one = last
                _imply_type(terms[one], pattern.first)
                _imply_type(terms[term], pattern.second)
                subject, target = (term, one) if pattern.backward else (one, term)
                yield Relation(subject, pattern.relation, target, sentence.chunk, sentence.number)

    def _readings(
        self, text: str, opener: Span, before: Span, start: int, tied: bool
    ) -> list[tuple[Span, str]]:
        """The spans that the words up to `start` may speak of, each with those words."""
        gap = text[before[1] : start]
        # After "Ana founded Acme", both " and leads" and ", born in" go on about Ana.
        if _AND_A_VERB.match(gap) or (tied and _PARTICIPLE.match(gap)):
            return [(opener, gap)] if tied or opener[0] <= _OPENING else []
        if before != opener and start - opener[1] <= 2 * self.longest_gap:
            return [(before, gap), (opener, text[opener[1] : start])]
        return [(before, gap)]

    def _is_stated(self, text: str, start: int, between: str, end: int) -> bool:
        """Whether the sentence asserts its words from `start` to `end`, and of the name that begins them."""
        if text.endswith("?") or self.unasserted.search(text, 0, end) or self.condition.search(text, end):
            return False
        if start > _OPENING and _PARTICIPLE.match(between):  # it may speak of any name before it
            return False
        # In "the owner of Acme lives in Leeds", Acme does not.
        governed = self.preposition.search(text, max(0, start - _PREPOSITION_REACH), start)
        return not governed or bool(_ABOUT_THE_LAST.match(between))

    def _describes_next(self, term: Term, text: str, end: int) -> bool:
        """As Acme does in "bought Acme's ships" and "bought Acme shares"."""
        following = _NEXT_WORD.match(text, end)
        if not following or not following[1]:
            return bool(following)
        word = following[1]
        is_noun = word not in self.lexicon.function_words and not word.endswith(("ed", "ly", "ing"))
        return is_noun and term.type in ("organization", "place", "other")

    def _opens_clause(self, text: str, end: int) -> bool:
        """As Tom does in "Acme hired Ana and Tom left"."""
        following = _NEXT_WORD.match(text, end)
        return bool(following and (following[1] in self.lexicon.verbs or following[1] in _AUXILIARIES))

    def _lies_in(self, town: Term, region: Term) -> bool:
        regions = self.lexicon.regions
        return town.type == "place" and region.key in regions and town.key not in regions

    def _match(self, first: Term, gap: str, second: Term, text: str, end: int) -> Pattern | None:
        if "(" in gap:
            gap = _ASIDE.sub("", gap).replace("(", "")
        if len(gap) <= self.longest_gap:
            for pattern in self.matching(_kind(first), _kind(second), gap):
                if self._is_no_person(first, pattern.first) or self._is_no_person(second, pattern.second):
                    continue
                if not pattern.then or pattern.then.match(text, end):
                    return pattern
        return None

    def _is_no_person(self, term: Term, allowed: frozenset[str]) -> bool:
        """Whether only a person will do, and the term is from a program: "a child of TaskRunner"."""
        return allowed == {"person"} and not _kind(term) and bool(self.lexicon.code_name.search(term.name))

    def _fitting(self, first: str, second: str) -> tuple[list[Pattern], re.Pattern[str]]:
        """The patterns for a pair of types, and one that quickly tells whether any of them matches."""

        def fits(kind: str, allowed: frozenset[str], strict: bool) -> bool:
            return kind in allowed if kind else not strict and not allowed.isdisjoint(NAME_TYPES)

        found = [
            p for p in self.patterns if fits(first, p.first, p.strict) and fits(second, p.second, p.strict)
        ]
        return found, re.compile("|".join(pattern.between.pattern for pattern in found))

    def _matching(self, first: str, second: str, gap: str) -> list[Pattern]:
        patterns, any_of_them = self.fitting(first, second)
        if not patterns:
            return []
        gap = " ".join(gap.split()).lower().replace("’", "'")
        rest, _, last = gap.rpartition(" ")
        gap = rest if last in _ARTICLES else gap
        lead = self.lead.match(gap)
        gap = gap[lead.end() :] if lead else gap
        return (
            [pattern for pattern in patterns if pattern.between.fullmatch(gap)]
            if any_of_them.fullmatch(gap)
            else []
        )


@cache
def relations_of(rules: Rules) -> Relations:
    return Relations(rules)


def _without_struck(text: str, spans: list[Span]) -> tuple[str, list[Span]]:
    """Struck-out text becomes spaces, so that the rest keeps its place."""
    text = _STRUCK.sub(lambda struck: " " * len(struck[0]), text)
    return text, [span for span in spans if text[span[0] : span[1]].strip()]


def _ends_address(text: str, start: int) -> bool:
    """As Iowa does in "a mill in Ames, Iowa, was built in 1900"."""
    return text.endswith(", ", 0, start) and text[:start].rsplit(None, 2)[-1][0].isupper()


def _may_mean(pronoun: str, term: Term) -> bool:
    if pronoun == "The company":
        return term.type == "organization"
    return not term.support or (term.type == "person") == (pronoun in ("He", "She"))


def _kind(term: Term) -> str:
    """Its type, or "" if that is unknown or a mere guess. An acronym is not taken for a person or a place."""
    return term.type if term.support > 1 or term.name[:3].isupper() else ""


def _imply_type(term: Term, allowed: frozenset[str]) -> None:
    names = [kind for kind in NAME_TYPES if kind in allowed]
    if not _kind(term) and (len(names) == 1 or (term.support and term.type not in allowed)):
        term.type, term.support = names[0], 2 if len(names) == 1 else 1


def _patterns(name: str, entry: Any) -> Iterator[Pattern]:
    where = f"relations.relations.{name}"
    if not isinstance(entry, dict) or entry.keys() - _KEYS:
        raise UsageError(f"rules.{where}: expected a mapping with the keys {', '.join(sorted(_KEYS))}")
    subject, target = (_types(entry.get(role, ["name"]), f"{where}.{role}") for role in ("subject", "object"))
    then = compile_rule(entry["then"], f"{where}.then") if "then" in entry else None
    for backward, direction in enumerate(("forward", "backward")):
        written = entry.get(direction, [])
        if written := written if isinstance(written, list) else [written]:
            between = compile_rule("|".join(f"(?:{each})" for each in written), f"{where}.{direction}")
            first, second = (target, subject) if backward else (subject, target)
            strict = bool(entry.get("strict"))
            yield Pattern(str(entry.get("name", name)), first, second, bool(backward), strict, between, then)


def _types(written: Any, where: str) -> frozenset[str]:
    kinds = written if isinstance(written, list) else [written]
    if any(kind not in ("name", *TYPES) for kind in kinds):
        raise UsageError(f"rules.{where}: expected a list of name, {', '.join(TYPES)}; not {written!r}")
    return frozenset(kinds).union(NAME_TYPES if "name" in kinds else ())
