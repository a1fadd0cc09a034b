"""The sign of a number that a spreadsheet shows only by its colour."""

import re

_SIGN = re.compile(r"[-−–(<▼▽▲△↓]|\b[CD]R\b", re.IGNORECASE)


def with_sign(shown: str, value: str) -> str:
    """A cell's text, with a minus if its stored `value` is negative and the text does not show that."""
    is_hidden = value.startswith("-") and re.search("[1-9]", shown) and not _SIGN.search(shown)
    return f"-{shown.lstrip()}" if is_hidden else shown
