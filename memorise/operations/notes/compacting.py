"""`memorise notes compact`."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from memorise.notes.compaction.planning import Plan
from memorise.notes.compaction.proposals import Cluster, dropped_words
from memorise.notes.entries.parsing import Entry
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import FromFolder, Problem, Quoted
from memorise.notes.opening import open_notebook
from memorise.notes.places import StrPath
from stages.common.errors import UsageError


class Merged(Quoted):
    id: str
    reason: str  # "repeated", "contained" or "accepted"
    into: str  # the survivor's file


class Member(Quoted):
    keeps: str  # what it alone says, which becomes a child of the survivor
    drops: list[str]  # its words that would be left in the archive only


class Proposal(TypedDict):
    id: str
    survivor: Quoted
    members: list[Member]


class Compaction(FromFolder):
    change: int | None  # its number in the journal; None if nothing was written
    dry_run: bool
    older_than: int
    bytes_before: int
    bytes_after: int
    merged: list[Merged]
    rejected: list[str]
    proposals: list[Proposal]
    skipped: list[str]  # notes that are read-only, in UTF-16, or links out of the folder
    problems: list[Problem]


def notes_compact(
    *,
    folder: StrPath | None = None,
    older_than: int | None = None,
    accept: Sequence[str] = (),
    reject: Sequence[str] = (),
    embeddings: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Compaction:
    """Merge what is repeated in notes at least `older_than` days old, and propose looser matches.

    `accept` takes the ids of proposals, or "all". `reject` takes those of proposals, or of merges that a dry
    run showed; they are never offered again. Nothing is written unless every detail survives.
    """
    if older_than is not None and older_than < 0:
        raise UsageError(f"--older-than must be 0 or more days, not {older_than}.")
    if both := set(accept) & set(reject):
        raise UsageError(f"{', '.join(sorted(both))} cannot be both accepted and rejected.")
    with open_notebook(folder, config, now, dry_run=dry_run) as book:
        notes = book.notes()
        days = book.settings["compaction"]["older_than_days"] if older_than is None else older_than
        plan = Plan(book, notes, days, Matcher(book.rules, embeddings), reject)
        plan.merge_the_sure()
        clusters = plan.decide(accept, reject)
        size = sum(len(note.data) for note in notes)
        return {
            "folder": book.path,
            "change": plan.commit(),
            "dry_run": dry_run,
            "older_than": days,
            "bytes_before": size,
            "bytes_after": size - plan.saving,
            "merged": [
                Merged(id=m.id, file=m.file, line=m.line, text=m.text, reason=m.reason, into=m.to_file)
                for m in plan.moves
            ],
            "rejected": list(dict.fromkeys(reject)),
            "proposals": [_proposal(cluster, plan.matcher) for cluster in clusters],
            "skipped": plan.skipped,
            "problems": book.problems,
        }


def _quoted(entry: Entry) -> Quoted:
    return {"file": entry.file, "line": entry.line, "text": entry.text}


def _proposal(cluster: Cluster, matcher: Matcher) -> Proposal:
    members: list[Member] = [
        {**_quoted(merge.gone.entry), "keeps": merge.carried, "drops": dropped_words(merge, matcher)}
        for merge in cluster.merges
    ]
    return {"id": cluster.id, "survivor": _quoted(cluster.kept.entry), "members": members}
