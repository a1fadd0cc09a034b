"""Whether two texts say the same: similarity measures ("layers"), then checks for a difference."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import Indel

from memorise.notes.matching.guards import Statement, difference
from memorise.notes.matching.word_lists import word_lists_of
from stages.common.rulebook import Rules

_LONGEST = 20_000  # characters; comparing sequences is quadratic, so longer texts go by their keywords
_PROBES = 8  # the rarest keywords of a text that are looked up,
_POSTINGS = 32  # and how many texts each of them may name: together they keep a search's cost constant


class Match(NamedTuple):
    layer: str  # "exact", "sequence", "keywords" or "meaning"
    score: float
    conflict: str | None  # what the two differ in, if they are alike without being the same


class Matcher:
    def __init__(self, rules: Rules, embeddings: bool = False, *, model: bool = True) -> None:
        """Without `model` no embeddings are used, whatever the rules say: loading them takes seconds."""
        settings = rules["notes"]
        self.lists = word_lists_of(rules)
        self.thresholds: dict[str, float] = settings["matching"]
        self.embedder = None
        if model and (embeddings or settings["embeddings"]["enabled"]):
            from memorise.notes.matching.embeddings import embedder_of

            self.embedder = embedder_of(settings["embeddings"]["model"])

    def statement(self, text: str) -> Statement:
        return Statement(text, self.lists)

    def scores(self, a: Statement, b: Statement) -> dict[str, float]:
        """Each layer's likeness, from 0 to 1."""
        short = len(a.normal) + len(b.normal) <= _LONGEST
        scores = {
            "sequence": Indel.normalized_similarity(a.normal.lower(), b.normal.lower()) if short else 0.0,
            "keywords": len(a.keywords & b.keywords) / max(len(a.keywords), len(b.keywords), 1),
        }
        if self.embedder:
            scores["meaning"] = self.embedder.similarity(a.normal, b.normal)
        return {layer: round(score, 4) for layer, score in scores.items()}

    def compare(self, a: Statement, b: Statement) -> Match | None:
        if a.normal == b.normal:
            return Match("exact", 1.0, None)
        scores = self.scores(a, b)
        layer = deciding_layer(scores, self.thresholds)
        return Match(layer, scores[layer], difference(a, b)) if layer else None


def deciding_layer(scores: dict[str, float], thresholds: dict[str, float]) -> str | None:
    """The first layer that finds a likeness, unless the embeddings see two unrelated texts."""
    if scores.get("meaning", 1) < thresholds["unrelated"]:
        return None
    return next((layer for layer, score in scores.items() if score >= thresholds[layer]), None)


class Neighbours:
    """Finds, among many texts, the few that are worth comparing with another."""

    def __init__(self) -> None:
        self._postings: dict[str, list[int]] = defaultdict(list)

    def add(self, number: int, keywords: Collection[str]) -> None:
        for keyword in keywords:
            self._postings[keyword].append(number)

    def near(self, keywords: Collection[str], count: int) -> list[int]:
        """The texts that share most of the rarest of these keywords, best first."""
        known = sorted((len(self._postings[word]), word) for word in keywords if word in self._postings)
        votes: Counter[int] = Counter()
        for _, word in known[:_PROBES]:
            votes.update(self._postings[word][:_POSTINGS])
        return [number for number, _ in votes.most_common(count)]
