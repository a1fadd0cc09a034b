"""A note's bytes, read as entries: top-level bullets with their children, paragraphs, code and tables.

Every entry knows its lines, so that a change can leave all other bytes alone.
"""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from stages.common.text.commonmark import FIELD, front_matter_end, lines_of, parse
from stages.common.text.dates import iso_date
from stages.common.text.decoding import decode_text

Kind = Literal["bullet", "step", "paragraph", "code", "table", "quote", "comment", "heading", "rule"]

TOPIC_BREAK = " › "  # between headings, where they are written as one text
BULLET = re.compile(r"([ \t]*)([-*+]|\d{1,9}[.)])(?:[ \t]+|$)")
# What compaction leaves on an entry that others were merged into, and in a day that it emptied.
ALSO = re.compile(
    r" \(also noted (\d{4}-\d\d-\d\d(?:(?:, | to )(?:\d{4}-\d\d-)?\d\d)*)(?:; (\d{1,9}) times in all)?\)"
)
FORWARDING = "_This day's entries were merged into "
SUPERSEDED = re.compile(r" \(superseded on \d{4}-\d\d-\d\d by ([0-9a-f]{16})\)")  # left by `remember`
_PLAIN_TAG = re.compile(r"^(\s*)<(?!!--|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
_LABEL = re.compile(r"(?:\*\*[^*]+\*\*|__[^_]+__)$")
_DAY_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)")


class Part(NamedTuple):
    """The lines [start, end) of an entry, a heading, a comment or a horizontal rule."""

    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading
    title: str = ""


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str


class Entry(NamedTuple):
    file: str
    start: int  # it stands on the lines [start, end), counted from 0
    end: int
    kind: Kind
    text: str  # as written, with "\n" between its lines
    headings: tuple[Heading, ...]  # outermost first
    lead: tuple[str, ...]  # the label and the paragraph that introduce it, such as "**Staging:**"
    plain: bool  # valid UTF-8 prose without code blocks or comments, so compaction may merge it

    @property
    def line(self) -> int:
        return self.start + 1

    @property
    def titles(self) -> list[str]:
        return [heading.title for heading in self.headings]

    @property
    def body(self) -> str:
        """The text without its own bullet."""
        match = BULLET.match(self.text) if self.kind in ("bullet", "step") else None
        return self.text[match.end() :] if match else self.text


class Note:
    """One Markdown file. `bom + b"".join(raw)` is its bytes; `lines` are those lines as text."""

    def __init__(self, name: str, data: bytes, *, writable: bool = True, day_first: bool = True) -> None:
        self.day_first = day_first  # how its dates such as 03/04/2026 are read
        self.name, self.data, self.writable = name, data, writable
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data, self.writable = decode_text(data).encode(), False
        self.bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        self.raw = data[len(self.bom) :].splitlines(keepends=True)
        self.lines, self.garbled = _decoded([line.rstrip(b"\r\n") for line in self.raw])
        self.body_start = front_matter_end(self.lines)
        fields = filter(None, (FIELD.match(line.lstrip()) for line in self.lines[: self.body_start]))
        self.fields = {field[1]: field[2].strip().strip("\"'") for field in fields}

    @property
    def newline(self) -> bytes:
        return b"\r\n" if self.raw and self.raw[0].endswith(b"\r\n") else b"\n"

    @property
    def type(self) -> str:
        """What its front matter calls it, such as "feedback"."""
        return self.fields.get("type", "").partition("#")[0].strip().lower()

    @property
    def day(self) -> str | None:
        """The date in the file's path, which makes it a daily note."""
        match = _DAY_IN_NAME.search(self.name)
        return (iso_date(int(match[1]), int(match[3]), int(match[4])) or None) if match else None

    @property
    def subject(self) -> str:
        """The file's path without its date: the daily notes of one series share it."""
        name = self.name.rpartition(".")[0]
        return re.sub(r"(?:^|(?<=/))(?:\d{4}(?:-\d\d)?|\d\d)/", "", _DAY_IN_NAME.sub("", name, count=1))

    @cached_property
    def parts(self) -> list[Part]:
        return _parts(self.lines, self.body_start)

    @cached_property
    def headings(self) -> list[Heading]:
        return [Heading(*part[1:]) for part in self.parts if part.kind == "heading"]

    @cached_property
    def entries(self) -> list[Entry]:
        entries = []
        above: tuple[Heading, ...] = ()
        label = paragraph = ""
        for kind, start, end, level, title in self.parts:
            if kind == "heading":
                above = (
                    *(outer for outer in above if outer.level < level),
                    Heading(start, end, level, title),
                )
            if kind in ("heading", "rule"):
                label = paragraph = ""
            elif kind != "comment" and not (end == start + 1 and self.lines[start].startswith(FORWARDING)):
                text = "\n".join(self.lines[start:end])
                if kind == "paragraph":
                    label, paragraph = ("" if is_label(text) else label), ""
                lead = tuple(filter(None, (label, paragraph)))
                plain = kind in ("bullet", "step", "paragraph") and self._is_plain(start, end, text)
                entries.append(Entry(self.name, start, end, kind, text, above, lead, plain))
                if kind == "paragraph":
                    label, paragraph = (text, "") if is_label(text) else (label, text)
        return entries

    def _is_plain(self, start: int, end: int, text: str) -> bool:
        garbled = self.garbled and not self.garbled.isdisjoint(range(start, end))
        marked = any(mark in text for mark in ("```", "~~~", "<!--", "(superseded on "))
        return not (garbled or text.startswith("<") or marked)


