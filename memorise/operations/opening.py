"""What the operations that ask share: opening memories, and the arguments that choose documents."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from memorise.browse.opened import search_index
from memorise.query.filters import Filters
from memorise.query.index import SearchIndex
from memorise.store.memory import Memory, read_memory
from stages.common.errors import UsageError

T = TypeVar("T")
Names: TypeAlias = str | Sequence[str] | None


def filters_of(doc: Names, folder: Names, type: Names, since: str | None, until: str | None) -> Filters:
    return Filters(listed(doc), listed(folder), listed(type), since, until)


def listed(values: Names) -> list[str]:
    return [values] if isinstance(values, str) else list(values or ())


def with_indexes(
    project: str | Sequence[str], use: Callable[[dict[SearchIndex, Memory]], T], finished: bool = False
) -> T:
    """Call `use` while all these projects' memories are open."""
    projects = listed(project)
    if not projects:
        raise UsageError("project: name at least one.")

    def open_from(number: int, opened: dict[SearchIndex, Memory]) -> T:
        if number == len(projects):
            return use(opened)
        return read_memory(
            projects[number],
            lambda memory: open_from(number + 1, opened | {memory.derived(search_index): memory}),
            finished=finished,
        )

    return open_from(0, {})
