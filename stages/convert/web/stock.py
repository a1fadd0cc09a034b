"""The one door to MarkItDown, which takes a second to import. It is given bytes, never an address."""

import io
import os
import re
import warnings
from typing import Any

from stages.convert.reading import Reading
from stages.convert.text.markdown import Markdown
from stages.document import Block

_ITEM = re.compile(r"(?:[-*+]|(\d+\.)) +(?=\S)")


def markitdown() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it imports onnxruntime, which would otherwise report home
    import markitdown.converters

    return markitdown


def to_markdown(converter: str, data: bytes, **options: Any) -> tuple[str, str]:
    """The Markdown and the title that one of MarkItDown's converters makes of UTF-8 `data`."""
    library = markitdown()
    with warnings.catch_warnings(action="ignore"):
        result = getattr(library.converters, converter)().convert(
            io.BytesIO(data), library.StreamInfo(charset="utf-8"), **options
        )
    return result.markdown, " ".join((result.title or "").split())


def parse_markdown(markdown: str, reading: Reading) -> list[Block]:
    """The blocks of generated Markdown. They get no line numbers, which would not be the source's."""
    first = len(reading.blocks)
    _Generated(markdown, reading).read()
    blocks = reading.blocks[first:]
    del reading.blocks[first:]
    for block in blocks:
        block.line = None
    return blocks


class _Generated(Markdown):
    """Its list numbers have any length, and its code is always fenced."""

    indents_mean_code = False

    def match_item(self, line: str) -> re.Match[str] | None:
        return _ITEM.match(line)
