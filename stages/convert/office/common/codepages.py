"""Windows' code page numbers."""

import codecs

# 32768 and 32769 are Excel's own numbers.
_NAMES = {10000: "mac_roman", 32768: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2", 367: "cp1252"}


def encoding_of(code_page: int) -> str:
    """Python's name for a code page; Western European for one that it does not know."""
    try:
        return codecs.lookup(_NAMES.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "cp1252"
