"""Keeping MEMORY.md short enough to be loaded, and its counts true."""

import json
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple, TypedDict

from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import Heading, Note
from memorise.notes.entries.wording import unadorned
from memorise.notes.graduation.citations import Project
from memorise.notes.graduation.curated import section_end
from memorise.notes.graduation.facts import POINTER
from memorise.notes.journal.changes import Step
from memorise.notes.notebook import CURATED, DEMOTED, Notebook, loaded_size

_SUMMARY = 120  # characters of an index line's summary
_WHOLE = re.compile(
    r"\b(all|total|passing|pass|has|have|suite|currently)\b", re.IGNORECASE
)  # a total, not a part


class Section(NamedTuple):
    heading: Heading
    end: int
    file: str = ""  # the topic file to which it moves

    @property
    def size(self) -> int:
        return self.end - self.heading.start


class StaleCount(TypedDict):
    file: str
    line: int
    says: str
    actual: int | None  # None where it cannot be counted
    reason: str


def oversized(note: Note, book: Notebook) -> list[Section]:
    """The long sections, and then the largest others until the file is short enough. Lists of links stay."""
    limits = book.settings["index_note"]
    titled = [heading.level for heading in note.headings].count(1) == 1 and note.headings[0].level == 1
    headings = note.headings[1:] if titled else note.headings
    top = min((heading.level for heading in headings), default=0)
    sections = [Section(h, section_end(note, h, whole=True)) for h in headings if h.level == top]
    (lines, size), chosen = loaded_size(note), []
    taken = {name.lower() for name in (*os.listdir(book.path), *CURATED, DEMOTED)}
    for section in sorted(sections, key=lambda section: -section.size):
        body = [line for line in note.lines[section.heading.end : section.end] if line.strip()]
        too_long = lines > limits["nudge_lines"] or size > limits["loaded_bytes"]
        wanted = section.size > limits["section_lines"] or (
            too_long and section.size >= limits["least_section_lines"]
        )
        if wanted and 2 * sum(bool(POINTER.search(line)) for line in body) < len(body):
            chosen.append(section._replace(file=free_name(section.heading.title, taken)))
            lines -= section.size - 3
            size -= sum(map(len, note.raw[section.heading.end : section.end])) - _SUMMARY
    return sorted(chosen)


def moving_steps(note: Note, sections: Iterable[Section]) -> list[Step]:
    """Each section goes to its file byte for byte. Its heading stays, over a link."""
    editor, steps = Editor(note), []
    for heading, end, file in sections:
        inner = [h for h in note.headings if heading.start < h.start < end and h.level == heading.level + 1]
        title = re.sub(r"[\[\]]", "", heading.title)
        summary = _shortened(", ".join(h.title.partition(" (")[0] for h in inner))
        description = json.dumps(f"{title}: {summary}" if summary else title, ensure_ascii=False)
        front = [
            "---",
            f"name: {file.removesuffix('.md')}",
            f"description: {description}",
            "type: project",
            "---",
            "",
        ]
        opening = b"".join(line.encode() + note.newline for line in front)
        steps.append(Step(file, None, opening + b"".join(note.raw[heading.start : end])))
        editor.remove(heading.end, end)
        editor.insert(heading.end, ["", f"- [{title}]({file})" + (f" — {summary}" if summary else "")])
    return [*steps, Step(note.name, note.data, editor.result())]


def stale_counts(notes: Iterable[Note], project: Project, book: Notebook) -> list[StaleCount]:
    settings = book.rules["notes_facts"]
    stale: list[StaleCount] = []
    totals: dict[str, list[tuple[int, StaleCount]]] = defaultdict(list)
    for note, line, text, match in _counts(notes, [*settings["counted_files"], *settings["totals"]]):
        said, noun = int(match[1].replace(",", "")), match[3].lower()
        count = StaleCount(file=note.name, line=line, says=match[0], actual=None, reason="")
        if noun in settings["totals"]:
            if not match[2] and _WHOLE.search(text):
                totals[noun].append((said, count))
            continue
        folders = [path for path in project.folders_in(text) if path != "."]
        if len(folders) == 1 or (not folders and noun != "files"):
            patterns, under = settings["counted_files"][noun], "".join(f"{folder}/" for folder in folders)
            paths = (path for path in project.files() if path.startswith(under))
            actual = sum(any(fnmatchcase(posixpath.basename(path), p) for p in patterns) for path in paths)
            if actual < said or (actual > said and not match[2]):
                stale.append({**count, "actual": actual, "reason": f"{under or 'the project'} has {actual}"})
    for claims in totals.values():
        largest = max(said for said, _ in claims)
        rivals = {said for said, _ in claims if 2 * said > largest}  # a far smaller number counts only a part
        for said, count in claims:
            if said in rivals and (others := sorted(rivals - {said})):
                stale.append({**count, "reason": f"other notes say {', '.join(map(str, others))}"})
    return sorted(stale, key=lambda count: (count["file"], count["line"]))


def _counts(notes: Iterable[Note], nouns: list[str]) -> Iterator[tuple[Note, int, str, re.Match[str]]]:
    choices = "|".join(map(re.escape, sorted(nouns, key=len, reverse=True)))
    pattern = re.compile(
        rf"(?<![\w.,~-])(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(\+?) ({choices})\b", re.IGNORECASE
    )
    for note in notes:
        for number, line in enumerate(note.lines, 1):
            text = unadorned(line)
            for match in pattern.finditer(text):
                if not text.endswith(("ed ", "rote "), 0, match.start()):  # "updated 6 files" stays true
                    yield note, number, text, match


def free_name(title: str, taken: set[str], prefix: str = "") -> str:
    """An unused name for a topic file. It has no date, which would make it a daily note."""
    words = re.findall(
        r"[^\s!-/:-@\[-`{-~—–]+", re.sub(r"\(.*|\d{4}[-_./]?\d\d[-_./]?\d\d", "", title).lower()
    )
    stem = prefix + ("-".join(word for word in words[:6] if word.isprintable())[:60] or "topic")
    name = next(n for k in range(1, len(taken) + 2) if (n := f"{stem}{f'-{k}' * (k > 1)}.md") not in taken)
    taken.add(name)
    return name


def _shortened(text: str) -> str:
    return text if len(text) <= _SUMMARY else text[:_SUMMARY].rpartition(", ")[0] + ", …"
