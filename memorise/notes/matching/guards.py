"""Why two similar texts may still say different things."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, dropwhile

from rapidfuzz.distance import Indel

from memorise.notes.entries.wording import normalise, outline, unadorned
from memorise.notes.matching.details import Details, details_of
from memorise.notes.matching.word_lists import WordLists
from stages.common.text.words import words

_CONTRACTION = re.compile(r"n['’]t\b", re.IGNORECASE)
_PAUSE = re.compile(r"[,;:.] | but ")
_CHECKBOX = re.compile(r"\[([ xX])\] ")
ARTICLES = frozenset(("the", "a", "an"))
_LONGEST = 400  # words; the order of longer texts is not compared


class Statement:
    """A text, with the forms in which it is compared. Each is worked out on first use."""

    def __init__(self, text: str, lists: WordLists) -> None:
        self.text, self.lists = text, lists

    @cached_property
    def normal(self) -> str:
        return " ".join(normalise(statement) for _, statement in outline(self.text))

    @cached_property
    def words(self) -> list[str]:
        return words(_CONTRACTION.sub(" not", self.normal))

    @cached_property
    def stems(self) -> list[str]:
        return [self.lists.stem(word) for word in self.words]

    @cached_property
    def keywords(self) -> frozenset[str]:
        stop, stem = self.lists.stop, self.lists.stem
        return frozenset(stem(word) for word in words(self.normal) if word not in stop)

    @cached_property
    def details(self) -> Details:
        return details_of("\n".join(unadorned(statement) for _, statement in outline(self.text)), self.lists)

    @cached_property
    def negations(self) -> int:
        """Struck-out text and an open checkbox say "not" as well."""
        count = sum(word in self.lists.negations for word in self.words)
        if not self.normal.isascii():
            count += sum(map(self.normal.count, self.lists.negating_marks))
        return count + self.normal.count("~~") // 2 + _CHECKBOX.findall(self.normal).count(" ")

    @cached_property
    def negated(self) -> frozenset[str]:
        """The keywords between a negation and the end of its clause."""
        found: set[str] = set()
        for clause in _PAUSE.split(_CONTRACTION.sub(" not", self.normal)) if self.negations else ():
            found.update(
                map(self.lists.stem, dropwhile(lambda w: w not in self.lists.negations, words(clause)))
            )
        return self.keywords & found - set(map(self.lists.stem, self.lists.negations))


def difference(a: Statement, b: Statement) -> str | None:
    """In what the two differ: "number", "name", "negation", "opposite" or "order". None if in nothing."""
    if a.details.missing_numbers(b.details) and b.details.missing_numbers(a.details):
        return "number"
    if _own_names(a, b) and _own_names(b, a):
        return "name"
    return contradiction(a, b)


def contradiction(a: Statement, b: Statement) -> str | None:
    """A difference other than in numbers or names: "negation", "opposite" or "order"."""
    if a.negations != b.negations or (_denies(a, b) and _denies(b, a)):
        return "negation"
    if _opposed(a, b) or _opposed(b, a):
        return "opposite"
    return "order" if _swapped(a, b) else None


def one_word_apart(a: Statement, b: Statement) -> bool:
    """Whether one keyword stands in the place of another. No guard can tell if the two are synonyms."""
    if len(a.stems) != len(b.stems):
        return False
    changed = [(ours, theirs) for ours, theirs in zip(a.stems, b.stems, strict=True) if ours != theirs]
    return len(changed) == 1 and changed[0][0] in a.keywords and changed[0][1] in b.keywords


def _denies(a: Statement, b: Statement) -> bool:
    """Whether `a` negates something that `b` says plainly, as in "pnpm, not npm" and "npm, not pnpm"."""
    return bool(a.negated & b.keywords - b.negated)


def _own_names(a: Statement, b: Statement) -> set[str]:
    names = (a.details.names | a.details.openers) - b.details.words
    strangers = {name for name in names if a.lists.stem(name) not in b.stems}
    return strangers | (a.details.paths - b.details.paths)


def _opposed(a: Statement, b: Statement) -> bool:
    lists = a.lists
    ours, theirs = set(a.stems) - set(b.stems), set(b.stems) - set(a.stems)
    if any(not theirs.isdisjoint(lists.opposites.get(stem, ())) for stem in ours):
        return True
    bare = (w[len(p) :] for w in a.words for p in lists.negating_prefixes if w.startswith(p))
    return any(len(word) > 3 and lists.stem(word) in theirs for word in bare)


def _swapped(a: Statement, b: Statement) -> bool:
    """Whether two keywords have changed places, as in "Ana reviews Ben" and "Ben reviews Ana"."""
    if ("by" in a.words) != ("by" in b.words) or len(a.words) + len(b.words) > _LONGEST:
        return False  # the passive voice changes places and keeps the meaning
    return _exchanged_stretches(a, b) or _exchanged_neighbours(a, b)


def _exchanged_stretches(a: Statement, b: Statement) -> bool:
    """Whether two runs of words were swapped, in texts that are otherwise in the same order."""
    places = list(_replacements(a, b))
    for number, (_, end, old, new) in enumerate(places):
        for start, _, later_old, later_new in places[number + 1 :]:
            if old & later_new and new & later_old and not _is_list(a.words[end:start]):
                return True
    return False


def _exchanged_neighbours(a: Statement, b: Statement) -> bool:
    """Whether two names or numbers have taken each other's neighbouring words. This survives rewording."""
    ours, theirs = _phrases(a), _phrases(b)
    old, new = _neighbours(ours), _neighbours(theirs)
    names = {a.lists.stem(name) for name in a.details.names | b.details.names} & a.keywords
    shared = [
        phrase for phrase in old if phrase in new and (phrase[0].isdigit() or phrase.split()[0] in names)
    ]
    lost = {phrase: old[phrase] - new[phrase] for phrase in shared}
    gained = {phrase: new[phrase] - old[phrase] for phrase in shared}
    for first, second in combinations([phrase for phrase in shared if lost[phrase]], 2):
        sides = {side for side, _ in lost[first] & gained[second]}
        if any(side in sides for side, _ in lost[second] & gained[first]):
            between = ours[ours.index(first) + 1 : ours.index(second)]
            if not _is_list(between):
                return True
    return False


