"""How two memories differ: in their documents, and in the graph drawn from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from memorise.portable.bundle import Sources
from memorise.portable.graph import Statements
from stages.common.document import Document


@dataclass(frozen=True)
class Side:
    sources: Sources
    graph: Statements | None  # an export may have been made without graph.json


class Changes(TypedDict):
    added: list[str]
    removed: list[str]


class Renamed(TypedDict):
    old: str
    new: str


class Changed(TypedDict):
    doc: str
    passages_added: int
    passages_removed: int
    samples: Changes


class DocumentChanges(Changes):
    changed: list[Changed]
    renamed: list[Renamed]
    unchanged: int


class Difference(TypedDict):
    same: bool
    documents: DocumentChanges
    entities: Changes | None
    relations: Changes | None
    themes: Changes | None


def compare(old: Side, new: Side, rules: Mapping[str, int]) -> Difference:
    # Two folders "2023" and "2024" are to be compared file by file, whatever they are called.
    by_source = max(len(old.sources), len(new.sources)) > 1
    documents = _compare_documents(_named(old.sources, by_source), _named(new.sources, by_source), rules)
    entities = relations = themes = None
    if old.graph and new.graph:
        entities, relations, themes = map(_changes, old.graph, new.graph)
    parts = [part for part in (documents, entities, relations, themes) if part]
    differs = documents["changed"] or documents["renamed"] or any(p["added"] or p["removed"] for p in parts)
    return {
        "same": not differs,
        "documents": documents,
        "entities": entities,
        "relations": relations,
        "themes": themes,
    }


def _named(sources: Sources, by_source: bool) -> dict[str, Document]:
    return {
        f"{source}/{doc}" if by_source else doc: sources[source][doc]
        for source in sorted(sources)
        for doc in sorted(sources[source])
    }


def _compare_documents(
    old: Mapping[str, Document], new: Mapping[str, Document], rules: Mapping[str, int]
) -> DocumentChanges:
    gone: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in reversed([name for name in old if name not in new]):
        gone[_passages(old[name])].append(name)
    result: DocumentChanges = {"added": [], "removed": [], "changed": [], "renamed": [], "unchanged": 0}
    for name, document in new.items():
        passages = _passages(document)
        if name not in old and gone.get(passages):
            result["renamed"].append({"old": gone[passages].pop(), "new": name})
        elif name not in old:
            result["added"].append(name)
        elif (before := _passages(old[name])) != passages:
            result["changed"].append(_edit(name, _changes(before, passages), rules))
        else:
            result["unchanged"] += 1
    result["removed"] = sorted(name for names in gone.values() for name in names)
    return result


def _passages(document: Document) -> tuple[str, ...]:
    return tuple(block.text for block in document.blocks)


def _edit(name: str, changes: Changes, rules: Mapping[str, int]) -> Changed:
    def samples(passages: list[str], others: list[str]) -> list[str]:
        pairs = zip(passages[: rules["passages"]], [*others, *[""] * rules["passages"]], strict=False)
        return [_where_they_part(passage, other, rules["characters"]) for passage, other in pairs]

    added, removed = changes["added"], changes["removed"]
    return {
        "doc": name,
        "passages_added": len(added),
        "passages_removed": len(removed),
        "samples": {"added": samples(added, removed), "removed": samples(removed, added)},
    }


def _where_they_part(passage: str, other: str, length: int) -> str:
    """The piece of a long passage in which it first differs from the other one."""
    shared = next((n for n, (a, b) in enumerate(zip(passage, other, strict=False)) if a != b), None)
    parting = min(len(passage), len(other)) if shared is None else shared
    start = max(0, min(parting - length // 2, len(passage) - length))
    piece = " ".join(passage[start : start + length].split())
    return ("…" if start else "") + piece + ("…" if start + length < len(passage) else "")


def _changes(old: Iterable[str], new: Iterable[str]) -> Changes:
    before, after = Counter(old), Counter(new)
    return {"added": list((after - before).elements()), "removed": list((before - after).elements())}
