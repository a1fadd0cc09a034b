"""Jupyter notebooks, through MarkItDown, with the text that their cells printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from stages.convert.reading import Reading
from stages.convert.web import stock

_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")


def read(text: str, reading: Reading) -> bool:
    if '"nbformat"' not in text:
        return False
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets") or [notebook]  # before version 4, cells stood in worksheets
        cells = [plain for sheet in sheets for cell in sheet["cells"] for plain in _plain_cells(cell)]
        metadata = notebook.get("metadata", {})
        language = str(metadata.get("language_info", {}).get("name", "python"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    simplified = {
        "cells": cells,
        "metadata": {"title": str(metadata["title"])} if "title" in metadata else {},
    }
    markdown, reading.document.title = stock.to_markdown("ipynb", json.dumps(simplified).encode())
    reading.blocks += stock.parse_markdown(markdown, reading)
    for block in reading.blocks:
        if block.kind == "code" and block.label == "python":  # what it calls every language
            block.label = language
    return True


def _plain_cells(cell: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """MarkItDown leaves outputs out, so each becomes a raw cell."""
    kind, source = cell["cell_type"], "".join(cell.get("source") or cell.get("input") or "")
    if kind == "heading":
        kind, source = "markdown", f"{'#' * min(cell.get('level', 1), 6)} {source}"
    yield _cell(kind, _EMBEDDED_PICTURE.sub("", source))
    for output in cell.get("outputs", ()):
        printed = "".join(output.get("text") or output.get("data", {}).get("text/plain") or "")
        if "ename" in output:
            printed = f"{output['ename']}: {output.get('evalue', '')}"
        yield _cell("raw", printed)


def _cell(kind: str, source: str) -> dict[str, Any]:
    if kind != "markdown" and "```" in source:  # its own fence would end there
        fence = "`" * (max(map(len, re.findall("`+", source))) + 1)
        kind, source = "markdown", f"{fence}\n{source}\n{fence}"
    return {"cell_type": kind, "source": source.splitlines(keepends=True)}
