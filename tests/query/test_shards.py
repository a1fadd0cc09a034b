"""The shards are searched as they are, and that gives what one index would."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memorise.query.filters import Filters
from memorise.query.index import SearchIndex
from memorise.query.search import search
from stages.common.chunks import Chunk, Segments
from stages.common.codec import encode
from stages.common.corpus import Corpus, LooseBlobs
from stages.common.document import Document
from stages.common.rulebook import Rules
from stages.index import build_index, carried, sharding
from stages.index.tables import term_hashes

ENGLISH = (
    "the ferry carries painted painter painting anchors harbour harbourmaster of and cash book "
    "lighthouse keeper keepers Ilse Varnholt Odo Brandisk 2021 forty"
)
GERMAN = "die der und ist im Hafenverwaltung Verwaltung Zollhaus Hafen Leuchtturm Wärter"
WORDS = [*ENGLISH.split(), *GERMAN.split(), "9 March 2021", "2 January 2022", "lighthuose", "cashbook"]


def pile():
    chance = random.Random(0)
    rare = ["".join(chance.choices("aehklmnorst", k=7)) for _ in range(300)]  # several blocks of terms

    def sentence(language):
        words = chance.choices(language.split(), k=9) + chance.choices(rare, k=3)
        return f"{' '.join(words)} {chance.choice(['', 'on 9 March 2021', 'on 2 January 2022'])}."

    files = {}
    for number in range(40):
        language = GERMAN if number % 4 == 0 else ENGLISH
        lines = [f"# {chance.choice(rare)}", *(sentence(language) for _ in range(4)), "All rights reserved."]
        files[f"{chance.choice(WORDS[:20])}/{number}.md"] = "\n\n".join(lines)
    chat = "- Ilse: Odo, I painted the ferry.\n- Odo: Ilse, I painted the lighthouse.\n" * 3
    return files | {"chat.md": chat, "copy.md": chat, "blank.pdf": Document()}, rare


FILES, RARE = pile()


@pytest.fixture(scope="module")
def indexes(index_of):
    made = []
    for bits in (0, 2, 8):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sharding, "_TEXT_BITS", bits)
            patch.setattr(sharding, "_NAME_BITS", bits // 2)
            made.append(index_of(FILES, graph=True))
    assert [min(len(index.units.shards), 30) for index in made] == [1, 4, 30]
    return made


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(RARE), min_size=1, max_size=6).map(" ".join),
    st.sampled_from([None, Filters(since="2022"), Filters(folders=["ferry", "the"])]),
)
def test_a_reply_does_not_depend_on_how_documents_fall_into_shards(indexes, query, filters):
    whole, *cut = (search([index], query, filters=filters) for index in indexes)
    assert cut == [whole, whole]


def test_counts_are_the_same_before_the_graph_is_made(indexes, index_of):
    early = index_of(FILES).lexicon
    terms = early.prefixed("")
    hashes, counts = (
        term_hashes(term.text for term in terms),
        [len(early.positions([term])) for term in terms],
    )
    assert early.uses(hashes).tolist() == indexes[1].lexicon.uses(hashes).tolist() == counts


def test_every_term_is_found_with_all_its_uses(indexes):
    for index in indexes:
        terms = index.lexicon.prefixed("")
        assert len(terms) > 200
        assert [index.lexicon.find(term.text) for term in terms] == terms
        uses = sum(f"{name} {text}".count("ferry") for name, text in FILES.items())
        assert len(index.lexicon.positions([index.lexicon.find("en ferri")])) == uses


def indexed(texts, rules):
    blobs = LooseBlobs()
    segments = [blobs.put(encode(Segments([Chunk(text, [len(text)])]))) for text in texts.values()]
    corpus = Corpus(list(texts), {"segment": segments}, {}, blobs)
    corpus.outputs = {f"index/{name}": corpus.stored(out) for name, out in build_index(corpus, rules).items()}
    return corpus


def test_an_edit_changes_two_shards_of_text_and_a_rename_none(rules):
    texts = {f"{number}.txt": f"Berth {number} is free." for number in range(150)}
    renamed = {name.replace("77", "quay"): text for name, text in texts.items()}
    before, after_edit, after_rename = (
        set(indexed(each, rules).outputs.values()) for each in (texts, texts | {"7.txt": "Taken."}, renamed)
    )
    assert len(before) > 60
    assert len(after_edit - before) <= 5  # the catalog, and two shards each of text and of names
    assert len(after_rename - before) == 2  # the catalog, and a shard of names


def test_rules_carried_from_another_version_give_way_to_todays(monkeypatch):
    old = Rules()
    old._merged["recall"] = {key: value for key, value in Rules()["recall"].items() if key != "verdict"}
    with monkeypatch.context() as patch:
        patch.setattr(carried, "_shipped_checksum", lambda: 0)
        corpus = indexed({"a.txt": "The harbourmaster signs permits."}, old)
    index = SearchIndex(corpus, rules=Rules({"vocabulary": {"same+": ["hm, harbourmaster"]}}))
    assert search([index], "hm")["hits"][0]["doc"] == "a.txt"
