"""Each stage as a doit task."""

import importlib
import json
import os
from typing import Any

from memorise.build.pipeline import Stage
from memorise.build.session import Build
from memorise.build.storage import Storage
from memorise.store.lock import locked
from stages.common.codec import content_hash
from stages.common.errors import DamagedError

Task = dict[str, Any]
QUIET: Task = {"io": {"capture": False}, "verbosity": 0}  # doit must leave sys.stdout alone


class StageTask:
    """doit watches the stage's files. This watches the rest: overrides, tools, sources and the store."""

    def __init__(self, build: Build, stage: Stage) -> None:
        self.plan, self.storage, self.workers, self.stage = build.plan, build.storage, build.workers, stage
        self.target = self.storage.project.target(stage.name)
        self.reasons: list[str] = []
        self.error: Exception | None = None

    def as_dict(self) -> Task:
        return QUIET | {
            "name": self.stage.name,
            "doc": self.stage.doc,
            "file_dep": self.files(),
            "targets": [self.target],
            "uptodate": [self],
            "actions": [self.run],
            "clean": [_Clean(self.storage, self.stage.name)],
        }

    def files(self) -> list[str]:
        stage = self.stage
        files = [*map(self.storage.project.target, stage.needs), *stage.rule_files, *stage.code]
        return files + [file.path for file in self.plan.listing.files] if stage.per == "file" else files

    def run(self) -> Any:
        from doit.exceptions import TaskFailed

        try:
            return self._run()
        except Exception as error:  # doit would reduce it to text
            self.error = error
            return TaskFailed(str(error))

    def __call__(self, task: Any, values: dict[str, Any]) -> bool:
        """doit's `uptodate` check. `values` are what `run` returned last time."""
        self._hash_inputs()
        self.reasons = self._reasons(values) if values else ["it has not run yet"]
        return not self.reasons

    def __repr__(self) -> str:
        return "; ".join(self.reasons)  # what `doit info` shows

    def _run(self) -> dict[str, Any]:
        from memorise.build.work import Work

        self.workers.check_cancelled()
        work = Work(self.plan, self.storage, self.workers, self.stage)
        try:
            manifest = importlib.import_module(f"memorise.build.runners.{self.stage.per}").run(work)
            self.storage.save_manifest(self.stage.name, manifest)
            work.cache.compact(manifest.retained())
        finally:
            work.cache.close()
        return self._values()

    def _hash_inputs(self) -> None:
        """Before the action, not after it as doit would: a file edited meanwhile must count as changed."""
        if self.stage.per == "file":
            largest = self.plan.rules["limits"]["file_bytes"]
            for file in self.plan.listing.files:
                self.workers.check_cancelled()
                self.plan.hashes.of(file.path, largest)

    def _values(self) -> dict[str, Any]:
        stage = self.stage
        values: dict[str, Any] = {
            "settings": _hash(stage.settings(self.plan.rules)),
            "tools": self.plan.versions.of(stage),
        }
        if stage.per == "file":
            values["sources"] = _hash(
                [self.plan.listing.files, self.plan.settings.imports, repr(self.plan.listing.left_out)]
            )
        cache = self.storage.project.cache(stage.name)
        values["ledger"] = os.path.getsize(cache) if os.path.exists(cache) else 0
        return values | {"target": self.plan.hashes.of(self.target)}

    def _reasons(self, before: dict[str, Any]) -> list[str]:
        now, options = self._values(), self.workers.options
        reasons = [
            f"{tool} changed from {before['tools'].get(tool) or 'missing'} to {version or 'missing'}"
            for tool, version in now["tools"].items()
            if before["tools"].get(tool) != version
        ]
        if now["settings"] != before["settings"]:
            reasons.append("its rules are overridden differently")
        if now.get("sources") != before.get("sources"):
            reasons.append("the list of files changed")
        # A killed run added results, perhaps of files deleted since.
        if now["ledger"] > before.get("ledger", 0):
            reasons.append("an earlier run did not finish")
        # A killed run may have replaced the target after doit last saved its state.
        if now["target"] != before["target"]:
            return [*reasons, "its target is missing or was changed"]
        try:
            manifest = self.storage.manifest(self.stage.name)
        except DamagedError:
            return [*reasons, "its target is damaged"]
        if not all(map(self.storage.has_blob, manifest.blobs() - self.storage.sound_blobs)):
            reasons.append("stored artifacts are missing or damaged")
        if (options.retry_failed or options.passwords) and any(entry.problems for entry in manifest.entries):
            reasons.append("failures are to be tried again")
        return reasons


class _Clean:
    def __init__(self, storage: Storage, stage: str) -> None:
        self.storage, self.stage = storage, stage

    def __call__(self) -> None:
        if self.storage.project.exists():
            with locked(self.storage.project):
                self.storage.clear(self.stage)

    def __repr__(self) -> str:
        return f"<clear the target and the cache of {self.stage}"  # doit shows all but the first character


def _hash(value: object) -> str:
    return content_hash(json.dumps(value).encode())
