"""The commands that read documents: digest, watch, move, remove, verify, convert and list."""

import argparse
import contextlib
import errno
import os
import signal
import threading
from collections.abc import Iterator
from typing import Any

import memorise
from memorise.cli import reports
from memorise.cli.command import DONE, INCOMPLETE, Arguments, Commands, add_command, show, warn
from memorise.cli.progress import progress_bar

_MODES = ("auto", "off", "force")


def register(commands: Commands) -> None:
    summary = "Read files, folders and globs into a memory, or refresh the sources that it remembers."
    example = "memorise digest ~/Documents/house 'scans/*.pdf' --project house\nmemorise digest --dry-run"
    parser = add_command(commands, "digest", _digest, summary, example)
    parser.add_argument("paths", nargs="*", metavar="PATH")
    parser.add_argument(
        "--reset", action="store_true", help="rebuild from scratch; the old memory answers meanwhile"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would run, and why")
    parser.add_argument("--retry-failed", action="store_true", help="try again what failed before")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send documents to this Dask cluster")
    parser.add_argument(
        "--no-wait", action="store_true", help="fail if another digest of the project is running"
    )
    _add_options(parser, config=True, modes=True)

    summary = "Digest, and again whenever a file changes, until Ctrl-C."
    parser = add_command(commands, "watch", _watch, summary, "memorise watch ~/notes")
    parser.add_argument("paths", nargs="*", metavar="PATH")
    _add_options(parser, config=True)

    summary = "Say that a source's folder has moved. No work is redone, and no file is touched."
    parser = add_command(commands, "move", _move, summary, "memorise move ~/Desktop/house ~/Documents/house")
    parser.add_argument("old", metavar="OLD", help="where it was, or the source's name")
    parser.add_argument("new", metavar="NEW", help="where it is now")

    summary = "Drop a source, and with it all of its text."
    parser = add_command(commands, "remove", _remove, summary, "memorise remove ~/Documents/old")
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="as it was given to digest, or the source's name"
    )
    parser.add_argument(
        "--deleted",
        action="store_true",
        help="keep the source; confirm that what is gone or empty at PATH was deleted",
    )

    summary = "Rebuild in a scratch folder, and name the first stage and document that differ."
    parser = add_command(
        commands, "verify", _verify, summary, "memorise verify --expect $(cat memory.fingerprint)"
    )
    parser.add_argument("--expect", metavar="FINGERPRINT", help="also require this fingerprint")
    _add_options(parser)

    summary = "Write documents as Markdown, without adding them to a memory."
    parser = add_command(
        commands, "convert", _convert, summary, "memorise convert report.pdf mail/ --out-dir text"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH")
    parser.add_argument("--out-dir", metavar="DIR", help="default: markdown_converted/ beside the input")
    _add_options(parser, config=True, modes=True)

    summary = "List the files that a digest would open, with their sizes, and how much OCR they need."
    parser = add_command(commands, "list", _list, summary, "memorise list ~/Documents")
    parser.add_argument("directory", metavar="DIR")


def _add_options(parser: argparse.ArgumentParser, *, config: bool = False, modes: bool = False) -> None:
    parser.add_argument("-n", "--workers", type=_positive, metavar="N", help="default: one for each core")
    parser.add_argument("--password-file", metavar="FILE", help="passwords to try, one a line; never stored")
    if config:
        parser.add_argument("--config", metavar="FILE", help="default: the project's, else ./memorise.yaml")
        parser.add_argument("--no-config", dest="config", action="store_const", const="", help="use none")
    if modes:
        parser.add_argument("--ocr", choices=_MODES, help="read scans: where needed, never, or on every page")
        parser.add_argument("--ocr-lang", metavar="LANGS", help="Tesseract's languages, such as eng+ben")
        parser.add_argument(
            "--bijoy", choices=_MODES, help="convert Bijoy: where found, never, or everywhere"
        )


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _pick(arguments: Arguments, *names: str) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("project", "workers", "password_file", *names)}


def _config(arguments: Arguments) -> str | None:
    if arguments.config is not None:
        return str(arguments.config)
    from memorise.build.inputs.request import config_in
    from memorise.store.home import Project
    from memorise.store.memory import load_settings

    path, message = config_in(os.getcwd(), arguments.paths, load_settings(Project(arguments.project)))
    if message:
        warn(message)
    return path


@contextlib.contextmanager
def _tidy_on_termination() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl-C, so that no scratch folder of document text is left."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]  # nohup holds
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@_tidy_on_termination()
def _digest(arguments: Arguments) -> int:
    options = _pick(arguments, "reset", "dry_run", "retry_failed", "scheduler", "ocr", "ocr_lang", "bijoy")
    with progress_bar() as progress:
        report = memorise.digest(
            arguments.paths,
            config=_config(arguments),
            wait=not arguments.no_wait,
            progress=progress,
            **options,
        )
    show(arguments, report, reports.describe_digest)
    return DONE if report["complete"] else INCOMPLETE


@_tidy_on_termination()
def _watch(arguments: Arguments) -> int:
    with contextlib.suppress(KeyboardInterrupt):
        for number, report in enumerate(
            memorise.watch(arguments.paths, config=_config(arguments), **_pick(arguments))
        ):
            try:
                show(arguments, report, reports.describe_digest)
                if not number:
                    warn("Watching for changes; Ctrl-C stops.")
            except OSError as error:
                if error.errno != errno.ENOSPC:  # a log on a full disk is no reason to stop
                    raise
    return DONE


@_tidy_on_termination()
def _move(arguments: Arguments) -> int:
    with progress_bar() as progress:
        report = memorise.move(arguments.old, arguments.new, project=arguments.project, progress=progress)
    show(arguments, report, reports.describe_digest)
    return DONE if report["complete"] else INCOMPLETE


@_tidy_on_termination()
def _remove(arguments: Arguments) -> int:
    with progress_bar() as progress:
        report = memorise.remove(
            arguments.paths, project=arguments.project, deleted=arguments.deleted, progress=progress
        )
    show(arguments, report, reports.describe_digest)
    return DONE


@_tidy_on_termination()
def _verify(arguments: Arguments) -> int:
    with progress_bar() as progress:
        result = memorise.verify(progress=progress, **_pick(arguments, "expect"))
    show(arguments, result, reports.describe_verification)
    return DONE if result["ok"] else INCOMPLETE


@_tidy_on_termination()
def _convert(arguments: Arguments) -> int:
    options = _pick(arguments, "out_dir", "ocr", "ocr_lang", "bijoy")
    with progress_bar() as progress:
        result = memorise.convert(arguments.paths, config=_config(arguments), progress=progress, **options)
    show(arguments, result, reports.describe_conversion)
    return DONE if result["complete"] else INCOMPLETE


def _list(arguments: Arguments) -> int:
    show(
        arguments,
        memorise.list_digestible(arguments.directory, project=arguments.project),
        reports.describe_list,
    )
    return DONE
