import io
import os
import shutil
import sqlite3
from itertools import count

import pytest
from notes.helpers import (
    cli,
    contents,
    everything,
    killed_at,
    needs_links,
    place,
    read,
    stabilise,
    stable,
    text_of,
)
from support import run_json, write_files

from memorise import (
    notes_calibrate,
    notes_log,
    notes_query,
    notes_search,
    notes_snapshot,
    notes_sweep,
    notes_synthesize,
    notes_undo,
    notes_validate,
)
from stages.common.errors import MemoriseError, UsageError

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
CITING = "- Sessions are signed in `src/auth.py`."
PLAIN = "- The billing service currently stores amounts in cents."


@pytest.fixture
def where(tmp_path):
    write_files(tmp_path, {"src/auth.py": "", "memory/MEMORY.md": f"# Memory\n\n## Design\n\n{CITING}\n"})
    return place(tmp_path)


def only(where, **options):
    (fact,) = notes_query(**where | options)["facts"]
    return fact


def test_the_whole_life_cycle_through_the_command_line(where, tmp_path):
    def on(day, *arguments, **options):
        common = ("--dir", where["folder"], "--project-root", tmp_path, "--now", f"2026-01-{day:02}T09:00Z")
        return run_json("notes", *arguments, *common, **options)

    def state(day):
        fact = only(where, now=f"2026-01-{day:02}")
        return fact["state"], fact["file"], fact["confidence"]

    on(1, "snapshot", "--session", "a")
    on(2, "snapshot", "--session", "b")
    assert state(2) == ("seen", "MEMORY.md", 0.8)
    assert on(2, "synthesize", "--auto-approve")["candidates"] == []
    assert on(3, "snapshot", "--session", "c")["stable"] == 1
    assert [fact["status"] for fact in on(4, "synthesize", "--auto-approve")["candidates"]] == ["promoted"]
    assert state(4) == ("promoted", "AGENTS.md", 0.8)
    assert read(where, "AGENTS.md") == (
        f"## Project knowledge\n\n### Design\n\n{CITING}\n"
        f"<!-- memorise: from MEMORY.md on 2026-01-04; facts {only(where)['id']} -->\n"
    )
    assert (read(where, "CLAUDE.md"), read(where, "memory/MEMORY.md")) == ("@AGENTS.md\n", "# Memory\n")

    (tmp_path / "src/auth.py").unlink()
    (fact,) = on(5, "validate", expect=(3,))["facts"]
    assert fact["citations"] == [{"path": "src/auth.py", "status": "broken"}]
    assert len(on(6, "sweep")["stale"]) == 1
    assert state(6) == ("promoted", "AGENTS.md", 0.1)
    assert len(on(7, "sweep")["demoted"]) == 1
    assert state(7) == ("demoted", "demoted.md", 0.1)
    assert read(where, "AGENTS.md") == ""
    assert CITING in read(where, "memory/demoted.md")

    (tmp_path / "src/auth.py").touch()
    assert len(on(8, "sweep")["reactivated"]) == 1
    assert read(where, "memory/MEMORY.md") == f"# Memory\n\n## Design\n\n{CITING}\n"
    assert not (tmp_path / "memory/demoted.md").exists()
    (fact,) = on(9, "query", "signed")["facts"]
    assert (fact["state"], fact["sessions"]) == ("stable", 3)
    events = [(event["at"][8:10], event["event"]) for event in fact["history"]]
    assert events == [
        ("01", "seen"),
        ("04", "promoted"),
        ("06", "stale"),
        ("07", "stale"),
        ("07", "demoted"),
        ("08", "reactivated"),
    ]


