"""One run of one stage: looks its jobs up in the cache, and sends only the misses to the workers."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from memorise.build.cache import ResultCache
from memorise.build.jobs import Job, Result
from memorise.build.pipeline import Stage
from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.build.workers.dispatch import Workers
from stages.common.codec import content_hash

_PASSING = {"killed", "unavailable"}  # the codes of troubles that may be gone by the next digest
_TROUBLES = _PASSING | {"limit", "tool"}  # these say more about the day than about the file


class Work:
    """A job's key names its input alone. Its result says by which recipe it was made."""

    def __init__(self, plan: Plan, storage: Storage, workers: Workers, stage: Stage) -> None:
        self.plan, self.storage, self.workers, self.stage = plan, storage, workers, stage
        self.cache = ResultCache(self.storage.project.cache(stage.name))
        self.conditions = plan.recipes.conditions(stage)
        self._recipe = cache(partial(plan.recipes.of, stage))

    def key(self, *parts: str) -> str:
        return content_hash("\n".join(parts).encode())

    @property
    def will_retry(self) -> bool:
        """Whether some job of this run is to be tried again by the next."""
        return any(result.attempts and self._has_attempts_left(result) for result in self.cache.used)

    def cached(self, key: str) -> Result | None:
        result = self.cache.get(key)
        if not result or (self.stage.name, key) in self.workers.done:
            return result
        if result.earlier and self._holds(result.earlier):  # the program that was absent is back
            self.cache.add(key, result.earlier)
            return result.earlier
        return result if self._holds(result) else None

    def results(self, jobs: Iterable[Job]) -> dict[str, Result]:
        """The jobs' results by key, from the cache or else from the workers."""
        results, misses = {}, {}
        for job in jobs:
            if result := self.cached(job.key):
                results[job.key] = result
            else:
                misses[job.key] = job
        for job, result in self.execute(list(misses.values())):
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
        if codes & _PASSING:
            result.attempts = 1 + (before.attempts if before.recipe == result.recipe else 0)
        if codes & _TROUBLES:
            good = before.earlier if _codes(before) & _TROUBLES else before
            result.earlier = good if good and good.artifact and self._is_stored(good) else None
        self.cache.add(key, result)
        self.workers.done.add((self.stage.name, key))

    def _holds(self, result: Result) -> bool:
        if not result.problems:
            return result.recipe == self._recipe(result.readers) and self._is_stored(result)
        codes, options = _codes(result), self.workers.options
        if options.retry_failed or (options.passwords and "password" in codes):
            return False
        if result.attempts and self._has_attempts_left(result):
            return False
        recipe = self.conditions if codes & _TROUBLES else self._recipe(result.readers)
        return result.recipe == recipe and self._is_stored(result)

    def _has_attempts_left(self, result: Result) -> bool:
        return bool(result.attempts < self.plan.rules["build"]["attempts"])

    def _is_stored(self, result: Result) -> bool:
        has = self.storage.has_blob
        return not result.artifact or (has(result.artifact) and all(map(has, result.pictures)))


def _codes(result: Result) -> set[str]:
    return {problem.code for problem in result.problems}
