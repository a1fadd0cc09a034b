"""The document model: what convert emits, and what ocr, bijoy and users' own stages take and return.

It is stored, and for a retained document it is the only copy: add fields with defaults, never rename one.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from stages.common.codec import decode, encode
from stages.common.mail import Mail

Kind = Literal["heading", "paragraph", "item", "row", "code", "quote", "note", "furniture"]
HUGE_BYTES = 5_000_000  # from this size on, a document has PackedBlocks

STRIKE = "~~"  # stands on both sides of struck-out text
RAISED, LOWERED = 1, -1
_LINE_OF_TEXT = re.compile(r"\S(?:[^\n\r\v\f\x85\u2028\u2029]*\S)?")
_ORDINAL = re.compile(r"st|nd|rd|th|er|re|[eè]me|ère|[ºª\u0980-\u09e3]+", re.IGNORECASE)
_SEVERAL_TERMS = re.compile(r"[^(].*[-−+/ ]")
_LONGEST_RAISED = 20  # characters; more is small print, not a power or a note's mark


class Look(NamedTuple):
    """All of a Span but its text: `Span(text, *look)`."""

    font: str = ""
    struck: bool = False
    shift: int = 0


class Span(Struct, array_like=True, gc=False):
    """Raw text of one look. The font is "" where the format has none.

    A reader only says that text is struck out or raised. `plain` writes the marks, because in Bijoy
    "~" and "^" are letters, and because Markdown must tell the marks from a document's own tildes.
    """

    text: str
    font: str = ""
    struck: bool = False
    shift: int = 0  # RAISED or LOWERED, for text off the baseline

    @property
    def look(self) -> Look:
        return Look(self.font, self.struck, self.shift)


class Block(Struct, omit_defaults=True, gc=False):
    """A paragraph-sized piece of a document, with its place.

    A "row" of a table has `cells`; every other kind has `spans`. A "note" is a footnote, comment,
    annotation or speaker note. "furniture" is a running header or footer: it stands once in the
    Markdown, and is quoted only if nothing answers better.
    """

    kind: Kind = "paragraph"
    spans: list[Span] = []
    cells: list[list[Span]] = []
    level: int = 0  # of a heading, from 1; of a list item's nesting, from 0
    label: str = ""  # a (quoted) item's number ("3."), a note's origin ("Comment by Ana"), code's language
    table: int = 0  # neighbouring rows with the same number are one table
    header: bool = False  # this row names its table's columns
    page: int | None = None  # places count from 1
    slide: int | None = None
    sheet: str | None = None
    row: int | None = None
    line: int | None = None
    ocr: bool = False
    caption: bool = False  # this paragraph is the title of the table that follows it
    role: str = ""  # in a mail, what is not its own message: "envelope", "quoted", "forwarded" or "signature"
    speaker: str = ""  # in a conversation: who said it,
    time: str = ""  # and when: "2025-03-12 18:04", "2025-03-12 18:04 UTC", or "00:12:04" into a recording
    # By column, a sheet's numbers whose cells show them rounded, or in a way that can be misread.
    stored: tuple[tuple[int, float], ...] = ()

    @property
    def text(self) -> str:
        """The text as `plain` gives it; a row's cells are joined by " | "."""
        if self.cells:
            simple = [cell[0].text for cell in self.cells if len(cell) == 1 and not cell[0].struck]
            return " | ".join(simple if len(simple) == len(self.cells) else map(plain, self.cells))
        return plain(self.spans)

    def map_text(self, change: Callable[[str], str]) -> "Block":
        """A copy with `change` applied to the whole text, or to each cell's, and to the other text fields.

        Struck-out, raised and lowered stretches are changed one by one, and stay what they are.
        """
        return replace(
            self,
            spans=_changed(self.spans, change),
            cells=[_changed(cell or [Span("")], change) for cell in self.cells],
            label=self.label and change(self.label),
            sheet=self.sheet and change(self.sheet),
            speaker=self.speaker and change(self.speaker),
            time=self.time and change(self.time),
        )


class Problem(Struct, frozen=True):
    """Why some or all of a document was not read. Cause and remedy are sentences without the full stop.

    Codes: "damaged", "password", "limit", "tool" (a program is missing), "killed" (time-out, crash or
    memory), "unavailable" (the original cannot be opened now), and two that mean skipped rather than
    failed: "unsupported" and "empty".
    """

    cause: str
    remedy: str
    code: str = "damaged"

    @property
    def reason(self) -> str:
        return f"{self.cause}. {self.remedy}."


class Scan(Struct, omit_defaults=True):
    """A page or picture that needs OCR."""

    picture: str  # content hash of an image, or of a PDF of this one page
    position: int  # its text goes before this block
    replaces: int = 0  # how many blocks from there on it supersedes, once OCR has succeeded
    page: int | None = None
    slide: int | None = None
    sheet: str | None = None
    language: str = ""  # Tesseract's name for it, where the document gives it away
    incidental: bool = False  # a picture among text, which may well hold no words


