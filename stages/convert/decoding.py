"""Tells text files from binary ones, and gives their text to the readers."""

import codecs
import re

from stages.common.text.decoding import decode_text

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)  # UTF-32 LE starts as UTF-16 LE
_CONTROLS = re.compile("[\x00-\x06\x10-\x19\x1c-\x1e]")  # control characters that no text file uses


def without_wide_encoding(data: bytes) -> bytes:
    """UTF-16 and UTF-32 with a byte order mark as UTF-8, so that signatures can be looked for."""
    return decode_text(data).encode() if data.startswith(_WIDE_MARKS) else data


def as_text(data: bytes) -> str | None:
    """A whole file's text with "\\n" for every line ending, or None if it is not text."""
    text = decode_text(data).rstrip("\0\x1a")  # some programs pad their files
    head = text[:4096]
    is_binary = not text or len(_CONTROLS.findall(head)) * 50 > len(head) + 50
    return None if is_binary else unix_lines(text)


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
