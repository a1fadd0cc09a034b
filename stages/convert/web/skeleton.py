"""Takes the text out of a page before MarkItDown lays it out, and puts it back afterwards.

Markdown cannot carry fonts or line numbers, and Bijoy's letters are Markdown's markup. So each piece of
text is swapped for a numbered slot, and MarkItDown sees only the page's structure.
"""

import re
from itertools import groupby

from lxml import etree
from msgspec.structs import replace

from stages.convert.web.styles import declared_fonts
from stages.convert.web.tables import straighten_tables
from stages.document import Block, Span, plain

Element = etree._Element

_SLOT = re.compile(r"⟦(\d+)⟧")
_NESTING_TAG = re.compile(r"</?(?!(?:script|style|title|br|img)\b)([a-z][\w:-]*+)[^<>]*+>", re.IGNORECASE)
_UNSEEN = ("script", "style", "template", "title", "meta", "link", "xml", "datalist", "rp", "annotation")
_STRUCTURE = frozenset({
    "blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "pre", "table", "td", "th", "tr", "ul",
})  # fmt: skip
_BREAKS = frozenset({
    "address", "article", "aside", "body", "caption", "center", "dd", "details", "dialog", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "main", "nav", "noscript",
    "p", "section", "summary", "textarea",
})  # fmt: skip
_SPACED = frozenset({"button", "label", "option", "text"})
_ONE_LINE = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "pre", "td", "th"})  # hold no blocks in Markdown
_DEEPEST = 40  # MarkItDown recurses
_LONGEST_LIST = 200  # it counts an item's elder siblings to number it


class Skeleton:
    """The slots of one page, or of all the pages of a book."""

    def __init__(self) -> None:
        self._slots: list[Block] = []
        self.title = ""

    def extract(self, page: str) -> bytes:
        """The page's structure, as HTML with slots."""
        root = _parse(page)
        if root is None:
            return b"<body>"
        self.title = " ".join((root.findtext("head/title") or "").split())
        fonts = declared_fonts(root)
        etree.strip_elements(root, *_UNSEEN, with_tail=False)
        straighten_tables(root)
        return _Walk(self._slots, fonts).structure(root).encode()

    def fill(self, blocks: list[Block]) -> list[Block]:
        """MarkItDown's blocks with the text back in. Text whose slot got lost on the way comes last."""
        unused = dict(enumerate(self._slots))

        def take(spans: list[Span]) -> list[Block]:
            return [unused.pop(int(slot)) for slot in _SLOT.findall(plain(spans)) if int(slot) in unused]

        filled = []
        for block in blocks:
            if block.cells:
                cells = [take(cell) for cell in block.cells]
                block.cells = [cell[0].spans if cell else [] for cell in cells]
                block.line = next((cell[0].line for cell in cells if cell), None)
                filled.append(block)
            elif not _SLOT.search(block.text):
                filled.append(block)
            for slot in take(block.spans):
                kind = "furniture" if slot.kind == "furniture" else block.kind
                filled.append(replace(block, kind=kind, spans=slot.spans, line=slot.line))
        return filled + list(unused.values())



def _parse(page: str) -> Element | None:
    # XHTML may close any tag in itself, but an HTML parser would read on for the end of these.
    page = re.sub(r"<(script|style|title|textarea|iframe)\b[^<>]*/>", "", page, flags=re.IGNORECASE)
    page = re.sub(r"</(?:body|html)\s*>", "", page, flags=re.IGNORECASE)  # browsers show what follows
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(page.replace("\0", "").encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):  # type: ignore[attr-defined]
        # Thousands of tags were never closed, and the parser gave up. Without them the text is all there.
        flat = _NESTING_TAG.sub(lambda tag: "<hr>" if tag[1].lower() in _STRUCTURE | _BREAKS else "", page)
        return etree.fromstring(flat.replace("\0", "").encode(errors="replace"), parser)
    return root


