"""A question becomes clues: its words and dates, each with the places where it or a variant stands."""

import math
import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from memorise.query.clue import Clue
from memorise.query.lexicon import Lexicon
from memorise.query.shelf import Shelf
from memorise.query.vocabulary import vocabulary
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates, find_days
from stages.common.text.languages import ENGLISH, stem, stop_words
from stages.common.text.words import is_unspaced, words
from stages.index import tables
from stages.index.tables import OFFSET_BITS, Array
from stages.index.terms import split_years


@dataclass
class Question:
    words: list[str]
    clues: list[Clue]
    cues: int  # the flags of the units that hold the kind of answer that it asks for
    entities: set[int]  # those that it names by one of several names
    language: str


def read_question(text: str, shelf: Shelf) -> Question:
    rules, settings = shelf.rules, shelf.settings["question"]
    found = split_years(words(text))
    language = max(
        [*shelf.languages, ENGLISH], key=lambda code: len(stop_words(code, rules).intersection(found))
    )
    lexicon = Lexicon(shelf, language)
    stop = stop_words(language, rules) - _capitalised(text)
    places = [place for place, word in enumerate(found) if word not in stop] or list(range(len(found)))
    known, proper = vocabulary(rules), _proper(text)
    stems = [stem(word, ENGLISH, rules) for word in found]

    clues: dict[object, Clue] = {}
    for place in places:
        word = found[place]
        terms = lexicon.terms(word)
        if (key := tuple(terms) or word) not in clues:
            emphasis = settings["framing"] if word in known.framing else 1.0
            clues[key] = Clue(
                word, place, lexicon.positions(terms), emphasis, terms=terms, proper=word in proper
            )
    chosen = _most_telling(list(clues.values()), settings["most_words"])
    for clue in chosen:
        _add_forms(clue, lexicon, settings)
    for left, right in pairwise(chosen):
        if right.place == left.place + 1 and not is_unspaced(left.word):
            joined = lexicon.positions(lexicon.terms(left.word + right.word)), settings["same"]
            left.variants.append(joined)
            right.variants.append(joined)
    question = Question(found, chosen, _cues(found, rules), set(), language)
    _add_vocabulary(question, stems, lexicon, settings)
    _add_phrases(question, text, lexicon, settings)
    _add_aliases(question, lexicon, settings["alias"])
    _add_dates(question, text, lexicon, settings)
    for clue in question.clues:
        clue.settle(shelf)
    return question


def _capitalised(text: str) -> set[str]:
    """Stop words that are names here: "the WHO", "IT staff", "in May"."""
    if text.isupper():
        return set()
    return {word.lower() for word in re.findall(r"\b[A-Z]{2,}\b|(?<=\w )(?:May|Will)\b", text)} - {
        "and",
        "or",
        "not",
    }


def _proper(text: str) -> set[str]:
    if text.isupper() or text.istitle():
        return set()
    return set(words(" ".join(word for word in re.findall(r"(?<=[^.?!] )\w+", text) if word[0].isupper())))


def _most_telling(clues: list[Clue], most: int) -> list[Clue]:
    """A pasted page is searched by its rarest words."""
    if len(clues) <= most:
        return clues
    kept = sorted(clues, key=lambda clue: len(clue.exact) or math.inf)[:most]
    return sorted(kept, key=lambda clue: clue.place)


def _add_forms(clue: Clue, lexicon: Lexicon, settings: dict[str, float]) -> None:
    if is_unspaced(clue.word) or any(map(str.isdigit, clue.word)):
        return
    clue.variants.append((lexicon.positions(lexicon.kindred(clue.word)), settings["kindred"]))
    clue.variants.append((lexicon.positions(lexicon.compounds(clue.word)), settings["kindred"]))
    if not len(clue.exact) and clue.emphasis == 1:
        clue.variants.append((lexicon.halves(clue.word), settings["kindred"]))
        near = lexicon.near_spellings(clue.word)
        clue.meant = [spelling for spelling, _, _ in near]
        slips = [term for _, term, is_slip in near if is_slip]
        clue.variants.append((lexicon.positions(slips), settings["misspelt"]))


