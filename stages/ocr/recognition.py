"""Run Tesseract on a picture."""

import io
import os

import pypdfium2
import pytesseract
from PIL import Image, ImageOps

from stages.document import Block, Span
from stages.errors import UnreadableError
from stages.programs import tesseract
from stages.rulebook import Rules


def recognise(data: bytes, language: str, rules: Rules) -> list[Block]:
    if not tesseract.find():
        raise UnreadableError("Tesseract is not installed", f"Install it: {tesseract.INSTALL}", "tool")
    os.environ["OMP_THREAD_LIMIT"] = "1"
    if data.startswith(b"%PDF"):
        image = pypdfium2.PdfDocument(data)[0].render(300 / 72).to_pil()
    else:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    text = pytesseract.image_to_string(image.convert("L"), language or "eng", "--psm 1")
    return [Block(spans=[Span(" ".join(part.split()))]) for part in text.split("\n\n") if part.strip()]
