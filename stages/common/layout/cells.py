"""What the text of a cell or the start of a line looks like."""

import re
from itertools import pairwise

from stages.common.document import Span
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import join
from stages.common.layout.model import Line, Measures, Piece, Row
from stages.common.layout.numbering import number_of
from stages.common.tables import GridCell, GridRow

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


def has_figures(line: Line) -> bool:
    return any(is_figure(cell.text) for cell in line[1:])


def is_bullet(word: str, piece: Piece, measures: Measures) -> bool:
    """Whether `word`, which starts `piece`, is the bullet of a list."""
    if len(word) != 1 or word == "\ufffd":
        return False
    if word in measures.boxes or piece.face.symbols or "\ue000" <= word <= "\uf8ff":
        return True
    return word in measures.bullets and not (piece.legacy and piece.spans[0].text != word + " ")


def is_number(word: str) -> bool:
    """Such as "3.", "(b)" or "[12]"."""
    return len(word) < 8 and bool(_NUMBER.fullmatch(word) or _BENGALI_NUMBER.fullmatch(word))


def cells_of(line: Line, measures: Measures) -> Line:
    """A line's cells: its pieces, rejoined where a gap is only alignment, as in "$   12"."""
    if len(line) == 1:
        return line
    groups = [[line[0]]]
    for before, piece in pairwise(line):
        if _belongs_to(before, piece, measures) or (before is line[0] and _is_item(line, measures)):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [_tightened(join(group, measures), measures) for group in groups]


def _belongs_to(before: Piece, piece: Piece, measures: Measures) -> bool:
    """Whether the two are one cell: a figure and its sign, a text and its footnote mark or bullet."""
    if piece.text in _CLOSERS:
        return piece.left - before.right < piece.size and before.text[-1] in "0123456789)—#"
    if before.text in measures.currencies:
        return is_figure(piece.text)
    if piece.size < 0.85 * before.size and before.y - piece.y > 0.15 * before.size:
        return len(piece.text) < 10 and piece.left - before.right < 5 * before.size
    return before.text in "•●▪■◦" and not is_figure(piece.text) and piece.left - before.right < 3 * piece.size


def _is_item(line: Line, measures: Measures) -> bool:
    marker, text = line[:2]
    if len(line) == 2 and marker.text[0].isalpha() and " " in marker.text and not is_figure(text.text):
        if re.fullmatch(measures.caption_labels, marker.text):
            return True
        number = number_of(marker.text, measures)  # "Item 9A."
        if number and number.length == len(marker.text) and number.series not in measures.attachment_words:
            return True
    is_marked = is_bullet(marker.text, marker, measures) or is_number(marker.text)
    return (
        len(line) == 2 and is_marked and text.left - marker.right < 5 * text.size and not is_figure(text.text)
    )


def _tightened(cell: Piece, measures: Measures) -> Piece:
    """ "$ (1,234 )" as "$(1,234)"."""
    text = cell.text
    if " " not in text or cell.legacy or not (text[0] in measures.currencies or text[-1] in ")%"):
        return cell
    if not is_figure(text) or any(span.struck or span.shift for span in cell.spans):
        return cell
    text = re.sub(r"(?<=^\W) | (?=[)%])", "", text)
    spans = [Span(text, cell.spans[-1].font)]
    return Piece(text, spans, cell.left, cell.right, cell.y, cell.size, cell.face, cell.order)


def grid_row(row: Row, joiner: Joiner, header: bool = False) -> GridRow:
    bold = all(line.face.bold for cell in row for line in cell)
    return GridRow([GridCell(joiner.join(cell)) for cell in row], header, bold)
