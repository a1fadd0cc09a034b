from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdf_samples import BOLD, PROSE, RULES, Sheet, read, texts

from stages.common.document import Span
from stages.common.layout import Layout
from stages.common.layout.model import Box, Face, Piece, measures_of
from stages.common.layout.page import page_of

SECOND = [line.replace("the", "one") for line in PROSE]


def rows(document):
    return [block.text.split(" | ") for block in document.blocks if block.kind == "row"]


def test_lines_join_into_paragraphs_under_headings():
    sheet = (
        Sheet().put(72, 80, "Harbour Report", BOLD, 18).put(72, 110, "The ledger", BOLD).lines(72, 130, PROSE)
    )
    document = read(sheet.lines(72, 230, SECOND).done())
    assert [(block.kind, block.level, block.text, block.page) for block in document.blocks] == [
        ("heading", 1, "Harbour Report", 1),
        ("heading", 2, "The ledger", 1),
        ("paragraph", 0, " ".join(PROSE), 1),
        ("paragraph", 0, " ".join(SECOND), 1),
    ]


@pytest.mark.parametrize("drawn", ["left first", "right first", "row by row"])
def test_columns_are_read_one_after_the_other(drawn):
    sheet = Sheet().put(306, 80, "A title that runs across both of the columns", BOLD, 16, "centre")
    places = [
        (x, 120 + 12 * n, line) for x, lines in ((72, PROSE), (320, SECOND)) for n, line in enumerate(lines)
    ]
    keys = {"left first": lambda p: p, "right first": lambda p: (-p[0], p[1]), "row by row": lambda p: p[1]}
    for place in sorted(places, key=keys[drawn]):
        sheet.put(*place)
    assert texts(read(sheet.done()), "paragraph") == [" ".join(PROSE), " ".join(SECOND)]


def test_a_paragraph_goes_on_in_the_next_column_past_a_footnote():
    sheet = Sheet().lines(72, 120, PROSE[:4]).put(72, 175, "1 As the clerk tells it.", size=8)
    document = read(sheet.lines(320, 120, [*PROSE[4:6], *SECOND[1:]]).done())
    assert texts(document, "paragraph") == [" ".join(PROSE[:6] + SECOND[1:])]
    assert texts(document, "note") == ["1 As the clerk tells it."]


def test_divided_words_are_mended_but_compounds_keep_their_hyphen():
    lines = [
        "A third of the party asked about the re-",
        "trieval of cargo and about the third-",
        "party claims.",
    ]
    assert texts(read(Sheet().lines(72, 100, lines).done())) == [
        "A third of the party asked about the retrieval of cargo and about the third-party claims."
    ]


def test_lists_have_labels_and_nesting():
    sheet = (
        Sheet().put(72, 100, "1.").put(90, 100, "Moor the boat").put(90, 114, "•").put(104, 114, "Bow line")
    )
    document = read(sheet.put(72, 128, "2.").put(90, 128, "Pay the fee").done())
    assert [(block.kind, block.label, block.level, block.text) for block in document.blocks] == [
        ("item", "1.", 0, "Moor the boat"),
        ("item", "", 1, "Bow line"),
        ("item", "2.", 0, "Pay the fee"),
    ]


def test_code_keeps_its_lines():
    sheet = Sheet().lines(72, 100, PROSE).lines(72, 200, ["if tide:", "    sail()"], font="Courier")
    assert texts(read(sheet.done()), "code") == ["if tide:\n    sail()"]


def test_a_financial_statement_keeps_labels_and_figures_in_their_columns():
    sheet = Sheet().put(450, 100, "Year ended June 30,", BOLD, align="centre")
    sheet.rule(360, 103, 540, 103)
    sheet.put(400, 115, "2031", BOLD, align="centre").put(500, 115, "2030", BOLD, align="centre")
    body = [
        ("Revenue:", "", ""),
        ("Mooring fees " + "." * 50, "1,204", "980"),
        ("Gains on the sale of boats, net", "", ""),
        ("of commission", "", "(17)"),
        ("Total", "1,204", "963"),
    ]
    for number, (label, this, last) in enumerate(body):
        y = 130 + 14 * number
        sheet.put(72, y, label).put(435, y, this, align="right").put(535, y, last, align="right")
        if this:
            sheet.put(362, y, "$").put(441, y, "$")
    document = read(sheet.lines(72, 230, PROSE).done())
    assert rows(document) == [
        ["", "Year ended June 30, 2031", "Year ended June 30, 2030"],
        ["Revenue:", "", ""],
        ["Mooring fees", "$1,204", "$980"],
        ["Gains on the sale of boats, net of commission", "", "(17)"],
        ["Total", "$1,204", "$963"],
    ]
    assert [block.header for block in document.blocks[:2]] == [True, False]
    assert texts(document, "paragraph") == [" ".join(PROSE)]


