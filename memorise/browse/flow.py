"""How text runs on over the ends of lines and pages."""

import re

from stages.common.chunks import Chunk

LONGEST_FOOTER = 120  # characters
_PAGE_NUMBER = re.compile(r"\s*[-–]? ?(?:[Pp]age )?\d{1,3}(?: of \d{1,3})? ?[-–]?\s*")
_FINISHED = re.compile(r"[.!?:;।。！？][\"”’')\]]*\s*$")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d])[-‐]\s+(?=[^\W\d])")


def is_page_matter(chunk: Chunk) -> bool:
    """Whether it is a running header or footer, or looks like a page's number."""
    return chunk.kind == "furniture" or (
        chunk.kind == "paragraph" and bool(_PAGE_NUMBER.fullmatch(chunk.text))
    )


def interrupts(chunk: Chunk) -> bool:
    """Whether it may stand between the two halves of a paragraph."""
    return chunk.kind == "note" or is_page_matter(chunk)


def may_be_footer(chunk: Chunk) -> bool:
    """Plain text does not mark its running headers and footers. Any short line may be one."""
    return chunk.kind in ("paragraph", "heading") and len(chunk.text) <= LONGEST_FOOTER and not chunk.speaker


def runs_on(before: Chunk, after: Chunk, interrupted: bool) -> bool:
    """Whether a sentence that `before` leaves unfinished goes on in `after`."""
    return (
        before.kind in ("paragraph", "item", "quote")
        and after.kind in ("paragraph", "quote")
        and not (after.speaker or _FINISHED.search(before.text[-8:]))
        and (interrupted or before.page != after.page or after.text[:1].islower())
    )


def without_broken_words(text: str) -> str:
    """With the words joined that a hyphen split at the end of a line."""
    return _BROKEN_WORD.sub("", text)
