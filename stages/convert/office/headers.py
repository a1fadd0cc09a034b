"""Tells a table's header row from a row of data."""

import re
from collections.abc import Sequence

from stages.rulebook import Rules

_FIGURE = re.compile(r"[^\w\s]{0,3} ?\d[\d\s.,:/'-]*(?:E[+-]\d+|[AP]M)? ?[^\w\s]{0,2}")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}|\d\d?[/.]\d\d?[/.]\d{2,4}")


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def names_columns(
    row: Sequence[str], below: Sequence[Sequence[str]], rules: Rules, *, stands_out: bool = False
) -> bool:
    """Whether `row` is a header for the rows `below`. `stands_out` is a hint from its place or look."""
    filled = [text for text in row if text]
    if not below or len(filled) < 2 or max(map(len, filled)) > rules["office"]["header_cell_characters"]:
        return False
    figures = [text for text in filled if is_figure(text)]
    if figures and not (len(figures) > 1 and all(map(_PERIOD.fullmatch, figures))):
        return stands_out and 3 * len(figures) < len(filled) and not heads_nothing(row, below)
    if stands_out or figures or heads_figures(row, below):
        return True
    # Two columns of words are as often pairs of a name and a value.
    return len(filled) > 2 and 2 * len(filled) > len(row) and not filled[0].endswith(":")


def heads_figures(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether some word or period of `row` stands over a column of figures."""
    for column, text in enumerate(row):
        under = [other[column] for other in below if other[column]]
        differs = not is_figure(text) or (_PERIOD.fullmatch(text) and not any(map(_PERIOD.fullmatch, under)))
        if text and under and differs and all(map(is_figure, under)):
            return True
    return False


def heads_nothing(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether `row` has its figures just where the next row has."""
    return list(map(is_figure, row)) == list(map(is_figure, below[0]))
