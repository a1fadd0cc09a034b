"""convert, status, forget and watch."""

import os
import stat
import subprocess
import sys
import threading

import pytest
from support import COMMAND, own_stage, run, run_json, stored_bytes, wait_for, write_files, zipped

import memorise
from memorise.store.output import write_outputs


def markdown_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.md"))


def test_convert_writes_beside_the_input_and_keeps_no_memory(docs, home):
    write_files(docs, {"b.zip": zipped({"c.txt": "Inside."}), "broken.pdf": b"%PDF-1.4 and no more"})
    result = run_json("convert", docs, expect=(3,))
    assert (result["converted"], [problem["doc"] for problem in result["problems"]]) == (4, ["broken.pdf"])
    written = markdown_in(docs.parent / "markdown_converted")
    assert written == ["b.zip.md", "b.zip/c.txt.md", "bridge.txt.md", "ledger.md.md", "notes/tides.md.md"]
    assert not home.exists()


@pytest.mark.parametrize("out", [None, ".", "text"])
def test_converted_output_is_not_digested_by_accident(docs, out):
    memorise.convert(docs / "bridge.txt", out_dir=out and docs / out)
    assert (
        memorise.digest(docs)["documents"]
        == memorise.digest(docs, dry_run=True, project="other")["documents"]
    )
    assert memorise.status()["projects"][0]["documents"] == 3


def test_converted_output_can_be_digested_on_purpose(docs, tmp_path):
    memorise.convert(docs, out_dir=tmp_path / "out")
    assert len(memorise.list_digestible(tmp_path / "out")["files"]) == 3


def test_convert_overwrites_only_what_it_wrote(docs, tmp_path):
    out = write_files(tmp_path / "out", {"ledger.md.md": "Mine."})
    assert memorise.convert(docs, out_dir=out)["converted"] == 2
    write_files(out, {"bridge.txt.md": "Edited by hand."})
    write_files(docs, {"bridge.txt": "New.", "notes/tides.md": "New tides."})
    assert {problem["doc"] for problem in memorise.convert(docs, out_dir=out)["problems"]} == {
        "ledger.md",
        "bridge.txt",
    }
    assert [(out / name).read_text().strip() for name in markdown_in(out)] == [
        "Edited by hand.",
        "Mine.",
        "New tides.",
    ]


