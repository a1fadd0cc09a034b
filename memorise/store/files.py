"""Writing files so that a reader, or a crash, sees the old content or the new."""

import contextlib
import os
import time

StrPath = str | os.PathLike[str]
PARTIAL = ".partial"  # the suffix of a file that is still being written


def write_atomically(path: StrPath, data: bytes, *, mode: int = 0o600, durable: bool = False) -> None:
    """Replace `path`. With `durable` it survives a power cut too, at the cost of waiting for the disk."""
    partial = os.path.join(os.path.dirname(path), f".{os.urandom(8).hex()}{PARTIAL}")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(partial, path)
    except BaseException as error:
        remove(partial)
        if isinstance(error, OSError):
            error.filename = os.fspath(path)
        raise


def _replace(partial: str, path: StrPath) -> None:
    # Windows refuses while a reader has the file open, which lasts a moment.
    for _ in range(50 if os.name == "nt" else 0):
        with contextlib.suppress(PermissionError):
            return os.replace(partial, path)
        time.sleep(0.02)
    return os.replace(partial, path)


def remove(path: StrPath) -> None:
    """Delete a file if that is possible now; a later digest tries again."""
    with contextlib.suppress(OSError):
        os.unlink(path)
