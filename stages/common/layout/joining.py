"""Join lines into running text, and mend the words that were divided at their ends."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from stages.common.document import Span
from stages.common.layout.lines import merged, space_after
from stages.common.layout.model import Piece

_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")  # Thai, Chinese, Japanese
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*(?<=[/.:_=?&#-])$")
_REST_OF_ADDRESS = re.compile(r"[a-z\d/~#][^\s/]*(?:/|\.[a-z]|=)|/|\S+\.(?:html?|pdf|php)\b")
_HYPHENS = "-\u2010\u2011\u00ad"


class Joiner:
    """Tells "third-party" from "re-trieval" by the words that the document uses elsewhere."""

    def __init__(self, runs: Iterable[Piece]) -> None:
        self._texts = [run.text for run in runs]

    @cached_property
    def _words(self) -> Counter[str]:
        words: Counter[str] = Counter()
        for word, count in Counter(" ".join(self._texts).lower().split()).items():
            words[word.strip(_PUNCTUATION)] += count
        return words

    def join(self, lines: Sequence[Piece]) -> list[Span]:
        if len(lines) < 2:
            return list(lines[0].spans) if lines else []
        spans = list(lines[0].spans)
        for before, line in pairwise(lines):
            self.append(spans, line.spans, before.legacy)
        return merged(spans)

    def append(self, spans: list[Span], more: list[Span], legacy: bool) -> None:
        """Add the next line's spans."""
        last, after = spans[-1], more[0].text
        end = last.text[-1:]
        if legacy:
            spans.append(space_after(last))
        elif end in "/.:_=?&#-" and _is_divided_address(last.text, after):
            pass
        elif end in _HYPHENS and last.text[-2:-1].isalnum():
            if end == "\u00ad" or self._is_divided(
                last.text[:-1].rpartition(" ")[2], after.partition(" ")[0]
            ):
                spans[-1] = replace(last, text=last.text[:-1])
            elif after.startswith(("and ", "or ", "und ", "oder ")):  # "short- and long-term"
                spans.append(space_after(last))
        elif end < "\u0e00" or not _UNSPACED.match(end + after[:1]):
            spans.append(space_after(last))
        spans += more

    def _is_divided(self, head: str, tail: str) -> bool:
        cased = tail[:1].islower() or (head.isupper() and tail.isupper())
        head, tail = head.lower().strip(_PUNCTUATION), tail.lower().strip(_PUNCTUATION)
        if not (head[-1:].isalpha() and tail[:1].isalpha()):
            return False
        words = self._words
        whole, compound = words[head + tail], words[f"{head}-{tail}"]
        if whole or compound:
            return whole >= compound
        both_are_words = len(head) > 2 and words[head] > 0 and words[tail] > 1  # this tail is counted too
        return cased and head[-2:].isalpha() and not both_are_words


def _is_divided_address(before: str, after: str) -> bool:
    """A web address is broken after a mark, and a hyphen there is its own."""
    if not _OPEN_ADDRESS.search(before[-200:].rpartition(" ")[2]) or after.startswith(("http", "www.")):
        return False
    return before[-1] in "_=-" or bool(_REST_OF_ADDRESS.match(after[:200]))
