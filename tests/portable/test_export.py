import csv
import io
import json
import posixpath
import re
import shutil
import unicodedata
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import run, write_files

import memorise
from memorise.portable.filenames import note_paths
from memorise.portable.tables import write_csv, write_graphml
from memorise.portable.vault import Vault, literal
from stages.common.errors import UsageError
from stages.common.rulebook import Rules

RULES = Rules()["portable"]["export"]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = [
    *(
        "a=b [v2]: *naïve* বাংলা.md",
        "a#b^c|d.txt",
        "100% (draft).txt",
        "CON",
        "aux.txt",
        ".hidden/x",
        "?",
        "??",
    ),
    *("Plan.txt", "plan.txt", "cafe\u0301", "caf\u00e9", "x", "x.md/y", "back\\slash", "dot./end. ", "a\nb"),
    *("ক" * 200, "deep/" * 90 + "x", "[[link]]", "<b>", "=cmd|' /c calc'!A1", "\x00\x0b\x85\ufffe", "1. - +"),
]


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def graph_of(names):
    """A graph in which each name is a document's, an entity's and a theme's, and a quotation too."""
    quotes = [{"text": name, "doc": name, "source": "s", "page": 1, "locator": name} for name in names]
    entities = [
        {"id": f"e{n}", "name": q["doc"], "type": "other", "aliases": [q["doc"]], "documents": [n]}
        | {"mentions": 1, "theme": f"t{n}", "facts": [q]}
        for n, q in enumerate(quotes)
    ]
    themes = [
        {"id": f"t{n}", "label": q["doc"], "entities": [f"e{n}"], "documents": [n], "summary": [q]}
        for n, q in enumerate(quotes)
    ]
    graph = {
        "synopsis": {"text": names[0], "quotes": quotes},
        "entities": entities,
        "themes": themes,
        "relations": [
            {"subject": "e0", "type": "part_of", "object": e["id"], "evidence": e["facts"]} for e in entities
        ],
        "cooccurrences": [{"a": "e0", "b": e["id"], "weight": 2} for e in entities[1:]],
    }
    notes = [
        {"doc": q["doc"], "source": "s", "title": q["doc"], "entities": [e], "theme": t}
        | {
            "kind": None,
            "date": None,
            "authors": [q["text"]],
            "parties": [],
            "sentences": [q | {"about": "opening"}],
        }
        for q, e, t in zip(quotes, entities, themes, strict=True)
    ]
    return graph, notes


def assert_sound_vault(files):
    """Every link leads to a note, every note can be reached, and there is no markup but ours."""
    reached = {"Overview.md"}
    for path, data in files.items():
        text = data.decode()
        if text.startswith("---\n"):
            properties, text = text[4:].split("\n---\n", 1)
            assert yaml.safe_load(properties)["type"]
        assert not re.search(r"(?<!\\)(\[\[|%%|==|#\w|\$|<)", text)  # Obsidian's own syntax
        for token in (child for block in MARKDOWN.parse(text) for child in block.children or ()):
            assert token.type in ("text", "link_open", "link_close")
            if token.type == "link_open":
                reached.add(posixpath.normpath(posixpath.join(path, "..", unquote(token.attrs["href"]))))
    assert reached == set(files)


def test_every_link_of_a_real_export_resolves(made):
    files = contents(made.export)
    assert_sound_vault({path: data for path, data in files.items() if path.endswith(".md")})
    note = files["entities/Amara Okafor.md"].decode()
    assert "works for [Heron Marine Ltd](../entities/Heron%20Marine%20Ltd.md)" in note
    assert "([ledger.md](../documents/ledger.md.md), line 3)" in note
    assert not any(made.top.name.encode() in data for data in files.values())
    amara = next(e for e in json.loads(files["graph.json"])["entities"] if e["name"] == "Amara Okafor")
    assert (amara["type"], amara["docs"]) == ("person", ["ledger.md"])


def test_awkward_names_break_no_link():
    files = dict(Vault(*graph_of(AWKWARD), RULES).files())
    assert len(files) == 2 + 3 * len(AWKWARD)
    assert "documents/a b v2 naïve বাংলা.md.md" in files
    assert_sound_vault(files)


def test_a_large_graph_says_what_has_no_note():
    files = dict(Vault(*graph_of(list("abcde")), RULES | {"entity_notes": 2, "listed": 3}).files())
    assert_sound_vault(files)
    assert b"for 2 of the 5 entities" in files["Overview.md"]
    assert b"and 2 more in the graph files" in files["entities/a.md"]


