"""Looking at files without keeping a memory of them: Markdown, and what could be digested."""

import os
import re
import sys
import tempfile
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypedDict

from msgspec.structs import replace

from memorise.build.inputs.request import Paths, as_list, read_passwords, updated
from memorise.build.inputs.scans import OcrEstimate, estimate_ocr
from memorise.build.inputs.sources import parse_source
from memorise.build.manifest import ManifestEntry
from memorise.build.publish import notices
from memorise.build.report import ProblemReport, problem_report
from memorise.build.schedule import run_stages
from memorise.build.session import Build
from memorise.build.workers.dispatch import Options, Progress
from memorise.store.files import StrPath, path_to_text, text_to_path
from memorise.store.home import Project
from memorise.store.memory import Notice, load_settings
from memorise.store.output import write_outputs
from memorise.store.settings import Source
from stages.common.codec import content_hash
from stages.common.document import decode_document
from stages.common.errors import UsageError

DEFAULT_FOLDER = "markdown_converted"
_LONGEST_NAME = 240  # bytes; file systems allow 255
# Bytes that the system allows, less what the name of a file that is being written may add.
_LONGEST_PATH = {"darwin": 1024, "win32": 32767}.get(sys.platform, 4096) - 32
_TOO_DEEP = "Its Markdown would have a longer path than the system allows. Convert its own folder instead."
_NOT_ON_WINDOWS = r'[<>:"\\|?*\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))'
_FORBIDDEN = re.compile(_NOT_ON_WINDOWS if os.name == "nt" else r"\x00", re.IGNORECASE)
_IN_THE_WAY = (
    "{} is in the way, and memorise did not write it as it stands. Move it, or choose another --out-dir."
)


class Conversion(TypedDict):
    converted: int
    out_dirs: list[str]
    problems: list[ProblemReport]
    complete: bool
    bijoy_upgraded: int
    passed_by: dict[str, int]


class ListedFile(TypedDict):
    path: str
    size: int


class FileList(TypedDict):
    files: list[ListedFile]
    bytes: int
    skipped: int
    ocr: OcrEstimate
    passed_by: dict[str, int]


def convert(
    paths: Paths,
    *,
    out_dir: StrPath | None = None,
    project: str = "default",
    config: StrPath | None = None,
    ocr: str | None = None,
    ocr_lang: str | None = None,
    bijoy: str | None = None,
    password_file: StrPath | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
) -> Conversion:
    """Write each document as `<doc>.md`, by the project's rules and stages. The project is not changed."""
    remembered = replace(load_settings(Project(project)), sources=[], imports={})
    modes = {"ocr.mode": ocr, "ocr.languages": ocr_lang, "bijoy.mode": bijoy}
    settings = updated(remembered, paths, config, modes, password_file)
    if not settings.sources:
        raise UsageError("Nothing to convert. Name a file, a folder or a glob.")
    options = Options(workers, read_passwords(password_file), progress=progress, cancel=cancel)
    with tempfile.TemporaryDirectory(prefix="memorise-") as scratch:
        build = Build(Project(project, scratch), settings, options)
        build.plan.sources = settings.sources  # without those that the configuration declares
        with build.running():
            run_stages(build, build.plan.pipeline.last_text_stage)
        return _write(build, out_dir)


def list_digestible(directory: StrPath, *, project: str = "default") -> FileList:
    """The files that a digest would open, with their sizes, and the OCR that the project lacks for them."""
    place = Project(project)
    settings = updated(replace(load_settings(place), sources=[]), as_list(directory), None, {})
    if not os.path.isfile(text_to_path(settings.config)):  # a lost configuration must not hinder a look
        settings = replace(settings, config="")
    build = Build(place, settings, Options())
    build.plan.sources = settings.sources  # without those that the configuration declares
    listing = build.plan.listing
    sizes = sorted((file.doc, listing.stamps[file.path][0]) for file in listing.files)
    return {
        "files": [{"path": doc, "size": size} for doc, size in sizes],
        "bytes": sum(size for _, size in sizes),
        "skipped": len(listing.left_out),
        "passed_by": listing.passed_by,
        "ocr": estimate_ocr(build),
    }


def default_out_dir(path: StrPath) -> str:
    """Where `convert` writes for this input when it is given no `out_dir`."""
    return _beside(parse_source(path))


def _beside(source: Source) -> str:
    folder = text_to_path(source.folder)
    return os.path.join(folder if source.file or source.glob else os.path.dirname(folder), DEFAULT_FOLDER)


def _write(build: Build, out_dir: StrPath | None) -> Conversion:
    pipeline, storage = build.plan.pipeline, build.storage
    problems = notices(storage.manifest, pipeline.text_stages, pipeline)
    entries, read = (
        storage.manifest(pipeline.last_text_stage).live(),
        storage.manifest(pipeline.first).entries,
    )
    chosen = os.path.abspath(os.path.expanduser(out_dir)) if out_dir else ""
    folders = {source.path: chosen or _beside(source) for source in build.plan.settings.sources}
    roots = {(e.source, e.doc): e.origin.root for e in read if e.origin}
    by_folder = defaultdict(list)
    # An archive is written as the list of its members, which shows those that could not be read too.
    archives = [entry for entry in read if entry.blank and entry.holds_members]
    for entry in entries + archives:
        by_folder[folders[roots[entry.source, entry.doc]]].append(entry)
    refused = []
    for folder, group in by_folder.items():
        named = _output_names(group)
        room = _LONGEST_PATH - len(os.fsencode(os.path.realpath(folder)))
        fitting = {name: entry for name, entry in named.items() if len(name.encode()) < room}
        reasons = {name: _TOO_DEEP for name in named if name not in fitting}
        for name in write_outputs(folder, _markdown(build, fitting)):
            reasons[name] = _IN_THE_WAY.format(name)
        refused += [Notice(named[n].source, named[n].doc, "failed", why, False) for n, why in reasons.items()]
    return {
        "converted": len({(e.source, e.doc) for e in entries} - {(n.source, n.doc) for n in refused}),
        "out_dirs": sorted(map(path_to_text, by_folder)),
        "problems": [problem_report(notice) for notice in refused + problems],
        "complete": all(notice.expected for notice in refused + problems),
        "bijoy_upgraded": sum(entry.bijoy for entry in entries),
        "passed_by": build.plan.listing.passed_by,
    }


def _markdown(build: Build, named: dict[str, ManifestEntry]) -> Iterator[tuple[str, bytes]]:
    from stages.common.markdown import to_markdown

    for name, entry in named.items():
        build.workers.check_cancelled()
        yield name, to_markdown(decode_document(build.storage.blobs.get(entry.artifact))).encode()


def _output_names(entries: list[ManifestEntry]) -> dict[str, ManifestEntry]:
    """Documents of the same name from two sources each go under their source's name."""
    counts = Counter(entry.doc for entry in entries)
    return {
        "/".join(map(_safe, f"{f'{entry.source}/' * (counts[entry.doc] > 1)}{entry.doc}".split("/")))
        + ".md": entry
        for entry in entries
    }


def _safe(part: str) -> str:
    safe = _FORBIDDEN.sub("_", part)
    if safe == part and len(part.encode()) <= _LONGEST_NAME:
        return part
    return f"{safe.encode()[: _LONGEST_NAME - 9].decode(errors='ignore')}~{content_hash(part.encode())[:8]}"
