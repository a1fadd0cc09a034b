"""PDF, through pdfium."""

import pypdfium2

from stages.convert.reading import Reading
from stages.document import Block, Span
from stages.errors import UnreadableError


def read(data: bytes, reading: Reading) -> None:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise UnreadableError(f"The PDF cannot be opened ({error})", "Get a fresh copy") from error
    for number, page in enumerate(pdf, 1):
        if text := " ".join(page.get_textpage().get_text_range().split()):
            reading.blocks.append(Block(spans=[Span(text)], page=number))
