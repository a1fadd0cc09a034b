"""The text, tables and drawings of OpenDocument, which all its kinds of file share."""

import posixpath
import re
from collections.abc import Iterator

from stages.convert.limits import exceeded
from stages.convert.office.common import content
from stages.convert.office.common.content import MAX_COLUMNS, Cell, Paragraph, Picture, Piece, Row, Table
from stages.convert.office.common.equations import MATH_FONT, mathml
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    all_text,
    attribute,
    attributes,
    binary,
    child,
    descendants,
    integer,
    local,
)
from stages.convert.office.common.numbering import Counters
from stages.convert.office.common.package import Package
from stages.convert.office.common.pages import Pages
from stages.convert.office.common.writer import Writer
from stages.convert.office.opendocument.forms import Controls, field_value
from stages.convert.office.opendocument.styles import Styles, TextLook, next_label

_BLANKS = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_DRAWING = ":drawing:1.0}"  # how the namespace of shapes ends
_UNREAD = frozenset({"ruby-text", "number", "forms", "script", "notes", "hidden-paragraph"})
_PAGE_FIELDS = frozenset({"page-number", "page-count"})
# Fields that LibreOffice fills in anew, from the clock, the file's path, the user or the installed fonts.
_VOLATILE_FIELDS = re.compile(
    r"date|time|file-name|template-name|page-(number|count)|editing-.*|author-.*|sender-.*|print.*|"
    r"(creation|modification)-.*|(initial-)?creator"
)


