"""Writing into a user's folder. A marker file lists what memorise wrote there, and with which content.

So nothing else is ever overwritten, and the output is not digested again by accident.
"""

import contextlib
import json
import os
from collections.abc import Callable, Iterable

from memorise.store.files import StrPath, is_within, remove, text_to_path, write_atomically
from stages.common.codec import FORMAT, content_hash
from stages.common.errors import NewerFormatError

MARKER = ".memorise-output"
_HEADER = json.dumps({"format": FORMAT}) + "\n"
_SHARED = 0o666  # less the umask, like any file that its user makes


def write_outputs(
    folder: StrPath, files: Iterable[tuple[str, bytes]], *, stale: Callable[[str], bool] | None = None
) -> list[str]:
    """Write (relative path, content) pairs, and return the paths refused because another's file is there.

    A file that was edited since counts as another's. Earlier output that is not among `files` is deleted
    if `stale` holds for its path.
    """
    os.makedirs(folder, exist_ok=True)
    root = os.path.realpath(folder)
    marker = os.path.join(root, MARKER)
    earlier = written_in(root)
    written, refused = {}, []
    _write_marker(marker, earlier)
    with open(marker, "a", encoding="ascii", buffering=1) as journal:
        for name, data in files:
            path, new = _inside(root, name), content_hash(data)
            found = _hash_at(path)
            if found is not None and found != new and found not in earlier.get(name, ()):
                refused.append(name)
                continue
            journal.write(json.dumps([name, new]) + "\n")  # before the file, so a killed run still owns it
            if found != new:
                _make_folders(os.path.dirname(path))
                write_atomically(path, data, mode=_SHARED)
            written[name] = {new}
    if stale:
        for name in filter(stale, earlier.keys() - written.keys()):
            _delete(root, name, earlier.pop(name))
    _write_marker(marker, earlier | written)
    return refused


def written_in(folder: str) -> dict[str, set[str]]:
    """Relative path -> the hashes of what memorise wrote there."""
    marker = os.path.join(folder, MARKER)
    files: dict[str, set[str]] = {}
    with contextlib.suppress(FileNotFoundError), open(marker, "rb") as lines:
        for line in lines:
            with contextlib.suppress(ValueError):
                match json.loads(line):
                    case {"format": int(version)} if version > FORMAT:
                        raise NewerFormatError(f"{marker} comes from a later memorise. Upgrade memorise.")
                    case [str(name), str(content)]:
                        files.setdefault(name, set()).add(content)
    return files


def _write_marker(marker: str, files: dict[str, set[str]]) -> None:
    lines = [json.dumps([name, content]) + "\n" for name in sorted(files) for content in sorted(files[name])]
    write_atomically(marker, "".join([_HEADER, *lines]).encode(), mode=_SHARED)


def _make_folders(folder: str) -> None:
    """From the top down, since `os.makedirs` recurses, and overflows the stack in a very deep folder."""
    missing = []
    while not os.path.isdir(folder):
        missing.append(folder)
        folder = os.path.dirname(folder)
    for path in reversed(missing):
        os.makedirs(path, exist_ok=True)


def _inside(root: str, name: str) -> str:
    """The path for a name, or the root itself, which is never writable, if a link or `..` leads out."""
    path = os.path.join(root, *text_to_path(name).split("/"))
    return path if is_within(os.path.realpath(path), root) else root


def _hash_at(path: str) -> str | None:
    """The hash of the file at `path`; None if there is none; "" if a non-file is in the way."""
    if os.path.isfile(path) and not os.path.islink(path):
        with open(path, "rb") as file:
            return content_hash(file.read())
    above = path
    while not os.path.lexists(above):
        above = os.path.dirname(above)
    return None if above != path and os.path.isdir(above) else ""


def _delete(root: str, name: str, ours: set[str]) -> None:
    path = _inside(root, name)
    if _hash_at(path) in ours:
        remove(path)
        with contextlib.suppress(OSError):  # stops at the first folder that still holds something
            while (path := os.path.dirname(path)) != root:
                os.rmdir(path)
