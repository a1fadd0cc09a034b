"""Kills, Ctrl-C, a full disk, a read-only home, parsers that misbehave, and other processes."""

import os
import random
import shutil
import signal
import subprocess
import threading
import time

import psutil
import pytest
from support import COMMAND, own_stage, run, run_json, stored_bytes, wait_for, write_files, zipped

import memorise
from memorise.build.workers.pool import LocalPool

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")
QUESTION = "Who audited the Zephyr ledger?"


def answers():
    return "Okafor" in memorise.recall(QUESTION)["hits"][0]["text"]


def leftovers(home):
    """Workers and their children, known by their environment, and temporary files."""
    processes = [
        process
        for process in psutil.process_iter(["environ", "status"])
        if (process.info["environ"] or {}).get("TMPDIR", "").startswith(str(home))
        and process.info["status"] != "zombie"
    ]
    return processes, [*home.rglob("*.partial"), *home.glob("projects/*/tmp")]


def stalled_digest(docs, tmp_path, *arguments):
    """A digest that is stuck in a program that its stage started, until the returned flag is deleted."""
    flag = tmp_path / "stalled"
    body = f"""
        if 'Quillon' in text and not os.path.exists({str(flag)!r} + '.once'):
            os.system('touch {flag}.once {flag}; while [ -e {flag} ]; do sleep 0.05; done')
    """
    command = [*COMMAND, "digest", docs, "--config", own_stage(tmp_path, body), *arguments]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
    wait_for(flag.exists)
    return process, flag


def test_sigkill_at_random_moments(docs, home):
    """`bench/faults.py` does this a hundred times."""
    began, moments = time.monotonic(), random.Random(7)
    fingerprint = run_json("digest", docs)["fingerprint"]
    duration = time.monotonic() - began
    for _ in range(4):
        process = subprocess.Popen([*COMMAND, "digest", "--reset"], stdout=subprocess.DEVNULL)
        time.sleep(moments.uniform(0.2, 1) * duration)
        process.kill()
        process.wait()
        assert answers()
        wait_for(lambda: not leftovers(home)[0])
        assert memorise.digest()["fingerprint"] == fingerprint
        assert leftovers(home) == ([], [])


@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_an_interrupted_digest_leaves_no_process(docs, tmp_path, home, sent):
    memorise.digest(docs)
    process, _ = stalled_digest(docs, tmp_path, "--reset")
    assert leftovers(home)[0]
    assert answers(), "the old memory answers during a reset"
    process.send_signal(getattr(signal, sent))
    said = process.communicate()[1]
    wait_for(lambda: not leftovers(home)[0])
    if sent == "SIGINT":
        assert (process.returncode, leftovers(home)[1], "Traceback" in said) == (130, [], False)
    assert answers()


def test_a_worker_stuck_in_c_code_dies_with_a_killed_digest(docs, tmp_path, home):
    flag = tmp_path / "stuck"
    body = f"open({str(flag)!r}, 'w').close(); import re; re.match('(a+)+b', 'a' * 99)"
    process = subprocess.Popen([*COMMAND, "digest", docs, "--config", own_stage(tmp_path, body)])
    wait_for(flag.exists)
    assert leftovers(home)[0]
    process.kill()
    process.wait()
    wait_for(lambda: not leftovers(home)[0])


def test_cancelling_keeps_the_old_memory_and_the_finished_work(docs, home):
    memorise.digest(docs / "ledger.md")
    cancel = threading.Event()
    with pytest.raises(memorise.CancelledError):
        memorise.digest(docs, cancel=cancel, progress=lambda stage, *_: stage == "segment" and cancel.set())
    assert (memorise.status()["projects"][0]["documents"], leftovers(home)) == (1, ([], []))
    assert memorise.digest()["ran"]["convert"] == 0


