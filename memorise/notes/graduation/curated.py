"""AGENTS.md and CLAUDE.md: which of them is loaded, and adding text under their headings."""

import os
import posixpath
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from memorise.notes.entries.editing import Editor
from memorise.notes.entries.parsing import BULLET, Heading, Note, indent_of, without_code_blocks
from memorise.notes.entries.wording import CODE_SPAN
from memorise.notes.graduation import git
from memorise.notes.graduation.citations import Project
from memorise.notes.journal.changes import Step
from memorise.notes.notebook import Notebook
from stages.common.errors import MemoriseError

AGENTS, CLAUDE, LOCAL = "AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"
_NESTED_CLAUDE = ".claude/CLAUDE.md"
_HOPS = 4  # Claude Code follows imports no further
_IMPORT = re.compile(r"(?<!\S)@([\w~./-]*\w)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Curated:
    """The project's curated files, with the edits made so far. Two names for one file share its content."""

    def __init__(self, project: Project, book: Notebook) -> None:
        self._project, self._book = project, book
        self._before: dict[str, tuple[str, bytes | None]] = {}  # real path -> its name, and what it held
        self._notes: dict[str, Note] = {}
        nested = not self._exists(CLAUDE) and self._exists(_NESTED_CLAUDE)
        self.claude = _NESTED_CLAUDE if nested else CLAUDE

    def note(self, name: str) -> Note:
        """Empty, if there is no such file in the project."""
        path = self._project.resolve(name)
        if path is None:
            return Note(name, b"", writable=False)
        if path not in self._notes:
            data = self._book.read(path) if os.path.isfile(path) else None
            self._before[path] = name, data
            self._notes[path] = Note(name, data or b"")
        return self._notes[path]

    def change(self, name: str, data: bytes) -> None:
        path, note = self._project.resolve(name), self.note(name)
        read_only = path and os.path.exists(path) and not os.stat(path).st_mode & 0o200
        if path is None or read_only or not note.writable or not path.lower().endswith(".md"):
            raise unwritable(os.path.join(self._project.root, name))
        self._notes[path] = Note(name, data)

    def steps(self) -> list[Step]:
        return [
            Step(self._book.name_of(os.path.join(self._project.root, self._notes[path].name)), data, after)
            for path, (_, data) in self._before.items()
            if (after := self._notes[path].data) != (data or b"")
        ]

    def loaded(self) -> list[Note]:
        """What Claude Code reads at the start of a session, on any clone."""
        notes: list[Note] = []
        names = [CLAUDE, _NESTED_CLAUDE]
        for _ in range(_HOPS + 1):
            fresh = {note: name for name in names if (note := self.note(name)) not in notes}
            notes += fresh
            names = [
                posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
                for note, name in fresh.items()
                for path in imports("\n".join(note.lines))
            ]
        return notes

    def everything(self) -> list[Note]:
        """Every curated file, for checking whether a fact is in one already."""
        folder = self._project.resolve(".claude/rules")
        rules = sorted(os.listdir(folder)) if folder and os.path.isdir(folder) else []
        others = [
            AGENTS,
            LOCAL,
            *(f".claude/rules/{name}" for name in rules if name.endswith(".md")),
        ]
        return list(dict.fromkeys([*self.loaded(), *map(self.note, others)]))

    def ensure_loaded(self) -> None:
        """Have CLAUDE.md import AGENTS.md, unless it does so, or is that very file."""
        if self.note(AGENTS) not in self.loaded():
            note = self.note(self.claude)
            line = "@" + posixpath.relpath(AGENTS, posixpath.dirname(self.claude) or ".")
            editor = Editor(note)
            editor.insert(note.body_start, [line, ""] if note.lines[note.body_start :] else [line])
            self.change(self.claude, editor.result())

    @cached_property
    def has_private_file(self) -> bool:
        """Whether what is written to CLAUDE.local.md stays on this machine."""
        root = self._project.root
        return not (os.path.islink(os.path.join(root, LOCAL)) or git.would_share(root, LOCAL))

    def _exists(self, name: str) -> bool:
        return os.path.lexists(self._project.resolve(name) or "")


def unwritable(path: str) -> MemoriseError:
    return MemoriseError(
        f"{path} is read-only, in UTF-16, or a link to somewhere else, so nothing was changed. "
        "Make it a writable UTF-8 file."
    )


def imports(text: str) -> list[str]:
    """The paths that Claude Code would import, were this text in a file that it loads."""
    return _IMPORT.findall(CODE_SPAN.sub(" ", _COMMENT.sub(" ", without_code_blocks(text))))


def _is_item(lines: list[str]) -> bool:
    """Whether the lines are a single bullet, with its children."""
    bullet = BULLET.match(lines[0])
    children = all(indent_of(line) > 1 or not line.strip() for line in lines[1:])
    return bool(bullet and not bullet[2][0].isdigit() and children)


def add(note: Note, path: Sequence[str], texts: Sequence[str], marker: str = "") -> bytes:
    """Add texts, and a marker after them, under a path of headings, which are made where they are missing."""
    parent: Heading | None = None
    missing = list(path)
    while missing and (heading := subsection(note, parent, missing[0])):
        parent = heading
        del missing[0]
    at = section_end(note, parent, whole=bool(missing))
    level = parent.level if parent else 1
    lines = [
        line
        for depth, title in enumerate(missing, level + 1)
        for line in ("", f"{'#' * min(depth, 6)} {title}")
    ]
    in_list = not missing and any(entry.end == at and entry.kind == "bullet" for entry in note.entries)
    for block in (text.split("\n") for text in texts):
        lines += block if in_list and _is_item(block) else ["", *block]
        in_list = _is_item(block)
    lines += [marker] if marker else []
    editor = Editor(note)
    crowded = at < len(note.lines) and note.lines[at].strip()
    editor.insert(at, lines[0 if at else 1 :] + ([""] if crowded else []))
    return editor.result()


def section_end(note: Note, heading: Heading | None, *, whole: bool) -> int:
    """The line after the last text under a heading: with `whole`, after its subsections too."""
    first = bisect_right(note.headings, heading) if heading else 0
    later = (note.headings[at] for at in range(first, len(note.headings)))
    level = 6 if not whole else heading.level if heading else 0
    end = next((other.start for other in later if other.level <= level), len(note.lines))
    while end > (heading.end if heading else 0) and note.lines[end - 1].strip() in ("", "---"):
        end -= 1
    return max(end, note.body_start)


def subsection(note: Note, parent: Heading | None, title: str) -> Heading | None:
    """The heading right under `parent`, or under the file's title. A deeper one is about something else."""
    level = 6
    for at in range(bisect_right(note.headings, parent) if parent else 0, len(note.headings)):
        heading = note.headings[at]
        if parent and heading.level <= parent.level:
            break
        if heading.level <= level and heading.title.casefold() == title.casefold():
            return heading
        level = 6 if heading.level == 1 else min(level, heading.level)
    return None
