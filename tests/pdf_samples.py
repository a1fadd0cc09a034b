"""Small PDFs and pictures, made for the tests of PDF, layout and OCR."""

import io

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

from stages.common.codec import content_hash
from stages.common.rulebook import Rules
from stages.convert import convert

RULES = Rules()
STORE = {}  # what the readers kept, by hash
BOLD = "Helvetica-Bold"
PROSE = [
    "The harbour office counts every boat that",
    "passes the old stone pier and writes its name",
    "into a ledger which nobody has read since the",
    "great storm took the roof off the customs shed",
    "and scattered the earlier volumes along the",
    "beach where the children found them later and",
    "dried them one by one on the warm sea wall.",
]


def keep(data):
    STORE[content_hash(data)] = data
    return content_hash(data)


def read(data, rules=RULES, passwords=()):
    return convert(data, "", rules, keep, passwords)


def texts(document, *kinds):
    return [block.text for block in document.blocks if not kinds or block.kind in kinds]


class Sheet(Canvas):
    """A letter-sized PDF whose y counts from the top."""

    def __init__(self, **options):
        self.buffer = io.BytesIO()
        super().__init__(self.buffer, pagesize=(612, 792), invariant=True, pageCompression=0, **options)

    def put(self, x, y, text, font="Helvetica", size=10, align="left"):
        self.setFont(font, size)
        draw = {"left": self.drawString, "right": self.drawRightString, "centre": self.drawCentredString}
        draw[align](x, 792 - y, text)
        return self

    def lines(self, x, y, lines, **style):
        for number, line in enumerate(lines):
            self.put(x, y + 12 * number, line, **style)
        return self

    def rule(self, left, top, right, bottom):
        self.line(left, 792 - top, right, 792 - bottom)

    def done(self):
        self.save()
        return self.buffer.getvalue()


def stream(content, entries=b""):
    return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries, len(content), content)


def by_hand(content, font=b"/BaseFont/Helvetica", more=(), catalog=b"", page=b""):
    """One page with the font /F. The objects in `more` are numbered from 6."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%b>>" % catalog,
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>%b>>"
        % page,
        stream(content),
        b"<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding%b>>" % font,
        *more,
    ]
    data, table = b"%PDF-1.7\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    return (
        data
        + table
        + b"trailer\n<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(data))
    )


def with_text_layer(glyphs):
    """A line of glyphs from left to right, whose font maps them to these characters."""
    codes = {glyph: 65 + number for number, glyph in enumerate(dict.fromkeys(glyphs))} | {" ": 32}
    pairs = "".join(f"<{code:02x}> <{glyph.encode('utf-16-be').hex()}>\n" for glyph, code in codes.items())
    mapping = f"1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar\n{pairs}endbfchar"
    content = b"BT /F 10 Tf 50 700 Td <%b> Tj ET" % bytes(codes[glyph] for glyph in glyphs).hex().encode()
    return by_hand(content, b"/BaseFont/Helvetica/ToUnicode 6 0 R", [stream(mapping.encode())])


def picture(lines=PROSE[:3], size=32):
    image = Image.new("L", (26 * size, (len(lines) + 1) * 3 * size // 2), 255)
    ImageDraw.Draw(image).multiline_text(
        (size, size // 2), "\n".join(lines), 0, ImageFont.load_default(size), spacing=size // 3
    )
    return image


def saved(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()
