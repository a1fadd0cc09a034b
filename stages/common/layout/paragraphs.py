"""Join the lines of a flow into paragraphs, list items and code."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from stages.common.document import Block, Span
from stages.common.layout.cells import is_bullet, is_number
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import first_word_width, join, merged, raw, sliced
from stages.common.layout.model import Draft, Line, Measures, Piece
from stages.common.layout.numbering import is_clause, number_of

SENTENCE_ENDS = tuple('.!?:。।؟”"')
_ASSUMED_SPACING = 1.38  # ems from line to line, where too few lines show it
_WIDEST_SPACING = 2.6
_LONG_LINE = 12  # ems; a shorter line ends where its writer ended it


def paragraphs_of(lines: list[Line], has_code: bool, joiner: Joiner, measures: Measures) -> Iterator[Draft]:
    """`has_code` says that a monospaced font stands out on this page, rather than being its usual one."""
    whole = [join(line, measures) for line in lines]
    text = _Text(whole, lines, measures)
    start = end = 0
    for is_monospaced, group in groupby(whole, lambda line: has_code and line.face.monospaced):
        first, end = end, end + len(list(group))
        # One monospaced line in mid-sentence is a long identifier, not a code block.
        if is_monospaced and (end - first > 1 or first == 0 or whole[first - 1].text.endswith(SENTENCE_ENDS)):
            yield from text.drafts(start, first, joiner)
            yield _code(whole[first:end])
            start = end
    yield from text.drafts(start, end, joiner)


class _Text:
    """Lines one under another, with the bullet or number that each starts with."""

    def __init__(self, lines: list[Piece], parts: list[Line], measures: Measures) -> None:
        self._lines, self._parts, self._measures = lines, parts, measures
        self._markers = [_marker(line, its[0], measures) for line, its in zip(lines, parts, strict=True)]
        self._clauses = [is_clause(number_of(line.text, measures)) for line in lines]
        self._margin = max((line.right for line in lines), default=0.0)
        self._widest_step = _usual_spacing(lines, self._margin) * measures.paragraph_gap

    def drafts(self, start: int, end: int, joiner: Joiner) -> Iterator[Draft]:
        for number in range(start + 1, end + 1):
            if number == end or self._breaks(start, number):
                draft = _draft(self._lines[start:number], self._markers[start], joiner, self._measures)
                draft.title_end = 0 if self._markers[start] else _run_in_title(self._parts[start])
                yield draft
                start = number

    def _breaks(self, start: int, number: int) -> bool:
        """Whether line `number` ends the paragraph that began at line `start`."""
        above, line, marker = self._lines[number - 1], self._lines[number], self._markers[number]
        em = above.size
        ended = above.text.endswith(SENTENCE_ENDS) or (above.legacy and above.text.endswith("|"))
        runs_on = not ended and line.text[0].islower() and not line.legacy
        if abs(line.size - em) > (0.3 if runs_on and not above.face.bold else 0.09) * max(em, line.size):
            return True
        if line.y - above.y > em * (_WIDEST_SPACING if runs_on and not marker else self._widest_step):
            return True
        room = self._margin - above.right
        is_full = room < first_word_width(line) + 2 * em and above.right - above.left > _LONG_LINE * em
        is_item, is_second = bool(self._markers[start]) or self._clauses[start], number - start == 1
        if self._clauses[number] and (ended or not is_full):
            return True
        if marker:  # a number or a dash can also come to the start of a line by chance
            is_sure = not is_number(marker) and marker not in "-–"
            is_next_item = is_item and line.left < self._lines[start].left + em
            return is_sure or is_next_item or ended or not is_full or above.text[-1] == ";"
        if runs_on:  # unless a short line is followed by one with another indent
            return (
                room > 2 * (above.right - above.left) + _LONG_LINE * em
                and abs(line.left - above.left) > 2 * em
            )
        if above.text[-1] == "-" and above.text[-2:-1].isalpha() and above.face == line.face:
            return False  # a word divided in a title
        if not is_full:
            return ended or not _are_one_title(above, line)
        if above.face.bold != line.face.bold and (ended if line.face.bold else is_second):
            return True
        if above.face.bold and line.text[0] == "(" and line.text[-1] == ")":  # "(in millions)"
            return True
        shift = (line.left - above.left) / em
        if is_second:  # a paragraph's first line may be indented, and an item's later lines are
            return ended and shift > self._measures.indent and not is_item
        return abs(shift) > self._measures.indent and (ended or is_item)


def _are_one_title(above: Piece, line: Piece) -> bool:
    """Both are bold and centred, and the first is long."""
    em = above.size
    centred = abs(above.left + above.right - line.left - line.right) < em < 2 * abs(above.left - line.left)
    is_long = above.right - above.left > 1.5 * _LONG_LINE * em
    return centred and is_long and above.face.bold and line.face.bold and line.text[0] != "("


def _run_in_title(line: Line) -> int:
    """The length of a bold title that one em of space parts from its text, as TeX sets a minor heading."""
    if len(line) != 2:
        return 0
    title, text = line
    is_set_off = title.face.bold and not text.face.bold and text.left - title.right < 1.3 * title.size
    is_name = title.text[0].isupper() and title.text[-1] not in ".:" and not title.text[-1].isdigit()
    return (
        len(title.text) if is_set_off and is_name and text.right - text.left > _LONG_LINE * text.size else 0
    )


def _usual_spacing(lines: list[Piece], margin: float) -> float:
    """The distance in ems from a line to the next in the same paragraph."""
    steps = sorted(
        (below.y - above.y) / above.size
        for above, below in pairwise(lines)
        if margin - above.right < 6 * above.size and not above.text.endswith(SENTENCE_ENDS)
    )
    return min(max(steps[len(steps) // 2], 1.1), _WIDEST_SPACING) if len(steps) > 1 else _ASSUMED_SPACING


def _marker(line: Piece, first: Piece, measures: Measures) -> str:
    """The bullet or number that starts a line, or ""."""
    word, _, rest = line.text.partition(" ")
    if rest and (is_bullet(word, first, measures) or is_number(word)):
        return word
    return word[0] if word[0] in "•●▪■◦" and len(word) > 1 and not line.legacy else ""


def _draft(lines: list[Piece], marker: str, joiner: Joiner, measures: Measures) -> Draft:
    first = lines[0]
    block = Block(spans=joiner.join(lines))
    # As a label, a number would lose its Bijoy font, or the line through it.
    if marker and not (is_number(marker) and (first.legacy or first.spans[0].struck)):
        block.kind = "item"
        block.label = marker if is_number(marker) else ""
        if marker not in measures.boxes:
            text = raw(block.spans)
            block.spans = sliced(block.spans, len(text) - len(text[len(marker) :].lstrip(" "))) or block.spans
    bold = all(line.face.bold for line in lines)
    return Draft(block, first.size, bold, len(lines), first.left, first.y, first.face.italic)


def _code(lines: list[Piece]) -> Draft:
    margin = min(line.left for line in lines)
    spans: list[Span] = []
    for line in lines:
        indent = " " * min(80, round((line.left - margin) / (0.6 * line.size)))
        spans += [Span(f"\n{indent}" if spans else indent, line.face.name), *line.spans]
    return Draft(Block("code", merged(spans)))
