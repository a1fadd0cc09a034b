"""What `tables` and `sql` keep between questions. Readers write it without a lock, and can do without it.

The catalog maps the hashes of documents to their tables. Every other file's name begins with such a hash.
"""

import contextlib
import os
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from memorise.store.files import erase, remove
from memorise.store.home import Project
from memorise.store.memory import Memory, load_published
from memorise.store.records import read_if_sound, write_record
from stages.common.errors import MemoriseError

T = TypeVar("T")
CATALOG = "catalog.json"


class TableCache:
    def __init__(self, memory: Memory) -> None:
        self._project, self._published = Project(memory.project), memory.published

    def path(self, name: str) -> str:
        return os.path.join(self._project.tables, name)

    def read(self, name: str, kind: type[T]) -> T | None:
        try:
            return read_if_sound(self.path(name), kind)
        except (OSError, MemoriseError):
            return None

    def write(self, name: str, write: Callable[[str], None]) -> bool:
        """Call `write` with the file's path, and say whether the file is there."""
        with contextlib.suppress(OSError, MemoriseError):
            with contextlib.suppress(FileExistsError):
                os.mkdir(
                    self._project.tables, 0o700
                )  # never its parents: the project may have been forgotten
            write(self.path(name))
            # A digest publishes and then prunes, so one that has published since may have missed this file.
            if load_published(self._project) == self._published:
                return True
        remove(self.path(name))
        return False


def prune_tables(project: Project, keep: Collection[str]) -> None:
    """Delete all that came from other documents than those with these hashes."""
    for entry in list(os.scandir(project.tables)) if os.path.isdir(project.tables) else ():
        if entry.name == CATALOG and (catalog := read_if_sound(entry.path, dict[str, Any])):
            kept = {key: tables for key, tables in catalog.items() if key.partition(".")[0] in keep}
            if len(kept) < len(catalog):
                write_record(entry.path, kept)
        elif entry.name.partition(".")[0] not in keep:
            erase(entry.path)
