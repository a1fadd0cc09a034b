"""One pass over a document: each sentence with the names and values in it, and its worth as a fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from stages.chunks import Chunk, Segments
from stages.extract.bengali import find_names
from stages.extract.capitals import Name, Placed, capitals_of
from stages.extract.lexicon import lexicon_of
from stages.extract.model import CERTAIN
from stages.extract.values import values_of
from stages.rulebook import Rules

_PROSE = ("paragraph", "item", "quote", "note")
_BENGALI = re.compile("[\u0985-\u09b9]")
_LOWER_CASE_WORD = re.compile(
    r" (?!(?:and|for|the|with|from|von|van|der|del|bin)\b)[a-zß-ÿα-ωа-я]{3}|[^\x00-\u052f\u1e00-\u2bff]{2}"
)
_SYMBOLS = re.compile(r"[_=|{}<>\\/*`#@\[\]~^+]")
_DEPENDENT = (
    "It ",
    "Its ",
    "He ",
    "She ",
    "They ",
    "These ",
    "Those ",
    "That ",
    "This ",
    "But ",
    "And ",
    "So ",
    "If ",
    "See ",
)
_SHORT_LINE = 32  # characters, on average
_ENDS = tuple(".!।。")


@dataclass(slots=True)
class Sentence:
    chunk: int
    number: int
    kind: str
    is_prose: bool
    text: str  # on one line
    names: list[Placed]  # in order, without overlaps


def read_sentences(segments: Segments, rules: Rules) -> Iterator[Sentence]:
    capitals, values, known = capitals_of(rules, segments.language), values_of(rules), _known_names(rules)
    identifiers = values.identifiers_in("\n".join([chunk.text for chunk in segments.chunks]))
    for place, chunk in enumerate(segments.chunks):
        if chunk.kind in ("code", "furniture"):
            continue
        is_heading, is_prose = chunk.kind in ("heading", "header"), chunk.kind in _PROSE
        for number, text in enumerate(_texts(chunk)):
            names = []
            # Half of all sentences have no capital but that of an everyday first word.
            if not (
                text[1:].islower() and (text[0].islower() or text.partition(" ")[0] in capitals.everyday)
            ):
                names = capitals.find(text, is_heading or not _LOWER_CASE_WORD.search(text))
            if not text.isascii() and _BENGALI.search(text):
                names = without_overlaps(_bengali_names(text, rules) + names)
            if chunk.speaker and not number and names and names[0][:2] == (0, len(chunk.speaker)):
                name = names[0][2]  # or a mere label, as in "Datasheet: ...", which the pile will show
                names[0] = 0, len(chunk.speaker), name._replace(type=name.type or "person")
            if stronger := (_find_known(text, known, rules) if known else []) + values.find(
                text, identifiers
            ):
                names = without_overlaps(stronger + names)
            yield Sentence(place, number, chunk.kind, is_prose, text, names)


def worth(sentence: Sentence) -> int:
    """From 0 to 100: how well the sentence reads when it is quoted alone."""
    text = sentence.text
    if not sentence.is_prose:
        return 20 if sentence.kind == "row" else 5
    size = len(text)
    score = 60 if 50 <= size <= 220 else 45 if 25 <= size <= 320 else 20
    if text.endswith(_ENDS):
        score += 20
    if not (text[0].islower() or text.startswith(_DEPENDENT)):
        score += 10
    if not sentence.number:
        score += 10
    return max(1, score - 12 * len(_SYMBOLS.findall(text)) - 20 * text.endswith(("?", ":")))


def without_overlaps(found: list[Placed]) -> list[Placed]:
    """Sorted by place. Where two overlap, the one listed first stays."""
    if len(found) < 2:
        return found
    taken = bytearray(max([end for _, end, _ in found]))
    kept = []
    for placed in found:
        start, end, _ = placed
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append(placed)
    return sorted(kept)


def _texts(chunk: Chunk) -> list[str]:
    """Line breaks become spaces in flowing text, and stops between short lines such as a signature's."""
    text, ends = chunk.text, chunk.sentences
    texts = (
        [text[start:end].strip() or "." for start, end in pairwise([0, *ends])]
        if len(ends) > 1
        else [text.strip() or "."]
    )
    if "\n" not in text:
        return texts
    gap = " " if len(text) > _SHORT_LINE * (text.count("\n") + 1) or chunk.kind == "heading" else " ; "
    return [each.replace("\n", gap) for each in texts]


def _bengali_names(text: str, rules: Rules) -> list[Placed]:
    key = lexicon_of(rules).name_key
    return [
        (start, end, Name(name, key(name), kind, CERTAIN))
        for start, end, name, kind in find_names(text, rules)
    ]


@cache
def _known_names(rules: Rules) -> re.Pattern[str] | None:
    spellings = sorted(lexicon_of(rules).known, key=lambda spelling: (-len(spelling), spelling))
    # Only a cased letter must end at a word's edge: elsewhere endings cling, or there are no spaces.
    edge = r"[0-9A-Za-zÀ-\u052f]"
    either = "|".join(f"(?-i:{re.escape(s)})" if s.isupper() else re.escape(s) for s in spellings)
    return re.compile(rf"(?<!{edge})(?:{either})(?!{edge})", re.IGNORECASE) if spellings else None


@cache
def _known_by_lower_case(rules: Rules) -> dict[str, Name]:
    lexicon = lexicon_of(rules)
    return {
        spelling.lower(): Name(name, lexicon.name_key(name), kind, CERTAIN, decreed=True)
        for spelling, (name, kind) in lexicon.known.items()
    }


def _find_known(text: str, pattern: re.Pattern[str], rules: Rules) -> list[Placed]:
    names = _known_by_lower_case(rules)
    return [
        (*found.span(), name) for found in pattern.finditer(text) if (name := names.get(found[0].lower()))
    ]
