"""The ocr stage: read each scan that convert found, and put its text in its place."""

from stages.common.document import Block
from stages.common.rulebook import Rules
from stages.ocr.merging import merge

__all__ = ["merge", "read_picture"]


def read_picture(data: bytes, language: str, rules: Rules) -> list[Block]:
    """The text of an image or a one-page PDF. `language` is the scan's own, or "" when it is not known."""
    from stages.ocr.recognition import recognise  # heavy, and the main process only merges

    return recognise(data, language, rules)
