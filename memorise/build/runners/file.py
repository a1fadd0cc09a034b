"""A stage that reads files: first the sources', then the members found in them, and so on."""

import errno
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from memorise.build.inputs.listing import File, refusal
from memorise.build.jobs import Job, Result, unavailable
from memorise.build.manifest import Manifest, ManifestEntry, Origin
from memorise.build.retained import Earlier
from memorise.build.runners.document import entry_for
from memorise.build.work import Work
from memorise.store.files import path_to_text
from stages.common.document import Member, Problem
from stages.convert.names import hint_for


class _Input(NamedTuple):
    """A file or a member."""

    doc: str
    content: str
    hint: str
    size: int
    depth: int = 0
    container: "_Input | None" = None


@dataclass
class _Expansion:
    """What is known so far of one file and all that it holds."""

    entries: list[ManifestEntry] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    members: int = 0
    size: int = 0


def run(work: Work) -> Manifest:
    listing, earlier = work.plan.listing, Earlier(work.storage, work.plan)
    entries = earlier.unlisted()
    pending = _add_plain(work, listing.files, entries)
    while pending:
        expansions = [_expand(work, file, earlier) for file in pending]
        entries += [entry for found in expansions if not found.jobs for entry in found.entries]
        pending = [file for file, found in zip(pending, expansions, strict=True) if found.jobs]
        _convert(work, list({job.key: job for found in expansions for job in found.jobs}.values()))
    names_taken = {file.source for file in listing.files + listing.left_out + listing.hollow}
    entries += earlier.imports(work.plan.settings.imports, names_taken)
    return Manifest(sorted(entries, key=attrgetter("doc", "artifact", "source")))


def _add_plain(work: Work, files: list[File], entries: list[ManifestEntry]) -> list[File]:
    """A short cut for most files of most digests: converted, and nothing but text. Returns the others."""
    hashes, others = work.plan.hashes, []
    for file in files:
        content = hashes.of(file.path)
        result = work.cached(_key(content, file.hint))
        if not result or result.problems or result.members or result.pictures or result.is_picture:
            others.append(file)
        else:
            origin = Origin(file.root, path_to_text(file.path), content)
            entries.append(
                ManifestEntry(
                    file.source, file.doc, result.artifact, result.blank, bijoy=result.bijoy, origin=origin
                )
            )
    return others


def _convert(work: Work, jobs: list[Job]) -> None:
    hashes = work.plan.hashes
    for job, result in work.execute(jobs):
        if not result.artifact and result.problems[0].code == "unavailable" and job.path:
            hashes.fail(job.path, OSError(errno.EIO, result.problems[0].cause.partition(": ")[2]))
        elif result.changed_to:
            hashes.correct(job.path, result.changed_to)
            work.record(_key(result.changed_to, job.argument), replace(result, changed_to=""))
        else:
            work.record(job.key, result)


def _expand(work: Work, file: File, earlier: Earlier) -> _Expansion:
    found = _Expansion()
    content = work.plan.hashes.of(file.path)
    if not content:
        found.entries = earlier.instead_of(
            file._replace(problem=unavailable(work.plan.hashes.errors[file.path]))
        )
        return found
    path = path_to_text(file.path)
    inputs = [_Input(file.doc, content, file.hint, work.plan.hashes.sizes[file.path])]
    while inputs:
        item = inputs.pop()
        problem = _objection(work, item)
        result = Result(problems=[problem]) if problem else work.cached(_key(item.content, item.hint))
        if not result or (result.is_picture and item.container and not work.storage.has_blob(item.content)):
            found.jobs.append(_job(work, item, file))
            continue
        entry = entry_for(file.source, item.doc, result)
        entry.origin, entry.holds_members = Origin(file.root, path, item.content), bool(result.members)
        entry.languages = result.languages
        if result.is_picture:
            entry.pictures, entry.in_place = [item.content], not item.container
        if kept := earlier.better_than(entry):
            found.entries += kept
            continue
        found.entries.append(entry)
        found.members += len(result.members)
        found.size += sum(member.size for member in result.members)
        if excess := _excess(work, found):
            return _Expansion(
                [ManifestEntry(file.source, file.doc, problems=[excess], origin=Origin(file.root, path))]
            )
        inputs += [_member(work, item, member) for member in result.members]
    return found


def _key(content: str, hint: str) -> str:
    return f"{content} {hint}"


def _member(work: Work, container: _Input, member: Member) -> _Input:
    name = member.name
    if not name:  # a.txt.gz holds a.txt
        whole = container.doc.rpartition("/")[2]
        name = whole.rpartition(".")[0] or whole
    hint = hint_for(name.rpartition("/")[2], work.plan.rules)
    return _Input(
        f"{container.doc}/{name}", member.content, hint, member.size, container.depth + 1, container
    )


def _job(work: Work, item: _Input, file: File) -> Job:
    # Members' bytes are pruned after each digest, so their container may have to be opened again.
    while item.container and not work.storage.has_blob(item.content):
        item = item.container
    path = "" if item.container else file.path
    key = _key(item.content, item.hint)
    return Job(key, "file", work.stage.function, [item.content], item.hint, path, item.size)


def _objection(work: Work, item: _Input) -> Problem | None:
    rules = work.plan.rules
    if item.size > rules["limits"]["file_bytes"]:
        return _limit(work, "file_bytes", f"It has {item.size:,} bytes")
    if item.depth > rules["limits"]["nesting"]:
        return _limit(work, "nesting", f"It lies {item.depth} containers deep")
    return refusal(item.doc[len(item.container.doc) + 1 :], rules) if item.container else None


def _excess(work: Work, found: _Expansion) -> Problem | None:
    limits = work.plan.rules["limits"]
    if found.members > limits["members"]:
        return _limit(work, "members", "It and the containers in it hold too many files")
    if found.size > limits["expanded_bytes"]:
        return _limit(work, "expanded_bytes", "It and the containers in it unpack to too many bytes")
    return None


def _limit(work: Work, name: str, cause: str) -> Problem:
    return Problem(
        f"{cause}, past the limit `{name}` of {work.plan.rules['limits'][name]:,}",
        f"Raise `rules: {{limits: {{{name}: ...}}}}` in memorise.yaml",
        "limit",
    )
