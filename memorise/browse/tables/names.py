"""Tables' names: `sales` for the one table of sales.csv, and `report_t3` for the third of report.pdf.

Where documents would share a name, each adds some digits of its path's hash. The longer forms always work,
so a name may come to be refused as ambiguous, but a new document never takes it over.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from stages.common.text.words import fold, without_accents

EVERY_ROW = "_all"  # after a table's name: with its rows of totals
_PARTS = re.compile(r"(.*?)(?:_t([1-9]\d{0,5}))?(_all)?", re.DOTALL)
_LEAST_DIGITS = 4


class Names:
    def __init__(self, paths: Mapping[int, str], longest: int) -> None:
        """`paths` has the source and path of each document that has tables."""
        self._paths = paths
        self._stems = {document: _stem(path, longest) for document, path in paths.items()}
        self._sharing: dict[str, list[int]] = defaultdict(list)
        for document, stem in self._stems.items():
            self._sharing[stem].append(document)
        self._hash = cache(lambda document: hashlib.sha256(paths[document].encode()).hexdigest())

    def of_document(self, document: int) -> str:
        name, digits = self._stems[document], _LEAST_DIGITS
        while self._documents(name) != [document] or parse(name)[0] != name:
            name = f"{self._stems[document]}_{self._hash(document)[:digits]}"
            digits += 1
        return name

    def of_table(self, document: int, number: int, tables: int) -> str:
        name = self.of_document(document)
        return name if tables == 1 and not _is_keyword(name) else f"{name}_t{number}"

    def find(self, name: str) -> list[int]:
        """The documents that a table's name may mean."""
        return self._documents(parse(name)[0])

    def near(self, name: str, most: int) -> list[int]:
        from rapidfuzz import fuzz, process

        typed = _stem(parse(name)[0], len(name) + 2)
        found = process.extract(typed, self._stems, scorer=fuzz.WRatio, limit=most, score_cutoff=70)
        return [document for _, _, document in found] or list(self._paths)[
            : most * (len(self._paths) <= most)
        ]

    def _documents(self, name: str) -> list[int]:
        if name in self._sharing:
            return self._sharing[name]
        stem, _, digits = name.rpartition("_")
        sharing = self._sharing.get(stem, []) if len(digits) >= _LEAST_DIGITS else []
        return [document for document in sharing if self._hash(document).startswith(digits)]


def parse(name: str) -> tuple[str, int | None, bool]:
    """The document's part of a name, the table's number, and whether it asks for every row."""
    parts = _PARTS.fullmatch(name.lower())
    assert parts
    return parts[1], int(parts[2]) if parts[2] else None, bool(parts[3])


def _stem(path: str, longest: int) -> str:
    file = re.sub(r"(?<=.)\.[a-z][a-z0-9]{0,4}$", "", fold(path.rpartition("/")[2]))
    parts = re.findall(r"[0-9a-z\u00c0-\u1fff\u3040-\ud7ff]+", file)
    parts = [bare if (bare := without_accents(part)).isascii() else part for part in parts]
    stem = "_".join(parts)[:longest].strip("_").lower() or "table"
    return f"t_{stem}" if stem[0].isdigit() or stem.startswith("sqlite") else stem


@cache
def _is_keyword(name: str) -> bool:
    """Whether SQLite would want it in quotes, as it does `order`."""
    if not name.isalpha():
        return False
    import sqlite3

    database = sqlite3.connect(":memory:")
    try:
        database.execute(f"WITH {name} AS (SELECT 1) SELECT * FROM {name}")
    except sqlite3.Error:
        return True
    finally:
        database.close()
    return False
