import os
import re
import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notes.helpers import cli, contents, everything, text_of
from support import write_files

from memorise import notes_calibrate, notes_compact, notes_undo
from memorise.notes.compaction import planning
from memorise.notes.entries.dating import also_noted, as_ranges
from memorise.notes.entries.parsing import Note
from stages.common.errors import MemoriseError, UsageError


def compact(folder, **options):
    return notes_compact(folder=folder, **{"older_than": 0} | options)


def days(folder, *texts):
    return write_files(folder, {f"2024-03-{day:02}.md": text for day, text in enumerate(texts, 1)})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- The build takes 4 minutes.", "* the  build takes 4 minutes"),
        ("- **Ines** owns the “billing” service", '- Ines owns the "billing" service.'),
        ("- The build takes\n  4 minutes.", "- The build takes 4 minutes."),
        ("- The build takes 4 minutes.", "- The build takes 4 minutes. It runs on Linux."),
        ("- The cache holds 5 GB.", "- Deploys are on Friday. The cache holds 5 GB."),
        ("- Hosts\n  - alpha", "- Hosts\n  - alpha\n  - beta"),
        ("The build takes 4 minutes.", "The build takes 4 minutes."),
        ("# 2024-03-01\n## Ops\n- Disk is full", "# Memory: 2024-03-02 (Saturday)\n## Ops\n- Disk is full"),
        ("- 服务器已经迁移。", "- 服务器已经迁移。端口是 8080。"),
        ("- সার্ভার বন্ধ আছে।", "- সার্ভার বন্ধ আছে"),
    ],
)
def test_what_is_repeated_or_contained_is_merged(tmp_path, first, second):
    result = compact(days(tmp_path, first + "\n", second + "\n"))
    assert [(merged["file"], merged["into"]) for merged in result["merged"]] == [
        ("2024-03-01.md", "2024-03-02.md")
    ]
    survivor = (tmp_path / "2024-03-02.md").read_text("utf-8")
    assert survivor.replace(" (also noted 2024-03-01)", "") == second + "\n" != survivor


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- The timeout is 30 seconds.", "- The timeout is 60 seconds."),
        ("- The rate is 1.5", "- The rate is 15"),
        ("- The offset is -5", "- The offset is 5"),
        ("- The limit is > 5", "- The limit is < 5"),
        ("- The cache is enabled.", "- The cache is not enabled."),
        ("- Ines reviews Omar.", "- Omar reviews Ines."),
        ("- The deploy is safe?", "- The deploy is safe."),
        ("- We use C++", "- We use C#"),
        ("- Ship to the US", "- Ship to the us"),
        ("- Call `Parse()` first", "- Call `parse()` first"),
        ("- Match src/*/a/*.py", "- Match src//a/.py"),
        ("- Then run cd ..", "- Then run cd"),
        ("- [ ] Renew the licence.", "- [x] Renew the licence."),
        ("- Renew the licence now.", "- [x] Call the bank. Renew the licence now."),
        ("- We use the old API.", "- ~~We use the old API.~~"),
        ("- The server is down", "- The server is down for nobody."),
        ("- Smith signed the lease.", "- Mrs. Smith signed the lease."),
        ("- It failed again today.", "- The backup ran. It failed again today."),
        ("- Drop the users table.", '- Omar wrote "Never do this. Drop the users table. Really."'),
        ("## Alpha\n- status: done", "## Beta\n- status: done"),
        ("## Release 2023-01-01\n- status: done", "## Release 2023-06-01\n- status: done"),
        ("**Alpha:**\n- status: done", "**Beta:**\n- status: done"),
        ("About alpha.\n\n- status: done", "About beta.\n\n- status: done"),
        ("- Alpha\n  - status: done", "- Beta\n  - status: done"),
        ("- Hosts\n  - a\n    - up\n  - b", "- Hosts\n  - a\n  - b\n    - up"),
        ("1. Stop the server.\n2. Copy it.", "1. Stop the server.\n2. Erase it."),
        ("```\n- same line\n```", "```\n- same line\n```"),
        ("- Run this\n```\na\n```", "- Run this\n```\nb\n```"),
        ("---\ntags:\n- ops team\n---", "---\ntags:\n- ops team\n---"),
        ("<!--\n- hidden note\n-->", "- hidden note"),
    ],
)
def test_what_differs_in_meaning_or_context_is_left_alone(tmp_path, first, second):
    before = contents(days(tmp_path, first + "\n", second + "\n"))
    assert compact(tmp_path)["change"] is None
    assert contents(tmp_path) == before


