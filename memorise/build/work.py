"""One run of one stage: looks its jobs up in the cache, and sends only the misses to the workers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial

from memorise.build.cache import ResultCache
from memorise.build.jobs import Job, Result
from memorise.build.manifest import Manifest
from memorise.build.pipeline import Stage
from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.build.workers.dispatch import Workers
from stages.common.codec import content_hash
from stages.common.errors import MemoriseError

# The codes of problems that say more about the day than about the file.
_TROUBLES = {"killed", "limit", "tool", "unavailable"}


class Work:
    """A job's key names its input alone. Its result says by which recipe it was made."""

    def __init__(
        self,
        plan: Plan,
        storage: Storage,
        workers: Workers,
        stage: Stage,
        drafts: Mapping[str, Manifest] | None = None,
    ) -> None:
        """`drafts` stand in for the targets of earlier stages."""
        self.plan, self.storage, self.workers, self.stage = plan, storage, workers, stage
        self.cache = ResultCache(self.storage.project.cache(stage.name))
        self.conditions = plan.recipes.conditions(stage)
        self.show: Callable[[Manifest, int], None] | None = None  # publishes a draft with pages unread
        self._drafts = drafts or {}
        self._recipe = cache(partial(plan.recipes.of, stage))
        self._done, self._stored = workers.done[stage.name], storage.blobs.load()

    def input(self, stage: str) -> Manifest:
        return self._drafts[stage] if stage in self._drafts else self.storage.manifest(stage)

    @property
    def will_retry(self) -> bool:
        """Whether some job of this run is to be tried again by the next."""
        return any(self._has_attempts_left(result) for result in self.cache.used if result.attempts)

    def cached(self, key: str) -> Result | None:
        result = self.cache.get(key)
        if not result or key in self._done:
            return result
        if not (result.problems or result.pictures):  # nearly always, and so worth a short cut
            is_current = result.recipe == self._recipe(result.readers) and result.artifact in self._stored
            return result if is_current else None
        if result.earlier and self._holds(result.earlier):  # the program that was absent is back
            self.cache.use(key, result.earlier)
            return result.earlier
        return result if self._holds(result) else None

    def results(self, keys: Iterable[str], job_for: Callable[[str], Job]) -> dict[str, Result]:
        """The result for each key, from the cache or else from the workers."""
        results, misses = {}, []
        for key in dict.fromkeys(keys):
            if result := self.cached(key):
                results[key] = result
            else:
                misses.append(job_for(key))
        for job, result in self.execute(misses):
            if job.kind == "piece" and not result.artifact:
                raise MemoriseError(
                    f"A worker died in the {self.stage.name} stage, perhaps for lack of memory. "
                    "Digest again with --workers 1."
                )
            self.record(job.key, result)
            results[job.key] = result
        return results

    def execute(self, jobs: list[Job]) -> Iterator[tuple[Job, Result]]:
        for job in jobs:
            job.size = job.size or sum(map(self.storage.blobs.size, job.inputs))
        return self.workers.run(self.stage.name, jobs)

    def record(self, key: str, result: Result) -> None:
        codes, before = _codes(result), self.cache.get(key) or Result()
        result.recipe = self.conditions if codes & _TROUBLES else self._recipe(result.readers)
        if "killed" in codes:
            result.attempts = 1 + (before.attempts if before.recipe == result.recipe else 0)
        if codes & _TROUBLES:
            good = before.earlier if _codes(before) & _TROUBLES else before
            result.earlier = good if good and good.artifact and self._is_stored(good) else None
        self.cache.add(key, result)
        self._done.add(key)

    def _holds(self, result: Result) -> bool:
        codes, options = _codes(result), self.workers.options
        if (options.retry_failed and codes) or (options.passwords and "password" in codes):
            return False
        if "unavailable" in codes or self._has_attempts_left(result):
            return False
        recipe = self.conditions if codes & _TROUBLES else self._recipe(result.readers)
        return result.recipe == recipe and self._is_stored(result)

    def _has_attempts_left(self, result: Result) -> bool:
        return bool(0 < result.attempts < self.plan.rules["build"]["attempts"])

    def _is_stored(self, result: Result) -> bool:
        if result.pictures and not all(picture in self._stored for picture in result.pictures):
            return False
        return not result.artifact or result.artifact in self._stored


def key_of(*parts: str) -> str:
    return content_hash("\n".join(parts).encode())


def _codes(result: Result) -> set[str]:
    return {problem.code for problem in result.problems}
