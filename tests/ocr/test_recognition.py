import base64
import random
import sys

import pytest
from pdf_samples import PROSE, RULES, Sheet, picture, saved
from PIL import Image, ImageChops, ImageOps
from reportlab.lib.utils import ImageReader
from support import needs, run_json, write_files

from stages.common.errors import UnreadableError
from stages.common.pictures import greyed, opened, straightened
from stages.common.rulebook import Rules
from stages.ocr import read_picture

WORDS = " ".join(PROSE[:3])
# The word "Harbour". The optional package reads this format but cannot write it.
HEIC = base64.b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAX5tZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAA"
    "ACJpbG9jAAAAAERAAAEAAQAAAAABogABAAAAAAAAAbwAAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABodmMxAAAAAA5waXRt"
    "AAAAAAABAAAA/mlwcnAAAADeaXBjbwAAAHdodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMA"
    "AAMAHroCQGEAAQArQgEBA3AAAAMAkAAAAwAAAwAeoBQgQWW6uSmubgIaDAgAAAMAyAAAAwAIQGIAAQAGRAHBc8GJAAAAE2NvbHJu"
    "Y2x4AAEADQAGgAAAABRpc3BlAAAAAAAAAKAAAABAAAAAKGNsYXAAAACgAAAAAQAAADAAAAABAAAAAAAAAAL////wAAAAAgAAABBw"
    "aXhpAAAAAAMICAgAAAAYaXBtYQAAAAAAAAABAAEFgQIDBYQAAAHEbWRhdAAAAbgoAa8PUI8I+/QkIN1rwCxWSpFNNKMQDEcwBaJc"
    "LPG0LfOOKrjnh7uT06n9ZPjgT7KSZ38pDs4jBABdf4wLHlv0Hi+IzPDuTvAs69PeFYPpBSFUfNm+ZEOm4FxmmEFLlen6RxN8FBqa"
    "d5vksS87ZFa2Cu+YM1yrkrRULaXlV6l7YJhhDdhyyKfSfdWou0C9r3ZlaZpqbuqrESE5F8sBNT87QxcczXsSMoFKOm637/AG2rsU"
    "LqiZyp6zJ6bYi8Lu4s0yDkibR2ClHbY9tUPJMNnjgbPolT5leqRuK1rPAkDsGBslFEwqzll7p4FVTwAE5cohZcG/pbr5gL4pbcG8"
    "xPVe0NPvIE2w9epuJ/yTKnko4ypVeG7a8B4CX5gyF+U4eeJibiMrPHBUCagkdILx8Sh0H4HPBTxesMIxIIA/YQuJEgLHqVhtJ8jy"
    "qv53u68pFHla2JY2zEVgp0Ai2SPZL5lWUeQL0cHUvssuH3Cea4WLpcXZlhkutQrXTR3bGyx2451ch9EKi7YD48n9ExaDlDImHfTO"
    "Fmt08xmfIMGLw/EtbjYQSpt5ajw1LTSFoQQVpiGgRC5qvBPw0A=="
)


def text_of(data, language="", rules=RULES):
    return " ".join(block.text for block in read_picture(data, language, rules))


def inked(colour):
    image = Image.new("RGBA", picture().size, colour)
    image.putalpha(ImageOps.invert(picture()))
    return image


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture().rotate(90, expand=True), "JPEG", exif=exif, quality=95)


@pytest.mark.parametrize(
    "data",
    [
        saved(picture().convert("CMYK"), "JPEG", quality=95),
        saved(picture().convert("I").point(lambda value: value * 200 + 999).convert("I;16")),
        saved(picture().convert("F"), "TIFF"),
        saved(picture().convert("P"), "GIF"),
        saved(inked("black")),
        turned_by_exif(),
    ],
    ids=["cmyk", "16 bits", "float", "palette", "transparent", "exif"],
)
def test_every_kind_of_picture_gives_the_same_pixels(data):
    with opened(data, RULES) as image:
        grey = greyed(image)
    assert grey.size == picture().size
    assert max(abs(a - b) for a, b in zip(grey.tobytes(), picture().tobytes(), strict=True)) < 30


@needs("tesseract")
@pytest.mark.parametrize("angle", [0, 2, 90, 180, 270])
def test_pages_are_read_whichever_way_up(angle):
    assert text_of(saved(picture().rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=255))) == WORDS


@needs("tesseract")
def test_white_letters_on_nothing_and_small_type_are_read():
    assert text_of(saved(inked("white"))) == WORDS
    assert WORDS in text_of(saved(picture(size=12)))


