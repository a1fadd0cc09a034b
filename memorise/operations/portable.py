"""Taking a memory out of its home, bringing one in, and comparing two."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypedDict

from memorise.portable import bundle, graph, tables
from memorise.portable.difference import Difference, Side, compare
from memorise.portable.graph_data import document_note, graph_json
from memorise.portable.map import is_map, write_map
from memorise.portable.map_text import Passage, passages
from memorise.portable.vault import DOCUMENTS, OVERVIEW, Vault
from memorise.store.files import StrPath, write_atomically
from memorise.store.memory import Memory, read_memory
from memorise.store.output import write_outputs, written_in
from stages.common.chunks import Segments
from stages.common.document import Document
from stages.common.errors import MemoriseError, NoMemoryError, UsageError
from stages.common.rulebook import Rules

if TYPE_CHECKING:
    from memorise.build.report import DigestReport
    from memorise.build.workers.dispatch import Progress

PARTS = ("markdown", "json", "graphml", "csv", "text")


class Refusal(TypedDict):
    doc: str
    reason: str


class Export(TypedDict):
    dest: str
    files: int
    documents: int
    entities: int
    themes: int
    problems: list[Refusal]


class View(TypedDict):
    file: str
    documents: int
    entities: int
    themes: int


def export(
    dest: StrPath,
    *,
    project: str = "default",
    only: Sequence[str] = PARTS,
    progress: "Progress | None" = None,
) -> Export:
    """Write the memory into the folder `dest`, replacing an earlier export there and nothing else.

    The parts are "markdown" (linked notes), "json", "graphml" and "csv" (the graph), and "text" (every
    document's whole text, which `import_memory` needs). `progress` is called as in `digest`.
    """
    only = [only] if isinstance(only, str) else only
    if not only or set(only) - set(PARTS):
        raise UsageError(f"Cannot export {', '.join(only) or 'nothing'}. Choose from {', '.join(PARTS)}.")
    folder = _absolute(dest)
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise UsageError(f"{folder} is a file. Name a folder to export into.")

    def write(memory: Memory) -> Export:
        whole = graph_json(memory)
        refused = write_outputs(folder, _files(memory, whole, only, progress), stale=_is_exported)
        reason = (
            "A file that memorise did not write, or that was edited since, is kept in its place. Move it."
        )
        return {
            "dest": folder,
            "files": len(written_in(folder)),
            "documents": len(whole["documents"]),
            "entities": len(whole["entities"]),
            "themes": len(whole["themes"]),
            "problems": [{"doc": path, "reason": reason} for path in refused],
        }

    return read_memory(project, write, finished=True)


def import_memory(
    export: StrPath, *, project: str = "default", progress: "Progress | None" = None
) -> "DigestReport":
    """Add an export's documents to a project, which need not exist yet. The originals are not needed."""
    from memorise.operations.digesting import adopt

    return adopt(bundle.read_bundle(_absolute(export)), project=project, progress=progress)


def diff(old: StrPath, new: StrPath | None = None, *, project: str = "default") -> Difference:
    """How two memories differ. Each is an export's folder or a project's name; `new` is else `project`."""
    sides = _side(old), _project_side(project) if new is None else _side(new)
    return compare(*sides, Rules()["portable"]["diff"])


def view(file: StrPath = "memorise-map.html", *, project: str = "default", whole_text: bool = False) -> View:
    """Write the memory as a map: one HTML file that needs no network.

    With `whole_text` it holds and searches all of every document, and otherwise only what it quotes.
    """
    path = _absolute(file)
    if os.path.isdir(path):
        path = os.path.join(path, "memorise-map.html")
    if os.path.exists(path) and os.path.getsize(path) and not is_map(path):
        raise MemoriseError(f"{path} is not a map that memorise wrote, so it is kept. Name another file.")

    def write(memory: Memory) -> View:
        rules = memory.rules["portable"]["map"]
        whole = graph_json(memory, rules["facts"])
        page = write_map(project, whole, _notes(memory), rules, _texts(memory) if whole_text else None)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_atomically(path, page, mode=0o666)
        return {
            "file": path,
            "documents": len(whole["documents"]),
            "entities": len(whole["entities"]),
            "themes": len(whole["themes"]),
        }

    return read_memory(project, write, finished=True)


def _files(
    memory: Memory, whole: graph.Graph, only: Sequence[str], progress: "Progress | None"
) -> Iterator[tuple[str, bytes]]:
    parts = [part for part in PARTS if part in only]
    for done, part in enumerate(parts):
        if progress:
            progress("export", done, len(parts))
        match part:
            case "markdown":
                yield from Vault(whole, _notes(memory), memory.rules["portable"]["export"]).files()
            case "json":
                yield graph.FILE, graph.write_graph(whole)
            case "graphml":
                yield "graph.graphml", tables.write_graphml(whole)
            case "csv":
                yield from tables.write_csv(whole)
            case "text":
                yield bundle.FILE, bundle.write_bundle(_entries(memory), len(memory.docs))


def _is_exported(name: str) -> bool:
    """Whether an export writes this file. `convert` may have written others into the same folder."""
    whole = (OVERVIEW, DOCUMENTS)
    return (
        not name.endswith(".md") or name in whole or name.startswith(("documents/", "themes/", "entities/"))
    )


def _notes(memory: Memory) -> list[graph.Item]:
    return [document_note(memory, number) for number in range(len(memory.docs))]


def _texts(memory: Memory) -> list[list[Passage]]:
    return [passages(memory.artifact("segment", n, Segments).chunks) for n in range(len(memory.docs))]


def _entries(memory: Memory) -> Iterator[bundle.BundledDocument]:
    for number, (source, doc) in enumerate(zip(memory.sources, memory.docs, strict=True)):
        yield bundle.BundledDocument(source, doc, memory.artifact("document", number, Document))


def _side(name: StrPath) -> Side:
    """An export if `name` leads to one, or can only be a path; a project otherwise."""
    path, text = _absolute(name), os.fspath(name)
    is_export = os.path.isfile(os.path.join(path, bundle.FILE)) or text.endswith(".jsonl")
    if isinstance(name, str) and not is_export and not (os.path.dirname(text) and os.path.exists(path)):
        try:
            return _project_side(name)
        except NoMemoryError:
            raise UsageError(
                f"{name} is neither an export nor a project with a memory. See `memorise status`."
            ) from None
    return Side(bundle.read_bundle(path), graph.read_statements(path))


def _project_side(project: str) -> Side:
    def read(memory: Memory) -> Side:
        return Side(bundle.by_source(_entries(memory)), graph.statements(graph_json(memory)))

    return read_memory(project, read, finished=True)


def _absolute(path: StrPath) -> str:
    if not os.fspath(path):
        raise UsageError("The path is empty. Name a file or folder.")
    return os.path.abspath(os.path.expanduser(path))
