"""Builds a table's blocks from a grid of cells, whatever the format: its caption, one header, and its rows.

Every row gets the same number of cells, and can be read alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from stages.common.document import Block, Span, plain
from stages.common.rulebook import Rules
from stages.common.tables.headers import SAMPLE_ROWS, has_figures, header_tiers, joined_tiers


@dataclass(slots=True)
class GridCell:
    """One place in the grid. Merged cells have their text in the top left one."""

    spans: list[Span] = field(default_factory=list)
    continues: bool = False  # it is merged with the cell above
    spanned: bool = False  # it is merged with the cell to its left


@dataclass(slots=True)
class GridRow:
    cells: list[GridCell]
    header: bool = False  # the file says that it names the columns
    bold: bool = False
    page: int | None = None
    line: int | None = None


def table_blocks(rows: Iterable[GridRow], number: int, rules: Rules) -> Iterator[Block]:
    """The blocks of table `number`. Empty rows and columns are left out."""
    lines = _filled(rows, rules["office"]["merged_repeat_characters"])
    while len(lines) > 2 and _is_title(lines[0]):
        title = lines.pop(0)
        yield Block(spans=title.cells[0].spans, page=title.page, line=title.line, caption=True)
    if not lines:
        return
    columns = _columns(lines)
    grid = [[_first_filled(line, group) for group in columns] for line in lines]
    tiers = _header_tiers(lines, grid, rules)
    if tiers > 1:
        for line, cells in zip(lines[: tiers - 1], grid, strict=False):
            for index, group in enumerate(columns):
                if index and _is_spanned(line, group[0]):
                    cells[index] = cells[index] or cells[index - 1]
        grid[:tiers] = [joined_tiers(grid[:tiers])]
        del lines[1:tiers]
    for index, (line, cells) in enumerate(zip(lines, grid, strict=True)):
        header = tiers > 0 and index == 0
        yield Block("row", cells=cells, table=number, header=header, page=line.page, line=line.line)


def _filled(rows: Iterable[GridRow], longest: int) -> list[GridRow]:
    """The rows that hold text. A short cell is repeated in each row that it is merged over."""
    lines: list[GridRow] = []
    for row in rows:
        if any(cell.spans for cell in row.cells):
            for cell, upper in zip(row.cells, lines[-1].cells if lines else (), strict=False):
                if cell.continues and not cell.spans and len(plain(upper.spans)) <= longest:
                    cell.spans = upper.spans
            lines.append(row)
    return lines


def _columns(lines: list[GridRow]) -> list[list[int]]:
    """The columns with text. One that exists only because rows have uneven edges joins its neighbour."""
    filled: dict[int, set[int]] = {}
    for index, line in enumerate(lines):
        for column, cell in enumerate(line.cells):
            if cell.spans:
                filled.setdefault(column, set()).add(index)
    groups: list[list[int]] = []
    taken: set[int] = set()
    for column in sorted(filled):
        if groups and taken.isdisjoint(filled[column]) and _is_sliver(lines, groups[-1][-1], column, filled):
            groups[-1].append(column)
            taken |= filled[column]
        else:
            groups.append([column])
            taken = set(filled[column])
    return groups


def _is_sliver(lines: list[GridRow], left: int, right: int, filled: dict[int, set[int]]) -> bool:
    """Whether every cell with text in the left column also covers the right one."""
    return all(_is_spanned(lines[index], right) for index in filled[left])


def _is_spanned(row: GridRow, column: int) -> bool:
    return column < len(row.cells) and row.cells[column].spanned


def _is_title(row: GridRow) -> bool:
    return len(row.cells) > 1 and all(cell.spanned for cell in row.cells[1:])


def _first_filled(row: GridRow, columns: list[int]) -> list[Span]:
    cells = (row.cells[column].spans for column in columns if column < len(row.cells))
    return next(filter(None, cells), [])


def _header_tiers(lines: list[GridRow], grid: list[list[list[Span]]], rules: Rules) -> int:
    if len(lines) == 1:
        return 0
    first, texts = lines[0], [list(map(plain, cells)) for cells in grid[:SAMPLE_ROWS]]
    grouped = any(cell.spanned for cell in first.cells) and sum(map(bool, texts[0])) > 1
    found = header_tiers(texts, rules, stands_out=first.bold and not lines[1].bold, grouped=grouped)
    return max(found, _declared_tiers(lines, texts))


def _declared_tiers(lines: list[GridRow], texts: list[list[str]]) -> int:
    """How many rows the file marks as its header. Some files mark every row, or the first of the data."""
    if not lines[0].header:
        return 0
    for index, (line, row) in enumerate(zip(lines[1:], texts[1:], strict=False), 1):
        is_under_groups = any(cell.spanned for cell in lines[index - 1].cells)
        if not line.header or _is_title(line) or (has_figures(row) and not is_under_groups):
            return index
    return 1