def test_equal_names_from_two_sources_are_both_written(tmp_path):
    write_files(tmp_path, {"a/x.txt": "One.", "b/x.txt": "Two.", "b/" + "n" * 250 + ".txt": "Long."})
    assert memorise.convert([tmp_path / "a", tmp_path / "b"], out_dir=tmp_path / "out")["converted"] == 3
    assert markdown_in(tmp_path / "out")[:2] == ["a/x.txt.md", "b/x.txt.md"]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_output_never_leaves_its_folder(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "link").symlink_to(tmp_path)
    assert write_outputs(tmp_path / "out", [("../a", b"x"), ("link/b", b"x"), ("c/d", b"x")]) == [
        "../a",
        "link/b",
    ]
    write_outputs(tmp_path / "out", [], stale=lambda name: True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [".memorise-output", "link", "out"]


def test_any_project_name_works_and_stays_in_the_home_folder(docs, home):
    names = ["../../up", "বাংলা", "Case", "case", "CON", "/etc", ".", "x" * 300]
    (empty := docs / "empty").mkdir()  # which needs no workers
    for name in names:
        memorise.digest(empty, project=name)
    assert sorted(project["name"] for project in memorise.status()["projects"]) == sorted(names)
    assert [path.name for path in home.parent.iterdir()] == ["memorise"]
    assert len(list((home / "projects").iterdir())) == len(names)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's data folder private by itself")
def test_the_home_folder_is_private(docs, home):
    memorise.digest(docs)
    assert [path for path in [home, *home.rglob("*")] if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_forget_asks_and_then_leaves_nothing(docs, home):
    memorise.digest(docs)
    run("forget", stdin="", expect=(2,))
    run("forget", stdin="n\n", expect=(1,))
    assert b"okafor" in stored_bytes(home)
    assert run_json("forget", stdin="y\n")["forgotten"]
    assert list((home / "projects").iterdir()) == []
    assert "memorise digest" in run("recall", "Okafor", expect=(1,)).stderr
    assert not run_json("forget", "--yes")["forgotten"]


def test_status_says_how_to_install_what_is_missing(docs, tmp_path):
    memorise.digest(docs)
    status = run_json("status", env={"PATH": str(tmp_path)})
    assert 0 < status["projects"][0]["cache_bytes"] < status["projects"][0]["bytes"]
    assert "tesseract-ocr" in next(tool for tool in status["tools"] if tool["name"] == "tesseract")["install"]


def test_watch_bears_a_save_by_rename_and_a_burst(docs):
    stop = threading.Event()
    timer = threading.Timer(120, stop.set)
    timer.start()
    try:
        reports = memorise.watch(docs, stop=stop)
        assert next(reports)["documents"]["added"] == 3

        def edit():
            write_files(docs, {".bridge.swp": "The Quillon bridge is mauve."})
            (docs / ".bridge.swp").replace(docs / "bridge.txt")
            write_files(docs, {f"burst/{n}.md": f"Note {n}." for n in range(30)})

        threading.Timer(1, edit).start()
        while memorise.status()["projects"][0]["documents"] < 33:
            next(reports)
        assert "mauve" in memorise.recall("Quillon bridge")["hits"][0]["text"]
    finally:
        timer.cancel()
        reports.close()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a name that is not UTF-8")
def test_watch_bears_any_file_name_and_a_mistake_in_the_configuration(docs, tmp_path, caplog):
    config, stop = write_files(tmp_path, {"memorise.yaml": ""}) / "memorise.yaml", threading.Event()
    reports = []
    watcher = threading.Thread(target=lambda: reports.extend(memorise.watch(docs, config=config, stop=stop)))
    watcher.start()
    try:
        wait_for(lambda: reports)
        config.write_text("exclude: [")
        wait_for(lambda: "not valid YAML" in caplog.text)
        write_files(docs, {os.fsdecode(b"caf\xe9.txt"): "The kiosk sells cocoa."})
        config.write_text("exclude: [notes/]")
        wait_for(lambda: reports[-1]["excluded"] and not memorise.recall("kiosk cocoa")["declined"])
    finally:
        stop.set()
        watcher.join()


def test_output_beside_a_hidden_file_is_digested_on_purpose_and_else_is_counted(tmp_path):
    out = write_files(tmp_path / "out", {".DS_Store": "x"})
    write_outputs(out, [("a.md", b"Ours.")])
    assert [file["path"] for file in memorise.list_digestible(out)["files"]] == ["a.md"]
    found = memorise.list_digestible(write_files(out, {"b.md": "Theirs."}))
    assert ([file["path"] for file in found["files"]], found["skipped"]) == (["b.md"], 2)


def test_an_export_leaves_converted_files_alone(docs, tmp_path):
    write_outputs(tmp_path / "out", [("a.pdf.md", b"Converted."), ("documents/gone.md", b"Exported.")])
    memorise.digest(docs / "ledger.md")
    memorise.export(tmp_path / "out")
    assert {"a.pdf.md", "documents/gone.md"} & set(markdown_in(tmp_path / "out")) == {"a.pdf.md"}


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_terminated_conversion_leaves_no_scratch_folder(docs, tmp_path):
    config = own_stage(tmp_path, "time.sleep(60)")
    (scratch := tmp_path / "scratch").mkdir()
    command = [*COMMAND, "convert", docs, "--config", config]
    process = subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)})
    wait_for(lambda: list(scratch.glob("*/packs")))
    process.terminate()
    assert (process.wait(), list(scratch.iterdir())) == (130, [])


@pytest.mark.parametrize("option", [{"workers": -1}, {"ocr_lang": "eng,ben"}, {"ocr": "never"}])
def test_a_wrong_option_is_refused_and_not_remembered(docs, home, option):
    for operation in (memorise.convert, memorise.digest):
        with pytest.raises(memorise.UsageError, match="expected"):
            operation(docs, **option)
    assert not home.exists()


def test_a_mistyped_project_is_told_the_real_ones(docs):
    memorise.digest(docs / "bridge.txt", project="house", ocr="off")
    assert "remembered: ocr.mode = off" in run("status").stdout
    assert "Projects here: house" in run("status", "--project", "huose", expect=(1,)).stderr
    with pytest.raises(memorise.NoMemoryError, match="Projects here: house"):
        memorise.recall("bridge")
