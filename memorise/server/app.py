"""The tools behind the protocol: listing them, calling them, and waiting for long work."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from typing import Any

import anyio
import anyio.to_thread
from mcp import types
from mcp.server import Server, ServerRequestContext

from memorise import __version__
from memorise.server import notes_tools, tools
from memorise.server.jobs import Job, Jobs, Result
from memorise.server.replies import QUOTED, explain, fit, shorten
from memorise.server.roots import Roots
from memorise.server.tool import Call, Tool
from stages.common.errors import MemoriseError, UsageError
from stages.common.rulebook import Rules

INSTRUCTIONS = (
    "A local memory of the user's documents. digest them once, then recall: never read the files, or what "
    "convert and export_memory write, into the conversation. Keep one project for each body of work, and "
    "cite each hit's doc and page."
)
TOOLS = {each.name: each for each in (*tools.TOOLS, *notes_tools.TOOLS)}

Context = ServerRequestContext[Any]


class Service:
    """One server's state, whatever its transport."""

    def __init__(self, roots: Sequence[str] = (), patience: float | None = None) -> None:
        if patience is not None and not 0 <= patience < float("inf"):
            raise UsageError(f"--patience {patience}: expected a number of seconds, 0 or more.")
        overrides = {} if patience is None else {"server": {"jobs": {"patience_seconds": patience}}}
        self.rules = Rules(overrides)["server"]
        self.jobs = Jobs(self.rules["jobs"])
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
        caps = self.rules["reply"]
        try:
            if params.name not in TOOLS:
                raise UsageError(f"There is no tool {params.name!r}. Call one of {', '.join(TOOLS)}.")
            tool = TOOLS[params.name]
            result = await anyio.to_thread.run_sync(
                tool.run, self._call, params.arguments or {}, abandon_on_cancel=True
            )
            of_work = isinstance(result, Job) or list(result) == ["jobs"]
            if isinstance(result, Job):
                result = await self._follow(context, result)
        except Exception as error:
            if not isinstance(error, MemoriseError | OSError):
                logging.getLogger(__name__).exception("%s failed", params.name)
            return _reply(shorten(explain(error), caps["error_characters"]), failed=True)
        if tool.quotes:
            return _reply(fit({"notice": QUOTED, **result}, caps["quoting_characters"], tool.more))
        return _reply(fit(result, caps["work_characters" if of_work else "characters"], tool.more))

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
