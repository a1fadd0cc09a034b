"""Builds small Office files for the tests of tests/office, and reads them."""

import hashlib
import io
import struct
import zipfile

from PIL import Image

from stages.common.rulebook import Rules
from stages.convert import convert

RULES = Rules()
KEPT = {}  # members and pictures, by their hashes
SCHEMAS = "http://schemas.openxmlformats.org"
OOXML = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:m="{SCHEMAS}/officeDocument/2006/math" '
    f'xmlns:mc="{SCHEMAS}/markup-compatibility/2006" xmlns:o="urn:schemas-microsoft-com:office:office"'
)
_ODF_NAMES = {"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"} | {
    name: name for name in ("office", "text", "table", "style", "presentation", "meta")
}
ODF = 'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/" ' + " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in _ODF_NAMES.items()
)


def keep(data):
    KEPT[key := hashlib.sha256(data).hexdigest()] = data
    return key


def read(data, passwords=(), **office_rules):
    rules = Rules({"office": office_rules}) if office_rules else RULES
    return convert(data.encode("latin-1") if isinstance(data, str) else data, "", rules, keep, passwords)


def texts(document):
    return [block.text for block in document.blocks]


def outline(document):
    """Each block as its kind, label and text."""
    return [(block.kind, block.label, block.text) for block in document.blocks]


def fonts(document):
    """Each span as its text and font."""
    cells = [cell for block in document.blocks for cell in (block.spans, *block.cells)]
    return [(span.text, span.font) for cell in cells for span in cell]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, 0 if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def png(side=64):
    file = io.BytesIO()
    Image.new("L", (side, side)).save(file, "PNG")
    return file.getvalue()


def links(**targets):
    """Relationships whose ids are their kinds."""
    items = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{part}"/>' for kind, part in targets.items())
    return f"<Relationships>{''.join(items)}</Relationships>"


def docx(body, pages=0, **related):
    """A Word file. Each keyword is a related part: the XML inside its root, or its bytes."""
    parts = {
        "_rels/.rels": links(officeDocument="word/document.xml", **{"extended-properties": "app.xml"}),
        "app.xml": f"<Properties><Pages>{pages}</Pages></Properties>",
        "word/_rels/document.xml.rels": links(**{kind: kind for kind in related}),
        "word/document.xml": f"<w:document {OOXML}><w:body>{body}</w:body></w:document>",
    }
    for kind, part in related.items():
        parts[f"word/{kind}"] = part if isinstance(part, bytes) else f"<w:{kind} {OOXML}>{part}</w:{kind}>"
    return zipped(parts)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(inside, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{inside if inside.startswith('<') else run(inside)}</w:p>"


def odf(kind, body, styles="", automatic="", masters="", meta="", flat=False):
    """An OpenDocument file of the kind "text", "spreadsheet" or "presentation"."""
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    named = f"<office:styles>{styles}</office:styles><office:master-styles>{masters}</office:master-styles>"
    content = (
        f"<office:automatic-styles>{automatic}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    )
    if flat:
        return (
            f'<?xml version="1.0"?><office:document {ODF} office:mimetype="{mimetype}">'
            f"{named}{content}</office:document>"
        ).encode()
    parts = {"content": content, "styles": named, "meta": f"<office:meta>{meta}</office:meta>"}
    xml = {f"{name}.xml": f"<office:document {ODF}>{part}</office:document>" for name, part in parts.items()}
    return zipped({"mimetype": mimetype} | xml)


def one_sheet_xls(version, *records, shared=()):
    """An xls stream with these records in its only sheet, and the `shared` ones before it."""

    def head(position):
        name = b"\6" + b"\0" * (version == 0x600) + b"Sheet1"
        begin = (0x809, struct.pack("<4H", version, 5, 0, 2000))
        return biff(begin, (0x85, struct.pack("<IH", position, 0) + name), *shared, (0x0A, b""))

    return head(len(head(0))) + biff((0x809, struct.pack("<4H", version, 16, 0, 2000)), *records, (0x0A, b""))


def biff(*records):
    """An xls stream of (type, body) pairs."""
    return b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in records)


def packager_object(name, data):
    """A file as Windows' Packager wraps it."""
    head = b"\2\0" + name + b"\0C:\\Files\\" + name + b"\0"
    return head + struct.pack("<HHI", 0, 3, 2) + b"x\0" + struct.pack("<I", len(data)) + data
