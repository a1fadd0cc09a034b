"""What the writers share in reading the graph, which they all take in the shape of graph.json."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

Graph = Mapping[str, Any]
Item = Mapping[str, Any]  # an entity, relation, theme, quote or document's note


def neighbours(graph: Graph) -> dict[str, list[str]]:
    """For each entity's id, the ids of those that it occurs with, the most frequent first."""
    found = defaultdict(list)
    for pair in sorted(graph["cooccurrences"], key=lambda pair: -pair["weight"]):
        found[pair["a"]].append(pair["b"])
        found[pair["b"]].append(pair["a"])
    return found


def place(quote: Item) -> str:
    """Where in its document a quote stands: "page 4", "slide 2", or "" if that is unknown."""
    return ", ".join(filter(None, (quote["page"] and f"page {quote['page']}", quote["locator"])))
