"""Fit the weights of `rules/recall.yaml` to question files in the format of `memorise eval`.

    python tools/fit_recall.py --set leases default leases.jsonl --set mail inbox mail.jsonl --leave-out

It prints the weights as the `rules` of a memorise.yaml. docs/recall.md says how to use it.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import mean
from typing import NamedTuple

import numpy as np
import yaml
from msgspec import Struct

from memorise.operations.evaluating import Case, Evidence, judge, read_cases, squeeze
from memorise.operations.opening import with_indexes
from memorise.query.arrays import weighted_sum
from memorise.query.index import SearchIndex
from memorise.query.ranking.candidates import candidates
from memorise.query.ranking.confidence import evidence
from memorise.query.ranking.diversify import Diversifier
from memorise.query.ranking.scoring import score_units
from memorise.query.search import search
from memorise.query.terms.parsing import parse_query
from memorise.query.terms.question import resolve_question
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules
from stages.index.tables import Array, starts_of

_GRAM = 12  # characters
_RIDGE = 1.0  # the pull of each weight towards its prior, against one question's evidence
_SETTLED = 0.15  # a step so small is the last
_STEPS = 8  # of Newton's method

Outcome = tuple[
    str, list[float], bool
]  # its group, which counts as much as any other; its signals; yes or no


class Pile(Struct):
    name: str  # of its set; each set counts alike, however many piles and questions it has
    index: SearchIndex
    cases: Sequence[Case]


class Choice(NamedTuple):
    """The candidates for a question, and which of them hold one piece of its evidence."""

    set: str
    signals: Array  # a row for each candidate
    wanted: Array


@lru_cache(50_000)
def _text(index: SearchIndex, unit: int) -> str:
    return squeeze(index.text(unit, unit))


def _stands_at(index: SearchIndex, unit: int, piece: Evidence) -> bool:
    """Whether the unit is in the evidence's document, and on its page."""
    doc = index.corpus.docs[index.document(unit)]
    return (not piece.doc or f"/{doc}".endswith(f"/{piece.doc}")) and (
        piece.page is None or index.chunk(unit).page == piece.page
    )


def _holds(index: SearchIndex, unit: int, piece: Evidence, text: str) -> bool:
    """Whether the unit stands where the evidence does, and half of the shorter is in the longer."""
    if not _stands_at(index, unit, piece):
        return False
    if not text:
        return True
    short, long = sorted((_text(index, unit), text), key=len)
    found = [short[at : at + _GRAM] in long for at in range(0, max(1, len(short) - _GRAM + 1), 3)]
    return len(short) >= min(_GRAM, len(text)) and 2 * sum(found) >= len(found)


def choices(pile: Pile, names: Sequence[str]) -> Iterator[Choice]:
    index = pile.index
    for case in pile.cases:
        question = resolve_question(parse_query(case.question, case.also), index)
        units = candidates(question, index, None, index.settings["candidates"])
        if case.declined or not len(units):
            continue
        found = score_units(question, index, units).features.signals
        signals = np.array([found[name] for name in names], np.float32).T
        pieces = [(piece, squeeze(piece.text)) for piece in case.evidence]
        pieces = pieces or [(Evidence(), squeeze(answer)) for answer in case.answers]
        wanted = np.array([[_holds(index, unit, *piece) for unit in units.tolist()] for piece in pieces])
        for row in wanted.max(0)[None] if case.any or not case.evidence else wanted:
            if row.any():
                yield Choice(pile.name, signals, row)


def _balanced(sets: Sequence[str]) -> Array:
    """A weight for each example, so that every set has the same total, and the mean is 1."""
    sizes = Counter(sets)
    return np.array([len(sets) / len(sizes) / sizes[name] for name in sets])


def fit_ranking(examples: Sequence[Choice], prior: Array, start: Array) -> Array:
    """The weights under which a softmax over each question's candidates gives its evidence the most."""
    sizes = np.array([len(example.wanted) for example in examples])
    starts, worth = starts_of(sizes)[:-1], _balanced([example.set for example in examples])
    signals = np.concatenate([example.signals for example in examples])
    wanted = np.concatenate([example.wanted for example in examples])
    weights = start.astype(float)
    for _ in range(_STEPS):
        scores = signals @ weights.astype(np.float32)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes), dtype=float)
        chance, target = (
            each / np.add.reduceat(each, starts).repeat(sizes) for each in (odds, odds * wanted)
        )
        slope = ((chance - target) * worth.repeat(sizes)).astype(np.float32) @ signals
        weighed = signals * chance[:, None].astype(np.float32)
        means = np.add.reduceat(weighed, starts)
        curve = (weighed.T * worth.repeat(sizes).astype(np.float32)) @ signals - (means.T * worth) @ means
        step = np.linalg.solve(curve + _RIDGE * np.eye(len(prior)), slope + _RIDGE * (weights - prior))
        weights -= step / max(1, np.abs(step).max() / 2)  # far from the best, a full step overshoots
        if np.abs(step).max() < _SETTLED:
            break
    return weights


def verdicts(pile: Pile, names: Sequence[str]) -> Iterator[Outcome]:
    """For each question without its other wordings: its group, the signs, and whether it has an answer."""
    index = pile.index
    for case in pile.cases:
        question = resolve_question(parse_query(case.question), index)
        if len(units := candidates(question, index, None, index.settings["candidates"])):
            scored = score_units(question, index, units)
            signs = evidence(question, index, scored.features, scored.order)
            yield f"{pile.name} {case.declined}", [signs[name] for name in names], not case.declined


