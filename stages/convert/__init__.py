"""The convert stage: a file's bytes to a Document. `rules/formats.yaml` names the reader of each format."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from stages.common.document import Document
from stages.common.errors import UnreadableError, UsageError
from stages.common.rulebook import Rules
from stages.convert.dispatch import read_into
from stages.convert.limits import exceeded
from stages.convert.members import tidy_names
from stages.convert.reading import Reading


def convert(
    data: bytes, hint: str, rules: Rules, keep: Callable[[bytes], str], passwords: Sequence[str] = ()
) -> Document:
    """Read one file, or raise UnreadableError.

    `keep` stores a member or a scan and returns its hash. An error from it, such as a full disk, is not
    the file's fault, so it is raised as it is, even if a reader caught it.
    """
    if not data:
        raise UnreadableError("The file is empty", "Nothing needs doing", "empty")
    store_failures: list[Exception] = []

    def watched_keep(content: bytes) -> str:
        try:
            return keep(content)
        except Exception as error:
            store_failures.append(error)
            raise

    reading = Reading(rules, watched_keep, hint, passwords)
    try:
        read_into(data, reading)
    except UsageError:  # a mistake in the configuration, not in this file
        raise
    except Exception as error:
        if not store_failures:
            failure = _explained(error, reading)
            if failure.code == "limit" or not _has_content(reading.document):
                raise failure from (None if failure is error else error)
            reading.problem(failure.cause, failure.remedy, failure.code)
    if store_failures:
        raise store_failures[0]
    return _finished(reading.document)


def _explained(error: Exception, reading: Reading) -> UnreadableError:
    """The error for the user. A library's message may hold a temporary path, so only its class is named."""
    if isinstance(error, UnreadableError):
        return error
    if isinstance(error, MemoryError):
        return exceeded("worker_memory_bytes", "Reading the file", reading.rules)
    if isinstance(error, ImportError):
        return UnreadableError(f"The library {error.name} cannot be loaded", "Reinstall memorise", "tool")
    return UnreadableError(
        f"The {reading.document.format or 'input'} file is damaged or unusual ({type(error).__name__})",
        "Save it again from the program that made it, or get another copy",
    )


def _has_content(document: Document) -> bool:
    return bool(document.members or document.scans) or any(
        span.text.strip()
        for block in document.blocks
        for spans in (block.spans, *block.cells)
        for span in spans
    )


def _finished(document: Document) -> Document:
    if not _has_content(document):
        if document.problems:
            first = _without_surrogates(msgspec.structs.astuple(document.problems[0]))
            raise UnreadableError(*first)
        raise UnreadableError(
            f"Nothing to read was found in this {document.format} file",
            "If it does hold text, save it in another format, such as PDF",
            "empty",
        )
    tidy_names(document.members)
    # Lone surrogates cannot be stored. A trial encoding finds them fastest; batches keep its memory low.
    try:
        msgspec.msgpack.encode(msgspec.structs.replace(document, blocks=[]))
        for start in range(0, len(document.blocks), 1000):
            msgspec.msgpack.encode(document.blocks[start : start + 1000])
    except UnicodeEncodeError:
        return msgspec.convert(_without_surrogates(msgspec.to_builtins(document)), Document)
    return document


def _without_surrogates(value: Any) -> Any:
    if isinstance(value, str):
        if re.search("[\ud800-\udfff]", value):
            return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return value
    if isinstance(value, dict):
        return {key: _without_surrogates(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_surrogates(item) for item in value]
    return value
