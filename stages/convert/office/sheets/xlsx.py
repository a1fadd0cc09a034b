"""Excel workbooks and templates in XML: xlsx, xlsm, xltx and xltm."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from stages.common.document import LOWERED, RAISED, Look, Span
from stages.convert.office.common import content
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    child,
    children,
    descendants,
    discard,
    integer,
    local,
    relationship_id,
)
from stages.convert.office.common.package import Package
from stages.convert.office.sheets.date_format import serial
from stages.convert.office.sheets.drawings import add_drawings, workbook_theme
from stages.convert.office.sheets.excel import ExcelBook, Text
from stages.convert.office.sheets.lines import Area
from stages.convert.office.sheets.sheet import SHARED_CELLS, Sheet
from stages.convert.reading import Reading

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_PRINTED = [f"{pages}{end}" for pages in ("odd", "even", "first") for end in ("Header", "Footer")]


def read(data: bytes, reading: Reading) -> None:
    package = Package(data, reading)
    part = package.main_part("xl/workbook.xml")
    root = package.xml(part)
    book = _Book(package, part, from_1904=child(root, "workbookPr").get("date1904") in ("1", "true"))
    book.writer.title(package.title())
    for entry in children(child(root, "sheets"), "sheet"):
        sheet = Sheet(book, _unescape(entry.get("name", "")))
        sheet_part = package.target(part, relationship_id(entry))
        is_macro_module = not relationship_id(entry) and entry.get("state") == "veryHidden"
        if not is_macro_module and package.require(sheet_part, f"The sheet {sheet.name}"):
            book.read_cells(sheet_part, sheet)
            tables = map(package.xml, package.related(sheet_part, "table"))
            sheet.declared += [_area(table) for table in tables if table.get("headerRowCount") != "0"]
            book.read_comments(sheet_part, sheet)
            add_drawings(package, sheet_part, book.theme, sheet)
            sheet.write()


class _Book(ExcelBook):
    def __init__(self, package: Package, part: str, from_1904: bool) -> None:
        super().__init__(package.reading, from_1904)
        self.package = package
        self.theme = workbook_theme(package, part)
        self._people = {
            person.get("id"): person.get("displayName", "")
            for person in package.xml(package.first(part, "person"))
        }
        styles = package.xml(package.first(part, "styles") or "xl/styles.xml")
        fonts = [self._font(font, "name") for font in descendants(child(styles, "fonts"), "font")]
        self.fonts = dict(enumerate(fonts))
        codes = {
            integer(each.get("numFmtId")): each.get("formatCode", "") for each in child(styles, "numFmts")
        }
        formats = descendants(child(styles, "cellXfs"), "xf")
        self.set_styles(codes, [(integer(xf.get("fontId")), integer(xf.get("numFmtId"))) for xf in formats])
        for item in package.stream(package.first(part, "sharedStrings") or "xl/sharedStrings.xml", ["si"]):
            self.strings.append(self._text(item))
            discard(item)

    def _font(self, properties: Element, tag: str) -> Look:
        themed = {"major": self.theme.major, "minor": self.theme.minor}
        return Look(
            themed.get(child(properties, "scheme").get("val", "")) or child(properties, tag).get("val", ""),
            any(strike.get("val") not in ("0", "false") for strike in children(properties, "strike")),
            _SHIFTS.get(child(properties, "vertAlign").get("val", ""), 0),
        )

    def _text(self, item: Element) -> Text:
        if len(item) == 1 and local(item[0].tag) == "t":
            return _unescape(item[0].text or "")
        runs: list[tuple[str, Look | None]] = []
        for run in (item, *children(item, "r")):
            own = child(run, "rPr")
            runs.append(
                (_unescape(child(run, "t").text or ""), None if own is NOTHING else self._font(own, "rFont"))
            )
        return runs

    def read_cells(self, part: str, sheet: Sheet) -> None:
        number = 0
        read_value = lru_cache(SHARED_CELLS)(self._value)  # not on self, which would make a reference cycle
        for element in self.package.stream(part, ["row", "mergeCell", "hyperlink", "control", *_PRINTED]):
            name = local(element.tag)
            if name == "row":
                if len(element):  # the anchor of a control has a `row` too, with only a number in it
                    number = integer(element.get("r"), number + 1)
                    sheet.add_row(number, self._row(element, read_value))
                elif not (element.text or "").strip():
                    number = integer(element.get("r"), number + 1)
            elif name == "mergeCell":
                sheet.merged.append(_area(element))
            elif name == "control":
                control = self.package.xml(self.package.target(part, relationship_id(element)))
                if control.get("objectType") in ("CheckBox", "Radio"):
                    sheet.ticked.append(control.get("checked") == "Checked")
            elif name == "hyperlink":
                sheet.add_link(*_position(element.get("ref", "")), self.package.address(part, element))
            else:
                sheet.add_printed(_unescape(element.text or ""))
            discard(element)

    def _row(self, row: Element, read_value: Callable[..., list[Span]]) -> dict[int, list[Span]]:
        cells = {}
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            if len(cell):
                value = cell[-1]
                if local(value.tag) == "v" and (text := value.text):
                    cells[column] = read_value(text, cell.get("t"), cell.get("s"))
                else:
                    cells[column] = self._unusual_cell(cell)
        return cells

    def _unusual_cell(self, cell: Element) -> list[Span]:
        if (inline := child(cell, "is")) is not NOTHING:
            return self.text_cell(self._text(inline), integer(cell.get("s", "0")))
        if text := child(cell, "v").text:
            return self._value(text, cell.get("t"), cell.get("s"))
        formula = child(cell, "f").text  # never calculated, as when a script wrote the file
        return self.cell(f"={formula}") if formula and cell.get("t") != "str" else []

    def _value(self, text: str, kind: str | None, style_text: str | None) -> list[Span]:
        style = integer(style_text) if style_text else 0
        if kind == "s":
            return self.shared_cell(integer(text, -1), style)
        if kind == "b":
            return self.truth_cell(text in ("1", "true"))
        if kind not in ("str", "e", "inlineStr"):
            try:
                number = serial(datetime.fromisoformat(text), self.from_1904) if kind == "d" else float(text)
            except ValueError:
                pass
            else:
                return self.number_cell(number, style)
        return self.cell(text) if kind == "e" else self.text_cell(_unescape(text), style)

    def read_comments(self, part: str, sheet: Sheet) -> None:
        threads = set()  # a thread is stored a second time as a plain comment, for older versions of Excel
        for comments in self.package.related(part, "threadedComment"):
            for comment in children(self.package.xml(comments), "threadedComment"):
                threads.add(reference := comment.get("ref", ""))
                text = content.line(child(comment, "text").text or "")
                sheet.add_comment(
                    *_position(reference), self._people.get(comment.get("personId"), ""), [text]
                )
        for comments in self.package.related(part, "comments"):
            root = self.package.xml(comments)
            authors = {index: author.text or "" for index, author in enumerate(child(root, "authors"))}
            for comment in children(child(root, "commentList"), "comment"):
                if comment.get("ref") not in threads:
                    author = authors.get(integer(comment.get("authorId")), "")
                    self.comment(
                        sheet, *_position(comment.get("ref", "")), author, self._text(child(comment, "text"))
                    )


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)).strip("\r"), text) if "_x" in text else text


@lru_cache(maxsize=20_000)
def _column(letters: str) -> int:
    number = 0
    for letter in letters.strip("$").upper()[:3]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _area(element: Element) -> Area:
    first, _, last = element.get("ref", "").partition(":")
    return Area(*_position(first), *_position(last or first))


def _position(reference: str) -> tuple[int, int]:
    """The row and the column of a reference such as "B3"."""
    match = _REFERENCE.match(reference)
    return (int(match[2]), _column(match[1])) if match else (1, 0)
