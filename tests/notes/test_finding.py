import json
import os
import subprocess
import sys

import pytest
from notes.helpers import cli, everything, needs_links
from support import write_files

from memorise import (
    notes_compact,
    notes_entities,
    notes_health,
    notes_index,
    notes_search,
    notes_tag,
    notes_timeline,
    notes_undo,
)
from memorise.notes.finding.indexing import Index
from stages.common.errors import NewerFormatError, UsageError

NOTES = {
    "2024-03-01.md": (
        "# 2024-03-01\n\n## Work\n\n"
        "- Met with Priya Raman from Harbourline Ltd about the contract.\n"
        "- The nightly backup runs at 02:00.\n"
        "- Decided to use PostgreSQL for Project Heron.\n"
        "  - The licence costs $400 a month.\n"
    ),
    "2024-03-09.md": (
        "## Work\n\n"
        "- The nightly backup runs at 02:00.\n"
        "- Urgent: the payment gateway had an outage.\n"
        "- Priya Raman signed the lease on 5 March 2024.\n"
        "- [ ] Renew the docker certificate\n"
        "- Fixed a typo\n"
    ),
    "topics/kayaks.md": "# Kayaks\n\nThe shed holds six paddles.\n\n## 2024-02-10\n\n- Launched the boat.\n",
}


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "memory", NOTES)


def found(folder, query, **options):
    hits = notes_search(query, folder=folder, **options)["hits"]
    return [(hit["file"], hit["line"], hit["date"], hit["archived"]) for hit in hits]


def report(folder, name):
    return json.loads((folder / f".memory-{name}.json").read_text("utf-8"))


def test_search_gives_ranked_entries_with_file_line_and_date(folder):
    assert found(folder, "what does the licence cost?") == [("2024-03-01.md", 7, "2024-03-01", False)]
    assert found(folder, "Priya lease")[0] == ("2024-03-09.md", 5, "2024-03-05", False)
    assert len(found(folder, "Priya lease")) == 2
    assert len(found(folder, "Priya lease", top=1)) == 1
    assert found(folder, "boats") == [("topics/kayaks.md", 7, "2024-02-10", False)]
    assert found(folder, "kayaks")[0] == ("topics/kayaks.md", 3, None, False)
    assert found(folder, "zeppelin") == found(folder, "?!") == []


def test_search_never_answers_from_a_stale_index(folder):
    notes_index(folder=folder)
    path = folder / "topics/kayaks.md"
    stamp = path.stat()
    path.write_bytes(path.read_bytes().replace(b"paddles", b"helmets"))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert (found(folder, "paddles"), len(found(folder, "helmets"))) == ([], 1)
    path.unlink()
    assert found(folder, "helmets") == []


def test_search_finds_archived_text_and_marks_it(folder, capsys):
    notes_compact(folder=folder)
    assert found(folder, "backup") == [
        ("2024-03-09.md", 3, "2024-03-09", False),
        ("2024-03-01.md", 6, "2024-03-01", True),
    ]
    assert "2024-03-01.md:6  2024-03-01  [archived]" in cli(
        capsys, "search", "--dir", folder, "--query", "backup"
    )
    notes_undo(folder=folder)
    assert [archived for *_, archived in found(folder, "backup")] == [False, False]


