"""What only the whole document shows: which paragraphs are headings or footnotes, and how deep."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest

from stages.common.layout.clauses import cut_heading, full_text, is_title, mark_clauses
from stages.common.layout.levels import DEEPEST, with_levels
from stages.common.layout.lines import merged, raw, space_after
from stages.common.layout.model import Draft, Measures

_NOTE_MARK = re.compile(r"(?:\d{1,2}|[*∗†‡§]+) ?[^\W\d]")
_LETTERS = re.compile(r"[^\W\d_]")
_PLAIN_HEADING = re.compile(r"(?:\d[\d.]* )?[A-Z][a-zA-Z]{2}[a-zA-Z ,&'’/-]{1,60}[a-zA-Z](?: \d{4})?")
_ITALIC_HEADING = re.compile(r"(?:\d[\d.]* )?[A-Z][^.:;=]{2,80}[\w)]")


def body_size(sizes: Counter[float]) -> float:
    """The size of most of the text, from the number of characters in each size."""
    return max(sizes, key=sizes.__getitem__, default=10.0)


def title_key(text: str) -> str:
    """What a heading and its bookmark have in common."""
    return "".join(_LETTERS.findall(text)).casefold()


def outlined(
    drafts: list[Draft], bookmarks: Mapping[tuple[int, str], int], measures: Measures
) -> list[Draft]:
    """The drafts with their headings and footnotes marked, and run-in headings cut from their paragraphs.

    `bookmarks` gives the level of a heading by its page and `title_key`, where the document says so.
    """
    pages = [list(page) for _, page in groupby(drafts, lambda draft: draft.block.page)]
    sizes = [_sizes(page) for page in pages]
    overall: Counter[float] = Counter()
    for counted in sizes:
        overall.update(counted)
    usual = body_size(overall)
    for page, counted in zip(pages, sizes, strict=True):
        body = max(usual, body_size(counted)) if counted.total() > 600 else usual
        prose = [draft for draft in page if draft.size]
        bold_body = 2 * sum(draft.lines for draft in prose if draft.bold and draft.lines > 3) > sum(
            draft.lines for draft in prose
        )
        for draft, after in zip_longest(page, page[1:]):
            draft.is_heading = bool(draft.size) and (
                _is_heading(draft, body, bold_body, bookmarks, measures)
                or bool(after and _is_plain_heading(draft, after))
            )
        _keep_lists_whole(prose)
        _mark_notes(prose, usual, measures)
    mark_clauses(drafts, measures)
    whole: list[Draft] = []
    for page in pages:
        _unnumber_captions(page, page is pages[0], measures)
        _nest_items(page)
        whole += _joined_titles(list(_with_headings(page, bookmarks, measures)), usual, measures)
    return list(with_levels(whole, measures))


def _keep_lists_whole(page: list[Draft]) -> None:
    """A bold "(d)" among plain items is no heading, or "(e)" would be cited under it."""
    items = [draft for draft in page if draft.block.label.endswith(")")]
    plain = [draft.left for draft in items if not draft.is_heading]
    for draft in items:
        draft.is_heading = draft.is_heading and all(abs(draft.left - left) > draft.size for left in plain)


def _unnumber_captions(page: list[Draft], is_first: bool, measures: Measures) -> None:
    """ "Exhibit 3" starts an attachment at the top of a later page. Elsewhere it is a mere label."""
    top = [draft for draft in page if draft.block.kind != "furniture"][: 0 if is_first else 2]
    for draft in page:
        if draft.number and draft.number.series in measures.attachment_words and draft not in top:
            draft.number, draft.title_end = None, 0


def _with_headings(
    page: list[Draft], bookmarks: Mapping[tuple[int, str], int], measures: Measures
) -> Iterator[Draft]:
    for draft in page:
        block = draft.block
        if draft.is_heading:
            draft.title_end = len(full_text(block))
        elif draft.lines > 1 and (word := re.match(measures.run_in_headings, raw(block.spans))):
            draft.title_end = word.end()
        if not draft.title_end:
            yield draft
            continue
        if bookmarks:
            draft.bookmarked = bookmarks.get((block.page or 0, title_key(block.text[: draft.title_end])), 0)
        yield from cut_heading(draft, draft.title_end)


def _joined_titles(page: list[Draft], body: float, measures: Measures) -> list[Draft]:
    """Make one heading of "ARTICLE 5" and the title under it, and of the lines of a title in large type."""
    kept: list[Draft] = []
    for draft in page:
        if kept and kept[-1].is_heading and _completes(kept[-1], draft, body, measures):
            above = kept[-1]
            spans = above.block.spans
            above.block.spans = merged([*spans, space_after(spans[-1]), *draft.block.spans])
            above.lines += draft.lines
            above.bookmarked = above.bookmarked or draft.bookmarked
        else:
            kept.append(draft)
    return kept


def _completes(above: Draft, draft: Draft, body: float, measures: Measures) -> bool:
    if not draft.size or draft.number or draft.runs_in or draft.block.kind in ("item", "note"):
        return False
    step = (draft.y - above.y) / max(above.size, draft.size)
    if above.number and above.number.length >= len(above.block.text):
        text = draft.block.text
        is_short = draft.lines < 3 and len(text) < measures.heading_characters
        return 0 < step < 4 and (draft.is_heading or (is_short and is_title(text, measures)))
    return (
        draft.is_heading
        and not draft.bookmarked
        and (draft.size, draft.bold) == (above.size, above.bold)
        and draft.size >= measures.heading_size * body
        and 0 < step / above.lines < 1.4
    )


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


def _mark_notes(prose: list[Draft], body: float, measures: Measures) -> None:
    """Small print at the foot of a column that starts with a mark."""
    at_foot, below = True, math.inf
    for draft in reversed(prose[1:]):
        at_foot = (at_foot or draft.y > below + 3 * body) and draft.size <= measures.note_size * body
        below = draft.y
        is_plain = draft.block.kind == "paragraph" and not draft.is_heading
        if at_foot and is_plain and _NOTE_MARK.match(draft.block.text):
            draft.block.kind = "note"


def _is_plain_heading(draft: Draft, after: Draft) -> bool:
    """A few words in italics, capitals or title case over a paragraph, in type that does not stand out."""
    if draft.lines > 1 or draft.block.kind != "paragraph" or not after.size:
        return False
    text = draft.block.text
    in_title_case = bool(_PLAIN_HEADING.fullmatch(text)) and all(
        not word[0].islower() or len(word) < 5 for word in text.split()
    )
    return (
        (in_title_case or (draft.italic and not after.italic and bool(_ITALIC_HEADING.fullmatch(text))))
        and (after.lines > 1 or len(after.block.text) > 70)
        and draft.size > 0.95 * after.size
        and 0 < after.y - draft.y < 3 * draft.size
    )


def _nest_items(drafts: list[Draft]) -> None:
    indents: list[float] = []
    for draft in drafts:
        if draft.block.kind != "item" or draft.is_heading or draft.title_end:
            indents = []
            continue
        while indents and draft.left < indents[-1] + draft.size / 2:
            indents.pop()
        if indents and draft.left - indents[-1] > 8 * draft.size:  # the next column
            indents = []
        draft.block.level = min(len(indents), DEEPEST)
        indents.append(draft.left)