def test_a_ruled_table_has_wrapped_and_merged_cells():
    sheet = Sheet()
    for x in (70, 170, 330, 420):
        sheet.rule(x, 100, x, 180)
    for left, y in ((70, 100), (70, 120), (170, 155), (70, 180)):
        sheet.rule(left, y, 420, y)
    for x, name in ((75, "Pier"), (175, "Boat"), (335, "Owner")):
        sheet.put(x, 114, name, BOLD)
    sheet.put(75, 150, "North").lines(175, 134, ["Grey Heron", "Second of her name"]).put(335, 134, "Ona")
    document = read(sheet.put(175, 170, "Tern").put(335, 170, "Pell").done())
    assert rows(document) == [
        ["Pier", "Boat", "Owner"],
        ["North", "Grey Heron Second of her name", "Ona"],
        ["North", "Tern", "Pell"],
    ]


def test_a_table_goes_on_over_the_page_but_a_new_one_gets_its_own_number():
    sheet = Sheet()
    for page in (
        [("Boat", "Fee"), ("Tern", "12")],
        [("Gull", "14"), ("Auk", "9")],
        [("Pier", "Toll"), ("East", "3")],
    ):
        for number, (name, fee) in enumerate(page):
            sheet.put(72, 300 + 14 * number, name).put(300, 300 + 14 * number, fee)
        sheet.showPage()
    assert [block.table for block in read(sheet.done()).blocks] == [1, 1, 1, 1, 2, 2]


def test_running_headers_page_numbers_and_watermarks_are_furniture():
    sheet = Sheet()
    for number in range(1, 5):
        sheet.put(72, 40, f"Harbour Report, page {number}").lines(72, 120, PROSE).put(
            300, 760, f"- {number} -"
        )
        sheet.rotate(45)
        sheet.put(400, 700, "DRAFT", size=60).showPage()
    document = read(sheet.done())
    assert texts(document, "furniture") == ["Harbour Report, page 1", "DRAFT"]
    assert [(b.text, b.page) for b in document.blocks[2:]] == [(" ".join(PROSE), n) for n in range(1, 5)]


def test_a_heading_that_tops_distant_pages_is_not_furniture():
    sheet = Sheet()
    for number in range(7):
        sheet.put(72, 60, "Summary" if number % 3 == 0 else "Entry " + "i" * number, BOLD).lines(
            72, 120, PROSE
        ).showPage()
    assert texts(read(sheet.done()), "heading").count("Summary") == 3


def test_the_only_line_of_a_page_is_not_furniture():
    sheet = Sheet()
    for number in range(1, 4):
        sheet.put(72, 40, f"Page {number}").showPage()
    assert texts(read(sheet.done()), "paragraph") == ["Page 1", "Page 2", "Page 3"]


def test_bookmarks_make_headings():
    sheet = Sheet().put(72, 100, "tides and moons").lines(72, 130, PROSE)
    sheet.bookmarkPage("here")
    sheet.addOutlineEntry("Tides and Moons", "here")
    assert texts(read(sheet.done()), "heading") == ["tides and moons"]


WORDS = [
    "$",
    "12",
    "(3)",
    "%",
    "2031",
    "•",
    "-",
    "a)",
    "Total",
    "1.1",
    "1.2 Fees. Paid",
    "ARTICLE I",
    "2.",
    "re-",
    "of the",
    "=",
    "(",
    "A long line of words.",
]
RUNS = st.tuples(
    st.integers(0, 14),
    st.integers(0, 14),
    st.sampled_from(WORDS),
    st.sampled_from([6, 10, 10, 16]),
    st.booleans(),
)


@given(
    st.lists(RUNS, max_size=70, unique_by=lambda run: run[:2]),
    st.sets(st.integers(0, 15)),
    st.sets(st.integers(0, 15)),
)
def test_no_arrangement_of_text_and_rulings_loses_a_word(placed, floors, walls):
    runs = []
    for order, (column, row, word, size, bold) in enumerate(placed):
        text = f"{word} w{order}w" if len(word) > 4 else word
        left, face = 40.0 * column, Face(bold=bold)
        runs.append(Piece(text, [Span(text)], left, left + 5 * len(text), 12.0 * row, size, face, order))
    rulings = [Box(-2, 12 * y - 10, 600, 12 * y - 10) for y in floors]
    rulings += [Box(40 * x - 2, -10, 40 * x - 2, 170) for x in walls]
    layout = Layout(1, RULES)
    blocks = layout.add({1: [page_of(runs, -500, 700, rulings.copy, measures_of(RULES))]})[1]
    layout.finish({})
    found = " ".join(block.text for block in blocks)
    assert not [run.text for run in runs if run.text.endswith("w") and f"w{run.order}w" not in found]
    assert len({(block.table, len(block.cells)) for block in blocks}) == len(Counter(b.table for b in blocks))


