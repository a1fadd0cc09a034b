"""Operations that read the graph: what a pile is about, one entity, and the way between two."""

from typing import TYPE_CHECKING

from memorise.browse.overview import Overview, overview_of
from memorise.store.memory import read_memory
from stages.common.errors import require_positive

if TYPE_CHECKING:  # these need numpy, which the overview does without
    from memorise.browse.entities import EntityReport
    from memorise.browse.paths import PathReport


def overview(*, project: str = "default") -> Overview:
    """The synopsis and the largest themes, in under 600 tokens."""
    return read_memory(project, overview_of, finished=True)


def entity(name: str, *, project: str = "default", limit: int = 5) -> "EntityReport":
    """What is known about one thing, given by its name, an alias or its id.

    Gives `limit` cited facts and documents at most, and twice as many aliases, relations and neighbours.
    """
    from memorise.browse.entities import describe_entity
    from memorise.browse.graph_view import GraphView

    require_positive("limit", limit)
    return read_memory(
        project, lambda memory: describe_entity(memory.derived(GraphView), name, limit), finished=True
    )


def path(start: str, end: str, *, project: str = "default", steps: int = 6) -> "PathReport":
    """How two entities are connected in `steps` steps at most, with the evidence for each step."""
    from memorise.browse.graph_view import GraphView
    from memorise.browse.paths import find_path

    require_positive("steps", steps)
    return read_memory(
        project, lambda memory: find_path(memory.derived(GraphView), start, end, steps), finished=True
    )
