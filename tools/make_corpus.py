"""Make the sample pile in corpus/: nine files about a solar ferry that does not exist.

Usage: python tools/make_corpus.py [FOLDER]

Every person, organisation, place and figure is invented. The same library versions give the same bytes.
"""

import io
import os
import re
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from pathlib import Path
from typing import Any

import docx
import openpyxl
import pptx
import py7zr
from PIL import Image, ImageDraw, ImageFont
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet

FICTION = "This is a fictional sample document."
MOMENT = datetime(2031, 6, 1, tzinfo=UTC)

REPORT = [
    ("Title", "A Solar Ferry for the Jonaki River"),
    ("BodyText", "Feasibility report by Farzana Mallick of Heron Marine Works, 14 January 2031. " + FICTION),
    ("Heading1", "The crossing today"),
    (
        "BodyText",
        "The Jonaki Ferry Cooperative carries about 1,900 passengers a day between Shaplaganj and Kashful "
        "Island. The crossing is 3.2 km long. Its diesel launch, the Old Pelican, was built in 1998 and "
        "burns 140 litres of fuel a day. It was out of service on 41 days last year, and on those days the "
        "children of Kashful Island could not reach their school in Shaplaganj.",
    ),
    ("Heading1", "The proposed vessel"),
    (
        "BodyText",
        "Heron Marine Works proposes a solar catamaran, the Kingfisher. The Kingfisher carries 75 passengers "
        "and 12 bicycles, and makes the crossing in 18 minutes. Its roof holds 20 kW of solar panels. Two "
        "battery packs of 40 kWh each keep it running for six hours without sun.",
    ),
    ("PageBreak", ""),
    ("Heading1", "Costs and savings"),
    (
        "BodyText",
        "The whole project costs Tk 24,000,000. It saves Tk 4,000,000 a year in fuel and repairs, and so "
        "pays for itself in six years.",
    ),
    ("Table", ""),
    ("Heading1", "Risks"),
    (
        "BodyText",
        "The main risk is silt. In the dry season the channel at Kashful Island is only 0.9 metres deep, and "
        "the Kingfisher needs 0.8 metres. The channel should be dredged every February.",
    ),
]
COMPARISON = [
    ["Measure", "Old Pelican", "Kingfisher"],
    ["Passengers", "60", "75"],
    ["Minutes to cross", "25", "18"],
    ["Running cost a year", "Tk 5,200,000", "Tk 1,200,000"],
]
MINUTES = {
    "Attendance": "The board met in Shaplaganj on 9 February 2031. Rokeya Talukdar, chair of the Jonaki "
    "Ferry Cooperative, led the meeting. Anil Barua, the treasurer, took the minutes. Farzana Mallick "
    "attended for Heron Marine Works.",
    "The new ferry": "The board voted seven to two to order the Kingfisher from Heron Marine Works. Jamal "
    "Sardar voted against, because he fears that the batteries will not last through the monsoon. The board "
    "appointed Nasrin Hawlader as captain of the Kingfisher.",
    "Funding": "The Green Delta Fund has granted Tk 15,000,000. Tidewater Bank lends the other Tk 9,000,000 "
    "at 6% over eight years. Anil Barua will sign the loan by 28 February 2031.",
    "The old launch": "The Old Pelican will be kept as a reserve until December 2031, and then sold.",
}
BUDGET = [
    ["Item", "Supplier", "Cost (Tk)", "Due"],
    ["Hull and motors", "Heron Marine Works", 13_500_000, datetime(2031, 4, 30)],
    ["Battery packs", "Voltara Cells Ltd", 5_400_000, datetime(2031, 5, 12)],
    ["Solar panels", "Sunbird Energy Ltd", 2_100_000, datetime(2031, 4, 15)],
    ["Charging pier at Shaplaganj", "Sunbird Energy Ltd", 2_300_000, datetime(2031, 5, 20)],
    ["Crew training", "Heron Marine Works", 700_000, datetime(2031, 6, 10)],
    ["Total", None, 24_000_000, None],
]
FUNDING = [["Funder", "Kind", "Amount (Tk)"], ["Green Delta Fund", "Grant", 15_000_000]]
FUNDING += [["Tidewater Bank", "Loan", 9_000_000]]
SLIDES = [
    ("Launching the Kingfisher", ["Crew briefing by Captain Nasrin Hawlader", FICTION], ""),
    (
        "Launch day",
        [
            "The Kingfisher enters service on 21 June 2031",
            "Rokeya Talukdar cuts the ribbon at Shaplaganj",
            "The first passengers are the pupils of Kashful Island",
        ],
        "The launch moved from 1 June because the batteries came late.",
    ),
    (
        "Rules for the crew",
        [
            "Never leave the pier with less than 30% charge",
            "Stop sailing when the wind exceeds 25 knots",
            "Count the life jackets every morning",
        ],
        "",
    ),
]
TIMETABLE = f"""<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>Kingfisher timetable and fares</title></head>
<body>
<h1>Kingfisher timetable and fares</h1>
<p>The Jonaki Ferry Cooperative sails every day from 21 June 2031. {FICTION}</p>
<h2>Sailings</h2>
<table>
<tr><th>From</th><th>First boat</th><th>Last boat</th></tr>
<tr><td>Shaplaganj</td><td>06:30</td><td>19:30</td></tr>
<tr><td>Kashful Island</td><td>07:00</td><td>20:00</td></tr>
</table>
<h2>Fares</h2>
<p>A single ticket costs Tk 20, and a bicycle Tk 5 more. Pupils in uniform travel free.</p>
</body>
</html>
"""
MAIL = f"""Dear Anil Barua,

The battery packs for the Kingfisher will arrive three weeks late, on 12 May 2031, because a flood closed
our factory in Mohonpur. To make up for the delay, Voltara Cells Ltd extends the warranty from five years
to eight.

The invoice is attached. Please pay Tk 5,400,000 to account number 4417-2093-8865 at Tidewater Bank.

Mira Okafor
Sales manager, Voltara Cells Ltd

{FICTION}
"""
INVOICE = """Invoice,Item,Quantity,Unit price (Tk),Total (Tk)
VC-2031-118,Battery pack of 40 kWh,2,2600000,5200000
VC-2031-118,Delivery to Shaplaganj,1,200000,200000
"""
CERTIFICATE = [
    "Jonaki River Authority",
    "Certificate of Safety",
    "",
    "Inspector Tariq Bepari examined the ferry Kingfisher",
    "at Shaplaganj on 9 June 2031 and found it fit for service.",
    "The vessel must carry 90 life jackets.",
    "This certificate expires on 8 June 2033.",
    "",
    FICTION,
]
SURVEY = {
    "summary.md": "# Passenger survey\n\nIn November 2030 Anil Barua asked 412 passengers of the Old "
    "Pelican what they would change. The most common complaint was engine noise. Most passengers from "
    f"Kashful Island asked for a later last boat.\n\n{FICTION}\n",
    "complaints.csv": "Complaint,Passengers\nEngine noise,171\nBreakdowns,128\n"
    "Diesel smoke,74\nCrowding,39\n",
}
# Paragraphs of runs. Every other run, from the first, is Bijoy; the rest are English.
NOTICE = [
    ["hvÎx‡`i Rb¨ weÁwß ", "(Notice to passengers)"],
    ["AvMvgx 21 Ryb 2031 ZvwiL †_‡K kvcjvMÄ Nv‡U bZzb †mŠi †dwi ", "Kingfisher", " Pvjy n‡e|"],
    ["cÖ_g mßv‡n mKj hvÎx webv fvovq b`x cvi n‡Z cvi‡eb|"],
    ["nviv‡bv wRwb‡mi Rb¨ Nv‡Ui e¨e¯’vcK mvjgv LvZz‡bi m‡½ †hvMv‡hvM Kiæb|"],
    ["†iv‡Kqv ZvjyK`vi, mfvcwZ, ", "Jonaki Ferry Cooperative"],
    ["", FICTION],
]


