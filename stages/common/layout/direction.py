"""Text that runs from right to left. Its pages are mirrored, so that layout reads them like any other."""

import re
import unicodedata

from stages.common.layout.model import Box, Piece

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_OTHER_LETTER = f"[^\\W\\d_{_LETTERS}]"
_BACKWARDS = re.compile(f"[{_LETTERS}](?:(?:(?!{_OTHER_LETTER}).)*[{_LETTERS}])?")
_FORWARDS = re.compile(f"\\d*{_OTHER_LETTER}(?:[^{_LETTERS}]*[^\\W_{_LETTERS}])?|\\d+(?:[.,:/٫٬-]\\d+)*")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
_TURNED_BRACKETS = re.compile(r"(?<!\S)\)([^\s()][^()]*)\(")


def is_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def in_reading_order(seen: str, right_to_left: bool) -> str:
    """Logical order from visual order: `seen` has the characters as they appear from the left."""
    if not RIGHT_TO_LEFT.search(seen):
        return seen.lstrip(" ") if right_to_left else seen
    seen = seen.lstrip(" ")
    if right_to_left or is_right_to_left(seen):
        text = _TURNED_BRACKETS.sub(r"(\1)", _FORWARDS.sub(_reversed, seen)[::-1])
    else:
        text = _BACKWARDS.sub(_reversed, seen)
    return _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)


def _reversed(match: re.Match[str]) -> str:
    return match[0][::-1]


def mirror(runs: list[Piece]) -> None:
    for run in runs:
        run.left, run.right = -run.right, -run.left


def mirrored(boxes: list[Box]) -> list[Box]:
    return [Box(-box.right, box.top, -box.left, box.bottom) for box in boxes]
