"""A Document as Markdown, in which a document's own text never turns into markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from stages.common.cleanup import clean
from stages.common.document import STRIKE, Block, Document, plain

# The inline markup of these is meant as such, and stays. Tags are escaped even there.
_MARKED_UP = ("markdown", "rst", "notebook")
_STRIKE = "\ufdd0"  # a non-character, which stands for STRIKE until the text has been escaped
_ADDRESS = r"(?![\w.+-]{1,64}@[A-Za-z0-9.-]{1,100}>)"  # <ana@example.org> reads better as it is
_INLINE = re.compile(
    r"[`*]|\\(?![^\W_]| )|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(|~(?=[~\ufdd0])|(?<=[~\ufdd0])~|&(?=#?\w{1,32};)"
    rf"|<(?=[\w/!?]){_ADDRESS}"
)
_MAY_BE_MARKUP = re.compile(r"[`*\\_\]~&<\ufdd0]")  # a far quicker search
_TAGS_OUTSIDE_CODE = re.compile(
    rf"(?<!`)(`++)[^`]++\1(?!`)|\\.|<https?://[^\s<>]++>|(`++|<(?=[A-Za-z/!?]){_ADDRESS})"
)
_LINE_START = re.compile(
    r"(?:\d{1,9}(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=|: ]++$|~~~|\[[^\]]*+(?:\]:|$)))"
)
_PLAIN_CELL = re.compile(r"(?:[A-Za-z0-9.,:/%+-]++(?: (?=.))?)*+")
_NUMBER = re.compile(r"[0-9]{1,9}[.)]")


def to_markdown(document: Document) -> str:
    return _Writer(document).write()


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_marked_up = document.marked_up or document.format in _MARKED_UP
        self._furniture: set[str] = set()
        self._header = Block()  # of the last table that had one

    def write(self) -> str:
        parts = [self._title()]
        for place, blocks in groupby(self._placed(), lambda placed: placed[0]):
            parts += self._section(place, [block for _, block in blocks])
        parts.append(self._contents())
        return "\n\n".join(filter(None, parts)) + "\n"

    def _title(self) -> str:
        title = " ".join(clean(self._document.title).split())
        openings = (" ".join(clean(block.text).split()) for block in self._document.blocks[:20])
        return f"# {self._heading_text(title)}" if title and title not in openings else ""

    def _contents(self) -> str:
        """A container with no text of its own says what it holds."""
        members = [] if self._document.blocks else self._document.members
        return "\n".join(f"- {self._text(member.name)}" for member in members if member.name)

    def _placed(self) -> Iterator[tuple[tuple[str, str], Block]]:
        """Each block with its page, slide or sheet. One that has none stays with the one before."""
        place = ("", "")
        for block in self._document.blocks:
            if block.sheet is not None:
                place = ("sheet", block.sheet)
            elif block.slide or block.page:
                place = ("slide", str(block.slide)) if block.slide else ("page", str(block.page))
            yield place, block

    def _section(self, place: tuple[str, str], blocks: list[Block]) -> Iterator[str]:
        kind, name = place
        if kind == "sheet":
            if not (blocks[0].kind == "heading" and blocks[0].text == name):
                yield f"## {self._heading_text(name)}"
        elif kind:
            yield f"<!-- {kind} {name} -->"
        for (time, speaker), turn in groupby(blocks, _turn_of):
            yield from self._turn(time, speaker, list(turn))

    def _turn(self, time: str, speaker: str, blocks: list[Block]) -> Iterator[str]:
        """A turn of a conversation opens with its time and its speaker."""
        lead = self._text(f"{time and f'({time})'} {speaker and f'{speaker}:'}")
        parts = self._runs(blocks)
        if lead:
            yield f"{lead} {next(parts)}" if blocks[0].kind == "paragraph" else lead
        yield from parts

    def _runs(self, blocks: list[Block]) -> Iterator[str]:
        for (block_kind, _), run in groupby(blocks, lambda block: (block.kind, block.table)):
            if block_kind == "row":
                yield self._table(list(run))
            elif block_kind == "item":
                yield self._list(list(run))
            elif block_kind == "quote":
                yield self._quotation(run)
            elif block_kind == "code" and self._document.format == "code":
                pieces = list(run)
                yield _fenced("\n\n".join(piece.text for piece in pieces), pieces[0].label)
            else:
                yield from map(self._block, run)

    def _block(self, block: Block) -> str:
        if block.kind == "code":
            return _fenced(block.text, block.label)
        if block.kind == "heading":
            text = self._heading_text(f"{block.label} {_text_of(block)}")
            return text and f"{'#' * min(max(block.level, 1), 6)} {text}"
        text = self._text(_text_of(block))
        if block.kind == "note" and text:
            return _quoted(f"**{self._one_line(block.label) or 'Note'}:** {text}")
        if block.kind == "furniture" and text:
            is_new = text not in self._furniture
            self._furniture.add(text)
            return f"<small>{text}</small>" if is_new else ""
        return text

    def _quotation(self, blocks: Iterable[Block]) -> str:
        parts: list[str] = []
        for is_list, run in groupby(blocks, lambda block: bool(block.label)):
            same = list(run)
            parts += [self._list(same)] if is_list else map(self._block, same)
        return _quoted("\n\n".join(filter(None, parts)))

    def _list(self, items: list[Block]) -> str:
        lines = []
        open_items: list[tuple[int, int]] = []  # the level, and the column where the text starts
        for item in items:
            depth = len(open_items)
            while open_items and open_items[-1][0] >= item.level:
                open_items.pop()
            indent = open_items[-1][1] if open_items else 0
            label = clean(item.label).strip()
            marker = label if _NUMBER.fullmatch(label) else "-"
            is_spoken = marker == "-" and any(character.isalnum() for character in label)  # "(a)", "১."
            text = self._text(f"{label} {_text_of(item)}" if is_spoken else _text_of(item))
            if text:
                column = indent + len(marker) + 1
                # Only a list that starts at 1 may follow a line of text directly.
                is_first_child = 0 < depth == len(open_items) and marker not in ("-", "1.", "1)")
                gap = "\n" if is_first_child else ""
                lines.append(f"{gap}{' ' * indent}{marker} " + text.replace("\n", "\n" + " " * column))
                open_items.append((item.level, min(column, 80)))
        return "\n".join(lines)

    def _table(self, rows: list[Block]) -> str:
        if rows[0].header:
            self._header = rows[0]
        elif rows[0].page and 0 < rows[0].table == self._header.table:  # it goes on from the page before
            rows = [self._header, *rows]
        grid = [[self._cell(plain(cell, _STRIKE)) for cell in row.cells or [row.spans]] for row in rows]
        width = max(map(len, grid))
        if not rows[0].header:  # Markdown has no table without one
            grid.insert(0, [])
        grid.insert(1, ["---"] * width)
        grid[0] += [""] * (width - len(grid[0]))
        # Short rows are padded for looks only, so not where one very wide row would multiply the size.
        padded = width if width <= 50 else 0
        return "\n".join(f"| {' | '.join(cells + [''] * (padded - len(cells)))} |" for cells in grid)

    def _cell(self, text: str) -> str:
        if _PLAIN_CELL.fullmatch(text):
            return text
        return "<br>".join(self._escaped(line).replace("|", "\\|") for line in _lines(text))

    def _heading_text(self, text: str) -> str:
        return re.sub(r"(?<![^ ])#(?=#*+$)", r"\\#", self._one_line(text))

    def _one_line(self, text: str) -> str:
        return self._escaped(" ".join(_lines(text)))

    def _text(self, text: str) -> str:
        """Two spaces before a line break keep it one."""
        return "  \n".join(_inert_start(self._escaped(line)) for line in _lines(text))

    def _escaped(self, line: str) -> str:
        if not _MAY_BE_MARKUP.search(line):
            return line
        if not self._is_marked_up:
            line = _INLINE.sub(r"\\\g<0>", line)
        elif "<" in line or "```" in line:
            line = _TAGS_OUTSIDE_CODE.sub(_escaped_tag, line)
        return line.replace(_STRIKE, STRIKE)


def _text_of(block: Block) -> str:
    return block.text if block.cells else plain(block.spans, _STRIKE)


def _turn_of(block: Block) -> tuple[str, str]:
    return ("", "") if block.kind == "heading" else (block.time, block.speaker)


def _inert_start(line: str) -> str:
    start = _LINE_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def _escaped_tag(found: re.Match[str]) -> str:
    return "".join(f"\\{character}" for character in found[2]) if found[2] else found[0]


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, clean(text).split("\n")) if line]


def _quoted(text: str) -> str:
    return text and "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _fenced(code: str, language: str) -> str:
    code = clean(code)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("``+", code))])
    return (
        code.strip()
        and f"{fence}{language if re.fullmatch(r'[A-Za-z0-9+#.-]+', language) else ''}\n{code}\n{fence}"
    )