def _phrases(statement: Statement) -> list[str]:
    """The stems less the articles, with the words of each name joined."""
    names = statement.details.names | statement.details.openers
    phrases: list[str] = []
    in_name = False
    for word, stem in zip(statement.words, statement.stems, strict=True):
        if in_name and word in names:
            phrases[-1] += f" {stem}"
        elif word not in ARTICLES:
            phrases.append(stem)
        in_name = word in names and word not in ARTICLES
    return phrases


def _neighbours(phrases: list[str]) -> dict[str, set[tuple[int, str]]]:
    """What stands before (-1) and after (1) each phrase that occurs once."""
    counts, padded = Counter(phrases), ["", *phrases, ""]
    return {p: {(-1, padded[at]), (1, padded[at + 2])} for at, p in enumerate(phrases) if counts[p] == 1}


def _is_list(between: list[str]) -> bool:
    """Whether the words between two phrases only join them, so that their order means nothing."""
    return set(between) - ARTICLES in ({"and"}, {"or"}, {"nor"})


def _replacements(a: Statement, b: Statement) -> Iterator[tuple[int, int, frozenset[str], frozenset[str]]]:
    """Each stretch of `a` for which `b` has other words: its bounds, and the keywords of both."""
    start = other = 0
    for block in Indel.opcodes(a.stems, b.stems).as_matching_blocks():
        old, new = a.keywords & set(a.stems[start : block.a]), b.keywords & set(b.stems[other : block.b])
        if old and new:
            yield start, block.a, old, new
        start, other = block.a + block.size, block.b + block.size
