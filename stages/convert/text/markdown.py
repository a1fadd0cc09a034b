"""Markdown, and plain text, which people mark up in much the same way."""

import html
import re
from collections.abc import Iterator

from stages.common.document import Block, Span
from stages.convert.text.layout import Layout

_HEADING = re.compile(r"(#{1,6})[ \t]+(?=\S)")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[ \t]*+([^`\s]*+)[^`]*$")
_DIVIDER = re.compile(r"\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++$")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,40})\]:[ \t]*(?=\S)")
_FIELD = re.compile(r"([\w-]+)[ \t]*[:=][ \t]*(.*)")
_HTML_BLOCK = re.compile(
    r"</?(?:a|br|center|details|div|h[1-6]|img|li|ol|p|picture|summary|table|tbody|td|th|thead|tr|ul)[\s/>]",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9]*(?:\s[^<>]*)?/?>")


class Markdown(Layout):
    special_starts = frozenset("#`~>|<[")
    indents_mean_code = True
    _tildes_are_fences = True

    def read(self, index: int = 0) -> None:
        super().read(index or self._front_matter())

    def heading_level(self, style: str) -> int:
        return {"=": 1, "==": 1, "-": 2, "--": 2}.get(style) or max(super().heading_level(style), 2)

    def interrupts(self, index: int) -> bool:
        line = self.lines[index]
        if line[0] == "~":  # as long as the line above, it underlines it
            return len(line) < len(self.lines[index - 1]) and bool(_FENCE.match(line))
        return line[0] == ">" or bool(
            self._hashes(index) or _FENCE.match(line) or _FOOTNOTE.match(line) or self._is_table(index)
        )

    def special(self, index: int) -> int:
        line = self.lines[index]
        if self._is_indented_code(index):
            return 0
        if heading := self._hashes(index):
            text = line[heading.end() :]
            bare = text.rstrip("#")
            self.add_heading(bare.rstrip() if bare.endswith(" ") else text, len(heading[1]), index)
            return index + 1
        if fence := _FENCE.match(line):
            return self._fenced(index, fence[1], fence[2])
        if line[0] == ">":
            return self._quote(index)
        if footnote := _FOOTNOTE.match(line):
            end = self.run_end(index)
            lines = [line[footnote.end() :], *self.lines[index + 1 : end]]
            self.add_text(lines, index, "note", f"Footnote {footnote[1]}")
            return end
        return self._html(index) if _HTML_BLOCK.match(line) else 0

    def paragraph(self, index: int) -> int:
        if self._is_indented_code(index):
            end = self.indented_end(index, 3)
            self.add_code(index, end)
            return end
        if not self._is_table(index):
            return super().paragraph(index)
        end = index + 2
        while "|" in self.lines[end]:
            end += 1
        self.add_table(
            (row, _cells(self.lines[row]), row == index) for row in range(index, end) if row != index + 1
        )
        return end

    def _hashes(self, index: int) -> re.Match[str] | None:
        """A heading's marker. Several lines in a row with one "#" are a script's comment instead."""
        heading = _HEADING.match(self.lines[index])
        if heading and heading[1] == "#":
            neighbours = (self.lines[index - 1][:2], self.lines[index + 1][:2])
            return None if "#" in neighbours or "# " in neighbours else heading
        return heading

    def _is_indented_code(self, index: int) -> bool:
        return self.indents_mean_code and not self.item_indents and self.raw[index].startswith(("    ", "\t"))

    def _is_table(self, index: int) -> bool:
        divider = self.lines[index + 1]
        return "|" in divider and "|" in self.lines[index] and bool(_DIVIDER.match(divider))

    def _fenced(self, index: int, fence: str, language: str) -> int:
        if fence[0] == "~" and not self._tildes_are_fences:
            return 0
        end = index + 1
        while end < self.end and (not self.lines[end].startswith(fence) or self.lines[end].strip(fence[0])):
            end += 1
        if end == self.end and fence[0] == "~":  # never closed: in this text they are ornament
            self._tildes_are_fences = False
            return 0
        self.add_code(index + 1, end, language)
        return end + 1

    def _quote(self, index: int) -> int:
        end = index
        while self.lines[end].startswith(">"):
            end += 1
        for start, lines in _runs([line.lstrip("> \t") for line in self.lines[index:end]]):
            self.add_text(lines, index + start, "quote")
        return end

    def _html(self, index: int) -> int:
        """HTML among Markdown mostly centres and folds things: its words are what matters."""
        end = index
        while self.lines[end]:
            end += 1
        source = "\n".join(self.lines[index:end])
        bare = _TAG.sub(lambda tag: " " + "\n" * tag[0].count("\n"), source)
        for start, lines in _runs([" ".join(html.unescape(line).split()) for line in bare.split("\n")]):
            self.add_text(lines, index + start)
        return end

    def _front_matter(self) -> int:
        """Its fields become lines of their own, and one of them may give the title."""
        mark = self.lines[0]
        if mark not in ("---", "+++") or not _FIELD.match(self.lines[1]):
            return 0
        end = next((at for at in range(2, min(self.end, 500)) if self.lines[at] in (mark, "...")), 0)
        fields: list[Block] = []
        for index in range(1, end):
            field = _FIELD.match(self.raw[index])
            if field and field[1].lower() == "title" and field[2].strip("\"' >|-"):
                self.reading.document.title = field[2].strip().strip("\"'")
            if field:
                fields.append(Block(spans=[Span(self.lines[index])], line=index + 1))
            elif self.lines[index] and fields:
                fields[-1].spans[0].text += " " + self.lines[index]
        self.blocks += fields
        return end + 1 if fields else 0


class PlainText(Markdown):
    """Here an indent is only an indent, and a tag is only text."""

    special_starts = frozenset("#`>|")
    indents_mean_code = False


def _cells(line: str) -> list[str]:
    line = line.removeprefix("|")
    cells = _CELL_BORDER.split(line)
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _runs(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The runs of lines between blank ones, each with its position."""
    start = 0
    for index, line in enumerate([*lines, ""]):
        if not line:
            if index > start:
                yield start, lines[start:index]
            start = index + 1
