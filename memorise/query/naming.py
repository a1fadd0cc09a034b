"""From a document's name as someone typed it to the document."""

from memorise.query.index import SearchIndex
from stages.common.errors import MemoriseError, UsageError
from stages.common.text.words import fold, without_accents, words

_OFFERED = 8  # names
_LEAST_LIKENESS = 75  # of 100, for a mistyped name


def find_document(index: SearchIndex, name: str) -> int:
    """The number of the one document that a name means. A loose name is taken only if no other fits it."""
    if not name.strip():
        raise UsageError("Name a document. `memorise documents` lists them.")
    found = _matching(index, name)
    if len(found) == 1:
        return found[0]
    if found:
        more = f", and {len(found) - _OFFERED:,} more" * (len(found) > _OFFERED)
        names = ", ".join(full_name(index, document) for document in found[:_OFFERED])
        raise MemoriseError(f"{name!r} fits {len(found):,} documents. Choose one: {names}{more}")
    if unread := next((doc for doc in index.unread if f"/{fold(doc)}".endswith(f"/{tidy_path(name)}")), None):
        raise MemoriseError(
            f"{unread} has not been read. `memorise status --project {index.project}` says why."
        )
    near = near_names(index, name)
    advice = f"Near names: {', '.join(near)}" if near else "`memorise documents` lists them all."
    raise MemoriseError(f"Project {index.project!r} has no document {name!r}. {advice}")


def near_names(index: SearchIndex, name: str) -> list[str]:
    """A few names that hold this one or, failing that, are spelt nearly like it."""
    found = _matching(index, name)
    if not found:
        from rapidfuzz import fuzz, process

        files = [fold(doc.rpartition("/")[2]) for doc in index.corpus.docs]
        typed = tidy_path(name).rpartition("/")[2]
        for scorer in (fuzz.ratio, fuzz.partial_ratio):
            best = process.extract(typed, files, scorer=scorer, limit=_OFFERED, score_cutoff=_LEAST_LIKENESS)
            if found := [document for _, _, document in best]:
                break
    return [full_name(index, document) for document in found[:_OFFERED]]


def full_name(index: SearchIndex, document: int) -> str:
    """A name that means this document alone: with its source, where another source has the same `doc`."""
    doc = index.corpus.docs[document]
    return f"{index.source(document)}/{doc}" if index.corpus.docs.count(doc) > 1 else doc


def tidy_path(path: str) -> str:
    """Folded, with `/` between its steps and at neither end."""
    return "/".join(step for step in fold(path).replace("\\", "/").split("/") if step not in ("", "."))


def _matching(index: SearchIndex, name: str) -> list[int]:
    """The documents that fit in the strictest way that any does."""
    docs, typed = index.corpus.docs, tidy_path(name)
    paths = [f"/{index.source(document)}/{doc}" for document, doc in enumerate(docs)]
    if exact := _where(list(docs), name) or _where(paths, f"/{name}"):
        return exact
    paths = list(map(fold, paths))
    if ending := [document for document, path in enumerate(paths) if path.endswith(f"/{typed}")]:
        return ending
    if stems := [
        document for document, path in enumerate(paths) if path.rpartition(".")[0].endswith(f"/{typed}")
    ]:
        return stems
    if typed and (inside := [document for document, doc in enumerate(docs) if typed in fold(doc)]):
        return inside
    parts = [without_accents(word) for word in words(typed)]
    bare = (doc if doc.isascii() else " ".join(map(without_accents, words(doc))) for doc in map(fold, docs))
    return [document for document, doc in enumerate(bare) if parts and all(part in doc for part in parts)]


def _where(names: list[str], name: str) -> list[int]:
    return [number for number, each in enumerate(names) if each == name]
