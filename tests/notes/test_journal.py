"""Kills, concurrent writers, undo and damage: whatever happens, no line is lost."""

import errno
import os
import shutil
import sqlite3
from itertools import count

import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st
from notes.helpers import at_step, contents, everything, killed_at, needs_links, text_of
from support import write_files

from memorise import notes_compact, notes_health, notes_log, notes_search, notes_undo
from memorise.notes.journal.changes import OvertakenError
from memorise.notes.journal.merging import merge
from stages.common.errors import BusyError, DamagedError, MemoriseError, NewerFormatError, UsageError

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
NOTES = {
    "2024-03-01.md": "# 2024-03-01\n\n- The backup runs at 02:00.\n- Ines owns billing.\n",
    "2024-03-02.md": "\ufeff- The backup runs at 02:00\r\n- Port 8080 is taken.",
    "2024-03-03.md": "- The backup runs at 02:00.\n- Port 8080 is taken.\n",
}


def compact(folder, **options):
    return notes_compact(folder=folder, older_than=0, **options)


def append(path, text):
    with open(path, "ab") as file:
        file.write(text.encode())


def rewrite(path, change):
    """As editors and agents save: a new file, renamed over the old."""
    path.with_suffix(".new").write_bytes(change(path.read_bytes()))
    os.rename(path.with_suffix(".new"), path)


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "memory", NOTES)


@pytest.fixture
def states(tmp_path):
    """The notes before and after compaction."""
    folder = write_files(tmp_path / "model", NOTES)
    before = contents(folder)
    compact(folder)
    assert all(data != before[name] for name, data in contents(folder).items())
    return before, contents(folder)


@pytest.mark.parametrize("exchange", [True, False], ids=["exchange", "link"])
def test_a_kill_at_any_step_is_finished_or_rolled_back(tmp_path, states, exchange):
    outcomes = set()
    for step in count():
        folder = write_files(tmp_path / str(step), NOTES)
        if not killed_at(step, lambda folder=folder: compact(folder), exchange=exchange):
            break
        assert all((folder / name).read_bytes() in (states[0][name], states[1][name]) for name in NOTES)
        logged = [change["state"] for change in notes_log(folder=folder)["changes"]]
        assert contents(folder) == states[logged == ["done"]]
        outcomes.add(tuple(logged))
        compact(folder)
        assert contents(folder) == states[1]
        notes_undo(folder=folder)
        assert contents(folder) == states[0]
    assert outcomes == {(), ("rolled back",), ("done",)}


def test_a_kill_at_any_step_of_undo(tmp_path, states):
    for step in count():
        folder = shutil.copytree(tmp_path / "model", tmp_path / str(step))
        if not killed_at(step, lambda folder=folder: notes_undo(folder=folder)):
            break
        undone = notes_log(folder=folder)["changes"][-1]["state"] == "undone"
        assert contents(folder) == states[not undone]
    assert step > 10


