"""The layout of one page, step by step."""

from collections.abc import Callable, Iterator

from stages.layout.cells import cells_of
from stages.layout.columns import flows_of
from stages.layout.grids import grids_of, strokes
from stages.layout.joining import Joiner
from stages.layout.lines import lines_of, merged, pieces_of
from stages.layout.model import Box, Draft, Face, Line, Measures, Page, Piece
from stages.layout.paragraphs import SENTENCE_ENDS, paragraphs_of
from stages.layout.tables import aligned_table, regions_of

_TABLE = Face("table")  # of the empty piece that holds a ruled table's place among the lines


def page_of(
    runs: list[Piece], top: float, bottom: float, rulings: Callable[[], list[Box]], measures: Measures
) -> Page:
    """Finding `rulings` is costly, so it is done only where text stands side by side."""
    lines = lines_of(pieces_of(runs, measures), measures)
    is_tabular = sum(len(cells_of(line, measures)) > 1 for line in lines if len(line) > 1) > 1
    return Page(runs, lines, top, bottom, rulings() if is_tabular else [])


def lay_out(page: Page, joiner: Joiner, measures: Measures) -> list[Draft]:
    """The blocks of a page in reading order."""
    lines, underlines = page.lines, strokes(page.rulings)
    ruled: dict[int, list[Draft]] = {}
    if underlines:
        lines = _without_grids(page, underlines, ruled, joiner, measures)
    has_code = _has_code(page.runs)
    drafts: list[Draft] = []
    for flow in flows_of(lines, measures):
        more = list(_read_flow(flow, ruled, underlines, has_code, joiner, measures))
        size = measures.note_size * more[0].size  # smaller type between the columns is footnotes
        last = next((draft for draft in reversed(drafts) if not 0 < draft.size < size), None)
        if last and _runs_on(last, more[0]):
            rest = more.pop(0)
            joiner.append(last.block.spans, rest.block.spans, legacy=False)
            last.block.spans = merged(last.block.spans)
            last.lines += rest.lines
        drafts += more
    return drafts


def _has_code(runs: list[Piece]) -> bool:
    return (
        any(run.face.monospaced for run in runs)
        and sum(len(r.text) for r in runs if not r.face.monospaced) > 80
    )


def _without_grids(
    page: Page,
    underlines: list[Box],
    ruled: dict[int, list[Draft]],
    joiner: Joiner,
    measures: Measures,
) -> list[Line]:
    """Read the ruled tables into `ruled`, and leave a place-holder for each among the other lines."""
    lines = page.lines  # without the furniture, unlike its runs
    top, bottom = (
        min(piece.y - piece.size / 2 for piece in lines[0]),
        max(p.y + p.size / 2 for p in lines[-1]),
    )
    runs = [run for run in page.runs if top <= run.y <= bottom]
    holders = []
    for grid in grids_of(page.rulings, underlines):
        inside = [run for run in runs if grid.holds(run)]
        if rows := grid.table(inside, joiner, measures):
            runs = [run for run in runs if not grid.holds(run)]
            first = inside[0]
            ruled[first.order] = rows
            holders.append(Piece("#", [], grid.xs[0], grid.xs[-1], grid.ys[0] + 1, 0.01, _TABLE, first.order))
    if not holders:
        return lines
    others = lines_of(pieces_of(runs, measures), measures)
    return sorted([*others, *([holder] for holder in holders)], key=lambda line: line[0].y)


def _read_flow(
    flow: list[Line],
    ruled: dict[int, list[Draft]],
    underlines: list[Box],
    has_code: bool,
    joiner: Joiner,
    measures: Measures,
) -> Iterator[Draft]:
    lines: list[Line] = []
    for line in flow:
        holders = [piece for piece in line if piece.face is _TABLE] if ruled else []
        if len(holders) < len(line):
            lines.append([piece for piece in line if piece.face is not _TABLE] if holders else line)
        for holder in holders:
            yield from _read_lines(lines, underlines, has_code, joiner, measures)
            yield from ruled[holder.order]
            lines = []
    yield from _read_lines(lines, underlines, has_code, joiner, measures)


def _read_lines(
    lines: list[Line], underlines: list[Box], has_code: bool, joiner: Joiner, measures: Measures
) -> Iterator[Draft]:
    cells = [cells_of(line, measures) for line in lines]
    done = 0
    for start, end in regions_of(cells, measures):
        if has_code and all(cell.face.monospaced for line in cells[start:end] for cell in line):
            continue
        if rows := aligned_table(cells[start:end], underlines, joiner, measures):
            if done < start:
                yield from paragraphs_of(lines[done:start], has_code, joiner, measures)
            yield from rows
            done = end
    if done < len(lines):
        yield from paragraphs_of(lines[done:], has_code, joiner, measures)


def _runs_on(last: Draft, first: Draft) -> bool:
    """Whether a paragraph goes on at the top of the next column."""
    return (
        last.block.kind in ("paragraph", "item")
        and first.block.kind == "paragraph"
        and abs(last.size - first.size) < 0.09 * last.size
        and not last.block.text.endswith((*SENTENCE_ENDS, "|"))
        and first.block.text[0].islower()
    )
