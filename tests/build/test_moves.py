"""A source that has moved is the same source."""

import os
import shutil

import pytest
from support import run, run_json, stored_bytes, write_files, zipped

import memorise
from memorise.store.memory import read_memory


def held():
    return read_memory("default", lambda m: sorted(map("/".join, zip(m.sources, m.docs, strict=True))))


def sources():
    return [os.path.basename(source["path"]) for source in memorise.status()["projects"][0]["sources"]]


def test_a_move_redoes_no_work_and_takes_retained_documents_along(docs, tmp_path):
    write_files(docs, {"pack.zip": zipped({"a.txt": "Packed."})})
    fingerprint = memorise.digest(docs)["fingerprint"]
    memorise.digest(write_files(docs, {"pack.zip": ""}))
    docs.rename(tmp_path / "legal")
    report = run_json("move", "docs", tmp_path / "legal", expect=(3,))
    assert (report["fingerprint"], report["retained"]) == (fingerprint, 1)
    assert not any(report["ran"].values())
    assert (sources(), held()[-1]) == (["legal"], "legal/pack.zip/a.txt")


def test_a_folder_with_sources_and_passwords_in_it_moves(tmp_path, home):
    files = {"a/x.md": "One.", "a/words.txt": "sesame", "b/y.md": "Two.", "b/z.txt": "No.", "c.md": "Three."}
    old = write_files(tmp_path / "old", files | {"memorise.yaml": "sources: [c.md]"})
    memorise.digest(
        [old / "a", old / "b/*.md"], password_file=old / "a/words.txt", config=old / "memorise.yaml"
    )
    assert memorise.move(old, old.rename(tmp_path / "new"))["complete"]
    assert held() == ["a/x.md", "b/y.md", "new/c.md"]
    assert b"sesame" not in stored_bytes(home)


def test_a_wrong_move_changes_nothing(docs, tmp_path, home):
    assert "not a source" in run("move", docs, tmp_path, expect=(2,)).stderr
    assert not home.exists()
    memorise.digest(docs)
    other = write_files(tmp_path / "other", {"a.md": "Another matter."})
    for old, new, said in [
        (docs, tmp_path / "nowhere", "no such"),
        (docs, docs, "same place"),
        (docs, other, "none of the files"),
        (docs, docs / "ledger.md", "was a folder"),
        (docs / "notes", other, "only a part"),
        (other, docs, "not a source"),
        ("", docs, "empty"),
    ]:
        with pytest.raises(memorise.UsageError, match=said):
            memorise.move(old, new)
    assert (sources(), len(held())) == (["docs"], 3)


def test_a_rename_is_noticed_though_files_changed(docs, tmp_path, home):
    memorise.digest(docs)
    legal = write_files(docs.rename(tmp_path / "legal"), {"ledger.md": "The ledger was lost."})
    (legal / "bridge.txt").unlink()
    assert "has moved" in memorise.digest(legal, dry_run=True)["warnings"][0]
    report = memorise.digest(legal)
    assert (report["complete"], report["ran"]["convert"], sources()) == (True, 1, ["legal"])
    assert [report["documents"][key] for key in ("added", "updated", "unchanged", "removed")] == [0, 1, 1, 1]
    assert held() == ["legal/ledger.md", "legal/notes/tides.md"]
    assert b"quillon" not in stored_bytes(home)


@pytest.mark.parametrize("emptied", [False, True])
def test_a_move_into_another_source_is_noticed(docs, tmp_path, emptied):
    memorise.digest([docs, write_files(tmp_path / "archive", {"a.md": "Old papers."})])
    docs.rename(tmp_path / "archive" / "2021")
    if emptied:
        docs.mkdir()
    assert memorise.digest()["complete"]
    assert (len(held()), sources()) == (4, ["archive"] + ["docs"] * emptied)


def test_a_copy_is_no_move_even_when_the_original_is_unplugged_later(docs, tmp_path):
    memorise.digest(docs)
    memorise.digest(shutil.copytree(docs, tmp_path / "copy"))
    shutil.rmtree(docs)
    assert (memorise.digest()["retained"], len(held())) == (3, 6)
    assert memorise.move(docs, tmp_path / "copy")["complete"]
    assert (sources(), len(held())) == (["copy"], 3)


def test_a_partial_copy_of_an_unplugged_disk_is_only_pointed_out(docs, tmp_path):
    memorise.digest(shutil.copytree(docs, tmp_path / "disk" / "papers"))
    shutil.rmtree(tmp_path / "disk")
    (docs / "bridge.txt").unlink()
    report = memorise.digest(docs)
    assert (report["retained"], "memorise move" in report["warnings"][0]) == (3, True)


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_link_left_at_the_old_place_doubles_nothing(docs, tmp_path):
    memorise.digest(docs)
    docs.symlink_to(docs.rename(tmp_path / "legal"))
    memorise.digest(docs)
    assert (sources(), len(held())) == (["legal"], 3)


def test_where_case_does_not_matter_two_spellings_are_one_source(docs, tmp_path, monkeypatch):
    memorise.digest(docs)
    docs.rename(tmp_path / "Docs")
    if not docs.exists():  # this disk minds case, so imitate one that does not
        for name in ("stat", "lstat", "scandir", "listdir"):
            real = getattr(os, name)

            def lenient(path, *more, real=real, **options):
                if isinstance(path, str) and path.lower().startswith(str(docs).lower()):
                    path = str(tmp_path / "Docs") + path[len(str(docs)) :]
                return real(path, *more, **options)

            monkeypatch.setattr(os, name, lenient)
    assert memorise.digest(tmp_path / "DOCS")["complete"]
    assert (sources(), len(held())) == (["Docs"], 3)
