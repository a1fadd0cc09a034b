"""The published memory. `memory.json` names its blobs, so replacing that one file publishes a digest."""

import contextlib
import os
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from msgspec import Struct

from memorise.store.blobs import BlobFolder
from memorise.store.files import Stamp, stamp_of, text_to_path
from memorise.store.home import Project, projects_folder
from memorise.store.records import read_if_sound, read_record
from memorise.store.settings import Settings
from stages.common.codec import decode
from stages.common.corpus import Corpus
from stages.common.errors import DamagedError, MemoriseError, NoMemoryError
from stages.common.rulebook import Rules

T = TypeVar("T")
Status = Literal["failed", "retained", "partly read", "skipped"]
_OPEN_AT_MOST = 8
_NAMES_SHOWN = 10


class Notice(Struct, gc=False):
    """An input that was not read in full."""

    source: str
    doc: str
    status: Status
    reason: str
    expected: bool  # it was left out on purpose or holds no text, so nothing is amiss


class Contents(Struct):
    """What a memory holds. `docs`, `sources`, `paths` and each list of artifacts are parallel."""

    docs: list[str]
    sources: list[str]
    paths: list[str]  # of the original or its outermost container; "" for an import
    artifacts: dict[str, list[str]]
    outputs: dict[str, str]
    retained: list[int]
    problems: list[Notice]
    upgraded: int  # how many documents had Bijoy text


class Published(Struct):
    fingerprint: str
    contents: str  # the hash of the Contents
    manifests: dict[str, str]  # stage -> the hash of a copy of its manifest
    stamps: dict[str, Stamp]  # of the large blobs, taken when they were known to be sound
    overrides: dict[str, Any]
    settings: Settings  # a second copy, in case project.json is lost


class Memory(Corpus):
    """A project's published corpus, read-only, with its documents' sources, paths and problems."""

    def __init__(self, project: Project, published: Published) -> None:
        self._folder = BlobFolder(project.blobs, published.stamps)
        contents = decode(self._folder.get(published.contents), Contents)
        super().__init__(contents.docs, contents.artifacts, contents.outputs, self._folder)
        self.project = project.name
        self.published = published
        self.fingerprint = published.fingerprint
        self.rules = Rules(published.overrides)
        self.sources = contents.sources
        self.retained = contents.retained
        self.problems = contents.problems
        self._paths = contents.paths
        self._derived: dict[object, Any] = {}

    def derived(self, make: "Callable[[Memory], T]") -> T:
        """`make(self)`, made once and freed with this memory."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    def path(self, document: int) -> str | None:
        """Where the file, or the archive or mail that holds it, stood when it was digested."""
        return text_to_path(self._paths[document]) or None

    def stamps(self) -> list[Stamp | None]:
        return [self._folder.stamp(name) for name in self.outputs.values()]


_open: dict[str, tuple[Stamp, list[Stamp | None], Memory]] = {}


def read_memory(project: str, use: Callable[[Memory], T]) -> T:
    """`use(memory)`. If a digest publishes and prunes meanwhile, `use` starts again on the new memory."""
    place = Project(project)
    while True:
        version = _version(place)
        try:
            return use(_opened(place, version))
        except (DamagedError, FileNotFoundError):
            _open.pop(place.folder, None)
            if _version(place) == version:
                raise


def close_memory(project: Project) -> None:
    _open.pop(project.folder, None)


def load_published(project: Project) -> Published | None:
    return read_if_sound(project.memory, Published)


def load_settings(project: Project) -> Settings:
    if settings := read_if_sound(project.settings, Settings):
        return settings
    published = load_published(project)
    return published.settings if published else Settings(project.name)


def all_projects() -> list[Project]:
    places = []
    for entry in os.scandir(projects_folder()) if os.path.isdir(projects_folder()) else ():
        place = Project(entry.name, entry.path)
        with contextlib.suppress(MemoriseError, OSError):
            place = Project(load_settings(place).name, entry.path)
        places.append(place)
    return [place for place in places if place.exists()]


def projects_here() -> str:
    """A sentence for someone who may have mistyped a name or left out --project."""
    names = sorted(place.name for place in all_projects())
    more = ", ..." if len(names) > _NAMES_SHOWN else "."
    return f"Projects here: {', '.join(names[:_NAMES_SHOWN])}{more}" if names else ""


def _version(project: Project) -> Stamp:
    try:
        return stamp_of(os.stat(project.memory))
    except FileNotFoundError:
        paths = "" if os.path.exists(project.settings) else " PATH"
        others = "" if project.exists() else projects_here()
        raise NoMemoryError(
            f"Project {project.name!r} has no memory yet. "
            f"Digest some documents first: memorise digest{paths}{project.flag}\n{others}".strip()
        ) from None


def _opened(project: Project, version: Stamp) -> Memory:
    known = _open.get(project.folder)
    if known and known[0] == version and known[1] == known[2].stamps():
        return known[2]
    memory = Memory(project, read_record(project.memory, Published))
    if len(_open) >= _OPEN_AT_MOST:
        _open.clear()
    _open[project.folder] = version, memory.stamps(), memory
    return memory
