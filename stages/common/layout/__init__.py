"""From text with positions to blocks: columns, paragraphs, lists, headings and tables.

PDF pages and the results of OCR both come through here.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from stages.common.document import Block
from stages.common.layout.furniture import Furniture
from stages.common.layout.joining import Joiner
from stages.common.layout.lines import join
from stages.common.layout.model import Draft, Page, measures_of
from stages.common.layout.outline import body_size, mark_outline
from stages.common.layout.page import lay_out
from stages.common.rulebook import Rules


class Layout:
    """One document. Pages are added in batches, so that a long one is never held whole."""

    def __init__(self, pages: int, rules: Rules) -> None:
        self._measures = measures_of(rules)
        self._furniture = Furniture(pages, self._measures)
        self._drafts: list[Draft] = []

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
                drafts += more
            for draft in drafts:
                draft.block.page = number
            self._drafts += drafts
            blocks[number] = [draft.block for draft in drafts]
        return blocks

    def finish(self, bookmarks: Mapping[tuple[int, str], int]) -> None:
        """Mark headings and footnotes and number the tables, in the blocks that `add` gave."""
        mark_outline(self._drafts, bookmarks, self._measures)
        table, before = 0, Block()
        for draft in self._drafts:
            block = draft.block
            if block.kind == "row":
                goes_on = (
                    not block.header and len(block.cells) == len(before.cells) and block.page != before.page
                )
                table += bool(block.table and not goes_on)
                block.table = table
            before = block
