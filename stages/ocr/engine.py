"""Running Tesseract on a picture."""

import os
import subprocess
import tempfile

from PIL import Image

from stages.common.errors import UnreadableError
from stages.common.programs import tesseract
from stages.ocr.hocr import Sheet, parse

AUTOMATIC, ONE_BLOCK, SPARSE = 3, 6, 11  # Tesseract's ways to find the lines on a page
RAW_LINE = 13  # no search at all. The others overlook a Bengali line whose words are all joined up
# Left to itself it assumes 70, and then wipes out the headstrokes of Bengali words as ruled lines.
_RESOLUTION = ("--dpi", "300")
_ORIENTATION_ONLY = 0


class Engine:
    """Raises UnreadableError when Tesseract is missing."""

    def __init__(self) -> None:
        program = tesseract.find()
        if not program:
            raise UnreadableError("Tesseract is not installed", f"Install it: {tesseract.INSTALL}", "tool")
        self._program = os.path.abspath(program)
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
            return parse(self._run(image, languages, mode, *_RESOLUTION, "-c", "tessedit_create_hocr=1"))
        except (subprocess.CalledProcessError, OSError) as error:
            cause = f"Tesseract failed (exit status {getattr(error, 'returncode', 'none')})"
            raise UnreadableError(
                cause, "Check that it works, then run again with --retry-failed", "killed"
            ) from error

    def orientation(self, image: Image.Image) -> tuple[int, str] | None:
        """The counter-clockwise turn that sets the text upright, and its script; None if unknown."""
        if not self.has("osd"):
            return None
        try:
            lines = self._run(image, "osd", _ORIENTATION_ONLY).decode().splitlines()
        except subprocess.CalledProcessError:
            return None
        found = dict(line.split(": ", 1) for line in lines if ": " in line)
        sure = float(found.get("Script confidence", 0)) > 1
        return int(found.get("Orientation in degrees", 0)), found["Script"] if sure else ""

    def _run(self, image: Image.Image, languages: str, mode: int, *options: str) -> bytes:
        """Tesseract is given no folder's name: it cannot open a path under /tmp on macOS, nor one with
        letters outside the code page on Windows."""
        with tempfile.TemporaryDirectory(prefix="memorise-") as folder:
            image.save(os.path.join(folder, "page.ppm"))  # a PNG would take a second to compress
            command = [self._program, "page.ppm", "stdout", "-l", languages, "--psm", str(mode), *options]
            return subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True
            ).stdout
