"""File names for notes: valid on Linux, macOS and Windows, and free of all that breaks a link."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from stages.common.codec import content_hash

Key = TypeVar("Key")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # reserved on Windows
_PUNCTUATION = " ._-"


def note_paths(folder: str, wanted: Mapping[Key, Sequence[str]], rules: Mapping[str, int]) -> dict[Key, str]:
    """A unique path for each note, from its folders and its name.

    Names that would clash, even just by case, each get a suffix that depends on no other note.
    """
    paths = {key: _path(folder, parts, rules) for key, parts in wanted.items()}
    uses = Counter(map(_folded, paths.values()))
    taken = set(uses)
    for key, path in paths.items():
        if uses[_folded(path)] > 1:
            mark = repr(key)
            while _folded(paths[key]) in taken:
                mark = content_hash(mark.encode())
                paths[key] = f"{path} {mark[:6]}"
            taken.add(_folded(paths[key]))
    return {key: f"{path}.md" for key, path in paths.items()}


def _path(folder: str, parts: Sequence[str], rules: Mapping[str, int]) -> str:
    *folders, name = (_safe(part, rules["name_bytes"]) for part in parts)
    folders = [f"{each}_" if each.lower().endswith(".md") else each for each in folders]  # not a note's name
    while folders and len("/".join((folder, *folders, name)).encode()) > rules["path_bytes"]:
        folders.pop()
    return "/".join((folder, *folders, name))


def _safe(name: str, most_bytes: int) -> str:
    letters = (
        letter if letter in _PUNCTUATION or _is_of_a_word(letter) else " "
        for letter in unicodedata.normalize("NFC", name)
        if unicodedata.category(letter) != "Cf" and letter not in "'’"
    )
    tidy = unicodedata.normalize("NFC", " ".join("".join(letters).split()).replace(" .", "."))
    short = tidy.lstrip(". ").encode()[:most_bytes].decode(errors="ignore").rstrip(". ")
    return f"_{short}" if not short or _DEVICES.match(short) else short


def _is_of_a_word(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] in "LM" or category == "Nd"


def _folded(path: str) -> str:
    return unicodedata.normalize("NFD", path.upper().casefold())
