"""What marks a file or folder as no document to read now: the system's flags, and the signs of a package."""

import os
import re
from collections.abc import Iterable
from fnmatch import translate
from functools import cache

from stages.common.errors import UsageError
from stages.common.rulebook import Rules

# Whether a stat has any flags to look at. Linux has none.
HAS_FLAGS = hasattr(os.stat_result, "st_flags") or hasattr(os.stat_result, "st_file_attributes")
_UF_HIDDEN, _SF_DATALESS = 0x8000, 0x40000000  # macOS
_HIDDEN, _OFFLINE, _RECALL_ON_OPEN, _RECALL_ON_DATA_ACCESS = 0x2, 0x1000, 0x40000, 0x400000  # Windows
_STUB = ".icloud"


def is_hidden(status: os.stat_result) -> bool:
    return _has(status, _UF_HIDDEN, _HIDDEN)


def is_evicted(status: os.stat_result) -> bool:
    """Whether only a cloud holds the file's bytes, so that opening it would download them."""
    return _has(status, _SF_DATALESS, _OFFLINE | _RECALL_ON_OPEN | _RECALL_ON_DATA_ACCESS)


def stub_of(path: str) -> str:
    """What iCloud leaves in place of an evicted file, before macOS 14."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}{_STUB}")


def stubbed(names: Iterable[str]) -> dict[str, str]:
    """The stubs among these names, each with the name that it stands for."""
    return {name: name[1 : -len(_STUB)] for name in names if name[0] == "." and name[2:].endswith(_STUB)}


def package_kind(name: str, holds: Iterable[str], beside: Iterable[str], rules: Rules) -> str:
    """The folder's kind in rules/sources.yaml, such as "build folders", or "" for any other folder."""
    names = {"named": [name], "holds": holds, "beside": beside}
    for kind, sign in _signs(rules):
        if all(any(map(pattern.match, names[key])) for key, pattern in sign):
            return kind
    return ""


def _has(status: os.stat_result, flags: int, attributes: int) -> bool:
    return bool(
        getattr(status, "st_flags", 0) & flags or getattr(status, "st_file_attributes", 0) & attributes
    )


@cache
def _signs(rules: Rules) -> list[tuple[str, list[tuple[str, re.Pattern[str]]]]]:
    """Each sign's conditions, the cheapest first."""
    order, signs = ("named", "holds", "beside"), []
    for kind, listed in rules["sources"]["kinds"].items():
        for sign in listed:
            if not sign or not all(key in order and isinstance(sign[key], list) for key in sign):
                raise UsageError(
                    f"rules.sources.kinds.{kind}: expected lists under {', '.join(order)}, not {sign!r}"
                )
            signs.append((kind, [(key, _any_of(sign[key])) for key in order if key in sign]))
    return signs


def _any_of(patterns: list[object]) -> re.Pattern[str]:
    return re.compile("|".join(translate(str(pattern)) for pattern in patterns) or "(?!)", re.IGNORECASE)
