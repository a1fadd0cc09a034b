"""How artifacts become bytes, and how bytes get their name."""

import hashlib
from functools import cache
from typing import Any, TypeVar

import msgspec

from stages.common.errors import DamagedError, NewerFormatError

FORMAT = 1  # the first byte of every artifact
HASH_LENGTH = 40
T = TypeVar("T")


def content_hash(data: bytes | memoryview) -> str:
    """The name of these bytes: 160 bits of their SHA-256."""
    return hashlib.sha256(data).hexdigest()[:HASH_LENGTH]


def encode(value: object) -> bytes:
    """Equal values give equal bytes, provided that dicts were filled in a fixed order and there is no set."""
    return bytes([FORMAT]) + msgspec.msgpack.encode(value)


def decode(data: bytes | memoryview, kind: type[T]) -> T:
    """The inverse of `encode`. Fields typed `memoryview` point into `data` and copy nothing."""
    if data and data[0] > FORMAT:
        raise NewerFormatError(f"This data is in format {data[0]}, from a later memorise. Upgrade memorise.")
    try:
        value: T = _decoder(kind).decode(memoryview(data)[1:])  # type: ignore[arg-type]
    except msgspec.DecodeError as error:
        raise DamagedError(f"Stored data cannot be decoded ({error}). Run `memorise digest`.") from error
    return value


@cache
def _decoder(kind: Any) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(kind)
