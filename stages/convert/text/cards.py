"""Calendars and contacts (iCalendar and vCard): one item for each event or person."""

import re

from stages.convert.reading import Reading
from stages.convert.text.outline import Outline

_PROPERTY = re.compile(r'(?:[\w-]+\.)?([\w-]+)((?:;(?:"[^"]*+"|[^:"])*+)?):(.*)')
_MOMENT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z?))?")
_NAMES = {
    "DTSTART": "start",
    "DTEND": "end",
    "FN": "name",
    "N": "name parts",
    "ADR": "address",
    "RRULE": "repeats",
}
_BOOKKEEPING = frozenset({"VERSION", "PRODID", "CALSCALE", "UID", "DTSTAMP", "SEQUENCE", "TRANSP", "CLASS"})


def read(text: str, reading: Reading) -> bool:
    outline = Outline(reading)
    for line, unfolded in _unfold(text):
        found = _PROPERTY.fullmatch(unfolded)
        name, parameters, value = (found[1].upper(), found[2], found[3]) if found else ("", "", unfolded)
        if name in ("BEGIN", "END"):
            outline.close()
        elif value and name not in _BOOKKEEPING:
            outline.add(_NAMES.get(name, name.lower()), _readable(value, parameters), line, 0)
    outline.close()
    return True


def _unfold(text: str) -> list[tuple[int, str]]:
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if lines and line.startswith((" ", "\t")):
            lines[-1][1].append(line[1:])
        else:
            lines.append((number, [line]))
    return [(number, "".join(parts)) for number, parts in lines]


def _readable(value: str, parameters: str) -> str:
    if moment := _MOMENT.fullmatch(value):
        year, month, day, hour, minute, utc = moment.groups()
        value = f"{year}-{month}-{day}" + (f" {hour}:{minute}" if hour else "") + (" UTC" if utc else "")
    value = re.sub(r"(?<!\\);+", ", ", value.strip(";")).removeprefix("mailto:")
    value = re.sub(r"\\(.)", lambda escape: "\n" if escape[1] in "nN" else escape[1], value)
    named = re.search(r';(?:CN|TZID)="?([^;"]+)', parameters)
    return f"{value} ({named[1]})" if named else value
