"""reStructuredText: directives, literal blocks and its three kinds of table."""

import re
from itertools import pairwise

from stages.common.document import Block, Span
from stages.convert.text.layout import Layout

_DIRECTIVE = re.compile(r"\.\.[ \t]+(\|[^|]+\|[ \t]+)?([\w:+.-]+?)[ \t]?::(?:[ \t]+(.*)|$)")
_FOOTNOTE = re.compile(r"\.\.[ \t]+\[([^\]\s]+)\][ \t]*")
_OPTION = re.compile(r":([\w -]+):(?:[ \t]+(.*)|$)")
_GRID_BORDER = re.compile(r"\+(?:[-=]++\+)++$")
_SIMPLE_BORDER = re.compile(r"=++(?:[ \t]++=++)++$")
_SPAN_ROLE = re.compile(r":[cr]span:`\d+`\s*")

_CODE = frozenset({"code", "code-block", "sourcecode", "math", "parsed-literal", "doctest", "csv-table"})
_LIST_TABLES = frozenset({"list-table", "flat-table"})
# Directives whose own text is never shown to a reader.
_INSTRUCTIONS = frozenset({
    "c:namespace", "class", "contents", "cssclass", "currentmodule", "default-role", "highlight", "include",
    "index", "literalinclude", "meta", "raw", "role", "sectnum", "tabularcolumns", "toctree",
})  # fmt: skip
_LAYOUT_OPTIONS = frozenset({"align", "class", "figwidth", "height", "name", "scale", "width", "widths"})
_WRAPPERS = frozenset({"only", "container", "ifconfig", "glossary"})


