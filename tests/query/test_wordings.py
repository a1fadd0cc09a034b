"""Other wordings of a question, glossaries, and a question put to each document."""

import json

import pytest
from support import run

from memorise.query.filters import Filters
from memorise.query.ranking.each import describe_each, search_each
from memorise.query.search import search
from memorise.query.terms.parsing import parse_query
from stages.common.errors import UsageError
from stages.common.rulebook import Rules

LEASE = {
    "lease.md": "# Lease\n\nThe tenant paints the walls.\n\nThe deposit is refunded within thirty days."
    "\n\nEither side may terminate on two months' written notice."
}
ACCOUNTS = (
    "| Item | 2025 |\n|---|---|\n| Cost of sales | 900 |\n| Accounts payable | 12 |\n| Net income | 7 |"
)
HIRES = {
    "crane.md": "The crane is hired by the week.\n\nThe hire is governed by the laws of Norway.",
    "barge.md": "The barge is hired by the day.\n\nDanish law governs this hire.",
    "skip.md": "The skip is emptied on Fridays.",
}


def test_a_wording_finds_what_the_question_does_not_say(ask):
    reply = ask(LEASE, "Can the tenant quit early?", also=["terminate on written notice"], budget=60)
    assert "terminate" in reply["hits"][0]["text"]


def test_a_wording_does_not_make_a_stray_question_look_answered(ask):
    also = ["deposit refunded within thirty days"]
    assert ask(LEASE, "What is the capital of Mongolia?", also=also)["declined"]
    reply = ask(LEASE, "how do volcanoes erupt", also=also)
    assert reply["low_confidence"]
    assert reply["missing"] == ["volcanoes", "erupt"]


@pytest.mark.parametrize(
    "question", ["Wann wird die Kaution erstattet?", "押金什么时候退还？", "জামানত কবে ফেরত দেওয়া হবে?"]
)
def test_a_translation_stands_in_for_a_foreign_question(ask, question):
    assert ask(LEASE, question)["declined"]
    reply = ask(LEASE, question, also=["When is the deposit refunded?"])
    assert "thirty days" in reply["hits"][0]["text"]
    assert reply.keys() == {"declined", "hits"}


def test_foreign_function_words_are_not_missing(ask):
    reply = ask(LEASE, "Wann wird der deposit refunded?")
    assert "thirty days" in reply["hits"][0]["text"]
    assert "missing" not in reply


def test_empty_wordings_change_nothing_and_too_many_are_refused(ask):
    assert ask(LEASE, "deposit", also=["", " \n", "?"]) == ask(LEASE, "deposit")
    with pytest.raises(UsageError, match="16 at most"):
        ask(LEASE, "deposit", also=list("abcdefghijklmnopq"))


@pytest.mark.parametrize(("written", "asked"), [("résumé", "resume"), ("resume", "résumé")])
def test_a_word_with_other_accents_is_not_missing(ask, written, asked):
    assert "missing" not in ask({"a.txt": f"Her {written} names a bakery."}, f"{asked} bakery")


def test_a_glossary_serves_only_its_own_field(ask, index_of):
    assert "Cost of sales" in ask({"a.md": ACCOUNTS}, "COGS")["hits"][0]["text"]
    assert ask({"a.md": "Stallholders grumble at the cost of sales pitches."}, "COGS")["declined"]
    plain = index_of({"a.md": ACCOUNTS}, rules=Rules({"vocabulary": {"glossaries": []}}))
    assert search([plain], "COGS")["declined"]


@pytest.mark.parametrize("own", ["Ida Moen is our dock safety officer.", "Ida Moen is our DSO."])
def test_the_piles_own_meaning_of_an_acronym_beats_a_glossarys(ask, own):
    accounts = ACCOUNTS + "\n| Accounts receivable | 3 |\n| Total current assets | 40 |"
    hits = ask({"a.md": accounts, "staff.md": own}, "Who is our DSO?")["hits"]
    assert [hit["text"] for hit in hits] == [own]


def test_each_document_gives_a_passage_or_is_named_as_having_none(index_of):
    indexes, query = [index_of(HIRES, alone=True)], parse_query("Which law governs the hire?")
    reply = search_each(indexes, query, Filters(), 50, 0, None)
    assert {hit["doc"]: hit["text"] for hit in reply["hits"]} == {
        name: HIRES[name].split("\n")[-1] for name in ("crane.md", "barge.md")
    }
    assert (reply["total"], reply["searched"], reply["nothing"]) == (2, 3, ["skip.md"])
    assert "in 1 of 3: skip.md" in describe_each(reply)
    pages = [search_each(indexes, query, Filters(), 50, offset, 1) for offset in (0, 1)]
    assert [page["next"] for page in pages] == [1, None]
    assert pages[0]["hits"] + pages[1]["hits"] == reply["hits"]
    assert search_each(indexes, query, Filters(["crane.md"]), None, 0, None)["searched"] == 1
    assert search_each(indexes, parse_query(""), Filters(), None, 0, None)["nothing_count"] == 3


def test_the_command_takes_wordings_and_each(tmp_path):
    for name, text in HIRES.items():
        (tmp_path / name).write_text(text)
    run("digest", tmp_path)
    question, also = "Whose courts decide about the crane?", "governed by the laws of"
    flagged = run("recall", question, "--also", also, "--json").stdout
    assert "Norway" in flagged
    assert run("recall", "--stdin", "--json", stdin=f"{question}\t{also}\n").stdout == flagged
    each = json.loads(run("recall", "jurisdiction", "--also", also, "--each", "--json").stdout)
    assert (each["total"], each["nothing"]) == (2, ["skip.md"])
    assert "--limit" in run("recall", "law", "--each", "-k", "2", expect=(2,)).stderr
