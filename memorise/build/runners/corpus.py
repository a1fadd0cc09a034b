"""A stage that works on the whole corpus, with its pieces cached and run by the workers."""

from collections.abc import Sequence

from msgspec.structs import replace

from memorise.build.jobs import Job, Result, resolve
from memorise.build.manifest import Manifest, align
from memorise.build.work import Work, key_of
from stages.common.codec import content_hash, decode, encode
from stages.common.corpus import Corpus, Piece
from stages.common.rulebook import Rules


def run(work: Work) -> Manifest:
    corpus, blobs = _CachingCorpus(work), work.storage.blobs
    # The manifests that it needs also change with the names of sources, which the stage never sees.
    key = content_hash(encode([corpus.docs, corpus.artifacts, corpus.outputs]))
    known = work.cached(key)
    manifest = decode(blobs.get(known.artifact), Manifest) if known else None
    if known and manifest and all(map(work.storage.has_blob, manifest.blobs())):
        work.cache.use_all()
    else:
        manifest = _made(work, corpus)
        work.record(key, known := Result(blobs.put(encode(manifest))))
    return replace(manifest, pieces=[*manifest.pieces, known.artifact])


def _made(work: Work, corpus: "_CachingCorpus") -> Manifest:
    stage = work.stage
    work.workers.progress(stage.name, 0, 1)
    outputs = resolve(stage.function)(corpus, work.plan.rules)
    work.workers.ran[stage.name] += 1
    work.workers.progress(stage.name, 1, 1)
    names = {f"{stage.name}/{name}": corpus.stored(output) for name, output in sorted(outputs.items())}
    return Manifest(outputs=names, pieces=sorted(corpus.pieces))


class _CachingCorpus(Corpus):
    def __init__(self, work: Work) -> None:
        needed = {name: work.input(name) for name in work.stage.needs}
        documents, artifacts = align(
            {n: m for n, m in needed.items() if work.plan.pipeline[n].per != "corpus"}
        )
        outputs = {name: blob for manifest in needed.values() for name, blob in manifest.outputs.items()}
        super().__init__([doc for _, doc in documents], artifacts, outputs, work.storage.blobs)
        self._work = work
        self.pieces: set[str] = set()

    def map(self, piece: Piece, groups: Sequence[Sequence[str]], rules: Rules) -> list[str]:
        function = f"{piece.__module__}:{piece.__name__}"
        keys = [key_of(function, *group) for group in groups]
        jobs = {
            key: Job(key, "piece", function, list(group)) for key, group in zip(keys, groups, strict=True)
        }
        results = self._work.results(keys, jobs.__getitem__)
        made = [results[key].artifact for key in keys]
        self.pieces.update(made)
        self._make_room_for(made)
        return made

    def _make_room_for(self, pieces: list[str]) -> None:
        """Joining a large pile's pieces is the peak of a digest's memory. The index's are never joined."""
        work = self._work
        is_large = sum(map(work.storage.blobs.size, pieces)) > work.plan.rules["build"]["release_bytes"]
        if is_large and work.stage.name not in work.plan.pipeline.searchable:
            work.workers.release()
