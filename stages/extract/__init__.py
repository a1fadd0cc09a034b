"""The extract stage: the names in one document."""

import re

from msgspec import Struct

from stages.chunks import Segments
from stages.rulebook import Rules

_NAME = re.compile(r"\b[A-Z][\w'-]+(?: [A-Z][\w'-]+)+")


class Extraction(Struct):
    title: str
    mentions: list[tuple[str, int, int]]


def extract(segments: Segments, rules: Rules) -> Extraction:
    mentions = [
        (name, number, sentence)
        for number, chunk in enumerate(segments.chunks)
        for sentence in range(len(chunk.sentences))
        for name in _NAME.findall(chunk.sentence(sentence))
    ]
    return Extraction(segments.title, mentions)
