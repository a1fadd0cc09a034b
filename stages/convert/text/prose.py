"""Plain text and Markdown."""

import re

from stages.convert.reading import Reading
from stages.document import Block, Span


def read(data: bytes, reading: Reading) -> None:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    lines: list[str] = []
    for number, line in enumerate([*text.splitlines(), ""], 1):
        heading = re.match(r"(#{1,6}) +(.+)", line)
        if lines and (heading or not line.strip()):
            reading.blocks.append(Block(spans=[Span(" ".join(lines))], line=number - len(lines)))
            lines = []
        if heading:
            reading.blocks.append(Block("heading", [Span(heading[2])], level=len(heading[1]), line=number))
        elif line.strip():
            lines.append(line.strip())
