import json
from base64 import b64encode

import pytest
from format_samples import epub_of
from office_files import png, unzipped, zipped


def spans_of(document):
    return [[(span.text, span.font) for span in block.spans] for block in document.blocks]


@pytest.mark.parametrize("name", ["a.html", "a.txt", "a"])
def test_structure_and_lines(read, name):
    document = read(
        "<!doctype html><title>Pier</title><script>var x</script>\n"
        "<nav><a href=a>Home</a><a href=b>Map</a></nav>\n"
        "<h2>Plan<a href='#p'>¶</a></h2>\n"
        "<p>Re<b>built</b>\n in <a href=x>May</a>, 10<sup>2</sup> m<br>long</p>\n"
        "<ol start=7><li>one<ul><li>inner</ul><li>two</ol>\n<blockquote>said</blockquote>\n"
        "<pre>a  *b*\n  c</pre><center>x</center><center>y<br><br>z</center></html>after",
        name,
    )
    assert (document.format, document.title) == ("html", "Pier")
    assert [(block.kind, block.text, block.level, block.label) for block in document.blocks] == [
        ("furniture", "Home Map", 0, ""),
        ("heading", "Plan", 2, ""),
        ("paragraph", "Rebuilt in May, 10^2 m\nlong", 0, ""),
        ("item", "one", 0, "7."),
        ("item", "inner", 1, ""),
        ("item", "two", 0, "8."),
        ("quote", "said", 0, ""),
        ("code", "a  *b*\n  c", 0, ""),
        *(("paragraph", text, 0, "") for text in ("x", "y", "z", "after")),
    ]
    assert [block.line for block in document.blocks[:4]] == [2, 3, 4, 6]


def test_fonts_span_by_span(read):
    document = read(
        "<html><style>body {font: 12px/1.5 Arial, serif} @media print { div .bn {font-family: 'SutonnyMJ'} }"
        "span {font-family: Times} @font-face {font-family: Other}</style><body>"
        "<div>See <span class=bn>&Dagger;`<b>k</b> K_v|</span> now</div>"
        "<p><font face='RinkiyMJ, serif'>*Av<i style='font-family:Calibri'>ok</i></font></p>"
    )
    assert spans_of(document) == [
        [("See ", "Arial"), ("‡`k K_v|", "SutonnyMJ"), (" now", "Arial")],
        [("*Av", "RinkiyMJ"), ("ok", "Calibri")],
    ]


def test_merged_cells_keep_columns_and_layout_tables_dissolve(read):
    blocks = read(
        "<table><tr><td><h1>Pier</h1><td><table face=x><caption>Costs</caption><tr><th>Part<th colspan=2>Sum"
        "<tr><td rowspan=2>pile<td>1<td><font face=SutonnyMJ>`yB</font><tr><td>3<td><p>a<p>b</table></table>"
    ).blocks
    assert [(block.kind, block.text, block.header) for block in blocks] == [
        ("heading", "Pier", False),
        ("paragraph", "Costs", False),
        ("row", "Part | Sum | ", True),
        ("row", "pile | 1 | `yB", False),
        ("row", "pile | 3 | a\nb", False),
    ]
    assert blocks[3].cells[2][0].font == "SutonnyMJ"


def test_unclosed_tags_lose_nothing(read):
    texts = read.texts("<html>" + "".join(f"<div><font>line {n}" for n in range(1500)))
    assert texts == [f"line {n}" for n in range(1500)]
    assert (
        read.shapes("<html><nav><a href=x>Home</a><p>The whole article follows here.")[-1][0] == "paragraph"
    )


def test_a_long_list_keeps_counting(read):
    assert [block.label for block in read("<ol>" + "<li>x" * 250).blocks] == [f"{n}." for n in range(1, 251)]


def test_markdown_that_starts_with_a_tag_is_not_html(read):
    assert read("<div align=center>Logo</div>\n\n# Pier\n").format == "markdown"


def test_epub_in_the_order_of_its_spine(read):
    document = read(epub_of(["<h1>Ebb</h1><p>a_b <font face=SutonnyMJ>K_v</font></p>", "", "<p>Flood</p>"]))
    assert (document.format, document.title) == ("epub", "Tides")
    assert [block.text for block in document.blocks] == [
        "Title: Tides",
        "Authors: Ana Reyes",
        "Ebb",
        "a_b K_v",
        "Flood",
    ]
    assert document.blocks[3].spans[1].font == "SutonnyMJ"


