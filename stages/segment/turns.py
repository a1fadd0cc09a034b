"""Speakers' turns in transcripts and chat logs."""

import re
from collections import Counter

from msgspec.structs import replace

from stages.common.chunks import Chunk
from stages.common.rulebook import Rules

SPOKEN = ("paragraph", "item", "quote")  # the kinds of block that can be a turn


def split_turns(chunks: list[Chunk], rules: Rules) -> list[Chunk]:
    """In a conversation, give each turn a chunk of its own and name its speaker. Leave other text alone."""
    if any(chunk.speaker for chunk in chunks):  # the format named its speakers
        return chunks
    turn = re.compile("^" + rules["segment"]["turn"], re.MULTILINE)
    spoken = [chunk.kind in SPOKEN and not chunk.role for chunk in chunks]
    found = [
        _starts(turn, chunk.text) if speech and (":" in chunk.text or "：" in chunk.text) else []
        for chunk, speech in zip(chunks, spoken, strict=True)
    ]
    counts = Counter(start[1] for starts in found for start in starts)
    recurring = [count for count in counts.values() if count > 1]
    pieces = counts.total() + sum(spoken) - sum(map(bool, found))
    if len(recurring) < 2 or sum(recurring) < rules["segment"]["least_turns"] * pieces:
        return chunks
    return [part for chunk, starts in zip(chunks, found, strict=True) for part in _turns(chunk, starts)]


def _starts(turn: re.Pattern[str], text: str) -> list[re.Match[str]]:
    if "\n" in text:
        return list(turn.finditer(text))
    return [start] if (start := turn.match(text)) else []  # a search would try every character


def _turns(chunk: Chunk, starts: list[re.Match[str]]) -> list[Chunk]:
    speakers = {0: ""} | {start.start(): start[1] for start in starts}
    turns, lines = [], 0
    for (start, speaker), end in zip(speakers.items(), [*list(speakers)[1:], None], strict=True):
        text = chunk.text[start:end]
        turns.append(replace(chunk, text=text.rstrip(), speaker=speaker, locator=chunk.locator_after(lines)))
        lines += text.count("\n")
    return turns
