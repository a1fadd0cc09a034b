"""The commands overview, entity and path."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import memorise
from memorise.cli.command import DONE, Arguments, Commands, add_command, show
from stages.common.text.plurals import count

if TYPE_CHECKING:
    from memorise.browse.entities import EntityReport
    from memorise.browse.graph_view import Citation, EntityName
    from memorise.browse.paths import PathReport

_STEP_WORDS = {
    "same_sentence": "is named with",
    "about": "is the subject of a document that names",
    "same_document": "merely shares a document with",
}


def register(commands: Commands) -> None:
    add_command(commands, "overview", _overview, "Say what the memory is about.", "memorise overview")

    parser = add_command(
        commands, "entity", _entity, "Show what is known about one thing.", 'memorise entity "Harbour Board"'
    )
    parser.add_argument("name", nargs="+", metavar="NAME", help="a name, an alias or an id")
    parser.add_argument(
        "--limit", type=int, default=5, metavar="N", help="facts to show (default: %(default)s)"
    )

    parser = add_command(
        commands,
        "path",
        _path,
        "Show how two things are connected, with the evidence.",
        'memorise path "Amara Okafor" "Harbour Board"',
    )
    parser.add_argument("start", metavar="A", help="a name, an alias or an id")
    parser.add_argument("end", metavar="B", help="another")
    parser.add_argument("--steps", type=int, default=6, metavar="N", help="at most (default: %(default)s)")


def _overview(arguments: Arguments) -> int:
    from memorise.browse.overview import overview_text
    from memorise.store.memory import read_memory

    project = arguments.project
    result = (
        memorise.overview(project=project)
        if arguments.json
        else read_memory(project, overview_text, finished=True)
    )
    show(arguments, result, str)
    return DONE


def _entity(arguments: Arguments) -> int:
    report = memorise.entity(" ".join(arguments.name), project=arguments.project, limit=arguments.limit)
    show(arguments, report, lambda report: "\n".join(_entity_lines(report)))
    return DONE


def _path(arguments: Arguments) -> int:
    report = memorise.path(arguments.start, arguments.end, project=arguments.project, steps=arguments.steps)
    show(arguments, report, lambda report: "\n".join(_path_lines(report, arguments.steps)))
    return DONE


def _entity_lines(report: "EntityReport") -> Iterator[str]:
    extent = f"{count(report['mentions'], 'sentence')} in {count(report['documents'], 'document')}"
    yield f"{_typed(report)}: {extent}"
    if report["aliases"]:
        yield f"Also written: {'; '.join(report['aliases'])}"
    if report["theme"]:
        yield f"Theme: {report['theme']}"
    if report["relations"]:
        yield "\nRelations:"
    for relation in report["relations"]:
        words = relation["type"].replace("_", " ")
        yield f"- {relation['subject']} {words} {relation['object']} ({_where(relation['evidence'])})"
    if report["more_relations"]:
        yield f"  and {report['more_relations']} more; raise --limit to see them"
    yield "\nFacts:"
    yield from (f"- {_quoted(fact)}" for fact in report["facts"])
    yield ""
    if report["related"]:
        yield "Named with: " + ", ".join(f"{each['name']} ({each['weight']})" for each in report["related"])
    more = report["documents"] - len(report["docs"])
    yield f"In: {', '.join(report['docs'])}" + (f" and {more:,} more" if more else "")
    yield from _others(report["others"])
    if "caveat" in report:
        yield report["caveat"]


def _path_lines(report: "PathReport", steps: int) -> Iterator[str]:
    start, end = _typed(report["start"]), _typed(report["end"])
    if not report["connected"]:
        yield f"Nothing connects {start} and {end} within {count(steps, 'step')}."
    elif not report["steps"]:
        yield f"Both names mean {start}."
    else:
        yield f"From {start} to {end} in {count(len(report['steps']), 'step')}:"
    for number, step in enumerate(report["steps"], 1):
        words = _STEP_WORDS.get(step["type"], step["type"].replace("_", " "))
        yield f"{number}. {step['subject']['name']} {words} {step['object']['name']}"
        yield from (f"   {_quoted(citation)}" for citation in step["evidence"])
    yield from _others(report["others"])


def _others(others: "list[EntityName]") -> Iterator[str]:
    if others:
        yield "Similar names: " + ", ".join(map(_typed, others))


def _typed(entity: "EntityName") -> str:
    return f"{entity['name']} ({'name' if entity['type'] == 'other' else entity['type']})"


def _quoted(citation: "Citation") -> str:
    return f"“{citation['text']}” ({_where(citation)})"


def _where(citation: "Citation") -> str:
    page = citation["page"] and f"page {citation['page']}"
    return ", ".join(part for part in (citation["doc"], page, citation["locator"]) if part)
