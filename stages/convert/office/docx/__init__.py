"""Word documents and templates: docx, docm, dotx and dotm, and the same as one XML file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from stages.common.document import Look
from stages.convert.office.common import content
from stages.convert.office.common.content import Cell, Paragraph, Piece, Row, Table
from stages.convert.office.common.drawing import Drawing, Theme
from stages.convert.office.common.equations import MATH_FONT, office_math
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    alternative,
    child,
    descendants,
    integer,
    local,
    relationship_id,
)
from stages.convert.office.common.package import Package
from stages.convert.office.common.pages import PAGE_FIELD, Pages
from stages.convert.office.common.writer import Writer
from stages.convert.office.docx import single_xml
from stages.convert.office.docx.styles import OFF, VAL, Format, Lists, Styles, W, effects, paragraph_format
from stages.convert.reading import Reading

_NOTE_KINDS = ("footnote", "endnote", "comment")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "softHyphen": "\u00ad", "noBreakHyphen": "-"}
_UNREAD = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr", "trPr", "tblPr", "rt"})
_COMPLEX, _EAST_ASIAN = r"\u0590-\u0eff\u200c\u200d", r"\u2e80-\ud7ff\uff00-\uffef"
# Word has four fonts for a run, and picks one for each character.
_FONT_SLOTS = re.compile(
    rf"(?P<ascii>[\x00-\x7f]+)|(?P<cs>[{_COMPLEX}]+)|(?P<eastAsia>[{_EAST_ASIAN}]+)"
    rf"|(?P<hAnsi>[^\x00-\x7f{_COMPLEX}{_EAST_ASIAN}]+)"
)


def read(data: bytes, reading: Reading) -> None:
    if not data.startswith(b"PK"):
        data = single_xml.repack(data, reading.rules)
    document = _Document(Package(data, reading), Writer(reading))
    package, writer = document.package, document.writer
    writer.title(package.title())
    story = _Story(document, document.part)
    root = package.xml(document.part)
    sections = list(descendants(root, "sectPr"))
    story.page_ends = {
        section
        for section, following in pairwise(sections)
        if child(following, "type").get(VAL) not in ("continuous", "nextColumn")
    }
    body = story.pieces(root)
    properties = package.xml(package.first("", "extended-properties"))
    writer.write(document.furniture("header"))
    writer.write_text(body, paged=story.pages.agree_with(integer(child(properties, "Pages").text)))
    writer.write(document.comments_without_anchor())
    writer.write(document.furniture("footer"))


class _Document:
    """What the body, headers and notes of one document share."""

    def __init__(self, package: Package, writer: Writer) -> None:
        self.package, self.writer = package, writer
        self.part = package.main_part("word/document.xml")
        self.theme = Theme(package.xml(self._related("theme")))
        self.styles = Styles(package.xml(self._related("styles")), self.theme)
        self.lists = Lists(package.xml(self._related("numbering")), self.styles, writer.rules)
        self.counts = dict.fromkeys(_NOTE_KINDS, 0)
        self._notes = {
            kind: {note.get(f"{W}id", ""): note for note in package.xml(self._related(f"{kind}s"))}
            for kind in _NOTE_KINDS
        }

    def _related(self, kind: str) -> str:
        return self.package.first(self.part, kind) or f"word/{kind}.xml"

    def furniture(self, kind: str) -> Iterator[Piece]:
        for part in sorted(self.package.related(self.part, kind)):
            pieces = _Story(self, part, furniture=True).pieces(self.package.xml(part))
            yield from content.recast(pieces, "furniture")

    def note(self, kind: str, key: str) -> list[Piece]:
        """A footnote, endnote or comment, the first time that it is asked for."""
        element = self._notes[kind].pop(key, None)
        if element is None:
            return []
        self.counts[kind] += 1
        label = f"{kind.title()} {self.counts[kind]}"
        pieces = _Story(self, self._related(f"{kind}s")).pieces(element)
        if kind == "comment":
            return content.comment(pieces, element.get(f"{W}author", ""))
        return content.recast(pieces, "note", label)

    def comments_without_anchor(self) -> list[Piece]:
        return [piece for key in list(self._notes["comment"]) for piece in self.note("comment", key)]


@dataclass
class _Open:
    """A paragraph being read, with the notes, text boxes and pictures that will follow it."""

    format: Format
    paragraph: Paragraph = field(default_factory=Paragraph)
    after: list[Piece] = field(default_factory=list)


class _Story(Drawing):
    """One flow of text: the body, a header or a note."""

    def __init__(self, document: _Document, part: str, furniture: bool = False) -> None:
        super().__init__(document.package, part, document.theme, document.writer)
        self.document, self.styles = document, document.styles
        self.pages = Pages()
        self.page_ends: set[Element] = set()  # the sections after which a new page begins
        self._furniture = furniture
        self._table_format: Format = {}
        self._fields: list[str | None] = []  # each open field's code so far; None once its result starts
        self._carried = Paragraph()  # text whose paragraph mark was deleted

    def piece(self, element: Element) -> list[Piece]:
        name = local(element.tag)
        if name in _UNREAD:
            return []
        if element.tag == f"{W}p":
            return self._paragraph(element)
        if element.tag == f"{W}tbl":
            return [self._word_table(element)]
        if name == "txbxContent":
            return self._text_box(element)
        if name == "altChunk":
            self.embed(self.package.target(self.part, relationship_id(element)))
        elif name in ("oMath", "oMathPara"):
            return [content.line(office_math(element))]
        return super().piece(element)

    def _text_box(self, element: Element) -> list[Piece]:
        outer = self.pages, self._fields, self._table_format
        self.pages, self._fields, self._table_format = Pages(), [], {}
        self.pages.current = outer[0].current
        pieces = self.pieces(element)
        self.pages, self._fields, self._table_format = outer
        return pieces

    def _paragraph(self, element: Element) -> list[Piece]:
        properties = child(element, "pPr")
        own = paragraph_format(properties)
        style = self.styles[own.get("pStyle", self.styles.normal)]
        state = _Open(self.styles.defaults | self._table_format | style | own, self._carried)
        self._carried = Paragraph()
        if state.format.get("pageBreakBefore", "0") not in OFF:
            self.pages.begin()
        self._inline(element, state)
        self._fields.clear()  # one that is never closed must not hide the rest of the document
        paragraph = state.paragraph
        for piece in state.after:
            if not isinstance(piece, Table):
                piece.page = paragraph.page or self.pages.current
        if child(properties, "sectPr") in self.page_ends:
            self.pages.begin()
        following = element.getnext()
        if _mark_is_deleted(properties):
            if following is not None and following.tag == element.tag:
                self._carried = paragraph
                return state.after
            if not paragraph.has_text():
                return state.after
        self._classify(paragraph, state.format)
        return [paragraph, *state.after]

    def _classify(self, paragraph: Paragraph, format: Format) -> None:
        paragraph.classify(format.get("name", ""), integer(format.get("outlineLvl"), 9), self.writer.rules)
        level = min(max(integer(format.get("ilvl")), 0), 8)
        label = self.document.lists.next_label(format.get("numId", ""), level)
        if label is not None:
            paragraph.number(label, level)

    def _inline(self, element: Element, state: _Open) -> None:
        for item in element:
            name = local(item.tag)
            if name == "r":
                self._run(item, state)
            elif name in ("oMath", "oMathPara"):
                self._add(office_math(item), {"ascii": MATH_FONT}, state)
            elif name == "AlternateContent":
                self._inline(alternative(item), state)
            elif name in ("p", "tbl"):
                state.after += self.piece(item)
            elif name not in _UNREAD and not self._is_page_field(item.get(f"{W}instr", "")):
                if name == "hyperlink":
                    state.paragraph.link(self.package.address(self.part, item))
                elif name == "fldSimple":
                    state.paragraph.link(content.link_in(item.get(f"{W}instr", "")))
                self._inline(item, state)

    def _run(self, run: Element, state: _Open, format: Format | None = None) -> None:
        format = format or state.format
        for item in run:
            name = local(item.tag)
            if name == "t":
                self._add(item.text or "", format, state)
            elif name == "rPr":
                own = self.styles.run_format(item)
                format = format | self.styles[own["rStyle"]] | own if "rStyle" in own else format | own
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name], format, state)
            elif name == "AlternateContent":
                self._run(alternative(item), state, format)
            else:
                self._special(name, item, format, state)

    def _special(self, name: str, item: Element, format: Format, state: _Open) -> None:
        if name == "lastRenderedPageBreak":
            self.pages.laid_out_break()
        elif name == "br":
            state.paragraph.mark("\n")
            if item.get(f"{W}type") == "page":
                self.pages.turn()
        elif name == "sym":
            font, code = item.get(f"{W}font", ""), item.get(f"{W}char", "")
            if re.fullmatch(r"[0-9A-Fa-f]{1,4}", code):
                self._add(
                    content.symbol(int(code, 16), font),
                    format | dict.fromkeys(("ascii", "hAnsi", "cs", "eastAsia"), font),
                    state,
                )
        elif name in ("fldChar", "instrText"):
            self._field(item, state)
        elif name.removesuffix("Reference") in _NOTE_KINDS:
            kind = name.removesuffix("Reference")
            note = self.document.note(kind, item.get(f"{W}id", ""))
            if note and kind != "comment":
                state.paragraph.mark(f"[{self.document.counts[kind]}]")
            state.after += note
        elif name == "ruby":
            self._inline(item, state)
        elif name in ("drawing", "pict", "object"):
            self.pages.blank = False
            state.after += self.pieces(item)

    def _field(self, item: Element, state: _Open) -> None:
        """Follow a field from its code, which is not shown, to its result, which is."""
        step = item.get(f"{W}fldCharType")
        if step == "begin":
            self._add(_form_value(child(item, "ffData")), {}, state)
            self._fields.append("")
        elif not self._fields:
            return
        elif step == "end":
            self._fields.pop()
        elif (code := self._fields[-1]) is not None:
            if step is None:
                self._fields[-1] = (code + (item.text or ""))[:1000]
            elif not self._is_page_field(code):
                state.paragraph.link(content.link_in(code))
                self._fields[-1] = None

    def _is_page_field(self, code: str) -> bool:
        return self._furniture and bool(PAGE_FIELD.match(code))

    def _add(self, text: str, format: Format, state: _Open) -> None:
        if not text or any(self._fields):
            return
        paragraph = state.paragraph
        self.pages.blank = False
        paragraph.page = paragraph.page or self.pages.current
        bold, usual = format.get("b", "0") not in OFF, format.get("ascii", "")
        struck, shift = effects(format)
        if format.get("complex", "0") not in OFF:
            paragraph.add(text, Look(format.get("cs", usual), struck, shift), bold)
        elif text.isascii():
            paragraph.add(text, Look(usual, struck, shift), bold)
        else:
            for stretch in _FONT_SLOTS.finditer(text):
                paragraph.add(
                    stretch[0], Look(format.get(stretch.lastgroup or "", usual), struck, shift), bold
                )

    def _word_table(self, element: Element) -> Table:
        outer = self._table_format
        style = self.styles[child(element, "tblPr", "tblStyle").get(VAL, "")]
        self._table_format = {key: value for key, value in style.items() if key != "name"}
        rows = [row for row in _parts(element, "tr") if child(row, "trPr", "del") is NOTHING]
        table = Table([self._row(row) for row in rows])
        self._table_format = outer
        return table

    def _row(self, element: Element) -> Row:
        properties = child(element, "trPr")
        header = child(properties, "tblHeader")
        row = Row(header=header is not NOTHING and header.get(VAL) not in OFF)
        if skipped := integer(child(properties, "gridBefore").get(VAL)):
            row.add(Cell(), skipped)
        for cell in self.pages.side_by_side(_parts(element, "tc")):
            merge = child(cell, "tcPr", "vMerge")
            continues = merge is not NOTHING and merge.get(VAL) != "restart"
            pieces = self.pieces(cell)  # a merged cell is not shown, but its page breaks count
            row.add(
                Cell([] if continues else pieces, continues),
                integer(child(cell, "tcPr", "gridSpan").get(VAL), 1),
            )
        row.page = self.pages.of_row(row)
        return row


def _parts(element: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, also from inside content controls."""
    for item in element:
        if local(item.tag) == name:
            yield item
        elif local(item.tag) in ("sdt", "sdtContent", "customXml", "ins"):
            yield from _parts(item, name)


def _mark_is_deleted(properties: Element) -> bool:
    return any(local(item.tag) in ("del", "moveFrom") for item in child(properties, "rPr"))


def _form_value(form: Element) -> str:
    """What a check box or a drop-down list shows. Neither has a result in the text."""
    box = child(form, "checkBox")
    if box is not NOTHING:
        state = next(
            (each for each in (child(box, "checked"), child(box, "default")) if each is not NOTHING), None
        )
        return "☐" if state is None or state.get(VAL) in OFF else "☒"
    entries = [entry.get(VAL, "") for entry in descendants(form, "listEntry")]
    chosen = integer(child(form, "ddList", "result").get(VAL))
    return entries[chosen] if 0 <= chosen < len(entries) else ""
