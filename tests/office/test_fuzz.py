"""Garbled files give a result or a refusal in the reader's own words, never a stray exception."""

import contextlib
import random
import re

import openpyxl
import pytest
import xlwt
from office_files import RULES, docx, keep, odf, paragraph, saved, unzipped, zipped
from pptx import Presentation

from stages.common.errors import UnreadableError
from stages.convert.office import docx as docx_reader
from stages.convert.office import opendocument, pptx, rtf
from stages.convert.office.sheets import xls, xlsx
from stages.convert.reading import Reading

_ODD_VALUES = (b"", b"-1", b"0", b"99999999999", b"x", b"1e999", b"../..")
_TABLE = (
    '<table:table><table:table-row table:number-rows-repeated="2">'
    '<table:table-cell table:number-columns-spanned="2" table:number-rows-spanned="1"><text:p>a</text:p>'
    '</table:table-cell><table:table-cell table:number-columns-repeated="2"><text:h text:outline-level="1">b'
    '<text:s text:c="2"/></text:h></table:table-cell></table:table-row></table:table>'
)


def garble(data, chance):
    """Damage the bytes, or else some values or elements in one part of a zip file."""
    if data.startswith(b"PK") and chance.random() < 0.9:
        parts = unzipped(data)
        name = chance.choices(list(parts), [len(part) ** 0.3 + 1 for part in parts.values()])[0]
        return zipped(parts | {name: garble(parts[name], chance)})
    for _ in range(chance.randint(1, 6)):
        spots = [
            match.span(match.lastindex) for match in re.finditer(rb'="([^"]*)"|(<[^<>?]*/>)|(\d+)', data)
        ]
        if spots and chance.random() < 0.7:
            (start, end), new = chance.choice(spots), chance.choice(_ODD_VALUES)
        else:
            start = chance.randrange(len(data) + 1)
            new = chance.randbytes(chance.randint(0, 4))
            end = len(data) if chance.random() < 0.05 else start + len(new)
        data = data[:start] + new + data[end:]
    return data


def samples():
    slides = Presentation()
    slides.slides.add_slide(slides.slide_layouts[1]).shapes.add_table(2, 2, 0, 0, 9, 9).table.cell(
        0, 0
    ).text = "a"
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("Old")
    for number, values in enumerate([("Item", "Count"), ("Tea", 3.5), ("Rice", 4)]):
        new.active.append(values)
        for column, value in enumerate(values):
            sheet.write(number, column, value)
    new.active.merge_cells("A2:A3")
    cell = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph("a")}</w:tc>'
    return [
        (
            docx_reader,
            docx(paragraph("Top", '<w:outlineLvl w:val="1"/>') + f"<w:tbl><w:tr>{cell * 2}</w:tr></w:tbl>"),
        ),
        (pptx, saved(slides)),
        (xlsx, saved(new)),
        (xls, saved(old)),
        (opendocument, odf("text", _TABLE)),
        (opendocument, odf("spreadsheet", _TABLE)),
        (
            rtf,
            rb"{\rtf1\ansicpg1252{\fonttbl{\f0\fcharset0 A;}}"
            rb"\uc1\u2438?\cellx9\itap1 a\cell\row{\pict\pngblip\bin1 x}}",
        ),
    ]


@pytest.mark.parametrize(
    ("reader", "data"), samples(), ids=["docx", "pptx", "xlsx", "xls", "odt", "ods", "rtf"]
)
def test_garbled_files(reader, data):
    chance, readable = random.Random(0), 0
    for _ in range(60):
        reading = Reading(RULES, keep)
        with contextlib.suppress(UnreadableError):
            reader.read(garble(data, chance), reading)
            readable += bool(reading.blocks)
    assert readable > 5
