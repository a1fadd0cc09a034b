"""One text from several readings of the same picture, chosen place by place."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from stages.common.layout.direction import is_right_to_left
from stages.common.layout.model import Box
from stages.ocr.hocr import Sheet, TextLine, Word, confidence_of

Rivals = list[list[Word]]  # what each reading has at one place; it may have nothing
_SAME_LINE = 0.45  # ems between two baselines
_SAME_PLACE = 0.4  # the overlap of two words, as a share of the narrower
_ALONE = 60  # the confidence needed where no other reading saw anything
# Read as English, a Bengali word often passes for a Latin one ("জন" for "Gal"), and with fair confidence.
_LOOKALIKE, _LEAD = 70, 10


class _Placed(NamedTuple):
    y: float
    reading: int
    line: TextLine
    word: Word


def combined(sheets: Sequence[Sheet], choose: Callable[[Rivals], list[Word]]) -> Sheet:
    """The first sheet's lines, and any that only the others found, with the words that `choose` picks."""
    lines = [line if line.sideways else replace(line, words=[]) for line in sheets[0].lines]
    for place in _places(sheets):
        rivals = [[at.word for at in place if at.reading == number] for number in range(len(sheets))]
        chosen = choose([sorted(words, key=lambda word: word.box.left) for words in rivals])
        if chosen:
            _line_for(min(place, key=lambda at: at.reading), lines).words += chosen
    for line in lines:
        if not line.sideways:
            backwards = is_right_to_left("".join(word.text for word in line.words))
            line.words.sort(key=lambda word: word.box.left, reverse=backwards)
    return replace(sheets[0], lines=[line for line in lines if line.words])


def by_vote(rivals: Rivals) -> list[Word]:
    """The wording with the most confidence behind it."""
    wordings: dict[str, Rivals] = {}
    for words in filter(None, rivals):
        wordings.setdefault("".join(word.text for word in words), []).append(words)
    same = max(wordings.values(), key=lambda same: sum(map(confidence_of, same)))
    best = max(same, key=confidence_of)
    if sum(map(bool, rivals)) == 1 and confidence_of(best) < _ALONE:
        return []
    return [replace(word, unconfirmed=len(same) == 1) for word in best]


def by_script(rivals: Rivals) -> list[Word]:
    """Of a reading in another script and one in Latin letters, the words that each was made for."""
    foreign, latin = rivals
    better = [word for word in latin if _beats(word, [w for w in foreign if overlap(w.box, word.box)])]
    return better + [word for word in foreign if not any(overlap(w.box, word.box) for w in better)]


def _beats(latin: Word, others: list[Word]) -> bool:
    if not others:
        return latin.confidence >= _ALONE
    if is_foreign("".join(word.text for word in others)):
        # A stroke at the end of a word is a sure "|" or "I", and must not stand for the whole word.
        is_whole = 2 * _width(latin.box) > max(_width(word.box) for word in others)
        return is_whole and latin.confidence >= max(_LOOKALIKE, confidence_of(others) + _LEAD)
    return latin.confidence >= confidence_of(others) - _LEAD


def is_foreign(text: str) -> bool:
    """Whether most of its letters and digits are not Latin."""
    signs = [character for character in text if character.isalnum()]
    return 2 * sum(sign >= "\u0370" for sign in signs) > len(signs)


def _places(sheets: Sequence[Sheet]) -> Iterator[list[_Placed]]:
    """Words of different readings that overlap. One word of a reading may be two in another."""
    placed = [
        _Placed(line.baseline_at(word.box.left), number, line, word)
        for number, sheet in enumerate(sheets)
        for line in sheet.lines
        for word in line.words
        if not line.sideways
    ]
    placed.sort(key=lambda at: at.y)
    groups = [[number] for number in range(len(placed))]
    for first, one in enumerate(placed):
        for second in range(first + 1, len(placed)):
            other = placed[second]
            if other.y - one.y > _SAME_LINE * one.line.size:
                break
            is_rival = one.reading != other.reading and overlap(one.word.box, other.word.box)
            if is_rival and groups[first] is not groups[second]:
                groups[first].extend(groups[second])
                for member in groups[second]:
                    groups[member] = groups[first]
    return ([placed[member] for member in group] for at, group in enumerate(groups) if group[0] == at)


def overlap(one: Box, other: Box) -> bool:
    """From left to right only."""
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared > _SAME_PLACE * min(_width(one), _width(other))


def _width(box: Box) -> float:
    return box.right - box.left


def _line_for(at: _Placed, lines: list[TextLine]) -> TextLine:
    """The line among `lines` that runs through a word. If there is none, one is put in its place."""
    box = at.word.box
    for line in lines:
        is_level = not line.sideways and abs(line.baseline_at(box.left) - at.y) < _SAME_LINE * at.line.size
        if line.box == at.line.box or (at.reading and is_level and overlap(line.box, at.line.box)):
            return line
    above = [n for n, line in enumerate(lines, 1) if line.baseline < at.y and overlap(line.box, at.line.box)]
    lines.insert(position := max(above, default=0), replace(at.line, words=[]))
    return lines[position]
