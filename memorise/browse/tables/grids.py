"""A document's tables as text: their rows joined over pages, their column names and their captions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from memorise.browse.opened import shortened
from memorise.browse.tables.totals import total_label
from stages.common.cleanup import clean
from stages.common.document import Block, Span, plain
from stages.common.rulebook import Rules

_RESERVED = ("_row", "_place", "_total", "_left_out")  # columns that every table is given
_PAGE_NUMBER = re.compile(r"[-–]? ?(?:[Pp]age )?(?:[A-Z]-)?\d{1,4}(?: of \d{1,4})? ?[-–]?")


@dataclass
class Grid:
    caption: str
    above: list[Block]  # the paragraphs just before it
    heading: str
    header: list[str]  # empty if it has none
    blocks: list[Block] = field(default_factory=list)  # all its rows, the header's too

    def unit(self, rules: Rules) -> str:
        """Such as "in thousands": from its corner cell, or else the nearest end of a paragraph above."""
        settings = rules["tables"]["caption"]
        ends = (block.text[-settings["longest"] :] for block in reversed(self.above))
        unit = f"(?i)(?:{rules['segment']['captions']['unit']}){settings['after_unit']}"
        found = re.search(unit, clean("\n".join([*_texts(self.blocks[0])[:1], *ends])))
        return found[0].strip("()") if found else ""

    def body(self) -> list[Block]:
        """The rows below the header, which a long table may repeat."""
        if not self.header:
            return self.blocks
        first = self.blocks[0].cells
        return [
            block
            for block in self.blocks[1:]
            if block.cells != first and not ((block.header or block.page) and _texts(block) == self.header)
        ]

    def unfolded(self, rules: Rules) -> "Grid":
        """A list that is printed in panels side by side, with its total in the last, as one panel."""
        size = len(self.header)
        panels = (
            width for width in range(2, size // 2 + 1) if self.header == self.header[:width] * (size // width)
        )
        if not (width := next(panels, 0)):
            return self
        rows, label = self.body(), total_label(rules)
        has_total = [
            any(label.search(cell_text(cell)) for row in rows for cell in row.cells[start : start + width])
            for start in range(0, size, width)
        ]
        if any(has_total[:-1]) or not has_total[-1] or any(len(row.cells) > size for row in rows):
            return self
        parts = (_panel(row, start, width) for start in range(0, size, width) for row in rows)
        blocks = [_panel(self.blocks[0], 0, width), *(part for part in parts if any(_texts(part)))]
        return Grid(self.caption, self.above, self.heading, self.header[:width], blocks)

    def column_names(self, width: int) -> list[str]:
        """Distinct in any letter case, since SQL ignores that."""
        names, taken = [], set(_RESERVED)
        for number in range(width):
            given = self.header[number] if number < len(self.header) else ""
            name = wanted = given or f"column_{number + 1}"
            repeat = 1
            while any(name.lower() + part in taken for part in ("", ":text", ":unit")):
                repeat += 1
                name = f"{wanted}_{repeat}"
            taken.update(name.lower() + part for part in ("", ":text", ":unit"))
            names.append(name)
        return names


def grids_of(blocks: Iterable[Block], rules: Rules) -> Iterator[Grid]:
    grid, heading = None, None
    between: list[Block] = []  # since the last row
    for block in blocks:
        if block.kind != "row":
            heading = block if block.kind == "heading" else heading
            if block.kind not in ("furniture", "note"):
                between.append(block)
            continue
        if not (grid and _continues(grid, between, block, rules)):
            if grid:
                yield grid
            grid = _begin(block, between, heading, rules)
        grid.blocks.append(block)
        between.clear()
    if grid:
        yield grid


def cell_text(cell: list[Span]) -> str:
    return clean(plain(cell)).strip() if cell else ""


def place_of(block: Block) -> str:
    """Such as "sheet Costs, row 7" or "page 3"; "" in a format without places."""
    if block.line and not block.page:
        return f"line {block.line}"
    places = {"page": block.page, "slide": block.slide, "sheet": block.sheet, "row": block.row}
    return ", ".join([f"{name} {place}" for name, place in places.items() if place])


def _panel(row: Block, start: int, width: int) -> Block:
    stored = tuple((at - start, value) for at, value in row.stored if start <= at < start + width)
    return replace(row, cells=row.cells[start : start + width], stored=stored)


def _texts(row: Block) -> list[str]:
    return [" ".join(cell_text(cell).split()) for cell in row.cells]


def _continues(grid: Grid, between: list[Block], row: Block, rules: Rules) -> bool:
    last = grid.blocks[-1]
    if (row.table, row.sheet) == (last.table, last.sheet) and (row.table or not between):
        return not row.header or last.header or _texts(row) == grid.header  # other names head another table
    if not last.page or row.page != last.page + 1 or len(row.cells) != len(last.cells):
        return False
    if row.header and _texts(row) != grid.header:
        return False
    settings = rules["tables"]["caption"]
    return all(
        _PAGE_NUMBER.fullmatch(text)
        or (len(text) <= settings["longest"] and re.search(settings["continued"], text))
        for text in (block.text.strip() for block in between)
    )


def _begin(row: Block, before: list[Block], heading: Block | None, rules: Rules) -> Grid:
    settings = rules["tables"]["caption"]
    above = [
        block
        for block in before[-settings["look_back"] :]
        if (block.sheet, block.slide) == (row.sheet, row.slide) and not _PAGE_NUMBER.fullmatch(block.text)
    ]
    section = heading.text if heading else ""
    caption = " ".join(block.text for block in above if block.caption) or _title(above, rules) or section
    caption, section = (shortened(clean(text), settings["longest"]) for text in (caption, section))
    return Grid(caption, above, section, _texts(row) if row.header else [])


def _title(above: list[Block], rules: Rules) -> str:
    """The short lines above a table, up to a heading; or the sentence that introduces it."""
    settings, lines = rules["tables"]["caption"], list[str]()
    for block in reversed(above):
        text = " ".join(block.text.split())
        if text.endswith(".") and (lines or not re.search(settings["introduces"], text)):
            break
        if sum(map(len, lines)) + len(text) > settings["longest"]:
            return " ".join(lines) or text.rpartition(". ")[2]
        lines.insert(0, text)
        if block.kind == "heading" and not text.startswith("("):
            break
    return " ".join(lines)
