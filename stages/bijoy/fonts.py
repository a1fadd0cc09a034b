"""What a font's name says, and the runs of text that must be converted as one."""

import re
from functools import cache
from itertools import groupby, pairwise

from stages.bijoy.glyphs import converter, from_symbol_font
from stages.bijoy.words import judge
from stages.common.document import Span
from stages.common.rulebook import Rules

BIJOY = "Bijoy"
_ORDINARY_MARKS = frozenset("‘’“”•–—…©®™°±×÷·½¼¾§")
_SIGNS_BEFORE = ("†", "‡", "ˆ", "‰")
_LATIN_END = re.compile("[A-Za-z][a-z]")
_LATIN_TAIL = re.compile(r"[a-z]{1,8}(?![^\s.,;:)\"])")


class Fonts:
    """Built from rules/bijoy.yaml."""

    def __init__(self, rules: Rules) -> None:
        fonts = rules["bijoy"]["fonts"]
        patterns = {**fonts["other_layouts"], BIJOY: "|".join(fonts["bijoy"])}
        self._layouts = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
        self._rules = rules

    def layout(self, font: str) -> str:
        """The legacy layout that the font has: BIJOY, the name of another, or "" for none."""
        return next((name for name, pattern in self._layouts.items() if pattern.search(font)), "")

    def runs(self, spans: list[Span], layouts: dict[str, str]) -> list[Span]:
        """Join neighbours in the same font, or in any Bijoy font: a span can end inside a cluster."""
        if len(spans) < 2 and not (spans and layouts[spans[0].font]):
            return spans
        spans = [Span(span.text, *span.look) for span in spans if span.text]
        for span in spans:
            if layouts[span.font] == BIJOY:
                span.text = from_symbol_font(span.text)
        for left, right in pairwise(spans):
            if layouts[left.font] == BIJOY and not layouts[right.font]:
                self._mend_after(left, right)
            elif layouts[right.font] == BIJOY and not layouts[left.font]:
                self._mend_before(left, right)
        groups = groupby(
            (span for span in spans if span.text),
            lambda span: (layouts[span.font] or span.font, span.struck, span.shift),
        )
        runs = [list(group) for _, group in groups]
        return [Span("".join([span.text for span in run]), *run[0].look) for run in runs]

    def _mend_after(self, bijoy: Span, other: Span) -> None:
        """Word processors give a space, a soft hyphen or a rare slot to another font, even in mid-word."""
        slots = converter(self._rules).word_slots
        rare = all(
            char in slots and not char.isascii() and char not in _ORDINARY_MARKS for char in other.text
        )
        if other.text.isspace() or (rare and bijoy.text[-1:] in slots):
            other.font = bijoy.font

    def _mend_before(self, other: Span, bijoy: Span) -> None:
        """Mend a font change that the typist made one character too late, or a few too early."""
        if other.text.endswith(_SIGNS_BEFORE):
            other.text, bijoy.text = other.text[:-1], other.text[-1] + bijoy.text
        elif _LATIN_END.fullmatch(other.text[-2:]) and (tail := _LATIN_TAIL.match(bijoy.text)):
            word = other.text.rpartition(" ")[2] + tail[0]
            if judge(self._rules).looks_english(word):
                other.text, bijoy.text = other.text + tail[0], bijoy.text[tail.end() :]


@cache
def font_rules(rules: Rules) -> Fonts:
    return Fonts(rules)
