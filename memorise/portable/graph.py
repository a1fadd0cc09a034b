"""The graph in the shape of graph.json: writing that file, reading it back, and what its users share."""

import os
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from stages.common.errors import DamagedError, NewerFormatError

FILE = "graph.json"
GRAPH_FORMAT = 1

Graph = Mapping[str, Any]
Item = Mapping[str, Any]  # an entity, relation, theme, quote or document's note


class Statements(NamedTuple):
    """A graph in words, which compare across memories where ids may not."""

    entities: list[str]
    relations: list[str]
    themes: list[str]


def write_graph(graph: Graph) -> bytes:
    """JSON with a line for each entity, relation and theme, so that version control shows what changed."""

    def written(value: object) -> bytes:
        if isinstance(value, list) and value:
            return b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + b"\n]"
        return msgspec.json.encode(value)

    return (
        b"{\n" + b",\n".join(written(key) + b": " + written(value) for key, value in graph.items()) + b"\n}\n"
    )


def statements(graph: Graph) -> Statements:
    names = {entity["id"]: entity["name"] for entity in graph["entities"]}
    return Statements(
        [f"{entity['name']} ({entity['type']})" for entity in graph["entities"]],
        [f"{names[each['subject']]} {verb(each)} {names[each['object']]}" for each in graph["relations"]],
        [str(theme["label"]) for theme in graph["themes"]],
    )


def read_statements(export: str) -> Statements | None:
    """The statements of an export's graph, or None if it was made without one."""
    path = os.path.join(export, FILE)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, encoding="utf-8-sig") as file:
            graph = msgspec.json.decode(file.read())
        if graph["format"] > GRAPH_FORMAT:
            raise NewerFormatError(
                f"{path} is in format {graph['format']}, from a later memorise. Upgrade it."
            )
        return statements(graph)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedError(
            f"{path} is damaged ({error}). Copy the export again, or make a new one."
        ) from error


def neighbours(graph: Graph) -> dict[str, list[str]]:
    """For each entity's id, the ids of those that it occurs with, the most frequent first."""
    found = defaultdict(list)
    for pair in sorted(graph["cooccurrences"], key=lambda pair: -pair["weight"]):
        found[pair["a"]].append(pair["b"])
        found[pair["b"]].append(pair["a"])
    return found


def verb(relation: Item) -> str:
    return str(relation["type"].replace("_", " "))


def place(quote: Item) -> str:
    """Where in its document a quote stands: "page 4", "slide 2", or "" if that is unknown."""
    return ", ".join(filter(None, (quote["page"] and f"page {quote['page']}", quote["locator"])))
