"""Bullets and boxes to tick that are drawn as shapes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from stages.common.document import Span
from stages.common.layout.model import Piece
from stages.convert.pdf.shapes import Rectangle, Shapes

_MOST_SMALL = 600  # shapes; a page with more has a chart, or letters drawn as shapes


def with_bullets(runs: list[Piece], dots: Callable[[], list[Rectangle]]) -> list[Piece]:
    """The runs, with a bullet added where a drawn dot precedes one. `dots` is slow, so it is called late."""
    margin = min(run.left for run in runs)
    starts = [run for n, run in enumerate(runs) if not n or abs(run.y - runs[n - 1].y) > run.size]
    indents = Counter(round(run.left) for run in starts if run.left - margin > run.size and len(run.text) > 2)
    if max(indents.values(), default=0) < 2:
        return runs
    places = sorted((-(bottom + top) / 2, left, right) for left, bottom, right, top in dots())
    bullets = {}
    for run in starts:
        em = run.size
        level = places[bisect_left(places, (run.y - 0.6 * em,)) : bisect_left(places, (run.y - 0.1 * em,))]
        for _, left, right in level[:3]:
            if 0.2 * em < run.left - right < 1.5 * em and right - left < 0.55 * em:
                end = run.left - 0.5 * em
                spans = [Span("•", run.face.name)]
                bullets[run.order] = Piece("•", spans, min(left, end), end, run.y, em, run.face, run.order)
    return [piece for run in runs for piece in (bullets.get(run.order), run) if piece]


def with_boxes(runs: list[Piece], shapes: Shapes) -> list[Piece]:
    """The runs, with ☑ or ☐ before each that follows a drawn box, on a page where some box is ticked."""
    marks = shapes.ticks() if len(shapes.small) < _MOST_SMALL else {}
    squares = [box for path, box in shapes.small if path not in marks and _is_square(box)] if marks else []
    ticked = {box for box in squares if any(_lies_in(mark, box) for mark in marks.values())}
    if not ticked:
        return runs
    signs: dict[int, Piece] = {}
    for box in sorted(squares, key=ticked.__contains__):
        left, bottom, right, top = box
        level = [run for run in runs if bottom - run.size / 2 < -run.y < (bottom + top) / 2]
        after = [run for run in level if -1 < run.left - right < 2.5 * run.size]
        if after and not any(run.left < (left + right) / 2 < run.right for run in level):
            run, sign = min(after, key=lambda run: run.left), "☑" if box in ticked else "☐"
            end = run.left - 0.5 * run.size
            signs[run.order] = Piece(
                sign, [Span(sign)], min(left, end), end, run.y, run.size, run.face, run.order
            )
    return [piece for run in runs for piece in (signs.get(run.order), run) if piece]


def _is_square(box: Rectangle) -> bool:
    left, bottom, right, top = box
    return right - left > 6 and abs(right - left - top + bottom) < 1.5


def _lies_in(mark: Rectangle, box: Rectangle) -> bool:
    return box[0] < (mark[0] + mark[2]) / 2 < box[2] and box[1] < (mark[1] + mark[3]) / 2 < box[3]
