"""The published memory. `memory.json` names its blobs, so replacing that one file publishes a digest."""

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Raw, Struct, msgpack

from memorise.store.blobs import BlobFolder
from memorise.store.catalog import Store
from memorise.store.files import Stamp, stamp_at, stamp_of, text_to_path
from memorise.store.home import Project, projects_folder
from memorise.store.origins import Converted, Origin, by_file
from memorise.store.records import read_if_sound, read_record, unpack
from memorise.store.settings import Settings
from stages.common.codec import decode
from stages.common.corpus import Corpus
from stages.common.errors import DamagedError, MemoriseError, NoMemoryError, PendingError
from stages.common.rulebook import Rules

T = TypeVar("T")
Status = Literal["failed", "retained", "partly read", "pending", "skipped"]
_OPEN_AT_MOST = 8
_NAMES_SHOWN = 10
_MAPS_ARE_ERASED = os.name == "nt"  # see `erase`: what is read while a digest prunes may be zeros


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
    hashes: list[str] = []  # of the files at `paths`; format 1 has them only in its manifest

    def is_text_of(self, other: "Contents") -> bool:
        """Whether both hold the same documents, in the same places."""
        return all(
            getattr(self, column) == getattr(other, column) for column in ("docs", "sources", "paths")
        ) and all(other.artifacts.get(stage) == names for stage, names in self.artifacts.items())


class _UnreadContents(Struct):
    """Contents whose long lists are decoded only if they are needed."""

    docs: list[str]
    sources: list[str]
    paths: Raw
    artifacts: dict[str, Raw]
    outputs: dict[str, str]
    retained: list[int]
    problems: list[Notice]
    hashes: Raw = Raw(msgpack.encode([]))


class _Artifacts(Mapping[str, list[str]]):
    def __init__(self, encoded: dict[str, Raw]) -> None:
        self._stages = list(encoded)
        self._decoded = cache(lambda stage: msgpack.decode(encoded[stage], type=list[str]))

    def __getitem__(self, stage: str) -> list[str]:
        return self._decoded(stage)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stages)

    def __len__(self) -> int:
        return len(self._stages)


class Early(Struct):
    """The text that a digest had ready before it finished."""

    contents: str
    overrides: dict[str, Any]
    pending: str


class Published(Struct):
    """The last finished digest, whose hashes are "" if there is none, and what a later one has ready."""

    fingerprint: str
    contents: str  # the hash of the Contents
    manifests: dict[str, str]  # stage -> the hash of a copy of its manifest
    overrides: dict[str, Any]
    settings: Settings  # a second copy, in case project.json is lost
    early: Early | None = None
    packed: bool = False  # false in format 1,
    stamps: dict[str, Stamp] = {}  # which kept these for its large blobs


class Memory(Corpus):
    """A project's published corpus, read-only, with its documents' sources, paths and problems.

    While something is `pending` it has no fingerprint, and may lack all that comes after the index.
    """

    blobs: Store | BlobFolder

    def __init__(self, project: Project, published: Published, early: Early | None = None) -> None:
        blobs, shown = blobs_of(project, published), early or published
        contents = decode(blobs.view(shown.contents), _UnreadContents)
        super().__init__(contents.docs, _Artifacts(contents.artifacts), contents.outputs, blobs)
        self.project = project.name
        self.published = published
        self.pending = early.pending if early else None
        self.fingerprint = None if early else published.fingerprint
        self.rules = Rules(shown.overrides)
        self.sources = contents.sources
        self.retained = contents.retained
        self.problems = contents.problems
        self._paths = cache(lambda: msgpack.decode(contents.paths, type=list[str]))
        self._hashes = cache(lambda: msgpack.decode(contents.hashes, type=list[str]))
        self._derived: dict[object, Any] = {}

    def derived(self, make: "Callable[[Memory], T]") -> T:
        """`make(self)`, made once and freed with this memory."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    def path(self, document: int) -> str | None:
        """Where the file, or the archive or mail that holds it, stood when it was digested."""
        return text_to_path(self._paths()[document]) or None

    def file_hash(self, document: int) -> str:
        """The hash that the file at `path` had when it was digested."""
        if self._hashes():
            return self._hashes()[document]
        origin = self.derived(Memory.origins).get(self._paths()[document])
        return origin.content if origin else ""

    def origins(self) -> dict[str, Origin]:
        """Every file that the last finished digest came upon, by path."""
        if "convert" not in self.published.manifests:
            return {}
        manifest = bytes(self.blobs.view(self.published.manifests["convert"]))
        return by_file(entry.origin for entry in unpack(manifest, Converted, "A manifest").entries)

    def number_of(self, source: str, doc: str) -> int:
        number = self.docs.index(doc)
        while self.sources[number] != source:
            number = self.docs.index(doc, number + 1)
        return number


_Version = tuple[Stamp, Stamp | None]
_open: dict[tuple[str, bool], tuple[_Version, Memory]] = {}


def read_memory(project: str, use: Callable[[Memory], T], *, finished: bool = False) -> T:
    """`use(memory)`. If a digest publishes and prunes meanwhile, `use` starts again on the new memory.

    The memory has the latest text. With `finished` it is the last whole one instead, which has a graph.
    """
    place = Project(project)
    while True:
        version = _version(place)
        try:
            result = use(_opened(place, version, finished))
        except Exception as error:
            if not isinstance(error, DamagedError | FileNotFoundError) and not _MAPS_ARE_ERASED:
                raise
            close_memory(place)
            if _version(place) == version:
                raise
        else:
            if not _MAPS_ARE_ERASED or _version(place) == version:
                return result


def close_memory(project: Project) -> None:
    for finished in (False, True):
        _open.pop((project.folder, finished), None)


def blobs_of(project: Project, published: Published | None) -> Store | BlobFolder:
    if published.packed if published else not os.path.isdir(project.blobs):
        return Store(project)
    return BlobFolder(project.blobs, published.stamps if published else None)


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


def _version(project: Project) -> _Version:
    try:
        return stamp_of(os.stat(project.memory)), stamp_at(project.catalog)
    except FileNotFoundError:
        close_memory(project)
        paths = "" if os.path.exists(project.settings) else " PATH"
        others = "" if project.exists() else projects_here()
        raise NoMemoryError(
            f"Project {project.name!r} has no memory yet. "
            f"Digest some documents first: memorise digest{paths}{project.flag}\n{others}".strip()
        ) from None


def _opened(project: Project, version: _Version, finished: bool) -> Memory:
    known = _open.get((project.folder, finished))
    if known and known[0] == version and known[1].blobs.is_unchanged():
        return known[1]
    published = read_record(project.memory, Published)
    if finished and published.early and not published.contents:
        raise PendingError(
            f"Project {project.name!r} answers recall already, but its first digest has not finished: "
            f"{published.early.pending} are pending. Wait for it or, if it was stopped, "
            f"run: memorise digest{project.flag}"
        )
    memory = Memory(project, published, None if finished else published.early)
    other = _open.get((project.folder, not finished))
    if len(_open) >= _OPEN_AT_MOST or (other and other[0] != version):
        _open.clear()
    _open[project.folder, finished] = version, memory
    return memory
