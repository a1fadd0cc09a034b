"""The header of an unruled table: which lines it has, and which columns each name stands over."""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter

from msgspec import Struct

from stages.common.layout.cells import is_figure
from stages.common.layout.model import Box, Line, Measures, Piece

_PERIOD = re.compile(
    r"\b(?:ended|ending|as of|as at|fiscal|years?|months|quarters?|december 31)\b", re.IGNORECASE
)
_DATED = re.compile(r"(?:19|20)\d\d$")
_LEFT, _RIGHT, _TOP = attrgetter("left"), attrgetter("right"), attrgetter("top")


class Column(Struct):
    left: float
    right: float
    lines: set[int]  # those that have a cell in it


def overlapped(cell: Piece | Box, columns: list[Column]) -> range:
    """The columns that a cell reaches into. If none, the empty range at the place of a new one."""
    return range(bisect_right(columns, cell.left, key=_RIGHT), bisect_left(columns, cell.right, key=_LEFT))


def header_depth(lines: list[Line], measures: Measures) -> int:
    """How many lines at the top name the columns."""
    margin = min(line[0].left for line in lines)
    indent = max(3 * lines[0][0].size, 0.12 * (max(line[-1].right for line in lines) - margin))
    all_bold = all(line[-1].face.bold for line in lines)
    depth, labelled = 0, False
    for number, line in enumerate(lines[: min(measures.header_lines, len(lines) - 1)]):
        has_label = line[0].left < margin + indent
        values = line[1:] if has_label else line
        stands_out = (not all_bold and all(cell.face.bold for cell in values)) or (
            all(_DATED.search(cell.text) for cell in values)
            and any(is_figure(cell.text) for cell in lines[-1])
        )
        if any(len(cell.text) > 70 for cell in values):
            break
        if 2 * sum(is_figure(cell.text) and cell.text != "%" for cell in values) >= max(1, len(values)):
            break
        if not values:
            continue
        if (
            labelled
            and not stands_out
            and (has_label or line[0].y - lines[number - 1][0].y > 1.5 * line[0].size)
        ):
            break
        depth, labelled = number + 1, labelled or has_label
    if depth and labelled and max(map(len, lines)) == 2:  # pairs of names and values need no header
        named = lines[0][-1].face.bold and not all_bold
        return depth if named or is_figure(lines[-1][-1].text) else 0
    return depth


def header_row(lines: list[Line], columns: list[Column], underlines: list[Box]) -> list[list[Piece]]:
    """The names over each column, from the top down. A name over several columns is given to each."""
    row: list[list[Piece]] = [[] for _ in columns]
    names = list(columns)  # each header's extent; it may be centred over right-aligned figures
    for line in reversed(lines):
        own = [_nearest(cell, columns) for cell in line]
        if line is lines[-1] and is_in_step(line, columns):
            own = [range(number, number + 1) for number in range(len(columns) - len(line), len(columns))]
        for number, cell in enumerate(line):
            start = own[number - 1].stop if number else min(1, own[0].start)
            free = range(start, own[number + 1].start if number + 1 < len(line) else len(columns))
            reach = own[number]
            if reach.start and len(free) > len(reach):
                reach = _reach(cell, reach, free, columns, names, underlines, is_last=line is lines[-1])
            for column in reach if reach.start else [0]:
                row[column].insert(sum(other in line for other in row[column]), cell)
            if len(reach) == 1 and len(row[reach.start]) == 1:
                names[reach.start] = Column(cell.left, cell.right, set())
    return row


def is_in_step(names: Line, columns: list[Column]) -> bool:
    """Whether each column, or each but the first, has one name: names set left may miss figures set right."""
    skipped = len(columns) - len(names)
    return skipped in (0, 1) and all(
        (not number or columns[number - 1].right < name.left) and name.left < columns[number].right
        for number, name in enumerate(names, skipped)
    )


def _nearest(cell: Piece, columns: list[Column]) -> range:
    hit = overlapped(cell, columns)
    if len(hit) > 1 and hit.start == 0 and cell.left > (columns[0].left + columns[0].right) / 2:
        return hit[1:]
    if hit:
        return hit
    beside = [number for number in (hit.start - 1, hit.start) if 0 <= number < len(columns)]
    nearest = min(
        beside, key=lambda n: (n == 0, max(columns[n].left - cell.right, cell.left - columns[n].right))
    )
    return range(nearest, nearest + 1)


def _reach(
    cell: Piece,
    own: range,
    free: range,
    columns: list[Column],
    names: list[Column],
    underlines: list[Box],
    is_last: bool,
) -> range:
    """The columns that a name stands over: those of the line under it, else those it is centred on."""
    middle = (cell.left + cell.right) / 2
    below = underlines[bisect_left(underlines, cell.y, key=_TOP) :]
    for stroke in below:
        if stroke.top > cell.y + 0.9 * cell.size:
            break
        if stroke.left < middle < stroke.right:
            hit = overlapped(stroke, columns)
            if hit and free.start <= hit.start and hit.stop <= free.stop:
                return hit
    centred = [
        range(first, last + 1)
        for first in range(free.start, own.start + 1)
        for last in range(own.stop - 1, free.stop)
        if any(
            abs((at[first].left + at[last].right) / 2 - middle) < 1.5 * cell.size for at in (columns, names)
        )
    ]
    is_group = (
        len(own) > 1 or not overlapped(cell, columns) or _PERIOD.search(cell.text) or cell.text.isdigit()
    )
    if centred and is_group and (not is_last or len(own) > 1):
        return max(centred, key=len)
    return own