class _Walk:
    """One pass over a page, which gathers text into slots and keeps the tags that give structure."""

    def __init__(self, slots: list[Block], fonts: dict[Element, str]) -> None:
        self._slots = slots
        self._fonts = fonts
        self._inherited = [""]
        self._html = ["<body>"]
        self._open: list[Element] = []  # the tags that were kept
        self._whole: Element | None = None  # the open element whose content all goes into one slot
        self._spans: list[Span] = []
        self._line: int | None = None
        self._numbers: dict[Element | None, int] = {}  # of the next item in each ordered list

    def structure(self, root: Element) -> str:
        for event, element in etree.iterwalk(root, events=("start", "end")):
            if event == "start":
                self._inherited.append(self._fonts.get(element) or self._inherited[-1])
                self._enter(element)
                self._add(_implied_text(element) + (element.text or ""), element)
            else:
                self._leave(element)
                self._inherited.pop()
                self._add(element.tail or "", element)
        self._close_slot()
        return "".join(self._html)

    def _enter(self, element: Element) -> None:
        tag = element.tag
        if tag == "br":
            self._break_line()
        elif _is_exponent(element) and self._spans and self._spans[-1].text[-1:].isdigit():
            self._add("^", element)  # or ten squared would read as 102
        elif tag in _STRUCTURE or tag in _BREAKS:
            if self._whole is not None:
                self._separate()
                return
            self._close_slot()
            if tag in _STRUCTURE and len(self._open) < _DEEPEST:
                self._keep(element)
            if tag in _ONE_LINE or tag == "nav":
                self._whole = element

    def _keep(self, element: Element) -> None:
        parent = element.getparent()
        if element.tag == "li" and self._open and self._open[-1] is parent and parent.tag == "ol":
            start = parent.get("start", "")
            number = self._numbers.get(parent, int(start) if re.fullmatch("[0-9]{1,9}", start) else 1)
            if parent not in self._numbers or number % _LONGEST_LIST == 0:
                self._html.append(f'</ol><ol start="{number}">')
            self._numbers[parent] = number + 1
        self._open.append(element)
        self._html.append(f"<{element.tag}>")

    def _leave(self, element: Element) -> None:
        if self._whole is not None and self._whole is not element:
            if element.tag in _STRUCTURE or element.tag in _BREAKS:
                self._separate()
        elif element.tag in _STRUCTURE or element.tag in _BREAKS:
            self._close_slot()
            self._whole = None
            if self._open and self._open[-1] is element:
                self._html.append(f"</{self._open.pop().tag}>")
        if element.tag in _SPACED or _is_before_another_link(element):
            self._add(" ", element)

    def _is_verbatim(self) -> bool:
        return self._whole is not None and self._whole.tag == "pre"

    def _separate(self) -> None:
        if self._spans and not self._spans[-1].text.endswith("\n" if self._is_verbatim() else (" ", "\n")):
            self._spans.append(Span("\n" if self._is_verbatim() else " ", self._spans[-1].font))

    def _break_line(self) -> None:
        """Two breaks in a row end a paragraph."""
        if self._spans and self._spans[-1].text == "\n" and self._whole is None:
            self._close_slot()
        elif self._spans:
            if not self._is_verbatim():
                self._spans[-1].text = self._spans[-1].text.rstrip(" ")
            self._spans.append(Span("\n", self._spans[-1].font))

    def _add(self, text: str, element: Element) -> None:
        if not self._is_verbatim():
            text = re.sub(r"[ \t\n\r\f]+", " ", text)
            if not self._spans or self._spans[-1].text.endswith((" ", "\n")):
                text = text.lstrip(" ")
        if text:
            if not self._spans:
                self._line = element.sourceline  # type: ignore[assignment]
            self._spans.append(Span(text, self._inherited[-1]))

    def _close_slot(self) -> None:
        spans, self._spans = self._spans, []
        while spans and not spans[-1].text.strip():
            spans.pop()
        if not spans:
            return
        spans = [Span("".join(span.text for span in run), font) for font, run in groupby(spans, _font_of)]
        spans[0].text = spans[0].text.lstrip("\n" if self._is_verbatim() else None)
        spans[-1].text = spans[-1].text.rstrip()
        is_menu = self._whole is not None and self._whole.tag == "nav"
        slot = f"⟦{len(self._slots)}⟧"
        self._slots.append(Block("furniture" if is_menu else "paragraph", spans, line=self._line))
        self._html.append(slot if self._whole is not None and not is_menu else f"<p>{slot}</p>")


def _is_before_another_link(element: Element) -> bool:
    """A style sheet sets such links apart."""
    return element.tag == "a" and not element.tail and getattr(element.getnext(), "tag", "") == "a"


def _is_exponent(element: Element) -> bool:
    return element.tag == "sup" and bool(re.match(r"[-−]?\d", element.text or ""))


def _font_of(span: Span) -> str:
    return span.font


def _implied_text(element: Element) -> str:
    """What an element shows without containing it."""
    if element.tag == "img":
        return f" {alternative} " if (alternative := element.get("alt", "").strip()) else ""
    if element.tag != "input":
        return ""
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return "[x] " if "checked" in element.attrib else "[ ] "
    return "" if kind in ("hidden", "password") else f" {element.get('value', '')} "