@pytest.mark.parametrize("change", ["promotion", "demotion", "reactivation"])
def test_a_kill_at_any_step_loses_and_doubles_no_fact(tmp_path, change):
    model = place(tmp_path / "model")
    order = "Never edit `src/auth.py` without asking Claude."
    files = {
        "src/auth.py": "",
        "AGENTS.md": "# Rules\n",
        "memory/MEMORY.md": f"{CITING}\n- [Care](care.md)\n",
        "memory/care.md": f"---\ntype: feedback\n---\n{order}\n",
    }
    write_files(model["project_root"], files)
    stabilise(model)
    operation, states = lambda where: notes_synthesize(auto_approve=True, **where), ("stable", "promoted")
    if change != "promotion":
        operation(model)
        (model["project_root"] / "src/auth.py").unlink()
        notes_sweep(**model)
        operation, states = (
            lambda where: notes_sweep(**where | {"now": "2026-01-02"}),
            ("promoted", "demoted"),
        )
    if change == "reactivation":
        operation(model)
        (model["project_root"] / "src/auth.py").touch()
        states = ("demoted", "stable")
    before, seen = contents(model["project_root"]), set()
    for step in count():
        project = shutil.copytree(model["project_root"], tmp_path / str(step))
        if not killed_at(step, lambda project=project: operation(place(project))):
            break
        live = "".join(path.read_text() for path in project.rglob("*.md"))
        assert CITING in live and order in live
        (state,) = {fact["state"] for fact in notes_query(**place(project))["facts"]}
        assert text_of(project).count(CITING) == text_of(project).count(order) == 1
        assert (contents(project) == before) == (state == states[0])
        seen.add(state)
    assert seen == set(states)


def test_a_session_counts_once_and_a_dry_run_not_at_all(where):
    before = everything(where["folder"])
    notes_snapshot(session="dry", dry_run=True, **where)
    assert everything(where["folder"]) == before
    stabilise(where, "aab")
    assert only(where)["sessions"] == 2
    assert [notes_snapshot(**where)["new_session"] for _ in range(2)] == [True, False]
    assert only(where)["state"] == "stable"


def test_a_fact_keeps_its_sessions_when_it_moves_but_not_when_it_changes(where):
    stabilise(where)
    write_files(
        where["folder"], {"MEMORY.md": "", "auth.md": "# Auth\n* sessions are  signed in `src/auth.py`\n"}
    )
    assert (only(where)["file"], only(where)["sessions"]) == ("auth.md", 3)
    write_files(where["folder"], {"auth.md": "- Sessions are not signed in `src/auth.py`.\n"})
    assert notes_snapshot(session="d", **where)["stable"] == 0


@pytest.mark.parametrize(
    ("fact", "sessions", "confidence", "stale"),
    [
        (PLAIN, "a", 0.5, False),
        (PLAIN, "abcd", 0.5, False),
        (PLAIN, "abcde", 0.7, False),
        (CITING, "abcde", 1.0, False),
        ("- See `src/gone.py`.", "a", 0.1, True),
        ("- See `src/gone.py` and `src/auth.py`.", "abcde", 0.3, True),
    ],
)
def test_confidence(where, fact, sessions, confidence, stale):
    write_files(where["folder"], {"MEMORY.md": fact})
    stabilise(where, sessions)
    (found,) = notes_validate(**where)["facts"]
    assert (found["confidence"], found["stale"]) == (confidence, stale)


def test_what_nothing_confirms_decays_and_what_reappears_is_reactivated(where):
    stable(where, PLAIN, CITING)
    notes_synthesize(auto_approve=True, **where)
    days = (
        "2026-01-15",
        "2026-01-28T23:59:59",
        "2026-01-29",
        "2026-02-12T01:00+02:00",
        "2026-02-11T19:00-05:00",
    )
    assert [only(where, text="cents", now=day)["confidence"] for day in days] == [0.5, 0.5, 0.4, 0.4, 0.3]
    for day in ("2026-02-12", "2026-02-13"):
        notes_sweep(**where | {"now": day})
    assert PLAIN not in read(where, "AGENTS.md") and CITING in read(where, "AGENTS.md")
    assert notes_search("cents", folder=where["folder"])["hits"][0]["file"] == "demoted.md"
    later = where | {"now": "2026-03-01"}
    write_files(where["folder"], {"MEMORY.md": f"## Money\n{PLAIN}\n"})
    assert len(notes_snapshot(session="z", **later)["reactivated"]) == 1
    notes_sweep(**later)
    assert text_of(where["project_root"]).count(PLAIN) == 1
    assert only(later, text="cents")["state"] == "stable"


