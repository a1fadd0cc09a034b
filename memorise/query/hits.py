"""Runs of units become cited hits, and a hit's id leads back to its units."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import dropwhile, takewhile

from msgspec import Struct

from memorise.query.index import SearchIndex
from memorise.query.reply import Hit
from stages.common.errors import MemoriseError, UsageError
from stages.common.text.sentences import cut_short

_ID_DIGITS = 8  # of the document's hash
HIT_ID = re.compile(r"\[?([0-9a-f]{8,40}):(\d{1,9})(?:-(\d{1,9}))?\]?")  # the first unit, and the last
# Of a section or a reading: the first chunk, the characters to skip, and the chunk after the last.
RUN_ID = re.compile(r"\[?([0-9a-f]{8,40}):c(\d{1,9})(?:\.(\d{1,9}))?-(\d{1,9})\]?")


class Passage(Struct):
    """The units from `first` to `last`, all of one document."""

    index: SearchIndex
    first: int
    last: int
    score: float = 1.0

    @property
    def slot(self) -> int:
        return int(self.index.places.slot[self.first])


def cite(passage: Passage, room: int, *, name_project: bool = False) -> Hit:
    """The hit, with `room` characters at most in its text and header together."""
    index, unit = passage.index, passage.first
    chunk, document = index.chunk(unit), index.document(unit)
    text = index.text(unit, passage.last)
    hit: Hit = {
        "id": id_of(passage),
        "text": text,
        "doc": index.corpus.docs[document],
        "source": index.source(document),
        "page": chunk.page,
        "locator": chunk.locator_after(chunk.text.count("\n", 0, index.units.value("start", unit))),
        "heading": _nearest(_shared_headings(passage), index.settings["reply"]["heading"]),
        "score": round(passage.score, 2),
    }
    if name_project:
        hit["project"] = index.project
    if len(text) > room:
        hit["text"], hit["truncated"] = cut_short(text, room), True
    elif chunk.header and len(text) + len(chunk.header) <= room:
        hit["header"] = chunk.header
    left_out = chunk.header if chunk.kind == "row" and "header" not in hit else ""  # no row comes bare
    if caption := "\n".join(filter(None, [chunk.caption, left_out])):
        hit["caption"] = caption
    if mail := index.mail(passage.slot):
        hit.update({"sender": mail.sender, "sent": mail.date})
        if chunk.role in ("quoted", "forwarded"):
            hit["quoted"] = True
    if chunk.ocr or index.chunk(passage.last).ocr:
        hit["ocr"] = True
    if copies := names_beside(passage, sorted(holders_of(passage), key=index.places.document.item)):
        hit["also"] = copies[: index.settings["reply"]["names"]]
        if len(copies) > len(hit["also"]):
            hit["also_count"] = len(copies)
    return hit


def size_of(hit: Hit) -> int:
    """The characters of the budget that a hit uses."""
    return len(hit["text"]) + len(hit.get("header", ""))


def find(hit: str, indexes: Sequence[SearchIndex]) -> list[Passage]:
    """The passage that an id names, once for each copy of its document."""
    parts = HIT_ID.fullmatch(hit.strip()) or RUN_ID.fullmatch(hit.strip())
    if not parts:
        raise UsageError(
            f"{hit!r} is not the id of a hit or a section. Give one as a reply has it, such as 3fa2b91c:12."
        )
    found = []
    for index in indexes:
        for slot in slots_of(index, parts[1]):
            start, stop = index.places.slot_starts[slot : slot + 2].tolist()
            first, last = _named_units(parts, index, range(start, stop))
            if first <= last < stop - start:
                found.append(Passage(index, start + first, start + last))
    if not found:
        raise MemoriseError(
            f"There is no hit {hit.strip()}: its document has changed or gone, or is in another project. "
            "Ask the question again."
        )
    return found


def _named_units(parts: re.Match[str], index: SearchIndex, units: range) -> tuple[int, int]:
    """The first and last that an id names, counted within their document's `units`."""
    if parts.re is HIT_ID:
        return int(parts[2]), int(parts[3] or parts[2])

    def end(unit: int) -> tuple[int, int]:
        value = index.units.value
        return value("chunk", unit), value("start", unit) + value("size", unit) - 1

    first = bisect_left(units, (int(parts[2]), int(parts[3] or 0)), key=end)
    return first, bisect_left(units, (int(parts[4]), 0), key=end) - 1


def slots_of(index: SearchIndex, prefix: str) -> range:
    """The slots whose ids start so: the copies of one document."""
    first, stop = (bisect_left(range(index.slots), at, key=index.artifact) for at in (prefix, prefix + "g"))
    return range(first, stop)


def widen(passage: Passage, budget: int) -> Passage:
    """The passage with as much of the text on either side as the budget holds."""
    index = passage.index
    start, stop = index.places.slot_starts[passage.slot : passage.slot + 2].tolist()
    first, last, sizes = passage.first, passage.last, index.units.size
    page = index.chunk(first).page
    room = budget - int(sizes[first : last + 1].sum()) - (last - first) - len(index.chunk(first).header)

    def fits(unit: int) -> bool:
        return start <= unit < stop and sizes[unit] < room and index.chunk(unit).page == page

    while True:
        before = (first, last)
        if fits(last + 1):
            last += 1
            room -= int(sizes[last]) + 1
        if fits(first - 1):
            first -= 1
            room -= int(sizes[first]) + 1
        if (first, last) == before:
            return Passage(index, first, last)


def _shared_headings(passage: Passage) -> list[str]:
    """Those that all of the passage stands under, after any headings that it opens with."""
    index, units = passage.index, range(passage.first, passage.last + 1)
    chunks = list(map(index.chunk, {index.units.value("chunk", unit): unit for unit in units}.values()))
    body = list(dropwhile(lambda chunk: chunk.kind == "heading", chunks)) or chunks
    levels = zip(*(chunk.heading for chunk in body), strict=False)
    return [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]


def _nearest(headings: Sequence[str], longest: int) -> str:
    paths = [" > ".join(headings[start:]) for start in range(len(headings))] or [""]
    return next((path for path in paths if len(path) <= longest), paths[-1][: longest - 1] + "…")


def id_prefix(index: SearchIndex, slot: int) -> str:
    """The start of a document's hash, long enough to be its alone."""
    name, digits = index.artifact(slot), _ID_DIGITS
    for other in map(index.artifact, range(max(slot - 1, 0), min(slot + 2, index.slots))):
        while other != name and other[:digits] == name[:digits]:
            digits += 1
    return name[:digits]


def id_of(passage: Passage) -> str:
    """The document's prefix, and the units' numbers within it."""
    index, slot = passage.index, passage.slot
    start = int(index.places.slot_starts[slot])
    span = f"-{passage.last - start}" if passage.last > passage.first else ""
    return f"{id_prefix(index, slot)}:{passage.first - start}{span}"


def holders_of(passage: Passage) -> set[int]:
    """The other slots that hold all of the passage."""
    index = passage.index
    slots: set[int] | None = None
    for unit in range(passage.first, passage.last + 1):
        holders = set(index.places.slot[index.duplicates(unit)].tolist())
        slots = (holders if slots is None else slots & holders) - {passage.slot}
        if not slots:
            break
    return slots or set()


def names_beside(passage: Passage, slots: Iterable[int]) -> list[str]:
    """These documents' names, each with its source if that is not the passage's."""
    index = passage.index
    own = index.source(index.document(passage.first))
    documents = index.places.document[list(slots)].tolist()
    places = ((index.source(document), index.corpus.docs[document]) for document in documents)
    return [doc if source == own else f"{source}/{doc}" for source, doc in places]
