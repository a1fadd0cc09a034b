"""Takes the text out of a page before MarkItDown lays it out, and puts it back afterwards.

Markdown cannot carry fonts or line numbers, and Bijoy's letters are Markdown's markup. So each piece of
text is swapped for a numbered slot, and MarkItDown sees only the page's structure.
"""

import re
from typing import Any

from lxml import etree
from msgspec.structs import replace

from stages.common.document import Block, Span
from stages.common.rulebook import Rules
from stages.convert.reading import Reading
from stages.convert.web import page
from stages.convert.web.inline import Run, spans_within
from stages.convert.web.page import BLOCKS, HEADINGS, Element
from stages.convert.web.styles import fonts_of
from stages.convert.web.tables import lift_tables

_SLOT = re.compile(r"⟦(\d+)⟧")
_CONTAINERS = ("blockquote", "li", "ol", "ul")
_DEEPEST = 40  # MarkItDown recurses
_LONGEST_LIST = 100  # it counts an item's elder siblings to number it, so long lists are cut up


class Skeleton:
    """The slots of one page, or of all the pages of a book."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._slots: list[list[Block]] = []
        self.title = ""
        self.page_characters = 0  # of the last page's text

    def extract(self, source: str) -> bytes:
        """The page's structure, as HTML with slots."""
        root = page.parse(source)
        if root is None:
            return b"<body>"
        self.title = " ".join(str(root.xpath("string(//title[not(ancestor::svg)])")).split())
        fonts = fonts_of(root)
        page.prune(root)
        self.page_characters = page.text_length(root)
        tables = lift_tables(root, fonts, self._reading)
        return _Walk(self._slots, fonts, tables, self._reading.rules).structure(root).encode()

    def fill(self, blocks: list[Block]) -> list[Block]:
        """MarkItDown's blocks with the text back in. Text whose slot got lost on the way comes last."""
        unused = dict(enumerate(self._slots))
        filled = []
        for block in blocks:
            slots = _SLOT.findall(block.text)
            if not slots and any(map(str.isalpha, block.text)):  # its own words, such as a book's details
                filled.append(block)
            for content in (content for slot in slots for content in unused.pop(int(slot), ())):
                takes_shape = content.kind == "paragraph"
                filled.append(
                    replace(block, spans=content.spans, line=content.line) if takes_shape else content
                )
        return filled + [content for slot in unused.values() for content in slot]


class _Walk:
    """One pass over a page, which gathers text into slots and keeps the tags that give structure."""

    def __init__(
        self,
        slots: list[list[Block]],
        fonts: dict[Element, str],
        tables: dict[Element, list[Block]],
        rules: Rules,
    ) -> None:
        self._slots, self._fonts, self._tables, self._rules = slots, fonts, tables, rules
        self._html = ["<body>"]
        self._open: list[Element] = []  # the containers that were kept
        self._numbers: dict[Element, int] = {}  # of the next item in each ordered list
        self._run = Run(fonts)
        self._line: Any = None  # on which the run starts

    def structure(self, root: Element) -> str:
        walk: Any = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            # Two line breaks in a row end a paragraph, too.
            if element.tag in BLOCKS or (element.tag == "br" and event == "start" and self._run.ends_line):
                self._add_text("p", self._run.take(self._rules), self._line)
            if not self._run:
                self._line = element.sourceline
            if event == "end":
                self._leave(element)
            elif element.tag in (*HEADINGS, "pre", "nav"):
                self._add_text(element.tag, spans_within(element, self._fonts), element.sourceline)
                walk.skip_subtree()
            else:
                self._enter(element)
        self._add_text("p", self._run.take(self._rules), self._line)
        return "".join(self._html)

    def _enter(self, element: Element) -> None:
        if element.tag in _CONTAINERS and len(self._open) < _DEEPEST:
            if element.tag == "li" and self._open and self._open[-1].tag == "ol":
                self._count_item(self._open[-1])
            self._open.append(element)
            self._html.append(f"<{element.tag}>")
        self._run.enter(element)

    def _leave(self, element: Element) -> None:
        if self._open and self._open[-1] is element:
            self._html.append(f"</{self._open.pop().tag}>")
        elif element in self._tables:
            self._add_slot("p", self._tables[element])
        self._run.leave(element)

    def _count_item(self, ordered_list: Element) -> None:
        start = ordered_list.get("start", "")
        number = self._numbers.get(ordered_list, int(start) if re.fullmatch("[0-9]{1,9}", start) else 1)
        if ordered_list not in self._numbers or number % _LONGEST_LIST == 0:
            self._html.append(f'</ol><ol start="{number}">')
        self._numbers[ordered_list] = number + 1

    def _add_text(self, tag: str, spans: list[Span], line: int | None) -> None:
        if spans and tag == "nav":
            menu = [Span(span.text.replace("\n", " · "), span.font) for span in spans]
            self._add_slot("p", [Block("furniture", menu, line=line)])
        elif spans:
            self._add_slot(tag, [Block(spans=spans, line=line)])

    def _add_slot(self, tag: str, content: list[Block]) -> None:
        self._html.append(f"<{tag}>⟦{len(self._slots)}⟧</{tag}>")
        self._slots.append(content)
