"""A stage of one's own: account numbers never reach the memory, an export or an answer."""

import re

from memorise import Document

_IBAN = r"\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b"
_DIGITS = r"\b(?!\d{4}-\d\d-\d\d\b)\d(?:[ -]?\d){7,}\b"  # eight or more, but not a date
_ACCOUNT = re.compile(f"{_IBAN}|{_DIGITS}")


def redact(document: Document, mask: str = "[account]") -> Document:
    return document.map_text(lambda text: _ACCOUNT.sub(lambda _: mask, text))
