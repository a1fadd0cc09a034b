"""A document's sections: those under its headings, or else its slides, sheets, pages or stretches of text."""

from itertools import groupby, pairwise

from msgspec import Struct

from memorise.browse.opened import OpenDocument, Run, place_of
from stages.common.chunks import Chunk


class Section(Struct):
    heading: str
    level: int
    first: int  # its chunks, with those of its subsections
    stop: int
    parts: "list[Section]" = []

    @property
    def run(self) -> Run:
        return Run(self.first, self.stop)


def sections_of(document: OpenDocument) -> list[Section]:
    """The outermost sections. Between them they hold all of the text."""
    chunks = document.chunks
    by_place = any(chunk.locator and chunk.locator.startswith(("slide", "sheet")) for chunk in chunks)
    if not by_place and sum(chunk.kind == "heading" for chunk in chunks) > 1:
        return _under_headings(chunks)
    if by_place or any(chunk.page for chunk in chunks):
        runs = groupby(range(len(chunks)), lambda number: place_of(chunks[number]))
        starts = [next(run) for _, run in runs]
    else:
        starts = _stretches(chunks, document.settings["read"], document.settings["sections"])
    return [
        Section(_label(chunks[first:stop]), 1, first, stop)
        for first, stop in pairwise([*starts, len(chunks)])
    ]


def _under_headings(chunks: list[Chunk]) -> list[Section]:
    whole = Section("", 0, 0, len(chunks))
    path = [whole]
    for number, chunk in enumerate(chunks):
        if chunk.kind == "furniture":
            continue
        while path[-1].level > len(chunk.heading):
            path.pop().stop = number
        if chunk.kind == "heading":
            path[-1].parts.append(Section(chunk.text, len(chunk.heading) + 1, number, len(chunks)))
            path.append(path[-1].parts[-1])
        elif len(path) == 1:  # under no heading
            if not whole.parts or chunks[whole.parts[-1].first].kind == "heading":
                whole.parts.append(Section(chunk.text, 1, number, number))
            whole.parts[-1].stop = number + 1
    return whole.parts


def _stretches(chunks: list[Chunk], shortest: int, most: int) -> list[int]:
    """Where each of at most `most` stretches of about equal size starts."""
    size = max(shortest, sum(len(chunk.text) for chunk in chunks) // most + 1)
    starts, filled = [], size
    for number, chunk in enumerate(chunks):
        if filled >= size:
            starts.append(number)
            filled = 0
        filled += len(chunk.text)
    return starts


def _label(chunks: list[Chunk]) -> str:
    """A sheet's name and columns, a slide's title, or else the first words."""
    place, header = place_of(chunks[0]), next((c.text for c in chunks if c.kind == "header"), "")
    if place.startswith("sheet "):
        return place.removeprefix("sheet ") + f": {header}" * bool(header)
    said = [chunk for chunk in chunks if chunk.kind != "furniture" and chunk.role != "envelope"] or chunks
    return next((chunk for chunk in said if chunk.kind == "heading"), said[0]).text
