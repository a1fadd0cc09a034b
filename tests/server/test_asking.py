"""The questions beyond one quotation, in both forms of reply."""

import json

import pytest
from support import write_files

import memorise

LEASE = """# {name} lease

## Rent

The tenant of the {name} yard pays {rent} pounds a month, in advance.

## Law

This lease is governed by the laws of {law}.
"""
FILES = {
    "leases/north.md": LEASE.format(name="North", rent=500, law="Scotland"),
    "leases/south.md": LEASE.format(name="South", rent=750, law="Wales") + "\nIt renews automatically.\n",
    "sales.csv": "Boat,Profit\n" + "".join(f"Boat {'x' * 300}{n},{n}\n" for n in range(1, 61)),
}


@pytest.fixture
def pile(tmp_path):
    folder = write_files(tmp_path / "pile", FILES)
    memorise.digest(folder, workers=1)
    return folder


def test_each_job_gives_the_result_of_its_function(connect, pile):
    assistant, law = connect(), "Which law governs it?"
    hit = memorise.recall("rent of the North yard")["hits"][0]["id"]
    total = "SELECT SUM(Profit) FROM sales"
    for name, arguments, expected in [
        ("find_documents", {"type": "md", "limit": 1}, memorise.documents(type="md", limit=1)),
        ("find_documents", {"query": "zebra", "also": '["renew"]'}, memorise.find("zebra", also="renew")),
        ("read_document", {"doc": "north", "outline": True}, memorise.outline("north")),
        ("read_document", {"doc": hit}, memorise.read(hit)),
        ("query_tables", {"search": "profit"}, memorise.tables("profit")),
        ("query_tables", {"sql": total}, memorise.sql(total)),
        ("compare_documents", {"old": "north", "new": "south"}, memorise.compare("north", "south")),
        ("recall", {"query": law, "each": True, "k": 1}, memorise.recall_each(law, limit=1)),
        (
            "recall",
            {"query": law, "folder": "leases", "budget": 60},
            memorise.recall(law, folder="leases", budget=60),
        ),
        ("recall", {"query": law, "since": 2020}, memorise.recall(law, since="2020")),
        ("recall", {"query": hit, "locate": True}, memorise.locate(hit)),
    ]:
        reply = assistant.call(name, **arguments)
        assert reply.pop("notice")
        reply.pop("advice", None), expected.pop("advice", None)  # it names tools in place of commands
        assert reply == json.loads(json.dumps(expected))


def test_several_projects_and_a_wrong_one(connect, pile):
    memorise.digest(pile / "leases/south.md", project="south", workers=1)
    assistant = connect()
    for both in (["default", "south"], '["default", "south"]'):
        found = assistant.call("find_documents", query="renew", project=both)["documents"]
        assert {each["project"] for each in found} == {"default", "south"}
    for name, arguments in [("recall", {"query": "rent"}), ("query_tables", {}), ("digest", {})]:
        assert "Projects here: default, south." in assistant.error(name, project="suoth", **arguments)
    for name in ("memory_status", "forget"):
        assert assistant.call(name, project="suoth")["known_projects"] == ["default", "south"]


def test_following_next_through_capped_replies_gives_every_row_once(connect, pile):
    assistant, rows, offset, replies = connect(), [], 0, 0
    while offset is not None:
        reply = assistant.call("query_tables", sql="SELECT * FROM sales", limit=100, offset=offset)
        assert (reply["total"], reply["columns"]) == (60, ["Boat", "Profit"])
        rows, offset, replies = rows + reply["rows"], reply["next"], replies + 1
    assert [profit for _, profit in rows] == list(range(1, 61))
    assert replies > 2
    assert 4800 < len(assistant.text("recall", query="boat profit", budget=6000)) <= 18000


def test_a_compact_reply_quotes_and_cites(connect, pile):
    assistant = connect(compact=True)
    reply = assistant.text("recall", query="Which law governs the South lease?", k=1)
    hit = memorise.recall("Which law governs the South lease?", k=1)["hits"][0]
    assert f"# leases/south.md\n[{hit['id']}] {hit['locator']} § " in reply
    assert "> This lease is governed by the laws of Wales." in reply
    assert "[1830]" in assistant.text("query_tables", sql="SELECT SUM(Profit) FROM sales")
    assert "find_documents" in assistant.text("recall", query="Who is the king of Tonga?")
    assert "total: 3; next: 1" in assistant.text("find_documents", limit=1)
    assert assistant.call("memory_status")["projects"][0]["documents"] == 3
    (pile / "leases/south.md").unlink()
    assert "; stale" in assistant.text("recall", query="Which law governs the South lease?", k=1)


def test_a_source_can_be_moved_and_removed(connect, pile, tmp_path):
    assistant = connect(roots=[tmp_path])
    pile.rename(tmp_path / "moved")
    assert assistant.call("digest", paths=["moved"], moved_from="pile")["ran"]["convert"] == 0
    for nothing in ([], "[]", ""):
        assistant.error("forget", paths=nothing)
    assistant.error("forget", deleted=True)
    assert assistant.call("find_documents")["documents"][0]["source"] == "moved"
    assert assistant.call("forget", paths="moved")["documents"]["removed"] == 3
    assert (tmp_path / "moved/sales.csv").exists()
