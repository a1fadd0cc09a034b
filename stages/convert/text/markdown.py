"""Markdown, and plain text, which people mark up in much the same way."""

import html
import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from stages.common.document import LOWERED, RAISED, Block, Kind, Look, Span
from stages.common.text.commonmark import FIELD, front_matter_end, lines_of, parse
from stages.convert.text.layout import LONGEST_HEADING, RULE, Layout

if TYPE_CHECKING:
    from markdown_it.token import Token

_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,40})\]:[ \t]*(?=\S)")
_LAYOUT_TAG = re.compile(
    r"</?(?:a|br|center|details|div|h[1-6]|img|li|ol|p|picture|summary|table|tbody|td|th|thead|tr|ul)[\s/>]",
    re.IGNORECASE,
)
_WHOLE_HTML = re.compile(r"\s*<(table|ol|ul)[\s>].*</\1>\s*", re.IGNORECASE | re.DOTALL)
_LOOK_TAGS = "(?:del|s|strike|sup|sub)"
_CODE_OR_LOOK = re.compile(
    rf"(?<!`)(`++)[^`]++\1(?!`)|\\.|<({_LOOK_TAGS})(?:\s[^<>]*)?>((?:(?!<\2>).){{1,5000}}?)</\2>",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(rf"</?(?!{_LOOK_TAGS}[\s>])[A-Za-z][A-Za-z0-9]*(?:\s[^<>]*)?/?>")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)


class Markdown(Layout):
    """The parser finds the blocks. Paragraphs are then read as plain text, for items such as "•"."""

    special_starts = frozenset("[")

    def read(self, index: int = 0) -> None:
        tokens = parse(self.raw[: self.end], self._front_matter())
        quotes = items = 0  # how many are open
        lists: list[list[str]] = []  # the numbers that are typed in each open list
        first = len(self.blocks)
        for at, token in enumerate(tokens):
            match token.type:
                case "blockquote_open" | "blockquote_close":
                    quotes += token.nesting
                case "ordered_list_open":
                    lists.append([])
                case "ordered_list_close":
                    lists.pop()
                case "list_item_open":
                    items += 1
                    number = token.info and _shown_number(token.info, lists[-1]) + token.markup
                    self._item_text(token, number, tokens[at + 1 : at + 3], items - 1)
                case "list_item_close":
                    items -= 1
                case "paragraph_open" if not at or tokens[at - 1].type != "list_item_open":
                    self._text(tokens[at + 1], "quote" if quotes else "paragraph")
                case "heading_open":
                    self._title(tokens[at + 1], int(token.tag[1]))
                case "fence" | "code_block":
                    self._code(token)
                case "table_open":
                    self._table(token, "> \t" if quotes else " \t")
                case "html_block":
                    self._html(token)
        _apply_tags(self.blocks[first:])

    def interrupts(self, index: int) -> bool:
        return bool(_FOOTNOTE.match(self.lines[index]))

    def special(self, index: int) -> int:
        if not (footnote := _FOOTNOTE.match(self.lines[index])):
            return 0
        end = self.run_end(index)
        lines = [self.lines[index][footnote.end() :], *self.lines[index + 1 : end]]
        self.add_text(lines, index, "note", f"Footnote {footnote[1]}")
        return end

    def heading_level(self, style: str) -> int:
        return {"=": 1, "==": 1, "-": 2, "--": 2}.get(style) or max(super().heading_level(style), 2)

    def _text(self, inline: "Token", kind: Kind = "paragraph") -> None:
        """The token's lines replace the source's, which still have the markers of lists and quotes."""
        start, first = lines_of(inline)[0], len(self.blocks)
        raw = inline.content.split("\n")
        self.end = start + len(raw)
        self.lines[start : self.end + 2] = [*map(str.strip, raw), "", ""]
        super().read(start)
        for block in self.blocks[first:]:
            if block.kind == "paragraph":
                block.kind = kind

    def _item_text(self, item: "Token", number: str, content: list["Token"], level: int) -> None:
        """An item's number and its opening paragraph. Its other blocks are read like any others."""
        first, line = len(self.blocks), lines_of(item)[0]
        if content[0].type == "paragraph_open":
            self._text(content[1])
        if len(self.blocks) > first and self.blocks[first].kind == "paragraph":
            self.blocks[first].kind, self.blocks[first].label = "item", number
        elif number:
            self.blocks.insert(first, Block(spans=[Span(number)], line=line + 1))
        for block in self.blocks[first:]:
            if block.kind == "item":
                block.level = level if block is self.blocks[first] else block.level + level + 1

    def _title(self, inline: "Token", level: int) -> None:
        lines = [line.strip() for line in inline.content.split("\n")]
        if len(lines) > 1 or self.raw[lines_of(inline)[0]].lstrip()[:1] != "#":  # underlined
            if len(inline.content) > LONGEST_HEADING:  # a paragraph, and a line across the page
                return self._text(inline)
            lines = [line for line in lines if not RULE.match(line)]
        if any(lines):
            self.add_heading(" ".join(lines), level, lines_of(inline)[0])
        return None

    def _code(self, token: "Token") -> None:
        start, words = lines_of(token)[0], token.info.split()
        if words and token.markup[0] == "~" and (words[1:] or not token.content.strip()):  # "~~~ The end ~~~"
            self.add_text([token.info.strip()], start)
            words = []
        start += token.type == "fence"
        raw = token.content.removesuffix("\n").split("\n")
        end = start + len(raw)
        self.raw[start:end], self.lines[start:end] = raw, map(str.strip, raw)
        self.add_code(start, end, words[0] if words else "")

    def _table(self, token: "Token", margin: str = " \t") -> None:
        """Cells are cut from the source, because the parser drops those beyond the header's last."""
        start, end = lines_of(token)
        rows = (row for row in range(start, end) if row != start + 1)
        self.add_table((row, _cells(self.raw[row].lstrip(margin).rstrip()), row == start) for row in rows)

    def _html(self, token: "Token") -> None:
        """HTML among Markdown mostly centres and folds things: its words are what matters."""
        if _WHOLE_HTML.fullmatch(token.content):
            from stages.convert.web.html import add_page

            first = len(self.blocks)
            add_page(token.content, self.reading)
            for block in self.blocks[first:]:
                block.line = (block.line or 1) + lines_of(token)[0]
            return
        text = _COMMENT.sub(_blanked, token.content)
        if _LAYOUT_TAG.match(text.lstrip()):
            lines = [" ".join(html.unescape(line).split()) for line in _TAG.sub(_blanked, text).split("\n")]
        else:
            lines = [line.strip() for line in text.split("\n")]
        for offset, run in _runs(lines):
            self.add_text(run, lines_of(token)[0] + offset)

    def _front_matter(self) -> int:
        """Each field becomes a paragraph, and one of them may give the title."""
        end = front_matter_end(self.raw) if FIELD.match(self.lines[1]) else 0
        for index in range(1, end - 1):
            field = FIELD.match(self.raw[index])
            if field and field[1].lower() == "title" and field[2].strip("\"' >|-"):
                self.reading.document.title = field[2].strip().strip("\"'")
            if field or index == 1:
                self.blocks.append(Block(spans=[Span(self.lines[index])], line=index + 1))
            elif self.lines[index]:
                self.blocks[-1].spans[0].text += " " + self.lines[index]
        return end


