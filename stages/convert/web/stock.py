"""The one door to MarkItDown. It is given bytes, never an address."""

import io
import os
import re
import sys
import warnings
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

from stages.common.document import Block
from stages.convert.reading import Reading
from stages.convert.text.markdown import Markdown

_ITEM = re.compile(r"(?:[-*+]|(\d+\.)) +(?=\S)")
_PARTS = "_markitdown_parts"


def markitdown() -> Any:
    """The whole library, whose import takes over a second and 100 MB."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it imports onnxruntime, which would otherwise report home
    import markitdown.converters

    return markitdown


def to_markdown(kind: str, data: bytes, **options: Any) -> tuple[str, str]:
    """The Markdown and the title that the converter of a `kind`, such as "html", makes of UTF-8 `data`."""
    converter, stream_info = _converter(kind)
    with warnings.catch_warnings(action="ignore"):
        result = converter().convert(io.BytesIO(data), stream_info(charset="utf-8"), **options)
    return result.markdown, " ".join((result.title or "").split())


@cache
def _converter(kind: str) -> tuple[Any, Any]:
    """A converter's class, and the class that describes its input."""
    name = f"{kind.title()}Converter"
    try:
        return getattr(_part(f"converters._{kind}_converter"), name), _part("_stream_info").StreamInfo
    except (ImportError, AttributeError):  # a release with other file names
        return getattr(markitdown().converters, name), markitdown().StreamInfo


def _part(module: str) -> Any:
    """One of its modules, without the `__init__` files that import every converter and a neural network.

    Its folders are opened as plain packages under another name, so `markitdown` itself is untouched.
    """
    found = find_spec("markitdown")
    for folder in (found and found.submodule_search_locations) or ():
        for name, path in ((_PARTS, folder), (f"{_PARTS}.converters", os.path.join(folder, "converters"))):
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [path]
            sys.modules.setdefault(name, module_from_spec(package))
    return import_module(f"{_PARTS}.{module}")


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
