"""Which documents are versions of one another. It goes by the units' hashes, and reads no text."""

import numpy as np

from memorise.query.index import SearchIndex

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
    docs, documents = index.corpus.docs, index.places.document
    return sorted(found, key=lambda other: (index.dates[other], docs[int(documents[other])]), reverse=True)
