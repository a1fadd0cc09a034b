"""How a plain function becomes a tool: its signature is the schema, its docstring the description."""

import contextlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from memorise.server.jobs import Jobs
from memorise.server.roots import Roots
from stages.common.errors import UsageError


@dataclass(frozen=True)
class Call:
    """What a tool may use beside its arguments."""

    roots: Roots
    jobs: Jobs


@dataclass(frozen=True)
class Tool:
    """`function(call, **arguments)` runs in a thread, and returns its result or the `Job` that will."""

    function: Callable[..., Any]
    read_only: bool
    destructive: bool
    quotes: bool  # its replies hold text from the user's files
    compact: bool  # `serve --compact` gives its replies as lines of text
    more: str  # how to get what the cap left out

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of its arguments, with nothing that costs tokens and tells nothing."""
        schema = msgspec.json.schema(self._arguments)["$defs"][self.name]
        properties = {name: _without_null(kind) for name, kind in schema["properties"].items()}
        required = {"required": schema["required"]} if schema["required"] else {}
        return {"type": "object", "properties": properties, **required, "additionalProperties": False}

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """All its arguments, of the right types. Assistants send null for "not given"."""
        kinds = self.schema["properties"]
        given = {
            name: _as_meant(value, kinds.get(name, {}))
            for name, value in arguments.items()
            if value is not None
        }
        try:
            checked = msgspec.convert(given, self._arguments, strict=False)
        except msgspec.ValidationError as error:
            names = ", ".join(self.schema["properties"])
            raise UsageError(f"{error}. Call {self.name} again; its arguments are: {names}.") from error
        return msgspec.structs.asdict(checked)

    @cached_property
    def _arguments(self) -> type[msgspec.Struct]:
        _call, *parameters = inspect.signature(self.function).parameters.values()
        fields = [
            (each.name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
            for each in parameters
        ]
        # Ignoring a misspelt `project` would have `forget` delete the default one.
        return msgspec.defstruct(self.name, fields, kw_only=True, forbid_unknown_fields=True)


def tool(
    *,
    read_only: bool = False,
    destructive: bool = False,
    quotes: bool = False,
    compact: bool = False,
    more: str = "",
) -> Callable[[Callable[..., Any]], Tool]:
    return lambda function: Tool(function, read_only, destructive, quotes, compact, more)


def refuse(case: str, **arguments: object) -> None:
    """An argument that would do nothing in this `case` is an error, lest the reply seem to obey it."""
    if given := [name for name, value in arguments.items() if value]:
        raise UsageError(f"{' and '.join(given)} cannot be used {case}. Change the call.")


def _as_meant(value: Any, kind: Mapping[str, Any]) -> Any:
    """Assistants send a year as a number, true or a list as JSON in a string, and one item for a list."""
    types = {choice.get("type") for choice in kind.get("anyOf", [kind])}
    if "boolean" in types:
        return value == "true" if value in ("true", "false") else value
    if type(value) is int and types & {"string", "array"}:
        value = str(value)
    if "array" not in types or not isinstance(value, str):
        return value
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.decode(value, type=list[str])
    return value if "string" in types else [value]


def _without_null(kind: dict[str, Any]) -> dict[str, Any]:
    """`X | None = None` is shown as a plain, optional X, which every client understands."""
    choices = [choice for choice in kind.get("anyOf", ()) if choice != {"type": "null"}]
    shown = kind
    if choices:
        shown = choices[0] if len(choices) == 1 else kind | {"anyOf": choices}
    if "enum" in shown:  # some clients refuse a property without a type
        shown = {"type": "string", **shown}
    return {key: value for key, value in shown.items() if key != "default" or value}
