"""A note's bytes, read as entries: top-level bullets with their children, paragraphs, code and tables.

Every entry knows its lines, so that a change can leave all other bytes alone.
"""

import codecs
import re
from typing import Literal, NamedTuple

Kind = Literal["bullet", "step", "paragraph", "code", "table", "quote", "comment"]

TOPIC_BREAK = " › "  # between headings, where they are written as one text
BULLET = re.compile(r"([ \t]*)([-*+]|\d{1,9}[.)])(?:[ \t]+|$)")
FENCE = re.compile(r"[ \t]*(`{3,}(?=[^`]*$)|~{3,})")
ALSO = re.compile(r" \(also noted (\d{4}-\d\d-\d\d(?:, \d{4}-\d\d-\d\d)*)\)")  # left by compaction
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?$")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})[ \t]*$")
_RULE = re.compile(r" {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,}$")
_RAW = re.compile(r" {0,3}<(!--|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
_LABEL = re.compile(r"(?:\*\*[^*]+\*\*|__[^_]+__)$")
_FIELD = re.compile(r"\s*([\w-]+)\s*[:=](.*)")
_DAY_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)")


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
    plain: bool  # well-formed prose without code blocks or comments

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

    def __init__(self, name: str, data: bytes, *, writable: bool = True) -> None:
        self.name, self.data, self.writable = name, data, writable
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data, self.writable = data.decode("utf-16", "replace").encode(), False
        self.bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        self.raw = data[len(self.bom) :].splitlines(keepends=True)
        self.garbled: set[int] = set()  # lines that are not UTF-8: they are read as Windows-1252
        self.lines = [self._decode(number, line.rstrip(b"\r\n")) for number, line in enumerate(self.raw)]
        self.fields, self.body_start = _front_matter(self.lines)
        self.headings: list[Heading] = []
        self.entries: list[Entry] = []
        self._read_body()

    @property
    def newline(self) -> bytes:
        return b"\r\n" if self.raw and self.raw[0].endswith(b"\r\n") else b"\n"

    @property
    def day(self) -> str | None:
        """The date in the file's path, which makes it a daily note."""
        match = _DAY_IN_NAME.search(self.name)
        return f"{match[1]}-{match[3]}-{match[4]}" if match and _exists(match) else None

    @property
    def subject(self) -> str:
        """The file's path without its date: the daily notes of one series share it."""
        name = self.name.rpartition(".")[0]
        return re.sub(r"(?:^|(?<=/))(?:\d{4}(?:-\d\d)?|\d\d)/", "", _DAY_IN_NAME.sub("", name, count=1))

    def _decode(self, number: int, line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            self.garbled.add(number)
            return line.decode("cp1252", "replace")

    def _read_body(self) -> None:
        lines, start = self.lines, self.body_start
        above: tuple[Heading, ...] = ()
        label = paragraph = ""
        while start < len(lines):
            line = lines[start]
            if not line.strip():
                start += 1
            elif heading := _heading(lines, start):
                above = (*(outer for outer in above if outer.level < heading.level), heading)
                self.headings.append(heading)
                label, paragraph, start = "", "", heading.end
            elif _RULE.match(line):
                label, paragraph, start = "", "", start + 1
            else:
                kind, end = _block(lines, start)
                text = "\n".join(lines[start:end])
                if kind == "paragraph":
                    label, paragraph = ("" if is_label(text) else label), ""
                lead = tuple(filter(None, (label, paragraph)))
                plain = kind in ("bullet", "step", "paragraph") and self._is_plain(start, end, text)
                if kind != "comment":
                    self.entries.append(Entry(self.name, start, end, kind, text, above, lead, plain))
                if kind == "paragraph":
                    label, paragraph = (text, "") if is_label(text) else (label, text)
                start = end

    def _is_plain(self, start: int, end: int, text: str) -> bool:
        garbled = self.garbled and not self.garbled.isdisjoint(range(start, end))
        return not (garbled or text.startswith("<") or any(mark in text for mark in ("```", "~~~", "<!--")))


def is_label(text: str) -> bool:
    """Whether a paragraph only introduces what follows it."""
    text = text.strip()
    return text.rstrip("*_").endswith((":", "：")) or bool(_LABEL.match(text))


def without_code_blocks(text: str) -> str:
    lines, prose, at = text.split("\n"), [], 0
    while at < len(lines):
        fenced = FENCE.match(lines[at])
        prose.append("" if fenced else lines[at])
        at = _after_fence(lines, at) if fenced else at + 1
    return "\n".join(prose)


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def _exists(day: re.Match[str]) -> bool:
    year, month = int(day[1]), int(day[3])
    february = 29 if year % 4 == 0 and year != 1900 else 28
    return int(day[4]) <= (february if month == 2 else 30 if month in (4, 6, 9, 11) else 31)


def _front_matter(lines: list[str]) -> tuple[dict[str, str], int]:
    """Its single-line values, nested or not, and the first line after it."""
    opening = lines[0].rstrip() if lines else ""
    if opening not in ("---", "+++"):
        return {}, 0
    end = next((at for at in range(1, len(lines)) if lines[at].rstrip() in (opening, "...")), 0)
    fields = {m[1]: m[2].strip().strip("\"'") for line in lines[1:end] if (m := _FIELD.match(line))}
    return (fields, end + 1) if fields else ({}, 0)


def _heading(lines: list[str], start: int) -> Heading | None:
    line = lines[start]
    if match := _HEADING.match(line):
        title = (match[2] or "").strip()
        unclosed = title.rstrip("#")
        return Heading(start, start + 1, len(match[1]), unclosed.strip() if unclosed[-1:] == " " else title)
    underline = _UNDERLINE.match(lines[start + 1]) if start + 1 < len(lines) else None
    if underline and not _opens_block(line) and indent_of(line) < 4:
        return Heading(start, start + 2, 1 if underline[1][0] == "=" else 2, line.strip())
    return None


def _opens_block(line: str) -> bool:
    patterns = (BULLET, _HEADING, FENCE, _RULE, _RAW)
    return line.lstrip().startswith(("|", ">")) or any(pattern.match(line) for pattern in patterns)


def _block(lines: list[str], start: int) -> tuple[Kind, int]:
    """The kind of the block that starts here, and the line after it."""
    line, end = lines[start], start + 1
    if FENCE.match(line):
        return "code", _after_fence(lines, start)
    if raw := _RAW.match(line):
        closing = "-->" if raw[1] == "!--" else f"</{raw[1].lower()}"
        end = next((at + 1 for at in range(start, len(lines)) if closing in lines[at].lower()), len(lines))
        hidden = raw[1] == "!--" and lines[end - 1].rstrip().endswith("-->")
        return "comment" if hidden else "code", end
    if indent_of(line) >= 4:
        while end < len(lines) and lines[end].strip() and indent_of(lines[end]) >= 4:
            end += 1
        return "code", end
    if bullet := BULLET.match(line):
        return "step" if bullet[2][0].isdigit() else "bullet", _after_item(lines, start)
    if (mark := line.lstrip()[0]) in "|>":
        while end < len(lines) and lines[end].lstrip().startswith(mark):
            end += 1
        return "table" if mark == "|" else "quote", end
    while end < len(lines) and lines[end].strip() and not _opens_block(lines[end]):
        if _heading(lines, end) or _LABEL.match(lines[end].strip()):
            break
        end += 1
    return "paragraph", end


def _after_fence(lines: list[str], start: int) -> int:
    fence = FENCE.match(lines[start])
    assert fence
    for at in range(start + 1, len(lines)):
        line = lines[at].strip()
        if line.startswith(fence[1]) and not line.strip(fence[1][0]):
            return at + 1
    return len(lines)


def _after_item(lines: list[str], start: int) -> int:
    indent, at = indent_of(lines[start]), start + 1
    end = at
    while at < len(lines):
        line = lines[at]
        if not line.strip():
            at += 1
        elif indent_of(line) > indent + 1 or (at == end and not (_opens_block(line) or line[:2] == "**")):
            at = end = _after_fence(lines, at) if FENCE.match(line) else at + 1
        else:
            break
    return end
