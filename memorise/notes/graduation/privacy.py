"""What must stay out of the files that a team shares: the personal, and what its writer marked as private."""

import re
from functools import lru_cache

from memorise.notes.entries.parsing import TOPIC_BREAK, Note
from memorise.notes.entries.wording import CODE_SPAN, unadorned
from memorise.notes.graduation.facts import Fact
from memorise.notes.matching.word_lists import any_of
from stages.common.rulebook import Rules

_HIDDEN = re.compile(r"(?<!\d)%%.*?(?:%%|\Z)|<private\b.*?(?:</private>|\Z)", re.DOTALL | re.IGNORECASE)


class Privacy:
    def __init__(self, rules: Rules) -> None:
        self._types = rules["notes_facts"]["personal_types"]
        self._patterns = {name: any_of(each) for name, each in rules["notes_facts"]["privacy"].items()}

    def is_marked(self, note: Note, start: int, end: int, topic: str) -> bool:
        """Whether the lines [start, end) of a note are marked as private, themselves or from above."""
        front = (f"{key}: {value}" for key, value in note.fields.items())
        texts = (*map(unadorned, note.lines[start:end]), *topic.split(TOPIC_BREAK))
        return (
            any(map(self._patterns["front_matter"].match, front))
            or any(map(self._patterns["marks"].search, texts))
            or bool(_HIDDEN.search(topic))
            or not _hidden_lines(note).isdisjoint(range(start, end))
        )

    def is_personal(self, fact: Fact) -> bool:
        named = not fact.note.type and re.match(
            r"user(?:\.md|[-_](?:pref|profile|role))", fact.note.name, re.I
        )
        return bool(
            fact.note.type in self._types
            or named
            or any(map(self._patterns["personal_headings"].fullmatch, fact.topic.split(TOPIC_BREAK)))
            or self._patterns["personal"].search(unadorned(fact.entries[0].body))
        )

    def is_preference(self, fact: Fact) -> bool:
        """Whether a personal fact says how to work with somebody, and nothing of their life."""
        text = unadorned(fact.text)
        return bool(self._patterns["preferences"].search(text)) and not self._patterns["intimate"].search(
            text
        )


@lru_cache(maxsize=64)
def _hidden_lines(note: Note) -> frozenset[int]:
    """A span may cover several entries, and one that is never closed runs to the end of the note."""
    code = {at for e in note.entries if e.text.lstrip().startswith("```") for at in range(e.start, e.end)}
    text = "\n".join("" if at in code else CODE_SPAN.sub(" ", line) for at, line in enumerate(note.lines))
    lines: set[int] = set()
    for span in _HIDDEN.finditer(text):
        first = text.count("\n", 0, span.start())
        lines.update(range(first, first + span[0].count("\n") + 1))
    return frozenset(lines)
