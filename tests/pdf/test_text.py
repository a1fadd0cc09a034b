import pytest
from pdf_samples import PROSE, Sheet, by_hand, read, stream, texts, with_text_layer
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

# Every glyph is 5 points wide at size 10, but "y" has no width, like a Bijoy vowel sign.
BIJOY = b"/BaseFont/ABCDEF+SutonnyMJ,Bold/FirstChar 32/LastChar 255/Widths[%b]" % b" ".join(
    b"0" if code == ord("y") else b"500" for code in range(32, 256)
)


def test_spans_keep_their_fonts():
    sheet = Sheet().put(72, 100, "Fee of the").put(121, 100, "north pier", "Times-Italic")
    [block] = read(sheet.done()).blocks
    assert [(span.text.strip(), span.font) for span in block.spans] == [
        ("Fee of the", "Helvetica"),
        ("north pier", "Times-Italic"),
    ]


def test_a_renamed_font_is_known_by_its_own_name_table():
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    data = Sheet().put(72, 100, "Harbour fees are due.", "Vera").done()
    written = b"AAAAAA+BitstreamVeraSans-Roman"
    assert written in data
    [block] = read(data.replace(written, b"CIDFont+F3".ljust(len(written)))).blocks
    assert block.spans[0].font == "Bitstream Vera Sans"


def test_bijoy_keeps_the_order_of_drawing_and_gets_no_spaces_around_signs():
    content = b"BT /F 10 Tf 72 700 Td (gv) Tj 10 0 Td (b) Tj -2 0 Td (y) Tj 7 0 Td (l Avgvi) Tj ET"
    [block] = read(by_hand(content, BIJOY)).blocks
    assert [(span.text, span.font) for span in block.spans] == [("gvbyl Avgvi", "SutonnyMJ,Bold")]


def test_bijoy_is_not_dehyphenated_and_keeps_what_looks_like_accents():
    content = b"BT /F 10 Tf 72 700 Td (Avgvi e\xa8envi Ges Avgvi Ges wnmve-) Tj 0 -12 Td (wbKvk) Tj ET"
    assert texts(read(by_hand(content, BIJOY))) == ["Avgvi e¨envi Ges Avgvi Ges wnmve- wbKvk"]


@pytest.mark.parametrize("angle", [90, 180, 270])
@pytest.mark.parametrize("page_too", [False, True])
def test_turned_text_reads_as_upright_text(angle, page_too):
    sheet = Sheet()
    sheet.setPageRotation(angle * page_too)
    sheet.translate(306, 306)
    sheet.rotate(angle)
    assert texts(read(sheet.lines(-100, 750, PROSE).done())) == [" ".join(PROSE)]


def test_a_footnote_mark_does_not_become_a_digit_of_its_number():
    content = b"BT /F 10 Tf 72 700 Td (Built in 1902) Tj /F 6 Tf 4 Ts (3) Tj /F 10 Tf 0 Ts ( of stone.) Tj ET"
    assert texts(read(by_hand(content))) == ["Built in 1902^3 of stone."]


def test_letter_spacing_makes_no_spaces():
    letters = b" ".join(b"(%c) Tj ( ) Tj" % c if c == 32 else b"[(%c) -350] TJ" % c for c in b"HARBOUR")
    assert texts(read(by_hand(b"BT /F 10 Tf 72 700 Td %b ET" % letters))) == ["HARBOUR"]


@pytest.mark.parametrize(
    ("glyphs", "expected"),
    [
        ("the \ufb01rst o\ufb03ce", "the first office"),
        ("Z¨urich and caf´e", "Zürich and café"),
        ("東京は 😀 です", "東京は 😀 です"),
        ("2031 תנשב Tern הריסה", "הסירה Tern בשנת 2031"),
        ("The word םולש means peace", "The word שלום means peace"),
    ],
)
def test_glyphs_become_the_letters_that_a_reader_sees(glyphs, expected):
    assert texts(read(with_text_layer(glyphs))) == [expected]


def test_a_type_3_font_is_read_at_any_scale():
    font = b"/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 50 70]/CharProcs<</a 6 0 R>>/FirstChar 32"
    font += b"/LastChar 126/Widths[%b]" % (b"50 " * 95)
    lines = b" ".join(b"(%b) '" % line.encode() for line in PROSE)
    data = by_hand(b"BT /F 0.1 Tf 12 TL 72 700 Td %b ET" % lines, font, [stream(b"50 0 d0 0 0 40 70 re f")])
    assert texts(read(data.replace(b"/Subtype/Type1", b" " * 14))) == [" ".join(PROSE)]


def test_ticks_in_a_symbol_font_are_shown():
    assert texts(read(by_hand(b"BT /F 10 Tf 72 700 Td (\xfe) Tj ET", b"/BaseFont/Wingdings-Regular"))) == [
        "☑"
    ]


@pytest.mark.parametrize(("font", "shown"), [(b"Symbol", "a[b"), (b"Webdings", "a•b")])
def test_symbol_fonts_leave_no_private_characters(font, shown):
    mapping = b"1 begincodespacerange <00> <ff> endcodespacerange 3 beginbfchar <61> <0061> <62> <0062> "
    mapping += b"<63> <f05b> endbfchar"
    widths = b"/FirstChar 97/LastChar 99/Widths[500 500 500]"
    data = by_hand(
        b"BT /F 10 Tf 72 700 Td (acb) Tj ET",
        b"/BaseFont/%b%b/ToUnicode 6 0 R" % (font, widths),
        [stream(mapping)],
    )
    assert texts(read(data)) == [shown]


def test_a_cluster_of_several_objects_is_spelled_once():
    def cluster(text, x):
        actual = b"/Span<</ActualText<feff%b>>>BDC" % text.encode("utf-16-be").hex().encode()
        return b"%b BT /F 10 Tf %d 700 Td (n) Tj ET BT /F 10 Tf %d 700 Td (u) Tj ET EMC " % (actual, x, x + 6)

    # The second object of each starts just after the first of the next, so pdfium sorts them apart.
    content = cluster("নু", 72) + cluster("ষ্ঠি", 77) + cluster("ষ্ঠি", 82)
    assert [text.replace(" ", "") for text in texts(read(by_hand(content)))] == ["নুষ্ঠিষ্ঠি"]


def test_an_italic_double_f_that_is_drawn_letter_by_letter_keeps_both():
    sheet, x, text = Sheet(), 72, "Offer of staff rooms"
    for letter in text:
        sheet.put(x, 100, letter, "Times-Italic")
        x += sheet.stringWidth(letter, "Times-Italic", 10) - 0.4 * (letter == "f")
    assert texts(read(sheet.done())) == [text]
