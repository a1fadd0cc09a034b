"""Text to words, in one spelling whatever the case, the width or the script of the digits."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

_ASCII_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256)).lower()
_MARKS = (
    "\u0300-\u036f\u0900-\u0963\u0971-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e\u0eb1-\u0ecd\u102b-\u103e\u17b4-\u17d3"
)
_HAN = "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U0003ffff"  # with kana
_ABUGIDAS = "\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"  # Thai, Lao, Burmese, Khmer
_HANGUL = "\uac00-\ud7a3"  # has spaces, but its particles cling to the word


def fold(text: str) -> str:
    """The form in which two spellings are compared. Its length may differ from that of `text`."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text.replace("™", " ")).casefold()
    variants, table = _variants()
    text = variants.sub(lambda found: table[found[0]], text)
    if _pattern("[\u0980-\u09ff]").search(text):
        from stages.common.text import bengali

        return bengali.fold(text)
    return text


def words(text: str) -> list[str]:
    """The folded runs of letters and digits. A script without spaces gives overlapping short pieces."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    text = fold(text).replace("_", " ")
    word = _pattern(f"[\\w{_MARKS}]+")
    if not any(map(is_unspaced, _pattern("[^\x00-\u0e00\u1800-\u3004]").findall(text))):
        return word.findall(text)
    found: list[str] = []
    parts = _pattern(f"([{_HAN}]+|[{_HANGUL}]+|[{_ABUGIDAS}]+)").split(text)
    for number, part in enumerate(parts):
        found += _pieces(part) if number % 2 else word.findall(part)
    return found


def is_unspaced(word: str) -> bool:
    """Whether this is one of the pieces that stand in for words in Chinese, Japanese, Korean, Thai..."""
    return word >= "\u0e01" and bool(_pattern(f"[{_HAN}{_HANGUL}{_ABUGIDAS}]").match(word))


def without_accents(word: str) -> str:
    """For Latin, Greek and Cyrillic. In other scripts the marks are letters."""
    if word.isascii() or word >= "\u0530":
        return word
    bare = _pattern("[\u0300-\u036f]").sub("", unicodedata.normalize("NFD", word))
    return bare.translate(_STROKED) or word


_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def _pieces(run: str) -> list[str]:
    """Index terms for unspaced text: each character and pair or, in Thai and the like, letter pairs."""
    if run < "\u3000":
        letters = _pattern(f"[\u0e40-\u0e44\u0ec0-\u0ec4]?.[{_MARKS}\u0e30]*").findall(run)
        return [a + b for a, b in pairwise(letters)] or letters
    return [run[start : start + size] for start in range(len(run)) for size in (1, 2)][:-1]


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use: wide character classes take milliseconds, which an ASCII question never pays."""
    return re.compile(source)


@cache
def _variants() -> tuple[re.Pattern[str], dict[str, str]]:
    optional = [*range(0x591, 0x5BE), 0x5C1, 0x5C2]  # Hebrew points
    optional += [*range(0x64B, 0x653), 0x640, 0x670]  # Arabic vowels
    table = dict.fromkeys(map(chr, [*optional, 0xAD, 0x307, 0x93C, 0x200C, 0x200D]), "")
    table |= dict(zip("أإآٱىیکёँ", "ااااييكеं", strict=True))
    for zero in (0x660, 0x6F0, *range(0x966, 0xD67, 0x80), 0xE50, 0xED0, 0x1040, 0x17E0):
        table |= {chr(zero + digit): str(digit) for digit in range(10)}
    return re.compile(f"[{''.join(table)}]"), table
