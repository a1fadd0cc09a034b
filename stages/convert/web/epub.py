"""EPUB: a zip file of HTML pages, with a package file that gives the book's details and the pages' order."""

import io
import posixpath
import re
import zipfile
import zlib
from urllib.parse import unquote

from stages.common.document import Block, Span
from stages.common.errors import UnreadableError
from stages.convert.decoding import as_text, without_wide_encoding
from stages.convert.reading import Reading
from stages.convert.text.xml import Element, parse
from stages.convert.web.html import add_page
from stages.convert.web.page import parse as parse_page
from stages.convert.web.page import prune, text_length

_DETAILS = {
    "Title": "title", "Authors": "creator", "Language": "language", "Publisher": "publisher", "Date": "date",
    "Description": "description", "Identifier": "identifier",
}  # fmt: skip
_PAGE = re.compile(rb"<(?:html|body)[\s>]", re.IGNORECASE)
_PICTURE = re.compile(r"""(?:src|href)=["']([^"'<>]{1,300}\.(?:png|jpe?g|gif|webp))["']""", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"""href=["']([^"'<>]{1,300}\.css)["']""", re.IGNORECASE)
_LEAST_TEXT = 40  # characters


def read(data: bytes, reading: Reading) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        _refuse_protected(book)
        names = dict.fromkeys(book.namelist())
        path = next(_xml(book, "META-INF/container.xml").iter("{*}rootfile")).get("full-path", "")
        package = _xml(book, path)
        _add_details(package, reading)
        files = {item.get("id"): item.get("href", "") for item in package.iter("{*}item")}
        spine = [_resolved(files.get(entry.get("idref"), ""), path) for entry in package.iter("{*}itemref")]
        pictures: list[str] = []
        # Pages that the reading order (the "spine") leaves out come last.
        for name in dict.fromkeys([*spine, *names]):
            if name in names and (page := _page(book, name, reading)):
                sheets = (_resolved(link, name) for link in _STYLE_SHEET.findall(page))
                add_page(
                    page,
                    reading,
                    [as_text(_entry(book, sheet, reading)) or "" for sheet in sheets if sheet in names],
                )
                pictures += [_resolved(link, name) for link in _scanned_pictures(page)]
        for name in dict.fromkeys(pictures):
            if name in names:
                reading.scan(book.read(name), incidental=True)
    for block in reading.blocks:
        block.line = None  # it would not say in which of the book's files


def _add_details(package: Element, reading: Reading) -> None:
    for label, tag in _DETAILS.items():
        found = package.iter(f"{{http://purl.org/dc/elements/1.1/}}{tag}")
        values = [text for element in found if (text := str(element.xpath("normalize-space()")))]
        if values:
            shown = ", ".join(values) if tag == "creator" else values[0]
            reading.blocks.append(Block(spans=[Span(f"{label}: {shown}")]))
            if tag == "title":
                reading.document.title = shown


def _scanned_pictures(page: str) -> list[str]:
    """The links to the pictures of a page that has next to no text, as in a scanned book."""
    links = _PICTURE.findall(page)
    if not links or (root := parse_page(page)) is None:
        return []
    prune(root)
    return links if text_length(root) < _LEAST_TEXT else []


def _resolved(link: str, origin: str) -> str:
    """The name in the zip file of what the entry `origin` links to."""
    return posixpath.normpath(posixpath.join(origin, "..", unquote(link)))


def _xml(book: zipfile.ZipFile, name: str) -> Element:
    root = parse(as_text(without_wide_encoding(book.read(name))) or "")
    if root is None:
        raise UnreadableError(f"The part {name} of the book is damaged", "Get another copy")
    return root


def _entry(book: zipfile.ZipFile, name: str, reading: Reading) -> bytes:
    try:
        return without_wide_encoding(book.read(name))
    except (zipfile.BadZipFile, zlib.error, EOFError):
        reading.problem(f"The part {name} of the book is damaged", "Get another copy")
        return b""


def _page(book: zipfile.ZipFile, name: str, reading: Reading) -> str | None:
    """The entry's text, if it is a page."""
    content = _entry(book, name, reading)
    is_page = name.lower().endswith(("html", ".htm")) or _PAGE.search(content, 0, 4096)
    return as_text(content) if is_page else None


def _refuse_protected(book: zipfile.ZipFile) -> None:
    """Refuse a book whose pages are encrypted. Many encrypt only their fonts, and can be read."""
    if "META-INF/encryption.xml" in book.namelist():
        listing = unquote(book.read("META-INF/encryption.xml").decode(errors="replace"))
        if re.search(r"""URI=["'][^"']*\.x?html?["']""", listing):
            raise UnreadableError("The book is locked with DRM", "Get a copy without it", "unsupported")
