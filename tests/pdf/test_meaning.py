"""What a page says apart from its letters: struck and raised text, signs, boxes and ink."""

import pytest
from pdf_samples import PROSE, Sheet, by_hand, read, stream, texts, with_text_layer

from stages.common.markdown import to_markdown

DEPOSIT = "The deposit is 500750 pounds."


def deposit():
    """The sheet, and where "500" starts and ends on it."""
    sheet = Sheet().put(72, 100, DEPOSIT)
    return sheet, *(72 + sheet.stringWidth(DEPOSIT[:end], "Helvetica", 10) for end in (15, 18))


@pytest.mark.parametrize("drawn", ["line", "rectangle", "double line"])
def test_a_line_through_part_of_a_word_strikes_out_that_part(drawn):
    sheet, left, right = deposit()
    if drawn == "rectangle":
        sheet.rect(left, 694.6, right - left, 0.6, stroke=0, fill=1)
    for y in {"line": [97], "double line": [96.2, 97.8]}.get(drawn, []):
        sheet.rule(left, y, right, y)
    assert "The deposit is ~~500~~750 pounds." in to_markdown(read(sheet.done()))


def test_underlines_and_rules_that_cross_text_strike_nothing_out():
    sheet, left, right = deposit()
    for line in ((left, 101.5, right, 101.5), (left, 91, right, 91), (30, 97, 580, 97)):
        sheet.rule(*line)
    assert texts(read(sheet.done())) == [DEPOSIT]


def test_a_struck_passage_is_one_over_its_lines():
    sheet = Sheet().lines(72, 100, PROSE[:3])
    for y, line in ((97, PROSE[0]), (109, PROSE[1])):
        sheet.rule(72, y, 72 + sheet.stringWidth(line, "Helvetica", 10), y)
    assert texts(read(sheet.done())) == [f"~~{PROSE[0]} {PROSE[1]}~~ {PROSE[2]}"]


def test_text_on_a_turned_page_is_struck_out_too():
    sheet = Sheet()
    sheet.transform(0, 1, -1, 0, 792, 0)
    sheet.put(72, 300, "void").put(120, 300, "valid").rule(72, 297, 91, 297)
    assert texts(read(sheet.done())) == ["~~void~~ valid"]


def annotated(annotation):
    content = b"BT /F 10 Tf 72 700 Td (Rent is 500 750 pounds.) Tj ET"
    return read(by_hand(content, more=[b"<<%b>>" % annotation], page=b"/Annots[6 0 R]"))


def test_a_reviewer_can_strike_text_out():
    area = b"/Rect[106 697 123 709]/QuadPoints[106 709 123 709 106 697 123 697]"
    assert texts(annotated(b"/Subtype/StrikeOut" + area)) == ["Rent is ~~500~~ 750 pounds."]
    assert texts(annotated(b"/Subtype/Underline" + area)) == ["Rent is 500 750 pounds."]


def test_ink_is_reported():
    document = annotated(b"/Subtype/Ink/Rect[70 600 170 650]/InkList[[70 600 170 650]]")
    assert texts(document, "furniture") == ["(Handwriting or a drawing on page 1, not read)"]


@pytest.mark.parametrize(
    ("before", "raised", "after", "written"),
    [
        ("It holds 10", "6", " litres", "It holds 10^6 litres"),
        ("It holds (10", "6", "), we hear", "It holds (10^6), we hear"),
        ("It costs $250", "1", ".", "It costs $250^1."),
        ("It is 10", "-3", " thick", "It is 10^-3 thick"),
        ("It is 2", "n", " long", "It is 2^n long"),
    ],
)
def test_raised_text_never_joins_a_number(before, raised, after, written):
    content = f"BT /F 10 Tf 72 700 Td <{before.encode().hex()}> Tj /F 7 Tf 4 Ts ({raised}) Tj"
    content += f" /F 10 Tf 0 Ts <{after.encode().hex()}> Tj ET"
    assert texts(read(by_hand(content.encode()))) == [written]


def test_a_smaller_digit_that_is_barely_raised_joins_no_number():
    content = b"BT /F 8 Tf 72 700 Td (Fees were 250) Tj /F 6.7 Tf 0.6 Ts (1) Tj ET"
    assert texts(read(by_hand(content))) == ["Fees were 250^1"]


@pytest.mark.parametrize(
    ("code", "shape", "written"),
    [
        (1, b"80 230 600 50", "It is −18 degrees"),
        (2, b"80 230 600 50", "It is −18 degrees"),
        (50, b"80 230 600 50", "It is −18 degrees"),
        (1, b"80 0 600 650", "It is \ufffd18 degrees"),
    ],
)
def test_a_glyph_without_a_character_is_a_minus_or_a_visible_mark(code, shape, written):
    x, y, width, height = map(int, shape.split())
    glyph = b"760 0 %d %d %d %d d1 %b re f" % (x, y, x + width, y + height, shape)
    font = (
        b"<</Type/Font/Subtype/Type3/FontBBox[0 0 760 700]/FontMatrix[.001 0 0 .001 0 0]"
        b"/CharProcs<</x1 7 0 R>>"
        b"/Encoding<</Differences[%d/x1]>>/FirstChar %d/LastChar %d/Widths[760]>>" % (code, code, code)
    )
    content = b"BT /F 10 Tf 72 700 Td (It is ) Tj /G 10 Tf <%02x> Tj /F 10 Tf (18 degrees) Tj ET" % code
    resources = b"/Resources<</Font<</F 5 0 R/G 6 0 R>>>>"
    assert texts(read(by_hand(content, more=[font, stream(glyph)], page=resources))) == [written]


def test_drawn_boxes_say_whether_they_are_ticked():
    sheet = Sheet().put(90, 100, "Pay the fee").put(90, 116, "Paint the hull")
    for y in (691, 675):
        sheet.rect(72, y, 9, 9)
    sheet.rule(73, 97, 76, 100)
    sheet.rule(76, 100, 80, 93)
    assert texts(read(sheet.done()), "item") == ["☑ Pay the fee", "☐ Paint the hull"]


@pytest.mark.parametrize("box", "□✓☑")
def test_a_box_that_starts_an_item_stays(box):
    assert texts(read(with_text_layer(f"{box} Pay the fee")), "item") == [f"{box} Pay the fee"]


@pytest.mark.parametrize(
    ("layer", "languages"),
    [
        ("كتȠب مدرǂة جمɨل قلÈم بيت", ["ara"]),
        ("كتاب مدرسة جميل قلم بيت", []),
        ("똠걂 갂갃갅 갆갋갌 갍갎갏 갘갞갟 갡갢갣 갥갦갧 갨갩갪", ["kor"]),
        ("항구 사무소는 모든 배의 이름을 장부에 적어 둔다고 합니다", []),
        ("ӜԱࡁ ᄀѮ๒ก ԲᎠժЖ ሀЖԱ ᎡЉกԲ ЖሁԳ กЮԴᎢ", [""]),
        ("Портовая контора считает каждую лодку", []),
    ],
)
def test_a_garbled_text_layer_goes_to_ocr(layer, languages):
    assert [scan.language for scan in read(with_text_layer(layer)).scans] == languages
