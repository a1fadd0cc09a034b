"""Tesseract, through pytesseract."""

import os

import pytesseract
from PIL import Image

from stages.common.errors import UnreadableError
from stages.common.programs import tesseract
from stages.ocr.hocr import Sheet, parse

AUTOMATIC, ONE_BLOCK, SPARSE = 3, 6, 11  # Tesseract's ways to find the lines on a page
RAW_LINE = 13  # no search at all. The others overlook a Bengali line whose words are all joined up
# Left to itself it assumes 70, and then wipes out the headstrokes of Bengali words as ruled lines.
_RESOLUTION = "--dpi 300"


class Engine:
    """Raises UnreadableError when Tesseract is missing."""

    def __init__(self) -> None:
        program = tesseract.find()
        if not program:
            raise UnreadableError("Tesseract is not installed", f"Install it: {tesseract.INSTALL}", "tool")
        pytesseract.pytesseract.tesseract_cmd = program
        self._languages = tesseract.languages(program).names
        os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads treble the cost, and pages run in parallel anyway

    def has(self, language: str) -> bool:
        return language in self._languages

    def require(self, languages: str) -> None:
        for language in languages.split("+"):
            if not self.has(language):
                package = f"tesseract-ocr-{language.replace('_', '-')}"
                raise UnreadableError(
                    f"Tesseract lacks the language {language!r}",
                    f"Install it: apt install {package} (Debian, Ubuntu) or brew install tesseract-lang "
                    "(macOS); or choose another with --ocr-lang",
                    "tool",
                )

    def read(self, image: Image.Image, languages: str, mode: int = AUTOMATIC) -> Sheet:
        self.require(languages)
        try:
            return parse(
                pytesseract.image_to_pdf_or_hocr(
                    _plain(image), languages, f"--psm {mode} {_RESOLUTION}", extension="hocr"
                )
            )
        except (pytesseract.TesseractError, OSError) as error:
            status = getattr(error, "status", "none")  # its messages name temporary files
            cause = f"Tesseract failed (exit status {status})"
            raise UnreadableError(
                cause, "Check that it works, then run again with --retry-failed", "killed"
            ) from error

    def orientation(self, image: Image.Image) -> tuple[int, str] | None:
        """The counter-clockwise turn that sets the text upright, and its script; None if unknown."""
        if not self.has("osd"):
            return None
        try:
            found = pytesseract.image_to_osd(_plain(image), output_type=pytesseract.Output.DICT)
        except pytesseract.TesseractError:
            return None
        return found.get("orientation", 0), found.get("script", "") if found.get("script_conf", 0) > 1 else ""


def _plain(image: Image.Image) -> Image.Image:
    image.format = "PPM"  # pytesseract would otherwise spend a second compressing a PNG
    return image
