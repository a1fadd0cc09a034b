"""Where a text may be cut without changing what its parts mean.

This is stricter than the sentences of the segment stage, since what is cut apart here may be removed alone.
"""

import re
from collections.abc import Collection

_BOUNDARY = re.compile(r"`[^`]*`|~~|[()\[\]（）\"“”]|[.!?]+(?= )|[。！？।]")
_ENCLOSED = re.compile(r'`[^`]*`|\*\*[^*]*\*\*|~~[^~]*~~|"[^"]*"|“[^“”]*”|\([^()]*\)|\[[^\[\]]*\]')


def sentences(text: str, abbreviations: Collection[str]) -> list[str]:
    """Split only where there is no doubt: never in brackets, quotes or code, nor after an abbreviation."""
    found, start, depth = [], 0, 0
    toggled: set[str] = set()
    for match in _BOUNDARY.finditer(text):
        mark, end = match[0], match.end()
        if mark in ('"', "~~"):
            toggled ^= {mark}
        elif mark in "([（“":
            depth += 1
        elif mark in ")]）”":
            depth = max(0, depth - 1)
        elif mark[0] != "`" and not depth and not toggled and _ends_sentence(text, match, abbreviations):
            found.append(text[start:end].strip())
            start = end
    return [*found, text[start:].strip()] if text[start:].strip() else found


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """The parts between the separators that stand outside brackets, quotes and code."""
    masked = text
    for _ in range(2):  # brackets within brackets
        masked = _ENCLOSED.sub(lambda enclosed: "x" * len(enclosed[0]), masked)
    cuts = [0, *(place for match in separator.finditer(masked) for place in match.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]


def _ends_sentence(text: str, stop: re.Match[str], abbreviations: Collection[str]) -> bool:
    if not stop[0].isascii():
        return True
    word = text[max(0, stop.start() - 20) : stop.start()].rpartition(" ")[2].lower()
    initial = word.rpartition(".")[2]
    shortened = word in abbreviations or (len(initial) == 1 and initial.isalpha())
    following = text[stop.end() : stop.end() + 3].lstrip()[:1]
    return not (following.islower() or ".." in stop[0] or (stop[0] == "." and shortened))
