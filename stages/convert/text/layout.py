"""What plain text, Markdown and reStructuredText share: paragraphs, lists and underlined headings.

Inline text stays as it was written, so that a hit quotes its source word for word.
"""

import re
from collections.abc import Iterable

from stages.common.document import Block, Kind, Span
from stages.convert.reading import Reading
from stages.convert.text.lines import Unwrapper

_ITEM = re.compile(r"(?:[-*+•◦▪‣●]|#\.|(\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,3}\)))[ \t]+(?=\S)")
RULE = re.compile(r"([-=~^*+#_\"'`.:])\1{2,}+$")
LONGEST_HEADING = 150  # characters; a longer text above a line of dashes is a paragraph
_ITEM_STARTS = frozenset("-*+•◦▪‣●#(0123456789")
_RULE_STARTS = frozenset("-=~^*+#_\"'`.:")


class Layout:
    """Walks the lines once. A dialect adds its own constructs in `special` and `interrupts`.

    Each step is given the index of a line that is not blank, and returns the index after what it read.
    """

    special_starts = frozenset[str]()  # the characters with which the dialect's constructs can start

    def __init__(self, text: str, reading: Reading) -> None:
        self.reading = reading
        self.blocks = reading.blocks
        self.raw = [*text.split("\n"), "", ""]  # padded, so that looking ahead needs no bounds check
        self.lines = [line.strip() for line in self.raw]
        self.end = len(self.raw) - 2
        self.item_indents: list[int] = []  # of the list items that are open
        self._unwrapper = Unwrapper(reading.rules)
        self._heading_styles: list[str] = []

    def read(self, index: int = 0) -> None:
        lines, special_starts = self.lines, self.special_starts
        while index < self.end:
            line = lines[index]
            if not line:
                index += 1
                continue
            if self.item_indents and self.raw[index][0] == line[0]:  # at the margin, so in no item
                self.item_indents.clear()
            index = (
                (line[0] in special_starts and self.special(index))
                or self._heading(index)
                or self._item(index)
                or self.paragraph(index)
            )

    def special(self, index: int) -> int:
        """Read a construct of the dialect, or return 0 if none starts here."""
        return 0

    def interrupts(self, index: int) -> bool:
        """Whether a construct of the dialect starts here, though no blank line came before."""
        return False

    def heading_level(self, style: str) -> int:
        """Styles of underlining rank in the order in which they first appear."""
        if style not in self._heading_styles:
            self._heading_styles.append(style)
        return self._heading_styles.index(style) + 1

    def paragraph(self, index: int) -> int:
        end = self.run_end(index)
        self.add_text(self.lines[index:end], index)
        return end

    def run_end(self, index: int, in_item: bool = False) -> int:
        """Where the lines that belong with this one end."""
        lines = self.lines
        while line := lines[index := index + 1]:
            first = line[0]
            if first in self.special_starts and self.interrupts(index):
                break
            if first in _RULE_STARTS and RULE.match(line):
                break
            if (first in _ITEM_STARTS or line[1:2] == ")") and (item := _ITEM.match(line)):
                # A wrapped sentence may happen to go on with "42. Then" or "- as it were".
                before = lines[index - 1]
                if in_item or len(before) < 60 or before[-1] in ".:" or item[1] in (None, "1.", "1)"):
                    break
        return index

    def add_text(self, lines: list[str], index: int, kind: Kind = "paragraph", label: str = "") -> None:
        """Add a run of stripped lines that starts at `index`."""
        if len(lines) == 1:
            self.blocks.append(Block(kind, [Span(lines[0])], label=label, line=index + 1))
            return
        for offset, text in self._unwrapper.paragraphs(lines):
            self.blocks.append(Block(kind, [Span(text)], label=label, line=index + offset + 1))

    def add_heading(self, text: str, level: int, index: int) -> None:
        self.item_indents.clear()
        self.blocks.append(Block("heading", [Span(text)], level=level, line=index + 1))

    def add_code(self, start: int, end: int, language: str = "") -> None:
        while start < end and not self.lines[start]:
            start += 1
        if start < end:
            lines = [line.expandtabs().rstrip() for line in self.raw[start:end]]
            margin = min(len(line) - len(line.lstrip()) for line in lines if line)
            text = "\n".join([line[margin:] for line in lines]).rstrip()
            self.blocks.append(Block("code", [Span(text)], label=language, line=start + 1))

    def add_table(self, rows: Iterable[tuple[int, list[str], bool]]) -> None:
        """Add rows of (index, cells, whether it is a header)."""
        table = self.reading.new_table()
        for index, cells, header in rows:
            if any(cells):
                spans = [[Span(cell)] for cell in cells]
                self.blocks.append(Block("row", cells=spans, table=table, header=header, line=index + 1))

    def indent(self, index: int) -> int:
        raw = self.raw[index]
        margin = len(raw) - len(raw.lstrip())
        return len(raw[:margin].expandtabs()) if margin else 0

    def indented_end(self, index: int, margin: int) -> int:
        """Where the lines from here on stop being blank or indented by more than `margin`."""
        while index < self.end and (not self.lines[index] or self.indent(index) > margin):
            index += 1
        return index

    def _heading(self, index: int) -> int:
        line, following = self.lines[index], self.lines[index + 1]
        if line[0] in _RULE_STARTS and RULE.match(line):
            if following and self.lines[index + 2] == line and not RULE.match(following):
                self.add_heading(following, self.heading_level(line[0] * 2), index + 1)
                return index + 3
            return index + 1  # a line across the page
        if following[:1] not in _RULE_STARTS or len(line) > LONGEST_HEADING:
            return 0
        underlined = RULE.match(following) or (
            len(line) <= len(following) == 2 and following[0] == following[1]
        )
        if underlined and following != "..." and following[0] != ":" and not self.interrupts(index + 1):
            self.add_heading(line, self.heading_level(following[0]), index)
            return index + 2
        return 0

    def _item(self, index: int) -> int:
        item = _ITEM.match(self.lines[index])
        if not item:
            return 0
        indent, indents = self.indent(index), self.item_indents
        while indents and indents[-1] >= indent:
            indents.pop()
        end = self.run_end(index, in_item=True)
        first = len(self.blocks)
        self.add_text([item.string[item.end() :], *self.lines[index + 1 : end]], index)
        block = self.blocks[first]
        block.kind, block.level, block.label = "item", len(indents), item[1] or ""
        indents.append(indent)
        return self.after_text(end, indent + item.end())

    def after_text(self, end: int, indent: int) -> int:
        """Read whatever the text that was just added introduces."""
        return end
