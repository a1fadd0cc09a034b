"""After the best passage, which other places does the answer need?

They are picked one by one, for what they add to those before: a link through a name, the words of the
question that are still unmatched, or a likeness to the other good matches.
"""

import numpy as np

from memorise.recall.arrays import distinct, near, rank_within, weighted_sum
from memorise.recall.hops import KINDS, Hops, hops_from
from memorise.recall.question import Question
from memorise.recall.shelf import Shelf
from memorise.recall.signals import Weighed
from stages.index.tables import PAGED, Array, firsts

_STANDING = ("score", "rival", "likeness", "document", "whole_title")
_RIVALS = 30  # of the best parts, so many are compared
_FLOOR = -10  # a score so far below the best says no more than having none


class Trail:
    def __init__(
        self, question: Question, shelf: Shelf, weighed: Weighed, scores: Array, allowed: Array | None
    ) -> None:
        self.question, self.shelf, self.weighed, self.allowed = question, shelf, weighed, allowed
        order = np.argsort(-scores, kind="stable")
        self.columns = order[rank_within(shelf.places.part[weighed.units[order]]) == 0][:_RIVALS]
        self.rivals = weighed.units[self.columns]
        self.scores = scores[self.columns] - scores.max()
        self.likeness = _likeness(shelf, self.rivals, self.scores)
        self.weight = np.array([clue.weight for clue in question.clues])
        self.chosen = [int(self.rivals[0])]
        self.trust = 1.0  # in the last of those
        self.hops: list[Hops] = []
        self.unmatched = np.ones(len(question.clues))

    def follow(self, count: int) -> list[int]:
        """The best unit, and one from each further place that is likely enough to be wanted."""
        settings = self.shelf.settings["trail"]
        while len(self.chosen) < count:
            units, signals = self.options()
            if not len(units):
                break
            odds = weighted_sum(signals, settings["weights"])
            pick = int(odds.argmax())
            if odds[pick] < settings["least_odds"]:
                break
            self.advance(units, odds)
        return self.chosen

    def advance(self, units: Array, odds: Array) -> None:
        pick = int(odds.argmax())
        self.chosen.append(self._most_telling(int(units[pick])))
        self.trust = float(np.exp(min(odds[pick], 0) / 4))

    def options(self) -> tuple[Array, dict[str, Array]]:
        """A unit for each part that could come next, and the signals of each."""
        self._follow_from(self.chosen[-1], self.trust)
        places, weighed = self.shelf.places, self.weighed
        units = np.concatenate([self.rivals, *(hops.units for hops in self.hops)])
        parts = distinct(places.part[units])
        of = parts.searchsorted(places.part[units])
        standing = np.zeros((len(parts), len(_STANDING)))
        standing[of[: len(self.rivals)]] = np.transpose(
            [
                np.maximum(1 - self.scores / _FLOOR, 0),
                np.exp(self.scores / 2),
                self.likeness,
                weighed.signals["document"][self.columns],
                weighed.signals["whole_title"][self.columns]
                * ((self.weight * self.unmatched) @ weighed.named[:, self.columns] > 0),
            ]
        )
        links = np.zeros((len(parts), len(KINDS)))
        np.maximum.at(links, of[len(self.rivals) :], np.concatenate([hops.strengths for hops in self.hops]))
        units = units[np.argsort(of, kind="stable")[firsts(np.sort(of))]]
        wanted = self.weight * self.unmatched
        adds = wanted @ self._held(units) / (wanted.sum() + 2)
        signals = dict(zip((*_STANDING, *KINDS), (*standing.T, *links.T), strict=True)) | {
            "linked_adds": adds * links.max(1),
            "linked_score": standing[:, 0] * links.max(1),
            "step": np.full(len(units), np.log(len(self.chosen))),
            "base": np.ones(len(units)),
        }
        place = self._places(units)
        fresh = (place[:, None] != self._places(np.array(self.chosen))).all(1)
        if self.allowed is not None:
            fresh &= self.allowed[places.slot[units]]
        return units[fresh], {name: signal[fresh] for name, signal in signals.items()}

    def _follow_from(self, unit: int, trust: float) -> None:
        self.unmatched *= 1 - trust * self._held(np.array([unit]))[:, 0]
        hops = hops_from(unit, self.question, self.shelf)
        self.hops.append(Hops(hops.units, hops.strengths * trust))

    def _held(self, units: Array) -> Array:
        """For each clue and unit, whether the unit's part or its document's name holds the clue."""
        parts, slots = self.shelf.places.part[units], self.shelf.places.slot[units]
        held = np.zeros((len(self.weight), len(units)))
        for row, clue in enumerate(self.question.clues):
            if len(clue.parts):
                at = np.minimum(clue.parts.searchsorted(parts), len(clue.parts) - 1)
                held[row] = clue.part_presence[at] * (clue.parts[at] == parts)
            if len(clue.named):
                held[row, near(slots, clue.named)] = 1
        return held

    def _places(self, units: Array) -> Array:
        """A number for each unit's page or slide, or else for its document."""
        places = self.shelf.places
        return np.where(self.shelf.units.flags[units] & PAGED, places.part[units], -1 - places.slot[units])

    def _most_telling(self, unit: int) -> int:
        """The unit to quote for a part that only a hop has reached: the one with most of what is unmatched."""
        if unit in self.rivals:
            return unit
        part = self.shelf.places.part[unit]
        units = np.arange(unit, self.shelf.places.part_starts[part + 1])
        wanted = zip(self.question.clues, self.weight * self.unmatched, strict=True)
        return unit + int(np.argmax(sum(weight * near(units, clue.units) for clue, weight in wanted)))


def _likeness(shelf: Shelf, units: Array, scores: Array) -> Array:
    """How much each unit's part reads like the others that score well: pseudo-relevance feedback."""
    parts, starts = shelf.places.part[units], shelf.places.part_starts
    terms, owners = shelf.tables.stream.gather(starts[parts], starts[parts + 1])
    keys = np.sort(terms.astype(np.int64) << 16 | owners)
    at = firsts(keys)
    terms, owners = keys[at] >> 16, keys[at] & 0xFFFF
    postings = shelf.tables.postings.starts
    values = np.log1p(np.diff(at, append=len(keys))) * np.log1p(
        shelf.size / (postings[terms + 1] - postings[terms])
    )
    values /= np.sqrt(np.bincount(owners, values**2))[owners]
    votes = np.exp(scores / 2)
    cast = values * (votes / votes.sum())[owners]
    columns = np.cumsum(np.diff(terms, prepend=terms[:1]) > 0)
    likeness = np.bincount(owners, values * (np.bincount(columns, cast)[columns] - cast), len(units))
    return likeness / max(likeness.max(), 0.05)
