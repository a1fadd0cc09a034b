"""The passages that hold all the words of a wording.

The index settles most of them. Where a match would have to cross a sentence's end, a page or a hyphenated
line end, it only gives candidates, whose text is then read.
"""

import re
from collections.abc import Iterator
from functools import cache, reduce

import numpy as np

from memorise.browse.flow import LONGEST_FOOTER, interrupts, may_be_footer, runs_on, without_broken_words
from memorise.query.arrays import distinct, near
from memorise.query.index import SearchIndex
from memorise.query.terms.lookup import TermLookup
from stages.common.text.languages import ENGLISH
from stages.common.text.words import words
from stages.index.tables import (
    FURNITURE,
    HEADING,
    LAST_OFFSET,
    LEADS_ON,
    OFFSET_BITS,
    OPENS_PART,
    PAGED,
    ROW,
    Array,
    firsts,
)
from stages.index.terms import split_years

Phrase = tuple[str, ...]  # words in a row; often just one
Wording = tuple[Phrase, ...]
_REACH = 12  # units of footnotes and running headers that may part a paragraph's halves
_FOOTER_LINES = 3  # at most, between two pages of plain text
_HYPHENATED = range(4, 30)  # the lengths of words that may be split at a line's end


def parse_wordings(text: str) -> list[Wording]:
    """What is quoted, or joined as in "non-exclusive", is a phrase. The latter is sought as one word too."""
    found = []
    for spelling in (text, re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "", text)):
        runs = re.findall(r'["“„«][^"“”»]*["“”»]?|[^\s"“„«]+', spelling)
        found.append(tuple(filter(None, (tuple(split_years(words(run))) for run in runs))))
    return list(filter(None, dict.fromkeys(found)))


