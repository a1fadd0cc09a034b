"""From the glyphs that a PDF draws to the letters that they stand for."""

import re
import unicodedata

from stages.common.layout.model import Face
from stages.convert.pdf.tokens import HYPHEN

_ACCENTS = {accent: unicodedata.normalize("NFKD", accent)[-1] for accent in "´¨˜˘˙˚˝¯¸"} | {
    "`": "\u0300",
    "ˆ": "\u0302",
    "ˇ": "\u030c",
}
_ACCENTED = re.compile("´[aeiouyAEIOUı]|(?<=[a-zA-Z])`[aeiouı]|[¨ˆ˜ˇ˘˙˚˝¯¸][a-zA-Zı]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPLACED = dict.fromkeys([*range(32), 0xFFFF], "") | _LIGATURES | {ord(HYPHEN): "-"}
_UNMAPPED = re.compile("[\0-\x1f\x7f-\x9f]")  # glyph numbers, where the font names no character
_ODD = re.compile(f"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufb00-\ufb06{HYPHEN}\uffff{''.join(_ACCENTS)}]")


def spelled(text: str, face: Face) -> str:
    """Normalise glyphs, and join loose accents to letters, except in legacy fonts, where they are letters."""
    if not _ODD.search(text):
        return text
    if not (face.legacy or face.symbols):
        text = _UNMAPPED.sub("\ufffd", text)
    text = text.translate(_REPLACED).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text if face.legacy else _ACCENTED.sub(_accented, text)


def _accented(match: re.Match[str]) -> str:
    """TeX draws an accent and then its letter."""
    composed = unicodedata.normalize("NFC", match[0][1].replace("ı", "i") + _ACCENTS[match[0][0]])
    return composed if len(composed) == 1 else match[0]
