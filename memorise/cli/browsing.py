"""The commands on whole documents."""

import memorise
from memorise.cli.command import DONE, Arguments, Commands, add_command, show
from memorise.cli.options import FILTERS, PAGING, add_filters, add_paging, add_projects, given, projects

_DOC = "a document's name, or a part of it"


def register(commands: Commands) -> None:
    example = "memorise documents --sort date --type pdf\nmemorise documents --attachments"
    parser = add_command(commands, "documents", _documents, "List the documents.", example, project=False)
    parser.add_argument(
        "--sort", choices=("name", "date"), default="name", help="by date, the latest is first"
    )
    parser.add_argument("--attachments", action="store_true", help="only mails that have attachments")
    for add in (add_projects, add_paging, add_filters):
        add(parser)

    summary = "List every document in which one passage holds all the words."
    example = """memorise find '"force majeure"' --also '"act of God"'"""
    parser = add_command(commands, "find", _find, summary, example, project=False)
    parser.add_argument("query", nargs="+", metavar="QUERY", help='"quoted words" must stand in a row')
    parser.add_argument("--also", action="extend", nargs="+", metavar="TEXT", help="other wordings")
    for add in (add_projects, add_paging, add_filters):
        add(parser)

    parser = add_command(
        commands, "outline", _outline, "List a document's sections.", "memorise outline lease"
    )
    parser.add_argument("doc", metavar="DOC", help=f"{_DOC}; or the id of a section to open")
    parser.add_argument("--depth", type=int, metavar="N", help="levels to open (default: as many as fit)")
    add_paging(parser)

    example = "memorise read report.pdf --page 36\nmemorise read 3fa2b91c:c12-40"
    parser = add_command(commands, "read", _read, "Read a page, a slide or a section.", example)
    parser.add_argument("target", metavar="DOC|ID", help=f"{_DOC}; or the id of a section, a hit or the rest")
    parser.add_argument("--page", type=int, metavar="N", help="this page or slide, counted from 1")

    example = "memorise compare lease-2024.docx lease-2025.pdf"
    parser = add_command(commands, "compare", _compare, "Show what changed between two documents.", example)
    parser.add_argument("old", metavar="OLD", help=_DOC)
    parser.add_argument("new", metavar="NEW", help=_DOC)
    add_paging(parser)


def _documents(arguments: Arguments) -> int:
    from memorise.browse.describing import describe_documents

    options = given(arguments, "sort", "attachments", *FILTERS, *PAGING)
    show(arguments, memorise.documents(project=projects(arguments), **options), describe_documents)
    return DONE


def _find(arguments: Arguments) -> int:
    from memorise.browse.describing import describe_findings

    options = given(arguments, "also", *FILTERS, *PAGING)
    found = memorise.find(" ".join(arguments.query), project=projects(arguments), **options)
    show(arguments, found, describe_findings)
    return DONE


def _outline(arguments: Arguments) -> int:
    from memorise.browse.describing import describe_outline

    show(
        arguments, memorise.outline(**given(arguments, "doc", "project", "depth", *PAGING)), describe_outline
    )
    return DONE


def _read(arguments: Arguments) -> int:
    from memorise.browse.describing import describe_reading

    show(arguments, memorise.read(**given(arguments, "target", "page", "project")), describe_reading)
    return DONE


def _compare(arguments: Arguments) -> int:
    from memorise.browse.describing import describe_comparison

    show(
        arguments, memorise.compare(**given(arguments, "old", "new", "project", *PAGING)), describe_comparison
    )
    return DONE
