"""Checking that a memory is what its documents give when built from nothing."""

import tempfile
from typing import TypedDict

from memorise.build.inputs.request import read_passwords
from memorise.build.manifest import Manifest
from memorise.build.report import publish_and_report
from memorise.build.schedule import run_stages
from memorise.build.session import Build
from memorise.build.workers.dispatch import Options, Progress
from memorise.store.files import StrPath
from memorise.store.home import Project
from memorise.store.memory import Memory, read_memory
from memorise.store.records import unpack


class Difference(TypedDict):
    stage: str
    doc: str | None  # for a corpus stage, the name of its output


class Verification(TypedDict):
    ok: bool
    fingerprint: str
    rebuilt: str
    expected: str | None
    difference: Difference | None
    retained: list[str]


def verify(
    *,
    project: str = "default",
    expect: str | None = None,
    password_file: StrPath | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Rebuild in a scratch folder and compare. With `expect`, the fingerprint must also be that one."""
    place, options = Project(project), Options(workers, read_passwords(password_file), progress=progress)
    expect = expect and expect.strip()  # as read from a file
    memory, stored = read_memory(project, lambda memory: (memory, _manifests(memory)), finished=True)
    with tempfile.TemporaryDirectory(prefix="memorise-") as scratch:
        build = Build(Project(project, scratch), memory.published.settings, options, like=place)
        with build.running():
            run_stages(build)
            rebuilt = str(publish_and_report(build)["fingerprint"])
        converted = build.storage.manifest(build.plan.pipeline.first).live()
        same = rebuilt == memory.published.fingerprint
        return {
            "ok": same and expect in (None, rebuilt),
            "fingerprint": memory.published.fingerprint,
            "rebuilt": rebuilt,
            "expected": expect,
            "difference": None if same else _first_difference(stored, build),
            "retained": [e.doc for e in converted if e.origin and e.origin.retained],
        }


def _manifests(memory: Memory) -> dict[str, Manifest]:
    """The published manifests. Every blob is read too, to find damage that left its file times alone."""
    manifests = {
        stage: unpack(memory.blobs.get(name), Manifest, stage)
        for stage, name in memory.published.manifests.items()
    }
    for name in set[str]().union(*(manifest.blobs() for manifest in manifests.values())):
        memory.blobs.get(name)
    return manifests


def _first_difference(stored: dict[str, Manifest], build: Build) -> Difference:
    for stage in build.plan.pipeline:
        if stage not in stored:
            return {"stage": stage, "doc": None}
        if differing := _artifacts(stored[stage]) ^ _artifacts(build.storage.manifest(stage)):
            return {"stage": stage, "doc": min(differing)[0]}
    return {"stage": list(build.plan.pipeline)[-1], "doc": None}


def _artifacts(manifest: Manifest) -> set[tuple[str, str]]:
    return {(entry.doc, entry.artifact) for entry in manifest.live()} | set(manifest.outputs.items())
