"""Writing files so that a reader, or a crash, sees the old content or the new."""

import contextlib
import os
import time

StrPath = str | os.PathLike[str]
PARTIAL = ".partial"  # the suffix of a file that is still being written
_ZEROS = 1 << 20
# File systems count time in steps of up to 2 s, so a file this fresh could change and keep its stamp.
_SETTLED_NS = 2_000_000_000
Stamp = tuple[int, int, int, int]


def stamp_of(stat: os.stat_result) -> Stamp:
    """What changes whenever a file does, even if its size and modification time are put back.

    On Windows `st_ctime` is the time of creation, so there it shows only that a file was replaced.
    """
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino


def stamp_at(path: StrPath) -> Stamp | None:
    try:
        return stamp_of(os.stat(path))
    except FileNotFoundError:
        return None


def is_settled(stamp: Stamp) -> bool:
    """Whether a change from now on would give the file another stamp."""
    now = time.time_ns()
    return abs(now - stamp[1]) > _SETTLED_NS and abs(now - stamp[2]) > _SETTLED_NS


def hash_file(path: str) -> str:
    """`content_hash`, a megabyte at a time."""
    import hashlib

    from stages.common.codec import HASH_LENGTH  # it brings msgspec, which the notes' hook does without

    digest = hashlib.sha256()
    with open(path, "rb", buffering=0) as file:
        while data := file.read(1 << 20):
            digest.update(data)
    return digest.hexdigest()[:HASH_LENGTH]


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


def erase(path: StrPath) -> None:
    """Delete a file. Windows refuses while a reader has it mapped, so there it is filled with zeros."""
    try:
        os.unlink(path)
    except FileNotFoundError:
        pass
    except PermissionError:
        with open(path, "r+b") as file:
            size = os.fstat(file.fileno()).st_size
            file.writelines(bytes(min(_ZEROS, size - at)) for at in range(0, size, _ZEROS))


def erase_folder(folder: str) -> None:
    for parent, subfolders, names in os.walk(folder, topdown=False):
        for name in names:
            erase(os.path.join(parent, name))
        for name in subfolders:  # only links are left
            remove(os.path.join(parent, name))
        with contextlib.suppress(OSError):
            os.rmdir(parent)


# Bytes of a path that are not UTF-8 are stored as private-use characters, since JSON cannot hold them.
_ESCAPE = {0xDC80 + offset: 0x10FE80 + offset for offset in range(128)}
_UNESCAPE = {escaped: raw for raw, escaped in _ESCAPE.items()}


def path_to_text(path: str) -> str:
    """A path as valid Unicode, the same under any locale."""
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "surrogateescape").translate(_ESCAPE)


def text_to_path(text: str) -> str:
    return (
        text if text.isascii() else os.fsdecode(text.translate(_UNESCAPE).encode("utf-8", "surrogateescape"))
    )


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it. Both are absolute, with links resolved."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)
