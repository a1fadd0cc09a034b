import pytest
from hypothesis import given
from hypothesis import strategies as st

from memorise.query.filters import Filters
from memorise.query.hits import cite, find, size_of, widen
from memorise.query.reply import describe
from memorise.query.search import search
from stages.common.document import Block, Document, Span
from stages.common.errors import MemoriseError, UsageError

LOG = " ".join(
    f"On voyage {n} the ferry carried {n * 7} barrels of tar to the northern islands." for n in range(60)
)
FILES = {
    "log.txt": LOG,
    "prices.csv": "Item,Price\nRope,12\nTar,30\n",
    "old/2019-04-02 rules.md": "# Rules\n\nThe mooring fee is 10 crowns.",
    "new/rules.txt": "Issued 5 June 2023.\n\nThe mooring fee is 15 crowns.",
    "blank.pdf": Document(),
    "scan.png": Document([Block(spans=[Span("Dredging starts soon.")], ocr=True)]),
}


@pytest.fixture(scope="module")
def index(index_of):
    return index_of(FILES, graph=True)


def docs(reply):
    return [hit["doc"] for hit in reply["hits"]]


@given(st.integers(1, 3000), st.integers(1, 12), st.sampled_from(["ferry tar", "voyage 31", "price of tar"]))
def test_hits_are_verbatim_and_within_bounds(index, budget, k, query):
    hits = search([index], query, k, budget)["hits"]
    assert 1 <= len(hits) <= k
    assert sum(map(size_of, hits)) <= budget
    assert all(hit["text"] and hit["text"] in LOG for hit in hits if hit["doc"] == "log.txt")


@given(st.text() | st.text(st.sampled_from('tar ("AND*[-_.9 2023ি字\ud800')))
def test_any_text_is_a_query(index, query):
    reply = search([index], query)
    assert reply["declined"] == (not reply["hits"])
    assert describe(reply)


def test_operators_are_just_text(index):
    assert docs(search([index], '"dredging" AND (starts OR [soon*'))[0] == "scan.png"


def test_a_pasted_page_is_a_query(index):
    assert docs(search([index], LOG + " ".join(f"w{n}" for n in range(5000))))[0] == "log.txt"


def test_a_row_comes_with_its_header(index):
    hit = search([index], "price of rope", budget=25)["hits"][0]
    assert (hit["text"], hit["header"]) == ("Rope | 12", "Item | Price")


def test_a_hit_says_when_it_is_from_ocr_or_cut_short(index):
    hit = search([index], "dredging", budget=16)["hits"][0]
    assert (hit["text"], hit["ocr"], hit["truncated"]) == ("Dredging starts", True, True)


def test_versions_that_disagree_are_both_shown(index):
    assert set(docs(search([index], "mooring fee"))[:2]) == {"old/2019-04-02 rules.md", "new/rules.txt"}


def test_a_repeated_passage_is_one_hit(ask):
    (hit,) = ask({f"{n}.txt": "No swimming off the pier." for n in range(9)}, "swimming pier")["hits"]
    assert (hit["doc"], hit["also"][:2], hit["also_count"]) == ("0.txt", ["1.txt", "2.txt"], 8)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters(docs=["RULES.txt"]), ["new/rules.txt"]),
        (Filters(docs=["*.md"]), ["old/2019-04-02 rules.md"]),
        (Filters(folders=["./old/"]), ["old/2019-04-02 rules.md"]),
        (Filters(types=[".TXT"]), ["new/rules.txt"]),
        (Filters(types=["markdown"]), ["old/2019-04-02 rules.md"]),
        (Filters(since="2023-06"), ["new/rules.txt"]),
        (Filters(until="2019"), ["old/2019-04-02 rules.md"]),
        (Filters(since="2019-04-03", until="2023-06-04"), []),
        (Filters(folders=["ol"]), []),
    ],
)
def test_filters(index, filters, expected):
    reply = search([index], "mooring fee", filters=filters)
    assert docs(reply) == expected
    assert expected or "filters" in reply["reason"]


def test_wrong_options_are_refused(index):
    with pytest.raises(UsageError, match="2023-05-08"):
        Filters(since="last week")
    with pytest.raises(UsageError, match="budget"):
        search([index], "tar", budget=0)


def test_an_off_topic_question_is_declined_with_what_is_missing(index):
    reply = search([index], "Which enzyme carried glucose to the fery?")
    assert reply["declined"]
    assert reply["missing"] == ["enzyme", "glucose", "fery"]
    assert reply["spellings"] == {"fery": ["ferry"]}


def test_weak_evidence_is_marked(index):
    assert "low_confidence" not in search([index], "What is the mooring fee?")
    assert search([index], "Is the mooring fee refunded to yachts?")["low_confidence"]


def test_a_long_question_is_not_declined_for_its_length(index):
    question = "Using the details provided, please explain how many barrels of tar the ferry"
    question += " carried on voyage 12. Assume an auditor's perspective."
    assert "84 barrels" in search([index], question)["hits"][0]["text"]


@pytest.mark.parametrize("files", [{}, {"blank.pdf": Document()}])
def test_an_empty_memory_declines(index_of, files):
    assert search([index_of(files, alone=True)], "tar")["reason"] == "the memory holds no text"


def test_a_memory_without_words_declines(index_of):
    assert search([index_of({"-.txt": "?!"}, alone=True)], "tar")["declined"]


def test_an_id_leads_back_to_its_hit_and_around_it(index):
    hit = search([index], "voyage 31", budget=100)["hits"][0]
    (passage,) = find(hit["id"], [index])
    wider = cite(widen(passage, 400), 400)["text"]
    assert cite(passage, 100)["text"] == hit["text"]
    assert all(f"voyage {n}" in wider for n in (30, 31, 32))
    assert wider in LOG
    assert len(wider) <= 400


def test_an_id_survives_other_changes_but_not_its_documents(index, index_of):
    hit = search([index], "voyage 31")["hits"][0]
    assert cite(find(hit["id"], [index_of({"moved.txt": LOG})])[0], 2000)["text"] == hit["text"]
    with pytest.raises(MemoriseError, match="has changed or gone"):
        find(hit["id"], [index_of({"log.txt": LOG + " More."})])
    with pytest.raises(UsageError, match="not the id"):
        find("../log.txt", [index])


def test_the_order_of_the_files_changes_no_reply(index, index_of):
    backwards = index_of(dict(reversed(FILES.items())), graph=True)
    for query in ("mooring fee", "tar", "ferry to the islands"):
        assert search([backwards], query) == search([index], query)


def test_a_running_header_is_quoted_only_when_it_is_the_answer(index_of):
    header = Block("furniture", [Span("Harbour Board dredging report, file QX-77")], page=1)
    body = Block(spans=[Span("The Harbour Board starts dredging the north channel in May.")], page=1)
    index = index_of({"report.pdf": Document([header, body])})
    assert [
        hit["text"] for hit in search([index], "When does the Harbour Board start dredging?")["hits"]
    ] == [body.text]
    assert search([index], "file QX-77")["hits"][0]["text"] == header.text


def test_a_rows_empty_last_cells_are_not_quoted(index_of):
    index = index_of(
        {"stock.xlsx": Document([Block("row", cells=[[Span("Rope")], [], [Span("12")], [], []])])}
    )
    assert search([index], "rope")["hits"][0]["text"].endswith("| 12")
