"""Publishing the text that is ready, while OCR or the whole-pile stages are still to come."""

from collections.abc import Callable

from msgspec.structs import replace

from memorise.build import runners
from memorise.build.manifest import Manifest
from memorise.build.publish import contents_of, gather
from memorise.build.session import Build
from memorise.build.work import Work
from memorise.store.memory import Early, Published, load_published
from memorise.store.records import write_record
from stages.common.codec import encode


def publish_draft(build: Build, stage: str, manifest: Manifest, pages: int) -> None:
    """Take an unfinished manifest through the stages up to the index. No target is written."""
    drafts, names = {stage: manifest}, build.plan.pipeline.searchable
    for name in names[names.index(stage) + 1 :]:
        work = Work(build.plan, build.storage, build.workers, build.plan.pipeline[name], drafts)
        drafts[name] = runners.run(work)
    _publish(build, lambda name: drafts[name] if name in drafts else build.storage.manifest(name), pages)


def publish_text(build: Build) -> None:
    """Once the index is up to date."""
    _publish(build, build.storage.manifest, 0)


def _publish(build: Build, manifest_of: Callable[[str], Manifest], pages: int) -> None:
    plan, storage = build.plan, build.storage
    before = load_published(storage.project)
    published = before or Published("", "", {}, {}, plan.settings, packed=True)
    text, finished = (
        gather(plan.pipeline, plan.pipeline.searchable, manifest_of),
        contents_of(storage, before),
    )
    ocr = f"OCR of {pages:,} scanned page{'s' * (pages > 1)} or picture{'s' * (pages > 1)}"
    if finished and text.is_text_of(finished):  # which answers better, as it has its graph
        early = Early(published.contents, published.overrides, ocr) if pages else None
    else:
        pending = f"{ocr}, then " * bool(pages) + "the graph of names and the summaries"
        early = Early(storage.blobs.put(encode(text)), plan.rules.overrides, pending)
    if early != published.early:
        build.workers.check_cancelled()
        storage.blobs.save()
        write_record(storage.project.memory, replace(published, early=early), durable=True)
