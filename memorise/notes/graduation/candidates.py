"""Which stable facts may be promoted, where to, and why the others are held."""

import os
import re
from collections import Counter
from typing import NamedTuple

from memorise.notes.entries.parsing import TOPIC_BREAK, Note, without_code_blocks
from memorise.notes.entries.wording import CODE_SPAN, entry_key
from memorise.notes.graduation.corrections import Correction, corrections_of
from memorise.notes.graduation.curated import AGENTS, LOCAL, add, imports, subsection
from memorise.notes.graduation.facts import POINTER, Fact, facts_of
from memorise.notes.graduation.markers import Marked, marker
from memorise.notes.graduation.privacy import Privacy
from memorise.notes.graduation.secrets import secret_in
from memorise.notes.graduation.standing import Standing, Survey
from memorise.notes.graduation.tiers import Tier
from memorise.notes.matching.guards import Statement, one_word_apart
from memorise.notes.matching.likeness import Match, Matcher, Neighbours
from memorise.notes.notebook import INDEX_NOTE
from stages.common.text.words import words

OVERRULABLE = ("ready", "duplicate", "conflict", "episodic", "stale", "minor", "full", "rejected")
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
    value: float
    status: str  # "ready", or why it is held
    reason: str = ""
    twin: Twin | None = None
    match: Match | None = None
    corrects: Correction | None = None  # the curated lines whose place it takes

    @property
    def id(self) -> str:
        return self.standing.record.id

    @property
    def fact(self) -> Fact:
        return self.standing.facts[0]


