"""The order in which a slide's shapes are read: from top to bottom, but one card at a time."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from stages.convert.office.common import content
from stages.convert.office.common.content import Piece

_SAME_TOP = 0.5  # centimetres: shapes whose tops are this close stand side by side
_MARGIN = 0.1  # the share of a box, at each side, that may overlap a neighbour or stick out of a frame
_ALIKE = 0.8  # cards are alike when the narrowest is at least this share of the widest
_MOST_SHAPES = 400  # more are a map or a drawing, and too many to compare in pairs


class Box(NamedTuple):
    """In centimetres."""

    left: float
    top: float
    right: float
    bottom: float


class Shape(NamedTuple):
    box: Box
    pieces: list[Piece]


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*(list(boxes) or [Box(0, 0, 0, 0)]), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def in_reading_order(shapes: list[Shape]) -> list[Piece]:
    """The pieces of the shapes with text, and then the pictures. An empty shape may frame a card."""
    if len(shapes) > _MOST_SHAPES:
        return _pieces(_downwards(shapes))
    texts = [shape for shape in shapes if _text(shape)]
    for frame in sorted((shape.box for shape in shapes), key=_area):
        inside = [shape for shape in texts if _holds(frame, shape.box)]
        if len(inside) > 1:
            texts = [shape for shape in texts if not _holds(frame, shape.box)]
            texts.append(Shape(frame, _pieces(_by_cards(inside))))
    return _pieces(_by_cards(texts) + _downwards([shape for shape in shapes if not _text(shape)]))


def _by_cards(shapes: list[Shape]) -> list[Shape]:
    stacks: list[list[list[Shape]]] = []  # each is a run of rows that keep to the same columns
    for row in _parted(shapes, _down):
        if stacks and _continues([shape for above in stacks[-1] for shape in above], row):
            stacks[-1].append(row)
        else:
            stacks.append([row])
    ordered = []
    for rows in stacks:
        stack = [shape for row in rows for shape in row]
        columns = _parted(stack, _across)
        for part in columns if _are_cards(columns, rows) else [stack]:
            ordered += _downwards(part)
    return ordered


def _continues(above: list[Shape], row: list[Shape]) -> bool:
    """A lone shape continues a card only if it is close under it. Otherwise it is a remark on them all."""
    gap = min(shape.box.top for shape in row) - max(shape.box.bottom for shape in above)
    keeps_columns = 1 < len(_parted(above, _across)) == len(_parted(above + row, _across))
    return keeps_columns and (len(row) > 1 or gap < _SAME_TOP)


def _are_cards(columns: list[list[Shape]], rows: list[list[Shape]]) -> bool:
    """Cards are alike in size and in kind. Labels with their values are not, and are read across."""
    boxes = [around(shape.box for shape in column) for column in columns]
    widths = [box.right - box.left for box in boxes]
    steps = [right.left - left.left for left, right in pairwise(boxes)]
    is_regular = any(len(sizes) > 1 and min(sizes) >= _ALIKE * max(sizes) for sizes in (widths, steps))
    pairs = [row for row in rows if len(row) == len(columns)]
    return is_regular and 2 * sum(map(_starts_with_label, pairs)) <= len(pairs)


def _starts_with_label(row: list[Shape]) -> bool:
    first, *others = map(_text, sorted(row, key=lambda shape: shape.box.left))
    has_digits = [any(map(str.isdigit, text)) for text in (first, *others)]
    is_only_label = first.endswith(":") and not any(text.endswith(":") for text in others)
    return is_only_label or has_digits[0] not in has_digits[1:]


def _parted(shapes: list[Shape], extent: Callable[[Box], tuple[float, float]]) -> list[list[Shape]]:
    """The rows or columns between which no shape lies."""
    parts: list[list[Shape]] = []
    reach = float("-inf")
    for shape in sorted(shapes, key=lambda shape: extent(shape.box)):
        start, end = extent(shape.box)
        if start > reach:
            parts.append([])
        parts[-1].append(shape)
        reach = max(reach, end)
    return parts


def _down(box: Box) -> tuple[float, float]:
    margin = _MARGIN * (box.bottom - box.top)
    return box.top + margin, box.bottom - margin


def _across(box: Box) -> tuple[float, float]:
    margin = _MARGIN * (box.right - box.left)
    return box.left + margin, box.right - margin


def _holds(frame: Box, box: Box) -> bool:
    (left, right), (top, bottom) = _across(box), _down(box)
    return frame.left <= left < right <= frame.right and frame.top <= top < bottom <= frame.bottom


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)


def _downwards(shapes: list[Shape]) -> list[Shape]:
    return sorted(shapes, key=lambda shape: (round(shape.box.top / _SAME_TOP), shape.box.left))


def _text(shape: Shape) -> str:
    return "".join(part.text for part in content.paragraphs(shape.pieces) if part.kind != "note").strip()


def _pieces(shapes: list[Shape]) -> list[Piece]:
    return [piece for shape in shapes for piece in shape.pieces]
