"""What layout works on. Lengths are in points, and y grows down the page."""

from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from stages.common.document import Block, Span
from stages.common.rulebook import Rules
from stages.common.tables import GridRow


class Face(Struct, frozen=True, gc=False):
    """A font, as far as layout cares."""

    name: str = ""
    bold: bool = False
    monospaced: bool = False
    symbols: bool = False  # its letters are drawn as bullets and ticks
    legacy: bool = False  # its letters and punctuation stand for other signs, so none may be touched
    italic: bool = False


class Piece(Struct, gc=False):
    """Text on one baseline: a run in one font, a stretch of runs without a wide gap, or a whole line."""

    text: str
    spans: list[Span]
    left: float
    right: float
    y: float
    size: float
    face: Face  # of most of the text, and bold only when all of it is
    order: int  # its place in the order of drawing
    legacy: bool = False  # some of it is in a legacy font


Line = list[Piece]  # side by side, from the left
Row = list[list[Piece]]  # the lines of each cell


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Page(Struct):
    """The text of a page that runs in one direction. Made by `stages.common.layout.page.page_of`."""

    runs: list[Piece]  # in the order of drawing
    lines: list[Line]
    top: float
    bottom: float
    rulings: list[Box]  # the lines drawn on it, if it may hold a table


class Number(NamedTuple):
    """The number of a section or a clause."""

    series: str  # the word before it in lower case; else "I" for "IV.", "A" for "B.", and "" for figures
    parts: tuple[float, ...]  # (5, 3) for "5.3", and (7.01,) for "7A"
    length: int  # characters, with the punctuation and spaces after it


class Draft(Struct, gc=False):
    """A block, with what the whole document needs to know to tell whether it is a heading."""

    block: Block
    size: float = 0.0
    bold: bool = False
    lines: int = 1
    left: float = 0.0
    y: float = 0.0
    italic: bool = False
    table: list[GridRow] = []  # a whole table, before its rows are built; `y` is then its foot
    at_foot: bool = False  # it stands low on its page
    title_end: int = 0  # so many characters at its start, label included, are a heading
    number: Number | None = None
    is_heading: bool = False
    runs_in: bool = False  # it is a heading that was cut from the start of a paragraph
    bookmarked: int = 0  # its level in the file's bookmarks


class Measures(Struct, frozen=True):
    """`rules/layout.yaml`, which explains them."""

    space: float
    piece_gap: float
    same_line: float
    column_width: float
    column_lines: int
    paragraph_gap: float
    indent: float
    cell_gap: float
    row_gap: float
    header_lines: int
    longest_cell: int
    heading_size: float
    heading_characters: int
    note_size: float
    section_words: tuple[str, ...]
    attachment_words: tuple[str, ...]
    clause_words: tuple[str, ...]
    spelt_numbers: tuple[str, ...]
    sentence_words: frozenset[str]
    caption_labels: str
    run_in_headings: str
    furniture_margin: float
    furniture_lines: int
    furniture_pages: int
    numbered_things: str
    bullets: str
    boxes: str
    currencies: str


@cache
def measures_of(rules: Rules) -> Measures:
    return msgspec.convert(rules["layout"], Measures)
