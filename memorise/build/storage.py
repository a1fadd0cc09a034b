"""The work that a project has stored: its blobs, and a manifest for each stage."""

import contextlib
import os
import shutil
from functools import cached_property

from memorise.build.hashes import FileHashes
from memorise.build.manifest import Manifest, ManifestEntry
from memorise.build.pipeline import Pipeline
from memorise.store.blobs import BlobFolder
from memorise.store.catalog import Store
from memorise.store.files import PARTIAL, remove, write_atomically
from memorise.store.home import Project, make_private_folder
from memorise.store.memory import blobs_of, load_published
from memorise.store.records import compressed, pack, read_if_sound, unpack, write_record
from memorise.store.settings import Settings
from stages.common.codec import content_hash
from stages.common.errors import DamagedError


class Storage:
    def __init__(self, project: Project, pipeline: Pipeline, hashes: FileHashes, earlier: Project) -> None:
        """Retained documents come from `earlier`: the project itself, unless that is a scratch copy."""
        self.project, self._pipeline, self._hashes, self._earlier = project, pipeline, hashes, earlier
        self.blobs = Store(project)
        self._manifests: dict[str, Manifest] = {}
        self._is_open = False

    def open(self, settings: Settings) -> None:
        """Clear up after a killed run, save the settings, and check the blobs. Needs the lock."""
        shutil.rmtree(self.project.temporary, ignore_errors=True)
        make_private_folder(self.project.build)
        for folder in (self.project.folder, self.project.build):
            for name in os.listdir(folder):
                if name.endswith(PARTIAL):
                    remove(os.path.join(folder, name))
        if read_if_sound(self.project.settings, Settings) != settings:
            write_record(self.project.settings, settings, durable=True)
        self.blobs.open()
        self._is_open = True

    def close(self) -> None:
        shutil.rmtree(self.project.temporary, ignore_errors=True)
        self.blobs.save()

    def has_blob(self, name: str) -> bool:
        return name in self.blobs.load()

    def secure(self, name: str) -> bool:
        """Whether a blob of an earlier run is there. A rebuild in a scratch folder copies it."""
        if not self._is_open:
            return name in self._earlier_blobs
        if not self.has_blob(name) and self._earlier is not self.project:
            with contextlib.suppress(DamagedError):
                self.blobs.put(self._earlier_blobs.get(name))
        return self.has_blob(name)

    def manifest(self, stage: str) -> Manifest:
        if stage not in self._manifests:
            manifest = read_if_sound(self.project.target(stage), Manifest)
            if manifest is None:
                raise DamagedError(f"The {stage} stage has no target yet. Run it first.")
            self._manifests[stage] = manifest
        return self._manifests[stage]

    def save_manifest(self, stage: str, manifest: Manifest) -> None:
        data, target = compressed(pack(manifest)), self.project.target(stage)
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
        self.blobs.open(check_all=True)
        for stage in self._pipeline:
            self.clear(stage)

    def earlier_entries(self) -> list[ManifestEntry]:
        return self.earlier_manifest(self._pipeline.first).entries

    def earlier_manifest(self, stage: str) -> Manifest:
        """A stage's manifest from the previous run or, if that is gone, its published copy."""
        cleared = [self._earlier.cleared] if stage == self._pipeline.first else []
        for path in (self._earlier.target(stage), *cleared):
            if manifest := read_if_sound(path, Manifest):
                return manifest
        published = load_published(self._earlier)
        if published and stage in published.manifests:
            blobs = self.blobs if self._is_open and self._earlier is self.project else self._earlier_blobs
            with contextlib.suppress(DamagedError):
                return unpack(blobs.get(published.manifests[stage]), Manifest, "")
        return Manifest()

    @cached_property
    def _earlier_blobs(self) -> Store | BlobFolder:
        return blobs_of(self._earlier, load_published(self._earlier))
