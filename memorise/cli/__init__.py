"""The `memorise` command: a thin mirror of the operations."""

import argparse
import gc
import importlib
import io
import json
import os
import sys

# Module -> the commands that its `register(commands)` declares. Only the one that is needed is imported.
MODULES = {
    "digesting": ("digest", "watch", "move", "remove", "verify", "convert", "list"),
    "asking": ("recall", "expand", "locate", "eval"),
    "browsing": ("documents", "find", "outline", "read", "compare"),
    "tabulating": ("tables", "sql"),
    "exploring": ("overview", "entity", "path"),
    "portable": ("export", "import", "diff", "view"),
    "serving": ("serve", "setup"),
    "notes": ("notes",),
    "bijoy": ("bijoy",),
    "projects": ("status", "forget", "completion"),
}
INTERRUPTED = 130


def build_parser(command: str | None = None) -> argparse.ArgumentParser:
    """The parser of one command, or of them all."""
    from memorise import __version__

    parser = argparse.ArgumentParser(
        prog="memorise",
        description="Turn a pile of documents into a local memory that gives tiny, cited answers.",
        epilog='example:\n  memorise digest ~/Documents\n  memorise recall "When does the lease end?"',
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"memorise {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in [module for module, names in MODULES.items() if command in names] or MODULES:
        importlib.import_module(f"memorise.cli.{module}").register(commands)
    return parser


def start() -> None:
    """The process's entry point. Starting and ending are most of what a short command costs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start an idle thread for each core
    gc.set_threshold(200_000, 20, 20)  # imports and manifests make many objects and few cycles
    exit_code = main()
    if sys.argv[1:2] == ["recall"]:  # it wrote nothing, so there is nothing for the interpreter to wind up
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)
    gc.freeze()
    sys.exit(exit_code)


def main(argv: list[str] | None = None) -> int:
    from stages.common.errors import MemoriseError

    argv = sys.argv[1:] if argv is None else argv
    _speak_utf8()
    parser = build_parser(argv[0] if argv else None)
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(parser)
    if argv and (meant := _near_miss(argv[0])):
        parser.error(f"no command {argv[0]!r}; did you mean {meant!r}?")
    arguments = parser.parse_args(argv or ["--help"])
    try:
        return int(arguments.run(arguments))
    except MemoriseError as error:
        return _fail(arguments, str(error), error.exit_code)
    except BrokenPipeError:  # the reader has seen enough, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        message = f"{error.filename or 'A file'}: {error.strerror or error}. Mend that and run it again."
        return _fail(arguments, message, 1)
    except KeyboardInterrupt:
        return _fail(arguments, "Interrupted. Nothing is lost; run it again to carry on.", INTERRUPTED)
    except Exception as error:
        import traceback

        traceback.print_exc()
        return _fail(
            arguments, f"A fault in memorise ({error!r}). Please report it, with the lines above.", 1
        )


def _near_miss(word: str) -> str | None:
    commands = [name for names in MODULES.values() for name in names]
    if word in commands or word.startswith("-"):
        return None
    import difflib

    return next(iter(difflib.get_close_matches(word, commands, 1)), None)


def _speak_utf8() -> None:
    """Whatever the locale, so that the same input gives the same bytes."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _fail(arguments: argparse.Namespace, message: str, exit_code: int) -> int:
    from memorise.cli.command import warn

    warn(f"memorise: {message}")
    if getattr(arguments, "json", False):
        print(json.dumps({"error": message}, ensure_ascii=False))
    return exit_code
