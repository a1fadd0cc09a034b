"""`memorise bijoy`: a filter from legacy Bijoy Bengali to Unicode."""

import codecs
import json
import sys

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
    from memorise.operations.bijoy import bijoy

    if sys.stdin.isatty():
        warn("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    original = _decode(sys.stdin.buffer.read())
    text = bijoy(original, force=arguments.force)
    if arguments.json:
        text = json.dumps({"text": text, "changed": text != original}, ensure_ascii=False) + "\n"
    elif sys.stdout.isatty():
        text = printable(text.replace("\r\n", "\n"))
    sys.stdout.buffer.write(text.encode())  # as bytes, so that line endings stay as they came
    sys.stdout.buffer.flush()
    return DONE


def _decode(data: bytes) -> str:
    """UTF-16, UTF-8, or else cp1252, in which Bijoy files were saved."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) * 4 > len(data):  # UTF-16 without its mark: the high bytes are mostly zero
        return data.decode(
            "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be", "replace"
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Files that were joined, or damaged in one place, have more than one encoding."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
