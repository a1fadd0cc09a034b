"""What text documents and slides are parsed into, whatever their format: paragraphs, tables, pictures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from stages.common.document import Kind, Look, Span, plain
from stages.common.rulebook import Rules

PLAIN = Look()
RAISED_HALF_POINTS = 5  # text that is moved up by less is only being aligned with its neighbours
MAX_COLUMNS = 1024  # no word processor makes a wider table: a larger span or repeat is damage
_TICKS = frozenset("☐☑☒✓✔✗✘")
_MOST_LINKS = 100  # remembered for one paragraph
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"?([^\s"]+)', re.IGNORECASE)
_SYMBOL_AREA = 0xF000  # where Windows puts the slots of a symbol font
_NO_DESCRIPTION = re.compile(
    r"(?i)\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|svg)\b|automatically generated|AI-generated"
)


@dataclass(slots=True)
class Paragraph:
    """A paragraph while it is being parsed. The writer turns it into a Block."""

    runs: list[tuple[str, Look]] = field(default_factory=list)
    kind: Kind = "paragraph"
    level: int = 0
    label: str = ""
    page: int | None = None
    bold: bool = True  # whether every word so far is bold
    links: tuple[str, ...] = ()  # their targets

    def add(self, text: str, look: Look = PLAIN, bold: bool = False) -> None:
        if text:
            self.runs.append((text, look))
            if self.bold and not bold and not text.isspace():
                self.bold = False

    def mark(self, text: str) -> None:
        """Add something that the author did not type, such as a footnote's number."""
        self.runs.append((text, PLAIN))

    def link(self, *targets: str) -> None:
        self.links = tuple(dict.fromkeys((*self.links, *filter(None, targets))))[:_MOST_LINKS]

    @property
    def text(self) -> str:
        return "".join([text for text, _ in self.runs])

    def has_text(self) -> bool:
        return any(not text.isspace() for text, _ in self.runs)

    def classify(self, style: str, outline: int, rules: Rules) -> None:
        """Set the kind from the style's name in lower case, or the outline level: 0 to 8 is a heading."""
        if named := re.fullmatch(r"heading ?([1-9])", style):
            outline = int(named[1]) - 1
        self.bold &= style != "caption"  # a bold caption must not be taken for a heading
        if 0 <= outline < 9:
            self.kind, self.level = "heading", outline + 1
        else:
            self.kind = rules["office"]["styles"].get(style, "paragraph")
            self.level = int(self.kind == "heading")

    def number(self, label: str, level: int) -> None:
        """Make this a list item; a heading takes the number into its text. A bullet's label is "".

        So that tasks show whether they are done, a label that `tick` gave goes into the text as well.
        """
        if self.kind != "heading":
            self.kind, self.label, self.level = "item", "" if label in _TICKS else label, level
        if label and not self.label and self.has_text():
            self.runs.insert(0, (f"{label} ", PLAIN))


@dataclass(slots=True)
class Picture:
    data: bytes
    page: int | None = None


@dataclass(slots=True)
class Cell:
    pieces: list["Piece"] = field(default_factory=list)
    continues: bool = False  # it is merged with the cell above
    spanned: bool = False  # it is merged with the cell to its left


@dataclass(slots=True)
class Row:
    cells: list[Cell] = field(default_factory=list)
    header: bool = False
    page: int | None = None

    def add(self, cell: Cell, width: int = 1) -> None:
        """Add a cell that spans `width` columns."""
        self.cells.append(cell)
        self.cells.extend(Cell(spanned=True) for _ in range(min(width - 1, MAX_COLUMNS - len(self.cells))))


@dataclass(slots=True)
class Table:
    rows: list[Row] = field(default_factory=list)


Piece: TypeAlias = Paragraph | Picture | Table


def line(text: str, font: str = "", kind: Kind = "paragraph", label: str = "") -> Paragraph:
    return Paragraph([(text, Look(font))] if text else [], kind, label=label, bold=False)


def text_table(rows: Iterable[Iterable[str]]) -> Table:
    """A table of plain text, whose first row is its header."""
    return Table(
        [Row([Cell([line(text)]) for text in row], header=index == 0) for index, row in enumerate(rows)]
    )


def paragraphs(pieces: Iterable[Piece]) -> Iterator[Paragraph]:
    """Every paragraph, with each row of a table run together as one."""
    for piece in pieces:
        if isinstance(piece, Paragraph):
            yield piece
        elif isinstance(piece, Table):
            for row in piece.rows:
                yield join([join(paragraphs(cell.pieces), " ") for cell in row.cells], "; ")


