"""The steps that put facts into the curated files and prune them from the notes."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import Note
from memorise.notes.graduation import curated
from memorise.notes.graduation.candidates import Candidate
from memorise.notes.graduation.corrections import Correction, correct
from memorise.notes.graduation.facts import POINTER, is_pointer
from memorise.notes.graduation.markers import Marked, marker
from memorise.notes.graduation.standing import Survey
from memorise.notes.graduation.wikilinks import unlinked
from memorise.notes.journal.changes import Step
from memorise.notes.notebook import INDEX_NOTE
from stages.common.errors import MemoriseError


def promotion_steps(
    survey: Survey, chosen: Sequence[Candidate], corrections: Sequence[Correction]
) -> list[Step]:
    """The curated files come first, so that a crash midway cannot lose a fact."""
    files, today = survey.curated, survey.book.today
    correct(survey, corrections, {c.corrects: (c.id, c.fact) for c in chosen if c.corrects})
    groups: dict[tuple[str, tuple[str, ...]], list[Candidate]] = defaultdict(list)
    for candidate in sorted(chosen, key=lambda candidate: candidate.tier == "procedural"):
        if not (is_only_pruned(candidate) or candidate.corrects):
            groups[candidate.target, candidate.path].append(candidate)
    for (target, path), group in groups.items():
        # An indented bullet would become the child of the one before it, were they not parted by a marker.
        for (origin, _), run in groupby(
            group, lambda c: (c.fact.note.name, c.fact.text[0].isspace() and c.id)
        ):
            texts = {candidate.id: candidate.fact.text for candidate in run}
            mark = marker(f"from {origin} on {today}", texts)
            files.change(
                target, curated.add(files.note(target), path, list(map(unlinked, texts.values())), mark)
            )
    homes = {c.twin.file if c.twin and is_only_pruned(c) else c.target for c in chosen}
    if curated.AGENTS in homes:
        files.ensure_loaded()
    for target in sorted({target for target, _ in groups}):
        _check_visible(
            files.note(target), [c for (name, _), group in groups.items() if name == target for c in group]
        )
    editors = {name: Editor(note) for name, note in survey.notes.items()}
    for fact in (fact for candidate in chosen for fact in candidate.standing.facts):
        editors[fact.note.name].remove(fact.start, fact.end)
    return files.steps() + pruning_steps(editors)


def is_only_pruned(candidate: Candidate) -> bool:
    """Whether a curated file has its very words already."""
    twin, match = candidate.twin, candidate.match
    return bool(twin and match and match.layer == "exact" and twin.curated)


def _check_visible(note: Note, added: Iterable[Candidate]) -> None:
    marked = Marked(note)
    if not all(marked.holds(candidate.id, candidate.fact.text) for candidate in added):
        raise MemoriseError(
            f"{note.name} has a code block or a comment that is never closed, and would swallow the facts. "
            "Nothing was changed. Close it and run this again."
        )


def pruning_steps(editors: dict[str, Editor]) -> list[Step]:
    """After the removals so far, remove any heading or topic file left empty, and that file's index line."""
    emptied = {name for name, editor in editors.items() if editor.removed and _holds_nothing(editor)}
    links = [
        (editor, entry, _linked(name, link[1] or f"{link[2]}.md"))
        for name, editor in editors.items()
        for entry in editor.note.entries
        for link in POINTER.finditer(entry.text)
        if entry.start not in editor.removed
    ]
    for _, entry, linked in links:
        if not is_pointer(entry) or "\n" in entry.text or len(POINTER.findall(entry.text)) > 1:
            emptied.discard(linked)
    emptied -= {linked for editor, _, linked in links if not editor.note.writable}
    for editor, entry, linked in links:
        if linked in emptied:
            editor.remove(entry.start, entry.end)
    for editor in editors.values():
        editor.remove_emptied(heading for heading in editor.note.headings if heading.level > 1)
    steps = [Step(name, e.note.data, None if name in emptied else e.result()) for name, e in editors.items()]
    return [step for step in steps if step.before != step.after]


def _holds_nothing(editor: Editor) -> bool:
    note = editor.note
    headings = {at for heading in note.headings for at in range(heading.start, heading.end)}
    left = set(range(note.body_start, len(note.lines))) - headings - editor.removed
    return note.name != INDEX_NOTE and not any(note.lines[at].strip("- \t") for at in left)


def _linked(name: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
