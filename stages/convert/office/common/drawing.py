"""DrawingML, which Word, PowerPoint and Excel share: themes, text in shapes, tables, charts and SmartArt."""

import posixpath
from collections.abc import Sequence

from stages.convert.office.common import content
from stages.convert.office.common.charts import chart
from stages.convert.office.common.content import Cell, Paragraph, Picture, Piece, Row, Table
from stages.convert.office.common.equations import MATH_FONT, office_math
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
from stages.convert.office.common.numbering import Counters, spell
from stages.convert.office.common.package import Package
from stages.convert.office.common.writer import Writer

_NUMBER_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_NUMBER_SHAPES = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_TRUE = ("1", "true")


class Theme:
    """The two fonts of a theme, for headings (major) and for the body (minor)."""

    def __init__(self, root: Element) -> None:
        scheme = child(root, "themeElements", "fontScheme")
        self.major = child(scheme, "majorFont", "latin").get("typeface", "")
        self.minor = child(scheme, "minorFont", "latin").get("typeface", "")

    def resolve(self, font: str) -> str:
        return self.major if font.startswith("+mj") else self.minor if font.startswith("+mn") else font


class Drawing:
    """Reads the drawings of one part."""

    def __init__(self, package: Package, part: str, theme: Theme, writer: Writer) -> None:
        self.package, self.part, self.theme, self.writer = package, part, theme, writer
        self._seen: set[str] = set()

    def pieces(self, element: Element) -> list[Piece]:
        """All that is drawn in `element`, in the order of the file."""
        found: list[Piece] = []
        for item in element:
            found += self.piece(item)
        return found

    def piece(self, element: Element) -> list[Piece]:
        match local(element.tag):
            case "AlternateContent":
                return self.pieces(alternative(element))
            case "txBody":
                return [*self.text(element)]
            case "tbl":
                return [self._table(element)]
            case "blip" | "imagedata":
                return [self._picture(element)]
            case "chart":
                return self._chart(self._unseen(element))
            case "relIds":
                return self._diagram(self._unseen(element, "dm"))
            case "oleObj" | "OLEObject":
                self.embed(self._unseen(element))
            case "textpath":
                return [content.line(element.get("string", ""))]
            case "cNvPr" | "docPr":
                return content.description(element.get("descr", ""))
        return self.pieces(element)

    def embed(self, part: str) -> None:
        self.writer.embed(posixpath.basename(part), self.package.read(part))

    def text(self, body: Element, inherited: Sequence[Element] = (), font: str = "+mn-lt") -> list[Paragraph]:
        """A text body's paragraphs. `inherited` are the list styles behind its own, nearest first."""
        styles = [child(body, "lstStyle"), *inherited]
        counters = Counters()
        found = []
        for element in children(body, "p"):
            own = child(element, "pPr")
            level = min(max(integer(own.get("lvl")), 0), 8)
            properties = [own, *(child(style, f"lvl{level + 1}pPr") for style in styles)]
            defaults = [child(each, "defRPr") for each in properties]
            paragraph = Paragraph()
            self._runs(element, paragraph, _typeface(defaults) or font)
            if paragraph.has_text():
                _bullet(paragraph, properties, level, counters)
                found.append(paragraph)
        return found

    def _runs(self, element: Element, paragraph: Paragraph, font: str) -> None:
        for run in element:
            name = local(run.tag)
            if name in ("r", "fld"):
                properties = child(run, "rPr")
                own = self.theme.resolve(_typeface([properties]) or font)
                paragraph.add(child(run, "t").text or "", own, properties.get("b") in _TRUE)
                if (link := child(properties, "hlinkClick")) is not NOTHING:
                    paragraph.link(self.package.address(self.part, link))
            elif name == "br":
                paragraph.mark("\n")
            elif name == "m":
                paragraph.add(office_math(run), MATH_FONT)
            elif name == "AlternateContent":
                self._runs(alternative(run), paragraph, font)

    def _picture(self, element: Element) -> Picture:
        """A picture. Where it is stored as both SVG and bitmap, an SVG with text wins, as it needs no OCR."""
        drawn = self.package.read(self._unseen(next(descendants(element, "svgBlip"), NOTHING), "embed"))
        part = self._unseen(element, "embed") or self._unseen(element) or self._unseen(element, "pict")
        return Picture(drawn if b"<text" in drawn else self.package.read(part))

    def _table(self, element: Element) -> Table:
        table = Table()
        for row in children(element, "tr"):
            cells = [
                Cell(
                    [*self.text(child(cell, "txBody"))],
                    cell.get("vMerge") in _TRUE,
                    cell.get("hMerge") in _TRUE,
                )
                for cell in children(row, "tc")
            ]
            header = not table.rows and child(element, "tblPr").get("firstRow") in _TRUE
            table.rows.append(Row(cells, header))
        return table

    def _chart(self, part: str) -> list[Piece]:
        if not part or not self.package.require(part, "A chart"):
            return []
        root = self.package.xml(part)
        texts: list[Piece] = []
        for body in descendants(root, "rich"):
            texts.append(content.join(self.text(body), " "))
        for shapes in self.package.related(part, "chartUserShapes"):
            for body in descendants(self.package.xml(shapes), "txBody"):
                texts += self.text(body)
        return texts + chart(root)

    def _diagram(self, part: str) -> list[Piece]:
        """SmartArt, as a list that is nested like its nodes."""
        if not part or not self.package.require(part, "A diagram"):
            return []
        root = self.package.xml(part)
        points = {point.get("modelId", ""): point for point in children(child(root, "ptLst"), "pt")}
        links = [
            link for link in children(child(root, "cxnLst"), "cxn") if link.get("type", "parOf") == "parOf"
        ]
        below: dict[str, list[str]] = {}
        for link in sorted(links, key=lambda link: integer(link.get("srcOrd"))):
            below.setdefault(link.get("srcId", ""), []).append(link.get("destId", ""))
        tops = sorted(points, key=lambda key: points[key].get("type") != "doc")
        pending = [(key, 0) for key in reversed(tops)]
        found: list[Piece] = []
        while pending:
            key, level = pending.pop()
            if key in points:
                item = content.join(self.text(child(points.pop(key), "t")), " ")
                item.number("", min(level, 8))
                found.append(item)
                pending += [(lower, level + item.has_text()) for lower in reversed(below.get(key, []))]
        return found

    def _unseen(self, element: Element, name: str = "id") -> str:
        """The part that an element refers to; "" if it has been read before."""
        part = self.package.target(self.part, relationship_id(element, name))
        if part in self._seen:
            return ""
        self._seen.add(part)
        return part


def _typeface(properties: Sequence[Element]) -> str:
    return next(filter(None, (child(each, "latin").get("typeface") for each in properties)), "")


def _bullet(paragraph: Paragraph, properties: list[Element], level: int, counters: Counters) -> None:
    kinds = ("buNone", "buChar", "buBlip", "buAutoNum")
    bullet = next((item for each in properties for item in each if local(item.tag) in kinds), NOTHING)
    if local(bullet.tag) == "buAutoNum":
        scheme = bullet.get("type", "")
        count = counters.advance(level, integer(bullet.get("startAt"), 1))
        shape = next((shape for end, shape in _NUMBER_SHAPES.items() if scheme.endswith(end)), "{}.")
        paragraph.number(shape.format(spell(count, _NUMBER_STYLES.get(scheme[:7], "1"))), level)
        return
    counters.restart(level)
    if local(bullet.tag) in ("buChar", "buBlip"):
        paragraph.number("", level)
