"""The tools behind the protocol: listing them, calling them, and waiting for long work."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping, Sequence
from typing import Any

import anyio
import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from memorise import __version__
from memorise.server import asking_tools, notes_tools, tools
from memorise.server.compact import compact
from memorise.server.errors import advice_for_tools, explain
from memorise.server.jobs import Job, Jobs, Result
from memorise.server.replies import QUOTED, fit, shorten, to_json
from memorise.server.roots import Roots
from memorise.server.tool import Call, Tool
from stages.common.errors import MemoriseError, NoMemoryError, PendingError, UsageError
from stages.common.rulebook import Rules

INSTRUCTIONS = (
    "A local memory of the user's documents: digest them once, one project for each body of work. "
    "Take slices, never whole documents, and never open the files or what convert and export_memory write. "
    "For one fact, recall, always with also; for a fact of every document, recall with each. "
    "For which, all or how many documents, find_documents. For a summary, page or section, read_document. "
    "For totals, counts or the largest, query_tables. For what changed, compare_documents. "
    "A list is complete only when next is null; else pass next as offset. No match does not prove absence. "
    "Cite doc and page, and pass on warnings such as stale, unread, pending and units."
)
TOOLS = {each.name: each for each in (*tools.TOOLS, *asking_tools.TOOLS, *notes_tools.TOOLS)}
_PROJECTS_NAMED = 20

Context = ServerRequestContext[Any]


class Service:
    """One server's state, whatever its transport."""

    def __init__(
        self, roots: Sequence[str] = (), patience: float | None = None, compact: bool = False
    ) -> None:
        if patience is not None and not 0 <= patience < float("inf"):
            raise UsageError(f"--patience {patience}: expected a number of seconds, 0 or more.")
        overrides = {} if patience is None else {"server": {"jobs": {"patience_seconds": patience}}}
        self.rules = Rules(overrides)["server"]
        self.jobs = Jobs(self.rules["jobs"])
        self._compact = compact
        self._call = Call(Roots(roots), self.jobs)
        self.server: Server[Any] = Server(
            "memorise",
            version=__version__,
            instructions=INSTRUCTIONS,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )

    async def _list_tools(self, context: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_declare(each) for each in TOOLS.values()])

    async def _call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in TOOLS:
            message = f"There is no tool {params.name[:100]!r}. Call one of {', '.join(TOOLS)}."
            raise MCPError(types.INVALID_PARAMS, message)
        tool, caps, arguments = TOOLS[params.name], self.rules["reply"], {}
        try:
            arguments = tool.checked(params.arguments or {})
            result = await anyio.to_thread.run_sync(
                lambda: tool.function(self._call, **arguments), abandon_on_cancel=True
            )
            of_work = isinstance(result, Job) or list(result) == ["jobs"]
            if isinstance(result, Job):
                result = await self._follow(context, result)
        except Exception as error:
            if not isinstance(error, MemoriseError | OSError):
                logging.getLogger(__name__).exception("%s failed", params.name)
            message = explain(error, tool.schema["properties"]) + self._offer(error, arguments.get("project"))
            return _reply(shorten(message, caps["error_characters"]), failed=True)
        if not tool.quotes:
            return _reply(fit(result, caps["work_characters" if of_work else "characters"], tool.more))
        if isinstance(result.get("advice"), str):
            result = {**result, "advice": advice_for_tools(result["advice"])}
        render = compact if self._compact and tool.compact else to_json
        cap = _quoting_cap(result, arguments.get("budget") or 0, caps)
        return _reply(fit({"notice": QUOTED, **result}, cap, tool.more, render))

    def _offer(self, error: Exception, project: object) -> str:
        """The right names, if the error is that of a wrong project's."""
        no_memory = isinstance(error, NoMemoryError) and not isinstance(error, PendingError)
        if not (no_memory or f"project {project!r}".lower() in str(error).lower()):
            return ""
        names = self._call.roots.projects()
        if not names or project in names:
            return ""
        more = "; memory_status has more" * (len(names) > _PROJECTS_NAMED)
        return f"\nProjects here: {', '.join(names[:_PROJECTS_NAMED])}{more}."

    async def _follow(self, context: Context, job: Job) -> Result:
        """The job's result if it comes soon enough, or else its state."""
        rules = self.rules["jobs"]
        ended = _when_ended(job)
        try:
            with anyio.move_on_after(rules["patience_seconds"]):
                reports = 0  # the protocol wants a rising number, and each stage counts from 0 again
                while not ended.is_set():
                    reports += 1
                    await context.session.report_progress(reports, None, job.progress)
                    with anyio.move_on_after(rules["progress_seconds"]):
                        await ended.wait()
        except anyio.get_cancelled_exc_class():
            job.cancel.set()
            raise
        if not job.outcome.done():
            return job.state()
        self.jobs.told(job)
        return job.state() if job.cancelled else job.outcome.result()


def _quoting_cap(result: Result, budget: int, caps: Mapping[str, int]) -> int:
    usual = caps["browsing_characters" if "next" in result else "quoting_characters"]
    return max(usual, min(budget * caps["per_budget"], caps["budgeted_characters"]))


def _when_ended(job: Job) -> asyncio.Event:
    ended, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake(outcome: object) -> None:
        with contextlib.suppress(RuntimeError):  # the server has stopped meanwhile
            loop.call_soon_threadsafe(ended.set)

    job.outcome.add_done_callback(wake)
    return ended


def _declare(tool: Tool) -> types.Tool:
    # The protocol reads the destructive hint only where a tool is not read-only.
    hints = types.ToolAnnotations(
        read_only_hint=tool.read_only,
        destructive_hint=None if tool.read_only else tool.destructive,
        open_world_hint=False,
    )
    return types.Tool(
        name=tool.name, description=tool.description, input_schema=tool.schema, annotations=hints
    )


def _reply(text: str, *, failed: bool = False) -> types.CallToolResult:
    # No structured copy beside the text: some clients would put both into the conversation.
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)
