"""libarchive, the system library that unpacks rar and the rarer kinds of 7z and zip."""

import os
import sys
from typing import Any

from stages.common.programs import Probe

PURPOSE = "opening rar archives, 7z with BCJ2 and zip with AES"
INSTALL = (
    "apt install libarchive13 (Debian, Ubuntu), brew install libarchive (macOS), "
    "or on Windows set LIBARCHIVE to the path of archive.dll"
)

_NAMES = ("libarchive.so.13", "libarchive.13.dylib", "archive.dll", "libarchive-13.dll")
_FOLDERS = (
    "/opt/homebrew/opt/libarchive/lib",
    "/usr/local/opt/libarchive/lib",
    "/usr/local/lib",
    "/usr/lib64",
    "/usr/lib",
)


def find() -> str | None:
    """`ctypes.util.find_library` would start a process, so the usual places are looked at instead."""
    if chosen := os.environ.get("LIBARCHIVE"):
        return chosen if os.path.isfile(chosen) else None
    folders = [
        *os.environ.get("PATH" if os.name == "nt" else "LD_LIBRARY_PATH", "").split(os.pathsep),
        os.path.join(sys.prefix, "lib"),
        f"/usr/lib/{getattr(sys.implementation, '_multiarch', '')}",
        *_FOLDERS,
    ]
    paths = (os.path.join(folder, name) for folder in folders if os.path.isabs(folder) for name in _NAMES)
    return next(filter(os.path.isfile, paths), None)


def probe() -> Probe:
    path, library = find(), load()
    if not path or not library:
        return Probe("")
    number = library.ffi.version_number()
    return Probe(f"{number // 1_000_000}.{number // 1000 % 1000}.{number % 1000}", (path,))


def load() -> Any:
    """The Python binding, on the library that `find` gives; None if there is none that loads."""
    path = find()
    if not path:
        return None
    import logging

    os.environ["LIBARCHIVE"] = path
    logging.getLogger("libarchive").setLevel(logging.ERROR)
    try:
        import libarchive
    except (OSError, AttributeError):
        return None
    return libarchive
