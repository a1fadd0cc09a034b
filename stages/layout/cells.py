"""What the text of a cell or the start of a line looks like."""

import re

from stages.document import Block, Span
from stages.layout.lines import join
from stages.layout.model import Draft, Line, Measures, Piece

_FIGURE = re.compile(
    r"\W{0,4}\d[\d.,\s]*(?:\W{0,4}|x|[kmbKMB]n?|\W?\s?(?:bps|pts?|\(\w\)))|\W{0,2}[—–-]+\W{0,2}"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*+)?")
_NUMBER = re.compile(
    r"(?:\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})\)|(?:\d{1,3}|[a-z]|[ivx]{1,5})\.|\[\d{1,3}\])"
)
_BENGALI_NUMBER = re.compile(r"\(?[\dক-হ]{1,2}[|।)]")
_CLOSERS = frozenset([")", "%", ")%", "%)", "pts", "bps"])


def is_figure(text: str) -> bool:
    """An amount, or the dash that stands for none. A year is more likely the name of a column."""
    return len(text) < 30 and bool(_FIGURE.fullmatch(text)) and not _YEAR.fullmatch(text)


def is_bullet(word: str, piece: Piece, measures: Measures) -> bool:
    """Whether `word`, which starts `piece`, is the bullet of a list."""
    if len(word) != 1:
        return False
    if piece.face.symbols or "\ue000" <= word <= "\uf8ff":
        return True
    return word in measures.bullets and not (piece.legacy and piece.spans[0].text != word + " ")


def is_number(word: str) -> bool:
    """Such as "3.", "(b)" or "[12]"."""
    return len(word) < 8 and bool(_NUMBER.fullmatch(word) or _BENGALI_NUMBER.fullmatch(word))


def cells_of(line: Line, measures: Measures) -> Line:
    """The pieces of a line, with signs that are set apart put back on their figures and bullets on their text."""
    if len(line) == 1:
        return line
    groups = [[line[0]]]
    for piece in line[1:]:
        before = groups[-1][-1]
        starts_item = is_bullet(before.text, before, measures) and before.text not in "-–*"
        if len(groups) == 1 and before is line[0] and len(line) == 2:
            starts_item = is_bullet(before.text, before, measures) or is_number(before.text)
        if (
            piece.text in _CLOSERS
            and piece.left - before.right < piece.size
            and before.text[-1] in "0123456789)—"
        ) or (before.text in measures.currencies and is_figure(piece.text)):
            groups[-1].append(piece)
        elif starts_item and piece.left - before.right < 5 * piece.size and not is_figure(piece.text):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [_tightened(join(group, measures), measures) for group in groups]


def _tightened(cell: Piece, measures: Measures) -> Piece:
    """ "$ (1,234 )" as "$(1,234)"."""
    text = cell.text
    if " " not in text or cell.legacy or not (text[0] in measures.currencies or text[-1] in ")%"):
        return cell
    if not is_figure(text):
        return cell
    text = re.sub(r"(?<=^\W) | (?=[)%])", "", text)
    spans = [Span(text, cell.spans[-1].font)]
    return Piece(text, spans, cell.left, cell.right, cell.y, cell.size, cell.face, cell.order)


def table_of(rows: list[list[list[Span]]], has_header: bool) -> list[Draft]:
    """A table's rows without its empty columns. The first row has `table` 1, to mark where it starts."""
    used = [any(column) for column in zip(*rows, strict=True)]
    blocks = [Block("row", cells=[cell for cell, use in zip(row, used, strict=True) if use]) for row in rows]
    blocks[0].header, blocks[0].table = has_header, 1
    return [Draft(block) for block in blocks]
