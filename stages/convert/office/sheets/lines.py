"""A sheet's rows, which hold only their filled cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stages.common.document import Span, plain


class Line(NamedTuple):
    """The filled cells of one row. Rows count from 1, and columns from 0."""

    number: int
    columns: tuple[int, ...]
    cells: list[list[Span]]

    def cell_at(self, column: int) -> list[Span]:
        return self.cells[self.columns.index(column)] if column in self.columns else []

    def with_cell(self, columns: list[int], cell: list[Span]) -> "Line":
        """A copy that has `cell` in those of the `columns` that are empty."""
        cells = dict.fromkeys(columns, cell) | dict(zip(self.columns, self.cells, strict=True))
        ordered = tuple(sorted(cells))
        return Line(self.number, ordered, [cells[column] for column in ordered])

    def spread(self, columns: tuple[int, ...]) -> list[list[Span]]:
        """A cell for each of the `columns`."""
        if self.columns == columns:
            return self.cells
        cells = dict(zip(self.columns, self.cells, strict=True))
        blank: list[Span] = []
        return [cells.get(column, blank) for column in columns]


class Area(NamedTuple):
    """A rectangle of cells, both ends included."""

    top: int
    left: int
    bottom: int
    right: int

    def over(self, line: Line) -> list[int]:
        """The filled columns of a line that lie within its width."""
        return [column for column in line.columns if self.left <= column <= self.right]


def used_columns(lines: Iterable[Line]) -> tuple[int, ...]:
    return tuple(sorted({column for shape in {line.columns for line in lines} for column in shape}))


def texts_of(lines: Sequence[Line]) -> list[list[str]]:
    columns = used_columns(lines)
    return [list(map(plain, line.spread(columns))) for line in lines]
