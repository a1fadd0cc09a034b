"""The work that a project has stored: its blobs, and a manifest for each stage."""

import contextlib
import os
import shutil
import time
from functools import cached_property

from memorise.build.hashes import FileHashes
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.pipeline import Pipeline
from memorise.store.blobs import BlobFolder
from memorise.store.files import PARTIAL, remove, write_atomically
from memorise.store.home import Project, make_private_folder
from memorise.store.memory import load_published
from memorise.store.records import pack, read_if_sound, unpack, write_record
from memorise.store.settings import Settings
from stages.common.codec import content_hash
from stages.common.errors import DamagedError


class Storage:
    def __init__(self, project: Project, pipeline: Pipeline, hashes: FileHashes, earlier: Project) -> None:
        """Retained documents come from `earlier`: the project itself, unless that is a scratch copy."""
        self.project, self._pipeline, self._hashes, self._earlier = project, pipeline, hashes, earlier
        self.blobs, self.earlier_blobs = BlobFolder(project.blobs), BlobFolder(earlier.blobs)
        self._manifests: dict[str, Manifest] = {}

    def open(self, settings: Settings) -> None:
        """Clear up after a killed run, save the settings, and delete damaged blobs. Needs the lock."""
        shutil.rmtree(self.project.temporary, ignore_errors=True)
        make_private_folder(self.project.build)
        for folder in (self.project.folder, self.project.build):
            for name in os.listdir(folder):
                if name.endswith(PARTIAL):
                    remove(os.path.join(folder, name))
        if read_if_sound(self.project.settings, Settings) != settings:
            write_record(self.project.settings, settings, durable=True)
        self.sound_blobs  # noqa: B018 - damaged blobs must go before any is relied on or written again

    def close(self) -> None:
        """Note the time, so that the next run checks only the blobs that change after it."""
        shutil.rmtree(self.project.temporary, ignore_errors=True)
        write_record(self.project.build_file("swept.json"), time.time_ns())

    @cached_property
    def sound_blobs(self) -> set[str]:
        """The names of the undamaged blobs that existed when this run began."""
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
        self._hashes.correct(target, content_hash(data))
        self._manifests[stage] = manifest

    def clear(self, stage: str) -> None:
        """Forget a stage's target and its finished work."""
        if stage == self._pipeline.first and read_if_sound(self.project.target(stage), Manifest) is not None:
            os.replace(self.project.target(stage), self.project.cleared)
        remove(self.project.target(stage))
        remove(self.project.cache(stage))
        self._manifests.pop(stage, None)
        self._hashes.correct(self.project.target(stage), "")

    def reset(self) -> None:
        self._hashes.forget()
        self.sound_blobs = self.blobs.sweep(0)
        for stage in self._pipeline:
            self.clear(stage)

    def earlier_entries(self) -> list[ManifestEntry]:
        """The first stage's manifest from the previous run or, if that is damaged, its published copy."""
        for path in (self._earlier.target(self._pipeline.first), self._earlier.cleared):
            if manifest := read_if_sound(path, Manifest):
                return manifest.entries
        if published := load_published(self._earlier):
            with contextlib.suppress(DamagedError):
                data = self.earlier_blobs.get(published.manifests[self._pipeline.first])
                return unpack(data, Manifest, "").entries
        return []
