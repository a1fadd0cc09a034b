"""Tables whose cells are ruled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from stages.common.document import Span, plain
from stages.common.layout.cells import is_figure, table_of
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import join, lines_of, merged, pieces_of
from stages.common.layout.model import Box, Draft, Measures, Piece

_NEAR = 3.0  # points; rulings this close touch, or are the same line
_MOST_CELLS = 20_000  # more is graph paper or a drawing

Place = tuple[int, int]  # row and column


def strokes(rulings: list[Box]) -> list[Box]:
    """The horizontal rulings, with those that continue each other made one."""
    flat = sorted(
        (box for box in rulings if box.right - box.left > box.bottom - box.top), key=attrgetter("top")
    )
    levels: list[list[Box]] = []
    for box in flat:
        if levels and box.top - levels[-1][0].top < _NEAR:
            levels[-1].append(box)
        else:
            levels.append([box])
    whole: list[Box] = []
    for level in levels:
        y = level[0].top
        first, *others = sorted(level)
        left, right = first.left, first.right
        for box in others:
            if box.left > right + _NEAR / 2:
                whole.append(Box(left, y, right, y))
                left = box.left
            right = max(right, box.right)
        whole.append(Box(left, y, right, y))
    return whole


def grids_of(rulings: list[Box], across: list[Box]) -> Iterator["Grid"]:
    """Each set of rulings that hang together and enclose cells. `across` is `strokes(rulings)`."""
    turned = strokes([Box(box.top, box.left, box.bottom, box.right) for box in rulings])
    down = [Box(box.top, box.left, box.top, box.right) for box in turned if box.right - box.left > 2 * _NEAR]
    if len(down) * len(across) > 25 * _MOST_CELLS:
        return
    heights = [box.top for box in across]
    groups: list[tuple[set[int], list[Box]]] = []
    for wall in down:
        reach = range(bisect_left(heights, wall.top - _NEAR), bisect_right(heights, wall.bottom + _NEAR))
        floors = {n for n in reach if across[n].left - _NEAR <= wall.left <= across[n].right + _NEAR}
        if not floors:
            continue
        walls = [wall]
        for group in [group for group in groups if group[0] & floors]:
            groups.remove(group)
            floors |= group[0]
            walls += group[1]
        groups.append((floors, walls))
    for floors, walls in groups:
        if len(floors) > 1 and len(floors) * len(walls) < _MOST_CELLS:
            grid = Grid([across[number] for number in sorted(floors)], walls)
            if len(grid.xs) > 2 and len(grid.xs) + len(grid.ys) > 5:
                yield grid


def _distinct(values: list[float]) -> list[float]:
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > 1.5 * _NEAR:
            kept.append(value)
    return kept


class Grid:
    def __init__(self, floors: list[Box], walls: list[Box]) -> None:
        self._floors, self._walls = floors, walls
        left, right = min(box.left for box in floors), max(box.right for box in floors)
        top, bottom = min(box.top for box in walls), max(box.bottom for box in walls)
        self.xs = _distinct([left, right, *(box.left for box in walls)])
        self.ys = _distinct([top, bottom, *(box.top for box in floors)])

    def holds(self, run: Piece) -> bool:
        x, y = _middle(run)
        return self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]

    def table(self, runs: list[Piece], joiner: Joiner, measures: Measures) -> list[Draft]:
        """The rows that `runs` make in this grid; none if it turns out to be a frame or a chart."""
        owners = self._owners()
        inside: dict[Place, list[Piece]] = {}
        for run in runs:
            x, y = _middle(run)
            inside.setdefault(owners[bisect_left(self.ys, y) - 1, bisect_left(self.xs, x) - 1], []).append(
                run
            )
        lines = {place: lines_of(pieces_of(held, measures), measures) for place, held in inside.items()}
        loose = sum(len(line) > 2 and is_figure(line[-1].text) for cell in lines.values() for line in cell)
        cells = {place: [join(line, measures) for line in cell] for place, cell in lines.items()}
        numbers = sorted({row for row, _ in cells})
        if (
            len({column for _, column in cells}) < 2
            or loose > len(numbers) / 2  # an unruled table inside a frame
            or len(cells) < 0.15 * len(set(owners.values()))
            or any(sum(len(line.text) for line in cell) > measures.longest_cell for cell in cells.values())
        ):
            return []
        columns = range(len(self.xs) - 1)
        depth = self._header_depth(numbers, owners, cells)
        rows = []
        if depth:
            above = [dict.fromkeys(owners[row, column] for row in numbers[:depth]) for column in columns]
            filled = {column for _, column in cells}
            names = [[line for place in places for line in cells.get(place, [])] for places in above]
            rows.append([joiner.join(names[column]) if column in filled else [] for column in columns])
        for number in numbers[depth:]:
            row = [cells.get((number, column), []) for column in columns]
            for part in _unruled_rows(row):
                rows.append([joiner.join(cell) for cell in part])
            for column in columns:  # a short label that spans rows belongs to each of them
                owner = owners[number, column]
                if numbers[depth] <= owner[0] < number and owner[1] == column and owner in cells:
                    rows[-1][column] = _if_short(joiner.join(cells[owner]))
        return table_of(rows, bool(depth))

    def _owners(self) -> dict[Place, Place]:
        """For each square of the grid, the top left square of the cell that it is part of."""
        xs = [(left + right) / 2 for left, right in pairwise(self.xs)]
        ys = [(top + bottom) / 2 for top, bottom in pairwise(self.ys)]
        walled = {
            (row, bisect_left(xs, wall.left))
            for wall in self._walls
            for row in range(bisect_left(ys, wall.top), bisect_right(ys, wall.bottom))
        }
        roofed = {
            (bisect_left(ys, floor.top), column)
            for floor in self._floors
            for column in range(bisect_left(xs, floor.left), bisect_right(xs, floor.right))
        }
        owners: dict[Place, Place] = {}
        for row in range(len(ys)):
            for column in range(len(xs)):
                place = row, column
                if column and place not in walled:
                    owners[place] = owners[row, column - 1]
                elif row and place not in roofed:
                    owners[place] = owners[row - 1, column]
                else:
                    owners[place] = place
        return owners

    def _header_depth(
        self, numbers: list[int], owners: dict[Place, Place], cells: dict[Place, list[Piece]]
    ) -> int:
        """How many of the rows with text name the columns."""

        def lines(number: int) -> list[Piece]:
            return [line for column in range(len(self.xs)) for line in cells.get((number, column), [])]

        first = lines(numbers[0])
        bold = all(line.face.bold for line in first)
        if len(numbers) < 2 or (
            not bold and (len(self.xs) < 4 or any(is_figure(line.text) for line in first))
        ):
            return 0
        columns = range(len(self.xs) - 1)
        spans = any(owners[numbers[0], column][1] != column for column in columns)
        finer = len({owners[numbers[1], c] for c in columns}) > len({owners[numbers[0], c] for c in columns})
        named = len(numbers) > 2 and not any(is_figure(line.text) for line in lines(numbers[1]))
        if spans and finer and named:
            return 2
        return 1


def _middle(run: Piece) -> tuple[float, float]:
    return min((run.left + run.right) / 2, run.left + run.size), run.y - 0.3 * run.size


def _if_short(spans: list[Span]) -> list[Span]:
    return merged(spans) if len(plain(spans)) <= 60 else []


def _unruled_rows(row: list[list[Piece]]) -> list[list[list[Piece]]]:
    """Split a ruled row in which figures stand one under another, each beside its label."""
    stacks = [cell for cell in row if len(cell) > 1 and all(is_figure(line.text) for line in cell)]
    if not stacks or any(
        0 < len(cell) < len(max(stacks, key=len)) and cell not in stacks and not is_figure(cell[0].text)
        for cell in row
    ):
        return [row]
    heights = _distinct([line.y for cell in row for line in cell])
    parts: list[list[list[Piece]]] = [[[] for _ in row] for _ in heights]
    for column, cell in enumerate(row):
        for line in cell:
            parts[bisect_right(heights, line.y) - 1][column].append(line)
    return parts
