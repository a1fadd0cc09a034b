"""A Dask cluster as a pool. Jobs travel with their bytes, so its workers share no disk with the digest."""

import os
import queue
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from memorise.build.config import Config
from memorise.build.jobs import Context, Job, Result, unavailable
from memorise.build.pipeline import load_pipeline
from memorise.build.recipes import Recipes
from memorise.build.workers.pool import LocalPool
from memorise.store.catalog import Store
from memorise.store.files import remove, write_atomically
from memorise.store.home import Project
from stages.common.errors import MemoriseError, UsageError
from stages.common.rulebook import Rules

_POLL_SECONDS = 0.2
Identity = dict[str, str]
Returned = tuple[Result, list[bytes]]


class ClusterPool:
    def __init__(self, address: str, blobs: Store, rules: Rules, warn: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError("--scheduler needs Dask. Install memorise with its `cluster` extra.") from None
        self._address, self._blobs, self._rules, self._warn = address, blobs, rules, warn
        self._tuning = rules["build"]
        self._refusals: dict[str, str] = {}  # worker -> why it is refused, or ""
        try:
            connect: Any = Client
            self._client = connect(
                address, timeout=self._tuning["cluster_wait_seconds"], set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise MemoriseError(
                f"No Dask scheduler answers at {address} ({error}). Check the address."
            ) from None

    def run(self, jobs: Sequence[Job], pulse: Callable[[], None]) -> Iterator[tuple[Job, Result]]:
        waiting = sorted(jobs, key=lambda job: job.size)
        running: dict[Any, Job] = {}
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        attempts: dict[str, int] = {}
        workers = self._accepted_workers(pulse)
        while waiting or running:
            pulse()
            # Only a few at a time, so that a huge pile is never all in memory.
            while waiting and len(running) < sum(workers.values()) * self._tuning["cluster_jobs_per_thread"]:
                job = waiting.pop()
                try:
                    future = self._submit(job, list(workers))
                except OSError as error:
                    yield job, Result(problems=[unavailable(error)])
                    continue
                running[future] = job
                future.add_done_callback(finished.put)
            try:
                future = finished.get(timeout=_POLL_SECONDS * 5)
            except queue.Empty:
                workers = self._accepted_workers(pulse)
                continue
            job = running.pop(future)
            attempts[job.key] = attempts.get(job.key, 0) + 1
            if result := self._collect(future, last=attempts[job.key] >= self._tuning["cluster_attempts"]):
                yield job, result
            else:
                waiting.append(job)
                workers = self._accepted_workers(pulse)

    def close(self) -> None:
        self._client.close()

    def _submit(self, job: Job, workers: list[str]) -> Any:
        if job.path:
            with open(job.path, "rb") as file:
                inputs = [file.read()]
        else:
            inputs = [self._blobs.get(name) for name in job.inputs]
        # If these workers die, another may take the job, and then checks itself against our identity.
        order = _Order(job, inputs, self._rules.overrides, identity())
        options = {"workers": workers, "allow_other_workers": True, "pure": False}
        return self._ask(self._client.submit, run_order, order, **options)  # a failure here is the cluster's

    def _collect(self, future: Any, last: bool) -> Result | None:
        """None if the job is to be sent again."""
        try:
            returned: Returned | None = future.result()
        except MemoriseError:
            raise
        except Exception as error:
            if last:
                raise MemoriseError(
                    f"The cluster at {self._address} keeps failing ({error!r}). Finished work is kept; "
                    "mend the cluster and digest again."
                ) from error
            return None
        if returned:
            for data in returned[1]:
                self._blobs.put(data, compress=len(data) < self._tuning["mapped_bytes"])
        return returned[0] if returned else None

    def _accepted_workers(self, pulse: Callable[[], None]) -> dict[str, int]:
        """The usable workers, each with its number of threads. Waits a while if there is none."""
        for _ in range(int(self._tuning["cluster_wait_seconds"] / _POLL_SECONDS)):
            threads = self._ask(self._client.nthreads)
            if new := [worker for worker in threads if worker not in self._refusals]:
                for worker, theirs in self._ask(
                    self._client.run, identity, workers=new, on_error="return"
                ).items():
                    self._judge(worker, theirs)
            if accepted := {worker: n for worker, n in threads.items() if self._refusals.get(worker) == ""}:
                return accepted
            if threads and all(self._refusals.get(worker) for worker in threads):
                break
            pulse()
            time.sleep(_POLL_SECONDS)
        reasons = " ".join(filter(None, self._refusals.values())) or "Start one with `dask worker`."
        raise MemoriseError(f"The cluster at {self._address} has no worker that can be used. {reasons}")

    def _ask(self, question: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        try:
            return question(*arguments, **options)
        except Exception as error:
            raise MemoriseError(
                f"The cluster at {self._address} stopped answering ({error!r}). Finished work is kept; "
                "mend the cluster and digest again."
            ) from error

    def _judge(self, worker: str, theirs: Identity | BaseException) -> None:
        if isinstance(theirs, OSError):  # it has just died
            return
        if isinstance(theirs, BaseException):
            differences = [f"it cannot run memorise ({theirs!r})"]
        else:
            differences = [
                f"{name} is {theirs.get(name) or 'missing'} there and {ours or 'missing'} here"
                for name, ours in identity().items()
                if theirs.get(name) != ours
            ]
        self._refusals[worker] = ""
        if differences:
            self._refusals[worker] = (
                f"Worker {worker} is refused: {'; '.join(differences)}. Install the same there."
            )
            self._warn(self._refusals[worker])


class _Order:
    """A plain class, since Dask would look inside a tuple or a dataclass for tasks of its own."""

    def __init__(self, job: Job, inputs: list[bytes], overrides: dict[str, Any], client: Identity) -> None:
        self.job, self.inputs, self.overrides, self.client = job, inputs, overrides, client


@cache
def identity() -> Identity:
    """The code, rules and tools that decide the document stages' output on this machine."""
    recipes, stages = Recipes(Rules()), load_pipeline(Config()).values()
    found = [recipes.ingredients(stage) for stage in stages if stage.per != "corpus"]
    return {name: version for ingredients in found for name, version in ingredients.items()}


class _Workshop:
    """A process of our own for a Dask worker's thread, so that time-outs and crashes work as locally."""

    def __init__(self, overrides: dict[str, Any]) -> None:
        self.overrides = overrides
        self._scratch = tempfile.TemporaryDirectory(prefix="memorise-")
        self.file = os.path.join(self._scratch.name, "input")
        self.blobs = Store(Project("workshop", self._scratch.name))
        self.pool = LocalPool(1, self.blobs, self._scratch.name, Context(Rules(overrides)))


_thread = threading.local()


def run_order(order: _Order) -> Returned | None:
    """Runs on the cluster. None means that this worker differs from the client, and must not do it."""
    if identity() != order.client:
        return None
    workshop: _Workshop | None = getattr(_thread, "workshop", None)
    if not workshop or workshop.overrides != order.overrides:
        if workshop:
            workshop.pool.close()
        workshop = _thread.workshop = _Workshop(order.overrides)
    blobs = workshop.blobs
    try:
        if order.job.path:
            write_atomically(workshop.file, order.inputs[0])
        given = set() if order.job.path else set(map(blobs.put, order.inputs))
        job = replace(order.job, path=order.job.path and workshop.file)
        ((_, result),) = workshop.pool.run([job], lambda: None)
        # What the job stored, which is not all that its result names.
        return result, [blobs.get(name) for name in sorted(blobs.places.keys() - given)]
    finally:
        remove(workshop.file)
        blobs.prune(())
