"""Gathers the text of a page into spans, with white space as a browser shows it."""

import re
from itertools import groupby

from lxml import etree

from stages.common.document import Span
from stages.common.rulebook import Rules
from stages.convert.links import with_addresses
from stages.convert.web.page import BLOCKS, Element
from stages.convert.web.styles import Looks

_SPACED = frozenset({"button", "label", "option", "text"})
_GENERATED_NAME = re.compile(r"[A-Za-z]+ ?\d+|\S+\.\w{3,4}")  # no description: "Shape 4", "logo.png"


class Run:
    """Collects the text of one block while a walk enters and leaves its elements."""

    def __init__(self, looks: Looks, verbatim: bool = False) -> None:
        self._looks = looks
        self._verbatim = verbatim
        self._spans: list[Span] = []
        self._links: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._spans)

    @property
    def ends_line(self) -> bool:
        return bool(self._spans) and self._spans[-1].text.endswith("\n")

    def enter(self, element: Element) -> None:
        if element.tag == "br":
            self.break_line()
        elif element.tag == "a":
            self._links.append(element.get("href", ""))
        self._add(_implied_text(element) + (element.text or ""), element)

    def leave(self, element: Element) -> None:
        is_spaced = element.tag in _SPACED or _is_before_another_link(element)
        self._add(" " * is_spaced + (element.tail or ""), element.getparent())

    def break_line(self) -> None:
        if self._spans:
            if not self._verbatim:
                self._spans[-1].text = self._spans[-1].text.rstrip(" ")
            self._spans.append(Span("\n", self._spans[-1].font))

    def take(self, rules: Rules | None = None) -> list[Span]:
        """Empty the run and return its text, as one span for each change of look.

        With `rules`, the addresses of its links are appended.
        """
        spans, links, self._spans, self._links = self._spans, self._links, [], []
        while spans and not spans[-1].text.strip():
            spans.pop()
        if len(spans) > 1:
            runs = groupby(spans, lambda span: span.look)
            spans = [Span("".join(span.text for span in run), *look) for look, run in runs]
        if spans:
            spans[0].text = spans[0].text.lstrip("\n" if self._verbatim else None)
            spans[-1].text = spans[-1].text.rstrip()
        return with_addresses(spans, links, rules) if rules else spans

    def _add(self, text: str, owner: Element | None) -> None:
        if text and not self._verbatim:
            text = re.sub(r"[ \t\n\r\f]+", " ", text)
            if not self._spans or self._spans[-1].text.endswith((" ", "\n")):
                text = text.lstrip(" ")
        if text:
            self._spans.append(Span(text, *self._looks.get(owner, ())) if owner is not None else Span(text))


def spans_within(whole: Element, looks: Looks, rules: Rules | None = None) -> list[Span]:
    """All the text of a heading, a cell or the like. The blocks inside it become its lines."""
    run = Run(looks, verbatim=whole.tag == "pre")
    for event, element in etree.iterwalk(whole, events=("start", "end")):
        if element.tag in BLOCKS and not run.ends_line:
            run.break_line()
        if event == "start":
            run.enter(element)
        elif element is not whole:
            run.leave(element)
    return run.take(rules)


def _is_before_another_link(element: Element) -> bool:
    """Links with nothing between them need a space: on screen, a style sheet keeps them apart."""
    return element.tag == "a" and not element.tail and getattr(element.getnext(), "tag", "") == "a"


def _implied_text(element: Element) -> str:
    """Text that comes from attributes: a picture's description, or a form field's value."""
    if element.tag == "img":
        alternative = element.get("alt", "").strip()
        return f" {alternative} " if alternative and not _GENERATED_NAME.fullmatch(alternative) else ""
    if element.tag != "input":
        return ""
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return "[x] " if "checked" in element.attrib else "[ ] "
    return "" if kind in ("hidden", "password") else f" {element.get('value', '')} "
