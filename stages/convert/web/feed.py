"""RSS and Atom feeds, through MarkItDown."""

import io
import re

from lxml import etree

from stages.convert import markitdown
from stages.convert.reading import Reading
from stages.convert.text.xml import parse

_INLINE_TAGS = ["a", "b", "code", "em", "i", "img", "strong", "u"]


def read(text: str, reading: Reading) -> bool:
    root = parse(text)
    if root is None:
        return False
    for description in root.iterfind("channel/description"):  # or its indentation would make it code
        description.text = re.sub(r"(?m)^[ \t]+", "", description.text or "")
    library = markitdown.library()
    try:
        result = markitdown.converter("RssConverter").convert_stream(
            io.BytesIO(etree.tostring(root)),
            stream_info=library.StreamInfo(extension=".rss"),
            strip=_INLINE_TAGS,
            sup_symbol="<sup>",
            escape_asterisks=False,
            escape_underscores=False,
        )
    except library.MarkItDownException:  # such as for a feed without entries, which the XML reader takes
        return False
    reading.document.title = " ".join((result.title or "").split())
    # MarkItDown leaves no blank line between an entry's date and its text.
    markitdown.add_markdown(
        re.sub(r"(?m)^(?:Published|Updated) on: .*", "\\g<0>\n", result.markdown), reading
    )
    return True
