"""Whether the text in a memory is still what its files say."""

import contextlib
import mmap
import os
import stat
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NotRequired, TypedDict

from msgspec import json

from memorise.store.files import Stamp, hash_file, is_settled, path_to_text, stamp_of
from memorise.store.home import Project
from memorise.store.memory import Memory


class Freshness(TypedDict):
    stale: NotRequired[bool]  # its file has changed or gone since the digest
    retained: NotRequired[bool]  # the last digest could not read its file, and kept the earlier text


def add_freshness(cited: Iterable[Any], memories: Iterable[Memory]) -> None:
    """Give the keys of `Freshness` to parts of a reply that have `doc`, `source` and perhaps `project`."""
    by_name = {memory.project: memory for memory in memories}
    known: dict[tuple[str, str, str], Freshness] = {}
    for part in cited:
        key = project, source, doc = part.get("project") or next(iter(by_name)), part["source"], part["doc"]
        if key not in known:
            known[key] = _freshness(by_name[project], by_name[project].number_of(source, doc))
        part.update(known[key])


def _freshness(memory: Memory, document: int) -> Freshness:
    """A member of an archive or a mail is stale when that file has changed."""
    if not (path := memory.path(document)):  # an import has no file
        return {}
    if document in memory.retained:
        return {"retained": True}
    return {} if _holds(path, memory.file_hash(document), memory.project) else {"stale": True}


def _holds(path: str, content: str, project: str) -> bool:
    """Whether a file has this content. It is read only if its size, times or inode have changed."""
    try:
        status = os.stat(path)
        stamp = stamp_of(status)
        if _was_hashed(path, stamp, content, project):
            return True
        is_file = stat.S_ISREG(status.st_mode)  # opening a pipe would wait for ever
        return is_file and content == (_settled_hash(path, stamp) if is_settled(stamp) else hash_file(path))
    except OSError:
        return False


def _was_hashed(path: str, stamp: Stamp, content: str, project: str) -> bool:
    """Whether the digest's cache of hashes has this entry. Decoding all of it would slow every recall."""
    entry = json.encode({path_to_text(path): (stamp, content)})[1:-1]
    with (
        contextlib.suppress(OSError, ValueError),  # it is missing or empty
        open(Project(project).hashes, "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as cache,
    ):
        return cache.find(entry) >= 0
    return False


@lru_cache(1024)
def _settled_hash(path: str, _: Stamp) -> str:
    return hash_file(path)


def describe_freshness(cited: Freshness) -> str:
    if cited.get("stale"):
        return "stale: its file has changed or gone since the digest"
    return "retained: the last digest could not read its file" if cited.get("retained") else ""
