"""How well the thresholds of matching agree with labelled pairs, and which would agree better."""

import contextlib
import json
import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypedDict

from memorise.notes.matching.guards import difference
from memorise.notes.matching.likeness import Matcher, deciding_layer
from memorise.notes.places import StrPath
from stages.common.errors import UsageError

_THRESHOLDS = [step / 20 for step in range(10, 20)]
_ENOUGH = 10  # pairs of each label, for a suggestion to mean anything
_WORTHWHILE = 0.005  # a gain in F1


class Pair(NamedTuple):
    a: str
    b: str
    same: bool


class Quality(TypedDict):
    thresholds: dict[str, float]
    precision: float | None  # None where nothing matched
    recall: float | None  # None where no pair is the same
    f1: float


class Trial:
    """Labelled pairs, scored once, to be judged at any thresholds."""

    def __init__(self, pairs: Sequence[Pair], matcher: Matcher) -> None:
        self.same = sum(pair.same for pair in pairs)
        self.different = len(pairs) - self.same
        self.current = matcher.thresholds
        self.layers = ["sequence", "keywords", *(["meaning"] if matcher.embedder else [])]
        self._scored = []
        for pair in pairs:
            a, b = matcher.statement(pair.a), matcher.statement(pair.b)
            self._scored.append((matcher.scores(a, b), difference(a, b) is None, pair.same))

    def quality(self, *, guarded: bool = True, **changed: float) -> Quality:
        thresholds = self.current | changed
        found = [
            same
            for scores, alike, same in self._scored
            if (alike or not guarded) and deciding_layer(scores, thresholds)
        ]
        return {
            "thresholds": {layer: thresholds[layer] for layer in self.layers},
            "precision": round(sum(found) / len(found), 3) if found else None,
            "recall": round(sum(found) / self.same, 3) if self.same else None,
            "f1": round(2 * sum(found) / max(1, len(found) + self.same), 3),
        }

    def curves(self) -> dict[str, list[Quality]]:
        """Each layer at each threshold, while the others stay as they are."""
        return {
            layer: [self.quality(guarded=True, **{layer: t}) for t in _THRESHOLDS] for layer in self.layers
        }

    def suggestion(self) -> Quality | None:
        """The thresholds with the best F1, if they are clearly better than the current ones."""
        if min(self.same, self.different) < _ENOUGH:
            return None
        best = now = self.quality()
        for _, layer in product(range(3), self.layers):
            tried = (self.quality(guarded=True, **best["thresholds"] | {layer: t}) for t in _THRESHOLDS)
            best = max(best, *tried, key=lambda quality: quality["f1"])
        return best if best["f1"] >= now["f1"] + _WORTHWHILE else None


def read_pairs(path: StrPath) -> list[Pair]:
    """JSON lines, each with the texts "a" and "b", and "same"."""
    with open(path, "rb") as file:
        data = file.read()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return [_pair(line, f"{path}, line {number}") for number, line in lines if line.strip()]


def _pair(line: str, place: str) -> Pair:
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"a": str(a), "b": str(b), "same": 0 | 1 as same}:
                return Pair(a.encode().decode(), b.encode().decode(), bool(same))  # no lone surrogates
    raise UsageError(f'{place}: expected {{"a": "text", "b": "text", "same": true or false}}.')
