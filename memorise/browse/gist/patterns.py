"""The patterns of rules/about.yaml."""

import re
from functools import cache

from stages.common.cleanup import clean
from stages.common.rulebook import compile_rule


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Cleaned as a document's text is, so that a Bengali letter with two encodings matches."""
    return compile_rule(clean(source), "about", re.IGNORECASE)


def labelled(label: str, text: str) -> re.Match[str] | None:
    """Matches a text that is this label, after any number, or that opens with it as in "Abstract: We…"."""
    number = r"(?:(?:article|section|item) )?(?:\d[\d.]*|[IVX]+\b)[.):]?\s*"
    return pattern(rf"(?:{number})?(?:{label})(?:\W*$|\s*[:ঃ.—–]\s*)").match(text)
