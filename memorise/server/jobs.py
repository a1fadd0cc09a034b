"""Work that may outlast a call: it runs in a thread, reports its progress, and can be cancelled."""

import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent import futures
from typing import Any

from memorise.server.errors import explain
from stages.common.errors import BusyError, CancelledError, UsageError

Result = Mapping[str, Any]


class Job:
    def __init__(self, tool: str, project: str, request: Hashable) -> None:
        self.tool, self.project, self.request = tool, project, request
        self.cancel = threading.Event()
        self.outcome: futures.Future[Result] = futures.Future()
        self._position = ("starting", 0, 0)

    def report(self, stage: str, done: int, total: int) -> None:
        self._position = (stage, done, total)

    @property
    def progress(self) -> str:
        stage, done, total = self._position
        return f"{stage} {done}/{total}" if total else stage

    @property
    def cancelled(self) -> bool:
        return self.outcome.done() and isinstance(self.outcome.exception(), CancelledError)

    def state(self) -> Result:
        """Where the job stands, and what the assistant should do about it."""
        job = {"tool": self.tool, "project": self.project}
        if not self.outcome.done():
            state = "stopping" if self.cancel.is_set() else "running"
            advice = "Call memory_status with wait=true."
            return job | {"state": state, "progress": self.progress, "next": advice}
        if self.cancelled:
            return job | {"state": "cancelled", "next": f"Finished work is kept: {self.tool} resumes there."}
        if error := self.outcome.exception():
            return job | {"state": "failed", "error": explain(error)}
        return {**job, "state": "done", "result": self.outcome.result()}

    def busy(self) -> BusyError:
        return BusyError(
            f"{self.tool} is still running on the project {self.project!r} ({self.progress}). "
            "Call memory_status with wait=true until it has ended, then try again."
        )

    def run(self, work: Callable[["Job"], Result]) -> None:
        try:
            self.outcome.set_result(work(self))
        except Exception as error:
            self.outcome.set_exception(error)


class Jobs:
    """One job at a time for each tool and project. A job stays listed until its outcome has been told."""

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self._rules = rules
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def start(self, tool: str, project: str, request: Hashable, work: Callable[[Job], Result]) -> Job:
        """Start `work`, or join the job that is already doing the same `request`."""
        with self._lock:
            if job := self.running(tool, project):
                if job.request == request and not job.cancel.is_set():
                    return job
                raise job.busy()
            finished = [job for job in self._jobs if job.outcome.done()]
            for stale in finished[: -self._rules["remembered"]]:
                self._jobs.remove(stale)
            job = Job(tool, project, request)
            self._jobs.append(job)
        threading.Thread(target=job.run, args=(work,), name=tool, daemon=True).start()
        return job

    def running(self, tool: str, project: str) -> Job | None:
        for job in self.listed():
            if (job.tool, job.project) == (tool, project) and not job.outcome.done():
                return job
        return None

    def cancel(self, tool: str, project: str) -> Job:
        job = self.running(tool, project)
        if not job:
            raise UsageError(f"No {tool} of the project {project!r} is running. memory_status lists what is.")
        job.cancel.set()
        return job

    def require_idle(self, project: str) -> None:
        for job in self.listed():
            if job.project == project and not job.outcome.done():
                raise job.busy()

    def listed(self) -> list[Job]:
        return list(self._jobs)

    def told(self, job: Job) -> None:
        with self._lock:
            self._jobs = [other for other in self._jobs if other is not job]

    def states(self, project: str | None, *, wait: bool) -> list[Result]:
        """The state of each job, if need be once they have ended or a call has lasted as long as it may."""
        jobs = [job for job in self.listed() if project in (None, job.project)]
        if wait:
            futures.wait([job.outcome for job in jobs], self._rules["patience_seconds"])
        for job in jobs:
            if job.outcome.done():
                self.told(job)
        return [job.state() for job in jobs]

    def stop(self) -> None:
        for job in self.listed():
            job.cancel.set()
        futures.wait([job.outcome for job in self.listed()], self._rules["stop_seconds"])
