"""Diversification: after the best passage, which other pages or documents does the answer need?

They are picked one by one, for what they add to those before: a link through a name, query terms that are
still unmatched, or a likeness to the other good matches. The rules are under `trail` in `rules/recall.yaml`.
"""

import numpy as np

from memorise.query.arrays import near, rank_within, relative, weighted_sum
from memorise.query.index import SearchIndex
from memorise.query.ranking.hops import KINDS, Hops, hops_from
from memorise.query.ranking.signals import Features
from memorise.query.terms.question import Question
from stages.index.tables import PAGED, Array, firsts

_FINALISTS = 30  # how many of the best-scoring parts are compared
_FLOOR = -7.5  # scores further than this below the best all count as zero


class Diversifier:
    def __init__(
        self, question: Question, index: SearchIndex, features: Features, scores: Array, allowed: Array | None
    ) -> None:
        self.question, self.index, self.allowed = question, index, allowed
        order = np.argsort(-scores, kind="stable")
        order = order[rank_within(index.units.wording[features.units[order]]) == 0]
        columns = order[rank_within(index.places.part[features.units[order]]) == 0][:_FINALISTS]
        self.finalists = features.units[columns]  # the best unit of each of the best parts
        self.standing = _standing(question, index, features, columns, scores[columns] - scores.max())
        self.titles = features.named[:, columns] * features.signals["whole_title"][columns]
        self.wanted = np.array([term.weight for term in question.terms])  # a term's weight falls once matched
        self.chosen = [int(self.finalists[0])]
        self.trust = 1.0  # how sure the last pick was; it scales that pick's effect on the next
        self.hops: list[Hops] = []

    def pick(self, count: int) -> list[int]:
        """The best unit, and one from each further place that is likely enough to be wanted."""
        settings = self.index.settings["trail"]
        while len(self.chosen) < count:
            units, signals = self.options()
            odds = weighted_sum(signals, settings["weights"])
            if odds.max(initial=-np.inf) < settings["least_odds"]:
                break
            self.advance(units, odds)
        return self.chosen

    def options(self) -> tuple[Array, dict[str, Array]]:
        """The candidates for the next pick, a unit for each part, and the signals of each."""
        self.wanted *= 1 - self.trust * self._held(np.array(self.chosen[-1:]))[:, 0]
        hops = hops_from(self.chosen[-1], self.question, self.index)
        self.hops.append(Hops(hops.units, hops.strengths * self.trust))
        reached = np.concatenate([self.finalists, *(hops.units for hops in self.hops)])
        parts = self.index.places.part[reached]
        order = np.argsort(parts, kind="stable")
        starts = firsts(parts[order])
        units, finalist = reached[order[starts]], np.minimum(order[starts], len(self.finalists))
        strengths = [np.zeros((len(self.finalists), len(KINDS))), *(hops.strengths for hops in self.hops)]
        links = np.maximum.reduceat(np.concatenate(strengths)[order], starts)
        standing = self.standing | {"new_title": self.wanted @ self.titles > 0}
        rows = np.column_stack([np.array(list(standing.values())), np.zeros(len(standing))])[:, finalist]
        signals = dict(zip((*standing, *KINDS), (*rows, *links.T), strict=True))
        signals |= {
            "linked_adds": links.max(1) * (self.wanted @ self._held(units)) / (self.wanted.sum() + 2),
            "linked_score": links.max(1) * signals["score"],
            "step": np.full(len(units), np.log(len(self.chosen))),
            "base": np.ones(len(units)),
        }
        fresh = (self._places(units)[:, None] != self._places(np.array(self.chosen))).all(1)
        if self.allowed is not None:
            fresh &= self.allowed[self.index.places.slot[units]]
        return units[fresh], {name: signal[fresh] for name, signal in signals.items()}

    def advance(self, units: Array, odds: Array) -> None:
        """Pick the likeliest of the options."""
        self.chosen.append(self._most_telling(int(units[odds.argmax()])))
        self.trust = float(np.exp(min(odds.max(), 0) / 4))

    def _held(self, units: Array) -> Array:
        """For each term and unit, whether the unit's part or its document's name holds the term."""
        parts, slots = self.index.places.part[units], self.index.places.slot[units]
        held = np.zeros((len(self.wanted), len(units)))
        for row in np.flatnonzero(self.wanted):
            term = self.question.terms[row]
            if len(term.parts):
                at = np.minimum(term.parts.searchsorted(parts), len(term.parts) - 1)
                held[row] = term.part_presence[at] * (term.parts[at] == parts)
            if len(term.named):
                held[row, near(slots, term.named)] = 1
        return held

    def _places(self, units: Array) -> Array:
        """A number for each unit's page or slide, or else for its document."""
        places = self.index.places
        return np.where(self.index.units.flags[units] & PAGED, places.part[units], -1 - places.slot[units])

    def _most_telling(self, unit: int) -> int:
        """For a part reached only by a hop, the unit that holds most of the still unmatched terms."""
        if unit in self.finalists:
            return unit
        units = np.arange(unit, self.index.places.part_starts[self.index.places.part[unit] + 1])
        wanted = zip(self.question.terms, self.wanted, strict=True)
        return unit + int(np.argmax(sum(weight * near(units, term.units) for term, weight in wanted)))


def _standing(
    question: Question, index: SearchIndex, features: Features, columns: Array, scores: Array
) -> dict[str, Array]:
    """The finalists' signals that do not depend on what has been picked."""
    units, document = features.units[columns], features.signals["document"][columns]
    paged = index.units.flags[units] & PAGED > 0
    score = np.maximum(1 - scores / _FLOOR, 0)
    likeness = _likeness(index, units, scores / 3 + 6 * document)
    topical = not any(term.proper for term in question.terms)
    title_words = features.named[:, columns].sum(0) * features.signals["whole_title"][columns]
    return {
        "score": score,
        "page_score": score * paged,
        "rival": np.exp(scores / 1.5),
        "document": document * ~paged,
        "likeness": likeness,
        "topic_document": relative(document) ** 2 * topical,
        "topic_likeness": likeness * topical,
        "title": np.minimum(title_words / 2, 1),
    }


def _likeness(index: SearchIndex, units: Array, scores: Array) -> Array:
    """How much each unit's part reads like the others that score well: pseudo-relevance feedback."""
    terms, owners = index.lexicon.terms_in(index.places.part[units])
    keys = np.sort(terms << 16 | owners)
    at = firsts(keys)
    terms, owners = keys[at] >> 16, keys[at] & 0xFFFF
    values = np.log1p(np.diff(at, append=len(keys))) * np.log1p(index.size / index.lexicon.uses(terms))
    values /= np.sqrt(np.bincount(owners, values**2))[owners]
    votes = np.exp(scores - scores.max())
    cast = values * (votes / votes.sum())[owners]
    columns = np.cumsum(np.diff(terms, prepend=terms[:1]) > 0)
    likeness = np.bincount(owners, values * (np.bincount(columns, cast)[columns] - cast), len(units))
    shares: Array = likeness / max(likeness.max(), 0.05)
    return shares
