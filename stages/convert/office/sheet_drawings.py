"""What floats over a sheet of an xlsx or xlsb file: text boxes, charts, pictures and embedded files."""

from stages.convert.office.drawing import Drawing, Theme
from stages.convert.office.package import Package
from stages.convert.office.sheet import Sheet


def workbook_theme(package: Package, part: str) -> Theme:
    return Theme(package.xml(package.first(part, "theme")))


def add_drawings(package: Package, part: str, theme: Theme, sheet: Sheet) -> None:
    for link in package.links(part).values():
        drawing = Drawing(package, link.part, theme, sheet.workbook.writer)
        if link.kind == "drawing":
            sheet.drawn += drawing.pieces(package.xml(link.part))
        elif link.kind in ("oleObject", "package"):
            drawing.embed(link.part)
