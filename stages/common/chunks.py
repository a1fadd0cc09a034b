"""What segment emits: a document's clean text, cut along its structure."""

from msgspec import Struct

from stages.common.mail import Mail


class Chunk(Struct, array_like=True, gc=False):
    """A paragraph, list item, turn or table row. It never crosses a page or a slide."""

    text: str
    sentences: list[int]  # the offset in `text` at which each sentence ends; the last is len(text)
    kind: str = "paragraph"  # the block's kind; headings are chunks too, and "header" is a header row
    heading: tuple[str, ...] = ()  # the headings above it, outermost first
    page: int | None = None
    locator: str | None = None  # "slide 3", "sheet Costs, row 7", "line 12" or "at 00:12:04"
    header: str = ""  # for a row: its table's header row; for a note: its origin
    ocr: bool = False
    speaker: str = ""  # in a conversation: whose turn this is
    role: str = ""  # the block's: in a mail, "envelope", "quoted", "forwarded" or "signature"
    caption: str = ""  # for a row: its table's title, unit and period, and the label of its group of rows

    def sentence(self, number: int) -> str:
        start = self.sentences[number - 1] if number else 0
        return self.text[start : self.sentences[number]].strip()

    def locator_after(self, lines: int) -> str | None:
        """The place of the text that follows so many of the chunk's line breaks."""
        if lines and self.locator and self.locator.startswith("line "):
            return f"line {int(self.locator[5:]) + lines}"
        return self.locator


class Segments(Struct):
    chunks: list[Chunk]
    title: str = ""  # as stages/segment/title.py finds it
    format: str = ""
    language: str = ""  # ISO 639-1, or "" when unsure
    mail: Mail | None = None
    date: str | None = None  # the one that it states as its own; "" if a contract leaves it blank