def test_a_second_digest_waits_or_says_who_holds_the_lock(docs, tmp_path):
    first, flag = stalled_digest(docs, tmp_path)
    assert f"process {first.pid}" in run("digest", "--no-wait", expect=(1,)).stderr
    second = subprocess.Popen([*COMMAND, "digest"], stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert f"process {first.pid}; waiting" in second.stderr.readline()
    flag.unlink()
    assert "Nothing had to run" in second.communicate()[0]
    first.communicate()
    assert (first.returncode, second.returncode) == (0, 0)


def test_eight_readers_see_whole_memories_during_two_digests(docs):
    def edit(edition):
        write_files(
            docs, {name: f"The beacon {name[0]} shows edition v{edition}." for name in ("a.md", "b.md")}
        )

    def read():
        while not done.wait(0.02):
            try:
                hits = memorise.recall("beacon edition")["hits"]
                seen.add(tuple(sorted(hit["text"].split()[-1] for hit in hits)))
            except Exception as error:
                seen.add(repr(error))

    edit(0)
    memorise.digest(docs)
    done, seen = threading.Event(), set()
    readers = [threading.Thread(target=read) for _ in range(8)]
    for reader in readers:
        reader.start()
    for edition in range(1, 4):
        edit(edition)
        digests = [subprocess.Popen([*COMMAND, "digest"], stdout=subprocess.DEVNULL) for _ in range(2)]
        codes = [process.wait() for process in digests]
    done.set()
    for reader in readers:
        reader.join()
    assert codes == [0, 0]
    assert len(seen) > 1 and seen <= {(f"v{edition}.",) * 2 for edition in range(4)}


@pytest.mark.parametrize(
    ("fault", "limit", "said"),
    [
        ("time.sleep(600)", "seconds: 4", "longer than the limit of 4 s"),
        (
            "hoard = b'x' * 600_000_000; time.sleep(600)",
            "worker_memory_bytes: 400000000",
            "worker_memory_bytes",
        ),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "", "crashed"),
    ],
)
def test_work_that_hangs_eats_memory_or_crashes_costs_only_its_file(docs, tmp_path, fault, limit, said):
    healed = tmp_path / "healed"
    body = f"if 'Quillon' in text and not os.path.exists({str(healed)!r}): {fault}"
    report = memorise.digest(
        docs, config=own_stage(tmp_path, body, f"rules: {{limits: {{{limit}}}}}"), workers=1
    )
    assert (report["documents"]["added"], report["problems"][0]["doc"]) == (2, "bridge.txt")
    assert said in report["problems"][0]["reason"]
    healed.touch()
    assert memorise.digest()["problems"] == [], "a passing trouble is tried again unasked"


def test_a_trouble_that_does_not_pass_is_tried_a_bounded_number_of_times(docs, tmp_path):
    config = own_stage(tmp_path, "if 'Quillon' in text: os._exit(9)")
    assert [memorise.digest(docs, config=config)["ran"]["mine"] for _ in range(4)] == [3, 1, 1, 0]
    assert memorise.digest(retry_failed=True)["ran"]["mine"] == 1


def test_a_time_out_keeps_the_text_that_was_read_before(docs):
    memorise.digest(docs / "ledger.md")
    write_files(docs, {"ledger.md": "A long line of text.\n\n" * 500_000})
    seconds_for = LocalPool._seconds_for
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            LocalPool, "_seconds_for", lambda pool, job: 0.001 if job.path else seconds_for(pool, job)
        )
        report = memorise.digest()
    assert (report["retained"], report["problems"][0]["status"]) == (1, "retained")
    assert answers()


@pytest.mark.parametrize("room", [200, 20_000])
def test_a_full_disk_is_not_taken_for_a_bad_file(docs, home, room):
    import resource

    memorise.digest(docs)
    write_files(docs, {"long.md": "\n\n".join(f"Buoy {n} was inspected." for n in range(3000))})

    def limit():  # writes past this size fail, as they do on a full disk
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [*COMMAND, "digest"], preexec_fn=limit, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, str(home) in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert (answers(), leftovers(home)) == (True, ([], []))
    report = memorise.digest()
    assert (report["documents"]["added"], report["problems"]) == (1, [])


def test_a_read_only_home_still_answers(docs, home):
    memorise.digest(docs)
    before = stored_bytes(home)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_a_user and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere")
    subprocess.run(["chmod", "-R", "u-w", home], check=True)
    try:
        digest, recall, status = (
            subprocess.run([*as_a_user, *COMMAND, *arguments], capture_output=True, text=True)
            for arguments in (["digest"], ["recall", QUESTION], ["status"])
        )
    finally:
        subprocess.run(["chmod", "-R", "u+w", home], check=True)
    assert (digest.returncode, "Permission denied" in digest.stderr, "Traceback" in digest.stderr) == (
        1,
        True,
        False,
    )
    assert ("Okafor" in recall.stdout, status.returncode, stored_bytes(home)) == (True, 0, before)


def test_removing_a_source_whose_digest_was_killed_leaves_no_trace(docs, tmp_path, home):
    memorise.digest(docs / "ledger.md")
    archive = write_files(tmp_path, {"a.zip": zipped({"xylophone.md": "A secret."})}) / "a.zip"
    state = home / "projects" / "default" / "build" / "doit.json"
    before = state.read_bytes()
    cancel = threading.Event()
    with pytest.raises(memorise.CancelledError):
        memorise.digest(archive, cancel=cancel, progress=lambda stage, done, total: done and cancel.set())
    state.write_bytes(before)  # as after SIGKILL, when doit saves nothing
    assert b"xylophone" in stored_bytes(home)
    memorise.remove(archive)
    assert b"xylophone" not in stored_bytes(home)
