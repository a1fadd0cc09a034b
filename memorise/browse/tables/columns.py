"""Deciding whether a column holds numbers, dates or text, and giving its cells their values."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from memorise.browse.tables.days import is_season, read_date
from memorise.browse.tables.figures import Number, NumberReader
from stages.common.rulebook import Rules

Kind = Literal["number", "date", "text"]
Value = float | str | None
DOUBT = "[?]"  # OCR's mark after a figure that it may have misread
_STRUCK = re.compile(r"~~.*?~~")
# A note's mark, though 10^6 is a power.
_NOTE_MARK = re.compile(r"(?<=\S)(?: ?(?:(?<!\b10)\^\(?[\w,]{1,5}\)?|\[\w{1,3}\]|[*†‡]{1,3})){1,3}$")
_MARKED = re.compile(r"[~^*†‡\[]")
_SAMPLE = 300  # distinct cells, which spare a long column of text the reading of them all


@dataclass
class Column:
    """Cells are keyed by their text, so that each spelling is read once."""

    cells: Sequence[str]
    kind: Kind = "text"
    # For each cell that was typed: its value with a decimal point or the day first, and the other way.
    readings: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    values: list[Value] = field(default_factory=list)
    untyped: set[str] = field(default_factory=set)
    guessed: set[str] = field(default_factory=set)  # cells that could be read the other way
    contrary: set[str] = field(default_factory=set)  # cells that had to be, unlike most
    marked: set[str] = field(default_factory=set)  # cells read without a note's mark or struck-out text
    doubted: set[str] = field(default_factory=set)
    units: dict[str, str] = field(default_factory=dict)  # of each cell, if they differ
    unit: str = ""

    def demands(self) -> Counter[int]:
        """For each of the two ways, how many spellings can be read in no other."""
        return Counter(int(each[0] in (None, "")) for each in self.readings.values() if _is_one_way(each))

    def take_stored(self, stored: Mapping[int, float]) -> None:
        """Put a sheet's own numbers, by row, in place of those that were read from what it shows."""
        settled = set()
        for row, value in stored.items() if self.kind == "number" else ():
            reading = self.readings.get(self.cells[row])
            if isinstance(reading, Number) and (exact := _as_shown(value, reading)) is not None:
                self.values[row] = exact
                settled.add(row)
        if settled:
            unsettled = {cell for row, cell in enumerate(self.cells) if row not in settled}
            self.guessed &= unsettled
            self.contrary &= unsettled

    def withhold_doubted(self) -> None:
        """A figure that OCR may have misread must not go into a sum."""
        self.doubted = {cell for cell in self.readings if DOUBT in cell}
        if self.doubted:
            pairs = zip(self.cells, self.values, strict=True)
            self.values = [None if cell in self.doubted else value for cell, value in pairs]
            for others in (self.guessed, self.contrary, self.marked):
                others.difference_update(self.doubted)


def _as_shown(value: float, shown: Number) -> float | None:
    """The value on the scale of its cell, which may be per cent, thousands or millions."""
    for scaled in [value * 100] * (shown.unit == "%") + [value, value / 1e3, value / 1e6, value / 1e9]:
        if any(each is not None and abs(scaled - each) <= max(1, abs(each)) / 2 for each in shown[:2]):
            return float(f"{scaled:.15g}")
    return None


def type_columns(texts: Sequence[Sequence[str]], rules: Rules) -> list[Column]:
    numbers = NumberReader(rules)
    columns = [_read(cells, numbers, rules) for cells in texts]
    demanded = [column.demands() for column in columns]
    usual = {"number": int(rules["tables"]["decimal_comma"]), "date": int(not rules["entities"]["day_first"])}
    for column, own in zip(columns, demanded, strict=True):
        if column.kind == "text":
            column.values = [cell or None for cell in column.cells]
            continue
        ways = set(own) or {
            way
            for other, each in zip(columns, demanded, strict=True)
            if other.kind == column.kind
            for way in each
        }
        way = min(ways) if len(ways) == 1 else usual[column.kind]
        if len(own) > 1:
            way = 1 - way if own[1 - way] > own[way] else way
            column.contrary = {cell for cell, each in column.readings.items() if each[way] in (None, "")}
        # Other columns are believed in silence only when they agree with the usual way.
        _settle(column, way, is_sure=len(ways) == 1 and (bool(own) or way == usual[column.kind]))
        if column.kind == "number":
            _add_units(column, numbers)
    return columns


def _is_one_way(reading: Sequence[Any]) -> bool:
    return reading[0] in (None, "") or reading[1] in (None, "")


def _read(cells: Sequence[str], numbers: NumberReader, rules: Rules) -> Column:
    settings = rules["tables"]
    nothing, unknown = set(settings["nothing"]), set(settings["unknown"])
    counts = Counter(cells)
    blank = {cell for cell in counts if len(cell) < 8 and (cell in nothing or cell.strip("$€£% ") in nothing)}
    entries = [cell for cell in counts if cell not in blank and cell.lower() not in unknown]
    least = settings["typed_share"] * sum(map(counts.__getitem__, entries))
    sample = entries[:: len(entries) // _SAMPLE + 1]
    readers: dict[Kind, Callable[[str], Any]] = {"number": numbers.read, "date": read_date}
    for kind, read in readers.items():
        if not any(read(_unmarked(cell)) for cell in sample):
            continue
        readings = {cell: reading for cell in entries if (reading := read(_unmarked(cell)))}
        if sum(map(counts.__getitem__, readings)) <= least:
            continue
        if all(map(is_season, readings)) or (
            kind == "number" and any(r.is_identifier for r in readings.values())
        ):
            break
        marked = {
            cell for cell in filter(_MARKED.search, readings) if _unmarked(cell) != cell.replace(DOUBT, "")
        }
        return Column(cells, kind, readings, untyped=counts.keys() - readings.keys() - blank, marked=marked)
    return Column(cells)


def _unmarked(cell: str) -> str:
    if not _MARKED.search(cell) or len(cell) > 200:
        return cell
    return _NOTE_MARK.sub("", _STRUCK.sub("", cell.replace(DOUBT, "")).strip())


def _settle(column: Column, way: int, is_sure: bool) -> None:
    values = {
        cell: reading[1 - way] if reading[way] in (None, "") else reading[way]
        for cell, reading in column.readings.items()
    }
    column.values = list(map(values.get, column.cells))
    if not is_sure:
        column.guessed = {
            cell for cell, each in column.readings.items() if each[0] != each[1] and not _is_one_way(each)
        }


def _add_units(column: Column, numbers: NumberReader) -> None:
    """A bare number shares its column's currency or measure: accounts print "$" in the first row alone."""
    units = {cell: each.unit for cell, each in column.readings.items() if isinstance(each, Number)}
    spellings = {numbers.same_unit(unit): unit for unit in sorted(set(units.values()), reverse=True)}
    if len(spellings.keys() - {""}) > 1 or spellings.keys() == {"", "%"}:
        column.units = {cell: spellings[numbers.same_unit(unit)] for cell, unit in units.items()}
    else:
        column.unit = max(spellings.values())
