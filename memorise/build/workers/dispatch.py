"""The workers of one run: which pool a job goes to, progress, and cancelling."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from memorise.build.jobs import Context, Job, Result, execute
from memorise.store.catalog import Store
from memorise.store.home import Project, make_private_folder
from stages.common.errors import CancelledError, UsageError
from stages.common.rulebook import Rules

if TYPE_CHECKING:
    from memorise.build.workers.pool import LocalPool, Pool

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Options:
    """Choices that hold for one run only, unlike the project's Settings."""

    workers: int | None = None
    passwords: Sequence[str] = ()
    retry_failed: bool = False
    scheduler: str | None = None
    progress: Progress | None = None
    cancel: threading.Event | None = None
    early: bool = False  # whether text is published as it becomes ready

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"workers: expected 1 or more, not {self.workers}")


class Workers:
    """A digest with nothing to do starts no pool."""

    def __init__(
        self, project: Project, blobs: Store, rules: Rules, own_folder: str, options: Options
    ) -> None:
        self.options, self._project, self._blobs = options, project, blobs
        self._context = Context(rules, options.passwords, own_folder)
        self.ran: Counter[str] = Counter()  # jobs done, by stage
        self.done: defaultdict[str, set[str]] = defaultdict(set)  # their keys; none is done twice in a digest
        self.warnings: list[str] = []
        self._sent: Counter[str] = Counter()
        self._pools = ExitStack()

    def run(self, stage: str, jobs: list[Job]) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, in any order. The jobs are all of one kind."""
        if not jobs:
            return
        self.expect(stage, len(jobs))
        self.progress(stage, self.ran[stage], self._sent[stage])
        if (
            jobs[0].kind == "piece"
            and sum(job.size for job in jobs) < self._context.rules["build"]["inline_bytes"]
        ):
            results: Iterator[tuple[Job, Result]] = (
                (job, execute(job, self._blobs, self._context)) for job in jobs
            )
        else:
            results = self._pool_for(jobs[0]).run(jobs, self._while_waiting)
        for job, result in results:
            yield job, result
            self.ran[stage] += 1
            self.progress(stage, self.ran[stage], self._sent[stage])

    def start_one(self) -> None:
        """Have a worker get ready while the jobs are still being found."""
        self._local.start_one()

    def release(self) -> None:
        """End this machine's workers. Further jobs start new ones."""
        self._local.close()

    def expect(self, stage: str, jobs: int) -> None:
        """Let the progress count so many jobs as still to come."""
        self._sent[stage] = max(self._sent[stage], self.ran[stage] + jobs)

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.options.progress:
            self.options.progress(stage, done, total)

    def check_cancelled(self) -> None:
        if self.options.cancel and self.options.cancel.is_set():
            raise CancelledError("Cancelled. The memory goes on answering, and finished work is kept.")

    def close(self) -> None:
        self._pools.close()

    def _while_waiting(self) -> None:
        self.check_cancelled()
        import_module("stages.index.sharding")  # slow, and needed as soon as the workers have the text

    def _pool_for(self, job: Job) -> "Pool":
        """Passwords, users' code and corpus-wide work never leave this machine."""
        stays = job.kind in ("own", "piece") or (job.kind == "file" and self.options.passwords)
        return self._local if stays or not self.options.scheduler else self._cluster

    @cached_property
    def _local(self) -> "LocalPool":
        from memorise.build.workers.pool import LocalPool

        make_private_folder(self._project.temporary)
        return self._pools.enter_context(
            closing(LocalPool(self.options.workers, self._blobs, self._project.temporary, self._context))
        )

    @cached_property
    def _cluster(self) -> "Pool":
        from memorise.build.workers.cluster import ClusterPool

        pool = ClusterPool(
            str(self.options.scheduler), self._blobs, self._context.rules, self.warnings.append
        )
        return self._pools.enter_context(closing(pool))
