"""What is done about the labels, sections and days that merging leaves without entries."""

from collections.abc import Collection
from itertools import takewhile

from memorise.notes.entries.dating import as_ranges
from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import FORWARDING, Note, is_label

_NAMED = 3  # more notes than this are given by their days


def remove_emptied(editor: Editor, unique: Collection[int]) -> None:
    """Remove the labels and headings that lost all their entries, unless one began on a `unique` line."""
    note = editor.note
    if not editor.removed:
        return
    for number, label in enumerate(note.entries):
        if label.kind == "paragraph" and label.plain and is_label(label.text):
            later = (note.entries[at] for at in range(number + 1, len(note.entries)))
            led = list(takewhile(lambda entry: label.text in entry.lead, later))  # noqa: B023 - used at once
            if led and all(entry.start in editor.removed and entry.start not in unique for entry in led):
                editor.remove(label.start, label.end)
    needed = {heading for entry in note.entries if entry.start in unique for heading in entry.headings}
    title = note.headings[:1] if note.headings and note.headings[0].level == 1 else []
    editor.remove_emptied(set(note.headings) - needed - set(title))


def forwarded(note: Note, destinations: Collection[str]) -> Note:
    """An emptied day, with a line that says where its entries went."""
    names = sorted(set(destinations) - {note.name})
    days = {name: day for name in names if (day := Note(name, b"").day)}
    if len(days) > _NAMED:
        names = [f"the notes of {as_ranges(set(days.values()))}", *(n for n in names if n not in days)]
    editor = Editor(note)
    for at, line in enumerate(note.lines):
        if line.startswith(FORWARDING):
            editor.remove(at, at + 1)
    gap = [""] if note.lines and note.lines[-1].strip() else []
    editor.insert(len(note.lines), [*gap, f"{FORWARDING}{', '.join(names)}._"])
    return Note(note.name, editor.result())
