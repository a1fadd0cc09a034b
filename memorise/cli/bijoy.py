"""`memorise bijoy`: a filter from legacy Bijoy Bengali to Unicode."""

import json
import sys

import memorise
from memorise.cli.command import DONE, Arguments, Commands, add_command, printable, warn


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "bijoy",
        _run,
        "Convert legacy Bijoy Bengali on stdin to Unicode on stdout",
        "memorise bijoy < old.txt > new.txt\necho 'Avgvi †mvbvi evsjv' | memorise bijoy --force",
        project=False,
    )
    parser.add_argument("--force", action="store_true", help="read everything as Bijoy, English words too")


def _run(arguments: Arguments) -> int:
    from stages.common.text.decoding import decode_text

    if sys.stdin.isatty():
        warn("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    original = decode_text(sys.stdin.buffer.read())
    text = memorise.bijoy(original, force=arguments.force)
    if arguments.json:
        text = json.dumps({"text": text, "changed": text != original}, ensure_ascii=False) + "\n"
    elif sys.stdout.isatty():
        text = printable(text.replace("\r\n", "\n"))
    sys.stdout.buffer.write(text.encode())  # as bytes, so that line endings stay as they came
    sys.stdout.buffer.flush()
    return DONE
