"""The commands that question a memory."""

import argparse
import sys
from functools import partial
from typing import TYPE_CHECKING

import memorise
from memorise.cli.command import DONE, INCOMPLETE, Arguments, Commands, add_command, show, warn
from memorise.cli.options import FILTERS, PAGING, add_filters, add_paging, add_projects, given, projects
from stages.common.errors import UsageError

if TYPE_CHECKING:
    from memorise.operations.asking import Location
    from memorise.operations.evaluating import Evaluation

_MISSES_SHOWN = 20


def register(commands: Commands) -> None:
    add = partial(add_command, commands, project=False)  # these take --project more than once
    parser = add(
        "recall",
        _recall,
        "Answer a question with a few cited quotations.",
        'memorise recall "When does the lease end?"\nmemorise recall "late fees" --type pdf --since 2023',
    )
    parser.add_argument(
        "query", nargs="*", metavar="QUERY", help="any text; put -- first if it starts with a dash"
    )
    parser.add_argument("--stdin", action="store_true", help="read a question a line, and reply to each")
    parser.add_argument(
        "--also",
        action="extend",
        nargs="+",
        default=[],
        metavar="TEXT",
        help="the words that the document probably uses, or a translation; on --stdin, put them after tabs",
    )
    parser.add_argument(
        "--each", action="store_true", help="the best passage of each document (500 characters, or --budget)"
    )
    parser.add_argument(
        "--notes",
        nargs="?",
        const=True,
        default=False,
        metavar="DIR",
        help="ask an agent's notes and AGENTS.md too",
    )
    add_projects(parser)
    _add_size(parser)
    add_paging(parser)
    add_filters(parser)

    parser = add("expand", _expand, "Show the text around a hit.", "memorise expand 3fa2b91c:12")
    parser.add_argument("hit", metavar="HIT", help="its id, from recall")
    parser.add_argument("--budget", type=int, metavar="N", help="characters at most (default: 2000)")
    add_projects(parser)

    parser = add("locate", _locate, "Print the real path of a hit's file.", "memorise locate 3fa2b91c:12")
    parser.add_argument("hit", metavar="HIT", help="its id, from recall")
    add_projects(parser)

    parser = add(
        "eval",
        _evaluate,
        "Score recall on your own questions.",
        "memorise eval questions.jsonl --min-score 90",
    )
    parser.add_argument(
        "questions", metavar="QUESTIONS.jsonl", help='lines like {"question": "…", "answers": ["…"]}'
    )
    parser.add_argument(
        "--min-score", type=float, default=0, metavar="N", help="exit with 3 under this score, of 100"
    )
    add_projects(parser)
    _add_size(parser)


def _add_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-k", type=int, metavar="N", help="hits at most")
    parser.add_argument(
        "--budget", type=int, metavar="N", help="characters at most, in all the hits (default: 2000)"
    )


def _recall(arguments: Arguments) -> int:
    if bool(arguments.query) == arguments.stdin:
        raise UsageError(
            'Give either a question or --stdin, as in: memorise recall "When does the lease end?"'
        )
    if arguments.each and arguments.k is not None:
        raise UsageError("--each gives one hit for each document. Use --limit in place of -k.")
    if arguments.each and arguments.notes:
        raise UsageError("--each goes through documents only. Leave out --each or --notes.")
    if not arguments.each and (arguments.offset or arguments.limit is not None):
        raise UsageError("--offset and --limit go with --each. For more hits, raise -k and --budget.")
    lines = (line.split("\t") for line in sys.stdin) if arguments.stdin else [[" ".join(arguments.query)]]
    for query, *also in lines:
        options = given(arguments, "budget", *FILTERS)
        options |= {"also": also + arguments.also, "project": projects(arguments)}
        if arguments.each:
            from memorise.query.ranking.each import describe_each

            show(
                arguments, memorise.recall_each(query, **options, **given(arguments, *PAGING)), describe_each
            )
        else:
            from memorise.query.reply import describe

            show(arguments, memorise.recall(query, k=arguments.k, notes=arguments.notes, **options), describe)
        if arguments.stdin and not arguments.json:
            print("---", flush=True)
    return DONE


def _expand(arguments: Arguments) -> int:
    from memorise.query.reply import describe_hit

    show(
        arguments,
        memorise.expand(arguments.hit, project=projects(arguments), budget=arguments.budget),
        describe_hit,
    )
    return DONE


def _locate(arguments: Arguments) -> int:
    location = memorise.locate(arguments.hit, project=projects(arguments))
    show(arguments, location, _describe_location)
    if location["path"] and not location["exists"]:
        warn("That file is not there now. The memory keeps its text until the next digest finds it gone.")
    return DONE


def _describe_location(location: "Location") -> str:
    path = location["path"] or f"{location['doc']} was imported, and has no file here."
    return "\n".join([path, *location.get("copies", ())])


def _evaluate(arguments: Arguments) -> int:
    options = given(arguments, "k", "budget", "min_score")
    evaluation = memorise.evaluate(arguments.questions, project=projects(arguments), **options)
    show(arguments, evaluation, _describe_evaluation)
    return DONE if evaluation["passed"] else INCOMPLETE


def _describe_evaluation(evaluation: "Evaluation") -> str:
    misses = evaluation["misses"]
    lines = [f"line {miss['line']}: {miss['question']} ({miss['reason']})" for miss in misses[:_MISSES_SHOWN]]
    if len(misses) > _MISSES_SHOWN:
        lines.append(f"…and {len(misses) - _MISSES_SHOWN} more; --json lists them all.")
    verdict = "." if evaluation["passed"] else ", which is under --min-score."
    score = f"Score {evaluation['score']:g} of 100 on {evaluation['questions']} questions{verdict}"
    return "\n".join([*lines, score])
