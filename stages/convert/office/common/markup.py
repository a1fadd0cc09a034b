"""XML parsing that resolves no entity and opens no link, and small helpers for walking the result."""

import binascii
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import IO, Any, TypeAlias

from lxml import etree

from stages.common.rulebook import Rules
from stages.convert.limits import exceeded
from stages.convert.office.common.errors import damaged

Element: TypeAlias = etree._Element

_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "huge_tree": True,  # pictures in flat files are longer than libxml2's 10 MB for one text
    "remove_comments": True,
    "remove_pis": True,
}
_STRICT_NAMESPACE = re.compile(rb"(?<=[\"'])http://purl\.oclc\.org/ooxml/(\w+)/(?=\w+[\"'])")

NOTHING = etree.Element("nothing")  # stands in for a missing element: no children, no attributes


def parse(data: bytes, *, recover: bool = False) -> Element:
    """The root element. Strict OOXML gets the namespaces of the ordinary kind."""
    if b"purl.oclc.org" in data[:4096]:
        data = _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", data)
    root: Element | None = etree.fromstring(data.lstrip(), etree.XMLParser(recover=recover, **_SAFE))
    return NOTHING if root is None else root


def parse_file(data: bytes, rules: Rules) -> Element:
    """The root of a file that is XML as a whole."""
    if len(data) > rules["office"]["xml_bytes"]:
        raise exceeded("xml_bytes", "The file", rules)
    try:
        return parse(data)
    except etree.XMLSyntaxError as error:
        raise damaged("Its XML is damaged or cut short") from error


def binary(element: Element) -> bytes:
    """The file that an element holds in Base64."""
    try:
        return binascii.a2b_base64(element.text or "")
    except ValueError:
        return b""


def stream(file: IO[bytes], names: Sequence[str]) -> Iterator[Element]:
    """Each element with one of these local names, as soon as it is complete. See `discard`."""
    for _, element in etree.iterparse(file, tag=[f"{{*}}{name}" for name in names], **_SAFE):
        yield element


def discard(element: Element) -> None:
    """Free a streamed element, and the one of its kind before it."""
    element.clear()
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None and parent is not None and previous.tag == element.tag:
        parent.remove(previous)


@lru_cache(maxsize=4096)
def local(tag: object) -> str:
    """A tag without its namespace; "" for an entity reference."""
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def child(element: Element, *names: str) -> Element:
    """The first element along a path of local names, or NOTHING."""
    for name in names:
        element = next(element.iterchildren(f"{{*}}{name}"), NOTHING)
    return element


def children(element: Element, name: str) -> Iterator[Element]:
    return element.iterchildren(f"{{*}}{name}")


def descendants(element: Element, *names: str) -> Iterator[Element]:
    return element.iterdescendants(*[f"{{*}}{name}" for name in names])


def attribute(element: Element, name: str, default: str = "") -> str:
    """An attribute by its local name."""
    for key, value in element.items():
        if local(key) == name:
            return str(value)
    return default


def attributes(element: Element) -> dict[str, str]:
    """All attributes, by their local names."""
    return {local(key): str(value) for key, value in element.items()}


def relationship_id(element: Element, name: str = "id") -> str:
    """The value of `r:id` or its like, which an element may have beside a plain `id`."""
    for key, value in element.items():
        if str(key).endswith(f"relationships}}{name}"):
            return str(value)
    return ""


def all_text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def alternative(element: Element) -> Element:
    """One branch of `mc:AlternateContent`. The branches hold the same content, for different programs."""
    choice, fallback = child(element, "Choice"), child(element, "Fallback")
    has_content = next(descendants(choice, "t", "graphic", "sym", "pic"), None) is not None
    return choice if has_content or fallback is NOTHING else fallback
