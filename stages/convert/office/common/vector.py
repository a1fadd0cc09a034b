"""Vector pictures, the form in which Office pastes tables, charts and diagrams. Their text needs no OCR."""

import re
import struct

from stages.common.document import Look
from stages.convert.office.common import metafile_records
from stages.convert.office.common.content import Paragraph, Picture, join, line
from stages.convert.office.common.errors import AS_PDF, EQUATIONS, report_unread
from stages.convert.office.common.metafile_records import Text
from stages.convert.reading import Reading
from stages.convert.text import xml

_KINDS = re.compile(
    rb"(?P<emf>\x01\0\0\0.{36} EMF)|(?P<wmf>\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0\0[\x01\x03])|(?P<svm>VCLMTF)"
    rb"|(?P<svg>(?:\xef\xbb\xbf)?\s*<.{0,2000}?(?<=<)svg[\s>])",
    re.DOTALL,
)
_EQUATION = re.compile(rb"MathType\0|AppsMFCC..........Design Science", re.DOTALL)
_WORD_GAP = 0.15  # of a font's height


def contents(data: bytes, reading: Reading) -> tuple[Paragraph, list[Picture]]:
    """The lines of text in a picture and the bitmaps in it. A picture of an unknown kind is reported."""
    found = _KINDS.match(data)
    if not found:
        report_unread("Pictures in a rare format, such as PICT,", reading)
        return Paragraph(), []
    if found["svg"]:
        root = xml.parse(data.decode("utf-8-sig", "replace"))
        return join([line(text) for text, _ in ([] if root is None else xml.labels(root))], "\n"), []
    if len(data) < 50_000 and _EQUATION.search(data):  # an equation's symbols are not in reading order
        report_unread(EQUATIONS, reading)
        return Paragraph(), []
    texts, bitmaps = [], []
    try:
        for drawn in getattr(metafile_records, str(found.lastgroup))(
            data, reading.rules["office"]["charsets"]
        ):
            if isinstance(drawn, bytes):
                bitmaps.append(Picture(bitmap_file(drawn)))
            elif drawn.text is None:
                reading.problem("A vector picture stores text as shapes", AS_PDF, "unsupported")
            else:
                texts.append(drawn)
    except struct.error:
        reading.problem("A vector picture is damaged", AS_PDF)
    return _lines(texts), bitmaps


def bitmap_file(bitmap: bytes) -> bytes:
    """Add a BMP file header to a bare bitmap. Given offset 0, a decoder finds the pixels by itself."""
    return b"BM" + struct.pack("<I8x", len(bitmap) + 14) + bitmap if len(bitmap) > 40 else b""


def _lines(texts: list[Text]) -> Paragraph:
    """Join the drawn texts, which may be single words or letters, into lines in drawing order."""
    lines, last = Paragraph(), None
    for text in texts:
        if not text.text or text == last:
            continue
        if last and abs(text.y - last.y) > last.font.height / 2:
            lines.mark("\n")
        elif last and _stand_apart(last, text):
            lines.add(" ", Look(last.font.name))
        lines.add(text.text, Look(text.font.name))
        last = text
    return lines


def _stand_apart(left: Text, right: Text) -> bool:
    before, after = left.text or "", right.text or ""
    if before[-1].isspace() or after[0].isspace():
        return False
    if not left.width or right.x == left.x:
        return len(before) > 1 or len(after) > 1
    return abs(right.x - left.x - left.width) > _WORD_GAP * (left.font.height or left.width / len(before))
