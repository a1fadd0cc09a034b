"""What Excel's three formats share: cell styles, the table of strings, and kinds of value."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from stages.common.document import LOWERED, RAISED, Look, Span
from stages.convert.office.common.content import PLAIN, Paragraph
from stages.convert.office.common.errors import RESAVE
from stages.convert.office.common.writer import Writer
from stages.convert.office.sheets.number_format import Formatter, around_text, formatter, shows_date
from stages.convert.office.sheets.sheet import Sheet, Workbook, with_value
from stages.convert.reading import Reading

Text: TypeAlias = str | list[tuple[str, Look | None]]  # plain, or runs with their looks (None for the cell's)

SHIFTS = {1: RAISED, 2: LOWERED}  # as a font of xls or xlsb gives them

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


class _Style(NamedTuple):
    look: Look
    show: Formatter
    before: str = ""  # what the number format puts before and after a cell's text
    after: str = ""
    is_date: bool = False


class ExcelBook(Workbook):
    def __init__(self, reading: Reading, from_1904: bool) -> None:
        super().__init__(Writer(reading))
        self.from_1904 = from_1904
        self.strings: list[Text] = []
        self.fonts: dict[int, Look] = {}
        self._styles: dict[int, _Style] = {}
        self._plain = _Style(PLAIN, formatter(""))

    def set_styles(self, codes: Mapping[int, str], styles: Iterable[tuple[int, int]]) -> None:
        """Set the cell styles. Each is a font's key in `fonts`, and a number format's key in `codes`."""
        built_in = self.reading.rules["office"]["number_formats"]
        for index, (font, key) in enumerate(styles):
            code = codes.get(key) or built_in.get(key, "")
            self._styles[index] = _Style(
                self.fonts.get(font, PLAIN),
                formatter(code, self.from_1904),
                *around_text(code),
                shows_date(code),
            )

    def runs(self, text: str, changes: Sequence[tuple[int, int]]) -> Text:
        """Split text into runs. `changes` holds an offset in UTF-16 units and a font for each run."""
        if not changes:
            return text
        units = text.encode("utf-16-le", "surrogatepass")
        starts = [(0, -1), *sorted(changes), (len(units), -1)]
        return [
            (units[2 * start : 2 * end].decode("utf-16-le", "replace"), self.fonts.get(font))
            for (start, font), (end, _) in pairwise(starts)
        ]

    def text_cell(self, text: Text, style: int) -> list[Span]:
        look, _, before, after, _ = self._styles.get(style, self._plain)
        if isinstance(text, str):
            return self.cell(text and before + text + after, look)
        return self.rich_cell([(before, None), *text, (after, None)] if before or after else text, look)

    def shared_cell(self, index: int, style: int) -> list[Span]:
        if 0 <= index < len(self.strings):
            return self.text_cell(self.strings[index], style)
        self.reading.problem("The text of some cells is missing from the file", RESAVE)
        return []

    def number_cell(self, value: float, style: int) -> list[Span]:
        look, show, _, _, is_date = self._styles.get(style, self._plain)
        cell = self.cell(show(value), look)
        return cell if is_date else with_value(cell, value)

    def truth_cell(self, value: bool) -> list[Span]:
        return self.cell("TRUE" if value else "FALSE")

    def error_cell(self, code: int) -> list[Span]:
        return self.cell(_ERRORS.get(code, "#N/A"))

    def comment(self, sheet: Sheet, row: int, column: int, author: str, text: Text) -> None:
        """Add a comment, less the "Author:" that Excel starts it with."""
        runs = paragraph_of(text).runs
        if runs and author:
            runs[0] = (runs[0][0].removeprefix(f"{author}:"), runs[0][1])
        sheet.add_comment(row, column, author, [Paragraph(runs)])


def paragraph_of(text: Text) -> Paragraph:
    runs = [(text, None)] if isinstance(text, str) else text
    return Paragraph([(part, look or PLAIN) for part, look in runs if part])
