"""What went wrong, and what an assistant, which has tools rather than commands, should do next."""

import re
from collections.abc import Collection

from stages.common.errors import MemoriseError, NoMemoryError, PendingError

_TOOL_OF_COMMAND = {
    "digest": "digest",
    "status": "memory_status",
    "recall": "recall",
    "overview": "memory_overview",
    "read": "read_document",
    "documents": "find_documents",
    "tables WORD": "query_tables with search",
    "tables": "query_tables without sql",
    "move": "digest with moved_from",
    "remove --deleted": "forget with paths and deleted=true",
    "remove": "forget with paths",
    "notes search": "notes_search",
    "notes remember": "notes_remember",
    "notes compact": "notes_compact",
}
_COMMAND = re.compile(
    rf"(?P<verb>Run )?(?:`|(?<=: ))memorise (?P<command>{'|'.join(_TOOL_OF_COMMAND)})(?P<paths> PATH)?"
    r"(?: --project (?:'[^']*'|[^`\n]+))?(?:`|$)",
    re.MULTILINE,
)
_FLAG = re.compile(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)\b")


def explain(error: BaseException, arguments: Collection[str] = ()) -> str:
    """The error's message, for the caller of a tool that has these `arguments`."""
    cause = str(error).partition(". ")[0].rstrip(".")
    if isinstance(error, PendingError):
        return f"{cause}. Use recall meanwhile; memory_status tells when it is done."
    if isinstance(error, NoMemoryError):
        return f"{cause}. Call digest with the paths of the documents first, or name another project."
    if isinstance(error, MemoriseError):
        return _for_tools(str(error), arguments)
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror or error}. Use another path, or tell the user."
    return f"memorise has a fault ({error!r}). Tell the user; the server's log has the details."


def advice_for_tools(advice: str) -> str:
    """A reply's `advice`, which names commands."""
    return advice.replace("`find`", "find_documents").replace("`documents`", "find_documents without query")


def _for_tools(message: str, arguments: Collection[str]) -> str:
    def tool(found: re.Match[str]) -> str:
        name = _TOOL_OF_COMMAND[found["command"]]
        paths = " with paths" * (bool(found["paths"]) and "paths" not in name)
        return "Call " * bool(found["verb"]) + name + paths

    def argument(found: re.Match[str]) -> str:
        name = found[1].replace("-", "_")
        return name if name in arguments else found[0]

    message = _FLAG.sub(argument, _COMMAND.sub(tool, message))
    if _FLAG.search(message) or "`memorise " in message:
        message += " (That is for the user's terminal: no tool can do it.)"
    return message
