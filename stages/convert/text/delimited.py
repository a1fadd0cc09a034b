"""CSV and its kin, with any separator, and with titles or remarks around the table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from stages.common.document import HUGE_BYTES, Block, PackedBlocks, Span
from stages.convert.reading import Reading

_SEPARATORS = "\t;|,"  # of two that fit equally, the earlier is less likely to be part of the values
_SAMPLE_ROWS = 100
_TITLE_ROWS = 8
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_MARKUP = re.compile(r"^(?:```|\.\. |[ |:]*-{3,}[ :]*\||={4}|[-*] )", re.MULTILINE)
_NUMBER = re.compile(r"[-+(]?[$€£]? ?\d[\d.,/: -]*[%)]?")
_YEAR = re.compile(r"(?:19|20)\d\d")

Row = tuple[int, list[str]]  # its line and its cells


class _Shape(NamedTuple):
    share: float  # the share of `rows` that have as many cells as the header
    width: int
    separator: str
    rows: list[Row]  # from the header on


def read(text: str, reading: Reading) -> bool:
    csv.field_size_limit(2**31 - 1)
    expected = reading.hint == "table"
    if declared := _DECLARED.match(text):
        text, separators, expected = text[declared.end() - 1 :], declared[1].strip('"') or ",", True
    else:
        separators = _SEPARATORS if expected else _frequent_separators(text)
    sample = text[: 1 << 16]
    shapes = [shape for separator in separators if (shape := _shape(sample, separator))]
    shapes = [shape for shape in shapes if _is_table(shape, sample, expected)]
    if shapes:
        shape = max(shapes, key=lambda shape: (round(shape.share * len(shape.rows)), shape.separator != ","))
    elif expected and _is_one_column(sample):
        shape = _Shape(1, 1, "\0", list(islice(_rows(sample, "\0"), 2)))
    else:
        return False
    _add_rows(text, shape, reading)
    return True


def _frequent_separators(text: str) -> str:
    """The separators worth trying. This quick check saves parsing nearly all prose as a table."""
    lines = [line for line in text[:4096].split("\n", 40)[:40] if line.strip()]
    head = "\n".join(lines)
    return "".join(
        separator
        for separator in _SEPARATORS
        if head.count(separator) * 2 >= len(lines)
        and sum(separator in line for line in lines) * 2 >= len(lines)
    )


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty. A stray quote spoils only its own line."""
    lines = io.StringIO(text.replace("\0", "")).readlines()
    done = 0  # lines
    while done < len(lines):
        first, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = list(map(str.strip, cells))
                if any(cells):
                    yield done + 1, cells
                done = first + reader.line_num
        except csv.Error:
            cells = next(csv.reader([lines[done].rstrip()], delimiter=separator, skipinitialspace=True), [])
            done += 1
            if any(cells):
                yield done, [cell.strip() for cell in cells]


def _shape(sample: str, separator: str) -> _Shape | None:
    rows = list(islice(_rows(sample, separator), _SAMPLE_ROWS))
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    if not widths:
        return None
    width = max(widths, key=lambda width: (widths[width], width))
    # A spreadsheet pads its title rows to the width of the table, so only filled cells are counted.
    filled = [sum(map(bool, cells)) for _, cells in rows]
    enough = max(min(2, max(filled)), min(max(filled), width) // 2 + (max(filled) > 2))
    start = next(index for index, count in enumerate(filled) if count >= enough)
    rows = rows[start if start <= _TITLE_ROWS else 0 :]
    return _Shape(sum(len(cells) == width for _, cells in rows) / len(rows), width, separator, rows)


def _is_table(shape: _Shape, sample: str, expected: bool) -> bool:
    """Whether this is a table. Unless its extension says so, it must be regular and have column names."""
    if expected:
        is_ragged_table = sum(len(cells) > 1 for _, cells in shape.rows) > 0.6 * len(shape.rows)
        return is_ragged_table and (shape.share > 0.9 or not _MARKUP.search(sample))
    names = shape.rows[0][1]
    spaced = sample.count(shape.separator + " ") * 2 > sample.count(shape.separator)
    return (
        shape.share >= 0.8
        and shape.rows[0][0] <= _TITLE_ROWS
        and len(shape.rows) * shape.width >= (15 if spaced else 6)
        and len(shape.rows) > 1
        and len(names) == shape.width
        and sum(bool(cells[0]) for _, cells in shape.rows) > 0.6 * len(shape.rows)  # or it is indented text
        and not names[0].endswith(":")
        and sum(map(bool, names)) >= max(2, shape.width - 1)
        and all(len(name.split()) <= (3 if spaced else 6) for name in names)
        and (shape.width > 2 or not any(name[0].isdigit() for name in names))
        and not _MARKUP.search(sample)
    )


def _is_one_column(sample: str) -> bool:
    lines = sample.strip().split("\n")
    return (
        len(lines) > 1 and len(sample) < 60 * len(lines) and not (sample[0] == "#" or _MARKUP.search(sample))
    )


def _add_rows(text: str, shape: _Shape, reading: Reading) -> None:
    table = reading.new_table()
    if len(text) >= HUGE_BYTES and not reading.blocks:
        reading.blocks = reading.document.blocks = PackedBlocks()
    add = reading.blocks.append
    first_line = shape.rows[0][0]
    has_header = _names_columns(shape.rows[0][1])
    for line, cells in _rows(text, shape.separator):
        while not cells[-1]:
            cells.pop()
        if line < first_line:
            title = (
                " ".join(filter(None, cells)) if shape.separator != "," else ", ".join(filter(None, cells))
            )
            add(Block(spans=[Span(title)], line=line))
        else:
            header = has_header and line == first_line
            spans = [[Span(cell)] for cell in cells]
            add(Block("row", cells=spans, table=table, header=header, line=line))


def _names_columns(cells: list[str]) -> bool:
    return not any(_NUMBER.fullmatch(cell) and not _YEAR.match(cell) for cell in cells[:1]) and (
        sum(bool(_NUMBER.fullmatch(cell)) and not _YEAR.match(cell) for cell in cells) * 4 < len(cells)
    )
