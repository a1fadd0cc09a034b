"""One piece of work, and how a worker does it. It needs nothing but its blobs, so it can run anywhere."""

import errno
import importlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from memorise.store.packs import Packs
from stages.common.codec import content_hash, decode, encode
from stages.common.document import Document, Member, Problem, decode_document
from stages.common.errors import MemoriseError, UnreadableError, UsageError
from stages.common.rulebook import Rules

JobKind = Literal["file", "page", "document", "segments", "own", "piece"]
_NEARLY_FULL_BYTES = 8_000_000


class Job(Struct, array_like=True, gc=False):
    key: str  # the hash of everything that decides its result
    kind: JobKind
    function: str  # "module:function"
    inputs: list[str]  # content hashes
    argument: Any = None  # a file's hint, a page's language, the options of a user's stage
    path: str = ""  # where a file's bytes are, if not among the blobs
    size: int = 0  # of its inputs, in bytes


class Result(Struct, omit_defaults=True, gc=False):
    """Enough about an artifact for the build to go on without opening it."""

    artifact: str = ""  # "" if the work failed
    problems: list[Problem] = []
    blank: bool = False
    members: list[Member] = []
    pictures: list[str] = []
    bijoy: bool = False
    languages: list[str] = []  # of its pictures, if any has one
    is_picture: bool = False  # the file is its own only picture, so no copy of that is stored
    changed_to: str = ""  # the file's hash, if that was not the expected one when it was read
    readers: tuple[str, ...] = ()  # the modules that were tried on a file
    recipe: str = ""  # by which it was made or, if it met a trouble, the conditions of that day
    attempts: int = 0  # how often it was killed or timed out under those conditions
    earlier: "Result | None" = None  # the last good result, which a trouble must not wipe out


@dataclass(frozen=True)
class Context:
    rules: Rules
    passwords: Sequence[str] = ()
    own_folder: str = ""  # where a user's own stages are


def execute(job: Job, blobs: Packs, context: Context) -> Result:
    """Do the job. A bad input gives a failed Result; a fault in the store is raised."""
    function = resolve(job.function, context.own_folder if job.kind == "own" else "")
    if job.kind == "file":
        return _convert(job, function, blobs, context)
    if job.kind == "piece":
        return Result(blobs.put(function([blobs.get(name) for name in job.inputs], context.rules)))
    given = _read(job, blobs)
    if isinstance(given, Problem):
        return Result(problems=[given])
    if job.path and content_hash(given) != job.inputs[0]:
        return Result(problems=[Problem("It changed before it was read", "Digest again", "unavailable")])
    try:
        output = _call(job, function, given, context.rules)
        data = encode(output)
    except Exception as error:
        return _failure(job, error)
    if isinstance(output, Document):
        artifact = job.inputs[0] if data == given else blobs.put(data, compress=True)
        return replace(describe(output, artifact), members=[])  # these were convert's concern
    return Result(blobs.put(data, compress=len(data) < context.rules["build"]["mapped_bytes"]))


def describe(document: Document, artifact: str) -> Result:
    pictures = [scan.picture for scan in document.scans]
    blank = not (document.blocks or pictures)
    languages = [scan.language for scan in document.scans] if any(s.language for s in document.scans) else []
    return Result(artifact, document.problems, blank, document.members, pictures, document.bijoy, languages)


@cache
def resolve(name: str, folder: str = "") -> Callable[..., Any]:
    module, _, attribute = name.partition(":")
    if not folder:
        return getattr(importlib.import_module(module), attribute)  # type: ignore[no-any-return]
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True  # a stale .pyc would hide an edit of the same size in the same second
    try:
        return getattr(importlib.import_module(module), attribute)  # type: ignore[no-any-return]
    except Exception as error:
        raise UsageError(
            f"Your stage {name} cannot be loaded: {error!r}. Mend it and digest again."
        ) from None
    finally:
        sys.path.append(sys.path.pop(0))  # still importable, but no longer shadowing anything