def test_stale_sweeps_must_be_in_a_row_on_different_days_and_dry_ones_do_not_count(where, tmp_path):
    stable(where, CITING)
    notes_synthesize(auto_approve=True, **where)
    for day, present in enumerate((False, True, False, False), 1):
        (tmp_path / "src/auth.py").touch() if present else (tmp_path / "src/auth.py").unlink(missing_ok=True)
        assert not notes_sweep(**where | {"now": f"2026-01-0{min(day, 3)}T0{day}:00"})["demoted"]
    where["now"] = "2026-01-04"
    assert notes_sweep(dry_run=True, **where)["demoted"]
    assert only(where)["state"] == "promoted"
    before = contents(tmp_path)
    notes_sweep(**where)
    notes_undo(folder=where["folder"])
    assert (contents(tmp_path), only(where)["state"]) == (before, "promoted")


@pytest.mark.parametrize(
    ("old", "new", "demoted"),
    [
        ("are signed", "are always signed", False),
        ("Sessions", "**Sessions**", False),
        ("auth.py`.\n", "auth.py`.\n  - Mine.\n", False),
        ("signed in ", "signed\n  in ", True),
        ("- Sessions", "- My own line.\n- Sessions", True),
    ],
)
def test_what_a_person_edited_is_never_changed(where, tmp_path, old, new, demoted):
    stable(where, CITING, PLAIN)
    notes_synthesize(auto_approve=True, **where)
    edited = read(where, "AGENTS.md").replace(old, new)
    write_files(tmp_path, {"AGENTS.md": edited})
    (tmp_path / "src/auth.py").unlink()
    for day in "234":
        notes_sweep(**where | {"now": f"2026-01-0{day}"})
    text = read(where, "AGENTS.md")
    assert ("auth.py" not in text) if demoted else (text == edited)
    assert ("My own line" in text) == ("My own line" in edited)
    assert (only(where, text="cents")["edited"], only(where, text="cents")["file"]) == (False, "AGENTS.md")


def test_a_sweep_in_another_project_demotes_nothing(where, tmp_path):
    stable(where, CITING)
    notes_synthesize(auto_approve=True, **where)
    for day in "234":
        notes_sweep(**where | {"project_root": tmp_path / "src", "now": f"2026-01-0{day}"})
    assert only(where)["state"] == "promoted"


def test_tiers_and_targets(where):
    expected = {
        PLAIN: ("semantic", "AGENTS.md", "ready"),
        "- Run `make check` before each commit.": ("procedural", "AGENTS.md", "ready"),
        "- Migrations must be reversible.": ("procedural", "AGENTS.md", "ready"),
        "- Claude should use plan mode for schema changes.": ("procedural", "CLAUDE.md", "ready"),
        "- The user prefers short answers.": ("semantic", "CLAUDE.local.md", "ready"),
        "- The summariser calls the Claude API.": ("semantic", "AGENTS.md", "ready"),
        "- Fixed-width columns hold 80 characters.": ("semantic", "AGENTS.md", "ready"),
        "- Fixed the flaky login test.": ("episodic", "AGENTS.md", "episodic"),
        "- 2025-12-30: the queue stalled.": ("episodic", "AGENTS.md", "episodic"),
        "- [ ] Renew the certificate": ("episodic", "AGENTS.md", "episodic"),
        "- Parsing lives in `src/gone.py`.": ("semantic", "AGENTS.md", "stale"),
        "- Settings come from @config/local.md at launch.": ("semantic", "AGENTS.md", "bound"),
    }
    found = stable(where, *expected)
    assert {text: (fact["tier"], fact["target"], fact["status"]) for text, fact in found.items()} == expected
    notes_synthesize(auto_approve=True, **where)
    knowledge, work = read(where, "AGENTS.md").split("## How we work")
    assert PLAIN in knowledge and "make check" in work
    assert read(where, "memory/MEMORY.md").splitlines() == [
        text for text in expected if expected[text][2] != "ready"
    ]


