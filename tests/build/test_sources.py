"""Which files a digest takes, what it calls them, and what happens when they are out of reach."""

import os
import subprocess
import sys

import pytest
from support import run, run_json, stored_bytes, write_files, zipped

import memorise
from memorise.store.memory import read_memory

posix = pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")


def held(project="default"):
    return read_memory(project, lambda memory: sorted(zip(memory.sources, memory.docs, strict=True)))


def listed(path):
    return [file["path"] for file in memorise.list_digestible(path)["files"]]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("", ["bridge.txt", "ledger.md", "notes/tides.md"]),
        ("*.md", ["ledger.md"]),
        ("**/*.md", ["ledger.md", "notes/tides.md"]),
        ("n*", ["notes/tides.md"]),
        ("notes/t?des.*", ["tides.md"]),
        ("notes/tides.md", ["tides.md"]),
    ],
)
def test_files_folders_and_globs(docs, pattern, expected):
    assert listed(docs / pattern) == expected


def test_a_name_that_looks_like_a_glob_is_taken_as_it_is(tmp_path):
    write_files(tmp_path, {"scans [2021]/a [v2].md": "Text.", "scans [2021]/a v.md": "Other."})
    assert listed(tmp_path / "scans [2021]" / "a [v2].md") == ["a [v2].md"]
    assert len(listed(tmp_path / "scans [2021]" / "*.md")) == 2


@pytest.mark.parametrize("path", ["nowhere", "docs/*.xyz", ""])
def test_a_wrong_path_leaves_no_project(docs, home, path):
    assert run("digest", path, cwd=docs.parent, expect=(2,)).stderr.startswith("memorise: ")
    assert not home.exists()


def test_equal_source_names_are_lengthened_and_overlaps_count_once(tmp_path):
    write_files(tmp_path, {"a/docs/x.md": "One.", "b/docs/x.md": "Two.", "b/docs/sub/y.md": "Three."})
    memorise.digest(
        [tmp_path / "a/docs", tmp_path / "b/docs/sub", tmp_path / "b/docs", tmp_path / "a/docs/x.md"]
    )
    assert held() == [("a/docs", "x.md"), ("b/docs", "sub/y.md"), ("b/docs", "x.md")]


def test_hidden_files_and_credentials_are_skipped_and_counted(docs, home):
    inside = zipped({".git/config": "hunter2", "ok.txt": "Fine."})
    write_files(
        docs, {".env": "TOKEN=hunter2", ".git/config": "hunter2", "id_rsa": "hunter2", "a.zip": inside}
    )
    report = run_json("digest", docs)
    assert (report["documents"]["skipped"], report["documents"]["added"]) == (4, 4)
    assert b"hunter2" not in stored_bytes(home)


