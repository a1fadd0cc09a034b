"""Replacing a file that somebody else may be writing, without destroying what they wrote.

The file that was there is never unlinked. It is displaced to a name that records what it should hold, so
that any later command can see whether more was written to it, and carry that over.
"""

import contextlib
import ctypes
import os
import shutil
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from stages.common.codec import content_hash

_SUFFIX = ".swap"
_AT_CWD, _EXCHANGE = -100, 2  # Linux's AT_FDCWD; its RENAME_EXCHANGE, which is macOS's RENAME_SWAP too


class Leftover(NamedTuple):
    """A displaced file, or one that was staged and never put in place."""

    path: Path
    tag: str  # tells which file it belongs to
    expected: str  # the hash of what was to be displaced
    staged: str  # the hash of what was to replace it

    def expecting(self, content: str, folder: Path) -> Path:
        """The path in `folder` whose name records that this file should hold `content`."""
        return _name(folder, self.tag, content, "")


def tag_of(name: str) -> str:
    return content_hash(name.encode())[:12]


def leftovers(folder: Path) -> list[Leftover]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    fields = {name: name[1:].split("-") for name in names if name[0] == "." and name.endswith(_SUFFIX)}
    return [Leftover(folder / name, *parts[:3]) for name, parts in fields.items() if len(parts) == 4]


def unfinished(path: Path, tag: str) -> Path:
    """Where the new content stands while it is being written."""
    return path.with_name(f".{tag}.partial")


def create(path: Path, tag: str, data: bytes) -> bool:
    """Write a new file. False if somebody else has just done so."""
    staged = _stage(path, tag, data, None)
    try:
        os.link(staged, path)
    except FileExistsError:
        return False
    except OSError:  # a file system without hard links
        if path.exists():
            return False
        os.replace(staged, path)
    finally:
        staged.unlink(missing_ok=True)
    return True


def replace(path: Path, tag: str, expected: bytes, data: bytes | None) -> None:
    """Put `data` in the file's place in one step, or with None take the file away."""
    displaced = _name(path.parent, tag, content_hash(expected), "")
    if data is None:
        os.replace(path, displaced)
        return
    staged = _name(path.parent, tag, content_hash(expected), content_hash(data))
    os.replace(_stage(path, tag, data, path.stat()), staged)
    exchange = _exchange()
    if exchange and exchange(os.fsencode(staged), os.fsencode(path)) == 0:
        return
    try:
        os.link(path, displaced)
    except OSError:
        displaced.write_bytes(path.read_bytes())
    os.replace(staged, path)


def flush(folder: Path) -> None:
    """Make the folder's names survive a power cut, where the system allows it."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _name(folder: Path, tag: str, expected: str, staged: str) -> Path:
    return folder / f".{tag}-{expected}-{staged}-{os.urandom(4).hex()}{_SUFFIX}"


def _stage(path: Path, tag: str, data: bytes, like: os.stat_result | None) -> Path:
    staged = unfinished(path, tag)
    staged.unlink(missing_ok=True)
    with open(staged, "xb", opener=partial(os.open, mode=0o600 if like else 0o666)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.chown(staged, like.st_uid, like.st_gid)
        shutil.copystat(path, staged)  # the mode, and on Linux access lists and other attributes
        os.utime(staged)
    return staged


@cache
def _exchange() -> Callable[[bytes, bytes], int] | None:
    """The system call that swaps two names at once. It gives 0, or fails on a file system without it."""
    library = None if sys.platform == "win32" else ctypes.CDLL(None)
    if linux := getattr(library, "renameat2", None):
        return lambda first, second: int(linux(_AT_CWD, first, _AT_CWD, second, _EXCHANGE))
    if macos := getattr(library, "renamex_np", None):
        return lambda first, second: int(macos(first, second, _EXCHANGE))
    return None
