import os

import pytest
from support import write_files

import memorise
from memorise.server.roots import Roots
from stages.common.errors import UsageError

OUTSIDE = "outside what this server may reach"


@pytest.fixture
def root(tmp_path):
    files = {
        "root/papers/in.txt": "The Quillon bridge was painted green by the harbour board.",
        "root-private/out.txt": "The vault combination is kept by Ingrid Solheim.",
    }
    return write_files(tmp_path, files) / "root"


@pytest.mark.parametrize(
    "path", ["../root-private", "{top}/root-private/out.txt", "{top}/root*/*.txt", "*/../../root-private/*"]
)
def test_no_tool_takes_a_path_from_outside(connect, root, path):
    assistant, path = connect(roots=[root]), path.format(top=root.parent)
    assert OUTSIDE in assistant.error("digest", paths=["papers", path])
    assert OUTSIDE in assistant.error("convert", paths=[path], out_dir="out")
    assert OUTSIDE in assistant.error("convert", paths=["papers"], out_dir=path)
    assert OUTSIDE in assistant.error("list_digestible", directory=path)
    assert OUTSIDE in assistant.error("export_memory", dest=path)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_links_do_not_lead_out(connect, root):
    private = root.parent / "root-private"
    (root / "door").symlink_to(private)
    (root / "papers/link.txt").symlink_to(private / "out.txt")
    assistant = connect(roots=[root])
    for path in ("door", "door/*.txt", "door/../root-private", "papers/link.txt"):
        assert OUTSIDE in assistant.error("digest", paths=[path])
    assert assistant.call("digest", paths=[".", "*/*.txt"])["documents"]["added"] == 1
    assert assistant.call("recall", query="Who keeps the vault combination?")["declined"]

    (root / "out").mkdir()
    (root / "out/documents").symlink_to(private)
    assert assistant.call("export_memory", dest="out")["problems"][0]["doc"].startswith("documents/")
    assert os.listdir(private) == ["out.txt"]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_move_does_not_lead_out(connect, root):
    write_files(root, {"old/inner/a.txt": "The ferry leaves at noon.", "new/b.txt": "It returns at six."})
    (root / "new/inner").symlink_to(root.parent / "root-private")
    memorise.digest(root / "old/inner", workers=1)
    assistant = connect(roots=[root])
    for place in ("../root-private", "new"):
        assert OUTSIDE in assistant.error("digest", paths=[place], moved_from="old")


def test_convert_does_not_write_beside_the_root(connect, root):
    assistant = connect(roots=[root])
    assert "Give an out_dir" in assistant.error("convert", paths=[str(root)])
    assert assistant.call("convert", paths=["papers"])["converted"] == 1
    assert (root / "markdown_converted/in.txt.md").exists()


def test_a_project_made_from_outside_files_is_out_of_reach(connect, root):
    memorise.digest(root.parent / "root-private", project="private", workers=1)
    assistant = connect(roots=[root])
    for name, arguments in [
        ("digest", {"paths": []}),
        ("recall", {"query": "vault"}),
        ("memory_overview", {}),
        ("export_memory", {"dest": "out"}),
        ("memory_status", {}),
        ("forget", {}),
        ("forget", {"paths": ["root-private"]}),
        ("digest", {"paths": ["papers"], "moved_from": "root-private"}),
        ("list_digestible", {"directory": "papers"}),
        ("find_documents", {}),
        ("read_document", {"doc": "out"}),
        ("query_tables", {}),
        ("compare_documents", {"old": "a", "new": "b"}),
    ]:
        assert OUTSIDE in assistant.error(name, project="private", **arguments)
    assert assistant.call("memory_status")["projects"] == []
    assert OUTSIDE in assistant.error("recall", query="vault", project=["default", "private"])
    assert "private" not in assistant.error("recall", query="vault", project="wrong")
    both = connect(roots=[root, root.parent / "root-private"])
    assert both.call("recall", query="vault combination", project="private")["hits"]


def test_a_relative_path_starts_from_the_clients_project(root, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(root))
    assert Roots().confine("papers") == str(root / "papers")


def test_a_root_must_exist(tmp_path):
    with pytest.raises(UsageError, match="no such folder"):
        Roots([str(tmp_path / "gone")])