def test_a_kill_at_any_step_of_the_recovery_with_the_agent_writing(tmp_path, states):
    with at_step(-1, None) as steps:
        compact(write_files(tmp_path / "counted", NOTES))
    crashed = write_files(tmp_path / "crashed", NOTES)
    last_swap = max(
        at for at, name in enumerate(steps[: steps.index("commit", len(steps) // 2)]) if name != "fsync"
    )
    assert killed_at(last_swap, lambda: compact(crashed))
    for name in NOTES:
        append(crashed / name, "\n- Written after the crash.\n")
    for step in count():
        folder = shutil.copytree(crashed, tmp_path / str(step))
        alive = not killed_at(step, lambda folder=folder: notes_log(folder=folder))
        notes_log(folder=folder)
        lines = {name: data.split() for name, data in contents(folder).items()}
        assert lines == {
            name: (data + b" - Written after the crash.").split() for name, data in states[0].items()
        }
        if alive:
            break
    assert step > 5


@pytest.mark.parametrize("save", ["append", "append without exchange", "rename", "edit"])
def test_the_agent_may_write_at_any_step(tmp_path, save):
    for step in count():
        folder = write_files(tmp_path / str(step), NOTES)

        def write(folder=folder):
            for name in NOTES:
                if save.startswith("append"):
                    append(folder / name, f"\n- New in {name}\n")
                elif save == "rename" or b"02:00" not in (folder / name).read_bytes():
                    rewrite(folder / name, lambda data, name=name: data + f"\n- New in {name}\n".encode())
                else:
                    rewrite(
                        folder / name,
                        lambda data, n=name: data.replace(b"02:00", f"02:00. New in {n}".encode()),
                    )

        with at_step(step, write, exchange=save != "append without exchange") as steps:
            try:
                compact(folder)
            except OvertakenError:
                assert save != "append"
        if len(steps) <= step:
            break
        notes_log(folder=folder)
        assert contents(folder).keys() == NOTES.keys()
        for name in NOTES:
            assert (folder / name).read_text("utf-8").count(f"New in {name}") == 1, steps[step]
        assert all(words in text_of(folder) for words in ("The backup runs", "Ines owns", "Port 8080"))


@needs_links
def test_a_writer_that_keeps_the_note_open_loses_nothing(folder):
    with open(folder / "2024-03-01.md", "ab", buffering=0) as file:
        compact(folder)
        for line in ("- First late line.\n", "- Second late line.\n"):
            file.write(line.encode())
            notes_log(folder=folder)
    notes_log(folder=folder)
    text = (folder / "2024-03-01.md").read_text()
    assert text.count("First late") == text.count("Second late") == 1
    assert "backup" not in text


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_full_disk_or_an_interrupt_at_any_step(tmp_path, states, fault):
    def fail():
        if steps[-1] != "commit":  # SQLite swallows what its callback raises
            raise fault

    for step in count():
        folder = write_files(tmp_path / str(step), NOTES)
        with at_step(step, fail) as steps:
            try:
                compact(folder)
            except type(fault):
                pass
        notes_log(folder=folder)
        assert contents(folder) in states
        if len(steps) <= step:
            break


def test_undo_keeps_later_edits(folder):
    compact(folder)
    append(folder / "2024-03-01.md", "- Added later.\n")
    rewrite(folder / "2024-03-01.md", lambda data: data.replace(b"Ines", b"Omar"))
    result = notes_undo(folder=folder)
    assert result["merged"] == ["2024-03-01.md"]
    assert (folder / "2024-03-01.md").read_text().splitlines()[2:] == [
        "- The backup runs at 02:00.",
        "- Omar owns billing.",
        "- Added later.",
    ]
    assert (folder / "2024-03-02.md").read_bytes() == NOTES["2024-03-02.md"].encode()
    assert notes_undo(folder=folder)["undone"] is None


def test_undo_refuses_when_its_own_lines_were_edited_and_force_keeps_both(folder):
    compact(folder)
    rewrite(folder / "2024-03-03.md", lambda data: data.replace(b"02:00", b"03:00"))
    edited = contents(folder)
    with pytest.raises(MemoriseError, match=r"2024-03-03\.md was edited.*--force"):
        notes_undo(folder=folder)
    assert contents(folder) == edited
    notes_undo(folder=folder, force=True)
    text = (folder / "2024-03-03.md").read_text()
    assert "runs at 03:00" in text and "- The backup runs at 02:00.\n" in text


def test_undo_walks_back_through_several_changes(folder):
    first = contents(folder)
    compact(folder)
    write_files(folder, {"2024-03-04.md": "- Port 8080 is taken.\n"})
    compact(folder)
    assert [notes_undo(folder=folder)["undone"] for _ in range(3)] == [2, 1, None]
    assert contents(folder) == first | {"2024-03-04.md": b"- Port 8080 is taken.\n"}
    with pytest.raises(UsageError, match="no change 1 to undo"):
        notes_undo(1, folder=folder)


def test_a_moved_folder_can_be_undone(folder, states):
    compact(folder)
    moved = folder.rename(folder.with_name("elsewhere"))
    notes_undo(folder=moved)
    assert contents(moved) == states[0]


def test_the_log_says_what_and_why_and_where_the_originals_are(folder):
    compact(folder, now="2024-04-01T12:00+02:00")
    (change,) = notes_log(folder=folder)["changes"]
    assert (change["at"], change["summary"]) == ("2024-04-01T10:00:00+00:00", "merged 3")
    assert {(e["file"], e["line"], e["to"], e["reason"]) for e in change["entries"]} == {
        ("2024-03-01.md", 3, "2024-03-03.md", "repeated"),
        ("2024-03-02.md", 1, "2024-03-03.md", "repeated"),
        ("2024-03-02.md", 2, "2024-03-03.md", "repeated"),
    }
    assert {f["file"]: (folder / f["original"]).read_bytes().decode() for f in change["files"]} == NOTES


@needs_links
def test_modes_and_links_stay_and_what_is_not_ours_is_left_alone(tmp_path):
    repeat = "- The backup runs at 02:00.\n"
    folder = write_files(tmp_path / "memory", {f"2024-03-0{day}.md": repeat for day in (1, 2, 3)})
    outside = write_files(tmp_path, {"outside.md": repeat}) / "outside.md"
    (folder / "2024-03-04.md").symlink_to(outside)
    (folder / "2024-03-05.md").symlink_to("2024-03-02.md")
    (folder / "2024-03-01.md").chmod(0o640)
    (folder / "2024-03-03.md").chmod(0o444)
    assert [merged["file"] for merged in compact(folder)["merged"]] == ["2024-03-01.md"]
    assert (folder / "2024-03-01.md").stat().st_mode & 0o777 == 0o640
    assert (folder / "2024-03-05.md").is_symlink()
    assert outside.read_text() == (folder / "2024-03-03.md").read_text() == repeat
    assert (folder / ".memory-state").stat().st_mode & 0o077 == 0


def test_a_second_command_is_told_of_the_lock(folder):
    write_files(folder, {".memorise.yaml": "rules: {notes: {lock_seconds: 0}}"})
    notes_search("backup", folder=folder)
    with FileLock(folder / ".memory-state/lock"), pytest.raises(BusyError, match="Another `memorise notes`"):
        compact(folder)


def test_a_newer_store_is_refused_untouched(folder):
    compact(folder)
    db = sqlite3.connect(folder / ".memory-state/state.db")
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = everything(folder)
    for operation in (
        compact,
        lambda folder: notes_undo(folder=folder),
        lambda folder: notes_health(folder=folder),
    ):
        with pytest.raises(NewerFormatError, match="format 99"):
            operation(folder)
    assert everything(folder) == before


@pytest.mark.parametrize("damage", ["cut", "emptied", "garbled", "deleted"])
def test_a_damaged_store_is_noticed(folder, states, damage):
    compact(folder)
    store = folder / ".memory-state/state.db"
    data = store.read_bytes()
    store.write_bytes(
        {"cut": data[:9000], "garbled": data[:4096] + b"\xa5" * (len(data) - 4096)}.get(damage, b"")
    )
    if damage == "deleted":
        store.unlink()
    for _ in range(2):
        with pytest.raises(DamagedError, match=r"state\.db is damaged.*notes are untouched"):
            notes_undo(folder=folder)
    assert contents(folder) == states[1]


def test_a_damaged_original_is_never_restored(folder, states):
    compact(folder)
    append(folder / notes_log(folder=folder)["changes"][0]["files"][0]["original"], "x")
    with pytest.raises(DamagedError, match="archived note"):
        notes_undo(folder=folder)
    assert contents(folder) == states[1]


def test_a_store_that_names_a_file_outside_the_notes_is_refused(folder):
    compact(folder)
    other = write_files(folder.parent, {"other.md": (folder / "2024-03-01.md").read_bytes()}) / "other.md"
    db = sqlite3.connect(folder / ".memory-state/state.db")
    with db:
        db.execute("UPDATE steps SET file = '../other.md' WHERE file = '2024-03-01.md'")
    db.close()
    with pytest.raises(DamagedError, match="no note"):
        notes_undo(folder=folder)
    assert "backup" not in other.read_text()


_versions = st.lists(
    st.sampled_from(["keep", "keep", "keep", "drop", "change", "add"]), min_size=6, max_size=6
)


@given(_versions, _versions)
def test_merging_keeps_what_either_side_wrote_and_can_be_repeated(ours, theirs):
    def edited(edits, side):
        forms = {"keep": "- {0}\n", "drop": "", "change": "- {0} {1}\n", "add": "- {0}\n\n- {1} {0}\n"}
        return "".join(forms[edit].format(at, side) for at, edit in enumerate(edits)).encode()

    base, mine, other = edited(["keep"] * 6, ""), edited(ours, "ours"), edited(theirs, "theirs")
    merged = merge(base, mine, other).data
    written = {*mine.splitlines(), *other.splitlines()} - {*base.splitlines(), b""}
    untouched = set(mine.splitlines()) & set(other.splitlines()) - {b""}
    assert sorted(filter(None, merged.splitlines())) == sorted(written | untouched)
    assert merge(base, mine, merged).data.split() == merged.split()
