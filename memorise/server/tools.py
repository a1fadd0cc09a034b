"""The tools for documents. Each docstring costs tokens in every conversation, so each is short.

Operations are imported when first called, which keeps `initialize` quick.
"""

from functools import partial

import memorise
from memorise.server.jobs import Job, Result
from memorise.server.notes_tools import recall_notes_too
from memorise.server.roots import OutsideRootError
from memorise.server.tool import Call, tool


@tool(more="memory_status with this project lists the problems.")
def digest(
    call: Call, paths: list[str], project: str = "default", reset: bool = False, cancel: bool = False
) -> Job:
    """Read files, folders or globs (absolute paths) into a project's memory; returns counts, never text.
    A repeat does only what changed, and paths=[] refreshes the project's sources. reset rebuilds all.
    Long work returns state "running" and carries on; cancel=true stops it."""
    if cancel:
        return call.jobs.cancel("digest", project)
    sources = tuple(map(call.roots.confine, paths))
    call.roots.confine_project(project)  # a digest reads the remembered sources too

    def work(job: Job) -> Result:
        return memorise.digest(sources, project=project, reset=reset, progress=job.report, cancel=job.cancel)

    return call.jobs.start("digest", project, (sources, reset), work)


@tool(more="Convert fewer files, or have the user run `memorise convert`.")
def convert(
    call: Call, paths: list[str], out_dir: str | None = None, project: str = "default", cancel: bool = False
) -> Job:
    """Write documents as Markdown files for the user, by default into markdown_converted/ beside them.
    Do not read these back: digest and recall instead. Runs long and cancels like digest."""
    from memorise.operations import converting

    if cancel:
        return call.jobs.cancel("convert", project)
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


@tool(read_only=True, quotes=True, more="Ask a narrower question, or name a doc.")
def recall(
    call: Call,
    query: str,
    project: str = "default",
    k: int | None = None,
    doc: str | None = None,
    expand: bool = False,
    also: list[str] | None = None,
    notes: bool | str = False,
) -> Result:
    """Answer a question with at most k short quotations, each cited by doc and page, or decline it.
    Always send also: three wordings that the document probably uses, in its language.
    doc (a name or glob) narrows the search. With expand=true, query is a hit's id, to read around it.
    notes (true, or a folder) asks the agent's notes too."""
    call.roots.confine_project(project)
    if notes not in (False, "", "false") and not expand:
        documents = partial(memorise.recall, query, also=also, project=project, doc=doc)
        return recall_notes_too(call, documents, query, also or [], k, notes)
    return (
        memorise.expand(query, project=project)
        if expand
        else memorise.recall(query, also=also, project=project, k=k, doc=doc)
    )


@tool(read_only=True, quotes=True, more="Ask recall about one subject.")
def memory_overview(call: Call, project: str = "default", entity: str | None = None) -> Result:
    """What a project's documents are about: a synopsis and themes. With entity, facts about that name."""
    call.roots.confine_project(project)
    return memorise.entity(entity, project=project) if entity else memorise.overview(project=project)


@tool(more="Export into an empty folder.")
def export_memory(call: Call, dest: str, project: str = "default") -> Job:
    """Write a project's memory into the folder dest: Obsidian notes, graph files, and its text for import."""
    folder = call.roots.confine(dest)
    call.roots.confine_project(project)

    def work(job: Job) -> Result:
        return memorise.export(folder, project=project, progress=job.report)

    return call.jobs.start("export_memory", project, folder, work)


@tool(read_only=True, more="List a subfolder or a glob. digest needs no list: give it the folder.")
def list_digestible(call: Call, directory: str) -> Result:
    """The files that digest would read in a folder or glob: paths, sizes, pages to OCR."""
    return memorise.list_digestible(call.roots.confine(directory))


@tool(destructive=True)
def forget(call: Call, project: str = "default") -> Result:
    """Delete a project's memory for good; the original files stay. Only when the user asks for it."""
    call.roots.confine_project(project)
    call.jobs.require_idle(project)
    return memorise.forget(project=project)


@tool(read_only=True, more="Name one project, without wait; or have the user run `memorise status`.")
def memory_status(call: Call, project: str | None = None, wait: bool = False) -> Result:
    """The projects, the health of OCR and other programs, and long work under "jobs". With project, its
    unread files. wait=true waits a while for running work, and tells only of that."""
    if project is not None:
        call.roots.confine_project(project)
    jobs = call.jobs.states(project, wait=wait)
    if wait and jobs:
        return {"jobs": jobs}  # an assistant may ask many times, and wants to know nothing else
    status = memorise.status(project=project)
    status["projects"] = [each for each in status["projects"] if call.roots.allows_project(each["name"])]
    return {"jobs": jobs, **status} if jobs else status


TOOLS = [digest, convert, recall, memory_overview, export_memory, list_digestible, forget, memory_status]
