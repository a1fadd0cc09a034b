"""The commands about the installation: status, forget and completion."""

import sys

import memorise
from memorise.cli import reports
from memorise.cli.command import DONE, Arguments, Commands, add_command, show


def register(commands: Commands) -> None:
    summary = "Show the projects, their sizes, and the health of the outside programs."
    parser = add_command(commands, "status", _status, summary, "memorise status", project=False)
    parser.add_argument("--project", metavar="NAME", help="only this one, with every file that was not read")

    summary = "Delete a project's memory, converted text included. Your documents are not touched."
    parser = add_command(commands, "forget", _forget, summary, "memorise forget --project house --yes")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")

    summary = "Print the script that makes a shell complete memorise's commands."
    example = 'eval "$(memorise completion bash)"'
    parser = add_command(commands, "completion", _completion, summary, example, project=False)
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def _status(arguments: Arguments) -> int:
    from memorise.store.memory import projects_here
    from stages.common.errors import NoMemoryError

    result = memorise.status(project=arguments.project)
    if arguments.project is not None and not result["projects"]:
        raise NoMemoryError(f"There is no project {arguments.project!r}. {projects_here()}".strip())
    show(arguments, result, reports.describe_status)
    return DONE


def _forget(arguments: Arguments) -> int:
    from memorise.store.home import Project
    from stages.common.errors import CancelledError, UsageError

    if not arguments.yes and Project(arguments.project).exists():
        print(
            f"Delete the memory of project {arguments.project!r}? [y/N] ", end="", file=sys.stderr, flush=True
        )
        answer = sys.stdin.readline()
        if not (answer and sys.stdin.isatty()):  # no line ending was echoed
            print(file=sys.stderr)
        if not answer:
            raise UsageError("Nobody answered, so nothing was deleted. Pass --yes to delete without asking.")
        if answer.strip().lower() not in ("y", "yes"):
            raise CancelledError("Nothing was deleted.")
    result = memorise.forget(project=arguments.project)
    freed = f"Forgot project {result['project']!r}, freeing {reports.size(result['bytes'])}."
    show(
        arguments,
        result,
        lambda _: freed if result["forgotten"] else f"There is no project {result['project']!r}.",
    )
    return DONE


def _completion(arguments: Arguments) -> int:
    import json

    from argcomplete.shell_integration import shellcode

    script = shellcode(["memorise"], shell=arguments.shell)
    print(json.dumps({"script": script}) if arguments.json else script)
    return DONE