def _call(job: Job, function: Callable[..., Any], data: bytes, rules: Rules) -> object:
    if job.kind == "page":
        return function(data, job.argument, rules)
    if job.kind == "segments":
        from stages.common.chunks import Segments

        return function(decode(data, Segments), rules)
    if job.kind == "document":
        return function(decode_document(data), rules)
    changed = function(decode(data, Document), **job.argument)  # decoded afresh, so it may edit in place
    if not isinstance(changed, Document):
        raise TypeError(f"it returned {type(changed).__name__}, not a Document")
    changed = decode(encode(changed), Document)  # finds fields of the wrong type here, not a stage later
    _drop_stale_numbers(changed, data)
    return changed


def _drop_stale_numbers(document: Document, original: bytes) -> None:
    """A number that a user's stage has redacted or changed must not live on as its cell's stored value."""
    if rows := [block for block in document.blocks if block.stored]:
        as_read = {(block.text, block.stored) for block in decode_document(original).blocks if block.stored}
        for row in rows:
            if (row.text, row.stored) not in as_read:
                row.stored = ()


def _read(job: Job, blobs: Packs) -> bytes | Problem:
    if not job.path:
        return blobs.get(job.inputs[0])
    try:
        with open(job.path, "rb") as file:
            return file.read()
    except OSError as error:
        return unavailable(error)


def _convert(job: Job, convert: Callable[..., Document], blobs: Packs, context: Context) -> Result:
    from stages.convert.dispatch import used_readers

    data = _read(job, blobs)
    if isinstance(data, Problem):
        return Result(problems=[data])
    content = content_hash(data)
    store_errors: list[OSError] = []
    used_readers.clear()

    def store(part: bytes, compress: bool = False) -> str:
        try:
            return blobs.put(part, compress)
        except OSError as error:  # a reader would take this for damage in the file
            store_errors.append(error)
            raise

    def keep(part: bytes) -> str:
        return content if part == data else store(part)

    try:
        document = convert(data, job.argument, context.rules, keep, context.passwords)
        result = describe(document, store(encode(document), compress=True))
        if result.pictures == [content] and not result.members:
            result.pictures, result.is_picture = [], True
        elif content in (*result.pictures, *(member.content for member in result.members)):
            store(data)
    except Exception as error:
        result = _failure(job, error)
    if store_errors:
        raise store_errors[0]
    result.readers = tuple(sorted(used_readers))
    if result.artifact and result.problems:
        _require_room()
    if content != job.inputs[0]:
        result.changed_to = content
    return result


def unavailable(error: OSError) -> Problem:
    cause = f"It cannot be opened: {(error.strerror or str(error)).lower()}"
    return Problem(cause, "Check its permissions and its disk, then digest again", "unavailable")


def _require_room() -> None:
    """Raise if the disk is full: problems are cached, so this one must not be blamed on the file."""
    scratch = os.environ.get("TMPDIR") or tempfile.gettempdir()  # gettempdir skips a full folder
    if shutil.disk_usage(scratch).free < _NEARLY_FULL_BYTES:
        raise OSError(errno.ENOSPC, "No space left on device", scratch)


def _failure(job: Job, error: Exception) -> Result:
    _require_room()
    if isinstance(error, UnreadableError):
        return Result(problems=[Problem(error.cause, error.remedy, error.code)])
    if isinstance(error, UsageError):  # a mistake in the user's rules, which would fail every document
        raise error
    if isinstance(error, MemoryError):
        return Result(problems=[Problem("Memory ran out", "Free some, and pass --retry-failed", "killed")])
    said = str(error) if isinstance(error, MemoriseError) else f"{type(error).__name__}: {error}"
    said = said.encode(errors="replace").decode()[:200].rstrip(".")
    if job.kind == "own":
        return Result(problems=[Problem(f"Your stage {job.function} failed ({said})", "Mend the stage")])
    return Result(
        problems=[Problem(f"{job.function} failed ({said})", "Please report this fault in memorise")]
    )