class Judge:
    def __init__(self, survey: Survey, matcher: Matcher) -> None:
        self._survey, self._matcher, self._settings = survey, matcher, survey.book.settings
        self._sorter, self._privacy = survey.sorter, Privacy(survey.book.rules)
        self.corrections = corrections_of(survey)
        self._successors = {correction.successor: correction for correction in self.corrections}
        self._used = sum(len(s.record.text.encode()) for s in survey.standings if s.found)  # of the room
        self._crowded = False
        self._twins: list[Twin] = []
        self._exact: dict[str, list[Twin]] = {}
        self._neighbours = Neighbours()
        self._added: Counter[Note] = Counter()  # bytes
        self._runs: set[tuple[str, ...]] = set()
        for note in survey.curated.everything():
            self._read(note)

    def candidates(self) -> list[Candidate]:
        """The stable facts and the corrections, in the notes' order. The most valuable get the room."""
        placed = (self._placed(standing) for standing in self._survey.standings if standing.facts)
        wanted = [candidate for candidate in placed if candidate.standing.stable or candidate.corrects]
        life = self._settings["life"]
        asking = (c for c in wanted if c.tier != "episodic" and c.value >= life["least_value"])
        demand = self._used + sum(len(candidate.fact.text.encode()) for candidate in asking)
        self._crowded = demand > life["room_bytes"] * life["plain_share"]
        judged = {c.id: self._judge(c) for c in sorted(wanted, key=lambda c: (not c.corrects, -c.value))}
        return [judged[candidate.id] for candidate in wanted]

    def _read(self, note: Note) -> None:
        """Its facts, and also their single entries, since one line of the notes may repeat one of those."""
        outdated = {at for c in self.corrections if c.file == note.name for at in range(*c.found[:2])}
        for fact in facts_of([note], self._settings["continuations"]):
            parts = [entry for entry in fact.entries if entry.kind != "code"] if fact.entries[1:] else []
            for text, start in [(fact.text, fact.start), *((entry.text, entry.start) for entry in parts)]:
                if start not in outdated:
                    self._remember(
                        Twin(note.name, start + 1, fact.topic, self._matcher.statement(text), True)
                    )

    def _remember(self, twin: Twin) -> None:
        self._neighbours.add(len(self._twins), twin.statement.keywords)
        self._exact.setdefault(twin.statement.normal, []).append(twin)
        self._twins.append(twin)

    def _placed(self, standing: Standing) -> Candidate:
        fact, curated = standing.facts[0], self._survey.curated
        tier, personal = self._sorter.tier(fact), self._privacy.is_personal(fact)
        target = LOCAL if personal else curated.claude if self._sorter.is_for_claude(fact) else AGENTS
        corrects = self._successors.get(entry_key(fact.entries[0].text)) if self._successors else None
        if corrects and personal and corrects.file != LOCAL:
            corrects = None
        target = corrects.file if corrects else target
        path = self._path(fact, tier, curated.note(target))
        value = self._survey.appraiser.value(fact, standing.points)
        return Candidate(standing, tier, target, path, value, "ready", corrects=corrects)

    def _judge(self, candidate: Candidate) -> Candidate:
        fact = candidate.fact
        if held := self._why_never(candidate) or self._why_unfit(candidate):
            return candidate._replace(status=held[0], reason=held[1])
        statement = self._matcher.statement(fact.text)
        found = self._closest(statement, fact)
        if found and (found[1].layer == "exact" or not candidate.corrects):
            twin, match = found
            place = f"{twin.file}:{twin.line}"
            reason = f"it differs from {place} in {_DIFFERENCES[match.conflict]}" if match.conflict else ""
            status = "conflict" if match.conflict else "duplicate"
            return Candidate(*candidate[:5], status, reason or f"{place} says so already", twin, match)
        if not candidate.corrects and (held := self._take_room(candidate)):
            return candidate._replace(status=held[0], reason=held[1])
        self._remember(Twin(fact.note.name, fact.start + 1, fact.topic, statement, False))
        return candidate

    def _take_room(self, candidate: Candidate) -> tuple[str, str] | None:
        """Count it in, or say why not. Plain facts leave part of the room to the rules that come later."""
        life, fact = self._settings["life"], candidate.fact
        if candidate.value < life["least_value_if_crowded" if self._crowded else "least_value"]:
            return "minor", "it is a passing detail, or says little on its own"
        plain, size = candidate.value < life["high_value"], len(fact.text.encode())
        room = int(life["room_bytes"] * (life["plain_share"] if plain else 1))
        if self._used + size > room:
            return "full", f"facts of its worth get {room} bytes, and others have them"
        note, run = self._survey.curated.note(candidate.target), (*candidate.path, fact.note.name)
        opening = 0 if run in self._runs else len("\n\n#### ".join(run[1:]).encode()) + _MARKER_BYTES
        growth = size + _ID_BYTES + opening
        if len(note.data) + self._added[note] + growth > life["max_curated_bytes"]:
            return "full", f"{candidate.target} would grow past {life['max_curated_bytes']} bytes"
        self._used += size
        self._added[note] += growth
        self._runs.add(run)
        return None

    def _why_never(self, candidate: Candidate) -> tuple[str, str] | None:
        """The holds that no approval overrules."""
        fact = candidate.fact
        if secret := secret_in(f"{fact.topic}\n{fact.text}", self._survey.book.rules):
            return "secret", f"it seems to hold {secret}"
        if any(self._privacy.is_marked(f.note, f.start, f.end, f.topic) for f in candidate.standing.facts):
            return "private", "it is marked as private"
        if candidate.target == LOCAL and not (candidate.corrects or self._privacy.is_preference(fact)):
            return "personal", "it is about a person, not the project"
        if candidate.target == LOCAL and not self._survey.curated.has_private_file:
            return "personal", f"it may go to {LOCAL} once git ignores that file"
        reason = self._why_bound(candidate.standing)
        return ("bound", reason) if reason else None

    def _why_unfit(self, candidate: Candidate) -> tuple[str, str] | None:
        standing = candidate.standing
        if standing.record.state == "rejected":
            return "rejected", "it was rejected before"
        if candidate.tier == "episodic" and not candidate.corrects:
            return "episodic", "it tells what happened, is under way or is planned"
        if self._sorter.is_bare_link(candidate.fact):
            return "minor", "it is only a link"
        if standing.moves:
            return "stale", f"{', '.join(standing.moves)}; correct the path"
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
        if fact.entries[0].plain and "\n" not in fact.text and not fact.text[0].isspace():
            return None  # one line of prose reads the same anywhere, and parsing it is slow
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
        titles = (
            fact.topic.split(TOPIC_BREAK, _DEEPEST - 1)
            if fact.topic and not _opens_with_its_title(fact)
            else []
        )
        return (sections["procedural" if procedural else "semantic"], *titles)


def _opens_with_its_title(fact: Fact) -> bool:
    """A topic file of one entry may be named by its first words, which would make a poor heading."""
    title, note = words(fact.topic), fact.note
    alone = note.name != INDEX_NOTE and len(note.entries) == 1 and not note.headings
    return alone and words(fact.text)[: len(title)] == title
