"""Look an entity up by name, and tell what is known about it."""

from collections import Counter
from typing import TypedDict

import numpy as np

from memorise.browse.graph_view import Citation, EntityName, GraphView
from stages.common.errors import MemoriseError, UsageError
from stages.common.text.dates import find_dates
from stages.extract.lexicon import key_of, singular
from stages.graph.network import DOCUMENT, ENTITY, Network, Place
from stages.summarize.phrases import distinct_names
from stages.summarize.quoting import varied

_OTHERS = 5
_NEAR = 80  # of 100: how alike a spelling must be to be offered
_VALUES = ("date", "amount")


class Fact(TypedDict):
    subject: str
    type: str
    object: str
    evidence: Citation


class Neighbour(EntityName):
    weight: int  # the sentences that the two share


class _Caveat(TypedDict, total=False):
    caveat: str  # where the graph holds only a sample of a table's rows


class EntityReport(EntityName, _Caveat):
    aliases: list[str]
    theme: str | None
    mentions: int
    documents: int
    docs: list[str]  # those that name it most
    facts: list[Citation]
    relations: list[Fact]
    more_relations: int
    related: list[Neighbour]
    others: list[EntityName]  # other entities that the name may mean


def find_entity(view: GraphView, name: str) -> list[int]:
    """The entities that a name or an id may mean, the likeliest first. Raises if there is none."""
    network, name = view.network, name.strip()
    dates = find_dates(name, day_first=view.day_first)
    key = key_of(name)
    if not key:
        raise UsageError(
            'Give the name of an entity, such as "Harbour Board". `memorise overview` names some.'
        )
    if name.startswith("e-") and (found := [e for e in range(len(network.names)) if network.id(e) == name]):
        return found
    forms = {
        key,
        singular(key),
        *(key_of(iso) for start, end, iso in dates if end - start == len(name)),
    }
    words = set(map(singular, key.split()))
    # Folding every spelling would be slow, so most are ruled out by their letters first.
    needles = {singular(form.partition(" ")[0]).removesuffix("y")[:5] for form in forms}
    ranks: dict[int, int] = {}
    for entity, (own, spellings) in enumerate(zip(network.graph.keys, network.names, strict=True)):
        spelt_as_key = (
            len(spellings) == 1 and own.isascii() and not own.startswith(("identifier:", "amount:"))
        )
        if not spelt_as_key or any(map(own.__contains__, needles)):
            joined = " ".join(spellings)
            plain = joined.lower().replace(".", "").replace("'", "") if joined.isascii() else key_of(joined)
            if any(needle in plain or needle in own for needle in needles):
                keys = [own.removeprefix("concept:"), *map(key_of, spellings)]
                if not forms.isdisjoint(keys):
                    ranks[entity] = 0 if not forms.isdisjoint(keys[:2]) or name.isupper() else 1
                elif any(words <= set(map(singular, each.split())) for each in keys):
                    ranks[entity] = 2 + (network.types[entity] == "concept")
    if not ranks:
        raise MemoriseError(_unknown(network, name))
    mentions = np.diff(network.starts)
    as_written = {entity: 1 + 2 * (name in network.names[entity]) for entity in ranks}
    return sorted(ranks, key=lambda entity: (ranks[entity], -mentions[entity] * as_written[entity], entity))


def describe_entity(view: GraphView, name: str, limit: int) -> EntityReport:
    network = view.network
    entity, *others = find_entity(view, name)
    rows, theme = network.rows(entity), int(network.entity_themes[entity])
    documents = Counter(network.mentions[rows, DOCUMENT].tolist())
    places = map(network.place, network.facts(rows, 4 * limit).tolist())
    relations = _relations(network, entity)
    caveat: _Caveat = {"caveat": network.caveat} if network.caveat else {}
    return {
        **view.name(entity),
        "aliases": network.names[entity][1 : 1 + 2 * limit],
        "theme": view.summary.themes[theme].label if theme >= 0 else None,
        "mentions": len(rows),
        "documents": len(documents),
        "docs": [network.docs[document] for document, _ in documents.most_common(limit)],
        "facts": view.cite_quotes(varied(network, places, limit, view.settings["longest_quote"])),
        "relations": [
            {
                "subject": network.name(subject),
                "type": network.graph.relation_types[kind],
                "object": network.name(target),
                "evidence": view.cite(place),
            }
            for (subject, kind, target), place in relations[: 2 * limit]
        ],
        "more_relations": len(relations[2 * limit :]),
        "related": _neighbours(view, entity, 2 * limit),
        "others": [view.name(other) for other in others[:_OTHERS]],
        **caveat,
    }


def _relations(network: Network, entity: int) -> list[tuple[tuple[int, int, int], Place]]:
    """The entity's relations, the most often stated first, each with its first sentence."""
    table = network.relations
    first: dict[tuple[int, int, int], Place] = {}
    stated: Counter[tuple[int, int, int]] = Counter()
    for subject, kind, target, *place in table[(table[:, 0] == entity) | (table[:, 2] == entity)].tolist():
        first.setdefault((subject, kind, target), Place(*place))
        stated[subject, kind, target] += 1
    return [(relation, first[relation]) for relation, _ in stated.most_common()]


def _neighbours(view: GraphView, entity: int, count: int) -> list[Neighbour]:
    """The entities that share most sentences with it, discounting those that are common anyway."""
    network = view.network
    _, mates = network.sentence_mates(network.rows(entity), view.crowd)
    others, weights = np.unique(network.mentions[mates, ENTITY], return_counts=True)
    kinds = [network.types[other] for other in others.tolist()]
    interest = np.array([0.2 if kind in _VALUES else 0.5 if kind == "concept" else 1 for kind in kinds])
    # Favours a neighbour that shares many sentences, and more than its frequency would explain.
    score = interest * weights**2 / np.sqrt(np.diff(network.starts)[others])
    best = np.argsort(-score, kind="stable")[: 3 * count].tolist()
    shared = {network.name(int(others[at])): at for at in reversed(best)}
    names = distinct_names((network.name(int(others[at])) for at in best), count)
    return [{**view.name(int(others[shared[name]])), "weight": int(weights[shared[name]])} for name in names]


def _unknown(network: Network, name: str) -> str:
    from rapidfuzz import fuzz, process

    spellings = [spellings[0] for spellings in network.names]
    near = process.extract(
        name, spellings, scorer=fuzz.ratio, processor=str.lower, limit=3, score_cutoff=_NEAR
    )
    offer = f" Did you mean {' or '.join(repr(each[0]) for each in near)}?" if near else ""
    advice = f"{network.caveat} `memorise recall` searches the whole text.".lstrip()
    return f"The graph has no entity called {name[:80]!r}.{offer} {advice}"
