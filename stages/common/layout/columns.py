"""Reading order: cut a page into flows of text, each to be read from the top down."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from operator import attrgetter, itemgetter

from stages.common.layout.cells import is_figure
from stages.common.layout.lines import lines_of
from stages.common.layout.model import Line, Measures, Piece

_MOST_EDGES = 6  # how many x positions are tried as a column's left edge
_DEEPEST = 8  # how deeply columns may nest
_TALLEST_ROW = 8  # lines; side-by-side text taller than this is columns, not a table row
_SLACK = 3.0  # points by which a line may start before its column


def flows_of(lines: list[Line], measures: Measures, depth: int = 0) -> Iterator[list[Line]]:
    cuts = [_cut(lines, edge, measures) for edge in _edges(lines, measures)] if depth < _DEEPEST else []
    height, parts = max(cuts, key=itemgetter(0), default=(0, []))
    if height:
        for part in parts:
            yield from flows_of(part, measures, depth + 1)
    elif lines:
        yield lines


def _edges(lines: list[Line], measures: Measures) -> list[float]:
    """Where a column may start: several lines of words start there, with room for a column before them."""
    pieces = [piece for line in lines for piece in line]
    margin = min((piece.left for piece in pieces), default=0.0)
    starts = Counter(
        round(piece.left / _SLACK)
        for piece in pieces
        if piece.left - margin > measures.column_width * piece.size and _is_wordy(piece)
    )
    common = [start for start, count in starts.most_common(_MOST_EDGES) if count + starts[start + 1] > 1]
    return [(start - 1.5) * _SLACK for start in sorted(common)]


def _is_wordy(piece: Piece) -> bool:
    return piece.right - piece.left > 5 * piece.size and sum(map(str.isalpha, piece.text[:24])) > 5


def _cut(lines: list[Line], edge: float, measures: Measures) -> tuple[int, list[list[Line]]]:
    """How many lines are in columns that meet at `edge`, and the parts that this makes, in reading order."""
    height = 0
    parts: list[list[Line]] = [[]]
    for crosses, pairs in groupby(zip(_crossing(lines, edge), lines, strict=True), itemgetter(0)):
        group = [line for _, line in pairs]
        if crosses:
            parts[-1] += group
            continue
        bands = [_Band(band, edge) for band in _bands(group)]
        sure = [band.is_columns(measures) for band in bands]
        for band, is_sure in zip(bands, sure, strict=True):
            if is_sure or (any(sure) and band.turns == 1):  # such as the titles over two columns
                parts += [lines_of(band.left, measures), lines_of(band.right, measures), []]
                height += len(band.lines)
            else:
                parts[-1] += band.lines
    return height, [part for part in parts if part]


def _crossing(lines: list[Line], edge: float) -> list[bool]:
    """Which lines run across `edge`. A short heading just over such a line counts as one too."""
    crosses = [any(piece.left < edge < piece.right for piece in line) for line in lines]
    for n in range(1, len(lines) - 1):
        if crosses[n + 1] and len(lines[n]) == 1 and not crosses[n]:
            above, own, below = (line[0].y for line in lines[n - 1 : n + 2])
            crosses[n] = own - above > 1.2 * (below - own)
    return crosses


def _bands(lines: list[Line]) -> Iterator[list[Line]]:
    """Split the lines into horizontal bands that the PDF draws one after another.

    A band ends only at a wide gap, or after side-by-side text that is too tall to be a table row.
    """
    first_below = list(accumulate((min(piece.order for piece in line) for line in reversed(lines)), min))[
        ::-1
    ]
    start, last_above, last_parting = 0, -1, 0
    for number, (above, line) in enumerate(pairwise(lines), 1):
        last_above = max(last_above, *(piece.order for piece in above))
        if last_above < first_below[number]:
            if line[0].y - above[0].y > 2 * line[0].size or number - last_parting > _TALLEST_ROW:
                yield lines[start:number]
                start = number
            last_parting = number
    yield lines[start:]


class _Band:
    """Lines of which none crosses `edge`."""

    def __init__(self, lines: list[Line], edge: float) -> None:
        self.lines = lines
        pieces = sorted((piece for line in lines for piece in line), key=attrgetter("order"))
        self.left = [piece for piece in pieces if piece.left < edge]
        self.right = [piece for piece in pieces if piece.left >= edge]
        self.turns = sum((a.left < edge) != (b.left < edge) for a, b in pairwise(pieces))  # side changes

    def is_columns(self, measures: Measures) -> bool:
        """Columns and tables look alike. Prose tells them apart, and so does the order of drawing."""
        if len(self.left) < 2 or len(self.right) < 2:
            return False
        prose = [_prose_lines(side, measures) for side in (self.left, self.right)]
        # A table is drawn row by row, so it changes sides often.
        by_rows = self.turns > 2 + len(self.lines) // 12
        if by_rows and min(prose) < 2 * measures.column_lines:
            return False
        heights = [len(lines_of(side, measures)) for side in (self.left, self.right)]
        fullness = min(count / height for count, height in zip(prose, heights, strict=True))
        if by_rows or min(heights) < 2:
            return by_rows and fullness > 0.6
        paired = sum(heights) - len(self.lines)  # lines with text on both sides
        if paired >= 0.8 * max(heights):
            return fullness >= 0.4
        if (
            2 * sum(is_figure(piece.text) for piece in self.right) > len(self.right)
            and paired > 0.8 * heights[1]
        ):
            return False  # labels and their amounts
        return max(prose) >= measures.column_lines or paired < 0.5 * min(heights) or min(heights) > 12


def _prose_lines(pieces: list[Piece], measures: Measures) -> int:
    """How many of the pieces fill the width of a column that starts at their left."""
    margin = min(piece.left for piece in pieces)
    wide = [
        piece.right - margin
        for piece in pieces
        if piece.right - piece.left > measures.column_width * piece.size
        and piece.left - margin < 4 * piece.size
    ]
    usual = sorted(wide)[len(wide) * 3 // 4] if wide else 0.0
    return sum(width > 0.8 * usual for width in wide)
