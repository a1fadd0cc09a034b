import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memorise.server.compact import compact
from memorise.server.errors import explain
from memorise.server.replies import fit, shorten, to_json
from stages.common.errors import UsageError

texts = st.builds(str.__mul__, st.text(max_size=5), st.integers(0, 300))
values = st.recursive(
    st.none() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.text(max_size=9), inner, max_size=4),
    max_leaves=20,
)


@given(st.dictionaries(st.text(max_size=5), values, max_size=4), st.integers(100, 2000))
def test_a_reply_is_whole_or_says_that_it_is_not(result, limit):
    reply = fit(result, limit, "Ask again.")
    assert len(reply) <= limit
    assert json.loads(reply) == result or json.loads(reply)["left_out"]["how"] == "Ask again."


def test_long_lists_give_way_before_short_ones_and_before_text():
    result = {"text": "x" * 300, "few": [1, 2], "many": list(range(1000))}
    reply = json.loads(fit(result, 500, "more"))
    assert (reply["text"], reply["few"]) == (result["text"], [1, 2])
    assert reply["many"] == list(range(1000 - reply["left_out"]["many"]))
    assert len(reply["many"]) > 30


def test_a_cut_text_is_marked_and_counted():
    reply = json.loads(fit({"hits": [{"text": "x" * 9000}]}, 700, "more"))
    assert reply["hits"][0]["text"] == "x" * 500 + "…"
    assert reply["left_out"]["characters of text"] == 8500


def test_a_file_name_that_is_not_unicode_can_still_be_sent():
    assert fit({"path": "caf\udce9"}, 100, "").encode() == '{"path":"caf\ufffd"}'.encode()
    assert shorten("caf\udce9" + "x" * 100 + ". Mend it.", 25) == "caf\ufffdxxxxxxxx…xx. Mend it."


@given(
    st.lists(texts, min_size=1, max_size=30),
    st.integers(0, 9),
    st.integers(0, 9),
    st.sampled_from([to_json, compact]),
)
def test_a_cut_page_goes_on_at_its_first_missing_item(items, offset, beyond, render):
    stop = offset + len(items)
    rows = [{"id": f"row-{offset + at}-", "text": text[:200]} for at, text in enumerate(items)]
    result = {
        "hits": rows,
        "total": stop + beyond,
        "next": stop if beyond else None,
        "warnings": list("abcdefg"),
    }
    reply = fit(result, 1500, "more", render)
    shown = reply.count("row-")
    rest = offset + shown if shown < len(rows) else result["next"]
    assert len(reply) <= 1500
    assert reply == render(result | {"hits": rows[:shown], "next": rest})


def test_a_reading_is_never_cut_short_of_its_next():
    result = {"text": '"' * 4000, "next": "3fa2b91c:c4-9"}
    assert json.loads(fit(result, 5000, "more")) == result


def test_the_compact_form_keeps_keys_that_it_does_not_know():
    hit = {
        "id": "ab:1",
        "doc": "a.pdf",
        "source": "old",
        "page": 2,
        "locator": None,
        "text": "One.\n[ab:9] Two.",
    }
    other = hit | {"source": "new", "text": "Three.", "stale": True, "novel": {"unit": "tonnes\n# b.pdf"}}
    reply = compact(
        {"declined": False, "hits": [hit, other], "unread": ["c.pdf"], "pending": "OCR", "count": 0}
    )
    assert reply.splitlines()[1:] == [
        'unread: ["c.pdf"]; pending: OCR; count: 0',
        "# old/a.pdf",
        "[ab:1] p.2",
        "> One.",
        "> [ab:9] Two.",
        "# new/a.pdf",
        "[ab:1] p.2; stale; novel: (unit: tonnes # b.pdf)",
        "> Three.",
    ]
    assert compact({"doc": "a.pdf", "exists": False}).endswith("a.pdf; exists: false")


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("It is damaged. Run `memorise digest` to restore it.", "It is damaged. Call digest to restore it."),
        ("`memorise status --project a b` says why.", "memory_status says why."),
        ("Name some: memorise digest PATH --project x", "Name some: digest with paths"),
        ("--older-than must be 0 or more.", "older_than must be 0 or more."),
        ("Pass --ocr auto.", "Pass --ocr auto. (That is for the user's terminal: no tool can do it.)"),
    ],
)
def test_an_error_speaks_of_tools_and_arguments(message, told):
    assert explain(UsageError(message), ["older_than"]) == told
