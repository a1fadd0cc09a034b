"""OCR: each scan is a job of its own, and the results are merged into their documents."""

from memorise.build.jobs import Job, Result, describe, resolve
from memorise.build.manifest import Manifest
from memorise.build.runners.document import entry_for
from memorise.build.work import Work
from stages.common.codec import decode, encode
from stages.common.document import Block, Document, Problem

_OFF = Result(problems=[Problem("OCR is off", "Pass --ocr auto to read it", "unsupported")])


def run(work: Work) -> Manifest:
    entries = work.storage.manifest(work.stage.needs[0]).live()
    jobs = {entry.artifact: _jobs(work, entry.artifact) for entry in entries if entry.pictures}
    results = {}
    if work.plan.rules["ocr"]["mode"] != "off":
        results = work.results(job for scans in jobs.values() for job in scans)
    merged = {
        artifact: _merge(work, artifact, [_best(results.get(job.key, _OFF)) for job in scans])
        for artifact, scans in jobs.items()
    }
    return Manifest(
        [
            entry_for(
                entry.source,
                entry.doc,
                merged.get(entry.artifact) or Result(entry.artifact, entry.problems, bijoy=entry.bijoy),
            )
            for entry in entries
        ],
        pieces=sorted({_best(result).artifact for result in results.values()} - {""}),
    )


def _best(result: Result) -> Result:
    return result.earlier or result


def _jobs(work: Work, artifact: str) -> list[Job]:
    return [
        Job(work.key(scan.picture, scan.language), "page", work.stage.function, [scan.picture], scan.language)
        for scan in decode(work.storage.blobs.get(artifact), Document).scans
    ]


def _merge(work: Work, artifact: str, results: list[Result]) -> Result:
    key = work.key(work.conditions, artifact, encode([(r.artifact, r.problems) for r in results]).hex())
    if known := work.cached(key):
        return known
    blobs = work.storage.blobs
    texts = [
        decode(blobs.get(page.artifact), list[Block]) if page.artifact else page.problems[0]
        for page in results
    ]
    merge = resolve(work.stage.merge)
    document = merge(decode(blobs.get(artifact), Document), texts, work.plan.rules)
    result = describe(document, blobs.put(encode(document)))
    work.record(key, result)
    return result
