"""Decide, on the evidence of the whole pile, which terms are entities and which are the same one."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from stages.common.rulebook import Rules
from stages.extract.model import CERTAIN, POSSIBLE, SURE, TYPES
from stages.graph.shards import (
    ALIAS,
    CERTAINTY,
    KEY,
    NAME,
    RANK,
    SUPPORT,
    TERM,
    TOPICAL,
    TYPE,
    WEIGHT,
    Gathered,
)
from stages.graph.tables import Array, best_of_each, distinct, pair, run_starts, totals, unpair

PERSON, PLACE, OTHER = map(TYPES.index, ("person", "place", "other"))
_FIRM = 4  # the support of a type that rests on more than one cue
CONCEPT = TYPES.index("concept")  # names come before it, values after it


@dataclass
class Entities:
    """In the order of their keys."""

    keys: list[str]
    names: list[list[str]]
    types: Array  # positions in TYPES
    topical: Array  # whether it may be a theme's subject
    is_phrase: Array  # whether its key has several words
    of_term: Array  # each term's entity, or -1


def resolve(whole: Gathered, rules: Rules) -> Entities:
    settings, terms = rules["graph"], whole.terms
    strings, key = whole.strings, terms[:, KEY]
    is_name, is_concept = _classify(whole, settings)
    key = np.where(is_name, _long_forms(whole, settings["names"])[key], key)

    kept = is_name | is_concept | (terms[:, TYPE] > CONCEPT)
    used = strings.sorted(distinct(key[kept]))
    rank = np.zeros(len(strings), np.int64)
    rank[used] = np.arange(len(used))
    identities, entity = np.unique((rank[key] * 2 + is_concept)[kept], return_inverse=True)
    own = used[identities // 2]
    of_term = np.full(len(terms), -1)
    of_term[kept] = entity
    # Only terms of the entity's own kind vote on its spelling: not "Memory" for a concept, nor "linux" for a
    # name.
    speaks = np.flatnonzero(kept & (is_concept == (terms[:, TYPE] == CONCEPT)))
    found, support = totals(pair(of_term[speaks], terms[speaks, TYPE]), _type_votes(terms[speaks, SUPPORT]))
    owners, types = unpair(found)
    topical = np.bincount(entity, terms[kept, TOPICAL] == 0, len(identities)) == 0
    own_keys = [
        "concept:" + text if concept else text
        for text, concept in zip(strings.texts(own), (identities % 2).tolist(), strict=True)
    ]
    types = types[best_of_each(owners, support, 1)]
    # "Solar Ferry" looked like a person and "in Rust" like a place, but the pile has them in lower case.
    firm = np.bincount(entity, terms[kept, SUPPORT] >= _FIRM, len(identities)) > 0
    doubted = np.flatnonzero((types == PERSON) | ((types == PLACE) & ~firm))
    doubted = doubted[~(firm & strings.is_phrase[own])[doubted]]
    words = [own_keys[number].split() for number in doubted.tolist()]
    numbers = strings.numbers(chain.from_iterable(words))
    is_lower = (numbers >= 0) & (strings.lower_case[numbers] > 0)
    types[np.repeat(doubted, list(map(len, words)))[is_lower]] = OTHER
    return Entities(
        own_keys,
        _spellings(whole, of_term, speaks),
        types,
        topical,
        strings.is_phrase[own],
        of_term,
    )


def _classify(whole: Gathered, settings: dict[str, Any]) -> tuple[Array, Array]:
    """For each term, whether it is a name and whether it is a concept."""
    terms, strings, key = whole.terms, whole.strings, whole.terms[:, KEY].astype(np.int64)
    mentioned = np.bincount(whole.mentions[:, TERM], minlength=len(terms)) > 0
    capitalised, found_as_concept = (
        mentioned & (terms[:, TYPE] < CONCEPT),
        mentioned & (terms[:, TYPE] == CONCEPT),
    )
    certainty = terms[:, CERTAINTY]

    def documents(chosen: Array) -> Array:
        return np.bincount(key[chosen], minlength=len(strings))[key]

    as_phrase = documents(found_as_concept & (terms[:, SUPPORT] > 0))
    lower = np.where(strings.is_phrase[key], as_phrase, strings.lower_case[key])
    sure = documents(capitalised & (certainty >= SURE))
    mostly_name = sure > lower
    is_name = capitalised & (
        (certainty == CERTAIN)
        | ((certainty == SURE) & (lower <= settings["names"]["lower_case_ratio"] * sure))
        | ((certainty == POSSIBLE) & (lower == 0))
        | mostly_name
    )
    is_name |= found_as_concept & (documents(is_name) > lower)

    concept = found_as_concept & ~is_name
    stands_out = (terms[:, WEIGHT] >= settings["concepts"]["least_weight"]) | (
        terms[:, RANK] < settings["concepts"]["leading"]
    )
    established = (documents(concept) > 1) | (documents(concept & stands_out) > 0)
    return is_name, established & mentioned & ~is_name


def _long_forms(whole: Gathered, settings: dict[str, Any]) -> Array:
    """For each key, itself; or for an acronym, the key of what it stands for."""
    strings, keys = whole.strings, whole.terms[[row for row, _ in whole.acronyms], KEY]
    meanings: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
    for (_, acronym), text, key in zip(whole.acronyms, strings.texts(keys), keys.tolist(), strict=True):
        meanings[acronym][text, key] += 1
    shortest = 2 if len(whole.profiles) <= settings["two_letter_acronyms_up_to"] else 3
    long_forms = np.arange(len(strings))
    for (acronym, counts), short in zip(meanings.items(), strings.numbers(meanings).tolist(), strict=True):
        meaning = min(counts, key=lambda each: (-counts[each], each))
        agreed = counts[meaning] >= settings["acronym_agreement"] * counts.total()
        if agreed and len(acronym) >= shortest and short >= 0:
            long_forms[short] = meaning[1]
    return long_forms


def _type_votes(support: Array) -> Array:
    """A document that cannot tell the type still votes for "other", so one stray cue cannot outvote many."""
    votes: Array = np.maximum(support * 2, 1)
    return votes


def _spellings(whole: Gathered, of_term: Array, speaks: Array) -> list[list[str]]:
    """Each entity's name, which is the one that most documents use, and then its aliases."""
    well_attested = (whole.terms[speaks, CERTAINTY] >= SURE) | (whole.terms[speaks, SUPPORT] > 0)
    aliases = whole.aliases[np.isin(whole.aliases[:, TERM], speaks)]  # they have no vote
    found, votes = totals(
        pair(
            of_term[np.append(speaks, aliases[:, TERM])],
            np.append(whole.terms[speaks, NAME], aliases[:, ALIAS]),
        ),
        np.append(1 + well_attested, np.zeros(len(aliases))),
    )
    owners, written = unpair(found)
    first = run_starts(owners)
    spellings = [[name] for name in whole.strings.texts(written[first])]
    # Most entities are spelt in one way only, and need no vote.
    varied = (np.bincount(owners) > 1)[owners]
    names = whole.strings.texts(written[varied])
    # Among equals, "Adobe" is better than "ADOBE".
    scores = np.maximum(votes[varied] - 0.5 * np.fromiter(map(str.isupper, names), bool), 0)
    seen: dict[int, dict[str, str]] = {}
    for owner, _, name in sorted(zip(owners[varied].tolist(), (-scores).tolist(), names, strict=True)):
        seen.setdefault(owner, {}).setdefault(name.lower(), name)  # letter case alone makes no alias
    for owner, by_lower_case in seen.items():
        spellings[owner] = list(by_lower_case.values())
    return spellings
