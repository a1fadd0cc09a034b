"""Text in the character set that a mail declares for it."""

import re
from contextlib import suppress

from stages.common.text.decoding import decode_text

# Mail programs that declare Latin-1 write Windows-1252, which adds curly quotes and the euro sign.
_LATIN_1 = re.compile(r"iso[-_]?8859[-_]1|latin-?1", re.IGNORECASE)


def decode(data: bytes, charset: str) -> str:
    """Valid UTF-8 outranks the declaration, which is often wrong. Without either, the encoding is guessed."""
    charset = "cp1252" if _LATIN_1.fullmatch(charset) else charset
    # ISO-2022 and UTF-7 use only ASCII bytes, so being valid UTF-8 proves nothing about those.
    for encoding in (charset,) if data.isascii() else ("utf-8-sig", charset):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    return decode_text(data) if data else ""
