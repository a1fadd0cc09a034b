import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_files

import memorise
from memorise.operations.opening import with_indexes
from memorise.query.naming import find_document, full_name
from memorise.query.paging import paged


@given(st.lists(st.integers()), st.integers(1, 9))
def test_following_next_gives_each_item_once(items, limit):
    seen, offset = [], 0
    while offset is not None:
        shown, paging = paged(items, offset, limit, str)
        seen, offset = seen + shown, paging["next"]
        assert paging["total"] == len(items)
    assert seen == list(map(str, items))


@pytest.mark.parametrize(("offset", "limit"), [(-1, 5), (0, 0), ("2", 5)])
def test_a_bad_offset_or_limit_is_refused(offset, limit):
    with pytest.raises(memorise.UsageError):
        paged([1], offset, limit, str)


def test_a_loose_name_is_taken_only_when_it_means_one_document(tmp_path):
    names = ["a/service_harbourtugs.txt", "a/lease.txt", "a/old/Café menu.txt", "b/lease.txt", "b/lease2.txt"]
    write_files(tmp_path, {name: f"The text of {name}." for name in names})
    memorise.digest([tmp_path / "a", tmp_path / "b"])
    index = with_indexes("default", lambda opened: next(iter(opened)))

    def meant(name):
        return full_name(index, find_document(index, name))

    assert meant("HARBOUR") == "service_harbourtugs.txt"
    assert meant("cafe menu") == meant("old\\café menu.txt") == "old/Café menu.txt"
    assert meant("b/lease.txt") == meant("b/lease") == "b/lease.txt"
    with pytest.raises(memorise.MemoriseError, match=r"Choose one: a/lease.txt, b/lease.txt"):
        meant("lease.txt")
    with pytest.raises(memorise.MemoriseError, match="Near names: service_harbourtugs"):
        meant("harbuortugs")
    assert memorise.recall("text", doc="harbour")["near_docs"] == ["service_harbourtugs.txt"]
    with pytest.raises(memorise.NoMemoryError, match="Projects here: default"):
        memorise.recall("text", project="defualt")
