"""The tasks as a doit user meets them, and each trap of stock doit."""

import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, PILE, ROOT, own_stage, run_json, wait_for, write_files

import memorise
from memorise.build.storage import Storage
from memorise.build.work import Work

STAGES = ["convert", "ocr", "bijoy", "segment", "index", "extract", "graph", "summarize"]


def doit(*arguments, cwd, dodo=ROOT / "dodo.py", expect=0):
    command = [sys.executable, "-m", "doit", *arguments[:1], "--file", str(dodo), *arguments[1:]]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout + done.stderr


def executed(output):
    return [line[3:] for line in output.splitlines() if line.startswith(".  ")]


def test_there_is_a_task_for_each_stage_not_for_each_document(docs, home):
    listed = doit("list", "--all", "--quiet", "paths=docs", cwd=docs.parent).split()
    assert set(listed) == {
        *STAGES,
        "digest",
        "reset",
        "verify",
        "test",
        "notes-index",
        "notes-health",
        "notes-compact",
    }
    assert not home.exists()


def test_the_tasks_work_from_another_folder(docs):
    def there(*arguments, expect=0):
        return doit(*arguments, "paths=docs", "project=mine", cwd=docs.parent, expect=expect)

    assert executed(there("run", "segment")) == STAGES[:4]
    assert "up-to-date" in there("info", "segment")
    output = there("run", "-n", "2", "digest")
    assert executed(output) == [*STAGES[4:], "digest"]
    assert output.rstrip().endswith("--project mine")
    assert not any(memorise.digest(project="mine")["ran"].values()), "doit and the API share one build"
    write_files(docs, {"ledger.md": "Changed."})
    assert "ledger.md" in there("info", "convert", expect=1).partition("file_dep ")[0]
    assert "same bytes" in there("run", "verify")


@pytest.mark.parametrize("clearing", [["clean"], ["run", "reset"]])
def test_clearing_keeps_sources_and_retained_documents(docs, tmp_path, clearing):
    other = write_files(tmp_path / "disk", {"log.md": "The lighthouse lamp was replaced."})
    fingerprint = memorise.digest([docs, other], project="mine")["fingerprint"]
    other.rename(tmp_path / "unplugged")
    doit(*clearing, "project=mine", cwd=tmp_path)
    assert {path.relative_to(docs).as_posix() for path in docs.rglob("*.*")} == set(PILE)
    report = memorise.digest(project="mine")
    assert (report["ran"]["convert"], report["retained"], report["fingerprint"]) == (3, 1, fingerprint)


def test_a_users_dodo_gets_the_tasks_with_one_import(docs, tmp_path):
    hello = {"actions": ["echo hello"], "task_dep": ["digest"]}
    dodo = f"from memorise.tasks import *\ndef task_hello():\n    return {hello}\n"
    write_files(tmp_path, {"dodo.py": dodo, "memorise.yaml": "sources: [docs]"})
    assert executed(doit("run", "hello", cwd=tmp_path, dodo=tmp_path / "dodo.py"))[-2:] == ["digest", "hello"]
    assert memorise.recall("Zephyr ledger")["hits"][0]["doc"] == "ledger.md"


def test_a_wrong_path_is_said_without_a_traceback(tmp_path):
    output = doit("run", "digest", "paths=nowhere", cwd=tmp_path, expect=3)
    assert "no such file or folder" in output
    assert "Traceback" not in output


def test_a_dying_worker_does_not_hang_a_parallel_run(docs, tmp_path):
    own_stage(tmp_path, "if 'Quillon' in text: os._exit(9)")
    output = doit("run", "-n", "2", "digest", "paths=docs", "config=memorise.yaml", cwd=tmp_path)
    assert "holds 2 documents" in output
    assert "bridge.txt: The parser crashed" in output


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_finished_work_survives_sigkill(docs, tmp_path):
    flag = tmp_path / "reached"
    stall = f"""
        if 'Quillon' in text and not os.path.exists({str(flag)!r}):
            open({str(flag)!r}, 'w').close()
            time.sleep(99)
    """
    process = subprocess.Popen([*COMMAND, "digest", docs, "-n", "1", "--config", own_stage(tmp_path, stall)])
    wait_for(flag.exists)
    process.send_signal(signal.SIGKILL)
    process.wait()
    report = run_json("digest")
    assert (report["ran"]["convert"], report["ran"]["bijoy"], report["documents"]["added"]) == (0, 0, 3)
    assert report["ran"]["mine"] < 3


def test_a_target_newer_than_doits_state_is_not_trusted(docs, home):
    """As after a kill: the targets are those of an edit that has since been undone."""
    fingerprint = memorise.digest(docs)["fingerprint"]
    state = home / "projects/default/build/doit.json"
    saved = state.read_bytes()
    write_files(docs, {"bridge.txt": "Edited."})
    memorise.digest()
    state.write_bytes(saved)
    write_files(docs, PILE)
    assert memorise.digest()["fingerprint"] == fingerprint


@pytest.mark.parametrize("moment", [(Work, "execute"), (Storage, "save_manifest")], ids=["before", "after"])
def test_a_file_edited_while_it_is_converted_does_not_stay_stale(docs, monkeypatch, moment):
    original = getattr(*moment)

    def editing(*arguments):
        write_files(docs, {"bridge.txt": "The Quillon bridge is now mauve."})
        return original(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(*moment, editing)
        memorise.digest(docs)
    assert memorise.digest()["fingerprint"] == memorise.digest(docs, project="fresh")["fingerprint"]
    write_files(docs, PILE)
    assert memorise.digest()["fingerprint"] == memorise.digest(docs, project="fresh")["fingerprint"]


def test_a_file_that_vanishes_costs_only_itself(docs):
    def vanish(stage, done, total):
        (docs / "bridge.txt").unlink(missing_ok=True)

    report = memorise.digest(docs, progress=vanish)
    assert (report["documents"]["added"], report["problems"]) == (2, [])
    assert memorise.digest()["problems"] == []


def test_a_digest_leaves_stdout_and_the_working_folder_alone(docs, tmp_path, capfd):
    seen, ours = set(), (sys.stdout, os.getcwd())
    config = own_stage(tmp_path, "print('noise'); os.system('echo more noise')")
    memorise.digest(docs, config=config, progress=lambda *_: seen.add((sys.stdout, os.getcwd())))
    assert seen == {ours}
    assert capfd.readouterr().out == ""


def test_a_parallel_reset_comes_first_and_the_sample_stays_out_of_a_real_project(docs, tmp_path):
    memorise.digest(config=write_files(tmp_path, {"m.yaml": "sources: [docs]"}) / "m.yaml", project="mine")
    output = doit("run", "-n", "2", "reset", "digest", "project=mine", cwd=tmp_path)
    assert "(3 unchanged)" in output
    assert "Ran: convert 3" in output
