"""What the store knows of each fact: in which sessions it was seen, its state, and its history."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from memorise.notes.graduation.facts import Fact
from memorise.notes.notebook import Notebook


class Record(NamedTuple):
    id: str
    sha256: str
    text: str
    file: str  # the note in which it last stood
    topic: str
    state: str  # "active", "rejected", "promoted" or "demoted"
    target: str | None  # the curated file to which it was promoted
    confirmed: str  # when it was last seen in the notes or found to be valid
    stale_sweeps: int
    sessions: int


class Sighting(NamedTuple):
    new_session: bool
    new: list[str]
    reactivated: list[str]


class Ledger:
    """Its methods write inside the caller's transaction."""

    def __init__(self, book: Notebook) -> None:
        self.db: sqlite3.Connection = book.db
        self.now = book.timestamp

    def records(self) -> dict[str, Record]:
        rows = self.db.execute("SELECT * FROM facts ORDER BY rowid")
        return {row["id"]: Record(*row) for row in rows}

    def identify(self, facts: Iterable[Fact]) -> list[tuple[Record, Fact]]:
        """Each fact with its record, or with a blank one.

        The same words under two headings are two facts, but one that has merely moved keeps its record.
        """
        facts, records = list(facts), self.records()
        known = {(record.sha256, record.topic): record for record in records.values()}
        standing = {(fact.sha256, fact.topic) for fact in facts}
        moved: dict[str, list[Record]] = defaultdict(list)
        for place, record in known.items():
            if place not in standing and record.state != "promoted":
                moved[record.sha256].append(record)
        for fact in facts:
            place = (fact.sha256, fact.topic)
            if place not in known:
                known[place] = moved[fact.sha256].pop() if moved[fact.sha256] else self._blank(fact, records)
        return [(known[fact.sha256, fact.topic], fact) for fact in facts]

    def sight(self, facts: Iterable[Fact], session: str) -> Sighting:
        """Record that these facts stood in the notes during a session."""
        added = self.db.execute(
            "INSERT OR IGNORE INTO sessions VALUES (NULL, ?, ?)", (session, self.now)
        ).rowcount
        (number,) = self.db.execute("SELECT id FROM sessions WHERE name = ?", (session,)).fetchone()
        sighting = Sighting(bool(added), [], [])
        for record, fact in self.identify(facts):
            if self.enter(record, fact):
                sighting.new.append(record.id)
            if self.db.execute("INSERT OR IGNORE INTO sightings VALUES (?, ?)", (number, record.id)).rowcount:
                self.confirm(record.id)
                if record.state == "demoted":
                    self.move(record, "active", "reactivated", f"it stands in {fact.note.name} again")
                    sighting.reactivated.append(record.id)
        return sighting

    def enter(self, record: Record, fact: Fact) -> bool:
        """Store where and how a fact stands now. True if it is new."""
        insert = "INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        if not record.sessions and self.db.execute(insert, record).rowcount:
            self.note(record.id, "seen", f"in {fact.note.name}")
            return True
        if record.state != "promoted" and not _stands_as_recorded(fact, record):
            self.place(record.id, fact)
        return False

    def place(self, fact_id: str, fact: Fact) -> None:
        values = (fact.text, fact.note.name, fact.topic, fact_id)
        self.db.execute("UPDATE facts SET text = ?, file = ?, topic = ? WHERE id = ?", values)

    def confirm(self, fact_id: str) -> None:
        self.db.execute("UPDATE facts SET confirmed = max(confirmed, ?) WHERE id = ?", (self.now, fact_id))

    def move(self, record: Record, state: str, event: str, detail: str, change: int | None = None) -> None:
        values = (state, record.target, record.id)
        self.db.execute("UPDATE facts SET state = ?, target = ?, stale_sweeps = 0 WHERE id = ?", values)
        self.note(record.id, event, detail, change, record.state)

    def note(
        self, fact_id: str, event: str, detail: str, change: int | None = None, previous: str | None = None
    ) -> None:
        values = (fact_id, self.now, event, detail, change, previous)
        self.db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", values)

    def latest(self, fact_id: str, event: str) -> sqlite3.Row | None:
        query = "SELECT rowid, * FROM events WHERE fact = ? AND event = ? ORDER BY rowid DESC"
        row: sqlite3.Row | None = self.db.execute(query, (fact_id, event)).fetchone()
        return row

    def inherit(self, heir: str, earlier: str) -> None:
        """A reworded fact keeps the sessions in which its earlier wording was seen."""
        copy = "INSERT OR IGNORE INTO sightings SELECT session, ? FROM sightings WHERE fact = ?"
        if self.db.execute(copy, (heir, earlier)).rowcount:
            self.note(heir, "reworded", f"from {earlier}")

    def take_back(self, change: int) -> None:
        """Put the facts that a change moved back in their states."""
        records = self.records()
        moved = self.db.execute("SELECT * FROM events WHERE change = ? AND previous NOT NULL", (change,))
        for row in moved.fetchall():
            self.move(records[row["fact"]], row["previous"], "undone", f"change {change}")

    def _blank(self, fact: Fact, records: dict[str, Record]) -> Record:
        name = hashlib.sha256(f"{fact.sha256} {fact.topic}".encode()).hexdigest()[:10]
        while name in records:  # the id is taken by a fact that has since moved to another heading
            name = hashlib.sha256(name.encode()).hexdigest()[:10]
        return Record(
            name, fact.sha256, fact.text, fact.note.name, fact.topic, "active", None, self.now, 0, 0
        )


def _stands_as_recorded(fact: Fact, record: Record) -> bool:
    return (record.text, record.file, record.topic) == (fact.text, fact.note.name, fact.topic)
