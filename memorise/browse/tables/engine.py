"""Runs one query, as a process of its own: a request on stdin, and the answer on stdout.

SQLite's limit on memory holds for a whole process and can never be raised again, and a single slow
function call cannot be interrupted. A process can be limited and killed without harm to a server.
It starts quickly because it imports only SQLite.
"""

import marshal
import sys
import time
from contextlib import suppress

TYPE_CHECKING = False  # importing typing would be a third of the start
if TYPE_CHECKING:
    import sqlite3
    from typing import Any

_ATTACHED = 8  # SQLite attaches ten databases at most; further tables are copied
_STEPS = 100_000  # of SQLite's, between looks at the clock
_LONGEST_VALUE = 16 << 20  # bytes
_NOISE = 1e-10  # of a sum's size: the most that a million additions get wrong
_FORBIDDEN = ("load_extension", "fts3_tokenizer")


def quoted(name: str) -> str:
    """Unlike double quotes, backticks never fall back to meaning a string."""
    return "`" + name.replace("`", "``") + "`"


def answer(request: "dict[str, Any]") -> "dict[str, Any]":
    import sqlite3

    database = sqlite3.connect(":memory:", uri=True, isolation_level=None)
    database.execute("PRAGMA temp_store = MEMORY")
    try:
        for number, (source, views) in enumerate(request["tables"]):
            _add_table(database, number, source, views)
    except sqlite3.Error as error:
        return {"failure": "source", "message": str(error)}
    loaded = sum(len(source) for source, _ in request["tables"])
    database.execute(f"PRAGMA hard_heap_limit = {request['bytes'] + loaded}")
    with suppress(sqlite3.OperationalError):  # an old SQLite may lack JSON
        # Their first use declares them, which the authorizer would take for writing.
        database.execute("SELECT 1 FROM json_each('[]'), json_tree('[]')")
    database.execute("PRAGMA query_only = ON")
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    read: set[tuple[str, str]] = set()
    refused = []

    def authorize(action: int, first: str | None, second: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_READ:
            read.add((first or "", second or ""))
        elif action not in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE, sqlite3.SQLITE_FUNCTION) or (
            second in _FORBIDDEN
        ):
            refused.append(action)
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    database.set_authorizer(authorize)
    deadline = time.monotonic() + request["seconds"]  # the caller kills it too, unless that has died
    database.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS)
    try:
        return _page(database.execute(request["query"]), request) | {"read": read}
    except MemoryError:
        return {"failure": "memory"}
    except sqlite3.Error as error:
        kinds = {"SQLITE_INTERRUPT": "time", "SQLITE_TOOBIG": "memory", "SQLITE_CORRUPT": "source"}
        kind = "refused" if refused else kinds.get(getattr(error, "sqlite_errorname", ""), "query")
        return {"failure": kind, "message": str(error)}


def _add_table(
    database: "sqlite3.Connection", number: int, source: str | bytes, views: dict[str, str]
) -> None:
    """`source` is a database's URI or its bytes. In each view, the last `{}` stands for its table."""
    schema = f"source_{number}"
    database.execute(f"ATTACH ? AS {schema}", [source if isinstance(source, str) else ":memory:"])
    if isinstance(source, bytes):
        database.deserialize(source, name=schema)
    table = f"{schema}.cells"
    database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall()
    if number >= _ATTACHED:
        database.execute(f"CREATE TABLE main._{schema} AS SELECT * FROM {table}")
        database.execute(f"DETACH {schema}")
        table = f"main._{schema}"
    for name, select in views.items():
        database.execute(f"CREATE TEMP VIEW {quoted(name)} AS {table.join(select.rsplit('{}', 1))}")


def _page(cursor: "sqlite3.Cursor", request: "dict[str, Any]") -> "dict[str, Any]":
    """The rows that are asked for, as far as they fit, and how many there are in all."""
    rows: list[list[object]] = []
    total, room, cut, longest = 0, request["room"], 0, request["cell"]
    for total, row in enumerate(cursor, 1):
        if total > request["offset"] and len(rows) < request["limit"] and room > 0:
            values = [_plain(value, request["decimals"]) for value in row]
            for at, value in enumerate(values):
                if isinstance(value, str) and len(value) > longest:
                    values[at], cut = value[:longest] + "…", cut + 1
            rows.append(values)
            room -= len(str(values))
    return {
        "columns": [column[0] for column in cursor.description or ()],
        "rows": rows,
        "total": total,
        "cut": cut,
    }


def _plain(value: object, decimals: int) -> object:
    """As JSON can hold it, and without the noise of adding binary fractions of so many decimals."""
    if isinstance(value, bytes):
        return value.hex()
    if not isinstance(value, float):
        return value
    if abs(value) == float("inf"):
        return str(value)
    if not value.is_integer():
        rounded = round(value, decimals)
        is_noise = abs(value - rounded) < _NOISE * max(abs(value), 0.01)
        value = rounded if is_noise else float(f"{value:.15g}")
    return int(value) if value.is_integer() and abs(value) <= 2**53 else value


if __name__ == "__main__":
    sys.stdout.buffer.write(marshal.dumps(answer(marshal.loads(sys.stdin.buffer.read()))))
