"""pdfium's functions that are called for every word or shape, in a form that `map` can drive from C.

That costs a quarter of an ordinary call through pypdfium2. Objects and fonts are plain addresses here.
The buffers are shared, so this is no more thread-safe than pdfium itself.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from ctypes import byref, c_double, c_float, c_int, c_size_t, c_uint, c_ulong, c_void_p
from itertools import repeat
from typing import Any

from pypdfium2 import raw

_AT_ONCE = 1024
_P = c_void_p


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """A raw pdfium function. Without `arguments`, pass only C ints and what `handle` and `byref` give."""
    bare = ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(function, c_void_p).value or 0)
    if not arguments:
        bare.argtypes = None  # type: ignore[assignment]
    return bare


def handle(opened: Any) -> Any:
    """A page or text page of pypdfium2, as the first argument of the functions below."""
    return byref(opened.raw.contents)


unicode_of = _bare(raw.FPDFText_GetUnicode, c_int)
is_generated = _bare(raw.FPDFText_IsGenerated, c_int)
is_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, c_int)
object_of = _bare(raw.FPDFText_GetTextObject, _P)
font_size = _bare(raw.FPDFText_GetFontSize, c_double)
char_matrix = _bare(raw.FPDFText_GetMatrix, None)
page_object = _bare(raw.FPDFPage_GetObject, _P)
_origin = _bare(raw.FPDFText_GetCharOrigin, None)
_loose_box = _bare(raw.FPDFText_GetLooseCharBox, None)

font_of = _bare(raw.FPDFTextObj_GetFont, _P, _P)
render_mode = _bare(raw.FPDFTextObj_GetTextRenderMode, c_int, _P)
font_name = _bare(raw.FPDFFont_GetBaseFontName, c_size_t, _P, _P, c_size_t)
font_data = _bare(raw.FPDFFont_GetFontData, c_int, _P, _P, c_size_t, _P)
is_embedded = _bare(raw.FPDFFont_GetIsEmbedded, c_int, _P)
form_size = _bare(raw.FPDFFormObj_CountObjects, c_int, _P)
form_object = _bare(raw.FPDFFormObj_GetObject, _P, _P, c_ulong)
object_type = _bare(raw.FPDFPageObj_GetType, c_int, _P)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, c_int, _P, _P)
segment_count = _bare(raw.FPDFPath_CountSegments, c_int, _P)
_mark_count = _bare(raw.FPDFPageObj_CountMarks, c_int, _P)
_mark = _bare(raw.FPDFPageObj_GetMark, _P, _P, c_ulong)
_mark_value_type = _bare(raw.FPDFPageObjMark_GetParamValueType, c_int, _P, ctypes.c_char_p)
_draw_mode = _bare(raw.FPDFPath_GetDrawMode, c_int, _P, _P, _P)
_fill_colour = _bare(raw.FPDFPageObj_GetFillColor, c_int, _P, _P, _P, _P, _P)
_bounds = _bare(raw.FPDFPageObj_GetBounds, None)

_doubles, _floats, _integers = (c_double * (2 * _AT_ONCE))(), (c_float * (4 * _AT_ONCE))(), (c_uint * 4)()
_DOUBLES, _FLOATS = memoryview(_doubles).cast("B").cast("d"), memoryview(_floats).cast("B").cast("f")
_XS, _YS = ([byref(_doubles, 16 * n + 8 * side) for n in range(_AT_ONCE)] for side in range(2))
_SIDES = [[byref(_floats, 16 * n + 4 * side) for n in range(_AT_ONCE)] for side in range(4)]
_INTEGERS = [byref(_integers, 4 * n) for n in range(4)]


def _batches(items: Sequence[int]) -> Iterator[Sequence[int]]:
    """Split into batches. The buffers are cleared for each, so a failed call cannot return stale values."""
    for start in range(0, len(items), _AT_ONCE):
        batch = items[start : start + _AT_ONCE]
        for buffer in (_doubles, _floats):
            ctypes.memset(buffer, 0, 16 * len(batch))
        yield batch


def origins(text_page: Any, indexes: Sequence[int]) -> tuple[list[float], list[float]]:
    """The x and the y at which each of these characters starts on its baseline."""
    values: list[float] = []
    for batch in _batches(indexes):
        deque(map(_origin, repeat(text_page), batch, _XS, _YS), 0)
        values += _DOUBLES[: 2 * len(batch)].tolist()
    return values[::2], values[1::2]


def boxes(text_page: Any, indexes: Sequence[int]) -> list[float]:
    """Left, top, right and bottom of each of these characters, one after another."""
    values: list[float] = []
    for batch in _batches(indexes):
        deque(map(_loose_box, repeat(text_page), batch, _SIDES[0]), 0)
        values += _FLOATS[: 4 * len(batch)].tolist()
    return values


def bounds(objects: Sequence[int]) -> list[tuple[float, float, float, float]]:
    """Left, bottom, right and top of each object."""
    values: list[float] = []
    for batch in _batches(objects):
        deque(map(_bounds, map(c_void_p, batch), *_SIDES), 0)
        values += _FLOATS[: 4 * len(batch)].tolist()
    return list(zip(values[::4], values[1::4], values[2::4], values[3::4], strict=True))


def is_stroked(path: int) -> bool:
    return bool(_draw_mode(path, *_INTEGERS[:2]) and _integers[1])


def is_pale(shape: int) -> bool:
    return bool(_fill_colour(shape, *_INTEGERS) and sum(_integers[:3]) > 600)


def share_actual_text(one: int, other: int) -> bool:
    """Whether two objects lie in one span of marked content that spells out what they show."""
    first, second = ({_mark(item, n) for n in range(_mark_count(item))} for item in (one, other))
    return any(_mark_value_type(mark, b"ActualText") for mark in first & second)


def wide_text(getter: Callable[..., int], *arguments: Any) -> str:
    """Call one of the functions that first tell the size of a UTF-16 text, then fill a buffer with it."""
    size = getter(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[: size - 2].decode("utf-16-le", "replace")
