"""One run of one stage: looks its jobs up in the ledger, and sends only the misses to the workers."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from memorise.build.cache import ResultCache
from memorise.build.jobs import Job, Result
from memorise.build.pipeline import Stage
from stages.common.codec import content_hash

if TYPE_CHECKING:
    from memorise.build.session import Build


class Work:
    def __init__(self, build: "Build", stage: Stage) -> None:
        self.build, self.stage = build, stage
        self.cache = ResultCache(build.project.cache(stage.name))
        self._recipe = build.recipe(stage)
        self._fresh: set[str] = set()
        self._total = 0

    def key(self, *parts: str) -> str:
        return content_hash("\n".join((self._recipe, *parts)).encode())

    def cached(self, key: str) -> Result | None:
        result = self.cache.get(key)
        if not result or key in self._fresh:
            return result
        options = self.build.options
        if result.problems and (options.retry_failed or options.passwords):
            codes = {problem.code for problem in result.problems}
            if options.retry_failed or "password" in codes:
                return None
        needed = [result.artifact, *result.pictures] if result.artifact else []
        return result if all(map(self.build.has_blob, needed)) else None

    def results(self, jobs: Iterable[Job]) -> dict[str, Result]:
        """By key, from the ledger or else from the workers."""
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
        if not jobs:
            return
        build, name = self.build, self.stage.name
        for job in jobs:
            job.size = job.size or sum(map(build.blobs.size, job.inputs))
        self._total += len(jobs)
        build.progress(name, build.ran[name], self._total)
        for job, result in build.pool_for(jobs[0]).run(jobs, build.check_cancelled):
            yield job, result
            build.ran[name] += 1
            build.progress(name, build.ran[name], self._total)

    def record(self, key: str, result: Result) -> None:
        self.cache.add(key, result)
        self._fresh.add(key)
