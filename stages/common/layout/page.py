"""The layout of one page, step by step."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from stages.common.layout.cells import cells_of
from stages.common.layout.columns import flows_of
from stages.common.layout.grids import grids_of, strokes
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import lines_of, merged, pieces_of
from stages.common.layout.lookalikes import is_loose_prose, line_numbers
from stages.common.layout.model import Box, Draft, Face, Line, Measures, Page, Piece
from stages.common.layout.paragraphs import SENTENCE_ENDS, paragraphs_of
from stages.common.layout.tables import aligned_table, regions_of

_TYPED_RULE = re.compile(r" ?[-_=]{12,}")
_TABLE = Face("table")  # of the empty piece that holds a ruled table's place among the lines


def page_of(
    runs: list[Piece], top: float, bottom: float, rulings: Callable[[], list[Box]], measures: Measures
) -> Page:
    """Finding `rulings` is costly, so it is done only where text stands side by side."""
    runs = [run for run in runs if run.text[-1] not in "-_=" or not _TYPED_RULE.fullmatch(run.text)]
    lines = lines_of(pieces_of(runs, measures), measures)
    if numbers := {piece.order for piece in line_numbers(lines)}:
        runs = [run for run in runs if run.order not in numbers]
        lines = lines_of(pieces_of(runs, measures), measures)
    is_tabular = sum(len(cells_of(line, measures)) > 1 for line in lines if len(line) > 1) > 1
    return Page(runs, lines, top, bottom, rulings() if is_tabular else [])


def lay_out(page: Page, joiner: Joiner, measures: Measures) -> list[Draft]:
    """The blocks of a page in reading order."""
    reader = _Reader(page, joiner, measures)
    drafts: list[Draft] = []
    for flow in flows_of(reader.take_ruled_tables(), measures):
        more = list(reader.read(flow))
        size = measures.note_size * more[0].size  # smaller type between the columns is footnotes
        last = next((draft for draft in reversed(drafts) if not 0 < draft.size < size), None)
        if last and _runs_on(last, more[0]):
            rest = more.pop(0)
            joiner.append(last.block.spans, rest.block.spans, legacy=False)
            last.block.spans = merged(last.block.spans)
            last.lines += rest.lines
        drafts += more
    return drafts


class _Reader:
    def __init__(self, page: Page, joiner: Joiner, measures: Measures) -> None:
        self._page, self._joiner, self._measures = page, joiner, measures
        self._underlines = strokes(page.rulings)
        self._ruled: dict[int, list[Draft]] = {}  # by the order of their place-holders
        # On a page that is all typewritten, a monospaced font is not code.
        self._has_code = sum(len(run.text) for run in page.runs if not run.face.monospaced) > 80

    def take_ruled_tables(self) -> list[Line]:
        """The page's lines, with a place-holder for each ruled table."""
        lines, measures = self._page.lines, self._measures
        if not self._underlines:
            return lines
        top = min(piece.y - piece.size / 2 for piece in lines[0])
        bottom = max(piece.y + piece.size / 2 for piece in lines[-1])
        runs = [run for run in self._page.runs if top <= run.y <= bottom]  # less the furniture
        holders = []
        for grid in grids_of(self._page.rulings, self._underlines):
            inside = [run for run in runs if grid.holds(run)]
            if grid.lacks_labels(lines):
                continue
            if rows := grid.table(inside, self._joiner, measures):
                runs = [run for run in runs if not grid.holds(run)]
                order = inside[0].order
                self._ruled[order] = rows
                holders.append([Piece("#", [], grid.xs[0], grid.xs[-1], grid.ys[0] + 1, 0.01, _TABLE, order)])
        if not holders:
            return lines
        return sorted(lines_of(pieces_of(runs, measures), measures) + holders, key=lambda line: line[0].y)

    def read(self, flow: list[Line]) -> Iterator[Draft]:
        lines: list[Line] = []
        for line in flow:
            holders = [piece for piece in line if piece.face is _TABLE] if self._ruled else []
            if len(holders) < len(line):
                lines.append([piece for piece in line if piece.face is not _TABLE] if holders else line)
            for holder in holders:
                yield from self._read_lines(lines)
                yield from self._ruled[holder.order]
                lines = []
        yield from self._read_lines(lines)

    def _read_lines(self, lines: list[Line]) -> Iterator[Draft]:
        done = 0
        for start, end, rows in self._aligned_tables([cells_of(line, self._measures) for line in lines]):
            yield from paragraphs_of(lines[done:start], self._has_code, self._joiner, self._measures)
            yield from rows
            done = end
        yield from paragraphs_of(lines[done:], self._has_code, self._joiner, self._measures)

    def _aligned_tables(self, lines: list[Line]) -> Iterator[tuple[int, int, list[Draft]]]:
        """Each with its first line and its end. A region that is no table may still hold some."""
        for start, end in regions_of(lines, self._measures):
            if is_loose_prose(lines, start, end):
                continue
            if rows := self._aligned_table(lines[start:end]):
                yield start, end, rows
                continue
            for has_cells, group in groupby(range(start, end), lambda number: len(lines[number]) > 1):
                numbers = list(group)
                if has_cells and 1 < len(numbers) < end - start:
                    first, last = numbers[0], numbers[-1] + 1
                    is_prose = is_loose_prose(lines, first, last)
                    if not is_prose and (rows := self._aligned_table(lines[first:last])):
                        yield first, last, rows

    def _aligned_table(self, lines: list[Line]) -> list[Draft]:
        if self._has_code and all(cell.face.monospaced for line in lines for cell in line):
            return []
        return aligned_table(lines, self._underlines, self._joiner, self._measures)


def _runs_on(last: Draft, first: Draft) -> bool:
    """Whether a paragraph goes on at the top of the next column."""
    return (
        last.block.kind in ("paragraph", "item")
        and first.block.kind == "paragraph"
        and abs(last.size - first.size) < 0.09 * last.size
        and not last.block.text.endswith((*SENTENCE_ENDS, "|"))
        and first.block.text[0].islower()
    )
