"""How much OCR a digest has before it: exact for files that were converted, a quick look for others."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from memorise.build.inputs.listing import File
from memorise.build.jobs import Job
from memorise.build.manifest import ManifestEntry
from memorise.build.runners.page import Scans
from memorise.build.session import Build
from memorise.build.work import Work
from memorise.build.workers.dispatch import Workers
from memorise.store.catalog import Store
from memorise.store.files import path_to_text
from memorise.store.home import Project
from memorise.store.memory import load_published
from stages.common.document import Document, Scan
from stages.common.rulebook import Rules

if TYPE_CHECKING:
    import pypdfium2


class OcrEstimate(TypedDict):
    pages: int  # scanned pages and pictures that are still to be read
    seconds: int


def estimate_ocr(build: Build, reset: bool = False) -> OcrEstimate:
    """Writes nothing in the project. New archives, mail and Office files are not looked into."""
    from memorise.build.workers.pool import default_workers

    rules = build.plan.rules
    pages = 0 if rules["ocr"]["mode"] == "off" else _pages_to_read(build, reset)
    workers = build.workers.options.workers or default_workers(rules["build"]["memory_per_worker"])
    rounds = -(-pages // workers)
    return {"pages": pages, "seconds": round(rounds * rules["sources"]["scans"]["seconds_a_page"])}


def _pages_to_read(build: Build, reset: bool) -> int:
    plan, looks = build.plan, build.plan.rules["sources"]["scans"]
    by_path, largest = defaultdict(list), plan.rules["limits"]["file_bytes"]
    for entry in sorted(build.storage.earlier_entries(), key=lambda entry: len(entry.doc)):
        if entry.origin and entry.artifact:
            by_path[entry.origin.path].append(entry)  # a file before its members
    by_content = {entries[0].origin.content: entries for entries in by_path.values() if entries[0].origin}
    if plan.rules["ocr"]["mode"] == "force" and not _was_forced(build):
        by_content = {}
    earlier = [entry for entries in by_path.values() for entry in entries]
    read = set() if reset else _already_read(build, earlier)
    pictures: set[str] = set()
    unopened, jobs = 0, []
    for file in plan.listing.files:
        size, extension = plan.listing.stamps[file.path][0], file.doc.rpartition(".")[2].lower()
        had_scans = any(entry.pictures for entry in by_path.get(path_to_text(file.path), ()))
        if not (0 < size <= largest and (had_scans or extension in looks["paged"] + looks["pictures"])):
            continue
        if by_content and (known := by_content.get(plan.hashes.of(file.path))):
            pictures.update(picture for entry in known for picture in entry.pictures)
        elif had_scans:  # only converting it shows which of its pages are new
            jobs.append(_job(file, plan.pipeline[plan.pipeline.first].function, size))
        elif extension in looks["paged"]:
            jobs.append(_job(file, f"{__name__}:look_into", size))
        else:
            unopened += 1
    found = _pictures_found(build, jobs)
    return unopened + found.count("") + len(pictures.union(found) - read - {""})


def _was_forced(build: Build) -> bool:
    published = load_published(build.storage.project)
    return bool(published and Rules(published.overrides)["ocr"]["mode"] == "force")


def _already_read(build: Build, entries: list[ManifestEntry]) -> set[str]:
    stage = next(stage for stage in build.plan.pipeline.values() if stage.per == "page")
    pictures = {picture for entry in entries for picture in entry.pictures}
    if os.path.isdir(build.storage.project.blobs):  # format 1, whose OCR is inherited
        return pictures
    work = Work(build.plan, build.storage, build.workers, stage)
    return pictures - Scans(work, entries).unread_pictures()


def _job(file: File, function: str, size: int) -> Job:
    return Job(file.path, "file", function, [""], file.hint, file.path, size)


def _pictures_found(build: Build, jobs: list[Job]) -> list[str]:
    """By workers, so that a bad file costs only its own count."""
    options = replace(build.workers.options, scheduler=None, progress=None)
    with tempfile.TemporaryDirectory(prefix="memorise-") as folder:
        scratch = Project("scratch", folder)
        with closing(Workers(scratch, Store(scratch), build.plan.rules, "", options)) as workers:
            results = [result for _, result in workers.run("look", jobs)]
    return [
        picture
        for result in results
        for picture in result.pictures or [result.changed_to] * result.is_picture
    ]


def look_into(
    data: bytes, hint: str, rules: Rules, keep: Callable[[bytes], str], passwords: Sequence[str]
) -> Document:
    """Stands in for convert, in a worker. It gives a scan without a picture for each page that needs OCR."""
    if b"%PDF-" in data[:1024]:
        pages = _scanned_pages(data, rules, passwords)
    else:
        from stages.common.pictures import opened

        with opened(data, rules) as image:
            pages = getattr(image, "n_frames", 1)
    return Document(scans=[Scan("", 0)] * pages)


def _scanned_pages(data: bytes, rules: Rules, passwords: Sequence[str]) -> int:
    from stages.convert.pdf.opening import Source

    source = Source(data, passwords)  # it holds the bytes that pdfium reads
    with closing(source.pdf) as pdf:
        if rules["ocr"]["mode"] == "force":
            return len(pdf)
        if b"/Image" not in data:  # a picture's dictionary is never compressed or encrypted
            return 0
        count = min(len(pdf), max(1, rules["sources"]["scans"]["sampled_pages"]))
        scanned = 0
        for number in range(count):
            with closing(pdf[number * len(pdf) // count]) as page:
                scanned += _needs_ocr(page, rules)
        return round(scanned * len(pdf) / count)


def _needs_ocr(page: "pypdfium2.PdfPage", rules: Rules) -> bool:
    """A picture with next to no text, or a large one among text. One that fills a page of text was read."""
    from pypdfium2 import raw

    limits, (width, height) = rules["pdf"]["scans"], page.get_size()
    boxes = [picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    if not boxes:
        return False
    cover = sum((right - left) * (top - low) for left, low, right, top in boxes) / max(1, width * height)
    characters = page.get_textpage().count_chars()
    if characters > limits["few_characters"]:
        return bool(limits["picture_cover"] <= cover < limits["page_cover"])
    return bool(not characters or cover >= limits["picture_cover"])
