"""Tables that go on over a page break."""

from itertools import groupby

from stages.common.document import plain
from stages.common.layout.cells import is_figure
from stages.common.layout.model import Draft


def number_tables(drafts: list[Draft]) -> None:
    """Give the rows of each table one number, on however many pages. A first row comes with `table` 1."""
    body = (draft for draft in drafts if draft.block.kind not in ("furniture", "note"))
    table = 0
    for are_rows, group in groupby(body, lambda draft: draft.block.kind == "row"):
        rows = list(group) if are_rows else []
        first = 0
        for index, row in enumerate(rows):
            if row.block.table:
                if not (index and _goes_on(rows[first], rows[index - 1], rows[index : index + 2])):
                    table, first = table + 1, index
                elif row.block.text != rows[first].block.text:
                    row.block.header = False
            row.block.table = table


def _goes_on(head: Draft, last: Draft, top: list[Draft]) -> bool:
    """Whether the rows at the `top` of a table carry on the one from `head` to `last`."""
    row = top[0]
    if row.block.page == last.block.page or len(row.block.cells) != len(last.block.cells):
        return False
    if not row.block.header or row.block.text == head.block.text:
        return True
    # A row of words is taken for a header, though it may be just the next row.
    names_figures = any(
        is_figure(plain(below)) and not is_figure(plain(cell))
        for cell, below in zip(row.block.cells, top[-1].block.cells, strict=False)
    )
    return head.block.header and not row.bold and not names_figures and (head.bold or last.at_foot)
