"""Headings that their type does not give away: numbered ones, and those that run into their text."""

import re
from itertools import groupby

from msgspec import Struct

from stages.common.document import Block, Span
from stages.common.layout.lines import merged, raw, sliced
from stages.common.layout.model import Draft, Measures, Number
from stages.common.layout.numbering import are_related, comes_next, holds, is_clause, number_of

_TITLE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|No|St))\.(?= [^a-z]|$)|:(?= |$)")
_AUTHORS = re.compile(r"[a-z],? [A-Z]{1,3}(?:[,.]|$)|et al|\b[A-Z]\. ")
_LONGEST_TITLE = 18  # words
_LOOK_BACK = 12  # numbered paragraphs within which a number's predecessor is sought
_SHORTEST_LIST = 3  # so many titles in a row, with no text under them, are a list of contents


class Clause(Struct):
    """A paragraph, item or heading that starts with a number."""

    draft: Draft
    number: Number
    title_end: int  # where its title ends in `full_text`; 0 if it has none
    stands_alone: bool  # its title is all of it
    in_series: bool = False
    has_parts: bool = False


def full_text(block: Block) -> str:
    return f"{block.label} {raw(block.spans)}" if block.label else raw(block.spans)


def mark_clauses(drafts: list[Draft], measures: Measures) -> None:
    """Give each draft its `number`, and a `title_end` to those that are or start with a numbered heading."""
    found = [_clause(draft, measures) for draft in drafts]
    for is_bare, group in groupby(found, lambda c: bool(c and c.stands_alone and not c.draft.is_heading)):
        run = [clause for clause in group if clause]
        depths = [len(clause.number.parts) for clause in run]
        if is_bare and depths.count(max(depths)) >= _SHORTEST_LIST:
            for clause in run:
                clause.title_end = 0
    clauses = [clause for clause in found if clause and (clause.title_end or is_clause(clause.number))]
    for index, clause in enumerate(clauses):
        for before in clauses[max(0, index - _LOOK_BACK) : index]:
            old, new = before.number, clause.number
            if are_related(old, new, measures) and comes_next(old, new):
                before.in_series = clause.in_series = True
                before.has_parts |= holds(old, new)
    for clause in clauses:
        if clause.title_end and not clause.draft.is_heading and _is_section(clause):
            clause.draft.title_end = clause.title_end
        elif clause.draft.is_heading and not (clause.in_series or is_clause(clause.number)):
            clause.draft.number = None  # "6 Mill Lane"


def _clause(draft: Draft, measures: Measures) -> Clause | None:
    if not draft.size or draft.block.kind == "note":
        return None
    text = full_text(draft.block)
    number = draft.number = number_of(text, measures)
    if not number or draft.block.spans[0].struck:  # a number that was struck out counts no more
        draft.number = None
        return None
    end = len(text) if draft.is_heading else _title_end(draft, text, number, measures)
    return Clause(draft, number, end, end == len(text))


def _title_end(draft: Draft, text: str, number: Number, measures: Measures) -> int:
    """A title is in title case, or in a font of its own, and ends at a full stop or with the paragraph."""
    if number.length == len(text):
        return len(text)
    stop = _TITLE_END.search(text, number.length, number.length + measures.heading_characters)
    end = stop.end() if stop else len(text)
    title = text[number.length : end].rstrip(".:")
    if title.count(" ") >= _LONGEST_TITLE or title.endswith((",", ";", " and", " or")):
        return 0
    if title.startswith(("“", '"')):  # a term that is being defined
        return 0
    if not is_clause(number) and (_AUTHORS.search(title) or text[end - 1] == ":"):
        return 0
    if not stop and re.search(r" \d{1,3}$", title):  # a line of the contents
        return 0
    is_set_off = draft.italic if end == len(text) else _font_changes(draft.block, len(text) - end)
    return end if is_set_off or is_title(title, measures) else 0


def _font_changes(block: Block, from_end: int) -> bool:
    cut = len(raw(block.spans)) - from_end
    title, rest = sliced(block.spans, 0, cut - 1), sliced(block.spans, cut)
    return bool(title and rest) and title[-1].font != rest[0].font


def is_title(text: str, measures: Measures) -> bool:
    """Whether the words are capitalised as a title's are, and make no sentence."""
    words = re.findall(r"[^\W\d_][\w’'-]*", text)
    if not words or not words[0][0].isupper() or any(w.lower() in measures.sentence_words for w in words):
        return False
    long = [word for word in words if len(word) > 4]
    return 4 * sum(word[0].islower() for word in long) <= len(long)


def _is_section(clause: Clause) -> bool:
    draft, number = clause.draft, clause.number
    if is_clause(number):
        return clause.in_series or (clause.stands_alone and bool(number.series) and draft.lines == 1)
    text = full_text(draft.block)
    if not clause.in_series or clause.has_parts:
        return clause.has_parts
    if clause.stands_alone:  # else it is an item of a list
        return text.isupper() or draft.italic or text.endswith(".")
    return draft.lines > 1 and "." in text[: number.length]


def cut_heading(draft: Draft, end: int) -> list[Draft]:
    """The draft as a heading of its first `end` characters, label included, and a paragraph of the rest."""
    block = draft.block
    if block.label:
        block.spans = merged([Span(f"{block.label} ", block.spans[0].font), *block.spans])
    text = raw(block.spans)
    rest = sliced(block.spans, len(text) - len(text[end:].lstrip(" .:—–")))
    if rest or not draft.is_heading:
        block.spans = sliced(block.spans, 0, len(text[:end].rstrip(" .:")))
    block.kind, block.label = "heading", ""
    draft.runs_in, draft.is_heading = bool(rest), True
    return [draft, Draft(Block(spans=rest, page=block.page))] if rest else [draft]
