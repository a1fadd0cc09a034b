"""Decides whether a page's text layer can be trusted, or the page needs OCR."""

import re
import unicodedata
from collections.abc import Callable
from statistics import mode
from typing import Any

from stages.common.layout.model import Piece

_UNREADABLE = re.compile("[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_WORD = re.compile(
    r"\W{0,3}(?:[^\W\d_]+(?:[-'’./&][^\W\d_]+)*)\W{0,3}|[\W\d_]+|\W?[A-Z\d][A-Z\d\W_]*|\S*[:/_@=]\S*"
)
_LATIN_WORD = re.compile(r"[a-zA-Z]{3,}")
_ODD_LETTERS = re.compile("[\x80-\u024f]")
BENGALI = re.compile("[\u0980-\u09ff]")
_SIGN = "\u09be-\u09cc"
# A sign with no letter before it, or after a hasanta, a vowel or another sign; or a foreign letter.
_MISSPELT = re.compile(
    f"^[{_SIGN}\u09cd]|[\u0985-\u0994\u09cd][{_SIGN}]|(?!\u09c7\u09be)[{_SIGN}][{_SIGN}\u09cd]"
    "|[\u0100-\u02ff\u0370-\u052f\ue000-\uf8ff\ufffd\0-\x1f]|[\u0980-\u09e3][!-&*+<->@-~\xa1-\xff][\u0980-\u09e3]"
)
# The other scripts of India have their signs in the same places as Bengali, in blocks of 128.
_INDIC = re.compile("[\u0900-\u0d7f]")
_INDIC_LANGUAGES = ("hin", "ben", "pan", "guj", "ori", "tam", "tel", "kan", "mal")
_AS_BENGALI = {code: 0x980 + code % 128 for code in range(0x900, 0xD80)}
_ARABIC_LETTER = "\u0621-\u064a"
_ARABIC = re.compile(f"[{_ARABIC_LETTER}]")
# A word that starts with a letter which only ends words, or has a foreign sign among its letters.
_MISSPELT_ARABIC = re.compile(
    f"^\u0629[{_ARABIC_LETTER}]|[\0-\x1f\x7f-\x9f\xc0-\u052f\ue000-\uf8ff\ufffd]"
    f"|[{_ARABIC_LETTER}][!#-&*+0-9<->@-~][{_ARABIC_LETTER}]"
)
_HANGUL = re.compile("[\uac00-\ud7a3]")
FAR_LETTERS = re.compile("[\u0100-\u1fff\u2c00-\ud7ff]")  # beyond those of Western Europe
_MIXING_SCRIPTS = (
    "LATIN",
    "GREEK",
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "IDEOGRAPHIC",
    "MODIFIER",
    "FULLWIDTH",
    "HALFWIDTH",
)
_FEWEST_SIGNS = 20  # fewer letters of a script prove nothing
_BIJOY_SIGNS = re.compile("[†‡][A-Za-z]")
_FEWEST_VOWELS = 0.2  # English has twice this share
_SAMPLE = 400  # characters that are enough to recognise an ordinary page


def is_legacy(runs: list[Piece]) -> bool:
    """Whether a good part of the page is in a font such as Bijoy's, which is converted and never OCRed."""
    return 10 * sum(len(run.text) for run in runs if run.legacy) > sum(len(run.text) for run in runs)


def broken_language(text: str, limits: dict[str, Any]) -> str:
    """Tesseract's name for the language of a text that is full of impossible words, or "".

    Many programs write Indic and Arabic glyphs in the order of drawing, or map joined letters to nothing.
    """
    arabic = [word for word in text.split() if _ARABIC.search(word)]
    if sum(1 for word in arabic if _MISSPELT_ARABIC.search(word)) > max(
        2, limits["misspelt_arabic"] * len(arabic)
    ):
        return "ara"
    # Korean uses about 2,350 of the 11,172 syllables, which are those that this encoding has.
    hangul = _HANGUL.findall(text)
    rare = sum(not syllable.encode("iso2022_kr", "ignore") for syllable in hangul)
    if len(hangul) >= _FEWEST_SIGNS and rare > limits["unreadable"] * len(hangul):
        return "kor"
    if not _INDIC.search(text):
        return ""
    words = [word for word in text.translate(_AS_BENGALI).split() if BENGALI.search(word)]
    misspelt = sum(1 for word in words if _MISSPELT.search(word))
    if misspelt < 3 or misspelt <= limits["misspelt_bengali"] * len(words):
        return ""
    return _INDIC_LANGUAGES[mode((ord(letter) - 0x900) // 128 for letter in _INDIC.findall(text))]


def is_scrambled(text: str, unmapped_share: Callable[[list[int]], float], limits: dict[str, Any]) -> bool:
    """Whether a large font's glyph numbers stand where letters should, as in Korean without a Unicode map.

    They fall all over Unicode, and so look like letters of many scripts.
    """
    far = [letter.start() for letter in FAR_LETTERS.finditer(text)]
    if len(far) < max(_FEWEST_SIGNS, len(text) / 20):
        return False
    words = [word for word in text[far[0] :][: 4 * _SAMPLE].split() if FAR_LETTERS.search(word)]
    mixed = sum(len(_scripts(word)) > 1 for word in words)
    return bool(max(unmapped_share(far[::3]), mixed / max(4, len(words))) > limits["unreadable"])


def _scripts(word: str) -> set[str]:
    names = {unicodedata.name(letter, "").partition(" ")[0] for letter in word if letter.isalpha()}
    return {name for name in names if not name.startswith(_MIXING_SCRIPTS)}


def is_rubbish(text: str, unmapped_share: Callable[[list[int]], float], limits: dict[str, Any]) -> bool:
    """Whether the text is garbage, as from a font with no Unicode map: control characters or non-words."""
    limit: float = limits["unreadable"]
    visible = len(text) - text.count(" ") - 2 * text.count("\n")
    middle = text[max(0, len(text) - _SAMPLE) // 2 :][:_SAMPLE]
    if visible < 8 or (
        len(text) > _SAMPLE and not _UNREADABLE.search(middle) and _nonsense(middle) < limit / 2
    ):
        return False
    if len(_UNREADABLE.findall(text)) > limit * visible:
        return True
    if len(_BIJOY_SIGNS.findall(text)) > visible / 100:  # Bijoy under another name
        return False
    if len(_ODD_LETTERS.findall(text)) > 0.6 * visible:
        return True
    # Code, formulas and gene sequences make no words either, but their fonts have maps.
    nonsense = _nonsense(text)
    sample = [word.start() for word in re.finditer(r"\S+", text)][::3]
    return (nonsense > limit and unmapped_share(sample) > 0.5) or (nonsense > 2 * limit and visible > _SAMPLE)


def _nonsense(text: str) -> float:
    """The share of the words that no language written in Latin letters would have."""
    letters = "".join(_LATIN_WORD.findall(text)).lower()
    if len(letters) > max(60, len(text) / 3) and sum(map(letters.count, "aeiouy")) < _FEWEST_VOWELS * len(
        letters
    ):
        return 1.0
    words = text.split()
    odd = [
        word for word in words if not word.isalpha() and word[0] < "\u0250" and not _WORD.fullmatch(word[:60])
    ]
    return len(odd) / max(1, len(words))
