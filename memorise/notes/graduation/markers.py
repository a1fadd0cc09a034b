"""The comment that follows a run of promoted facts, and names them and their origin.

It has a line of its own, since only then is it hidden from the model. A fact that no longer reads as it did
when it was promoted is somebody's edit, and is never touched again.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import NamedTuple

from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import Note
from memorise.notes.graduation.wikilinks import unlinked

MARKER = re.compile(r"\s*<!-- memorise: (.*); facts ([0-9a-f ]+) -->\s*$")


class Found(NamedTuple):
    """The lines [start, end) of a marked fact; if it was edited, those of the entry that is most like it."""

    start: int
    end: int
    intact: bool


def marker(origin: str, ids: Collection[str]) -> str:
    return f"<!-- memorise: {re.sub('-{2,}', '-', ' '.join(origin.split()))}; facts {' '.join(ids)} -->"


class Marked:
    """The marked facts of one file."""

    def __init__(self, note: Note) -> None:
        self.note = note
        # A fact's id -> the lines between its marker and the heading or marker above.
        self._runs: dict[str, range] = {}
        headings, start = {heading.end for heading in note.headings}, 0
        for at, line in enumerate(note.lines):
            start = at if at in headings else start
            if match := MARKER.match(line):
                self._runs |= dict.fromkeys(match[2].split(), range(start, at))
                start = at + 1

    def find(self, fact_id: str, text: str) -> Found | None:
        """Where a promoted fact is. It is intact if only its line wrapping or its [[links]] have changed."""
        if fact_id not in self._runs:
            return None
        run, wanted = self._runs[fact_id], text.split()
        forms = [wanted, unlinked(text).split()]
        first, last = (
            bisect_left(self.note.entries, at, key=lambda e: e.start) for at in (run.start, run.stop)
        )
        entries = self.note.entries[first:last]
        for number in reversed(range(len(entries))):
            words: list[str] = []
            for entry in entries[number:]:
                words += entry.text.split()
                if words in forms:
                    return Found(entries[number].start, entry.end, True)
                if all(words != form[: len(words)] for form in forms):
                    break
        likest = max(
            entries, key=lambda entry: len(set(entry.text.split()).intersection(wanted)), default=None
        )
        return Found(likest.start, likest.end, False) if likest else Found(run.stop, run.stop, False)

    def holds(self, fact_id: str, text: str) -> bool:
        found = self.find(fact_id, text)
        return bool(found and found.intact)

    def without(
        self, facts: Mapping[str, Found], heirs: Mapping[str, str] | None = None, origin: str = ""
    ) -> Editor:
        """An edit that takes these facts out. Their ids leave the markers, or give way to `heirs`.

        A marker that is left with heirs alone gets their `origin`.
        """
        editor = Editor(self.note)
        for found in facts.values():
            editor.remove(found.start, found.end)
        for at in {self._runs[fact_id].stop for fact_id in facts}:
            match = MARKER.match(self.note.lines[at])
            assert match
            ids = ((heirs or {}).get(old) if old in facts else old for old in match[2].split())
            if left := list(filter(None, ids)):
                editor.replace(
                    at, marker(origin if set(left).isdisjoint(match[2].split()) else match[1], left)
                )
            else:
                editor.remove(at, at + 1)
        return editor
