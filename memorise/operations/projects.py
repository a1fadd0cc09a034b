"""Seeing what is stored, and deleting it."""

import contextlib
import os
import pkgutil
from typing import NotRequired, TypedDict

from memorise.build.inputs.changes import Changes, changes_since
from memorise.build.inputs.sources import is_present
from memorise.build.plan import Plan
from memorise.build.recipes.versions import program
from memorise.build.report import ProblemReport, problem_report
from memorise.store.files import erase, erase_folder, path_to_text, remove
from memorise.store.home import Project, home_folder
from memorise.store.lock import locked
from memorise.store.memory import (
    Memory,
    all_projects,
    close_memory,
    load_published,
    load_settings,
    read_memory,
)
from stages.common import programs
from stages.common.errors import MemoriseError, NoMemoryError, UsageError


class SourceStatus(TypedDict):
    path: str
    present: bool


class ProjectStatus(TypedDict):
    name: str
    state: str  # "ready", or what is wrong
    documents: int
    retained: int
    unread: int
    bytes: int  # of the whole project folder
    cache_bytes: int  # the part that recall does not need
    sources: list[SourceStatus]
    imports: list[str]
    config: str | None
    options: dict[str, str]  # remembered from the command line, as {"ocr.mode": "off"}
    fingerprint: str | None
    pending: str | None  # what a digest that is running, or was stopped, has yet to add
    refresh_due: NotRequired[Changes]  # how many files are new, changed or gone since the digest
    problems: NotRequired[list[ProblemReport]]


class ToolStatus(TypedDict):
    name: str
    version: str | None
    purpose: str
    install: str | None


class Status(TypedDict):
    home: str
    projects: list[ProjectStatus]
    tools: list[ToolStatus]


class Forgotten(TypedDict):
    project: str
    forgotten: bool
    bytes: int


def status(*, project: str | None = None) -> Status:
    """The projects and their sizes, and the outside programs. For one `project`, all its problems too."""
    places = [Project(project)] if project is not None else all_projects()
    projects = [_project_status(place, detailed=project is not None) for place in places if place.exists()]
    names = [module.name for module in pkgutil.iter_modules(programs.__path__)]
    return {
        "home": path_to_text(home_folder()),
        "projects": sorted(projects, key=lambda found: found["name"]),
        "tools": [tool for tool in map(_tool_status, names) if tool["version"] or tool["install"]],
    }


def forget(*, project: str = "default") -> Forgotten:
    """Delete a project's memory with all its converted text, without asking. Its sources are not touched."""
    place = Project(project)
    if not os.path.isdir(place.folder):
        return {"project": place.name, "forgotten": False, "bytes": 0}
    load_settings(place), load_published(place)  # each refuses a newer format
    with locked(place):
        size = _size(place.folder)
        close_memory(place)
        erase(place.memory)  # first, so that readers find no memory rather than a damaged one
        for entry in list(os.scandir(place.folder)):
            if entry.is_dir(follow_symlinks=False):
                erase_folder(entry.path)
            elif entry.path != place.lock:
                erase(entry.path)
        remove(place.lock)  # last, since a waiting digest then makes a new one and begins
    if os.name == "nt":  # Windows cannot delete a lock file while any process holds it
        remove(place.lock)
    with contextlib.suppress(OSError):  # unless a waiting digest has begun to fill it again
        os.rmdir(place.folder)
    return {"project": place.name, "forgotten": True, "bytes": size}


def _project_status(project: Project, detailed: bool) -> ProjectStatus:
    size = _size(project.folder)
    found: ProjectStatus = {
        "name": project.name,
        "state": "ready",
        "documents": 0,
        "retained": 0,
        "unread": 0,
        "bytes": size,
        "cache_bytes": size,
        "sources": [],
        "imports": [],
        "config": None,
        "options": {},
        "fingerprint": None,
        "pending": None,
    }

    def add_memory(memory: Memory) -> None:
        needed = set(memory.outputs.values()).union(*memory.artifacts.values())
        found["cache_bytes"] = max(0, size - memory.blobs.disk_bytes(needed))
        found["documents"], found["retained"] = len(memory.docs), len(memory.retained)
        found["unread"] = sum(not notice.expected for notice in memory.problems)
        found["fingerprint"], found["pending"] = memory.fingerprint, memory.pending
        with contextlib.suppress(UsageError):  # a mistake in the configuration does not spoil the memory
            if not memory.pending and any(
                (changes := changes_since(memory, Plan(project, settings))).values()
            ):
                found["refresh_due"] = changes
        if detailed:
            found["problems"] = [problem_report(notice) for notice in memory.problems]

    try:
        settings = load_settings(project)
        found["sources"] = [
            {"path": source.path, "present": is_present(source)} for source in settings.all_sources
        ]
        found["imports"], found["config"] = list(settings.imports), settings.config or None
        found["options"] = settings.options
        read_memory(project.name, add_memory)
    except NoMemoryError:
        found["state"] = "its first digest has not finished"
    except MemoriseError as error:
        found["state"] = str(error)
    return found


def _tool_status(name: str) -> ToolStatus:
    module = program(name)
    version = module.probe().version or None
    return {
        "name": name,
        "version": version,
        "purpose": module.PURPOSE,
        "install": None if version else module.INSTALL,
    }


def _size(folder: str) -> int:
    """The disk that its files take, in whole blocks where the system tells."""
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(FileNotFoundError):  # pruned by a running digest
                stat = os.lstat(os.path.join(parent, name))
                total += stat.st_blocks * 512 if hasattr(stat, "st_blocks") else stat.st_size
    return total
