import json

import pytest
from support import run, run_json

import memorise
from memorise.browse.overview import estimate_tokens

FILES = {
    "README.md": "# Quillon harbour papers\n\nThese are the working papers of the harbour at Quillon.",
    "ana.md": "Ana Varga is a marine engineer. Varga works for the Harbour Board (HB).",
    "board.md": "The Harbour Board owns Voltara Ltd. Tom Varga audited the HB on 3 March 2021.",
    "voltara.md": "Voltara Ltd is based in Leeds.\n\nWrite to Desk@Voltara.example.",
    "apart.md": "Zoltan Imre plays chess.",
}


def test_overview_says_what_the_pile_is(digest):
    digest(FILES)
    text = run("overview").stdout
    assert text.startswith("5 documents (")
    assert "Titled “Quillon harbour papers”" in text
    assert "“These are the working papers of the harbour at Quillon.” (README.md)" in text
    assert "Harbour Board" in text
    assert run_json("overview") == memorise.overview()


def test_overview_names_the_kind_of_document_and_whose_they_are(digest):
    firms = ["Voltara", "Quillon", "Zephyr", "Heron"]
    digest(
        {
            f"{firm.upper()}_2021_bill.md": f"# INVOICE\n\n## Payment terms\n\nWe owe {firm} Ltd money."
            for firm in firms
        }
    )
    overview = memorise.overview()
    assert "Many open with “INVOICE / Payment terms”" in overview["synopsis"]
    assert "bill (4)" in overview["synopsis"] and "Dated 2021." in overview["synopsis"]
    assert sorted(theme["label"].split()[0] for theme in overview["themes"]) == sorted(firms)


@pytest.mark.parametrize("letters", ["bcdfghklmnprstvz", "কখগঘচছজঝটঠডঢতথদধ"])
def test_overview_stays_small_whatever_the_pile(digest, letters):
    words = [f"{a}{b}{a}{b}" * 3 for a in letters[:6] for b in letters[6:]]
    digest(
        {
            f"{word}/{word * 3}{n}.md": f"# {word * 9}\n\n{word} {word[1:]}, " * 9
            for word in words[:30]
            for n in "12"
        }
    )
    overview = memorise.overview()
    assert overview["themes"] and len(overview["themes"]) + overview["more_themes"] == 30
    assert estimate_tokens(run("overview").stdout) < 600
    assert estimate_tokens(json.dumps(overview, ensure_ascii=False)) < 600
    assert len(json.dumps(overview, ensure_ascii=False)) < 4 * 600


@pytest.mark.parametrize(("files", "start"), [({}, "No documents."), ({"a.txt": "1 2 3"}, "1 document")])
def test_a_pile_with_nothing_to_say(digest, files, start):
    assert digest(files)["entities"] == []
    assert memorise.overview()["synopsis"].startswith(start)
    with pytest.raises(memorise.MemoriseError, match="no entity"):
        memorise.entity("Ana")


def test_entity_by_name_alias_or_id(digest):
    digest(FILES)
    board = memorise.entity("hb")
    assert (board["name"], board["type"], board["documents"]) == ("Harbour Board", "organization", 2)
    assert {(each["subject"], each["type"]) for each in board["relations"]} >= {("Ana Varga", "works_for")}
    assert memorise.entity(board["id"]) == memorise.entity("the harbour board") == board
    assert memorise.entity("DESK@voltara.example")["type"] == "identifier"
    assert memorise.entity("Voltara Ltd")["documents"] == 2
    assert memorise.entity("March 3, 2021")["name"] == "2021-03-03"
    assert memorise.entity("Ana Varga", limit=1)["facts"][0]["text"].startswith("Ana Varga is a marine")
    text = run("entity", "Harbour", "Board").stdout
    assert "- Harbour Board owns Voltara Ltd" in text and "(board.md, line 1)" in text


def test_a_shared_surname_offers_both_people(digest):
    digest(FILES)
    report = memorise.entity("Varga")
    assert {report["name"], *(other["name"] for other in report["others"])} == {"Ana Varga", "Tom Varga"}


def test_an_unknown_name_gets_near_spellings(digest):
    digest(FILES)
    assert "Did you mean 'Ana Varga'" in run("entity", "Anna Vagra", expect=(1,)).stderr
    assert "Give the name" in run("entity", " ", expect=(2,)).stderr
    assert "limit: expected a whole number" in run("entity", "Leeds", "--limit", "0", expect=(2,)).stderr


def test_path_gives_evidence_for_each_step(digest):
    digest(FILES)
    report = run_json("path", "Ana Varga", "Leeds")
    assert [(step["type"], step["evidence"][0]["doc"]) for step in report["steps"]] == [
        ("works_for", "ana.md"),
        ("owns", "board.md"),
        ("located_in", "voltara.md"),
    ]
    back = memorise.path("Leeds", "Ana Varga")
    assert back["steps"] == report["steps"][::-1]
    assert "2. Harbour Board owns Voltara Ltd" in run("path", "Ana Varga", "Leeds").stdout


def test_path_says_when_there_is_none(digest):
    digest(FILES)
    assert "Nothing connects" in run("path", "Ana Varga", "Zoltan Imre").stdout
    assert not memorise.path("Ana Varga", "Leeds", steps=2)["connected"]
    assert memorise.path("HB", "Harbour Board")["steps"] == []


def test_path_falls_back_on_a_shared_document(digest):
    digest({"a.md": "We met Ana Varga.\n\nWe saw Leeds."})
    (step,) = memorise.path("Ana Varga", "Leeds")["steps"]
    assert step["type"] == "same_document"
    assert [citation["text"] for citation in step["evidence"]] == ["We met Ana Varga.", "We saw Leeds."]


def test_path_may_begin_and_end_with_a_shared_document(digest):
    digest({"a.md": "We met Ana Varga.\n\nWe saw Leeds.", "b.md": "We left Leeds.\n\nWe met Tom Reyes."})
    steps = memorise.path("Ana Varga", "Tom Reyes")["steps"]
    assert [(step["type"], step["object"]["name"]) for step in steps] == [
        ("same_document", "Leeds"),
        ("same_document", "Tom Reyes"),
    ]


def test_without_a_memory_they_say_to_digest():
    assert "Digest some documents first" in run("overview", expect=(1,)).stderr
