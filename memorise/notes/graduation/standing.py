"""How each fact stands now: where it is, what it cites, and how far it is trusted."""

from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from memorise.notes.entries.parsing import without_code_blocks
from memorise.notes.entries.wording import unadorned
from memorise.notes.graduation.citations import Citation, Project
from memorise.notes.graduation.curated import Curated
from memorise.notes.graduation.facts import Fact, fact_notes, facts_of
from memorise.notes.graduation.ledger import Ledger, Record
from memorise.notes.graduation.markers import Found, Marked
from memorise.notes.graduation.tiers import Sorter
from memorise.notes.graduation.value import Appraiser
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import DEMOTED, INDEX_NOTE, Notebook, is_inside


class Standing(NamedTuple):
    record: Record
    facts: list[Fact]  # where it stands in the notes
    found: Found | None  # where it stands in its curated file
    shelved: Found | None  # where it stands in demoted.md
    citations: list[Citation]
    points: int  # its confidence, in tenths
    stable: bool
    stale: bool

    @property
    def broken(self) -> list[str]:
        return [citation["path"] for citation in self.citations if citation["status"] == "broken"]

    @property
    def moves(self) -> list[str]:
        return [f"{c['path']} has moved to {c['moved_to']}" for c in self.citations if "moved_to" in c]

    @property
    def why_stale(self) -> str:
        if self.broken:
            return f"the project has no {', '.join(self.broken)}"
        return f"nothing has confirmed it since {self.record.confirmed[:10]}"


class Survey:
    """The notes, the store and the project, read once for one command."""

    def __init__(self, book: Notebook, root: str) -> None:
        self.book, self.ledger, self.project = book, Ledger(book), Project(root, book)
        self.curated = Curated(self.project, book)
        self.notes = {note.name: note for note in fact_notes(book)}
        if is_inside(root, book.path):  # the project's own pages are no notes, and must not be pruned
            self.notes = {
                name: n for name, n in self.notes.items() if name == INDEX_NOTE or "type" in n.fields
            }
        self.facts = facts_of(self.notes.values(), book.settings["continuations"])
        self.shelf = Marked(book.parse(DEMOTED, book.read(DEMOTED) or b""))

    @cached_property
    def sorter(self) -> Sorter:
        return Sorter(self.book.rules, self.facts)

    @cached_property
    def appraiser(self) -> Appraiser:
        return Appraiser(self.book.rules, self.sorter)

    @cached_property
    def standings(self) -> list[Standing]:
        """Every known fact: first those in the notes, in their order, then the others."""
        places: dict[Record, list[Fact]] = {}
        for record, fact in self.ledger.identify(self.facts):
            places.setdefault(record, []).append(fact)
        places |= {record: [] for record in self.ledger.records().values() if record not in places}
        marked = {name: Marked(self.curated.note(name)) for name in {r.target for r in places} if name}
        return [self._standing(record, facts, marked) for record, facts in places.items()]

    def follow_rewordings(self, matcher: Matcher) -> None:
        """With embeddings, a new fact inherits the sessions of a deleted one with the same meaning."""
        if not matcher.embedder:
            return
        present = self.ledger.identify(self.facts)
        standing = {record.id for record, _ in present}
        vanished = [
            (record, matcher.statement(record.text))
            for record in self.ledger.records().values()
            if record.state == "active" and record.id not in standing
        ]
        with self.book.db:
            for record, fact in present:
                if record.sessions >= self.book.settings["life"]["stable_sessions"]:
                    continue
                statement = matcher.statement(fact.text)
                for earlier, wording in vanished:
                    match = matcher.compare(statement, wording)
                    if (
                        match
                        and not match.conflict
                        and not statement.details.missing_numbers(wording.details)
                    ):
                        self.ledger.enter(record, fact)
                        self.ledger.inherit(record.id, earlier.id)

    def _standing(self, record: Record, facts: list[Fact], marked: dict[str, Marked]) -> Standing:
        file = marked[record.target] if record.state == "promoted" and record.target else None
        found = file.find(record.id, record.text) if file else None
        text = "\n".join(file.note.lines[found.start : found.end]) if file and found else record.text
        citations, life = self.project.citations(text), self.book.settings["life"]
        idle = (self.book.now - datetime.fromisoformat(record.confirmed)).days
        if idle > life["grace_days"] and not self._decays(record, facts, found):
            idle = 0
        points = confidence(citations, record.sessions, idle, life)
        stable = record.sessions >= life["stable_sessions"]
        shelved = self.shelf.find(record.id, record.text)
        return Standing(record, facts, found, shelved, citations, points, stable, points <= life["stale_at"])

    def _decays(self, record: Record, facts: list[Fact], found: Found | None) -> bool:
        """A line that its owner keeps in a curated file holds, unless its own words tie it to a time."""
        if found and not self.appraiser.is_perishable(unadorned(without_code_blocks(record.text))):
            return False
        return not self._is_standing_order(record, facts)

    def _is_standing_order(self, record: Record, facts: list[Fact]) -> bool:
        """How we work holds until somebody says otherwise, so time does not wear it."""
        promotion = self.ledger.latest(record.id, "promoted")
        return (
            self.appraiser.states_a_rule(unadorned(record.text.removeprefix("- ")))
            or any(self.sorter.tier(fact) == "procedural" for fact in facts)
            or bool(promotion and promotion["detail"].endswith("as procedural"))
        )


def is_confirmed(citations: list[Citation]) -> bool:
    """Whether a fact cites something, and nothing that it cites is gone."""
    statuses = {citation["status"] for citation in citations}
    return not statuses.isdisjoint(("valid", "moved")) and "broken" not in statuses


def confidence(citations: list[Citation], sessions: int, idle_days: int, life: dict[str, Any]) -> int:
    """From 0 to 10 points."""
    points = life["start"] + (life["seasoned"] if sessions >= life["seasoned_sessions"] else 0)
    if is_confirmed(citations):
        points += life["valid_citations"]
    else:
        points += life["broken_citation"] * any(citation["status"] == "broken" for citation in citations)
        points -= life["decay"] * (max(0, idle_days - life["grace_days"]) // max(1, life["decay_days"]))
    return max(0, min(10, int(points)))
