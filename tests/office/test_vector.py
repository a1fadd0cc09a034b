import io
import random
import struct
import zlib

import pytest
from office_files import (
    KEPT,
    docx,
    fonts,
    odf,
    one_sheet_xls,
    outline,
    paragraph,
    read,
    texts,
    unzipped,
    zipped,
)
from PIL import Image

from stages.convert.compound import compound_file


def emf(*records):
    header = (1, bytes(32) + b" EMF" + bytes(44))
    return b"".join(
        struct.pack("<II", kind, 8 + len(body)) + body for kind, body in (header, *records, (14, b""))
    )


def emf_text(text, x, y, options=0):
    """Each letter is 10 wide."""
    fields = struct.pack("<28xiiIII16xI", x, y, len(text), 76, options, 76 + 2 * len(text))
    return 84, fields + text.encode("utf-16-le") + struct.pack("<i", 10) * len(text)


def emf_font(name):
    return (82, struct.pack("<Ii24x64s", 1, -20, name.encode("utf-16-le"))), (37, struct.pack("<I", 1))


def wmf(*records):
    bodies = ((kind, body + bytes(len(body) % 2)) for kind, body in (*records, (0, b"")))
    packed = (struct.pack("<IH", 3 + len(body) // 2, kind) + body for kind, body in bodies)
    return b"\1\0\x09\0\0\3" + bytes(12) + b"".join(packed)


def wmf_text(raw, y=0):
    return 0xA32, struct.pack("<hhHH", y, 0, len(raw), 0) + raw


def in_docx(picture):
    drawing = '<w:r><w:drawing><a:blip r:embed="image"/></w:drawing></w:r>'
    return read(docx(paragraph("Before") + paragraph(drawing), image=picture))


TABLE = emf(
    *emf_font("SutonnyMJ"),
    emf_text("Ti", 0, 0),
    emf_text("de", 20, 0),
    emf_text("4", 90, 0),
    emf_text("m", 0, 30),
)


def test_words_drawn_in_pieces_keep_their_lines_and_fonts():
    document = in_docx(TABLE)
    assert outline(document)[1] == ("note", "Picture", "Tide 4\nm")
    assert ("Tide 4", "SutonnyMJ") in fonts(document)
    assert outline(read(TABLE)) == [("paragraph", "", "Tide 4\nm")]


def test_emf_plus_is_read_unless_plain_records_repeat_it():
    body = struct.pack("<8xI4f", 4, 0, 0, 9, 9) + "Pier".encode("utf-16-le")
    comment = (70, bytes(4) + b"EMF+" + struct.pack("<HHII", 0x401C, 0, 12 + len(body), len(body)) + body)
    assert texts(read(emf(comment))) == texts(read(emf(comment, emf_text("Pier", 0, 5)))) == ["Pier"]


def test_wmf_in_rtf_follows_the_charset_of_its_font():
    pen, font = (0x2FA, bytes(10)), (0x2FB, struct.pack("<h11xB4x", 12, 204) + b"Arial\0")
    picture = wmf(pen, pen, (0x1F0, b"\0\0"), font, (0x12D, b"\0\0"), wmf_text("Причал".encode("cp1251")))
    assert texts(read(rf"{{\rtf1 See{{\pict\wmetafile8 {picture.hex()}}}}}")) == ["See", "Причал"]


@pytest.mark.parametrize("mode", ["RGB", "P", "1"])
def test_a_bitmap_inside_goes_to_ocr(mode):
    image, file = Image.linear_gradient("L").convert("RGB").convert(mode), io.BytesIO()
    image.save(file, "DIB")
    (scan,) = in_docx(wmf((0xF43, bytes(22) + file.getvalue()))).scans
    assert Image.open(io.BytesIO(KEPT[scan.picture])).convert("L").tobytes() == image.convert("L").tobytes()


def test_svg():
    picture = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><text>North pier</text></svg>'
    assert texts(in_docx(picture)) == ["Before", "North pier"]


def test_the_picture_of_an_object_that_cannot_be_read_is_read_instead():
    text = struct.pack("<iiH4sHHH", 0, 0, 4, b"Pl?n", 0, 4, 4) + "Plán".encode("utf-16-le")
    svm = b"VCLMTF" + struct.pack("<HI", 1, 0) + struct.pack("<HHI", 112, 2, len(text)) + text
    frame = '<draw:frame><draw:object-ole xlink:href="o"/><draw:image xlink:href="p"/></draw:frame>'
    parts = unzipped(odf("text", f"<text:p>{frame}</text:p>"))
    assert texts(read(zipped(parts | {"o": compound_file({"Visio": b"x"}), "p": svm}))) == ["Plán"]


def test_packed_pictures_and_text_boxes_of_old_workbooks():
    packed = bytes(48) + b"\0\xfe" + zlib.compress(TABLE)
    drawings = (0xEB, b"\x40\x3d\x1a\xf0" + struct.pack("<I", len(packed)) + packed)
    box = struct.pack("<4xH20xH2xH12xH24x", 6, 0, 1, 9) + b"\4Name\0" + b"Caf\xe9 shut"
    stream = one_sheet_xls(0x500, (0x5D, box), shared=[drawings])
    assert texts(read(stream)) == ["Sheet1", "Café shut", "Tide 4\nm"]


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (wmf((0x626, b"\x0f\0\x0c\0MathType\0\0"), wmf_text(b"x")), "Equation Editor"),
        (emf(emf_text("\1\2\3", 0, 0, options=0x10)), "text as shapes"),
        (TABLE[:-20], "damaged"),
    ],
)
def test_what_cannot_be_read_is_reported(picture, cause):
    (problem,) = in_docx(picture).problems
    assert cause in problem.cause


def test_an_equation_object_is_reported():
    body = paragraph("So") + paragraph('<w:r><w:object><o:OLEObject r:id="oleObject"/></w:object></w:r>')
    (problem,) = read(docx(body, oleObject=compound_file({"Equation Native": b"x"}))).problems
    assert "Equation Editor" in problem.cause


def test_a_garbled_picture_never_costs_the_document():
    chance = random.Random(0)
    for picture in (TABLE, wmf(wmf_text(b"Pier"), (0x521, b"\2\0ab\0\0\0\0"))) * 150:
        garbled = bytearray(picture)
        for _ in range(4):
            garbled[chance.randrange(len(garbled))] = chance.randrange(256)
        assert texts(in_docx(bytes(garbled)))[0] == "Before"
