"""The hook, finding the auto-memory, tidy, the skills and the MCP tools."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
import yaml
from mcp import Client
from notes.helpers import cli, contents, everything, killed_at, needs_links, stabilise
from support import ROOT, write_files

from memorise import notes_query, notes_synthesize, notes_tidy, notes_undo
from memorise.cli import build_parser
from memorise.notes.entries import parsing
from memorise.notes.places import auto_memory
from memorise.server.app import Service

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
FACT = "- Amounts are stored in cents.\n"


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "my_app.v2", {".git/HEAD": "", "src/a.py": ""})


def memory_of(project, text=FACT):
    folder = Path.home() / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(project)) / "memory"
    return write_files(folder, {"MEMORY.md": text})


def hook(capsys, monkeypatch, event):
    monkeypatch.setattr("sys.stdin", io.StringIO(event if isinstance(event, str) else json.dumps(event)))
    return cli(capsys, "hook")


def test_the_auto_memory_is_found_from_a_subfolder_and_a_worktree(project, tmp_path, capsys, monkeypatch):
    memory_of(project)
    write_files(project, {".git/worktrees/w/commondir": "../..\n"})
    worktree = write_files(tmp_path / "w", {".git": f"gitdir: {project}/.git/worktrees/w\n"})
    for session, folder in enumerate((project, project / "src", worktree)):
        monkeypatch.chdir(folder)
        cli(capsys, "snapshot", "--session", session)
    cli(capsys, "synthesize", "--auto-approve")
    assert FACT in (worktree / "AGENTS.md").read_text()
    cli(capsys, "undo")
    assert not (worktree / "AGENTS.md").exists()


def test_an_emoji_in_the_path_is_two_dashes(tmp_path):
    assert Path(auto_memory(str(tmp_path / "a🙂b"))).parent.name.endswith("-a--b")


@pytest.mark.parametrize(
    ("files", "own"),
    [
        ({"memory/2026-01-01.md": FACT, "memory/sync.py": ""}, True),
        ({"memory/__init__.py": "", "memory/README.md": FACT}, False),
        ({"memory/pool/pool.go": "", "memory/README.md": FACT}, False),
    ],
)
def test_every_command_picks_and_names_one_folder_and_never_code(project, capsys, monkeypatch, files, own):
    auto, before = memory_of(write_files(project, files)), everything(project)
    monkeypatch.chdir(project / "src")
    for command in (["health"], ["tag", "--auto"], ["snapshot"], ["remember", "Tea is at four."], ["log"]):
        assert f"The notes are in {project / 'memory' if own else auto}." in cli(capsys, *command)
    hook(capsys, monkeypatch, {"cwd": str(project)})
    assert own or everything(project) == before


def briefing(capsys, monkeypatch, project, day):
    monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps({"session_id": day, "cwd": str(project)})))
    return cli(capsys, "hook", "--now", f"2026-01-{day}")


def test_the_briefing_tells_what_is_ready_stale_or_lost(project, capsys, monkeypatch):
    write_files(project, {"memory/MEMORY.md": f"{FACT}- Taxes are in `src/a.py`.\n"})
    auto = memory_of(project, "")
    assert [briefing(capsys, monkeypatch, project, day) for day in ("01", "02")] == ["", ""]
    assert "2 facts ready" in briefing(capsys, monkeypatch, project, "03")
    assert (auto / ".memory-state").is_dir()
    notes_synthesize(auto_approve=True, project_root=project, now="2026-01-03")
    assert briefing(capsys, monkeypatch, project, "03") == ""
    (project / "src/a.py").unlink()
    assert "1 fact stale" in briefing(capsys, monkeypatch, project, "04")
    (project / "AGENTS.md").unlink()
    assert "2 promoted facts now in neither AGENTS.md" in briefing(capsys, monkeypatch, project, "04")
    assert briefing(capsys, monkeypatch, project, "12") == ""


def test_the_briefing_gives_recent_decisions_and_open_tasks_briefly(project, capsys, monkeypatch):
    days = {
        "2025-12-01.md": "- We decided on tabs.\n",
        "2026-01-01.md": "- [ ] Renew the lease\n- [ ] Order toner\n## Decisions\n- "
        + "Ship on Mondays. " * 99,
        "2026-01-02.md": "- [x] Order toner\n- [ ] %%dentist%%\n- Decided: the password is hunter22\n",
        "MEMORY.md": "x" * 23_000,
    }
    write_files(project / "memory", days)
    told = briefing(capsys, monkeypatch, project, "03")
    assert len(told) < 600 and all(text in told for text in ("23 KB", "Ship on Mondays", "Renew the lease"))
    assert not any(text in told for text in ("tabs", "toner", "dentist", "hunter22"))
    write_files(project, {"memory/.memorise.yaml": "rules: {notes: {briefing: {enabled: false}}}"})
    assert briefing(capsys, monkeypatch, project, "03").count("\n") == 1


def test_settings_move_the_auto_memory(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "mine")
    assert Path(auto_memory(str(project))) == tmp_path / "config/projects/mine/memory"
    write_files(
        project,
        {".claude/settings.json": '{"autoMemoryDirectory": "~/kept"}', ".claude/settings.local.json": "{"},
    )
    assert Path(auto_memory(str(project))) == Path.home() / "kept"


@needs_links
def test_the_plugins_hook_takes_the_snapshot_and_imports_little(project):
    folder = memory_of(project)
    ((entry,),) = (
        group["hooks"]
        for group in json.loads((ROOT / "plugin/hooks/hooks.json").read_text())["hooks"]["SessionStart"]
    )
    event = json.dumps({"session_id": "s1", "cwd": str(project / "src"), "source": "startup"})
    environment = os.environ | {"PATH": os.path.dirname(sys.executable), "PYTHONPROFILEIMPORTTIME": "1"}
    for _ in range(2):  # the first run parses the notes
        done = subprocess.run(
            [shutil.which("sh"), "-c", entry["command"]],
            input=event,
            env=environment,
            capture_output=True,
            text=True,
        )
    assert (done.returncode, done.stdout) == (0, "")
    assert notes_query(folder=folder, project_root=project)["facts"][0]["sessions"] == 1
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {
        "numpy",
        "msgspec",
        "filelock",
        "rapidfuzz",
        "dataclasses",
        "asyncio",
        "markdown_it",
    }


def test_the_hook_parses_only_when_a_note_has_changed(project, capsys, monkeypatch):
    write_files(memory_of(project), {".memorise.yaml": "rules: {notes: {briefing: {enabled: false}}}"})
    parsed, parse = [], parsing.parse
    monkeypatch.setattr(parsing, "parse", lambda *arguments: parsed.append(session) or parse(*arguments))
    for session, text in enumerate(["- One fact.\n", "- One fact.\n", "- One fact.\n- Another.\n"]):
        folder = memory_of(project, text)
        hook(capsys, monkeypatch, {"session_id": f"s{session}", "cwd": str(project)})
    assert parsed == [0, 2]
    assert [fact["sessions"] for fact in notes_query(folder=folder, project_root=project)["facts"]] == [3, 1]


@pytest.mark.parametrize(("lines", "nudged"), [(120, 0), (121, 1)])
def test_the_hook_nudges_in_one_line(project, capsys, monkeypatch, lines, nudged):
    memory_of(
        project, "---\na: b\n---\n<!-- not\ncounted -->\n" + "".join(f"- Fact {n}\n" for n in range(lines))
    )
    printed = hook(capsys, monkeypatch, {"session_id": "s", "cwd": str(project)})
    assert printed.count("\n") == printed.count("has 121 lines") == nudged


@pytest.mark.parametrize("trouble", ["{", "[]", "store", "settings", "nothing there"])
def test_the_hook_never_fails(project, capsys, monkeypatch, trouble):
    monkeypatch.chdir(project)
    broken = {"store": {".memory-state/state.db": "x" * 999}, "settings": {".memorise.yaml": "["}}
    if trouble != "nothing there":
        write_files(memory_of(project), broken.get(trouble, {}))
    printed = hook(capsys, monkeypatch, trouble if trouble in "{[]" else "{}")
    assert ("no snapshot was taken" in printed) == (trouble != "nothing there")


def test_the_hook_mends_a_killed_promotion_before_the_session_reads_on(project, capsys, monkeypatch):
    where = {"folder": memory_of(project), "project_root": project}
    stabilise(where)
    step = 0
    while not (project / "AGENTS.md").exists():
        step += 1
        assert killed_at(step, lambda: notes_synthesize(auto_approve=True, **where))
    hook(capsys, monkeypatch, {"session_id": "next", "cwd": str(project)})
    assert not (project / "AGENTS.md").exists()
    assert notes_query(**where)["facts"][0]["sessions"] == 4


def test_tidy_moves_long_sections_and_the_facts_stay_stable(project):
    section = "## Build: notes (2026-01-05)\r\n\r\n### Caches\r\n" + "".join(
        f"- Cache {n} is warm.\r\n" for n in range(40)
    )
    links = "## Index\r\n" + "- [Other](build-notes.md)\r\n" * 40
    folder = write_files(
        project / "memory", {"MEMORY.md": f"# Memory\r\n\r\n{section}\r\n{links}", "build-notes.md": ""}
    )
    where, before = {"folder": folder, "project_root": project}, contents(folder)
    stabilise(where)
    assert [moved["file"] for moved in notes_tidy(**where)["sections"]] == ["build-notes-2.md"]
    assert contents(folder) == before
    assert notes_tidy(apply=True, **where)["lines_after"] == 47
    after = contents(folder)
    assert after["build-notes-2.md"].endswith(section.encode())
    assert yaml.safe_load(after["build-notes-2.md"].split(b"---")[1])["description"].startswith(
        "Build: notes"
    )
    assert "(2026-01-05)](build-notes-2.md) — Caches\r\n\r\n## Index".encode() in after["MEMORY.md"]
    assert {(fact["file"], fact["state"]) for fact in notes_query(**where)["facts"]} == {
        ("build-notes-2.md", "stable")
    }
    assert notes_tidy(apply=True, **where)["change"] is None
    notes_undo(folder=folder)
    assert contents(folder) == before


def test_tidy_flags_stale_counts(project):
    notes = [
        "There are 13 test files.",
        "There are 2 test files, and 1+ Python files.",
        "`src/` holds 4 files.",
        "The upload takes 5 files.",
        "Updated 6 test files for the new API.",
        "All 920 tests pass.",
        "The suite has 1,300 tests.",
    ]
    write_files(
        project, {"tests/test_a.py": "", "tests/b.spec.ts": "", "memory/MEMORY.md": "\n\n".join(notes)}
    )
    counts = notes_tidy(folder=project / "memory", project_root=project)["stale_counts"]
    expected = [("13 test files", 2), ("4 files", 1), ("920 tests", None), ("1,300 tests", None)]
    assert [(count["says"], count["actual"]) for count in counts] == expected


def test_the_docs_name_exactly_the_skills_that_exist():
    skills = {path.parent.name: path.read_text("utf-8") for path in ROOT.glob("plugin/skills/*/SKILL.md")}
    pages = "\n".join(path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    assert set(re.findall(r"/memorise:([\w-]+)", pages)) == skills.keys()
    for name, text in skills.items():
        front = yaml.safe_load(text.split("---")[1])
        assert front["name"] == name and 0 < len(front["description"]) < 1536


def test_the_commands_in_the_skills_and_the_manual_exist():
    pages = [*ROOT.glob("plugin/skills/*/SKILL.md"), *ROOT.glob("docs/*.md")]
    commands = re.findall(
        r"memorise notes ([a-z]+)([^`\n|>#]*)", "\n".join(path.read_text("utf-8") for path in pages)
    )
    (notes,) = build_parser("notes")._subparsers._group_actions[0].choices.values()
    parsers = notes._subparsers._group_actions[0].choices
    assert {name for name, _ in commands} == parsers.keys()
    for name, rest in commands:
        assert set(re.findall(r"--[a-z-]+", rest)) <= parsers[name]._option_string_actions.keys(), name + rest


@needs_links
def test_the_mcp_tools_work_within_their_roots(project, tmp_path):
    write_files(project, {"memory/2024-03-01.md": FACT, "memory/2024-03-02.md": FACT})
    (project / "memory/link.md").symlink_to(write_files(tmp_path, {"private.md": "- Tulips"}) / "private.md")
    calls = [
        ("notes_health", {}),
        ("notes_compact", {"older_than": 0}),
        ("notes_search", {"query": "cents"}),
        ("notes_search", {"query": "tulips"}),
        ("notes_health", {"dir": ".."}),
        ("notes_remember", {"text": "Tea is at four.", "dir": "../elsewhere"}),
        ("notes_remember", {"text": "Tea is at four."}),
    ]

    async def converse():
        async with Client(Service([str(project)], 100).server) as client:
            return [await client.call_tool(*call) for call in calls]

    replies = anyio.run(converse)
    health, compaction, search = (json.loads(reply.content[0].text) for reply in replies[:3])
    assert (health["duplicates"]["repeats"], compaction["change"]) == (1, 1)
    assert [hit["archived"] for hit in search["hits"]] == [False, True]
    assert all(reply.is_error and "outside" in reply.content[0].text for reply in replies[3:-1])
    assert (
        "Tea is at four."
        in (project / "memory" / json.loads(replies[-1].content[0].text)["file"]).read_text()
    )
