"""Jupyter notebooks, with the text that their cells printed."""

import json
import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from stages.common.document import Block, Span
from stages.convert.markitdown import add_markdown
from stages.convert.reading import Reading

_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")


def read(text: str, reading: Reading) -> bool:
    if '"nbformat"' not in text:
        return False
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets") or [notebook]  # before version 4, cells stood in worksheets
        parts = [part for sheet in sheets for cell in sheet["cells"] for part in _parts(cell)]
        metadata = notebook.get("metadata", {})
        language = str(metadata.get("language_info", {}).get("name", "python"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    for kind, source in parts:
        if kind == "markdown":
            add_markdown(source, reading)
        elif source.strip():
            code = dedent("\n".join(line.rstrip() for line in source.expandtabs().splitlines())).strip("\n")
            reading.blocks.append(Block("code", [Span(code)], label=language if kind == "code" else ""))
    headings = (block.text for block in reading.blocks if block.kind == "heading" and block.level == 1)
    reading.document.title = " ".join(str(metadata.get("title") or next(headings, "")).split())
    return True


def _parts(cell: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A cell's source and then its outputs, each with its kind: "markdown", "code" or "raw"."""
    kind, source = cell["cell_type"], "".join(cell.get("source") or cell.get("input") or "")
    if kind == "heading":
        kind, source = "markdown", f"{'#' * min(cell.get('level', 1), 6)} {source}"
    yield kind, _EMBEDDED_PICTURE.sub("", source)
    for output in cell.get("outputs", ()):
        printed = "".join(output.get("text") or output.get("data", {}).get("text/plain") or "")
        if "ename" in output:
            printed = f"{output['ename']}: {output.get('evalue', '')}"
        yield "raw", printed
