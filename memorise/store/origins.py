"""The files that documents came from."""

from collections.abc import Iterable

from msgspec import Struct


class Origin(Struct, array_like=True, gc=False):
    """Where a converted document came from."""

    root: str  # the path of its source
    path: str  # of the file, or of its outermost container
    content: str = ""  # the hash of its own bytes
    retained: bool = False


class _Entry(Struct, gc=False):
    origin: Origin | None = None


class Converted(Struct):
    """Of the convert stage's manifest, only the origins."""

    entries: list[_Entry] = []


def by_file(origins: Iterable[Origin | None]) -> dict[str, Origin]:
    """Each file's own origin, by path. In a manifest it comes before those of its members."""
    return {origin.path: origin for origin in reversed(list(origins)) if origin}
