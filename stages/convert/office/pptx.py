"""PowerPoint presentations, shows and templates: pptx, pptm, ppsx and potx."""

from collections.abc import Iterator
from functools import cache

from stages.convert.office.common import content
from stages.convert.office.common.content import Piece
from stages.convert.office.common.drawing import Drawing, Theme
from stages.convert.office.common.markup import (
    NOTHING,
    Element,
    alternative,
    child,
    children,
    descendants,
    integer,
    local,
    relationship_id,
)
from stages.convert.office.common.package import Package
from stages.convert.office.common.slide_order import Box, Shape, around, in_reading_order
from stages.convert.office.common.writer import Writer
from stages.convert.reading import Reading

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("ftr", "hdr", "dt")
_SHAPES = ("sp", "grpSp", "pic", "graphicFrame", "cxnSp")
_CENTIMETRE = 360_000


def read(data: bytes, reading: Reading) -> None:
    deck = _Deck(Package(data, reading), Writer(reading))
    deck.writer.title(deck.package.title())
    for number, entry in enumerate(children(child(deck.root, "sldIdLst"), "sldId"), 1):
        part = deck.package.target(deck.part, relationship_id(entry))
        if deck.package.require(part, f"Slide {number}"):
            deck.writer.write_slide(number, list(deck.slide(part)))


class _Deck:
    def __init__(self, package: Package, writer: Writer) -> None:
        self.package, self.writer = package, writer
        self.part = package.main_part("ppt/presentation.xml")
        self.root = package.xml(self.part)
        self.shared = cache(package.xml)  # layouts, masters and themes
        self._backgrounds: set[str] = set()
        self._authors = {
            author.get("id"): author.get("name", "")
            for kind in ("commentAuthors", "authors")
            for author in package.xml(package.first(self.part, kind))
        }

    def slide(self, part: str) -> Iterator[Piece]:
        package = self.package
        layout = package.first(part, "slideLayout")
        master = package.first(layout, "slideMaster")
        slide = _Slide(self, part, layout, master)
        canvas = child(package.xml(part), "cSld")
        yield from slide.shapes(child(canvas, "spTree"))
        yield from slide.pieces(child(canvas, "bg"))  # some programs export each slide as a picture there
        for notes in package.related(part, "notesSlide"):
            page = _Slide(self, notes, "", package.first(notes, "notesMaster"))
            yield from content.speaker_notes(page.shapes(child(package.xml(notes), "cSld", "spTree")))
        for comments in package.related(part, "comments"):
            for comment in descendants(package.xml(comments), "cm", "reply"):
                text = [
                    content.line(child(comment, "text").text or ""),
                    *slide.text(child(comment, "txBody")),
                ]
                yield from content.comment([*text], self._authors.get(comment.get("authorId"), ""))
        for background in (layout, master):
            yield from self._background(background, slide)

    def _background(self, part: str, slide: "_Slide") -> Iterator[Piece]:
        """Text that a layout or master shows on its slides. Placeholders are skipped: they hold prompts."""
        if part not in self._backgrounds:
            self._backgrounds.add(part)
            for shape in descendants(self.shared(part), "sp"):
                if _placeholder(shape) is NOTHING or _placeholder(shape).get("type") == "ftr":
                    yield from content.recast([*slide.text(child(shape, "txBody"))], "furniture")