def report() -> bytes:
    styles = getSampleStyleSheet()
    grid = [("GRID", (0, 0), (-1, -1), 0.5, "grey"), ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]
    special = {
        "PageBreak": platypus.PageBreak(),
        "Table": platypus.Table(COMPARISON, style=grid, spaceBefore=12),
    }
    story = [special.get(style) or platypus.Paragraph(text, styles[style]) for style, text in REPORT]
    out = io.BytesIO()
    platypus.SimpleDocTemplate(out, title=REPORT[0][1], author="", invariant=True).build(story)
    return out.getvalue()


def minutes() -> bytes:
    document = docx.Document()
    document.add_heading("Board minutes of the Jonaki Ferry Cooperative", 1)
    for heading, text in MINUTES.items():
        document.add_heading(heading, 2)
        document.add_paragraph(text)
    document.add_paragraph(FICTION)
    return saved(document)


def notice() -> bytes:
    document = docx.Document()
    for number, runs in enumerate(NOTICE):
        paragraph = document.add_paragraph(style=None if number else "Heading 1")
        for index, text in enumerate(runs):
            paragraph.add_run(text).font.name = "Times New Roman" if index % 2 else "SutonnyMJ"
    return saved(document)


def budget() -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (("Kingfisher budget", BUDGET), ("Funding", FUNDING), ("About", [[FICTION]])):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for column, number_format in zip("ABCD", ("@", "@", "#,##0", "d mmmm yyyy"), strict=True):
            sheet.column_dimensions[column].width = 28
            for cell in sheet[column]:
                cell.number_format = number_format
    return saved(book)


