"""The map: one HTML file that holds the memory's graph, and the page in `page/` that shows it."""

import base64
import hashlib
import html
import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from memorise.portable.graph import Graph, Item, neighbours, place, verb
from memorise.portable.map_text import Passage

SCRIPTS = (
    *("addresses.js", "memory.js", "elements.js", "layout.js", "labels.js", "chart.js", "star.js"),
    *("search.js", "panel.js", "visits.js", "main.js"),
)


def write_map(
    title: str,
    graph: Graph,
    notes: Sequence[Item],
    rules: Mapping[str, int],
    texts: Sequence[Sequence[Passage]] | None = None,
) -> bytes:
    """`texts` has each document's whole text, if the map is to hold it."""
    style = _read("map.css")
    script = '"use strict";\n' + "\n".join(map(_read, SCRIPTS))
    packed = _Packer(graph, rules).pack(notes) | {"texts": texts}
    data = json.dumps(packed, ensure_ascii=False, separators=(",", ":"))
    page = Template(_read("map.html")).substitute(
        title=html.escape(title),
        # Only our own script and style may run, and nothing may be fetched, whatever a document says.
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:",
        style=style,
        data=data.replace("<", "\\u003c"),
        script=script,
    )
    return page.encode()


def is_map(path: str) -> bool:
    with open(path, "rb") as file:
        return b'<meta name="generator" content="memorise">' in file.read(200)


class _Packer:
    """Shrinks the graph for the page: arrays for objects, positions for ids. memory.js unpacks it."""

    def __init__(self, graph: Graph, rules: Mapping[str, int]) -> None:
        self._graph, self._rules = graph, rules
        self._entity = {entity["id"]: number for number, entity in enumerate(graph["entities"])}
        self._theme = {theme["id"]: number for number, theme in enumerate(graph["themes"])}
        self._document = {(each["source"], each["doc"]): n for n, each in enumerate(graph["documents"])}
        self._quotes: dict[tuple[str, int, str], int] = {}

    def pack(self, notes: Sequence[Item]) -> dict[str, Any]:
        synopsis = self._graph["synopsis"]
        packed = {
            "synopsis": [synopsis["text"], self._cite(synopsis["quotes"])],
            "themes": [
                [
                    each["id"],
                    each["label"],
                    self._entities(each["entities"]),
                    each["documents"],
                    self._cite(each["summary"]),
                    [[part["id"], part["label"], part["documents"]] for part in each["subthemes"]],
                ]
                for each in self._graph["themes"]
            ],
            "bridges": self._bridges(),
            "documents": [self._pack_document(note) for note in notes],
            "entities": list(self._pack_entities()),
            "relations": [self._pack_relation(relation) for relation in self._graph["relations"]],
        }
        return packed | {"quotes": list(self._quotes)}

    def _pack_document(self, note: Item) -> list[Any]:
        theme = self._theme[note["theme"]["id"]] if note["theme"] else None
        entities = self._entities(entity["id"] for entity in note["entities"])
        about = [note[key] for key in ("kind", "date", "authors", "parties")]
        sentences = self._cite(note["sentences"])
        return [note["doc"], note["source"], note["title"], theme, sentences, entities, *about]

    def _pack_entities(self) -> Iterable[list[Any]]:
        near = neighbours(self._graph)
        for each in self._graph["entities"]:
            yield [
                each["id"],
                each["name"],
                each["type"],
                each["aliases"],
                each["mentions"],
                self._theme.get(each["theme"]),
                each["documents"],
                self._cite(each["facts"]),
                self._entities(near[each["id"]][: self._rules["neighbours"]]),
            ]

    def _pack_relation(self, relation: Item) -> list[Any]:
        subject, target = self._entities((relation["subject"], relation["object"]))
        evidence = self._cite(relation["evidence"][: self._rules["evidence"]])
        return [subject, verb(relation), target, evidence]

    def _bridges(self) -> list[tuple[int, int, float]]:
        """Pairs of themes, closest first, by how often their entities co-occur relative to their size."""
        theme = {each["id"]: self._theme.get(each["theme"]) for each in self._graph["entities"]}
        weights: Counter[tuple[int, int]] = Counter()
        for pair in self._graph["cooccurrences"]:
            a, b = theme[pair["a"]], theme[pair["b"]]
            if a is not None and b is not None and a != b:
                weights[min(a, b), max(a, b)] += pair["weight"]
        totals: Counter[int] = Counter()
        for ends, weight in weights.items():
            totals.update(dict.fromkeys(ends, weight))
        bridges = [(a, b, round(n / math.sqrt(totals[a] * totals[b]), 4)) for (a, b), n in weights.items()]
        return sorted((bridge for bridge in bridges if bridge[2]), key=lambda bridge: -bridge[2])

    def _entities(self, ids: Iterable[str]) -> list[int]:
        return [self._entity[each] for each in ids]

    def _cite(self, quotes: Iterable[Item]) -> list[int]:
        rows = ((each["text"], self._document[each["source"], each["doc"]], place(each)) for each in quotes)
        return [self._quotes.setdefault(row, len(self._quotes)) for row in rows]


def _read(name: str) -> str:
    return (files("memorise.portable") / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
