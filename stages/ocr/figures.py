"""Mark the figures that OCR is unsure of. A misread word looks wrong, but a misread figure does not."""

import re

from stages.common.document import Block, Span
from stages.ocr.hocr import Sheet

_MARK = "[?]"
_DOUBTFUL = "doubtful"  # a font in name only: it passes through layout, which the mark would mislead
_FIGURE = re.compile(r"(?<!\S)\S*\d[^\s.,;:।]*")  # a word with a digit, less the punctuation after it
_CURRENCY_SIGNS = frozenset("$£€¥₹৳")
_GAP_DOUBT = 25  # the confidence that Tesseract takes off for the gap between such a sign and its amount


def flag_doubtful(sheet: Sheet, sure: float) -> None:
    """Before layout. With a `sure` of 0, nothing is flagged."""
    for line in sheet.lines if sure else ():
        before = ""
        for word in line.words:
            confidence = word.confidence + _GAP_DOUBT * (before in _CURRENCY_SIGNS)
            if (confidence < sure or word.unconfirmed) and _FIGURE.match(word.text):
                word.font = _DOUBTFUL
            before = word.text


def write_marks(block: Block) -> None:
    """After layout."""
    block.spans = list(map(_marked, block.spans))
    block.cells = [list(map(_marked, cell)) for cell in block.cells]


def _marked(span: Span) -> Span:
    if span.font != _DOUBTFUL:
        return span
    return Span(_FIGURE.sub(rf"\g<0>{_MARK}", span.text), "", span.struck, span.shift)
