"""Small JSON files that carry a format version and a checksum, so that damage is noticed."""

import zlib
from typing import TypeVar

import msgspec

from memorise.store.files import write_atomically
from stages.common.errors import DamagedError, NewerFormatError

FORMAT = 2  # of a project's folder
T = TypeVar("T")


class _Envelope(msgspec.Struct):
    format: int
    check: int = 0
    data: msgspec.Raw = msgspec.Raw(b"null")


def pack(value: object, version: int = FORMAT) -> bytes:
    data = msgspec.json.encode(value)
    return msgspec.json.encode(_Envelope(version, zlib.crc32(data), msgspec.Raw(data))) + b"\n"


def unpack(packed: bytes, kind: type[T], name: str) -> T:
    try:
        envelope = msgspec.json.decode(packed, type=_Envelope)
        if envelope.format > FORMAT:
            raise NewerFormatError(
                f"{name} is in format {envelope.format}, from a later memorise; this one reads format "
                f"{FORMAT}. It was left untouched. Upgrade memorise."
            )
        if zlib.crc32(envelope.data) == envelope.check:
            return msgspec.json.decode(envelope.data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        pass
    raise DamagedError(f"{name} is damaged. Run `memorise digest` to restore it.")


def write_record(path: str, value: object, *, durable: bool = False) -> None:
    write_atomically(path, pack(value), durable=durable)


def read_record(path: str, kind: type[T]) -> T:
    with open(path, "rb") as file:
        return unpack(file.read(), kind, path)


def read_if_sound(path: str, kind: type[T]) -> T | None:
    """For records that can be made again: None when the file is missing or damaged."""
    try:
        return read_record(path, kind)
    except (FileNotFoundError, DamagedError):
        return None
