"""Tables that are partly ruled or go on over pages, and text that only looks like a table."""

import pytest
from pdf_samples import BOLD, PROSE, Sheet, read, texts

from stages.common.markdown import to_markdown


def table(sheet, xs, rows, top=100, step=14):
    for number, row in enumerate(rows):
        for x, cell in zip(xs, row, strict=True):
            sheet.put(x, top + step * number, cell)
    return sheet


def ruled(sheet, xs, ys):
    for x in xs:
        sheet.rule(x, ys[0], x, ys[-1])
    for y in ys:
        sheet.rule(xs[0], y, xs[-1], y)
    return sheet


def test_labels_in_one_framed_cell_keep_their_ruled_amounts():
    sheet = table(Sheet(), (75, 210), [("Rope", "12"), ("Tar", "30"), ("Paint", "45")])
    ruled(ruled(sheet, (70, 200), (90, 132)), (200, 260), (90, 104, 118, 132))
    assert texts(read(sheet.done())) == ["Rope | 12", "Tar | 30", "Paint | 45"]


def test_labels_outside_the_rules_keep_their_figures():
    sheet = table(Sheet(), (75, 210, 270), [("Rope", "12", "3"), ("Tar", "30", "4"), ("Paint", "45", "5")])
    ruled(sheet, (200, 260, 320), (90, 104, 118, 132))
    assert texts(read(sheet.done())) == ["Rope | 12 | 3", "Tar | 30 | 4", "Paint | 45 | 5"]


def test_names_set_left_stand_over_figures_set_right():
    sheet = Sheet().put(200, 100, "Hours").put(260, 100, "Cost")
    for y, row in ((114, ("Caulking", "6", "420")), (128, ("Rigging", "2", "120"))):
        sheet.put(72, y, row[0]).put(250, y, row[1], align="right").put(310, y, row[2], align="right")
    assert texts(read(sheet.done())) == [" | Hours | Cost", "Caulking | 6 | 420", "Rigging | 2 | 120"]


def test_a_title_and_a_note_inside_the_frame_are_paragraphs():
    sheet = table(
        Sheet(), (75, 210), [("Fees in May", ""), ("Rope", "12"), ("Tar", "30"), ("Tax is extra", "")]
    )
    ruled(sheet, (70, 260), (90, 104, 118, 132, 146)).rule(200, 104, 200, 132)
    document = read(sheet.done())
    assert texts(document, "paragraph") == ["Fees in May", "Tax is extra"]
    assert texts(document, "row") == ["Rope | 12", "Tar | 30"]


@pytest.mark.parametrize("repeated", [False, True])
def test_the_header_is_carried_to_the_next_page(repeated):
    sheet, xs = Sheet(), (72, 200, 330)
    for page, boats in enumerate((["Tern", "Gull"], ["Auk", "Skua"])):
        for x, name in zip(xs, ("Boat", "Port", "Owner") if repeated or not page else (), strict=False):
            sheet.put(x, 286, name, BOLD)
        table(sheet, xs, [(boat, "Leith", "Ona") for boat in boats], top=300).showPage()
    document = read(sheet.done())
    assert {block.table for block in document.blocks} == {1}
    assert "page 2 -->\n\n| Boat | Port | Owner |\n| --- | --- | --- |\n| Auk |" in to_markdown(document)


def test_line_numbers_in_the_margin_are_left_out():
    lines = PROSE + PROSE[1:4]
    sheet = Sheet().lines(90, 100, lines).lines(60, 100, map(str, range(1, 15)), align="right")
    assert texts(read(sheet.done())) == [" ".join(lines)]


def test_the_numbers_of_a_tables_rows_stay():
    rows = [(str(number), "Coils of rope", "12") for number in range(1, 11)]
    assert texts(read(table(Sheet(), (60, 100, 300), rows).done())) == [" | ".join(row) for row in rows]


def test_loosely_justified_lines_stay_prose():
    sheet = Sheet().put(72, 100, PROSE[0]).put(72, 136, PROSE[1])
    right = 72 + sheet.stringWidth(PROSE[0], "Helvetica", 10)
    for y, words in ((112, ("slowly", "and", "solemnly")), (124, ("rounds", "or", "otherwise"))):
        sheet.put(72, y, words[0]).put(150, y, words[1]).put(right, y, words[2], align="right")
    assert texts(read(sheet.done())) == [f"{PROSE[0]} slowly and solemnly rounds or otherwise {PROSE[1]}"]


def test_a_chart_is_no_table_but_a_table_that_counts_down_is():
    chart = [(str(tick), "Cod" if tick == 40 else "", str(2 * tick)) for tick in range(50, -1, -10)]
    document = read(table(Sheet(), (72, 150, 300), chart).done())
    assert not texts(document, "row")
    assert "Cod" in texts(document)[0]
    rows = [(str(depth), f"{depth**2 + 7}") for depth in range(50, -1, -10)]
    assert len(texts(read(table(Sheet(), (72, 150), rows).done()), "row")) == len(rows)


def test_a_tight_table_keeps_its_cells_apart_and_a_strike_is_none_of_its_rules():
    sheet = table(Sheet(), (72, 98, 150), [("Rope", "12", "14"), ("Tar", "30", "31"), ("Oil", "7", "8")])
    ruled(sheet, (70, 97, 148, 170), (90, 104, 118, 132)).rule(72, 111, 163, 111)
    assert texts(read(sheet.done())) == ["Rope | 12 | 14", "~~Tar~~ | ~~30~~ | ~~31~~", "Oil | 7 | 8"]


def test_a_sentence_that_introduces_a_table_ends_the_one_above():
    sheet = table(Sheet(), (72, 520), [("Rope", "12"), ("Tar", "30"), ("Paint", "45")])
    sheet.put(72, 142, "Winter")
    sheet.put(72, 156, "The stores that were bought for the fleet during the winter months were as follows:")
    table(sheet, (72, 520), [("Oars", "7"), ("Nails", "9"), ("Wax", "4")], top=170)
    rows = [block for block in read(sheet.done()).blocks if block.kind == "row"]
    assert len(rows) == 6 and len({row.table for row in rows}) == 2
