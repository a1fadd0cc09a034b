"""What an answer says of a table that its query read."""

from collections.abc import Iterator

from memorise.browse.tables.names import EVERY_ROW, parse
from memorise.browse.tables.shelf import Origin
from memorise.browse.tables.typed import SPELLINGS, Facts, counted

_ADDING = (["sum", "("], ["avg", "("], ["total", "("])


def warnings_of(
    origin: Origin, facts: Facts, views: list[str], read: set[str], tokens: list[str]
) -> Iterator[str]:
    """`views` are the query's names for the table, `read` the columns that it read, `tokens` its words."""
    name = origin["name"]
    if "partly_read" in origin:
        yield f"{name}: rows may be missing, as its document was partly read. {origin['partly_read']}"
    if facts.left_out:
        totals = f"{counted(facts.left_out, 'row')} of totals"
        if not all(parse(view)[2] for view in views):
            yield f"{name}: {totals} left out: {facts.left_out_examples}. {name}{EVERY_ROW} has all rows."
        elif "_total" not in tokens:
            yield f"{name}{EVERY_ROW}: {totals} included, which a sum counts again. _total is 1 in those."
    yield from (f"{name}: {warning}" for warning in facts.warnings)
    columns = [column for column in facts.columns if column.name in read]
    for column in columns:
        yield from (f'{name}."{column.name}": {warning}' for warning in column.warnings)
        if column.type != "number" and _is_added_up(column.name.lower(), tokens):
            yield (
                f'{name}."{column.name}": it is not a column of numbers, so its sum or mean is not to be '
                "trusted. SQLite counts '1,200' as 1, and words as 0."
            )
    for kind, question in SPELLINGS.items():
        if guessed := [column for column in columns if column.guess and column.type == kind]:
            first = guessed[0]
            others = f" and {counted(len(guessed) - 1, 'other column')}" * (len(guessed) > 1)
            yield (
                f'{name}."{first.name}"{others}: the cells do not settle {question}, and {first.guess}. '
                f'"{first.name}:text" has them as written.'
            )


def _is_added_up(column: str, tokens: list[str]) -> bool:
    """Whether the column is an operand in a sum or mean, rather than something compared there."""
    return any(
        token == column
        and tokens[at + 1 : at + 2] in ([")"], ["*"], ["/"], ["+"], ["-"], ["as"])
        and tokens[at - 1] not in ("by", ",", "=")
        and any(tokens[start : start + 2] in _ADDING for start in range(max(at - 4, 0), at))
        for at, token in enumerate(tokens)
    )
