"""One build of one project: its inputs, its store and its workers. The tasks are made from this."""

import contextlib
import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from memorise.build.config import Config, load_config
from memorise.build.hashes import FileHashes
from memorise.build.jobs import Context, Job
from memorise.build.listing import Listing, list_sources
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.pipeline import OWN_STAGES_BEFORE, Stage, load_pipeline
from memorise.build.sources import parse_source, refreshed
from memorise.build.versions import Versions, recipe_of
from memorise.store.blobs import BlobFolder
from memorise.store.files import PARTIAL, path_to_text, remove, text_to_path, write_atomically
from memorise.store.home import Project, make_private_folder
from memorise.store.memory import load_published
from memorise.store.records import pack, read_if_sound, unpack, write_record
from memorise.store.settings import Settings
from stages.common.codec import content_hash
from stages.common.errors import CancelledError, DamagedError, MemoriseError, UsageError
from stages.common.rulebook import Rules

if TYPE_CHECKING:
    from memorise.build.pool import Pool

Progress = Callable[[str, int, int], None]
MODES = ("auto", "off", "force")
_first_seen: dict[str, str] = {}  # the hashes of our own code and rules at this process's first digest


@dataclass(frozen=True)
class Options:
    """How one run goes about it. None of this is remembered."""

    workers: int | None = None
    passwords: Sequence[str] = ()
    retry_failed: bool = False
    scheduler: str | None = None
    progress: Progress | None = None
    cancel: threading.Event | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"workers: expected 1 or more, not {self.workers}")


