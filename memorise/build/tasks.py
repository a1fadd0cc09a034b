"""Each stage as a doit task."""

import os
from functools import partial
from typing import Any

from memorise.build.pipeline import Stage
from memorise.build.recipes.code import short_hash
from memorise.build.session import Build
from memorise.build.storage import Storage
from memorise.store.files import path_to_text
from memorise.store.lock import locked
from stages.common.codec import content_hash

Task = dict[str, Any]
QUIET: Task = {"io": {"capture": False}, "verbosity": 0}  # doit must leave sys.stdout alone
_FILES_CHANGED = "the files changed"
_NAMES_SHOWN = 3


class StageTask:
    """doit watches the targets that the stage needs. This watches its recipe, the sources and the store."""

    def __init__(self, build: Build, stage: Stage) -> None:
        self.plan, self.storage, self.workers, self.stage = build.plan, build.storage, build.workers, stage
        self._build = build
        self.target = self.storage.project.target(stage.name)
        self.reasons: list[str] = []
        self.error: Exception | None = None

    def as_dict(self) -> Task:
        return QUIET | {
            "name": self.stage.name,
            "doc": self.stage.doc,
            "file_dep": list(map(self.storage.project.target, self.stage.needs)),
            "targets": [self.target],
            "uptodate": [self],
            "actions": [self.run],
            "clean": [_Clean(self.storage, self.stage.name)],
        }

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
        return "; ".join(self.why())  # what `doit info` shows

    def why(self) -> list[str]:
        """The reasons to run, with the files that changed, which take longer to find."""
        if _FILES_CHANGED not in self.reasons:
            return self.reasons
        before: dict[str, tuple[str, str]] = {}
        for entry in self.storage.earlier_entries():  # a file comes before its members
            if entry.origin and entry.origin.content and not entry.origin.retained:
                before.setdefault(entry.origin.path, (entry.doc, entry.origin.content))
        now = {path_to_text(f.path): (f.doc, self.plan.hashes.of(f.path)) for f in self.plan.listing.files}
        groups = {
            "new": [now[path][0] for path in now if path not in before],
            "changed": [now[path][0] for path in now if before.get(path, now[path]) != now[path]],
            "gone": [before[path][0] for path in before if path not in now],
        }
        return self.reasons + [f"{verb}: {_some(sorted(docs))}" for verb, docs in groups.items() if docs]

    def _run(self) -> dict[str, Any]:
        from memorise.build import early, runners
        from memorise.build.work import Work

        build, name = self._build, self.stage.name
        self.workers.check_cancelled()
        if (
            self.workers.options.early
            and name not in self.plan.pipeline.searchable
            and not build.text_is_published
        ):
            early.publish_text(build)
            build.text_is_published = True
        work = Work(self.plan, self.storage, self.workers, self.stage)
        work.show = partial(early.publish_draft, build, name) if self.workers.options.early else None
        manifest = runners.run(work)
        self.storage.save_manifest(name, manifest)
        work.cache.compact(manifest.retained())
        return self._values() | {"retry": work.will_retry}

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
            "ingredients": self.plan.recipes.ingredients(stage),
            "inputs": [self.plan.hashes.of(self.storage.project.target(name)) for name in stage.needs],
            "losses": self.storage.blobs.losses,
            "recipe": self.plan.recipes.of(stage),
            "conditions": self.plan.recipes.conditions(stage) if stage.per != "corpus" else "",
        }
        if stage.per == "file":
            listing, hash_of = self.plan.listing, self.plan.hashes.of
            contents = [hash_of(file.path) for file in listing.files]
            listed = "\0".join(["\0".join(file[:5]) for file in listing.files] + contents)
            others = [self.plan.settings.imports, repr(listing.left_out)]
            values["sources"] = [content_hash(listed.encode(errors="surrogatepass")), short_hash(others)]
        cache = self.storage.project.cache(stage.name)
        values["ledger"] = os.path.getsize(cache) if os.path.exists(cache) else 0
        return values | {"target": self.plan.hashes.of(self.target)}

    def _reasons(self, before: dict[str, Any]) -> list[str]:
        now, options = self._values(), self.workers.options
        old, new = before.get("ingredients", {}), now["ingredients"]
        changed = [name for name in old | new if old.get(name) != new.get(name)]
        reasons = [f"these changed: {_some(changed)}"] if changed else []
        if not changed and any(now[key] != before.get(key) for key in ("recipe", "conditions")):
            reasons.append("its limits or its revision changed")
        if now.get("sources") != before.get("sources"):
            reasons.append(_FILES_CHANGED)
        if now["inputs"] != before.get("inputs"):
            reasons.append("its input changed")
        if before.get("retry"):
            reasons.append("work that was killed or timed out is to be tried again")
        # A killed run added results, perhaps of files deleted since.
        if now["ledger"] > before.get("ledger", 0):
            reasons.append("an earlier run did not finish")
        # A killed run may have replaced the target after doit last saved its state.
        if now["target"] != before["target"]:
            return [*reasons, "its target is missing or was changed"]
        if now["losses"] != before.get("losses"):
            reasons.append("stored artifacts were missing or damaged")
        if (options.retry_failed or options.passwords) and any(
            entry.problems for entry in self.storage.manifest(self.stage.name).entries
        ):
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


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more
