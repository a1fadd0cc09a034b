"""XML of any vocabulary: records become items, and elements that mix text and tags become paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape, unescape
from html.entities import html5

from lxml import etree

from stages.common.document import Block, Span
from stages.convert.reading import Reading
from stages.convert.text.outline import Outline

Element = etree._Element
_SHORT_VALUE = 60
_SLIP = re.compile(
    r"(?P<verbatim><!\[CDATA\[.*?(?:\]\]>|\Z))|&(?P<entity>[\w.-]{1,40};)|&(?!#)|[\x00-\x08\x0b-\x1f]",
    re.DOTALL,
)
_MARKUP = re.compile(r"<!\[CDATA\[|\]\]>|<[?/]?[A-Za-z_][^<>]*+>")


def parse(text: str) -> Element | None:
    """The root, or None if the text is not well formed. Nothing outside the text is ever loaded."""
    text = re.sub(r"^\s*<\?xml\s[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    text = _SLIP.sub(_mended, text)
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
        if text.lstrip().startswith("<?xml"):
            _read_broken(text, reading)
        return bool(reading.blocks)
    if _name(root.tag) == "svg":
        reading.blocks += [Block(spans=[Span(label)], line=line) for label, line in labels(root)]
    else:
        _read_records(root, Outline(reading))
    return True


def _read_broken(text: str, reading: Reading) -> None:
    bare = _MARKUP.sub(lambda markup: " " + "\n" * markup[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if words := unescape(line).split():
            reading.blocks.append(Block(spans=[Span(" ".join(words))], line=number))


def labels(drawing: Element) -> Iterator[tuple[str, int]]:
    """The texts of an SVG picture, with their lines. The rest is geometry."""
    for label in drawing.iter("{*}text", "{*}title", "{*}desc", "{*}foreignObject", "{*}flowPara"):
        if text := _text(label):
            yield text, label.sourceline  # type: ignore[misc]


def _read_records(root: Element, outline: Outline) -> None:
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
            # A repeated child element becomes a record of its own; any other becomes a field of this one.
            repeats = Counter(child.tag for child in children)
            for child in reversed(children):
                if repeats[child.tag] > 1 and not _is_short_value(child):
                    pending.append((child, _name(child.tag), level + 1, True))
                else:
                    pending.append((child, prefix + _name(child.tag), level, False))
    outline.close()


def _is_short_value(element: Element) -> bool:
    return not (len(element) or element.attrib or len(element.text or "") > _SHORT_VALUE)


def _text(element: Element) -> str:
    for inner in element.iterdescendants():
        if inner.tail is None and inner.getnext() is not None:
            inner.tail = " "  # or the words of neighbouring elements would run together
    return " ".join(str(element.xpath("string()") if len(element) else element.text or "").split())


def _name(tag: str | bytes) -> str:
    return str(tag).rpartition("}")[2]


def _mended(slip: re.Match[str]) -> str:
    """Repair XML that was written like HTML, with `&nbsp;` and bare ampersands."""
    if slip["verbatim"]:
        return slip[0]
    if name := slip["entity"]:
        return escape(html5[name]) if name in html5 else slip[0]
    return "&amp;" if slip[0] == "&" else " "
