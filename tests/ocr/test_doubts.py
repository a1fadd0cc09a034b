"""What OCR does when one reading is not enough: a second script, rough print, unread ink, photos."""

import random
import shutil
import subprocess

import pytest
from pdf_samples import PROSE, RULES, picture, saved
from PIL import Image, ImageDraw, ImageFont, ImageOps, features
from support import needs, run_json, write_files

from stages.common.document import Block, Span
from stages.common.layout.model import Box
from stages.common.rulebook import Rules
from stages.ocr import engine, read_picture
from stages.ocr.combining import by_script, by_vote, combined
from stages.ocr.figures import flag_doubtful, write_marks
from stages.ocr.hocr import Sheet, TextLine, Word

BENGALI = ["বাংলাদেশের রাজধানী ঢাকা শহরে অনেক মানুষ", "আমাদের গ্রামে ৬০ জন কৃষক ২০০২ সালে কাজ করেন"]


def text_of(image, language="", rules=RULES):
    return " ".join(block.text for block in read_picture(saved(image), language, rules))


def line(y, *words):
    """Each word is (text, left, right, confidence)."""
    placed = [Word(text, Box(left, y - 20, right, y), sure) for text, left, right, sure in words]
    return TextLine(placed, Box(words[0][1], y - 20, words[-1][2], y), 0, y, 20, False)


def marked_lines(sheet, sure=80):
    flag_doubtful(sheet, sure)
    blocks = [Block(spans=[Span(f"{word.text} ", word.font) for word in line.words]) for line in sheet.lines]
    for block in blocks:
        write_marks(block)
    return [block.text.strip() for block in blocks]


def scenery(size=(900, 600)):
    grain = Image.frombytes("L", (150, 100), random.Random(1).randbytes(15000))
    return grain.resize(size, Image.Resampling.BICUBIC)


@pytest.fixture
def runs(monkeypatch):
    """The size of each picture that Tesseract is given."""
    sizes, read = [], engine.Engine.read

    def counted(self, image, *arguments):
        sizes.append(image.size)
        return read(self, image, *arguments)

    monkeypatch.setattr(engine.Engine, "read", counted)
    return sizes


def test_readings_vote_place_by_place():
    sheets = [
        Sheet([line(50, ("Total", 0, 50, 95), ("91.00", 200, 250, 90)), line(150, ("Thanks", 0, 60, 90))]),
        Sheet(
            [line(51, ("To", 0, 20, 60), ("tal", 22, 50, 60), ("9.00", 200, 250, 70), ("ee", 400, 420, 30))]
        ),
        Sheet([line(49, ("9.00", 201, 250, 80)), line(100, ("Cash", 0, 40, 90), ("20.00", 200, 250, 92))]),
    ]
    assert marked_lines(combined(sheets, by_vote)) == ["Total 9.00", "Cash 20.00[?]", "Thanks"]


def test_each_script_keeps_its_own_words():
    bengali = line(
        50, ("৬০", 0, 20, 96), ("জন", 30, 60, 90), ("01510", 70, 130, 65), ("দৈনিকের", 140, 220, 34)
    )
    english = line(50, ("vo", 0, 20, 80), ("Gal", 30, 60, 92), ("foreign", 70, 130, 95), ("|", 215, 220, 90))
    assert combined([Sheet([bengali]), Sheet([english])], by_script).lines[0].text == "৬০ জন foreign দৈনিকের"


@pytest.mark.parametrize(
    ("word", "marked"),
    [
        ("91.00", "91.00[?]"),
        ("$1,200.", "$1,200[?]."),
        ("(6%),", "(6%)[?],"),
        ("৬০।", "৬০[?]।"),
        ("fee", "fee"),
    ],
)
def test_a_doubtful_figure_is_marked(word, marked):
    sheet = Sheet([line(50, (word, 0, 50, 70), ("$", 60, 65, 95), ("7.50", 70, 99, 70))])
    assert marked_lines(sheet, sure=0) == [f"{word} $ 7.50"]
    assert marked_lines(sheet) == [f"{marked} $ 7.50"]


