"""One run of compaction: merge what is sure, carry out the decisions, check, and commit."""

import os
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime

from memorise.notes.compaction.emptied import forwarded
from memorise.notes.compaction.merges import (
    Item,
    Merge,
    apply,
    items_of,
    lost_details,
    pair_id,
    sure_merges,
)
from memorise.notes.compaction.proposals import Cluster, Proposer
from memorise.notes.entries.parsing import TOPIC_BREAK, Note
from memorise.notes.entries.wording import entry_key
from memorise.notes.journal.changes import Journal, Move, Step
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import CURATED, DEMOTED, Notebook
from stages.common.codec import content_hash
from stages.common.errors import MemoriseError, UsageError

ALL = "all"  # in place of the id of a proposal


class Plan:
    """The notes as they would be, worked out in memory."""

    def __init__(
        self,
        book: Notebook,
        notes: Iterable[Note],
        older_than: int,
        matcher: Matcher,
        reject: Sequence[str] = (),
    ) -> None:
        self.book, self.matcher, self.journal = book, matcher, Journal(book)
        self.settings = book.settings["compaction"]
        notes = [note for note in notes if os.path.basename(note.name) not in (*CURATED, DEMOTED)]
        self.skipped = [note.name for note in notes if not note.writable]
        self.before = self.notes = {note.name: note for note in notes if note.writable}
        self.is_old = _age_test(book, self.before, older_than)
        self.refused = {
            pair_id(row["a"], row["b"]) for row in self.journal.rows("decisions") if not row["same"]
        }
        self.unmatched = set(reject)  # ids to reject that no merge has had so far
        self.items: list[Item] = []
        self.moves: list[Move] = []
        self.decisions: list[tuple[str, str, bool]] = []

    @property
    def saving(self) -> int:
        """In bytes."""
        return sum(len(note.data) - len(self.notes[name].data) for name, note in self.before.items())

    def merge_the_sure(self) -> None:
        """Merge in rounds, since a paragraph becomes removable once the list under it has gone."""
        while True:
            self.items = items_of(self.notes.values(), self.is_old, self.matcher.lists)
            merges = sure_merges(self.items, self.refused, self.settings["least_words"], self.matcher.lists)
            if self.unmatched:
                self._judge([merge for merge in merges if merge.id in self.unmatched], same=False)
                self.unmatched -= self.refused
                merges = [merge for merge in merges if merge.id not in self.refused]
            if not merges:
                return
            self._apply(merges)

    def decide(self, accept: Sequence[str], reject: Sequence[str]) -> list[Cluster]:
        """Carry out the decisions, and give the proposals that are still open."""
        clusters = {cluster.id: cluster for cluster in self.proposals()}
        if unknown := sorted(({*accept} - {ALL} | self.unmatched) - clusters.keys()):
            raise UsageError(
                f"There is no proposal {', '.join(unknown)}, so nothing was changed. Give the same "
                "--older-than as when it was shown, or list the current ones with --dry-run."
            )
        self._judge([merge for id in clusters.keys() & reject for merge in clusters[id].merges], same=False)
        wanted = [c for id, c in clusters.items() if id not in reject and (id in accept or ALL in accept)]
        if not wanted:
            return [cluster for id, cluster in clusters.items() if id not in reject]
        merges = [merge for cluster in wanted for merge in cluster.merges]
        self._judge(merges, same=True)
        self._apply(merges)
        self.merge_the_sure()
        return self.proposals()

    def commit(self) -> int | None:
        """Write it, provided that no detail would be lost."""
        if not (self.moves or self.decisions):
            return None
        if lost := lost_details(self.before, self.notes, self.matcher.lists):
            raise MemoriseError(
                f"Compaction would lose {', '.join(lost[:10])}, so nothing was changed. "
                "Accept fewer proposals, or raise --older-than to leave that note out."
            )
        survivors = {move.to_file for move in self.moves}
        names = sorted(survivors | {move.file for move in self.moves}, key=lambda n: (n not in survivors, n))
        steps = [Step(name, self.before[name].data, self.notes[name].data) for name in names]
        refused = sum(not same for _, _, same in self.decisions)
        summary = f"merged {len(self.moves)}" + (f", rejected {refused}" if refused else "")
        return self.journal.commit(
            "compact", summary, steps, self.moves, lambda change: self.journal.decide(change, self.decisions)
        )

    def proposals(self) -> list[Cluster]:
        return Proposer(self.items, self.matcher, self.settings).clusters(self.refused)

    def _judge(self, merges: Iterable[Merge], *, same: bool) -> None:
        for merge in sorted(merges):
            self.decisions.append((merge.gone.entry.text, merge.kept.entry.text, same))
            if not same:
                self.refused.add(merge.id)

    def _apply(self, merges: list[Merge]) -> None:
        self.moves += [_move(merge) for merge in sorted(merges, key=lambda merge: merge.gone.entry[:2])]
        self.notes = apply(self.notes, merges)
        touched = (self.notes[name] for name in {merge.gone.entry.file for merge in merges})
        went: dict[str, set[str]] = {note.name: set() for note in touched if note.day and not note.entries}
        earlier = ((row["file"], row["to_file"]) for row in self.journal.rows("moves") if row["key"])
        for name, destination in (*earlier, *((move.file, move.to_file) for move in self.moves)):
            if name in went:
                went[name].add(destination)
        self.notes |= {name: forwarded(self.notes[name], names) for name, names in went.items()}


def _age_test(book: Notebook, notes: dict[str, Note], days: int) -> Callable[[Note, str | None], bool]:
    """An entry is as old as its date. One without a date is as old as the last edit that was not ours."""
    cutoff = date.fromordinal(max(1, book.now.toordinal() - days)).isoformat()
    ours = {row["after"] for row in Journal(book).rows("steps")}

    def edited(note: Note) -> str:
        if content_hash(note.data) in ours:
            return ""
        return datetime.fromtimestamp(os.path.getmtime(book.path_of(note.name)), UTC).date().isoformat()

    edits = {name: edited(note) for name, note in notes.items() if days and not note.day}
    return lambda note, day: not days or (day or edits[note.name]) <= cutoff


def _move(merge: Merge) -> Move:
    gone, kept = merge.gone.entry, merge.kept.entry
    move = Move(merge.id, merge.reason, gone.file, gone.line, gone.text, kept.file, date=merge.gone.day)
    heading = TOPIC_BREAK.join(gone.titles)
    return move._replace(heading=heading, key=entry_key(gone.text), to_key=entry_key(kept.text))
