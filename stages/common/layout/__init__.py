"""From text with positions to blocks: columns, paragraphs, lists, headings and tables.

PDF pages and the results of OCR both come through here.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from stages.common.document import Block
from stages.common.layout.continuation import number_tables
from stages.common.layout.furniture import Furniture
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import join
from stages.common.layout.model import Draft, Page, measures_of
from stages.common.layout.outline import body_size, outlined
from stages.common.layout.page import lay_out
from stages.common.rulebook import Rules
from stages.common.tables import table_blocks

_FOOT = 0.25  # of a page; a table that ends in this share may have been cut short by the page


class Layout:
    """One document. Pages are added in batches, so that a long one is never held whole."""

    def __init__(self, pages: int, rules: Rules) -> None:
        self._rules = rules
        self._measures = measures_of(rules)
        self._furniture = Furniture(pages, self._measures)
        self._drafts: list[Draft] = []
        self._blocks: dict[int, list[Block]] = {}

    def add(self, pages: Mapping[int, Sequence[Page]]) -> dict[int, list[Block]]:
        """The blocks of each numbered page, given as its main text and then any in other directions."""
        runs = [run for layers in pages.values() for layer in layers for run in layer.runs]
        joiner = Joiner(runs)
        sizes: Counter[float] = Counter()
        for run in runs:
            sizes[run.size] += len(run.text)
        body = body_size(sizes)
        for number, layers in pages.items():
            self._furniture.learn(layers, number)
        blocks = {}
        for number, layers in pages.items():
            furniture = self._furniture.take(layers, number, body)
            drafts = [Draft(Block("furniture", join(line, self._measures).spans)) for line in furniture]
            for layer in layers:
                more = lay_out(layer, joiner, self._measures)
                for draft in more if layer is not layers[0] else ():
                    draft.size = 0.0  # a stamp in the margin is no heading
                drafts += [part for draft in more for part in self._built(draft)]
            for draft in drafts:
                draft.block.page = number
            if layers and drafts:
                foot = layers[0].bottom - _FOOT * (layers[0].bottom - layers[0].top)
                for draft in drafts:
                    draft.at_foot = draft.y > foot
            self._drafts += drafts
            blocks[number] = [draft.block for draft in drafts]
        self._blocks |= blocks
        return blocks

    def _built(self, draft: Draft) -> list[Draft]:
        """A table as its caption and rows, of which the first has `table` 1; anything else as it is."""
        if not draft.table:
            return [draft]
        bold = next((row.bold for row in draft.table if row.header), False)
        parts = [Draft(block, bold=bold, y=draft.y) for block in table_blocks(draft.table, 0, self._rules)]
        next(part.block for part in parts if part.block.kind == "row").table = 1
        return parts

    def finish(self, bookmarks: Mapping[tuple[int, str], int]) -> None:
        """Mark headings and footnotes and number the tables. This changes the lists that `add` gave."""
        drafts = outlined(self._drafts, bookmarks, self._measures)
        number_tables(drafts)
        for number, page in groupby(drafts, lambda draft: draft.block.page or 0):
            self._blocks[number][:] = [draft.block for draft in page]
