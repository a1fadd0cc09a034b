"""Tables that are held together by alignment alone, such as financial statements."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from stages.common.document import Block
from stages.common.layout.cells import grid_row, has_figures, is_figure
from stages.common.layout.headers import Column, header_depth, header_row, is_in_step, overlapped
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import first_word_width
from stages.common.layout.lookalikes import are_clauses, is_chart
from stages.common.layout.model import Box, Draft, Line, Measures, Piece, Row
from stages.common.layout.numbering import is_clause, number_of

_MOST_LONE_LINES = 7  # consecutive one-cell lines allowed inside a table
_MOST_COLUMNS = 60
_EQUALS = re.compile("^= | =$|^=$")
_INTRODUCES = re.compile(r"\b(?:follows|following|below)\b.*:$")  # the next table, not a group of rows


def regions_of(lines: list[Line], measures: Measures) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of lines that may be a table."""
    floor = start = 0
    while start < len(lines):
        if not _has_cells(lines[start]):
            start += 1
            continue
        end = _end_of_region(lines, start, measures)
        rows = [line for line in lines[start:end] if len(line) > 1]
        if len(rows) > 1:
            margin = min(line[0].left for line in lines[start:end])
            values = min(
                line[1].left if line[0].left < margin + 3 * line[0].size else line[0].left for line in rows
            )
            while start > floor and _is_over_values(lines[start - 1], lines[start], values):
                start -= 1
            yield start, end
            floor = end
        start = end


def _has_cells(line: Line) -> bool:
    return len(line) > 1


def _is_over_values(line: Line, below: Line, values: float) -> bool:
    """Whether a line above the table names some of its columns, rather than being part of its title."""
    piece = line[0]
    is_near = piece.left > values - 2 * piece.size and below[0].y - piece.y < 2.2 * piece.size
    return is_near and piece.size < 1.25 * below[0].size and piece.text[0] != "(" and len(piece.text) < 70


def _end_of_region(lines: list[Line], start: int, measures: Measures) -> int:
    end, last = start + 1, lines[start]
    margin = last[0].left
    any_figures = has_figures(last)
    for number in range(start + 1, len(lines)):
        line, above = lines[number], lines[number - 1]
        first = line[0]
        step = (first.y - above[0].y) / first.size
        if step > measures.row_gap or number - end > _MOST_LONE_LINES:
            break
        if len(line) > 1:
            figures = has_figures(line)
            if any_figures and not figures and (step > 1.9 or number > end) and _names_columns(line, margin):
                break
            if step > 1.9 and number > start + 1 and _starts_another(line, last):
                break
            any_figures = any_figures or figures
            end, last, margin = number + 1, line, min(margin, first.left)
            continue
        if first.left < last[1].left and is_clause(number_of(first.text, measures)) and len(first.text) > 70:
            break
        if number > end and len(first.text) > 70 and _INTRODUCES.search(first.text):
            break
        in_first_column = first.left < margin + 3 * first.size
        if (
            in_first_column
            and first.right > last[-1 if any_figures else 1].left
            and last[0].left < first.right
        ):
            break
        if number == end and step < 1.45 and (first.text[0].islower() or not in_first_column or step < 0.8):
            end += 1  # the rest of a cell
    return end


def _starts_another(line: Line, last: Line) -> bool:
    """Whether a line is a bold row of names whose columns are not those of the plain row above it."""
    return (
        len(line) > 2
        and all(cell.face.bold and not is_figure(cell.text) for cell in line)
        and not any(cell.face.bold for cell in last)
        and any(upper.left < cell.left < upper.right for upper in last[:1] for cell in line[1:])
    )


def _names_columns(line: Line, margin: float) -> bool:
    first = line[0]
    return first.left > margin + 8 * first.size or all(cell.face.bold for cell in line)


def aligned_table(
    lines: list[Line], underlines: list[Box], joiner: Joiner, measures: Measures
) -> list[Draft]:
    """The rows of a region; none if its gaps do not line up."""
    depth = header_depth(lines, measures)
    header, body = lines[:depth], lines[depth:]
    columns = _columns(body, header[-1:])
    if not 1 < len(columns) <= _MOST_COLUMNS or not _is_table(lines, body, columns, measures):
        return []
    if not header and are_clauses(body, measures):
        return []
    rows = _rows(body, columns)
    if is_chart(rows):
        labels = [cell for line in lines for cell in line]
        return [Draft(Block(spans=joiner.join(labels)))]
    table = [grid_row(header_row(header, columns, underlines), joiner, header=True)] if header else []
    table += [grid_row(row, joiner) for row in rows]
    return [Draft(Block("row"), table=table, y=lines[-1][0].y)]


