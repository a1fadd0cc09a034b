"""The graph for other programs: GraphML for Gephi, yEd and networkx, and CSV for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from xml.sax.saxutils import escape, quoteattr

from memorise.portable.graph import Graph

Row = Sequence[str | int | None]

NODE_COLUMNS = ("id", "label", "type", "aliases", "theme", "mentions", "documents")
EDGE_COLUMNS = ("source", "target", "type", "weight", "source_label", "target_label")
EVIDENCE_COLUMNS = ("evidence", "doc", "page", "locator")
_NUMBERS = {"mentions", "documents", "weight", "page"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def write_csv(graph: Graph) -> Iterator[tuple[str, bytes]]:
    yield "entities.csv", _table(NODE_COLUMNS, _nodes(graph))
    yield "relations.csv", _table(EDGE_COLUMNS + EVIDENCE_COLUMNS, _edges(graph))


def write_graphml(graph: Graph) -> bytes:
    return b"".join(f"{line}\n".encode() for line in _graphml(graph))


def _graphml(graph: Graph) -> Iterator[str]:
    """All edges are directed, as many readers refuse a mixed graph; a co-occurrence stands once."""
    edge_columns = ("type", "weight", *EVIDENCE_COLUMNS)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield from (_key("node", column) for column in NODE_COLUMNS[1:])
    yield from (_key("edge", column) for column in edge_columns)
    yield '<graph id="memory" edgedefault="directed">'
    ids = {entity["id"]: quoteattr(entity["id"]) for entity in graph["entities"]}
    for node, *values in _nodes(graph):
        yield f"<node id={ids[node]}>{_data('node', NODE_COLUMNS[1:], values)}</node>"
    for source, target, kind, weight, _, _, *evidence in _edges(graph):
        data = _data("edge", edge_columns, (kind, weight, *evidence))
        yield f"<edge source={ids[source]} target={ids[target]}>{data}</edge>"
    yield "</graph>\n</graphml>"


def _nodes(graph: Graph) -> Iterator[Row]:
    themes = {theme["id"]: theme["label"] for theme in graph["themes"]}
    for entity in graph["entities"]:
        aliases, theme = "; ".join(entity["aliases"]), themes.get(entity["theme"])
        yield (
            entity["id"],
            entity["name"],
            entity["type"],
            aliases,
            theme,
            entity["mentions"],
            len(entity["documents"]),
        )


def _edges(graph: Graph) -> Iterator[Row]:
    names = {entity["id"]: entity["name"] for entity in graph["entities"]}
    for relation in graph["relations"]:
        a, b, evidence = relation["subject"], relation["object"], relation["evidence"]
        first = [evidence[0][key] if evidence else None for key in ("text", "doc", "page", "locator")]
        yield a, b, relation["type"], len(evidence), names[a], names[b], *first
    for pair in graph["cooccurrences"]:
        a, b = pair["a"], pair["b"]
        yield a, b, "occurs_with", pair["weight"], names[a], names[b], None, None, None, None


def _table(columns: Row, rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    # A spreadsheet would run text that starts like a formula.
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses a local encoding


def _key(element: str, column: str) -> str:
    kind = "int" if column in _NUMBERS else "string"
    return f'<key id="{element}_{column}" for="{element}" attr.name="{column}" attr.type="{kind}"/>'


def _data(element: str, columns: Sequence[str], values: Row) -> str:
    pairs = zip(columns, values, strict=True)
    return "".join([_datum(element, column, value) for column, value in pairs if value])


@lru_cache(maxsize=1024)  # most edges have the same type and one of a few weights
def _datum(element: str, column: str, value: str | int) -> str:
    text = escape(_NOT_XML.sub("\ufffd", str(value)))
    return f'<data key="{element}_{column}">{text}</data>'
