"""`memorise notes tidy` and `calibrate`."""

from datetime import datetime
from typing import TypedDict

from memorise.notes.entries.parsing import Note
from memorise.notes.graduation.curated import unwritable
from memorise.notes.graduation.tidying import StaleCount, moving_steps, oversized, stale_counts
from memorise.notes.journal.changes import Journal, Move
from memorise.notes.matching.calibration import Pair, Quality, Trial, read_pairs
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import INDEX_NOTE, FromFolder, Problem, loaded_size, rules_of
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath, default_notes, find_notes
from memorise.operations.notes.graduating import surveyed


class MovedSection(TypedDict):
    heading: str
    line: int
    lines: int
    file: str


class Tidying(FromFolder):
    change: int | None
    lines_before: int  # of MEMORY.md, as Claude Code counts them
    lines_after: int
    sections: list[MovedSection]
    stale_counts: list[StaleCount]
    problems: list[Problem]


class Calibration(FromFolder):
    same: int  # pairs with each label
    different: int
    current: Quality
    without_guards: Quality
    layers: dict[str, list[Quality]]
    suggested: Quality | None


def notes_tidy(
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    apply: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Tidying:
    """Flag stale counts, and find the long sections of MEMORY.md; `apply` moves them to topic files."""
    with surveyed(folder, project_root, config, now, dry_run or not apply) as survey:
        book, note = survey.book, survey.notes.get(INDEX_NOTE) or Note(INDEX_NOTE, b"")
        sections = oversized(note, book)
        if sections and not note.writable:
            raise unwritable(book.path_of(INDEX_NOTE))
        steps = moving_steps(note, sections)
        moves = [
            Move("", f"a section of {s.size} lines", note.name, s.heading.start + 1, s.heading.title, s.file)
            for s in sections
        ]
        return {
            "folder": book.path,
            "change": Journal(book).commit("tidy", f"moved {len(moves)} sections", steps, moves)
            if moves
            else None,
            "lines_before": loaded_size(note)[0],
            "lines_after": loaded_size(Note(note.name, steps[-1].after or b""))[0],
            "sections": [
                {"heading": s.heading.title, "line": s.heading.start + 1, "lines": s.size, "file": s.file}
                for s in sections
            ],
            "stale_counts": stale_counts(survey.notes.values(), survey.project, book),
            "problems": book.problems,
        }


def notes_calibrate(
    *,
    folder: StrPath | None = None,
    pairs: StrPath | None = None,
    embeddings: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Calibration:
    """Precision and recall of matching at each threshold, and better thresholds if there are any.

    The labels are the decisions in the journal, or the JSON lines {"a", "b", "same"} of the file `pairs`.
    """
    path = find_notes(folder) if folder else default_notes()
    if pairs is not None:
        rules = rules_of(path, config)
        labelled = read_pairs(pairs)
    else:
        with open_notebook(folder, config, now, dry_run=True) as book:
            rules = book.rules
            labelled = [
                Pair(row["a"], row["b"], bool(row["same"])) for row in Journal(book).rows("decisions")
            ]
    trial = Trial(labelled, Matcher(rules, embeddings))
    return {
        "folder": path,
        "same": trial.same,
        "different": trial.different,
        "current": trial.quality(),
        "without_guards": trial.quality(guarded=False),
        "layers": trial.curves(),
        "suggested": trial.suggestion(),
    }
