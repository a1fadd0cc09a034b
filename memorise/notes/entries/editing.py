"""Changing some lines of a note, and leaving every other byte as it was."""

from collections import defaultdict
from collections.abc import Iterable

from memorise.notes.entries.parsing import BULLET, Heading, Note


class Editor:
    """Collects edits by the note's original line numbers, and then gives the new bytes."""

    def __init__(self, note: Note) -> None:
        self.note = note
        self.removed: set[int] = set()
        self._replaced: dict[int, str] = {}
        self._inserted: dict[int, list[str]] = defaultdict(list)

    def remove(self, start: int, end: int) -> None:
        """Remove the lines [start, end), and with them a blank line that would be left over."""
        self.removed.update(range(start, end))

    def remove_emptied(self, headings: Iterable[Heading]) -> None:
        """Remove those of these headings that have lost all the text under them, horizontal rules aside."""
        note, allowed = self.note, set(headings)
        ends = [len(note.lines)] * 7  # by level: where the section that is being read ends
        for heading in reversed(note.headings if self.removed else []):
            body = range(heading.end, ends[heading.level])
            lost = [at in self.removed for at in body if note.lines[at].strip() not in ("", "---")]
            if heading in allowed and lost and all(lost):
                self.remove(heading.start, body.stop)
            ends[heading.level :] = [heading.start] * (7 - heading.level)

    def replace(self, number: int, text: str) -> None:
        self._replaced[number] = text

    def insert(self, before: int, lines: Iterable[str]) -> None:
        self._inserted[before].extend(lines)

    def result(self) -> bytes:
        note = self.note
        if not (self.removed or self._replaced or self._inserted):
            return note.data
        removed = self.removed | self._spare_blanks()
        lines: list[bytes] = []
        for number, raw in enumerate([*note.raw, b""]):
            lines += [line.encode() + note.newline for line in self._inserted.get(number, ())]
            if number in self._replaced:
                lines.append(self._replaced[number].encode() + raw[len(raw.rstrip(b"\r\n")) :])
            elif raw and number not in removed:
                lines.append(raw)
        return note.bom + join_lines(lines, note.newline)

    def _spare_blanks(self) -> set[int]:
        """The blank lines that a removal would leave doubled, or at the start or end of the note."""
        lines, spare = self.note.lines, set()
        kept = -1  # the last line so far that stays
        for number in range(len(lines) + 1):
            if number in self.removed:
                continue
            after_blank = kept < 0 or not lines[kept].strip()
            filled = any(at in self._inserted for at in range(kept + 1, number + 1))
            if number - 1 in self.removed and after_blank and not filled:
                if number == len(lines):
                    spare.add(kept)
                elif not lines[number].strip():
                    spare.add(number)
                    continue
            kept = number
        return spare


def in_place_of(line: str, text: str) -> list[str]:
    """The lines of an entry, with the bullet or number of the `line` whose place it takes."""
    old, new = BULLET.match(line), BULLET.match(text)
    first, *rest = text.split("\n")
    if not (old and new):
        return [first, *rest]
    indent = " " * (old.end() - new.end())
    return [old[0] + first[new.end() :], *(indent + later if later else "" for later in rest)]


def join_lines(lines: list[bytes], newline: bytes) -> bytes:
    """Join lines that carry their own endings; one that had none, and is no longer last, gets one."""
    ended = [line if line.endswith((b"\n", b"\r")) else line + newline for line in lines[:-1]]
    return b"".join(ended + lines[-1:])
