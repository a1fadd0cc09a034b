"""Plain text, Markdown and reStructuredText, told apart by what they contain."""

import re

from stages.convert.reading import Reading
from stages.convert.text.markdown import Markdown, PlainText
from stages.convert.text.rst import Rst

_SAMPLE = 1 << 16
_RST = re.compile(
    r"\n *+\.\. (?:[\w:-]{1,40}::|_[^\n:]++:|SPDX|\[)|\n(?:=++ ++)++=++\n|\n\+[-=]++\+|\n:\w++: "
)
_RST_INLINE = re.compile(r"::\n\n[ \t]|:`|``[^`\s][^`\n]{0,80}``")
_MARKDOWN = re.compile(r"\n(?:#{1,6} \S|\|[ :]*-|\[\^)|\n\n *+```")
_MARKDOWN_INLINE = re.compile(r"\]\([\w./#]|\*\*\w[^*\n]{0,200}\*\*")
_UNDERLINE = re.compile(r"\n(?:={3,}+|-{3,}+|~{3,}+)\n")


def read(text: str, reading: Reading) -> bool:
    document = reading.document
    document.format = dialect_of(text)
    {"markdown": Markdown, "rst": Rst, "text": PlainText}[document.format](text, reading).read()
    first = next((block for block in reading.blocks if block.kind not in ("furniture", "note")), None)
    if first and first.kind == "heading" and first.level == 1:
        document.title = document.title or first.text
    return True


def dialect_of(text: str) -> str:
    """The dialect with more of its markup in the text. One match is not enough: each may quote the other."""
    sample = "\n\n" + text[:_SAMPLE]
    if text.startswith(("---\n", "+++\n", "# ")):
        return "markdown"
    markdown = len(_MARKDOWN.findall(sample))
    if not markdown and _RST.search(sample):
        return "rst"
    rst = len(_RST.findall(sample))
    if _UNDERLINE.search(sample):
        rst += len(_RST_INLINE.findall(sample))
    if rst and rst >= markdown:
        return "rst"
    return "markdown" if markdown or _MARKDOWN_INLINE.search(sample) else "text"
