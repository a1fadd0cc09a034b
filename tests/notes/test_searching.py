import json

import anyio
import pytest
from mcp import Client
from notes.helpers import cli, everything, needs_links, place, read, stable
from support import write_files

from memorise import digest, notes_remember, notes_search, notes_sweep, notes_synthesize, notes_tag, recall
from memorise.notes.graduation.wikilinks import unlinked
from memorise.server.app import Service
from stages.common.errors import UsageError

NOTES = {
    "memory/2025-04-02.md": "## Hosts\n- Mail relay: Postfix\n- We prefer small releases. #process\n",
    "memory/2025-05-20.md": (
        "## Hosting\n- Mail relay: Exim on the second machine\n\n"
        "**Open faults:**\n- The badge is blank.\n- Search is slow.\n"
    ),
    "memory/kiln.md": (
        "---\ndescription: Firing the stoneware\nmodified: 2025-03-03T23:00:00Z\n---\n"
        "Hold at cone six.\n\n**Why:** the glaze crawls above it.\n"
    ),
    "AGENTS.md": "- The ferry timetable is cached for an hour.\n",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.chdir(write_files(tmp_path / "project", NOTES))
    return tmp_path / "project"


def texts(query="", **options):
    return [hit["text"] for hit in notes_search(query, now="2025-05-21", **options)["hits"]]


def test_the_latest_statement_comes_first(project):
    assert texts("what is the mail relay") == [
        "- Mail relay: Exim on the second machine",
        "- Mail relay: Postfix",
    ]
    assert texts("mail relay", until="2025-04") == texts("mail relay on April 2") == ["- Mail relay: Postfix"]


def test_a_day_or_a_tag_can_be_listed(project, capsys):
    assert texts("what did we do yesterday")[1:] == ["- The badge is blank.", "- Search is slow."]
    assert texts(tag="#Process") == texts(tag="decision") == ["- We prefer small releases. #process"]
    assert notes_search("what happened on 9 June")["declined"]
    assert "2 more" in cli(capsys, "search", "--since", "2025-05", "--top", 1)
    assert "is not a date" in cli(capsys, "search", "-q", "relay", "--since", "spring", expect=2)


def test_a_label_brings_its_list_and_a_statement_its_reason(project):
    (label,) = notes_search("open faults")["hits"]
    assert label["text"] == "**Open faults:**\n- The badge is blank.\n- Search is slow."
    (bullet,) = notes_search("badge")["hits"]
    assert (bullet["text"], bullet["heading"]) == ("- The badge is blank.", "Hosting › Open faults")
    assert texts("glaze") == ["Hold at cone six.\n\n**Why:** the glaze crawls above it."]
    with pytest.raises(UsageError, match=bullet["id"]):
        notes_remember("Nothing is broken.", replaces=label["id"])


def test_front_matter_and_curated_files_are_searched(project):
    (hit,) = notes_search("stoneware")["hits"]
    assert (hit["file"], hit["date"], hit["curated"]) == ("kiln.md", "2025-03-03", False)
    (hit,) = notes_search("ferry timetable", folder=project)["hits"]
    assert (hit["file"], hit["curated"]) == ("AGENTS.md", True)
    new = notes_remember("The ferry timetable is cached for a day.", replaces=hit["id"])["id"]
    assert [hit["superseded_by"] for hit in notes_search("ferry timetable")["hits"]][-1] == new


def test_a_promoted_fact_is_found_once_in_a_developers_words(tmp_path):
    where, rule = place(tmp_path), "Never revert on prod.\n\n**Why:** it drops the queue. See [[queues]]."
    stable(where, rule)
    notes_synthesize(auto_approve=True, **where)
    assert [hit["file"] for hit in notes_search("production rollback", **where)["hits"]] == ["AGENTS.md"]


def test_wordings_find_what_the_question_alone_does_not(project):
    refusal = notes_search("which smtp daemon")
    assert (refusal["declined"], refusal["hits"], refusal["missing"]) == (True, [], ["smtp", "daemon"])
    assert "Exim" in texts("which smtp daemon", also=["mail relay"])[0]


@pytest.mark.parametrize(
    ("text", "importance", "category"),
    [
        ("- Use tabs, not spaces, in the templates.", "important", "decision"),
        ("| Plan | Price |\n| --- | --- |\n| Critical care | $40 |", "routine", "financial"),
        ("- Failed logins: 14 a day", "routine", "context"),
        ("- The roof leaks again #critical #todo", "critical", "todo"),
        ("- The page has `#trivial` as an anchor", "routine", "technical"),
    ],
)
def test_tags(tmp_path, text, importance, category):
    (entry,) = notes_tag(auto=True, folder=write_files(tmp_path, {"a.md": text}))["files"]["a.md"]["entries"]
    assert entry["importance"] == importance and category in entry["categories"]


def test_recall_asks_documents_notes_and_curated_files_within_one_budget(project):
    alone = recall("ferry timetable", notes=True)
    assert [hit["origin"] for hit in alone["hits"]] == ["curated"] and "documents" in alone["unsearched"][0]
    digest([write_files(project.parent / "docs", {"a.txt": "The ferry timetable is printed in May. " * 40})])
    write_files(project, {"memory/ferry.md": "- Ask the harbour for the ferry timetable.\n"})
    before = everything(project)
    hits = recall("ferry timetable", notes=True)["hits"]
    assert {hit["origin"] for hit in hits} == {"document", "note", "curated"}
    for k, budget in ((1, 2000), (2, 60), (5, 1)):
        hits = recall("ferry timetable", notes="memory", k=k, budget=budget)["hits"]
        assert 0 < len(hits) <= k and sum(len(hit["text"]) for hit in hits) <= budget
    assert "missing" not in recall("ferry harbour", notes=True)
    assert recall("zeppelin hangar", notes=True)["declined"] and everything(project) == before
    (project / "memory").rename(project / "other")
    assert {hit["origin"] for hit in recall("ferry timetable", notes=True)["hits"]} == {"document", "curated"}
    with pytest.raises(UsageError):
        recall("ferry", notes="memory")


@needs_links
def test_the_tools_that_search_write_nothing_and_stay_within_the_roots(project):
    write_files(project.parent, {"outside.md": "- The mail relay has a twin.\n"})
    (project / "memory/link.md").symlink_to(project.parent / "outside.md")
    before = everything(project)

    async def converse():
        async with Client(Service([str(project)], 4000).server) as client:
            asked = [
                await client.call_tool("recall", {"query": "mail relay", "notes": n}) for n in (True, "..")
            ]
            return *asked, await client.call_tool("notes_search", {"query": "glaze", "until": "2025"})

    both, outside, notes = anyio.run(converse)
    assert "Exim" in both.content[0].text and "twin" not in both.content[0].text and outside.is_error
    assert json.loads(notes.content[0].text)["hits"][0]["file"] == "kiln.md"
    assert everything(project) == before and not (project / "memory/.memory-state").exists()


def test_only_what_can_go_out_of_date_decays(tmp_path):
    where, passing = place(tmp_path), "- The solver is pinned to version 3."
    stable(where, "- The arm has 6 joints and a 24 V supply.", passing)
    notes_synthesize(auto_approve=True, **where)
    swept = [notes_sweep(**where | {"now": f"2027-01-0{day}"}) for day in "12"]
    assert [fact["text"] for fact in swept[1]["demoted"]] == [passing]
    assert "6 joints" in read(where, "AGENTS.md")


def test_a_promoted_fact_has_no_dangling_links_and_is_still_followed(tmp_path):
    where = place(tmp_path)
    stable(where, "- The [[cache-plan|cache]] is currently in memory. See [[history]] for why.")
    notes_synthesize(auto_approve=True, **where)
    assert "- The cache is currently in memory.\n" in read(where, "AGENTS.md")
    assert [len(notes_sweep(**where | {"now": f"2027-01-0{day}"})["demoted"]) for day in "12"] == [0, 1]
    code = "Test with `[[a]]`, on [[1, 2]]:\n```sh\n[[x]]\n```"
    assert unlinked(f"{code}\n\nRelated: [[a]], [[b]]") == code
