"""`serve` and `setup`."""

from typing import TYPE_CHECKING

from memorise.cli.command import DONE, Arguments, Commands, add_command, show, warn

if TYPE_CHECKING:
    from memorise.operations.clients import Setup

_ROOT_HELP = "let the tools read and write only in this folder; may be repeated"


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "serve",
        _serve,
        "Serve the memory to an assistant over MCP.",
        "memorise serve --root ~/Documents\nmemorise serve --http --port 8765",
        project=False,
    )
    parser.add_argument("--root", action="append", default=[], metavar="DIR", help=_ROOT_HELP)
    parser.add_argument(
        "--compact",
        action="store_true",
        help="answer questions in lines of text, which cost fewer tokens than JSON",
    )
    parser.add_argument(
        "--http",
        action="store_true",
        help="use streamable HTTP on loopback, not stdio; the bearer token is $MEMORISE_TOKEN or a new one",
    )
    parser.add_argument("--port", type=int, metavar="N", help="for --http; 0 takes any free port")
    parser.add_argument(
        "--patience",
        type=float,
        metavar="SECONDS",
        help="how long a call waits for long work before it returns and lets the work carry on",
    )

    parser = add_command(
        commands,
        "setup",
        _setup,
        "Add the server to an assistant's settings.",
        "memorise setup claude-desktop\nmemorise setup cursor --root ~/Documents --dry-run",
        project=False,
    )
    parser.add_argument(
        "client",
        metavar="CLIENT",
        help="claude-desktop, claude-code, cursor, vscode, gemini, codex or windsurf",
    )
    parser.add_argument("--dry-run", action="store_true", help="show the entry and change nothing")
    parser.add_argument("--remove", action="store_true", help="take the entry out again")
    parser.add_argument("--root", action="append", default=[], metavar="DIR", help=_ROOT_HELP)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--local", action="store_true", help="for the current folder only")
    where.add_argument("--file", metavar="FILE", help="the settings file, if it is not in its usual place")


def _serve(arguments: Arguments) -> int:
    from memorise.server.app import Service
    from memorise.server.transports import serve_http, serve_stdio
    from stages.common.errors import UsageError

    def announce(url: str, token: str | None) -> None:
        if arguments.json:
            show(arguments, {"url": url, "token": token}, str)
        else:
            warn(f"Serving at {url}\nAuthorization: Bearer {token or '$MEMORISE_TOKEN'}")

    if arguments.port is not None and not arguments.http:
        raise UsageError("--port applies only with --http. Add that, or leave the port out.")
    service = Service(arguments.root, arguments.patience, arguments.compact)
    if arguments.http:
        serve_http(service, arguments.port, announce)
    else:
        serve_stdio(service)
    return DONE


def _setup(arguments: Arguments) -> int:
    from memorise.operations.clients import setup

    result = setup(
        arguments.client,
        dry_run=arguments.dry_run,
        remove=arguments.remove,
        local=arguments.local,
        file=arguments.file,
        roots=arguments.root,
    )
    show(arguments, result, _describe_setup)
    return DONE


def _describe_setup(result: "Setup") -> str:
    file, change = result["file"], result["change"]
    if change == "none":
        return f"{file} needs no change."
    done = f"{change} {'from' if change == 'removed' else 'in'} {file}"
    if result["dry_run"]:
        return f"memorise would be {done}" + ("." if change == "removed" else f":\n\n{result['lines']}")
    backup = f"\nThe file as it was is kept in {result['backup']}." if result["backup"] else ""
    return f"memorise was {done}.{backup}\nRestart {result['client']} for this to take effect."
