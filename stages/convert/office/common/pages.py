"""Page numbers in text documents, counted from the page breaks that the word processor saved."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from stages.convert.office.common.content import Row, Table

PAGE_FIELD = re.compile(r"\s*(PAGE|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE)  # the code of a field in Word

Item = TypeVar("Item")


class Pages:
    """Counts pages from the breaks that the author made and those that the layout recorded."""

    def __init__(self) -> None:
        self.current = 1
        self.recorded = False
        self.blank = True  # nothing stands on the current page yet

    def turn(self) -> None:
        self.current += 1
        self.blank = True

    def begin(self) -> None:
        """Start a new page, unless the current one is still blank."""
        if not self.blank:
            self.turn()

    def laid_out_break(self) -> None:
        self.recorded = True
        self.begin()

    def side_by_side(self, cells: Iterable[Item]) -> Iterator[Item]:
        """The cells of a row. Each starts on the row's page, and the row ends where the longest does."""
        start, last = (self.current, self.blank), self.current
        for cell in cells:
            self.current, self.blank = start
            yield cell
            last = max(last, self.current)
        self.current, self.blank = last, False

    def of_row(self, row: Row) -> int:
        """The page of a row's first text."""
        first = (piece.page for cell in row.cells for piece in cell.pieces if not isinstance(piece, Table))
        return next(filter(None, first), self.current)

    def agree_with(self, stated_count: int) -> bool:
        """Whether a layout was recorded, and ends on the page that the file states."""
        return self.recorded and stated_count == self.current
