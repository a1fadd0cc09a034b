"""Which stable facts may be promoted, where to, and why the others are held."""

import os
import re
from collections import Counter
from typing import NamedTuple

from memorise.notes.entries.parsing import TOPIC_BREAK, Note, without_code_blocks
from memorise.notes.entries.wording import CODE_SPAN
from memorise.notes.graduation.curated import AGENTS, add, imports, subsection
from memorise.notes.graduation.facts import POINTER, Fact, facts_of
from memorise.notes.graduation.markers import Marked, marker
from memorise.notes.graduation.secrets import secret_in
from memorise.notes.graduation.standing import Standing, Survey
from memorise.notes.graduation.tiers import Sorter, Tier
from memorise.notes.matching.guards import Statement, one_word_apart
from memorise.notes.matching.likeness import Match, Matcher, Neighbours

OVERRULABLE = ("ready", "duplicate", "conflict", "episodic", "stale", "full", "rejected")
_COMPARED = 24  # how many texts of the curated files each candidate is compared with
_ID_BYTES, _MARKER_BYTES = 14, 48  # what is written beside each fact, and beside each run of them
_DEEPEST = 4  # levels of headings that fit under a tier's own heading, which is level 2
_RELATIVE_LINK = re.compile(r"\]\((?![\w+]+:|/)([^()#\s]+)")
_DIFFERENCES = {
    "number": "a number",
    "name": "a name",
    "negation": "a negation",
    "opposite": "a word and its opposite",
    "order": "the order of two things",
    "word": "one word",
    "detail": "a number, name or path that only it has",
}


class Twin(NamedTuple):
    """A text that duplicates or contradicts a candidate."""

    file: str
    line: int
    topic: str
    statement: Statement
    curated: bool


class Candidate(NamedTuple):
    standing: Standing
    tier: Tier
    target: str
    path: tuple[str, ...]  # the headings that it would go under
    status: str  # "ready", or why it is held
    reason: str = ""
    twin: Twin | None = None
    match: Match | None = None

    @property
    def id(self) -> str:
        return self.standing.record.id

    @property
    def fact(self) -> Fact:
        return self.standing.facts[0]


