"""RSS and Atom feeds, through MarkItDown."""

import re

from lxml import etree

from stages.convert.reading import Reading
from stages.convert.text.xml import parse
from stages.convert.web import stock

_INLINE_TAGS = ["a", "b", "code", "del", "em", "i", "img", "s", "strike", "strong", "u"]


def read(text: str, reading: Reading) -> bool:
    root = parse(text)
    if root is None:
        return False
    try:
        markdown, title = stock.to_markdown("rss", etree.tostring(root), strip=_INLINE_TAGS)
    except Exception:  # such as a feed without entries, which is still XML
        return False
    reading.document.title = title
    # It writes an entry's date directly above the entry's text.
    markdown = re.sub(r"(?m)^(?:Published|Updated) on: .*", "\\g<0>\n", markdown)
    for block in stock.parse_markdown(markdown, reading):
        reading.blocks.append(block if block.kind == "code" else block.map_text(_unescaped))
    return True


def _unescaped(text: str) -> str:
    return re.sub(r"\\([*_])", r"\1", text)
