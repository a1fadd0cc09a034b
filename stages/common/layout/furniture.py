"""Running headers and footers: lines in the margin that recur from page to page."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stages.common.layout.model import Line, Measures, Page

_NUMBER = re.compile(r"\d{1,5}")
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page )?(?:(?:[a-z] ?- ?)?\d{1,3}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[-–—.\s]*", re.IGNORECASE
)
_BEYOND_CHANCE = 20  # a line on more pages than this is furniture, even if none of them is nearby
_CLEAR = 1.6  # ems from one baseline to the next, between furniture and the text

Key = tuple[str, int]


class Furniture:
    """Learns from pages what recurs in their margins, then takes it off them."""

    def __init__(self, pages: int, measures: Measures) -> None:
        self._measures = measures
        self._enough = max(2, min(measures.furniture_pages, pages - 1))
        self._pages: defaultdict[Key, set[int]] = defaultdict(set)
        self._given: set[Key] = set()
        self._numbered_thing = re.compile(measures.numbered_things)

    def learn(self, layers: Sequence[Page], number: int) -> None:
        """`layers` are a page's main text, and any in other directions."""
        if layers:
            head, foot = self._margins(layers[0])
            lines = [*head, *foot, *(line for stamp in _stamps(layers) for line in stamp.lines)]
            for key in (key for line in lines for key in self._keys(line, number) + _folios(line, number)):
                self._pages[key].add(number)

    def take(self, layers: Sequence[Page], number: int, body_size: float) -> list[Line]:
        """Remove the furniture from a page's lines, and return the lines of it not returned before."""
        if not layers:
            return []
        lines, taken = layers[0].lines, []
        head, foot = self._margins(layers[0])
        start = self._depth(head, lines, number, body_size)
        end = len(lines) - self._depth(foot, lines[::-1], number, body_size)
        if start < end or 0 < start == end < len(lines):  # or a page left blank between the two
            taken = lines[:start] + lines[end:]
            lines[:] = lines[start:end]
        for stamp in _stamps(layers):
            if all(self._recurs(line, number) for line in stamp.lines):
                taken += stamp.lines
                stamp.lines, stamp.rulings = [], []
        new = []
        for line in taken:
            key = max(self._keys(line, number), key=lambda key: len(self._pages[key]))
            if key not in self._given and not _is_page_number(line):
                self._given.add(key)
                new.append(line)
        return new

    def _keys(self, line: Line, page: int) -> list[Key]:
        """Keys that match this line on other pages: its text, with any page number made relative."""
        text = " ".join([piece.text for piece in line])
        numbers = list(_NUMBER.finditer(text))
        keys = [(text, 0)]
        for number in numbers if len(numbers) < 4 else [numbers[0], *numbers[-2:]]:
            before, after = text[: number.start()], text[number.end() :]
            if not self._numbered_thing.search(before[-20:]):
                keys.append((f"{before}\0{after}", int(number[0]) - page))
        return keys

    def _recurs(self, line: Line, number: int) -> bool:
        """Whether the line recurs, on a nearby page too: a heading can top distant pages by chance."""
        found = (self._pages[key] for key in self._keys(line, number) + _folios(line, number))
        near = (number - 2, number - 1, number + 1, number + 2)
        return any(
            len(pages) >= self._enough and (len(pages) > _BEYOND_CHANCE or not pages.isdisjoint(near))
            for pages in found
        )

    def _margins(self, page: Page) -> tuple[list[Line], list[Line]]:
        """The lines at the top and at the bottom, each from the edge inwards."""
        lines = page.lines
        most = self._measures.furniture_lines
        depth = self._measures.furniture_margin * (page.bottom - page.top)
        head = [line for line in lines[:most] if line[0].y < page.top + depth]
        foot = [line for line in lines[: -most - 1 : -1] if line[0].y > page.bottom - depth]
        if len(foot) < min(most, len(lines)) and _is_page_number(inner := lines[-1 - len(foot)]):
            foot.append(inner)  # printed web pages end anywhere
        return head, foot

    def _depth(self, margin: list[Line], lines: list[Line], number: int, body_size: float) -> int:
        depth = 0
        for count, line in enumerate(margin[: len(lines) - 1], 1):
            recurs = self._recurs(line, number)
            if not (recurs or (count == 1 and _is_page_number(line))) or line[0].size > 1.3 * body_size:
                break
            inner = lines[count]
            heads_table = len(line) > 2 and len(inner) > 2
            if heads_table:
                break
            if abs(inner[0].y - line[0].y) > _CLEAR * line[0].size or (recurs and _is_page_number(line)):
                depth = count
        return depth


def _stamps(layers: Sequence[Page]) -> list[Page]:
    """A line or two across the page or along its side, such as a watermark."""
    return [layer for layer in layers[1:] if len(layer.lines) < 3]


def _is_page_number(line: Line) -> bool:
    return len(line) == 1 and bool(_PAGE_NUMBER.fullmatch(line[0].text))


def _folios(line: Line, page: int) -> list[Key]:
    """Keys for a header whose text changes by chapter: its height and its relative page number."""
    ends = (line[0].text, line[-1].text) if 1 < len(line) < 4 else ()
    return [(f"\0\0{line[0].y:.0f}", int(end) - page) for end in ends if _NUMBER.fullmatch(end)]
