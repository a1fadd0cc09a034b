"""pdfium's functions that are called for every word or shape, with pointers as plain integers.

`map` can then drive them from C, which costs a third of an ordinary call through pypdfium2.
"""

import ctypes
from array import array
from collections import deque
from collections.abc import Callable, Sequence
from ctypes import c_double, c_int, c_size_t, c_ulong, c_void_p
from itertools import repeat
from typing import Any

from pypdfium2 import raw


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    bare: Callable[..., Any] = ctypes.PYFUNCTYPE(result, *arguments)(address(function))
    return bare


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


_P = c_void_p
unicode_of = _bare(raw.FPDFText_GetUnicode, c_int, _P, c_int)
is_generated = _bare(raw.FPDFText_IsGenerated, c_int, _P, c_int)
is_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, c_int, _P, c_int)
object_of = _bare(raw.FPDFText_GetTextObject, _P, _P, c_int)
font_size = _bare(raw.FPDFText_GetFontSize, c_double, _P, c_int)
font_of = _bare(raw.FPDFTextObj_GetFont, _P, _P)
render_mode = _bare(raw.FPDFTextObj_GetTextRenderMode, c_int, _P)
font_name = _bare(raw.FPDFFont_GetBaseFontName, c_size_t, _P, _P, c_size_t)
font_family = _bare(raw.FPDFFont_GetFamilyName, c_size_t, _P, _P, c_size_t)
font_data = _bare(raw.FPDFFont_GetFontData, c_int, _P, _P, c_size_t, _P)
is_embedded = _bare(raw.FPDFFont_GetIsEmbedded, c_int, _P)
page_object = _bare(raw.FPDFPage_GetObject, _P, _P, c_int)
form_size = _bare(raw.FPDFFormObj_CountObjects, c_int, _P)
form_object = _bare(raw.FPDFFormObj_GetObject, _P, _P, c_ulong)
object_type = _bare(raw.FPDFPageObj_GetType, c_int, _P)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, c_int, _P, _P)
segment_count = _bare(raw.FPDFPath_CountSegments, c_int, _P)
draw_mode = _bare(raw.FPDFPath_GetDrawMode, c_int, _P, _P, _P)
_fill_colour = _bare(raw.FPDFPageObj_GetFillColor, c_int, _P, _P, _P, _P, _P)
char_matrix = _bare(raw.FPDFText_GetMatrix, c_int, _P, c_int, _P)
_origin = _bare(raw.FPDFText_GetCharOrigin, c_int, _P, c_int, _P, _P)
_loose_box = _bare(raw.FPDFText_GetLooseCharBox, c_int, _P, c_int, _P)
_bounds = _bare(raw.FPDFPageObj_GetBounds, c_int, _P, _P, _P, _P, _P)


def _slots(values: "array[Any]", offset: int = 0, step: int = 1) -> range:
    """The address of every `step`th value."""
    start, size = values.buffer_info()[0], values.itemsize
    return range(start + offset * size, start + len(values) * size, step * size)


def origins(text_page: int, indexes: Sequence[int]) -> tuple[list[float], list[float]]:
    """The x and the y at which each of these characters starts on its baseline."""
    xs, ys = array("d", bytes(8 * len(indexes))), array("d", bytes(8 * len(indexes)))
    deque(map(_origin, repeat(text_page), indexes, _slots(xs), _slots(ys)), 0)
    return xs.tolist(), ys.tolist()


def boxes(text_page: int, indexes: Sequence[int]) -> list[float]:
    """Left, top, right and bottom of each of these characters, one after another."""
    values = array("f", bytes(16 * len(indexes)))
    deque(map(_loose_box, repeat(text_page), indexes, _slots(values, 0, 4)), 0)
    return values.tolist()


def bounds(objects: Sequence[int]) -> list[tuple[float, float, float, float]]:
    """Left, bottom, right and top of each object."""
    values = array("f", bytes(16 * len(objects)))
    deque(map(_bounds, objects, *(_slots(values, side, 4) for side in range(4))), 0)
    return list(zip(values[::4], values[1::4], values[2::4], values[3::4], strict=True))


def is_pale(shape: int) -> bool:
    colour = array("I", bytes(16))
    return bool(_fill_colour(shape, *_slots(colour))) and sum(colour[:3]) > 600


def wide_text(getter: Callable[..., int], *arguments: Any) -> str:
    """Call one of the functions that first tell the size of a UTF-16 text, then fill a buffer with it."""
    size = getter(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[: size - 2].decode("utf-16-le", "replace")
