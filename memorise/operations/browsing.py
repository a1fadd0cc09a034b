"""Operations on whole documents: list them, outline or read one, find words in all, and compare two."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from memorise.browse.documents import Documents, list_documents
from memorise.browse.finding import Findings, find_all
from memorise.browse.opened import OpenDocument, Run, open_target, search_index
from memorise.browse.outline import Outline, outline_of
from memorise.browse.reading import Reading, read_around, read_page, read_run
from memorise.operations.opening import Names, filters_of, listed, with_indexes
from memorise.store.memory import Memory, read_memory
from stages.common.errors import UsageError, require_positive

if TYPE_CHECKING:  # it loads libraries that the others do without
    from memorise.browse.comparing import Comparison

T = TypeVar("T")


def documents(
    *,
    project: str | Sequence[str] = "default",
    sort: str = "name",
    attachments: bool = False,
    doc: Names = None,
    folder: Names = None,
    type: Names = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Documents:
    """The documents that pass recall's filters, by "name" or by "date", the latest first.

    With `attachments`, only the mails that have some.
    """
    filters = filters_of(doc, folder, type, since, until)
    return with_indexes(
        project, lambda opened: list_documents(opened, filters, sort, attachments, offset, limit)
    )


def find(
    query: str,
    *,
    also: Names = None,
    project: str | Sequence[str] = "default",
    doc: Names = None,
    folder: Names = None,
    type: Names = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Findings:
    """Every document in which one passage holds all the words of `query`, or of a wording in `also`.

    Words in double quotes must stand in a row. A word's ending may differ.
    """
    filters, texts = filters_of(doc, folder, type, since, until), [query, *listed(also)]
    return with_indexes(project, lambda opened: find_all(opened, texts, filters, offset, limit))


def outline(
    doc: str, *, project: str = "default", depth: int | None = None, offset: int = 0, limit: int | None = None
) -> Outline:
    """A document's sections or, given a section's id, that section's. Without `depth`, as many as fit."""
    if depth is not None:
        require_positive("depth", depth)

    def outlined(document: OpenDocument, within: Run | int | None) -> Outline:
        return outline_of(document, within if isinstance(within, Run) else None, depth, offset, limit)

    return _with_target(project, doc, outlined)


def read(target: str, *, page: int | None = None, project: str = "default") -> Reading:
    """Up to 4,000 characters: of a document's page or slide, or of the section with this id.

    `target` may also be a reply's `next`, a hit's id for the section around it, or a document for its start.
    """

    def reading(document: OpenDocument, within: Run | int | None) -> Reading:
        if page is not None:
            return read_page(document, require_positive("page", page))
        if isinstance(within, int):
            return read_around(document, within)
        return read_run(document, within or Run(0, len(document.chunks)))

    return _with_target(project, target, reading)


def compare(
    old: str, new: str, *, project: str = "default", offset: int = 0, limit: int | None = None
) -> "Comparison":
    """The sentences and table rows that were added, removed, changed or moved between two documents."""
    from memorise.browse.comparing import compare_documents

    def compared(memory: Memory) -> "Comparison":
        first, second = (open_target(memory.derived(search_index), memory, name)[0] for name in (old, new))
        if first.number == second.number:
            raise UsageError(f"Both names mean {first.doc}. Name two documents.")
        return compare_documents(first, second, offset, limit)

    return read_memory(project, compared)


def _with_target(project: str, target: str, use: Callable[[OpenDocument, Run | int | None], T]) -> T:
    return read_memory(
        project, lambda memory: use(*open_target(memory.derived(search_index), memory, target))
    )