class Member(Struct):
    """A file inside an archive, a mail or a PDF. It is converted as a document of its own."""

    name: str  # relative, with "/"; "" means the container's name less its last suffix, as for .gz
    content: str  # content hash of its bytes
    size: int


class Document(Struct, omit_defaults=True):
    """One file's content. It knows no file name, so a rename or a duplicate costs nothing."""

    blocks: list[Block] = []
    title: str = ""
    format: str = ""  # "pdf", "docx", "markdown", ...
    scans: list[Scan] = []
    members: list[Member] = []
    problems: list[Problem] = []  # any at all make it "partly read"
    bijoy: bool = False  # some of the text was converted from Bijoy
    marked_up: bool = False  # its text is Markdown whatever its format, since MarkItDown read it
    mail: Mail | None = None

    def map_text(self, change: Callable[[str], str]) -> "Document":
        """A copy with `change` applied to the title, to every block and to the facts of a mail."""
        blocks = [block.map_text(change) for block in self.blocks]
        mail = self.mail and self.mail.map_text(change)
        return replace(self, title=self.title and change(self.title), blocks=blocks, mail=mail)


def plain(spans: list[Span], strike: str = STRIKE) -> str:
    """The text without fonts. What a look means is written out: `~~struck out~~`, `10^6`."""
    if len(spans) == 1 and not spans[0].struck:
        return spans[0].text
    if not any([span.struck or span.shift for span in spans]):  # noqa: C419 (a list is faster here)
        return "".join([span.text for span in spans])
    stretches = _stretches(spans)
    for index, stretch in enumerate(stretches):
        if stretch.shift:
            before = stretches[index - 1].text[-1:] if index else ""
            stretch.text = _off_the_line(stretch, before, stretches[index + 1 : index + 3])
    parts = []
    for struck, same in groupby(stretches, lambda stretch: stretch.struck):
        text = "".join([stretch.text for stretch in same])
        parts.append(_LINE_OF_TEXT.sub(rf"{strike}\g<0>{strike}", text) if struck else text)
    return "".join(parts)


def _stretches(spans: list[Span]) -> list[Span]:
    """New spans, joined where only the font differs. A blank between struck words does not part them."""
    groups: list[tuple[tuple[bool, int], list[str]]] = []
    for span in spans:
        is_bridge = span.text.isspace() and groups and groups[-1][0] == (True, 0)
        if groups and (is_bridge or groups[-1][0] == (span.struck, span.shift)):
            groups[-1][1].append(span.text)
        elif span.text:
            groups.append(((span.struck, span.shift), [span.text]))
    return [Span("".join(texts), "", *effects) for effects, texts in groups]


def _off_the_line(stretch: Span, before: str, following: list[Span]) -> str:
    """Raised or lowered text, written so that it joins no number. "1st", "H2O" and "[1]" need no mark."""
    text, word = stretch.text, stretch.text.strip()
    after = following[0].text if following and not text[-1].isspace() else ""
    if stretch.shift == LOWERED:
        return "_" * (before.isdigit() and text[0].isdigit()) + text + " " * after[:1].isdigit()
    is_ordinal = before.isdigit() and _ORDINAL.fullmatch(word)
    is_word_apart = (before + text).removesuffix(text.lstrip())[-1:].isspace() and not any(
        map(str.isdigit, word)
    )
    if is_ordinal or is_word_apart or word.startswith("[") or not any(map(str.isalnum, word)):
        return text
    is_numerator = after in ("/", "⁄") and following[-1].shift == LOWERED
    if is_numerator or len(word) > _LONGEST_RAISED or before in ("", "\n"):
        lead = " " * (before.isalnum() and not text[0].isspace())
        return lead + text + " " * after[:1].isalnum()
    power = f"^({word})" if _SEVERAL_TERMS.match(word) else f"^{word}"
    return text.replace(word, power) + " " * after[:1].isalnum()


def _changed(spans: list[Span], change: Callable[[str], str]) -> list[Span]:
    return [replace(stretch, text=change(stretch.text)) for stretch in _stretches(spans) or spans[:1]]


class PackedBlocks(list[Any]):
    """The blocks of a huge document, each encoded until it is read. A table takes a fifth of the memory so.

    Reading gives a copy: to change a block, build a new list. Stored, it is like any list of blocks.
    """

    def append(self, block: Block) -> None:
        super().append(Raw(msgpack.encode(block)))

    def __iter__(self) -> Iterator[Block]:
        return map(_unpack_block, super().__iter__())

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return PackedBlocks(found) if isinstance(at, slice) else _unpack_block(found)


def decode_document(data: bytes) -> Document:
    """`decode` for those who only read the document: the blocks of a huge one stay packed."""
    if len(data) < HUGE_BYTES:
        return decode(data, Document)
    fields = decode(data, dict[str, Raw])
    blocks = fields.pop("blocks", None)
    document = decode(encode(fields), Document)
    document.blocks = PackedBlocks(msgpack.decode(blocks, type=list[Raw]) if blocks else ())
    return document


_unpack_block = msgpack.Decoder(Block).decode
