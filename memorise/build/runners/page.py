"""OCR: each scan is a job of its own, and the results are merged into their documents."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from memorise.build.jobs import Job, Result, describe, resolve
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.runners.document import entry_for
from memorise.build.work import Work, key_of
from memorise.store.files import text_to_path
from stages.common.codec import decode, encode
from stages.common.document import Block, Document, Problem, Scan, decode_document

_OFF = Result(problems=[Problem("OCR is off", "Pass --ocr auto to read it", "unsupported")])
_PENDING = Result(problems=[Problem("OCR has not reached it yet", "Let the digest finish", "pending")])
_HINDRANCES = {"killed", "tool", "unavailable"}


def run(work: Work) -> Manifest:
    scans = Scans(work, work.input(work.stage.needs[0]).live())
    if work.plan.rules["ocr"]["mode"] != "off":
        scans.read()
    manifest = scans.manifest()
    for cause, count in Counter(scans.kept_despite).items():
        work.workers.warnings.append(f"{cause}. What OCR read earlier is kept, for {count:,} of the files.")
    return manifest


def picture_key(scan: Scan) -> str:
    return key_of(scan.picture, scan.language)


def scan_keys(content: str, pictures: Iterable[str]) -> Iterator[str]:
    """For text inherited from format 1: a key for each picture as it stands in one file."""
    seen: Counter[str] = Counter()
    for picture in pictures:
        seen[picture] += 1
        yield key_of(content, picture, str(seen[picture]))


def page_key(content: str, scan: Scan) -> str:
    """For text inherited from format 1: a page of a file, however today's reader cuts it out."""
    return key_of(content, f"page {scan.page} {scan.slide} {scan.sheet}")


class Scans:
    """The scans of some converted documents, and what has been read of them."""

    def __init__(self, work: Work, entries: list[ManifestEntry]) -> None:
        self._work, self._entries = work, entries
        self._results: dict[str, Result] = {}
        self._misses: dict[str, Job] = {}
        self._pictures: dict[str, str] = {}  # by key
        scanned = {_content(entry): entry for entry in self._entries if entry.pictures}
        self._keys = {content: list(self._look_up(entry)) for content, entry in scanned.items()}
        earlier = work.storage.earlier_manifest(work.stage.name).live() if scanned else []
        self._by_content = {entry.scanned: entry for entry in earlier}
        self._by_name = {(entry.source, entry.doc): entry for entry in earlier}
        self.kept_despite: list[str] = []

    def unread_pictures(self) -> set[str]:
        failed = (key for key, result in self._results.items() if not (result.earlier or result).artifact)
        return {self._pictures[key] for key in (*self._misses, *failed)}

    def read(self) -> None:
        """In rounds, so that the text so far can be published before each."""
        work, waiting = self._work, list(self._misses.values())
        work.workers.expect(work.stage.name, len(waiting))
        pages, seconds = (work.plan.rules["build"][key] for key in ("first_round_pages", "round_seconds"))
        while waiting:
            began = time.monotonic()
            if work.show:
                work.show(self.manifest(), self._unread_pages())
            shown = time.monotonic()
            jobs, waiting = waiting[:pages], waiting[pages:]
            for job, result in work.execute(jobs):
                work.record(job.key, result)
                self._results[job.key] = result
            # Publishing must stay a small part of the time.
            wanted = max(seconds, 20 * (shown - began))
            pages = max(pages, int(pages * min(4, wanted / (time.monotonic() - shown))))

    def manifest(self) -> Manifest:
        self.kept_despite = []
        entries = [
            self._entry(e)
            if e.pictures
            else ManifestEntry(e.source, e.doc, e.artifact, problems=e.problems, bijoy=e.bijoy)
            for e in self._entries
        ]
        pieces = {(result.earlier or result).artifact for result in self._results.values()}
        return Manifest(entries, pieces=sorted(pieces - {""}))

    def _unread_pages(self) -> int:
        """Those of which no earlier reading stands in."""
        keys = {
            key for content, keys in self._keys.items() if content not in self._by_content for key in keys
        }
        return len(keys - self._results.keys())

    def _look_up(self, entry: ManifestEntry) -> Iterator[str]:
        """The key of each of the document's scans, whose result or else job is noted."""
        work, content = self._work, _content(entry)
        languages = entry.languages or [""] * len(entry.pictures)
        scans: list[Scan] = []
        for number, own_key in enumerate(scan_keys(content, entry.pictures)):
            picture, language = entry.pictures[number], languages[number]
            key = picture_key(Scan(picture, 0, language=language))
            if work.cache.get(own_key):
                key = own_key
            elif not work.cache.get(key) and work.storage.has_blob(entry.artifact):
                scans = scans or decode_document(work.storage.blobs.get(entry.artifact)).scans
                if not scans[number].incidental and work.cache.get(page_key(content, scans[number])):
                    key = page_key(content, scans[number])
            if result := work.cached(key):
                self._results[key] = result
            else:
                path = text_to_path(entry.origin.path) if entry.in_place and entry.origin else ""
                self._misses[key] = Job(key, "page", work.stage.function, [picture], language, path)
            self._pictures[key] = picture
            yield key

    def _entry(self, entry: ManifestEntry) -> ManifestEntry:
        work, content = self._work, _content(entry)
        results = [self._results.get(key, _PENDING) for key in self._keys[content]]
        if work.plan.rules["ocr"]["mode"] == "off":
            results = [_OFF] * len(results)
        best = [result.earlier or result for result in results]
        merged = entry_for(entry.source, entry.doc, self._merge(entry.artifact, best))
        merged.scanned, earlier = content, self._by_content.get(content)
        if any(result is _PENDING for result in results):  # meanwhile it answers as it did
            earlier = earlier or self._by_name.get((entry.source, entry.doc))
        elif not earlier or not _is_hindered(merged) or (merged.live and _is_hindered(earlier)):
            earlier = None
        if earlier and work.storage.secure(earlier.artifact):
            merged = replace(earlier, source=entry.source, doc=entry.doc)
        if troubles := [r.problems[0].cause for r in results if r.problems and (earlier or r.earlier)]:
            self.kept_despite.append(troubles[0])
        return merged

    def _merge(self, artifact: str, results: list[Result]) -> Result:
        work, blobs = self._work, self._work.storage.blobs
        key = key_of(work.conditions, artifact, encode([(r.artifact, r.problems) for r in results]).hex())
        known = work.cache.get(key)
        if known and work.storage.has_blob(known.artifact):
            return known
        texts = [
            decode(blobs.get(page.artifact), list[Block]) if page.artifact else page.problems[0]
            for page in results
        ]
        document = resolve(work.stage.merge)(decode(blobs.get(artifact), Document), texts, work.plan.rules)
        result = describe(document, blobs.put(encode(document), compress=True))
        work.cache.add(key, result)
        return result


def _content(entry: ManifestEntry) -> str:
    """What tells one scanned document from another: its file's bytes."""
    return entry.origin.content if entry.origin else entry.artifact


def _is_hindered(entry: ManifestEntry) -> bool:
    return any(problem.code in _HINDRANCES for problem in entry.problems)
