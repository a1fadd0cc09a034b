"""DrawingML, which Word, PowerPoint and Excel share: themes, text in shapes, tables, charts and SmartArt."""

import posixpath
from collections.abc import Sequence

from stages.common.document import LOWERED, RAISED, Look
from stages.common.rulebook import Rules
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
        bullets = _Bullets(self.writer.rules)
        found = []
        for element in children(body, "p"):
            own = child(element, "pPr")
            level = min(max(integer(own.get("lvl")), 0), 8)
            properties = [own, *(child(style, f"lvl{level + 1}pPr") for style in styles)]
            defaults = [child(each, "defRPr") for each in properties]
            paragraph = Paragraph()
            self._runs(element, paragraph, _look(defaults, Look(font)))
            if paragraph.has_text():
                bullets.add(paragraph, properties, level)
                found.append(paragraph)
        return found

    def _runs(self, element: Element, paragraph: Paragraph, outer: Look) -> None:
        for run in element:
            name = local(run.tag)
            if name in ("r", "fld"):
                properties = child(run, "rPr")
                own = _look([properties], outer)
                own = own._replace(font=self.theme.resolve(own.font))
                paragraph.add(child(run, "t").text or "", own, properties.get("b") in _TRUE)
                if (link := child(properties, "hlinkClick")) is not NOTHING:
                    paragraph.link(self.package.address(self.part, link))
            elif name == "br":
                paragraph.mark("\n")
            elif name == "m":
                paragraph.add(office_math(run), Look(MATH_FONT))
            elif name == "AlternateContent":
                self._runs(alternative(run), paragraph, outer)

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


def _look(properties: Sequence[Element], outer: Look) -> Look:
    """`outer`, changed by run properties, of which the nearest come first."""
    font, struck, shift = outer
    for each in reversed(properties):
        font = child(each, "latin").get("typeface") or font
        if strike := each.get("strike"):
            struck = strike != "noStrike"
        if baseline := each.get("baseline"):
            shift = 0 if not baseline.strip("0.%") else LOWERED if baseline.startswith("-") else RAISED
    return Look(font, struck, shift)


class _Bullets:
    """Gives the paragraphs of one text body their bullets and numbers."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._counters = Counters()
        self._series: dict[int, tuple[str, int]] = {}  # each level's last scheme and first number

    def add(self, paragraph: Paragraph, properties: list[Element], level: int) -> None:
        bullet = _nearest(properties, "buNone", "buChar", "buBlip", "buAutoNum")
        scheme, start = series = bullet.get("type", ""), integer(bullet.get("startAt"), 1)
        if self._series.get(level) != series:
            self._counters.restart(level)
        self._series[level] = series
        count = self._counters.advance(level, start)
        if local(bullet.tag) == "buAutoNum":
            shape = next((shape for end, shape in _NUMBER_SHAPES.items() if scheme.endswith(end)), "{}.")
            paragraph.number(shape.format(spell(count, _NUMBER_STYLES.get(scheme[:7], "1"))), level)
        elif local(bullet.tag) in ("buChar", "buBlip"):
            font = _nearest(properties, "buFont").get("typeface", "")
            paragraph.number(content.tick(bullet.get("char", ""), font, self._rules), level)


def _nearest(properties: list[Element], *names: str) -> Element:
    return next((item for each in properties for item in each if local(item.tag) in names), NOTHING)
