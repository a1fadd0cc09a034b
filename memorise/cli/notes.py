"""`memorise notes`: its subcommands and their options. Each calls the operation of its name."""

import argparse
import sys
from typing import Any

import memorise
from memorise.cli.command import DONE, INCOMPLETE, Arguments, Commands, add_command, show, warn

_NOT_OPTIONS = ("run", "json", "verbose", "operation")


def register(commands: Commands) -> None:
    summary = "search, tag and compact an agent's Markdown notes, and graduate their stable facts"
    parser = commands.add_parser(
        "notes",
        help=summary,
        description=summary,
        epilog='example:\n  memorise notes search --query "release date"\n  memorise notes compact --dry-run',
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    if sys.argv[1:3] != ["notes", "hook"]:  # declaring the others would take a tenth of the hook's time
        _register_upkeep(subcommands)
        _register_life_cycle(subcommands)
    summary = "Claude Code's SessionStart hook: a snapshot and a briefing. It never fails"
    _add(subcommands, "hook", summary, "< event.json", "project")


def _add(commands: Commands, name: str, summary: str, example: str, *extras: str) -> argparse.ArgumentParser:
    """A subcommand, with the options that all have and the `extras` that several share."""
    run = {"hook": _hook, "synthesize": _synthesize}.get(name, _run)
    parser = add_command(commands, name, run, summary, f"memorise notes {name} {example}", project=False)
    parser.set_defaults(operation=name)
    add = parser.add_argument
    add(
        "--dir",
        dest="folder",
        metavar="DIR",
        help="the notes; default: memory/, or Claude Code's auto-memory",
    )
    add("--verbose", "-v", action="store_true", help="show everything, and texts in full")
    add("--config", metavar="FILE", help="a memorise.yaml with `rules:`; default: .memorise.yaml in DIR")
    add("--now", metavar="TIME", help="use this ISO 8601 time instead of the clock")
    if "project" in extras:
        add("--project-root", metavar="DIR", help="default: the top of the current repository")
    if "writes" in extras:
        add("--dry-run", action="store_true", help="show what would be done, and write nothing")
    if "embeddings" in extras:
        add("--embeddings", action="store_true", help="match paraphrases too; needs memorise[embeddings]")
    return parser


def _add_ids(parser: argparse.ArgumentParser, option: str, explanation: str) -> None:
    parser.add_argument(option, action="extend", nargs="+", default=[], metavar="ID", help=explanation)


def _register_upkeep(commands: Commands) -> None:
    _add(commands, "index", "index the notes, and write .memory-index.json", "--dir memory", "writes")

    summary = "find entries in the notes, their archive and the curated files"
    example = '--query "invoice API" --top 3'
    add = _add(commands, "search", summary, example, "project", "writes", "embeddings").add_argument
    add("--query", "-q", default="", metavar="TEXT", help="a question; without one, the filters list entries")
    add("--also", action="extend", nargs="+", metavar="TEXT", help="words that the notes probably use")
    add("--since", metavar="DATE", help="only entries from 2026, 2026-03 or 2026-03-08 on")
    add("--until", metavar="DATE", help="only entries up to this date")
    add("--tag", action="append", metavar="TAG", help="only this importance, category, hand tag or #tag")
    add("--top", type=int, default=10, metavar="N", help="how many entries; default: %(default)s")

    summary = "tag entries by the rules or by hand, and write .memory-tags.json"
    add = _add(
        commands, "tag", summary, "--file 2026-03-01.md --tags billing,critical", "writes"
    ).add_argument
    add("--auto", action="store_true", help="give each entry an importance, categories and entities")
    add("--file", metavar="FILE", help="the note to tag by hand")
    add("--tags", type=lambda tags: tags.split(","), default=[], metavar="A,B", help="its tags")
    add("--line", type=int, metavar="N", help="tag only the entry on this line")
    add("--remove", action="store_true", help="take these tags away")

    summary = "list people, projects, tools and companies, and write .memory-entities.json"
    _add(commands, "entities", summary, "--verbose", "writes")

    add = _add(commands, "timeline", "list key events in order", "--days 30").add_argument
    add("--days", type=int, metavar="N", help="only from N days ago on")
    add("--all", dest="everything", action="store_true", help="every dated entry, not only key events")

    _add(commands, "health", "report sizes, gaps, duplicates and growth, with what to do", "--dir memory")

    summary = "merge what is repeated, with nothing lost, and propose looser matches"
    parser = _add(commands, "compact", summary, "--older-than 30 --dry-run", "writes", "embeddings")
    parser.add_argument(
        "--older-than", type=int, metavar="DAYS", help="leave younger notes alone; default: 14"
    )
    _add_ids(parser, "--accept", "carry out these proposals, or `all`")
    _add_ids(parser, "--reject", "never offer these proposals, or make these merges, again")

    add = _add(commands, "log", "show what was changed, and why", "--verbose").add_argument
    add("--limit", type=int, default=20, metavar="N", help="how many changes; default: %(default)s")

    add = _add(commands, "undo", "take a change back, byte for byte", "3", "writes").add_argument
    add("change", nargs="?", type=int, metavar="CHANGE", help="its number in the log; default: the latest")
    add("--force", action="store_true", help="if its lines were edited since, keep both versions")


def _register_life_cycle(commands: Commands) -> None:
    summary = "write a fact down, or correct one"
    add = _add(
        commands, "remember", summary, '"The API listens on port 8080."', "project", "writes"
    ).add_argument
    add("text", metavar="TEXT", help="the fact")
    add("--type", metavar="TYPE", help="user, feedback, project (the default) or reference")
    add("--replaces", metavar="ID", help="the fact that it supersedes, by the id that search or query gives")

    summary = "record which facts stand in the notes during a session"
    parser = _add(commands, "snapshot", summary, "--session monday", "project", "writes", "embeddings")
    parser.add_argument("--session", metavar="ID", help="default: today's date, so that a day counts once")

    _add(commands, "validate", "check the files and modules that facts name", "--project-root .", "project")

    summary = "promote stable facts to AGENTS.md and CLAUDE.md"
    parser = _add(commands, "synthesize", summary, "--auto-approve", "project", "writes", "embeddings")
    parser.add_argument(
        "--auto-approve", action="store_true", help="promote all that are ready, without asking"
    )
    _add_ids(parser, "--approve", "promote these facts, even if they are held")
    _add_ids(parser, "--reject", "leave these facts in the notes, and never offer them again")

    _add(
        commands,
        "sweep",
        "demote facts that stay stale, and reactivate others",
        "--dry-run",
        "project",
        "writes",
    )

    add = _add(commands, "query", "show the state and history of facts", "pytest", "project").add_argument
    add("text", nargs="?", default="", metavar="TEXT", help="a fact's id, or some of its words; default: all")
    add("--state", metavar="STATE", help="only those that are seen, stable, rejected, promoted or demoted")

    summary = "move long sections of MEMORY.md into topic files, and flag stale counts"
    parser = _add(commands, "tidy", summary, "--apply", "project", "writes")
    parser.add_argument("--apply", action="store_true", help="move them; without it, only show them")

    summary = "measure the thresholds of matching, and suggest better ones"
    parser = _add(commands, "calibrate", summary, "--pairs labelled.jsonl", "embeddings")
    parser.add_argument(
        "--pairs", metavar="FILE", help='JSON lines of "a", "b" and "same"; default: your decisions'
    )


def _call(arguments: Arguments, **changed: object) -> Any:
    options = {name: value for name, value in vars(arguments).items() if name not in _NOT_OPTIONS}
    return getattr(memorise, f"notes_{arguments.operation}")(**options | changed)


def _run(arguments: Arguments) -> int:
    return _report(arguments, _call(arguments))


def _report(arguments: Arguments, result: Any) -> int:
    from memorise.cli.notes_life import LifePrinter
    from memorise.cli.notes_upkeep import UpkeepPrinter

    printer = LifePrinter if hasattr(LifePrinter, arguments.operation) else UpkeepPrinter
    show(arguments, result, printer(arguments).describe)
    if not (arguments.folder or arguments.json or getattr(arguments, "pairs", None)):
        warn(f"The notes are in {result['folder']}.")
    for problem in result.get("problems", ()):
        warn(f"{problem['file']} was left out: {problem['reason']}")
    found_stale = arguments.operation == "validate" and result["stale"]
    return INCOMPLETE if result.get("problems") or found_stale else DONE


def _synthesize(arguments: Arguments) -> int:
    """Without a decision on the command line, show the candidates and ask. No lock is held meanwhile."""
    from memorise.cli.notes_printing import clipped

    result = _call(arguments)
    status = _report(arguments, result)
    ready = [candidate for candidate in result["candidates"] if candidate["status"] == "ready"]
    decided = arguments.auto_approve or arguments.approve or arguments.reject
    if decided or arguments.json or arguments.dry_run or not (ready or result["corrections"]):
        return status
    if not ready:
        agreed = _ask("Take the superseded lines out now? [y/n]") == "y"
        return _report(arguments, _call(arguments, auto_approve=True)) if agreed else status
    answer = _ask(f"Promote {len(ready)} now? [y]es, [n]o, [e]ach in turn:")
    if answer == "e":
        ready = [
            fact for fact in ready if _ask(f"{clipped(fact['text'])}\n  To {fact['target']}? [y/n]") == "y"
        ]
    if answer not in ("y", "e") or not ready:
        warn("Nothing was promoted. Scripts and agents can pass --auto-approve, or --approve ID.")
        return status
    result = _call(arguments, approve=[candidate["id"] for candidate in ready])
    promoted = [candidate for candidate in result["candidates"] if candidate["status"] == "promoted"]
    return _report(arguments, result | {"candidates": promoted})


def _ask(question: str) -> str:
    warn(question)
    return sys.stdin.readline().strip().lower()[:1]


def _hook(arguments: Arguments) -> int:
    """Whatever goes wrong, the session goes on: the cause is told on stderr, and the status is 0."""
    said: dict[str, str | None] = {"nudge": None, "briefing": None}
    try:
        from memorise.notes.hook import session_start

        event = "" if sys.stdin.isatty() else sys.stdin.read()
        said = session_start(event, arguments.folder, arguments.project_root, arguments.config, arguments.now)
    except Exception as error:
        warn(f"memorise: no snapshot was taken: {error}")
    if (text := "\n".join(filter(None, said.values()))) or arguments.json:
        show(arguments, said, lambda _: text)
    return DONE
