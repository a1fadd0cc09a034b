"""The user's own patterns for what to leave out, in gitignore syntax."""

import os
import re
import unicodedata
from typing import Any, NamedTuple

from stages.common.errors import UsageError
from stages.common.text.decoding import decode_text

IGNORE_FILE = ".memoriseignore"


class Ignore(NamedTuple):
    prefix: str  # the folder that the patterns start from, as the beginning of a doc
    spec: Any


def ignore_file(prefix: str, folder: str) -> list[Ignore]:
    path = os.path.join(folder, IGNORE_FILE)
    if not os.path.isfile(path):
        return []
    with open(path, "rb") as file:
        return ignoring(prefix, decode_text(file.read()).splitlines(), path)


def ignoring(prefix: str, patterns: list[str], where: str) -> list[Ignore]:
    if not patterns:
        return []
    from pathspec import GitIgnoreSpec

    try:
        return [Ignore(prefix, GitIgnoreSpec.from_lines(unicodedata.normalize("NFC", p) for p in patterns))]
    except (ValueError, re.error) as error:
        raise UsageError(f"{where}: {error}. Expected a pattern in gitignore syntax.") from None


def is_ignored(ignores: list[Ignore], doc: str) -> bool:
    """As in git, the nearest file with a matching pattern decides."""
    for prefix, spec in reversed(ignores):
        ignored = spec.check_file(doc[len(prefix) :]).include
        if ignored is not None:
            return bool(ignored)
    return False
