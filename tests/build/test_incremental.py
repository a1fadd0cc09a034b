"""A rerun does only what changed, and gives what a fresh digest gives."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, own_stage, run, run_json, stored_bytes, write_files, zipped

import memorise
from memorise.build import plan


def stages_run(report):
    return {stage for stage, pieces in report["ran"].items() if pieces}


def test_touch_rename_and_duplicate_convert_nothing(docs):
    first = memorise.digest(docs)
    assert first["documents"]["added"] == first["ran"]["convert"] == 3
    (docs / "ledger.md").touch()
    assert stages_run(memorise.digest()) == set()
    (docs / "ledger.md").rename(docs / "moved.MD")
    shutil.copy(docs / "bridge.txt", docs / "copy.txt")
    report = memorise.digest()
    assert stages_run(report) == {"graph", "summarize", "index"}
    assert report["documents"] == {
        "added": 2,
        "updated": 0,
        "unchanged": 2,
        "removed": 1,
        "skipped": 0,
        "failed": 0,
    }


def test_an_edit_under_the_same_size_and_time_is_seen(docs, monkeypatch):
    monkeypatch.setattr("memorise.store.files._SETTLED_NS", 0)  # or else fresh files are simply hashed again
    memorise.digest(docs)
    path, before = docs / "bridge.txt", (docs / "bridge.txt").stat()
    path.write_bytes(path.read_bytes().replace(b"green", b"mauve"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    report = memorise.digest()
    assert (report["ran"]["convert"], report["documents"]["updated"]) == (1, 1)
    assert "mauve" in memorise.recall("Quillon bridge")["hits"][0]["text"]


def test_a_deleted_file_leaves_no_trace(docs, home):
    memorise.digest(docs)
    (docs / "bridge.txt").unlink()
    assert memorise.digest()["fingerprint"] == memorise.digest(docs, project="fresh")["fingerprint"]
    assert b"quillon" not in stored_bytes(home)
    assert b"bridge.txt" not in stored_bytes(home)


def test_only_the_changed_member_is_converted_again(tmp_path):
    def pack(year):
        inner = zipped({"deep.txt": "Nested text."})
        members = {"kept.txt": "The pier is long.", "edited.txt": f"Inspected in {year}.", "inner.zip": inner}
        return write_files(tmp_path / "docs", {"pack.zip": zipped(members)})

    assert memorise.digest(pack(2021))["documents"]["added"] == 3
    assert memorise.digest(pack(2022))["ran"]["convert"] == 2
    assert memorise.recall("nested text")["hits"][0]["doc"] == "pack.zip/inner.zip/deep.txt"


def test_a_rule_reruns_its_stage_and_none_before_it(docs, tmp_path):
    memorise.digest(docs)
    rules = "rules: {entities: {known: {Spring tides: {type: other}}}}"
    config = write_files(tmp_path, {"memorise.yaml": rules}) / "memorise.yaml"
    assert memorise.digest(config=config, dry_run=True)["would_run"][0]["stage"] == "extract"
    report = memorise.digest(config=config)
    assert report["ran"]["extract"] == 3
    assert not stages_run(report) & {"convert", "ocr", "bijoy", "segment"}


def test_work_stops_where_a_manifest_is_unchanged(docs, tmp_path):
    memorise.digest(docs, config=own_stage(tmp_path, "pass"))
    assert stages_run(memorise.digest(config=own_stage(tmp_path, "pass  # edited"))) == {"mine"}


def test_shipped_code_and_rule_files_rerun_their_stage(docs, tmp_path):
    clone = tmp_path / "clone"
    for name in ("memorise", "stages", "rules"):
        shutil.copytree(ROOT / name, clone / name)
    run_json("digest", write_files(docs, {"ferry.json": '{"berth": "North Quay"}'}), cwd=clone)

    def ran_after_adding(line, *paths):
        for path in paths:
            with open(clone / path, "a") as file:
                file.write(f"\n{line}\n")
        said = run("digest", "--dry-run", cwd=clone).stdout
        return said, {stage: n for stage, n in run_json("digest", cwd=clone)["ran"].items() if n}

    assert ran_after_adding("# a comment", "stages/common/errors.py", "rules/relations.yaml")[1] == {}
    assert ran_after_adding("EDITED = 1", "stages/convert/mail/mbox.py")[1] == {}
    assert ran_after_adding("EDITED = 1", "stages/convert/text/json.py")[1] == {"convert": 1}
    said, ran = ran_after_adding("edited: 1", "rules/relations.yaml")
    assert ("rules.relations" in said, ran) == (True, {"extract": 4})


def test_a_process_that_outlives_an_upgrade_asks_to_be_started_again(docs, monkeypatch):
    memorise.digest(docs)
    monkeypatch.setitem(plan._first_seen, next(iter(plan._first_seen)), "as it was before")
    with pytest.raises(memorise.MemoriseError, match="Start it again"):
        memorise.digest()


def test_a_tools_version_reruns_its_stage(docs, tmp_path, monkeypatch):
    memorise.digest(docs)
    (tmp_path / "site" / "chardet-99.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert "chardet" in memorise.digest(dry_run=True)["would_run"][0]["why"][0]
    assert stages_run(memorise.digest()) == {"convert"}


def test_a_dry_run_says_why_and_writes_nothing(docs, home):
    assert memorise.digest(docs, dry_run=True)["documents"]["added"] == 3
    assert not home.exists()
    memorise.digest(docs)
    assert memorise.digest(dry_run=True)["would_run"] == []
    write_files(docs, {"new.md": "New.", "ledger.md": "Changed."})
    (docs / "bridge.txt").unlink()
    before = stored_bytes(home)
    report = memorise.digest(dry_run=True)
    assert {"new: new.md", "changed: ledger.md", "gone: bridge.txt"} <= set(report["would_run"][0]["why"])
    assert [report["documents"][key] for key in ("added", "updated", "removed")] == [1, 1, 1]
    assert stored_bytes(home) == before


@pytest.mark.parametrize(
    ("workers", "environment"),
    [
        (1, {"PYTHONHASHSEED": "1", "TZ": "Asia/Dhaka"}),
        (3, {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}),
    ],
)
def test_the_same_files_give_the_same_bytes(docs, tmp_path, workers, environment):
    write_files(docs, {"naïve বাংলা.md": "ঢাকায় বৃষ্টি হচ্ছে।"})
    copy = shutil.copytree(docs, tmp_path / "elsewhere" / "another name")
    report = run_json("digest", copy, "--project", "copy", "-n", workers, env=environment)
    assert report["fingerprint"] == memorise.digest(docs)["fingerprint"]


def test_verify_names_the_first_difference(docs):
    fingerprint = memorise.digest(docs)["fingerprint"]
    assert run_json("verify", "--expect", fingerprint)["ok"]
    assert "not the expected" in run("verify", "--expect", "0" * 40, expect=(3,)).stdout
    write_files(docs, {"notes/tides.md": "Neap tides."})
    assert run_json("verify", expect=(3,))["difference"] == {"stage": "convert", "doc": "notes/tides.md"}


def test_verify_catches_a_stage_that_is_not_a_pure_function(docs, tmp_path):
    body = "if 'Quillon' in text: document.title = str(time.time_ns())"
    memorise.digest(docs, config=own_stage(tmp_path, body))
    assert memorise.verify()["difference"] == {"stage": "mine", "doc": "bridge.txt"}


def test_reset_does_everything_again(docs):
    first = memorise.digest(docs)
    again = memorise.digest(reset=True)
    assert (again["ran"], again["fingerprint"]) == (first["ran"], first["fingerprint"])


def test_a_digest_with_nothing_to_do_imports_no_parser(docs):
    memorise.digest(docs)
    heavy = "{'numpy', 'lxml', 'markitdown', 'pypdfium2', 'PIL', 'rich'}"
    code = f"import sys, memorise; memorise.digest(); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_workers_that_end_to_make_room_are_replaced_when_there_is_more_to_do(docs, tmp_path):
    config = tmp_path / "memorise.yaml"
    config.write_text("rules: {build: {release_bytes: 0, inline_bytes: 0}}")
    write_files(docs, {f"log/{n}.md": f"Crossing {n} of the ferry was calm." for n in range(40)})
    cramped = memorise.digest(docs, project="cramped", config=config)
    assert cramped["fingerprint"] == memorise.digest(docs)["fingerprint"]
