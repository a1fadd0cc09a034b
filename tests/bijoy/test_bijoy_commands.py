"""Bijoy through the real command, in every format."""

import io
import subprocess

import docx
import openpyxl
import pptx
import pytest
from openpyxl.styles import Font
from reportlab.pdfgen.canvas import Canvas
from support import COMMAND, ROOT, needs, run, run_json, write_files

TYPED = "Avgv‡`i MÖv‡gi cv‡k GKwU †QvU b`x Av‡Q|"
MEANT = "আমাদের গ্রামের পাশে একটি ছোট নদী আছে।"
# Only the fonts can tell these two apart.
RUNS = [("me 12", "SutonnyMJ"), (" and me 12", "Arial")]
BY_FONT = "সব ১২ and me 12"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_the_filter_keeps_lines_in_any_encoding(encoding):
    text = f"{TYPED}\r\n\r\nPlain English\n{TYPED}"
    done = subprocess.run([*COMMAND, "bijoy"], input=text.encode(encoding), capture_output=True, check=True)
    assert done.stdout.decode() == text.replace(TYPED, MEANT)


def test_force_and_json():
    assert run_json("bijoy", stdin="me") == {"text": "me", "changed": False}
    assert run_json("bijoy", "--force", stdin="me") == {"text": "সব", "changed": True}


def office_files(folder):
    folder.mkdir()
    document = docx.Document()
    paragraph = document.add_paragraph()
    deck = pptx.Presentation()
    line = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text_frame.paragraphs[0]
    book = openpyxl.Workbook()
    for column, (text, font) in enumerate(RUNS, 1):
        paragraph.add_run(text).font.name = font
        piece = line.add_run()
        piece.text, piece.font.name = text, font
        book.active.cell(1, column, text).font = Font(name=font)
    document.save(folder / "a.docx")
    deck.save(folder / "a.pptx")
    book.save(folder / "a.xlsx")
    return folder


def texts_of(folder, out):
    run("convert", folder, "--out-dir", out)
    return {
        path.name: " ".join(path.read_text("utf-8").replace("|", " ").split()) for path in out.glob("*.md")
    }


def test_fonts_decide_in_modern_formats(tmp_path):
    folder = write_files(
        office_files(tmp_path / "in"),
        {
            "a.html": "<style>.bn {font-family: SutonnyMJ}</style><p><b class=bn>me <i>12</i></b> and me 12",
            "a.rtf": r"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1 SutonnyMJ;}}{\f1 me 12}{\f0  and me 12}\par}",
        },
    )
    texts = texts_of(folder, tmp_path / "out")
    assert len(texts) == 5
    assert {name: text for name, text in texts.items() if BY_FONT not in text} == {}


@needs("soffice")
def test_fonts_decide_in_older_and_open_formats(tmp_path):
    modern, folder = office_files(tmp_path / "modern"), tmp_path / "in"
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    for source, targets in {"docx": ("doc", "odt"), "pptx": ("ppt", "odp"), "xlsx": ("xls", "ods")}.items():
        for target in targets:
            command = [*office, "--convert-to", target, "--outdir", folder, modern / f"a.{source}"]
            subprocess.run(command, check=True, capture_output=True)
    texts = texts_of(folder, tmp_path / "out")
    assert len(texts) == 6
    assert {name: text for name, text in texts.items() if BY_FONT not in text} == {}


def test_a_subsetted_font_decides_in_a_pdf(tmp_path):
    out = io.BytesIO()
    page = Canvas(out)
    text = page.beginText(72, 720)
    for (words, _), font in zip(RUNS, ("Times-BoldItalic", "Helvetica"), strict=True):
        text.setFont(font, 12)
        text.textOut(words)
    page.drawText(text)
    page.save()
    pdf = out.getvalue().replace(b"Times-BoldItalic", b"ABCDEF+SutonnyMJ")  # as long, so no offset moves
    assert BY_FONT in texts_of(write_files(tmp_path / "in", {"a.pdf": pdf}), tmp_path / "out")["a.pdf.md"]


def test_a_unicode_question_finds_a_bijoy_document(tmp_path):
    files = {"village.txt": TYPED.encode("cp1252"), "city.md": "শহরে অনেক বড় বাজার আছে।"}
    assert "Bijoy: 1 document" in run("digest", write_files(tmp_path, files)).stdout
    hit = run_json("recall", "নদীটি কোন গ্রামে?")["hits"][0]
    assert (hit["doc"], hit["text"]) == ("village.txt", MEANT)


def test_off_leaves_the_text(tmp_path):
    folder = write_files(tmp_path / "in", {"a.txt": TYPED})
    run("convert", folder, "--bijoy", "off", "--out-dir", tmp_path / "out")
    assert "GKwU †QvU" in (tmp_path / "out" / "a.txt.md").read_text("utf-8")


def test_the_sample_notice_mixes_both_languages(tmp_path):
    text = texts_of(ROOT / "corpus" / "bijoy-notice.docx", tmp_path / "out")["bijoy-notice.docx.md"]
    assert "নতুন সৌর ফেরি Kingfisher চালু হবে।" in text