def is_label(text: str) -> bool:
    """Whether a paragraph only introduces what follows it."""
    text = text.strip()
    return text.rstrip("*_").endswith((":", "：")) or bool(_LABEL.match(text))


def fenced_code(text: str) -> list[tuple[int, int, str]]:
    """The lines [start, end) and the language of each fenced code block."""
    tokens = parse(text.split("\n")) if "```" in text or "~~~" in text else []
    return [(*lines_of(token), token.info.strip()) for token in tokens if token.type == "fence"]


def without_code_blocks(text: str) -> str:
    lines = text.split("\n")
    for start, end, _ in reversed(fenced_code(text)):
        lines[start:end] = [""]
    return "\n".join(lines)


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def _decoded(raw: list[bytes]) -> tuple[list[str], set[int]]:
    """The lines as text, and the numbers of those that are not UTF-8. Entries on those are never edited."""
    lines = [line.decode(errors="replace") for line in raw]
    garbled = {at for at, line in enumerate(lines) if "\ufffd" in line and line.encode() != raw[at]}
    guessed = dict(enumerate(decode_text(b"\n".join(raw)).split("\n"))) if garbled else {}
    return [guessed.get(at, line) if at in garbled else line for at, line in enumerate(lines)], garbled


def _parts(lines: list[str], first: int) -> list[Part]:
    """Markdown's top-level blocks, regrouped as the writer of a note means them.

    A fact's id is a hash of its entries' text, so a change here can part facts from their history.
    """
    parts: list[Part] = []
    for part, continues in _pieces(lines, first):
        last, line = parts[-1] if parts else None, lines[part.start]
        in_item = last and last.kind in ("bullet", "step")
        # Under "1." Markdown wants a child indented by three, but two will do here.
        is_child = last and in_item and indent_of(line) > indent_of(lines[last.start]) + 1
        if last and (is_child or (continues and last.end == part.start and _runs_on(last.kind, line))):
            parts[-1] = Part(last.kind, last.start, part.end)
        else:
            parts.append(part)
    return parts


def _pieces(lines: list[str], first: int) -> Iterator[tuple[Part, bool]]:
    """Prose line by line and other blocks whole, each with whether it continues the block before it."""
    # Tags such as <details> are escaped, or Markdown would pass over the headings and code right under them.
    tokens = parse([_PLAIN_TAG.sub(r"\1\\<", line) if "<" in line else line for line in lines], first)
    for at, token in enumerate(tokens):
        is_top = token.level == 1 if token.type == "list_item_open" else not token.level
        if not (is_top and token.map) or token.type.endswith("list_open"):
            continue
        start, end = lines_of(token)
        whole = None
        if token.type == "heading_open" and token.markup[0] == "#":
            whole = Part("heading", start, end, len(token.markup), tokens[at + 1].content)
        elif token.type == "heading_open" and len(lines[end - 1].strip()) > 2:  # of the last line only
            title = lines[end - 2].strip()
            whole = Part("heading", end - 2, end, int(token.tag[1]), title)
            whole = whole if _kind_of(title) == "paragraph" else Part("rule", end - 1, end)
        elif token.type == "hr":
            whole = Part("rule", start, end)
        elif token.type in ("fence", "code_block", "html_block"):
            hidden = lines[start].lstrip().startswith("<!--") and lines[end - 1].rstrip().endswith("-->")
            whole = Part("comment" if hidden and token.type == "html_block" else "code", start, end)
        for line in range(start, whole.start if whole else end):
            if lines[line].strip():
                continues = line > start or token.type == "table_open"
                yield Part(_kind_of(lines[line]), line, line + 1), continues
        if whole:
            yield whole, False


def _kind_of(line: str) -> Kind:
    """The kind of entry that a line of prose would open."""
    if bullet := BULLET.match(line):
        return "step" if bullet[2][0].isdigit() else "bullet"
    mark = line.lstrip()[:1]
    return "table" if mark == "|" else "quote" if mark == ">" else "paragraph"


def _runs_on(kind: Kind, line: str) -> bool:
    """Whether a line belongs to the entry right above it. Markdown would also take in a bold label."""
    if kind in ("bullet", "step"):
        return _kind_of(line) == "paragraph" and not line.startswith("**")
    return _kind_of(line) == kind and not _LABEL.match(line.strip())