def test_the_index_is_incremental_and_equals_a_fresh_one(folder, tmp_path, monkeypatch):
    assert notes_index(folder=folder)["added"] == 3
    changed = {"2024-03-09.md": "- Ordered new sails.\n", "new.md": "- Tides\n"}
    write_files(folder, changed)
    (folder / "topics/kayaks.md").unlink()
    worked, segment = [], Index._segment
    monkeypatch.setattr(
        Index, "_segment", lambda index, n: worked.append(index.names[n]) or segment(index, n)
    )
    result = notes_index(folder=folder)
    assert [result[key] for key in ("added", "updated", "unchanged", "removed")] == [1, 1, 1, 1]
    assert worked == list(changed)
    fresh = write_files(tmp_path / "fresh", changed | {"2024-03-01.md": NOTES["2024-03-01.md"]})
    notes_index(folder=fresh)
    assert report(folder, "index") == report(fresh, "index")
    assert b"paddles" not in b"".join(everything(folder).values())
    described = report(folder, "index")["files"]["2024-03-01.md"]
    assert (described["headings"], described["dates"]) == (["2024-03-01", "Work"], ["2024-03-01"])
    assert "Priya Raman" in described["entities"] and described["key_phrases"]


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data[:-1] + b"\x07", None]
)
def test_a_damaged_cache_is_made_again(folder, damage):
    notes_index(folder=folder)
    expected = found(folder, "backup"), report(folder, "index")
    for pattern in (".memory-state/cache/blobs/*/*", ".memory-state/cache/[egis]*", ".memory-index.json"):
        for path in folder.glob(pattern):
            path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
        hits = found(folder, "backup")
        notes_index(folder=folder)
        assert (hits, report(folder, "index")) == expected


def test_a_newer_report_is_refused_untouched(folder):
    write_files(folder, {".memory-tags.json": '{"format": 2}'})
    with pytest.raises(NewerFormatError):
        notes_tag(auto=True, folder=folder)
    assert report(folder, "tags") == {"format": 2}


def test_dry_runs_and_reports_write_nothing(folder):
    before = everything(folder)
    for operation in (notes_index, notes_entities):
        operation(folder=folder, dry_run=True)
    tagged = notes_tag(folder=folder, file="2024-03-01.md", tags=["x"], dry_run=True)
    assert tagged["files"]["2024-03-01.md"]["tags"] == ["x"]
    notes_health(folder=folder)
    notes_timeline(folder=folder)
    assert everything(folder) == before


def test_automatic_tags(folder):
    assert [notes_tag(auto=True, folder=folder)["newly_tagged"] for _ in range(2)] == [10, 0]
    files = report(folder, "tags")["files"]
    tags = {
        e["text"][:7]: (e["importance"], e["categories"]) for file in files.values() for e in file["entries"]
    }
    assert tags["Decided"] == ("important", ["decision", "financial", "technical"])
    assert tags["Urgent:"] == ("critical", ["event", "financial"])
    assert tags["[ ] Ren"] == ("routine", ["todo", "technical"])
    assert tags["Fixed a"] == ("trivial", ["event"])
    assert tags["The she"] == ("routine", ["context"])
    assert files["2024-03-01.md"]["entries"][2]["entities"] == ["Heron", "PostgreSQL"]


def test_hand_tags_survive_reindexing_and_compaction(folder):
    def backup():
        entry = notes_tag(auto=True, folder=folder)["files"]["2024-03-09.md"]["entries"][0]
        return entry["importance"], entry["tags"]

    notes_tag(folder=folder, file="2024-03-01.md", tags=["ops", " q1"])
    notes_tag(folder=folder, file=str(folder / "2024-03-01.md"), line=6, tags=["critical"])
    assert backup() == ("routine", [])
    notes_compact(folder=folder)
    notes_index(folder=folder)
    (folder / ".memory-tags.json").unlink()
    assert backup() == ("critical", ["critical", "ops", "q1"])
    result = notes_tag(folder=folder, file="2024-03-01.md", tags=["q1"], remove=True)
    assert result["files"]["2024-03-01.md"]["tags"] == ["ops"]
    for wrong in ({"file": "../x.md", "tags": ["a"]}, {"file": "2024-03-01.md"}, {}):
        with pytest.raises(UsageError):
            notes_tag(folder=folder, **wrong)


def test_entities_have_types_counts_and_dates(folder):
    entities = {
        e["name"]: (e["type"], e["count"], e["first"], e["last"])
        for e in notes_entities(folder=folder)["entities"]
    }
    assert entities["Priya Raman"] == ("person", 2, "2024-03-01", "2024-03-09")
    types = {name: entities[name][0] for name in ("Harbourline Ltd", "Heron", "PostgreSQL", "Docker")}
    assert types == {"Harbourline Ltd": "company", "Heron": "project", "PostgreSQL": "tool", "Docker": "tool"}
    assert len(report(folder, "entities")["entities"]) == len(entities)


