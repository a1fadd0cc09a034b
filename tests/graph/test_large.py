"""What keeps large piles and huge tables cheap must not change what they say."""

import random

import numpy as np
import pytest
from support import run, write_files

import memorise
from stages.bijoy import upgrade
from stages.common import document
from stages.common.chunks import Chunk
from stages.common.codec import decode, encode
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules
from stages.convert import convert
from stages.convert.text import delimited
from stages.extract.sentences import unsampled_rows
from stages.graph.strings import Strings, pack_strings
from stages.graph.tables import best_of_each
from stages.segment import segment


def test_strings_are_one_across_shards_and_keep_their_text():
    chance = random.Random(1)
    pool = list({"".join(chance.choices("ab ক", k=chance.randrange(9))) for _ in range(3000)})
    shards = [chance.sample(sorted(pool), 500) for _ in range(4)]
    strings = Strings([pack_strings(shard, [2]) for shard in shards])
    assert len(strings) == len(set().union(*shards))
    for shard, numbers in zip(shards, strings.of_shard, strict=False):
        assert strings.texts(numbers) == shard
        assert strings.texts(strings.sorted(numbers)) == sorted(shard)
        assert strings.is_phrase[numbers].tolist() == [" " in text for text in shard]
        assert strings.numbers([*shard, "absent"]).tolist() == [*numbers, -1]
        assert strings.lower_case[numbers[0]] == 2 * sum(other[0] == shard[0] for other in shards)


def test_the_best_of_each_group_with_ties_and_negative_scores():
    chance = np.random.default_rng(1)
    groups, scores = chance.integers(-1, 9, 300), chance.integers(-20, 20, 300) / 4
    assert best_of_each(groups, scores, 300).tolist() == np.lexsort((-scores, groups)).tolist()


@pytest.mark.parametrize("cell", ["plain words", '"two\nlines"', "Avwg evsjvq Mvb MvB Ges evsjvq K_v ewj"])
def test_a_table_with_packed_blocks_gives_the_same_bytes_in_every_stage(monkeypatch, cell):
    data = ("Orders\n\nnumber,note,town\n" + "".join(f"{n},{cell},Leeds\n" for n in range(450))).encode()

    def stages(rules):
        converted = encode(convert(data, "table", rules, str))
        upgraded = encode(upgrade(document.decode_document(converted), rules))
        return converted, upgraded, encode(segment(document.decode_document(upgraded), rules))

    usual = stages(Rules())
    assert decode(usual[1], document.Document).bijoy == cell.startswith("Avwg")
    for module in (document, delimited):
        monkeypatch.setattr(module, "HUGE_BYTES", 100)
    assert isinstance(document.decode_document(usual[0]).blocks, document.PackedBlocks)
    assert stages(Rules()) == usual


def test_the_sample_of_rows_is_even_and_spares_short_tables():
    kinds = ["header", *["row"] * 100, "paragraph", "header", *["row"] * 5]
    chunks = [Chunk("x", [1], kind) for kind in kinds]
    read = set(range(len(kinds))) - unsampled_rows(chunks, 15)
    assert sorted(read) == [0, *range(1, 101, 10), *range(101, 108)]
    assert not unsampled_rows(chunks, 105)


def test_rows_outside_the_sample_are_searchable_and_the_graph_says_that_it_lacks_them(tmp_path):
    rows = "".join(f"INV-{1000 + number},Voltara Ltd,paid\n" for number in range(40))
    write_files(tmp_path, {"memorise.yaml": "rules: {entities: {most_rows: 10}}"})
    pile = write_files(tmp_path / "pile", {"bills.csv": "bill,firm,state\n" + rows})
    memorise.digest([pile], config=tmp_path / "memorise.yaml")
    caveat = "30 table rows of bills.csv are searchable but not in the graph."
    assert "INV-1001" in memorise.recall("INV-1001")["hits"][0]["text"]
    assert memorise.entity("Voltara")["caveat"] == caveat
    assert caveat in run("entity", "Voltara").stdout
    assert caveat in run("overview").stdout
    with pytest.raises(MemoriseError, match=caveat):
        memorise.entity("INV-1001")
