"""Whether a document holds Bijoy that no font announces, and how much of it stands where.

A hint is a short character pattern that is typical of Bijoy. Only lines with hints are scored.
"""

import heapq
import math
import re
from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from stages.bijoy.lines import Word, line_reader
from stages.bijoy.words import judge
from stages.common.rulebook import Rules

Place = TypeVar("Place", bound=Hashable)

_TINY = 80  # characters of a text that is cheap to score without any hint
_SHORT = 300  # characters of a text in which one hint is enough to go on
_NEAR = 40  # characters between two hints that support each other
_REACH = 2000  # characters each way from a hint that count as its line
_ENCODED = re.compile("[A-Za-z0-9+/]{60,}")  # base64 is full of hints, and not worth scoring
_SAMPLE = 3000  # characters from which a share is estimated, once nothing is left to prove
_SCEPTICAL = -6.0  # the log odds of Bijoy before anything is known
_LOWEST, _HIGHEST = -9.0, 3.0


def is_hinted(text: str, rules: Rules) -> bool:
    """The cheap test that nearly every document without Bijoy fails."""
    return next(_hinted_lines(text, rules), None) is not None


def shares(texts: Mapping[Place, str], rules: Rules, *, proven: bool) -> dict[Place, float]:
    """The share of Bijoy in each text; nothing at all unless it is proven that the document has some."""
    reader, settings = line_reader(rules), rules["bijoy"]["content"]
    found: dict[Place, float] = {}
    best = size = 0.0
    everything: set[str] = set()
    for place, text in texts.items():
        covered = sampled = 0.0
        lines = list(_hinted_lines(text, rules, alone=proven))
        for number, line in enumerate(lines):
            if sampled >= _SAMPLE and (proven or best >= settings["proof"]):
                covered *= _letters("".join(lines)) / _letters("".join(lines[:number]))
                break
            sampled += len(line)
            for stretch in reader.stretches(reader.words(line), _SCEPTICAL):
                covered += _letters(line[stretch[0][0] : stretch[-1][1]])
                words = _distinct(line, stretch)
                everything |= words
                if not proven and best < settings["proof"]:
                    best = max(best, _evidence(words, rules))
        if covered:
            found[place] = covered / _letters(text)
            size += covered
    if proven or best >= settings["proof"]:
        return found
    mostly = 2 * size > sum(map(_letters, texts.values()))
    return found if mostly and _evidence(everything, rules) >= settings["short_proof"] else {}


def prior(share: float) -> float:
    """The log odds that a line is Bijoy, where it has this share."""
    share = min(max(share, 1e-6), 1 - 1e-6)
    return min(max(math.log(share / (1 - share)), _LOWEST), _HIGHEST)


def _distinct(line: str, words: list[Word]) -> set[str]:
    return {line[start:end] for start, end, _ in words}


def _evidence(words: set[str], rules: Rules) -> float:
    """Codes can look like Bengali by chance, so without one real word the scores count for a third."""
    scorer = judge(rules)
    total = math.fsum(map(scorer.score, words))
    return total if any(len(word) > 2 and scorer.is_bengali_word(word) for word in words) else total / 3


def _letters(text: str) -> int:
    """About how many Latin letters there are; never zero, so that it can divide."""
    return len(text.encode("cp1252", "ignore").translate(None, bytes(range(65)) + b"|")) or 1


def _hinted_lines(text: str, rules: Rules, *, alone: bool = False) -> Iterator[str]:
    """The lines with a hint near another, or with any hint if `alone` or the text is short."""
    if len(text) <= _TINY:
        yield from text.split("\n")
        return
    is_enough = alone or len(text) <= _SHORT
    done = 0
    hints = _hints(rules)
    # The next match of each hint. Those within a line that has been yielded are jumped over.
    upcoming = [(found.start(), n) for n, hint in enumerate(hints) if (found := hint.search(text))]
    heapq.heapify(upcoming)
    previous = -_NEAR - 1
    while upcoming:
        place, n = heapq.heappop(upcoming)
        if found := hints[n].search(text, max(place + 1, done)):
            heapq.heappush(upcoming, (found.start(), n))
        for each in (place,) if is_enough else (previous, place) if place - previous <= _NEAR else ():
            if each >= done:
                start = max(text.rfind("\n", done, each) + 1, done, each - _REACH)
                end = text.find("\n", each, each + _REACH)
                done = end if end >= 0 else each + _REACH
                yield _ENCODED.sub(" ", text[start:done])
        previous = place


@cache
def _hints(rules: Rules) -> list[re.Pattern[str]]:
    return [re.compile(hint) for hint in rules["bijoy"]["content"]["hints"]]
