"""The commands on tables."""

import memorise
from memorise.cli.command import DONE, Arguments, Commands, add_command, show
from memorise.cli.options import FILTERS, PAGING, add_filters, add_paging, given


def register(commands: Commands) -> None:
    summary = "List the tables in the documents, with their names and columns for sql."
    parser = add_command(commands, "tables", _tables, summary, "memorise tables profit --type xlsx")
    parser.add_argument(
        "search", nargs="*", metavar="WORD", help="in the file's name, the caption or the cells"
    )
    add_paging(parser)
    add_filters(parser)

    example = """memorise sql 'SELECT Boat, "Net profit", _place FROM sales ORDER BY 2 DESC LIMIT 1'"""
    parser = add_command(commands, "sql", _sql, "Run one read-only SQL query over tables.", example)
    parser.add_argument("query", metavar="QUERY", help="a SELECT, in SQLite's dialect")
    add_paging(parser)


def _tables(arguments: Arguments) -> int:
    from memorise.browse.tables.describing import describe_tables

    options = given(arguments, "project", *FILTERS, *PAGING)
    show(arguments, memorise.tables(" ".join(arguments.search), **options), describe_tables)
    return DONE


def _sql(arguments: Arguments) -> int:
    from memorise.browse.tables.describing import describe_answer

    show(arguments, memorise.sql(**given(arguments, "query", "project", *PAGING)), describe_answer)
    return DONE
