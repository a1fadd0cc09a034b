"""A parsed query is looked up in one index: its terms, their expansions and their postings."""

import math
from functools import cache
from itertools import pairwise

from msgspec import Struct

from memorise.query.index import SearchIndex
from memorise.query.terms.expansion import expand
from memorise.query.terms.lookup import TermLookup
from memorise.query.terms.parsing import Query
from memorise.query.terms.query_term import QueryTerm
from memorise.query.terms.vocabulary import vocabulary
from stages.common.rulebook import Rules
from stages.common.text.languages import ENGLISH, script_language, stop_words, word_language
from stages.common.text.words import is_unspaced, words
from stages.index import tables
from stages.index.tables import OFFSET_BITS, Array


class Question(Struct):
    """A query as one index sees it."""

    words: list[str]
    terms: list[QueryTerm]
    cues: int  # the flags of the units that hold the kind of answer that it asks for
    entities: set[int]  # the entities with aliases that it names
    language: str
    foreign: bool = False  # some of it is in a language that the memory lacks
    wordings: int = 1  # itself among them


def resolve_question(query: Query, index: SearchIndex) -> Question:
    """The terms of all its wordings stand side by side, so a word that several of them use counts more."""
    question, *others = (_resolve_wording(wording, index) for wording in (query, *query.also))
    for number, other in enumerate(others, 1):
        for term in other.terms:
            term.wording = number
        question.terms += other.terms
        question.cues |= other.cues if question.foreign else other.cues & tables.ROW
        question.entities |= other.entities
    question.wordings += len(others)
    share = 1 if question.foreign else index.settings["question"]["also"]
    for term in question.terms:
        term.compute_statistics(index, share if term.wording else 1)
    return question


def _resolve_wording(query: Query, index: SearchIndex) -> Question:
    rules, settings = index.rules, index.settings["question"]
    found = query.words
    language = max(
        [*index.languages, ENGLISH], key=lambda code: len(stop_words(code, rules).intersection(found))
    )
    lookup = TermLookup(index, language)
    stop = stop_words(language, rules) - query.not_stop_words
    lacking = {word for word in found if word not in stop and not lookup.terms(word)}
    foreign_stop = _foreign_stop_words(set(found), stop, rules) & lacking if lacking else set()
    places = [place for place, word in enumerate(found) if word not in stop and word not in foreign_stop]
    framing = vocabulary(rules).framing_in(found)

    terms: dict[object, QueryTerm] = {}
    for place in places or range(len(found)):
        word = found[place]
        held = lookup.terms(word)
        keys = [term.text for term in held]
        if (key := tuple(keys) or word) not in terms:
            emphasis = settings["framing"] if place in framing else 1.0
            terms[key] = QueryTerm(
                word, place, lookup.positions(held), emphasis, keys=keys, proper=word in query.proper
            )
    chosen = _most_telling(list(terms.values()), settings["most_words"])
    for term in chosen:
        _add_forms(term, lookup, settings)
    for left, right in pairwise(chosen):
        if right.place == left.place + 1 and not is_unspaced(left.word):
            joined = lookup.positions(lookup.terms(left.word + right.word)), settings["same"]
            left.variants.append(joined)
            right.variants.append(joined)
    foreign = bool(foreign_stop) or any(
        all(word_language(word, code, rules) != code for code in index.languages) for word in lacking
    )
    question = Question(found, chosen, _cues(found, rules), set(), language, foreign)
    related = expand(query, chosen, lookup, index)
    question.terms += related
    question.cues |= tables.ROW if related else 0
    _add_phrases(question, query, lookup, settings)
    _add_aliases(question, lookup, settings["alias"])
    _add_dates(question, query, lookup, settings)
    return question


