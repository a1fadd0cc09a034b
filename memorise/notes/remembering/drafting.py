"""The notes as they are once a fact is written down, and what it supersedes is marked or gone."""

import os
from collections.abc import Sequence
from itertools import takewhile

from memorise.notes.entries.editing import Editor, in_place_of
from memorise.notes.entries.parsing import BULLET, Note
from memorise.notes.graduation.curated import unwritable
from memorise.notes.graduation.promotion import pruning_steps
from memorise.notes.journal.changes import Step
from memorise.notes.notebook import CURATED, DEMOTED, INDEX_NOTE, Notebook
from memorise.notes.remembering.conventions import in_a_topic_file, in_the_log, keeps_a_log
from memorise.notes.remembering.known import Said
from stages.common.errors import MemoriseError


def is_history(said: Said) -> bool:
    """A log tells what was so on its day, so its entries are marked rather than taken out."""
    return bool(said.note.day or said.note.name == DEMOTED) and not said.curated


def is_marked_in_place(said: Said) -> bool:
    """A mark would spoil code or a table, which go to the archive instead."""
    return is_history(said) and not said.text.lstrip().startswith(("```", "~~~", "|"))


class Draft:
    def __init__(self, book: Notebook, notes: dict[str, Note]) -> None:
        self._book, self._before, self.notes = book, notes, dict(notes)

    def retire(self, old: Sequence[Said], successor: str, bullet: str | None, kind: str | None) -> str | None:
        """Mark or remove the old entries. Gives the note in which `bullet` took the place of one."""
        editors = {name: Editor(note) for name, note in self.notes.items()}
        noted = [said for said in old if not said.curated]
        # A topic file of one fact is named and described by it, so it goes with that fact.
        place = next((s for s in noted if bullet and _has_company(s) and kind in (None, s.note.type)), None)
        for said in noted:
            editor, lines = editors[said.note.name], said.note.lines
            if is_marked_in_place(said):
                wrapped = takewhile(
                    lambda line: line.strip() and not BULLET.match(line) and "```" not in line,
                    lines[said.start + 1 : said.end],
                )
                at = said.start + len(list(wrapped))
                editor.replace(at, f"{lines[at].rstrip()} (superseded on {self._book.today} by {successor})")
            else:
                editor.remove(said.start, said.end)
        if place and bullet:
            editors[place.note.name].insert(place.start, in_place_of(place.note.lines[place.start], bullet))
            self._change({place.note.name: editors.pop(place.note.name).result()})
        for step in pruning_steps(editors):
            if step.after is None:
                del self.notes[step.file]
            else:
                self._change({step.file: step.after})
        return place.note.name if place else None

    def add(self, bullet: str, kind: str, *, promotable: bool, discreet: bool) -> str:
        """Write it in the folder's convention, and give its note. Nothing is promoted from a log."""
        book = self._book
        if keeps_a_log(self._before.values()) and not promotable:
            written = in_the_log(self.notes, bullet, book.now.date())
        else:
            taken = {name.lower() for name in (*os.listdir(book.path), *CURATED, DEMOTED, INDEX_NOTE)}
            written = in_a_topic_file(self.notes, taken, bullet, kind, book.timestamp, discreet)
        self._change(written)
        return next(iter(written))

    def steps(self, first: str) -> list[Step]:
        """`first` gains the fact, so it is written before any note loses one."""
        steps = []
        for name in sorted(self._before.keys() | self.notes.keys(), key=lambda name: (name != first, name)):
            before, after = self._before.get(name), self.notes.get(name)
            if before is not after:
                if reason := next((p["reason"] for p in self._book.problems if p["file"] == name), None):
                    raise MemoriseError(f"{name} cannot be read, so nothing was changed. {reason}")
                second_name = not before and os.path.lexists(os.path.join(self._book.path, name))  # a link
                if second_name or (before and not before.writable):
                    raise unwritable(self._book.path_of(name))
                steps.append(Step(name, before.data if before else None, after.data if after else None))
        return steps

    def _change(self, files: dict[str, bytes]) -> None:
        self.notes |= {name: Note(name, data, day_first=self._book.day_first) for name, data in files.items()}


def _has_company(said: Said) -> bool:
    others = any(not said.start <= entry.start < said.end for entry in said.note.entries)
    return not is_history(said) and (others or said.note.name == INDEX_NOTE)
