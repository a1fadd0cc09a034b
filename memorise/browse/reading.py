"""A page or a section as text, a reply at a time."""

from typing import NotRequired

from memorise.browse.opened import Named, OpenDocument, Run, page_of, place_of
from memorise.browse.sections import sections_of
from stages.common.chunks import Chunk
from stages.common.errors import MemoriseError

_ROWS = ("row", "header")


class Reading(Named):
    page: int | None  # these three say where the text starts
    locator: str | None
    heading: str
    text: str
    next: str | None  # the id of the rest
    earlier: NotRequired[str]  # for a hit deep in a long section: the id of what comes before
    ocr: NotRequired[bool]


def read_page(document: OpenDocument, page: int) -> Reading:
    pages = list(map(page_of, document.chunks))
    if page in pages:
        return read_run(document, Run(pages.index(page), len(pages) - pages[::-1].index(page)))
    last = max(filter(None, pages), default=0)
    if document.unread:
        cause = f"has no text for page {page}, which may not have been read: {document.unread}"
    elif not last:
        cause = "has no pages. Read it without a page, or read a section of its outline."
    elif page > last:
        cause = f"has no page {page} with text: its text ends on page {last}."
    else:
        cause = f"has no text on page {page}: it is blank, or holds only pictures or a running header."
    pending = f" Pending until a digest finishes: {document.memory.pending}." * bool(document.memory.pending)
    raise MemoriseError(f"{document.doc} {cause}{pending}")


def read_around(document: OpenDocument, chunk: int) -> Reading:
    """The innermost section that holds a chunk: from its start, if that leaves room for the chunk."""
    run, sections = Run(0, len(document.chunks)), sections_of(document)
    while section := next((each for each in sections if each.first <= chunk < each.stop), None):
        run, sections = section.run, section.parts
    first, room = chunk, document.settings["read"] // 2 - len(document.chunks[chunk].text)
    while first > run.first and (room := room - len(_shown(document.chunks[first - 1])) - 2) > 0:
        first -= 1
    reading = read_run(document, Run(first, run.stop))
    if first > run.first:
        reading["earlier"] = document.id_of(Run(run.first, first))
    return reading


def read_run(document: OpenDocument, run: Run) -> Reading:
    """As many whole chunks as fit. Only one that is too long for a reply of its own is cut."""
    chunks, room = document.chunks, document.settings["read"]
    if not chunks:
        raise MemoriseError(f"{document.doc} has no text. {document.unread}".strip())
    start, rest, text = chunks[run.first], None, ""
    for number in range(run.first, run.stop):
        chunk = chunks[number]
        if number > run.first:
            piece = _between(chunks[number - 1], chunk) + _shown(chunk)
            if len(text) + len(piece) > room:
                rest = Run(number, run.stop)
                break
            text += piece
            continue
        above = filter(None, (chunk.caption, chunk.header) if chunk.kind in _ROWS else ())
        lead = _lead(chunk) + "".join(f"{line}\n" for line in above)
        text = lead[: room // 2] + chunk.text[run.skip :]
        if len(text) > room:
            cut = text.rfind(" ", room // 2, room) + 1 or room
            rest = Run(number, run.stop, len(chunk.text) - len(text[cut:]))
            text = text[:cut]
            break
    reading: Reading = {
        "doc": document.doc,
        "source": document.source,
        "page": page_of(start),
        "locator": start.locator_after(start.text.count("\n", 0, run.skip)),
        "heading": " > ".join(start.heading),
        "text": text,
        "next": rest and document.id_of(rest),
    }
    document.add_cautions(reading)
    if any(chunk.ocr for chunk in chunks[run.first : number + 1]):
        reading["ocr"] = True
    return reading


def _shown(chunk: Chunk) -> str:
    return _lead(chunk) + chunk.text


def _lead(chunk: Chunk) -> str:
    if chunk.kind == "heading":
        return "#" * (len(chunk.heading) + 1) + " "
    return f"({chunk.header}) " if chunk.kind == "note" and chunk.header else ""


def _between(before: Chunk, chunk: Chunk) -> str:
    """The break between two chunks. It names a new page, so that all of the text can be cited."""
    if (place := place_of(chunk)) and place != place_of(before):
        return f"\n\n[{place}]\n"
    same_table = before.kind in _ROWS and chunk.kind == "row"
    return "\n" if same_table or before.kind == chunk.kind in ("item", "header") else "\n\n"
