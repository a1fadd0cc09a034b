"""Files that are gone: which were deleted, and which are only out of reach."""

import errno
import os
import shutil
import threading
from types import SimpleNamespace

import pytest
from support import PILE, run, run_json, stored_bytes, write_files, zipped

import memorise
from memorise.build.inputs import marks
from memorise.operations import watching


def outcome(report):
    return report["retained"], report["documents"]["removed"], report["complete"]


def empty(folder):
    shutil.rmtree(folder)
    write_files(folder, {".DS_Store": "x"})


def test_a_source_without_documents_is_retained_until_the_deletion_is_confirmed(docs, home):
    fingerprint = memorise.digest(docs)["fingerprint"]
    empty(docs)
    assert outcome(memorise.digest(dry_run=True))[1:] == (0, False)
    report = run_json("digest", expect=(3,))
    assert (report["retained"], report["fingerprint"]) == (3, fingerprint)
    assert "remove --deleted" in report["problems"][0]["reason"]
    assert outcome(memorise.digest(reset=True)) == (3, 0, False)
    assert outcome(memorise.remove("docs/notes", deleted=True)) == (2, 1, False)
    assert outcome(run_json("remove", "--deleted", docs)) == (0, 2, True)
    assert b"okafor" not in stored_bytes(home)
    write_files(docs, PILE)
    assert memorise.digest()["fingerprint"] == fingerprint
    assert "keeps no text" in run("remove", "--deleted", docs, expect=(2,)).stderr


def test_the_last_file_of_a_subfolder_or_of_a_glob_is_plainly_deleted(docs):
    memorise.digest(docs)
    memorise.digest(docs / "*.txt", project="glob")
    (docs / "notes/tides.md").unlink()
    (docs / "bridge.txt").unlink()
    assert outcome(memorise.digest()) == (0, 2, True)
    assert outcome(memorise.digest(project="glob")) == (0, 1, True)


def test_excluding_everything_is_no_absence(docs):
    memorise.digest(docs)
    write_files(docs, {".memoriseignore": "*"})
    assert outcome(memorise.digest()) == (0, 3, True)


def test_placeholders_keep_their_text(docs):
    write_files(docs, {"pack.zip": zipped({"a.txt": "Packed.", "nothing.txt": ""}), "blank.txt": ""})
    fingerprint = memorise.digest(docs)["fingerprint"]
    (docs / "bridge.txt").unlink()
    write_files(docs, {"pack.zip": "", "ledger.md": "", ".bridge.txt.icloud": "stub"})
    assert outcome(memorise.digest(dry_run=True))[1:] == (0, False)
    for reset in (False, True):
        report = memorise.digest(reset=reset)
        assert (report["retained"], report["fingerprint"]) == (3, fingerprint)
    held = {problem["doc"] for problem in report["problems"] if problem["status"] == "retained"}
    assert held == {"pack.zip", "ledger.md", "bridge.txt"}
    assert outcome(memorise.remove(docs, deleted=True)) == (1, 2, False)  # the cloud still has one
    (docs / ".bridge.txt.icloud").unlink()
    assert outcome(memorise.digest()) == (0, 1, True)


@pytest.mark.parametrize(
    ("status", "hidden", "evicted"),
    [
        ({"st_flags": 0x8000}, True, False),
        ({"st_flags": 0x40000020}, False, True),
        ({"st_file_attributes": 0x22}, True, False),
        ({"st_file_attributes": 0x400420}, False, True),
        ({"st_file_attributes": 0x80420}, False, False),  # pinned to the device
    ],
)
def test_the_systems_flags(status, hidden, evicted):
    status = SimpleNamespace(**status)
    assert (marks.is_hidden(status), marks.is_evicted(status)) == (hidden, evicted)


def test_flagged_files_are_not_opened(docs, monkeypatch):
    memorise.digest(docs)
    write_files(docs, {"bridge.txt": "Must not be downloaded."})
    evicted, hidden = (os.stat(docs / name).st_ino for name in ("bridge.txt", "notes"))
    monkeypatch.setattr(marks, "HAS_FLAGS", True)
    monkeypatch.setattr(marks, "is_evicted", lambda status: status.st_ino == evicted)
    monkeypatch.setattr(marks, "is_hidden", lambda status: status.st_ino == hidden)
    report = memorise.digest()
    assert (*outcome(report), report["ran"]["convert"], report["documents"]["skipped"]) == (1, 1, False, 0, 1)
    assert memorise.digest(docs / "notes")["documents"]["added"] == 1


def test_an_evicted_folder_that_lists_nothing_is_retained(docs, monkeypatch):
    memorise.digest(docs)
    (docs / "notes/tides.md").unlink()
    monkeypatch.setattr(marks, "is_evicted", lambda status: status.st_ino == os.stat(docs / "notes").st_ino)
    assert outcome(memorise.digest()) == (1, 0, False)


@pytest.mark.parametrize("left", [None, {}, {"not-mounted.txt": "Mount the share."}])
def test_a_disk_that_was_mounted_inside_a_source_is_retained(docs, monkeypatch, left):
    real = os.stat

    def on_another_disk(path, **options):
        status = real(path, **options)
        return SimpleNamespace(st_dev=-1, st_mode=status.st_mode) if path == str(docs / "notes") else status

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", on_another_disk)
        memorise.digest(docs)
    shutil.rmtree(docs / "notes")
    if left is not None:
        (docs / "notes").mkdir()
        write_files(docs / "notes", left)
    assert outcome(memorise.digest()) == (1, 0, False)
    (docs / "bridge.txt").unlink()
    assert outcome(memorise.digest()) == (1, 1, False)
    assert outcome(memorise.remove(docs / "notes", deleted=True)) == (0, 1, True)


@pytest.mark.parametrize(("everything", "expected"), [(False, (0, 1, True)), (True, (3, 0, False))])
def test_files_that_go_during_a_digest(docs, everything, expected):
    memorise.digest(docs)
    write_files(docs, {name: f"{text} Edited." for name, text in PILE.items()})

    def progress(stage, done, total):
        if (stage, done) == ("convert", 0):
            empty(docs) if everything else (docs / "bridge.txt").unlink(missing_ok=True)

    assert outcome(memorise.digest(progress=progress)) == expected


def test_watch_outlives_a_full_disk_and_an_emptied_source(docs, tmp_path, monkeypatch, caplog):
    troubles = [errno.ENOSPC]

    def troubled(*paths, **options):
        if troubles:
            raise OSError(number := troubles.pop(), os.strerror(number))
        return memorise.digest(*paths, **options)

    monkeypatch.setattr(watching, "digest", troubled)
    config = write_files(tmp_path, {"m.yaml": "rules: {build: {watch_poll_seconds: 0.05}}"}) / "m.yaml"
    stop = threading.Event()
    timer = threading.Timer(120, stop.set)
    timer.start()
    reports = memorise.watch(docs, config=config, stop=stop)
    try:
        assert next(reports)["documents"]["added"] == 3
        troubles += [errno.EIO, errno.ENOSPC, errno.ENOSPC]
        empty(docs)
        assert outcome(next(reports)) == (3, 0, False)
        assert caplog.text.count("still watching") == 3
    finally:
        timer.cancel()
        reports.close()
