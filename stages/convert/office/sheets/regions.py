"""Finds a sheet's tables, side by side or one under another, each with its titles and its header."""

import sys
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from stages.common.document import plain
from stages.common.rulebook import Rules
from stages.common.tables.headers import (
    SAMPLE_ROWS,
    has_figures,
    header_tiers,
    heads_figures,
    joined_tiers,
    names_columns,
)
from stages.convert.office.sheets.lines import Area, Line, texts_of, used_columns

_PAST_THE_END = sys.maxsize  # a column
_SAMPLE = 30  # rows by which the two sides of an empty column are judged


class Regions:
    """`merged` are the sheet's merged cells, and `declared` the tables that the file itself names."""

    def __init__(self, merged: list[Area], declared: list[Area], rules: Rules) -> None:
        self._rules, self._declared = rules, declared
        self._corners = {(area.top, area.left) for area in declared}
        self._wide: dict[int, list[Area]] = {}  # the merged areas of several columns, by their top rows
        for area in merged:
            if area.right > area.left:
                self._wide.setdefault(area.top, []).append(area)

    def split(self, lines: list[Line]) -> Iterator[list[Line]]:
        """The lines in regions, each of one table at most and the text around it."""
        for region in self._stacked(lines):
            if edges := self._edges(region):
                for left, right in pairwise([0, *edges, _PAST_THE_END]):
                    yield from self._stacked(_between(region, left, right))
            else:
                yield region

    def table_range(self, lines: list[Line]) -> tuple[int, int]:
        """Where a region's table starts and ends. Titles stand above it, and remarks below."""
        end = _end_of_table(lines)
        first = next((index for index in range(end) if len(lines[index].cells) > 1), end)
        window = lines[first : min(end, first + self._rules["office"]["title_rows"])]
        widest = max((len(line.cells) for line in window), default=0)
        for index, line in enumerate(window):  # the first that is about as wide as the table
            if 2 * len(line.cells) > widest:
                texts = texts_of(window[index:])
                if names_columns(texts[0], texts[1:], self._rules, stands_out=True):
                    above = first + index - 1
                    is_tier = above >= 0 and self._groups(lines[above], line)
                    is_tier = is_tier and self._header_tiers(lines[above : above + SAMPLE_ROWS]) > 1
                    return above if is_tier else above + 1, end
                break
        return first, end

    def headed(self, lines: list[Line]) -> tuple[list[Line], bool]:
        """A table's lines with a header of several rows joined into one, and whether it has a header."""
        count = self._header_tiers(lines[:SAMPLE_ROWS])
        if count < 2:
            return lines, count > 0
        tiers = lines[:count]
        for index, line in enumerate(tiers[:-1]):
            for area in self._wide.get(line.number, ()):
                if cell := line.cell_at(area.left):
                    tiers[index] = tiers[index].with_cell(area.over(tiers[-1]), cell)
        columns = used_columns(tiers)
        header = Line(tiers[0].number, columns, joined_tiers([line.spread(columns) for line in tiers]))
        return [header, *lines[count:]], True

    def _header_tiers(self, lines: list[Line]) -> int:
        if self._is_declared(lines[0]):
            return 1
        grouped = len(lines) > 1 and self._groups(lines[0], lines[1])
        return header_tiers(texts_of(lines), self._rules, stands_out=True, grouped=grouped)

    def _is_declared(self, line: Line) -> bool:
        """Whether the line is the header of a declared table, and not also a row of one beside it."""
        return (line.number, line.columns[0]) in self._corners and not any(
            area.top < line.number <= area.bottom and area.over(line) for area in self._declared
        )

    def _groups(self, upper: Line, lower: Line) -> bool:
        """Whether `upper` is a tier of the header: it has cells merged over some columns of `lower`."""
        areas = [area for area in self._wide.get(upper.number, ()) if area.left in upper.columns]
        if upper.columns == lower.columns[:1]:  # a title, however far it is merged
            return False
        return _touch(upper, lower) and any(1 < len(area.over(lower)) < len(lower.cells) for area in areas)

    def _stacked(self, lines: list[Line]) -> Iterator[list[Line]]:
        """The lines, cut where a table starts under another. An empty row alone does not end one."""
        starts = [  # of the runs of rows that nothing interrupts
            index
            for index, line in enumerate(lines)
            if len(line.cells) > 1
            and (
                not index or _is_break(lines[index - 1], line) or (self._corners and self._is_declared(line))
            )
        ]
        cut = 0
        runs: list[list[Line]] = []  # of the current table; only the first few rows of each
        columns: set[int] = set()
        for start, end in pairwise([*starts, len(lines)]):
            run = _rows(lines[start : min(end, start + SAMPLE_ROWS)])
            sample = run if len(run) > 1 else _rows(lines[start : start + SAMPLE_ROWS])
            above = start
            while above and len(lines[above - 1].cells) == 1:
                above -= 1
            if runs and (
                columns.isdisjoint(run[0].columns)
                or self._starts_table(sample, runs, lines[above - 1 : start])
            ):
                titled = start - (above < start and _touch(lines[start - 1], run[0]))
                while above < titled and _touch(lines[above - 1], lines[above]):
                    above += 1  # a remark right under a table stays with it
                yield lines[cut:above]
                cut, runs, columns = above, [], set()
            runs.append(run)
            columns.update(used_columns(run))
        yield lines[cut:]

    def _starts_table(self, sample: list[Line], runs: list[list[Line]], between: list[Line]) -> bool:
        """`runs` are of the table so far. `between` is its last row, and the lone cells that follow that."""
        first, earlier = sample[0], runs[-1]
        if self._is_declared(first):
            return not (len(earlier) == 1 and self._groups(earlier[0], first))
        is_parted = first.number - between[0].number > len(between)  # by an empty row
        if not is_parted and len(runs) == 1 and len(earlier) == 1:
            return False
        tiers = self._header_tiers(sample)
        if not tiers:
            return False
        texts = texts_of(sample)
        if heads_figures(texts[tiers - 1], texts[tiers:]):
            return is_parted or not has_figures(texts[0])
        if texts[0] == texts_of(runs[0][:1])[0]:
            return True
        # A table of words shows its header only by how it differs from the table above.
        if not is_parted or has_figures(texts[0]) or len(earlier) < 2:
            return False
        shapes = {line.columns for line in earlier}
        if all(has_figures(row) for row in texts_of(earlier[1:])) and not any(map(has_figures, texts)):
            return True
        if len(shapes) == 1 and len({line.columns for line in sample}) == 1 and first.columns not in shapes:
            return True
        # Titles and wide gaps also part the sections of one table, but then the first section has them too.
        return len(runs) == 1 and (len(between) > 1 or first.number - between[0].number > 2)

    def _edges(self, lines: list[Line]) -> list[int]:
        """The columns at which a table starts beside another. An empty column alone may be just a spacer."""
        rows = _rows(lines)
        used = used_columns(rows)
        gaps = {left + 1: right for left, right in pairwise(used) if right > left + 1}
        for line in rows if gaps and self._wide else ():
            for area in self._wide.get(line.number, ()):
                gaps = {
                    start: end
                    for start, end in gaps.items()
                    if not area.left < start <= end <= area.right + 1
                }
        declared = {
            area.left
            for area in self._declared
            if rows and area.top <= rows[-1].number and area.bottom >= rows[0].number and area.left > used[0]
        }
        edges = [0]
        for edge, following in pairwise([*sorted({*gaps, *declared}), _PAST_THE_END]):
            left, right = (
                _rows(_between(rows[: 10 * _SAMPLE], *side))
                for side in ((edges[-1], edge), (edge, following))
            )
            if (left and edge in declared) or _stand_apart(left, right[:_SAMPLE]):
                edges.append(edge)
        return edges[1:]


