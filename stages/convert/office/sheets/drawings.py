"""What floats over a sheet of an xlsx or xlsb file: text boxes, controls, charts, pictures and files."""

from lxml import etree

from stages.convert.office.common import content
from stages.convert.office.common.content import Picture
from stages.convert.office.common.drawing import Drawing, Theme
from stages.convert.office.common.markup import all_text, child, descendants, integer, parse
from stages.convert.office.common.package import Package
from stages.convert.office.sheets.sheet import BOXES, Sheet

_ROW_PIXELS = 20  # the usual height


def workbook_theme(package: Package, part: str) -> Theme:
    return Theme(package.xml(package.first(part, "theme")))


def add_drawings(package: Package, part: str, theme: Theme, sheet: Sheet) -> None:
    for link in package.links(part).values():
        drawing = Drawing(package, link.part, theme, sheet.workbook.writer)
        if link.kind == "drawing":
            sheet.drawn += drawing.pieces(package.xml(link.part))
        elif link.kind in ("oleObject", "package"):
            drawing.embed(link.part)
    for legacy in package.related(part, "vmlDrawing"):
        _add_controls(package.read(legacy), sheet)
        sheet.drawn += [Picture(package.read(picture)) for picture in package.related(legacy, "image")]


def _add_controls(vml: bytes, sheet: Sheet) -> None:
    """The captions of check boxes, buttons and labels. Newer files repeat them in their drawings."""
    try:
        root = parse(vml.replace(b"<br>", b" "), recover=True)  # Excel writes it as if it were HTML
    except etree.XMLSyntaxError:
        return
    drawn = {" ".join(part.text.split()): part for part in content.paragraphs(sheet.drawn)}
    # LibreOffice leaves the states out of the drawing, and gives its shapes no ids to match them by.
    states = iter(sheet.ticked if next(descendants(root, "Checked"), None) is None else ())
    for shape in descendants(root, "shape"):
        control, caption = child(shape, "ClientData"), " ".join(all_text(child(shape, "textbox")).split())
        is_box = control.get("ObjectType") in ("Checkbox", "Radio")
        ticked = is_box and (next(states, False) or integer(child(control, "Checked").text) == 1)
        if caption and control.get("ObjectType") != "Note":
            paragraph = drawn.pop(caption, None)
            if paragraph is None:
                sheet.drawn.append(paragraph := content.line(caption))
            if is_box:
                paragraph.runs.insert(0, (f"{BOXES[ticked]} ", content.PLAIN))
        elif is_box and len(anchor := all_text(child(control, "Anchor")).split(",")) == 8:
            column, _, top, from_top, _, _, bottom, from_bottom = (
                max(integer(part[:20]), 0) for part in anchor
            )
            middle = (
                top + bottom + (from_top + from_bottom) / _ROW_PIXELS
            ) / 2  # it often sticks out of its row
            sheet.add_box(int(middle) + 1, column, ticked)
