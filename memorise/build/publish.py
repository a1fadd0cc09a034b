"""The last step of a digest: make the stages' targets the memory, then delete what it does not need."""

import os

from memorise.build.manifest import ManifestEntry
from memorise.build.runners.corpus import align
from memorise.build.session import Build
from memorise.store.files import remove
from memorise.store.memory import Contents, Notice, Published, Status, load_published
from memorise.store.records import write_record
from stages.common.codec import content_hash, decode, encode
from stages.common.errors import DamagedError

_EXPECTED = {"unsupported", "empty"}
_SKIPPED = _EXPECTED | {"tool"}
_WORST_FIRST: list[Status] = ["failed", "retained", "partly read", "skipped"]


def publish(build: Build) -> tuple[Contents | None, Contents, str]:
    """The contents before and after, and the fingerprint."""
    earlier = load_published(build.project)
    before = _contents_of(build, earlier)
    manifests = {name: _copy_manifest(build, name) for name in build.stages}
    if earlier and before and earlier.manifests == manifests:
        contents, name, fingerprint = before, earlier.contents, earlier.fingerprint
    else:
        contents = _gather(build)
        name = build.blobs.put(encode(contents))
        # Source names and paths stay out, so that the same files give the same fingerprint in any folder.
        fingerprint = content_hash(encode([contents.docs, contents.artifacts, contents.outputs]))
    mapped = earlier.stamps if earlier and contents is before else _large_blobs(build, contents)
    stamps = {blob: stamp for blob in mapped if (stamp := build.blobs.stamp(blob))}
    published = Published(fingerprint, name, manifests, stamps, build.rules.overrides, build.settings)
    if published != earlier:
        build.check_cancelled()
        write_record(build.project.memory, published, durable=True)
    _prune(build, published)
    return before, contents, fingerprint


def notices(build: Build, stages: list[str]) -> list[Notice]:
    """Every input that these document stages did not read in full, the worst first."""
    found = []
    for stage in stages:
        for entry in build.manifest(stage).entries:
            # A live entry's problems travel on with it, so they are taken from the last stage only.
            if entry.problems and (not entry.live or stage == build.last_document_stage):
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


def _large_blobs(build: Build, contents: Contents) -> list[str]:
    """Those that recall maps rather than reads."""
    least = build.rules["build"]["mapped_bytes"]
    texts = [name for name in contents.artifacts["segment"] if build.blobs.size(name) >= least]
    return [*contents.outputs.values(), *texts]


def _contents_of(build: Build, published: Published | None) -> Contents | None:
    try:
        return decode(build.blobs.get(published.contents), Contents) if published else None
    except DamagedError:
        return None


def _copy_manifest(build: Build, stage: str) -> str:
    target = build.project.target(stage)
    if build.has_blob(name := build.hashes.of(target)):
        return name
    with open(target, "rb") as file:
        return build.blobs.put(file.read())


def _gather(build: Build) -> Contents:
    per_document = [name for name, stage in build.stages.items() if stage.per != "corpus"]
    final = build.manifest(build.last_document_stage)
    documents, artifacts = align({"document": final} | {n: build.manifest(n) for n in ("segment", "extract")})
    origins = {(entry.source, entry.doc): entry.origin for entry in build.manifest("convert").live()}
    ordered = [origin for key in documents if (origin := origins[key])]
    return Contents(
        docs=[doc for _, doc in documents],
        sources=[source for source, _ in documents],
        paths=[origin.path for origin in ordered],
        artifacts=artifacts,
        outputs={
            name: blob for stage in build.stages for name, blob in build.manifest(stage).outputs.items()
        },
        retained=[number for number, origin in enumerate(ordered) if origin.retained],
        problems=notices(build, per_document),
        upgraded=sum(entry.bijoy for entry in final.entries),
    )


def _prune(build: Build, published: Published) -> None:
    keep = {published.contents, *published.manifests.values()}
    for stage in build.stages:
        keep |= build.manifest(stage).blobs()
    remove(build.project.cleared)
    build.blobs.prune(keep)
    for name in os.listdir(build.project.build):  # the files of a user's stage that has been taken out
        if name.count(".") == 2 and name.partition(".")[0] not in build.stages:
            remove(build.project.build_file(name))
