"""The tools that make, export and delete a memory. Each docstring costs tokens in every conversation.

Operations are imported when first called, which keeps `initialize` quick.
"""

from typing import Any

import memorise
from memorise.server.jobs import Job, Result
from memorise.server.roots import OutsideRootError
from memorise.server.tool import Call, refuse, tool
from stages.common.errors import UsageError


@tool(more="memory_status with this project lists the problems.")
def digest(
    call: Call,
    paths: list[str] | None = None,
    project: str = "default",
    reset: bool = False,
    cancel: bool = False,
    moved_from: str | None = None,
) -> Job:
    """Read files, folders or globs (absolute paths) into a project's memory; returns counts, never text.
    A repeat does only what changed, and paths=[] refreshes the project's sources. reset rebuilds all.
    moved_from: where a source was before it moved to paths.
    Long work returns state "running" and carries on; cancel=true stops it."""
    if cancel:
        return call.jobs.cancel("digest", project)
    sources = tuple(map(call.roots.confine, paths or ()))
    call.roots.confine_project(project)  # a digest reads the remembered sources too
    if moved_from:
        refuse("with moved_from", reset=reset)
        return _move(call, call.roots.source(moved_from), sources, project)

    def work(job: Job) -> Result:
        return memorise.digest(sources, project=project, reset=reset, progress=job.report, cancel=job.cancel)

    return call.jobs.start("digest", project, (sources, reset), work)


def _move(call: Call, old: str, places: tuple[str, ...], project: str) -> Job:
    from memorise.operations.moving import move, sources_after_move

    if len(places) != 1:
        raise UsageError("With moved_from, paths is the one place where that source is now.")
    if call.roots.folders:  # a folder within the new place may be a link that leads out
        for source in sources_after_move(old, places[0], project):
            call.roots.confine(source)

    def work(job: Job) -> Result:
        return move(old, places[0], project=project, progress=job.report, cancel=job.cancel)

    return call.jobs.start("digest", project, ("move", old, places), work)


@tool(more="Convert fewer files, or have the user run `memorise convert`.")
def convert(
    call: Call,
    paths: list[str] | None = None,
    out_dir: str | None = None,
    project: str = "default",
    cancel: bool = False,
) -> Job:
    """Write documents as Markdown files for the user, by default into markdown_converted/ beside them.
    Do not read these back: digest and recall instead. Runs long and cancels like digest."""
    from memorise.operations import converting

    if cancel:
        return call.jobs.cancel("convert", project)
    if not paths:
        raise UsageError("Give paths: the files, folders or globs to convert.")
    sources = tuple(map(call.roots.confine, paths))
    folder = call.roots.confine(out_dir) if out_dir else None
    for default in () if folder else map(converting.default_out_dir, sources):
        if not call.roots.holds(default):
            raise OutsideRootError(f"{default} is outside {call.roots.reach}. Give an out_dir in there.")

    def work(job: Job) -> Result:
        return converting.convert(
            sources, out_dir=folder, project=project, progress=job.report, cancel=job.cancel
        )

    return call.jobs.start("convert", project, (sources, folder), work)


@tool(more="Export into an empty folder.")
def export_memory(call: Call, dest: str, project: str = "default") -> Job:
    """Write a project's memory into the folder dest: Obsidian notes, graph files, and its text for import."""
    folder = call.roots.confine(dest)
    call.roots.confine_project(project)

    def work(job: Job) -> Result:
        return memorise.export(folder, project=project, progress=job.report)

    return call.jobs.start("export_memory", project, folder, work)


@tool(read_only=True, more="List a subfolder or a glob. digest needs no list: give it the folder.")
def list_digestible(call: Call, directory: str, project: str = "default") -> Result:
    """The files that digest would read in a folder or glob: paths, sizes, pages to OCR."""
    if project != "default":  # whose rules have always applied here, wherever its documents are
        call.roots.confine_project(project)
    return memorise.list_digestible(call.roots.confine(directory), project=project)


@tool(destructive=True, more="memory_status with this project lists the problems.")
def forget(
    call: Call, project: str = "default", paths: list[str] | None = None, deleted: bool = False
) -> Result | Job:
    """Delete a project's memory for good; the original files stay. Only when the user asks for it.
    With paths, only those sources; with deleted too, only the text kept for files gone from there."""
    call.roots.confine_project(project)
    if paths is None:
        refuse("without paths", deleted=deleted)
        call.jobs.require_idle(project)
        result = memorise.forget(project=project)
        return result if result["forgotten"] else {**result, "known_projects": call.roots.projects()}
    if not paths:  # an empty choice must not mean everything
        raise UsageError("paths is empty. Name the sources to drop; memory_status lists them.")
    sources = tuple(map(call.roots.source, paths))

    def work(job: Job) -> Result:
        return memorise.remove(
            sources, project=project, deleted=deleted, progress=job.report, cancel=job.cancel
        )

    return call.jobs.start("digest", project, ("remove", sources, deleted), work)


@tool(read_only=True, more="Name one project, without wait; or have the user run `memorise status`.")
def memory_status(call: Call, project: str | None = None, wait: bool = False) -> Result:
    """The projects, the health of OCR and other programs, and long work under "jobs". With project, its
    unread files. wait=true waits a while for running work, and tells only of that."""
    if project is not None:
        call.roots.confine_project(project)
    jobs = call.jobs.states(project, wait=wait)
    if wait and jobs:
        return {"jobs": jobs}  # an assistant may ask many times, and wants to know nothing else
    status: dict[str, Any] = dict(memorise.status(project=project))
    status["projects"] = [each for each in status["projects"] if call.roots.allows_project(each["name"])]
    if project is not None and not status["projects"]:
        status["known_projects"] = call.roots.projects()
    return {"jobs": jobs, **status} if jobs else status


TOOLS = [digest, convert, export_memory, list_digestible, forget, memory_status]
