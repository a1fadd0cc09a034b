"""One run of one stage: looks its jobs up in the cache, and sends only the misses to the workers."""

from collections.abc import Iterable, Iterator

from memorise.build.cache import ResultCache
from memorise.build.jobs import Job, Result
from memorise.build.pipeline import Stage
from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.build.workers.dispatch import Workers
from stages.common.codec import content_hash


class Work:
    def __init__(self, plan: Plan, storage: Storage, workers: Workers, stage: Stage) -> None:
        self.plan, self.storage, self.workers, self.stage = plan, storage, workers, stage
        self.cache = ResultCache(self.storage.project.cache(stage.name))
        self._recipe = self.plan.recipe(stage)
        self._fresh: set[str] = set()  # keys done in this run, which are never retried

    def key(self, *parts: str) -> str:
        return content_hash("\n".join((self._recipe, *parts)).encode())

    def cached(self, key: str) -> Result | None:
        result = self.cache.get(key)
        if not result or key in self._fresh:
            return result
        options = self.workers.options
        if result.problems and (options.retry_failed or options.passwords):
            codes = {problem.code for problem in result.problems}
            if options.retry_failed or "password" in codes:
                return None
        needed = [result.artifact, *result.pictures] if result.artifact else []
        return result if all(map(self.storage.has_blob, needed)) else None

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
        self.cache.add(key, result)
        self._fresh.add(key)
