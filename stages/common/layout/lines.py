"""Join runs into pieces, and pieces into lines."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from msgspec.structs import replace

from stages.common.document import LOWERED, RAISED, Look, Span
from stages.common.layout.model import Line, Measures, Piece

_RAISED = 0.2  # ems above the baseline, for a footnote mark or a power
_BARELY = 0.06  # ems off the baseline; enough where the type is smaller too
_ATTACHED = 0.2  # ems; text off the line that stands further away belongs to no word
_LOOK = attrgetter(*Look._fields)  # as `Span.look`, but several times faster


def pieces_of(runs: Sequence[Piece], measures: Measures) -> list[Piece]:
    """Join each run to the one drawn before it, where it carries straight on."""
    groups: list[list[Piece]] = []
    right = y = size = 0.0
    for run in runs:
        em = max(size, run.size)
        gap = run.left - right
        if (
            groups
            and abs(run.y - y) < measures.same_line * (em if run.size == size else _leeway(size, run.size))
            and -1.5 * em < gap < measures.piece_gap * em
            and not (gap > measures.space * em and _starts_cell(groups[-1][-1].text, run.text, measures))
        ):
            groups[-1].append(run)
            right = max(right, run.right)
            if run.size >= size:
                y, size = run.y, run.size
        else:
            groups.append([run])
            right, y, size = run.right, run.y, run.size
    return [join(group, measures) for group in groups]


def _leeway(size: float, other: float) -> float:
    """The font size that scales the same-line tolerance. It is larger if one may be a superscript."""
    small, large = sorted((size, other))
    return large if small > 0.85 * large else min(1.25 * large, 2 * small)


def _starts_cell(before: str, after: str, measures: Measures) -> bool:
    """Columns of figures can stand closer together than the words of a justified line."""
    if before[-1] not in "0123456789)%—":
        return False
    after = after.lstrip()
    return not after.strip("0123456789(),.%— " + measures.currencies)


def lines_of(pieces: Iterable[Piece], measures: Measures) -> list[Line]:
    """Group by baseline, from the top down."""
    lines: list[Line] = []
    y = size = 0.0
    for piece in sorted(pieces, key=attrgetter("y")):
        if lines and piece.y - y < measures.same_line * (
            size if size == piece.size else _leeway(size, piece.size)
        ):
            lines[-1].append(piece)
            if piece.size > size:
                y, size = piece.y, piece.size
        else:
            lines.append([piece])
            y, size = piece.y, piece.size
    return [line if len(line) == 1 else _in_order(line, measures) for line in lines]


def _in_order(line: Line, measures: Measures) -> Line:
    """Sort from the left, join what touches, and drop the copies that fake a shadow or bold type."""
    line.sort(key=attrgetter("left"))
    groups = [[line[0]]]
    for before, piece in pairwise(line):
        if piece.text == before.text and piece.left - before.left < 0.3 * piece.size:
            continue
        if abs(piece.left - before.right) < measures.space * piece.size:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [join(group, measures) for group in groups]


def join(parts: Sequence[Piece], measures: Measures) -> Piece:
    """One piece from several on a line. A run that starts with a space was drawn with one."""
    first = parts[0]
    if len(parts) == 1 and first.text[0] != " ":
        return first
    main = max(parts, key=lambda part: len(part.text) * part.size**2)
    spans = list(first.spans)
    if first.text[0] == " ":
        spans[0] = replace(spans[0], text=spans[0].text.lstrip(" "))
    right = first.right
    for part in parts[1:]:
        is_apart = part.text[0] == " "
        if not is_apart:
            gap = part.left - right
            after_mark = (
                part is parts[1]
                and first.text[-1] in "0123456789)"
                and part.y - first.y > _RAISED * main.size
            )
            if is_apart := gap > measures.space * main.size or gap < -1.5 * main.size or after_mark:
                extend(spans, [space_after(spans[-1])])
        is_level = part.y == main.y or (is_apart and part.left - right > _ATTACHED * main.size)
        shift = 0 if is_level else _shift(part, main)
        extend(spans, [replace(span, shift=shift) for span in part.spans] if shift else part.spans)
        right = max(right, part.right)
    face = main.face
    if face.bold and any(not part.face.bold and sum(map(str.isalnum, part.text)) > 1 for part in parts):
        face = replace(face, bold=False)
    numbered = (
        first.text.isdigit() and len(parts) > 1 and abs(first.y - parts[1].y) < 1
    )  # a line of a listing
    if (face.monospaced or numbered) and face.monospaced != all(p.face.monospaced for p in parts[numbered:]):
        face = replace(face, monospaced=not face.monospaced)
    text = raw(spans)
    legacy = any([part.legacy for part in parts])  # noqa: C419 (a list is faster here)
    return Piece(text, spans, first.left, right, main.y, main.size, face, first.order, legacy)


def _shift(part: Piece, main: Piece) -> int:
    """Whether a part of a line is RAISED or LOWERED. A legacy font's signs sit where they must."""
    is_small = part.size < 0.9 * main.size and (not part.legacy or part.text.isdigit())
    is_figure = part.text[0].isdigit() and not part.legacy
    rise = (main.y - part.y) / main.size
    if (is_small or is_figure) and rise > (_BARELY if is_small and is_figure else _RAISED):
        return RAISED
    return LOWERED if is_small and rise < -_BARELY else 0


def space_after(span: Span) -> Span:
    return Span(" ", span.font)


def extend(spans: list[Span], more: Iterable[Span]) -> None:
    """Add to `spans`, keeping one span for each stretch of one look. No Span is changed in place."""
    for span in more:
        if spans and _LOOK(spans[-1]) == _LOOK(span):
            spans[-1] = replace(span, text=spans[-1].text + span.text)
        else:
            spans.append(span)


def merged(spans: list[Span]) -> list[Span]:
    """The same text in one span for each stretch of one look."""
    return [Span("".join([span.text for span in same]), *look) for look, same in groupby(spans, _LOOK)]


def raw(spans: list[Span]) -> str:
    """The text without the marks of struck and raised text, so that its offsets hold for `sliced`."""
    return "".join([span.text for span in spans])


def sliced(spans: list[Span], start: int, end: int | None = None) -> list[Span]:
    """The characters from `start` to `end`, in their fonts."""
    kept, offset = [], 0
    for span in spans:
        if text := span.text[max(0, start - offset) : None if end is None else max(0, end - offset)]:
            kept.append(replace(span, text=text))
        offset += len(span.text)
    return kept


def first_word_width(line: Piece) -> float:
    """An estimate of the first word's width. A script without spaces can break after any character."""
    length = line.text.find(" ")
    if length < 0:
        length = len(line.text) if line.text[0] < "\u0e00" else 1
    return (line.right - line.left) * length / len(line.text)


def steady_sizes(runs: list[Piece]) -> None:
    """OCR only guesses at the size of type. Make near sizes equal, so that chance makes no headings."""
    if runs:
        usual = median([run.size for run in runs])
        for run in runs:
            steps = int(math.log(run.size / usual, 1.4))
            run.size = round(usual * 1.4 ** max(steps, 0), 2)
