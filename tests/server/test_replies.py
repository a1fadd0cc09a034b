import json

from hypothesis import given
from hypothesis import strategies as st

from memorise.server.replies import fit, shorten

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
