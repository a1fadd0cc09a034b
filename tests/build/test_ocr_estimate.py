"""What `list` and a dry run say of the OCR ahead."""

import io

from PIL import Image, ImageDraw
from support import needs, run, write_files

import memorise


def scans(kind, *texts):
    pages = [Image.new("L", (400, 120), 255) for _ in texts]
    for page, text in zip(pages, texts, strict=True):
        ImageDraw.Draw(page).text((20, 40), text, font_size=32)
    buffer = io.BytesIO()
    pages[0].save(buffer, kind, **({"save_all": True, "append_images": pages[1:]} if pages[1:] else {}))
    return buffer.getvalue()


def test_pages_are_counted_and_a_bad_file_costs_nothing(docs, home):
    files = {"a.pdf": scans("PDF", *"abc"), "b.TIF": scans("TIFF", *"de"), "c.png": scans("PNG", "f")}
    write_files(docs, files | {"bad.pdf": b"%PDF-1.4 /Image", "bad.tif": "No picture."})
    assert "about 6 pages" in run("list", docs).stdout
    assert memorise.digest(docs, dry_run=True, workers=2)["ocr"] == {"pages": 6, "seconds": 12}
    assert memorise.digest(docs, dry_run=True, ocr="off")["ocr"] == {"pages": 0, "seconds": 0}
    assert not home.exists()


@needs("tesseract")
def test_pages_that_were_read_are_not_counted(tmp_path):
    docs = write_files(tmp_path / "docs", {"a.tif": scans("TIFF", "First page", "Second page")})
    memorise.digest(docs, ocr="off")
    assert memorise.digest(dry_run=True, ocr="auto")["ocr"]["pages"] == 2
    memorise.digest(ocr="auto")
    assert memorise.list_digestible(docs)["ocr"]["pages"] == 0
    assert memorise.digest(dry_run=True, reset=True)["ocr"]["pages"] == 2
    write_files(docs, {"a.tif": scans("TIFF", "First page", "Second page", "Third page")})
    assert memorise.digest(dry_run=True)["ocr"]["pages"] == 1
