"""Join the lines of a flow into paragraphs, list items and code."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from stages.document import Block, Span
from stages.layout.cells import is_bullet, is_number
from stages.layout.joining import Joiner
from stages.layout.lines import first_word_width, join
from stages.layout.model import Draft, Line, Measures, Piece

SENTENCE_ENDS = tuple('.!?:。।؟”"')
_SINGLE_SPACING = 1.2
_WIDEST_SPACING = 2.6
_LONG_LINE = 12  # ems; a shorter line ends where its writer ended it


def paragraphs_of(lines: list[Line], has_code: bool, joiner: Joiner, measures: Measures) -> Iterator[Draft]:
    """`has_code` says that a monospaced font stands out on this page, rather than being its usual one."""
    whole = [join(line, measures) for line in lines]
    margin = max(line.right for line in whole)
    spacing = _usual_spacing(whole, margin)
    markers = [_marker(line, parts[0], measures) for line, parts in zip(whole, lines, strict=True)]
    start = 0
    for is_code, group in groupby(whole, lambda line: has_code and line.face.monospaced):
        end = start + len(list(group))
        if is_code and (end - start > 1 or start == 0 or whole[start - 1].text.endswith(SENTENCE_ENDS)):
            markers[start:end] = [None] * (end - start)
        start = end
    start = 0
    for number in range(1, len(whole) + 1):
        if number < len(whole):
            if markers[number] is None or markers[start] is None:
                if markers[number] is markers[start]:
                    continue
            elif not _breaks(whole, start, number, markers, margin, spacing, measures):
                continue
        marker = markers[start]
        yield (
            _code(whole[start:number])
            if marker is None
            else _draft(whole[start:number], marker, joiner, measures)
        )
        start = number


def _usual_spacing(lines: list[Piece], margin: float) -> float:
    """The distance in ems from a line to the next in the same paragraph."""
    steps = sorted(
        (below.y - above.y) / above.size
        for above, below in pairwise(lines)
        if margin - above.right < 6 * above.size and not above.text.endswith(SENTENCE_ENDS)
    )
    return (
        min(max(steps[len(steps) // 2], 1.1), _WIDEST_SPACING) if len(steps) > 1 else 1.15 * _SINGLE_SPACING
    )


def _marker(line: Piece, first: Piece, measures: Measures) -> str | None:
    """The bullet or number that starts a line, or ""."""
    word, _, rest = line.text.partition(" ")
    if rest and (is_bullet(word, first, measures) or is_number(word)):
        return word
    return word[0] if word[0] in "•●▪■◦" and len(word) > 1 and not line.legacy else ""


def _breaks(
    lines: list[Piece],
    start: int,
    number: int,
    markers: list[str | None],
    margin: float,
    spacing: float,
    measures: Measures,
) -> bool:
    """Whether line `number` ends the paragraph that began at line `start`."""
    above, line = lines[number - 1], lines[number]
    em = above.size
    step = (line.y - above.y) / em
    ended = above.text.endswith(SENTENCE_ENDS) or (above.legacy and above.text.endswith("|"))
    runs_on = not ended and line.text[0].islower() and not line.legacy
    if abs(line.size - em) > (0.3 if runs_on and not above.face.bold else 0.09) * max(em, line.size):
        return True
    if step > (_WIDEST_SPACING if runs_on and not markers[number] else spacing * measures.paragraph_gap):
        return True
    is_full = (
        margin - above.right < first_word_width(line) + 2 * em and above.right - above.left > _LONG_LINE * em
    )
    if marker := markers[number]:
        in_list = bool(markers[start]) and line.left < lines[start].left + em
        return (
            (not is_number(marker) and marker not in "-–")
            or ended
            or in_list
            or not is_full
            or above.text[-1] == ";"
        )
    if runs_on:
        return False
    if (
        above.face.bold and line.text[0] == "(" and line.text[-1] == ")"
    ):  # such as "(in millions)" under a title
        return True
    if (
        above.face.bold != line.face.bold
        and (line.face.bold or not is_full or number - start == 1)
        and (ended or not is_full)
    ):
        return True
    if not is_full:
        centred = (
            abs(above.left + above.right - line.left - line.right) < em
            and abs(above.left - line.left) > em / 2
        )
        return ended or not (centred and above.face.bold and above.right - above.left > 1.5 * _LONG_LINE * em)
    shift = line.left - above.left
    if number - start > 1:
        return abs(shift) > measures.indent * em and (ended or bool(markers[start]))
    return ended and shift > measures.indent * em and not markers[start]


def _draft(lines: list[Piece], marker: str, joiner: Joiner, measures: Measures) -> Draft:
    first = lines[0]
    block = Block(spans=joiner.join(lines))
    if marker and not (is_number(marker) and first.legacy):  # a label has no font to be converted by
        block.kind = "item"
        block.label = marker if is_number(marker) else ""
        block.spans = _without_start(block.spans, len(marker))
    bold = all(line.face.bold for line in lines)
    return Draft(block, first.size, bold, len(lines), first.left, first.y)


def _without_start(spans: list[Span], count: int) -> list[Span]:
    for number, span in enumerate(spans):
        if rest := span.text[count:].lstrip(" "):
            return [Span(rest, span.font), *spans[number + 1 :]]
        count = max(0, count - len(span.text))
    return spans


def _code(lines: list[Piece]) -> Draft:
    margin = min(line.left for line in lines)
    text = "\n".join(
        " " * min(80, round((line.left - margin) / (0.6 * line.size))) + line.text for line in lines
    )
    return Draft(Block("code", [Span(text, lines[0].face.name)]))