def trails(pile: Pile, names: Sequence[str]) -> Iterator[Outcome]:
    """For each further place that a question could quote: its set, its signals, and if it holds evidence."""
    index = pile.index
    for case in pile.cases:
        question = resolve_question(parse_query(case.question, case.also), index)
        units = candidates(question, index, None, index.settings["candidates"])
        if not (any(piece.doc for piece in case.evidence) and len(units)):
            continue
        scored = score_units(question, index, units)
        trail = Diversifier(question, index, scored.features, scored.scores, None)
        for _ in range(index.settings["trail"]["places"] - 1):
            options, signals = trail.options()
            if not len(options):
                break
            rows = np.array([signals[name] for name in names]).T
            for unit, row in zip(options.tolist(), rows.tolist(), strict=True):
                yield pile.name, row, any(_stands_at(index, unit, piece) for piece in case.evidence)
            trail.advance(options, weighted_sum(signals, index.settings["trail"]["weights"]))


def fit_odds(examples: Sequence[Outcome], prior: Array) -> Array:
    """Logistic regression."""
    groups, rows, outcomes = zip(*examples, strict=True)
    signs, worth, weights = np.array(rows, float), _balanced(groups), prior.astype(float)
    for _ in range(4 * _STEPS):
        chance = (1 + np.tanh(signs @ weights / 2)) / 2
        slope = (chance - outcomes) * worth @ signs + _RIDGE * (weights - prior)
        curve = signs.T * (worth * chance * (1 - chance)) @ signs + _RIDGE * np.eye(len(prior))
        weights -= np.linalg.solve(curve, slope) / 2
    return weights


def _named(names: Sequence[str], weights: Array, shipped: dict[str, float]) -> dict[str, float]:
    """A configuration may not turn a shipped weight negative, so such a weight stays at 0."""
    fitted = zip(names, weights.round(1).tolist(), strict=True)
    return {name: max(0.0, weight) if shipped[name] >= 0 else weight for name, weight in fitted}


def _use(piles: Iterable[Pile], weights: dict[str, float]) -> None:
    for pile in piles:
        pile.index.settings = pile.index.settings | {"weights": weights}


def _score(piles: Iterable[Pile]) -> float:
    """As `memorise eval` gives it."""
    return 100 * mean(
        judge(case, search([pile.index], case.question, also=case.also))[0]
        for pile in piles
        for case in pile.cases
    )


def fit(piles: Sequence[Pile], without: Sequence[str], afresh: bool, leave_out: bool) -> dict[str, object]:
    """The rules of recall that were fitted. Scores go to stderr."""
    settings = piles[0].index.settings
    names = [name for name in settings["weights"] if name not in without]
    prior = np.array([0 if afresh else settings["weights"][name] for name in names])
    dropped = dict.fromkeys(without, 0.0)
    examples = [example for pile in piles for example in choices(pile, names)]
    if not examples:
        raise MemoriseError(
            "No candidate holds any question's evidence. Check the files with `memorise eval`."
        )
    shipped, best = Rules()["recall"], fit_ranking(examples, prior, prior)
    sets = defaultdict(list)
    for pile in piles:
        sets[pile.name].append(pile)
    for name, own in sets.items() if leave_out else ():
        if others := [example for example in examples if example.set != name]:
            _use(own, _named(names, fit_ranking(others, prior, best), shipped["weights"]) | dropped)
            print(f"{name}: {_score(own):.1f} when fitted on the other sets", file=sys.stderr)
    weights = _named(names, best, shipped["weights"]) | dropped
    _use(piles, weights)
    rules: dict[str, object] = {"weights": weights}
    for key, outcomes in (("trail", trails), ("verdict", verdicts)):
        signs, known = zip(*settings[key]["weights"].items(), strict=True)
        judged = [outcome for pile in piles for outcome in outcomes(pile, signs)]
        if len({yes for _, _, yes in judged}) == 2:  # there is nothing to learn from one kind alone
            fitted = fit_odds(judged, np.array(known) * (not afresh))
            rules[key] = {"weights": _named(signs, fitted, shipped[key]["weights"])}
    return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--set",
        action="append",
        nargs=3,
        required=True,
        metavar=("NAME", "PROJECT", "QUESTIONS"),
        help="may be repeated, also with the same name",
    )
    parser.add_argument("--leave-out", action="store_true", help="score each set as fitted on the others")
    parser.add_argument("--without", nargs="+", default=[], metavar="SIGNAL", help="hold these weights at 0")
    parser.add_argument("--afresh", action="store_true", help="start from 0, not from the project's weights")
    arguments = parser.parse_args()
    try:
        piles = [
            Pile(
                name,
                with_indexes(project, lambda opened: next(iter(opened))),
                list(read_cases(path).values()),
            )
            for name, project, path in arguments.set
        ]
        if unknown := set(arguments.without) - set(piles[0].index.settings["weights"]):
            parser.error(f"--without: rules/recall.yaml has no weight {', '.join(sorted(unknown))}")
        rules = fit(piles, arguments.without, arguments.afresh, arguments.leave_out)
    except MemoriseError as error:
        sys.exit(str(error))
    print(yaml.safe_dump({"rules": {"recall": rules}}, sort_keys=False), end="")


if __name__ == "__main__":
    main()
