"""Query expansion: a wording's terms gain the words of the vocabulary, and of the glossaries of fields."""

from functools import cached_property

import numpy as np

from memorise.query.index import SearchIndex
from memorise.query.terms.lookup import TermLookup
from memorise.query.terms.parsing import Query
from memorise.query.terms.query_term import QueryTerm
from memorise.query.terms.vocabulary import Expansion, Thesaurus, vocabulary
from stages.common.text.languages import ENGLISH, stem
from stages.index.tables import NAME_UNITS, OFFSET_BITS, Array

_SHORTEST_ACRONYM = 3  # letters; fewer are the initials of too many phrases


def expand(query: Query, terms: list[QueryTerm], lookup: TermLookup, index: SearchIndex) -> list[QueryTerm]:
    """Add variants to the terms, and return further terms for what is related to them."""
    settings, known = index.settings["question"], vocabulary(index.rules)
    stems = [stem(word, ENGLISH, index.rules) for word in query.words]
    at = {term.place: term for term in terms}
    acronyms = [term for term in terms if term.word in query.not_stop_words]
    spelt_out = {term.place for term in acronyms if _spell_out(term, lookup, index)}
    related: dict[str, Array] = {}
    for thesaurus in (known.general, *known.glossaries):
        field = _Field(thesaurus, lookup, index)
        for span, expansion in thesaurus.expansions_in(query.words, stems):
            covered = [at[place] for place in span if place in at]
            if thesaurus.marks and any(
                term.place in spelt_out or field.is_used_outside(term)
                for term in acronyms
                if term.place in span
            ):
                continue  # the pile has its own meaning for the acronym
            if covered:
                related |= _apply(expansion, covered, field, settings)
    return [
        QueryTerm(phrase, -1, found, settings["related"], asked=False) for phrase, found in related.items()
    ]


def _spell_out(term: QueryTerm, lookup: TermLookup, index: SearchIndex) -> bool:
    """Let an acronym that a small pile lacks match the words that it may stand for, if there are any."""
    settings = index.settings["question"]
    if len(term.exact) or len(term.word) < _SHORTEST_ACRONYM or index.size > settings["initials_within"]:
        return False
    positions = lookup.initials(term.word)
    term.variants.append((positions, settings["alias"]))
    term.explained |= len(positions) > 0
    return term.explained


class _Field:
    """The documents that a thesaurus applies to: all of them, unless it has the marks of a field."""

    def __init__(self, thesaurus: Thesaurus, lookup: TermLookup, index: SearchIndex) -> None:
        self.marks, self.lookup, self.index = thesaurus.marks, lookup, index

    def phrase(self, phrase: str) -> Array:
        positions = self.lookup.phrase(phrase)
        return positions[self._holds(positions)] if self.marks and len(positions) else positions

    def is_used_outside(self, term: QueryTerm) -> bool:
        return len(term.exact) > 0 and not self._holds(term.exact).any()

    @cached_property
    def _members(self) -> Array:
        """For each slot, whether enough of its words are marks of the field."""
        places, lookup = self.index.places, self.lookup
        marked = lookup.positions(term for word in self.marks for term in lookup.terms(word))
        counts = np.bincount(self._slots(marked), minlength=self.index.slots)
        least = self.index.settings["question"]["field_marks"]
        members: Array = counts > least * np.diff(places.words_before[places.slot_starts])
        return members

    def _holds(self, positions: Array) -> Array:
        held: Array = self._members[self._slots(positions)]
        return held

    def _slots(self, positions: Array) -> Array:
        units, size = positions >> OFFSET_BITS, self.index.size
        return np.where(
            units < size, self.index.places.slot.take(units, mode="clip"), (units - size) // NAME_UNITS
        )


def _apply(
    expansion: Expansion, covered: list[QueryTerm], field: _Field, settings: dict[str, float]
) -> dict[str, Array]:
    """Give the terms their variants. Return the related phrases that the pile holds, with their postings."""
    same = [(field.phrase(phrase), settings["same"]) for phrase in expansion.same]
    similar = [(field.phrase(phrase), settings["similar"]) for phrase in expansion.similar]
    related = {phrase: found for phrase in expansion.related if len(found := field.phrase(phrase))}
    for term in covered:
        term.variants += same + similar
        term.explained |= bool(related) or any(len(found) for found, _ in same)
    return related
