"""Decay: stale facts leave the curated files for demoted.md, and come back when they hold again."""

import os
from collections import defaultdict
from typing import NamedTuple

from memorise.notes.entries.parsing import TOPIC_BREAK, Note
from memorise.notes.graduation import curated
from memorise.notes.graduation.markers import Found, Marked, marker
from memorise.notes.graduation.standing import Standing, Survey, is_confirmed
from memorise.notes.journal.changes import Journal, Move, Step
from memorise.notes.notebook import DEMOTED, INDEX_NOTE

_INTRODUCTION = b"# Demoted facts\n\nThese went stale and left the curated files. Do not rely on them.\n"


class Sweep(NamedTuple):
    checked: list[Standing]
    stale: list[Standing]  # and still in place
    demoted: list[Standing]
    reactivated: list[Standing]
    change: int | None


def sweep(survey: Survey) -> Sweep:
    book, ledger = survey.book, survey.ledger
    known = ledger.records()
    checked = [
        standing
        for standing in survey.standings
        if standing.record.id in known and standing.record.state != "rejected"
        if standing.found or standing.record.state != "promoted"  # it may be on another branch
    ]
    stale = [standing for standing in checked if standing.stale and standing.record.state != "demoted"]
    due = book.settings["life"]["stale_sweeps"] - 1
    counted = [s for s in stale if not _counted_today(s, survey)]
    demoted = [s for s in counted if s.record.stale_sweeps >= due and s.found and s.found.intact]
    reactivated = [
        s for s in checked if s.record.state == "demoted" and not s.stale and is_confirmed(s.citations)
    ]

    def record(change: int | None) -> None:
        for standing in checked:
            if is_confirmed(standing.citations):
                ledger.confirm(standing.record.id)
            if not standing.stale:
                book.db.execute("UPDATE facts SET stale_sweeps = 0 WHERE id = ?", (standing.record.id,))
        for standing in counted:
            book.db.execute(
                "UPDATE facts SET stale_sweeps = stale_sweeps + 1 WHERE id = ?", (standing.record.id,)
            )
            if standing.record.stale_sweeps <= due:
                ledger.note(standing.record.id, "stale", standing.why_stale)
        for standing in demoted:
            ledger.move(standing.record, "demoted", "demoted", standing.why_stale, change)
        for standing in reactivated:
            ledger.move(standing.record, "active", "reactivated", "what it cites is back", change)

    steps, moves = _Shelving(survey).plan(demoted, reactivated)
    change = None
    if steps:
        summary = f"demoted {len(demoted)}, reactivated {len(reactivated)}"
        change = Journal(book).commit("sweep", summary, steps, moves, record)
    else:
        with book.db:
            record(None)
    gone = {standing.record.id for standing in demoted}
    return Sweep(checked, [s for s in stale if s.record.id not in gone], demoted, reactivated, change)


def _counted_today(standing: Standing, survey: Survey) -> bool:
    """The next sweep is there to outlast a passing state of the checkout, so it must be on another day."""
    last = survey.ledger.latest(standing.record.id, "stale")
    return bool(standing.record.stale_sweeps and last and last["at"].startswith(survey.book.today))


class _Shelving:
    """Moves texts between the curated files, demoted.md and the notes."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.book = survey, survey.book
        self.shelf = survey.shelf.note if survey.shelf.note.data else Note(DEMOTED, _INTRODUCTION)
        self.before = survey.shelf.note.data if os.path.exists(self.book.path_of(DEMOTED)) else None
        self.homes: dict[str, Note] = {}
        self.moves: list[Move] = []

    def plan(self, demoted: list[Standing], reactivated: list[Standing]) -> tuple[list[Step], list[Move]]:
        untouched, writable = self.shelf.data, self.shelf.writable
        self._unshelve({standing.record.id for standing in reactivated})
        self._shelve(demoted)
        steps = [Step(name, self._before(name), note.data) for name, note in self.homes.items()]
        if self.shelf.data != untouched:
            if not writable:
                raise curated.unwritable(self.book.path_of(DEMOTED))
            empty = self.shelf.data.split() == _INTRODUCTION.split()
            steps.append(Step(DEMOTED, self.before, None if empty else self.shelf.data))
        return steps + self.survey.curated.steps(), self.moves

    def _before(self, name: str) -> bytes | None:
        return self.survey.notes[name].data if name in self.survey.notes else None

    def _unshelve(self, reactivated: set[str]) -> None:
        """Move reactivated facts from demoted.md back to their notes, unless they are in one already."""
        leaving = {}
        for standing in self.survey.standings:
            record, found = standing.record, standing.shelved
            if found and found.intact and (record.state != "demoted" or record.id in reactivated):
                leaving[record.id] = found
                if not standing.facts and not standing.found:
                    self._bring_home(standing, found.start + 1)
        editor = Marked(self.shelf).without(leaving)
        editor.remove_emptied(self.shelf.headings[1:])
        self.shelf = Note(DEMOTED, editor.result())

    def _bring_home(self, standing: Standing, line: int) -> None:
        record, notes = standing.record, self.survey.notes
        name = record.file if record.file in notes and notes[record.file].writable else INDEX_NOTE
        home = self.homes.get(name) or notes.get(name) or Note(name, b"")
        if not home.writable:
            raise curated.unwritable(self.book.path_of(name))
        path = record.topic.split(TOPIC_BREAK) if record.topic else []
        self.homes[name] = Note(name, curated.add(home, path, [record.text]))
        self._log(standing, "reactivated", DEMOTED, line, name)

    def _shelve(self, demoted: list[Standing]) -> None:
        files = self.survey.curated
        leaving: dict[Note, dict[str, Found]] = defaultdict(dict)
        ours = set(self.book.rules["notes_facts"]["sections"].values())  # the headings that promotion wrote
        sections = frozenset(ours)
        for standing in demoted:
            record, found = standing.record, standing.found
            assert found and record.target
            leaving[files.note(record.target)][record.id] = found
            ours.update(record.topic.split(TOPIC_BREAK))
            mark = marker(
                f"demoted from {record.target} on {self.book.today}, as {standing.why_stale}", [record.id]
            )
            self.shelf = Note(
                DEMOTED, curated.add(self.shelf, [record.topic or "General"], [record.text], mark)
            )
            self._log(standing, f"demoted: {standing.why_stale}", record.target, found.start + 1, DEMOTED)
        for note, facts in leaving.items():
            editor = Marked(note).without(facts)
            headings = {
                h for entry in note.entries if sections.intersection(entry.titles) for h in entry.headings
            }
            editor.remove_emptied(h for h in headings if h.title in ours and h.level > 1)
            files.change(note.name, editor.result())

    def _log(self, standing: Standing, reason: str, file: str, line: int, to_file: str) -> None:
        record, key = standing.record, standing.record.sha256
        self.moves.append(Move(record.id, reason, file, line, record.text, to_file, record.topic, key, key))
