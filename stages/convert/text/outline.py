"""Nested data as a nested list: one item for each record, holding its "name: value" pairs."""

import re

from stages.common.document import Block, Span
from stages.convert.reading import Reading

_ITEM_CHARACTERS = 1000  # a larger record goes on in another item, which gets its own line number
_BASE64 = re.compile(r"(?:data:[\w/+.-]+;base64,)?(?:[A-Za-z0-9+/]{60,}+\s*+)++[A-Za-z0-9+/]*+=*")


class Outline:
    def __init__(self, reading: Reading) -> None:
        self._blocks = reading.blocks
        self._pairs: list[str] = []
        self._size = self._level = 0
        self._line: int | None = None

    def add(self, name: str, value: str, line: int | None, level: int) -> None:
        """Add a pair to the open item. Either half may be empty."""
        if len(value) > _ITEM_CHARACTERS and _BASE64.fullmatch(value) and re.search(r"\d", value):
            value = f"({len(value):,} characters of encoded binary data)"
        if self._size + len(value) > _ITEM_CHARACTERS or level != self._level:
            self.close()
        if not self._pairs:
            self._line, self._level = line, level
        if name or value:
            # A name alone introduces what follows it.
            pair = f"{name}: {value}" if name else value
            self._pairs.append(pair + "; " if value else pair)
            self._size += len(pair)

    def close(self) -> None:
        if self._pairs:
            text = "".join(self._pairs).removesuffix("; ").rstrip()
            self._blocks.append(Block("item", [Span(text)], level=self._level, line=self._line))
        self._pairs, self._size = [], 0