class Matcher:
    """A passage is a chunk, with the heading just above it. It goes by the number of its first unit."""

    def __init__(self, index: SearchIndex) -> None:
        self.index, self.lookup = index, TermLookup(index, ENGLISH)
        heading = index.units.flags & HEADING != 0
        opens = index.units.start == 0
        opens[1:] &= heading[1:] | ~heading[:-1]
        opens[index.places.slot_starts[index.places.slot_starts < index.size]] = True
        self._starts = np.append(np.flatnonzero(opens), index.size)
        self._chunk = cache(index.chunk)
        self.halves: dict[
            int, list[int]
        ] = {}  # for a match that was found by reading: the passages that hold it

    def passages(self, wording: Wording, allowed: Array | None) -> Array:
        """The passages that hold the wording, in the slots that are allowed."""
        sure = reduce(np.intersect1d, (self._passages_at(self._in_a_row(phrase)) for phrase in wording))
        loose = [self._passages_at(self._perhaps(phrase)) for phrase in wording]
        doubtful = np.union1d(reduce(np.intersect1d, loose), self._page_openings(loose))
        if allowed is not None:
            sure, doubtful = (each[allowed[self.index.places.slot[each]]] for each in (sure, doubtful))
        own = np.concatenate([self._without_headers(phrase, sure) for phrase in wording])
        found = set(own.tolist())
        for passage in np.setdiff1d(doubtful, sure).tolist():
            for halves in (self.joined(passage), *self._across_footer(passage)):
                if found.isdisjoint(halves) and self.locate(wording, self.text(halves)):
                    found.add(halves[0])
                    self.halves[halves[0]] = halves
        return np.array(sorted(found), np.int64)

    def units(self, passage: int) -> range:
        return range(passage, int(self._starts[self._starts.searchsorted(passage, "right")]))

    def text(self, passages: list[int]) -> str:
        return "\n".join(self.index.text(passage, self.units(passage)[-1]) for passage in passages)

    def joined(self, passage: int) -> list[int]:
        """The passage and those that it runs on from or into, in order."""
        found = [passage]
        for step, end in ((-1, 0), (1, -1)):
            while len(found) < _REACH and (other := self._other_half(found[end], step)) is not None:
                found = sorted([*found, other])
        return found

    def after_heading(self, passage: int) -> int | None:
        """If the passage is only a heading, which tells little: the next one in its document."""
        units, slot = self.units(passage), self.index.places.slot
        if self._chunk(units[-1]).kind != "heading" or units.stop == self.index.size:
            return None
        return units.stop if slot[units.stop] == slot[passage] else None

    def locate(self, wording: Wording, text: str) -> tuple[str, int] | None:
        """If the text holds the wording: the text, and how many words come before its longest phrase."""
        spellings = {each: split_years(words(each)) for each in (text, without_broken_words(text))}
        place = None
        for phrase in sorted(wording, key=lambda phrase: len(" ".join(phrase))):
            places = (
                (each, at) for each, found in spellings.items() for at in self._occurrences(phrase, found)
            )
            if not (place := next(places, None)):
                break
        return place

    def _occurrences(self, phrase: Phrase, found: list[str]) -> Iterator[int]:
        keys = self.lookup.keys
        wanted = [set(keys(word)) for word in phrase]
        for at in range(len(found) - len(phrase) + 1):
            if not any(each.isdisjoint(keys(found[at + place])) for place, each in enumerate(wanted)):
                yield at

    def _without_headers(self, phrase: Phrase, passages: Array) -> Array:
        """Those of the passages that hold the phrase themselves. A row is indexed with its header's words."""
        ends = self._in_a_row(phrase)
        ends = ends[np.isin(self._passage_of(ends), passages)]
        units, counts = np.unique(ends >> OFFSET_BITS, return_counts=True)
        flags = self.index.units.flags
        if len(rows := np.flatnonzero(flags[units] & ROW)):
            is_break = flags & (ROW | LEADS_ON) != ROW
            tables = 2 * np.flatnonzero(is_break).searchsorted(units[rows], "right") - is_break[units[rows]]
            runs = np.split(units[rows], firsts(tables)[1:])
            counts[rows] -= np.concatenate([self._in_headers(phrase, run) for run in runs])
        if len(phrase) > 1:  # in a very long row, the header's phrases are past counting
            last = self._positions(phrase[-1])
            counts += np.isin(units, last[last & LAST_OFFSET == LAST_OFFSET] >> OFFSET_BITS)
        return self._passages_at(units[counts > 0] << OFFSET_BITS)

    def _in_headers(self, phrase: Phrase, rows: Array) -> Array:
        """How often each row's header has the phrase. The rows are seldom of more than one table."""
        header = self._chunk(int(rows[0])).header
        if header != self._chunk(int(rows[-1])).header:
            return np.concatenate([self._in_headers(phrase, half) for half in np.array_split(rows, 2)])
        return np.full(len(rows), len(list(self._occurrences(phrase, split_years(words(header))))))

    def _across_footer(self, passage: int) -> Iterator[list[int]]:
        """The passage, with each before it that it may run on from if the lines between are a footer."""
        number, after = int(self._starts.searchsorted(passage)), self._chunk(self.units(passage)[-1])
        slot, is_marked = self.index.places.slot, after.text[:1].islower()
        for at in range(number - 1, max(number - 1 - _FOOTER_LINES, 0), -1):
            line, other = int(self._starts[at]), int(self._starts[at - 1])
            if after.page or slot[other] != slot[passage] or not may_be_footer(self._chunk(line)):
                return
            is_marked = is_marked or self._is_running(line)
            if is_marked and runs_on(self._chunk(self.units(other)[-1]), after, True):
                yield [other, passage]

    def _is_running(self, unit: int) -> bool:
        """Whether a line names a page, or stands several times in its document."""
        slot, wording = self.index.places.slot[unit], self.index.units.wording
        start, stop = self.index.places.slot_starts[slot : slot + 2]
        is_repeated = (wording[start:stop] == wording[unit]).sum() > 1
        return bool(is_repeated or re.search(r"(?i)\bpage \d", self._chunk(unit).text))

    def _other_half(self, passage: int, step: int) -> int | None:
        number, slot = int(self._starts.searchsorted(passage)), self.index.places.slot
        if interrupts(self._chunk(self.units(passage)[-1])):
            return None
        for distance in range(1, _REACH):
            at = number + step * distance
            if not 0 <= at < len(self._starts) - 1 or slot[other := int(self._starts[at])] != slot[passage]:
                break
            if not interrupts(self._chunk(other)):
                before, after = (
                    self._chunk(self.units(min(passage, other))[-1]),
                    self._chunk(max(passage, other)),
                )
                return other if runs_on(before, after, distance > 1) else None
        return None

    def _passages_at(self, positions: Array) -> Array:
        found: Array = distinct(self._passage_of(positions))
        return found

    def _passage_of(self, positions: Array) -> Array:
        found: Array = self._starts[self._starts.searchsorted(positions >> OFFSET_BITS, "right") - 1]
        return found

    def _positions(self, word: str) -> Array:
        """In the text; those in titles and paths come after them."""
        positions = self.lookup.positions(self.lookup.terms(word))
        return positions[: positions.searchsorted(self.index.size << OFFSET_BITS)]

    def _in_a_row(self, phrase: Phrase) -> Array:
        """Where the phrase ends within one unit."""
        ends = self._positions(phrase[0])
        for word in phrase[1:]:
            ends = ends[near(ends + 1, self._positions(word)) & (ends & LAST_OFFSET < LAST_OFFSET - 1)] + 1
        return ends

    def _perhaps(self, phrase: Phrase) -> Array:
        """Everywhere that the phrase may end."""
        ends = None
        for word in phrase:
            found = [self._following(ends, word)]
            for cut in range(2, len(word) - 1) if len(word) in _HYPHENATED and word.isalpha() else ():
                if self.lookup.terms(word[cut:]) and self.lookup.terms(word[:cut]):
                    found.append(self._following(self._following(ends, word[:cut]), word[cut:]))
            ends = np.sort(np.concatenate(found))
        assert ends is not None
        return ends

    def _following(self, ends: Array | None, word: str) -> Array:
        """The word's positions that may come right after one of `ends`."""
        positions = self._positions(word)
        if ends is None:
            return positions
        units, offsets = ends >> OFFSET_BITS, ends & LAST_OFFSET
        # The index counts only a unit's content words, so this is as near as it comes to "its last word".
        last = units[offsets >= np.minimum(self.index.units.words[units] - 1, LAST_OFFSET)]
        own, before = positions & LAST_OFFSET, (positions >> OFFSET_BITS) - 1
        # Footnotes, running headers or a page's number may stand between the two.
        parted = self.index.units.flags[before] & (PAGED | FURNITURE) != 0
        parted |= self.index.units.size[before] <= LONGEST_FOOTER
        opens = (own == 0) & (near(before, last) | parted & near(before - _REACH // 2, last, _REACH // 2))
        uncounted = (own == LAST_OFFSET) & near(positions, ends)
        following: Array = positions[near(positions - 1, ends) | opens | uncounted]
        return following

    def _page_openings(self, loose: list[Array]) -> Array:
        """The passages near the top of a page that hold one of the phrases, with the others close by."""
        opening = OPENS_PART | PAGED
        tops = self._starts.searchsorted(np.flatnonzero(self.index.units.flags & opening == opening))
        numbers = [self._starts.searchsorted(passages) for passages in loose]
        found = np.concatenate(numbers)
        found = found[near(found - 1, tops, 1)]  # a running header or two may stand above it
        for each in numbers:
            found = found[near(found - _REACH // 2, each, _REACH // 2)]
        passages: Array = self._starts[found]
        return passages