def join(parts: Iterable[Paragraph], separator: str) -> Paragraph:
    """One paragraph of several. Items keep their numbers."""
    joined = Paragraph()
    for part in parts:
        if part.has_text():
            if joined.runs:
                joined.mark(separator)
            if part.label:
                joined.mark(f"{part.label}: " if part.kind == "note" else f"{part.label} ")
            joined.runs += part.runs
            joined.bold &= part.bold
            if part.links:
                joined.link(*part.links)
    return joined


def recast(pieces: list[Piece], kind: Kind, label: str = "") -> list[Piece]:
    """The text of `pieces` as one note or heading, or as header and footer lines; then their pictures."""
    parts = list(paragraphs(pieces))
    if kind == "furniture":
        parts = [join([part], "") for part in parts]
    else:
        parts = [join(parts, " " if kind == "heading" else "\n")]
    for part in parts:
        part.kind, part.label, part.level = kind, label, int(kind == "heading")
    return [*parts, *pictures(pieces)]


def pictures(pieces: Iterable[Piece]) -> Iterator[Picture]:
    for piece in pieces:
        if isinstance(piece, Picture):
            yield piece
        elif isinstance(piece, Table):
            for row in piece.rows:
                for cell in row.cells:
                    yield from pictures(cell.pieces)


def comment(pieces: list[Piece], author: str) -> list[Piece]:
    return recast(pieces, "note", f"Comment by {author.strip()}" if author.strip() else "Comment")


def speaker_notes(pieces: list[Piece]) -> list[Piece]:
    """A notes page as one note, followed by its own header and footer."""
    spoken: list[Piece] = []
    furniture: list[Piece] = []
    for piece in pieces:
        (furniture if isinstance(piece, Paragraph) and piece.kind == "furniture" else spoken).append(piece)
    return recast(spoken, "note", "Speaker notes") + furniture


def description(text: str) -> list[Piece]:
    """A picture's alternative text, unless it is a file name or Office's own guess."""
    if " " not in text.strip() or _NO_DESCRIPTION.search(text):
        return []
    return [line(text, kind="note", label="Picture")]


def link_in(field_code: str) -> str:
    """The target of one of Word's fields, if it is a link."""
    found = _LINK_FIELD.match(field_code)
    return found[1] if found else ""


def tick(bullet: str, font: str, rules: Rules) -> str:
    """What a bullet shows if it is a check box or a tick, and "" for any other."""
    shown = plain(to_spans([(bullet, Look(font))], rules))
    return shown if shown in _TICKS else ""


def to_spans(runs: Iterable[tuple[str, Look]], rules: Rules) -> list[Span]:
    """One span for each stretch of one look, without blanks at the two ends."""
    spans = [Span("".join([text for text, _ in same]), *look) for look, same in groupby(runs, itemgetter(1))]
    symbol_fonts = _symbol_fonts(rules)
    for span in spans:
        if span.font in symbol_fonts:
            span.text = _shown(span.text, symbol_fonts[span.font])
    while spans and not spans[-1].text.strip():
        spans.pop()
    if spans:
        del spans[: next(index for index, span in enumerate(spans) if span.text.strip())]
        spans[0].text = spans[0].text.lstrip()
        spans[-1].text = spans[-1].text.rstrip()
    return spans


def symbol(code: int, font: str) -> str:
    """The character for a slot of a font that was picked as a symbol."""
    slot = code - _SYMBOL_AREA
    if 0x20 <= slot <= 0xFF and not font.startswith(("Symbol", "Wingdings", "Webdings")):
        return bytes([slot]).decode("cp1252", "ignore")
    return chr(code) if 0x20 <= code <= 0x10FFFF else ""


@cache
def _symbol_fonts(rules: Rules) -> dict[str, dict[str, str]]:
    fonts = rules["office"]["symbol_fonts"]
    return {name: dict(zip(font["slots"], font["shows"], strict=False)) for name, font in fonts.items()}


def _shown(text: str, slots: dict[str, str]) -> str:
    """The characters that a symbol font shows. Whole words stay: they more likely have the wrong font."""
    is_word = any(len(word) > 2 and word.isascii() for word in text.split())
    shown = []
    for character in text:
        if 0x20 <= ord(character) - _SYMBOL_AREA <= 0xFF:
            slot = chr(ord(character) - _SYMBOL_AREA)
            shown.append(slots.get(slot, slot if slot.isspace() else character))
        else:
            shown.append(character if is_word else slots.get(character, character))
    return "".join(shown)