def briefing() -> bytes:
    deck = pptx.Presentation()
    deck.core_properties.title = SLIDES[0][0]
    for number, (title, lines, note) in enumerate(SLIDES):
        slide = deck.slides.add_slide(deck.slide_layouts[min(number, 1)])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(lines)
        if note:
            slide.notes_slide.notes_text_frame.text = note
    return saved(deck)


def mail() -> bytes:
    message = EmailMessage(policy=SMTP)
    message["From"] = "Mira Okafor <mira@voltara.example>"
    message["To"] = "Anil Barua <anil@jonaki-ferry.example>"
    message["Date"] = "Tue, 15 Apr 2031 09:30:00 +0600"
    message["Subject"] = "Late delivery of the battery packs"
    message.set_content(MAIL)
    message.add_attachment(INVOICE, subtype="csv", filename="invoice.csv")
    message.set_boundary("part-boundary")
    return message.as_bytes()


def certificate() -> bytes:
    page = Image.new("L", (1500, 900), 245)
    pen = ImageDraw.Draw(page)
    for number, line in enumerate(CERTIFICATE):
        pen.text(
            (110, 100 + 75 * number), line, fill=30, font=ImageFont.load_default(58 if number < 2 else 42)
        )
    out = io.BytesIO()
    page.rotate(0.6, Image.Resampling.BICUBIC, fillcolor=245).save(out, "PNG", dpi=(200, 200))
    return out.getvalue()


def survey() -> bytes:
    out = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, py7zr.SevenZipFile(out, "w") as archive:
        for name, text in SURVEY.items():
            path = Path(folder, name)
            path.write_bytes(text.encode())
            os.utime(path, (MOMENT.timestamp(),) * 2)
            archive.write(path, name)
    return out.getvalue()


def saved(office_file: Any) -> bytes:
    """The file's bytes, without the time of day or the name of the library that made it."""
    raw, out = io.BytesIO(), io.BytesIO()
    office_file.save(raw)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-[\d-]+T[\d:]+", f"{MOMENT:%Y-%m-%dT%H:%M:%S}".encode(), data)
                data = re.sub(
                    rb"(<(?:dc:creator|dc:description|cp:lastModifiedBy)\b[^>/]*>)[^<]*", rb"\1", data
                )
            target.writestr(zipfile.ZipInfo(name, MOMENT.timetuple()[:6]), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def main(folder: Path) -> None:
    files = {
        "feasibility-report.pdf": report(),
        "board-minutes.docx": minutes(),
        "budget.xlsx": budget(),
        "crew-briefing.pptx": briefing(),
        "timetable.html": TIMETABLE.encode(),
        "battery-delay.eml": mail(),
        "safety-certificate.png": certificate(),
        "passenger-survey.7z": survey(),
        "bijoy-notice.docx": notice(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent / "corpus")
