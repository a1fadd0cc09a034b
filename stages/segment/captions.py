"""What a row needs in order to be read alone: its table's title, unit and period, in the document's words.

The patterns are under `captions` in `rules/segment.yaml`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from stages.common.chunks import Chunk
from stages.common.document import Block
from stages.common.rulebook import Rules
from stages.common.text.sentences import sentence_ends

_MOST_LINES = 4  # above a table
_MOST_TIERS = 3  # rows at a table's top that may belong to its header
_JOINT = " · "


@dataclass(slots=True)
class _Line:
    chunk: Chunk
    is_caption: bool  # the file says so


@dataclass(slots=True)
class _Table:
    key: object
    width: int
    above: list[_Line]  # all that stands between it and the table before
    rows: list[Chunk] = field(default_factory=list)
    caption: list[str] = field(default_factory=list)


class Captions:
    """`add` each chunk of a document in turn; `finish` then gives the rows their captions."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.settings = rules, rules["segment"]["captions"]
        self.tables: list[_Table] = []
        self.lines: list[_Line] = []
        self.standing: list[tuple[str, Chunk]] = []  # units stated for more than one table, and where

    def add(self, block: Block, chunk: Chunk) -> None:
        if block.kind != "row":
            self.lines.append(_Line(chunk, block.caption))
            return
        key = block.table, block.sheet
        if self.lines or not self.tables or self.tables[-1].key != key:
            self.tables.append(_Table(key, len(block.cells), self.lines))
            self.lines = []
        self.tables[-1].rows.append(chunk)

    def finish(self) -> None:
        for at, table in enumerate(self.tables):
            before = self.tables[at - 1] if at else None
            if before and self._continues(table, before):
                table.caption = before.caption
                if table.rows[0].kind == "row":
                    for row in table.rows:
                        row.header = row.header or before.rows[-1].header
            else:
                is_last = at + 1 == len(self.tables)
                below = self.lines if is_last else self.tables[at + 1].above[:-1]
                table.caption = self._caption(table, before, below[:1])
            self._give_rows(table)

    def _continues(self, table: _Table, before: _Table) -> bool:
        """Whether it goes on after a gap or from the page before, under the same header or none."""
        first, last = table.rows[0], before.rows[-1]
        is_near = first.page is not None and last.page in (first.page, first.page - 1)
        return (
            (table.key == before.key or (is_near and table.width == before.width))
            and (first.kind == "row" or first.text == last.header)
            and all(
                line.chunk.kind in ("furniture", "note") or self._find("page_turn", line.chunk.text)
                for line in table.above
            )
        )

    def _caption(self, table: _Table, before: _Table | None, below: list[_Line]) -> list[str]:
        first = table.rows[0]
        lines = [line for line in table.above if line.chunk.kind not in ("furniture", "note")]
        parts = self._lead_in([line for line in lines if _sheet(line.chunk) == _sheet(first)])
        self._note_standing_units(table.above, parts)
        for line in below:
            text = line.chunk.text
            is_title = self._find("title", text) and not any(self._find("title", part) for part in parts)
            is_beside = (line.chunk.page, _sheet(line.chunk)) == (table.rows[-1].page, _sheet(first))
            if is_beside and not line.is_caption and (is_title or self._find("unit_line", text)):
                parts.append(text)
        parts = [self._shortened(part) for part in parts]
        if not any(
            self._find("unit", text) for text in (*parts, *(r.text for r in table.rows[:_MOST_TIERS]))
        ):
            parts += map(self._shortened, self._shared_unit(table, before) or self._wider_unit(first))
        return parts

    def _lead_in(self, lines: list[_Line]) -> list[str]:
        """The short lines right above a table and, above those, the sentence that introduces it."""
        parts: list[str] = []
        for line in reversed(lines[-_MOST_LINES:]):
            text = line.chunk.text
            if line.chunk.kind in ("heading", "code") or line.chunk.role == "envelope":
                break
            is_label = len(text) <= self.settings["longest_line"] and text[-1] not in ".!?।。"
            if line.is_caption or self._find("title", text) or self._find("unit_line", text):
                parts.append(text)
            elif is_label and line.chunk.kind == "paragraph" and not text.endswith(":"):
                parts += [text] * (not self._find("page_turn", text))
            else:
                starts = [0, *sentence_ends(text, self.rules)]
                sentences = [text[start:end].strip() for start, end in pairwise(starts)]
                leads = [each for each in sentences if self._find("introduces", each)]
                with_unit = [each for each in sentences if self._find("unit", each)]
                # A unit that is named further up counts only if that sentence speaks of the table.
                parts += [each for each in with_unit if each in leads or each == sentences[-1]][-1:] or leads[
                    -1:
                ]
                break
        return parts[::-1]

    def _note_standing_units(self, lines: list[_Line], taken: list[str]) -> None:
        for line in lines:
            text = line.chunk.text
            if text not in taken and self._find("unit", text):
                if found := self._find("unit_everywhere", text):
                    self.standing.append((found.strip(), Chunk(text, [])))
                elif self._find("unit_line", text) or line.chunk.kind == "furniture":
                    self.standing.append((text, line.chunk))

    def _shared_unit(self, table: _Table, before: _Table | None) -> list[str]:
        """On pages, tables with no text between them stand under one unit, though not under one period."""
        if (
            not before
            or not table.rows[0].page
            or any(line.chunk.kind != "furniture" for line in table.above)
        ):
            return []
        if table.width != before.width and table.rows[0].page != before.rows[-1].page:
            return []
        found = (self._find("unit_in_brackets", part) or self._find("unit", part) for part in before.caption)
        return list(filter(None, found))[-1:]

    def _wider_unit(self, row: Chunk) -> list[str]:
        """A unit that is stated in a heading above, for the row's section or page, or for all tables."""
        headings = [heading for heading in row.heading if self._find("unit", heading)]
        stated = [
            text
            for text, where in self.standing
            if (
                where.page == row.page
                if where.kind == "furniture"
                else where.heading == row.heading[: len(where.heading)] and _sheet(where) in ("", _sheet(row))
            )
        ]
        return (headings or stated)[-1:]

    def _give_rows(self, table: _Table) -> None:
        """Rows without figures may name the period, unit or group of the rows under them."""
        labels = dict.fromkeys(("tier", "period", "group"), "")
        caption = _joined(table.caption)
        for number, row in enumerate(table.rows):
            if labels["group"] and self._find("ends_group", row.text):
                labels["group"] = ""
                caption = _joined([*table.caption, *labels.values()])
            row.caption = caption
            if row.kind == "row" and table.width > 1 and (kind := self._label_kind(row, number)):
                earlier = labels[kind] if kind == "tier" else ""
                labels |= {"group": "", kind: _joined([earlier, self._shortened(row.text)])}
                row.caption = _joined(table.caption)
                caption = _joined([*table.caption, *labels.values()])

    def _label_kind(self, row: Chunk, number: int) -> str:
        text = row.text
        if "|" in text:
            cells = filter(None, map(str.strip, text.split("|"))) if number < _MOST_TIERS else ()
            is_tier = [self._find("period", cell) or self._find("unit_line", cell) for cell in cells]
            return "tier" if is_tier and all(is_tier) and (text[0] == "|" or is_tier[0][0] > "9") else ""
        if self._find("period", text):
            return "period"
        if self._find("unit_line", text):
            return "tier" if number < _MOST_TIERS else "group"
        # In a printed statement a bare label opens a group. In a list it is an item that lacks its figures.
        is_statement = row.page and re.search(r"\b(?:19|20)\d\d\b", row.header)
        return "group" if text.endswith(":") or (is_statement and text[0].isupper()) else ""

    def _shortened(self, text: str) -> str:
        """A long text loses its middle, since the period and the unit tend to come last."""
        text, half = " ".join(text.split()), self.settings["longest_part"] // 2
        if len(text) <= 2 * half:
            return text
        start, end = text[:half].rsplit(" ", 1)[0], text[-half:].split(" ", 1)[-1]
        unit = "" if self._find("unit", f"{start} {end}") else self._find("unit", text)
        return " … ".join(filter(None, [start, unit, end]))

    def _find(self, name: str, text: str) -> str:
        found = _pattern(name, self.rules).search(text)
        return found[0] if found else ""


@cache
def _pattern(name: str, rules: Rules) -> re.Pattern[str]:
    settings = rules["segment"]["captions"]
    return re.compile(settings[name].replace("UNIT", f"(?:{settings['unit']})"), re.IGNORECASE)


def _joined(parts: Iterable[str]) -> str:
    return _JOINT.join(filter(None, parts))


def _sheet(chunk: Chunk) -> str:
    """Its sheet or slide, or ""."""
    place = (chunk.locator or "").partition(", row ")[0]
    return place if place.startswith(("sheet", "slide")) else ""
