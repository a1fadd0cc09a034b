"""Bijoy to Unicode, for text that is already in hand."""

from functools import cache

from stages.bijoy import upgrade
from stages.document import Block, Document, Span
from stages.rulebook import Rules


def bijoy(text: str, *, force: bool = False) -> str:
    """Convert the legacy Bijoy Bengali in `text` to Unicode, line for line.

    English words, addresses and text in other languages stay as they are. With `force`, all of the text is
    read as Bijoy. Unicode Bengali is never changed.
    """
    document = Document([Block(spans=[Span(text)])])
    return upgrade(document, _rules("force" if force else "auto")).blocks[0].text


@cache
def _rules(mode: str) -> Rules:
    return Rules({"bijoy": {"mode": mode}})
