"""Lines that are drawn through words, told from underlines and the rules of tables."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from stages.common.layout.model import Box, Piece

_LOWEST, _HIGHEST = 0.17, 0.5  # ems above the baseline
_THICKEST = 0.3  # ems
_OVERHANG = 1.2  # ems by which a line may pass the text at either end; a rule or a chart's grid goes further
_LARGEST_TYPE = 60  # points
_Y = attrgetter("y")


class Strike(NamedTuple):
    box: Box
    baseline: float  # of the text that it strikes out

    def covers(self, left: float, right: float, y: float) -> bool:
        return abs(y - self.baseline) < 0.6 and self.box.left < (left + right) / 2 < self.box.right


def strikes_of(runs: list[Piece], rulings: list[Box], marked: list[Box]) -> list[Strike]:
    """`marked` are the areas of a reviewer's strike-out annotations."""
    level = [box for box in rulings if box.right - box.left > 2 * (box.bottom - box.top)]
    if not (level or marked):
        return []
    runs = sorted(runs, key=_Y)
    ys, largest = list(map(_Y, runs)), min(max(run.size for run in runs), _LARGEST_TYPE)
    strikes = []
    for box in marked:
        inside = runs[bisect_left(ys, (box.top + box.bottom) / 2) : bisect_right(ys, box.bottom + 1)]
        strikes += [Strike(box, y) for y in {run.y for run in inside}]
    near: dict[float, list[Piece]] = {}  # by height, since the cells of a row each have their own rule
    for box in level:
        y = (box.top + box.bottom) / 2
        if y not in near:
            below = runs[bisect_left(ys, y) : bisect_right(ys, y + _HIGHEST * largest)]
            near[y] = [run for run in below if _LOWEST * run.size < run.y - y < _HIGHEST * run.size]
        crossed = [run for run in near[y] if run.left < box.right - 1 and box.left + 1 < run.right]
        if crossed and _fits(box, crossed):
            strikes += [Strike(box, y) for y in {run.y for run in crossed}]
    return strikes


def _fits(box: Box, crossed: list[Piece]) -> bool:
    em = max(run.size for run in crossed)
    return (
        box.bottom - box.top < _THICKEST * em
        and min(run.left for run in crossed) - box.left < _OVERHANG * em
        and box.right - max(run.right for run in crossed) < _OVERHANG * em
    )
