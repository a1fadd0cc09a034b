import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_files

import memorise
from memorise import Block, DamagedError, Document, NewerFormatError, Span, UsageError
from memorise.cli import main
from memorise.portable.bundle import BundledDocument, read_bundle, write_bundle

QUESTION = "Who audited the Zephyr ledger?"


def write_export(folder, texts, source="papers"):
    """An export of only the text part, with a block for each line of each text."""
    entries = [
        BundledDocument(source, doc, Document([Block(spans=[Span(line)]) for line in text.splitlines()]))
        for doc, text in texts.items()
    ]
    return write_files(folder, {"memory.jsonl": write_bundle(entries, len(entries))})


def test_an_import_gives_the_same_memory_without_the_originals(made, tmp_path, monkeypatch):
    assert main(["import", str(made.export)]) == 0
    answer = memorise.recall(QUESTION)
    assert memorise.locate(answer["hits"][0]["id"])["path"] is None
    memorise.export(tmp_path)
    marker = ".memorise-output"  # it holds the hash of every file
    assert (tmp_path / marker).read_bytes() == (made.export / marker).read_bytes()
    assert memorise.diff(made.export)["same"]
    assert memorise.import_memory(made.export / "memory.jsonl")["documents"]["unchanged"] == 4
    monkeypatch.setenv("MEMORISE_HOME", str(made.top / "home"))
    assert memorise.recall(QUESTION) == answer


def test_an_import_merges_into_a_project(made, tmp_path):
    memorise.digest(
        write_files(tmp_path / "more", {"ledger.md": "Marlow Light was built in 1870."}), workers=1
    )
    assert memorise.import_memory(made.export)["documents"]["added"] == 4
    assert memorise.digest()["documents"]["unchanged"] == 5
    assert memorise.recall(QUESTION)["hits"][0]["source"] == "papers"
    difference = memorise.diff(made.export, "default")
    assert difference["documents"]["added"] == ["more/ledger.md"]
    assert any(entity.startswith("Marlow Light") for entity in difference["entities"]["added"])
    memorise.export(tmp_path / "out")
    assert {path.name for path in (tmp_path / "out/documents").iterdir()} == {"more", "papers"}


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        (b'"format":1', b'"format":2', NewerFormatError, "later memorise"),
        (b'"documents":2', b'"documents":3', DamagedError, "holds 2 documents"),
        (b'"b.txt"', b'"../b.txt"', DamagedError, "line 3: '../b.txt' is not a plain relative path"),
        (b'"b.txt"', b'"/b.txt"', DamagedError, "not a plain relative path"),
        (b'"b.txt"', b'"a.txt"', DamagedError, "twice"),
        (b'"papers"', b'""', DamagedError, "not the name of a source"),
        (b'"spans"', b'"level":9999999999,"spans"', DamagedError, "level"),
        (b'"two"', b"2", DamagedError, "Expected `str`"),
        (b'"two"', b'"\xff"', DamagedError, "line 3"),
    ],
)
def test_a_bad_export_is_refused_whole(tmp_path, home, old, new, error, message):
    file = write_export(tmp_path, {"a.txt": "one", "b.txt": "two"}) / "memory.jsonl"
    file.write_bytes(file.read_bytes().replace(old, new))
    with pytest.raises(error, match=message):
        memorise.import_memory(tmp_path)
    assert not home.exists()


@given(cut=st.integers(0, 3000), noise=st.binary(max_size=3), keep=st.booleans())
def test_a_garbled_export_gives_documents_or_a_clear_error(made, cut, noise, keep):
    data, file = (made.export / "memory.jsonl").read_bytes(), made.top / "garbled.jsonl"
    cut %= len(data)
    file.write_bytes(data[:cut] + noise + data[cut + 1 :] * keep)
    try:
        assert sum(map(len, read_bundle(str(file)).values())) == 4
    except (DamagedError, NewerFormatError) as error:
        assert str(file) in str(error)


def test_an_export_survives_windows_line_endings(made, tmp_path):
    data = (made.export / "memory.jsonl").read_bytes()
    write_files(tmp_path, {"memory.jsonl": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n"})
    assert read_bundle(str(tmp_path)) == read_bundle(str(made.export))


def test_a_folder_that_is_no_export_is_named(tmp_path):
    for operation in (memorise.import_memory, memorise.diff):
        with pytest.raises(UsageError, match=r"There is no .*memory\.jsonl"):
            operation(str(tmp_path))
    with pytest.raises(UsageError, match="neither an export nor a project"):
        memorise.diff("nothing")


def test_diff_tells_each_kind_of_change(tmp_path, capsys):
    rent = "The lease runs on. " * 40 + "The rent is {}."
    old = {"same.txt": "s", "gone.txt": "g", "draft.txt": "r", "lease.txt": f"Lease\n{rent.format(900)}"}
    new = {"same.txt": "s", "new.txt": "n", "final.txt": "r", "lease.txt": f"Lease\n{rent.format(950)}"}
    sides = [
        str(write_export(tmp_path / year, texts, year)) for year, texts in (("2023", old), ("2024", new))
    ]
    assert main(["diff", *sides, "--json"]) == 3
    documents = json.loads(capsys.readouterr().out)["documents"]
    (changed,) = documents.pop("changed")
    assert documents == {
        "added": ["new.txt"],
        "removed": ["gone.txt"],
        "renamed": [{"old": "draft.txt", "new": "final.txt"}],
        "unchanged": 1,
    }
    assert changed["samples"]["removed"][0].endswith("The rent is 900.")
    assert len(changed["samples"]["added"][0]) <= 201
    assert main(["diff", *sides]) == 3
    assert "  ~ lease.txt: 1 passage added, 1 removed\n" in capsys.readouterr().out
    assert main(["diff", sides[0], sides[0]]) == 0


@pytest.mark.parametrize(("graph", "error"), [("[]", DamagedError), ('{"format": 99}', NewerFormatError)])
def test_diff_refuses_a_graph_that_it_cannot_read(made, tmp_path, graph, error):
    shutil.copy(made.export / "memory.jsonl", write_files(tmp_path, {"graph.json": graph}))
    with pytest.raises(error, match=r"graph\.json"):
        memorise.diff(tmp_path, made.export)