@posix
def test_links_lead_neither_out_nor_round(docs, tmp_path):
    write_files(tmp_path, {"outside/secret.md": "Secret.", "docs/.env": "KEY=1"})
    links = {
        "out.md": "../outside/secret.md",
        "away": "../outside",
        "loop": ".",
        "self": "self",
        "env.txt": ".env",
    }
    for name, target in (links | {"alias.md": "ledger.md"}).items():
        (docs / name).symlink_to(target)
    os.mkfifo(docs / "pipe.txt")
    report = memorise.digest(docs)
    assert [doc for _, doc in held()] == ["alias.md", "bridge.txt", "ledger.md", "notes/tides.md"]
    assert {problem["doc"] for problem in report["problems"]} == {*links, "pipe.txt", ".env"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are any bytes")
def test_names_that_are_not_utf8_or_differ_only_in_normal_form(tmp_path):
    folder = tmp_path / os.fsdecode(b"d\xe9p\xf4t")
    write_files(
        folder, {os.fsdecode(b"caf\xe9.md"): "Latin.", "cafe\u0301.md": "Split.", "caf\u00e9.md": "Joined."}
    )
    assert run_json("digest", folder)["documents"]["added"] == 3
    assert not any(run_json("digest")["ran"].values())
    assert all(map(os.path.exists, read_memory("default", lambda memory: [memory.path(n) for n in range(3)])))


def test_excludes_in_gitignore_syntax(docs, tmp_path):
    write_files(
        docs,
        {".memoriseignore": "*.txt\r\n", "notes/.memoriseignore": "!keep.txt", "notes/keep.txt": "Kept."},
    )
    config = write_files(tmp_path, {"memorise.yaml": "exclude: [/ledger.md]"}) / "memorise.yaml"
    assert memorise.digest(docs, config=config)["excluded"] == 2
    assert [doc for _, doc in held()] == ["notes/keep.txt", "notes/tides.md"]


def test_the_home_folder_is_never_digested(docs, monkeypatch):
    monkeypatch.setenv("MEMORISE_HOME", str(docs / "home"))
    memorise.digest(docs)
    assert not any(memorise.digest()["ran"].values())


def test_a_missing_source_keeps_its_documents_until_it_is_removed(docs, tmp_path, home):
    write_files(docs, {"pack.zip": zipped({"inner.txt": "Packed text."})})
    fingerprint = memorise.digest(docs)["fingerprint"]
    docs.rename(tmp_path / "unplugged")
    for arguments in ([], [docs, "--reset"]):
        report = run_json("digest", *arguments, expect=(3,))
        assert (report["fingerprint"], report["retained"]) == (fingerprint, 4)
        assert "missing for now; its 4 documents are kept" in report["problems"][0]["reason"]
    verification = memorise.verify()
    assert (verification["ok"], len(verification["retained"])) == (True, 4)
    assert run_json("remove", docs)["documents"]["removed"] == 4
    assert b"okafor" not in stored_bytes(home)
    assert run_json("digest")["problems"] == []


def test_a_source_that_comes_back_is_read_again(docs, tmp_path):
    memorise.digest(docs)
    docs.rename(tmp_path / "unplugged")
    memorise.digest()
    (tmp_path / "unplugged").rename(docs)
    (docs / "bridge.txt").unlink()
    report = memorise.digest()
    assert (report["retained"], report["documents"]["removed"], report["ran"]["convert"]) == (0, 1, 0)


def test_an_empty_mount_point_is_a_missing_source(docs, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "ismount", lambda path: True)
        memorise.digest(docs)
    docs.rename(docs.with_name("disk"))
    docs.mkdir()
    assert memorise.digest(docs)["retained"] == 3


def test_a_folder_that_cannot_be_listed_keeps_its_documents(docs, monkeypatch):
    memorise.digest(docs)
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("notes"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    report = memorise.digest()
    assert (report["retained"], report["documents"]["removed"], report["complete"]) == (1, 0, False)


def test_removing_what_is_no_source_says_what_is(docs):
    memorise.digest(docs)
    assert str(docs) in run("remove", docs / "notes", expect=(2,)).stderr


@pytest.mark.parametrize(
    ("limit", "allowed", "member"),
    [("nesting", 2, "a.zip/b.zip/c.txt"), ("members", 3, "a.zip"), ("file_bytes", 5000, "a.zip/big.txt")],
)
def test_limits_hold_just_above_and_not_at_their_value(tmp_path, limit, allowed, member):
    write_files(
        tmp_path, {"docs/a.zip": zipped({"b.zip": zipped({"c.txt": "Deep."}), "big.txt": "word " * 1000})}
    )
    for value in (allowed, allowed - 1):
        write_files(tmp_path, {"memorise.yaml": f"rules: {{limits: {{{limit}: {value}}}}}"})
        problems = memorise.digest(tmp_path / "docs", config=tmp_path / "memorise.yaml")["problems"]
        assert bool(problems) == (value < allowed)
    assert member.startswith(problems[0]["doc"])
    assert f"{limit}:" in problems[0]["reason"]


def test_the_report_is_bounded_and_status_has_the_rest(tmp_path):
    report = memorise.digest(write_files(tmp_path / "docs", {f"{n}.mp3": b"\0" for n in range(50)}))
    assert len(report["problems"]) + report["problems_omitted"] == 50 > len(report["problems"])
    assert len(memorise.status(project="default")["projects"][0]["problems"]) == 50


def test_removing_a_source_that_another_covers_says_so(docs):
    memorise.digest([docs, docs / "notes"])
    assert "still read as part of" in memorise.remove(docs / "notes")["warnings"][0]


def test_packages_and_build_folders_are_passed_by_unless_named(docs, tmp_path):
    theirs = [
        "app/node_modules/a/node_modules/b",
        "env/lib/site-packages",
        "app/dist",
        "rust/target",
        "thumbs",
    ]
    ours = ["build", "house/vendor", "house/target", "app/vendor"]
    markers = ["env/pyvenv.cfg", "app/package.json", "rust/Cargo.toml", "thumbs/CACHEDIR.TAG"]
    write_files(
        docs, {f"{folder}/read.md": "Text." for folder in theirs + ours} | dict.fromkeys(markers, "x")
    )
    assert sorted(path[:-8] for path in listed(docs) if path.endswith("/read.md")) == sorted(ours)
    report = memorise.digest(docs, dry_run=True)
    kinds = {"build folders": 2, "caches": 1, "installed packages": 1, "virtual environments": 1}
    assert (report["passed_by"], report["excluded"]) == (kinds, 5)
    assert "installed packages 1" in run("list", docs).stdout
    assert "lib/site-packages/read.md" in listed(docs / "env")
    assert listed(docs / "*/node_modules/**/*.md") == [f"{theirs[0]}/read.md"]
    assert memorise.digest([docs, docs / "env"], dry_run=True)["excluded"] == 4
    config = write_files(tmp_path, {"m.yaml": "rules: {sources: {pass_by: false}}"}) / "m.yaml"
    assert memorise.digest(docs, config=config, dry_run=True)["excluded"] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs long paths")
def test_a_very_deep_folder(tmp_path):
    folder = tmp_path / "docs"
    try:
        for _ in range(1200):
            (folder := folder / "d").mkdir(parents=True)
        (folder / "deep.md").write_text("The bottom.")
        assert memorise.digest(tmp_path / "docs")["documents"]["added"] == 1
        assert memorise.convert(tmp_path / "docs", out_dir=tmp_path / "out")["converted"] == 1
        far = tmp_path.joinpath("out", *["o" * 200] * 10)
        assert "longer path" in memorise.convert(tmp_path / "docs", out_dir=far)["problems"][0]["reason"]
    finally:  # pytest's own clean-up would recurse
        subprocess.run(["rm", "-rf", tmp_path / "docs", tmp_path / "out"], check=True)
