"""Finding the rows that add up other rows."""

import re
from collections.abc import Sequence
from itertools import compress, count

from memorise.browse.tables.columns import Column
from stages.common.cleanup import clean
from stages.common.rulebook import Rules

SURE, LIKELY = 2, 1  # a sure total is left out of its table; a likely one stays, and is reported
_LONGEST_LABEL = 80  # characters
_DECIMALS = 4  # sums are compared to so many places
Figures = Sequence[float | None]


def find_totals(columns: list[Column], rules: Rules) -> dict[int, int]:
    """SURE or LIKELY for each such row, by its index. A row is sure only if it is labelled as a total."""
    figures = [
        [value if isinstance(value, float) else None for value in column.values]
        for column in columns
        if column.kind == "number"
    ]
    if not figures:
        return {}
    size = len(figures[0])
    labelled = {
        row: is_bare
        for row, is_bare in _labelled(columns, rules).items()
        if any(column[row] is not None for column in figures)
    }
    adding_up = _adding_up(figures, labelled)
    totals = {
        row: SURE if row in adding_up or (is_bare and row == size - 1 and row > 0) else LIKELY
        for row, is_bare in labelled.items()
    }
    for row in sorted({0, size - 1}):
        rounding = rules["tables"]["totals"]["rounding"]
        if totals.get(row) != SURE and _is_sum_of_the_rest(figures, row, totals.keys() - {row}, rounding):
            totals[row] = SURE if row in labelled else LIKELY
    return dict(sorted((_unlabelled_subtotals(columns, figures) | totals).items()))


def total_label(rules: Rules) -> re.Pattern[str]:
    return re.compile(r"^\W*(?:{0})(?![\w-])|\s(?:{0})\W*$".format(_words(rules)), re.IGNORECASE)


def _words(rules: Rules) -> str:
    return "|".join(re.escape(clean(word)) for word in rules["tables"]["totals"]["words"])


def _labelled(columns: list[Column], rules: Rules) -> dict[int, bool]:
    """The rows with a cell that begins or ends with a word for a total, and whether that is all of it."""
    label, bare = total_label(rules), re.compile(rf"\W*(?:{_words(rules)})\W*", re.IGNORECASE)
    rows: dict[int, bool] = {}
    for column in columns:
        texts = set(column.cells) if column.kind == "text" else column.untyped
        if found := {text for text in texts if len(text) <= _LONGEST_LABEL and label.search(text)}:
            for row in compress(count(), map(found.__contains__, column.cells)):
                rows[row] = rows.get(row, False) or bool(bare.fullmatch(column.cells[row]))
    return rows


def _adding_up(figures: list[list[float | None]], labelled: dict[int, bool]) -> set[int]:
    """The labelled rows in which half the figures or more are the sum of a run of rows just above."""
    found: set[int] = set()
    sums = [0.0] * len(figures)
    earlier: list[set[float]] = [{0.0} for _ in figures]  # the running sums so far
    for row in range(max(labelled, default=-1) + 1):
        if row in labelled:
            checks = [
                round(total - value, _DECIMALS) in before
                for column, total, before in zip(figures, sums, earlier, strict=True)
                if (value := column[row])
            ]
            if checks and 2 * sum(checks) >= len(checks):
                found.add(row)
                continue
        for number, column in enumerate(figures):
            sums[number] += column[row] or 0
            earlier[number].add(round(sums[number], _DECIMALS))
    return found


def _is_sum_of_the_rest(figures: Sequence[Figures], row: int, totals: set[int], rounding: float) -> bool:
    for column in figures:
        if value := column[row]:
            counted = [each for each in column if each]
            others = [each for at in totals if (each := column[at])]
            rest = sum(counted) - sum(others) - value
            if len(counted) - len(others) > 3 and abs(rest - value) <= rounding * abs(value):
                return True
    return False


def _unlabelled_subtotals(columns: list[Column], figures: Sequence[Figures]) -> dict[int, int]:
    """Rows without text, in a table that has some, that add up the rows since the last such row."""
    labels = [column.cells for column in columns if column.kind != "number"]
    if not labels or all(labels[0]):
        return {}
    found, start = {}, 0
    for row, cells in enumerate(zip(*labels, strict=True)):
        if not any(cells):
            sums = ((column[row], sum(filter(None, column[start:row]))) for column in figures)
            if row - start > 1 and any(
                value and not round(value - total, _DECIMALS) for value, total in sums
            ):
                found[row] = LIKELY
            start = row + 1
    return found
