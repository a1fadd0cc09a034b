"""PDF, through pdfium: text with its layout, fields, comments, attachments, and the pages that need OCR."""

import re
from contextlib import closing

import pypdfium2
from msgspec import Struct
from pypdfium2 import raw

from stages.common.document import Block, Span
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


class _Read(Struct):
    """What is kept of a page once pdfium has closed it."""

    layers: list[Page]
    annotations: list[Block]
    scans: list[Wanted]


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
    document.title = "" if re.search(reading.rules["pdf"]["junk_titles"], title) else title
    if source.is_cut_short:
        reading.problem("The PDF is cut short, so some of it may be missing", _FRESH_COPY)
    if not (document.blocks or document.scans or document.members or document.problems):
        remedy = "If a viewer shows text in it, run again with --ocr force"
        raise UnreadableError("The PDF has no text and no pictures", remedy, "empty")


def _read_pages(source: Source, reading: Reading) -> None:
    rules, count = reading.rules, len(source.pdf)
    fonts, layout, scanner = Fonts(rules), Layout(count, rules), Scanner(source.data, count, rules)
    producer = wide_text(raw.FPDF_GetMetaText, source.pdf, b"Producer\0")
    from_browser = bool(re.search(rules["pdf"]["browsers"], producer))
    damaged = []
    batches = -(-count // max(1, rules["pdf"]["batch"]))
    for batch in range(batches):  # equal sizes, so that each has enough pages to find running headers
        if batch:
            source.reopen()
        pages = {}
        for index in range(count * batch // batches, count * (batch + 1) // batches):
            try:
                pages[index + 1] = _read_page(source.pdf, index, fonts, scanner, reading, from_browser)
            except pypdfium2.PdfiumError:
                damaged.append(index + 1)
        for number, blocks in layout.add({number: page.layers for number, page in pages.items()}).items():
            _place(number, blocks, pages[number], reading)
    layout.finish(_bookmarks(source.pdf))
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
) -> _Read:
    with closing(pdf[index]) as page:
        shapes = Shapes(page)
        text = PageText(page, shapes, fonts, reading.rules, from_browser)
        try:
            scans = scanner.wanted(page, index, text, shapes)
        except UnreadableError as error:
            reading.problem(error.cause, error.remedy, error.code)
            scans = []
        return _Read(text.layers, read_annotations(page, index + 1, text.runs, reading), scans)


def _place(number: int, blocks: list[Block], page: _Read, reading: Reading) -> None:
    start, end = 0, len(blocks)
    whole = next((scan for scan in page.scans if scan.replaces), None)
    if whole and whole.characters:
        bengali = [n for n, block in enumerate(blocks) if BENGALI.search(block.text)]
        start, end = min(bengali, default=0), max(bengali, default=-1) + 1
        if not 0 < sum(len(block.text) for block in blocks[start:end]) <= whole.characters:
            whole = None  # these blocks hold more than the picture shows
    reading.blocks += blocks[:start]
    if whole:
        reading.scan(whole.picture, page=number, language=whole.language, replaces=end - start)
    reading.blocks += blocks[start:]
    for scan in page.scans:
        if scan.picture and not scan.replaces:
            reading.scan(scan.picture, page=number, language=scan.language, incidental=scan.incidental)
    if unread := sum(not scan.picture for scan in page.scans):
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
