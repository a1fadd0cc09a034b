"""The index carries the rules that questions need, since reading them from YAML would slow each recall."""

import zlib
from functools import cache

from msgspec import msgpack

from stages.common.rulebook import Rules, path_of

_GLOSSARIES = ("glossaries/accounting", "glossaries/contracts", "glossaries/privacy")
_FILES = (*_GLOSSARIES, "bengali", "languages", "recall", "vocabulary")


class _Carried(Rules):
    def __init__(self, files: dict[str, dict[str, object]]) -> None:
        super().__init__()
        self._merged = files


def carry(rules: Rules) -> bytes:
    dates = {"entities": {"day_first": rules["entities"]["day_first"]}}
    return msgpack.encode([_shipped_checksum(), dates | {name: rules[name] for name in _FILES}])


@cache  # so that what is compiled from the rules survives a new digest
def carried_rules(carried: bytes) -> Rules | None:
    """None if they came from other rule files than today's: they may lack keys, or have some that went."""
    checksum, files = msgpack.decode(carried)
    return _Carried(files) if checksum == _shipped_checksum() else None


def _shipped_checksum() -> int:
    checksum = 0
    for name in _FILES:
        with open(path_of(name), "rb") as file:
            checksum = zlib.crc32(file.read().replace(b"\r", b""), checksum)
    return checksum
