"""Tables whose cells are ruled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from stages.common.document import Block
from stages.common.layout.cells import cells_of, grid_row, is_figure
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import join, lines_of, pieces_of, sliced
from stages.common.layout.lookalikes import is_chart
from stages.common.layout.model import Box, Draft, Line, Measures, Piece, Row

_NEAR = 3.0  # points; rulings this close touch, or are the same line
_MOST_CELLS = 20_000  # more is graph paper or a drawing
_BLANK_LINE = 1.7  # ems from one baseline to the next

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

    def lacks_labels(self, lines: list[Line]) -> bool:
        """Whether only a table's figures are ruled, and the label of each row stands to the left of them."""
        rows = [(line[0], held) for line in lines if (held := next(filter(self.holds, line), None))]
        labelled = sum(
            first is not held and abs(first.y - held.y) < 1 and is_figure(held.text) for first, held in rows
        )
        return labelled > 0.7 * len(rows)

    def table(self, runs: list[Piece], joiner: Joiner, measures: Measures) -> list[Draft]:
        """The table that `runs` make in this grid; nothing if it turns out to be a frame or a chart.

        A note that is framed with the table, across its whole width, becomes a paragraph.
        """
        owners = self._owners()
        runs = [part for run in runs for part in self._cut_at_walls(run, owners)]
        lines = self._lines(runs, owners, measures)
        loose = sum(len(line) > 2 and is_figure(line[-1].text) for cell in lines.values() for line in cell)
        if loose > min(2, len({row for row, _ in lines}) / 2):  # an unruled table inside a frame
            return []
        if self._divide_merged(owners, lines, measures):
            lines = self._lines(runs, owners, measures)
        cells = {place: [join(line, measures) for line in cell] for place, cell in lines.items()}
        if (
            len({column for _, column in cells}) < 2
            or len(cells) < 0.15 * len(set(owners.values()))
            or any(sum(len(line.text) for line in cell) > measures.longest_cell for cell in cells.values())
        ):
            return []
        numbers = sorted({row for row, _ in cells})
        divided = [row for row in numbers if owners[row, len(self.xs) - 2] != (row, 0)]
        if not divided:
            return []
        body = [row for row in numbers if row <= divided[-1]]
        notes = [Draft(Block(spans=joiner.join(cells[row, 0]))) for row in numbers[len(body) :]]
        columns = range(len(self.xs) - 1)
        if is_chart([[cells.get((row, column), []) for column in columns] for row in body]):
            return []
        named = [row for row in body if row >= divided[0]]
        header = named[: self._header_depth(named, owners, cells)]
        table = []
        for number in body:
            row = [cells.get((number, column), []) for column in columns]
            parts = [row] if number in header else [p for s in _spaced_rows(row) for p in _unruled_rows(s)]
            for part in parts:
                table.append(grid_row(part, joiner, number in header))
                for column, cell in enumerate(table[-1].cells):
                    top, left = owners[number, column]
                    cell.continues, cell.spanned = top < number and left == column, left < column
        return [Draft(Block("row"), table=table, y=self.ys[-1]), *notes]

    def _cut_at_walls(self, run: Piece, owners: dict[Place, Place]) -> Iterator[Piece]:
        """In a tight table, the words of two cells stand as close as those of one."""
        row = self._square(run)[0]
        for column in range(bisect_right(self.xs, run.left + _NEAR), bisect_left(self.xs, run.right - _NEAR)):
            if not 0 < column < len(self.xs) - 1 or owners[row, column] == owners[row, column - 1]:
                continue
            x = self.xs[column]
            guess = len(run.text) * (x - run.left) / (run.right - run.left)
            spaces = [index for index, letter in enumerate(run.text.rstrip()) if index and letter == " "]
            cut = min(spaces, key=lambda index: abs(index - guess), default=0)
            if cut and abs(cut - guess) < 2 + guess / 8:
                yield replace(run, text=run.text[:cut], spans=sliced(run.spans, 0, cut), right=x)
                run = replace(run, text=run.text[cut:], spans=sliced(run.spans, cut), left=x + 1)
        yield run

    def _square(self, run: Piece) -> Place:
        x, y = _middle(run)
        return bisect_left(self.ys, y) - 1, bisect_left(self.xs, x, 1, len(self.xs) - 1) - 1

    def _lines(
        self, runs: list[Piece], owners: dict[Place, Place], measures: Measures
    ) -> dict[Place, list[Line]]:
        inside: dict[Place, list[Piece]] = {}
        for run in runs:
            inside.setdefault(owners[self._square(run)], []).append(run)
        return {place: lines_of(pieces_of(held, measures), measures) for place, held in inside.items()}

    def _divide_merged(
        self, owners: dict[Place, Place], lines: dict[Place, list[Line]], measures: Measures
    ) -> bool:
        """Divide cells that only lack their rules, and say whether there were any."""
        squares: dict[Place, list[Place]] = {}
        for square, owner in owners.items():
            squares.setdefault(owner, []).append(square)
        before = dict(owners)
        for owner, cell in lines.items():
            rows = {row for row, _ in squares[owner]}
            if len(rows) > 1:
                is_list = len(cell) == len(rows) and not any(line[0].text[0].islower() for line in cell)
                if is_list and len(rows) > 2 and {self._square(line[0])[0] for line in cell} == rows:
                    owners.update({(row, column): (row, owner[1]) for row, column in squares[owner]})
            elif (
                len(squares[owner]) > 1 and len(cell) == 1 and len(pieces := cells_of(cell[0], measures)) > 1
            ):
                starts: dict[int, Place] = {}
                for row, column in squares[owner]:  # each column goes to the text that is nearest
                    x = (self.xs[column] + self.xs[column + 1]) / 2
                    nearest = min(pieces, key=lambda piece: max(piece.left - x, x - piece.right))
                    owners[row, column] = starts.setdefault(nearest.order, (row, column))
        return owners != before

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


def _spaced_rows(row: Row) -> list[Row]:
    """Split a ruled row where, after a blank line across it, a label starts level with the text beside it."""
    lines = sorted((line for cell in row for line in cell), key=attrgetter("y"))
    beside = [line.y for cell in row[1:] for line in cell]
    labels = [line.y for line in row[0] if not line.text[0].islower()]
    tops = [
        below.y
        for above, below in pairwise(lines)
        if below.y - above.y > _BLANK_LINE * below.size
        and all(any(abs(y - below.y) < _NEAR for y in side) for side in (labels, beside))
    ]
    if not tops or row[0][0].y >= tops[0]:
        return [row]
    return _cut(row, [lines[0].y, *tops])


def _cut(row: Row, tops: list[float]) -> list[Row]:
    parts: list[Row] = [[[] for _ in row] for _ in tops]
    for column, cell in enumerate(row):
        for line in cell:
            parts[bisect_right(tops, line.y) - 1][column].append(line)
    return parts


def _unruled_rows(row: Row) -> list[Row]:
    """Split a ruled row in which figures stand one under another, each beside its label."""
    stacks = [cell for cell in row if len(cell) > 1 and all(is_figure(line.text) for line in cell)]
    if not stacks or any(
        0 < len(cell) < len(max(stacks, key=len)) and cell not in stacks and not is_figure(cell[0].text)
        for cell in row
    ):
        return [row]
    return _cut(row, _distinct([line.y for cell in row for line in cell]))
