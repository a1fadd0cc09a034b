"""Bullets that are drawn as shapes, as browsers draw them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from stages.common.document import Span
from stages.common.layout.model import Piece
from stages.convert.pdf.shapes import Rectangle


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
