"""Reads through MarkItDown and its plugins: what has no reader here, and what a rule sends to it.

MarkItDown is only ever given a stream of bytes, since it would fetch an address.
"""

import io
import os
import re
import warnings
from functools import cache
from typing import Any

from stages.common.errors import UnreadableError, UsageError
from stages.common.programs import markitdown_plugins
from stages.convert.decoding import as_text, unix_lines, without_wide_encoding
from stages.convert.names import has_plugins
from stages.convert.reading import Reading
from stages.convert.text.markdown import Markdown

# Its other converters stay off. Those for audio, pictures and web sites call services or outside programs,
# and the one for zip files would read the credentials that a digest leaves out.
_FOR_TEXT = ("PlainTextConverter", "HtmlConverter", "RssConverter", "IpynbConverter", "CsvConverter")
_FOR_BINARY = (
    "DocxConverter", "XlsxConverter", "XlsConverter", "PptxConverter", "PdfConverter", "OutlookMsgConverter",
    "EpubConverter",
)  # fmt: skip
_PRINTABLE = bytes(range(32, 127)) + b"\t\r\n"
_LEAST_PRINTABLE = 0.8  # the share of printable bytes from which a file counts as text with some noise in it


def read(data: bytes, reading: Reading, extension: str = "") -> None:
    """Read a file that a rule sends here, by its `extension` or as the `reader` of its format."""
    if isinstance(data, str):
        raise UsageError("rules.formats.text_formats: list the extension under `send_to_markitdown` instead")
    # The converters for text accept anything that has their extension, and would make junk of binary data.
    is_text = _is_mostly_printable(data) or as_text(without_wide_encoding(data)) is not None
    names = (*_FOR_TEXT, *_FOR_BINARY) if is_text else _FOR_BINARY
    reading.document.format = extension or reading.document.format
    if not offer(data, reading, reading.document.format, names):
        raise _unsupported(
            "A rule sends the file to MarkItDown, which cannot read it",
            "Take the rule out of memorise.yaml, or install a MarkItDown plugin for this format",
        )


def read_unknown(data: bytes, reading: Reading) -> None:
    """The last resort, for a file that is neither in a known format nor clean text."""
    names = _FOR_TEXT if _is_mostly_printable(data) else ()
    if not ((names or has_plugins(reading.rules)) and offer(data, reading, "", names)):
        raise _unsupported(
            "The file is not text, nor in a format that memorise knows",
            "Export it as PDF or text from the program that made it",
        )


def offer(data: bytes, reading: Reading, extension: str, names: tuple[str, ...] = ()) -> bool:
    """Offer a file to the plugins and to the built-in converters in `names`. False if none accepts it."""
    markitdown = library()
    described = markitdown.StreamInfo(extension=f".{extension}" if extension else None)
    try:
        with warnings.catch_warnings(action="ignore"):
            result = converter(*names, plugins=True).convert_stream(io.BytesIO(data), stream_info=described)
    except markitdown.UnsupportedFormatException:
        return False
    except markitdown.FileConversionException as error:
        if not extension and all(type(tried.converter).__name__ in names for tried in error.attempts):
            return False  # it only guessed that the file was text, and was wrong
        raise _explained(error) from error
    except markitdown.ResourceLimitExceeded as error:
        remedy = "Split the file, or let memorise's own reader take it"
        raise UnreadableError(f"The file is past a limit of MarkItDown ({error})", remedy, "limit") from error
    reading.document.format = extension or "text"
    reading.document.marked_up = True
    add_markdown(result.markdown, reading)
    reading.document.title = " ".join((result.title or reading.document.title).split())
    return True


def add_markdown(markdown: str, reading: Reading) -> None:
    """Add the blocks of Markdown that is not the file's own text, and so has no line numbers to cite."""
    first = len(reading.blocks)
    Markdown(unix_lines(markdown), reading).read()
    for block in reading.blocks[first:]:
        block.line = None


def library() -> Any:
    """The `markitdown` package. Its import takes over a second and 150 MB, so it waits until needed."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it imports onnxruntime, which would otherwise send telemetry
    import markitdown.converters

    return markitdown


@cache
def converter(*names: str, plugins: bool = False) -> Any:
    """A `MarkItDown` that has only the built-in converters named, and the installed plugins if asked."""
    markitdown = library()
    instance = markitdown.MarkItDown(enable_builtins=False)
    for name in names:
        priority = markitdown.PRIORITY_GENERIC_FILE_FORMAT  # a plugin goes first
        instance.register_converter(getattr(markitdown.converters, name)(), priority=priority)
    if plugins:
        instance.enable_plugins()
    return instance


def _is_mostly_printable(data: bytes) -> bool:
    sample = data[: 1 << 16]
    return len(sample.translate(None, _PRINTABLE)) <= (1 - _LEAST_PRINTABLE) * len(sample)


def _explained(failure: Any) -> UnreadableError:
    """Why the first converter that accepted the file failed. Its message may hold a path: leave it out."""
    attempt = failure.attempts[0]
    name, error = type(attempt.converter).__name__, attempt.exc_info[1]
    if isinstance(error, library().MissingDependencyException | ImportError):
        extra = re.search(r"markitdown\[[\w-]+\]", str(error))
        needed = f"'{extra[0]}'" if extra else getattr(error, "name", None) or "what its plugin requires"
        remedy = f"Install {needed} with pip, in the environment that memorise runs in"
        return UnreadableError(f"MarkItDown's {name} lacks a library", remedy, "tool")
    cause = f"MarkItDown's {name} could not read the file ({type(error).__name__})"
    return UnreadableError(cause, "Save it again from the program that made it, or get another copy")


def _unsupported(cause: str, remedy: str) -> UnreadableError:
    """MarkItDown skips a plugin that cannot be imported, which may be why nothing accepted the file."""
    for plugin in markitdown_plugins.installed():
        try:
            plugin.load()
        except Exception as error:
            cause += f", and the MarkItDown plugin {plugin.name} cannot be loaded ({type(error).__name__})"
            return UnreadableError(cause, "Reinstall the plugin, or remove it", "tool")
    return UnreadableError(cause, remedy, "unsupported")