def _foreign_stop_words(found: set[str], stop: frozenset[str], rules: Rules) -> set[str]:
    """The function words of another language. One alone may be an English word, as "die" and "war" are."""
    script = {script_language(word, rules) for word in found}
    codes = [*rules["languages"]["stop_words"], *script]
    most = max(((found - stop) & stop_words(code, rules) for code in codes), key=len)
    return most if len(most) > 1 or not "".join(most).isascii() else set()


def _most_telling(terms: list[QueryTerm], most: int) -> list[QueryTerm]:
    """At most `most` terms: a very long question, such as a pasted page, keeps its rarest."""
    if len(terms) <= most:
        return terms
    kept = sorted(terms, key=lambda term: len(term.exact) or math.inf)[:most]
    return sorted(kept, key=lambda term: term.place)


def _add_forms(term: QueryTerm, lookup: TermLookup, settings: dict[str, float]) -> None:
    if is_unspaced(term.word) or any(map(str.isdigit, term.word)):
        return
    term.variants.append((lookup.positions(lookup.kindred(term.word)), settings["kindred"]))
    term.variants.append((lookup.positions(lookup.compounds(term.word)), settings["kindred"]))
    if not len(term.exact) and term.emphasis == 1:
        term.variants.append((lookup.halves(term.word), settings["kindred"]))
        near = lookup.near_spellings(term.word)
        term.meant = [spelling for spelling, _, _ in near]
        slips = [meant for _, meant, is_slip in near if is_slip]
        term.variants.append((lookup.positions(slips), settings["misspelt"]))


def _add_phrases(question: Question, query: Query, lookup: TermLookup, settings: dict[str, float]) -> None:
    """Add a term for each of the query's phrases that the index holds."""
    phrases = dict.fromkeys(
        " ".join(run) for run in query.phrases if 1 < len(run) <= settings["longest_phrase"]
    )
    for phrase in list(phrases)[: int(settings["most_words"])]:
        if not any(map(is_unspaced, phrase)) and len(positions := lookup.phrase(phrase)):
            question.terms.append(QueryTerm(phrase, -1, positions, settings["phrase"]))


def _add_aliases(question: Question, lookup: TermLookup, share: float) -> None:
    at = {term.place: term for term in question.terms}
    for span, entities, mentions in lookup.aliases_in(question.words, sorted(at)):
        question.entities.update(entities)
        for term in (at[place] for place in span if place in at):
            term.variants.append((_elsewhere(mentions, term.exact), share))


def _elsewhere(positions: Array, others: Array) -> Array:
    """Those positions whose units hold none of the others."""
    if not len(others):
        return positions
    nearest = others[others.searchsorted(positions, "right") - 1]
    kept: Array = positions[nearest >> OFFSET_BITS != positions >> OFFSET_BITS]
    return kept


def _add_dates(question: Question, query: Query, lookup: TermLookup, settings: dict[str, float]) -> None:
    """A date is one term however it is written. The next few days match too, as reports follow events."""
    for iso, spelling in query.dates[lookup.rules["entities"]["day_first"]][: int(settings["most_words"])]:
        exact, near = lookup.dated(iso, int(settings["days_after"]))
        if len(exact) or len(near):
            for term in question.terms:
                if term.word in spelling:
                    term.emphasis, term.explained = settings["framing"], True
            question.terms.append(QueryTerm(iso, -1, exact, variants=[(near, settings["near_date"])]))


def _cues(found: list[str], rules: Rules) -> int:
    spaced = f" {' '.join(found)} "
    cues = sum(flag for flag, asks in _asks(rules, spaced.isascii()) if any(ask in spaced for ask in asks))
    if found and found[0] in rules["recall"]["yes_or_no"]:
        cues &= ~tables.TIME
    return cues


@cache
def _asks(rules: Rules, ascii_only: bool) -> list[tuple[int, list[str]]]:
    return [
        (
            tables.CUES[name],
            [f" {' '.join(words(ask))} " for ask in cue["asks"] if ask.isascii() or not ascii_only],
        )
        for name, cue in rules["recall"]["cues"].items()
    ]
