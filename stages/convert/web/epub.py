"""EPUB. MarkItDown reads the book's details and puts its chapters in order."""

import io
import posixpath
import re
import zipfile
import zlib
from urllib.parse import unquote

from stages.common.document import Span
from stages.common.errors import UnreadableError
from stages.convert.decoding import as_text, without_wide_encoding
from stages.convert.reading import Reading
from stages.convert.web import stock
from stages.convert.web.skeleton import Skeleton

_PAGE = re.compile(rb"<(?:html|body)[\s>]", re.IGNORECASE)
_PICTURE = re.compile(r"""(?:src|href)=["']([^"'<>]{1,300}\.(?:png|jpe?g|gif|webp))["']""", re.IGNORECASE)
_LEAST_TEXT = 40  # characters


def read(data: bytes, reading: Reading) -> None:
    skeleton = Skeleton(reading)
    pictures: dict[str, None] = {}  # on pages that have no text to speak of, as in a scanned book
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(repacked, "w") as bare:
        _refuse_protected(book)
        for name in dict.fromkeys(book.namelist()):
            if name.lower().endswith(("container.xml", ".opf")):
                bare.writestr(name, book.read(name))
            elif page := _page(book, name, reading):
                bare.writestr(name, skeleton.extract(page))
                if skeleton.page_characters < _LEAST_TEXT:
                    pictures |= dict.fromkeys(_pictures(page, name))
        scanned = [book.read(name) for name in pictures if name in book.NameToInfo]
    markdown, reading.document.title = stock.to_markdown("epub", repacked.getvalue())
    blocks = stock.parse_markdown(markdown, reading)
    for block in blocks:
        if block.text.startswith("**"):  # "**Authors:** ..."
            block.spans = [Span(block.text.replace("**", "", 2))]
    reading.blocks += skeleton.fill(blocks)
    for block in reading.blocks:
        block.line = None  # a line of which chapter's file would mean nothing to a reader
    for picture in scanned:
        reading.scan(picture, incidental=True)


def _pictures(page: str, name: str) -> list[str]:
    return [posixpath.normpath(posixpath.join(name, "..", unquote(path))) for path in _PICTURE.findall(page)]


def _page(book: zipfile.ZipFile, name: str, reading: Reading) -> str | None:
    """The entry's text, if it is a page."""
    try:
        content = without_wide_encoding(book.read(name))
    except (zipfile.BadZipFile, zlib.error, EOFError):
        reading.problem(f"The part {name} of the book is damaged", "Get another copy")
        return None
    is_page = name.lower().endswith(("html", ".htm")) or _PAGE.search(content, 0, 4096)
    return as_text(content) if is_page else None


def _refuse_protected(book: zipfile.ZipFile) -> None:
    """Many books encrypt only their fonts."""
    if "META-INF/encryption.xml" in book.namelist():
        listing = unquote(book.read("META-INF/encryption.xml").decode(errors="replace"))
        if re.search(r"""URI=["'][^"']*\.x?html?["']""", listing):
            raise UnreadableError("The book is locked with DRM", "Get a copy without it", "unsupported")
