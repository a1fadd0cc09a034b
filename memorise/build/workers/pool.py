"""Long-lived worker processes that can be killed and replaced, so that a bad file costs only itself."""

import contextlib
import json
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Protocol

from msgspec import msgpack

from memorise.build.jobs import Context, Job, Result
from memorise.build.workers.worker import kill_tree
from memorise.store.catalog import Store
from stages.common.document import Problem
from stages.common.errors import MemoriseError

_START = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from memorise.build.workers.worker import main; main()"
)
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_CHECK_SECONDS = 0.2
_REPLY = msgpack.Decoder(tuple[Result, list[bytes]])  # with the places of the blobs that the job stored
_CRASHED = Problem(
    "The parser crashed on it", "Save it again in another way, or pass --retry-failed", "killed"
)


class Pool(Protocol):
    """Where jobs run: on this machine, or on a cluster."""

    def run(self, jobs: Sequence[Job], pulse: Callable[[], None]) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, in any order, once its blobs are stored. `pulse` may raise to cancel."""

    def close(self) -> None: ...


def default_workers(memory_per_worker: int) -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, int(psutil.virtual_memory().total // max(1, memory_per_worker))))


class LocalPool:
    def __init__(self, size: int | None, blobs: Store, temporary: str, context: Context) -> None:
        self._wanted, self._blobs, self._temporary = size, blobs, temporary
        self._setup = (blobs.folder, context.rules.overrides, list(context.passwords), context.own_folder)
        self._limits, self._tuning = context.rules["limits"], context.rules["build"]
        self._workers: list[_Worker] = []
        self._crashed_once: set[str] = set()
        self._replies: queue.SimpleQueue[tuple[_Worker, object]] = queue.SimpleQueue()

    @cached_property
    def _size(self) -> int:
        return self._wanted or default_workers(self._tuning["memory_per_worker"])

    def run(self, jobs: Sequence[Job], pulse: Callable[[], None]) -> Iterator[tuple[Job, Result]]:
        waiting = deque(sorted(jobs, key=lambda job: -job.size))  # so no large job runs last, alone
        next_check = time.monotonic() + _CHECK_SECONDS
        may_grow = (
            len(jobs) > self._tuning["batch_jobs"]
        )  # a few quick jobs are done before a worker has started
        for worker in self._workers:
            worker.is_first = True
        try:
            while waiting or any(worker.jobs for worker in self._workers):
                self._hand_out(waiting, may_grow)
                pulse()
                with contextlib.suppress(queue.Empty):
                    yield from self._receive(*self._replies.get(timeout=_CHECK_SECONDS), waiting)
                if time.monotonic() > next_check:
                    self._enforce_limits()
                    next_check, may_grow = time.monotonic() + _CHECK_SECONDS, True
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def start_one(self) -> None:
        self._workers.append(_Worker(self._setup, self._temporary, self._replies))

    def _hand_out(self, waiting: deque[Job], may_grow: bool) -> None:
        # While much is waiting, a worker gets its next batch early, so that it never waits for us.
        batch = self._tuning["batch_jobs"]
        ahead = batch // 8 if len(waiting) > 4 * batch * len(self._workers) else 0
        for worker in self._workers:
            if waiting and len(worker.jobs) <= ahead:
                self._send(worker, waiting)
        while waiting and (not self._workers or (may_grow and len(self._workers) < self._size)):
            self.start_one()
            self._send(self._workers[-1], waiting)

    def _send(self, worker: "_Worker", waiting: deque[Job]) -> None:
        batch = [waiting.popleft()]
        most = 1 if batch[0].kind in ("page", "piece") else self._tuning["batch_jobs"]
        most, room = (
            min(most, len(waiting) and len(waiting) // (2 * self._size)),
            self._tuning["batch_bytes"] - batch[0].size,
        )
        while len(batch) < most and waiting[0].size < room:
            room -= waiting[0].size
            batch.append(waiting.popleft())
        worker.send(
            batch, {name: at for job in batch for name in job.inputs if (at := self._blobs.find(name))}
        )

    def _receive(self, worker: "_Worker", reply: object, waiting: deque[Job]) -> Iterator[tuple[Job, Result]]:
        if worker not in self._workers:
            return
        if isinstance(reply, BaseException):
            raise reply
        if isinstance(reply, bytes):
            result, places = _REPLY.decode(reply)
            self._blobs.note(places)
            worker.since, worker.killed_for = time.monotonic(), None
            yield worker.jobs.popleft(), result
            return
        self._workers.remove(worker)  # it has died
        worker.stop()
        if not worker.started and worker.exit_code == 1:
            raise MemoriseError(f"A worker could not start with {sys.executable}. Reinstall memorise.")
        if worker.jobs:
            job = worker.jobs.popleft()
            waiting.extendleft(reversed(worker.jobs))
            if worker.killed_for or job.key in self._crashed_once:
                yield job, Result(problems=[worker.killed_for or _CRASHED])
            else:  # the death may not have been this job's fault
                self._crashed_once.add(job.key)
                waiting.appendleft(job)

    def _seconds_for(self, job: Job) -> float:
        """The job's time limit. A corpus stage's piece gets none (0), as it parses no user's file."""
        if job.kind == "piece":
            return 0
        return float(self._limits["seconds"] + self._limits["seconds_per_megabyte"] * job.size / 1e6)

    def _enforce_limits(self) -> None:
        for worker in self._workers:
            seconds = self._seconds_for(worker.jobs[0]) if worker.jobs else 0
            if not seconds or not self._replies.empty():
                continue
            if time.monotonic() - worker.since > seconds:
                worker.condemn(f"Reading it took longer than the limit of {seconds:.0f} s", "seconds")
            elif worker.memory() > (most := self._limits["worker_memory_bytes"]):
                worker.condemn(f"Reading it took more than {most:,} bytes of memory", "worker_memory_bytes")


