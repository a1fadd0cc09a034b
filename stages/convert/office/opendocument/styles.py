"""What the styles of an OpenDocument file say about text: its font, its role, and its lists' numbers."""

from typing import NamedTuple

from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    attribute,
    attributes,
    descendants,
    integer,
    local,
)
from stages.convert.office.common.numbering import Counters, spell

Format = dict[str, str]

_REFERENCES = ("parent-style-name", "list-style-name", "master-page-name")
_PROPERTIES = ("font-weight", "break-before", "break-after")


class Look(NamedTuple):
    """What text inherits from the elements around it."""

    font: str = ""
    bold: bool = False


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

    def look(self, family: str, name: str, outer: Look) -> Look:
        found = self.get(family, name)
        weight = found.get("font-weight")
        return Look(found.get("font", outer.font), weight in ("bold", "700") if weight else outer.bold)

    def default(self, *families: str) -> Look:
        fonts = (self._own.get((family, ""), {}).get("font") for family in families)
        return Look(next(filter(None, fonts), ""))

    def list_style(self, name: str) -> Element:
        return self._lists.get(name, NOTHING)


def next_label(style: Element, level: int, counters: Counters, start: str = "") -> str | None:
    """The next item's number; "" for a bullet, and None where the style shows neither."""
    levels = {integer(attribute(item, "level"), 1) - 1: item for item in style}
    own = attributes(levels.get(level, NOTHING))
    if start:
        counters.restart(level)
    counters.advance(level, integer(start or own.get("start-value"), 1))
    if not own.get("num-format"):
        return None if "num-format" in own else ""
    numbers = []
    for upper in range(max(level + 1 - integer(own.get("display-levels"), 1), 0), level + 1):
        settings = attributes(levels.get(upper, NOTHING))
        if shape := settings.get("num-format"):
            numbers.append(spell(counters.current(upper, integer(settings.get("start-value"), 1)), shape))
    return (own.get("num-prefix", "") + ".".join(numbers) + own.get("num-suffix", "")).strip()


def _family(names: str) -> str:
    """The first of a list of fonts."""
    return names.replace(";", ",").partition(",")[0].strip("'\" ")
