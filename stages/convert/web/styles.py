"""Which font each element of a page asks for, by `face`, style sheets in the page, or its own `style`."""

import re
from collections.abc import Iterator

from cssselect import HTMLTranslator, SelectorError, parse
from lxml import etree

from stages.convert.web.page import Element

_FAMILY = re.compile(r"(?<![\w-])font-family\s*:([^;]*)", re.IGNORECASE)
_SHORTHAND = re.compile(
    r"(?<![\w-])font\s*:[^;]{0,80}?[\d.](?:px|pt|r?em|%)(?:\s*/\s*\S+)?\s([^;]*)", re.IGNORECASE
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)


def fonts_of(root: Element) -> dict[Element, str]:
    """The font of every element that names or inherits one."""
    fonts = _declared_fonts(root)
    for parent in root.iter():
        if font := fonts.get(parent):
            fonts.update({child: font for child in parent if not fonts.get(child)})
    return fonts


def _declared_fonts(root: Element) -> dict[Element, str]:
    fonts = {element: _first(element.get("face", "")) for element in root.iter("font")}
    for _, path, font in sorted(_font_rules(root), key=lambda rule: rule[0]):
        try:
            matches = root.xpath(path)
        except etree.XPathError:
            continue
        fonts.update(dict.fromkeys(matches, font))  # type: ignore[arg-type]
    for element in root.iterfind(".//*[@style]"):
        if font := _font_in(element.get("style", "")):
            fonts[element] = font
    return fonts


def _font_rules(root: Element) -> Iterator[tuple[tuple[int, int, int], str, str]]:
    """(specificity, XPath, font) for each CSS selector that sets a font, in the order of the page."""
    for sheet in root.iter("style"):
        for rule in _COMMENT.sub("", sheet.text or "").split("}"):
            head, _, declarations = rule.rpartition("{")
            font = _font_in(declarations)
            if not font:
                continue
            try:
                for selector in parse(re.split("[{;]", head)[-1]):
                    if not selector.pseudo_element:
                        yield selector.specificity(), HTMLTranslator().selector_to_xpath(selector), font
            except (SelectorError, RecursionError):  # "@font-face", or a selector newer than the library
                continue


def _font_in(declarations: str) -> str:
    found = _FAMILY.findall(declarations) or _SHORTHAND.findall(declarations)
    return _first(found[-1]) if found else ""


def _first(families: str) -> str:
    font = families.partition(",")[0].partition("!")[0].strip(" \t\n\"'")
    return "" if font in ("inherit", "unset") else font
