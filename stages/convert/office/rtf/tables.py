"""RTF's tables, built from each paragraph's nesting depth and the marks that end cells and rows."""

from bisect import bisect_right
from dataclasses import dataclass, field

from stages.convert.office.common.content import Cell, Piece, Row, Table
from stages.convert.office.rtf.syntax import Word

ROW_WORDS = frozenset({"trowd", "trhdr", "clvmrg", "cellx"})

_DEEPEST = 16
_SAME_EDGE = 60  # twips: cells whose edges are this close end in one column


@dataclass
class _OpenTable:
    rows: list[tuple[Row, list[int]]] = field(default_factory=list)  # each with its cells' right edges
    cells: list[Cell] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)


class Flow:
    """Collects pieces, and builds the tables that they stand in."""

    def __init__(self) -> None:
        self._open = [_OpenTable()]  # the first is the text outside any table
        self._edges: list[int] = []
        self._continuing: set[int] = set()
        self._header = False

    def define(self, word: Word) -> None:
        """Take in one of the ROW_WORDS."""
        if word.name == "trowd":
            self._edges, self._continuing, self._header = [], set(), False
        elif word.name == "cellx":
            self._edges.append(word.value)
        elif word.name == "clvmrg":
            self._continuing.add(len(self._edges))
        else:
            self._header = True

    def add(self, pieces: list[Piece], depth: int) -> None:
        # Some writers mark only the cell's end, not the paragraphs in it.
        in_row = len(self._open) > 1 and bool(self._open[1].cells)
        self._at(max(depth, in_row)).pieces += pieces

    def end_cell(self, pieces: list[Piece], depth: int) -> None:
        table = self._at(depth)
        table.cells.append(Cell(table.pieces + pieces))
        table.pieces = []

    def end_row(self, depth: int) -> None:
        self._end_row(self._at(depth))

    def finish(self) -> list[Piece]:
        return self._at(0).pieces

    def _end_row(self, table: _OpenTable) -> None:
        for column, cell in enumerate(table.cells):
            cell.continues = column in self._continuing
        if table.cells:
            table.rows.append((Row(table.cells, self._header), self._edges[: len(table.cells)]))
        table.cells = []

    def _at(self, depth: int) -> _OpenTable:
        """The table at this depth, once those below it are closed."""
        depth = min(max(depth, 0), _DEEPEST)
        while len(self._open) > depth + 1:
            inner = self._open.pop()
            self._end_row(inner)
            self._open[-1].pieces += [_align(inner.rows), *inner.pieces]
        self._open += [_OpenTable() for _ in range(depth + 1 - len(self._open))]
        return self._open[depth]


def _align(rows: list[tuple[Row, list[int]]]) -> Table:
    """Widen the cells of short rows over the columns of the row with most cells."""
    grid = sorted(max(rows, key=lambda row: len(row[1]))[1]) if rows else []
    table = Table()
    for row, edges in rows:
        if len(edges) == len(row.cells) < len(grid):
            cells, row.cells = row.cells, []
            for cell, edge in zip(cells, edges, strict=True):
                row.add(cell, bisect_right(grid, edge + _SAME_EDGE) - len(row.cells))
        table.rows.append(row)
    return table
