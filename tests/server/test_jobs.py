import os
import queue

import psutil
import pytest

from memorise.server.jobs import Jobs
from stages.common.rulebook import Rules

NEW = "What colour is the Marlow lighthouse?"


def outcome(assistant):
    while "progress" in (job := assistant.call("memory_status", wait=True)["jobs"][0]):
        pass
    return job


def assert_ends(process):
    assert not psutil.wait_procs([process], timeout=60)[1]


def test_long_work_returns_its_state_and_carries_on(connect, gate, docs):
    assistant = connect(patience=0.2)
    before = assistant.call("memory_overview")
    assert assistant.call("digest", paths=[str(docs)])["state"] == "running"
    gate.worker()
    assert assistant.call("memory_status")["jobs"][0]["progress"] == "gate 0/1"
    assert assistant.call("memory_overview") == before
    assert "crimson" not in assistant.text("recall", query=NEW)
    assert assistant.call("digest", paths=[str(docs)])["state"] == "running"  # joins it
    assert "wait=true" in assistant.error("digest", paths=[], reset=True)
    assert "wait=true" in assistant.error("forget")

    gate.open()
    assert outcome(assistant)["result"]["documents"]["added"] == 1
    assert "crimson" in assistant.call("recall", query=NEW)["hits"][0]["text"]
    assert "jobs" not in assistant.call("memory_status")


@pytest.mark.parametrize("tool", ["digest", "convert"])
def test_work_that_carries_on_can_be_cancelled(connect, gate, docs, tool):
    assistant = connect(patience=0.2)
    assert assistant.call(tool, paths=[str(docs)])["state"] == "running"
    worker = gate.worker()
    state = assistant.call(tool, paths=[], cancel=True)["state"]
    assert (state if state != "stopping" else outcome(assistant)["state"]) == "cancelled"
    assert_ends(worker)
    assert "crimson" not in assistant.text("recall", query=NEW)


@pytest.mark.parametrize(("transport", "mode"), [("stdio", "auto"), ("http", "legacy")])
def test_a_call_reports_progress_and_its_cancellation_stops_the_work(connect, gate, transport, mode):
    assistant, reports = connect(transport, mode=mode), queue.SimpleQueue()

    async def note(progress, total, message):
        reports.put((progress, message))

    call = assistant.start("digest", note, paths=[])
    worker = gate.worker()
    seen = [reports.get(timeout=60)]
    while seen[-1][1] != "gate 0/1":
        seen.append(reports.get(timeout=60))
    assert [number for number, _ in seen] == list(range(1, len(seen) + 1))
    call.cancel()
    assert_ends(worker)
    assert outcome(assistant)["state"] == "cancelled"


def test_a_failure_after_the_call_has_returned_is_told_once():
    jobs = Jobs(Rules()["server"]["jobs"])
    jobs.start("digest", "a", (), lambda job: os.stat("no/such/file"))
    assert jobs.states("b", wait=True) == []
    (job,) = jobs.states("a", wait=True)
    assert job["state"] == "failed"
    assert job["error"].startswith("no/such/file: ")
    assert jobs.states(None, wait=False) == []
