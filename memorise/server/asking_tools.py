"""The tools that question a memory. Related jobs share a tool, since each tool costs tokens."""

from functools import partial
from typing import Any, Literal

import memorise
from memorise.server.jobs import Result
from memorise.server.notes_tools import notes_place
from memorise.server.tool import Call, refuse, tool


@tool(read_only=True, quotes=True, compact=True, more="Ask a narrower question, or name a doc.")
def recall(
    call: Call,
    query: str,
    project: str | list[str] = "default",
    k: int | None = None,
    doc: str | list[str] | None = None,
    expand: bool = False,
    also: list[str] | None = None,
    each: bool = False,
    locate: bool = False,
    budget: int | None = None,
    folder: list[str] | None = None,
    type: list[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    notes: bool | str = False,
) -> Result:
    """The best few cited quotations for a question (k at most, budget characters); never a full list.
    Always send also, on the first call too: 2 or 3 wordings that the document probably uses, in its language
    ("Can we quit?": ["terminate for convenience", "written notice of termination"]).
    each=true gives every document's best passage. Filters: doc (name or glob), folder, type (pdf),
    since, until (2023-05). With a hit's id as query, expand reads around it and locate gives its path.
    notes (true, or a folder) asks the agent's notes too.
    In any quotation, [?] follows doubtful OCR, ~~this~~ is struck out, and ^ is a power or a note's mark."""
    call.roots.confine_projects(project)
    filters: dict[str, Any] = {"doc": doc, "folder": folder, "type": type, "since": since, "until": until}
    if locate:
        refuse("with locate", expand=expand, each=each)
        return memorise.locate(query, project=project)
    if expand:
        refuse("with expand", each=each)
        return memorise.expand(query, project=project, budget=budget)
    if each:
        refuse("with each", notes=notes)
        return memorise.recall_each(
            query, also=also, project=project, budget=budget, offset=offset, limit=k, **filters
        )
    refuse("without each", offset=offset)
    if notes:
        from memorise.operations.notes.recalling import recall_with_notes

        chosen = partial(
            memorise.recall, query, also=also, project=project, doc=doc, folder=folder, type=type
        )
        return recall_with_notes(chosen, query, also or [], notes_place(call, notes), k, budget, since, until)
    return memorise.recall(query, also=also, project=project, k=k, budget=budget, **filters)


@tool(read_only=True, quotes=True, compact=True, more="Choose fewer documents with the filters.")
def find_documents(
    call: Call,
    query: str | None = None,
    also: list[str] | None = None,
    project: str | list[str] = "default",
    sort: Literal["name", "date"] | None = None,
    attachments: bool = False,
    doc: str | list[str] | None = None,
    folder: list[str] | None = None,
    type: list[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Result:
    """Every document with a passage that holds all the words of query, or of one wording in also.
    Give key words or a "quoted phrase", not a question. Without query, lists the documents with their
    dates, senders, attachments and versions. Filters as in recall."""
    call.roots.confine_projects(project)
    chosen: dict[str, Any] = {"doc": doc, "folder": folder, "type": type, "since": since, "until": until}
    chosen |= {"project": project, "offset": offset, "limit": limit}
    if query:
        refuse("with query", sort=sort, attachments=attachments)
        return memorise.find(query, also=also, **chosen)
    refuse("without query", also=also)
    return memorise.documents(sort=sort or "name", attachments=attachments, **chosen)


@tool(read_only=True, quotes=True, compact=True, more="Outline one section.")
def read_document(
    call: Call,
    doc: str,
    project: str = "default",
    page: int | None = None,
    outline: bool = False,
    depth: int | None = None,
    offset: int = 0,
) -> Result:
    """Read one page or section. doc is a name (part of one will do), or any id from a reply, next too.
    outline=true lists its sections with their ids, or a mail's thread: start there to summarise."""
    call.roots.confine_project(project)
    if outline:
        refuse("with outline", page=page)
        return memorise.outline(doc, project=project, depth=depth, offset=offset)
    refuse("without outline", depth=depth, offset=offset)
    return memorise.read(doc, page=page, project=project)


@tool(read_only=True, quotes=True, compact=True, more="Select fewer columns in sql.")
def query_tables(
    call: Call,
    sql: str | None = None,
    search: str | None = None,
    project: str = "default",
    doc: str | list[str] | None = None,
    folder: list[str] | None = None,
    type: list[str] | None = None,
    since: str | None = None,
    until: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Result:
    """Sum, count or rank the rows of sheets and of tables in documents. First, without sql, list the tables
    and columns (search: words in them). Then sql: one SQLite SELECT; _place cites a row. Heed warnings."""
    call.roots.confine_project(project)
    filters: dict[str, Any] = {"doc": doc, "folder": folder, "type": type, "since": since, "until": until}
    if sql:
        refuse("with sql", search=search, **filters)
        return memorise.sql(sql, project=project, offset=offset, limit=limit)
    return memorise.tables(search, project=project, offset=offset, limit=limit, **filters)


@tool(read_only=True, quotes=True, compact=True, more="Read the ids with read_document.")
def compare_documents(
    call: Call, old: str, new: str, project: str = "default", offset: int = 0, limit: int | None = None
) -> Result:
    """What was added, removed, changed or moved between two documents."""
    call.roots.confine_project(project)
    return memorise.compare(old, new, project=project, offset=offset, limit=limit)


@tool(read_only=True, quotes=True, more="Ask recall about one subject.")
def memory_overview(call: Call, project: str = "default", entity: str | None = None) -> Result:
    """What a project's documents are about: a synopsis and themes. With entity, facts about that name."""
    call.roots.confine_project(project)
    return memorise.entity(entity, project=project) if entity else memorise.overview(project=project)


TOOLS = [recall, find_documents, read_document, query_tables, compare_documents, memory_overview]
