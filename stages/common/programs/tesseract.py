"""Tesseract, which reads the text in pictures."""

import os
import re
import shutil
from typing import NamedTuple

from stages.common.programs import Probe

PURPOSE = "reading scans and pictures (OCR)"
INSTALL = (
    "apt install tesseract-ocr tesseract-ocr-ben (Debian, Ubuntu), brew install tesseract tesseract-lang "
    "(macOS) or winget install UB-Mannheim.TesseractOCR (Windows)"
)


class Languages(NamedTuple):
    folder: str
    names: list[str]


def find() -> str | None:
    found = shutil.which("tesseract")
    if not found and "PROGRAMFILES" in os.environ:  # the Windows installer leaves PATH alone
        return shutil.which("tesseract", path=os.path.join(os.environ["PROGRAMFILES"], "Tesseract-OCR"))
    return found


def probe() -> Probe:
    program = find()
    version = _ask(program, "--version") if program else []
    if not program or not version:
        return Probe("")
    folder, names = languages(program)
    models = [os.path.join(folder, f"{name}.traineddata") for name in names]
    files = (program, folder, *models) if folder else (program,)
    return Probe(f"{version[0].removeprefix('tesseract ')} ({', '.join(names)})", files)


def languages(program: str) -> Languages:
    """The installed languages, and the folder that holds them (which Tesseract 4 does not tell)."""
    title, *names = _ask(program, "--list-langs") or [""]
    folder = re.search(r'"(.+)"', title)
    return Languages(folder[1] if folder else "", sorted(names))


def _ask(program: str, option: str) -> list[str]:
    import subprocess

    try:
        done = subprocess.run(
            [program, option], stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return []
    return os.fsdecode(done.stdout).strip().splitlines()
