"""What a font's name says, and the runs of text that must be converted as one."""

import re
from functools import cache

from stages.bijoy.glyphs import converter, from_symbol_font
from stages.document import Span
from stages.rulebook import Rules

BIJOY = "Bijoy"
_ORDINARY_MARKS = frozenset("‘’“”•–—…©®™°±×÷·½¼¾§")


class Fonts:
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
        groups: list[tuple[str, list[str]]] = []
        for index, span in enumerate(spans):
            font, text = span.font, span.text
            before = groups[-1][0] if groups else ""
            after = spans[index + 1] if index + 1 < len(spans) else Span("")
            if layouts[font] == BIJOY:
                text = from_symbol_font(text)
            elif layouts[before] == BIJOY and self._belongs(text, groups[-1][1][-1], layouts[after.font]):
                font = before
            elif layouts[after.font] == BIJOY and text in ("†", "‡", "ˆ", "‰"):
                font = after.font
            if groups and (font == before or layouts[font] == layouts[before] == BIJOY):
                groups[-1][1].append(text)
            else:
                groups.append((font, [text]))
        return [Span("".join(texts), font) for font, texts in groups]

    def _belongs(self, text: str, bijoy_before: str, layout_after: str) -> bool:
        """Word processors give a space, a soft hyphen or a rare slot to another font, even in mid-word."""
        if not text.strip():
            return layout_after == BIJOY
        slots = converter(self._rules).word_slots
        if not all(char in slots and not char.isascii() for char in text):
            return False
        return bijoy_before[-1:] in slots and _ORDINARY_MARKS.isdisjoint(text)


@cache
def font_rules(rules: Rules) -> Fonts:
    return Fonts(rules)
