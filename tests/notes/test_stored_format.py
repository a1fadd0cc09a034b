"""Every later version must open the state that the first release wrote. Never make the fixture again."""

import shutil

from notes.helpers import contents
from support import ROOT

import memorise


def test_the_state_of_format_1_still_works(tmp_path):
    shutil.unpack_archive(ROOT / "tests/fixtures/notes-format-1.zip", tmp_path)
    folder = {"folder": tmp_path / "memory", "now": "2024-04-02"}
    project = folder | {"project_root": tmp_path}

    commands = [change["command"] for change in memorise.notes_log(**folder)["changes"]]
    assert commands == ["sweep", "synthesize", "compact", "tag"]
    assert [hit["archived"] for hit in memorise.notes_search("gauge", **folder)["hits"]] == [False, True]
    assert memorise.notes_index(**folder)["unchanged"] == 4
    assert memorise.notes_tag(auto=True, **folder)["files"]["2024-03-02.md"]["entries"][0]["tags"] == [
        "harbour"
    ]
    assert memorise.notes_compact(**folder)["proposals"] == []  # the only one was rejected
    memorise.notes_snapshot(session="d", **project)
    facts = memorise.notes_query(**project)["facts"]
    assert [(fact["state"], fact["file"], fact["sessions"], fact["edited"]) for fact in facts] == [
        ("stable", "MEMORY.md", 4, False),
        ("promoted", "AGENTS.md", 3, False),
        ("demoted", "demoted.md", 3, False),
    ]

    assert [memorise.notes_undo(**folder)["undone"] for _ in range(5)] == [4, 3, 2, 1, None]
    files = contents(tmp_path)
    assert files["AGENTS.md"] == b"# Guide\n" and "CLAUDE.md" not in files
    assert files["memory/2024-03-01.md"].startswith(b"- The tide gauge reports every 10 minutes.\n")
    assert files["memory/MEMORY.md"].count(b"\n- ") == 3
