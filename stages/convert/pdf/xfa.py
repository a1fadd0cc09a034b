"""XFA forms, whose captions and values are XML beside the pages."""

import ctypes
from collections.abc import Iterator

import pypdfium2
from lxml import etree
from pypdfium2 import raw

from stages.common.document import Block, Span


def read_xfa(pdf: pypdfium2.PdfDocument, with_template: bool) -> list[Block]:
    """The filled values. `with_template` adds the form's own words, for pages that only say "Please wait"."""
    xml = b"".join(_packets(pdf)).strip()
    root = etree.fromstring(xml, etree.XMLParser(recover=True, resolve_entities=False)) if xml else None
    if root is None:
        return []
    blocks = []
    captions: dict[str, str] = {}
    for template in root.findall("{*}template"):
        for element in template.iter("{*}draw", "{*}field"):
            is_field = element.tag.endswith("field")
            caption = _words(element.find("{*}caption/{*}value" if is_field else "{*}value"))
            if is_field:
                captions.setdefault(
                    element.get("name", ""), caption or _words(element.find("{*}assist/{*}toolTip"))
                )
            if with_template and caption:
                blocks.append(Block(spans=[Span(caption)], page=1))
    for data in root.findall("{*}datasets/{*}data"):
        for element in data.iter("{*}*"):
            name, value = element.tag.rpartition("}")[2], " ".join((element.text or "").split())
            if value and (" " in value or len(value) < 500):  # not an encoded picture
                blocks.append(
                    Block("item", [Span(f"{(captions.get(name) or name).rstrip(':')}: {value}")], page=1)
                )
    return blocks


def _packets(pdf: pypdfium2.PdfDocument) -> Iterator[bytes]:
    size = ctypes.c_ulong()
    for number in range(raw.FPDF_GetXFAPacketCount(pdf)):
        if raw.FPDF_GetXFAPacketContent(pdf, number, None, 0, size):
            buffer = ctypes.create_string_buffer(size.value)
            raw.FPDF_GetXFAPacketContent(pdf, number, buffer, size.value, size)
            yield buffer.raw


def _words(element: etree._Element | None) -> str:
    if element is None or element.find("{*}image") is not None:
        return ""
    return " ".join(" ".join(map(str, element.itertext())).split())
