"""What the styles of an OpenDocument file say about text: its font, its role, and its lists' numbers."""

import re
from typing import NamedTuple

from stages.common.document import LOWERED, RAISED, Look
from stages.common.rulebook import Rules
from stages.convert.office.common.content import tick
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    attribute,
    attributes,
    child,
    descendants,
    integer,
    local,
)
from stages.convert.office.common.numbering import Counters, spell

Format = dict[str, str]

_REFERENCES = ("parent-style-name", "list-style-name", "master-page-name")
_PROPERTIES = ("font-weight", "break-before", "break-after", "text-line-through-style", "text-position")
_POSITION = re.compile(r"(super|sub|-?\d{1,3})[\d.%]*(?: +(\d{1,3}))?")  # how high, and how large, in percent
_LEAST_SHIFT = 20  # percent; text of full size that is moved by less is only being aligned


class TextLook(NamedTuple):
    """What text inherits from the elements around it."""

    font: str = ""
    bold: bool = False
    struck: bool = False
    shift: int = 0

    @property
    def for_span(self) -> Look:
        return Look(self.font, self.struck, self.shift)


class Styles:
    def __init__(self) -> None:
        self._faces: dict[str, str] = {}
        self._own: dict[tuple[str, str], Format] = {}
        self._resolved: dict[tuple[str, str], Format] = {}
        self._lists: dict[str, Element] = {}
        self.outline = NOTHING  # the list style that numbers headings

    def load(self, element: Element) -> None:
        """Take in the declarations below `element`. They replace earlier ones of the same names."""
        self._resolved.clear()
        for item in descendants(
            element, "font-face", "style", "default-style", "list-style", "outline-style"
        ):
            kind, settings = local(item.tag), attributes(item)
            name = settings.get("name", "")
            if kind == "font-face":
                self._faces[name] = _family(settings.get("font-family", name))
            elif kind == "list-style":
                self._lists[name] = item
            elif kind == "outline-style":
                self.outline = item
            else:
                self._own[settings.get("family", ""), name] = self._format(item, settings)

    def _format(self, style: Element, settings: Format) -> Format:
        properties = {key: value for group in style for key, value in attributes(group).items()}
        found = {key: properties[key] for key in _PROPERTIES if key in properties}
        if line := properties.get("text-line-through-type"):  # single or double; either may say "none"
            found["text-line-through-style"] = (
                found.get("text-line-through-style", line) if line != "none" else line
            )
        if face := properties.get("font-name"):
            found["font"] = self._faces.get(face, face)
        elif family := properties.get("font-family"):
            found["font"] = _family(family)
        if settings.get("master-page-name"):
            found["break-before"] = "page"
        if next(style.iterancestors("{*}styles"), None) is not None:  # a named style, not an automatic one
            found["name"] = settings.get("display-name", settings.get("name", "")).lower()
        return found | {key: settings[key] for key in _REFERENCES if key in settings}

    def get(self, family: str, name: str) -> Format:
        """A style's format, with all that it inherits from its parents."""
        if (family, name) not in self._resolved:
            merged: Format = {}
            seen, current = {""}, name
            while current not in seen and (family, current) in self._own:
                seen.add(current)
                merged = self._own[family, current] | merged
                current = self._own[family, current].get("parent-style-name", "")
            self._resolved[family, name] = merged
        return self._resolved[family, name]

    def look(self, family: str, name: str, outer: TextLook) -> TextLook:
        found = self.get(family, name)
        weight, line, position = map(found.get, ("font-weight", "text-line-through-style", "text-position"))
        return TextLook(
            found.get("font", outer.font),
            weight in ("bold", "700") if weight else outer.bold,
            line != "none" if line else outer.struck,
            _shift(position) if position else outer.shift,
        )

    def default(self, *families: str) -> TextLook:
        fonts = (self._own.get((family, ""), {}).get("font") for family in families)
        return TextLook(next(filter(None, fonts), ""))

    def list_style(self, name: str) -> Element:
        return self._lists.get(name, NOTHING)


def next_label(style: Element, level: int, counters: Counters, rules: Rules, start: str = "") -> str | None:
    """The next item's number; "" or a tick for a bullet, and None where the style shows neither."""
    levels = {integer(attribute(item, "level"), 1) - 1: item for item in style}
    own = attributes(levels.get(level, NOTHING))
    if start:
        counters.restart(level)
    counters.advance(level, integer(start or own.get("start-value"), 1))
    if "num-format" not in own:
        font = attributes(child(levels.get(level, NOTHING), "text-properties"))
        return tick(
            own.get("bullet-char", ""), _family(font.get("font-family") or font.get("font-name", "")), rules
        )
    if not own["num-format"]:
        return None
    # LibreOffice before 7.6 drops the mark of legal numbering from Word's "Section 2.01"; its zero remains.
    is_legal = own.get("is-legal") == "true" or own["num-format"].startswith("01")

    def number(place: int) -> str:
        settings = attributes(levels.get(place, NOTHING))
        shape = settings.get("num-format", "").partition(",")[0]  # of "01, 02, 03, ..."
        return shape and spell(
            counters.current(place, integer(settings.get("start-value"), 1)), shape, is_legal
        )

    if pattern := own.get("num-list-format"):  # such as "%1%(%2%)"
        return re.sub(r"%(\d\d?)%", lambda slot: number(int(slot[1]) - 1), pattern).strip()
    shown = range(max(level + 1 - integer(own.get("display-levels"), 1), 0), level + 1)
    return (
        own.get("num-prefix", "") + ".".join(filter(None, map(number, shown))) + own.get("num-suffix", "")
    ).strip()


def _shift(position: str) -> int:
    found = _POSITION.match(position)
    if not found:
        return 0
    height = {"super": 100, "sub": -100}.get(found[1]) or int(found[1])
    if not height or (abs(height) < _LEAST_SHIFT and int(found[2] or 100) >= 100):
        return 0
    return RAISED if height > 0 else LOWERED


def _family(names: str) -> str:
    """The first of a list of fonts."""
    return names.replace(";", ",").partition(",")[0].strip("'\" ")
