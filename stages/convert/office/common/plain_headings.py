"""Headings that were only typed in bold or in capitals, in a document whose styles mark none."""

import re

from stages.common.rulebook import Rules
from stages.convert.office.common.content import Paragraph, Piece, Table

# Not a heading: a line that ends a sentence ("|" is Bijoy's full stop), or has tabs, blanks or dot leaders.
_NO_HEADING = re.compile(r"[.,;|।。]$|[\t\n]|__|\.\.|…")
_LABELLED_VALUE = re.compile(r"[^\d:]+: *\w")


def mark_headings(pieces: list[Piece], rules: Rules) -> None:
    if sum(isinstance(piece, Paragraph) and piece.kind == "heading" for piece in pieces) > 1:
        return
    longest = rules["office"]["plain_heading_words"]
    headings_below = 2  # starts at the limit of two in a row, so the last line is never a heading
    below: Piece | None = None
    for piece in reversed(pieces):
        if isinstance(piece, Paragraph) and _looks_like_heading(piece, below, longest):
            if headings_below < 2:
                piece.kind, piece.level = "heading", 2
            headings_below += 1
        else:
            headings_below = 0
        below = piece


def _looks_like_heading(paragraph: Paragraph, below: Piece | None, longest: int) -> bool:
    text = paragraph.text.strip()
    if paragraph.kind != "paragraph" or len(text.split(maxsplit=longest)) > longest:
        return False
    if not any(map(str.isalpha, text)) or _NO_HEADING.search(text) or _LABELLED_VALUE.match(text):
        return False
    opens_much = isinstance(below, Table) or (
        isinstance(below, Paragraph) and len(below.text.split()) > longest
    )
    return paragraph.bold or (text.isupper() and opens_much)
