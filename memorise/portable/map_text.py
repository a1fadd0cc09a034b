"""A document's whole text, as the map searches and shows it."""

from collections.abc import Iterable
from typing import NamedTuple

from memorise.browse.flow import interrupts, runs_on
from memorise.portable.graph import place
from stages.common.chunks import Chunk


class Passage(NamedTuple):
    text: str
    place: str
    is_heading: bool


def passages(chunks: Iterable[Chunk]) -> list[Passage]:
    """A paragraph that runs over a page's end is one passage, so that a phrase is found across the break."""
    runs: list[list[Chunk]] = []
    body: list[Chunk] = []  # the latest run that is not a footnote, a running header or a page's number
    for chunk in chunks:
        if interrupts(chunk):
            runs.append([chunk])
        elif body and runs_on(body[-1], chunk, interrupted=runs[-1] is not body):
            body.append(chunk)
        else:
            runs.append(body := [chunk])
    return list(map(_joined, runs))


def _joined(run: list[Chunk]) -> Passage:
    ends = (place({"page": chunk.page, "locator": chunk.locator}) for chunk in (run[0], run[-1]))
    text = " ".join(word for chunk in run for word in chunk.text.split())
    return Passage(text, " to ".join(dict.fromkeys(filter(None, ends))), run[0].kind == "heading")
