"""One walk over a parsed page, which turns it into headings, paragraphs, list items, quotes and code."""

import re
from dataclasses import dataclass
from typing import Any

from lxml import etree

from stages.common.document import Block, Span
from stages.convert.reading import Reading
from stages.convert.web import page
from stages.convert.web.inline import Run, spans_within
from stages.convert.web.page import BLOCKS, HEADINGS, Element
from stages.convert.web.styles import fonts_of
from stages.convert.web.tables import lift_tables

_READ_WHOLE = (*HEADINGS, "pre", "nav")  # each gives one block, whatever it contains


@dataclass
class _Item:
    """A list item that the walk is inside."""

    label: str  # "3.", or "" for a bullet
    level: int
    has_text: bool = False


class PageWalk:
    """Adds the blocks of a page to a reading. It changes the tree that it is given."""

    def __init__(self, root: Element, reading: Reading) -> None:
        self._root, self._reading = root, reading
        self._fonts = fonts_of(root)  # before pruning removes the style sheets
        page.prune(root)
        self._tables = lift_tables(root, self._fonts, reading)
        self._run = Run(self._fonts)
        self._line: Any = None  # where the current run starts
        self._items: list[_Item] = []
        self._lists: list[int | None] = []  # the next number in each open list; None for bullets
        self._quote_depth = 0

    def read(self) -> None:
        walk: Any = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            is_second_break = element.tag == "br" and event == "start" and self._run.ends_line
            if element.tag in BLOCKS or is_second_break:
                self._end_paragraph()
            if not self._run:
                self._line = element.sourceline
            if event == "end":
                self._leave(element)
            elif element.tag in _READ_WHOLE:
                self._add_whole(element)
                walk.skip_subtree()
            else:
                self._enter(element)
        self._end_paragraph()

    def _enter(self, element: Element) -> None:
        if element.tag == "ol":
            start = element.get("start", "")
            self._lists.append(int(start) if re.fullmatch("[0-9]{1,9}", start) else 1)
        elif element.tag == "ul":
            self._lists.append(None)
        elif element.tag == "li":
            outer = self._items[-1] if self._items else None
            self._items.append(_Item(self._next_label(), outer.level + outer.has_text if outer else 0))
        elif element.tag == "blockquote":
            self._quote_depth += 1
        self._run.enter(element)

    def _leave(self, element: Element) -> None:
        if element.tag in ("ol", "ul"):
            self._lists.pop()
        elif element.tag == "li":
            self._items.pop()
        elif element.tag == "blockquote":
            self._quote_depth -= 1
        elif element in self._tables:
            self._reading.blocks += self._tables[element]
        self._run.leave(element)

    def _next_label(self) -> str:
        if not self._lists or (number := self._lists[-1]) is None:
            return ""
        self._lists[-1] = number + 1
        return f"{number}."

    def _end_paragraph(self) -> None:
        if spans := self._run.take(self._reading.rules):
            self._add(Block(spans=spans, line=self._line))

    def _add_whole(self, element: Any) -> None:
        spans, line = spans_within(element, self._fonts), element.sourceline
        if not spans:
            return
        if element.tag == "nav":
            menu = [Span(span.text.replace("\n", " · "), span.font) for span in spans]
            self._reading.blocks.append(Block("furniture", menu, line=line))
        elif element.tag == "pre":
            self._add(Block("code", spans, line=line))
        else:
            self._add(Block("heading", spans, level=int(element.tag[1]), line=line))

    def _add(self, block: Block) -> None:
        """Text inside a quotation becomes a quote. Elsewhere, a list item's first text becomes the item."""
        item = self._items[-1] if self._items else None
        if self._quote_depth:
            block.kind, block.level = "quote", 0
        elif item and not item.has_text:
            block.kind, block.level, block.label = "item", item.level, item.label
            item.has_text = True
        self._reading.blocks.append(block)