def _stand_apart(left: list[Line], right: list[Line]) -> bool:
    """Whether the right side is a table by itself, rather than more figures for the labels on the left."""
    if len(left) < 2 or len(right) < 2:
        return False
    first, *keys = (row[0] for row in texts_of(right))
    labels = [key for key in keys if any(map(str.isalnum, key)) and not has_figures([key])]
    if 2 * len(labels) > len(keys) or first == plain(left[0].cells[0]):
        return True
    # Otherwise each side must have its own header, and they must differ in height.
    heads = [list(map(plain, side[0].cells)) for side in (left, right)]
    is_uneven = left[-1].number < right[-1].number and any(map(has_figures, texts_of(left[1:_SAMPLE])))
    return is_uneven and all(any(map(str.isalpha, text)) for head in heads for text in head)


def _rows(lines: list[Line]) -> list[Line]:
    """The lines of several cells. One with a lone cell may be a title, a remark or a section's name."""
    return [line for line in lines if len(line.cells) > 1]


def _touch(upper: Line, lower: Line) -> bool:
    return lower.number == upper.number + 1


def _is_break(upper: Line, lower: Line) -> bool:
    return lower.number != upper.number + 1 or len(upper.cells) == 1


def _between(lines: list[Line], left: int, right: int) -> list[Line]:
    """What the lines have from the column `left` up to the column `right`."""
    parts = []
    for number, columns, cells in lines:
        start, end = bisect_left(columns, left), bisect_left(columns, right)
        if start < end:
            parts.append(Line(number, columns[start:end], cells[start:end]))
    return parts


def _end_of_table(lines: list[Line]) -> int:
    """Lone cells at the end are remarks, unless they follow the last row directly."""
    end = len(lines)
    while end and len(lines[end - 1].cells) == 1:
        end -= 1
    while 0 < end < len(lines) and _touch(lines[end - 1], lines[end]):
        end += 1
    return end