def test_capitalised_features_are_no_people_or_companies(tmp_path):
    write_files(
        tmp_path, {"a.md": "- Fonts: Geist Mono (code)\n- See Helper Organization, and then Mock Factories\n"}
    )
    assert {entity["type"] for entity in notes_entities(folder=tmp_path)["entities"]} <= {"other"}


def test_the_timeline_takes_dates_from_the_entry_its_heading_or_its_file(folder):
    def events(**options):
        result = notes_timeline(folder=folder, now="2024-03-10", **options)
        return [(event["date"][5:], event["text"].split()[1]) for event in result["events"]]

    assert events()[:4] == [("02-10", "Launched"), ("03-01", "Met"), ("03-01", "Decided"), ("03-05", "Priya")]
    assert events(days=5) == [("03-05", "Priya"), ("03-09", "Urgent:")]
    before = sorted(events(everything=True))
    notes_compact(folder=folder)
    assert sorted(events(everything=True)) == before


def test_a_date_without_a_year_takes_the_nearest(tmp_path):
    write_files(
        tmp_path,
        {"2024-01-03.md": "- Shipped on Dec 30.\n- Released on 9 January, see logs/2020-01-01.txt\n"},
    )
    assert [event["date"] for event in notes_timeline(folder=tmp_path)["events"]] == [
        "2023-12-30",
        "2024-01-09",
    ]


def test_a_deadline_is_not_the_day_of_the_event(tmp_path):
    write_files(tmp_path, {"2024-01-03.md": "- Decided to move by March 15.\n- Agreed: due on 2024-02-01\n"})
    assert {event["date"] for event in notes_timeline(folder=tmp_path)["events"]} == {"2024-01-03"}


def test_health_says_what_to_do(folder):
    write_files(folder, {"MEMORY.md": "- [Gone](gone.md)\n" + "".join(f"- {n}\n" for n in range(130))})
    write_files(folder, {"old.md": "## 2024-02-20\n- A quiet day.\n"})
    health = notes_health(folder=folder, now="2024-03-20")
    assert health["gaps"] == [
        {"after": "2024-03-01", "before": "2024-03-09", "days": 7},
        {"after": "2024-03-09", "before": None, "days": 10},
    ]
    assert (health["files"], health["duplicates"]["repeats"], health["growth"]["days"]) == (5, 1, 14)
    advice = " ".join(f"{item['finding']} {item['remedy']}" for item in health["advice"])
    for words in (
        "notes compact",
        "7 days after 2024-03-01",
        "since 2024-03-09",
        "131 lines",
        "gone.md",
        "grow by",
    ):
        assert words in advice


def test_notes_in_other_encodings_are_searched(tmp_path):
    text = "- Le café près de la gare ouvre à huit heures, même en été, et ferme très tard.\r\n"
    write_files(tmp_path, {f"{name}.md": text.encode(name) for name in ("cp1252", "utf-16", "utf-8-sig")})
    assert [hit["text"] for hit in notes_search("café", folder=tmp_path)["hits"]] == [text.strip()] * 3


@needs_links
def test_what_cannot_be_read_is_reported_and_stops_nothing(folder, capsys):
    write_files(folder, {"binary.md": b"\x00\x01", ".hidden/a.md": "- zeppelin"})
    (folder / "broken.md").symlink_to("nowhere.md")
    os.mkfifo(folder / "pipe.md")
    result = cli(capsys, "index", "--dir", folder, "--json", expect=3)
    assert (result["files"], [p["file"] for p in result["problems"]]) == (
        3,
        ["binary.md", "broken.md", "pipe.md"],
    )


