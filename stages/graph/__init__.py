"""The graph stage: join the documents' terms into entities, and group the documents into themes."""

import gc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.common.corpus import Corpus
    from stages.common.rulebook import Rules


def build_graph(corpus: "Corpus", rules: "Rules") -> dict[str, bytes]:
    """The outputs are "links" (`Links`), "graph" (`Graph`) and, for a corpus with an index, "hops"."""
    from stages.graph.assembly import assemble  # readers of a memory need only `model`

    collecting = gc.isenabled()
    gc.disable()  # it would search the long lists again and again, and they hold no cycles
    try:
        return assemble(corpus, rules)
    finally:
        if collecting:
            gc.enable()
