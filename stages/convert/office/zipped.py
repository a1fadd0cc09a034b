"""Zip files that look like Office documents but lack the usual part names, or are cut short."""

from stages.convert.archive import zip as plain_zip
from stages.convert.dispatch import reader_of
from stages.convert.office.common.markup import child, local
from stages.convert.office.common.package import Package
from stages.convert.reading import Reading

_USUAL_PARTS = {"word/document.xml": "docx", "ppt/presentation.xml": "pptx", "xl/workbook.xml": "xlsx"}
_OOXML_ROOTS = {"document": "docx", "presentation": "pptx", "workbook": "xlsx"}
_OPENDOCUMENT_BODIES = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "drawing": "odg"}
# Formulas, charts and the files of OpenOffice.org 1, which have much the same markup.
_KINDRED = (b"application/vnd.oasis.opendocument.", b"application/vnd.sun.xml.")


def read(data: bytes, reading: Reading) -> None:
    name = _format(Package(data, reading))
    reading.document.format = name or "zip"
    if name:
        reader_of(reading.rules["formats"]["formats"][name], reading).read(data, reading)
    else:
        reading.document.problems.clear()  # the zip reader reports any damage itself
        plain_zip.read(data, reading)


def _format(package: Package) -> str:
    main = package.first("", "officeDocument")
    if name := "xlsb" if main.endswith(".bin") else _OOXML_ROOTS.get(local(package.xml(main).tag)):
        return name
    for kind in child(package.xml("content.xml"), "body"):
        if local(kind.tag) in _OPENDOCUMENT_BODIES:
            return _OPENDOCUMENT_BODIES[local(kind.tag)]
    if package.read("mimetype").startswith(_KINDRED):
        return "odt"
    return next((name for part, name in _USUAL_PARTS.items() if part in package), "")
