"""The most telling chain of sentences that leads from one entity to another.

Each step costs more the weaker its evidence is, and each entity on the way costs more the commoner it is:
that two things both stand near "report" says nothing.
"""

from typing import NamedTuple, TypedDict

import numpy as np

from memorise.browse.entities import find_entity
from memorise.browse.graph_view import Citation, EntityName, GraphView
from stages.extract.model import NAME_TYPES
from stages.graph.network import DOCUMENT, ENTITY, Network, Place
from stages.graph.tables import Array, best_of_each, steady_log

_STEP_COSTS = {"relation": 1.0, "same_sentence": 1.6, "about": 2.4, "same_document": 7.0}
_PASSING_COSTS = {"concept": 5.0, "date": 7.0, "amount": 7.0, "identifier": 0.5}  # names cost nothing
_NO_NAME = 4.0
_COMMONNESS = 0.5  # passing through an entity costs this times the logarithm of its mentions
_KINDS = list(_STEP_COSTS)
_FRONTIER = 2_000  # each round of the search extends only this many of the cheapest paths


class Step(TypedDict):
    subject: EntityName
    type: (
        str  # a relation's, or same_sentence, about (the subject's document names the object), same_document
    )
    object: EntityName
    evidence: list[Citation]


class PathReport(TypedDict):
    start: EntityName
    end: EntityName
    connected: bool
    steps: list[Step]  # from start to end; a relation keeps its own direction
    others: list[EntityName]  # other entities that either name may mean


class Moves(NamedTuple):
    """Possible steps, as columns.

    `row` is the position of the relation or mention that is the step's evidence. `own` is the position of the
    matching mention of `origin`, or -1.
    """

    origin: Array
    target: Array
    cost: Array
    kind: Array
    row: Array
    own: Array


def find_path(view: GraphView, start: str, end: str, most_steps: int) -> PathReport:
    network = view.network
    (first, *other_firsts), (last, *other_lasts) = find_entity(view, start), find_entity(view, end)
    chain = _cheapest(view, first, last, most_steps)
    rivals = [
        entity
        for name, others in ((start, other_firsts), (end, other_lasts))
        for entity in others[:3]
        if network.types[entity] == "person" or name in network.names[entity]
    ]
    return {
        "start": view.name(first),
        "end": view.name(last),
        "connected": first == last or bool(chain),
        "steps": [_step(view, *move) for move in chain],
        "others": [view.name(entity) for entity in rivals],
    }


def _cheapest(view: GraphView, first: int, last: int, most_steps: int) -> list[tuple[int, ...]]:
    """The cheapest path, by Bellman-Ford: each round extends the paths that the last one improved."""
    network = view.network
    passing = np.array([_PASSING_COSTS.get(kind, 0.0) for kind in network.types])
    passing += _COMMONNESS * steady_log(np.maximum(np.diff(network.starts), 1))
    passing[last] = 0
    costs = np.full(len(passing), np.inf)
    costs[first] = 0
    frontier, arrived = np.array([first]), 0
    rounds: list[Moves] = []
    final = _by_document(network, last, outward=False)
    while len(frontier) and len(rounds) < most_steps and first != last:
        found = [*_by_relation(network, frontier), *_by_text(view, frontier)]
        found.append(Moves(*(column[np.isin(final.origin, frontier)] for column in final)))
        found += [] if rounds else [_by_document(network, first, outward=True)]
        moves = Moves(*map(np.concatenate, zip(*found, strict=True)))
        total = costs[moves.origin] + moves.cost + passing[moves.target]
        better = np.flatnonzero(total < np.minimum(costs[moves.target], costs[last]))
        better = better[best_of_each(moves.target[better], -total[better], 1)]
        rounds.append(Moves(*(column[better] for column in moves)))
        reached = moves.target[better]
        costs[reached] = total[better]
        arrived = len(rounds) if last in reached else arrived
        reached = reached[costs[reached] + min(_STEP_COSTS.values()) < costs[last]]
        frontier = np.sort(reached[np.argsort(costs[reached], kind="stable")[:_FRONTIER]])
    chain: list[tuple[int, ...]] = []
    for moves in reversed(rounds[:arrived]):
        at = int(np.searchsorted(moves.target, last))
        chain.append(
            (int(moves.origin[at]), last, int(moves.kind[at]), int(moves.row[at]), int(moves.own[at]))
        )
        last = chain[-1][0]
    return chain[::-1]


def _moves(
    kind: str, origin: Array, target: Array, row: Array, own: Array | None = None, extra: Array | float = 0
) -> Moves:
    same = np.ones(len(origin), np.int64)
    return Moves(
        origin,
        target,
        same * _STEP_COSTS[kind] + extra,
        same * _KINDS.index(kind),
        row,
        -same if own is None else own,
    )


def _by_relation(network: Network, frontier: Array) -> list[Moves]:
    found = []
    for near, far in ((0, 2), (2, 0)):
        rows = np.flatnonzero(np.isin(network.relations[:, near], frontier))
        found.append(_moves("relation", network.relations[rows, near], network.relations[rows, far], rows))
    return found


def _by_text(view: GraphView, frontier: Array) -> list[Moves]:
    network = view.network
    entity, document = network.mentions[:, ENTITY], network.mentions[:, DOCUMENT]
    rows = np.flatnonzero(np.isin(entity, frontier))

    source, mates = network.sentence_mates(rows, view.crowd)
    found = [_moves("same_sentence", entity[rows[source]], entity[mates], mates, extra=_poor(network, mates))]

    subject = np.full(len(network.docs), -1)
    subject[network.subjects[:, 1]] = network.subjects[:, 0]
    named = np.flatnonzero(np.isin(subject, frontier)[document])
    found.append(_moves("about", subject[document[named]], entity[named], named, extra=_poor(network, named)))
    named = rows[subject[document[rows]] >= 0]
    found.append(_moves("about", entity[named], subject[document[named]], named, extra=_poor(network, named)))

    return found


def _by_document(network: Network, anchor: int, outward: bool) -> Moves:
    """The last resort, for the first and the final step: whatever shares a document with `anchor`."""
    entity, document = network.mentions[:, ENTITY], network.mentions[:, DOCUMENT]
    own = network.rows(anchor)
    own = own[best_of_each(document[own], network.worths[own].astype(int), 1)]
    in_document = np.full(len(network.docs), -1)
    in_document[document[own]] = own
    is_name = np.array([kind in NAME_TYPES for kind in network.types])
    others = np.flatnonzero(in_document[document] >= 0)
    own = in_document[document[others]]
    # Sharing a document with a mere concept or date is worth a step only if that is the other end.
    extra = _poor(network, others) + _NO_NAME * ~is_name[entity[others]]
    source, goal = (own, others) if outward else (others, own)
    return _moves("same_document", entity[source], entity[goal], goal, source, extra)


def _poor(network: Network, mentions: Array) -> Array:
    penalty: Array = np.maximum(100 - network.worths[mentions].astype(float), 0) / 100
    return penalty


def _step(view: GraphView, origin: int, target: int, kind: int, row: int, own: int) -> Step:
    network, name = view.network, _KINDS[kind]
    if name == "relation":
        origin, relation, target, *place = network.relations[row].tolist()
        name, places = network.graph.relation_types[relation], [Place(*place)]
    else:
        places = [network.place(mention) for mention in (own, row) if mention >= 0]
        if name == "about" and network.mentions[row, ENTITY] == origin:
            origin, target = target, origin
    return {
        "subject": view.name(origin),
        "type": name,
        "object": view.name(target),
        "evidence": [view.cite(place) for place in places],
    }
