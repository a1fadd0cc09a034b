"""The text of a page as runs with their font and position, for each direction in which it is written."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress, count
from typing import TypeVar

import pypdfium2
from msgspec.structs import replace
from pypdfium2 import raw

from stages.common.document import Span
from stages.common.layout.direction import RIGHT_TO_LEFT, in_reading_order, is_right_to_left, mirror, mirrored
from stages.common.layout.lines import steady_sizes
from stages.common.layout.model import Box, Face, Page, Piece, measures_of
from stages.common.layout.page import page_of
from stages.common.rulebook import Rules
from stages.convert.pdf import calls
from stages.convert.pdf.annotations import struck_areas
from stages.convert.pdf.bullets import with_boxes, with_bullets
from stages.convert.pdf.fonts import Fonts
from stages.convert.pdf.marks import order_with_marks
from stages.convert.pdf.shapes import Rectangle, Shapes
from stages.convert.pdf.spelling import spelled
from stages.convert.pdf.strikes import Strike, strikes_of
from stages.convert.pdf.tokens import LIKELY, LOOSE_ACCENTS, NEVER, TextPage

# Loose accents, scripts that run from the right, and scripts with signs that have no width.
_NEEDS_CARE = re.compile(f"[{LOOSE_ACCENTS}\u0590-\u0eff\ufb1d-\ufdff\ufe70-\ufefc]")
_LAM_ALEF = re.compile("ل[اأإآ]")
_SPACE = 0.12  # ems
_ONE_LINE = 6  # points between baselines

T = TypeVar("T")
Place = tuple[int, float, float, float, int | None]  # a token's number, start, baseline, end and font


class PageText:
    """The text of one page, read on construction. `source` stays valid while the page is open."""

    def __init__(
        self, page: pypdfium2.PdfPage, shapes: Shapes, fonts: Fonts, rules: Rules, from_browser: bool
    ) -> None:
        self.source = TextPage(page)
        self._shapes, self._fonts = shapes, fonts
        self._run_gap: float = rules["pdf"]["run_gap"]
        self._measures = measures_of(rules)
        self._faces: dict[int | None, Face] = {}
        self._invisible = 0  # how many runs are invisible
        self._choose_tokens()
        self._strikes: dict[int, list[Strike]] = {}  # by angle
        directions = self._directions()
        marked = struck_areas(page)
        for angle, runs in directions.items():
            if runs and (strikes := strikes_of(runs, _turn(shapes.rulings, angle), _turn(marked, angle))):
                self._strikes[angle] = strikes
        if self._strikes:  # a line may end in the middle of a word
            self._by_character, self._invisible = True, 0
            self._tokens = self.source.characters(shapes.texts())
            self._find_fonts()
            directions = self._directions()
        if directions[0] and not self._is_backwards:
            directions[0] = with_boxes(directions[0], shapes)
        if from_browser and directions[0] and not self._is_backwards:
            directions[0] = with_bullets(directions[0], shapes.dots)
        self.runs = list(chain.from_iterable(directions.values()))
        self.is_from_ocr = 2 * self._invisible > len(self.runs)  # the text lies unseen over a scan
        self.layers = [
            self._layer(runs, angle, page.get_bbox()) for angle, runs in directions.items() if runs
        ]
        if len(self.layers) > 1:
            self.layers.sort(key=lambda layer: -sum(len(run.text) for run in layer.runs))

    def _choose_tokens(self) -> None:
        text = self.source.text
        self._by_character = bool(_NEEDS_CARE.search(text))
        self._has_backwards = self._by_character and bool(RIGHT_TO_LEFT.search(text))
        self._is_backwards = self._has_backwards and is_right_to_left(text)
        if self._is_backwards:  # runs are read from the right there, so a Latin phrase must stay in one
            self._run_gap = self._measures.piece_gap
        if not self._by_character:
            self._tokens = self.source.words()
            self._find_fonts()
            self._by_character = any(face.legacy for face in self._faces.values())
            if italics := {font for font, face in self._faces.items() if face.italic}:
                texts = self._tokens.texts
                leaning = compress(count(), map(italics.__contains__, self._token_fonts))
                ending = [number for number in leaning if texts[number][-1] == "f"]
                self.source.restore_double_f(self._tokens, ending, self._shapes.texts)
        if self._by_character:
            self._tokens = self.source.characters(self._shapes.texts())
            self._find_fonts()

    def _from_the_left(self, places: Iterable[Place]) -> Iterator[Place]:
        """Sort a right-to-left line's glyphs by position, as if in one font: drawing order is arbitrary."""
        texts, spacing = self._tokens.texts, self._tokens.spacing
        for line in _lines(places, lambda place: place[2]):
            backwards = [place for place in line if RIGHT_TO_LEFT.match(texts[place[0]])]
            if not (backwards or self._is_backwards) or any(self._faces[place[4]].legacy for place in line):
                yield from line
                continue
            _, _, y, _, font = (backwards or line)[0]
            for number, x, _, end, _ in sorted(line, key=lambda place: place[1] + place[3]):
                spacing[number] = _SPACE
                if _LAM_ALEF.match(texts[number]):  # pdfium has mostly turned a ligature's letters round
                    texts[number] = texts[number][::-1]
                yield number, x, y, end, font

    def _find_fonts(self) -> None:
        objects = self._tokens.objects
        if 2 * len(distinct := set(objects)) > len(objects):  # the page is drawn word by word, or finer
            self._token_fonts = list(map(calls.font_of, objects))
        else:
            font_by_object = dict(zip(distinct, map(calls.font_of, distinct), strict=True))
            self._token_fonts = list(map(font_by_object.__getitem__, objects))
        for font in dict.fromkeys(self._token_fonts):
            if font not in self._faces:
                self._faces[font] = self._fonts.face(font)

    def _directions(self) -> dict[int, list[Piece]]:
        """The runs by their angle, each measured along its own baseline."""
        xs, ys, boxes, fonts = self._tokens.xs, self._tokens.ys, self._tokens.boxes, self._token_fonts
        turned: dict[int, list[int]] = {}
        directions = {0: self._runs(zip(count(), xs, ys, boxes[2::4], fonts), turned)}
        if not (turned or self._by_character) and (order := order_with_marks(self._tokens, directions[0])):
            self._tokens, self._invisible = self._tokens.in_order(order), 0
            tokens = self._tokens
            in_order = zip(count(), tokens.xs, tokens.ys, tokens.boxes[2::4], map(fonts.__getitem__, order))
            return {0: self._runs(in_order, None)}
        for angle, numbers in turned.items():
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            places: list[Place] = []
            for n in sorted(numbers):
                left, top, right, bottom = boxes[4 * n : 4 * n + 4]
                end = max(left * cos, right * cos) + max(top * sin, bottom * sin)
                places.append((n, xs[n] * cos + ys[n] * sin, ys[n] * cos - xs[n] * sin, end, fonts[n]))
            directions[angle] = self._runs(places, None, angle)
        return directions

    def _runs(
        self, places: Iterable[Place], turned: dict[int, list[int]] | None, direction: int = 0
    ) -> list[Piece]:
        """Join tokens that follow each other closely in one font. Those not upright are left in `turned`."""
        texts, spacing, currencies = self._tokens.texts, self._tokens.spacing, self._measures.currencies
        runs: list[Piece] = []
        parts: list[list[str]] = []
        run_font: int | None = -1
        if self._has_backwards:
            places = self._from_the_left(places)
        struck: set[int] = set()
        if strikes := self._strikes.get(direction):
            places = list(places)
            struck = {n for n, x, y, end, _ in places if any(line.covers(x, end, -y) for line in strikes)}
        run_y = right = widest = size = 0.0
        for number, x, y, end, font in places:
            text, gap = texts[number], x - right
            if (
                font == run_font
                and -0.5 < y - run_y < 0.5
                and (-widest < gap < widest or (spacing[number] == NEVER and -size < gap < 1.3 * size))
                and text not in currencies
                and (not struck or (number in struck) == (runs[-1].order in struck))
            ):
                parts[-1].append(" " + text if gap > spacing[number] * size else text)
                if end > right:
                    right = runs[-1].right = end
                continue
            size, angle = self.source.size_and_angle(self._tokens.starts[number])
            if turned is not None:
                if not angle and y - self._tokens.boxes[4 * number + 1] > size and end - x < 1.5 * size:
                    angle = 270  # upright letters, written downwards
                if angle:
                    turned.setdefault(angle, []).append(number)
                    run_font = -1
                    continue
            face = self._face(number, font)
            if not face.name and end > x and not 0.2 < (end - x) / len(text) / size < 2.5:
                size = 2 * (end - x) / len(text)  # Type 3 fonts can be drawn at any scale
            run_font, run_y, right, widest = font, y, max(x, end), self._run_gap * size
            needed = spacing[number] if self._by_character else max(spacing[number], LIKELY)
            parts.append([" " + text if gap > needed * size else text])
            runs.append(Piece("", [], x, right, -y, size, face, number, face.legacy))
        return self._finish(runs, parts, struck)

    def _face(self, number: int, font: int | None) -> Face:
        mode = calls.render_mode(self._tokens.objects[number])
        self._invisible += mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        face = self._faces[font]
        return replace(face, bold=True) if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE else face

    def _finish(self, runs: list[Piece], parts: list[list[str]], struck: set[int]) -> list[Piece]:
        for run, its_parts in zip(runs, parts, strict=True):
            run.text = spelled("".join(its_parts), run.face)
            if signs := self._fonts.signs.get(run.face.name):
                run.text = run.text.translate(signs)
            if self._has_backwards:
                run.text = in_reading_order(run.text, self._is_backwards)
            run.spans = [Span(run.text, run.face.name, run.order in struck)]
        return [run for run in runs if run.text.strip()]

    def _layer(self, runs: list[Piece], angle: int, bounds: Rectangle) -> Page:
        if self.is_from_ocr:
            steady_sizes(runs)
        if self._is_backwards:
            mirror(runs)
            runs = [run for line in _lines(runs, lambda run: run.y) for run in reversed(line)]
        _, top, _, bottom = _turn([bounds], angle)[0]
        return page_of(runs, top, bottom, partial(self._rulings, angle), self._measures)

    def _rulings(self, angle: int) -> list[Box]:
        rulings = _turn(self._shapes.rulings, angle)
        if struck := {strike.box for strike in self._strikes.get(angle, ())}:
            rulings = [box for box in rulings if box not in struck]
        return mirrored(rulings) if self._is_backwards else rulings


def _lines(items: Iterable[T], baseline: Callable[[T], float]) -> list[list[T]]:
    lines: list[list[T]] = []
    for item in items:
        if lines and abs(baseline(item) - baseline(lines[-1][0])) < _ONE_LINE:
            lines[-1].append(item)
        else:
            lines.append([item])
    return lines


def _turn(rectangles: list[Rectangle], angle: int) -> list[Box]:
    """The rectangles, rotated so that text at this angle is upright."""
    if angle:
        matrix = pypdfium2.PdfMatrix().rotate(angle)
        rectangles = [matrix.on_rect(*rectangle) for rectangle in rectangles]
    return [Box(left, -top, right, -bottom) for left, bottom, right, top in rectangles]
