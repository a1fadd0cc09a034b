"""How deep each heading lies: by its number where it has one, else by how much it stands out."""

from collections.abc import Iterator

from stages.common.layout.clauses import cut_heading
from stages.common.layout.model import Draft, Measures, Number
from stages.common.layout.numbering import are_related, comes_next, holds, is_clause

DEEPEST = 6


def with_levels(drafts: list[Draft], measures: Measures) -> Iterator[Draft]:
    """The drafts, their headings with levels.

    A clause without a title gets its number as a heading, if it would be cited under the clause before it.
    """
    sections = _OpenSections([draft for draft in drafts if draft.is_heading], measures)
    listed: Number | None = None  # the last item of a plain list in this section
    for draft in drafts:
        parts, number = [draft], draft.number
        if number and not draft.is_heading:
            goes_on = listed is not None and listed.series == number.series and comes_next(listed, number)
            if (is_clause(number) or not goes_on) and sections.is_ended_by(draft, number):
                parts = cut_heading(draft, number.length)
            elif not is_clause(number):
                listed = number
        if draft.is_heading:
            sections.open(draft)
            listed = None
        yield from parts


class _OpenSections:
    """The headings that the text is under, from the outermost."""

    def __init__(self, headings: list[Draft], measures: Measures) -> None:
        self._measures = measures
        self._open: list[Draft] = []
        self._has_clauses = any(is_clause(heading.number) for heading in headings)
        self._continued: set[int] = set()  # ids of the headings whose next number is still to come
        last: dict[tuple[str, tuple[float, ...]], Draft] = {}
        for heading in headings:
            if number := heading.number:
                key = number.series, number.parts[:-1]
                if (before := last.get(key)) and before.number and comes_next(before.number, number):
                    self._continued.add(id(before))
                last[key] = heading

    def is_ended_by(self, draft: Draft, number: Number) -> bool:
        """Whether a paragraph has the number that comes after an open section's."""
        for _, above, its in self._related(number):
            if is_clause(number):
                if not holds(its, number) and comes_next(its, number):
                    return True
            elif (
                number.parts[0] == its.parts[0] + 1
                and draft.block.kind == "item"
                and abs(draft.size - above.size) < 0.5
                and id(above) not in self._continued
            ):
                return True
        return False

    def open(self, heading: Draft) -> None:
        if heading.bookmarked:
            self._open = [above for above in self._open if above.block.level < heading.bookmarked]
        elif heading.number:
            del self._open[self._depth_by_number(heading, heading.number) :]
        else:
            while self._open and not self._holds_unnumbered(self._open[-1], heading):
                self._open.pop()
        level = heading.bookmarked or (self._open[-1].block.level + 1 if self._open else 1)
        heading.block.level = min(level, DEEPEST)
        self._open.append(heading)

    def _related(self, number: Number) -> list[tuple[int, Draft, Number]]:
        return [
            (depth, above, above.number)
            for depth, above in enumerate(self._open)
            if above.number and are_related(above.number, number, self._measures)
        ]

    def _depth_by_number(self, heading: Draft, number: Number) -> int:
        """How many of the open sections stay open."""
        related = self._related(number)
        if parents := [depth for depth, _, its in related if holds(its, number)]:
            return parents[-1] + 1
        earlier = [
            (-len(its.parts), comes_next(its, number), _rank(above) == _rank(heading), depth)
            for depth, above, its in related
            if its.parts < number.parts or is_clause(number)
        ]
        if earlier:
            return min(depth for *_, depth in earlier) if is_clause(number) else max(earlier)[-1]
        depth = len(self._open)
        while depth and not self._holds_series(self._open[depth - 1], heading, number):
            depth -= 1
        return depth

    def _holds_series(self, above: Draft, heading: Draft, number: Number) -> bool:
        """Whether a series of numbers that starts here lies within the section `above`."""
        order = self._measures.section_words
        if number.series in self._measures.attachment_words:
            return False
        if above.number is None:  # a contract's clauses do not lie under its recitals, however bold
            if self._has_clauses and not any(outer.number for outer in self._open):
                return number.series not in order and above.size > 1.1 * heading.size
            return _rank(above) > _rank(heading)
        if above.number.series in order:
            return number.series not in order or order.index(above.number.series) < order.index(number.series)
        if above.number.series != number.series and number.series not in order:
            return id(above) in self._continued or _rank(above) >= _rank(heading)
        return _rank(above) > _rank(heading)

    def _holds_unnumbered(self, above: Draft, heading: Draft) -> bool:
        """What stands between Item 7 and Item 8 is part of Item 7, whatever its type."""
        series = above.number.series if above.number else ""
        if id(above) in self._continued and series in self._measures.section_words and not above.runs_in:
            return True
        if id(above) in self._continued or series in self._measures.attachment_words:
            return above.size > heading.size - 0.5
        return _rank(above) > _rank(heading)


def _rank(heading: Draft) -> tuple[int, bool, bool, bool, bool]:
    return (
        round(heading.size),
        not heading.runs_in,
        heading.bold,
        heading.block.text.isupper(),
        not heading.italic,
    )
