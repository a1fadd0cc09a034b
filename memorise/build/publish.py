"""The last step of a digest: make the stages' targets the memory, then delete what it does not need."""

import os
from collections.abc import Callable

from memorise.build.manifest import ManifestEntry
from memorise.build.pipeline import Pipeline
from memorise.build.plan import Plan
from memorise.build.runners.corpus import align
from memorise.build.storage import Storage
from memorise.store.files import remove
from memorise.store.memory import Contents, Notice, Published, Status, load_published
from memorise.store.records import write_record
from stages.common.codec import content_hash, decode, encode
from stages.common.errors import DamagedError

_EXPECTED = {"unsupported", "empty"}
_SKIPPED = _EXPECTED | {"tool"}
_WORST_FIRST: list[Status] = ["failed", "retained", "partly read", "skipped"]


def publish(
    plan: Plan, storage: Storage, check_cancelled: Callable[[], None]
) -> tuple[Contents | None, Contents, str]:
    """Returns the memory's contents before and after, and its new fingerprint."""
    earlier = load_published(storage.project)
    before = _contents_of(storage, earlier)
    manifests = {name: _copy_manifest(plan, storage, name) for name in plan.pipeline}
    if earlier and before and earlier.manifests == manifests:
        contents, name, fingerprint = before, earlier.contents, earlier.fingerprint
    else:
        contents = _gather(plan.pipeline, storage)
        name = storage.blobs.put(encode(contents))
        # Source names and paths stay out, so that the same files give the same fingerprint in any folder.
        fingerprint = content_hash(encode([contents.docs, contents.artifacts, contents.outputs]))
    mapped = earlier.stamps if earlier and contents is before else _large_blobs(plan, storage, contents)
    stamps = {blob: stamp for blob in mapped if (stamp := storage.blobs.stamp(blob))}
    published = Published(fingerprint, name, manifests, stamps, plan.rules.overrides, plan.settings)
    if published != earlier:
        check_cancelled()
        write_record(storage.project.memory, published, durable=True)
    _prune(plan.pipeline, storage, published)
    return before, contents, fingerprint


def notices(storage: Storage, stages: list[str], last_text_stage: str) -> list[Notice]:
    """Every input that these document stages did not read in full, the worst first."""
    found = []
    for stage in stages:
        for entry in storage.manifest(stage).entries:
            # Each stage repeats the problems of a document that it passes on, so report them only once.
            if entry.problems and (not entry.live or stage == last_text_stage):
                reason = " ".join(problem.reason for problem in entry.problems)
                expected = {problem.code for problem in entry.problems} <= _EXPECTED
                found.append(Notice(entry.source, entry.doc, _status(entry), reason, expected))
    return sorted(found, key=lambda notice: (notice.expected, _WORST_FIRST.index(notice.status), notice.doc))


def _status(entry: ManifestEntry) -> Status:
    codes = {problem.code for problem in entry.problems}
    if entry.live or entry.holds_members:
        return "partly read"
    if entry.origin and entry.origin.retained and not entry.artifact and "lost" not in codes:
        return "retained"
    return "skipped" if codes <= _SKIPPED else "failed"


def _large_blobs(plan: Plan, storage: Storage, contents: Contents) -> list[str]:
    """The blobs that recall maps from disk instead of reading and hashing them."""
    least = plan.rules["build"]["mapped_bytes"]
    mapped = (stage.name for stage in plan.pipeline.values() if stage.mapped)
    texts = [
        name for stage in mapped for name in contents.artifacts[stage] if storage.blobs.size(name) >= least
    ]
    return [*contents.outputs.values(), *texts]


def _contents_of(storage: Storage, published: Published | None) -> Contents | None:
    try:
        return decode(storage.blobs.get(published.contents), Contents) if published else None
    except DamagedError:
        return None


def _copy_manifest(plan: Plan, storage: Storage, stage: str) -> str:
    target = storage.project.target(stage)
    if storage.has_blob(name := plan.hashes.of(target)):
        return name
    with open(target, "rb") as file:
        return storage.blobs.put(file.read())


def _gather(pipeline: Pipeline, storage: Storage) -> Contents:
    later = [name for name in pipeline.per_document if name not in pipeline.text_stages]
    final = storage.manifest(pipeline.last_text_stage)
    documents, artifacts = align({"document": final} | {n: storage.manifest(n) for n in later})
    origins = {(entry.source, entry.doc): entry.origin for entry in storage.manifest(pipeline.first).live()}
    ordered = [origin for key in documents if (origin := origins[key])]
    return Contents(
        docs=[doc for _, doc in documents],
        sources=[source for source, _ in documents],
        paths=[origin.path for origin in ordered],
        artifacts=artifacts,
        outputs={name: blob for stage in pipeline for name, blob in storage.manifest(stage).outputs.items()},
        retained=[number for number, origin in enumerate(ordered) if origin.retained],
        problems=notices(storage, pipeline.per_document, pipeline.last_text_stage),
        upgraded=sum(entry.bijoy for entry in final.entries),
    )


def _prune(pipeline: Pipeline, storage: Storage, published: Published) -> None:
    keep = {published.contents, *published.manifests.values()}
    for stage in pipeline:
        keep |= storage.manifest(stage).blobs()
    remove(storage.project.cleared)
    storage.blobs.prune(keep)
    for name in os.listdir(storage.project.build):  # the files of a user's stage that has been taken out
        if name.count(".") == 2 and name.partition(".")[0] not in pipeline:
            remove(storage.project.build_file(name))