def test_a_topic_file_goes_whole_with_its_index_line_and_undo_brings_all_back(where, tmp_path):
    body = "Use real databases in tests.\n\n**Why:** Mocks hid a bug.\n\n```sh\nmake db\n```"
    index = "# Index\r\n\r\n## Feedback\r\n\r\n- [Real Databases](feedback_db.md) — no mocks\r\n"
    files = {"MEMORY.md": index, "feedback_db.md": f"---\nmetadata:\n  type: feedback\n---\n\n{body}\n"}
    write_files(where["folder"], files | {"2026-01-01.md": PLAIN})
    mine = "\ufeff# Guide\r\n\r\n## How we work\r\n\r\nBe kind.\r\n\r\n## Licence\r\nMIT"
    write_files(tmp_path, {"AGENTS.md": mine})
    stabilise(where)
    before = contents(tmp_path)
    notes_synthesize(auto_approve=True, **where)
    assert contents(where["folder"]) == {"MEMORY.md": b"# Index\r\n", "2026-01-01.md": PLAIN.encode()}
    marker = f"<!-- memorise: from feedback_db.md on 2026-01-01; facts {only(where)['id']} -->"
    added = f"### Real Databases\n\n{body}\n{marker}"
    expected = mine.replace("## Licence", added.replace("\n", "\r\n") + "\r\n\r\n## Licence")
    assert contents(tmp_path)["AGENTS.md"] == expected.encode()
    notes_undo(folder=where["folder"])
    assert (contents(tmp_path), only(where)["state"]) == (before, "stable")


def test_the_projects_own_pages_are_not_taken_for_notes(tmp_path):
    where = place(write_files(tmp_path, {"MEMORY.md": PLAIN, "README.md": CITING})) | {"folder": tmp_path}
    stabilise(where)
    assert [fact["file"] for fact in notes_synthesize(**where)["candidates"]] == ["MEMORY.md"]


def test_a_fact_joins_a_section_that_has_its_heading(where):
    stable(where, "## Testing", "- Run `make check` first.", AGENTS="## Testing\n\n- Be quick.\n\n## Other\n")
    notes_synthesize(auto_approve=True, **where)
    assert read(where, "AGENTS.md").startswith("## Testing\n\n- Be quick.\n- Run `make check` first.\n<!--")


def test_the_same_words_under_two_headings_are_two_facts(where):
    stable(where, "## Staging", "- Region: north", "## Production", "- Region: north")
    notes_synthesize(auto_approve=True, **where)
    assert read(where, "AGENTS.md").count("- Region: north") == 2