def _add_vocabulary(
    question: Question, stems: list[str], lexicon: Lexicon, settings: dict[str, float]
) -> None:
    known = vocabulary(lexicon.rules)
    at = {clue.place: clue for clue in question.clues}
    related: dict[str, None] = {}
    for span, entry in known.entries_in(question.words, stems):
        covered = [at[place] for place in span if place in at]
        if not covered:
            continue
        for phrases, share in ((entry.same, settings["same"]), (entry.similar, settings["similar"])):
            for phrase in phrases:
                positions = lexicon.phrase(phrase)
                for clue in covered:
                    clue.variants.append((positions, share))
                    clue.explained |= phrases is entry.same and len(positions) > 0
        for phrase in entry.related:
            if len(lexicon.phrase(phrase)):
                related[phrase] = None
                for clue in covered:
                    clue.explained = True
    question.cues |= tables.ROW if related else 0
    question.clues += [
        Clue(phrase, -1, lexicon.phrase(phrase), settings["related"], asked=False) for phrase in related
    ]


def _add_phrases(question: Question, text: str, lexicon: Lexicon, settings: dict[str, float]) -> None:
    """Seek in a row what is quoted, joined as in Signed-off-by, or the whole of a short query."""
    runs = [*re.findall(r'["“][^"“”]{1,200}["”]', text), *(run for run in text.split() if not run.isalnum())]
    found = [question.words, *(words(run) for run in runs if re.search(r"\w[-_./ ]\w", run))]
    phrases = dict.fromkeys(" ".join(run) for run in found if 1 < len(run) <= settings["longest_phrase"])
    for phrase in list(phrases)[: int(settings["most_words"])]:
        if not any(map(is_unspaced, phrase)) and len(positions := lexicon.phrase(phrase)):
            question.clues.append(Clue(phrase, -1, positions, settings["phrase"]))


def _add_aliases(question: Question, lexicon: Lexicon, share: float) -> None:
    at = {clue.place: clue for clue in question.clues}
    for span, entities in lexicon.aliases_in(question.words, sorted(at)):
        question.entities.update(entities)
        mentions = lexicon.mentions(entities)
        for clue in (at[place] for place in span if place in at):
            clue.variants.append((_elsewhere(mentions, clue.exact), share))


def _elsewhere(positions: Array, others: Array) -> Array:
    """Those positions whose units hold none of the others."""
    if not len(others):
        return positions
    nearest = others[others.searchsorted(positions, "right") - 1]
    kept: Array = positions[nearest >> OFFSET_BITS != positions >> OFFSET_BITS]
    return kept


def _add_dates(question: Question, text: str, lexicon: Lexicon, settings: dict[str, float]) -> None:
    """A date is one clue however it is written. What happened on a day is often told in the days after."""
    if not any(map(str.isdigit, text)):
        return
    for date in (find_dates(text, years=False) + find_days(text))[: int(settings["most_words"])]:
        exact, near = lexicon.dated(date.iso, int(settings["days_after"]))
        if len(exact) or len(near):
            spelling = words(text[date.start : date.end])
            for clue in question.clues:
                if clue.word in spelling:
                    clue.emphasis, clue.explained = settings["framing"], True
            question.clues.append(Clue(date.iso, -1, exact, variants=[(near, settings["near_date"])]))


def _cues(found: list[str], rules: Rules) -> int:
    spaced = f" {' '.join(found)} "
    return sum(flag for flag, asks in _asks(rules, spaced.isascii()) if any(ask in spaced for ask in asks))


@cache
def _asks(rules: Rules, ascii_only: bool) -> list[tuple[int, list[str]]]:
    return [
        (
            tables.CUES[name],
            [f" {' '.join(words(ask))} " for ask in cue["asks"] if ask.isascii() or not ascii_only],
        )
        for name, cue in rules["recall"]["cues"].items()
    ]
