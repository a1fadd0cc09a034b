import json

import pytest
from support import run, run_json, write_files

import memorise

HARBOUR = {
    "lease.md": "# Lease\n\nThe boat shed's lease ends on 31 March 2027.\n\nThe porter holds a spare.",
    "copies/notice.txt": "No swimming off the pier.",
    "notice.txt": "No swimming off the pier.",
    "broken.pdf": b"%PDF-1.7\nnothing more",
}
FARM = {"barn.md": "# Barn\n\nThe lease of the barn ends in 2030.", "sign.txt": "No swimming off the pier."}


@pytest.fixture(scope="module")
def piles(tmp_path_factory):
    root = tmp_path_factory.mktemp("piles")
    for project, name, files in [("default", "harbour", HARBOUR), ("farm", "farm", FARM)]:
        folder = write_files(root / name, files)
        run("digest", folder, "--project", project, env={"MEMORISE_HOME": str(root / "home")}, expect=(0, 3))
    return root


@pytest.fixture(autouse=True)
def digested(piles, home, monkeypatch):
    monkeypatch.setenv("MEMORISE_HOME", str(piles / "home"))


def test_recall_expand_and_locate(piles):
    reply = run_json("recall", "When does the lease end?", "--budget", 60)
    hit = reply["hits"][0]
    assert (hit["doc"], hit["source"], hit["heading"]) == ("lease.md", "harbour", "Lease")
    assert "31 March 2027" in hit["text"]
    assert str(piles) not in json.dumps(reply)
    assert reply == memorise.recall("When does the lease end?", budget=60)
    assert "The porter holds a spare." in run("expand", hit["id"]).stdout
    assert run("locate", hit["id"]).stdout.strip() == str((piles / "harbour/lease.md").resolve())


def test_locate_names_every_copy(piles):
    location = memorise.locate(memorise.recall("swimming")["hits"][0]["id"])
    paths = {str((piles / "harbour" / name).resolve()) for name in ("notice.txt", "copies/notice.txt")}
    assert {location["path"], *location["copies"]} == paths


def test_stdin_gives_a_reply_for_each_line():
    lines = run("recall", "--stdin", "--json", stdin="lease\n\nquantum chromodynamics\n").stdout.splitlines()
    assert [json.loads(line)["declined"] for line in lines] == [False, True, True]


def test_a_decline_names_the_files_that_were_not_read():
    shown = run("recall", "quantum", "chromodynamics").stdout
    assert "Not in the memory: quantum, chromodynamics." in shown
    assert "Not read in full: broken.pdf." in shown


def test_several_projects_answer_together():
    hits = run_json("recall", "When does the lease end?", "--project", "default", "--project", "farm")["hits"]
    assert {(hit["project"], hit["doc"]) for hit in hits[:2]} == {
        ("default", "lease.md"),
        ("farm", "barn.md"),
    }
    (hit,) = memorise.recall("swimming", project=["default", "farm"])["hits"]
    assert hit["also"][-1] == "farm: sign.txt"


def test_a_broad_question_gets_the_synopsis():
    assert "3 documents" in memorise.recall("What are these documents about?")["synopsis"]
    assert "synopsis" not in memorise.recall("What about the lease?")
    (hit,) = memorise.recall("What is this about?", doc="lease.md")["hits"]
    assert "boat shed" in hit["text"]


def test_mistakes_get_a_remedy():
    assert "digest" in run("recall", "lease", "--project", "nothing", expect=(1,)).stderr
    assert "--stdin" in run("recall", expect=(2,)).stderr


def test_eval_fails_under_a_threshold(tmp_path):
    cases = [
        {"question": "When does the lease end?", "answers": ["31 march 2027"]},
        {"question": "Who holds a spare?", "evidence": [{"doc": "lease.md", "text": "The porter holds"}]},
        {"question": "quantum chromodynamics", "declined": True},
        {"question": "swimming", "evidence": [{"doc": "notice.txt"}, {"doc": "lease.md"}]},
    ]
    path = write_files(tmp_path, {"q.jsonl": "\n".join(map(json.dumps, cases))}) / "q.jsonl"
    marks = run_json("eval", path, "--min-score", 90, expect=(3,))
    assert (marks["score"], marks["answered"], marks["declined"]) == (87.5, 100, 100)
    assert marks["misses"] == [
        {"line": 4, "question": "swimming", "reason": "lacks the evidence from lease.md"}
    ]
    assert "Score 87.5 of 100" in run("eval", path, "--min-score", 80).stdout


@pytest.mark.parametrize("line", ["{", "[]", '{"question": "x"}', '{"question": "x", "evidence": [{}]}'])
def test_eval_names_a_wrong_line(tmp_path, line):
    path = write_files(tmp_path, {"q.jsonl": f"\n{line}\n"}) / "q.jsonl"
    with pytest.raises(memorise.UsageError, match=r"q\.jsonl, line 2"):
        memorise.evaluate(path)
