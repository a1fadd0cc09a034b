"""Word documents saved as one XML file, repacked as the docx that they stand for."""

import io
import zipfile
from collections.abc import Iterator

from lxml import etree

from stages.common.rulebook import Rules
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    attribute,
    binary,
    child,
    descendants,
    local,
    parse_file,
)
from stages.convert.office.docx.styles import VAL, W

_WORD_2003 = b"http://schemas.microsoft.com/office/word/2003/wordml"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LATER_NAMES = {
    "listDef": "abstractNum", "list": "num", "ilst": "abstractNumId", "listPr": "numPr", "ilfo": "numId",
    "nfc": "numFmt", "vmerge": "vMerge",
}  # fmt: skip
_LATER_ATTRIBUTES = {"listDefId": "abstractNumId", "ilfo": "numId", "h-ansi": "hAnsi", "fareast": "eastAsia"}
_NUMBER_FORMATS = {
    "1": "upperRoman",
    "2": "lowerRoman",
    "3": "upperLetter",
    "4": "lowerLetter",
    "23": "bullet",
}

Part = tuple[str, bytes]


def repack(data: bytes, rules: Rules) -> bytes:
    root = parse_file(data.replace(_WORD_2003, W[1:-1].encode()), rules)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in dict(
            _flat_parts(root) if local(root.tag) == "package" else _parts_of_2003(root)
        ).items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return packed.getvalue()


def _flat_parts(root: Element) -> Iterator[Part]:
    for part in root:
        xml = next(iter(child(part, "xmlData")), None)
        yield attribute(part, "name"), binary(child(part, "binaryData")) if xml is None else _xml(xml)


def _parts_of_2003(root: Element) -> Iterator[Part]:
    """Word 2003 has nearly the later markup, but with notes, headers and pictures inside the text."""
    _rename(root)
    links = etree.Element("Relationships")
    for index, element in enumerate(list(descendants(root, "hdr", "ftr", "binData"))):
        kind = {"hdr": "header", "ftr": "footer"}.get(local(element.tag), "image")
        key = attribute(element, "name", f"{kind}{index}")
        etree.SubElement(links, "Relationship", Id=key, Type=f"{_LINKS}/{kind}", Target=f"{index:04}")
        yield f"word/{index:04}", binary(element) if kind == "image" else _xml(element)
        element.clear()
    for picture in descendants(root, "imagedata"):
        picture.set(f"{{{_LINKS}}}id", picture.get("src", ""))
    for kind in ("footnote", "endnote", "comment"):
        yield f"word/{kind}s.xml", _xml(_take_notes(child(root, "body"), kind))
    yield "word/_rels/document.xml.rels", _xml(links)
    yield "word/styles.xml", _xml(child(root, "styles"))
    yield "word/numbering.xml", _xml(child(root, "lists"))
    yield "word/document.xml", _xml(child(root, "body"))


def _rename(root: Element) -> None:
    for element in root.iter(f"{W}*", "{*}annotation"):
        name = local(element.tag)
        if name == "annotation":
            name = {"Word.Comment": "comment", "Word.Deletion": "del"}.get(attribute(element, "type"), "ins")
            element.set(f"{W}author", attribute(element, "author"))
        elif name == "nfc":
            element.set(VAL, _NUMBER_FORMATS.get(element.get(VAL, ""), "decimal"))
        element.tag = W + _LATER_NAMES.get(name, name)
        for key, value in element.items():
            if local(key) in _LATER_ATTRIBUTES:
                element.set(W + _LATER_ATTRIBUTES[local(key)], value)


def _take_notes(body: Element, kind: str) -> Element:
    """Move the notes of one kind out of the text, and leave references to them."""
    notes = etree.Element("notes")
    for index, note in enumerate(list(descendants(body, kind))):
        if next(note.iterancestors("{*}sectPr"), NOTHING) is NOTHING:
            note.set(f"{W}id", str(index))
            note.addprevious(etree.Element(f"{W}{kind}Reference", {f"{W}id": str(index)}))
            notes.append(note)
    return notes


def _xml(element: Element) -> bytes:
    return etree.tostring(element, with_tail=False)
