"""Excel 2003's XML workbooks, which many programs still export under the name .xls."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from stages.common.document import LOWERED, RAISED, Look
from stages.convert.office.common import content
from stages.convert.office.common.markup import (
    Element,
    all_text,
    attribute,
    attributes,
    child,
    children,
    descendants,
    integer,
    local,
    parse_file,
)
from stages.convert.office.common.writer import Writer
from stages.convert.office.sheets.date_format import serial
from stages.convert.office.sheets.lines import Area
from stages.convert.office.sheets.number_format import formatter, shows_date
from stages.convert.office.sheets.sheet import Sheet, Workbook, with_value
from stages.convert.reading import Reading

_SHIFTS = {"Superscript": RAISED, "Sup": RAISED, "Subscript": LOWERED, "Sub": LOWERED}


def read(data: bytes, reading: Reading) -> None:
    root = parse_file(data, reading.rules)
    workbook = Workbook(Writer(reading))
    workbook.writer.title(child(root, "DocumentProperties", "Title").text or "")
    styles = _styles(root, reading.rules["office"]["named_number_formats"])
    for element in children(root, "Worksheet"):
        sheet = Sheet(workbook, attribute(element, "Name"))
        number = 0
        for row in children(child(element, "Table"), "Row"):
            number = integer(attribute(row, "Index"), number + 1)
            _add_row(sheet, number, row, styles)
            number += integer(attribute(row, "Span"))
        for margin in descendants(child(element, "WorksheetOptions"), "Header", "Footer"):
            sheet.add_printed(attribute(margin, "Data"))
        sheet.write()


def _styles(root: Element, named_formats: dict[str, str]) -> dict[str, tuple[Look, str]]:
    """Each style's look and number format."""
    styles = {"Default": (Look(), "")}
    for style in child(root, "Styles"):
        look, code = styles.get(attribute(style, "Parent"), styles["Default"])
        code = attribute(child(style, "NumberFormat"), "Format", code)
        if font := attributes(child(style, "Font")):
            shift = _SHIFTS.get(font.get("VerticalAlign", ""), 0)
            look = Look(font.get("FontName", look.font), font.get("StrikeThrough") == "1", shift)
        styles[attribute(style, "ID")] = look, named_formats.get(code, code)
    return styles


def _add_row(sheet: Sheet, number: int, row: Element, styles: dict[str, tuple[Look, str]]) -> None:
    cells, column = {}, -1
    for cell in children(row, "Cell"):
        settings = attributes(cell)
        column = max(integer(settings.get("Index"), column + 2) - 1, 0)
        look, code = styles.get(settings.get("StyleID") or attribute(row, "StyleID"), styles["Default"])
        if len(data := child(cell, "Data")):
            cells[column] = sheet.workbook.rich_cell(_runs(data, look), look)
        else:
            cells[column] = sheet.workbook.cell(_shown(data, code), look)
            if attribute(data, "Type") == "Number" and not shows_date(code):
                with suppress(ValueError):
                    cells[column] = with_value(cells[column], float(all_text(data)))
        for comment in children(cell, "Comment"):
            sheet.add_comment(number, column, attribute(comment, "Author"), [content.line(all_text(comment))])
        across, down = (max(integer(settings.get(key)), 0) for key in ("MergeAcross", "MergeDown"))
        if across or down:
            sheet.merged.append(Area(number, column, number + down, column + across))
        column += across
    sheet.add_row(number, cells)


def _runs(element: Element, outer: Look) -> Iterator[tuple[str, Look]]:
    """Rich text, which is marked up with a few tags of HTML."""
    name = local(element.tag)
    look = Look(
        attribute(element, "Face", outer.font), outer.struck or name == "S", _SHIFTS.get(name, outer.shift)
    )
    yield element.text or "", look
    for part in element:
        yield from _runs(part, look)
        yield part.tail or "", look


def _shown(data: Element, code: str) -> str:
    kind, text = attribute(data, "Type"), all_text(data)
    try:
        if kind == "Number":
            return formatter(code)(float(text))
        if kind == "DateTime" and code:
            return formatter(code)(serial(datetime.fromisoformat(text), from_1904=False))
    except ValueError:
        return text
    return {"0": "FALSE", "1": "TRUE"}.get(text, text) if kind == "Boolean" else text
