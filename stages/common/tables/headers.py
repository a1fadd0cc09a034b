"""Tells a table's header row from a row of data."""

import re
from collections.abc import Sequence

from stages.common.document import Span, plain
from stages.common.rulebook import Rules

SAMPLE_ROWS = 8  # enough to judge a header by

_FIGURE = re.compile(r"[^\w\s]{0,3} ?\d[\d\s.,:/'-]*(?:E[+-]\d+|[AP]M)? ?[^\w\s]{0,2}")
_NO_ENTRY = re.compile(r"[-–—?]*|n/a|n\.a\.|nil|none|tb[acd]|#[a-z/0]+[!?]?", re.IGNORECASE)
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}|\d\d?[/.]\d\d?[/.]\d{2,4}")


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def has_figures(row: Sequence[str]) -> bool:
    """Whether a row has a figure other than a year or a date, which may well name a column."""
    return any(_is_figure(text) and not _PERIOD.fullmatch(text) for text in row)


def header_tiers(rows: Sequence[Sequence[str]], rules: Rules, *, stands_out: bool, grouped: bool) -> int:
    """How many rows the header has. `grouped` says that the first row has cells merged across columns."""
    for count in (3, 2):
        if len(rows) > count and _are_tiers(rows[:count], rows[count:], rules, grouped and count == 2):
            return count
    return int(names_columns(rows[0], rows[1:], rules, stands_out=stands_out))


def _are_tiers(
    tiers: Sequence[Sequence[str]], below: Sequence[Sequence[str]], rules: Rules, grouped: bool
) -> bool:
    *upper, last = tiers
    if any(map(has_figures, tiers)):
        return False
    if not names_columns(last, below, rules, stands_out=True):
        return False
    if grouped and (not last[0] or upper[0][0] in ("", last[0])):
        return True
    sparser = all(1 < sum(map(bool, row)) < sum(map(bool, last)) for row in upper)
    return sparser and heads_figures(last, below)


def joined_tiers(tiers: Sequence[Sequence[list[Span]]]) -> list[list[Span]]:
    """One header row of several, as in "2023 Sales", so that each column has its whole name."""
    row = []
    for column in zip(*tiers, strict=True):
        parts = {plain(cell): cell for cell in column if cell}
        row.append([span for cell in parts.values() for span in (Span(" "), *cell)][1:])
    return row


def names_columns(
    row: Sequence[str], below: Sequence[Sequence[str]], rules: Rules, *, stands_out: bool = False
) -> bool:
    """Whether `row` is a header for the rows `below`. `stands_out`: its position or style suggests so."""
    filled = [text for text in row if text]
    if not below or len(filled) < 2 or (len(filled) == 2 and filled[0].endswith(":")):
        return False
    if max(map(len, filled)) > rules["office"]["header_cell_characters"]:
        return False
    figures = [text for text in filled if _is_figure(text)]
    if figures and not (len(figures) > 1 and all(map(_PERIOD.fullmatch, figures))):
        return stands_out and 3 * len(figures) < len(filled) and not _is_like_next(row, below)
    if stands_out or figures or heads_figures(row, below):
        return True
    # Two columns of words may just as well be name and value pairs, with no header.
    return len(filled) > 2 and 2 * len(filled) > len(row) and not filled[0].endswith(":")


def heads_figures(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether some word or period of `row` stands over a column of figures."""
    for column, text in enumerate(row):
        under = [other[column] for other in below if not _NO_ENTRY.fullmatch(other[column])]
        differs = not _is_figure(text) or (_PERIOD.fullmatch(text) and not any(map(_PERIOD.fullmatch, under)))
        if under and differs and not _NO_ENTRY.fullmatch(text) and all(map(_is_figure, under)):
            return True
    return False


def _is_like_next(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether `row` has its figures just where the next row has."""
    return list(map(_is_figure, row)) == list(map(_is_figure, below[0]))
