"""XML of any vocabulary: records become items, and elements that mix text and tags become paragraphs."""

import re
from collections import Counter
from html.entities import html5

from lxml import etree

from stages.convert.reading import Reading
from stages.convert.text.outline import Outline

Element = etree._Element
_SHORT_VALUE = 60
_PREDEFINED = ("amp;", "lt;", "gt;", "quot;", "apos;")


def parse(text: str) -> Element | None:
    """The root, or None if the text is not well formed. Nothing outside the text is ever loaded."""
    text = re.sub(r"^\s*<\?xml\s[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    text = re.sub(r"&(\w{2,30};)", _without_html_entity, text)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return None


def read(text: str, reading: Reading) -> bool:
    root = parse(text)
    if root is None:
        return False
    outline = Outline(reading)
    pending: list[tuple[Element, str, int, bool]] = [(root, _name(root.tag), 0, True)]
    while pending:
        element, path, level, is_record = pending.pop()
        line: int = element.sourceline  # type: ignore[assignment]
        children = [child for child in element if isinstance(child.tag, str)]
        is_leaf = not children or any(
            (part or "").strip() for part in (element.text, *(c.tail for c in element))
        )
        if is_record:
            outline.close()
        if is_leaf and (content := _text(element)):
            outline.add(path, content, line, level)
        elif is_record:
            outline.add(path, "", line, level)
        prefix = "" if is_record else f"{path}."[-120:]
        for attribute, value in element.attrib.items():
            if "XMLSchema-instance" not in str(attribute) and value.strip():
                outline.add(prefix + _name(attribute), str(value), line, level)
        if not is_leaf:
            # What repeats is a record of its own. What does not is a field of this one.
            repeats = Counter(child.tag for child in children)
            for child in reversed(children):
                if repeats[child.tag] > 1 and not _is_short_value(child):
                    pending.append((child, _name(child.tag), level + 1, True))
                else:
                    pending.append((child, prefix + _name(child.tag), level, False))
    outline.close()
    return True


def _is_short_value(element: Element) -> bool:
    return not (len(element) or element.attrib or len(element.text or "") > _SHORT_VALUE)


def _text(element: Element) -> str:
    for inner in element.iterdescendants():
        if inner.tail is None and inner.getnext() is not None:
            inner.tail = " "  # or the words of neighbouring elements would run together
    return " ".join(str(element.xpath("string()") if len(element) else element.text or "").split())


def _name(tag: str | bytes) -> str:
    return str(tag).rpartition("}")[2]


def _without_html_entity(entity: re.Match[str]) -> str:
    """XML does not define `&nbsp;` and its like, but much of it is written as if it did."""
    if entity[1] in _PREDEFINED or entity[1] not in html5:
        return entity[0]
    return html5[entity[1]].replace("&", "&amp;").replace("<", "&lt;")
