"""`memorise notes synthesize`."""

import difflib
import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypedDict

from memorise.notes.entries.parsing import TOPIC_BREAK, Note
from memorise.notes.graduation.candidates import OVERRULABLE, Candidate, Judge
from memorise.notes.graduation.corrections import Correction
from memorise.notes.graduation.promotion import is_only_pruned, promotion_steps
from memorise.notes.graduation.standing import Survey
from memorise.notes.journal.changes import Journal, Move, Step
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import Problem, Quoted
from memorise.notes.places import StrPath
from memorise.operations.notes.graduating import surveyed
from stages.common.errors import UsageError


class Likeness(Quoted):
    layer: str
    score: float


class Graduand(TypedDict):
    id: str
    text: str  # withheld if it is private, or seems to hold a secret
    file: str
    line: int
    tier: str
    target: str
    section: str
    confidence: float
    value: float  # the most valuable get the room
    # ready, promoted or rejected; or held as duplicate, conflict, episodic, minor, stale, secret, private,
    # personal, bound or full
    status: str
    reason: str
    match: Likeness | None


class Outdated(Quoted):
    """A curated line that `remember --replaces` has superseded."""

    becomes: str | None  # None if it only goes, since its successor is not promoted


class Synthesis(TypedDict):
    change: int | None
    dry_run: bool
    folder: str
    project_root: str
    candidates: list[Graduand]
    corrections: list[Outdated]  # made with any decision
    not_yet_stable: int
    diff: str  # of what was approved; or, if nothing was decided, of what is ready
    problems: list[Problem]


def notes_synthesize(
    *,
    folder: StrPath | None = None,
    project_root: StrPath | None = None,
    auto_approve: bool = False,
    approve: Sequence[str] = (),
    reject: Sequence[str] = (),
    embeddings: bool = False,
    dry_run: bool = False,
    config: StrPath | None = None,
    now: str | datetime | None = None,
) -> Synthesis:
    """Promote stable facts to AGENTS.md and CLAUDE.md, and prune them from the notes, as one change.

    With no decision given, it only shows the candidates. `auto_approve` takes all that are ready. `approve`
    also overrules a hold, except on what is secret, private or personal, or cannot leave its note.
    """
    decided = bool(auto_approve or approve or reject)
    with surveyed(folder, project_root, config, now, dry_run or not decided) as survey:
        matcher = Matcher(survey.book.rules, embeddings)
        survey.follow_rewordings(matcher)
        judge = Judge(survey, matcher)
        candidates, corrections = judge.candidates(), judge.corrections
        _check(candidates, approve, reject)
        rejected = [candidate for candidate in candidates if candidate.id in reject]
        all_ready = auto_approve or not decided
        chosen = [
            c
            for c in candidates
            if c.id in approve or ((all_ready or c.corrects) and c.status == "ready" and c.id not in reject)
        ]
        steps = promotion_steps(survey, chosen, corrections)
        heirs = {c.corrects: c.fact.text for c in chosen}
        outcome = {c.id: "promoted" for c in chosen if decided} | {c.id: "rejected" for c in rejected}
        return {
            "change": _commit(survey, steps, chosen, rejected, corrections)
            if outcome or (decided and corrections)
            else None,
            "dry_run": dry_run,
            "folder": survey.book.path,
            "project_root": survey.project.root,
            "candidates": [_graduand(candidate, outcome.get(candidate.id)) for candidate in candidates],
            "corrections": [
                Outdated(file=c.file, line=c.found.start + 1, text=c.text, becomes=heirs.get(c))
                for c in corrections
            ],
            "not_yet_stable": sum(bool(standing.facts) for standing in survey.standings) - len(candidates),
            "diff": "".join(line for step in steps for line in _diff(step, survey)),
            "problems": survey.book.problems,
        }


