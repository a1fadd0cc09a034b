"""A stage that works on the whole corpus, with its pieces cached and run by the workers."""

from collections.abc import Sequence

from memorise.build.jobs import Job, resolve
from memorise.build.manifest import Manifest, align
from memorise.build.work import Work, key_of
from stages.common.corpus import Corpus, Piece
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
        self.pieces.update(result.artifact for result in results.values())
        return [results[key].artifact for key in keys]
