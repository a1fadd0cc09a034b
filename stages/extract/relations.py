"""Typed relations, from the words that stand between two entities of a sentence."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from stages.common.errors import UsageError
from stages.common.rulebook import Rules, compile_rule
from stages.extract.lexicon import lexicon_of
from stages.extract.model import NAME_TYPES, TYPES, Relation, Term
from stages.extract.sentences import Sentence

_ASIDE = re.compile(r" ?\([^()]*\)")
_PRONOUN = re.compile(
    r"(?:He|She|It|The (?:film|company|band|album|song|book|series|school|town|village|city))(?= )"
)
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
        self.code_name = lexicon_of(rules).code_name
        self.regions = lexicon_of(rules).regions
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
        pronoun = _PRONOUN.match(text)
        if (
            pronoun
            and about is not None
            and spans[0][0] > pronoun.end()
            and _may_mean(pronoun[0], terms[about])
        ):
            spans = [(0, pronoun.end(), about), *spans]
        opener = spans[0][2]
        last: tuple[Pattern, int] | None = None  # what tied the previous span, and to which term
        for (_, gap_start, previous), (start, end, term) in pairwise(spans):
            gap = text[gap_start:start]
            tied, last = last, None
            if gap == ", " and self._lies_in(terms[previous], terms[term]):
                yield Relation(previous, "located_in", term, sentence.chunk, sentence.number)
            elif gap in _LIST_GAPS:
                last = tied if tied and _kind(terms[previous]) in (_kind(terms[term]), "") else None
            else:
                # After "Ana founded Acme", both " and leads" and ", born in" go on about Ana.
                goes_on = gap.startswith((" and ", ", and ")) or (
                    tied and gap.startswith(",") and "wh" not in gap[:4]
                )
                tries = [(opener if goes_on else previous, gap)]
                if not goes_on and previous != opener and start - spans[0][1] <= 2 * self.longest_gap:
                    tries.append((opener, text[spans[0][1] : start]))
                for first, between in tries:
                    if pattern := self._match(terms[first], between, terms[term], text, end):
                        last = pattern, first
                        break
            if last and last[1] != term:
                pattern, first = last
                _imply_type(terms[first], pattern.first)
                _imply_type(terms[term], pattern.second)
                subject, target = (term, first) if pattern.backward else (first, term)
                yield Relation(subject, pattern.relation, target, sentence.chunk, sentence.number)

    def _lies_in(self, town: Term, region: Term) -> bool:
        return town.type == "place" and region.key in self.regions and town.key not in self.regions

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
        return allowed == {"person"} and not _kind(term) and bool(self.code_name.search(term.name))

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
        gap = gap.strip().lower().replace("’", "'")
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


def _may_mean(pronoun: str, term: Term) -> bool:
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
