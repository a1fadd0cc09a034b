"""Bijoy to Unicode, for text that is already in hand."""

from stages.bijoy import upgrade
from stages.bijoy.glyphs import converter
from stages.common.document import Block, Document, Span
from stages.common.rulebook import Rules

_RULES = Rules()


def bijoy(text: str, *, force: bool = False) -> str:
    """Convert the legacy Bijoy Bengali in `text` to Unicode, line for line.

    English words, addresses and text in other languages stay as they are. With `force`, all of the text is
    read as Bijoy. Unicode Bengali is never changed.
    """
    if force:
        return converter(_RULES).convert(text)
    return upgrade(Document([Block(spans=[Span(text)])]), _RULES).blocks[0].text