def test_raised_marks_that_are_drawn_last_go_back_into_their_words():
    sheet, x, marks = Sheet(), 72, []
    for text, mark in (("It was the 53", "rd"), (" week of the year", "2"), (" again.", "")):
        sheet.put(x, 100, text)
        marks.append((x + sheet.stringWidth(text, "Helvetica", 10), 96, mark))
        x = marks[-1][0] + sheet.stringWidth(mark, "Helvetica", 7)
    sheet.put(72, 112, PROSE[0])
    for mark in marks:
        sheet.put(*mark, size=7)
    assert texts(read(sheet.done()))[0].startswith("It was the 53rd week of the year^2 again.")


def test_a_web_address_that_is_divided_is_mended():
    lines = [
        "The tide tables stand at https://tides.example.",
        "org/north/ and also at https://example.org/sea-",
        "level, or you may ask at https://example.org/.",
        "the clerk answers on every day of the week.",
    ]
    [text] = texts(read(Sheet().lines(72, 100, lines).done()))
    assert [word for word in text.split() if "//" in word] == [
        "https://tides.example.org/north/",
        "https://example.org/sea-level,",
        "https://example.org/.",
    ]


def test_a_line_in_italics_over_a_paragraph_is_a_heading():
    sheet = Sheet().put(72, 100, "Charges for mooring overnight", "Helvetica-Oblique").lines(72, 120, PROSE)
    sheet.put(72, 230, "Nobody asked why.", "Helvetica-Oblique").lines(72, 250, SECOND)
    assert texts(read(sheet.done()), "heading") == ["Charges for mooring overnight"]


def test_a_footer_that_names_the_chapter_is_known_by_its_page_number():
    sheet = Sheet()
    for number, chapter in enumerate(["Boats", "Tides", "Storms", "Ledgers"], 7):
        sheet.put(72, 40, "Harbour Handbook")
        if chapter != "Storms":  # a page left blank
            sheet.lines(72, 200, PROSE)
        sheet.put(72, 760, chapter, BOLD).put(540, 760, str(number), BOLD, align="right").showPage()
    document = read(sheet.done())
    assert texts(document, "paragraph", "heading") == [" ".join(PROSE)] * 3
    assert "Storms 9" in texts(document, "furniture")


def test_numbers_of_invoices_are_not_taken_for_page_numbers():
    sheet = Sheet()
    for number in range(1001, 1005):
        sheet.put(72, 50, f"Invoice {number}").lines(72, 200, PROSE).showPage()
    document = read(sheet.done())
    assert texts(document, "paragraph", "heading")[::2] == [f"Invoice {n}" for n in range(1001, 1005)]


def test_a_period_is_given_to_all_the_names_that_it_is_centred_over():
    sheet = Sheet().put(255, 100, "Three Months Ended June 30", BOLD, 8, "centre")
    for x, name in ((199, "Freight"), (259, "Passengers"), (319, "Total")):
        sheet.put(x, 112, name, BOLD, 8, "centre")
        sheet.put(x + 28, 126, "120", size=8, align="right").put(x + 28, 138, "345", size=8, align="right")
    sheet.put(38, 126, "Fares", size=8).put(38, 138, "Dues", size=8)
    assert rows(read(sheet.done()))[0][1:] == [
        f"Three Months Ended June 30 {name}" for name in ("Freight", "Passengers", "Total")
    ]


def test_a_table_with_other_columns_is_another_table():
    first = [["Risk", "Owner", "Remedy"], ["Flooding of the lower store", "Clerk", "Pump"]]
    second = [["Boat", "Built", "Port"], ["Gull", "Lately", "Leith"]]
    sheet, y = Sheet(), 100
    for table, xs in (([*first, first[1]], (72, 300, 400)), (second, (72, 120, 180))):
        for row in table:
            for x, cell in zip(xs, row, strict=True):
                sheet.put(x, y, cell, BOLD if row is table[0] else "Helvetica")
            y += 15
        y += 12
    assert rows(read(sheet.done())) == [*first, first[1], *second]


def test_the_dots_that_a_browser_draws_are_bullets():
    sheet = Sheet().lines(72, 100, PROSE)
    sheet.setProducer("Skia/PDF")
    for y, x, item in ((200, 102, "rope"), (212, 102, "tar"), (224, 132, "for the hull")):
        sheet.put(x, y, item).circle(x - 10, 792 - y + 3, 1.8, stroke=0, fill=1)
    items = [(block.level, block.text) for block in read(sheet.done()).blocks if block.kind == "item"]
    assert items == [(0, "rope"), (0, "tar"), (1, "for the hull")]
