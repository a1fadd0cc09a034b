"""The last resort for what is neither a known format nor clean text: MarkItDown's own guess."""

import io
import warnings
from functools import cache
from typing import Any

from stages.common.errors import UnreadableError
from stages.convert.decoding import unix_lines
from stages.convert.reading import Reading
from stages.convert.web import stock

# Not its converters for audio, pictures and video sites, which call services and outside programs.
_CONVERTERS = ("PlainTextConverter", "HtmlConverter", "RssConverter", "IpynbConverter", "CsvConverter")
_PRINTABLE = bytes(range(32, 127)) + b"\t\r\n"
_LEAST_PRINTABLE = 0.8  # of a file's bytes, for it to be worth the import


def read(data: bytes, reading: Reading) -> None:
    sample = data[: 1 << 16]
    markdown = ""
    if len(sample.translate(None, _PRINTABLE)) <= (1 - _LEAST_PRINTABLE) * len(sample):
        library = stock.markitdown()
        try:
            with warnings.catch_warnings(action="ignore"):
                markdown = _guesser().convert_stream(io.BytesIO(data)).markdown
        except library.MarkItDownException:
            markdown = ""
    if not markdown.strip():
        raise UnreadableError(
            "The file is not text, nor in a format that memorise knows",
            "Export it as PDF or text from the program that made it",
            "unsupported",
        )
    reading.document.format = "text"
    reading.blocks += stock.parse_markdown(unix_lines(markdown), reading)


@cache
def _guesser() -> Any:
    library = stock.markitdown()
    guesser = library.MarkItDown(enable_builtins=False, enable_plugins=False)
    for name in _CONVERTERS:
        guesser.register_converter(getattr(library.converters, name)())
    return guesser
