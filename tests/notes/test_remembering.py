import pytest
from notes.helpers import cli, contents, place, read, stabilise, stable, text_of
from support import write_files

from memorise import notes_query, notes_remember, notes_search, notes_synthesize, notes_undo
from stages.common.errors import MemoriseError, UsageError

OLD, NEW, NEWER = (f"The queue has {number} workers." for number in (14, 28, 56))


@pytest.fixture
def where(tmp_path):
    return place(tmp_path)


def hits(where):
    found = notes_search("queue workers", folder=where["folder"])["hits"]
    return [(hit["id"], hit["superseded_by"]) for hit in found if "](" not in hit["text"]]


def test_the_first_fact_starts_a_topic_file_and_the_index(where, tmp_path):
    dry = notes_remember(OLD, type="Feedback", dry_run=True, **where)
    assert not where["folder"].exists()
    assert notes_remember(OLD, type="Feedback", **where) == dry | {"change": 1, "dry_run": False}
    assert read(where, "memory/MEMORY.md") == f"- [{OLD[:-1]}]({dry['file']})\n"
    assert "\ntype: feedback\n" in read(where, f"memory/{dry['file']}")
    assert hits(where) == [(dry["id"], None)]
    notes_undo(folder=where["folder"])
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("files", "name", "text"),
    [
        ({"2025-12-30.md": "- Tea\n", "MEMORY.md": ""}, "2026-01-01.md", f"- {OLD}\n"),
        ({"2025/12/20251230.md": "# Tuesday\n"}, "2026/01/20260101.md", f"# 2026-01-01\n\n- {OLD}\n"),
        ({"2025/12/30.md": ""}, "2026/01/01.md", f"- {OLD}\n"),
        ({"2025-12-30-tea.md": ""}, "2026-01-01.md", f"- {OLD}\n"),
        ({"2026-01-01.md": "## To do\n- Tea"}, "2026-01-01.md", f"## To do\n- Tea\n\n## Notes\n\n- {OLD}\n"),
    ],
)
def test_a_folder_of_logs_gets_it_in_todays(where, files, name, text):
    write_files(where["folder"], files)
    assert notes_remember(OLD, **where)["file"] == name
    assert read(where, f"memory/{name}") == text


def test_a_repeat_adds_nothing_even_once_promoted_and_a_change_is_pointed_out(where, capsys):
    first = notes_remember(OLD, **where)
    stabilise(where)
    for file in (first["file"], "AGENTS.md"):
        again = notes_remember("queue has  14 workers", **where)
        assert (again["id"], again["file"], again["change"]) == (first["id"], file, None)
        notes_synthesize(auto_approve=True, **where)
    shown = cli(capsys, "remember", NEW, "--dir", where["folder"], "--project-root", where["project_root"])
    assert f"may contradict {first['id']}  AGENTS.md:" in shown
    assert notes_remember("The kettle has 2 settings.", **where)["conflicts"] == []
    store = notes_remember("The store is Postgres 15.", **where)["id"]
    assert [other["id"] for other in notes_remember("The store is MySQL.", **where)["conflicts"]] == [store]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("MEMORY.md", f"## Staging\n1. {OLD}\n2. Tea\n", f"## Staging\n1. {NEW}\n2. Tea\n"),
        ("2025-12-30.md", f"- {OLD}\n", f"- {OLD} (superseded on 2026-01-01 by ID)\n"),
        ("hosts.md", f"{OLD}\n- alpha\n", f"- {NEW}\n- alpha\n"),
        ("queue.md", f"---\ntype: project\n---\n{OLD}\n\n**Why:** Load.\n", ""),
    ],
)
def test_a_superseded_entry_stays_findable_and_marked(where, name, before, after):
    files = contents(write_files(where["folder"], {name: before}))
    new = notes_remember(NEW, replaces=hits(where)[0][0], **where)
    assert contents(where["folder"]).get(name, b"").decode() == after.replace("ID", new["id"])
    assert hits(where) == [(new["id"], None), (new["replaced"][0]["id"], new["id"])]
    notes_undo(folder=where["folder"])
    assert (contents(where["folder"]), hits(where)[0][1]) == (files, None)


def test_a_promoted_fact_is_corrected_in_place_by_its_latest_successor(where, tmp_path):
    stable(where, "## Staging", "- Tea is served at four.", f"- {OLD}", "- Logs are kept for a week.")
    notes_synthesize(auto_approve=True, **where)
    promoted = read(where, "AGENTS.md")
    new = notes_remember(NEW, replaces=hits(where)[0][0], **where)
    notes_remember(NEWER, replaces=new["id"], **where)
    before = contents(tmp_path)
    assert notes_synthesize(**where)["corrections"][0]["becomes"] == f"- {NEWER}"
    notes_synthesize(auto_approve=True, **where)
    assert read(where, "AGENTS.md").split("<!--")[0] == promoted.split("<!--")[0].replace(OLD, NEWER)
    assert text_of(tmp_path).count("queue") == 1
    assert [fact["edited"] for fact in notes_query(state="promoted", **where)["facts"]] == [False] * 3
    notes_undo(folder=where["folder"])
    assert contents(tmp_path) == before
    assert notes_synthesize(**where)["corrections"]


def test_going_back_to_the_old_fact_leaves_its_curated_line(where):
    old = notes_remember(OLD, **where)
    stabilise(where)
    notes_synthesize(auto_approve=True, **where)
    notes_remember(OLD, replaces=notes_remember(NEW, replaces=old["id"], **where)["id"], **where)
    notes_synthesize(auto_approve=True, **where)
    assert OLD in read(where, "AGENTS.md") and NEW not in text_of(where["project_root"])


@pytest.mark.parametrize(("text", "line"), [(NEW, f"* {NEW}\n"), ("The queue password is hunter22", "")])
def test_a_persons_line_is_corrected_if_it_is_named_but_never_with_a_secret(where, text, line):
    stable(where, AGENTS=f"# Guide\n* {OLD}\n* Be kind.\n")
    notes_remember(text, replaces=notes_remember(OLD, **where)["id"], **where)
    notes_synthesize(auto_approve=True, **where)
    assert read(where, "AGENTS.md") == f"# Guide\n{line}* Be kind.\n"
    assert "hunter22" not in read(where, "memory/MEMORY.md") + "".join(contents(where["folder"]))


def test_bad_input_changes_nothing(where):
    before = contents(write_files(where["folder"], {"MEMORY.md": f"## A\n- {OLD}\n## B\n- {OLD}\n"}))
    for text, options, message in [
        (" ", {}, "empty"),
        ("x" * 5000, {}, "at most 4,000"),
        (NEW, {"type": "idea"}, "one of user"),
        (NEW, {"replaces": "abcdef12"}, "No entry"),
        (NEW, {"replaces": hits(where)[0][0]}, "under A; .* under B"),
    ]:
        with pytest.raises(UsageError, match=message):
            notes_remember(text, **options, **where)
    (where["folder"] / "MEMORY.md").chmod(0o444)
    with pytest.raises(MemoriseError, match="read-only"):
        notes_remember(NEW, **where)
    assert contents(where["folder"]) == before
