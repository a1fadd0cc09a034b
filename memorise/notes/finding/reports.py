"""The JSON files beside the notes, for people and other tools. They can always be made again."""

import json
import os
from pathlib import Path
from typing import Any

from memorise.notes.notebook import Notebook
from memorise.store.files import PARTIAL, write_atomically
from stages.common.errors import NewerFormatError

FORMAT = 1


class Report:
    """`.memory-NAME.json`. Opening it refuses one from a later release, before any work is done."""

    def __init__(self, book: Notebook, name: str) -> None:
        self._book, self._path = book, os.path.join(book.path, f".memory-{name}.json")
        self._data = book.read(self._path) or b""
        try:
            content = json.loads(self._data)
        except (ValueError, RecursionError):
            content = None
        self._content = content if isinstance(content, dict) else {}
        version = self._content.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise NewerFormatError(
                f"{self._path} is in format {version}, from a later memorise. Upgrade memorise."
            )

    def files(self) -> dict[str, dict[str, Any]]:
        """What the existing report says of each note."""
        files = self._content.get("files")
        return (
            {name: file for name, file in files.items() if isinstance(file, dict)}
            if isinstance(files, dict)
            else {}
        )

    def write(self, content: dict[str, object]) -> None:
        data = json.dumps({"format": FORMAT, **content}, ensure_ascii=False, indent=1).encode() + b"\n"
        if data != self._data and not self._book.dry_run:
            for partial in Path(self._book.path).glob(f".{'[0-9a-f]' * 16}{PARTIAL}"):  # left by a kill
                partial.unlink()
            write_atomically(self._path, data)
