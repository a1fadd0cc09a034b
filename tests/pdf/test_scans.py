import codecs
import random

import pypdfium2
import pytest
from pdf_samples import PROSE, STORE, Sheet, by_hand, picture, read, saved, texts, with_text_layer
from PIL import Image
from reportlab.lib.utils import ImageReader

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules


def scanned(sheet):
    sheet.drawImage(ImageReader(picture()), 0, 0, 612, 792)
    return sheet


def test_only_the_scanned_page_of_a_text_pdf_goes_to_ocr():
    sheet = Sheet().lines(72, 100, PROSE)
    sheet.showPage()
    [scan] = read(scanned(sheet).done()).scans
    assert (scan.page, scan.position, scan.replaces, scan.incidental) == (2, 1, 0, False)
    assert len(pypdfium2.PdfDocument(STORE[scan.picture])) == 1


def test_the_copy_of_a_page_has_no_date_and_no_random_id():
    data = scanned(Sheet()).done()
    [first], [second] = read(data).scans, read(data).scans
    assert first == second
    assert b"(D:2" not in STORE[first.picture]


def test_a_stamp_does_not_hide_a_scan():
    document = read(scanned(Sheet()).put(500, 780, "BOX-000123").done())
    assert texts(document) == ["BOX-000123"]
    assert [scan.incidental for scan in document.scans] == [False]


def test_a_scan_that_has_its_text_is_left_alone():
    sheet = scanned(Sheet())
    text = sheet.beginText(72, 700)
    text.setTextRenderMode(3)
    text.textLines(PROSE[:2])
    sheet.drawText(text)
    document = read(sheet.done())
    assert (texts(document), document.scans) == ([" ".join(PROSE[:2])], [])


def test_a_large_picture_among_text_is_incidental_and_a_logo_is_ignored():
    sheet = Sheet().lines(72, 100, PROSE)
    sheet.drawImage(ImageReader(picture()), 50, 100, 500, 300)
    sheet.drawImage(ImageReader(picture(["Logo"])), 500, 740, 60, 30)
    assert [scan.incidental for scan in read(sheet.done()).scans] == [True]


@pytest.mark.parametrize(
    ("glyphs", "language"),
    [
        ("".join(chr(0xE000 + ord(c)) if c != " " else c for c in PROSE[0]), ""),
        ("িবদƟালেয়র ওেয়বসাইট িশক্ষা পাওয়া যােব", "ben"),
        ("िवद्यालय िशक्षा कҴ िकताब", "hin"),
    ],
)
def test_a_broken_text_layer_is_to_be_replaced(glyphs, language):
    [scan] = read(with_text_layer(glyphs)).scans
    assert (scan.position, scan.replaces, scan.language) == (0, 1, language)


def test_shifted_letters_are_rubbish():
    shifted = ["".join(c if c == " " else chr(ord(c) - 29) for c in line.title()) for line in PROSE * 2]
    assert read(Sheet().lines(72, 100, shifted).done()).scans


@pytest.mark.parametrize(
    "text",
    [
        "विद्यालय की किताबें कहाँ हैं",
        "பள்ளி கொடுத்த புத்தகங்கள் இங்கே",
        "বিদ্যালয়ের শিক্ষা পাওয়া যাবে কোথাও",
        "x = f(a[i], b) + 2*y; // ok",
        "Příliš žluťoučký kůň úpěl",
    ],
)
def test_a_sound_text_layer_is_believed(text):
    assert not read(with_text_layer(text)).scans


def test_a_page_in_a_bijoy_font_never_goes_to_ocr():
    line = codecs.encode("wkÿv cÖwZôvb e¨emvq GgbwK wb‡Ri mvsmvwiK", "cp1252")
    content = b"BT /F 10 Tf 12 TL 72 700 Td %b ET" % (b"(%b) ' " % line * 20)
    assert not read(by_hand(content, b"/BaseFont/SutonnyMJ")).scans


def test_force_replaces_the_text_of_every_page():
    [scan] = read(Sheet().lines(72, 100, PROSE).done(), Rules({"ocr": {"mode": "force"}})).scans
    assert (scan.position, scan.replaces) == (0, 1)


def test_pictures_that_all_pages_share_are_not_copied_for_each():
    sheet, chance = Sheet(), random.Random(1)
    noise = ImageReader(Image.frombytes("L", (900, 900), chance.randbytes(810_000)))
    for _ in range(8):
        sheet.drawImage(noise, 0, 0, 20, 20)
        sheet.showPage()
    assert all(len(STORE[scan.picture]) < 200_000 for scan in read(sheet.done()).scans)


def test_each_page_of_a_tiff_is_a_scan():
    data = saved(picture(["One"]), "TIFF", save_all=True, append_images=[picture(["Two"]).convert("1")])
    scans = read(data).scans
    assert [scan.page for scan in scans] == [1, 2]
    assert scans[0].picture != scans[1].picture


def test_a_tiff_cut_short_keeps_its_first_pages():
    data = saved(picture(), "TIFF", save_all=True, append_images=[picture()])
    document = read(data[:-20_000])
    assert len(document.scans) == 1
    assert "after page 1" in document.problems[0].cause


def test_the_limit_on_pixels_is_exact_and_named():
    data = saved(Image.new("L", (100, 100)))
    assert read(data, Rules({"limits": {"pixels": 10_000}})).scans
    with pytest.raises(UnreadableError, match="limit pixels") as raised:
        read(data, Rules({"limits": {"pixels": 9_999}}))
    assert raised.value.code == "limit"


def test_a_smaller_picture_is_marked_but_is_no_problem():
    sheet = Sheet().lines(72, 100, PROSE)
    sheet.drawImage(ImageReader(picture()), 72, 300, 300, 100)
    document = read(sheet.done())
    assert texts(document, "furniture") == ["(A picture on page 1, not read)"]
    assert (document.scans, document.problems) == ([], [])


def test_a_large_picture_on_a_page_full_of_text_is_read():
    sheet = Sheet().lines(72, 40, [f"{line} {line}" for line in PROSE * 4])
    sheet.drawImage(ImageReader(picture()), 50, 100, 500, 250)
    assert [scan.incidental for scan in read(sheet.done()).scans] == [True]


def test_strips_that_fill_a_page_in_a_bijoy_font_are_read_in_bengali():
    strip = b"q 500 0 0 110 50 %d cm BI /W 2/H 1/BPC 8/CS/G/F/AHx ID 00ff> EI Q "
    content = b"BT /F 10 Tf 72 700 Td (Avgvi evsjv) Tj ET " + b"".join(
        strip % y for y in range(100, 580, 120)
    )
    scans = read(by_hand(content, b"/BaseFont/SutonnyMJ")).scans
    assert [(scan.language, scan.replaces) for scan in scans] == [("ben", 0)] * 4
