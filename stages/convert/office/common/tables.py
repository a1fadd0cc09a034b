"""Lays out a table of a text document or a slide as rows of blocks."""

from collections.abc import Iterator
from typing import NamedTuple

from stages.common.document import Block, Span, plain
from stages.common.rulebook import Rules
from stages.convert.links import with_addresses
from stages.convert.office.common import content
from stages.convert.office.common.content import Paragraph, Piece, Row, Table
from stages.convert.office.common.table_headers import SAMPLE_ROWS, header_tiers, joined_tiers


class _Line(NamedTuple):
    row: Row
    cells: list[list[Span]]
    bold: bool


def is_layout(table: Table) -> bool:
    """Whether a table only frames its content: one column, or one row that holds headings or tables."""
    if all(len(row.cells) < 2 for row in table.rows):
        return True
    return len(table.rows) == 1 and any(
        isinstance(piece, Table) or (isinstance(piece, Paragraph) and piece.kind == "heading")
        for cell in table.rows[0].cells
        for piece in cell.pieces
    )


def table_blocks(table: Table, number: int, after: list[Piece], rules: Rules) -> Iterator[Block]:
    """A table's title and rows as blocks. Its notes and pictures go to `after`, so as not to split it."""
    lines = _lines(table, after, rules)
    if len(lines) > 2 and _is_title(lines[0].row):
        title = lines.pop(0)
        yield Block(spans=title.cells[0], page=title.row.page)
    if not lines:
        return
    columns = _columns(lines)
    grid = [[_first_filled(line.cells, group) for group in columns] for line in lines]
    tiers = _header_tiers(lines, grid, rules)
    if tiers > 1:
        for line, cells in zip(lines[: tiers - 1], grid, strict=False):
            for index, group in enumerate(columns):
                if index and _is_spanned(line.row, group[0]):
                    cells[index] = cells[index] or cells[index - 1]
        grid[:tiers] = [joined_tiers(grid[:tiers])]
        del lines[1:tiers]
    for index, (line, cells) in enumerate(zip(lines, grid, strict=True)):
        yield Block("row", cells=cells, table=number, header=tiers > 0 and index == 0, page=line.row.page)


def _lines(table: Table, after: list[Piece], rules: Rules) -> list[_Line]:
    """The rows that hold text. A short cell is repeated in each row that it is merged over."""
    lines: list[_Line] = []
    longest = rules["office"]["merged_repeat_characters"]
    for row in table.rows:
        texts = [_cell_text(cell.pieces, after) for cell in row.cells]
        cells = [with_addresses(content.to_spans(text.runs, rules), text.links, rules) for text in texts]
        if any(cells):
            for column, (cell, upper) in enumerate(
                zip(row.cells, lines[-1].cells if lines else (), strict=False)
            ):
                if cell.continues and not cells[column] and len(plain(upper)) <= longest:
                    cells[column] = upper
            lines.append(_Line(row, cells, all(text.bold for text in texts)))
    return lines


def _cell_text(pieces: list[Piece], after: list[Piece]) -> Paragraph:
    parts = list(content.paragraphs(pieces))
    after += [part for part in parts if part.kind == "note"]
    after += content.pictures(pieces)
    parts = [part for part in parts if part.kind != "note"]
    text = content.join(parts, "\n")
    if parts and not text.runs:
        text.mark(parts[0].label)  # rows are often counted by a numbered paragraph with no text
    return text


def _columns(lines: list[_Line]) -> list[list[int]]:
    """The columns with text. One that exists only because rows have uneven edges joins its neighbour."""
    filled: dict[int, set[int]] = {}
    for index, line in enumerate(lines):
        for column, cell in enumerate(line.cells):
            if cell:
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


def _is_sliver(lines: list[_Line], left: int, right: int, filled: dict[int, set[int]]) -> bool:
    """Whether every cell with text in the left column also covers the right one."""
    return all(_is_spanned(lines[index].row, right) for index in filled[left])


def _is_spanned(row: Row, column: int) -> bool:
    return column < len(row.cells) and row.cells[column].spanned


def _is_title(row: Row) -> bool:
    return len(row.cells) > 1 and all(cell.spanned for cell in row.cells[1:])


def _first_filled(cells: list[list[Span]], columns: list[int]) -> list[Span]:
    return next((cells[column] for column in columns if column < len(cells) and cells[column]), [])


def _header_tiers(lines: list[_Line], grid: list[list[list[Span]]], rules: Rules) -> int:
    if len(lines) == 1:
        return 0
    first, texts = lines[0], [list(map(plain, cells)) for cells in grid[:SAMPLE_ROWS]]
    grouped = any(cell.spanned for cell in first.row.cells) and sum(map(bool, texts[0])) > 1
    found = header_tiers(texts, rules, stands_out=first.bold and not lines[1].bold, grouped=grouped)
    return found or int(first.row.header)
