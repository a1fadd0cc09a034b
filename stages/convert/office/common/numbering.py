"""The numbers of list items."""

import unicodedata
from collections.abc import Container

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip


def spell(number: int, style: str, in_digits: bool = False) -> str:
    """A number in one of the styles "a", "A", "i", "I", "01" and a script's digit one; else in digits."""
    if len(style) == 1 and unicodedata.decimal(style, 0) == 1 and number >= 0:
        return "".join(chr(ord(style) - 1 + int(digit)) for digit in str(number))
    if style == "01":
        return f"{number:02}"
    if in_digits or style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    text = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        text += letters * count
    return text.upper() if style == "I" else text


class Counters:
    """How far one list has got at each level."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def advance(self, level: int, start: int = 1, running_on: Container[int] = ()) -> int:
        """Count an item, which restarts the levels below it, except those `running_on`."""
        count = self._counts.get(level, start - 1) + 1
        self.restart(level, running_on)
        self._counts[level] = count
        return count

    def current(self, level: int, start: int = 1) -> int:
        return self._counts.setdefault(level, start)

    def restart(self, level: int, running_on: Container[int] = ()) -> None:
        self._counts = {at: count for at, count in self._counts.items() if at < level or at in running_on}
