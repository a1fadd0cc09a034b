"""Which documents a question is put to."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from posixpath import splitext

import numpy as np
from msgspec import Struct

from memorise.query.index import SearchIndex
from memorise.query.naming import near_names, tidy_path
from stages.common.errors import UsageError
from stages.common.text.words import fold
from stages.index.tables import Array

_ISO_DATE = r"\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?"


class Filters(Struct, frozen=True):
    """A document must pass every kind of filter that is given, and any one value of each."""

    docs: Sequence[str] = ()
    folders: Sequence[str] = ()
    types: Sequence[str] = ()
    since: str | None = None
    until: str | None = None

    def __post_init__(self) -> None:
        for name, date in (("since", self.since), ("until", self.until)):
            if date is not None and not re.fullmatch(_ISO_DATE, date, re.ASCII):
                raise UsageError(f"{name}: {date!r} is not a date. Write it as 2023, 2023-05 or 2023-05-08.")

    def allowed(self, index: SearchIndex) -> Array | None:
        """For each slot, whether it passes; None when nothing is filtered."""
        if not (self.docs or self.folders or self.types or self.since or self.until):
            return None
        docs, folders = [tidy_path(doc) for doc in self.docs], [tidy_path(folder) for folder in self.folders]
        types = [kind.lower().lstrip(".") for kind in self.types]
        suffixes = tuple(f".{kind}" for kind in types)

        def passes(document: int, format: str, date: str) -> bool:
            path = fold(f"/{index.source(document)}/{index.corpus.docs[document]}")
            return (
                (not docs or any(_is_named(path, doc) for doc in docs))
                and (not folders or any(not folder or f"/{folder}/" in path for folder in folders))
                and (not types or format in types or path.endswith(suffixes))
                and self.in_period(date)
            )

        return np.fromiter(map(passes, index.places.document.tolist(), index.formats, index.dates), bool)

    def near_docs(self, indexes: Sequence[SearchIndex]) -> list[str]:
        """Names to offer in place of those among `docs` that no document has."""
        unknown = [doc for doc in self.docs if not any(Filters([doc]).slots(index) for index in indexes)]
        return list(
            dict.fromkeys(name for doc in unknown for index in indexes for name in near_names(index, doc))
        )

    def slots(self, index: SearchIndex) -> list[int]:
        """The slots that pass."""
        allowed = self.allowed(index)
        return list(range(index.slots)) if allowed is None else np.flatnonzero(allowed).tolist()

    def in_period(self, date: str) -> bool:
        """A document dated only by its year or month passes if any day of that would."""
        if not date:
            return not (self.since or self.until)
        since, until = self.since or date, self.until or date
        return date >= since[: len(date)] and date[: len(until)] <= until


def _is_named(path: str, doc: str) -> bool:
    """Whether `doc` is one or more steps of the path, its file without the suffix, or a glob for it."""
    return f"/{doc}/" in f"{path}/" or splitext(path)[0].endswith(f"/{doc}") or fnmatchcase(path, f"*/{doc}")
