"""Hops through the graph: from the names in a passage to the other places that speak of them."""

from typing import NamedTuple

import numpy as np

from memorise.query.arrays import near, relative
from memorise.query.index import SearchIndex
from memorise.query.ranking.candidates import neighbours, openings
from memorise.query.terms.question import Question
from stages.common.text.words import words
from stages.index.tables import Array

KINDS = ("subject", "shared_name")


class Hops(NamedTuple):
    units: Array
    strengths: Array  # a row for each unit, a column for each of KINDS; from 0 to 1


def hops_from(unit: int, question: Question, index: SearchIndex) -> Hops:
    """To the documents about a name that stands near the unit, and to the passages that share one."""
    tables, settings, slot = index.hops, index.settings["hops"], index.places.slot[unit]
    window = neighbours(np.array([unit]), settings["reach"], index)
    if not tables or not len(tables.names.rows(window[0], window[-1] + 1)):
        return Hops(window[:0], np.zeros((0, len(KINDS))))
    entities, at = tables.names.gather(window, window + 1)
    matched = sum(term.weight * near(window, term.units) for term in question.terms)
    pull = (1 + relative(np.asarray(matched))[at]) / 2
    asked = set(question.words)
    new = {
        e: e not in question.entities and not asked.issuperset(words(tables.entities.text(e)))
        for e in set(entities.tolist())
    }
    is_new = np.array([new[entity] for entity in entities.tolist()])
    mentions = tables.mentions.starts[entities + 1] - tables.mentions.starts[entities]
    rarity = 1 - np.log(mentions) / np.log(index.size + 1)

    subjects, of = tables.subjects.gather(entities, entities + 1)
    is_own = np.bincount(of, subjects == slot, len(entities)) > 0
    kept = (is_new & ~is_own)[of] & (
        index.places.slot_starts[subjects + 1] > index.places.slot_starts[subjects]
    )
    about = (pull * rarity / np.sqrt(np.bincount(of, minlength=len(entities)).clip(1)))[of[kept]]

    sharing, by = tables.mentions.gather(entities, entities + (mentions <= settings["most_mentions"]))
    strengths = np.zeros((len(about) + len(by), len(KINDS)))
    strengths[: len(about), 0] = about
    strengths[len(about) :, 1] = (pull * rarity**2 * is_new)[by]
    return Hops(np.concatenate([openings(subjects[kept], index), sharing]), strengths)
