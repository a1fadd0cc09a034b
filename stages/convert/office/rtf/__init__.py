"""Rich Text Format."""

import re
import struct
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml import etree

from stages.common.document import LOWERED, RAISED, Look
from stages.convert.office.common import content, embedded, vector
from stages.convert.office.common.codepages import encoding_of
from stages.convert.office.common.content import Paragraph, Picture, Piece
from stages.convert.office.common.equations import MATH_FONT, office_math
from stages.convert.office.common.errors import RESAVE
from stages.convert.office.common.markup import Element
from stages.convert.office.common.pages import PAGE_FIELD
from stages.convert.office.common.writer import Writer
from stages.convert.office.rtf.syntax import Group, Word, parse
from stages.convert.office.rtf.tables import ROW_WORDS, Flow
from stages.convert.reading import Reading

_CHARACTERS = {
    "tab": "\t", "line": "\n", "~": "\u00a0", "-": "\u00ad", "_": "-", "emdash": "—", "endash": "–",
    "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "emspace": " ",
    "enspace": " ", "qmspace": " ", "zwj": "\u200d", "zwnj": "\u200c", "pmartabqc": "\t", "pmartabqr": "\t",
}  # fmt: skip
_PROPERTIES = {
    "f": "font", "b": "bold", "deleted": "deleted", "mvf": "deleted", "uc": "fallback", "itap": "depth",
    "outlinelevel": "outline", "ilvl": "level", "ls": "listed", "strike": "struck", "striked": "struck_twice",
    "up": "up",
}  # fmt: skip
_SHIFTS = {"super": RAISED, "sub": LOWERED, "nosupersub": 0}
_UNREAD = frozenset({
    "fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "revtbl", "filetbl",
    "fldinst", "nonshppict", "shprslt", "nonesttables", "xe", "tc", "tcn", "pn", "mmathPict", "ftnsep",
    "ftnsepc", "aftnsep", "aftnsepc", "template", "generator",
})  # fmt: skip
_READ_THOUGH_OPTIONAL = frozenset({"shpinst", "shppict", "do", "ud", "nesttableprops"})
_ASIDES = frozenset({"footnote", "atnauthor", "annotation", "shptxt", "dptxbxtext", "sp", "pict", "objdata"})
_MARGIN = re.compile(r"(header|footer)[lrf]?")
_SYMBOL_CHARSET = 2
_CHECK_BOX, _UNSET = 1, 25  # a kind of form field, and the result of one that nobody has touched


def read(data: bytes, reading: Reading) -> None:
    root, complete = parse(data)
    if not complete:
        reading.problem("The file is cut short", RESAVE)
    document = _Document(root, Writer(reading))
    body = document.story(root, _State(font=document.default_font))
    document.writer.title(document.text(root.find("info").find("title")))
    document.writer.write(document.margins["header"])
    document.writer.write_text(body)
    document.writer.write(document.margins["footer"])


class _Font(NamedTuple):
    name: str
    encoding: str
    is_symbol: bool = False


@dataclass(slots=True)
class _State:
    """The current formatting. A group inherits it, and the group's changes end with the group."""

    font: int = 0
    bold: int = 0
    struck: int = 0
    struck_twice: int = 0
    shift: int = 0
    up: int = 0  # in half points
    deleted: int = 0
    fallback: int = 1  # how many characters after a Unicode one repeat it for old readers
    style: int = 0
    depth: int = 0  # of table nesting
    outline: int = 9
    listed: int = 0
    level: int = 0
    in_margin: bool = False


class _Document:
    """The tables at the head of the file, and what its stories share."""

    def __init__(self, root: Group, writer: Writer) -> None:
        self.writer = writer
        words = root.words()
        usual = 10000 if "mac" in words else 437 if "pc" in words else 850 if "pca" in words else 1252
        self.plain_font = _Font("", encoding_of(words.get("ansicpg") or usual))
        self.default_font = words.get("deff", 0)
        self.margins: dict[str, list[Piece]] = {"header": [], "footer": []}
        self.counts = {"Footnote": 0, "Endnote": 0, "Object": 0}
        self.fonts: dict[int, _Font] = {}
        self.styles: dict[int, tuple[str, dict[str, int]]] = {}
        for entry in _font_entries(root.find("fonttbl")):
            self._add_font(entry)
        for style in root.find("stylesheet").groups():
            if not style.optional:
                self.styles[style.words().get("s", 0)] = (style.raw().strip(" ;").lower(), style.words())

    def _add_font(self, entry: Group) -> None:
        words = entry.words()
        encoding = self.writer.rules["office"]["charsets"].get(
            words.get("fcharset"), self.plain_font.encoding
        )
        if "cpg" in words:
            encoding = encoding_of(words["cpg"])
        name = entry.raw().encode("latin-1").decode(encoding, "replace").strip(" ;")
        self.fonts[words.get("f", 0)] = _Font(name, encoding, words.get("fcharset") == _SYMBOL_CHARSET)

    def story(self, group: Group, state: _State) -> list[Piece]:
        story = _Story(self)
        story.read(group, state)
        return story.finish(state)

    def text(self, group: Group, state: _State | None = None) -> str:
        pieces = self.story(group, replace(state) if state else _State(font=-1))
        return "".join(part.text for part in content.paragraphs(pieces)).strip()


