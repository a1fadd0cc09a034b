"""Which documents are versions of one another. It goes by the units' hashes, and reads no text."""

import os
import re

import numpy as np

from memorise.query.index import SearchIndex

_SAMPLES = 8  # units
_SIEVE = (1 << 18) - 1  # a table of so many hashes rules out most of the pile before the exact test


def versions_of(index: SearchIndex, slot: int) -> list[int]:
    """The other slots with mostly the same text, the latest first. Those without a date come last."""
    wording, sizes, starts = index.units.wording, index.units.size, index.places.slot_starts
    least, own = index.settings["browse"]["versions"], slice(starts[slot], starts[slot + 1])
    sieve = np.zeros(_SIEVE + 1, bool)
    sieve[wording[own] & _SIEVE] = True
    shared = np.flatnonzero(sieve[wording & _SIEVE])
    shared = shared[np.isin(wording[shared], wording[own])]
    holders, held = index.places.slot[shared], sizes[shared]
    found = []
    # Most holders share only a heading or a licence, far too little to be worth the exact sums.
    for other in np.flatnonzero(np.bincount(holders, held) >= max(1, least**2 * sizes[own].sum())).tolist():
        theirs = slice(starts[other], starts[other + 1])
        if other != slot and all(
            sizes[one][np.isin(wording[one], wording[two])].sum() >= least * sizes[one].sum()
            for one, two in ((own, theirs), (theirs, own))
        ):
            found.append(other)
    return latest_first(index, found)


def has_shared_text(index: SearchIndex, slot: int) -> bool:
    """A quick test that most documents without versions fail: do a few of its units stand elsewhere too?"""
    start, stop = index.places.slot_starts[slot : slot + 2].tolist()
    wording = index.units.wording
    longest = start + np.argsort(-index.units.size[start:stop].astype(int), kind="stable")[:_SAMPLES]
    return any(wording[unit] in wording[:start] or wording[unit] in wording[stop:] for unit in longest)


def latest_first(index: SearchIndex, slots: list[int]) -> list[int]:
    """By date, then by the marks in their names, so that v10 is later than v9."""

    def age(slot: int) -> tuple[object, ...]:
        doc = index.corpus.docs[index.places.document[slot]]
        return index.dates[slot], _name_of(index, slot)[1], doc

    return sorted(slots, key=age, reverse=True)


def is_later(index: SearchIndex, slot: int, other: int) -> bool:
    """Whether their dates show that a version is later than another or, failing that, their names do."""
    date, other_date = index.dates[slot], index.dates[other]
    if not date.startswith(other_date) and not other_date.startswith(date):
        return date > other_date
    (stem, marks), (other_stem, other_marks) = _name_of(index, slot), _name_of(index, other)
    return stem == other_stem and marks > other_marks


def _name_of(index: SearchIndex, slot: int) -> tuple[list[str], list[int]]:
    """The words of its path that versions share, and the marks that put them in order."""
    settings, doc = index.settings["versions"], index.corpus.docs[index.places.document[slot]]
    found = re.findall(r"\d{1,18}|[^\W\d_]+", os.path.splitext(doc)[0].lower())
    marks, last = (" ".join(settings[name]).split() for name in ("marks", "last_marks"))
    stem = [word for word in found if not word.isdecimal() and word not in marks]
    return stem, [any(word in last for word in found), *(int(word) for word in found if word.isdecimal())]
