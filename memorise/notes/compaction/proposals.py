"""Looser matches, clustered around the most detailed version, for a person or an agent to decide."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from memorise.notes.compaction.clauses import sentences, split_outside_brackets
from memorise.notes.compaction.merges import Item, Merge, pair_id
from memorise.notes.entries.parsing import ALSO
from memorise.notes.entries.wording import CODE_SPAN, entry_key, outline, own_text
from memorise.notes.matching.details import without_paths
from memorise.notes.matching.guards import ARTICLES, Statement, contradiction
from memorise.notes.matching.likeness import Matcher, Neighbours
from stages.common.codec import content_hash
from stages.common.text.words import is_unspaced

_CLAUSE_BREAK = re.compile(r"; |；")
_TOKEN = re.compile(r"[\w@~./\\-]*\w")
_NEAR = 12  # entries that are considered as the one to merge an entry into
_WEIGHED = 3  # how many of the best of those are compared clause by clause
_REMEMBERED = 40  # an entry is compared with this many clauses kept from earlier ones in its cluster
_MOST_CLAUSES = 60  # comparing clauses is quadratic, so an entry with more is never proposed
_KEPT_IN_MEMORY = 2000  # entries whose split into clauses is cached


class Cluster(NamedTuple):
    kept: Item
    merges: list[Merge]

    @property
    def id(self) -> str:
        entries = [self.kept.entry, *(merge.gone.entry for merge in self.merges)]
        return content_hash(repr([(e.file, entry_key(e.text)) for e in entries]).encode())[:8]


class _Clause:
    """A piece of an entry. `prose` leaves out its paths, whose words state nothing; `whole` has them."""

    def __init__(self, text: str, matcher: Matcher) -> None:
        self.text, self._matcher = text, matcher
        self.prose = matcher.statement(without_paths(text, matcher.lists)[0])

    @cached_property
    def whole(self) -> Statement:
        return self.prose if self.prose.text == self.text else self._matcher.statement(self.text)

    @cached_property
    def tokens(self) -> set[str]:
        return set(_TOKEN.findall(self.text))

    @cached_property
    def literals(self) -> set[str]:
        """What may name a file, and counts only as it is written: `LICENSE` is not `lib/license`."""
        quoted = _TOKEN.findall(" ".join(CODE_SPAN.findall(self.text)))
        return {*quoted, *(token for token in self.tokens if "/" in token or token.isupper())}

    @cached_property
    def sentences(self) -> list["_Clause"]:
        statements = (statement for _, statement in outline(ALSO.sub("", self.text)))
        return self._parts(
            s for text in statements for s in sentences(text, self._matcher.lists.abbreviations)
        )

    @cached_property
    def clauses(self) -> list["_Clause"]:
        return self._parts(
            part for s in self.sentences for part in split_outside_brackets(s.text, _CLAUSE_BREAK)
        )

    def _parts(self, texts: Iterable[str]) -> list["_Clause"]:
        return [_Clause(text, self._matcher) for text in texts]


class Proposer:
    """Deciding one cluster leaves the others as they are, so a list can be worked through one by one."""

    def __init__(self, items: Sequence[Item], matcher: Matcher, settings: dict[str, Any]) -> None:
        self._matcher, self._settings = matcher, settings
        self._keywords = [tuple(self._read(item).prose.keywords) for item in items]
        self._items = items
        self._version = lru_cache(_KEPT_IN_MEMORY)(lambda number: self._read(items[number]))

    def clusters(self, refused: Collection[str]) -> list[Cluster]:
        items, keywords = self._items, self._keywords
        survivors = Neighbours()
        members: dict[int, list[int]] = {}
        for number in sorted(
            range(len(items)), key=lambda n: (len(keywords[n]), items[n].when), reverse=True
        ):
            free = items[number].removable and items[number].sequel is None
            near = survivors.near(keywords[number], _NEAR) if free else []
            likely = sorted(((self._overlap(number, other), other) for other in near), reverse=True)
            weighed = ((self._saving(number, other), other) for shared, other in likely[:_WEIGHED] if shared)
            saving, kept = max(weighed, default=(0, 0))
            if not saving:
                survivors.add(number, keywords[number])
            elif not refused or pair_id(items[number].entry.text, items[kept].entry.text) not in refused:
                members.setdefault(kept, []).append(number)
        return [self._cluster(kept, members[kept]) for kept in sorted(members)]

    def _read(self, item: Item) -> _Clause:
        return _Clause(own_text(item.entry.text), self._matcher)

    def _overlap(self, number: int, other: int) -> float:
        """How much of one entry the other seems to have; 0 if they are not to be merged."""
        ours, theirs, settings = self._items[number], self._items[other], self._settings
        if ours.when > theirs.when:
            return 0
        shared = len(set(self._keywords[number]).intersection(self._keywords[other]))
        # One file's sections are parallel on purpose, and a topic file is a subject of its own.
        apart = ours.entry.file == theirs.entry.file or not (ours.day and theirs.day)
        if ours.context != theirs.context and (apart or shared < settings["least_keywords"]):
            return 0
        share = shared / len(self._keywords[number])
        return share if share >= settings["repeated"] or self._matcher.embedder else 0

    def _saving(self, number: int, other: int) -> int:
        """How many characters of one entry the other already says; 0 if too few."""
        ours, theirs, settings = self._items[number], self._items[other], self._settings
        gone, kept = self._version(number), self._version(other)
        if gone.text != ours.entry.text or max(len(gone.clauses), len(kept.clauses)) > _MOST_CLAUSES:
            return 0  # others were merged into it, or one of the two is too long
        if (ours.entry.file, ours.day) == (theirs.entry.file, theirs.day):  # items of one list look alike
            nothing_own = gone.prose.keywords <= kept.prose.keywords
            if not (nothing_own and self._matcher.compare(gone.prose, kept.prose)):
                return 0
        said = [clause for clause in gone.clauses if self._is_said(clause, kept)]
        saving = sum(len(clause.text) for clause in said)
        if len(said) == len(gone.clauses):
            return saving
        enough = (
            len({word for clause in said for word in clause.prose.keywords}) >= settings["least_keywords"]
        )
        flat = (
            theirs.entry.kind == "bullet" and len(outline(gone.text)) == 1
        )  # what is left becomes one child
        return saving if enough and flat and saving >= settings["least_saving"] else 0

    def _is_said(self, clause: _Clause, other: _Clause) -> bool:
        """Whether a clause adds nothing: one sentence of the other covers it, and it has no new detail."""
        keywords = clause.prose.keywords
        if not keywords or not other.clauses:
            return False
        terse = len(keywords) < self._settings["least_words"]  # then even "over" may be its point
        if terse and set(clause.prose.stems) - set(other.prose.stems) - ARTICLES:
            return False
        closest = max(other.clauses, key=lambda part: len(keywords & part.prose.keywords))
        wanted = keywords - self._matcher.lists.reporting or keywords
        covered = max(len(wanted & sentence.prose.keywords) for sentence in other.sentences)
        own = wanted - other.prose.keywords
        least = max(
            self._settings["covered"] * len(wanted), min(self._settings["least_keywords"], len(wanted))
        )
        implied = covered >= least and all(map(self._is_common, own))
        if not (implied or self._matcher.compare(clause.prose, closest.prose)):
            return False
        if clause.literals - other.tokens or clause.whole.details.missing_from(other.whole.details):
            return False
        return not contradiction(clause.prose, closest.prose)

    def _is_common(self, keyword: str) -> bool:
        """A word that few entries have may be the very point of this one."""
        return bool(self._counts[keyword] >= self._settings["common_entries"])

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(keyword for keywords in self._keywords for keyword in keywords)

    def _cluster(self, survivor: int, members: list[int]) -> Cluster:
        kept, merges = self._version(survivor), []
        carried: list[_Clause] = []
        for number in sorted(members, key=lambda n: (self._items[n].day or "", n)):
            known = [kept, *carried[-_REMEMBERED:]]
            own = [c for c in self._version(number).clauses if not any(self._is_said(c, k) for k in known)]
            carried += own
            text = " ".join(c.text if c.text[-1] in ".!?。" or c is own[-1] else f"{c.text};" for c in own)
            merges.append(Merge(self._items[number], self._items[survivor], "accepted", text))
        return Cluster(self._items[survivor], merges)


def dropped_words(merge: Merge, matcher: Matcher) -> list[str]:
    """The words of a merged entry that would stand neither in its survivor nor in what is carried over."""
    gone = matcher.statement(merge.gone.entry.text)
    left = matcher.statement(f"{merge.kept.entry.text}\n{merge.carried}")
    lost = gone.keywords - left.keywords
    return list(
        dict.fromkeys(
            word
            for word, stem in zip(gone.words, gone.stems, strict=True)
            if stem in lost and not (is_unspaced(word) and len(word) > 1)
        )
    )
