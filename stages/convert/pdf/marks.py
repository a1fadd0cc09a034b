"""Superscripts, such as footnote marks, that browsers draw separately from their lines."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from stages.common.layout.model import Piece
from stages.convert.pdf.tokens import Tokens

_LONGEST = 12  # characters
_SMALLER = 0.9  # times the size of the line
_LOWEST, _HIGHEST = 0.2, 1.1  # how far a mark is raised above the line, in its own ems
_MOST_NEARBY = 200  # tokens; more at one height is no line of text


def order_with_marks(tokens: Tokens, runs: list[Piece]) -> list[int]:
    """The token order that puts each stray superscript after its word; empty if there is none."""
    short = [n for n, run in enumerate(runs) if len(run.text) <= _LONGEST]
    if not short:
        return []
    usual = max(runs, key=lambda run: len(run.text)).size
    strays = [n for n in short if runs[n].size < _SMALLER * usual and not _follows(runs[n - 1], runs[n])]
    if not strays:
        return []
    by_height = sorted(range(len(tokens.ys)), key=tokens.ys.__getitem__)
    heights = sorted(tokens.ys)
    ends = dict(pairwise([*(run.order for run in runs), len(heights)]))
    moved: dict[int, float] = {}
    for mark in map(runs.__getitem__, strays):
        first = bisect_left(heights, -mark.y - _HIGHEST * mark.size)
        nearby = by_height[first : bisect_right(heights, -mark.y - _LOWEST * mark.size)][:_MOST_NEARBY]
        nearby = [n for n in nearby if _height(tokens, mark.order) < _SMALLER * _height(tokens, n)]
        distance, word = min(((abs(mark.left - tokens.boxes[4 * n + 2]), n) for n in nearby), default=(0, -1))
        if word >= 0 and distance < 0.7 * mark.size and ends[mark.order] - mark.order <= _LONGEST:
            moved |= dict.fromkeys(range(mark.order, ends[mark.order]), word + 0.5)
    return sorted(range(len(heights)), key=lambda number: moved.get(number, number)) if moved else []


def _height(tokens: Tokens, number: int) -> float:
    return tokens.boxes[4 * number + 1] - tokens.boxes[4 * number + 3]


def _follows(before: Piece, run: Piece) -> bool:
    return abs(run.y - before.y) < _HIGHEST * run.size and -run.size / 2 < run.left - before.right < run.size
