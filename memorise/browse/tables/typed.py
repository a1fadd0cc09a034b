"""A table with its cells typed, and all that a reply must say about how they were read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress, count, zip_longest

from msgspec import Struct

from memorise.browse.opened import shortened
from memorise.browse.tables.columns import Column, Kind, type_columns
from memorise.browse.tables.engine import quoted
from memorise.browse.tables.grids import Grid, cell_text, place_of
from memorise.browse.tables.totals import LIKELY, SURE, find_totals
from stages.common.document import Block
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules

SPELLINGS = {"number": "the decimal sign", "date": "the order of day and month"}  # what may go two ways
_EXAMPLE = 40  # characters
_FEW_AFTER = 3  # with so many times more rows above a total, those below it are probably of something else


class ColumnFacts(Struct):
    name: str
    type: Kind
    unit: str
    decimals: int  # the most that any of its numbers has
    guess: str  # how an ambiguous cell was read, if there is one
    warnings: list[str]


class Facts(Struct):
    columns: list[ColumnFacts]
    unit: str
    extras: list[str]  # the columns beside the document's own, which a query has only if it names them
    rows: int  # without those that are left out
    left_out: int
    left_out_examples: str
    warnings: list[str]


class TypedTable:
    def __init__(self, grid: Grid, rules: Rules) -> None:
        self._unit, grid = grid.unit(rules), grid.unfolded(rules)
        self._rows, self._shown = grid.body(), rules["tables"]["query"]["examples"]
        cells = zip_longest(*(row.cells for row in self._rows), fillvalue=[])
        texts = [list(map(cell_text, column)) for column in cells]
        texts += [[""] * len(self._rows)] * (len(grid.header) - len(texts))
        self._columns = dict(zip(grid.column_names(len(texts)), type_columns(texts, rules), strict=True))
        columns = list(self._columns.values())
        for at, stored in _stored_numbers(self._rows).items():
            columns[at].take_stored(stored)
        self._totals = find_totals(columns, rules)  # a doubted figure still helps to find its total
        for column in columns:
            column.withhold_doubted()
        self._is_shifted = not grid.header and any(
            row.sheet and len(row.cells) < len(texts) for row in self._rows
        )

    def facts(self) -> Facts:
        sure, likely = ([row for row, how in self._totals.items() if how == each] for each in (SURE, LIKELY))
        warnings = []
        if likely:
            warnings.append(
                f"{counted(len(likely), 'row')} that may hold totals, and still counted: "
                f"{self._examples(likely, self._label)}. To leave out, add WHERE NOT _total."
            )
        if len(sure) == 1 and 0 < len(after := range(sure[0] + 1, len(self._rows))) < sure[0] / _FEW_AFTER:
            warnings.append(
                f"{counted(len(after), 'row')} below the total, and still counted: "
                f"{self._examples(after, self._label)}. To leave out, add WHERE _row <= {sure[0]}."
            )
        if self._is_shifted:
            warnings.append("The sheet is so sparse that empty cells were not kept: columns may not line up.")
        columns = [
            ColumnFacts(
                name,
                column.kind,
                column.unit,
                _decimals(column),
                _guess(column),
                list(self._warnings(name, column)),
            )
            for name, column in self._columns.items()
        ]
        rows, examples = len(self._rows) - len(sure), self._examples(sure, self._label)
        return Facts(columns, self._unit, list(self._extras()), rows, len(sure), examples, warnings)

    def image(self) -> bytes:
        """An SQLite database whose table `cells` has the columns, the extras and `_left_out`."""
        import sqlite3

        # REAL for whole numbers too, so that 1 / 2 is not 0.
        stored = {
            name: ("REAL" if column.kind == "number" else "TEXT", column.values)
            for name, column in self._columns.items()
        }
        left_out = (int(self._totals.get(row) == SURE) for row in range(len(self._rows)))
        # First, since every query reads it, and SQLite walks a row from its start.
        fields = {"_left_out": ("INTEGER", left_out), **stored, **self._extras()}
        database = sqlite3.connect(":memory:")
        try:
            declared = ", ".join(f"{quoted(name)} {kind}" for name, (kind, _) in fields.items())
            database.execute(f"CREATE TABLE cells ({declared})")
            rows = zip(*(values for _, values in fields.values()), strict=True)
            database.executemany(f"INSERT INTO cells VALUES ({', '.join('?' * len(fields))})", rows)
            database.commit()
            return database.serialize()
        except sqlite3.OperationalError as error:
            raise MemoriseError(
                f"A table of {len(self._columns):,} columns cannot be queried (SQLite: {error}). "
                "Use `memorise recall` or `memorise read` for it."
            ) from None
        finally:
            database.close()

    def _extras(self) -> dict[str, tuple[str, Iterable[object]]]:
        indexes = range(len(self._rows))
        extras: dict[str, tuple[str, Iterable[object]]] = {
            "_row": ("INTEGER", range(1, len(indexes) + 1)),
            "_place": ("TEXT", map(self._place, indexes)),
            "_total": ("INTEGER", (int(row in self._totals) for row in indexes)),
        }
        for name, column in self._columns.items():
            flagged = column.untyped or column.guessed or column.contrary or column.marked
            if flagged or column.units or column.doubted:
                extras[f"{name}:text"] = "TEXT", column.cells
            if column.units:
                extras[f"{name}:unit"] = "TEXT", map(column.units.get, column.cells)
        return extras

    def _warnings(self, name: str, column: Column) -> Iterable[str]:
        written = f'"{name}:text" has the cells as written.'

        def cells(texts: Collection[str]) -> tuple[str, str]:
            rows = list(compress(count(), map(texts.__contains__, column.cells)))
            return counted(len(rows), "cell"), self._examples(rows, column.cells.__getitem__)

        if column.untyped:
            many, examples = cells(column.untyped)
            yield f"{many} not read as a {column.kind}, so NULL and in no sum: {examples}. {written}"
        if column.units:
            units = Counter(filter(lambda unit: unit is not None, map(column.units.get, column.cells)))
            listed = ", ".join(f"{unit or 'none'} ({times:,})" for unit, times in units.most_common())
            yield f'mixed units, which a sum adds as if they were one: {listed}. GROUP BY "{name}:unit".'
        if column.contrary:
            many, examples = cells(column.contrary)
            yield f"{many} read with {SPELLINGS[column.kind]} unlike the rest: {examples}. {written}"
        if column.marked:
            many, examples = cells(column.marked)
            yield f"{many} read without a note's mark or struck-out text: {examples}. {written}"
        if column.doubted:
            many, examples = cells(column.doubted)
            yield f"{many} that OCR may have misread, so NULL and in no sum: {examples}. {written}"

    def _examples(self, rows: Sequence[int], text_of: Callable[[int], str]) -> str:
        shown = [f"'{shortened(text_of(row), _EXAMPLE)}' ({self._place(row)})" for row in rows[: self._shown]]
        return ", ".join(shown) + f" and {len(rows) - len(shown):,} more" * (len(rows) > len(shown))

    def _label(self, row: int) -> str:
        cells = [column.cells[row] for column in self._columns.values()]
        return next((cell for cell in cells if any(map(str.isalpha, cell))), "") or " | ".join(
            filter(None, cells)
        )

    def _place(self, row: int) -> str:
        return place_of(self._rows[row]) or f"row {row + 1}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _decimals(column: Column) -> int:
    most = 0
    for value in set(column.values):
        while isinstance(value, float) and not value.is_integer() and round(value, most) != value:
            most += 1
    return most


def _guess(column: Column) -> str:
    if not column.guessed:
        return ""
    row = next(compress(count(), map(column.guessed.__contains__, column.cells)))
    cell, value = column.cells[row], column.values[row]
    other = next(each for each in column.readings[cell][:2] if each != value)
    value, other = (f"{each:.15g}" if isinstance(each, float) else each for each in (value, other))
    return f"{cell} was read as {value}, not {other}"


def _stored_numbers(rows: list[Block]) -> dict[int, dict[int, float]]:
    """By column and row."""
    found: dict[int, dict[int, float]] = {}
    for row, block in enumerate(rows):
        for column, value in block.stored:
            found.setdefault(column, {})[row] = value
    return found
