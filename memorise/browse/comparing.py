"""What changed between two documents, cited on both sides."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NotRequired, TypedDict

from memorise.browse.aligning import Pair, Sentence, align, bare, sentences_of
from memorise.browse.opened import Named, OpenDocument, Run, excerpt, page_of, shortened
from memorise.query.paging import Paged, paged

_CHANGES = 10  # in a reply, unless the caller asks for another number
_EDITS = 12  # in one change


class Citation(TypedDict):
    id: str
    page: int | None
    locator: str | None


class Change(TypedDict):
    kind: str  # added, removed, changed, moved, or "moved and changed"
    heading: str
    old: str | None
    new: str | None
    old_at: Citation | None
    new_at: Citation | None
    words: NotRequired[list[list[str]]]  # the old and the new words of each edit
    header: NotRequired[str]  # of a row's table
    truncated: NotRequired[bool]  # a text or `words` was cut; reading the ids gives all


class Comparison(Paged):
    old: Named
    new: Named
    counts: dict[str, int]  # of all the changes, by kind
    changes: list[Change]


class _Side:
    def __init__(self, document: OpenDocument) -> None:
        self.document, self.sentences = document, sentences_of(document.chunks)

    def joined(self, numbers: list[int | None]) -> Sentence | None:
        own = [self.sentences[number] for number in numbers if number is not None]
        return Sentence(" ".join(each.text for each in own), own[0].first, own[-1].last) if own else None

    def follows(self, before: int | None, after: int | None, moved: bool) -> bool:
        """Whether one change can hold both: in one paragraph, under their heading, or moved together."""
        if before is None or after is None:
            return before is after
        one, other, chunks = self.sentences[before], self.sentences[after], self.document.chunks
        opens = chunks[one.last].kind == "heading" and chunks[other.first].kind == "paragraph"
        return after == before + 1 and (moved or opens or one.last == other.first)

    def cite(self, sentence: Sentence) -> Citation:
        chunk, run = self.document.chunks[sentence.first], Run(sentence.first, sentence.last + 1)
        return {"id": self.document.id_of(run), "page": page_of(chunk), "locator": chunk.locator}


def compare_documents(
    first: OpenDocument, second: OpenDocument, offset: int, limit: int | None
) -> Comparison:
    old, new = _Side(first), _Side(second)
    groups: list[tuple[str, list[Pair]]] = []
    for pair in align(old.sentences, new.sentences, first.settings):
        kind = _kind(pair, old, new)
        if groups and groups[-1][0] == kind and "changed" not in kind:
            before = groups[-1][1][-1]
            if old.follows(before.old, pair.old, pair.moved) and new.follows(
                before.new, pair.new, pair.moved
            ):
                groups[-1][1].append(pair)
                continue
        groups.append((kind, [pair]))
    shown, paging = paged(groups, offset, limit, lambda group: _change(*group, old, new), _CHANGES)
    counts = dict(Counter(kind for kind, _ in groups))
    return {"old": first.named(), "new": second.named(), "counts": counts, "changes": shown, **paging}


def _kind(pair: Pair, old: _Side, new: _Side) -> str:
    if pair.old is None or pair.new is None:
        return "added" if pair.old is None else "removed"
    if bare(old.sentences[pair.old].text) == bare(new.sentences[pair.new].text):
        return "moved"
    return "moved and changed" if pair.moved else "changed"


def _change(kind: str, pairs: list[Pair], old: _Side, new: _Side) -> Change:
    was, now = old.joined([pair.old for pair in pairs]), new.joined([pair.new for pair in pairs])
    chunk = next(side.document.chunks[each.first] for side, each in ((new, now), (old, was)) if each)
    longest = old.document.settings["label" if kind == "moved" else "excerpt"]
    edits, at = _edits(was.text, now.text) if was and now and kind != "moved" else ([], 0)
    change: Change = {
        "kind": kind,
        "heading": " > ".join(chunk.heading[-2:]),
        "old": excerpt(was.text, at, longest) if was else None,
        "new": excerpt(now.text, at, longest) if now else None,
        "old_at": old.cite(was) if was else None,
        "new_at": new.cite(now) if now else None,
    }
    if edits:
        change["words"] = [[shortened(words, longest) for words in edit] for edit in edits[:_EDITS]]
    if chunk.header:
        change["header"] = chunk.header
    if len(edits) > _EDITS or any(len(each.text) > longest for each in (was, now) if each):
        change["truncated"] = True
    return change


def _edits(was: str, now: str) -> tuple[list[tuple[str, str]], int]:
    """The runs of words that differ, and the character at which the first one starts."""
    old, new = was.split(), now.split()
    steps = [step for step in SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"]
    edits = [(" ".join(old[a:b]), " ".join(new[c:d]), len(" ".join(old[:a]))) for _, a, b, c, d in steps]
    edits = [edit for edit in edits if bare(edit[0]) != bare(edit[1])]
    return [edit[:2] for edit in edits], edits[0][2] if edits else 0
