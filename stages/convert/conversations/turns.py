"""What the readers of chats share: turns become blocks, under a heading for each day."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any, NamedTuple

from stages.common.document import Block, Span
from stages.convert.decoding import unix_lines
from stages.convert.reading import Reading
from stages.convert.text.markdown import Markdown

_DAY_LEVEL, _THREAD_LEVEL = 2, 3  # of their headings; a title is above them


class Turn(NamedTuple):
    speaker: str
    text: str
    when: datetime | None  # without a time zone, it is the clock of whoever exported the chat
    thread: str = ""


def add_title(title: str, reading: Reading) -> None:
    if title := " ".join(title.split()):
        reading.document.title = title
        reading.blocks.append(Block("heading", [Span(title)], level=1))


def add_turns(turns: Iterable[Turn], reading: Reading, *, markdown: bool = False) -> None:
    blocks, day, thread = reading.blocks, None, ""
    for turn in turns:
        if not (text := unix_lines(turn.text).strip()):
            continue
        when = turn.when.astimezone(UTC) if turn.when and turn.when.tzinfo else turn.when
        if when and when.date() != day:
            day, thread = when.date(), ""
            blocks.append(Block("heading", [Span(f"{day:%A}, {day.day} {day:%B %Y}")], level=_DAY_LEVEL))
        if turn.thread and turn.thread != thread:
            blocks.append(Block("heading", [Span(turn.thread)], level=_THREAD_LEVEL))
        thread, first = turn.thread, len(blocks)
        if markdown:
            _add_markdown(text, reading)
        else:
            blocks.append(Block(spans=[Span(text)]))
        for block in blocks[first:]:
            block.speaker, block.time = turn.speaker, f"{when:%Y-%m-%d %H:%M %Z}".strip() if when else ""
    time_headings(blocks)


def time_headings(blocks: list[Block]) -> None:
    """A hit is cited by its first block, so a heading takes the time of the turn below it."""
    for following, block in pairwise(reversed(blocks)):
        if block.kind == "heading":
            block.time = following.time


def _add_markdown(text: str, reading: Reading) -> None:
    """A heading becomes a paragraph, or the turns after this one would be cited under it."""
    first = len(reading.blocks)
    reading.document.marked_up = True
    Markdown("\n" + text, reading).read()  # the empty line keeps "---" from opening front matter
    for block in reading.blocks[first:]:
        block.line = None
        if block.kind == "heading":
            block.kind, block.level = "paragraph", 0


def parse_json(text: str) -> Any:
    """None if it is not JSON. Unlike msgspec's, this parser bears the half emoji that exports do contain."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
