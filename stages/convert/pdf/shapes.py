"""The objects drawn on a page: its rulings, its pictures, and the order of its text."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from itertools import compress, repeat

import pypdfium2
from pypdfium2 import raw

from stages.convert.pdf import calls

_THIN = 3.5  # points; a thinner shape is a line
_HAIR = 1.1  # a pale shape thicker than this is the padding of a shaded cell
_LETTER = 20  # points
_RECTANGLE = 5  # segments
_DEEPEST = 12  # forms within forms
_MOST_SHAPES = 30_000  # more is a map or a drawing
_MOST_SEGMENTS = 2_000  # of one path that may hold rulings

Rectangle = tuple[float, float, float, float]  # left, bottom, right, top, as in PDF
Group = tuple[
    list[int], bytes, pypdfium2.PdfMatrix | None
]  # objects, their types, and the matrix that places them on the page


class Shapes:
    """The objects of one page, listed on first use. Valid while the page is open."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page

    @cached_property
    def _groups(self) -> list[Group]:
        count = raw.FPDFPage_CountObjects(self._page)
        objects = list(map(calls.page_object, repeat(calls.handle(self._page)), range(count)))
        return list(_groups(objects, None, 0))

    def _of_type(self, wanted: int) -> Iterator[tuple[list[int], pypdfium2.PdfMatrix | None]]:
        for objects, types, matrix in self._groups:
            if wanted in types:
                yield list(compress(objects, _are(types, wanted))), matrix

    def texts(self) -> list[int]:
        """The text objects in the order of drawing."""
        return [text for objects, _ in self._of_type(raw.FPDF_PAGEOBJ_TEXT) for text in objects]

    def count_segments(self) -> int:
        return sum(sum(map(calls.segment_count, paths)) for paths, _ in self._of_type(raw.FPDF_PAGEOBJ_PATH))

    def pictures(self) -> list[tuple[int, Rectangle]]:
        return [
            (picture, matrix.on_rect(*box) if matrix else box)
            for pictures, matrix in self._of_type(raw.FPDF_PAGEOBJ_IMAGE)
            for picture, box in zip(pictures, calls.bounds(pictures), strict=True)
        ]

    @cached_property
    def _paths(self) -> list[tuple[int, Rectangle, pypdfium2.PdfMatrix | None]]:
        """Each path with its place on the page; none on a map or a drawing."""
        groups = list(self._of_type(raw.FPDF_PAGEOBJ_PATH))
        if sum(len(paths) for paths, _ in groups) > _MOST_SHAPES:
            return []
        return [
            (path, matrix.on_rect(*box) if matrix else box, matrix)
            for paths, matrix in groups
            for path, box in zip(paths, calls.bounds(paths), strict=True)
        ]

    @cached_property
    def small(self) -> list[tuple[int, Rectangle]]:
        """The paths that are about the size of a letter, or smaller."""
        return [
            (path, box)
            for path, box, _ in self._paths
            if 1.5 < box[3] - box[1] < _LETTER and 1.5 < box[2] - box[0] < _LETTER
        ]

    def ticks(self) -> dict[int, Rectangle]:
        """Small paths that may be a tick or a cross."""
        return {
            path: box
            for path, box in self.small
            if calls.segment_count(path) != _RECTANGLE and _is_slanted(path)
        }

    def dots(self) -> list[Rectangle]:
        """Small shapes that are as wide as they are high."""
        return [box for _, box in self.small if abs(box[2] - box[0] - box[3] + box[1]) < 0.8]

    @cached_property
    def rulings(self) -> list[Rectangle]:
        """Thin shapes, and the level and upright sides of outlined ones."""
        found: list[Rectangle] = []
        for path, box, matrix in self._paths:
            width, height = box[2] - box[0], box[3] - box[1]
            if width < _THIN or height < _THIN:
                is_shading = width > _HAIR < height and calls.is_pale(path) and not calls.is_stroked(path)
                if (width >= _THIN or height >= _THIN) and not is_shading:
                    found.append(box)
            elif calls.is_stroked(path) or calls.segment_count(path) > 9:
                found += _sides(path, matrix)
        return found


def _is_slanted(path: int) -> bool:
    """Whether a path has a long straight slanting stroke, as a tick or a cross has and a box has not."""
    strokes = [(right - left, top - bottom) for left, bottom, right, top in _strokes(path, None)]
    longest = max(map(max, strokes), default=0.0)
    return any(min(stroke) > 0.4 * longest for stroke in strokes)


def _matrix(item: int, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    values = (ctypes.c_float * 6)(1, 0, 0, 1, 0, 0)
    calls.object_matrix(item, values)
    own = pypdfium2.PdfMatrix(*values)
    return own.multiply(outer) if outer else own


def _are(types: bytes, wanted: int) -> bytes:
    """1 for each that is `wanted`, else 0. A page that is drawn letter by letter has thousands."""
    return types.translate(bytes(wanted) + b"\1" + bytes(255 - wanted))


def _groups(objects: list[int], matrix: pypdfium2.PdfMatrix | None, depth: int) -> Iterator[Group]:
    """The objects in the order of drawing, with each form replaced by what it holds."""
    types = bytes(map(calls.object_type, objects))
    start = 0
    if depth < _DEEPEST and raw.FPDF_PAGEOBJ_FORM in types:
        for number in compress(range(len(types)), _are(types, raw.FPDF_PAGEOBJ_FORM)):
            yield objects[start:number], types[start:number], matrix
            form, start = objects[number], number + 1
            inside = list(map(calls.form_object, repeat(form), range(calls.form_size(form))))
            yield from _groups(inside, _matrix(form, matrix), depth + 1)
    yield objects[start:], types[start:], matrix


def _sides(path: int, outer: pypdfium2.PdfMatrix | None) -> Iterator[Rectangle]:
    for left, bottom, right, top in _strokes(path, outer):
        if min(right - left, top - bottom) < 1 and max(right - left, top - bottom) >= _THIN:
            yield left, bottom, right, top


def _strokes(path: int, outer: pypdfium2.PdfMatrix | None) -> Iterator[Rectangle]:
    """The bounds of each straight part of a path."""
    count = calls.segment_count(path)
    if count > _MOST_SEGMENTS:
        return
    matrix, pointer = _matrix(path, outer), ctypes.cast(path, raw.FPDF_PAGEOBJECT)
    x, y = ctypes.c_float(), ctypes.c_float()
    last = 0.0, 0.0
    for number in range(count):
        segment = raw.FPDFPath_GetPathSegment(pointer, number)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            (left, right), (bottom, top) = sorted((last[0], point[0])), sorted((last[1], point[1]))
            yield left, bottom, right, top
        last = point
