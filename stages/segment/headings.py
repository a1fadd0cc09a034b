"""The headings above each block. Numbered clauses count, even where they are typed as plain paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from stages.common.cleanup import clean
from stages.common.document import Block, Document, Span
from stages.common.layout.clauses import full_text, mark_clauses
from stages.common.layout.model import Draft, Measures, Number, measures_of
from stages.common.layout.numbering import LETTER, ROMAN, are_related, comes_next, holds, is_clause
from stages.common.rulebook import Rules

_MAY_BE_NUMBERED = re.compile(r"\s*(?:\d|[A-Z]\w*\.|\w+\s+[\dA-Z])")
_LINE = 100  # characters: a longer paragraph would take several lines of a page
_CLAUSE_LEVEL = 99  # below every styled heading


class _Heading(NamedTuple):
    text: str  # "" for a lettered clause without a title, which only holds the numbers inside it
    level: int
    number: Number | None


def with_headings(document: Document, rules: Rules) -> Iterator[tuple[Block, tuple[str, ...]]]:
    """Each block with text, and the headings above it. A clause's title becomes a block of its own."""
    measures = measures_of(rules)
    clauses = (
        _clauses(document.blocks, measures) if document.format in rules["segment"]["typed_clauses"] else {}
    )
    above: list[_Heading] = []
    path: tuple[str, ...] = ()
    latest = None  # the number of the last heading or clause
    for at, block in enumerate(document.blocks):
        draft = clauses.get(at)
        number = draft.number if draft else None
        if block.kind == "heading":
            if not (title := clean(block.text).strip()).strip("| "):
                continue
            above = [heading for heading in above if heading.level < block.level]
            yield block, _path(above)
            above.append(_Heading(shorten(title, rules["segment"]["longest_heading"]), block.level, number))
        elif draft and number and draft.title_end:
            above, text = _still_open(above, number, measures), full_text(draft.block)
            title, rest = text[: draft.title_end].rstrip(" .:"), text[draft.title_end :].lstrip(" .:—–")
            yield replace(block, kind="heading", spans=[Span(title)], label=""), _path(above)
            above.append(_Heading(shorten(title, rules["segment"]["longest_heading"]), _CLAUSE_LEVEL, number))
            if rest:
                body = clean(f"{block.label} {block.text}").strip()[-len(rest) :]  # with its line breaks
                yield replace(block, kind="paragraph", spans=[Span(body)], label=""), _path(above)
        elif number and number.series == LETTER and any(heading.level == _CLAUSE_LEVEL for heading in above):
            above = [*_still_open(above, number, measures), _Heading("", _CLAUSE_LEVEL, number)]
            yield block, _path(above)
        elif number and latest and len(number.parts) > 1 and comes_next(latest, number):
            above = _still_open(above, number, measures)
            yield block, _path(above)
        else:
            yield block, path
            continue
        path, latest = _path(above), number if number and number.series != LETTER else latest


def shorten(text: str, longest: int) -> str:
    text = " ".join(text[: longest * 2].split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _path(above: list[_Heading]) -> tuple[str, ...]:
    return tuple(heading.text for heading in above if heading.text)


def _clauses(blocks: list[Block], measures: Measures) -> dict[int, Draft]:
    """By block: those that start with a number, judged by the same signs as on a PDF's page."""
    drafts, unnumbered = [], Draft(Block())  # one for all, so that a huge document's blocks stay packed
    for block in blocks:
        draft = unnumbered
        if block.kind in ("paragraph", "item", "heading") and not block.speaker:
            text = f"{block.label} {block.text}"
            if _MAY_BE_NUMBERED.match(text):
                text = clean(text).strip().replace("\n", " ").replace("\t", " ")
                flat, lines = Block(spans=[Span(text)]), len(text) // _LINE + 1
                draft = Draft(flat, size=1, lines=lines, is_heading=block.kind == "heading")
        drafts.append(draft)
    mark_clauses(drafts, measures)
    numbered = {at: draft for at, draft in enumerate(drafts) if draft.number}
    _drop_page_matter(list(numbered.values()), measures)
    # Among styled headings, "1. Open the lid." is a step in a list, unless there are clauses such as 1.1 too.
    is_styled = sum(block.kind == "heading" for block in blocks) > 1
    has_clauses = any(is_clause(draft.number) and not draft.is_heading for draft in numbered.values())
    return numbered if has_clauses or not is_styled else {}


def _drop_page_matter(drafts: list[Draft], measures: Measures) -> None:
    """Text that was copied from pages has their numbers and running headers, and a filing's own label."""
    titles = Counter(draft.block.text for draft in drafts)
    numbers = [draft.number for draft in drafts if draft.number]
    for at, (draft, number) in enumerate(zip(drafts, numbers, strict=True)):
        if number.series in measures.attachment_words and (not at or titles[draft.block.text] > 2):
            draft.title_end = 0
        elif 0 < at < len(drafts) - 1 and not is_clause(number) and len(numbers[at + 1].parts) > 1:
            before, after = numbers[at - 1], numbers[at + 1]
            if not number.series and comes_next(before, after) and not holds(number, after):
                draft.title_end = 0
        if number.parts[1:] == (0,):  # "2.0" holds 2.1
            draft.number = number._replace(parts=number.parts[:1])


def _still_open(above: list[_Heading], number: Number, measures: Measures) -> list[_Heading]:
    """The headings that a clause with this number can stand under."""
    if len(number.parts) == 1 and number.series in ("", LETTER):  # lists within lists: 3., then E., then 1.
        earlier = [
            (outer.parts, depth)
            for depth, (_, level, outer) in enumerate(above)
            if outer and level == _CLAUSE_LEVEL and outer.series == number.series
            if len(outer.parts) == 1 and outer.parts < number.parts
        ]
        if earlier:
            return above[: max(earlier)[1]]
        if not number.series and above and above[-1].number and above[-1].number.series == LETTER:
            return above
    for depth, (_, level, outer) in enumerate(above):
        if not outer or (are_related(outer, number, measures) and holds(outer, number)):
            continue
        if level < _CLAUSE_LEVEL:  # a styled section may have a numbering of its own inside it
            ends = are_related(outer, number, measures) and number.parts > outer.parts
        elif number.series in measures.attachment_words or outer.series == number.series:
            ends = True
        else:
            is_division = outer.series in measures.section_words and outer.series not in measures.clause_words
            ends = not is_division and (are_related(outer, number, measures) or not _is_inner(number, outer))
        if ends:
            return above[:depth]
    return above


def _is_inner(number: Number, outer: Number) -> bool:
    """As "B." or "Section 1" is under "ARTICLE IV", and "A." under "4.2"."""
    return number.series == LETTER or (
        outer.series in ("article", "chapter", ROMAN) and len(number.parts) == 1
    )