@pytest.mark.parametrize(
    ("fact", "status", "layer"),
    [
        ("the  API gateway listens on port 8080 in Dublin", "duplicate", "exact"),
        ("The API gateway is listening on port 8080 in Dublin.", "duplicate", "sequence"),
        ("In Dublin, port 8080 is where the API gateway listens.", "duplicate", "keywords"),
        ("The API gateway listens on port 9090 in Dublin.", "conflict", "sequence"),
        ("The API gateway listens on port 8080 in Lisbon.", "conflict", "sequence"),
        ("The API gateway doesn't listen on port 8080 in Dublin.", "conflict", "sequence"),
        ("The API proxy listens on port 8080 in Dublin.", "conflict", "sequence"),
        ("The API gateway listens on port 8080 and 8443 in Dublin.", "conflict", "sequence"),
    ],
)
def test_duplicates_and_conflicts_are_held_and_shown(where, fact, status, layer):
    curated = "# Guide\n\n- The API gateway listens on port 8080 in Dublin.\n"
    (found,) = stable(where, f"- {fact}", CLAUDE=curated).values()
    assert (found["status"], found["match"]["layer"], found["match"]["line"]) == (status, layer, 3)
    assert notes_synthesize(auto_approve=True, **where)["change"] is None
    notes_synthesize(approve=[found["id"]], **where)
    assert read(where, "memory/MEMORY.md") == ""
    assert text_of(where["project_root"]).count("API") == (1 if layer == "exact" else 2)
    assert read(where, "CLAUDE.md").endswith(curated)


def test_two_facts_that_contradict_each_other_are_not_both_promoted(where):
    found = stable(where, "- The gateway listens on port 8080.", "- The gateway listens on port 9090.")
    assert [fact["status"] for fact in found.values()] == ["ready", "conflict"]


def test_a_rejection_is_remembered_and_teaches_calibration(where):
    found = stable(where, PLAIN, CITING, AGENTS="- The billing service stores all amounts in cents.\n")
    notes_synthesize(reject=[fact["id"] for fact in found.values()], **where)
    notes_snapshot(session="d", **where)
    assert {fact["status"] for fact in notes_synthesize(auto_approve=True, **where)["candidates"]} == {
        "rejected"
    }
    assert notes_calibrate(folder=where["folder"])["same"] == 1
    with pytest.raises(UsageError, match="no stable fact beef"):
        notes_synthesize(approve=["beef"], **where)


def test_a_secret_is_never_promoted_or_echoed(where, capsys):
    secret = stable(where, PLAIN, "- The staging password is Tr0ub4dor", CITING)["(withheld)"]
    shown = cli(
        capsys, "synthesize", "--dir", where["folder"], "--project-root", where["project_root"], "--dry-run"
    )
    assert "MEMORY.md:2" in shown and "Tr0ub4dor" not in shown
    with pytest.raises(UsageError, match="seems to hold a password"):
        notes_synthesize(approve=[secret["id"]], **where)


@pytest.mark.parametrize(
    ("files", "after"),
    [
        ({"CLAUDE.md": "See @AGENTS.md.\n"}, {}),
        ({"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../AGENTS.md\n"}, {}),
        ({".claude/CLAUDE.md": "# Mine\n"}, {".claude/CLAUDE.md": "@../AGENTS.md\n\n# Mine\n"}),
        ({"CLAUDE.md": "`@AGENTS.md`\n"}, {"CLAUDE.md": "@AGENTS.md\n\n`@AGENTS.md`\n"}),
        ({"CLAUDE.md": "<!-- @AGENTS.md -->\n"}, {"CLAUDE.md": "@AGENTS.md\n\n<!-- @AGENTS.md -->\n"}),
        ({"CLAUDE.md": "```\n@AGENTS.md\n```"}, {"CLAUDE.md": "@AGENTS.md\n\n```\n@AGENTS.md\n```"}),
    ],
)
def test_agents_md_is_loaded_before_anything_is_pruned_into_it(where, tmp_path, files, after):
    write_files(tmp_path, files)
    stable(where, PLAIN)
    notes_synthesize(auto_approve=True, **where)
    assert {name: read(where, name) for name in files} == files | after
    assert (tmp_path / "CLAUDE.md").exists() == ("CLAUDE.md" in files)