class _Slide(Drawing):
    """A slide or a notes page, with what its shapes inherit."""

    def __init__(self, deck: _Deck, part: str, layout: str, master: str) -> None:
        theme = Theme(deck.shared(deck.package.first(master, "theme")))
        super().__init__(deck.package, part, theme, deck.writer)
        self._layout, self._master = deck.shared(layout), deck.shared(master)
        self._default_style = child(deck.root, "defaultTextStyle")

    def shapes(self, group: Element) -> list[Piece]:
        """The title, then the other shapes as they are read."""
        titles: list[Piece] = []
        bodies: list[Shape] = []
        others: list[Shape] = []
        for element in _members(group):
            read = {"grpSp": self.shapes, "sp": self._shape}.get(local(element.tag), self.pieces)
            placeholder = _placeholder(element)
            role = "" if placeholder is NOTHING else _role(placeholder)
            if role == "title":
                titles += read(element)
            else:
                (bodies if role == "body" else others).append(Shape(self._box(element), read(element)))
        # The layout's own boxes are already in order, column by column, unless other text stands among them.
        if any(
            part.kind in ("paragraph", "item")
            for shape in others
            for part in content.paragraphs(shape.pieces)
        ):
            return titles + in_reading_order(bodies + others)
        body = Shape(
            around(shape.box for shape in bodies), [piece for shape in bodies for piece in shape.pieces]
        )
        return titles + in_reading_order([body, *others])

    def _box(self, shape: Element) -> Box:
        offsets = (next(descendants(each, "off"), NOTHING) for each in (shape, *self._ancestors(shape)))
        offset = next((offset for offset in offsets if offset is not NOTHING), NOTHING)
        size = next(offset.itersiblings(), NOTHING)
        left, top = (integer(offset.get(axis, "")[:20]) / _CENTIMETRE for axis in ("x", "y"))
        width, height = (integer(size.get(axis, "")[:20]) / _CENTIMETRE for axis in ("cx", "cy"))
        return Box(left, top, left + width, top + height)

    def _shape(self, shape: Element) -> list[Piece]:
        placeholder = _placeholder(shape)
        role = "" if placeholder is NOTHING else placeholder.get("type", "body")
        if role in ("sldNum", "sldImg"):
            return []
        styles = [child(each, "txBody", "lstStyle") for each in self._ancestors(shape)]
        font = (
            "+mj-lt"
            if role in _TITLES or child(shape, "style", "fontRef").get("idx") == "major"
            else "+mn-lt"
        )
        if role and role not in _FURNITURE:
            styles.append(child(self._master, "txStyles", "titleStyle" if role in _TITLES else "bodyStyle"))
            styles.append(child(self._master, "notesStyle"))
        elif child(shape, "style", "fontRef") is NOTHING:
            styles.append(self._default_style)
        pieces = [*self.text(child(shape, "txBody"), styles, font), *self.pieces(child(shape, "spPr"))]
        if role in _TITLES:
            return content.recast(pieces, "heading")
        return content.recast(pieces, "furniture") if role in _FURNITURE else pieces

    def _ancestors(self, shape: Element) -> list[Element]:
        """The placeholders of the layout and of the master that a shape fills."""
        placeholder = _placeholder(shape)
        if placeholder is NOTHING:
            return []
        index = placeholder.get("idx")
        by_index = (
            each for each in descendants(self._layout, "sp") if _placeholder(each).get("idx") == index
        )
        in_layout = next(by_index, NOTHING) if index else NOTHING
        if in_layout is NOTHING:
            in_layout = _with_role(self._layout, placeholder)
        return [in_layout, _with_role(self._master, placeholder)]


def _members(group: Element) -> Iterator[Element]:
    for item in group:
        if local(item.tag) == "AlternateContent":
            yield from _members(alternative(item))
        elif local(item.tag) in _SHAPES:
            yield item


def _placeholder(shape: Element) -> Element:
    return child(shape[0], "nvPr", "ph") if len(shape) else NOTHING


def _role(placeholder: Element) -> str:
    kind = placeholder.get("type", "body")
    return "title" if kind in _TITLES else kind if kind in (*_FURNITURE, "sldNum", "sldImg") else "body"


def _with_role(page: Element, placeholder: Element) -> Element:
    for shape in descendants(page, "sp"):
        if _placeholder(shape) is not NOTHING and _role(_placeholder(shape)) == _role(placeholder):
            return shape
    return NOTHING
