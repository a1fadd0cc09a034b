import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from stages.common.cleanup import clean
from stages.common.document import Block, Document, Span
from stages.common.markdown import to_markdown

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def block(kind, text, **details):
    return Block(kind, [Span(text)], **details)


def row(*cells, **details):
    return Block("row", cells=[[Span(cell)] for cell in cells], **details)


@pytest.mark.parametrize(
    ("raw", "tidy"),
    [
        ("plain\ttext\n", "plain\ttext\n"),
        ("ﬁne co\xadop\u200b\x00\ufeff", "fine coop"),
        ("a\xa0b\u2009c\r\nd\x0ce", "a b c\nd\ne"),
        ("e\u0301 \u09c7\u09be র\u200d্য x² ½", "é \u09cb র\u200d্য x² ½"),
        ("\x1b[1;32mgreen\x1b[0m", "green"),
    ],
)
def test_clean(raw, tidy):
    assert clean(raw) == tidy


@given(st.text("ae\u0301\xad\u200b\r\n\xa0ﬁ\u09c7\u09be"))
def test_clean_twice_is_clean_once(text):
    assert clean(clean(text)) == clean(text)


def test_a_whole_document():
    blocks = [
        block("furniture", "Harbour board", page=1),
        block("heading", "Plan", level=2, page=1),
        block("item", "Drive piles", label="1.", page=1),
        block("item", "oak", level=3, label="(a)", page=1),
        block("item", "Lay deck", label="2.", page=1),
        block("furniture", "Harbour board", page=2),
        row("Part", "Cost", header=True, table=1, page=2),
        row("a|b\nc", table=1, page=2),
        row("x", table=2, page=2),
        block("note", "Too dear", label="Comment by Ana", page=2),
        block("code", "```", label="sh", page=2),
        block("paragraph", "snake_case", sheet="Costs"),
    ]
    assert to_markdown(Document(blocks, title="Pier")).split("\n\n") == [
        "# Pier",
        "<!-- page 1 -->",
        "<small>Harbour board</small>",
        "## Plan",
        "1. Drive piles\n   - (a) oak\n2. Lay deck",
        "<!-- page 2 -->",
        "| Part | Cost |\n| --- | --- |\n| a\\|b<br>c |  |",
        "|  |\n| --- |\n| x |",
        "> **Comment by Ana:** Too dear",
        "````sh\n```\n````",
        "## Costs",
        "snake_case\n",
    ]


def test_a_title_stands_once():
    assert to_markdown(Document([block("heading", "Pier", level=1)], title="Pier")) == "# Pier\n"


def test_markdown_sources_keep_their_markup_but_not_their_tags():
    document = Document([block("paragraph", "**a** `<b>` <script>x</script>")], format="markdown")
    assert render(to_markdown(document)) == (
        "<p><strong>a</strong> <code>&lt;b&gt;</code> &lt;script&gt;x&lt;/script&gt;</p>\n"
    )


PIECES = [*"\\`*_[]()<>!#-+=|~:&;.1aé \n", "&amp;", "<b>", "](", "    ", "1. ", "---", "[a]: b", "http:"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(["paragraph", "heading", "item", "quote", "row"]),
)
def test_text_stays_text(text, kind):
    page = render(to_markdown(Document([row(text) if kind == "row" else block(kind, text)])))
    own_tags = {
        "heading": "h1",
        "item": "ul|li",
        "quote": "blockquote|p",
        "row": "table|thead|tbody|tr|th|td",
    }
    shown = re.sub(rf"</?(?:{own_tags.get(kind, 'p')}|br)(?: /)?>", " ", page)
    assert "<" not in shown
    assert html.unescape(shown).split() == text.split()
