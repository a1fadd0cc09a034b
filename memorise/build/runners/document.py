"""A stage that makes one artifact from each document's artifact of the stage before."""

from functools import cache

from msgspec.structs import replace

from memorise.build.jobs import Job, JobKind, Result, resolve
from memorise.build.manifest import Manifest, ManifestEntry, Origin
from memorise.build.work import Work
from stages.common.codec import encode


def run(work: Work) -> Manifest:
    stage = work.stage
    kind: JobKind = stage.takes if stage.options is None else "own"
    inputs = work.input(stage.needs[0]).live()
    results = work.results(
        (entry.artifact for entry in inputs), lambda key: Job(key, kind, stage.function, [key], stage.options)
    )

    @cache
    def earlier() -> dict[tuple[str, str], ManifestEntry]:
        return {(e.source, e.doc): e for e in work.storage.earlier_manifest(stage.name).live()}

    entries = []
    for given in inputs:
        source, doc, result = given.source, given.doc, results[given.artifact]
        entry = entry_for(source, doc, result)
        if not result.artifact and stage.takes == "segments":
            entry = _searchable_all_the_same(work, entry, result)
        elif not result.artifact and result.problems[0].code in ("killed", "tool"):
            kept = entry_for(source, doc, result.earlier) if result.earlier else earlier().get((source, doc))
            if kept and work.storage.secure(kept.artifact):
                problem = replace(
                    result.problems[0], cause=f"{result.problems[0].cause}; its earlier text is kept"
                )
                entries.append(replace(entry, problems=[problem], origin=Origin("", "", retained=True)))
                entry = kept
        entries.append(entry)
    return Manifest(entries)


def entry_for(source: str, doc: str, result: Result) -> ManifestEntry:
    return ManifestEntry(
        source, doc, result.artifact, result.blank, result.problems, result.pictures, result.bijoy
    )


def _searchable_all_the_same(work: Work, entry: ManifestEntry, result: Result) -> ManifestEntry:
    """The index has numbered the document already, so it stays, with nothing found in it."""
    from stages.common.chunks import Segments

    if result.earlier:
        artifact, outcome = result.earlier.artifact, "the names found earlier are kept"
    else:
        nothing = resolve(work.stage.function)(Segments([]), work.plan.rules)
        artifact, outcome = work.storage.blobs.put(encode(nothing)), "its text is searched, but not its names"
    problem = replace(result.problems[0], cause=f"{result.problems[0].cause}; {outcome}")
    return replace(entry, artifact=artifact, problems=[problem])
