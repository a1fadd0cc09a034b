"""The text of a page as runs with their font and position.

Most pages are measured word by word, which is what makes reading fast. Where the order of single signs
matters, they are measured character by character and put back in the order in which they were drawn.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import pypdfium2
from msgspec.structs import replace
from pypdfium2 import raw

from stages.convert.pdf import calls
from stages.convert.pdf.fonts import Fonts
from stages.convert.pdf.shapes import Rectangle, Shapes
from stages.document import Span
from stages.layout.model import Box, Face, Page, Piece, measures_of
from stages.layout.lines import steady_sizes
from stages.layout.page import page_of
from stages.rulebook import Rules

_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line
_WORD = re.compile(f"[^\\s{_HYPHEN}]+{_HYPHEN}?|{_HYPHEN}")
_LEADER = re.compile(r"\.(?: ?\.){4,}")
_ACCENTS = dict(
    zip(
        "´`¨ˆ˜ˇ˘˙˚˝¯¸",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327",
        strict=True,
    )
)
_ACCENTED = re.compile("[´`][aeiouyAEIOUı]|[¨ˆ˜ˇ˘˙˚˝¯¸][a-zA-Zı]")
_NEEDS_CARE = re.compile("[´¨ˆˇ˘˙˚˝¸\u0900-\u0eff]")  # loose accents, and scripts whose signs have no width
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_ODD = re.compile("[\0-\x1f\ud800-\udfff\ufb00-\ufb06\ufffe\uffff´`¨ˆ˜ˇ˘˙˚˝¯¸]")
_CONTROLS = dict.fromkeys([*range(32), 0xFFFF])
_SPACES = frozenset(map(chr, [9, 32, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]))
_STEP = 5  # degrees; directions are rounded to this


class Tokens(NamedTuple):
    """Words or single characters, as parallel lists."""

    texts: list[str]
    starts: Sequence[int]
    ends: Sequence[int]  # the index of the last character
    spaced: list[bool]  # whether a space comes before it
    objects: list[int]


class PageText:
    """Valid while its page is open."""

    def __init__(self, page: pypdfium2.PdfPage, shapes: Shapes, fonts: Fonts, rules: Rules) -> None:
        self._page, self._shapes, self._fonts = page, shapes, fonts
        self._run_gap: float = rules["pdf"]["run_gap"]
        self._measures = measures_of(rules)
        self._text_page = page.get_textpage()
        self._handle = calls.address(self._text_page.raw)
        self._faces: dict[int | None, Face] = {}
        self._matrix = (ctypes.c_float * 6)()
        self._invisible = 0  # runs
        self.text = self._read_text()
        self.is_from_ocr = False  # the text lies unseen over a scan; known after `layers`

    def _read_text(self) -> str:
        """One character for each of pdfium's indexes."""
        count = max(0, self._text_page.count_chars())
        buffer = (ctypes.c_ushort * (count + 1))()
        written = raw.FPDFText_GetText(self._text_page, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "surrogatepass")
        if len(text) != count:  # it leaves some control characters out, and surrogates pair up
            codes = map(calls.unicode_of, repeat(self._handle), range(count))
            text = "".join([chr(code) if 0 <= code <= 0x10FFFF else "\ufffd" for code in codes])
            text = re.sub("(?<=\\w)\x02", _HYPHEN, text)
        return text

    def unmapped_share(self) -> float:
        """Of a sample of the characters, the share whose font does not say which letters they are."""
        sample = [word.start() for word in _WORD.finditer(self.text)][::3]
        return sum(map(calls.is_unmapped, repeat(self._handle), sample)) / max(1, len(sample))

    def layers(self) -> list[Page]:
        """The text in each direction of writing, the fullest first."""
        tokens = self._words()
        fonts = self._fonts_of(tokens)
        if any(face.legacy for face in self._faces.values()) or _NEEDS_CARE.search(self.text):
            tokens = self._characters()
            fonts = self._fonts_of(tokens)
        xs, ys = calls.origins(self._handle, tokens.starts)
        boxes = calls.boxes(self._handle, tokens.ends)
        if cuts := self._baseline_shifts(tokens, ys, boxes):
            tokens = self._words(cuts)
            fonts = self._fonts_of(tokens)
            xs, ys = calls.origins(self._handle, tokens.starts)
            boxes = calls.boxes(self._handle, tokens.ends)
        turned: dict[int, list[int]] = {}
        places = zip(range(len(xs)), xs, ys, boxes[2::4], fonts, strict=True)
        directions = {0: self._runs(tokens, places, boxes, turned)}
        for angle, numbers in turned.items():
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            moved = [
                (
                    n,
                    xs[n] * cos + ys[n] * sin,
                    ys[n] * cos - xs[n] * sin,
                    _far_end(boxes, n, cos, sin),
                    fonts[n],
                )
                for n in numbers
            ]
            directions[angle] = self._runs(tokens, iter(moved), None, None)
        self.is_from_ocr = 2 * self._invisible > sum(map(len, directions.values()))
        layers = []
        for angle, runs in directions.items():
            if self.is_from_ocr:
                steady_sizes(runs)
            if runs:
                _, top, _, bottom = _turn([self._page.get_bbox()], angle)[0]
                layers.append(page_of(runs, top, bottom, partial(self._rulings, angle), self._measures))
        return (
            sorted(layers, key=lambda layer: -sum(len(run.text) for run in layer.runs)) if turned else layers
        )

    def _rulings(self, angle: int) -> list[Box]:
        return _turn(self._shapes.rulings(), angle)

    def _words(self, cuts: Sequence[int] = ()) -> Tokens:
        """`cuts` are further indexes at which a word starts."""
        text = self._without_leaders()
        parts = pairwise([0, *cuts, len(text)])
        words = list(chain.from_iterable(_WORD.finditer(text, start, end) for start, end in parts))
        starts = list(map(re.Match.start, words))
        return Tokens(
            list(map(re.Match.group, words)),
            starts,
            [word.end() - 1 for word in words],
            [text[start - 1] in _SPACES for start in starts],
            list(map(calls.object_of, repeat(self._handle), starts)),
        )

    def _baseline_shifts(self, tokens: Tokens, ys: list[float], boxes: list[float]) -> list[int]:
        """Where a raised number starts or ends inside a word: "2022" with footnote 1 is not 20221."""
        cuts = []
        for text, start, y, top, bottom in zip(tokens.texts, tokens.starts, ys, boxes[1::4], boxes[3::4], strict=True):
            if not 0 <= y - bottom < 0.4 * (top - bottom) and len(text) > 1 and (text[0].isdigit() or text[-1].isdigit()):
                heights = calls.origins(self._handle, range(start, start + len(text)))[1]
                shifts = [n for n, (a, b) in enumerate(pairwise(heights), start + 1) if abs(a - b) > 1]
                cuts += shifts if len(shifts) == 1 else []
        return cuts

    def _without_leaders(self) -> str:
        """The dots that lead the eye to a figure are a gap like any other."""
        return _LEADER.sub(lambda dots: " " * len(dots[0]), self.text)

    def _characters(self) -> Tokens:
        """pdfium sorts a line by position and guesses at spaces. Both go wrong for signs without width."""
        text, order = self._without_leaders(), self._shapes.text_order()
        indexes = range(len(text))
        objects = list(map(calls.object_of, repeat(self._handle), indexes))
        guessed = [i for i in indexes if text[i] in " \r\n" and calls.is_generated(self._handle, i)]
        drawn = sorted(set(indexes).difference(guessed), key=lambda i: (order.get(objects[i], 0), i))
        starts, spaced, space = [], [], False
        for index in drawn:
            if text[index] in " \t\r\n\xa0":
                space = True
            else:
                starts.append(index)
                spaced.append(space)
                space = False
        return Tokens([text[i] for i in starts], starts, starts, spaced, [objects[i] for i in starts])

    def _fonts_of(self, tokens: Tokens) -> list[int | None]:
        distinct = dict.fromkeys(tokens.objects)
        font_by_object = dict(zip(distinct, map(calls.font_of, distinct), strict=True))
        for font in dict.fromkeys(font_by_object.values()):
            if font not in self._faces:
                self._faces[font] = self._fonts.face(font)
        return list(map(font_by_object.__getitem__, tokens.objects))

    def _runs(
        self,
        tokens: Tokens,
        places: Iterator[tuple[int, float, float, float, int | None]],
        boxes: list[float] | None,
        turned: dict[int, list[int]] | None,
    ) -> list[Piece]:
        """Join tokens that follow each other closely in one font. Those not upright are left in `turned`."""
        texts, spaced = tokens.texts, tokens.spaced
        by_character = tokens.starts is tokens.ends
        currencies = self._measures.currencies
        runs: list[Piece] = []
        parts: list[list[str]] = []
        run_font: int | None = -1
        run_y = right = widest = space = 0.0
        for number, x, y, end, font in places:
            text = texts[number]
            gap = x - right
            if (
                font == run_font
                and -widest < gap < widest
                and -0.5 < y - run_y < 0.5
                and text not in currencies
            ):
                parts[-1].append(" " + text if spaced[number] or gap > space else text)
                if end > right:
                    right = runs[-1].right = end
                continue
            size, angle = self._size_and_angle(tokens.starts[number])
            if boxes and not angle and y - boxes[4 * number + 1] > size and end - x < 1.5 * size:
                angle = 270  # upright letters, written downwards
            if angle and turned is not None:
                turned.setdefault(angle, []).append(number)
                run_font = -1
                continue
            face = self._faces[font]
            if not face.name and not 0.2 < (end - x) / len(text) / size < 2.5 and end > x:
                size = 2 * (end - x) / len(text)  # Type 3 fonts can be drawn at any scale
            mode = calls.render_mode(tokens.objects[number])
            self._invisible += mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE:
                face = replace(face, bold=True)
            run_font, run_y, right = font, y, max(x, end)
            widest, space = self._run_gap * size, self._measures.space * size
            parts.append([" " + text if spaced[number] and (by_character or gap > 0.05 * size) else text])
            runs.append(Piece("", [], x, right, -y, size, face, number, face.legacy))
        for run, its_parts in zip(runs, parts, strict=True):
            run.text = _cleaned("".join(its_parts), run.legacy)
            run.spans = [Span(run.text, run.face.name)]
        return [run for run in runs if run.text.strip()]

    def _size_and_angle(self, index: int) -> tuple[float, int]:
        calls.char_matrix(self._handle, index, self._matrix)
        a, b, c, d = self._matrix[:4]
        size = calls.font_size(self._handle, index)
        if size < 0:
            a, b = -a, -b
        height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
        if not 0.01 < height < 1e6:
            return 1.0, 0
        angle = round(math.degrees(math.atan2(b, a)) / _STEP) * _STEP % 360 if b or a < 0 else 0
        return round(height, 2), angle


def _far_end(boxes: list[float], number: int, cos: float, sin: float) -> float:
    left, top, right, bottom = boxes[4 * number : 4 * number + 4]
    return max(left * cos, right * cos) + max(top * sin, bottom * sin)


def _turn(rectangles: list[Rectangle], angle: int) -> list[Box]:
    """As a reader of text at this angle sees them."""
    if angle:
        matrix = pypdfium2.PdfMatrix().rotate(angle)
        rectangles = [matrix.on_rect(*rectangle) for rectangle in rectangles]
    return [Box(left, -top, right, -bottom) for left, bottom, right, top in rectangles]


def _cleaned(text: str, legacy: bool) -> str:
    if not _ODD.search(text):
        return text
    text = text.replace(_HYPHEN, "-").translate(_CONTROLS).translate(_LIGATURES)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text if legacy else _ACCENTED.sub(_accented, text)


def _accented(match: re.Match[str]) -> str:
    """TeX draws an accent and then its letter."""
    accent, letter = match[0]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    is_quote = accent == "`" and not match.string[: match.start()][-1:].isalpha()
    return composed if len(composed) == 1 and not is_quote else match[0]