class Judge:
    def __init__(self, survey: Survey, matcher: Matcher) -> None:
        self._survey, self._matcher, self._settings = survey, matcher, survey.book.settings
        self._sorter = Sorter(survey.book.rules, survey.facts)
        self._twins: list[Twin] = []
        self._exact: dict[str, list[Twin]] = {}
        self._neighbours = Neighbours()
        self._added: Counter[Note] = Counter()  # bytes
        self._runs: set[tuple[str, ...]] = set()
        for note in survey.curated.everything():
            self._read(note)

    def candidates(self) -> list[Candidate]:
        """Each stable fact that stands in the notes."""
        return [
            self._judge(standing) for standing in self._survey.standings if standing.facts and standing.stable
        ]

    def _read(self, note: Note) -> None:
        """Its facts, and also their single entries, since one line of the notes may repeat one of those."""
        for fact in facts_of([note], self._settings["continuations"]):
            parts = [entry for entry in fact.entries if entry.kind != "code"] if fact.entries[1:] else []
            for text, start in [(fact.text, fact.start), *((entry.text, entry.start) for entry in parts)]:
                self._remember(Twin(note.name, start + 1, fact.topic, self._matcher.statement(text), True))

    def _remember(self, twin: Twin) -> None:
        self._neighbours.add(len(self._twins), twin.statement.keywords)
        self._exact.setdefault(twin.statement.normal, []).append(twin)
        self._twins.append(twin)

    def _judge(self, standing: Standing) -> Candidate:
        fact, curated = standing.facts[0], self._survey.curated
        tier = self._sorter.tier(fact)
        target = curated.claude if self._sorter.is_for_claude(fact) else AGENTS
        candidate = Candidate(standing, tier, target, self._path(fact, tier, curated.note(target)), "ready")
        if held := self._obstacle(standing, tier):
            return candidate._replace(status=held[0], reason=held[1])
        statement = self._matcher.statement(fact.text)
        if found := self._closest(statement, fact):
            twin, match = found
            place = f"{twin.file}:{twin.line}"
            reason = f"it differs from {place} in {_DIFFERENCES[match.conflict]}" if match.conflict else ""
            status = "conflict" if match.conflict else "duplicate"
            return Candidate(*candidate[:4], status, reason or f"{place} says so already", twin, match)
        note, limit = curated.note(target), self._settings["life"]["max_curated_bytes"]
        run = (*candidate.path, fact.note.name)
        self._added[note] += len(fact.text.encode()) + _ID_BYTES
        if run not in self._runs:
            self._added[note] += len("\n\n#### ".join(run[1:]).encode()) + _MARKER_BYTES
            self._runs.add(run)
        if len(note.data) + self._added[note] > limit:
            return candidate._replace(status="full", reason=f"{target} would grow past {limit} bytes")
        self._remember(Twin(fact.note.name, fact.start + 1, fact.topic, statement, False))
        return candidate

    def _obstacle(self, standing: Standing, tier: Tier) -> tuple[str, str] | None:
        fact = standing.facts[0]
        if secret := secret_in(f"{fact.topic}\n{fact.text}", self._survey.book.rules):
            return "secret", f"it seems to hold {secret}"
        if reason := self._why_bound(standing):
            return "bound", reason
        if standing.record.state == "rejected":
            return "rejected", "it was rejected before"
        if tier == "episodic":
            return "episodic", "it tells what happened, or is under way"
        return ("stale", standing.why_stale) if standing.stale else None

    def _why_bound(self, standing: Standing) -> str | None:
        """Why a fact cannot leave its note, or would not mean the same elsewhere."""
        fact = standing.facts[0]
        if not all(other.note.writable for other in standing.facts):
            return f"{fact.note.name} is read-only, in UTF-16, or a link out of the folder"
        if not fact.note.garbled.isdisjoint(range(fact.start, fact.end)):
            return "it is not valid UTF-8"
        named = imports(f"{fact.topic}\n{fact.text}")
        if paths := [path for path in named if not path.isalnum() or self._survey.project.has(path)]:
            return f"@{paths[0]} would be read as an import; put it in backticks"
        if self._sorter.is_about_the_notes(fact):
            return "it is about the notes themselves"
        if any(link[1] in self._survey.notes for link in POINTER.finditer(fact.text)):
            return "it links to another note"
        if link := self._link_from_its_note(fact):
            return f"its link to {link} would lead elsewhere; give the path from the project's root"
        alone = add(Note("", b""), ["Trial"], [fact.text], marker("", [standing.record.id]))
        if not Marked(Note("", alone)).holds(standing.record.id, fact.text):
            return "its Markdown would read differently elsewhere, as with a code block that is never closed"
        return None

    def _link_from_its_note(self, fact: Fact) -> str | None:
        folder = os.path.join(self._survey.book.path, os.path.dirname(fact.note.name))
        for link in _RELATIVE_LINK.findall(CODE_SPAN.sub(" ", without_code_blocks(fact.text))):
            if link.startswith("../"):
                return str(link)
            if os.path.lexists(os.path.join(folder, link)) and not self._survey.project.has(link):
                return str(link)
        return None

    def _closest(self, statement: Statement, fact: Fact) -> tuple[Twin, Match] | None:
        """A duplicate if there is one, or else the closest conflict."""
        few = len(self._twins) <= _COMPARED or self._matcher.embedder
        near = (
            self._twins
            if few
            else [self._twins[n] for n in self._neighbours.near(statement.keywords, _COMPARED)]
        )
        twins = [*self._exact.get(statement.normal, ()), *near]
        found = [(twin, match) for twin in twins if (match := self._match(statement, fact, twin))]
        return max(found, key=lambda pair: (not pair[1].conflict, pair[1].score), default=None)

    def _match(self, statement: Statement, fact: Fact, twin: Twin) -> Match | None:
        ours, theirs = (title.rpartition(TOPIC_BREAK)[2].casefold() for title in (fact.topic, twin.topic))
        apart = ours and ours != theirs
        if (
            not twin.curated
            and apart
            and (twin.file == fact.note.name or statement.normal != twin.statement.normal)
        ):
            return None  # their author kept them apart
        match = self._matcher.compare(statement, twin.statement)
        if not match or (apart and len(statement.keywords) < self._settings["life"]["least_keywords"]):
            return None
        if not match.conflict and statement.details.missing_from(twin.statement.details):
            match = match._replace(conflict="detail")
        elif not match.conflict and match.layer != "meaning" and one_word_apart(statement, twin.statement):
            match = match._replace(conflict="word")
        if twin.curated or match.layer == "exact":
            return match
        # Neighbours in a list look alike. They clash only if nothing but a number or a "not" parts them.
        parting = statement.keywords ^ twin.statement.keywords
        clash = match.conflict in ("number", "negation") and all(word.isdigit() for word in parting)
        return match if clash else None

    def _path(self, fact: Fact, tier: Tier, note: Note) -> tuple[str, ...]:
        """The headings to put a fact under: its own if the file has them and they suit, else its tier's."""
        procedural = tier == "procedural"
        own = subsection(note, None, fact.topic)
        if own and own.level > 1 and self._sorter.is_procedural_heading(fact.topic) == procedural:
            return (fact.topic,)
        sections = self._survey.book.rules["notes_facts"]["sections"]
        titles = fact.topic.split(TOPIC_BREAK, _DEEPEST - 1) if fact.topic else []
        return (sections["procedural" if procedural else "semantic"], *titles)
