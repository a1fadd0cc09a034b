"""`export`, `import`, `diff` and `view`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import memorise
from memorise.cli.command import DONE, INCOMPLETE, Arguments, Commands, add_command, show, warn
from memorise.cli.progress import progress_bar
from memorise.cli.reports import describe_digest
from stages.common.text.plurals import count

if TYPE_CHECKING:
    from memorise.operations.portable import Export, View
    from memorise.portable.difference import Changed, Difference

_SHOWN = 10  # lines of each kind in a difference; --json has them all


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "export",
        _export,
        "Write the memory as Markdown notes, graph files and a file to import.",
        "memorise export ~/vault/leases\nmemorise export out --only graphml,csv",
    )
    parser.add_argument("dest", metavar="DEST", help="a folder; an earlier export in it is replaced")
    parser.add_argument(
        "--only",
        metavar="PARTS",
        help="some of markdown, json, graphml, csv and text (the documents' whole text, for import)",
    )

    parser = add_command(
        commands,
        "import",
        _import,
        "Add an export's documents to a project, without their originals.",
        "memorise import ~/Downloads/leases --project leases",
    )
    parser.add_argument("export", metavar="EXPORT", help="an export's folder, or its memory.jsonl")

    parser = add_command(
        commands,
        "diff",
        _diff,
        "Say how two memories differ; exits with 3 if they do.",
        "memorise diff last-month/ --project leases\nmemorise diff draft final",
    )
    parser.add_argument("old", metavar="OLD", help="an export's folder, or else a project's name")
    parser.add_argument("new", metavar="NEW", nargs="?", help="the same; default: the project")

    parser = add_command(
        commands,
        "view",
        _view,
        "Write the memory as a map, in one offline HTML file.",
        "memorise view --open",
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="memorise-map.html", help="default: %(default)s"
    )
    parser.add_argument("--open", action="store_true", help="show it in the browser")
    parser.add_argument(
        "--whole-text", action="store_true", help="hold and search all the text, not only quotations"
    )


def _export(arguments: Arguments) -> int:
    from memorise.operations.portable import PARTS, export

    only = PARTS if arguments.only is None else arguments.only.replace(",", " ").split()
    with progress_bar() as progress:
        result = export(arguments.dest, project=arguments.project, only=only, progress=progress)
    show(arguments, result, _describe_export)
    return INCOMPLETE if result["problems"] else DONE


def _describe_export(result: "Export") -> str:
    problems = [f"Not written: {each['doc']}: {each['reason']}" for each in result["problems"]]
    done = f"Exported {_sizes(result)} to {result['dest']} ({count(result['files'], 'file')})."
    return "\n".join([done, *_first(problems)])


def _import(arguments: Arguments) -> int:
    with progress_bar() as progress:
        report = memorise.import_memory(arguments.export, project=arguments.project, progress=progress)
    show(arguments, report, describe_digest)
    return DONE if report["complete"] else INCOMPLETE


def _diff(arguments: Arguments) -> int:
    result = memorise.diff(arguments.old, arguments.new, project=arguments.project)
    show(arguments, result, lambda difference: "\n".join(_difference_lines(difference)))
    return DONE if result["same"] else INCOMPLETE


def _difference_lines(result: "Difference") -> Iterator[str]:
    documents = result["documents"]
    if result["same"]:
        yield f"No difference in {count(documents['unchanged'], 'document')}."
        return
    kinds = {
        "added": [f"  + {name}" for name in documents["added"]],
        "removed": [f"  - {name}" for name in documents["removed"]],
        "renamed": [f"  > {each['old']} is now {each['new']}" for each in documents["renamed"]],
        "changed": [_describe_change(each) for each in documents["changed"]],
    }
    counts = [f"{len(lines):,} {kind}" for kind, lines in kinds.items() if lines]
    yield f"Documents: {', '.join([*counts, format(documents['unchanged'], ',') + ' unchanged'])}"
    for lines in kinds.values():
        yield from _first(lines)
    for title, changes in (
        ("Entities", result["entities"]),
        ("Relations", result["relations"]),
        ("Themes", result["themes"]),
    ):
        if changes is None:
            yield f"{title}: not compared, as an export has no graph.json"
        elif changes["added"] or changes["removed"]:
            yield f"{title}: {len(changes['added']):,} added, {len(changes['removed']):,} removed"
            yield from _first([f"  + {each}" for each in changes["added"]])
            yield from _first([f"  - {each}" for each in changes["removed"]])


def _describe_change(change: "Changed") -> str:
    added, removed = change["passages_added"], change["passages_removed"]
    what = f"{count(added, 'passage')} added, {removed:,} removed" if added or removed else "reordered"
    old = [f"      - {text}" for text in change["samples"]["removed"]]
    new = [f"      + {text}" for text in change["samples"]["added"]]
    return "\n".join([f"  ~ {change['doc']}: {what}", *old, *new])


def _view(arguments: Arguments) -> int:
    result = memorise.view(arguments.file, project=arguments.project, whole_text=arguments.whole_text)
    show(arguments, result, lambda _: f"Wrote a map of {_sizes(result)} to {result['file']}.")
    if arguments.open:
        import pathlib
        import webbrowser

        if not webbrowser.open(pathlib.Path(result["file"]).as_uri()):
            warn("No browser was found. Open the file by hand.")
    return DONE


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _SHOWN
    return [*lines[:_SHOWN], f"    and {more:,} more; --json lists them"] if more > 0 else list(lines)


def _sizes(result: "Export | View") -> str:
    documents, themes = count(result["documents"], "document"), count(result["themes"], "theme")
    return f"{documents}, {themes} and {count(result['entities'], 'entity')}"
