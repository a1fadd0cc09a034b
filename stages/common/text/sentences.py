"""Where sentences end."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import accumulate, pairwise

from stages.common.rulebook import Rules

_CLOSERS = "\"'”’»)\\]」』）~"
_END = re.compile(
    rf"[.!?…।॥؟۔։።。！？](?<!\[\?)(?:(?<=[。！？।])[{_CLOSERS}]*+\s*+|[{_CLOSERS}]*+(?:\[\d{{1,3}}\])*+\s++)(?=.)",
    re.S,
)
_UNPUNCTUATED = re.compile("[\u0e01-\u0eff]{8}")  # Thai and Lao end a sentence with a mere space
# In German a full stop marks an ordinal: "am 3. Mai", "im 19. Jahrhundert".
_AFTER_ORDINAL = ("Jan", "Feb", "Mär", "Apr", "Mai", "Jun", "Jul", "Aug", "Sep", "Okt", "Nov", "Dez", "Jah")
_STRUCK = re.compile(r"~~~?[^\s~](?:(?!~~).)*+(?<=\S)~~", re.S)
# Where to break a sentence that is too long, the best first.
_PAUSES = ("\n", "; ", "；", ", ", "，", "、", "، ", " ")


def sentence_ends(text: str, rules: Rules) -> list[int]:
    """The offset at which each sentence ends, its trailing space included. The last is `len(text)`."""
    abbreviations, longest = _settings(rules)
    if not text.isascii() and len(_UNPUNCTUATED.findall(text, 0, 200)) > 1:
        return break_up(text, 0, len(text), longest // 3)
    ends: list[int] = []
    start = 0
    for found in _END.finditer(text):
        stop, end = found.span()
        if text[stop] in ".!?" and _runs_on(text, start, stop, end, abbreviations):
            continue
        ends += break_up(text, start, end, longest)
        start = end
    return ends + break_up(text, start, len(text), longest)


def break_up(text: str, start: int, end: int, longest: int) -> list[int]:
    """Ends that cut `text[start:end]` into pieces of `longest` at most, at the best pauses."""
    if end - start <= longest:
        return [end]
    ends = []
    while end - start > longest:
        size = min(longest, (end - start) * 2 // 3)  # so that the last piece is not tiny
        cuts = (
            at + len(pause)
            for pause in _PAUSES
            if (at := text.rfind(pause, start + size // 2, start + size)) > 0
        )
        start = next(cuts, start + size)
        ends.append(start)
    return [*ends, end]


def strike_each(text: str, ends: list[int]) -> tuple[str, list[int]]:
    """The text and its sentences' ends, with each sentence of a `~~struck passage~~` marked by itself."""
    inside = {
        end
        for found in _STRUCK.finditer(text)
        for end in ends[bisect_right(ends, found.start() + 2) : bisect_left(ends, found.end() - 2)]
    }
    sentences = []
    for start, end in pairwise([0, *ends]):
        words = text[start:end].rstrip()
        opening, closing = "~~" * (start in inside), "~~" * (end in inside)
        sentences.append(opening + words + closing + text[start + len(words) : end])
    return "".join(sentences), list(accumulate(map(len, sentences)))


def cut_short(text: str, longest: int) -> str:
    """Its beginning, in whole words if it can be. Struck-out text that is cut stays struck out."""

    def beginning(size: int) -> str:
        return text[: size + 1].rpartition(" ")[0].rstrip() or text[:size]

    def struck_at(end: int) -> re.Match[str] | None:
        return next((found for found in _STRUCK.finditer(text) if found.start() < end < found.end()), None)

    kept = beginning(longest)
    if struck_at(len(kept)):
        kept = beginning(max(longest - 2, 0))
        if found := struck_at(len(kept)):
            inside = kept[found.start() :].strip("~ ")
            kept = kept.rstrip("~ ") + "~~" if inside else kept[: found.start()].rstrip()
    return kept


def _runs_on(text: str, start: int, stop: int, end: int, abbreviations: frozenset[str]) -> bool:
    if text[end].islower() and text[stop - 1 : stop] != " ":  # in all-lower-case text, " ." ends one
        return True
    if text[stop] != "." or end - stop > 2 or text[stop - 1 : stop] == " ":
        return False
    before = text[max(start, stop - 12) : stop].split()
    word = before[-1].lstrip("([\"“'") if before else ""
    if word.isdigit():
        return stop - start == len(word) or (len(word) < 3 and text.startswith(_AFTER_ORDINAL, end))
    initial = word.rpartition(".")[2]
    return (len(initial) == 1 and initial.isalpha()) or word.lower() in abbreviations


@cache
def _settings(rules: Rules) -> tuple[frozenset[str], int]:
    settings = rules["languages"]
    return frozenset(" ".join(settings["abbreviations"]).split()), settings["longest_sentence"]
