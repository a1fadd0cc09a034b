"""The convert stage: a file's bytes to a Document. `rules/formats.yaml` names the reader of each format."""

from collections.abc import Callable, Sequence

from stages.convert.dispatch import read_into
from stages.convert.reading import Reading
from stages.document import Document
from stages.errors import UnreadableError
from stages.rulebook import Rules


def convert(
    data: bytes, hint: str, rules: Rules, keep: Callable[[bytes], str], passwords: Sequence[str] = ()
) -> Document:
    """Read one file, or raise UnreadableError. `keep` stores a member or a scan and returns its hash."""
    if not data:
        raise UnreadableError("The file is empty", "Nothing needs doing", "empty")
    reading = Reading(rules, keep, hint, passwords)
    read_into(data, reading)
    return reading.document
