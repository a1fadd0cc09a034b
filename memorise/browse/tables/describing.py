"""Tables and answers, as text for a person."""

from collections.abc import Sequence

from memorise.browse.tables.listing import Listed, Tables
from memorise.browse.tables.querying import Answer
from memorise.browse.tables.shelf import Origin
from memorise.browse.tables.typed import counted
from memorise.query.gaps import describe_gaps
from memorise.query.paging import describe_paging
from memorise.store.freshness import describe_freshness


def describe_tables(reply: Tables) -> str:
    lines = [line for table in reply["tables"] for line in (_origin(table), f"  {_columns(table)}")]
    return "\n".join([*lines, describe_paging(reply, len(reply["tables"]), "table"), *describe_gaps(reply)])


def describe_answer(reply: Answer) -> str:
    rows: list[Sequence[object]] = [reply["columns"], *reply["rows"]]
    lines = [
        " | ".join("NULL" if value is None else " ".join(str(value).split()) for value in row) for row in rows
    ]
    lines += ["", describe_paging(reply, len(reply["rows"]), "row")]
    lines += [f"From {_origin(table)}" for table in reply["tables"]]
    lines += [f"Warning: {warning}" for warning in reply["warnings"]]
    if "pending" in reply:
        lines += describe_gaps({"pending": reply["pending"]})
    return "\n".join(lines)


def _origin(table: Origin) -> str:
    page = f"page {table['page']}" if table["page"] else None
    place = ", ".join(filter(None, [table["doc"], page, table["locator"]]))
    size = counted(table["rows"], "row") + (
        f" and {table['totals']:,} of totals" if "totals" in table else ""
    )
    facts = [
        size,
        table.get("unit"),
        "partly read" if "partly_read" in table else None,
        describe_freshness(table),
    ]
    caption = f": {table['caption']}" if table["caption"] else ""
    return f"{table['name']} ({place}; {'; '.join(filter(None, facts))}){caption}"


def _columns(table: Listed) -> str:
    return ", ".join(
        f'"{column["name"]}" {column["type"]} {column.get("unit", "")}'.rstrip()
        for column in table["columns"]
    )
