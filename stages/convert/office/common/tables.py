"""A table of a text document or a slide, as a grid of text."""

from collections.abc import Iterator

from stages.common.rulebook import Rules
from stages.common.tables import GridCell, GridRow
from stages.convert.links import with_addresses
from stages.convert.office.common import content
from stages.convert.office.common.content import Paragraph, Piece, Table


def is_layout(table: Table) -> bool:
    """Whether a table only frames its content: one column, or one row that holds headings or tables."""
    if all(len(row.cells) < 2 for row in table.rows):
        return True
    return len(table.rows) == 1 and any(
        isinstance(piece, Table) or (isinstance(piece, Paragraph) and piece.kind == "heading")
        for cell in table.rows[0].cells
        for piece in cell.pieces
    )


def grid_rows(table: Table, after: list[Piece], rules: Rules) -> Iterator[GridRow]:
    """A table's rows. Its notes and pictures go to `after`, so as not to split it."""
    for row in table.rows:
        texts = [_cell_text(cell.pieces, after) for cell in row.cells]
        spans = [with_addresses(content.to_spans(text.runs, rules), text.links, rules) for text in texts]
        cells = [
            GridCell(own, cell.continues, cell.spanned) for own, cell in zip(spans, row.cells, strict=True)
        ]
        yield GridRow(cells, row.header, all(text.bold for text in texts), row.page)


def _cell_text(pieces: list[Piece], after: list[Piece]) -> Paragraph:
    parts = list(content.paragraphs(pieces))
    after += [part for part in parts if part.kind == "note"]
    after += content.pictures(pieces)
    parts = [part for part in parts if part.kind != "note"]
    text = content.join(parts, "\n")
    if parts and not text.runs:
        text.mark(parts[0].label)  # rows are often counted by a numbered paragraph with no text
    return text