def _columns(body: list[Line], names: list[Line]) -> list[Column]:
    """The fullest rows lay the columns out. A cell that reaches into two of them widens neither."""
    columns: list[Column] = []
    lines = sorted((line for line in body if len(line) > 1), key=len, reverse=True) + names
    for number, line in enumerate(lines):
        if names and line is names[0] and is_in_step(line, columns):
            for column in columns[-len(line) :]:
                column.lines.add(number)
            break
        for cell in line:
            hit = overlapped(cell, columns)
            if not hit:
                columns.insert(hit.start, Column(cell.left, cell.right, {number}))
            elif len(hit) == 1:
                column = columns[hit.start]
                column.left, column.right = min(column.left, cell.left), max(column.right, cell.right)
                column.lines.add(number)
    # Two neighbouring columns that are never both filled are one column, aligned in two ways.
    while apart := [
        (b.left - a.right, n) for n, (a, b) in enumerate(pairwise(columns)) if not a.lines & b.lines
    ]:
        number = min(apart)[1]
        first, second = columns[number : number + 2]
        if number == 0 and len(columns) == 2:
            break
        columns[number : number + 2] = [Column(first.left, second.right, first.lines | second.lines)]
    return columns


def _is_table(lines: list[Line], body: list[Line], columns: list[Column], measures: Measures) -> bool:
    rows = [line for line in body if len(line) > 1]
    if not rows:
        return False
    if (
        3 * sum(any(_EQUALS.search(cell.text) for cell in line) for line in lines if len(line) > 1)
        > len(rows)
        and len(columns) > 2
    ):
        return False  # a formula
    if 2 * sum(map(has_figures, rows)) > len(rows):
        return True
    if sum(len(line) > 1 for line in lines) == 2 < len(lines) - 1:
        return False
    lone = sum(len(line) == 1 and not overlapped(line[0], columns).start for line in body)
    if len(columns) == 2 and 2 * lone > len(rows):
        return False
    widest = [
        max(b.left - a.right for a, b in pairwise(line)) / line[0].size for line in lines if len(line) > 1
    ]
    astray = sum(len({overlapped(cell, columns).start for cell in line}) < len(line) for line in rows)
    spanning = sum(len(overlapped(cell, columns)) > 1 for line in body for cell in line)
    return median(widest) > measures.cell_gap and astray + spanning <= 0.34 * len(rows)


def _rows(body: list[Line], columns: list[Column]) -> list[Row]:
    rows: list[Row] = []
    steps = [below[0].y - above[0].y for above, below in pairwise(body)]
    full = [
        below[0].y - above[0].y
        for above, below in pairwise(body)
        if has_figures(above) and has_figures(below)
    ]
    pitch = min(full, default=0.0)
    for number, line in enumerate(body):
        row: Row = [[] for _ in columns]
        for cell in line:
            row[min(overlapped(cell, columns).start, len(columns) - 1)].append(cell)
        step = steps[number - 1] if number else 0.0
        if rows and _continues(rows[-1], row, step / line[0].size, step < 0.88 * pitch, columns):
            for cell_lines, more in zip(rows[-1], row, strict=True):
                cell_lines += more
        else:
            rows.append(row)
    return rows


def _continues(above: Row, row: Row, step: float, is_tight: bool, columns: list[Column]) -> bool:
    """Whether a line continues the row `step` ems above. `is_tight`: it is closer than rows are."""
    shared = [(upper[-1], lower[0]) for upper, lower in zip(above, row, strict=True) if upper and lower]
    if step > 1.6 or any(is_figure(upper.text) and is_figure(lower.text) for upper, lower in shared):
        return False
    if step < 0.8:  # cells centred beside a taller one
        return True
    if not row[0]:
        return not any(is_figure(lower.text) or is_figure(upper.text) for upper, lower in shared)
    if not above[0]:
        return False
    label, more = above[0][-1], row[0][0]
    if label.text.endswith(":") or label.face.bold != more.face.bold:
        return False
    if any(above[1:]) and any(row[1:]):
        return any(_is_unfinished(upper, lower) for upper, lower in shared[1:])
    runs_on = is_tight or (more.text.lstrip("(")[:1].islower() and not more.legacy)
    if any(above[1:]):
        return runs_on
    room = columns[1].left - 3 * label.size - label.right
    is_full = room < first_word_width(more) and label.right - label.left > 12 * label.size
    return runs_on or is_full or label.text.endswith((",", ";", " and", " of", " to", " in", " for"))


def _is_unfinished(upper: Piece, lower: Piece) -> bool:
    """Whether a cell holds a sentence that goes on in the line below."""
    if upper.text.endswith(".") or upper.text.count(" ") < 3 or upper.legacy:
        return False
    return upper.text.count(" ") > 13 or (
        lower.text[0].islower() and upper.right >= lower.right - 4 * upper.size
    )
