"""The refusals that the office readers share."""

import re
from collections.abc import Iterable

from stages.common.errors import UnreadableError
from stages.convert.reading import Reading

AS_PDF = "Export the document as PDF, and digest that"
EQUATIONS = "Equations of MathType or the old Equation Editor"
RESAVE = "Open it in the program that made it, let that repair it, and save it again"


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(cause, RESAVE)


def report_unread(things: str, reading: Reading, remedy: str = AS_PDF) -> None:
    reading.problem(f"{things} were left out", remedy, "unsupported")


def report_unread_parts(names: Iterable[str], reading: Reading) -> None:
    """Report the parts of a package, or the streams of a compound file, that no reader takes."""
    listing = "\n".join(names)
    for things, pattern in reading.rules["office"]["unread"].items():
        if re.search(pattern, listing, re.IGNORECASE | re.MULTILINE):
            report_unread(things, reading, "If they say something that matters, add it as a text file")
