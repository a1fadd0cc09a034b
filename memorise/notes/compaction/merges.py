"""The merges that need nobody's judgement, and the check that no merge loses a detail.

docs/compaction.md gives the algorithm and its guarantee.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memorise.notes.compaction.clauses import sentences
from memorise.notes.compaction.emptied import remove_emptied
from memorise.notes.entries.dating import also_noted, as_ranges, day_in, written_on
from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import ALSO, BULLET, Entry, Note, is_label
from memorise.notes.entries.wording import CARRIED, entry_key, normalise, outline, unadorned
from memorise.notes.matching.details import Details, joined
from memorise.notes.matching.guards import Statement
from memorise.notes.matching.word_lists import WordLists
from stages.common.codec import content_hash
from stages.common.text.dates import find_dates
from stages.common.text.words import words

_TRIED = 200  # at most this many longer entries are checked for containing an entry
Context = tuple[str, ...]


class Item(NamedTuple):
    """An entry that may take part in a merge."""

    entry: Entry
    day: str | None  # when it was written
    context: Context
    removable: bool  # no later entry depends on it, as a list does on its introduction
    sequel: int | None = None  # the first line of the next entry, if that is about this one

    @property
    def when(self) -> tuple[str, str, int]:
        """The order of writing. Merging an entry into an earlier one would change what is latest."""
        return self.day or "", self.entry.file, self.entry.start


class Merge(NamedTuple):
    gone: Item
    kept: Item
    reason: str
    carried: str = ""  # what `gone` alone says; it becomes a child of `kept`

    @property
    def id(self) -> str:
        return pair_id(self.gone.entry.text, self.kept.entry.text)


class _Shape(NamedTuple):
    """An entry's own sentences, and each child bullet with the bullets that it is nested in."""

    head: tuple[str, ...]
    children: tuple[tuple[str, ...], ...]


def pair_id(a: str, b: str) -> str:
    """An id for two entries. It is the same in either order, and after others are merged into them."""
    return content_hash("".join(sorted(map(entry_key, (a, b)))).encode())[:8]


def items_of(
    notes: Iterable[Note], is_old: Callable[[Note, str | None], bool], lists: WordLists
) -> list[Item]:
    items = []
    for note in notes:
        series = ("daily" if note.day else "file", note.subject)
        padded = [None, *note.entries, None]
        for before, entry, following in zip(padded, note.entries, padded[2:], strict=False):
            if entry.plain and entry.kind != "step" and not is_label(entry.text) and words(entry.text):
                day = written_on(entry, note)
                if is_old(note, day) and not lists.transaction.search(unadorned(entry.body)):
                    above = _topics(tuple(entry.titles), note.day, lists) + tuple(map(_lead_key, entry.lead))
                    if before and _is_about(entry, before, lists):
                        above += (entry_key(before.text),)
                    sequel = following.start if following and _is_about(following, entry, lists) else None
                    removable = not _leans_on(following, entry, lists)
                    items.append(Item(entry, day, series + above, removable, sequel))
    return items


