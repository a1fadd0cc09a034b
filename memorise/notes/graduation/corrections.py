"""The lines of the curated files that `remember --replaces` has superseded, and putting them right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from memorise.notes.entries.editing import in_place_of
from memorise.notes.entries.wording import entry_key
from memorise.notes.graduation.facts import Fact
from memorise.notes.graduation.ledger import Record
from memorise.notes.graduation.markers import Found, Marked
from memorise.notes.graduation.standing import Survey
from memorise.notes.graduation.wikilinks import unlinked
from memorise.notes.journal.superseded import successors, superseded


class Correction(NamedTuple):
    file: str
    found: Found
    text: str
    record: Record | None  # None for a line that a person wrote, and then named with --replaces
    successor: str  # the id of the entry that holds now


def corrections_of(survey: Survey) -> list[Correction]:
    rows, latest = superseded(survey.book), successors(survey.book)
    promoted = {s.record.id: s for s in survey.standings if s.found and s.found.intact}
    curated = {note.name: note for note in survey.curated.everything()}
    found: dict[tuple[str, int], Correction] = {}
    for row in rows:
        if (standing := promoted.get(row["id"])) and standing.found:
            name = survey.curated.note(str(standing.record.target)).name
            correction = Correction(name, standing.found, row["text"], standing.record, latest[row["key"]])
            found[name, standing.found.start] = correction
        elif row["id"] == row["key"] and row["file"] in curated:
            note = curated[row["file"]]
            for entry in note.entries:
                lines = Found(entry.start, entry.start + row["text"].count("\n") + 1, True)
                if entry_key("\n".join(note.lines[lines.start : lines.end])) == row["key"]:
                    correction = Correction(note.name, lines, row["text"], None, latest[row["key"]])
                    found.setdefault((note.name, entry.start), correction)
    return list(found.values())


def correct(
    survey: Survey, corrections: Sequence[Correction], heirs: Mapping[Correction, tuple[str, Fact]]
) -> None:
    """Put each heir, given with its id, in the place of the old lines. Those without an heir just go."""
    for name in {correction.file for correction in corrections}:
        note, here = survey.curated.note(name), [c for c in corrections if c.file == name]
        editor = Marked(note).without(
            {c.record.id: c.found for c in here if c.record},
            {c.record.id: heirs[c][0] for c in here if c.record and c in heirs},
            f"corrected on {survey.book.today}",
        )
        above = {entry.start: set(entry.headings) for entry in note.entries}
        for correction in here:
            start, end, _ = correction.found
            editor.remove(start, end)
            if correction in heirs:
                text = unlinked(heirs[correction][1].text)
                editor.insert(
                    start, text.split("\n") if correction.record else in_place_of(note.lines[start], text)
                )
        ours = {heading for c in here if c.record for heading in above[c.found.start] if heading.level > 1}
        editor.remove_emptied(ours.difference(*(above[c.found.start] for c in here if c in heirs)))
        survey.curated.change(name, editor.result())