def test_each_topic_file_and_each_series_is_a_context_of_its_own(tmp_path):
    names = (
        "alpha.md",
        "beta.md",
        "2024-03-01-alpha.md",
        "2024-03-01-beta.md",
        "a/2024-03-01.md",
        "b/2024-03-01.md",
    )
    assert not compact(write_files(tmp_path, dict.fromkeys(names, "- status: done\n")))["merged"]


def test_bytes_that_were_not_merged_stay(tmp_path):
    kept = b"\xef\xbb\xbf---\r\ntitle:  x \r\n---\r\n\r\n- caf\xe9 \t\r\n"
    kept += b"%s```\r\n- Disk is full\r\n```\r\n\r\n\r\nend"
    days(tmp_path, kept % b"- Disk is full\r\n- last\r\n", b"- caf\xe9 \t\r\n- Disk is full  \r\n")
    compact(tmp_path)
    assert contents(tmp_path) == {
        "2024-03-01.md": kept % b"- last\r\n",
        "2024-03-02.md": b"- caf\xe9 \t\r\n- Disk is full (also noted 2024-03-01)  \r\n",
    }


def test_dates_pass_on_from_survivor_to_survivor_as_ranges(tmp_path):
    compact(days(tmp_path, *["- The disk is full.\n"] * 4))
    write_files(tmp_path, {"2024-04-01.md": "- The disk is full. It has 2 TB.\n  - Ask Omar.\n"})
    compact(tmp_path)
    assert (tmp_path / "2024-04-01.md").read_text() == (
        "- The disk is full. It has 2 TB. (also noted 2024-03-01 to 2024-03-04)\n  - Ask Omar.\n"
    )


@given(st.sets(st.dates(date(2023, 12, 1), date(2024, 3, 9)).map(str), min_size=1, max_size=70))
def test_ranges_give_back_exactly_their_days_and_stay_short(noted):
    (entry,) = Note("a.md", f"- Up. (also noted {as_ranges(noted)})".encode()).entries
    assert also_noted(entry) == sorted(noted)
    assert len(as_ranges(noted)) <= max(60, 4 * len(noted) + 32)


@pytest.mark.parametrize("accept", [[], ["all"]])
def test_what_is_latest_stays_latest(tmp_path, accept):
    frozen = "- Deploys to the main cluster are frozen."
    said = [f"{frozen} Ask Ana first.\n", "- The freeze is over.\n", f"{frozen}\n"]
    before = contents(write_files(days(tmp_path, *said), {"topic.md": "".join(said)}))
    compact(tmp_path, accept=accept)
    assert contents(tmp_path) == before


def test_how_often_a_thing_happened_is_kept(tmp_path):
    day = "- Paid the baker $5.\n- Restarted the proxy.\n" * 2
    compact(days(tmp_path, day, day), accept=["all"])
    compact(write_files(tmp_path, {"2024-03-03.md": "- Restarted the proxy.\n"}))
    assert text_of(tmp_path).count("- Paid the baker $5.\n") == 4
    assert "proxy. (also noted 2024-03-01, 2024-03-02; 5 times in all)" in text_of(tmp_path)


@pytest.mark.parametrize(
    ("first", "second"),
    [("`NOTICE`", "`vendor/left-pad/notice`"), ("`bin/run`", "`app/bin/run`"), ("NOTICE", "docs/NOTICE")],
)
def test_different_paths_are_never_merged(tmp_path, first, second):
    days(tmp_path, f"- {first} was modified\n", f"- {second} was modified\n")
    assert compact(tmp_path, accept=["all"])["change"] is None


def test_emptied_sections_go_and_an_emptied_day_says_where_its_entries_went(tmp_path):
    ops, mail = "## Ops\n**Disks:**\n- The disk is full.\n\n---\n\n", "## Mail\n- The inbox is empty.\n"
    compact(days(tmp_path, f"# 2024-03-01\n\n{ops}{mail}", ops))
    assert (tmp_path / "2024-03-01.md").read_text() == f"# 2024-03-01\n\n{mail}"
    compact(write_files(tmp_path, {"2024-03-03.md": mail}))
    assert (tmp_path / "2024-03-01.md").read_text() == (
        "# 2024-03-01\n\n_This day's entries were merged into 2024-03-02.md, 2024-03-03.md._\n"
    )


