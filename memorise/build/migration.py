"""From format 1, a file for each blob, to format 2.

The old files answer questions until the last step, and a migration that was killed simply starts again.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from memorise.build.cache import ResultCache
from memorise.build.jobs import Result
from memorise.build.manifest import Manifest
from memorise.build.plan import Plan
from memorise.build.recipes import Recipes
from memorise.build.runners.page import page_key, picture_key, scan_keys
from memorise.build.storage import Storage
from memorise.store.blobs import BlobFolder
from memorise.store.files import erase_folder, remove
from memorise.store.memory import Published, load_published
from memorise.store.records import read_if_sound, unpack, write_record
from stages.common.codec import decode, encode
from stages.common.document import Block, Document, Problem, Scan
from stages.common.errors import DamagedError
from stages.common.rulebook import Rules


def migrate(plan: Plan, storage: Storage) -> None:
    """Needs the lock, and an open storage."""
    project, published = storage.project, load_published(storage.project)
    if not (published and published.packed):
        write_record(project.settings, plan.settings, durable=True)  # from here on, format 1 keeps out
        loose = BlobFolder(project.blobs)
        for name in loose.names():
            with contextlib.suppress(DamagedError):
                data = loose.get(name)
                storage.blobs.put(data, compress=len(data) < plan.rules["build"]["mapped_bytes"])
        for path in (project.build_file("swept.json"), *map(project.cache, plan.pipeline)):
            remove(path)
        _inherit_ocr(plan, storage, published)
        storage.blobs.save(durable=True)
        if published:
            published.packed, published.stamps = True, {}
            write_record(project.memory, published, durable=True)
    erase_folder(project.blobs)


def _inherit_ocr(plan: Plan, storage: Storage, published: Published | None) -> None:
    """Fill the OCR cache from the documents that were read, since the old cache's keys cannot be undone."""
    rules = Rules(published.overrides) if published else plan.rules
    if rules["ocr"]["mode"] == "off":
        return
    recipe = Recipes(rules).of(plan.pipeline["ocr"])
    with contextlib.closing(ResultCache(storage.project.cache("ocr"))) as cache:
        for content, converted, merged in _scanned(storage, published):
            scans, was_whole = (
                converted.scans,
                all(p.code == "empty" for p in _new_problems(converted, merged)),
            )
            sharing = Counter((scan.position, _place(scan)) for scan in scans)
            own_keys = scan_keys(content, [scan.picture for scan in scans])
            for scan, own_key, blocks in zip(scans, own_keys, _texts(converted, merged), strict=True):
                if not (blocks or was_whole):
                    continue
                # Neighbouring pictures' text cannot be told apart, so it holds for this file only.
                keys = [own_key if sharing[scan.position, _place(scan)] > 1 else picture_key(scan)]
                keys += [] if scan.incidental else [page_key(content, scan)]
                for key in keys:
                    cache.add(key, Result(storage.blobs.put(encode(blocks), compress=True), recipe=recipe))


def _scanned(storage: Storage, published: Published | None) -> Iterator[tuple[str, Document, Document]]:
    """Each file with scans: its hash, and its document before and after OCR."""
    converted, merged = (_manifest(storage, published, stage) for stage in ("convert", "ocr"))
    after = {(entry.source, entry.doc): entry.artifact for entry in merged.entries}
    for entry in converted.entries:
        if entry.pictures and entry.origin and (artifact := after.get((entry.source, entry.doc))):
            with contextlib.suppress(DamagedError):
                old, new = (decode(storage.blobs.get(name), Document) for name in (entry.artifact, artifact))
                yield entry.origin.content, old, new


def _manifest(storage: Storage, published: Published | None, stage: str) -> Manifest:
    """The published manifests belong together, which the targets of a killed digest may not."""
    if not published:
        return read_if_sound(storage.project.target(stage), Manifest) or Manifest()
    with contextlib.suppress(DamagedError):
        return unpack(storage.blobs.get(published.manifests[stage]), Manifest, stage)
    return Manifest()


def _new_problems(converted: Document, merged: Document) -> list[Problem]:
    return [problem for problem in merged.problems if problem not in converted.problems]


def _texts(converted: Document, merged: Document) -> list[list[Block]]:
    """What format 1's merge put in for each scan. Of scans that stand together, the first gets it all."""
    blocks = [b for b in merged.blocks if b.kind != "furniture" or not b.text.startswith("(No text found")]
    texts: list[list[Block]] = [[] for _ in converted.scans]
    at = copied = 0  # how far into the merged blocks, and into the converted ones
    for number, scan in sorted(enumerate(converted.scans), key=lambda pair: pair[1].position):
        start = at + max(0, scan.position - copied)
        following = (blocks[index] for index in range(start, len(blocks)))
        place = _place(scan)
        if text := list(takewhile(lambda b: b.ocr and _place(b) == place, following)):  # noqa: B023
            texts[number], at, copied = text, start + len(text), max(copied, scan.position + scan.replaces)
    return texts


def _place(item: Scan | Block) -> tuple[int | None, int | None, str | None]:
    return item.page, item.slide, item.sheet
