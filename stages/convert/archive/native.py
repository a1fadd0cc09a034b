"""The archives that only libarchive reads: rar above all, and what py7zr and zipfile cannot."""

import locale
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from stages.common.errors import UnreadableError
from stages.common.programs import libarchive
from stages.convert.archive.unpacking import Unpacking, damaged, decode_names
from stages.convert.passwords import locked
from stages.convert.reading import Reading

# Formats that compress a single file. Archives get no filter, since some filters start outside programs.
_FILTERS = ("zstd", "lz4", "lzip", "compress")
_FILE_HEADER, _ENCRYPTION_HEADER, _ENCRYPTION_RECORD = 2, 4, 1  # in RAR 5


def read(data: bytes, reading: Reading) -> None:
    kind = reading.document.format
    if kind == "rar" and _is_encrypted_rar5(data):
        raise _undecryptable()
    library = libarchive.load()
    if library is None:
        raise UnreadableError(
            f"This {kind} file needs libarchive", f"Install it: {libarchive.INSTALL}", "tool"
        )
    is_locked = False
    for password in (None, *reading.passwords):
        reading.document.members.clear()
        try:
            with _utf8_names():
                _unpack(library, data, password, reading)
        except library.ArchiveError as error:
            message = str(error.msg).lower()
            is_locked = is_locked or "passphrase" in message
            if is_locked:
                continue
            if "encrypt" in message:
                raise _undecryptable() from None
            if "support" in message:
                cause = f"This {kind} file is packed in a way that libarchive cannot unpack"
                raise UnreadableError(cause, "Unpack it and digest the folder", "tool") from None
            raise damaged() from None
        return
    raise locked(reading.passwords)


def _unpack(library: Any, data: bytes, password: str | None, reading: Reading) -> None:
    unpacking = Unpacking(reading)
    kind = reading.document.format
    setup = ("raw", kind) if kind in _FILTERS else ("all", "none")
    with library.memory_reader(data, *setup, passphrase=password) as archive:
        for entry in archive:
            if kind in _FILTERS:
                unpacking.add("", entry.get_blocks())
            elif entry.isreg and not entry.islnk:
                name = entry.pathname or ""
                if isinstance(name, bytes):
                    (name,) = decode_names([name], "cp850")
                if unpacking.admits(name, entry.size or 0):
                    unpacking.add(name or "unnamed", entry.get_blocks())


@contextmanager
def _utf8_names() -> Iterator[None]:
    """libarchive spells names in the locale's encoding, and loses those that it cannot."""
    before = locale.setlocale(locale.LC_CTYPE)
    for name in ("en_US.UTF-8", "C.UTF-8"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


def _undecryptable() -> UnreadableError:
    return UnreadableError(
        "The archive needs a password, and --password-file cannot open this kind",
        "Unpack it and digest the folder",
        "password",
    )


def _is_encrypted_rar5(data: bytes) -> bool:
    """Whether a RAR 5 archive, or a file in it, is encrypted. Older libarchive reports that as damage."""
    if not data.startswith(b"Rar!\x1a\x07\x01\x00"):
        return False
    position = 8

    def number() -> int:
        nonlocal position
        value = 0
        for shift in range(0, 70, 7):
            byte = data[position]
            position += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    with suppress(IndexError):
        while True:
            position += 4  # a checksum
            end = number() + position
            kind, flags = number(), number()
            extra_size, data_size = number() if flags & 1 else 0, number() if flags & 2 else 0
            if kind == _ENCRYPTION_HEADER:
                return True
            position = max(end - extra_size, position)
            while kind == _FILE_HEADER and position < end:
                record_end = number() + position
                if number() == _ENCRYPTION_RECORD:
                    return True
                position = record_end
            position = end + data_size
    return False