@given(st.lists(st.text(min_size=1) | st.text("aAé. /md", min_size=1), unique=True))
@example(AWKWARD)
def test_file_names_are_distinct_and_safe_on_every_system(names):
    paths = note_paths("documents", {name: name.split("/") for name in names}, RULES).values()
    assert len({unicodedata.normalize("NFC", path).lower() for path in paths}) == len(names)
    for path in paths:
        assert len(path.encode()) <= 180
        assert not any(other.startswith(f"{path}/") for other in paths)
        for part in path.split("/"):
            assert not re.search(r'[<>:"\\|?*#^\[\]%()\x00-\x1f]|^[. ]|[. ]$|^$', part)
            assert not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", part)


@given(st.text(" a1_*`[]()<>#&;-+=.!~\\|:/amp"))
def test_text_stays_text_in_markdown(text):
    rendered = ElementTree.fromstring(f"<x>{MARKDOWN.render(literal(text))}</x>")
    assert [(p.tag, p.text, len(p)) for p in rendered] == [("p", " ".join(text.split()), 0)] * bool(
        text.strip()
    )


def test_text_stays_text_in_csv():
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", 'a,"b"\nc', "বাংলা"]
    tables = {
        name: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
        for name, data in write_csv(graph_of(names)[0])
    }
    expected = [f"'{name}" for name in names[:6]] + names[6:]
    assert [row["label"] for row in tables["entities.csv"]] == expected
    assert [row["evidence"] for row in tables["relations.csv"] if row["type"] == "part_of"] == expected


def test_graphml_is_well_formed_whatever_the_names():
    root = ElementTree.fromstring(write_graphml(graph_of(AWKWARD)[0]))
    nodes, edges = root.findall("{*}graph/{*}node"), root.findall("{*}graph/{*}edge")
    labels = [node.find("{*}data[@key='node_label']").text for node in nodes]
    assert labels == [re.sub("[\x00\x0b\ufffe]", "\ufffd", name) for name in AWKWARD]
    assert len(edges) == 2 * len(AWKWARD) - 1
    assert {edge.get("target") for edge in edges} == {node.get("id") for node in nodes}
    assert {data.get("key") for data in root.iterfind(".//{*}data")} <= {key.get("id") for key in root}


def test_the_bytes_depend_on_the_memory_alone(made, at_home, tmp_path):
    done = run("export", tmp_path, env={"PYTHONHASHSEED": "7", "LC_ALL": "C", "TZ": "Asia/Dhaka"})
    assert done.stdout.startswith("Exported 4 documents")
    assert contents(tmp_path) == contents(made.export)


def test_a_repeat_leaves_nothing_stale_and_keeps_the_users_files(made, at_home, tmp_path):
    out = shutil.copytree(made.export, tmp_path / "out")
    (out / "mine.md").write_text("mine")
    (out / "Overview.md").write_text("edited")
    assert [problem["doc"] for problem in memorise.export(out)["problems"]] == ["Overview.md"]
    assert memorise.export(out, only=["graphml"])["files"] == 1
    kept = {path.name for path in out.iterdir()}
    assert kept == {"mine.md", "Overview.md", "graph.graphml", ".memorise-output"}
    assert (out / "Overview.md").read_text() == "edited"


def test_wrong_usage_writes_nothing(made, at_home, tmp_path):
    with pytest.raises(UsageError, match="Choose from markdown"):
        memorise.export(tmp_path / "out", only=["pdf"])
    with pytest.raises(UsageError, match="is a file"):
        memorise.export(made.map)
    with pytest.raises(memorise.NoMemoryError):
        memorise.export(tmp_path / "out", project="none")
    assert list(tmp_path.iterdir()) == []


def test_an_entity_is_listed_only_in_the_namesake_that_names_it(tmp_path):
    leases = {
        "2023/lease.txt": "Amara Okafor rents the loft from Heron Marine Ltd.",
        "2024/lease.txt": "Ingrid Solheim rents the cellar from Heron Marine Ltd.",
    }
    write_files(tmp_path, leases)
    memorise.digest([tmp_path / "2023", tmp_path / "2024"], workers=1)
    memorise.export(tmp_path / "out")
    files = contents(tmp_path / "out")
    assert b"2023/lease.txt" in files["entities/Amara Okafor.md"]
    assert b"2024/lease.txt" not in files["entities/Amara Okafor.md"]
    assert b"in 2 documents" in files["entities/Heron Marine Ltd.md"]
    rows = csv.DictReader(io.StringIO(files["entities.csv"].decode("utf-8-sig")))
    counts = {row["label"]: row["documents"] for row in rows}
    assert (counts["Amara Okafor"], counts["Heron Marine Ltd"]) == ("1", "2")
