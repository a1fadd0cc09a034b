"""What HTML and Markdown say by looks, numbers, ticks and spans."""

from email.message import EmailMessage

import pytest
from office_files import zipped

from stages.common.markdown import to_markdown


@pytest.mark.parametrize(
    ("page", "markdown"),
    [
        ("<p><del>5</del><ins>7</ins> <strike>a <b>b</b></strike> <s>c</s>", "~~5~~7 ~~a b c~~"),
        (
            "<style>.x p{text-decoration:red line-through}</style><div class=x><p>old</div><p>new",
            "~~old~~\n\nnew",
        ),
        (
            "<style>s{text-decoration:none}</style><p><s>live</s> <i class='a line-through'>dead</i>",
            "live ~~dead~~",
        ),
        ("<p><s><a style='text-decoration:none'>dead</a></s>", "~~dead~~"),
        ("<style>.n{vertical-align:super}</style><p>$250<a class=n>1</a> 9<sup><a>b</a></sup>", "$250^1 9^b"),
        ("<p>250<span style='position:relative;top:-3.5pt;font-size:6pt'>2</span>", "250^2"),
        (
            "<ol type=a start=3><li>x<li value=9>y</ol><ol reversed><li>p<li>q</ol>",
            "- c. x\n- i. y\n2. p\n1. q",
        ),
        (
            "<blockquote><p>Do:<ol start=4><li>x<ul><li>y</ul><li>z</ol></blockquote>",
            "> Do:\n>\n> 4. x\n>    - y\n> 5. z",
        ),
        ("<ul class=inline-task-list><li class=checked>a<li><p>b</ul>", "- [x] a\n- [ ] b"),
        (
            "<ul class=task-list><li><input type=checkbox checked> a<li><input type=checkbox> b</ul>",
            "- [x] a\n- [ ] b",
        ),
        (
            "<ul><li aria-checked=true><p class=line-through>a<li data-checked=false>b</ul>",
            "- [x] a\n- [ ] b",
        ),
        ("<p data-tag='to-do:completed'>a<p data-tag='to-do'>b", "[x] a\n\n[ ] b"),
        ("<ul class=task-list><li class=done>Pay <s>5</s>7</ul>", "- [x] Pay ~~5~~7"),
        ("<ul class=task-menu><li>a<li>b</ul>", "- a\n- b"),
        (
            "<table><thead><tr><th rowspan=2>Area<th colspan=2>2024<tr><th>1<th>2<tfoot><tr><td>All<td>5<td>6"
            "<tbody><tr><td>North<td rowspan=9>5<td>6</table>",
            "| Area | 2024 1 | 2024 2 |\n| --- | --- | --- |\n| North | 5 | 6 |\n| All | 5 | 6 |",
        ),
    ],
)
def test_a_page(read, page, markdown):
    assert to_markdown(read(f"<html>{page}", "a.html")) == markdown + "\n"


def test_a_table_has_its_caption(read):
    blocks = read("<table><caption>Fees</caption><tr><th>a<th>b<tr><td>1<td>2</table>", "a.html").blocks
    assert [(block.text, block.caption) for block in blocks] == [
        ("Fees", True),
        ("a | b", False),
        ("1 | 2", False),
    ]


def test_a_book_s_style_sheet_is_followed(read):
    book = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": "<package/>",
        "text/a.html": '<html><link rel="stylesheet" href="../a.css"><p><i class="x">old</i> new',
        "a.css": ".x {text-decoration-line: line-through}",
    }
    assert read.texts(zipped(book)) == ["~~old~~ new"]


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ("10<sup>6</sup> <del>a <sup>2</sup></del> ~~b~~ `<s>c</s>`", "10^6 ~~a ^2~~ ~~b~~ `<s>c</s>`"),
        ("<p>Was <s>5</s> <b>7</b></p>", "Was ~~5~~ 7"),
        ("1. a\n1. b\n1. c\n\ntext\n\n4. d\n7. e", "1. a\n2. b\n3. c\n\ntext\n\n4. d\n7. e"),
        ("- [x] a\n- [ ] b", "- [x] a\n- [ ] b"),
        (
            "<table>\n<tr><th>a<th>b\n<tr><td rowspan=2>x<td>1\n<tr><td>2\n</table>",
            "| a | b |\n| --- | --- |\n| x | 1 |\n| x | 2 |",
        ),
    ],
)
def test_markdown(read, source, markdown):
    assert to_markdown(read(f"# T\n\n{source}\n", "a.md")) == f"# T\n\n{markdown}\n"


def test_a_feed(read):
    page = "<p><strike>5</strike> 10<sup>2</sup></p>"
    item = f"<item><title>Sale</title><description><![CDATA[{page}]]></description></item>"
    assert read.texts(f"<rss><channel><title>Shop</title>{item}</channel></rss>", "a.rss")[-1] == "~~5~~ 10^2"


def test_a_mail_s_plain_form_does_not_revive_struck_text(read):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "ana@example.org", "bo@example.org", "Offer"
    mail.set_content("Pay 500750 for 10000")
    mail.add_alternative("<p>Pay <s>500</s>750 for 100<sup>00</sup></p>", subtype="html")
    assert read.texts(bytes(mail), "a.eml")[-1] == "Pay ~~500~~750 for 100^00"