def _check(candidates: list[Candidate], approve: Sequence[str], reject: Sequence[str]) -> None:
    if both := set(approve) & set(reject):
        raise UsageError(f"{', '.join(sorted(both))} cannot be both approved and rejected.")
    if unknown := {*approve, *reject} - {candidate.id for candidate in candidates}:
        raise UsageError(
            f"There is no stable fact {', '.join(sorted(unknown))} in the notes, so nothing was changed. "
            "`memorise notes synthesize --dry-run` lists the candidates."
        )
    for candidate in candidates:
        if candidate.id in approve and candidate.status not in OVERRULABLE:
            raise UsageError(
                f"{candidate.id} cannot be promoted: {candidate.reason}. Nothing was changed. "
                f"Reword it in {candidate.fact.note.name}, or move it by hand."
            )


def _commit(
    survey: Survey,
    steps: list[Step],
    chosen: list[Candidate],
    rejected: list[Candidate],
    corrections: list[Correction],
) -> int | None:
    journal, ledger = Journal(survey.book), survey.ledger

    def record(change: int) -> None:
        for correction in corrections:
            if correction.record:
                ledger.move(correction.record, "active", "superseded", f"by {correction.successor}", change)
        for candidate in (*chosen, *rejected):  # a correction may never have been seen in a session
            ledger.enter(candidate.standing.record, candidate.fact)
        for candidate in chosen:
            promoted = candidate.standing.record._replace(target=candidate.target)
            if is_only_pruned(candidate):
                ledger.note(candidate.id, "pruned", candidate.reason, change)
            elif candidate.corrects and not candidate.corrects.record:
                ledger.note(candidate.id, "pruned", f"it corrects a line of {candidate.target}", change)
            else:
                ledger.place(candidate.id, candidate.fact)
                ledger.confirm(candidate.id)
                detail = f"to {candidate.target}, as {candidate.tier}"
                ledger.move(promoted, "promoted", "promoted", detail, change)
        for candidate in rejected:
            if candidate.standing.record.state != "promoted":
                ledger.move(candidate.standing.record, "rejected", "rejected", candidate.reason, change)
        # Rejecting a duplicate confirms the match, and promoting one denies it.
        judged = [
            (c, c in rejected)
            for c in (*chosen, *rejected)
            if c.status == "duplicate" and not is_only_pruned(c)
        ]
        journal.decide(change, [(c.fact.text, c.twin.statement.text, same) for c, same in judged if c.twin])

    moves = [
        Move(
            c.id, f"promoted as {c.tier}", f.note.name, f.start + 1, f.text, c.target, f.topic, f.sha256[:16]
        )
        for c in chosen
        for f in c.standing.facts
    ]
    summary = f"promoted {len(chosen)}" + (f", rejected {len(rejected)}" if rejected else "")
    summary += f", corrected {len(corrections)}" if corrections else ""
    return journal.commit("synthesize", summary, steps, moves, record)


def _graduand(candidate: Candidate, outcome: str | None) -> Graduand:
    fact, twin, match = candidate.fact, candidate.twin, candidate.match
    likeness = None
    if twin and match:
        likeness = Likeness(
            file=twin.file, line=twin.line, text=twin.statement.text, layer=match.layer, score=match.score
        )
    return {
        "id": candidate.id,
        "text": "(withheld)" if candidate.status in ("secret", "private") else fact.text,
        "file": fact.note.name,
        "line": fact.start + 1,
        "tier": candidate.tier,
        "target": candidate.target,
        "section": TOPIC_BREAK.join(candidate.path),
        "confidence": candidate.standing.points / 10,
        "value": candidate.value,
        "status": outcome or candidate.status,
        "reason": candidate.reason,
        "match": likeness,
    }


def _diff(step: Step, survey: Survey) -> Iterable[str]:
    """A unified diff. For notes it has no context lines, since one might be a withheld secret."""
    is_note = step.file in survey.notes
    name = step.file if is_note else os.path.basename(step.file)
    old, new = ([f"{line}\n" for line in Note(name, data or b"").lines] for data in (step.before, step.after))
    was, becomes = (name if data is not None else "/dev/null" for data in (step.before, step.after))
    return difflib.unified_diff(old, new, was, becomes, n=0 if is_note else 2)
