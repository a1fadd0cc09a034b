"""Tesseract's hOCR output, as words with their places, and as a page for layout."""

import re
from itertools import pairwise
from statistics import median

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from stages.common.document import Span
from stages.common.layout.direction import is_right_to_left, mirror, mirrored
from stages.common.layout.lines import steady_sizes
from stages.common.layout.model import Box, Face, Measures, Page, Piece
from stages.common.layout.page import page_of

_BODY_SIZE = 10  # pixels become points on the assumption that most of the text has this size
_WIDEST_SPACE = 1.5  # ems
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_MISREAD_BULLETS = frozenset("•¢©®«»°*+e@")
_EDGES = frozenset("|{}[]!\\")
_MARKS = re.compile("[\u200e\u200f]")


class Word(Struct):
    text: str
    box: Box
    confidence: float
    unconfirmed: bool = False  # the picture was read several times, and no two readings agree on it
    font: str = ""  # of its span


def confidence_of(words: list[Word]) -> float:
    """The mean over their letters; 0 for no words."""
    letters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / (letters or 1)


class TextLine(Struct):
    words: list[Word]
    box: Box
    slope: float
    baseline: float  # at the left of the box
    size: float
    sideways: bool

    @property
    def confidence(self) -> float:
        return confidence_of(self.words)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def baseline_at(self, x: float) -> float:
        return self.baseline + self.slope * (x - self.box.left)


class Sheet(Struct):
    """The result of one Tesseract run on a picture."""

    lines: list[TextLine] = []
    separators: list[Box] = []
    pictures: list[Box] = []  # the parts that Tesseract passed over

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @property
    def type_size(self) -> float:
        return median([line.size for line in self.lines for _ in line.words] or [0.0])

    def placed(self, size: tuple[int, int], area: Box) -> "Sheet":
        """This reading of a picture of `size`, in the larger picture whose `area` that one showed."""
        across, down = (area.right - area.left) / size[0], (area.bottom - area.top) / size[1]

        def moved(box: Box) -> Box:
            left, right = (area.left + x * across for x in (box.left, box.right))
            return Box(left, area.top + box.top * down, right, area.top + box.bottom * down)

        lines = [
            replace(
                line,
                words=[replace(word, box=moved(word.box)) for word in line.words],
                box=moved(line.box),
                slope=line.slope * down / across,
                baseline=area.top + line.baseline * down,
                size=line.size * down,
            )
            for line in self.lines
        ]
        return Sheet(lines, list(map(moved, self.separators)), list(map(moved, self.pictures)))


def parse(hocr: bytes) -> Sheet:
    sheet = Sheet()
    root = etree.fromstring(hocr, etree.XMLParser(recover=True, resolve_entities=False))
    for element in root.iter("{*}span", "{*}div"):
        if element.get("class") == "ocr_separator":
            sheet.separators.append(Box(*_properties(element)["bbox"]))
        elif element.get("class") == "ocr_photo":
            sheet.pictures.append(Box(*_properties(element)["bbox"]))
        elif element.get("class") in _LINES and (words := _words(element)):
            known = _properties(element)
            box = Box(*known["bbox"])
            slope, offset = known.get("baseline", (0.0, 0.0))
            size = known.get("x_size", [0.0])[0] or box.bottom - box.top
            is_tall = (
                box.bottom - box.top > 1.5 * (box.right - box.left) and len(words[0].text) + len(words) > 3
            )
            sideways = "textangle" in known or is_tall
            sheet.lines.append(TextLine(words, box, slope, box.bottom + offset, max(size, 1.0), sideways))
    bullets = [line.words[0] for line in sheet.lines if _starts_with_bullet(line.words)]
    for word in bullets if len(bullets) > 1 else ():
        word.text = "•"
    for line in sheet.lines:
        if any(word.text.startswith("$") for word in line.words):
            for word, after in pairwise(line.words):  # a dollar sign that stands far from its amount
                if word.text in ("§", "S") and after.box.left - word.box.right > line.size:
                    word.text = "$"
    return sheet


def _starts_with_bullet(words: list[Word]) -> bool:
    return len(words) > 1 and words[0].text in _MISREAD_BULLETS and words[1].text[0].isupper()


def _words(line: etree._Element) -> list[Word]:
    words = []
    for element in line:
        if text := _MARKS.sub("", "".join(map(str, element.itertext()))).strip():
            known = _properties(element)
            words.append(Word(text, Box(*known["bbox"]), known["x_wconf"][0]))
    for end, inner in ((0, 1), (-1, -2)):  # the edge of the paper, far from the words
        if len(words) > 1 and words[end].text in _EDGES:
            edge, word = words[end].box, words[inner].box
            if max(word.left - edge.right, edge.left - word.right) > 3 * (word.bottom - word.top):
                del words[end]
    return words


def _properties(element: etree._Element) -> dict[str, list[float]]:
    parts = (part.split() for part in element.get("title", "").split(";"))
    return {part[0]: list(map(float, part[1:])) for part in parts if part}


def as_page(sheet: Sheet, measures: Measures) -> Page:
    """The level lines of a sheet, straightened if it was scanned askew."""
    lines = [line for line in sheet.lines if not line.sideways]
    scale = _BODY_SIZE / (sheet.type_size or 1)
    skew = median([line.slope for line in lines for _ in line.words[1:]] or [0.0])
    runs: list[Piece] = []
    for line in lines:
        half = (line.box.right - line.box.left) / 2
        y = line.baseline + line.slope * half - skew * (line.box.left + half)
        for word, end in zip(line.words, _ends(line), strict=True):
            left, right = ((x + skew * y) * scale for x in (word.box.left, end))
            text = " " + word.text
            runs.append(
                Piece(
                    text,
                    [Span(text, word.font)],
                    left,
                    right,
                    y * scale,
                    line.size * scale,
                    Face(),
                    len(runs),
                )
            )
    steady_sizes(runs)
    rulings = [_straightened(box, skew, scale) for box in sheet.separators]
    # Short ones are mostly the stems and headstrokes of letters.
    rulings = [
        box
        for box in rulings
        if box.right - box.left > 6 * _BODY_SIZE or box.bottom - box.top > 3 * _BODY_SIZE
    ]
    if is_right_to_left("".join(run.text for run in runs)):
        mirror(runs)
        rulings = mirrored(rulings)
    return page_of(runs, 0.0, 0.0, rulings.copy, measures)


def _ends(line: TextLine) -> list[float]:
    """Where each word ends. A typewriter's wide spaces are narrowed, so as not to pass for gaps."""
    ends = [word.box.right for word in line.words]
    for number, word in enumerate(line.words[1:]):
        if line.size / 2 < word.box.left - ends[number] < _WIDEST_SPACE * line.size:
            ends[number] = word.box.left - line.size / 2
    return ends


def _straightened(box: Box, skew: float, scale: float) -> Box:
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    if box.right - box.left > box.bottom - box.top:
        sides = box.left + skew * y, y - skew * x, box.right + skew * y, y - skew * x
    else:
        sides = x + skew * y, box.top - skew * x, x + skew * y, box.bottom - skew * x
    return Box(*(side * scale for side in sides))
