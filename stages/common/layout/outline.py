"""What only the whole document shows: which paragraphs are headings or footnotes, and how deep."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby, zip_longest

from stages.common.document import Span
from stages.common.layout.model import Draft, Measures

_SECTION = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,4})\.? +\w")
_NOTE_MARK = re.compile(r"(?:\d{1,2}|[*∗†‡§]+) ?[^\W\d]")
_LETTERS = re.compile(r"[^\W\d_]")
_PLAIN_HEADING = re.compile(r"(?:\d[\d.]* )?[A-Z][a-zA-Z]{2}[a-zA-Z ,&'’/-]{1,60}[a-zA-Z](?: \d{4})?")
_ITALIC_HEADING = re.compile(r"(?:\d[\d.]* )?[A-Z][^.:;=]{2,80}[\w)]")
_DEEPEST = 6


def body_size(sizes: Counter[float]) -> float:
    """The size of most of the text, from the number of characters in each size."""
    return max(sizes, key=sizes.__getitem__, default=10.0)


def title_key(text: str) -> str:
    """What a heading and its bookmark have in common."""
    return "".join(_LETTERS.findall(text)).casefold()


def mark_outline(drafts: list[Draft], bookmarks: Mapping[tuple[int, str], int], measures: Measures) -> None:
    """`bookmarks` gives the level of a heading by its page and `title_key`, where the document says so."""
    pages = [list(page) for _, page in groupby(drafts, lambda draft: draft.block.page)]
    sizes = [_sizes(page) for page in pages]
    overall: Counter[float] = Counter()
    for counted in sizes:
        overall.update(counted)
    usual = body_size(overall)
    headings: list[Draft] = []
    for page, counted in zip(pages, sizes, strict=True):
        body = max(usual, body_size(counted)) if counted.total() > 600 else usual
        prose = [draft for draft in page if draft.size]
        bold_body = 2 * sum(draft.lines for draft in prose if draft.bold and draft.lines > 3) > sum(
            draft.lines for draft in prose
        )
        headings += [
            draft
            for draft, after in zip_longest(page, page[1:])
            if draft.size
            and (
                _is_heading(draft, body, bold_body, bookmarks, measures)
                or (after and _is_plain_heading(draft, after))
            )
        ]
        _mark_notes(prose, usual, measures)
        _nest_items(page)
    _set_levels(headings, bookmarks)


def _sizes(drafts: list[Draft]) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for draft in drafts:
        if draft.size:
            sizes[round(draft.size, 1)] += len(draft.block.text)
    return sizes


def _is_heading(
    draft: Draft, body: float, bold_body: bool, bookmarks: Mapping[tuple[int, str], int], measures: Measures
) -> bool:
    block = draft.block
    if draft.lines > 3 or (block.kind == "item" and not block.label):
        return False
    text = block.text
    if len(text) > measures.heading_characters or len(_LETTERS.findall(text)) < max(
        2, 0.4 * len(text.lstrip("0123456789. "))
    ):
        return False
    if bookmarks and (block.page, title_key(text)) in bookmarks:
        return True
    if (
        text.endswith((",", ";"))
        or text[0] == "("
        or (text[0].islower() and not draft.bold and text.endswith((".", "!")))
    ):
        return False
    is_sentence = text.endswith((".", "।", "|", "。")) and text.count(" ") > 6
    if draft.size >= measures.heading_size * body:
        return not is_sentence
    return (
        draft.bold
        and not bold_body
        and not is_sentence
        and draft.size > (0.7 if text.isupper() else 0.88) * body
    )


def _set_levels(headings: list[Draft], bookmarks: Mapping[tuple[int, str], int]) -> None:
    """A heading lies under the last one before it that is more prominent."""
    above: list[tuple[tuple[int, int, bool, bool], int]] = []
    for draft in headings:
        block = draft.block
        if block.label:
            block.spans = [
                Span(f"{block.label} {block.spans[0].text}", block.spans[0].font),
                *block.spans[1:],
            ]
        text = block.text
        section = _SECTION.match(text)
        depth = section[1].count(".") if section else 0
        rank = (round(draft.size), -depth, draft.bold, text.isupper())
        while above and above[-1][0] <= rank:
            above.pop()
        level = bookmarks.get((block.page or 0, title_key(text))) or (above[-1][1] + 1 if above else 1)
        block.kind, block.label, block.level = "heading", "", min(level, _DEEPEST)
        above.append((rank, level))


def _mark_notes(prose: list[Draft], body: float, measures: Measures) -> None:
    """Small print at the foot of a column that starts with a mark."""
    at_foot, below = True, math.inf
    for draft in reversed(prose[1:]):
        at_foot = (at_foot or draft.y > below + 3 * body) and draft.size <= measures.note_size * body
        below = draft.y
        if at_foot and draft.block.kind == "paragraph" and _NOTE_MARK.match(draft.block.text):
            draft.block.kind = "note"


def _is_plain_heading(draft: Draft, after: Draft) -> bool:
    """A few words in italics, capitals or title case over a paragraph, in type that does not stand out."""
    if draft.lines > 1 or draft.block.kind != "paragraph" or not after.size:
        return False
    text = draft.block.text
    is_title = bool(_PLAIN_HEADING.fullmatch(text)) and all(
        not word[0].islower() or len(word) < 5 for word in text.split()
    )
    return (
        (is_title or (draft.italic and not after.italic and bool(_ITALIC_HEADING.fullmatch(text))))
        and (after.lines > 1 or len(after.block.text) > 70)
        and draft.size > 0.95 * after.size
        and 0 < after.y - draft.y < 3 * draft.size
    )


def _nest_items(drafts: list[Draft]) -> None:
    indents: list[float] = []
    for draft in drafts:
        if draft.block.kind != "item":
            indents = []
            continue
        while indents and draft.left < indents[-1] + draft.size / 2:
            indents.pop()
        if indents and draft.left - indents[-1] > 8 * draft.size:  # the next column
            indents = []
        draft.block.level = min(len(indents), _DEEPEST)
        indents.append(draft.left)
