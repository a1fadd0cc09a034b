"""Text that lines up like a table and is none: charts, justified prose, clauses and numbered lines."""

import re
from itertools import chain, groupby, pairwise
from statistics import median

from stages.common.layout.cells import has_figures, is_figure
from stages.common.layout.model import Line, Measures, Piece, Row
from stages.common.layout.numbering import is_clause, number_of
from stages.common.layout.paragraphs import SENTENCE_ENDS

_TICK = re.compile(r"[-−]?\d+(?:\.\d+)?")
_FEWEST_TICKS = 5
_FEWEST_NUMBERED = 8  # lines, where each has its number; half as many where every fifth has
_PROSE = 20  # ems; a line this long is more likely prose than a cell


def is_chart(rows: list[Row]) -> bool:
    """Whether a column counts down in equal steps, as an axis does, with only scattered labels beside it."""
    if len(rows) < _FEWEST_TICKS:
        return False
    columns = list(zip(*rows, strict=True))
    ticks = [_ticks([line for cell in column for line in cell]) for column in columns]
    others = [column for column, its in zip(columns, ticks, strict=True) if not its]
    if not others:  # two axes, unless this is a scale of prices or marks
        return all(0 in its for its in ticks)
    return any(ticks) and sum(map(bool, chain(*others))) <= 0.45 * len(rows) * len(others)


def _ticks(lines: list[Piece]) -> list[float]:
    """A column's figures, if they count down in equal steps and are no years."""
    ticks = [_TICK.fullmatch(line.text.strip("%$€£ ").replace(",", "")) for line in lines]
    values = [float(tick[0].replace("−", "-")) for tick in ticks if tick]
    steps = groupby(round(upper - lower, 6) for upper, lower in pairwise(values))
    is_axis = any(step > 0 and len(list(same)) >= _FEWEST_TICKS - 1 for step, same in steps)
    return values if is_axis and not all(1900 < value < 2100 for value in values) else []


def is_loose_prose(lines: list[Line], start: int, end: int) -> bool:
    """Whether these lines have wide spaces, but carry on the sentence above or below them."""
    own = lines[start:end]
    rows = [line for line in own if len(line) > 1]
    if 2 * sum(is_figure(line[-1].text) for line in rows) > len(rows):
        return False
    around = [
        (lines[upper], lines[upper + 1], lines[outer][0])
        for upper, outer in ((start - 1, start - 1), (end - 1, end))
        if 0 <= outer < len(lines) and len(lines[outer]) == 1
    ]
    for upper, lower, prose in around:
        em = prose.size
        if lower[0].y - upper[0].y > 2.5 * em or upper[-1].text.endswith(SENTENCE_ENDS):
            continue
        if any(abs(line[0].left - prose.left) > em for line in own[1:]):
            continue
        is_justified = all(abs(line[-1].right - prose.right) < 0.3 * em for line in rows)
        is_close = all(b.left - a.right < 2.5 * em for line in rows for a, b in pairwise(line))
        if is_justified or (is_close and lower[0].text[0].islower()):
            return True
    return False


def are_clauses(lines: list[Line], measures: Measures) -> bool:
    """Whether the lines are numbered clauses whose numbers hang in the margin."""
    rows = [line for line in lines if len(line) > 1]
    numbered = [
        line
        for line in rows
        if " " not in line[0].text
        and not has_figures(line)
        and is_clause(number_of(f"{line[0].text} {line[1].text}", measures))
    ]
    has_prose = any(line[-1].right - line[-1].left > _PROSE * line[-1].size for line in numbered)
    return has_prose and 2 * len(numbered) >= len(rows) and median(map(len, numbered)) < 3


def line_numbers(lines: list[Line]) -> list[Piece]:
    """The numbers that count the lines in a margin, as in a pleading, a bill or a manuscript."""
    found = []
    for side in (0, -1):
        numbered = [line for line in lines if line[side].text.isdecimal() and len(line[side].text) < 5]
        if len(numbered) < _FEWEST_NUMBERED / 2:
            continue
        edge = median(line[side].right for line in numbered)
        numbered = [line for line in numbered if abs(line[side].right - edge) < 1.2 * line[side].size]
        numbers = [line[side] for line in numbered]
        steps = {int(below.text) - int(above.text) for above, below in pairwise(numbers)}
        if steps == {5} or (steps == {1} and len(numbers) >= _FEWEST_NUMBERED):
            beside = [line for line in lines if numbers[0].y - 1 <= line[0].y <= numbers[-1].y + 1]
            if _is_prose_beside(beside, numbers):
                found += numbers
    return found


def _is_prose_beside(lines: list[Line], numbers: list[Piece]) -> bool:
    """Whether sentences run on past the numbers, which they do not in a numbered list or table."""
    orders = {number.order for number in numbers}
    left, right = min(number.left for number in numbers), max(number.right for number in numbers)
    texts = [[p for p in line if p.order not in orders and not p.text.isdecimal()] for line in lines]
    if any(piece.left < right and left < piece.right for line in texts for piece in line):
        return False
    run_on = [
        below[0].y
        for above, below in pairwise(filter(None, texts))
        if above[0].right - above[0].left > 0.75 * _PROSE * above[0].size
        and below[0].text[0].islower()
        and not below[0].face.monospaced
    ]
    at_numbers = sum(any(abs(y - number.y) < number.size / 2 for number in numbers) for y in run_on)
    fills_page = len(numbers) > 20 and numbers[0].text == "1" and 4 * texts.count([]) > len(numbers)
    return fills_page or at_numbers >= max(2, len(numbers) / 5)