@needs("tesseract")
def test_a_photo_with_a_shadow_is_read_whole():
    shadow = (
        Image.linear_gradient("L").rotate(90).resize(picture().size).point(lambda shade: 60 + shade * 0.7)
    )
    assert text_of(saved(ImageChops.multiply(picture(), shadow), "JPEG", quality=90)) == WORDS


def test_heic_without_its_package_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(UnreadableError, match="extra `heic`"):
        text_of(b"\0\0\0\x18ftypheic" + bytes(40))


@needs("tesseract")
def test_typewritten_lines_are_not_a_table():
    assert text_of(Sheet().lines(72, 100, PROSE[:3], font="Courier").done()) == WORDS


@needs("tesseract")
def test_a_scanned_table_has_rows_and_cells():
    sheet = Sheet()
    table = [
        ("Boat", "Length", "Fee"),
        ("Heron", "12.5", "1,200"),
        ("Tern", "18.0", "2,450"),
        ("Gull", "14.5", "980"),
    ]
    for number, row in enumerate(table):
        for x, cell in zip((72, 200, 300), row, strict=True):
            sheet.put(x, 100 + 18 * number, cell, size=12)
    assert [block.text for block in read_picture(sheet.done(), "", RULES)] == [
        " | ".join(row) for row in table
    ]


@needs("tesseract")
def test_a_picture_without_words_gives_none():
    noise = Image.frombytes("L", (20, 15), random.Random(1).randbytes(300))
    assert text_of(saved(noise.resize((400, 300), Image.Resampling.BICUBIC))) == ""


@needs("tesseract")
def test_a_missing_language_is_named_with_its_package():
    with pytest.raises(UnreadableError, match="tesseract-ocr-xyz") as raised:
        text_of(saved(picture()), rules=Rules({"ocr": {"languages": "eng+xyz"}}))
    assert raised.value.code == "tool"


def test_without_tesseract_only_pictures_that_could_hold_words_fail(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("PROGRAMFILES", raising=False)
    assert text_of(saved(picture().resize((30, 30)))) == text_of(saved(Image.new("L", (500, 500)))) == ""
    with pytest.raises(UnreadableError, match="apt install tesseract-ocr") as raised:
        text_of(saved(picture()))
    assert raised.value.code == "tool"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"])
def test_garbled_pictures_give_pixels_or_a_clear_error(format):
    chance, sample, refused = random.Random(1), saved(picture(size=8), format), 0
    for _ in range(60):
        data = bytearray(sample[: chance.choice([len(sample), len(sample) // 2])])
        for _ in range(3):
            data[chance.randrange(200)] = chance.randrange(256)
        try:
            with opened(bytes(data), Rules({"limits": {"pixels": 10**6}})) as image:
                assert greyed(image).mode == "L"
        except UnreadableError:
            refused += 1
    assert refused


@needs("tesseract")
def test_the_command_reads_a_scan_inside_a_text_pdf(tmp_path):
    sheet = Sheet().put(72, 100, "A typed page.")
    sheet.showPage()
    sheet.drawImage(ImageReader(picture()), 50, 500, 416, 96)
    write_files(tmp_path, {"in/a.pdf": sheet.done()})
    assert run_json("convert", tmp_path / "in", "--out-dir", tmp_path / "out")["problems"] == []
    markdown = (tmp_path / "out/a.pdf.md").read_text(encoding="utf-8")
    assert markdown.index("A typed page.") < markdown.index(WORDS)


@needs("tesseract")
def test_a_heic_picture_is_read():
    pytest.importorskip("pi_heif")
    assert text_of(HEIC) == "Harbour"


@needs("tesseract")
def test_the_columns_of_a_slanting_photo_stay_apart():
    page = Image.new("L", (1700, 700), 255)
    page.paste(picture(PROSE), (20, 150))
    page.paste(picture([line.replace("the", "one") for line in PROSE]), (850, 150))
    text = text_of(saved(page.rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor=255)))
    assert text.startswith(" ".join(PROSE[:6]))


def test_a_level_page_is_not_turned():
    page = picture(PROSE * 2)
    assert straightened(page) is page


@needs("tesseract")
@pytest.mark.skipif(sys.platform == "win32", reason="no name has a backslash there")
def test_the_name_of_the_temporary_folder_does_not_matter(tmp_path, monkeypatch):
    folder = tmp_path / "রহিম\\temp"  # Tesseract rewrites a backslash, as on macOS it rewrites /tmp
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    assert text_of(saved(picture())) == WORDS
    assert not list(folder.iterdir())