def _start_guard(group: int) -> "subprocess.Popen[bytes] | None":
    """A shell that kills the worker's process group once our pipe to it closes, as it does if we are killed.

    The worker watches its own pipe too, but cannot while a parser hangs with the interpreter's lock held.
    """
    if os.name == "nt":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


class _Worker:
    def __init__(
        self, setup: object, temporary: str, replies: "queue.SimpleQueue[tuple[_Worker, object]]"
    ) -> None:
        self.jobs: deque[Job] = deque()  # the first is the one being done
        self.since = time.monotonic()
        self.started = False
        self.is_first = True  # its next batch is its first of a run
        self.exit_code: int | None = None
        self.killed_for: Problem | None = None  # why we killed it
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, json.dumps(list(map(str, sys.path)))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temporary),
            start_new_session=True,  # Ctrl-C is for the digest to handle
        )
        self._guard = _start_guard(self._process.pid)
        self._write(setup)
        self._reader = threading.Thread(target=self._read, args=(replies,), daemon=True)
        self._reader.start()

    def send(self, batch: list[Job], places: dict[str, bytes]) -> None:
        self.since = self.since if self.jobs else time.monotonic()
        self.jobs.extend(batch)
        self._write((batch, places, self.is_first))
        self.is_first = False

    def memory(self) -> int:
        import psutil

        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # Finding children means reading every process, so only slow jobs are worth it.
            children = process.children(recursive=True) if time.monotonic() - self.since > 1 else []
            return sum(member.memory_info().rss for member in [process, *children])
        return 0

    def condemn(self, cause: str, limit: str) -> None:
        remedy = f"Raise `rules: {{limits: {{{limit}: ...}}}}` in memorise.yaml, or pass --retry-failed"
        self.killed_for = Problem(cause, remedy, "killed")
        kill_tree(self._process.pid)

    def stop(self) -> None:
        if self.jobs or not self._guard:
            kill_tree(self._process.pid)
        if self._guard:
            self._guard.communicate()
        self._process.kill()
        self.exit_code = self._process.wait()
        self._reader.join()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _write(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if it has died, `_read` says so
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _read(self, replies: "queue.SimpleQueue[tuple[_Worker, object]]") -> None:
        assert self._process.stdout
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            self.started = pickle.load(self._process.stdout)
            while True:
                replies.put((self, pickle.load(self._process.stdout)))
        replies.put((self, None))
