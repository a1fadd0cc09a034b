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
    words: int = 0  # in its documents
    subthemes: "list[ThemeSummary]" = []  # the largest first; they have no quotes


class Summary(Struct):
    facts: list[str]  # the sentences of the synopsis, the most needed first
    quotes: list[Quote]
    themes: list[ThemeSummary]  # in the graph's order

    def by_share(self) -> list[ThemeSummary]:
        """The themes by their share of the pile, which counts their words as well as their documents."""
        documents = sum(len(theme.documents) for theme in self.themes)
        words = max(sum(theme.words for theme in self.themes), 1)
        return sorted(self.themes, key=lambda theme: -len(theme.documents) / documents - theme.words / words)

    @property
    def synopsis(self) -> str:
        return " ".join(self.facts)
