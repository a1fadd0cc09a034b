"""One read-only SQL query over the tables that it names."""

import marshal
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any, NotRequired

from memorise.browse.tables import engine
from memorise.browse.tables.engine import quoted
from memorise.browse.tables.names import parse
from memorise.browse.tables.shelf import Origin, Shelf, Table
from memorise.browse.tables.typed import Facts, counted
from memorise.browse.tables.warning import warnings_of
from memorise.query.paging import Paged, paged
from stages.common.errors import MemoriseError, UsageError

_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|[\w\x80-\U0010ffff]+|\S""",
    re.DOTALL,
)
_OFFERED = 8  # names of tables
_COLUMNS_OFFERED = 40
_CENTS = 2  # decimals that an answer always keeps
_STARTING = 5  # seconds that the engine may take beyond the query's own
_ONLY_SELECT = (
    "Only one SELECT can be run: a query cannot write, attach a file, use a pragma or load an extension."
)


class Answer(Paged):
    columns: list[str]
    rows: list[list[str | float | None]]
    tables: list[Origin]
    warnings: list[str]  # what was left out, assumed or doubted, in the columns that the query reads
    pending: NotRequired[str]


class Query:
    def __init__(self, shelf: Shelf, text: str) -> None:
        self._shelf, self._limits = shelf, shelf.rules["tables"]["query"]
        self._tokens = [_name(token) for token in _TOKEN.findall(text) if token[:2] not in ("--", "/*")]
        if self._tokens[:1] not in (["select"], ["with"], ["values"]):
            raise UsageError(f"{_ONLY_SELECT} `memorise tables` lists the tables.")
        # SQLite takes a name in double quotes for a string if no column has it.
        self._text = _TOKEN.sub(lambda token: _in_backticks(token[0]), text)
        self._named: dict[str, Table] = {}
        self._loaded: dict[Table, tuple[Facts, str | bytes]] = {}

    def run(self, offset: int, limit: int | None) -> Answer:
        paged((), offset, limit, str)  # refuses a wrong offset or limit before any work
        request = {
            "query": self._text,
            "offset": offset,
            "limit": limit or self._limits["rows"],
            "room": self._limits["longest_reply" if limit else "reply"],
            "cell": self._limits["cell"],
            "seconds": self._limits["seconds"],
            "bytes": int(self._limits["megabytes"] * 2**20),
        }
        result = self._result(request)
        warnings: list[str] = []
        for table, (facts, _) in self._loaded.items():
            views = self._names(table)
            read = {column for view, column in result["read"] if view in views}
            warnings += warnings_of(self._shelf.origin(table, facts), facts, views, read, self._tokens)
        self._drop_repeats(result["columns"], result["rows"])
        if result["cut"]:
            cut = counted(result["cut"], "value")
            warnings.append(f"{cut} cut at {self._limits['cell']:,} characters. substr() gives the rest.")
        stop = offset + len(result["rows"])
        answer: Answer = {
            "columns": [
                name.replace("`", '"') if name.count("`") > 1 else name for name in result["columns"]
            ],
            "rows": result["rows"],
            "total": result["total"],
            "next": stop if stop < result["total"] else None,
            "tables": [self._shelf.origin(table, facts) for table, (facts, _) in self._loaded.items()],
            "warnings": warnings,
        }
        if self._shelf.memory.pending:
            answer["pending"] = self._shelf.memory.pending
        return answer

    def _drop_repeats(self, columns: list[str], rows: list[list[object]]) -> None:
        """`SELECT *, _place` would give the place twice."""
        extras = {extra for facts, _ in self._loaded.values() for extra in facts.extras}
        for at, name in reversed(list(enumerate(columns))):
            first = columns.index(name)
            if name in extras and first < at and all(row[first] == row[at] for row in rows):
                del columns[at]
                for row in rows:
                    del row[at]

    def _result(self, request: dict[str, Any]) -> dict[str, Any]:
        """The names after FROM and JOIN are loaded at once. SQLite itself asks for any others."""
        tokens = self._tokens
        defined = {tokens[at - 1] for at, pair in enumerate(pairwise(tokens)) if pair == ("as", "(")}
        for before, name in pairwise(tokens):
            if before in ("from", "join") and name not in defined and len(found := self._meant(name)) == 1:
                self._load(name, found[0])
        is_rebuilt = False
        while "failure" in (result := self._ask(request)):
            # As bytes, since SQLite ignores the case of ASCII letters alone.
            missing = result.get("message", "").partition("no such table: ")[2].encode().lower().decode()
            if missing and missing not in self._named:
                self._load(missing, self._table(missing))
            elif result["failure"] == "source" and not is_rebuilt:  # the cache is damaged, or was just pruned
                self._loaded = {table: self._shelf.database(table, anew=True) for table in self._loaded}
                is_rebuilt = True
            else:
                raise self._error(result["failure"], result.get("message", ""))
        return result

    def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        tables = [
            (
                f"{Path(source).as_uri()}?mode=ro&immutable=1" if isinstance(source, str) else source,
                {name: self._view(name, facts) for name in self._names(table)},
            )
            for table, (facts, source) in self._loaded.items()
        ]
        places = [column.decimals for facts, _ in self._loaded.values() for column in facts.columns]
        try:
            done = subprocess.run(
                [sys.executable, "-I", "-S", engine.__file__],
                input=marshal.dumps(request | {"tables": tables, "decimals": max([_CENTS, *places])}),
                capture_output=True,
                timeout=request["seconds"] + _STARTING,
            )
        except subprocess.TimeoutExpired:
            return {"failure": "time"}
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return {"failure": "crash", "message": cause or f"its process ended with code {done.returncode}"}
        result: dict[str, Any] = marshal.loads(done.stdout)
        return result

    def _view(self, name: str, facts: Facts) -> str:
        """`SELECT *` gives the document's own columns, unless the query names others."""
        extras = [extra for extra in facts.extras if extra.lower() in self._tokens]
        columns = ", ".join(map(quoted, [*(column.name for column in facts.columns), *extras]))
        is_whole = parse(name)[2] or not facts.left_out
        return f"SELECT {columns} FROM {{}}" + " WHERE NOT _left_out" * (not is_whole)

    def _load(self, name: str, table: Table) -> None:
        self._named[name] = table
        if table not in self._loaded:
            self._loaded[table] = self._shelf.database(table)

    def _names(self, table: Table) -> list[str]:
        return [name for name, each in self._named.items() if each == table]

    def _meant(self, name: str) -> list[Table]:
        number = parse(name)[1]
        tables = (
            table for document in self._shelf.names.find(name) for table in self._shelf.tables_of(document)
        )
        return [table for table in tables if number in (None, table.number)]

    def _table(self, name: str) -> Table:
        shelf, meant = self._shelf, self._meant(name)
        if len(meant) == 1:
            return meant[0]
        documents = shelf.names.find(name) or shelf.names.near(name, _OFFERED)
        offers = ", ".join(filter(None, map(self._offer, documents[:_OFFERED])))
        offers += f" and those of {len(documents) - _OFFERED:,} more documents" * (len(documents) > _OFFERED)
        problem = f"{name!r} fits {len(meant):,} tables" if meant else f"There is no table {name!r}"
        advice = f" Choose from: {offers}." * bool(offers)
        raise MemoriseError(f"{problem}.{advice} `memorise tables WORD` searches them all.")

    def _offer(self, document: int) -> str:
        tables = self._shelf.tables_of(document)
        ends = dict.fromkeys(map(self._shelf.name, tables[:1] + tables[-1:]))
        return f"{' to '.join(ends)} ({self._shelf.memory.docs[document]})" if tables else ""

    def _error(self, failure: str, message: str) -> MemoriseError:
        if failure == "refused" or "one statement at a time" in message or "cannot modify" in message:
            return UsageError(_ONLY_SELECT)
        if failure in ("time", "memory"):
            key, unit = ("seconds", "seconds") if failure == "time" else ("megabytes", "MB of memory")
            return MemoriseError(
                f"The query passed its limit of {self._limits[key]} {unit}. "
                f"Narrow it, or raise tables.query.{key} in the rules."
            )
        if message.startswith("no such column"):
            offers = [self._columns(table, message.partition(": ")[2]) for table in self._loaded]
            return MemoriseError(
                " ".join(
                    [f"There is {message}.", *offers, "Names go in double quotes, and text in single ones."]
                )
            )
        return MemoriseError(f"SQLite cannot run the query: {message.rstrip('.')}.")

    def _columns(self, table: Table, typed: str) -> str:
        from rapidfuzz import fuzz

        names = [column.name for column in self._loaded[table][0].columns]
        names.sort(key=lambda name: -fuzz.ratio(name.lower(), typed.lower(), score_cutoff=60))
        listed = ", ".join('"' + name.replace('"', '""') + '"' for name in names[:_COLUMNS_OFFERED])
        return f"{self._shelf.name(table)} has {listed}{' and more' * (len(names) > _COLUMNS_OFFERED)}."


def _in_backticks(token: str) -> str:
    return quoted(token[1:-1].replace('""', '"')) if token[0] == '"' and len(token) > 1 else token


def _name(token: str) -> str:
    """In lower case, and without the quotes of a name."""
    if len(token) > 1 and token[0] in '"`[':
        token = token[1:-1].replace(token[0] * 2, token[0])
    return token.lower()