@needs_links
@pytest.mark.parametrize(("link", "real"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_one_curated_file_may_be_a_link_to_the_other(where, tmp_path, link, real):
    (tmp_path / link).symlink_to(real)
    stable(where, PLAIN, "- Claude should ask first.", **{real[:-3]: "# Guide\n"})
    notes_synthesize(auto_approve=True, **where)
    assert (tmp_path / link).is_symlink()
    assert [read(where, real).count(text) for text in (PLAIN, "ask first", "@")] == [1, 1, 0]
    assert not any(fact["edited"] for fact in notes_query(**where)["facts"])
    notes_undo(folder=where["folder"])
    assert read(where, link) == "# Guide\n" and (tmp_path / link).is_symlink()


@pytest.mark.parametrize("obstacle", ["read-only", "unclosed", pytest.param("outside", marks=needs_links)])
def test_nothing_is_pruned_into_a_file_that_cannot_take_it(where, tmp_path, tmp_path_factory, obstacle):
    stable(where, PLAIN)
    write_files(tmp_path, {"AGENTS.md": "<!--\n" if obstacle == "unclosed" else "# Guide\n"})
    if obstacle == "read-only":
        (tmp_path / "AGENTS.md").chmod(0o444)
    if obstacle == "outside":
        (tmp_path / "AGENTS.md").symlink_to(
            (tmp_path / "AGENTS.md").rename(tmp_path_factory.mktemp("o") / "a.md")
        )
    before = contents(tmp_path)
    with pytest.raises(MemoriseError, match=r"AGENTS\.md.*othing was changed"):
        notes_synthesize(auto_approve=True, **where)
    assert contents(tmp_path) == before


def test_a_curated_file_does_not_grow_past_its_limit(where, tmp_path):
    write_files(where["folder"], {".memorise.yaml": "rules: {notes: {life: {max_curated_bytes: 200}}}"})
    assert "full" in [
        f["status"] for f in stable(where, PLAIN, CITING, "- Logs are kept as JSON lines.").values()
    ]
    notes_synthesize(auto_approve=True, **where)
    assert 0 < os.path.getsize(tmp_path / "AGENTS.md") <= 200


@pytest.mark.parametrize(("typed", "promoted"), [("y\n", 2), ("n\n", 0), ("", 0), ("e\nn\ny\n", 1)])
def test_it_shows_a_diff_and_asks(where, capsys, monkeypatch, typed, promoted):
    stable(where, PLAIN, CITING)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    options = ("--dir", where["folder"], "--project-root", where["project_root"], "--now", where["now"])
    shown = cli(capsys, "synthesize", *options)
    assert f"+{PLAIN}" in shown and f"-{PLAIN}" in shown and "+@AGENTS.md" in shown
    assert len(notes_query(state="promoted", **where)["facts"]) == promoted
    assert notes_log(folder=where["folder"])["total"] == bool(promoted)


def test_the_store_enforces_its_keys_and_checks(where):
    from memorise.notes.opening import open_notebook

    stabilise(where)
    with open_notebook(where["folder"]) as book:
        for wrong in ("INSERT INTO sightings VALUES (1, 'none')", "UPDATE facts SET state = 'promoted'"):
            with pytest.raises(sqlite3.IntegrityError):
                book.db.execute(wrong)


def test_a_fact_does_not_join_a_section_about_something_else(where):
    mine = "# Shop\n\n## Staging\n\n### Database\n\n- It is wiped nightly.\n"
    stable(where, "## Database", PLAIN, AGENTS=mine)
    notes_synthesize(auto_approve=True, **where)
    assert read(where, "AGENTS.md").startswith(f"{mine}\n## Project knowledge\n\n### Database\n\n{PLAIN}")


def test_a_link_that_would_break_is_held(where):
    up, rooted = "- The guides are in [docs](../docs/).", "- Signing is in [auth](src/auth.py)."
    found = stable(where, up, rooted)
    assert (found[up]["status"], found[rooted]["status"]) == ("bound", "ready")


def test_a_pronoun_is_not_promoted_without_its_subject(where):
    subject, sequel = "- The importer is `src/gone.py`.", "- It skips empty rows."
    assert stable(where, subject, sequel)[f"{subject}\n{sequel}"]["status"] == "stale"
