"""A stage that makes one artifact from each document's artifact of the stage before."""

from memorise.build.jobs import Job, JobKind, Result
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.work import Work


def run(work: Work) -> Manifest:
    stage = work.stage
    kind: JobKind = stage.takes if stage.options is None else "own"
    entries = work.storage.manifest(stage.needs[0]).live()
    jobs = [
        Job(work.key(entry.artifact), kind, stage.function, [entry.artifact], stage.options)
        for entry in entries
    ]
    results = work.results(jobs)
    return Manifest(
        [
            entry_for(entry.source, entry.doc, results[job.key])
            for entry, job in zip(entries, jobs, strict=True)
        ]
    )


def entry_for(source: str, doc: str, result: Result) -> ManifestEntry:
    return ManifestEntry(
        source, doc, result.artifact, result.blank, result.problems, result.pictures, result.bijoy
    )
