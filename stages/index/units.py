"""A document's chunks become units: the sentences, turns and rows that recall ranks and quotes."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Raw

from stages.common.chunks import Chunk
from stages.index.tables import (
    ASIDE,
    ASKS,
    FURNITURE,
    HEADING,
    LEADS_ON,
    OPENS_PART,
    PAGED,
    QUOTED,
    ROW,
    RUNS_ON,
    STRUCK,
)

PLACE_FIELDS = ("chunk", "sentence", "start", "size", "flags", "heading", "byte", "bytes")
_KIND_FLAGS = {"heading": HEADING, "header": ROW, "row": ROW, "furniture": FURNITURE}
_ROLE_FLAGS = {"envelope": ASIDE, "signature": ASIDE, "quoted": QUOTED}
_CITATION = re.compile(r"\[\d{1,3}\] +(?:[A-Z]\.|[A-Z][\w'’-]+,? [A-Z]\.)")  # "[3] A. Varga", "[3] Varga, A."
_CITED_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_LONGEST_LABEL = 24  # characters
_STRUCK = re.compile(r"~~[^~]+~~")
_ENDING_FLAGS = dict.fromkeys("?？؟", ASKS) | dict.fromkeys(":：", LEADS_ON)
_STOPS = frozenset(".!।。！")
_ENDS = _STOPS | frozenset("?？؟")
_read_chunk = msgspec.msgpack.Decoder(Chunk).decode


def units_of(
    artifact: bytes, chunks: Sequence[Raw], settings: dict[str, Any]
) -> Iterator[tuple[str, tuple[int, ...], Chunk]]:
    """Each unit's text to index, its `PLACE_FIELDS` and its chunk. `chunks` are the artifact's, undecoded."""
    shortest, whole_chunk, whole_turn = settings["shortest"], settings["whole_chunk"], settings["whole_turn"]
    longest_part = settings["part"], settings["longest_page"]
    headings: list[int] = []  # the unit of each heading on the current path
    unit = byte = filled = 0
    place: object = None
    in_references = False
    for number, raw in enumerate(chunks):
        chunk, byte, length = _read_chunk(raw), artifact.find(raw, byte), len(raw)
        size, kind, locator = len(chunk.text), chunk.kind, chunk.locator
        del headings[len(chunk.heading) :]
        flags = _KIND_FLAGS.get(kind, 0)
        previous, place = place, chunk.page or (locator if locator and locator[:5] == "slide" else "")
        if place != previous or filled > longest_part[place != ""] or (flags == HEADING and not place):
            flags, filled = flags | OPENS_PART, 0
        filled += size
        flags |= (PAGED if place else 0) | (LEADS_ON if kind in ("heading", "header") else 0)
        flags |= _ROLE_FLAGS.get(chunk.role, 0)
        if chunk.heading and _opens_references(chunk.heading[-1], settings):
            flags |= ASIDE
        elif size < _LONGEST_LABEL and _opens_references(chunk.text, settings):
            # A plain line, where the format has no headings. Early on, it is in a table of contents.
            in_references = 4 * byte > len(artifact)
        elif flags & HEADING:
            in_references = False
        elif (in_references or _CITATION.match(chunk.text)) and _CITED_YEAR.search(chunk.text):
            flags |= ASIDE
        whole = size <= (whole_turn if chunk.speaker else whole_chunk)
        for sentence, start, end in ((0, 0, size),) if whole else _spans(chunk, shortest):
            text = chunk.text[start:end].strip()
            own = flags | _ENDING_FLAGS.get(text[-1:], 0)
            if end < size and len(text) > whole_chunk and _ENDS.isdisjoint(text[-3:]):
                own |= RUNS_ON
            if "~~" in text and len(_STRUCK.sub("", text)) * 2 < len(text):
                own |= STRUCK
            if chunk.speaker:
                own &= ~LEADS_ON
            elif len(text) < shortest and kind == "paragraph" and _STOPS.isdisjoint(text[-2:]):
                own |= LEADS_ON  # a label, such as the term before a definition
            if context := chunk.header or (start and chunk.speaker):
                text = f"{text} {context}"
            above = unit - headings[-1] if headings else 0
            yield text, (number, sentence, start, end - start, own, above, byte, length), chunk
            unit += 1
            flags &= ~OPENS_PART
        if kind == "heading":
            headings.append(unit - 1)
        byte += length


def _opens_references(line: str, settings: dict[str, Any]) -> bool:
    return line.lower().strip("0123456789.: ") in settings["references"]


def _spans(chunk: Chunk, shortest: int) -> list[tuple[int, int, int]]:
    """Each unit's first sentence, start and end. Short sentences share a unit."""
    size, spans = len(chunk.text), []
    first = start = 0
    for number, end in enumerate(chunk.sentences, 1):
        if end - start >= shortest and size - end >= shortest // 2:
            spans.append((first, start, end))
            first, start = number, end
    return [*spans, (first, start, size)]