class Build:
    """Creating one only reads. Call `start` with the project's lock held, and `finish` afterwards."""

    def __init__(
        self, project: Project, settings: Settings, options: Options, like: Project | None = None
    ) -> None:
        """A build in a scratch folder takes its retained documents from the project that it is `like`."""
        self.project, self.options = project, options
        self.config = load_config(text_to_path(settings.config)) if settings.config else Config()
        self.settings = _with_declared_sources(settings, self.config)
        self.sources = self.settings.all_sources
        self.rules = effective_rules(self.config, settings)
        self.stages = {stage.name: stage for stage in load_pipeline(self.config)}
        self.last_document_stage = self.stages[OWN_STAGES_BEFORE].needs[0]
        self.blobs = BlobFolder(project.blobs)
        self.hashes = FileHashes(project.build_file("hashes.json"))
        self.versions = Versions(project.build_file("programs.json"))
        self.ran = dict.fromkeys(self.stages, 0)
        self.warnings: list[str] = []
        self._earlier = like or project
        self.earlier_blobs = BlobFolder(self._earlier.blobs)
        self._manifests: dict[str, Manifest] = {}
        self._pools: dict[str, Pool] = {}
        self._started = False

    # The inputs

    @cached_property
    def listing(self) -> Listing:
        return list_sources(self.sources, self.config, self.rules, self.settings.password_files)

    def recipe(self, stage: Stage) -> str:
        return recipe_of(stage, self.rules, self.hashes, self.versions)

    def earlier_entries(self) -> list[ManifestEntry]:
        """Convert's last manifest, or if that is damaged the published copy of it."""
        for path in (self._earlier.target("convert"), self._earlier.cleared):
            if manifest := read_if_sound(path, Manifest):
                return manifest.entries
        if published := load_published(self._earlier):
            with contextlib.suppress(DamagedError):
                return unpack(self.earlier_blobs.get(published.manifests["convert"]), Manifest, "").entries
        return []

    # The store

    @cached_property
    def sound_blobs(self) -> set[str]:
        """Those there when the run began."""
        return self.blobs.sweep(read_if_sound(self.project.build_file("swept.json"), int) or 0)

    def has_blob(self, name: str) -> bool:
        return name in self.sound_blobs or name in self.blobs

    def manifest(self, stage: str) -> Manifest:
        if stage not in self._manifests:
            manifest = read_if_sound(self.project.target(stage), Manifest)
            if manifest is None:
                raise DamagedError(f"The {stage} stage has no target yet. Run it first.")
            self._manifests[stage] = manifest
        return self._manifests[stage]

    def save_manifest(self, stage: str, manifest: Manifest) -> None:
        data, target = pack(manifest), self.project.target(stage)
        write_atomically(target, data)
        self.hashes.correct(target, content_hash(data))
        self._manifests[stage] = manifest

    def clear(self, stage: str) -> None:
        """Forget a stage's target and its finished work."""
        if stage == "convert" and read_if_sound(self.project.target(stage), Manifest) is not None:
            os.replace(self.project.target(stage), self.project.cleared)
        remove(self.project.target(stage))
        remove(self.project.cache(stage))
        self._manifests.pop(stage, None)
        self.hashes.correct(self.project.target(stage), "")

    def reset(self) -> None:
        self.hashes.forget()
        self.sound_blobs = self.blobs.sweep(0)
        for stage in self.stages:
            self.clear(stage)

    # The run

    def start(self) -> None:
        shutil.rmtree(self.project.temporary, ignore_errors=True)
        make_private_folder(self.project.build)
        for folder in (self.project.folder, self.project.build):
            for name in os.listdir(folder):
                if name.endswith(PARTIAL):
                    remove(os.path.join(folder, name))
        if read_if_sound(self.project.settings, Settings) != self.settings:
            write_record(self.project.settings, self.settings, durable=True)
        self._refuse_upgraded_code()
        self.sound_blobs  # noqa: B018 - damaged blobs must go before any is relied on or written again
        self._started = True  # only now, or `finish` would vouch for blobs that were not checked

    def _refuse_upgraded_code(self) -> None:
        """A server or a watch would store the output of the code that it loaded under the new code's name."""
        for stage in self.stages.values():
            if stage.options is None:
                for path in stage.code + stage.rule_files:
                    if _first_seen.setdefault(path, self.hashes.of(path)) != self.hashes.of(path):
                        raise MemoriseError(f"memorise was changed while it ran ({path}). Start it again.")

    def finish(self) -> None:
        while self._pools:
            self._pools.popitem()[1].close()
        if self._started:
            self._started = False
            shutil.rmtree(self.project.temporary, ignore_errors=True)
            with contextlib.suppress(OSError):  # these only spare work, and must not hide a real error
                self.hashes.save()
                self.versions.save()
                write_record(self.project.build_file("swept.json"), time.time_ns())

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        try:
            self.start()
            yield
        finally:
            self.finish()

    def pool_for(self, job: Job) -> "Pool":
        """Passwords, users' code and corpus-wide work never leave this machine."""
        stays = job.kind in ("own", "piece") or (job.kind == "file" and self.options.passwords)
        place = "" if stays else self.options.scheduler or ""
        if place not in self._pools:
            self._pools[place] = self._new_pool(place)
        return self._pools[place]

    def _new_pool(self, scheduler: str) -> "Pool":
        from memorise.build.pool import LocalPool, default_workers

        if scheduler:
            from memorise.build.cluster import ClusterPool

            return ClusterPool(scheduler, self.blobs, self.rules, self.warnings.append)
        make_private_folder(self.project.temporary)
        size = self.options.workers or default_workers(self.rules["build"]["memory_per_worker"])
        context = Context(self.rules, self.options.passwords, self.config.folder)
        return LocalPool(size, self.project.blobs, self.project.temporary, context)

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.options.progress:
            self.options.progress(stage, done, total)

    def check_cancelled(self) -> None:
        if self.options.cancel and self.options.cancel.is_set():
            raise CancelledError("Cancelled. The earlier memory stands, and finished work is kept.")


def _with_declared_sources(settings: Settings, config: Config) -> Settings:
    found = {path_to_text(path): parse_source(path) for path in config.sources}
    return replace(
        settings, declared={path: refreshed(settings.declared.get(path), now) for path, now in found.items()}
    )


def effective_rules(config: Config, settings: Settings) -> Rules:
    """The shipped rules, under the configuration's overrides, under the command line's."""
    overrides = {name: dict(keys) for name, keys in config.rules.overrides.items()}
    for dotted, value in sorted(settings.options.items()):
        name, _, key = dotted.partition(".")
        overrides.setdefault(name, {})[key] = value
    for name in ("ocr", "bijoy"):
        mode = overrides.get(name, {}).get("mode", "auto")
        if mode not in MODES:
            where = name if f"{name}.mode" in settings.options else f"{config.path}: rules.{name}.mode"
            raise UsageError(f"{where}: expected one of {', '.join(MODES)}, not {mode!r}")
        if mode == "auto" and name in overrides:  # saying the default must not rerun anything
            overrides[name].pop("mode", None)
    return Rules({name: keys for name, keys in overrides.items() if keys})
