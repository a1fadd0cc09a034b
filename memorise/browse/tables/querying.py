"""One read-only SQL query over the tables that it names."""

import marshal
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NotRequired

from memorise.browse.tables import engine
from memorise.browse.tables.engine import quoted
from memorise.browse.tables.names import EVERY_ROW, parse
from memorise.browse.tables.shelf import Origin, Shelf, Table
from memorise.browse.tables.typed import Facts, counted
from memorise.query.paging import Paged, paged
from stages.common.errors import MemoriseError, UsageError

_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|[\w\x80-\U0010ffff]+|\S""",
    re.DOTALL,
)
_OFFERED = 8  # names of tables
_COLUMNS_OFFERED = 40
_STARTING = 5  # seconds that the engine may take beyond the query's own
_ONLY_SELECT = "Only one SELECT can be run: a query cannot write, attach a file or load an extension."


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
        warnings = [warning for table in self._loaded for warning in self._warnings(table, result["read"])]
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

    def _result(self, request: dict[str, Any]) -> dict[str, Any]:
        """The names after FROM and JOIN are loaded at once. SQLite itself asks for any others."""
        tokens = self._tokens
        defined = {name for name, after in pairwise(tokens) if after in ("as", "(")}
        for before, name in pairwise(tokens):
            if before in ("from", "join") and name not in defined and len(found := self._meant(name)) == 1:
                self._load(name, found[0])
        is_rebuilt = False
        while "failure" in (result := self._ask(request)):
            missing = result.get("message", "").partition("no such table: ")[2].lower()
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
        try:
            done = subprocess.run(
                [sys.executable, "-I", "-S", engine.__file__],
                input=marshal.dumps(request | {"tables": tables}),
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
        near = meant or [table for document in documents for table in shelf.tables_of(document)]
        offers = ", ".join(
            f"{shelf.name(each)} ({shelf.memory.docs[each.document]})" for each in near[:_OFFERED]
        )
        offers += f" and {len(near) - _OFFERED:,} more" * (len(near) > _OFFERED)
        problem = f"{name!r} fits {len(meant):,} tables" if meant else f"There is no table {name!r}"
        advice = f" Choose from: {offers}." * bool(near)
        raise MemoriseError(f"{problem}.{advice} `memorise tables WORD` searches them all.")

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
        return MemoriseError(f"SQLite cannot run the query: {message}.")

    def _columns(self, table: Table, typed: str) -> str:
        from rapidfuzz import fuzz

        names = [column.name for column in self._loaded[table][0].columns]
        names.sort(key=lambda name: -fuzz.ratio(name.lower(), typed.lower(), score_cutoff=60))
        listed = ", ".join('"' + name.replace('"', '""') + '"' for name in names[:_COLUMNS_OFFERED])
        return f"{self._shelf.name(table)} has {listed}{' and more' * (len(names) > _COLUMNS_OFFERED)}."

    def _warnings(self, table: Table, read: set[tuple[str, str]]) -> Iterator[str]:
        facts, name, views = self._loaded[table][0], self._shelf.name(table), self._names(table)
        origin = self._shelf.origin(table, facts)
        if "partly_read" in origin:
            yield f"{name}: rows may be missing, as its document was partly read. {origin['partly_read']}"
        if facts.left_out:
            totals = f"{counted(facts.left_out, 'row')} of totals"
            if not all(parse(view)[2] for view in views):
                yield f"{name}: {totals} left out: {facts.left_out_examples}. {name}{EVERY_ROW} has all rows."
            elif "_total" not in self._tokens:
                yield f"{name}{EVERY_ROW}: {totals} included, which a sum counts again. _total is 1 in those."
        yield from (f"{name}: {warning}" for warning in facts.warnings)
        for column in facts.columns:
            if any((view, column.name) in read for view in views):
                yield from (f'{name}."{column.name}": {warning}' for warning in column.warnings)
                if column.type == "text" and self._is_added_up(column.name):
                    yield (
                        f'{name}."{column.name}": it is text, so its sum or mean is not to be trusted: '
                        "SQLite counts '1,200' as 1, and words as 0."
                    )

    def _is_added_up(self, column: str) -> bool:
        """Whether the column is an operand in a sum or mean, rather than something compared there."""
        tokens = self._tokens
        return any(
            token == column.lower()
            and tokens[at + 1 : at + 2] in ([")"], ["*"], ["/"], ["+"], ["-"], ["as"])
            and not {"sum", "avg", "total"}.isdisjoint(tokens[max(at - 4, 0) : at - 1])
            and tokens[at - 1] not in ("by", ",")
            for at, token in enumerate(tokens)
        )


def _in_backticks(token: str) -> str:
    return quoted(token[1:-1].replace('""', '"')) if token[0] == '"' and len(token) > 1 else token


def _name(token: str) -> str:
    """In lower case, and without the quotes of a name."""
    if len(token) > 1 and token[0] in '"`[':
        token = token[1:-1].replace(token[0] * 2, token[0])
    return token.lower()
