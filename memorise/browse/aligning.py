"""Two texts' sentences and rows, matched up. Sentences, unlike paragraphs, outlast a new layout."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct
from rapidfuzz import fuzz, process

from memorise.browse.flow import interrupts, is_page_matter, runs_on
from stages.common.chunks import Chunk

_HYPHEN = re.compile(r"(?<=[^\W\d])[-‐] ?(?=[^\W\d])")
_WHOLE = ("row", "header", "heading")
_RIVALS = 200  # the sentences with which one that has no equal is compared


class Sentence(Struct):
    text: str
    first: int  # its chunks: two if it runs over a page
    last: int


class Pair(Struct):
    """The numbers of an old sentence and of the new one that it became."""

    old: int | None
    new: int | None
    moved: bool = False


def sentences_of(chunks: list[Chunk]) -> list[Sentence]:
    """Without running headers and page numbers. A heading or a row counts as one sentence."""
    found: list[Sentence] = []
    latest = None  # of the body, so not of a footnote
    for number, chunk in enumerate(chunks):
        if _is_layout(chunks, number):
            continue
        parts = [chunk.text] if chunk.kind in _WHOLE else map(chunk.sentence, range(len(chunk.sentences)))
        own = [Sentence(" ".join(part.split()), number, number) for part in parts if part]
        if (
            latest
            and own
            and not interrupts(chunk)
            and runs_on(chunks[latest.last], chunk, number > latest.last + 1)
        ):
            latest.text, latest.last = f"{latest.text} {own.pop(0).text}", number
        found += own
        if own and chunk.kind != "note":
            latest = own[-1]
    return found


def _is_layout(chunks: list[Chunk], number: int) -> bool:
    """A bare number is a page's only at the edge of a page, or in the middle of a sentence."""
    chunk, around = chunks[number], chunks[max(number - 1, 0) : number + 2]
    if not is_page_matter(chunk):
        return False
    if chunk.kind == "furniture" or not chunk.text.strip().isdigit():
        return True
    if chunk.page:
        return len(around) < 3 or around[0].page != around[-1].page
    return runs_on(around[0], around[-1], False)


def bare(text: str) -> str:
    """Without the hyphens that a line's end may add, and the stop that a heading may lack."""
    return _HYPHEN.sub("", text).rstrip(".:")


def align(olds: list[Sentence], news: list[Sentence], settings: dict[str, Any]) -> list[Pair]:
    """All that differs, in the order of the new text."""
    old, new = [bare(each.text) for each in olds], [bare(each.text) for each in news]
    gaps = [
        (range(a, b), range(c, d))
        for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal" and _run_together(olds[a:b]) != _run_together(news[c:d])
    ]
    gone = {number: old[number] for gap, _ in gaps for number in gap}
    come = {number: new[number] for _, gap in gaps for number in gap}
    place = {number: gap.start for numbers, gap in gaps for number in numbers}
    pairs: list[Pair] = []

    def take(found: list[tuple[int, int]], moved: bool) -> None:
        for one, other in found:
            if gone.pop(one) != come.pop(other) or moved:
                pairs.append(Pair(one, other, moved))

    def left(gap: tuple[range, range]) -> tuple[dict[int, str], dict[int, str]]:
        return {n: gone[n] for n in gap[0] if n in gone}, {n: come[n] for n in gap[1] if n in come}

    for gap in gaps:
        take(list(_equal(*left(gap))), False)
    take(list(_equal(gone, come)), True)
    for gap in gaps:
        for half, whole in _split_in_two(olds, *left(gap)):
            del gone[half], gone[half + 1], come[whole]
        for half, whole in _split_in_two(news, *reversed(left(gap))):
            del come[half], come[half + 1], gone[whole]
    for gap in gaps:
        take(_alike(*left(gap), settings["reworded"]), False)
    take(_alike(gone, come, settings["moved_and_reworded"]), True)
    for pair in pairs:  # what was removed after a changed sentence is listed after it
        if pair.old is not None and pair.new is not None and not pair.moved:
            following = pair.old + 1
            while following in gone:
                place[following], following = pair.new + 1, following + 1
    pairs += [Pair(number, None) for number in gone] + [Pair(None, number) for number in come]
    return sorted(pairs, key=lambda p: (place[p.old or 0], 0, p.old) if p.new is None else (p.new, 1, 0))


def _run_together(sentences: list[Sentence]) -> str:
    return bare(" ".join(each.text for each in sentences))


def _split_in_two(
    sentences: list[Sentence], halves: dict[int, str], wholes: dict[int, str]
) -> list[tuple[int, int]]:
    """Where a break parts a sentence on one side only: its first half there, and its number on the other."""
    numbers = {text: number for number, text in wholes.items()}
    found: list[tuple[int, int]] = []
    for half in halves:
        is_free = half + 1 in halves and not (found and found[-1][0] == half - 1)
        if is_free and (text := _run_together(sentences[half : half + 2])) in numbers:
            found.append((half, numbers.pop(text)))
    return found


def _equal(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[int, int]]:
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for number, text in new.items():
        waiting[text].append(number)
    return ((number, waiting[text].popleft()) for number, text in old.items() if waiting[text])


def _alike(old: dict[int, str], new: dict[int, str], least: float) -> list[tuple[int, int]]:
    """Pairs of similar sentences. The most similar choose first."""
    numbers, texts, scored = list(new), list(new.values()), []
    for rank, (number, text) in enumerate(old.items()):
        start = max(0, min(rank * len(new) // len(old) - _RIVALS // 2, len(new) - _RIVALS))
        rivals = process.extract(text, texts[start : start + _RIVALS], scorer=fuzz.ratio, score_cutoff=least)
        scored += [(-score, number, numbers[start + at]) for _, score, at in rivals]
    partner: dict[int, int] = {}
    taken = set()
    for _, one, other in sorted(scored):
        if one not in partner and other not in taken:
            partner[one] = other
            taken.add(other)
    return list(partner.items())
