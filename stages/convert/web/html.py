"""HTML, laid out by MarkItDown, with the font and the line of every piece of text."""

import re

from stages.convert.reading import Reading
from stages.convert.web import stock
from stages.convert.web.skeleton import Skeleton
from stages.document import Block, Span

_PROLOGUE = r"\s*+(?:<\?.*?>\s*+|<!--.*?-->\s*+)*+"
_PAGE = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE | re.DOTALL)
_TAGS = "a|article|b|br|center|div|font|h[1-6]|i|img|main|meta|ol|p|pre|script|span|style|table|title|ul"
_FRAGMENT = re.compile(rf"\s*+(?:<!--.*?-->\s*+)*+<(?:{_TAGS})[\s/>]", re.IGNORECASE | re.DOTALL)
_ANY_TAG = re.compile(rf"<(?:{_TAGS}|html|body)[\s/>]", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(?:#{1,6} |```|[-*] |={3,}$)|\]\(", re.MULTILINE)


def read(text: str, reading: Reading) -> bool:
    if not _is_html(text[: 1 << 16], reading.hint):
        return False
    title = reading.document.title = add_page(text, reading)
    if title and not reading.blocks:
        reading.blocks.append(Block("heading", [Span(title)], level=1))
    return True


def _is_html(head: str, hint: str) -> bool:
    """Markdown, XML and source code may all start with a tag, or hold some."""
    if _PAGE.match(head):
        return True
    if hint == "html":
        return bool(_ANY_TAG.search(head)) and not head.startswith(("<?xml", "# "))
    is_wrapped_page = "<html" in head.lower() and not head.startswith("<?")
    return not hint and bool(_FRAGMENT.match(head) or is_wrapped_page) and not _MARKDOWN.search(head)


def add_page(page: str, reading: Reading) -> str:
    """Add a page's blocks and return its title."""
    skeleton = Skeleton(reading)
    markdown, _ = stock.to_markdown("html", skeleton.extract(page))
    reading.blocks += skeleton.fill(stock.parse_markdown(markdown, reading))
    return skeleton.title
