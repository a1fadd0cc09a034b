import shutil

from support import ROOT, run, run_json


def test_each_command_works_on_a_memory_of_format_1(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "memory-format-1" / "home", home)
    assert "For the rest, add --offset 2" in run("documents", "--limit", 2).stdout
    assert "board-minutes.docx" in run("find", '"seven to two"').stdout
    section = run_json("outline", "feasibility")["sections"][0]
    assert section["heading"] in run("read", section["id"]).stdout
    assert "Heron Marine Works" in run("read", "budget").stdout
    assert f"[{section['id']}]" in run("outline", "feasibility").stdout
    assert "Removed" in run("compare", "minutes", "budget").stdout
