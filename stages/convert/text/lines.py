"""Decides where a paragraph was merely wrapped, and where its lines stand on their own."""

import re
from collections.abc import Iterator

from stages.common.rulebook import Rules

# How a speaker's turn, a field, a setting or a line of a log starts.
_ENTRY = re.compile(
    r"""[\[(<]?(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d?:\d\d\b|\d\d?[/.]\d\d?[/.]\d{2,4}\b)
      | [A-Z][a-z]{2}\ +\d\d?\ \d\d: | \[\ *\d+\.\d+\] | \d{1,3}(?:\.\d{1,3}){3}\b
      | \[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b
      | [*_:]{0,2}[^\s:]{1,30}(?:\ [^\sa-z:][^\s:]{0,20}){0,3}:[*_]{0,2}(?:\s|$)
      | [\w.-]{1,40}\ ?=\ ?\S""",
    re.VERBOSE,
)
_COLUMNS = re.compile(r"\S(?: {3}|\t)")
_SENTENCE_ENDS = frozenset('.!?:|।॥。！？؟"”')  # "|" is Bijoy's full stop
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")  # Chinese and Japanese


class Unwrapper:
    def __init__(self, rules: Rules) -> None:
        wrapping = rules["formats"]["wrapping"]
        self._narrowest: int = wrapping["narrowest"]
        self._usual: int = wrapping["usual"]
        self._widest: int = wrapping["widest"]
        self._slack: int = wrapping["slack"]

    def paragraphs(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        """The paragraphs in a run of stripped lines, each with the position of its first line."""
        start = 0
        parts = [lines[0]]
        in_entry = bool(_ENTRY.match(lines[0]))
        longest = max(map(len, lines))
        for index in range(1, len(lines)):
            before, line = lines[index - 1], lines[index]
            if self._stands_apart(before, line, in_entry, longest):
                yield start, "".join(parts)
                start, parts, in_entry = index, [line], bool(_ENTRY.match(line))
            elif line[0] > "\u2fff" and _UNSPACED.match(before[-1] + line[0]):
                parts.append(line)
            else:
                parts += (" ", line)
        yield start, "".join(parts)

    def _stands_apart(self, before: str, line: str, in_entry: bool, longest: int) -> bool:
        ended = before[-1] in _SENTENCE_ENDS
        if (ended or in_entry) and _ENTRY.match(line):
            return True
        width = len(before)
        if before[-1] > "\u2fff":  # wide characters take two columns, and three bytes
            width = (width + len(before.encode(errors="replace"))) // 2
        if ended and (max(longest, width) > self._widest or longest - width > self._slack):
            return True
        if ("   " in line or "\t" in line) and _COLUMNS.search(line) and _COLUMNS.search(before):
            return True
        if line[0].islower() and not ended:
            return width < self._narrowest
        return width < self._usual and width + len(line.partition(" ")[0][:20]) < self._usual
