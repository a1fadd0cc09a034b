"""The last step of a digest: make the stages' targets the memory, then delete what it does not need."""

import os
from collections.abc import Callable

from memorise.build.manifest import Manifest, ManifestEntry, align
from memorise.build.pipeline import Pipeline
from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.store.files import remove
from memorise.store.memory import Contents, Notice, Published, Status, load_published
from memorise.store.origins import by_file
from memorise.store.records import write_record
from memorise.store.table_cache import prune_tables
from stages.common.codec import content_hash, decode, encode
from stages.common.errors import DamagedError

_EXPECTED = {"unsupported", "empty"}
_SKIPPED = _EXPECTED | {"tool"}
_WORST_FIRST: list[Status] = ["failed", "retained", "partly read", "pending", "skipped"]
ManifestOf = Callable[[str], Manifest]


def publish(
    plan: Plan, storage: Storage, check_cancelled: Callable[[], None]
) -> tuple[Contents | None, Contents, str]:
    """Returns the memory's contents before and after, and its new fingerprint."""
    earlier = load_published(storage.project)
    before = contents_of(storage, earlier)
    manifests = {name: _copy_manifest(plan, storage, name) for name in plan.pipeline}
    if earlier and before and earlier.manifests == manifests:
        contents, name, fingerprint = before, earlier.contents, earlier.fingerprint
    else:
        contents = gather(plan.pipeline, list(plan.pipeline), storage.manifest)
        name = storage.blobs.put(encode(contents))
        # Source names and paths stay out, so that the same files give the same fingerprint in any folder.
        fingerprint = content_hash(encode([contents.docs, contents.artifacts, contents.outputs]))
    published = Published(fingerprint, name, manifests, plan.rules.overrides, plan.settings, packed=True)
    if published != earlier:
        check_cancelled()
        storage.blobs.unprune()
        write_record(storage.project.memory, published, durable=True)
    if not storage.blobs.is_pruned:
        _prune(plan.pipeline, storage, published)
    remove(storage.project.cleared)
    return before, contents, fingerprint


def notices(manifest_of: ManifestOf, stages: list[str], pipeline: Pipeline) -> list[Notice]:
    """Every input that these document stages did not read in full, the worst first."""
    found = []
    for stage in stages:
        # A text stage repeats the problems of a document that it passes on, so report them only once.
        is_repeated = stage in pipeline.text_stages[:-1]
        for entry in manifest_of(stage).entries:
            if entry.problems and not (entry.live and is_repeated):
                reason = " ".join(problem.reason for problem in entry.problems)
                expected = {problem.code for problem in entry.problems} <= _EXPECTED
                found.append(Notice(entry.source, entry.doc, _status(entry), reason, expected))
    return sorted(found, key=lambda notice: (notice.expected, _WORST_FIRST.index(notice.status), notice.doc))


def _status(entry: ManifestEntry) -> Status:
    codes = {problem.code for problem in entry.problems}
    if "pending" in codes:
        return "pending"
    if entry.live or entry.holds_members:
        return "partly read"
    if entry.origin and entry.origin.retained and not entry.artifact and "lost" not in codes:
        return "retained"
    return "skipped" if codes <= _SKIPPED else "failed"


def contents_of(storage: Storage, published: Published | None) -> Contents | None:
    try:
        return (
            decode(storage.blobs.view(published.contents), Contents)
            if published and published.contents
            else None
        )
    except DamagedError:
        return None


def _copy_manifest(plan: Plan, storage: Storage, stage: str) -> str:
    target = storage.project.target(stage)
    if (name := plan.hashes.of(target)) in storage.blobs:
        return name
    with open(target, "rb") as file:
        return storage.blobs.put(file.read(), compress=True)


def gather(pipeline: Pipeline, stages: list[str], manifest_of: ManifestOf) -> Contents:
    """What these stages have made."""
    per_document = [name for name in pipeline.per_document if name in stages]
    later = [name for name in per_document if name not in pipeline.text_stages]
    final = manifest_of(pipeline.last_text_stage)
    documents, artifacts = align({"document": final} | {name: manifest_of(name) for name in later})
    origins = {(entry.source, entry.doc): entry.origin for entry in manifest_of(pipeline.first).live()}
    ordered = [origin for key in documents if (origin := origins[key])]
    files = by_file(entry.origin for entry in manifest_of(pipeline.first).entries)
    return Contents(
        docs=[doc for _, doc in documents],
        sources=[source for source, _ in documents],
        paths=[origin.path for origin in ordered],
        artifacts=artifacts,
        outputs={name: blob for stage in stages for name, blob in manifest_of(stage).outputs.items()},
        retained=[number for number, origin in enumerate(ordered) if origin.retained],
        problems=notices(manifest_of, per_document, pipeline),
        upgraded=sum(entry.bijoy for entry in final.entries),
        hashes=[files[origin.path].content for origin in ordered],
    )


def _prune(pipeline: Pipeline, storage: Storage, published: Published) -> None:
    keep = {published.contents, *published.manifests.values()}
    for stage in pipeline:
        keep |= storage.manifest(stage).blobs()
    for name in os.listdir(storage.project.build):  # the files of a user's stage that has been taken out
        if name.count(".") == 2 and name.partition(".")[0] not in pipeline:
            remove(storage.project.build_file(name))
    prune_tables(storage.project, keep)
    storage.blobs.prune(keep)
