"""What an export shows, as plain data: graph.json (docs/graph.md has its schema), and a note per document."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from memorise.browse.gist.note import note_of
from memorise.browse.graph_view import Citation, GraphView
from memorise.browse.opened import open_document, search_index
from memorise.portable.graph import GRAPH_FORMAT
from memorise.store.memory import Memory
from stages.graph.network import Place
from stages.graph.tables import best_of_each, distinct, pair, run_starts

_EVIDENCE = 3  # sentences for each relation
_NEIGHBOURS = 8  # each entity's strongest co-occurrences are exported


def document_note(memory: Memory, document: int) -> dict[str, Any]:
    """What `outline` tells of it, with its main entities and its theme."""
    view = memory.derived(GraphView)
    entities, theme = view.network.leading(document), int(view.network.document_themes[document])
    note = note_of(open_document(memory.derived(search_index), memory, document))
    return {
        "doc": memory.docs[document],
        "source": memory.sources[document],
        "title": view.labels.title(document),
        "kind": note["kind"],
        "date": note["date"],
        "authors": note.get("authors", []),
        "parties": note.get("parties", []),
        "sentences": note["quotes"],
        "entities": [view.name(entity) for entity in entities],
        "theme": {"id": view.theme_id(theme), "label": view.summary.themes[theme].label}
        if theme >= 0
        else None,
    }


def graph_json(memory: Memory, facts: int = 3) -> dict[str, Any]:
    """The content of graph.json, with at most `facts` quoted sentences for each entity."""
    view = memory.derived(GraphView)
    network, summary = view.network, view.summary
    ids = [network.id(entity) for entity in range(len(network.names))]
    best: list[list[Place]] = [[] for _ in ids]
    for entity, *place in network.mentions[network.facts(np.arange(len(network.mentions)), facts)].tolist():
        best[entity].append(Place(*place))
    evidence: dict[tuple[int, int, int], list[Place]] = {}
    for subject, kind, target, *place in network.relations.tolist():
        places = evidence.setdefault((subject, kind, target), [])
        places += [Place(*place)][: _EVIDENCE - len(places)]
    # In the order of the documents, so that each is decoded once.
    cited = {place: view.cite(place) for place in sorted(set().union(*best, *evidence.values()))}
    return {
        "format": GRAPH_FORMAT,
        "synopsis": {"text": summary.synopsis, "quotes": view.cite_quotes(summary.quotes)},
        "documents": [
            {
                "doc": doc,
                "source": source,
                "title": view.labels.title(number),
                "theme": view.theme_id(theme),
            }
            for number, (doc, source, theme) in enumerate(
                zip(memory.docs, memory.sources, network.document_themes.tolist(), strict=True)
            )
        ],
        "entities": _entities(view, ids, [_unrepeated(map(cited.__getitem__, places)) for places in best]),
        "relations": [
            {
                "subject": ids[subject],
                "type": network.graph.relation_types[kind],
                "object": ids[target],
                "evidence": [cited[place] for place in places],
            }
            for (subject, kind, target), places in evidence.items()
        ],
        "cooccurrences": [{"a": ids[a], "b": ids[b], "weight": weight} for a, b, weight in _strongest(view)],
        "themes": [
            {
                "id": written.id,
                "label": written.label,
                "entities": [ids[entity] for entity in theme.entities],
                "documents": written.documents,
                "summary": view.cite_quotes(written.quotes),
                "subthemes": [
                    {"id": each.id, "label": each.label, "documents": each.documents}
                    for each in written.subthemes
                ],
            }
            for theme, written in zip(network.graph.themes, summary.themes, strict=True)
        ],
    }


def _entities(view: GraphView, ids: list[str], facts: list[list[Citation]]) -> list[dict[str, Any]]:
    network = view.network
    mentions, themes = np.diff(network.starts), network.entity_themes.tolist()
    documents: list[list[int]] = [[] for _ in ids]
    for entity, document in network.mentions[run_starts(pair(*network.mentions.T[:2])), :2].tolist():
        documents[entity].append(document)
    return [
        {
            "id": ids[entity],
            "name": network.name(entity),
            "type": network.types[entity],
            "aliases": network.names[entity][1:],
            "docs": list(dict.fromkeys(network.docs[document] for document in documents[entity])),
            "documents": documents[entity],  # two sources may hold the same doc
            "mentions": int(mentions[entity]),
            "theme": view.theme_id(themes[entity]),
            "facts": facts[entity],
        }
        for entity in np.lexsort((-mentions, -network.spread)).tolist()
    ]


def _unrepeated(citations: Iterable[Citation]) -> list[Citation]:
    first: dict[str, Citation] = {}
    for citation in citations:
        first.setdefault(citation["text"], citation)
    return list(first.values())


def _strongest(view: GraphView) -> list[list[int]]:
    """The co-occurrences that are among the strongest of either of their entities."""
    first, second, weights = view.network.cooccurrences(view.crowd)
    ends = best_of_each(np.concatenate([first, second]), np.concatenate([weights, weights]), _NEIGHBOURS)
    kept = distinct(ends % max(len(first), 1))
    rows: list[list[int]] = np.column_stack([first[kept], second[kept], weights[kept]]).tolist()
    return rows
