"""From what a user types to a source, and from sources to their names."""

import contextlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from memorise.store.files import StrPath, path_to_text, text_to_path
from memorise.store.settings import Source

_WILDCARD = re.compile(r"[*?\[]")


def parse_source(written: StrPath) -> Source:
    """A name that exists is taken as it is, even if it looks like a glob."""
    path = os.path.abspath(os.path.expanduser(written))
    if os.path.isdir(path):
        return _source(path)
    parts = PurePath(path).parts
    for count, part in enumerate(parts):
        if _WILDCARD.search(part) and not os.path.lexists(os.path.join(*parts[: count + 1])):
            return _source(os.path.join(*parts[:count]), glob="/".join(parts[count:]))
    return _source(os.path.dirname(path), file=os.path.basename(path))


def _source(folder: str, file: str = "", glob: str = "") -> Source:
    folder = real_folder(folder)
    file = file and os.path.basename(as_spelt(os.path.join(folder, file)))
    return Source(path_to_text(folder), path_to_text(file), path_to_text(glob), os.path.ismount(folder))


def real_folder(path: str) -> str:
    """The one path by which a folder is known, however it was reached."""
    return as_spelt(os.path.realpath(path))


def as_spelt(path: str) -> str:
    """An absolute path as the disk spells it, where the disk takes any letter case or form of accent."""
    spelt, *names = PurePath(path).parts
    for name in names:
        others = {name.swapcase(), *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))} - {name}
        if os.path.lexists(os.path.join(spelt, name)) and any(
            os.path.lexists(os.path.join(spelt, other)) for other in others
        ):
            with contextlib.suppress(OSError):  # a folder may be entered and yet not listed
                if name not in (listed := os.listdir(spelt)):
                    name = next((other for other in listed if _folded(other) == _folded(name)), name)
        spelt = os.path.join(spelt, name)
    return spelt


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def is_present(source: Source) -> bool:
    folder = text_to_path(source.folder)
    if source.mounted and not os.path.ismount(folder) and os.path.isdir(folder) and not os.listdir(folder):
        return False
    return os.path.exists(text_to_path(source.path)) if source.file else os.path.isdir(folder)


def refreshed(known: Source | None, found: Source) -> Source:
    """Keep the known description of a missing source: its path no longer shows what kind it was."""
    if known and (not is_present(found) or (known.folder == found.folder and not is_present(known))):
        return known
    return found


def source_names(folders: Iterable[str]) -> dict[str, str]:
    """Each folder's name, lengthened with its parents where two would be equal."""
    parts = {folder: PurePath(folder).parts for folder in folders}
    lengths = dict.fromkeys(parts, 1)
    while True:
        names = {
            folder: "/".join(part.strip("/\\:") for part in parts[folder][-length:]).strip("/") or "root"
            for folder, length in lengths.items()
        }
        counts = Counter(names.values())
        clashing = [f for f, name in names.items() if counts[name] > 1 and lengths[f] < len(parts[f])]
        if not clashing:
            return names
        for folder in clashing:
            lengths[folder] += 1