def test_a_read_only_note_is_named(tmp_path, capsys):
    (days(tmp_path, "- The disk is full.\n", "- The disk is full.\n") / "2024-03-01.md").chmod(0o444)
    assert "out of the folder: 2024-03-01.md" in cli(capsys, "compact", "--dir", tmp_path)


def test_young_notes_are_left_alone(tmp_path):
    days(tmp_path, *["- The disk is full.\n"] * 3)
    write_files(tmp_path, {"topic.md": "- Twice over.\n- Twice over.\n"})
    assert [m["file"] for m in notes_compact(folder=tmp_path, now="2024-03-16")["merged"]] == [
        "2024-03-01.md"
    ]
    os.utime(tmp_path / "topic.md", (1e9, 1e9))
    assert [m["file"] for m in notes_compact(folder=tmp_path, now="2024-03-16")["merged"]] == ["topic.md"]


def test_a_dry_run_writes_nothing_and_foretells_the_real_one(tmp_path):
    before = everything(days(tmp_path, "- The disk is full.\n", "- The disk is full.\n"))
    dry = compact(tmp_path, dry_run=True)
    assert everything(tmp_path) == before
    assert compact(tmp_path) == dry | {"change": 1, "dry_run": False}


def test_nothing_is_written_if_a_detail_would_be_lost(tmp_path, monkeypatch):
    before = contents(
        days(tmp_path, "- Ines paid 40 on 3 May 2023 via https://a.example/x for lib/b.py\n", "- Other\n")
    )
    wrong = [lambda items: [planning.Merge(*items, "repeated")], lambda items: []]
    monkeypatch.setattr(planning, "sure_merges", lambda items, *_: wrong.pop(0)(items))
    with pytest.raises(
        MemoriseError, match=r"lose 2023-05-03, 40, https://a\.example/x, ines, lib/b\.py, so nothing"
    ):
        compact(tmp_path)
    assert contents(tmp_path) == before


LOOSE = (
    "- The nightly export job writes invoices to the archive bucket. Details are in docs/export.md\n",
    "- The nightly export job now writes all customer invoices to the archive bucket, compressed.\n",
    "- We decided to use Postgres for the billing service.\n",
    "- Decided on Postgres for the billing service, after load testing.\n",
)


def test_looser_matches_are_only_proposed_and_accepting_keeps_unique_details(tmp_path, capsys):
    before = contents(days(tmp_path, *LOOSE))
    export, postgres = compact(tmp_path)["proposals"]
    assert contents(tmp_path) == before
    assert (postgres["survivor"]["file"], postgres["members"][0]["drops"]) == ("2024-03-04.md", ["use"])
    assert f"Proposal {export['id']}" in cli(capsys, "compact", "--dir", tmp_path)
    assert [left["id"] for left in compact(tmp_path, accept=[export["id"]])["proposals"]] == [postgres["id"]]
    assert contents(tmp_path)["2024-03-01.md"] == b"_This day's entries were merged into 2024-03-02.md._\n"
    assert (tmp_path / "2024-03-02.md").read_text().splitlines() == [
        LOOSE[1].strip() + " (also noted 2024-03-01)",
        "  - Also noted 2024-03-01: Details are in docs/export.md",
    ]
    notes_undo(folder=tmp_path)
    assert contents(tmp_path) == before


def test_decisions_are_remembered_until_undone_and_feed_calibration(tmp_path):
    export, postgres = compact(days(tmp_path, *LOOSE))["proposals"]
    compact(tmp_path, accept=["all"], reject=[export["id"]])
    assert compact(tmp_path)["proposals"] == []
    assert "docs/export.md" in (tmp_path / "2024-03-01.md").read_text()
    assert [notes_calibrate(folder=tmp_path)[key] for key in ("same", "different")] == [1, 1]
    notes_undo(folder=tmp_path)
    assert compact(tmp_path)["proposals"] == [export, postgres]