class TextReader:
    """`converted` says that LibreOffice has just made the file, so that some fields are volatile."""

    def __init__(self, package: Package | None, styles: Styles, writer: Writer, converted: bool) -> None:
        self.package, self.styles, self.writer, self.converted = package, styles, writer, converted
        self.pages = Pages()
        self.in_furniture = False
        self._headings = Counters()
        self._lists: dict[str, Counters] = {}  # by a list's id, and by the name of its style
        self._deletions: set[str] = set()  # tracked changes whose text may still stand in the body
        self._deleting: set[str] = set()
        self._seen: set[str] = set()
        self._controls = Controls()
        self._cells = 0  # filled ones so far, with their repeats

    def pieces(self, element: Element, look: TextLook) -> list[Piece]:
        found: list[Piece] = []
        for item in element:
            found += self.piece(item, look)
        return found

    def piece(self, element: Element, look: TextLook) -> list[Piece]:
        match name := local(element.tag):
            case "p" | "h":
                return self._paragraph(element, look)
            case "list":
                return self._list(element, look)
            case "table":
                return [self._table(element, look)]
            case "annotation":
                return content.comment(self.aside(element, look), child(element, "creator").text or "")
            case "soft-page-break" | "tracked-changes" | "change-start" | "change-end":
                self._marker(name, element)
                return []
            case "image":
                return [Picture(self._file(element)), *self.pieces(element, look)]
            case "object":
                return self._object(element)
            case "object-ole" if not self.converted:  # after conversion, these come from the original
                name = posixpath.basename(attribute(element, "href"))
                self.writer.embed(name or "Object", self._file(element))
                return []
            case "control":
                return self._controls.shown(element)
            case "desc":
                return content.description(element.text or "")
            case _ if _DRAWING in str(element.tag):
                return self._shape(element, look)
        return [] if name in _UNREAD else self.pieces(element, look)

    def _marker(self, name: str, element: Element) -> None:
        if name == "soft-page-break":
            self.pages.laid_out_break()
        elif name == "tracked-changes":
            self._deletions |= {
                attribute(each, "id") for each in element if child(each, "deletion") is not NOTHING
            }
        elif name == "change-start":
            self._deleting |= self._deletions & {attribute(element, "change-id")}
        else:
            self._deleting.discard(attribute(element, "change-id"))

    def aside(self, element: Element, look: TextLook) -> list[Piece]:
        """Text outside the main flow, such as a note. Its page breaks are not counted."""
        pages, self.pages = self.pages, Pages()
        self.pages.current = pages.current
        found = self.pieces(element, look)
        self.pages = pages
        return found

    def _shape(self, element: Element, look: TextLook) -> list[Piece]:
        for key, name in element.items():
            if local(key) == "style-name":
                look = self.styles.look(
                    "graphic" if _DRAWING in str(key) else "presentation", str(name), look
                )
        look = self.styles.look("paragraph", attribute(element, "text-style-name"), look)
        if len(element) and local(element[0].tag) in ("table", "object", "object-ole"):
            # What follows is only a picture of it, which matters if the object itself could not be read.
            members = len(self.writer.reading.document.members)
            found = self.piece(element[0], look)
            is_read = found or len(self.writer.reading.document.members) > members
            return found if is_read or len(element) < 2 else self.piece(element[1], look)
        return self.aside(element, look)

    def _paragraph(self, element: Element, look: TextLook) -> list[Piece]:
        name = attribute(element, "style-name")
        style = self.styles.get("paragraph", name)
        paragraph = Paragraph()
        paragraph.classify(style.get("name", ""), 9, self.writer.rules)
        if style.get("break-before") == "page":
            self.pages.begin()
        after: list[Piece] = []
        self._inline(element, self.styles.look("paragraph", name, look), paragraph, after)
        self.pages.blank = False
        for piece in after:
            if not isinstance(piece, Table):
                piece.page = paragraph.page or self.pages.current
        if style.get("break-after") == "page":
            self.pages.turn()
        if local(element.tag) == "h":
            paragraph.kind = "heading"
            paragraph.level = min(max(integer(attribute(element, "outline-level")), 1), 9)
            if "list-style-name" not in style and attribute(element, "is-list-header") != "true":
                self._number_heading(element, paragraph)
        return [paragraph, *after]

    def _number_heading(self, element: Element, paragraph: Paragraph) -> None:
        if next(element.iterancestors("{*}list"), None) is None:
            start = attribute(element, "start-value")
            if attribute(element, "restart-numbering") == "true":
                self._headings.restart(paragraph.level - 1)
            label = next_label(
                self.styles.outline, paragraph.level - 1, self._headings, self.writer.rules, start
            )
            paragraph.number(label or "", 0)

    def _inline(self, element: Element, look: TextLook, paragraph: Paragraph, after: list[Piece]) -> None:
        self._add(element.text, look, paragraph)
        for item in element:
            name = local(item.tag)
            if name == "s":
                paragraph.add(" " * min(integer(attribute(item, "c"), 1), 200), look.for_span)
            elif name in ("tab", "line-break"):
                paragraph.add("\t" if name == "tab" else "\n", look.for_span)
            elif name == "fieldmark":
                self._add(field_value(item), look, paragraph)
            elif name == "note":
                after += self._note(item, paragraph)
            elif name in ("annotation", "soft-page-break", "change-start", "change-end") or _DRAWING in str(
                item.tag
            ):
                drawn = self.piece(item, self.styles.default("paragraph"))
                if next(descendants(item, "object"), None) is not None and _is_equation(drawn):
                    paragraph.runs += next(content.paragraphs(drawn)).runs
                else:
                    after += drawn
            elif self._is_shown(name, item):
                if name == "a" and not self._deleting:
                    paragraph.link(attribute(item, "href"))
                self._inline(
                    item, self.styles.look("text", attribute(item, "style-name"), look), paragraph, after
                )
            self._add(item.tail, look, paragraph)

    def _is_shown(self, name: str, element: Element) -> bool:
        if not name or name in _UNREAD or (self.in_furniture and name in _PAGE_FIELDS):
            return False
        is_volatile = _VOLATILE_FIELDS.fullmatch(name) and (
            name in ("date", "time") or attribute(element, "fixed") != "true"
        )
        return not (self.converted and (is_volatile or attribute(element, "reference-format") == "page"))

    def _add(self, text: str | None, look: TextLook, paragraph: Paragraph) -> None:
        if text and not self._deleting:
            self.pages.blank = False
            paragraph.page = paragraph.page or self.pages.current
            paragraph.add(_BLANKS.sub(" ", text), look.for_span, look.bold)

    def _note(self, element: Element, paragraph: Paragraph) -> list[Piece]:
        mark = all_text(child(element, "note-citation"))
        paragraph.mark(f"[{mark}]")
        label = f"{attribute(element, 'note-class', 'footnote').title()} {mark}"
        return content.recast(
            self.aside(child(element, "note-body"), self.styles.default("paragraph")), "note", label
        )

    def _list(self, element: Element, look: TextLook) -> list[Piece]:
        settings = attributes(element)
        name = settings.get("style-name", "")
        earlier = f"style {name}" if settings.get("continue-numbering") == "true" else ""
        counters = self._lists.get(settings.get("continue-list", earlier)) or Counters()
        self._lists[f"style {name}"] = self._lists[settings.get("id", "no id")] = counters
        return self._items(element, look, self.styles.list_style(name), counters, 0)

    def _items(
        self, element: Element, look: TextLook, style: Element, counters: Counters, level: int
    ) -> list[Piece]:
        if own := attribute(element, "style-name"):
            style = self.styles.list_style(own)
        found: list[Piece] = []
        for item in element:
            numbered = local(item.tag) != "list-item"  # a list's header has no number
            for part in item:
                if local(part.tag) == "list":
                    found += self._items(part, look, style, counters, level + 1)
                    continue
                pieces = self.piece(part, look)
                if not numbered and pieces and isinstance(pieces[0], Paragraph):
                    numbered = True
                    implied = self.styles.get("paragraph", attribute(part, "style-name")).get(
                        "list-style-name", ""
                    )
                    chosen = self.styles.list_style(implied) if style is NOTHING else style
                    label = next_label(
                        chosen, level, counters, self.writer.rules, attribute(item, "start-value")
                    )
                    if label is not None:
                        pieces[0].number(label, level)
                found += pieces
        return found

    def _table(self, element: Element, look: TextLook) -> Table:
        if self.styles.get("table", attribute(element, "style-name")).get("break-before") == "page":
            self.pages.begin()
        table = Table()
        merged_until: dict[int, int] = {}  # for each column, the first row below its merged cell
        for item, header in self._rows(element):
            row = Row(
                header=header or (not table.rows and attribute(element, "use-first-row-styles") == "true")
            )
            before = self._cells
            for cell in self.pages.side_by_side(item):
                self._cell(cell, look, row, len(table.rows), merged_until)
            row.page = self.pages.of_row(row)
            repeats = max(integer(attribute(item, "number-rows-repeated")), 1) if self._cells > before else 1
            self._count((self._cells - before) * (repeats - 1))
            table.rows += [row] * repeats
        return table

    def _cell(
        self, element: Element, look: TextLook, row: Row, index: int, merged_until: dict[int, int]
    ) -> None:
        settings = attributes(element)
        if "number-rows-spanned" in settings:
            merged_until[len(row.cells)] = index + integer(settings["number-rows-spanned"])
        covered = local(element.tag) == "covered-table-cell"
        look = self.styles.look("table-cell", settings.get("style-name", ""), look)
        before = self._cells
        pieces = [] if covered else self.pieces(element, look)
        repeats = min(integer(settings.get("number-columns-repeated"), 1), MAX_COLUMNS - len(row.cells))
        if pieces:
            inside, self._cells = self._cells - before, before
            self._count((inside + repeat_cost(len(all_text(element)))) * max(repeats, 1))
        for _ in range(max(repeats, 1)):
            continues = covered and index < merged_until.get(len(row.cells), 0)
            row.cells.append(Cell(pieces, continues, spanned=covered and not continues))

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > self.writer.rules["office"]["cells"]:
            raise exceeded("cells", "What its tables repeat", self.writer.rules)

    def _rows(self, element: Element, header: bool = False) -> Iterator[tuple[Element, bool]]:
        for item in element:
            name = local(item.tag)
            if name == "table-row":
                yield item, header
            elif name == "soft-page-break":
                self.pages.laid_out_break()
            elif name in ("table-header-rows", "table-rows", "table-row-group"):
                yield from self._rows(item, header or name == "table-header-rows")

    def _object(self, element: Element) -> list[Piece]:
        """An embedded formula, chart or document."""
        if len(element) and not attribute(element, "href"):
            root = element[-1]
        elif self.package and (folder := self._unseen(element)):
            root = self.package.xml(f"{folder.rstrip('/')}/content.xml")
        else:
            return []
        if local(root.tag) == "math":
            return [content.line(mathml(root), MATH_FONT)]
        if self.converted and child(root, "body", "chart") is NOTHING:
            return []
        inner = TextReader(None, Styles(), self.writer, self.converted)
        inner.styles.load(root)
        inner.pages.current = self.pages.current
        return inner.pieces(child(root, "body"), TextLook())

    def _file(self, element: Element) -> bytes:
        """The bytes that an element holds, or names in the package. A link out of it is never followed."""
        if self.package and attribute(element, "href"):
            return self.package.read(self._unseen(element))
        return binary(child(element, "binary-data"))

    def _unseen(self, element: Element) -> str:
        part = attribute(element, "href")
        if part in self._seen:
            return ""
        self._seen.add(part)
        return part


def repeat_cost(characters: int) -> int:
    """How many cells one repeat counts as against the limit. Long text counts as more, as each is copied."""
    return 1 + characters // 20


def _is_equation(pieces: list[Piece]) -> bool:
    return (
        len(pieces) == 1
        and isinstance(pieces[0], Paragraph)
        and [look.font for _, look in pieces[0].runs] == [MATH_FONT]
    )
