"""Source code and configuration: one block for each top-level piece."""

import re

from stages.common.document import Block, Span
from stages.convert.reading import Reading

_PIECE_END = re.compile(r"(?<=\S)[ \t]*+\n(?:[ \t]*+\n)++(?=\S)|\Z")


def read(text: str, reading: Reading) -> bool:
    language = reading.hint.removeprefix("code ") if reading.hint.startswith("code ") else ""
    start, line = 0, 1
    for end in _PIECE_END.finditer(text.rstrip()):
        piece = text[start : end.start()]
        if piece.strip():
            code = piece.lstrip("\n")
            reading.blocks.append(
                Block("code", [Span(code)], label=language, line=line + len(piece) - len(code))
            )
        line += text.count("\n", start, end.end())
        start = end.end()
    return True
