import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memorise.build.cache import ResultCache
from memorise.build.jobs import Result
from memorise.store.files import path_to_text, text_to_path
from stages.common import document
from stages.common.codec import content_hash, encode
from stages.common.corpus import Corpus, LooseBlobs
from stages.common.document import Block, Document, Problem, Span


@pytest.mark.skipif(os.name == "nt", reason="paths are not bytes there")
@given(st.binary())
def test_any_path_survives_being_stored(raw):
    path = os.fsdecode(raw)
    assert text_to_path(path_to_text(path).encode().decode()) == path


def test_a_ledger_cut_anywhere_gives_only_right_results(tmp_path):
    path = tmp_path / "ledger"
    cache = ResultCache(str(path))
    for key in "abc":
        cache.add(key, Result(key * 4))
    cache.close()
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        resumed = ResultCache(str(path))
        resumed.add("d", Result("dddd"))
        resumed.close()
        found = [result.artifact for result in map(ResultCache(str(path)).get, "abcd") if result]
        assert found == [*["aaaa", "bbbb", "cccc"][: len(found) - 1], "dddd"]
    assert len(found) == 4


@given(st.lists(st.integers(0, 40), max_size=80), st.integers(1, 9))
def test_shards_hold_each_document_once_whatever_their_order(contents, size):
    def shards(numbers):
        hashes = [content_hash(bytes([number])) for number in numbers]
        groups = Corpus([""] * len(hashes), {"segment": hashes}, {}, LooseBlobs()).shards("segment", size)
        assert sorted(member for group in groups for member in group) == list(range(len(hashes)))
        return [[hashes[member] for member in group] for group in groups]

    assert shards(contents) == shards(contents[::-1])
    assert all(len(set(group)) <= size for group in shards(contents))


def test_a_huge_document_decodes_to_the_same_with_its_blocks_packed(monkeypatch):
    monkeypatch.setattr(document, "HUGE_BYTES", 0)
    rows = [
        Block("row", cells=[[Span("yes", "Arial")], [], [Span(str(n)), Span("!")]], sheet="S")
        for n in range(3)
    ]
    original = Document([Block(spans=[Span("Hello")]), *rows], "Title", problems=[Problem("A", "B")])
    decoded = document.decode_document(encode(original))
    assert isinstance(decoded.blocks, document.PackedBlocks)
    assert (list(decoded.blocks), encode(decoded)) == (original.blocks, encode(original))
    assert document.decode_document(encode(Document())) == Document()
