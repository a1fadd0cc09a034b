"""How each element's text looks, by its tag, its classes, the page's style sheets and its own `style`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from cssselect import HTMLTranslator, SelectorError, parse
from lxml import etree

from stages.common.document import LOWERED, RAISED, Look
from stages.common.rulebook import Rules
from stages.convert.web.page import BLOCKS, Element

Looks = dict[Element, Look]
Declared = dict[str, Any]  # some of a Look's fields

_TAGS: dict[str, Declared] = {
    **{tag: {"struck": True} for tag in ("s", "strike", "del")},
    "sup": {"shift": RAISED},
    "sub": {"shift": LOWERED},
}
_DECORATION = re.compile(r"(?<![\w-])text-decoration(?:-line)?\s*:([^;]*)")
_ALIGNMENT = re.compile(r"vertical-align\s*:\s*(super|sub)")
_MOVED_UP = re.compile(r"(?<![\w-])top\s*:\s*-0*\.?0*[1-9]")
_FAMILY = re.compile(r"(?<![\w-])font-family\s*:([^;]*)", re.IGNORECASE)
_SHORTHAND = re.compile(
    r"(?<![\w-])font\s*:[^;]{0,80}?[\d.](?:px|pt|r?em|%)(?:\s*/\s*\S+)?\s([^;]*)", re.IGNORECASE
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)


def looks_of(root: Element, rules: Rules, linked: Sequence[str] = ()) -> Looks:
    """The look of every element that has or inherits one. `linked` are style sheets outside the page."""
    declared = _declared(root, rules, [*linked, *(sheet.text or "" for sheet in root.iter("style"))])
    looks: Looks = {}
    plain = Look()
    for element in root.iter() if declared else ():
        outer, own = looks.get(element.getparent(), plain), declared.get(element)  # type: ignore[arg-type]
        if own:  # a line through the parent cannot be taken back, and a block or a cell cannot be raised
            shift = outer.shift if element.tag in BLOCKS else own.get("shift", outer.shift)
            looks[element] = Look(
                own.get("font") or outer.font, outer.struck or own.get("struck", False), shift
            )
        elif outer is not plain:
            looks[element] = outer
    return looks


def _declared(root: Element, rules: Rules, sheets: list[str]) -> dict[Element, Declared]:
    declared = {element: _TAGS[str(element.tag)] for element in root.iter(*_TAGS)}
    declared |= {element: {"font": _first(element.get("face", ""))} for element in root.iter("font")}

    def add(elements: Any, more: Declared) -> None:
        for element in elements if more else ():
            declared[element] = declared.get(element, {}) | more

    struck = set(rules["formats"]["web"]["struck_classes"])
    classed = root.iterfind(".//*[@class]")
    add((each for each in classed if struck.intersection(each.get("class", "").split())), {"struck": True})
    for _, path, more in sorted(
        (rule for sheet in sheets for rule in _rules(sheet)), key=lambda rule: rule[0]
    ):
        with suppress(etree.XPathError):
            add(root.xpath(path), more)
    for element in root.iterfind(".//*[@style]"):
        add([element], _declared_in(element.get("style", "")))
    return declared


@lru_cache(maxsize=8)  # the pages of a book share theirs
def _rules(sheet: str) -> list[tuple[tuple[int, int, int], str, Declared]]:
    """(specificity, XPath, what it sets) for each CSS selector that changes a look, in the sheet's order."""
    found = []
    for rule in _COMMENT.sub("", sheet).split("}"):
        head, _, declarations = rule.rpartition("{")
        if declared := _declared_in(declarations):
            with suppress(
                SelectorError, RecursionError
            ):  # "@font-face", or a selector newer than the library
                for selector in parse(re.split("[{;]", head)[-1]):
                    if not selector.pseudo_element:
                        path = HTMLTranslator().selector_to_xpath(selector)
                        found.append((selector.specificity(), path, declared))
    return found


@lru_cache(maxsize=4096)
def _declared_in(declarations: str) -> Declared:
    declared: Declared = {"font": font} if (font := _font_in(declarations)) else {}
    style = declarations.lower()
    if decorations := _DECORATION.findall(style):
        declared["struck"] = "line-through" in decorations[-1]
    if alignment := _ALIGNMENT.search(style):
        declared["shift"] = RAISED if alignment[1] == "super" else LOWERED
    elif "relative" in style and "font-size" in style and _MOVED_UP.search(style):
        declared["shift"] = RAISED  # as the programs that write company filings raise a note's mark
    return declared


def _font_in(declarations: str) -> str:
    found = _FAMILY.findall(declarations) or _SHORTHAND.findall(declarations)
    return _first(found[-1]) if found else ""


def _first(families: str) -> str:
    font = families.partition(",")[0].partition("!")[0].strip(" \t\n\"'")
    return "" if font in ("inherit", "unset") else font