def test_epub_with_drm_says_so(read):
    book = epub_of(["x"], **{"META-INF/encryption.xml": '<CipherReference URI="book/c0.xhtml"/>'})
    assert "DRM" in read.refusal(book).cause


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>News</title><item><title>Pier</title>"
        "<description>&lt;p>It is &lt;b>open&lt;/b> on a_b&lt;/p></description></item></channel></rss>",
        '<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>'
        "<entry><title>Pier</title><summary>It is open on a_b</summary></entry></feed>",
    ],
)
def test_feeds(read, feed):
    assert read.shapes(feed) == [("heading", "News"), ("heading", "Pier"), ("paragraph", "It is open on a_b")]


def test_notebook_with_its_outputs(read):
    cells = [
        {"cell_type": "markdown", "source": "# Tides"},
        {"cell_type": "code", "source": ["f()\n", "```"], "outputs": [{"data": {"text/plain": ["4.2"]}}]},
        {"cell_type": "code", "source": "g()", "outputs": [{"ename": "Oops", "evalue": "dry"}]},
    ]
    document = read(json.dumps({"cells": cells, "nbformat": 4, "metadata": {"language_info": {"name": "R"}}}))
    assert (document.format, document.title, document.blocks[3].label) == ("notebook", "Tides", "R")
    assert [block.text for block in document.blocks] == ["Tides", "f()\n```", "4.2", "g()", "Oops: dry"]


@pytest.mark.parametrize(
    ("links", "after"),
    [
        ({"https://a.org/x": "it", "mailto:b@a.org?subject=c": "Ben"}, " (https://a.org/x b@a.org)"),
        ({"https://www.a.org/": "A.org", "page.html": "next", "javascript:go()": "go"}, ""),
        ({f"https://a.org/{number}": "it" for number in range(4)}, ""),
        ({"https://a.org/" + "x" * 150: "it"}, ""),
    ],
)
def test_addresses_follow_their_paragraph_where_they_add_something(read, links, after):
    anchors = " ".join(f'<a href="{address}">{text}</a>' for address, text in links.items())
    text = f"Ask {' '.join(links.values())} now.{after}"
    page = f"<html><p>Ask {anchors} now.<p>Next<table><tr><td>Cell<td>Ask {anchors} now.</table>"
    assert read.texts(page) == [text, "Next", f"Cell | {text}"]


def test_the_pictures_of_a_scanned_book_go_to_ocr(read):
    parts = unzipped(epub_of(['<img src="../a%20b.png"/>', '<img src="../c.png"/>' + "Words. " * 20]))
    document = read(zipped(parts | {"a b.png": png(), "c.png": png(70)}))
    assert [read.kept[scan.picture] for scan in document.scans] == [png()]


def test_what_lists_and_quotations_make_of_their_text(read):
    blocks = read(
        "<ol><li><p>one<p>more<ol><li>inner</ol><li><li><pre>three</pre></ol>"
        "<ul><li><ul><li>alone</ul></ul><blockquote><h2>Re</h2><ul><li>said</ul></blockquote><p>after"
    ).blocks
    assert [(block.kind, block.text, block.level, block.label) for block in blocks] == [
        ("item", "one", 0, "1."),
        ("paragraph", "more", 0, ""),
        ("item", "inner", 1, "1."),
        ("item", "three", 0, "3."),
        ("item", "alone", 0, ""),
        ("quote", "Re", 0, ""),
        ("quote", "said", 0, "•"),
        ("paragraph", "after", 0, ""),
    ]


def test_pages_outside_the_spine_come_last(read):
    book = epub_of(["<p>Ebb"], **{"book/extra.xhtml": "<html><p>Errata"})
    assert read.texts(book)[2:] == ["Ebb", "Errata"]


def test_a_picture_stored_in_the_page_goes_to_ocr(read):
    large = png() + bytes(4000)
    images = "".join(
        f'<img src="data:image/png;base64,{b64encode(data).decode()}">' for data in (png(), large, large)
    )
    assert [read.kept[scan.picture] for scan in read(f"<html><p>Receipt{images}").scans] == [large]