class PlainText(Markdown):
    """An indent is only an indent, and a tag only text. Headings, fences and tables are as in Markdown."""

    special_starts = frozenset("#`>|")

    def read(self, index: int = 0) -> None:
        Layout.read(self, self._front_matter())

    def interrupts(self, index: int) -> bool:
        return self.lines[index][0] == ">" or index in self._marked_up

    def special(self, index: int) -> int:
        if self.lines[index][0] == ">":
            return self._quote(index)
        if index not in self._marked_up:
            return 0
        token, following = self._marked_up[index]
        end = lines_of(token)[1]
        if token.type == "heading_open":
            self._title(following, len(token.markup))
        elif token.type == "fence":
            self.add_code(index + 1, end - self.lines[end - 1].startswith("```"), token.info.strip())
        else:
            self._table(token)
        return end

    def paragraph(self, index: int) -> int:
        return ("|" in self.lines[index + 1] and self.special(index)) or super().paragraph(index)

    @cached_property
    def _marked_up(self) -> dict[int, tuple["Token", "Token"]]:
        """By first line, each with the token after it. Most plain text never needs the parser."""
        tokens, found = parse(self.lines[: self.end]), {}
        for token, following in zip(tokens, tokens[1:] + tokens[-1:], strict=True):
            at = lines_of(token)[0]
            wanted = token.type == "table_open" or token.markup.startswith(("#", "`"))
            # Several lines in a row with one "#" are a script's comment.
            comment = token.markup == "#" and {self.lines[at - 1][:2], self.lines[at + 1][:2]} & {"#", "# "}
            if wanted and token.map and not token.level and not comment:
                found[at] = token, following
        return found

    def _quote(self, index: int) -> int:
        end = index
        while self.lines[end].startswith(">"):
            end += 1
        for start, lines in _runs([line.lstrip("> \t") for line in self.lines[index:end]]):
            self.add_text(lines, index + start, "quote")
        return end


def _shown_number(typed: str, earlier: list[str]) -> str:
    """An item's number as it is typed, unless all are typed alike for Markdown to count."""
    earlier.append(typed)
    return str(int(typed) + len(earlier) - 1) if earlier[1:2] == earlier[:1] == [typed] else typed


def _apply_tags(blocks: list[Block]) -> None:
    for block in blocks:
        for spans in () if block.kind == "code" else block.cells or (block.spans,):
            if len(spans) == 1 and "</" in spans[0].text:
                spans[:] = _with_looks(spans[0].text, spans[0].look)


def _with_looks(text: str, outer: Look) -> list[Span]:
    """The text with its tags for struck, raised and lowered text turned into looks."""
    spans, start = [], 0
    for found in _CODE_OR_LOOK.finditer(text):
        if found[2]:
            shift = {"sup": RAISED, "sub": LOWERED}.get(found[2].lower())
            look = outer._replace(shift=shift) if shift else outer._replace(struck=True)
            spans += [Span(text[start : found.start()], *outer), *_with_looks(found[3], look)]
            start = found.end()
    return [span for span in (*spans, Span(text[start:], *outer)) if span.text]


def _blanked(found: re.Match[str]) -> str:
    """A space in its place, and its line breaks, so that line numbers hold."""
    return " " + "\n" * found[0].count("\n")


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
