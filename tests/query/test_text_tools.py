import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from stages.common.text.languages import detect_language, stem, stop_words, terms
from stages.common.text.sentences import sentence_ends
from stages.common.text.words import fold, words


def sentences(text, rules):
    ends = sentence_ends(text, rules)
    return [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Rao met J. K. Lind on Jan. 5.", "They paid $3.50, e.g. in coins!", "Why?"],
        ['She said "Stop."', "He did.[12]", "Then it rained."],
        ["1. Open the valve.", "It was built in 1998.", "Nobody came."],
        ["the flow is steady .", "the plate is flat ."],
        ["Er kam am 3. Mai an.", "Sie ging."],
        ["আমি ঢাকায় থাকি।", "সে খুলনায় থাকে।"],
        ["今天下雨。", "明天晴！"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected, rules):
    assert sentences(" ".join(expected), rules) == expected


@given(st.text(st.sampled_from('ab A.!?"\n।。[1]ก'), min_size=1, max_size=40), st.integers(1, 90))
def test_sentences_cover_the_text_and_are_bounded(rules, piece, times):
    text = piece * times
    ends = sentence_ends(text, rules)
    assert ends[-1] == len(text)
    assert all(0 < end - start <= 500 for start, end in zip([0, *ends], ends, strict=False))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("spin_lock(), I2C & Café!", ["spin", "lock", "i2c", "café"]),
        ("ＡＢＣ Straße ٢٠٢٣ ২০২৪", ["abc", "strasse", "2023", "2024"]),
        ("हिन्दी भाषा। শিক্ষার্থী", ["हिन्दी", "भाषा", "শিক্ষার্থী"]),
        ("用Linux内核", ["用", "linux", "内", "内核", "核"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_both_spellings_of_a_bengali_letter_fold_together():
    assert fold("বা\u09dcি") == fold("বা\u09a1\u09bcি")


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "bought", "buying"),
        ("en", "colours", "color"),
        ("en", "Dvořák", "dvorak"),
        ("de", "Häuser", "Haus"),
        ("es", "canciones", "canción"),
        ("", "книгами", "книга"),
        ("ru", "drivers", "driver"),
        ("bn", "ঢাকায়", "ঢাকার"),
    ],
)
def test_forms_of_a_word_share_a_stem(language, one, other, rules):
    assert stem(fold(one), language, rules) == stem(fold(other), language, rules)


def test_terms_leave_out_stop_words(rules):
    assert terms("Where are the boats?", "", rules) == ["boat"]


def test_every_snowball_language_has_its_stemmer_and_stop_words(rules):
    stemmers = rules["languages"]["stemmers"]
    assert set(stemmers.values()) >= {name for name in Stemmer.algorithms() if "porter" not in name}
    assert all(stop_words(language, rules) - stop_words("en", rules) for language in stemmers.keys() - {"en"})


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The ferry leaves at noon, and it is often late."),
        ("de", "Die Fähre legt am Mittag ab und ist oft zu spät."),
        ("fr", "Le bac part à midi et il est souvent en retard dans la baie."),
        ("es", "El barco sale por la tarde y los viajeros esperan en el muelle."),
        ("ru", "Паром уходит в полдень, и он часто опаздывает."),
        ("bn", "ফেরি দুপুরে ছাড়ে এবং প্রায়ই দেরি করে।"),
        ("ja", "フェリーは正午に出発します。"),
        ("zh", "渡轮中午出发，经常晚点。"),
        ("", "x86 0x1f PCI"),
        ("", ""),
    ],
)
def test_language(language, text, rules):
    assert detect_language(text, rules) == language