COMMANDS = (
    "index, search --query backup, tag --auto, entities, timeline --days 9999, health, compact, log, undo"
)
LIFE = "snapshot, validate, synthesize --auto-approve, sweep, query, tidy --apply, calibrate"


@pytest.mark.parametrize("notes", [NOTES, {}, {"empty.md": ""}], ids=["some", "none", "empty"])
def test_every_command_takes_dir_json_and_verbose(tmp_path, capsys, monkeypatch, notes):
    monkeypatch.chdir(write_files(tmp_path, notes))
    for command in f"{COMMANDS}, {LIFE}".split(", "):
        assert cli(capsys, *command.split(), "--dir", ".", "--verbose").strip()
        assert cli(capsys, *command.split(), "--dir", ".").strip()
        assert cli(capsys, *command.split(), "--dir", ".", "--json")
    assert "--dir" in cli(capsys, "index", "--dir", "missing", expect=2)


def test_notes_import_no_document_parser(folder):
    script = (
        "import sys; from memorise.cli import main\n"
        f"for command in {f'{COMMANDS}, {LIFE}'.split(', ')}: assert not main(['notes', *command.split()])\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=folder.parent, capture_output=True, check=True)
    modules = done.stderr.decode().split()
    parsers = (
        "stages.convert",
        "stages.ocr",
        "markitdown",
        "pypdfium2",
        "lxml",
        "PIL",
        "py7zr",
        "python_calamine",
    )
    assert "stages.segment" in modules
    assert [name for name in modules if name.startswith((*parsers, "doit", "onnxruntime"))] == []


def test_rules_can_be_overridden_and_mistakes_are_named(folder, tmp_path, capsys):
    write_files(tmp_path, {"memorise.yaml": "rules:\n  notes:\n    compaction: {older_than_days: 99999}\n"})
    assert not notes_compact(folder=folder, config=tmp_path / "memorise.yaml")["merged"]
    write_files(folder, {".memorise.yaml": "rules: {notes: {matching: {sequnce: 1}}}"})
    assert ".memorise.yaml: rules.notes.matching.sequnce" in cli(capsys, "health", "--dir", folder, expect=2)


def test_products_and_companies_are_typed(tmp_path):
    lines = [
        "Yesterday we installed Zellij on the laptop.",
        "Our client Globex wants a discount.",
        "We compared the fees of Stripe again.",
        "Released Quillon today.",
    ]
    write_files(tmp_path, {"2024-03-01.md": "".join(f"- {line}\n" for line in lines)})
    found = {entity["name"]: entity["type"] for entity in notes_entities(folder=tmp_path)["entities"]}
    assert found == {"Zellij": "tool", "Globex": "company", "Stripe": "company", "Quillon": "project"}


def test_products_and_classes_are_not_people(tmp_path):
    lines = [
        "The headings use a new font: Vexa Grotesk (bold).",
        "The QueueWorker (child of TaskRunner) starts first.",
        "**Gizmo Created:** a draft of the schema.",
        "The draft by Tendai Mukwevho is ready.",
        "We talked to Oyelaran about it.",
        "Checked Stripe fees again.",
    ]
    text = "## Notes on TaskRunner Services\n\n" + "".join(f"- {line}\n" for line in lines)
    write_files(tmp_path, {"2024-03-01.md": text})
    found = {entity["name"]: entity["type"] for entity in notes_entities(folder=tmp_path)["entities"]}
    assert found["Vexa Grotesk"] == found["TaskRunner"] == "other"
    typed = {name: kind for name, kind in found.items() if kind != "other"}
    assert typed == {"Tendai Mukwevho": "person", "Oyelaran": "person", "Stripe": "company"}


def test_deleted_text_leaves_the_cache(folder):
    def cached():
        return everything(folder / ".memory-state" / "cache").keys()

    notes_index(folder=folder)
    before = cached()
    for name in NOTES:
        (folder / name).unlink()
    write_files(folder, {"new.md": "- Something else.\n"})
    notes_search(folder=folder, query="something")
    assert not [path for path in before & cached() if "blobs" in path.parts]