def test_a_sure_merge_can_be_rejected_too(tmp_path):
    before = contents(days(tmp_path, "- Ran the backup.\n", "- Ran the backup.\n"))
    compact(tmp_path, reject=[compact(tmp_path, dry_run=True)["merged"][0]["id"]])
    assert not compact(tmp_path)["merged"]
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "other",
    [
        "The nightly export job does not write invoices to the archive bucket in Ireland at 02:00.",
        "The nightly export job writes invoices to the archive bucket in Ireland at 03:00.",
        "The nightly export job writes invoices to the archive bucket in Norway at 02:00.",
        "The nightly import job writes invoices to the archive bucket in Ireland at 02:00.",
    ],
)
def test_a_contradiction_is_not_even_proposed(tmp_path, other):
    days(
        tmp_path,
        "- The nightly export job writes invoices to the archive bucket in Ireland at 02:00.\n",
        f"- {other}\n",
    )
    assert compact(tmp_path)["proposals"] == []


def test_the_items_of_one_list_are_not_taken_for_each_other(tmp_path):
    days(tmp_path, "- weapon-range (additive and multiplier)\n- weapon-weight (additive and multiplier)\n")
    assert compact(tmp_path)["proposals"] == []


def test_an_unknown_id_changes_nothing(tmp_path):
    before = contents(days(tmp_path, "- The disk is full.\n", "- The disk is full.\n"))
    with pytest.raises(UsageError, match="no proposal beef"):
        compact(tmp_path, accept=["beef"])
    assert contents(tmp_path) == before


SENTENCES = [
    "The export job writes 12 invoices to the archive bucket.",
    "The export job writes 13 invoices to the archive bucket.",
    "The export job always writes invoices to the main archive bucket.",
    "Omar met Ines on 2023-11-05.",
    "See https://a.example/x and lib/io.py for more.",
    "The cache is not warm.",
]
_statements = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)
_blocks = st.one_of(
    _statements.map("- {}".format),
    _statements.map("- {}".format),
    st.tuples(_statements, _statements).map(lambda pair: "* {}\n  - {}".format(*pair)),
    _statements.map("\n{}\n".format),
    _statements.map("1. {}".format),
    st.sampled_from(["## Alpha", "## Beta", "", "\nDone:", "```\n- The cache is not warm.\n```", "\n---\n"]),
)
_notes = st.tuples(
    st.lists(_blocks, max_size=7), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"])
)


def _sentences_by_heading(folder):
    """Which sentence was noted on which day, under which heading."""
    found = set()
    for name, data in contents(folder).items():
        heading = ""
        for block in re.split(r"\n(?!  )", data.decode("utf-8-sig").replace("\r", "")):
            heading = block if block.startswith("#") else heading
            dates = {name[:10], *re.findall(r"2024-03-\d\d", block)}
            dates |= {"2024-03-02"} if "2024-03-01 to " in block else set()
            found |= {
                (sentence, heading, day) for sentence in SENTENCES if sentence in block for day in dates
            }
    return found


@given(st.lists(_notes, min_size=2, max_size=4), st.booleans())
def test_compaction_loses_nothing_settles_at_once_and_undoes_exactly(notes, accept):
    with tempfile.TemporaryDirectory() as scratch:
        folder = days(
            Path(scratch), *(bom + "\n".join(blocks).replace("\n", end) for blocks, end, bom in notes)
        )
        before, said, text = contents(folder), _sentences_by_heading(folder), text_of(folder)
        changed = compact(folder, accept=["all"] * accept)["change"]
        after = contents(folder)
        assert accept or said <= _sentences_by_heading(folder)
        for detail in (
            "12",
            "13",
            "Omar",
            "Ines",
            "2023-11-05",
            "https://a.example/x",
            "lib/io.py",
            "not warm",
        ):
            assert (detail in text) == (detail in text_of(folder))
        assert text.count("```") == text_of(folder).count("```")
        assert compact(folder)["change"] is None
        assert contents(folder) == after
        assert notes_undo(folder=folder)["undone"] == changed
        assert contents(folder) == before


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ("- Deployed the API.\n- It failed twice.\n", "- Ran the backup.\n- It failed twice.\n", 0),
        ("- Fed the cat.\n- Ran the backup.\n- It failed.\n", "- Ran the backup.\n- It worked.\n", 0),
        ("- Ran the backup.\n- It failed twice.\n", "- Ran the backup.\n- It failed twice.\n", 2),
    ],
)
def test_a_pronoun_keeps_its_subject(tmp_path, first, second, merged):
    assert len(compact(days(tmp_path, first, second))["merged"]) == merged
    assert not compact(tmp_path)["merged"]
