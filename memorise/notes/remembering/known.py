"""What the notes and the curated files say now, which a new fact may repeat, contradict or replace."""

import re
from typing import NamedTuple

from memorise.notes.entries.parsing import SUPERSEDED, TOPIC_BREAK, Note, is_label
from memorise.notes.entries.wording import entry_key
from memorise.notes.graduation.facts import POINTER, is_pointer, opening_label
from memorise.notes.graduation.ledger import Record
from memorise.notes.graduation.standing import Survey
from memorise.notes.journal.superseded import successors
from memorise.notes.matching.guards import ARTICLES, Statement, difference, one_word_apart
from memorise.notes.matching.likeness import Matcher
from memorise.notes.notebook import DEMOTED
from stages.common.errors import UsageError

_SUBJECT = re.compile(r"(.{1,40}?)(?: is | are | = |: ).{1,40}$")
_ID = re.compile(r"[0-9a-f]{6,64}")


class Said(NamedTuple):
    """An entry, or a fact of several entries, on the lines [start, end)."""

    note: Note
    start: int
    end: int
    topic: str
    curated: bool
    record: Record | None = None

    @property
    def text(self) -> str:
        return "\n".join(self.note.lines[self.start : self.end])

    @property
    def id(self) -> str:
        return entry_key(self.text)


class Known:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._matcher = survey, Matcher(survey.book.rules, model=False)
        self._successors = successors(survey.book)
        curated = survey.curated.everything()
        paths = {survey.project.resolve(note.name) for note in curated}
        notes = (note for note in survey.book.notes() if survey.book.path_of(note.name) not in paths)
        self.notes = {note.name: survey.notes.get(note.name, note) for note in notes}
        self._facts: list[Said] = []
        for standing in survey.standings:
            record, found = standing.record, standing.found
            self._facts += [Said(f.note, f.start, f.end, f.topic, False, record) for f in standing.facts]
            if found and found.intact and record.target:
                self._facts.append(
                    Said(survey.curated.note(record.target), *found[:2], record.topic, True, record)
                )
        entries = [
            Said(note, entry.start, entry.end, TOPIC_BREAK.join(entry.titles), note in curated)
            for note in (*self.notes.values(), *curated)
            for entry in note.entries
            if not is_pointer(entry) and not SUPERSEDED.search(entry.text)
        ]
        places = {said[:3]: said for said in (*entries, *self._facts)}
        self._said = [s for s in places.values() if not (s.curated and s.id in self._successors)]

    def repeats(self, text: str) -> list[Said]:
        """Where the same words stand, articles aside. A looser match may be a change, and must be kept."""
        new = self._matcher.statement(text)
        return [said for said, old in self._statements() if _bare(old) == _bare(new)]

    def conflicts(self, text: str) -> list[Said]:
        """What is alike, but differs in a number, a name, a "not" or one word; the likest first."""
        new, share = self._matcher.statement(text), self._survey.book.settings["remember"]["shared"]
        found: dict[str, tuple[float, Said]] = {}
        for said, old in self._statements():
            shared, sizes = len(new.keywords & old.keywords), sorted([len(new.keywords), len(old.keywords)])
            close = shared >= max(2, share * sizes[0], share * share * sizes[1])
            close = close or bool(_subject(new) and _subject(new) == _subject(old))
            if shared and (one_word_apart(new, old) or (close and difference(new, old))):
                found[said.id] = shared / sizes[1], said
        return [said for _, said in sorted(found.values(), key=lambda pair: -pair[0])]

    def named(self, given: str) -> list[Said]:
        """Every place of what an id names."""
        wanted = given.strip().lower()
        if not _ID.fullmatch(wanted):
            raise UsageError(f"{given!r} is no id. `memorise notes search` gives each entry's id.")
        found = [said for said in self._said if said.record and said.record.id.startswith(wanted)]
        if not found:
            facts = {(said.note, said.start): said for said in self._facts}
            entries = (said for said in self._said if said.id.startswith(wanted[:16]))
            whole = (self._with_reasons(said, facts.get((said.note, said.start))) for said in entries)
            found = list(dict.fromkeys(whole)) or self._indexed(wanted)
        if not found:
            now = next((new for old, new in self._successors.items() if old.startswith(wanted)), None)
            remedy = (
                f"It is superseded by {now}: name that." if now else "`memorise notes search` gives the ids."
            )
            raise UsageError(
                f"No entry that still stands has the id {given}, so nothing was changed. {remedy}"
            )
        for said in (said for said in found if is_label(said.text)):
            listed = (
                entry for entry in said.note.entries if said.text in entry.lead and entry.start >= said.end
            )
            ids = "; ".join(f"{entry_key(entry.text)} on line {entry.line}" for entry in listed)
            if ids:
                raise UsageError(
                    f"{given} is a label, so nothing was changed. Name an entry under it: {ids}."
                )
        records = {said.record.id: said for said in found if said.record}
        if len({(said.note, said.topic) for said in records.values()}) > len(
            {s.note for s in records.values()}
        ):
            choices = "; ".join(f"{id} under {said.topic or 'no heading'}" for id, said in records.items())
            raise UsageError(f"{given} names several facts, so nothing was changed. Name one: {choices}.")
        return found

    def _with_reasons(self, said: Said, fact: Said | None) -> Said:
        """An entry with its "Why:" and the like, which would be wrong without it. Other neighbours stay."""
        if fact is None:
            return said
        labels, end = self._survey.book.settings["continuations"], said.end
        for entry in (entry for entry in said.note.entries if said.end <= entry.start < fact.end):
            if not (opening_label(entry) in labels or (end > said.end and entry.kind != "paragraph")):
                break
            end = entry.end
        return fact if fact.end == end else said._replace(end=end)

    def _indexed(self, wanted: str) -> list[Said]:
        """A line of the index stands for the fact in its topic file, if that has only one."""
        for entry in (entry for note in self.notes.values() for entry in note.entries):
            if (link := POINTER.match(entry.body)) and entry_key(entry.text).startswith(wanted):
                name = link[1] or f"{link[2]}.md"
                facts = [said for said in self._facts if said.note.name == name]
                if len(facts) != 1:
                    raise UsageError(
                        f"{wanted} is the index line of {name}. Name one of the entries in that note."
                    )
                return facts
        return []

    def _statements(self) -> list[tuple[Said, Statement]]:
        return [
            (said, self._matcher.statement(said.text)) for said in self._said if said.note.name != DEMOTED
        ]


def _subject(statement: Statement) -> list[str]:
    """What a short statement gives a value, as "database" in "The database is MySQL"."""
    opening = _SUBJECT.match(statement.normal)
    return [word for word in opening[1].split() if word not in ARTICLES] if opening else []


def _bare(statement: Statement) -> list[str]:
    return [word for word in statement.normal.removeprefix("- ").split() if word not in ARTICLES]
