"""What a Word document's styles and numbering say about a paragraph or a run."""

import re
from typing import NamedTuple

from stages.common.document import LOWERED, RAISED
from stages.common.rulebook import Rules
from stages.convert.office.common.content import RAISED_HALF_POINTS, tick
from stages.convert.office.common.drawing import Theme
from stages.convert.office.common.markup import NOTHING, Element, child, children, integer, local
from stages.convert.office.common.numbering import Counters, spell

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VAL = f"{W}val"
OFF = ("0", "false", "off")

Format = dict[str, str]  # the few properties that matter here; a later one overrides with `|`

_FONT_SLOTS = {"ascii": "asciiTheme", "hAnsi": "hAnsiTheme", "eastAsia": "eastAsiaTheme", "cs": "cstheme"}
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_NUMBER_STYLES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    "bengaliNumbers": "১",
    "hindiNumbers": "१",
    "thaiNumbers": "๑",
}


class Styles:
    def __init__(self, root: Element, theme: Theme) -> None:
        self._theme = theme
        self._elements = {style.get(f"{W}styleId", ""): style for style in children(root, "style")}
        self._formats: dict[str, Format] = {}
        self.defaults = self.run_format(child(root, "docDefaults", "rPrDefault", "rPr"))
        self.normal = next(
            (
                key
                for key, style in self._elements.items()
                if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default", "0") not in OFF
            ),
            "",
        )

    def __getitem__(self, key: str) -> Format:
        """A style's format, with all that it inherits, and its "name" in lower case."""
        if key not in self._formats:
            chain: dict[str, Element] = {}
            current = key
            while current in self._elements and current not in chain:
                chain[current] = self._elements[current]
                current = child(chain[current], "basedOn").get(VAL, "")
            merged: Format = {}
            for style in reversed(chain.values()):
                merged |= self.run_format(child(style, "rPr")) | paragraph_format(child(style, "pPr"))
                merged |= _named(child(style, "name").get(VAL, ""))
            self._formats[key] = merged or _named(key)
        return self._formats[key]

    def run_format(self, properties: Element) -> Format:
        found: Format = {}
        for item in properties:
            name = local(item.tag)
            if name == "rFonts":
                for slot, themed in _FONT_SLOTS.items():
                    if font := self._theme_font(item.get(W + themed)) or item.get(W + slot):
                        found[slot] = font
            elif name in ("b", "rStyle", "strike", "dstrike", "vertAlign", "position"):
                found[name] = item.get(VAL, "1")
            elif name in ("cs", "rtl"):
                found["complex"] = item.get(VAL, "1")
        return found

    def _theme_font(self, name: str | None) -> str:
        if not name or not name.endswith(("Ascii", "HAnsi")):
            return ""
        return self._theme.major if name.startswith("major") else self._theme.minor


def effects(format: Format) -> tuple[bool, int]:
    """Whether a run is struck out, and how it is shifted."""
    struck = format.get("strike", "0") not in OFF or format.get("dstrike", "0") not in OFF
    if "position" in format and integer(format["position"]) >= RAISED_HALF_POINTS:
        return struck, RAISED
    return struck, _SHIFTS.get(format.get("vertAlign", ""), 0)


def _named(name: str) -> Format:
    heading = re.fullmatch(r"heading ?([1-9])", name.lower())
    return {"name": name.lower()} | ({"outlineLvl": str(int(heading[1]) - 1)} if heading else {})


def paragraph_format(properties: Element) -> Format:
    found: Format = {}
    for item in properties:
        name = local(item.tag)
        if name in ("pStyle", "outlineLvl", "pageBreakBefore", "numId", "ilvl"):
            found[name] = item.get(VAL, "1")
        elif name == "numPr":
            found |= paragraph_format(item)
    return found


class _Level(NamedTuple):
    style: str
    text: str  # such as "%1.%2."
    start: int
    is_legal: bool  # it shows the levels above it in digits: "Section 2.01" under "Article II"
    restarted_by: int  # an item of one of the first so many levels restarts this one
    font: str


class Lists:
    """Numbers the items of a document's lists as they come."""

    def __init__(self, root: Element, styles: Styles, rules: Rules) -> None:
        self._rules = rules
        abstract = {item.get(f"{W}abstractNumId", ""): item for item in children(root, "abstractNum")}
        lists = {item.get(f"{W}numId", ""): item for item in children(root, "num")}
        self._levels: dict[str, dict[int, _Level]] = {}
        self._counters: dict[str, Counters] = {}
        self._restarts: dict[str, set[int]] = {}
        shared: dict[str, Counters] = {}  # lists with the same definition share their numbering
        for key, element in lists.items():
            definition = child(element, "abstractNumId").get(VAL, "")
            if linked := child(abstract.get(definition, NOTHING), "numStyleLink").get(VAL):
                origin = lists.get(styles[linked].get("numId", ""), element)
                definition = child(origin, "abstractNumId").get(VAL, "")
            self._counters[key] = shared.setdefault(definition, Counters())
            self._levels[key] = _levels(abstract.get(definition, NOTHING))
            for override in children(element, "lvlOverride"):
                self._override(key, override)

    def _override(self, key: str, override: Element) -> None:
        levels, index = self._levels[key], integer(override.get(f"{W}ilvl"))
        levels |= _levels(override)
        if (start := child(override, "startOverride").get(VAL)) and index in levels:
            levels[index] = levels[index]._replace(start=integer(start))
            self._restarts.setdefault(key, set()).add(index)

    def next_label(self, key: str, index: int) -> str | None:
        """The next item's number; "" or a tick for a bullet, and None where the paragraph is no item."""
        levels = self._levels.get(key, {})
        if index not in levels:
            return None
        level, counters = levels[index], self._counters[key]
        if index in self._restarts.get(key, ()):
            self._restarts[key].remove(index)
            counters.restart(index)
        running_on = [place for place, lower in levels.items() if lower.restarted_by <= index]
        counters.advance(index, level.start, running_on)
        if level.style == "bullet":
            return tick(level.text, level.font, self._rules)

        def number(slot: re.Match[str]) -> str:
            place = int(slot[1]) - 1
            upper = levels.get(place, level)
            count = counters.current(place, upper.start)
            style = _NUMBER_STYLES.get(upper.style, "1")
            return "" if upper.style == "none" else spell(count, style, level.is_legal)

        return re.sub(r"%([1-9])", number, level.text).strip() or None


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        integer(level.get(f"{W}ilvl")): _Level(
            child(level, "numFmt").get(VAL, "decimal"),
            child(level, "lvlText").get(VAL, ""),
            integer(child(level, "start").get(VAL)),
            any(mark.get(VAL) not in OFF for mark in children(level, "isLgl")),
            integer(child(level, "lvlRestart").get(VAL), 9),
            child(level, "rPr", "rFonts").get(f"{W}ascii", ""),
        )
        for level in children(definition, "lvl")
    }
