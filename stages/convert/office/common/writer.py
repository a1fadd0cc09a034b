"""Turns the pieces of `content` into a document's blocks, scans and members."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterable

from stages.common.document import Block, plain
from stages.common.tables import table_blocks
from stages.convert.links import with_addresses
from stages.convert.office.common import content, embedded, vector
from stages.convert.office.common.content import Paragraph, Picture, Piece, Table
from stages.convert.office.common.errors import EQUATIONS, report_unread, report_unread_parts
from stages.convert.office.common.plain_headings import mark_headings
from stages.convert.office.common.tables import grid_rows, is_layout
from stages.convert.reading import Reading

_RASTER = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\x00|MM\x00\*|BM|RIFF....WEBP", re.DOTALL)
_EQUATION_STREAM = "Equation Native".encode("utf-16-le")
_FOREIGN = "Embedded objects of other programs, beyond what their pictures show,"
_SAVE_APART = "Open each object, export it as PDF, and digest that"
_PAGE_NUMBER = re.compile(r"(?:page|of|[\W\d_])*", re.IGNORECASE)


class Writer:
    """Adds blocks at the current `slide` or `sheet`. Repeated headers, pictures and files are added once."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.rules = reading.rules
        self.slide: int | None = None
        self.sheet: str | None = None
        self._paged = False
        self._furniture: set[str] = set()
        self._files: set[bytes] = set()

    def write(self, pieces: Iterable[Piece], row: int | None = None) -> None:
        for piece in pieces:
            if isinstance(piece, Paragraph):
                self._paragraph(piece, row)
            elif isinstance(piece, Table):
                self._table(piece)
            else:
                self._picture(piece)

    def write_text(self, pieces: list[Piece], *, paged: bool = False) -> None:
        """Write the body of a text document. `paged` says that its page numbers can be trusted."""
        pieces = [piece for piece in pieces if not isinstance(piece, Paragraph) or piece.has_text()]
        mark_headings(pieces, self.rules)
        self._paged = paged
        self.write(pieces)
        self._paged = False

    def write_slide(self, number: int, pieces: list[Piece]) -> None:
        """Write a slide. One without a title gets its number as heading, to set it apart from the last."""
        self.slide = number
        kinds = {part.kind for part in content.paragraphs(pieces) if part.has_text()}
        if number > 1 and "heading" not in kinds and kinds - {"furniture"}:
            self.write(content.recast([content.line(f"Slide {number}")], "heading"))
        self.write(pieces)

    def title(self, text: str) -> None:
        """Set the document's title, unless it is one that a program made up."""
        if not re.fullmatch(self.rules["office"]["placeholder_title"], text.strip(), re.IGNORECASE):
            self.reading.document.title = text.strip()

    def embed(self, name: str, data: bytes) -> None:
        """Add an embedded file as a member, without its OLE wrapping."""
        file = embedded.unwrap(name, data)
        if file and self._is_new(file.data):
            self.reading.member(file.name, file.data)
        elif not file and _EQUATION_STREAM in data:
            report_unread(EQUATIONS, self.reading)
        elif not file and data and embedded.Storage(data).is_foreign():
            report_unread(_FOREIGN, self.reading, _SAVE_APART)

    def embed_objects(self, storage: embedded.Storage, prefix: str) -> None:
        """Add as members the objects that a compound file keeps in folders starting with `prefix`."""
        report_unread_parts(storage.names(), self.reading)
        for name, folder in storage.folders(prefix):
            if folder.document_suffix():
                self.embed(name, folder.as_file())
            elif file := folder.wrapped_file(name):
                self.embed(*file)
            elif folder.is_foreign():
                report_unread(_FOREIGN, self.reading, _SAVE_APART)

    def _paragraph(self, paragraph: Paragraph, row: int | None) -> None:
        spans = content.to_spans(paragraph.runs, self.rules)
        if not spans:
            return
        if paragraph.kind == "code":
            spans[0].text = _indentation(paragraph) + spans[0].text
        if paragraph.kind == "furniture":
            text = plain(spans)
            if text in self._furniture or (_PAGE_NUMBER.fullmatch(text) and sum(map(str.isdigit, text)) < 4):
                return
            self._furniture.add(text)
        elif paragraph.kind not in ("heading", "code"):
            spans = with_addresses(spans, paragraph.links, self.rules)
        block = Block(paragraph.kind, spans, level=paragraph.level, label=paragraph.label, row=row)
        self._place(block, paragraph.page)

    def _table(self, table: Table) -> None:
        if is_layout(table):
            self.write(piece for row in table.rows for cell in row.cells for piece in cell.pieces)
            return
        after: list[Piece] = []
        for block in table_blocks(grid_rows(table, after, self.rules), self.reading.new_table(), self.rules):
            self._place(block, block.page)
        self.write(after)

    def _place(self, block: Block, page: int | None) -> None:
        block.page, block.slide, block.sheet = self._page(page), self.slide, self.sheet
        self.reading.blocks.append(block)

    def _page(self, page: int | None) -> int | None:
        return page if self._paged else None

    def _picture(self, picture: Picture) -> None:
        data = picture.data
        if not data or not self._is_new(data):
            return
        if not _RASTER.match(data):
            text, bitmaps = vector.contents(data, self.reading)
            text.kind, text.label, text.page = "note", "Picture", picture.page
            self.write([text, *(Picture(bitmap.data, picture.page) for bitmap in bitmaps)])
        elif not self._is_tiny(data):
            self.reading.scan(
                data, page=self._page(picture.page), slide=self.slide, sheet=self.sheet, incidental=True
            )

    def _is_tiny(self, data: bytes) -> bool:
        from PIL import Image

        try:
            with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
                return bool(min(image.size) < self.rules["office"]["picture_min_pixels"])
        except Exception:  # Pillow raises many kinds; the OCR stage will name the fault
            return False

    def _is_new(self, data: bytes) -> bool:
        known = len(self._files)
        self._files.add(hashlib.sha256(data).digest())
        return len(self._files) > known


def _indentation(paragraph: Paragraph) -> str:
    text = paragraph.text.lstrip("\n")
    return text[: len(text) - len(text.lstrip())]
