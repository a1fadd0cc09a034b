"""HTML, with the font and the line of every piece of text."""

import binascii
import re
from collections.abc import Sequence
from contextlib import suppress

from stages.common.document import Block, Span
from stages.convert.reading import Reading
from stages.convert.web.blocks import PageWalk
from stages.convert.web.page import parse

_PROLOGUE = r"\s*+(?:<\?.*?>\s*+|<!--.*?-->\s*+)*+"
_PAGE = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE | re.DOTALL)
_TAGS = "a|article|b|br|center|div|font|h[1-6]|i|img|main|meta|ol|p|pre|script|span|style|table|title|ul"
_FRAGMENT = re.compile(rf"\s*+(?:<!--.*?-->\s*+)*+<(?:{_TAGS})[\s/>]", re.IGNORECASE | re.DOTALL)
_ANY_TAG = re.compile(rf"<(?:{_TAGS}|html|body)[\s/>]", re.IGNORECASE)
# A picture that is stored in the page itself. Smaller ones are icons.
_EMBEDDED_PICTURE = re.compile(
    r"""src=["']data:image/(?:png|jpeg|gif|webp);base64,([A-Za-z0-9+/=\s]{4000,}+)"""
)
_MARKDOWN = re.compile(r"^(?:#{1,6} |```|[-*] |={3,}$)|\]\(", re.MULTILINE)


def read(text: str, reading: Reading) -> bool:
    if not _is_html(text[: 1 << 16], reading.hint):
        return False
    title = reading.document.title = add_page(text, reading)
    if title and not reading.blocks:
        reading.blocks.append(Block("heading", [Span(title)], level=1))
    return True


def _is_html(head: str, hint: str) -> bool:
    """A tag alone proves nothing: Markdown, XML and source code may also start with one, or hold some."""
    if _PAGE.match(head):
        return True
    if hint == "html":
        return bool(_ANY_TAG.search(head)) and not head.startswith(("<?xml", "# "))
    is_wrapped_page = "<html" in head.lower() and not head.startswith("<?")
    return not hint and bool(_FRAGMENT.match(head) or is_wrapped_page) and not _MARKDOWN.search(head)


def add_page(page: str, reading: Reading, linked_styles: Sequence[str] = ()) -> str:
    """Add a page's blocks and return its title."""
    root = parse(page)
    if root is None:
        return ""
    title = " ".join(str(root.xpath("string(//title[not(ancestor::svg)])")).split())
    PageWalk(root, reading, linked_styles).read()
    for picture in dict.fromkeys(_EMBEDDED_PICTURE.findall(page)):
        with suppress(binascii.Error):
            reading.scan(binascii.a2b_base64(picture), incidental=True)
    return title