def sure_merges(
    items: Sequence[Item], refused: Collection[str], least_words: int, lists: WordLists
) -> list[Merge]:
    """Repeats, and entries that stand whole in another, within each context."""
    contexts: dict[Context, dict[_Shape, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in items:
        contexts[item.context][_shape(item.entry.text, lists)].append(item)
    merges = []
    for shapes in contexts.values():
        holders: dict[str, list[tuple[_Shape, Item]]] = defaultdict(list)  # sentence -> survivors with it
        for shape in sorted(shapes, key=lambda shape: -len(shape.head) - len(shape.children)):
            candidates = min((holders[sentence] for sentence in shape.head), key=len)[:_TRIED]
            latest = max(shapes[shape], key=lambda item: item.when)
            later = ((other, item) for other, item in candidates if item.when > latest.when)
            fuller = (item for other, item in later if _stands_in(shape, other, least_words, lists))
            kept = next(fuller, latest)
            reason = "repeated" if kept is latest else "contained"
            wanted = [Merge(item, kept, reason) for item in shapes[shape] if item is not kept]
            merges += [merge for merge in wanted if _is_allowed(merge, refused, lists)]
            if kept is latest:
                for sentence in set(shape.head):
                    holders[sentence].append((shape, kept))
    return _with_their_sequels(merges)


def _with_their_sequels(merges: list[Merge]) -> list[Merge]:
    """Remove an entry only with the next one that refers to it, or "It failed." would change its subject."""
    going: set[tuple[str, int]] = set()
    for item in sorted((merge.gone for merge in merges), key=lambda item: -item.entry.start):
        if item.sequel is None or (item.entry.file, item.sequel) in going:
            going.add((item.entry.file, item.entry.start))
    return [merge for merge in merges if (merge.gone.entry.file, merge.gone.entry.start) in going]


def apply(notes: dict[str, Note], merges: Iterable[Merge]) -> dict[str, Note]:
    """The notes as they are after the merges."""
    editors = {name: Editor(note) for name, note in notes.items()}
    by_survivor: dict[tuple[str, int], list[Merge]] = defaultdict(list)
    unique: dict[str, set[int]] = defaultdict(set)  # lines whose headings and label the survivor lacks
    for merge in merges:
        gone = merge.gone.entry
        editors[gone.file].remove(gone.start, gone.end)
        if merge.gone.context != merge.kept.context:
            unique[gone.file].add(gone.start)
        by_survivor[merge.kept.entry.file, merge.kept.entry.start].append(merge)
    for (name, _), group in by_survivor.items():
        _enrich(editors[name], group)
    for name, editor in editors.items():
        remove_emptied(editor, unique[name])
    results = {name: editor.result() for name, editor in editors.items()}
    return {
        name: notes[name] if data == notes[name].data else Note(name, data, day_first=notes[name].day_first)
        for name, data in results.items()
    }


def lost_details(before: dict[str, Note], after: dict[str, Note], lists: WordLists) -> list[str]:
    """Every date, number, name, path and URL that the notes held and would hold no longer.

    It reads the resulting notes afresh, and trusts nothing that the merging worked out.
    """
    live = {entry.text: None for note in after.values() for entry in note.entries}
    old = {entry.text for note in before.values() for entry in note.entries}
    missing = joined(_details(text, lists) for text in old - live.keys())
    for text in sorted(live, key=old.__contains__):  # the survivors that changed are the likeliest
        if missing.is_empty:
            break
        missing = missing.less(_details(text, lists))
    return sorted({*missing.values(), *(_days_written(before) - _days_written(after))})


def _days_written(notes: dict[str, Note]) -> set[str]:
    entries = ((entry, note) for note in notes.values() for entry in note.entries)
    return {day for entry, note in entries for day in (written_on(entry, note), *also_noted(entry)) if day}


def _details(text: str, lists: WordLists) -> Details:
    return Statement(text, lists).details


def _is_allowed(merge: Merge, refused: Collection[str], lists: WordLists) -> bool:
    gone, kept = merge.gone.entry.text, merge.kept.entry.text
    if not merge.gone.removable or (refused and merge.id in refused):
        return False
    return gone == kept or not _details(gone, lists).missing_from(_details(kept, lists))


_lead_key = lru_cache(maxsize=8)(entry_key)  # one paragraph may introduce very many entries


@lru_cache(maxsize=1024)
def _topics(titles: tuple[str, ...], day: str | None, lists: WordLists) -> Context:
    """The headings without the note's own date, so that the sections of different days can match."""
    topics = []
    for title in titles:
        bare = title
        for date in reversed(find_dates(title, years=False)):
            bare = bare[: date.start] + bare[date.end :]
        if bare != title and lists.diary_words.issuperset(words(bare)):
            continue
        topics.append(
            normalise(bare.strip(" -–—:,()") if day and day_in(title, lists.day_first) == day else title)
        )
    return tuple(topics)


def _leans_on(following: Entry | None, entry: Entry, lists: WordLists) -> bool:
    """Whether the next entry is this one's list, code or table, or points back at it."""
    if following is None or following.headings != entry.headings:
        return False
    if following.kind in ("code", "table", "quote"):
        return True
    if entry.kind != "paragraph":
        return False
    return following.kind != "paragraph" or _points_back(following.text, lists)


def _is_about(entry: Entry, before: Entry, lists: WordLists) -> bool:
    return entry.headings == before.headings and not lists.pronouns.isdisjoint(words(entry.body[:20])[:1])


def _points_back(text: str, lists: WordLists) -> bool:
    return not lists.anaphors.isdisjoint(words(text[:20])[:1])


def _shape(text: str, lists: WordLists) -> _Shape:
    def split(statement: str) -> tuple[str, ...]:
        statement = unadorned(statement)
        box = statement[:4] if statement[:4].lower() in ("[ ] ", "[x] ") else ""  # it holds for each sentence
        parts = sentences(statement[len(box) :], lists.abbreviations)
        return tuple(box.lower() + normalise(part) for part in parts)

    (_, head), *rest = outline(text)
    children: list[tuple[str, ...]] = []
    above: list[tuple[int, str]] = []
    for indent, statement in rest:
        above = [parent for parent in above if parent[0] < indent]
        above.append((indent, normalise(statement)))
        children.append(tuple(parent for _, parent in above))
    return _Shape(split(head) or ("",), tuple(children))


def _stands_in(part: _Shape, whole: _Shape, least_words: int, lists: WordLists) -> bool:
    """Whether the sentences and the children stand in the other entry, in order, and mean the same there."""
    if not (_in_order(part.head, whole.head) and _in_order(part.children, whole.children)):
        return False
    if part.head == whole.head[: len(part.head)]:
        return True
    return not any(len(words(s)) < least_words or _points_back(s, lists) for s in part.head)


def _in_order(part: Iterable[object], whole: Iterable[object]) -> bool:
    rest: Iterator[object] = iter(whole)
    return all(piece in rest for piece in part)


def _times_noted(item: Item) -> int:
    stated = ALSO.search(item.entry.text)
    return int(stated[2]) if stated and stated[2] else len({item.day, *also_noted(item.entry)})


def _enrich(editor: Editor, merges: list[Merge]) -> None:
    """Give the survivor the others' dates, their number if a day had several, and what they alone said."""
    kept, lines = merges[0].kept, editor.note.lines
    entry = kept.entry
    days = {day for merge in merges for day in (merge.gone.day, *also_noted(merge.gone.entry)) if day}
    days |= set(also_noted(entry))
    times = sum(map(_times_noted, [kept, *(merge.gone for merge in merges)]))
    count = f"; {times} times in all" if times > len(days | {kept.day}) else ""
    if days := days - {kept.day} or days:
        marked = [at for at in range(entry.start, entry.end) if ALSO.search(lines[at])]
        head_end = next(
            (
                at
                for at in range(entry.start + 1, entry.end)
                if not lines[at].strip() or BULLET.match(lines[at])
            ),
            entry.end,
        )
        at = marked[0] if marked else head_end - 1
        line = ALSO.sub("", lines[at])
        text = line.rstrip()
        editor.replace(at, f"{text} (also noted {as_ranges(days)}{count}){line[len(text) :]}")
    if bullet := BULLET.match(entry.text):
        child = next(filter(None, map(BULLET.match, lines[entry.start + 1 : entry.end])), None)
        indent = child[1] if child else " " * len(bullet[0].expandtabs(4))
        for merge in merges:
            if merge.carried:
                when = f" {merge.gone.day}" if merge.gone.day else ""
                editor.insert(entry.end, [f"{indent}- {CARRIED}{when}: {merge.carried}"])
