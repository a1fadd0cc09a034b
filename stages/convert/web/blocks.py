"""One walk over a parsed page, which turns it into headings, paragraphs, list items, quotes and code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree

from stages.common.document import Block, Span
from stages.convert.reading import Reading
from stages.convert.web import page
from stages.convert.web.inline import Run, spans_within
from stages.convert.web.lists import Numbers, add_boxes
from stages.convert.web.page import BLOCKS, HEADINGS, Element
from stages.convert.web.styles import looks_of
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

    def __init__(self, root: Element, reading: Reading, linked_styles: Sequence[str] = ()) -> None:
        self._root, self._reading = root, reading
        self._looks = looks_of(root, reading.rules, linked_styles)  # before pruning removes the style sheets
        page.prune(root)
        add_boxes(root, self._looks, reading.rules)
        self._tables = lift_tables(root, self._looks, reading)
        self._run = Run(self._looks)
        self._line: Any = None  # where the current run starts
        self._items: list[_Item] = []
        self._lists: list[Numbers | None] = []  # the open ones; None for bullets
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
            self._lists.append(Numbers(element))
        elif element.tag == "ul":
            self._lists.append(None)
        elif element.tag == "li":
            outer = self._items[-1] if self._items else None
            label = numbers.label(element) if self._lists and (numbers := self._lists[-1]) else ""
            self._items.append(_Item(label, outer.level + outer.has_text if outer else 0))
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

    def _end_paragraph(self) -> None:
        if spans := self._run.take(self._reading.rules):
            self._add(Block(spans=spans, line=self._line))

    def _add_whole(self, element: Any) -> None:
        spans, line = spans_within(element, self._looks), element.sourceline
        if not spans:
            return
        if element.tag == "nav":
            menu = [Span(span.text.replace("\n", " · "), *span.look) for span in spans]
            self._reading.blocks.append(Block("furniture", menu, line=line))
        elif element.tag == "pre":
            self._add(Block("code", spans, line=line))
        else:
            self._add(Block("heading", spans, level=int(element.tag[1]), line=line))

    def _add(self, block: Block) -> None:
        """A list item's first text becomes the item. In a quotation it is a quote with the item's label."""
        item = self._items[-1] if self._items else None
        if self._quote_depth:
            block.kind, block.level = "quote", 0
        if item and not item.has_text:
            block.kind, block.level = "quote" if self._quote_depth else "item", item.level
            block.label = item.label or "•" * bool(self._quote_depth)
            item.has_text = True
        self._reading.blocks.append(block)
