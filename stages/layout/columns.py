"""Reading order: cut a page into flows of text, each to be read from the top down."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from stages.layout.lines import lines_of
from stages.layout.model import Line, Measures, Piece

_MOST_EDGES = 6  # tried as the left edge of a column
_DEEPEST = 8  # columns within columns
_SLACK = 3.0  # points by which a line may start before its column


def flows_of(lines: list[Line], measures: Measures, depth: int = 0) -> Iterator[list[Line]]:
    for edge in _edges(lines, measures) if depth < _DEEPEST else ():
        parts = _cut(lines, edge, measures)
        if len(parts) > 1:
            for part in parts:
                yield from flows_of(part, measures, depth + 1)
            return
    if lines:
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


def _cut(lines: list[Line], edge: float, measures: Measures) -> list[list[Line]]:
    """The lines in reading order, in one part unless some band of them is columns that meet at `edge`."""
    parts: list[list[Line]] = [[]]
    for crosses, group in groupby(lines, lambda line: any(p.left < edge < p.right for p in line)):
        for band in [list(group)] if crosses else _bands(list(group), edge):
            left = [piece for line in band for piece in line if piece.left < edge]
            right = [piece for line in band for piece in line if piece.left >= edge]
            if not crosses and left and right and _are_columns(band, left, right, measures):
                parts += [lines_of(left, measures), lines_of(right, measures), []]
            else:
                parts[-1] += band
    return [part for part in parts if part]


def _bands(lines: list[Line], edge: float) -> Iterator[list[Line]]:
    """Part the lines at each clear space across the page, if all above it was drawn before all below it."""
    first_below = [min(piece.order for piece in line) for line in lines]
    for number in range(len(lines) - 2, -1, -1):
        first_below[number] = min(first_below[number], first_below[number + 1])
    start, last_above = 0, -1
    for number, (above, line) in enumerate(pairwise(lines), 1):
        last_above = max(last_above, *(piece.order for piece in above))
        if last_above < first_below[number] and line[0].y - above[0].y > 2 * line[0].size:
            yield lines[start:number]
            start = number
    yield lines[start:]


def _are_columns(band: list[Line], left: list[Piece], right: list[Piece], measures: Measures) -> bool:
    """Columns and tables look alike. Prose tells them apart, and so does the order of drawing."""
    sides = sorted([(piece.order, False) for piece in left] + [(piece.order, True) for piece in right])
    turns = sum(before[1] != after[1] for before, after in pairwise(sides))
    prose = [_prose_lines(side, measures) for side in (left, right)]
    heights = [len(lines_of(side, measures)) for side in (left, right)]
    if turns > 2 + len(band) // 12:  # drawn row by row, as tables are
        return all(
            count >= 2 * measures.column_lines and count > 0.6 * height
            for count, height in zip(prose, heights, strict=True)
        )
    if min(heights) < 2:
        return False
    paired = sum(heights) - len(band)  # lines with text on both sides
    in_rows = paired >= 0.8 * max(heights)
    if in_rows:
        return all(count >= 0.4 * height for count, height in zip(prose, heights, strict=True))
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