@needs("tesseract")
def test_a_marked_figure_is_found_and_quoted_with_its_mark(tmp_path):
    sentence = "The mooring fee is 4172 Euros for each boat."
    write_files(
        tmp_path,
        {"in/fee.png": saved(picture([sentence])), "memorise.yaml": "rules: {ocr: {sure_figure: 101}}"},
    )
    run_json("digest", tmp_path / "in", "--config", tmp_path / "memorise.yaml")
    assert run_json("recall", "4172")["hits"][0]["text"] == sentence.replace("4172", "4172[?]")


@needs("tesseract")
@pytest.mark.parametrize(("language", "chosen"), [("", "auto"), ("ben", "auto"), ("", "eng+ben")])
def test_bengali_and_english_on_one_page_are_both_read(language, chosen):
    listing = ["fc-list", "--format=%{file}\n", ":lang=bn:family=Noto Sans Bengali:style=Regular"]
    fonts = subprocess.check_output(listing, text=True).splitlines() if shutil.which("fc-list") else []
    if not fonts or not features.check("raqm"):
        pytest.skip("drawing Bengali needs Noto Sans Bengali and FriBiDi")
    image = picture([PROSE[0], "", "", ""])
    font = ImageFont.truetype(fonts[0], 36)
    ImageDraw.Draw(image).multiline_text((32, 80), "\n".join(BENGALI), 0, font, spacing=20)
    text = text_of(image, language, Rules({"ocr": {"languages": chosen}}))
    assert text == " ".join([PROSE[0], *BENGALI])


@needs("tesseract")
def test_a_clean_page_takes_one_run(runs):
    assert text_of(picture()) == " ".join(PROSE[:3])
    assert len(runs) == 1


@needs("tesseract")
def test_dotted_print_is_read():
    page = picture(size=64)
    for y in range(0, page.height, 6):
        ImageDraw.Draw(page).line((0, y, page.width, y), 255, 2)
    assert text_of(page.point(lambda shade: 120 + shade // 2)) == " ".join(PROSE[:3])


@needs("tesseract")
@pytest.mark.parametrize("gives_in", [engine.ONE_BLOCK, engine.RAW_LINE, None])
def test_a_line_that_tesseract_overlooks_is_tried_again_or_reported(monkeypatch, gives_in):
    read = engine.Engine.read

    def overlooking(self, image, languages, mode=engine.AUTOMATIC):
        sheet = read(self, image, languages, mode)
        sheet.lines = [line for line in sheet.lines if mode == gives_in or PROSE[1][:12] not in line.text]
        return sheet

    monkeypatch.setattr(engine.Engine, "read", overlooking)
    expected = PROSE[:3] if gives_in else [PROSE[0], PROSE[2], "1 illegible line left out"]
    assert text_of(picture()) == " ".join(expected)


@needs("tesseract")
def test_a_photo_without_text_gets_only_a_quick_look(runs):
    assert text_of(scenery((1800, 1200))) == ""
    assert sum(width * height for width, height in runs) < 1800 * 1200 / 2


@needs("tesseract")
@pytest.mark.parametrize("is_dark", [False, True])
def test_a_sign_in_a_photo_is_read_without_its_scenery(is_dark):
    sign, photo = picture(["Harbour closed"]).crop((0, 0, 300, 80)), scenery()
    photo.paste(ImageOps.invert(sign) if is_dark else sign, (300, 200))
    assert text_of(photo) == "Harbour closed"


@needs("tesseract")
def test_a_dim_photo_of_a_page_is_read():
    photo = scenery((1000, 500)).point(lambda shade: shade // 4)
    photo.paste(picture().point(lambda shade: 40 + shade // 2), (80, 150))
    assert " ".join(PROSE[:3]) in text_of(photo)


@needs("tesseract")
def test_hatching_that_reads_as_letters_once_retouched_has_no_vote(monkeypatch):
    chart = picture(["Passengers by season"])

    def read(self, image, *_):
        if image.size == chart.size:
            return Sheet([line(40, ("Passengers", 30, 190, 95), ("sesaon", 200, 300, 50))])
        hatching = [("BEEN", 400 + 60 * at, 450 + 60 * at, 80 if at == 0 else 50) for at in range(8)]
        return Sheet([line(150, *hatching)])

    monkeypatch.setattr(engine.Engine, "read", read)
    assert "BEEN" in text_of(chart, rules=Rules({"ocr": {"rereading": {"invented": [100, 0]}}}))
    assert text_of(chart).startswith("Passengers sesaon") and "BEEN" not in text_of(chart)
