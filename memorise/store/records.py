"""Small JSON files that carry a format version and a checksum, so that damage is noticed."""

import zlib
from typing import TypeVar

import msgspec

from memorise.store.files import write_atomically
from memorise.store.packs import zstd
from stages.common.errors import DamagedError, NewerFormatError

FORMAT = 2  # of a project's folder
_LARGE_BYTES = 500_000
_COMPRESSED = b"\x28\xb5\x2f\xfd"  # how Zstandard starts
T = TypeVar("T")


class _Envelope(msgspec.Struct):
    format: int
    check: int = 0
    data: msgspec.Raw = msgspec.Raw(b"null")


def pack(value: object, version: int = FORMAT) -> bytes:
    data = msgspec.json.encode(value)
    return msgspec.json.encode(_Envelope(version, zlib.crc32(data), msgspec.Raw(data))) + b"\n"


def compressed(packed: bytes) -> bytes:
    """For records that grow with the pile. A small one stays readable."""
    return zstd.compress(packed, 1) if len(packed) > _LARGE_BYTES else packed


def unpack(packed: bytes, kind: type[T], name: str) -> T:
    try:
        packed = zstd.decompress(packed) if packed.startswith(_COMPRESSED) else packed
        envelope = msgspec.json.decode(packed, type=_Envelope)
        if envelope.format > FORMAT:
            raise NewerFormatError(
                f"{name} is in format {envelope.format}, from a later memorise; this one reads format "
                f"{FORMAT}. It was left untouched. Upgrade memorise."
            )
        if zlib.crc32(envelope.data) == envelope.check:
            return msgspec.json.decode(envelope.data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, zstd.ZstdError):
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
