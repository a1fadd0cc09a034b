"""Turns the pieces of `content` into a document's blocks, scans and members."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterable
from itertools import pairwise

from stages.convert.office import content, embedded
from stages.convert.office.content import Paragraph, Picture, Piece, Row, Table
from stages.convert.office.headers import header_tiers, joined_tiers
from stages.convert.reading import Reading
from stages.document import Block, Span, plain

_RASTER = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\x00|MM\x00\*|BM|RIFF....WEBP", re.DOTALL)
_PAGE_NUMBER = re.compile(r"(?:page|of|[\W\d_])*", re.IGNORECASE)


class Writer:
    """Writes at the place in `slide` or `sheet`. Furniture, pictures and embedded files are written once."""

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
        if sum(isinstance(piece, Paragraph) and piece.kind == "heading" for piece in pieces) < 2:
            for piece, following in pairwise(pieces):
                if isinstance(piece, Paragraph) and self._is_bold_heading(piece, following):
                    piece.kind, piece.level = "heading", 2
        self._paged = paged
        self.write(pieces)
        self._paged = False

    def title(self, text: str) -> None:
        """Set the document's title, unless it is one that a program made up."""
        if not re.fullmatch(self.rules["office"]["placeholder_title"], text.strip(), re.IGNORECASE):
            self.reading.document.title = text.strip()

    def embed(self, name: str, data: bytes) -> None:
        """Hand on an embedded file, less any OLE wrapping."""
        file = embedded.unwrap(name, data)
        if file and self._is_new(file.data):
            self.reading.member(file.name, file.data)

    def embed_objects(self, storage: embedded.Storage, prefix: str) -> None:
        """Hand on the objects that a compound file keeps in folders whose names start with `prefix`."""
        for name, folder in storage.folders(prefix):
            suffix = folder.document_suffix()
            if suffix == "xls":
                self.embed(f"{name}.xls", folder.read("Workbook") or folder.read("Book"))
            elif suffix:
                remedy = "Save the file in the newer Office format, or the embedded one by itself"
                self.reading.problem(f"An embedded .{suffix} file was not read", remedy, "unsupported")
            elif file := folder.wrapped_file(name):
                self.embed(*file)

    def _is_bold_heading(self, paragraph: Paragraph, following: Piece) -> bool:
        if not paragraph.bold or paragraph.kind != "paragraph":
            return False
        if isinstance(following, Paragraph) and following.bold:
            return False
        text = "".join(text for text, _ in paragraph.runs).strip()
        return (
            len(text.split()) <= self.rules["office"]["bold_heading_words"]
            and any(map(str.isalpha, text))
            and not re.search(r"[.,;|।。]$|[\t\n]|: *\w|__|\.\.", text)  # a sentence, or a line of a form
        )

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
        block = Block(paragraph.kind, spans, level=paragraph.level, label=paragraph.label, row=row)
        self._place(block, paragraph.page)

    def _table(self, table: Table) -> None:
        if _is_layout(table):
            self.write(piece for row in table.rows for cell in row.cells for piece in cell.pieces)
            return
        after: list[Piece] = []  # notes and pictures, which would cut the table in two
        rows: list[tuple[Row, list[list[Span]]]] = []
        bold: list[bool] = []
        for row in table.rows:
            texts = [_cell_text(cell.pieces, after) for cell in row.cells]
            cells = [content.to_spans(text.runs, self.rules) for text in texts]
            if any(cells):
                self._repeat_merged(row, cells, rows[-1][1] if rows else [])
                rows.append((row, cells))
                bold.append(all(text.bold for text in texts))
        if len(rows) > 2 and sum(map(bool, rows[0][1])) == 1 and _spans_all(rows[0][0]):
            title, cells = rows.pop(0)
            self._place(Block(spans=cells[0]), title.page)
            del bold[0]
        if rows:
            self._rows(rows, stands_out=bold[:2] == [True, False])
        self.write(after)

    def _repeat_merged(self, row: Row, cells: list[list[Span]], above: list[list[Span]]) -> None:
        longest = self.rules["office"]["merged_repeat_characters"]
        for column, (cell, upper) in enumerate(zip(row.cells, above, strict=False)):
            if cell.continues and not cells[column] and len(plain(upper)) <= longest:
                cells[column] = upper

    def _rows(self, rows: list[tuple[Row, list[list[Span]]]], stands_out: bool) -> None:
        used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
        grid = [[cells[column] if column < len(cells) else [] for column in used] for _, cells in rows]
        tiers = self._header_tiers([row for row, _ in rows], grid, stands_out)
        if tiers > 1:
            for (row, _), cells in zip(rows[: tiers - 1], grid, strict=False):
                for index, column in enumerate(used):
                    if index and column < len(row.cells) and row.cells[column].spanned:
                        cells[index] = cells[index] or cells[index - 1]
            grid[:tiers], rows = [joined_tiers(grid[:tiers])], rows[:1] + rows[tiers:]
        number = self.reading.new_table()
        for index, ((row, _), cells) in enumerate(zip(rows, grid, strict=True)):
            self._place(Block("row", cells=cells, table=number, header=bool(tiers) and not index), row.page)

    def _header_tiers(self, rows: list[Row], grid: list[list[list[Span]]], stands_out: bool) -> int:
        if len(rows) == 1:
            return 0
        texts = [list(map(plain, cells)) for cells in grid[:8]]
        grouped = any(cell.spanned for cell in rows[0].cells) and sum(map(bool, texts[0])) > 1
        found = header_tiers(texts, self.rules, stands_out=stands_out, grouped=grouped)
        return found or int(rows[0].header)

    def _place(self, block: Block, page: int | None) -> None:
        block.page, block.slide, block.sheet = self._page(page), self.slide, self.sheet
        self.reading.blocks.append(block)

    def _page(self, page: int | None) -> int | None:
        return page if self._paged else None

    def _picture(self, picture: Picture) -> None:
        data = picture.data
        if _RASTER.match(data) and self._is_new(data) and not self._is_tiny(data):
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
    text = "".join(text for text, _ in paragraph.runs).lstrip("\n")
    return text[: len(text) - len(text.lstrip())]


def _spans_all(row: Row) -> bool:
    return len(row.cells) > 1 and all(cell.spanned for cell in row.cells[1:])


def _is_layout(table: Table) -> bool:
    """Whether a table only frames its content: one column, or one row that holds headings or tables."""
    if all(len(row.cells) < 2 for row in table.rows):
        return True
    return len(table.rows) == 1 and any(
        isinstance(piece, Table) or (isinstance(piece, Paragraph) and piece.kind == "heading")
        for cell in table.rows[0].cells
        for piece in cell.pieces
    )


def _cell_text(pieces: list[Piece], after: list[Piece]) -> Paragraph:
    """A cell as one paragraph. Its notes and pictures are added to `after`."""
    parts = list(content.paragraphs(pieces))
    after += [part for part in parts if part.kind == "note"]
    after += content.pictures(pieces)
    return content.join([part for part in parts if part.kind != "note"], "\n")
