"""Decide, page by page, what goes to OCR, and cut it out of the document."""

import ctypes
import io
import re
from operator import sub
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from stages.common.layout.model import Piece
from stages.common.rulebook import Rules
from stages.convert.pdf.judging import (
    BENGALI,
    FAR_LETTERS,
    broken_language,
    is_legacy,
    is_rubbish,
    is_scrambled,
)
from stages.convert.pdf.shapes import Rectangle, Shapes
from stages.convert.pdf.text import PageText

_CHANGING = re.compile(rb"(/CreationDate\s*\(D:)[^)]*(?=\))|(/ID\s*\[)\s*<\w+>\s*<\w+>(?=\s*\])")
_PICTURE = re.compile(rb"/Image\b")  # a stream's dictionary is never compressed or encrypted
_FEW_OBJECTS = 1000
_ROOMY = 500_000  # the copy of one page may always take this many bytes


class Wanted(NamedTuple):
    """A picture for OCR."""

    picture: bytes  # empty if the picture is skipped
    replaces: bool = False  # it shows the whole page, whose text layer it supersedes
    language: str = ""
    incidental: bool = False
    characters: int = 0  # if it shows only the page's Unicode Bengali: the length of that text


class Scanner:
    """Chooses the pages and pictures of one document that go to OCR."""

    def __init__(self, data: bytes, pages: int, rules: Rules) -> None:
        self._rules = rules
        self._limits = rules["pdf"]["scans"]
        self._largest_copy = max(_ROOMY, 4 * len(data) // pages)
        self._has_pictures = bool(_PICTURE.search(data))
        self._oversized = 0

    def wanted(self, page: pypdfium2.PdfPage, index: int, text: PageText, shapes: Shapes) -> list[Wanted]:
        limits, runs, layer = self._limits, text.runs, text.source.text
        forced = self._rules["ocr"]["mode"] == "force"
        legacy = is_legacy(runs)
        if not legacy and FAR_LETTERS.search(layer):
            if is_scrambled(layer, text.source.unmapped_share, limits):
                return [Wanted(self._copy(page, index), True)]
            if language := broken_language(layer, limits):
                return [Wanted(self._copy(page, index), True, language)]
        if forced:
            return [Wanted(self._copy(page, index), True, "ben" if legacy else "")]
        if legacy:
            return self._broken_lines(page, runs) + self._among_text(page, shapes, runs, "ben")
        if is_rubbish(layer, text.source.unmapped_share, limits):
            return [Wanted(self._copy(page, index), True)]
        if len(layer) > limits["full_page"] and not self._may_show_picture(page, runs):
            return []
        characters = sum(len(run.text) for run in runs)
        pictures = shapes.pictures()
        if not characters:
            has_marks = pictures or layer.strip() or shapes.count_segments() > 10 * limits["outlines"]
            cover = sum(_share(box, page) for _, box in pictures)
            return (
                [Wanted(self._copy(page, index), incidental=0 < cover < limits["picture_cover"])]
                if has_marks
                else []
            )
        if text.is_from_ocr:
            return []
        cover = sum(_share(box, page) for _, box in pictures)
        if characters > limits["few_characters"] or cover < limits["page_cover"]:
            return self._among_text(page, shapes, runs, "")
        large = [picture for picture, box in pictures if _share(box, page) >= limits["picture_cover"]]
        if len(large) == 1 and (data := self._picture(page, large[0])):
            return [Wanted(data)]
        return [Wanted(self._copy(page, index), True)]  # a scan in strips or layers

    def _may_show_picture(self, page: pypdfium2.PdfPage, runs: list[Piece]) -> bool:
        """A quick check, since listing the objects of a page that is drawn letter by letter is slow."""
        if not self._has_pictures or raw.FPDFPage_CountObjects(page) <= _FEW_OBJECTS:
            return self._has_pictures
        heights = sorted({run.y for run in runs})
        return bool(max(map(sub, heights[1:], heights), default=0) > self._limits["room"] * page.get_height())

    def _among_text(
        self, page: pypdfium2.PdfPage, shapes: Shapes, runs: list[Piece], language: str
    ) -> list[Wanted]:
        """The pictures that are neither logos nor backgrounds, from the top down. Large ones are read."""
        limits = self._limits
        shares = [
            (picture, share)
            for picture, box in sorted(shapes.pictures(), key=lambda placed: -placed[1][3])
            if (share := _share(box, page)) >= limits["logo_cover"]
            and _covered(box, runs) <= limits["few_characters"]
        ]
        are_many = sum(share for _, share in shares) >= limits["pictures_cover"]
        return [
            Wanted(self._picture(page, picture), language=language, incidental=True)
            if are_many or share >= limits["picture_cover"]
            else Wanted(b"")
            for picture, share in shares
        ]

    def _broken_lines(self, page: pypdfium2.PdfPage, runs: list[Piece]) -> list[Wanted]:
        """On a page in a Bijoy font, the strip that holds some lines of broken Unicode Bengali."""
        broken = [run for run in runs if BENGALI.search(run.text)]
        if page.get_rotation() or not broken_language(" ".join(run.text for run in broken), self._limits):
            return []
        top = min(run.y - 1.1 * run.size for run in broken)
        bottom = max(run.y + 0.45 * run.size for run in broken)
        inside = [run for run in runs if top < run.y < bottom]
        if any(run.legacy for run in inside):
            return []
        from stages.common.pictures import as_png, drawn

        image = drawn(page)
        _, lowest, _, highest = page.get_bbox()
        upper, lower = (round((y + highest) * image.height / (highest - lowest)) for y in (top, bottom))
        if not 0 <= upper < lower <= image.height:
            return []
        strip = as_png(image.crop((0, upper, image.width, lower)))
        return [Wanted(strip, True, "ben", characters=sum(len(run.text) + 1 for run in inside))]

    def _copy(self, page: pypdfium2.PdfPage, index: int) -> bytes:
        """The page as a one-page PDF, or as a bitmap if such a PDF would carry most of the file with it."""
        if self._oversized < 3:
            buffer = io.BytesIO()
            with pypdfium2.PdfDocument.new() as single:
                if raw.FPDF_ImportPagesByIndex(single, page.pdf, (ctypes.c_int * 1)(index), 1, 0):
                    single.save(buffer)
            if 0 < buffer.tell() <= self._largest_copy:
                return _CHANGING.sub(_blanked, buffer.getvalue())
            self._oversized += 1
        from stages.common.pictures import as_png, drawn

        return as_png(drawn(page))

    def _picture(self, page: pypdfium2.PdfPage, picture: int) -> bytes:
        """A picture by itself, so that one which many pages show is read once. Empty if it is broken."""
        from stages.common.pictures import as_png, check_size, greyed

        image = pypdfium2.PdfObject(ctypes.cast(picture, raw.FPDF_PAGEOBJECT), page=page, pdf=page.pdf)
        try:
            check_size(image.get_px_size(), self._rules)
            data = bytes(image.get_data()) if image.get_filters() == ["DCTDecode"] else b""
            if data.startswith(b"\xff\xd8"):
                return data
            return as_png(greyed(image.get_bitmap().to_pil()))
        except pypdfium2.PdfiumError:
            return b""


def _blanked(match: re.Match[bytes]) -> bytes:
    """Blank the time and random id that pdfium puts in a copy, keeping the length so that offsets hold."""
    return (match[1] or match[2]).ljust(len(match[0]))


def _share(box: Rectangle, page: pypdfium2.PdfPage) -> float:
    width, height = page.get_size()
    return float((box[2] - box[0]) * (box[3] - box[1]) / max(1, width * height))


def _covered(box: Rectangle, runs: list[Piece]) -> int:
    """How many characters lie over a picture, not counting stamps along its top and bottom."""
    left, bottom, right, top = box
    edge = (top - bottom) / 10
    return sum(
        len(run.text) for run in runs if left <= run.left <= right and bottom + edge < -run.y < top - edge
    )
