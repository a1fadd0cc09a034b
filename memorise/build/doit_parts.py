"""Our replacements for doit's database, file checker and reporter."""

import json
import os
from typing import Any

from doit.dependency import FileChangedChecker, JsonDB
from doit.reporter import ZeroReporter

from memorise.build.hashes import FileHashes
from memorise.store.home import make_private_folder
from memorise.store.records import read_if_sound, write_record


class StateFile(JsonDB):  # type: ignore[misc]
    """doit's database, written atomically and only when it has changed. A damaged one counts as empty."""

    desc = "memorise's checked JSON file"

    def __init__(self, name: str, codec: Any = None, *, module_name: str | None = None) -> None:
        self.name = name
        # Held as text, since the standard library's JSON can carry paths that are not UTF-8.
        self._db: dict[str, dict[str, Any]] = json.loads(read_if_sound(name, str) or "{}")
        self._changed: set[str] = set()
        self._loaded = set(self._db)

    def set(self, task_id: str, dependency: str, value: Any) -> None:
        super().set(task_id, dependency, value)
        self._changed.add(task_id)

    def dump(self) -> None:
        worth_keeping = {
            task: state
            for task, state in self._db.items()
            if any(state.get(key) for key in ("deps:", "_values_:", "result:", "ignore:"))
        }
        if self._changed & worth_keeping.keys() or self._loaded != worth_keeping.keys():
            make_private_folder(os.path.dirname(self.name))
            write_record(self.name, json.dumps(worth_keeping))


def checker_for(hashes: FileHashes) -> type:
    """doit creates its checker itself, so the hashes have to come with the class."""

    class ContentChecker(FileChangedChecker):  # type: ignore[misc]
        """Compares the hashes of the bytes that the stage really read. A vanished file has changed."""

        def info(self, file_path: str) -> None:
            return None

        def check_modified(self, file_path: str, file_stat: None, state: str) -> bool:
            return hashes.of(file_path) != state

        def get_state(self, dep: str, current_state: str | None) -> str:
            return hashes.of(dep)

    return ContentChecker


class SilentReporter(ZeroReporter):  # type: ignore[misc]
    """Prints nothing, and keeps the failure for the caller to raise."""

    def __init__(self) -> None:
        self.failure = ""

    def add_failure(self, task: Any, exception: Any) -> None:
        self.failure = self.failure or f"{task.name}: {exception.get_msg()}"

    def runtime_error(self, msg: str) -> None:
        self.failure = self.failure or msg
