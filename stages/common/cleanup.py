"""Tidies text. It must run after the bijoy stage: in Bijoy, several of these characters are letters."""

import re
import unicodedata

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_BREAKS = "\r\v\f\x85\u2028\u2029"
_REPLACEMENTS = _LIGATURES | dict.fromkeys(_SPACES, " ") | dict.fromkeys(_BREAKS, "\n") | {"\r\n": "\n"}
# What has no replacement is dropped: a terminal's colour codes, controls, soft hyphens, zero-width spaces,
# marks of direction and non-characters. The joiners U+200C and U+200D stay: they spell Bengali and emoji.
_UNTIDY = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u1680\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f\u2060"
    "\u2066-\u2069\u3000\ud800-\udfff\ufb00-\ufb06\ufeff\ufffc\ufffe\uffff]"
    r"(?:(?<=\x1b)\[[0-9;]{0,30}[mK]|(?<=\r)\n)?"  # one leading class is found much faster than alternatives
)


def clean(text: str) -> str:
    """NFC, with plain spaces, "\\n" for every line break, ligatures spelt out and nothing invisible."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNTIDY.sub(_replacement, text))


def _replacement(match: re.Match[str]) -> str:
    return _REPLACEMENTS.get(match[0], "")
