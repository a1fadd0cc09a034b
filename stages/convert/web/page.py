"""Parses a page, and prunes it to what a reader sees."""

import re

from lxml import etree

Element = etree._Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset({
    *HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr",
    "legend", "li", "main", "nav", "noscript", "ol", "p", "pre", "section", "summary", "table", "td",
    "textarea", "th", "tr", "ul",
})  # fmt: skip
_UNSEEN = ("script", "style", "template", "title", "meta", "link", "iframe", "datalist", "rp", "annotation")
_NESTING_TAG = re.compile(r"</?(?!(?:script|style|title|br|img)\b)([a-z][\w:-]*+)[^<>]*+>", re.IGNORECASE)
_LONGEST_HEADING = 500  # characters; a longer heading is taken for one whose end tag is missing


def parse(source: str) -> Element | None:
    # XHTML allows <script/>, but an HTML parser would take the rest of the page for its content.
    source = re.sub(r"<(script|style|title|textarea|iframe)\b[^<>]*/>", "", source, flags=re.IGNORECASE)
    # Browsers show what follows the end of the page, too.
    source = re.sub(r"</(?:body|html)\s*>|\x00", "", source, flags=re.IGNORECASE)
    # The parser would give the content of <noframes> as raw text, tags and all.
    source = re.sub(r"(</?)noframes", r"\1div", source, flags=re.IGNORECASE)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(source.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        # Unclosed tags nested too deeply for the parser. Parse again without nesting, to keep all the text.
        flat = _NESTING_TAG.sub(lambda tag: "<hr>" if tag[1].lower() in BLOCKS else "", source)
        return etree.fromstring(flat.encode(errors="replace"), parser)
    return root


def prune(root: Element) -> None:
    """Remove what is never shown, and turn false headings and menus into plain <div> elements."""
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    for link in root.iter("a"):
        if link.text in ("¶", "#", "§") and link.get("href", "").startswith("#"):  # a permalink mark
            link.text = None
    for heading in root.iter(*HEADINGS):
        if text_length(heading) > _LONGEST_HEADING:
            heading.tag = "div"
    for menu in [*root.iter("nav"), *root.iterfind(".//*[@role='navigation']")]:
        is_mostly_links = sum(map(text_length, menu.iter("a"))) * 2 > text_length(menu)
        menu.tag = "nav" if is_mostly_links else "div"


def text_length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
