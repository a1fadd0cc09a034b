"""From words to the index's terms, the same way for documents and for questions."""

import re

from stages.common.rulebook import Rules
from stages.common.text.languages import stem, stems, word_language

_YEAR_IN_WORD = re.compile(r"([a-z]+\d?)?((?:19|20)\d\d)([a-z]+\d?)?")  # FY2022, 2023Q4
_SHAPES = bytes.maketrans(b"123456789bcdefghijklmnopqrstuvwxyz", b"0" * 9 + b"a" * 25)


def split_years(found: list[str]) -> list[str]:
    """Set free a year that is glued to letters."""
    shape = " ".join(found).encode().translate(_SHAPES)  # among many figures, far quicker than a pattern
    if b"a0000" not in shape and b"0000a" not in shape:
        return found
    parts: list[str] = []
    for word in found:
        glued = len(word) > 4 and not word.isalpha() and _YEAR_IN_WORD.fullmatch(word)
        parts += filter(None, glued.groups()) if glued else (word,)
    return parts


def term_of(word: str, language: str, rules: Rules) -> str:
    """Terms carry their language, so that one language's stem never meets another's by chance."""
    return f"{word_language(word, language, rules)} {stem(word, language, rules)}"


def terms_of(found: list[str], language: str, rules: Rules) -> list[str]:
    return list(map(" ".join, stems(found, language, rules)))
