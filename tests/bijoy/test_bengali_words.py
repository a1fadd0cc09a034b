"""Bengali spelling, stems, stop words and names."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stages.common.rulebook import Rules
from stages.common.text.bengali import fold, stem, stop_words
from stages.extract.bengali import find_names, is_everyday

RULES = Rules()
BENGALI = st.characters(min_codepoint=0x980, max_codepoint=0x9FF)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("বা\u09dcি", "বাড\u09bcি"),
        ("সম\u09df", "সময\u09bc"),
        ("র\u200d্যাব", "র\u200c্যাব"),
        ("হঠাৎ", "হঠাত্\u200d"),
        ("১৯৭১", "1971"),
        ("অ\u09beম", "আম"),
    ],
)
def test_what_looks_the_same_folds_the_same(one, other):
    assert fold(one) == fold(other)


FAMILIES = [
    "ঢাকা ঢাকায় ঢাকার ঢাকাতেও ঢাকাকে",
    "সংসদ সংসদের সংসদে",
    "ছাত্র ছাত্রদের ছাত্ররা ছাত্রটি",
    "সড়ক সড়কে সড়কের",
    "বই বইয়ের বইটি বইগুলোতে",
    "মা মায়ের মাকে",
    "জগৎ জগতের",
    "সরকারি সরকারী",
    "সরকার সরকারের",
    "লিখেছেন লিখেছিলেন",
    "শব্দ শব্দের",
    "শব",
    "মাটি মাটিতে",
]


def test_each_word_has_one_stem_of_its_own():
    stems = [{stem(fold(word), RULES) for word in family.split()} for family in FAMILIES]
    assert [len(found) for found in stems] == [1] * len(FAMILIES)
    assert len(set().union(*stems)) == len(FAMILIES)


def test_stop_words_are_folded():
    assert {fold("কোথা\u09df"), "এবং", "কী"} <= stop_words(RULES)
    assert "নদী" not in stop_words(RULES)


def nfc(text):
    return unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("তিনি ঢাকায় থাকেন।", [("ঢাকায়", "ঢাকা", "place")]),
        ("দক্ষিণ এশিয়ার নদী", [("দক্ষিণ এশিয়ার", "দক্ষিণ এশিয়া", "place")]),
        ("নৌকাটি শাপলাগঞ্জে গেল।", [("শাপলাগঞ্জে", "শাপলাগঞ্জ", "place")]),
        ("তিনি কাশফুল গ্রামে যান।", [("কাশফুল", "কাশফুল", "place")]),
        ("আজ সালমা খাতুনের সঙ্গে কথা হয়।", [("সালমা খাতুনের", "সালমা খাতুন", "person")]),
        ("অধ্যাপক মো. জহুরুল হক বলেন", [("মো. জহুরুল হক", "মো. জহুরুল হক", "person")]),
        ("এ কে এম নূরুল ইসলামকে ডাকুন", [("এ কে এম নূরুল ইসলামকে", "এ কে এম নূরুল ইসলাম", "person")]),
        ("তিনি জোনাকি ফেরি সমিতির সভাপতি।", [("জোনাকি ফেরি সমিতির", "জোনাকি ফেরি সমিতি", "organization")]),
        ("খবরটি বিবিসির।", [("বিবিসির", "বিবিসি", "organization")]),
        ("সরকার একটি নতুন ব্যাংক খুলবে বলে বিশ্বাস করি।", []),
    ],
)
def test_names(sentence, names):
    sentence = nfc(sentence)
    found = [(sentence[start:end], name, kind) for start, end, name, kind in find_names(sentence, RULES)]
    assert found == [tuple(map(nfc, name)) for name in names]


def test_everyday_words():
    assert all(is_everyday(word, RULES) for word in ("করেছিলেন", "গতকাল", "বছরের", "এবং"))
    assert not any(is_everyday(word, RULES) for word in ("নদী", "ঢাকা", "বিদ্যুৎ"))


@given(
    st.lists(st.sampled_from(["ড.", "এম", "হক", "ঢাকার", "ব্যাংক", "বলেন", ","]) | st.text(BENGALI, max_size=6))
)
def test_names_never_overlap(words):
    sentence = " ".join(words)
    edges = [edge for start, end, _, _ in find_names(sentence, RULES) for edge in (start, end)]
    assert edges == sorted(set(edges))
