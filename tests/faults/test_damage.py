"""Stored files that are cut short, garbled, deleted, or from the future."""

import shutil

import pytest
from support import run, stored_bytes, write_files

import memorise
from memorise.build.session import Build
from memorise.store.catalog import Store
from memorise.store.home import Project
from memorise.store.memory import read_memory
from memorise.store.packs import place_of

QUESTION = "Who audited the Zephyr ledger?"


def garble(path):
    data = bytearray(path.read_bytes() or b"\0")
    data[len(data) // 2] ^= 0x55
    path.write_bytes(data)


DAMAGE = {
    "cut": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "garbled": garble,
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_any_one_damaged_file_is_noticed_and_restored(docs, home, kind):
    """`bench/faults.py` does this on a pile of every format."""
    fingerprint = memorise.digest(docs / "ledger.md")["fingerprint"]
    answer = memorise.recall(QUESTION)
    files = sorted(path for path in home.rglob("*") if path.is_file())
    assert len(files) > 25
    # Mending a pack replaces it, so each turn takes one of the packs that there are then.
    for number, path in enumerate(files):
        packs = sorted(home.rglob("*.pack"), key=lambda pack: pack.stat().st_size)
        path = packs[number % len(packs)] if path.suffix == ".pack" else path
        DAMAGE[kind](path)
        try:
            assert memorise.recall(QUESTION) == answer, path
        except (memorise.DamagedError, memorise.NoMemoryError) as error:
            assert "memorise digest" in str(error)
        assert memorise.digest(workers=1)["fingerprint"] == fingerprint, path
        assert memorise.recall(QUESTION) == answer, path


def garble_artifact(stage):
    """That of ledger.md, in the middle of its bytes."""
    name = read_memory("default", lambda memory: memory.artifacts[stage][memory.docs.index("ledger.md")])
    store = Store(Project("default"))
    place = place_of(store.find(name))
    with open(store.path(place.pack), "r+b") as file:
        file.seek(place.offset + place.span // 2)
        file.write(b"garbled")


def test_damage_that_no_time_stamp_shows_is_mended_when_it_is_read(docs, home, tmp_path):
    memorise.digest(docs)
    config = (
        write_files(tmp_path, {"memorise.yaml": "rules: {entities: {ignore: [Nobody]}}"}) / "memorise.yaml"
    )
    start, pending = Build.start, ["segment"]

    def start_then_rot(build):
        start(build)
        while pending:
            garble_artifact(pending.pop())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Build, "start", start_then_rot)
        report = memorise.digest(config=config)
    assert report["fingerprint"] == memorise.digest(docs, config=config, project="fresh")["fingerprint"]


def test_losing_the_only_copy_of_a_retained_document_is_said(docs, home):
    memorise.digest(docs)
    docs.rename(docs.with_name("unplugged"))
    garble_artifact("document")
    for _ in range(2):
        report = memorise.digest()
        lost = report["problems"][0]
        assert (lost["doc"], lost["status"], report["retained"]) == ("ledger.md", "failed", 2)
        assert "lost from the memory" in lost["reason"]
    docs.with_name("unplugged").rename(docs)
    assert memorise.digest()["problems"] == []


def test_retained_documents_outlive_the_loss_of_the_whole_build_folder(docs, home):
    fingerprint = memorise.digest(docs)["fingerprint"]
    shutil.rmtree(docs)
    shutil.rmtree(home / "projects" / "default" / "build")
    assert memorise.digest()["fingerprint"] == fingerprint


@pytest.mark.parametrize("name", ["project.json", "memory.json"])
def test_a_newer_format_is_refused_untouched(docs, home, name):
    memorise.digest(docs)
    path = home / "projects" / "default" / name
    path.write_bytes(path.read_bytes().replace(b'{"format":2', b'{"format":3', 1))
    before = stored_bytes(home)
    for command in (["digest", docs, "--reset"], ["remove", docs], ["forget", "--yes"], ["recall", "ledger"]):
        if command[0] != "recall" or name == "memory.json":
            assert "Upgrade memorise" in run(*command, expect=(1,)).stderr
    assert stored_bytes(home) == before
