"""Decide, on the evidence of the whole pile, which terms are entities and which are the same one."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from stages.common.rulebook import Rules
from stages.extract.model import CERTAIN, POSSIBLE, SURE, TYPES
from stages.graph.shards import CERTAINTY, RANK, SUPPORT, TERM, TOPICAL, TYPE, WEIGHT, Gathered
from stages.graph.tables import Array, best_of_each, distinct, pair, totals, unpair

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
    keys, key = list(whole.keys), whole.key
    has_space = np.array([" " in each for each in keys], bool)
    is_name, is_concept = _classify(whole, has_space[key], settings)
    key = np.where(is_name, _long_forms(whole, keys, settings["names"])[key], key)

    kept = is_name | is_concept | (terms[:, TYPE] > CONCEPT)
    used = np.array(sorted(distinct(key[kept]).tolist(), key=keys.__getitem__), np.int64)
    rank = np.zeros(len(keys), np.int64)
    rank[used] = np.arange(len(used))
    identities, entity = np.unique((rank[key] * 2 + is_concept)[kept], return_inverse=True)
    own = used[identities // 2]
    of_term = np.full(len(terms), -1)
    of_term[kept] = entity
    # Only terms of the entity's own kind vote on its spelling: not "Memory" for a concept, nor "linux" for a
    # name.
    speaks = np.flatnonzero(kept & (is_concept == (terms[:, TYPE] == CONCEPT)))
    found, support = totals(pair(of_term[speaks], terms[speaks, TYPE]), _type_votes(terms[speaks]))
    owners, types = unpair(found)
    topical = np.bincount(entity, terms[kept, TOPICAL] == 0, len(identities)) == 0
    own_keys = [
        "concept:" + keys[number] if concept else keys[number]
        for number, concept in zip(own.tolist(), (identities % 2).tolist(), strict=True)
    ]
    types = types[best_of_each(owners, support, 1)]
    # "Solar Ferry" looked like a person and "in Rust" like a place, but the pile has them in lower case.
    firm = np.bincount(entity, terms[kept, SUPPORT] >= _FIRM, len(identities)) > 0
    for number in np.flatnonzero((types == PERSON) | ((types == PLACE) & ~firm)).tolist():
        lower = [
            at is not None and whole.lower_case[at] > 0
            for at in map(whole.keys.get, own_keys[number].split())
        ]
        if any(lower) and (len(lower) == 1 or not firm[number]):
            types[number] = OTHER
    return Entities(
        own_keys,
        _spellings(whole, of_term, speaks, len(identities)),
        types,
        topical,
        has_space[own],
        of_term,
    )


def _classify(whole: Gathered, is_phrase: Array, settings: dict[str, Any]) -> tuple[Array, Array]:
    """For each term, whether it is a name and whether it is a concept."""
    terms, keys, key = whole.terms, whole.keys, whole.key
    mentioned = np.bincount(whole.mentions[:, TERM], minlength=len(terms)) > 0
    capitalised, found_as_concept = (
        mentioned & (terms[:, TYPE] < CONCEPT),
        mentioned & (terms[:, TYPE] == CONCEPT),
    )
    certainty = terms[:, CERTAINTY]

    def documents(chosen: Array) -> Array:
        return np.bincount(key[chosen], minlength=len(keys))[key]

    lower = np.where(is_phrase, documents(found_as_concept & (terms[:, SUPPORT] > 0)), whole.lower_case[key])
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


def _long_forms(whole: Gathered, keys: list[str], settings: dict[str, Any]) -> Array:
    """For each key, itself; or for an acronym, the key of what it stands for."""
    meanings: dict[str, Counter[int]] = {}
    for row, acronym in whole.acronyms:
        meanings.setdefault(acronym, Counter())[int(whole.key[row])] += 1
    shortest = 2 if len(whole.profiles) <= settings["two_letter_acronyms_up_to"] else 3
    long_forms = np.arange(len(whole.keys))
    for acronym, counts in meanings.items():
        meaning = min(counts, key=lambda each: (-counts[each], keys[each]))
        agreed = counts[meaning] >= settings["acronym_agreement"] * counts.total()
        if agreed and len(acronym) >= shortest and (short := whole.keys.get(acronym)) is not None:
            long_forms[short] = meaning
    return long_forms


def _type_votes(terms: Array) -> Array:
    """A document that cannot tell the type still votes for "other", so one stray cue cannot outvote many."""
    votes: Array = np.maximum(terms[:, SUPPORT] * 2, 1)
    return votes


def _spellings(whole: Gathered, of_term: Array, speaks: Array, count: int) -> list[list[str]]:
    """Each entity's name, which is the one that most documents use, and then its aliases."""
    owners, written = of_term[speaks], np.array(whole.names, object)[speaks]
    some = np.empty(count, object)
    some[owners] = written
    spellings = [[name] for name in some.tolist()]
    # Most entities are spelt in one way only, and need no vote.
    varied = (np.bincount(owners, written != some[owners], count) > 0)[owners]
    well_attested = (whole.terms[speaks, CERTAINTY] >= SURE) | (whole.terms[speaks, SUPPORT] > 0)
    votes: dict[int, dict[str, float]] = {}
    for owner, name, vote in zip(
        owners[varied].tolist(), written[varied].tolist(), (1 + well_attested[varied]).tolist(), strict=True
    ):
        uses = votes.setdefault(owner, {})
        # Among equals, "Adobe" is better than "ADOBE".
        uses[name] = uses.get(name, -0.5 * name.isupper()) + vote
    for owner, uses in votes.items():
        spellings[owner] = sorted(sorted(uses), key=uses.__getitem__, reverse=True)
    speaker = np.full(len(of_term), -1)
    speaker[speaks] = owners
    entity_of = speaker.tolist()
    for owner, alias in sorted({(entity_of[row], alias) for row, alias in whole.aliases}):
        if owner >= 0:
            spellings[owner].append(alias)
    return [each if len(each) == 1 else _once_each(each) for each in spellings]


def _once_each(spellings: list[str]) -> list[str]:
    """Without those that differ from an earlier one in letter case alone."""
    first: dict[str, str] = {}
    for spelling in spellings:
        first.setdefault(spelling.lower(), spelling)
    return list(first.values())
