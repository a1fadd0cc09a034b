"""PDF, through pdfium: text with its layout, fields, comments, attachments, and the pages that need OCR."""

import re
from contextlib import closing
from itertools import takewhile

import pypdfium2
from msgspec import Struct
from pypdfium2 import raw

from stages.common.document import Block, Scan, Span
from stages.common.errors import UnreadableError
from stages.common.layout import Layout
from stages.common.layout.model import Page
from stages.common.layout.outline import title_key
from stages.convert.pdf.annotations import read_annotations, read_attachment
from stages.convert.pdf.calls import wide_text
from stages.convert.pdf.fonts import Fonts
from stages.convert.pdf.judging import BENGALI
from stages.convert.pdf.opening import Source
from stages.convert.pdf.scans import Scanner, Wanted
from stages.convert.pdf.shapes import Shapes
from stages.convert.pdf.text import PageText
from stages.convert.reading import Reading

_FRESH_COPY = "Get a fresh copy of the file"
_TITLE_PAGES = 3


class _Read(Struct):
    """What is kept of a page until the whole document is laid out."""

    annotations: list[Block]
    scans: list[tuple[Wanted, Scan]]  # their pictures are in the store by now
    unread: int  # pictures


def read(data: bytes, reading: Reading) -> None:
    source = Source(data, reading.passwords)
    try:
        _read_pages(source, reading)
        _read_xfa(source.pdf, reading)
        for number in range(source.pdf.count_attachments()):
            if attachment := raw.FPDFDoc_GetAttachment(source.pdf, number):
                read_attachment(attachment, reading)
        title = " ".join(wide_text(raw.FPDF_GetMetaText, source.pdf, b"Title\0").split())
    finally:
        source.pdf.close()
    document = reading.document
    if not re.search(reading.rules["pdf"]["junk_titles"], title) and _is_borne_out(title, document.blocks):
        document.title = title
    if source.is_cut_short:
        reading.problem("The PDF is cut short, so some of it may be missing", _FRESH_COPY)
    if not (document.blocks or document.scans or document.members or document.problems):
        remedy = "If a viewer shows text in it, run again with --ocr force"
        raise UnreadableError("The PDF has no text and no pictures", remedy, "empty")


def _is_borne_out(title: str, blocks: list[Block]) -> bool:
    """Whether the first pages have most words of the title: a file often keeps its template's."""
    opening = takewhile(lambda block: (block.page or 0) <= _TITLE_PAGES, blocks)
    letters = title_key(" ".join(block.text for block in opening))
    words = [word for word in map(title_key, title.split()) if len(word) > 2] or [title_key(title)]
    return not letters or 4 * sum(word in letters for word in words) >= 3 * len(words)


def _read_pages(source: Source, reading: Reading) -> None:
    rules, count = reading.rules, len(source.pdf)
    fonts, layout, scanner = Fonts(rules), Layout(count, rules), Scanner(source.data, count, rules)
    producer = wide_text(raw.FPDF_GetMetaText, source.pdf, b"Producer\0")
    from_browser = bool(re.search(rules["pdf"]["browsers"], producer))
    damaged = []
    pages: dict[int, _Read] = {}
    blocks: dict[int, list[Block]] = {}
    batches = -(-count // max(1, rules["pdf"]["batch"]))
    for batch in range(batches):  # equal sizes, so that each has enough pages to find running headers
        if batch:
            source.reopen()
        layers = {}
        for index in range(count * batch // batches, count * (batch + 1) // batches):
            try:
                layers[index + 1], pages[index + 1] = _read_page(
                    source.pdf, index, fonts, scanner, reading, from_browser
                )
            except pypdfium2.PdfiumError:
                damaged.append(index + 1)
        blocks |= layout.add(layers)
    layout.finish(_bookmarks(source.pdf))
    for number, page in pages.items():
        _place(number, blocks[number], page, reading)
    if len(damaged) == 1:
        reading.problem(f"Page {damaged[0]} is damaged", _FRESH_COPY)
    elif damaged:
        reading.problem(f"{len(damaged)} pages from {damaged[0]} to {damaged[-1]} are damaged", _FRESH_COPY)


def _read_page(
    pdf: pypdfium2.PdfDocument,
    index: int,
    fonts: Fonts,
    scanner: Scanner,
    reading: Reading,
    from_browser: bool,
) -> tuple[list[Page], _Read]:
    with closing(pdf[index]) as page:
        shapes = Shapes(page)
        text = PageText(page, shapes, fonts, reading.rules, from_browser)
        try:
            scans = scanner.wanted(page, index, text, shapes)
        except UnreadableError as error:
            reading.problem(error.cause, error.remedy, error.code)
            scans = []
        annotations = read_annotations(page, index + 1, text.runs, reading)
    kept = []
    for wanted in scans:
        if wanted.picture:
            reading.scan(
                wanted.picture, page=index + 1, language=wanted.language, incidental=wanted.incidental
            )
            kept.append((wanted._replace(picture=b""), reading.document.scans.pop()))
    return text.layers, _Read(annotations, kept, len(scans) - len(kept))


def _place(number: int, blocks: list[Block], page: _Read, reading: Reading) -> None:
    """Add a page's blocks to the document, and its scans with their places among them."""
    for wanted, scan in page.scans:
        start, end = (0 if wanted.replaces else len(blocks)), len(blocks)
        if wanted.characters:
            bengali = [n for n, block in enumerate(blocks) if BENGALI.search(block.text)]
            start, end = min(bengali, default=0), max(bengali, default=-1) + 1
            if not 0 < sum(len(block.text) for block in blocks[start:end]) <= wanted.characters:
                continue  # these blocks hold more than the picture shows
        scan.position, scan.replaces = len(reading.blocks) + start, end - start
        reading.document.scans.append(scan)
    reading.blocks += blocks
    if unread := page.unread:
        pictures = "A picture" if unread == 1 else f"{unread} pictures"
        reading.blocks.append(
            Block("furniture", [Span(f"({pictures} on page {number}, not read)")], page=number)
        )
    reading.blocks += page.annotations


def _bookmarks(pdf: pypdfium2.PdfDocument) -> dict[tuple[int, str], int]:
    levels: dict[tuple[int, str], int] = {}
    for bookmark in pdf.get_toc():
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if index is not None:
            title = wide_text(raw.FPDFBookmark_GetTitle, bookmark)
            levels.setdefault((index + 1, title_key(title)), bookmark.level + 1)
    return levels


def _read_xfa(pdf: pypdfium2.PdfDocument, reading: Reading) -> None:
    if raw.FPDF_GetXFAPacketCount(pdf) > 0:
        from stages.convert.pdf.xfa import read_xfa

        shown = {block.text.rpartition(": ")[2] for block in reading.blocks if block.kind == "item"}
        blocks = read_xfa(pdf, with_template=pdf.get_formtype() == raw.FORMTYPE_XFA_FULL)
        reading.blocks += [block for block in blocks if block.text.rpartition(": ")[2] not in shown]
