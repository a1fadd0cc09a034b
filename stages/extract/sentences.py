"""One pass over a document: each sentence with the names and values in it, and its worth as a fact."""

import re
from functools import cache
from itertools import groupby

from msgspec import Struct

from stages.common.chunks import Chunk, Segments
from stages.common.rulebook import Rules
from stages.extract.bengali import find_names
from stages.extract.capitals import Name, Placed, capitals_of
from stages.extract.lexicon import lexicon_of
from stages.extract.model import CERTAIN
from stages.extract.values import values_of

_PROSE = ("paragraph", "item", "quote", "note")
_HEADINGS = ("heading", "header")
_BENGALI = re.compile("[\u0985-\u09b9]")
_LOWER_CASE_WORD = re.compile(r" (?!(?:and|for|the|with|from|von|van|der|del|bin)\b)[a-zß-ÿα-ωа-я]{3}")
_CASELESS_WORD = re.compile(r"[^\x00-\u052f\u1e00-\u2bff]{2}")
_SYMBOLS = rb"_=|{}<>\/*`#@[]~^+"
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


class Sentence(Struct, gc=False):
    chunk: int
    number: int
    kind: str
    is_prose: bool
    text: str  # on one line
    names: list[Placed]  # in order, without overlaps


def read_sentences(segments: Segments, unread: set[int], rules: Rules) -> list[Sentence]:
    """`unread` are the chunks to pass by."""
    sentences = _split(segments.chunks, unread)
    capitals = capitals_of(rules, segments.language or "en")
    for sentence in sentences:
        text = sentence.text
        # Half of all sentences have no capital but that of an everyday first word.
        lower = text.lower()
        if text != lower and (text[1:] != lower[1:] or text.partition(" ")[0] not in capitals.everyday):
            headline = sentence.kind in _HEADINGS or not (
                _LOWER_CASE_WORD.search(text) or _CASELESS_WORD.search(text)
            )
            sentence.names = capitals.find(text, headline)
        if not text.isascii() and _BENGALI.search(text):
            sentence.names = without_overlaps(_bengali_names(text, rules) + sentence.names)
        if sentence.names and not sentence.number and (speaker := segments.chunks[sentence.chunk].speaker):
            _mark_speaker(sentence.names, speaker, rules)

    stronger = values_of(rules).find([sentence.text for sentence in sentences])
    if known := _known_names(rules):
        for at, sentence in enumerate(sentences):
            stronger[at] = _find_known(sentence.text, known, rules) + stronger.get(at, [])
    for at, found in stronger.items():
        if found:
            sentences[at].names = without_overlaps(found + sentences[at].names)
    return sentences


def unsampled_rows(chunks: list[Chunk], most: int) -> set[int]:
    """The rows that are passed by, so that an even sample of `most` is left. Short tables are left whole."""
    if len(chunks) <= most:
        return set()
    runs = groupby(range(len(chunks)), lambda place: chunks[place].kind == "row")
    tables = sorted((list(places) for is_row, places in runs if is_row), key=len)
    unread: set[int] = set()
    for done, rows in enumerate(tables):
        share = min(len(rows), -(-most // (len(tables) - done)))
        unread.update(rows)
        unread.difference_update([rows[number * len(rows) // share] for number in range(share)])
        most -= share
    return unread


def worth(sentence: Sentence, encoded: bytes) -> int:
    """From 0 to 100: how well the sentence reads when it is quoted alone. `encoded` is its text."""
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
    symbols = len(encoded) - len(encoded.translate(None, _SYMBOLS))
    return max(1, score - 12 * symbols - 20 * text.endswith(("?", ":")))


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


def _split(chunks: list[Chunk], unread: set[int]) -> list[Sentence]:
    """Line breaks become spaces in flowing text, and stops between short lines such as a signature's."""
    sentences = []
    for place, chunk in enumerate(chunks):
        text, kind = chunk.text, chunk.kind
        if kind in ("code", "furniture") or place in unread:
            continue
        gap = " " if len(text) > _SHORT_LINE * (text.count("\n") + 1) or kind == "heading" else " ; "
        start, is_prose = 0, kind in _PROSE
        for number, end in enumerate(chunk.sentences):
            line = text[start:end].strip().replace("\n", gap) or "."
            sentences.append(Sentence(place, number, kind, is_prose, line, []))
            start = end
    return sentences


def _mark_speaker(names: list[Placed], speaker: str, rules: Rules) -> None:
    """Mark the speaker as a possible person. The graph stage weeds out labels such as "Datasheet:"."""
    start, end, name = names[0]
    last = name.key.rpartition(" ")[2]
    is_status = last.endswith("ed") and last in lexicon_of(rules).common  # as in "Ticket Closed: ..."
    if (start, end) == (0, len(speaker)) and not is_status:
        names[0] = start, end, name._replace(type=name.type or "person")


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
