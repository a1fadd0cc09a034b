"""OpenDocument texts, spreadsheets, presentations and drawings, zipped or as flat XML."""

import io
import re
from collections.abc import Iterator

from stages.convert.office.common import content, markup
from stages.convert.office.common.content import Piece
from stages.convert.office.common.equations import MATH_FONT, mathml
from stages.convert.office.common.errors import damaged
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    attribute,
    child,
    children,
    descendants,
    integer,
    local,
)
from stages.convert.office.common.package import Package
from stages.convert.office.common.slide_order import Box, Shape, around, in_reading_order
from stages.convert.office.common.writer import Writer
from stages.convert.office.opendocument import encryption, sheets
from stages.convert.office.opendocument.styles import Styles
from stages.convert.office.opendocument.text import TextReader
from stages.convert.reading import Reading

_MARGINS = ("header", "header-first", "header-left", "footer", "footer-first", "footer-left")
_FURNITURE = ("header", "footer", "date-time")
_LENGTH = re.compile(r"(-?\d+(?:\.\d+)?)(cm|mm|in|pt)")
_CENTIMETRES = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72}


def read(data: bytes, reading: Reading, *, converted: bool = False) -> None:
    """`converted` says that LibreOffice has just made the file from one in another format."""
    package = Package(data, reading) if data.startswith(b"PK") else None
    if package and (locked := encryption.encrypted_parts(package)):
        package = Package(encryption.decrypt(package, locked), reading)
    file = _File(package, data, reading, converted)
    file.writer.title(child(file.meta, "title").text or "")
    if file.is_spreadsheet:
        file.read_sheets()
    elif (text := child(file.body, "text")) is not NOTHING:
        file.read_text(text)
    elif local(file.root.tag) == "math":
        file.writer.write([content.line(mathml(file.root), MATH_FONT)])
    else:
        file.read_pages()


class _File:
    def __init__(self, package: Package | None, data: bytes, reading: Reading, converted: bool) -> None:
        self.package, self.data, self.converted = package, data, converted
        self.writer = Writer(reading)
        if package:
            if "content.xml" not in package:
                raise damaged("Its main part, content.xml, is missing")
            self.is_spreadsheet = (
                b"spreadsheet" in package.read("mimetype") or reading.document.format == "ods"
            )
            meta, styles = package.xml("meta.xml"), package.xml("styles.xml")
            root = NOTHING if self.is_spreadsheet else package.xml("content.xml")
        else:
            root = meta = styles = markup.parse_file(data, reading.rules)
            self.is_spreadsheet = child(root, "body", "spreadsheet") is not NOTHING
        self.root, self.meta, self.body = root, child(meta, "meta"), child(root, "body")
        self.masters = {
            attribute(page, "name"): page for page in children(child(styles, "master-styles"), "master-page")
        }
        self.text = self._reader(styles, root)
        self.margins = self._reader(styles)
        self.margins.in_furniture = True

    def _reader(self, *roots: Element) -> TextReader:
        styles = Styles()
        for root in roots:
            for name in ("font-face-decls", "styles", "automatic-styles"):
                styles.load(child(root, name))
        return TextReader(self.package, styles, self.writer, self.converted)

    def read_text(self, text: Element) -> None:
        body = self.text.pieces(text, self.text.styles.default("paragraph"))
        stated = integer(attribute(child(self.meta, "document-statistic"), "page-count"))
        paged = self.text.pages.agree_with(stated) and not self.converted  # LibreOffice repaginates
        self.writer.write(self._furniture(list(self.masters), _MARGINS[:3]))
        self.writer.write_text(body, paged=paged)
        self.writer.write(self._furniture(list(self.masters), _MARGINS[3:]))

    def read_sheets(self) -> None:
        if self.package:
            elements = self.package.stream("content.xml", sheets.STREAMED)
        else:
            elements = markup.stream(io.BytesIO(self.data), sheets.STREAMED)
        styles = sheets.read_sheets(elements, self.text)
        self.writer.sheet = None
        masters = [self.text.styles.get("table", style).get("master-page-name", "") for style in styles]
        self.writer.write(self._furniture(masters, _MARGINS))

    def _furniture(self, masters: list[str], margins: tuple[str, ...]) -> Iterator[Piece]:
        for name in dict.fromkeys(masters):
            for margin in self.masters.get(name, NOTHING):
                if local(margin.tag) in margins and attribute(margin, "display") != "false":
                    pieces = self.margins.pieces(margin, self.margins.styles.default("paragraph"))
                    yield from content.recast(pieces, "furniture")

    def read_pages(self) -> None:
        """Read slides, or the pages of a drawing."""
        pages = [page for kind in self.body for page in children(kind, "page")]
        if not pages:
            self.writer.write(self.text.pieces(self.body, self.text.styles.default("graphic")))
        declared = {
            attribute(each, "name"): each.text or ""
            for each in descendants(self.body, "header-decl", "footer-decl", "date-time-decl")
            if attribute(each, "source") != "current-date"
        }
        for number, page in enumerate(pages, 1):
            pieces = self._shapes(page, self.text)
            pieces += content.speaker_notes(self._shapes(child(page, "notes"), self.text))
            for each in (page, child(page, "notes")):
                used = (declared.get(attribute(each, f"use-{kind}-name"), "") for kind in _FURNITURE)
                pieces += [content.line(text, kind="furniture") for text in used]
            master = self.masters.pop(attribute(page, "master-page-name"), NOTHING)
            background = list(content.paragraphs(self._shapes(master, self.margins)))
            self.writer.write_slide(number, pieces + content.recast([*background], "furniture"))

    def _shapes(self, page: Element, text: TextReader) -> list[Piece]:
        """The title, then the other shapes as they are read, then comments."""
        titles: list[Piece] = []
        comments: list[Piece] = []
        shapes = []
        for shape in page:
            role, name = attribute(shape, "class"), local(shape.tag)
            is_prompt = attribute(shape, "placeholder") == "true" or (
                text.in_furniture and role not in ("", "footer")
            )
            if role == "page-number" or is_prompt:
                continue
            pieces = (
                self._shapes(shape, text)
                if name == "g"
                else text.piece(shape, text.styles.default("graphic"))
            )
            if role == "title":
                titles += content.recast(pieces, "heading")
            elif name == "annotation":
                comments += pieces
            else:
                shapes.append(
                    Shape(_box(shape), content.recast(pieces, "furniture") if role in _FURNITURE else pieces)
                )
        return titles + in_reading_order(shapes) + comments


def _box(shape: Element) -> Box:
    if local(shape.tag) == "g":
        return around(
            _box(part) for part in shape.iterdescendants() if attribute(part, "x") and local(part.tag) != "g"
        )
    left, top, width, height = (_centimetres(attribute(shape, key)) for key in ("x", "y", "width", "height"))
    return Box(left, top, left + width, top + height)


def _centimetres(length: str) -> float:
    match = _LENGTH.fullmatch(length[:30])
    return float(match[1]) * _CENTIMETRES[match[2]] if match else 0
