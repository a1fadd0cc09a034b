"""A stage that works on the whole corpus, with its pieces cached and run by the workers."""

from collections.abc import Sequence

from memorise.build.jobs import Job, resolve
from memorise.build.manifest import Manifest
from memorise.build.work import Work
from stages.common.corpus import Corpus, Piece
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules


def run(work: Work) -> Manifest:
    stage = work.stage
    corpus = _CachingCorpus(work)
    work.workers.progress(stage.name, 0, 1)
    outputs = resolve(stage.function)(corpus, work.plan.rules)
    work.workers.ran[stage.name] += 1
    work.workers.progress(stage.name, 1, 1)
    names = {f"{stage.name}/{name}": corpus.stored(output) for name, output in sorted(outputs.items())}
    return Manifest(outputs=names, pieces=sorted(corpus.pieces))


def align(manifests: dict[str, Manifest]) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
    """The (source, doc) pairs that came through every document stage, and their artifacts in each."""
    by_stage = {
        name: {(entry.source, entry.doc): entry.artifact for entry in manifest.live()}
        for name, manifest in manifests.items()
    }
    fewest = min(by_stage.values(), key=len)
    documents = list(fewest)
    return documents, {name: [artifacts[key] for key in documents] for name, artifacts in by_stage.items()}


class _CachingCorpus(Corpus):
    def __init__(self, work: Work) -> None:
        needed = {name: work.storage.manifest(name) for name in work.stage.needs}
        documents, artifacts = align(
            {n: m for n, m in needed.items() if work.plan.pipeline[n].per != "corpus"}
        )
        outputs = {name: blob for manifest in needed.values() for name, blob in manifest.outputs.items()}
        super().__init__([doc for _, doc in documents], artifacts, outputs, work.storage.blobs)
        self._work = work
        self.pieces: set[str] = set()

    def map(self, piece: Piece, groups: Sequence[Sequence[str]], rules: Rules) -> list[str]:
        function = f"{piece.__module__}:{piece.__name__}"
        jobs = [Job(self._work.key(function, *group), "piece", function, list(group)) for group in groups]
        misses = {job.key: job for job in jobs if not self._work.cached(job.key)}
        for job, result in self._work.execute(list(misses.values())):
            if not result.artifact:
                raise MemoriseError(
                    f"A worker died in the {self._work.stage.name} stage, perhaps for lack of memory. "
                    "Digest again with --workers 1."
                )
            self._work.record(job.key, result)
        results = self._work.results(jobs)
        self.pieces.update(result.artifact for result in results.values())
        return [results[job.key].artifact for job in jobs]