class _Story:
    """One flow of text: the body, a header, a note or a text box."""

    def __init__(self, document: _Document) -> None:
        self.document = document
        self._flow = Flow()
        self._paragraph = Paragraph()
        self._after: list[Piece] = []
        self._label: str | None = None
        self._author = ""
        self._skip = 0
        self._high_surrogate = 0

    def finish(self, state: _State) -> list[Piece]:
        self._flow.add(self._take(state), 0)
        return self._flow.finish()

    def read(self, group: Group, state: _State) -> None:
        for token in group:
            if isinstance(token, Word):
                self._word(token, state)
            elif isinstance(token, str):
                text, self._skip = token[self._skip :], max(self._skip - len(token), 0)
                self._add(self._decode(text, state), state)
            elif isinstance(token, Group):
                self._skip = 0
                self._group(token, state)
                self._skip = 0

    def _decode(self, raw: str, state: _State) -> str:
        font = self.document.fonts.get(state.font, self.document.plain_font)
        if font.is_symbol:
            return "".join(c if c.isascii() else content.symbol(0xF000 + ord(c), font.name) for c in raw)
        return raw if raw.isascii() else raw.encode("latin-1").decode(font.encoding, "replace")

    def _add(self, text: str, state: _State) -> None:
        if not state.deleted:
            font = self.document.fonts.get(state.font, self.document.plain_font)
            shift = RAISED if state.up >= content.RAISED_HALF_POINTS else state.shift
            look = Look(font.name, bool(state.struck or state.struck_twice), shift)
            self._paragraph.add(text, look, bool(state.bold))

    def _word(self, word: Word, state: _State) -> None:
        name = word.name
        if name in _PROPERTIES:
            setattr(state, _PROPERTIES[name], word.value)
        elif name in _SHIFTS:
            state.shift = _SHIFTS[name] if word.value else 0
        elif name == "u":
            self._unicode(word.value & 0xFFFF, state)
        elif name in _CHARACTERS:
            self._add("" if self._skip else _CHARACTERS[name], state)
            self._skip = max(self._skip - 1, 0)
        elif name == "plain":
            state.font, state.bold, state.deleted = self.document.default_font, 0, 0
            state.struck = state.struck_twice = state.shift = state.up = 0
        elif name == "pard":
            state.style, state.depth, state.outline, state.listed, state.level = 0, 0, 9, 0, 0
        elif name == "s":
            words = self.document.styles.get(word.value, ("", {}))[1]
            state.style, state.font = word.value, words.get("f", state.font)
            state.outline = words.get("outlinelevel", state.outline)
        elif name == "intbl":
            state.depth = max(state.depth, 1)
        elif name in ROW_WORDS:
            self._flow.define(word)
        else:
            self._mark(name, state)

    def _mark(self, name: str, state: _State) -> None:
        """End a paragraph, a cell or a row."""
        if name in ("par", "sect", "page") and not state.deleted:
            self._flow.add(self._take(state), state.depth)
        elif name in ("cell", "nestcell"):
            self._flow.end_cell(self._take(state), 1 if name == "cell" else max(state.depth, 2))
        elif name in ("row", "nestrow"):
            self._flow.end_row(1 if name == "row" else max(state.depth, 2))

    def _unicode(self, code: int, state: _State) -> None:
        self._skip = max(state.fallback, 0)
        high, self._high_surrogate = self._high_surrogate, 0
        if 0xD800 <= code < 0xDC00:
            self._high_surrogate = code
        elif 0xDC00 <= code < 0xE000:
            self._add(struct.pack("<HH", high, code).decode("utf-16-le", "ignore") if high else "", state)
        else:
            self._add(chr(code), state)

    def _take(self, state: _State) -> list[Piece]:
        """The paragraph that has just ended, and what follows it."""
        paragraph, after, label = self._paragraph, self._after, self._label
        self._paragraph, self._after, self._label = Paragraph(), [], None
        name = self.document.styles.get(state.style, ("", {}))[0]
        paragraph.classify(name, state.outline, self.document.writer.rules)
        if label is not None or state.listed:
            paragraph.number(label or "", min(max(state.level, 0), 8))
        return [paragraph, *after]

    def _group(self, group: Group, state: _State) -> None:
        name, document = group.name, self.document
        if name == "fldinst" and not state.deleted:
            self._paragraph.link(content.link_in(document.text(group, state)))
            self._paragraph.add(self._form_value(group, state))
        if name in _UNREAD:
            return
        if name in ("listtext", "pntext"):
            self._label = self._list_label(group, state)
        elif name == "upr":  # the same text twice, of which the second is Unicode
            self.read(group.find("ud"), replace(state))
        elif name == "moMath":
            self._paragraph.add(office_math(self._equation(group, state)), Look(MATH_FONT))
        elif name == "field" and state.in_margin and PAGE_FIELD.match(document.text(group.find("fldinst"))):
            return
        elif not self._aside(name, group, state) and (not group.optional or name in _READ_THOUGH_OPTIONAL):
            self.read(group, replace(state))

    def _list_label(self, group: Group, state: _State) -> str:
        """An item's number, as the file's writer worked it out; "" or a tick for a bullet."""
        label = content.join(content.paragraphs(self.document.story(group, replace(state))), "")
        text, font = label.text.strip(), label.runs[0][1].font if label.runs else ""
        if re.search(r"\d|\w\W|\w\w", text):
            return text
        return content.tick(text, font, self.document.writer.rules)

    def _form_value(self, code: Group, state: _State) -> str:
        """What a check box or a drop-down list shows. Neither has a result in the text."""
        form = next(filter(None, (each.find("formfield") for each in (code, *code.groups()))), Group())
        form = form if "fftype" in form.words() else next(form.groups(), form)
        words = form.words()
        chosen = words.get("ffres", _UNSET)
        chosen = words.get("ffdefres", 0) if chosen == _UNSET else chosen
        if words.get("fftype") == _CHECK_BOX:
            return "☒" if chosen else "☐"
        entries = [group for group in form.groups() if group.name == "ffl"]
        return self.document.text(entries[chosen], state) if 0 <= chosen < len(entries) else ""

    def _aside(self, name: str, group: Group, outer: _State) -> bool:
        """Read a group that stands outside the flow of the text, and say whether it was one."""
        document = self.document
        if name not in _ASIDES and not _MARGIN.fullmatch(name):
            return False
        state = _State(outer.font, fallback=outer.fallback, in_margin=outer.in_margin)
        if outer.deleted:
            return True
        if name == "footnote":
            kind = "Endnote" if "ftnalt" in group.words() else "Footnote"
            document.counts[kind] += 1
            self._paragraph.mark(f"[{document.counts[kind]}]")
            self._after += content.recast(
                document.story(group, state), "note", f"{kind} {document.counts[kind]}"
            )
        elif name == "atnauthor":
            self._author = document.text(group, state)
        elif name == "annotation":
            self._after += content.comment(document.story(group, state), self._author)
        elif name in ("shptxt", "dptxbxtext"):
            self._after += document.story(group, state)
        elif name == "sp":
            if group.find("sn").raw().strip() in ("pib", "gtextUNICODE"):  # a shape's picture, or WordArt
                self._after += document.story(group.find("sv"), state)
        elif name == "pict":
            data = group.binary()
            self._after.append(Picture(vector.bitmap_file(data) if "dibitmap" in group.words() else data))
        elif name == "objdata":
            document.counts["Object"] += 1
            if file := embedded.from_ole1(f"Object {document.counts['Object']}", group.binary()):
                document.writer.embed(*file)
        else:
            state.in_margin = True
            document.margins[name[:6]] += content.recast(document.story(group, state), "furniture")
        return True

    def _equation(self, group: Group, state: _State) -> Element:
        """The group as Word's XML would have it: RTF uses the same names, with an "m" before them."""
        element = etree.Element(group.name[1:] if re.fullmatch("m[A-Za-z]+", group.name) else "group")
        own = Group(token for token in group if not isinstance(token, Group))
        if text := self.document.text(own, state):
            etree.SubElement(element, "t").text = text = re.sub(r"[\x00-\x1f\ufffe\uffff]", "", text)
            element.set("val", text)
        element.extend([self._equation(inner, state) for inner in group.groups()])
        return element


def _font_entries(table: Group) -> list[Group]:
    """Each font's words and name. Old writers put no braces around them."""
    entries = [group for group in table.groups() if not group.optional]
    for token in table:
        if isinstance(token, Word) and token.name == "f":
            entries.append(Group())
        if entries and not isinstance(token, Group) and token != Word("fonttbl"):
            entries[-1].append(token)
    return entries
