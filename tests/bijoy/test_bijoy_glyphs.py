"""The converter alone: every line is read as Bijoy."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memorise import bijoy

SLOTS = bytes(range(0x20, 0x100)).decode("cp1252", "ignore")

CASES = {
    "vowel signs move behind the whole cluster": {
        "w¯’i": "স্থির",
        "†cÖg": "প্রেম",
        "†Nvov": "ঘোড়া",
        "†bŠKv": "নৌকা",
        "ˆmb¨": "সৈন্য",
    },
    "reph goes to the front": {"eZ©gvb": "বর্তমান", "evZ©v": "বার্তা", "evZv©": "বার্তা", "wb‡©`k": "নির্দেশ"},
    "chandrabindu follows the vowel": {"Puv`": "চাঁদ", "Pvu`": "চাঁদ", "AuvKv": "আঁকা"},
    "halves share one hasanta": {"gš¿": "মন্ত্র", "Rš‘": "জন্তু", "¯‹zj": "স্কুল", "D”P": "উচ্চ", "k•L": "শঙ্খ"},
    "glyphs that carry a vowel": {"¸Y": "গুণ", "cï": "পশু", "ü`q": "হৃদয়"},
    "a ya-phala": {"i¨vwj": "র\u200d্যালি", "m~h©": "সূর্য", "A¨vwmW": "অ্যাসিড"},
    "newer fonts": {"kvšÍ": "শান্ত", "iæwU": "রুটি", "cjøx": "পল্লী", "iÿv": "রক্ষা", "LÐ": "খণ্ড"},
    "older fonts": {"AvÍxq": "আত্মীয়", "wbæ": "নিম্ন", "†øn": "স্নেহ", "1Ð5": "১-৫", "i“wU": "রুটি"},
    "the lower na": {"AwMè": "অগ্নি", "Zx¶œ": "তীক্ষ্ণ"},
    "slips": {
        "bvvg": "নাম",
        "c&ªvY": "প্রাণ",
        "wPšvÍ": "চিন্তা",
        "b vg": "নাম",
        "† `k": "দেশ",
        "evwB‡i": "বাইরে",
        "AvBbwve`": "আইনাবিদ",
    },
    "visarga and colon": {"`ytL": "দুঃখ", "bvg t 10t30": "নাম : ১০:৩০"},
    "punctuation": {"ÒbvÓ|": "“না”।", "$50": "৳৫০", "bvg ____": "নাম ____"},
    "marks with nothing to join": {"“bvg” – ‘gvb’ … © • K": "“নাম” – ‘মান’ … © • ক"},
    "what extractors put in a slot's place": {
        "P\u03bc": "চক্র",
        "cj\u2212x": "পল্লী",
        "•Zwi": "তৈরি",
        "†b\u2024Kv": "নৌকা",
        "Rb \u0308": "জন্য",
        "\ufb01v": "ভরা",
        "\x86`k": "দেশ",
    },
    "real Bengali is not reordered": {"wK দেশ ‡K": "কি দেশ কে"},
}


@pytest.mark.parametrize("kind", CASES)
def test_conversion(kind):
    expected = {typed: unicodedata.normalize("NFC", text) for typed, text in CASES[kind].items()}
    assert {typed: bijoy(typed, force=True) for typed in expected} == expected


@given(st.text(SLOTS + "\n"))
def test_any_slots_give_nfc_line_for_line(text):
    converted = bijoy(text, force=True)
    assert unicodedata.is_normalized("NFC", converted)
    assert converted.count("\n") == text.count("\n")
    assert not any(char.isascii() and char.isalnum() for char in converted)


@given(st.text(st.characters(min_codepoint=0x980, max_codepoint=0x9FF) | st.just(" ")), st.booleans())
def test_unicode_bengali_is_left_alone(text, force):
    assert bijoy(text, force=force) == text


@given(st.text(st.sampled_from(SLOTS) | st.characters()))
def test_detection_bears_anything(text):
    converted = bijoy("Avgvi †mvbvi evsjv, Avwg †Zvgvq fvjevwm|\n" + text)
    assert converted.startswith("আমার সোনার বাংলা")
    assert converted.count("\n") == text.count("\n") + 1
