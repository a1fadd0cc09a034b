"""The output "summarize/summary". It is small, and enough for the overview without the graph."""

from msgspec import Struct


class Quote(Struct, array_like=True, gc=False):
    document: int
    chunk: int
    sentence: int
    text: str  # on one line, and cut short if it is very long


class ThemeSummary(Struct):
    id: str
    label: str
    subjects: list[str]  # beyond those in the label
    documents: list[int]  # the most typical first
    quotes: list[Quote]


class Summary(Struct):
    facts: list[str]  # the sentences of the synopsis, the most needed first
    quotes: list[Quote]
    themes: list[ThemeSummary]  # in the graph's order

    @property
    def synopsis(self) -> str:
        return " ".join(self.facts)