class Rst(Layout):
    special_starts = frozenset(".+=")

    def interrupts(self, index: int) -> bool:
        line = self.lines[index]
        return line.startswith(".. ") or bool(_GRID_BORDER.match(line) or _SIMPLE_BORDER.match(line))

    def special(self, index: int) -> int:
        line = self.lines[index]
        if line[:3] in ("..", ".. ", "..\t"):
            return self._explicit(index)
        if _GRID_BORDER.match(line):
            return self._grid_table(index)
        return self._simple_table(index) if _SIMPLE_BORDER.match(line) else 0

    def paragraph(self, index: int) -> int:
        end = super().paragraph(index)
        return self.after_text(end, self.indent(end - 1)) if self.lines[end - 1].endswith("::") else end

    def after_text(self, end: int, indent: int) -> int:
        """A paragraph that ends in "::" introduces a literal block."""
        if not self.lines[end - 1].endswith("::"):
            return end
        span = self.blocks[-1].spans[0]
        span.text = span.text[:-2].rstrip() if span.text[-3:-2] in ("", " ") else span.text[:-1]
        if not span.text:
            self.blocks.pop()
        literal_end = self.indented_end(end, indent)
        self.add_code(end, literal_end)
        return literal_end

    def _explicit(self, index: int) -> int:
        """Whatever starts with "..": a directive, a footnote, a link's target or a comment."""
        line = self.lines[index]
        if directive := _DIRECTIVE.match(line):
            name = "role" if directive[1] else directive[2].lower()
            return self._directive(index, name, directive[3] or "")
        if line.startswith(".. _") and line.endswith(":"):
            return index + 1
        end = index + 1 if line == ".." and not self.lines[index + 1] else self._body_end(index)
        footnote = _FOOTNOTE.match(line)
        text = " ".join(
            filter(None, [line[footnote.end() if footnote else 3 :], *self.lines[index + 1 : end]])
        )
        if text.startswith(("_", "SPDX-", "-*-")):
            self.blocks.append(Block("furniture", [Span(text)], line=index + 1))
        elif text:
            self.add_text([text], index, "note", f"Footnote {footnote[1]}" if footnote else "Comment")
        return end

    def _body_end(self, index: int) -> int:
        return self.indented_end(index + 1, self.indent(index))

    def _directive(self, index: int, name: str, argument: str) -> int:
        if name in _INSTRUCTIONS:
            end = self._body_end(index)
            text = " ".join(filter(None, self.lines[index:end]))
            self.blocks.append(Block("furniture", [Span(text[3:])], line=index + 1))
            return end
        body = index + 1
        options = {}
        while option := _OPTION.match(self.lines[body]):
            options[option[1]] = option[2] or ""
            body += 1
        if name in _CODE or name in _LIST_TABLES:
            end = max(body, self._body_end(index))
            is_language = name.startswith(("code", "source"))
            if caption := options.get("caption", "" if is_language else argument):
                self.add_text([caption], index)
            if name in _CODE or not self._list_table(body, end, options.get("header-rows", "0") != "0"):
                self.add_code(body, end, argument if is_language else "")
            return end
        if name in _WRAPPERS:
            return body
        # Its body is ordinary text, so the directive only has to say what it is.
        end = body if not argument else self.run_end(body - 1)
        details = [value for key, value in options.items() if value and key not in _LAYOUT_OPTIONS]
        label = name.capitalize() if name.isalpha() else name
        self.add_text([" ".join([f"{label}:", argument, *details, *self.lines[body:end]]).strip()], index)
        return self.after_text(end, self.indent(index) + 3) if argument else end

    def _list_table(self, start: int, end: int, has_header: bool) -> bool:
        rows: list[tuple[int, list[list[str]]]] = []
        row_indent = cell_indent = -1
        for index in range(start, end):
            line = self.lines[index]
            if not line:
                continue
            indent = self.indent(index)
            if row_indent < 0:
                row_indent = indent
            if indent <= row_indent:  # "* - cell", or "- .. row 1" with its cells below
                if line[0] not in "*-":
                    return False
                rows.append((index, []))
                rest = line[1:].lstrip()
                indent += len(line) - len(rest)
                line, cell_indent = "" if rest.startswith("..") else rest, -1
            cells = rows[-1][1]
            if line[:2] in ("-", "- ", "-\t", "*", "* ") and (cell_indent < 0 or indent <= cell_indent):
                cell_indent = indent
                cells.append([line[1:].lstrip()])
            elif cells:
                cells[-1].append(line)
            elif line and not line.startswith(".."):
                cells.append([line])
        self.add_table(
            (index, [_SPAN_ROLE.sub("", _joined(cell)) for cell in cells], has_header and not number)
            for number, (index, cells) in enumerate(rows)
        )
        return True

    def _grid_table(self, index: int) -> int:
        end = index
        while self.lines[end][:1] in ("+", "|"):
            end += 1
        borders = [at for at in range(index, end) if _GRID_BORDER.match(self.lines[at])]
        rows = []
        for top, bottom in pairwise(borders):
            parts = [line[1:].removesuffix("|").split("|") for line in self.lines[top + 1 : bottom]]
            if len({len(cells) for cells in parts}) != 1 or any(cells[0][:1] == "-" for cells in parts):
                break
            cells = [_joined(list(column)) for column in zip(*parts, strict=True)]
            rows.append((top + 1, cells, "=" in self.lines[bottom]))
        if rows and len(rows) == len(borders) - 1 and borders[-1] == end - 1:
            self.add_table(rows)
        else:  # a diagram, or cells that span rows: keep the lines as drawn
            self.add_code(index, end)
        return end

    def _simple_table(self, index: int) -> int:
        border = self.raw[index].expandtabs()
        starts = [0, *(column.start() for column in re.finditer("=+", border))]
        del starts[1]
        borders = [index]
        for at in range(index + 1, self.end):
            if self.lines[at][:1] == "=" and _SIMPLE_BORDER.match(self.lines[at]):
                borders.append(at)
                if not self.lines[at + 1] or len(borders) == 3:
                    break
        if len(borders) == 1:
            return index + 1
        rows: list[tuple[int, list[list[str]]]] = []
        for at in range(index + 1, borders[-1]):
            if at in borders or not self.lines[at].strip("- "):
                continue
            cells = _cut(self.raw[at].expandtabs(), starts)
            if cells[0] or not rows or at - 1 in borders:
                rows.append((at, [[] for _ in starts]))
            for column, cell in zip(rows[-1][1], cells, strict=True):
                column.append(cell)
        header_end = borders[1] if len(borders) == 3 else 0
        self.add_table((at, [_joined(cell) for cell in cells], at < header_end) for at, cells in rows)
        return borders[-1] + 1


def _cut(line: str, starts: list[int]) -> list[str]:
    """Cut at the columns, but never inside a word: wide characters shift what follows them."""
    cuts = [0]
    for start in starts[1:]:
        cuts.append(start if start >= len(line) else max(cuts[-1], line.rfind(" ", cuts[-1], start + 1)))
    return [line[start:end].strip() for start, end in pairwise([*cuts, max(len(line), cuts[-1])])]


def _joined(lines: list[str]) -> str:
    return " ".join(filter(None, map(str.strip, lines)))
